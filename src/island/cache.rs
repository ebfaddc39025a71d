//! Islands as plain lists, for a snapshot's caches. A change here needs a new engine revision.

use super::{Island, Islands, OUTSIDER};
use crate::arena::{Arena, NO_SLOT, SlotSet};
use crate::body::Body;
use crate::codec::{ensure, record};
use crate::error::Result;
use crate::math::Real;

struct IslandCache {
    bodies: Vec<u32>,
    restless_at: u32,
    whole_at: u32,
}

pub struct IslandsCache {
    islands: Arena<IslandCache>,
    /// Of the live bodies, by slot.
    calm_times: Vec<Real>,
    awake: Vec<u32>,
    awake_kinematic: Vec<u32>,
    woken: Vec<u32>,
    frayed: Vec<u32>,
    step: u32,
}

record!(IslandCache { bodies, restless_at, whole_at });
record!(IslandsCache { islands, calm_times, awake, awake_kinematic, woken, frayed, step });

impl Islands {
    pub fn cache(&self, bodies: &Arena<Body>) -> IslandsCache {
        // The journal is empty once the observers have settled.
        let Self {
            islands,
            members,
            calm_times,
            awake,
            awake_kinematic,
            woken,
            frayed,
            step,
            journal: _,
            scratch: _,
        } = self;
        let next = |&body: &u32| Some(members[body as usize].next).filter(|&next| next != NO_SLOT);
        IslandsCache {
            islands: islands.map(|&Island { first, len: _, restless_at, whole_at }| IslandCache {
                bodies: std::iter::successors(Some(first), next).collect(),
                restless_at,
                whole_at,
            }),
            calm_times: bodies.iter().map(|(handle, _)| calm_times[handle.slot as usize]).collect(),
            awake: awake.to_vec(),
            awake_kinematic: awake_kinematic.to_vec(),
            woken: woken.to_vec(),
            frayed: frayed.to_vec(),
            step: *step,
        }
    }

    /// Without a cache, each body starts in an island of its own.
    pub fn rebuild(bodies: &Arena<Body>, cache: Option<IslandsCache>) -> Result<Self> {
        let mut rebuilt = Self::default();
        bodies.iter().for_each(|(handle, body)| rebuilt.add(handle.slot, body));
        if let Some(cache) = cache {
            rebuilt.regroup_as(bodies, &cache.islands)?;
            ensure(cache.calm_times.len() == bodies.len(), "the sleep timers", "are not one for each body")?;
            for ((handle, _), time) in bodies.iter().zip(cache.calm_times) {
                rebuilt.calm_times[handle.slot as usize] = time;
            }
            rebuilt.awake.reorder("the awake bodies", &cache.awake)?;
            rebuilt.awake_kinematic.reorder("the awake kinematic bodies", &cache.awake_kinematic)?;
            rebuilt.woken =
                SlotSet::checked("the woken bodies", &cache.woken, |slot| bodies.at(slot).is_some())?;
            let is_island = |slot| cache.islands.at(slot).is_some();
            rebuilt.frayed = SlotSet::checked("the frayed islands", &cache.frayed, is_island)?;
            rebuilt.step = cache.step;
        }
        Ok(rebuilt)
    }

    /// The solver's threads rely on what is checked here: each dynamic body has exactly one island.
    fn regroup_as(&mut self, bodies: &Arena<Body>, islands: &Arena<IslandCache>) -> Result<()> {
        let mut homeless = self.islands.len();
        self.members.fill(OUTSIDER);
        self.islands = islands.map(|&IslandCache { restless_at, whole_at, .. }| Island {
            first: NO_SLOT,
            len: 0,
            restless_at,
            whole_at,
        });
        for (handle, island) in islands.iter() {
            let sleeping = island.bodies.first().and_then(|&first| Some(bodies.at(first)?.sleeping));
            ensure(sleeping.is_some(), "an island", "has no first body")?;
            for &slot in island.bodies.iter().rev() {
                let fits = |body: &Body| {
                    body.enabled && body.body_type.is_dynamic() && Some(body.sleeping) == sleeping
                };
                ensure(
                    bodies.at(slot).is_some_and(fits) && !self.has_island(slot),
                    "an island",
                    "has a wrong body",
                )?;
                self.enter(slot, handle.slot);
                homeless -= 1;
            }
        }
        ensure(homeless == 0, "a dynamic body", "has no island")
    }
}

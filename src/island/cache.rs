//! Islands as plain lists, for a snapshot's caches. A change here needs a new engine revision.

use super::sleep_timers::AccelerationTrend;
use super::{Island, Islands, MAX_SUBSTEP_LEVEL, NO_ISLAND, SubstepLevel};
use crate::arena::{Arena, NO_SLOT, SlotSet};
use crate::body::Body;
use crate::codec::{ensure, record};
use crate::error::Result;
use crate::math::Real;
use crate::ordered_set::OrderedSet;

struct IslandCache {
    bodies: Vec<u32>,
    last_active_step: u32,
    last_connected_step: u32,
    substep_level: SubstepLevel,
}

pub struct IslandsCache {
    islands: Arena<IslandCache>,
    /// The sleep timers of the live bodies, in slot order.
    timers: Vec<(Real, AccelerationTrend)>,
    awake: Vec<u32>,
    awake_kinematic: Vec<u32>,
    woken: Vec<u32>,
    needs_split: Vec<u32>,
    step: u32,
}

record!(SubstepLevel { has_strained_net, level, hold, wedged_time });
record!(IslandCache { bodies, last_active_step, last_connected_step, substep_level });
record!(IslandsCache { islands, timers, awake, awake_kinematic, woken, needs_split, step });

impl Islands {
    pub fn cache(&self, bodies: &Arena<Body>) -> IslandsCache {
        // The journal is empty once the observers have settled.
        let Self {
            islands,
            nodes,
            timers,
            awake,
            awake_kinematic,
            woken,
            needs_split,
            step,
            journal: _,
            scratch: _,
            marks: _,
        } = self;
        let next = |&body: &u32| Some(nodes[body as usize].next).filter(|&next| next != NO_SLOT);
        IslandsCache {
            islands: islands.map(
                |&Island { first, len: _, last_active_step, last_connected_step, substep_level }| {
                    IslandCache {
                        bodies: std::iter::successors(Some(first), next).collect(),
                        last_active_step,
                        last_connected_step,
                        substep_level,
                    }
                },
            ),
            timers: bodies.iter().map(|(handle, _)| timers.get(handle.slot)).collect(),
            awake: awake.to_vec(),
            awake_kinematic: awake_kinematic.to_vec(),
            woken: woken.to_vec(),
            needs_split: needs_split.to_vec(),
            step: *step,
        }
    }

    /// Without a cache, each body starts in an island of its own.
    pub fn rebuild(bodies: &Arena<Body>, cache: Option<IslandsCache>) -> Result<Self> {
        let mut rebuilt = Self::default();
        bodies.iter().for_each(|(handle, body)| rebuilt.add(handle.slot, body));
        if let Some(cache) = cache {
            rebuilt.regroup_as(bodies, &cache.islands)?;
            ensure(cache.timers.len() == bodies.len(), "the sleep timers", "are not one for each body")?;
            for ((handle, _), state) in bodies.iter().zip(cache.timers) {
                rebuilt.timers.set(handle.slot, state);
            }
            rebuilt.awake.reorder("the awake bodies", &cache.awake)?;
            rebuilt.awake_kinematic.reorder("the awake kinematic bodies", &cache.awake_kinematic)?;
            rebuilt.woken =
                OrderedSet::checked("the woken bodies", &cache.woken, |slot| bodies.at(slot).is_some())?;
            let is_island = |slot| cache.islands.at(slot).is_some();
            rebuilt.needs_split = SlotSet::checked("the islands to split", &cache.needs_split, is_island)?;
            rebuilt.step = cache.step;
        }
        Ok(rebuilt)
    }

    /// The solver's threads rely on what is checked here: each dynamic body has exactly one island.
    fn regroup_as(&mut self, bodies: &Arena<Body>, islands: &Arena<IslandCache>) -> Result<()> {
        let mut unassigned = self.islands.len();
        self.nodes.all_mut().fill(NO_ISLAND);
        self.islands =
            islands.map(|&IslandCache { last_active_step, last_connected_step, substep_level, .. }| Island {
                first: NO_SLOT,
                len: 0,
                last_active_step,
                last_connected_step,
                substep_level,
            });
        for (handle, island) in islands.iter() {
            let sleeping = island.bodies.first().and_then(|&first| Some(bodies.at(first)?.sleeping));
            ensure(sleeping.is_some(), "an island", "has no first body")?;
            ensure(
                island.substep_level.level <= MAX_SUBSTEP_LEVEL,
                "an island",
                "has too high a substep level",
            )?;
            for &slot in island.bodies.iter().rev() {
                let fits = |body: &Body| {
                    body.enabled && body.body_type.is_dynamic() && Some(body.sleeping) == sleeping
                };
                ensure(
                    bodies.at(slot).is_some_and(fits) && !self.has_island(slot),
                    "an island",
                    "has a wrong body",
                )?;
                self.link_body(slot, handle.slot);
                unassigned -= 1;
            }
        }
        ensure(unassigned == 0, "a dynamic body", "has no island")
    }
}

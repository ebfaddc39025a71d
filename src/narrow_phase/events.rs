//! Collision and force events, and the sink that receives them.

use super::report::PairView;
use super::{ContactReport, HitEvent, Pair, Pairs, State, Update};
use crate::body::UserData;
use crate::collider::{ActiveEvents, ColliderHandle};
use crate::contact::Patch;
use crate::joint::JointBreak;
use crate::math::{Extremes, Real, Vector};
use crate::objects::Objects;
use crate::ordered_set::OrderedSet;
use crate::soft::TearEvent;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CollisionEvent {
    pub colliders: [ColliderHandle; 2],
    pub started: bool,
    pub sensor: bool,
    /// A stop because a collider was removed or disabled.
    pub removed: bool,
    /// The colliders' user data at the time when the pair started or ended.
    pub user_data: [UserData; 2],
}

/// Forces are along the normals, as they act on collider 2, and averaged over the step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactForceEvent {
    pub colliders: [ColliderHandle; 2],
    pub total_force: Vector,
    pub total_force_magnitude: Real,
    pub max_force_direction: Vector,
    pub max_force_magnitude: Real,
    /// The first of a run of steps over the threshold.
    pub started: bool,
}

/// Receives a step's events on the calling thread. `()` ignores them.
pub trait EventSink {
    fn collision(&mut self, _objects: &Objects, _event: CollisionEvent, _contacts: &[ContactReport]) {}

    fn contact_force(&mut self, _objects: &Objects, _event: ContactForceEvent) {}

    /// The approach speed that a hit must exceed. With `None`, the step does not look for hits.
    fn hit_threshold(&self) -> Option<Real> {
        None
    }

    fn hit(&mut self, _event: HitEvent) {}

    fn joint_break(&mut self, _objects: &Objects, _event: JointBreak) {}

    fn tear(&mut self, _event: TearEvent) {}
}

impl EventSink for () {}

impl Pair {
    pub(super) fn handles(&self, objects: &Objects) -> [ColliderHandle; 2] {
        self.colliders.map(|collider| objects.colliders.handle(collider))
    }

    pub(super) fn user_data(&self, objects: &Objects) -> [UserData; 2] {
        self.colliders.map(|collider| objects.colliders[collider].user_data)
    }

    pub(super) fn event(&self, objects: &Objects, started: bool, removed: bool) -> CollisionEvent {
        CollisionEvent {
            colliders: self.handles(objects),
            started,
            sensor: self.state.contains(State::SENSOR),
            removed,
            user_data: self.user_data(objects),
        }
    }
}

impl Pairs {
    pub(super) fn report_pending_stops(&mut self, update: &mut Update) {
        for event in self.pending_stops.drain(..) {
            update.events.collision(update.objects, event, &[]);
        }
    }

    pub(super) fn report_collision(&mut self, update: &mut Update, slot: u32, started: bool) {
        let (pair, patches) = (&self.pairs[slot as usize], &self.patches[slot as usize]);
        self.reports.clear();
        self.reports.extend(PairView { objects: update.objects, pair, patches }.contacts());
        update.events.collision(update.objects, pair.event(update.objects, started, false), &self.reports);
    }

    /// Reports the forces that the solver has just found.
    pub fn report_forces(
        &mut self,
        objects: &Objects,
        awake: &OrderedSet,
        dt: Real,
        events: &mut dyn EventSink,
    ) {
        for &slot in &self.force_event_pairs {
            let (pair, patches) = (&mut self.pairs[slot as usize], &self.patches[slot as usize]);
            if !awake.contains(pair.contact_edge(slot).dynamic_body()) {
                continue;
            }
            let started = !pair.state.contains(State::OVER_THRESHOLD);
            let over = report_force(objects, pair.colliders, patches, started, dt, events);
            pair.state.set(State::OVER_THRESHOLD, over);
        }
    }
}

/// The lowest threshold among the colliders that ask for force events, or of both if only the pair filter asked.
fn force_threshold(objects: &Objects, colliders: [u32; 2]) -> Real {
    let [a, b] = colliders.map(|collider| &objects.colliders[collider]);
    match [a, b].map(|collider| collider.active_events.contains(ActiveEvents::CONTACT_FORCES)) {
        [true, false] => a.force_event_threshold,
        [false, true] => b.force_event_threshold,
        _ => a.force_event_threshold.lesser(b.force_event_threshold),
    }
}

/// Reports the force that the patches carried if it is over the threshold, and tells whether it is.
pub(super) fn report_force(
    objects: &Objects,
    colliders: [u32; 2],
    patches: &[Patch],
    started: bool,
    dt: Real,
    events: &mut dyn EventSink,
) -> bool {
    let force = patches.iter().map(Patch::impulse).sum::<Real>() / dt;
    let over = force > force_threshold(objects, colliders);
    if over {
        let loads = patches.iter().flat_map(|patch| {
            patch.impulses[..patch.solver_count as usize].iter().map(|&impulse| (impulse, patch.normal()))
        });
        let (max_impulse, max_force_direction) =
            loads.fold((0.0, Vector::ZERO), |max, load| if load.0 > max.0 { load } else { max });
        let event = ContactForceEvent {
            colliders: colliders.map(|collider| objects.colliders.handle(collider)),
            total_force: patches.iter().map(|patch| patch.normal() * patch.impulse()).sum::<Vector>() / dt,
            total_force_magnitude: force,
            max_force_direction,
            max_force_magnitude: max_impulse / dt,
            started,
        };
        events.contact_force(objects, event);
    }
    over
}

//! Finding the colliders that lie along the path of each fast one.

use super::path::{Paths, Stage};
use super::{Ccd, SweepContext};
use crate::arena::SlotSet;
use crate::bvh::Bvh;
use crate::collider::{Collider, Kinds, Layer, NodeMask};
use crate::math::{BoundingVolume, Extremes, Real};
use crate::narrow_phase::Pairs;
use crate::objects::Objects;

const COLLIDERS_PER_BLOCK: usize = 64;
/// The most that a search is widened for the motion of slow colliders, in length units. A vast turning mesh
/// would otherwise make everything a neighbour.
const MAX_STRIDE: Real = 2.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// Both are solid, and the second is fixed.
    Fixed,
    /// Both are solid, and neither is fixed.
    Moving,
    Sensor,
}

/// Two colliders that may meet on their way. The first is swept in the frame of the second.
#[derive(Clone, Copy)]
pub(super) struct CandidatePair {
    pub colliders: [u32; 2],
    pub bodies: [u32; 2],
    pub role: Role,
    /// What the callbacks said, once they have been asked.
    pub admitted: Option<bool>,
}

impl CandidatePair {
    /// Which sides a hit stops. Of two bodies that may be stopped, a slow one is spared.
    pub fn gives_way(&self, objects: &Objects) -> [bool; 2] {
        if self.role == Role::Fixed {
            return [true, false];
        }
        let may = self.colliders.map(|slot| opts_in(objects, &objects.colliders[slot]));
        let fast = [0, 1].map(|side| may[side] && objects.bodies[self.bodies[side]].ccd_active);
        if fast == [false; 2] { may } else { fast }
    }
}

/// No contact can hold a body without mass, so no sweep does either.
fn can_be_stopped(objects: &Objects, collider: &Collider) -> bool {
    collider.body_type.is_dynamic() && objects.bodies[collider.parent].mass_properties.inv_mass > 0.0
}

fn opts_in(objects: &Objects, collider: &Collider) -> bool {
    can_be_stopped(objects, collider) && objects.bodies[collider.parent].ccd_enabled
}

/// What a fast collider looks for in the index.
fn quarry(objects: &Objects, collider: &Collider, stage: Stage) -> Kinds {
    let solids = if collider.is_sensor {
        Kinds::empty()
    } else if opts_in(objects, collider) {
        Kinds::SOLID
    } else if collider.body_type.is_kinematic() {
        Kinds::DYNAMIC_SOLID
    } else {
        Kinds::FIXED_SOLID
    };
    match stage {
        Stage::Ahead => solids,
        Stage::Travelled | Stage::Finished if collider.is_sensor => Kinds::SOLID | Kinds::SENSOR,
        Stage::Finished => Kinds::SENSOR,
        Stage::Travelled => solids | Kinds::SENSOR,
        Stage::Carried => solids & Kinds::FIXED,
    }
}

struct Search<'a> {
    objects: &'a Objects,
    pairs: &'a Pairs,
    paths: Paths<'a>,
    hunters: &'a Bvh,
    /// Those that need only look for sensors.
    clear: Option<&'a SlotSet>,
    stride: Real,
    has_filter: bool,
    has_sensors: bool,
}

impl Ccd {
    pub(super) fn find_candidates(&mut self, context: &SweepContext, stage: Stage) {
        let (mut workers, mut hunters) =
            (std::mem::take(&mut self.workers), std::mem::take(&mut self.hunters));
        let mut hunted = std::mem::take(&mut self.hunted);
        let (objects, fast) = (&*context.objects, &self.sweeps.fast);
        let paths = self.paths(context.settings, stage);
        // The index lists a fast collider at one end of its path only.
        let hunts =
            |&slot: &u32| objects.colliders[slot].is_sensor || opts_in(objects, &objects.colliders[slot]);
        let clear = (stage == Stage::Travelled).then_some(&self.clear);
        let has_hunter = stage != Stage::Finished && (!hunted.is_empty() || fast.iter().any(hunts));
        for &slot in fast.iter().filter(|_| stage != Stage::Carried) {
            let is_listed = hunters.contains(slot) && clear.is_some_and(|clear| clear.contains(slot));
            if has_hunter && !is_listed || objects.colliders[slot].is_sensor {
                let track = paths.track(objects, slot);
                let bounds = track.bounds().merged(&track.bounds().translated(track.shift()));
                if hunters.contains(slot) {
                    hunters.set_bounds(slot, &bounds);
                } else {
                    hunters.insert(slot, &bounds, ());
                    hunted.push(slot);
                }
            }
        }
        let search = Search {
            objects,
            pairs: context.pairs,
            paths,
            hunters: &hunters,
            clear,
            stride: self.sweeps.stride.lesser(MAX_STRIDE * context.settings.length_unit),
            has_filter: context.filter.is_some(),
            has_sensors: objects.index.holds_any(Kinds::SENSOR),
        };
        context.tasks.for_each_block(fast.len(), COLLIDERS_PER_BLOCK, &mut workers, |worker, range| {
            fast[range].iter().for_each(|&slot| search.along(slot, &mut worker.found));
        });
        self.candidates.clear();
        let keep = |(colliders, role): ([u32; 2], Role)| {
            if self.candidates.last().is_none_or(|last| last.colliders != colliders) {
                let bodies = colliders.map(|slot| objects.colliders[slot].parent);
                self.candidates.push(CandidatePair { colliders, bodies, role, admitted: None });
            }
        };
        workers.drain_sorted(|worker| &mut worker.found, keep);
        (self.workers, self.hunters, self.hunted) = (workers, hunters, hunted);
    }

    /// Until then, later searches find the paths of this one's colliders too.
    pub(super) fn forget_hunters(&mut self) {
        self.hunted.drain(..).for_each(|slot| self.hunters.remove(slot));
    }
}

impl Search<'_> {
    fn along(&self, slot: u32, found: &mut Vec<([u32; 2], Role)>) {
        let collider = &self.objects.colliders[slot];
        let is_clear = self.clear.is_some_and(|clear| clear.contains(slot)) && !collider.is_sensor;
        let kinds = if is_clear { Kinds::SENSOR } else { quarry(self.objects, collider, self.paths.stage) };
        if !collider.active || kinds == Kinds::SENSOR && !self.has_sensors {
            return;
        }
        let track = self.paths.track(self.objects, slot);
        let (bounds, shift) = (track.bounds(), track.shift());
        let (origin, half_extents) = (bounds.center(), bounds.half_extents());
        let mut meet = |other: u32, limit: Real| {
            found.extend(self.candidate(slot, other));
            limit
        };
        let keep = |node_mask: NodeMask| node_mask.kinds.intersects(kinds);
        let index = &self.objects.index;
        index.tree(Layer::Fixed).cast(origin, shift, half_extents, 1.0, keep, &mut meet);
        index.tree(Layer::Moving).cast(origin, shift, half_extents + self.stride, 1.0, keep, &mut meet);
        if !is_clear {
            self.hunters.cast(origin, shift, half_extents, 1.0, |()| true, &mut meet);
        }
    }

    /// The same whichever of the two found the other.
    fn candidate(&self, fast: u32, other: u32) -> Option<([u32; 2], Role)> {
        let objects = self.objects;
        let (a, b) = (&objects.colliders[fast], &objects.colliders[other]);
        let (role, counts) = if a.is_sensor || b.is_sensor {
            (Role::Sensor, true)
        } else if b.body_type.is_fixed() {
            (Role::Fixed, can_be_stopped(objects, a))
        } else {
            (Role::Moving, opts_in(objects, a) || opts_in(objects, b))
        };
        if !counts || fast == other || !self.pairs.may_sweep(objects, [fast, other], self.has_filter) {
            return None;
        }
        let other_is_swept =
            !b.body_type.is_fixed() && b.thickness().is_finite() && (b.reach, other) < (a.reach, fast);
        Some((if other_is_swept { [other, fast] } else { [fast, other] }, role))
    }
}

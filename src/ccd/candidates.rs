//! Finding the colliders that lie along the path of each fast one.

use super::path::{Paths, SweepPass};
use super::{Ccd, SweepContext};
use crate::arena::SlotSet;
use crate::bvh::Bvh;
use crate::collider::{Collider, Kinds, Layer, NodeMask};
use crate::math::{BoundingVolume, Extremes, Real};
use crate::narrow_phase::Pairs;
use crate::objects::Objects;

const COLLIDERS_PER_BLOCK: usize = 32;
/// The most that a query is widened for the motion of slow colliders, in length units. A vast turning mesh would
/// otherwise make everything a neighbour.
const MAX_SLOW_TRAVEL: Real = 2.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum CandidateKind {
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
    pub kind: CandidateKind,
    /// What the callbacks said, once they have been asked.
    pub admitted: Option<bool>,
}

impl CandidatePair {
    /// Which sides a hit stops. Of two bodies that may be stopped, a slow one is spared.
    pub fn stopped_sides(&self, objects: &Objects) -> [bool; 2] {
        if self.kind == CandidateKind::Fixed {
            return [true, false];
        }
        let may = self.colliders.map(|slot| has_ccd_enabled(objects, &objects.colliders[slot]));
        let fast = [0, 1].map(|side| may[side] && objects.bodies[self.bodies[side]].ccd_active);
        if fast == [false; 2] { may } else { fast }
    }
}

/// No contact can hold a body without mass, so no sweep does either.
fn can_be_stopped(objects: &Objects, collider: &Collider) -> bool {
    collider.body_type.is_dynamic() && objects.bodies[collider.parent].mass_properties.inv_mass > 0.0
}

fn has_ccd_enabled(objects: &Objects, collider: &Collider) -> bool {
    can_be_stopped(objects, collider) && objects.bodies[collider.parent].ccd_enabled
}

/// The kinds of collider that a fast collider queries the BVHs for.
fn target_kinds(objects: &Objects, collider: &Collider, pass: SweepPass) -> Kinds {
    let solids = if collider.is_sensor {
        Kinds::empty()
    } else if has_ccd_enabled(objects, collider) {
        Kinds::SOLID
    } else if collider.body_type.is_kinematic() {
        Kinds::DYNAMIC_SOLID
    } else {
        Kinds::FIXED_SOLID
    };
    match pass {
        SweepPass::Predicted => solids,
        SweepPass::Solved | SweepPass::EarlierSegment if collider.is_sensor => Kinds::SOLID | Kinds::SENSOR,
        SweepPass::EarlierSegment => Kinds::SENSOR,
        SweepPass::Solved => solids | Kinds::SENSOR,
        SweepPass::Carried => solids & Kinds::FIXED,
    }
}

struct CandidateSearch<'a> {
    objects: &'a Objects,
    pairs: &'a Pairs,
    paths: Paths<'a>,
    swept_bvh: &'a Bvh,
    /// The colliders that need only look for sensors.
    unobstructed: Option<&'a SlotSet>,
    max_slow_travel: Real,
    has_filter: bool,
    has_sensors: bool,
}

impl Ccd {
    pub(super) fn find_candidates(&mut self, context: &SweepContext, pass: SweepPass) {
        self.update_swept_bvh(context, pass);
        let (mut workers, objects, fast) =
            (std::mem::take(&mut self.workers), &*context.objects, &self.sweeps.fast);
        let search = CandidateSearch {
            objects,
            pairs: context.pairs,
            paths: self.paths(context.settings, pass),
            swept_bvh: &self.swept_bvh,
            unobstructed: (pass == SweepPass::Solved).then_some(&self.unobstructed),
            max_slow_travel: self
                .sweeps
                .max_slow_travel
                .lesser(MAX_SLOW_TRAVEL * context.settings.length_unit),
            has_filter: context.filter.is_some(),
            has_sensors: objects.index.holds_any(Kinds::SENSOR),
        };
        context.tasks.for_each_block(fast.len(), COLLIDERS_PER_BLOCK, &mut workers, |worker, range| {
            fast[range].iter().for_each(|&slot| search.along(slot, &mut worker.found));
        });
        self.candidates.clear();
        let keep = |(colliders, kind): ([u32; 2], CandidateKind)| {
            if self.candidates.last().is_none_or(|last| last.colliders != colliders) {
                let bodies = colliders.map(|slot| objects.colliders[slot].parent);
                self.candidates.push(CandidatePair { colliders, bodies, kind, admitted: None });
            }
        };
        workers.drain_sorted(|worker| &mut worker.found, keep);
        self.workers = workers;
    }

    /// The index has a fast collider's AABB at one end of its path only, so swept AABBs get a BVH of their own.
    fn update_swept_bvh(&mut self, context: &SweepContext, pass: SweepPass) {
        let (objects, fast) = (&*context.objects, &self.sweeps.fast);
        let targets_moving = |&slot: &u32| {
            objects.colliders[slot].is_sensor || has_ccd_enabled(objects, &objects.colliders[slot])
        };
        let is_needed = pass != SweepPass::EarlierSegment
            && (!self.swept_slots.is_empty() || fast.iter().any(targets_moving));
        let (mut swept, paths) =
            (std::mem::take(&mut self.new_swept_bounds), self.paths(context.settings, pass));
        for &slot in fast.iter().filter(|_| pass != SweepPass::Carried) {
            let is_current = pass == SweepPass::Solved
                && self.swept_bvh.contains(slot)
                && self.unobstructed.contains(slot);
            if is_needed && !is_current || objects.colliders[slot].is_sensor {
                let motion = paths.collider_motion(objects, slot);
                let bounds = motion.bounds();
                swept.push((slot, bounds.merged(&bounds.translated(motion.shift()))));
            }
        }
        if self.swept_slots.is_empty() {
            swept.sort_unstable_by_key(|&(slot, _)| slot);
            swept.dedup_by_key(|&mut (slot, _)| slot);
            self.swept_slots.extend(swept.iter().map(|&(slot, _)| slot));
            self.swept_bvh.fill(swept.drain(..).map(|(slot, bounds)| (slot, bounds, ())));
        }
        for (slot, bounds) in swept.drain(..) {
            if self.swept_bvh.contains(slot) {
                self.swept_bvh.set_bounds(slot, &bounds);
            } else {
                self.swept_bvh.insert(slot, &bounds, ());
                self.swept_slots.push(slot);
            }
        }
        self.new_swept_bounds = swept;
    }

    /// Until this is called, each query also finds the paths that earlier queries inserted.
    pub(super) fn clear_swept_bvh(&mut self) {
        self.swept_bvh.empty_of(self.swept_slots.drain(..));
    }
}

impl CandidateSearch<'_> {
    fn along(&self, slot: u32, found: &mut Vec<([u32; 2], CandidateKind)>) {
        let collider = &self.objects.colliders[slot];
        let is_unobstructed =
            self.unobstructed.is_some_and(|unobstructed| unobstructed.contains(slot)) && !collider.is_sensor;
        let kinds = if is_unobstructed {
            Kinds::SENSOR
        } else {
            target_kinds(self.objects, collider, self.paths.pass)
        };
        if !collider.active || kinds == Kinds::SENSOR && !self.has_sensors {
            return;
        }
        let motion = self.paths.collider_motion(self.objects, slot);
        let (bounds, shift) = (motion.bounds(), motion.shift());
        let (origin, half_extents) = (bounds.center(), bounds.half_extents());
        let mut visit = |other: u32, limit: Real| {
            found.extend(self.candidate(slot, other));
            limit
        };
        let keep = |node_mask: NodeMask| node_mask.kinds.intersects(kinds);
        let index = &self.objects.index;
        index.tree(Layer::Fixed).cast(origin, shift, half_extents, 1.0, keep, &mut visit);
        index.tree(Layer::Moving).cast(
            origin,
            shift,
            half_extents + self.max_slow_travel,
            1.0,
            keep,
            &mut visit,
        );
        if !is_unobstructed {
            self.swept_bvh.cast(origin, shift, half_extents, 1.0, |()| true, &mut visit);
        }
    }

    /// The candidate pair, which is the same whichever of the two colliders found the other.
    fn candidate(&self, fast: u32, other: u32) -> Option<([u32; 2], CandidateKind)> {
        let objects = self.objects;
        let (a, b) = (&objects.colliders[fast], &objects.colliders[other]);
        // The solver keeps soft meshes from tunnelling.
        if a.is_soft_mesh || b.is_soft_mesh {
            return None;
        }
        let (kind, counts) = if a.is_sensor || b.is_sensor {
            (CandidateKind::Sensor, true)
        } else if b.body_type.is_fixed() {
            (CandidateKind::Fixed, can_be_stopped(objects, a))
        } else {
            (CandidateKind::Moving, has_ccd_enabled(objects, a) || has_ccd_enabled(objects, b))
        };
        if !counts || fast == other || !self.pairs.may_sweep(objects, [fast, other], self.has_filter) {
            return None;
        }
        let other_is_swept =
            !b.body_type.is_fixed() && b.thickness().is_finite() && (b.reach, other) < (a.reach, fast);
        Some((if other_is_swept { [other, fast] } else { [fast, other] }, kind))
    }
}

//! Finding the colliders that lie along the path of each fast one.

use super::path::{Paths, Stage};
use super::{Ccd, Scene};
use crate::collider::{Collider, Kinds, Layer, Marks};
use crate::math::{Aabb, BoundingVolume, Extremes, Real};
use crate::objects::Objects;
use crate::pairs::Pairs;
use crate::tree::Tree;

const COLLIDERS_PER_BLOCK: usize = 64;
/// The most that a search is widened for the motion of slow colliders, in length units. A vast turning mesh
/// would otherwise make everything a neighbour.
const MOST_STRIDE: Real = 2.0;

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
pub(super) struct Link {
    pub colliders: [u32; 2],
    pub bodies: [u32; 2],
    pub role: Role,
    /// What the callbacks said, once they have been asked.
    pub admitted: Option<bool>,
}

impl Link {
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
        Stage::Travelled if collider.is_sensor => Kinds::SOLID | Kinds::SENSOR,
        Stage::Travelled => solids | Kinds::SENSOR,
        Stage::Carried => solids & Kinds::FIXED,
    }
}

struct Search<'a> {
    objects: &'a Objects,
    pairs: &'a Pairs,
    paths: Paths<'a>,
    hunters: &'a Tree,
    stride: Real,
    has_filter: bool,
}

impl Ccd {
    pub(super) fn find_links(&mut self, scene: &Scene, stage: Stage) {
        let (mut workers, mut hunters) =
            (std::mem::take(&mut self.workers), std::mem::take(&mut self.hunters));
        let (objects, fast) = (&*scene.objects, &self.trails.fast);
        let paths = self.paths(scene.settings, stage);
        // The index lists a fast collider at one end of its path only.
        for &slot in fast.iter().filter(|_| stage != Stage::Carried) {
            let collider = &objects.colliders[slot];
            if collider.is_sensor || opts_in(objects, collider) {
                let track = paths.track(objects, slot);
                let (first, shift) = (track.bounds(), track.shift());
                hunters.insert(slot, &first.merged(&Aabb::new(first.mins + shift, first.maxs + shift)), ());
            }
        }
        let search = Search {
            objects,
            pairs: scene.pairs,
            paths,
            hunters: &hunters,
            stride: self.trails.stride.lesser(MOST_STRIDE * scene.settings.length_unit),
            has_filter: scene.filter.is_some(),
        };
        scene.tasks.for_each_block(fast.len(), COLLIDERS_PER_BLOCK, &mut workers, |worker, range| {
            fast[range].iter().for_each(|&slot| search.along(slot, &mut worker.found));
        });
        for &slot in fast {
            if hunters.contains(slot) {
                hunters.remove(slot);
            }
        }
        self.links.clear();
        let keep = |(colliders, role): ([u32; 2], Role)| {
            if self.links.last().is_none_or(|last| last.colliders != colliders) {
                let bodies = colliders.map(|slot| objects.colliders[slot].parent);
                self.links.push(Link { colliders, bodies, role, admitted: None });
            }
        };
        workers.drain_sorted(|worker| &mut worker.found, keep);
        (self.workers, self.hunters) = (workers, hunters);
    }
}

impl Search<'_> {
    fn along(&self, slot: u32, found: &mut Vec<([u32; 2], Role)>) {
        let track = self.paths.track(self.objects, slot);
        if !track.collider.active {
            return;
        }
        let (bounds, shift) = (track.bounds(), track.shift());
        let (origin, half_extents) = (bounds.center(), bounds.half_extents());
        let mut meet = |other: u32, limit: Real| {
            found.extend(self.link(slot, other));
            limit
        };
        let kinds = quarry(self.objects, track.collider, self.paths.stage);
        let keep = |marks: Marks| marks.kinds.intersects(kinds);
        let index = &self.objects.index;
        index.tree(Layer::Fixed).cast(origin, shift, half_extents, 1.0, keep, &mut meet);
        index.tree(Layer::Moving).cast(origin, shift, half_extents + self.stride, 1.0, keep, &mut meet);
        self.hunters.cast(origin, shift, half_extents, 1.0, |()| true, &mut meet);
    }

    /// The same whichever of the two found the other.
    fn link(&self, fast: u32, other: u32) -> Option<([u32; 2], Role)> {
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

//! Reading pairs and their contacts, as the last update left them.

use super::verdicts::FilterStatus;
use super::{Pair, Pairs, SolverContact, State};
use crate::collider::{Collider, ColliderHandle};
use crate::contact::Patch;
use crate::error::{Error, Result};
use crate::math::coords::TANGENTS;
use crate::math::{self, Pose, Real, Vector, inverse_or_zero};
use crate::objects::Objects;

/// Impulses are along the normals, as they acted on collider 2 over the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactPair {
    pub colliders: [ColliderHandle; 2],
    pub has_any_active_contact: bool,
    pub total_impulse: Vector,
    pub total_impulse_magnitude: Real,
    /// Of the manifold that carried the most.
    pub max_impulse: Real,
    pub max_impulse_direction: Vector,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IntersectionPair {
    pub colliders: [ColliderHandle; 2],
    pub intersecting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ManifoldReport {
    /// Out of each collider, in its own frame.
    pub local_normals: [Vector; 2],
    pub normal: Vector,
    pub subshapes: [u32; 2],
    pub num_points: usize,
    pub num_solver_contacts: usize,
    pub user_data: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ContactReport {
    pub manifold_index: usize,
    /// On each collider, in its own frame.
    pub local_points: [Vector; 2],
    pub normal: Vector,
    /// Between the shapes, skins not counted.
    pub distance: Real,
    pub impulse: Real,
    /// Along `math::tangents(normal)`.
    pub tangent_impulse: [Real; TANGENTS],
}

impl ContactReport {
    /// The part of each collider at this point. A manifold may span several, and names only one.
    pub fn parts(&self, colliders: [&Collider; 2]) -> [Option<u32>; 2] {
        [0, 1].map(|side| colliders[side].shape_ref().part_at(&Pose::IDENTITY, self.local_points[side]))
    }
}

#[derive(Clone, Copy)]
pub struct PairView<'a> {
    pub(super) objects: &'a Objects,
    pub(super) pair: &'a Pair,
    pub(super) patches: &'a [Patch],
}

impl<'a> PairView<'a> {
    pub fn is_sensor(&self) -> bool {
        self.pair.state.contains(State::SENSOR)
    }

    pub fn intersection_pair(&self) -> IntersectionPair {
        IntersectionPair {
            colliders: self.pair.handles(self.objects),
            intersecting: self.pair.state.contains(State::TOUCHING),
        }
    }

    pub fn contact_pair(&self) -> ContactPair {
        let mut totals = ContactPair {
            colliders: self.pair.handles(self.objects),
            has_any_active_contact: self.pair.state.contains(State::TOUCHING),
            total_impulse: Vector::ZERO,
            total_impulse_magnitude: 0.0,
            max_impulse: 0.0,
            max_impulse_direction: Vector::ZERO,
        };
        for patch in self.patches {
            let impulse = patch.impulse();
            totals.total_impulse += patch.normal() * impulse;
            totals.total_impulse_magnitude += impulse;
            if impulse > totals.max_impulse {
                (totals.max_impulse, totals.max_impulse_direction) = (impulse, patch.normal());
            }
        }
        totals
    }

    pub(super) fn colliders(&self) -> [&'a Collider; 2] {
        self.pair.colliders.map(|collider| &self.objects.colliders[collider])
    }

    /// A flat side's normal is the one it had when measured; a rounded side may have rolled since.
    fn local_normals(&self, patch: &Patch) -> [Vector; 2] {
        [(0, 1.0), (1, -1.0)].map(|(side, sign)| {
            let rolls = patch.surface.rounding[side] > 0.0;
            let rotation =
                if rolls { self.colliders()[side].pose.rotation } else { self.pair.recycle.rotations[side] };
            rotation.inverse() * (patch.normal() * sign)
        })
    }

    pub fn manifolds(self) -> impl Iterator<Item = ManifoldReport> + Clone {
        self.patches.iter().map(move |patch| ManifoldReport {
            local_normals: self.local_normals(patch),
            normal: patch.normal(),
            subshapes: patch.subshapes,
            num_points: patch.count as usize,
            num_solver_contacts: patch.solver_count as usize,
            user_data: patch.user_data,
        })
    }

    /// The points of every manifold, those that a hook removed included.
    pub fn contacts(self) -> impl Iterator<Item = ContactReport> + Clone {
        let is_listed = !self.are_both_soft();
        self.patches.iter().filter(move |_| is_listed).enumerate().flat_map(move |(manifold_index, patch)| {
            (0..patch.count as usize).map(move |point| self.contact(manifold_index, point))
        })
    }

    fn are_both_soft(&self) -> bool {
        self.colliders().iter().all(|collider| collider.is_soft_mesh)
    }

    /// The one point that sums up the contacts of two soft meshes, where they are nearest. `contacts` leaves it out.
    pub fn contact_of_soft_meshes(self) -> Option<ContactReport> {
        let has_point = self.patches.first().is_some_and(|patch| patch.count > 0);
        (has_point && self.are_both_soft()).then(|| self.contact(0, 0))
    }

    pub(super) fn contact(&self, manifold_index: usize, point: usize) -> ContactReport {
        let patch = &self.patches[manifold_index];
        let normals = self.local_normals(patch);
        let [a, b] = self.colliders();
        // Friction at the patch's centre is divided among the points in proportion to their normal impulses.
        let share = match patch.point_friction {
            Some(_) => 1.0,
            None => patch.impulses[point] * inverse_or_zero(patch.impulse()),
        };
        let friction = patch.friction_at(point).impulse * share;
        ContactReport {
            manifold_index,
            local_points: [0, 1].map(|side| {
                patch.points[point].anchors[side].vector() + normals[side] * patch.surface.rounding[side]
            }),
            normal: patch.normal(),
            distance: patch.gaps[point] + a.contact_skin + b.contact_skin,
            impulse: patch.impulses[point],
            tangent_impulse: math::tangents(patch.normal()).map(|tangent| tangent.dot(friction)),
        }
    }

    /// The solver contacts of one manifold. Their points follow the colliders' present poses.
    pub fn solver_contacts(
        self,
        manifold_index: usize,
    ) -> Result<impl Iterator<Item = SolverContact> + Clone> {
        let patch = self.patches.get(manifold_index).ok_or_else(|| {
            let count = self.patches.len();
            Error::invalid(
                "manifold_index",
                format_args!("must be below the {count} manifolds, got {manifold_index}"),
            )
        })?;
        let poses = self.colliders().map(|collider| &collider.pose);
        Ok((0..patch.solver_count as usize).map(move |point| SolverContact::of(patch, point, poses)))
    }
}

impl Pairs {
    /// `None` for a pair that the filter ignores, or that exists only because of the margins of its fat AABBs.
    fn view<'a>(&'a self, objects: &'a Objects, slot: u32) -> Option<PairView<'a>> {
        let (pair, patches) = (&self.pairs[slot as usize], &self.patches[slot as usize]);
        let is_near = || {
            let [a, b] = pair.colliders.map(|collider| &objects.colliders[collider]);
            objects.index.margins.are_near(a, b)
        };
        (pair.filter_state.standing == FilterStatus::Kept
            && (pair.state.contains(State::TOUCHING) || is_near()))
        .then(|| PairView { objects, pair, patches })
    }

    pub fn all<'a>(&'a self, objects: &'a Objects) -> impl Iterator<Item = PairView<'a>> + Clone {
        self.graph.slots().filter_map(|slot| self.view(objects, slot))
    }

    pub fn of<'a>(
        &'a self,
        objects: &'a Objects,
        collider: u32,
    ) -> impl Iterator<Item = PairView<'a>> + Clone {
        self.graph.pairs_of(collider).filter_map(|slot| self.view(objects, slot))
    }

    pub fn between<'a>(&'a self, objects: &'a Objects, a: u32, b: u32) -> Option<PairView<'a>> {
        self.graph.find(a, b).and_then(|slot| self.view(objects, slot))
    }
}

//! Measuring one pair: from its colliders to manifolds, and from those to its patches.

use super::adjacent::{AdjacentColliders, ContactContext};
use super::recycle;
use super::{Pair, RecycleState, State, glancing, surfaces};
use crate::collider::Collider;
use crate::contact::{self, Adjacency, Manifold, OneWayState, PairHistory, Patch, Patches, Request};
use crate::math::{self, DIM, Extremes, Real, Vector};
use crate::objects::Objects;
use crate::shape::Primitive;

#[derive(Default)]
pub(super) struct MeasureScratch {
    geometry: contact::Scratch,
    manifolds: Vec<Manifold>,
    spare: Vec<Manifold>,
    old_patches: Vec<Patch>,
}

impl Pair {
    /// Recomputes the pair's patches. With a `lookahead`, the colliders are placed at a time of impact that a sweep
    /// found, and the margin is that much wider.
    pub(super) fn collide(
        &mut self,
        patches: &mut Patches,
        [a, b]: [&Collider; 2],
        lookahead: Option<Real>,
        context: &ContactContext,
        scratch: &mut MeasureScratch,
    ) {
        let ContactContext { objects, settings, .. } = *context;
        let skin = a.contact_skin + b.contact_skin;
        let near = settings.prediction_distance() + skin;
        let has_soft_ccd = self.state.contains(State::SOFT_CCD) && lookahead.is_none();
        self.state.remove(State::SOFT_CCD);
        let soft_ccd_distance =
            |collider| objects.parent(collider).map_or(0.0, |body| body.soft_ccd_distance(settings.dt));
        let margin = if has_soft_ccd {
            near + soft_ccd_distance(a) + soft_ccd_distance(b)
        } else {
            near + lookahead.unwrap_or(0.0)
        };
        let mut request = Request {
            shapes: [a.shape_ref(), b.shape_ref()],
            pose12: a.pose.inv_mul(&b.pose),
            margin,
            length_unit: settings.length_unit,
            cluster: settings.contact_clustering,
            materials: [a.material_indices(), b.material_indices()],
            // An edit may have put the colliders anywhere.
            history: (!self.state.contains(State::STALE)
                && patches.first().is_some_and(|patch| patch.count > 0))
            .then_some(PairHistory {
                rotations: self.recycle.rotations,
                offset: self.recycle.offset,
                patches,
            }),
        };
        #[cfg(feature = "dim3")]
        let mid_step = (lookahead.is_none() && request.history.is_some())
            .then(|| super::rocking::MidStep::of([a, b], patches, objects, settings))
            .flatten()
            .map(|mid_step| (std::mem::replace(&mut request.pose12, mid_step.relative_pose()), mid_step));
        if !has_soft_ccd {
            request.margin = narrowed_margin(&request, [a, b], context, &mut scratch.geometry);
        }
        let adjacent = AdjacentColliders::of(self, [a, b], context);
        let adjacency = adjacent.as_ref().map(|adjacent| adjacent as &dyn Adjacency);
        let gap = contact::collide_among(
            &request,
            adjacency,
            &mut self.axis,
            &mut scratch.geometry,
            &mut scratch.manifolds,
        );
        #[cfg(feature = "dim3")]
        if let Some((present, mid_step)) = &mid_step {
            request.pose12 = *present;
            scratch.manifolds.iter_mut().for_each(|manifold| {
                mid_step.take_back(manifold, [a.pose.rotation, b.pose.rotation], present)
            });
        }
        if has_soft_ccd {
            scratch.manifolds.retain(|manifold| comes_within(near, manifold, [a, b], objects, settings.dt));
        }
        if lookahead.is_none() && patches.iter().all(|patch| patch.points[0].force == 0.0) {
            self.correct_glancing_normal((&request, adjacency), [a, b], context, scratch);
        }
        #[cfg(feature = "dim3")]
        if lookahead.is_none() && request.history.is_some() {
            let placement = (a.pose.rotation, &request.pose12);
            contact::keep_loaded_points(&mut scratch.manifolds, patches, placement, a.reach.lesser(b.reach));
        }
        let (manifolds, searched) = (&scratch.manifolds, request.margin);

        let modified = self.is_modified(context.hooks);
        self.state.set(State::RESISTS_ROLLING, a.resists_rolling() || b.resists_rolling());
        if manifolds.is_empty() && !modified && settings.contact_recycling {
            patches.clear();
            self.recycle = RecycleState::new(a, b, recycle::allowance_apart([a, b], gap, searched));
            return;
        }
        let user_data = patches.first().map_or(0, |patch| patch.user_data);
        let was_passing = is_passing(patches);
        match_patches(patches, manifolds, a, &mut scratch.old_patches);
        if modified && patches.is_empty() {
            // Colliders that are merely near show the hook one empty manifold.
            patches.push(Patch { user_data, ..Patch::EMPTY });
        }
        let per_point = settings.friction_at_each_point();
        // A surface has no thickness to judge an overlap by.
        let thickness = |side: usize| {
            Some([a, b][side].thickness()).filter(|&own| self.yields[side] && own > 0.0).unwrap_or(Real::MAX)
        };
        let thickness = thickness(0).lesser(thickness(1)).lesser(Real::MAX);
        for (patch, manifold) in patches.iter_mut().zip(manifolds) {
            patch.surface.thickness = thickness;
            patch.update_from(manifold, [a.pose.rotation, b.pose.rotation], skin);
            patch.surface.friction = a.material.friction_against(&b.material);
            patch.surface.restitution = a.material.restitution_against(&b.material);
            // A hook may have asked for per-point friction. It is kept until the hook runs again.
            patch.split_friction(per_point || modified && patch.point_friction.is_some());
        }
        if a.surface.is_some() || b.surface.is_some() {
            surfaces::apply(patches, [a, b], was_passing, objects, settings);
        }

        let allowance = if modified || !settings.contact_recycling || is_passing(patches) {
            -1.0
        } else if !self.may_push() {
            // Only the solver keeps gaps current.
            0.0
        } else {
            self.allowance_in_contact([a, b], patches, (searched < margin).then_some(searched), settings)
        };
        self.recycle = RecycleState::new(a, b, allowance);
        if DIM == 3 && scratch.manifolds.iter().any(|manifold| manifold.omits_corners) {
            self.recycle.limit_tipping(a.reach.lesser(b.reach));
        }
    }

    #[inline]
    fn correct_glancing_normal(
        &self,
        (request, adjacency): (&Request, Option<&dyn Adjacency>),
        [a, b]: [&Collider; 2],
        context: &ContactContext,
        scratch: &mut MeasureScratch,
    ) {
        let Some(radius) = glancing::radius_of(&scratch.manifolds) else { return };
        // Testing the motion first saves resting pairs from loading their bodies.
        let moved = (b.pose.translation - a.pose.translation).distance(self.recycle.offset);
        let are_convex = || request.shapes.iter().all(|shape| shape.as_convex().is_some());
        if moved < 4.0 * glancing::MIN_TURN * radius || !self.may_push() || !are_convex() {
            return;
        }
        // The edge of a flat side may be an internal edge, whose normal has been corrected for the present poses.
        let mut has_adjacent = false;
        for side in (0..2).filter(|&side| scratch.manifolds[0].rounding[side] == Some(0.0)) {
            adjacency.inspect(|adjacency| adjacency.for_each(side, &mut |_| has_adjacent = true));
        }
        if has_adjacent {
            return;
        }
        let velocity = |collider: &Collider| {
            let body = context.objects.parent(collider);
            body.map_or(Vector::ZERO, |body| body.velocity_at_point(collider.pose.translation))
        };
        let travel = a.pose.inverse_transform_vector(velocity(b) - velocity(a)) * context.settings.dt;
        let MeasureScratch { geometry, manifolds, spare, .. } = scratch;
        let motion = (travel, a.contact_skin + b.contact_skin, radius);
        glancing::measure_at_impact(&mut manifolds[0], request, motion, geometry, spare);
    }
}

/// The margin for a pair with a mesh whose triangles are far smaller than the usual margin, within which there would be
/// thousands. It takes in the nearest, and those that this step's motion could make the nearest.
#[inline]
fn narrowed_margin(
    request: &Request,
    [a, b]: [&Collider; 2],
    context: &ContactContext,
    scratch: &mut contact::Scratch,
) -> Real {
    let grain_of = |collider: &Collider| match collider.primitive {
        Primitive::Other => collider.shape.grain().unwrap_or(Real::MAX),
        _ => Real::MAX,
    };
    let grain = grain_of(a).lesser(grain_of(b));
    if grain > 0.25 * request.margin {
        return request.margin;
    }
    let smaller = if a.reach < b.reach { a } else { b };
    let middle = smaller.pose * smaller.shape.local_aabb().center();
    let radius = smaller.shape.local_aabb().half_extents().length();
    let motion = |collider| {
        let body = context.objects.parent(collider);
        body.map_or((Vector::ZERO, math::ANG_ZERO), |body| (body.velocity_at_point(middle), body.angvel))
    };
    let ((linear_a, angular_a), (linear_b, angular_b)) = (motion(a), motion(b));
    let spin = angular_b - angular_a;
    let speed = linear_a.distance(linear_b) + math::ang_dot(spin, spin).sqrt() * radius;
    let (band, skin) = (grain + speed * context.settings.dt, a.contact_skin + b.contact_skin);
    if skin + band >= request.margin {
        return request.margin;
    }
    let nearest = contact::nearest_gap(request, skin, 0.5 * grain, scratch);
    (nearest + band).lesser(request.margin)
}

/// Whether the bodies' velocities bring one of the manifold's points within `gap` in this step.
fn comes_within(gap: Real, manifold: &Manifold, [a, b]: [&Collider; 2], objects: &Objects, dt: Real) -> bool {
    let normal = a.pose.rotation * manifold.local_n1;
    let velocity = |collider: &Collider, point: Vector| {
        objects.parent(collider).map_or(Vector::ZERO, |body| body.velocity_at_point(collider.pose * point))
    };
    manifold.points.iter().any(|point| {
        let closing = normal.dot(velocity(a, point.local_p1) - velocity(b, point.local_p2));
        point.distance - closing.greater(0.0) * dt < gap
    })
}

#[inline]
fn is_passing(patches: &[Patch]) -> bool {
    patches.iter().any(|patch| patch.one_way == OneWayState::Passing)
}

/// Leaves one patch for each manifold: the old one that it continues, else an empty one.
#[inline]
fn match_patches(patches: &mut Patches, manifolds: &[Manifold], first: &Collider, old: &mut Vec<Patch>) {
    if patches.len() <= 1 && manifolds.len() <= 1 || manifolds.is_empty() {
        patches.truncate(manifolds.len());
        if patches.len() < manifolds.len() {
            patches.push(Patch::EMPTY);
        }
        return;
    }
    old.extend(patches.drain(..));
    for manifold in manifolds {
        let normal = first.pose.rotation * manifold.local_n1;
        let same_parts = old.iter().position(|patch| patch.subshapes == manifold.subshapes);
        let same_side = || old.iter().position(|patch| patch.normal().dot(normal) > 0.99);
        patches.push(same_parts.or_else(same_side).map_or(Patch::EMPTY, |place| old.swap_remove(place)));
    }
    old.clear();
}

//! Overlaps that contacts cannot undo: a crowd of bodies in one place, and a body under ground that was raised.

use super::{State, World};
use crate::arena::{NO_SLOT, SlotSet};
use crate::body::Body;
use crate::broad_phase::Crowd;
use crate::collider::Collider;
use crate::math::{Extremes, Pose, Real, Vector};
use crate::narrow_phase::Edit;
use crate::objects::Objects;
use crate::observer::ChangeFlags;
use crate::shape::{self, CastOptions};
use crate::soft::SoftBody;

/// The jitter added to each member's position, as a fraction of the crowd's width, so that coincident bodies part.
const JITTER: Real = 0.01;

/// A pseudo-random point, uniform in the unit ball, that depends only on `number`.
fn jitter_point(number: usize) -> Vector {
    let mut state = number as u64;
    loop {
        let point = Vector::from_array(std::array::from_fn(|_| {
            state =
                (state ^ state >> 29).wrapping_add(0x9e37_79b9_7f4a_7c15).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            (state >> 40) as Real / (1 << 23) as Real - 1.0
        }));
        if point.length_squared() <= 1.0 {
            return point;
        }
    }
}

/// How far a collider must rise along `up` to lie on a surface that has come over its centre.
fn lift_distance(ground: &Collider, collider: &Collider, up: Vector) -> Option<Real> {
    let (center, shape) = (collider.aabb().center(), collider.shape_ref());
    let [above, below] =
        [up, -up].map(|direction| shape.support_extent(&collider.pose, direction) - direction.dot(center));
    let ray = |direction: Vector, limit: Real| {
        ground.shape_ref().ray_toi(&ground.pose, center, direction, limit, false)
    };
    // Only a height field cannot be a ceiling. Any other surface counts only if it cuts through the collider.
    let height = ray(up, if ground.shape.is_height_field() { Real::MAX } else { above })?;
    ray(-up, 2.0 * below).is_none().then_some(height + below)
}

/// The same for a soft mesh, which must not be left with a surface through it.
fn soft_lift_distance(ground: &Collider, mesh: &Collider, body: &SoftBody, up: Vector) -> Option<Real> {
    let ray = |origin: Vector, direction: Vector, limit: Real| {
        ground.shape_ref().ray_toi(&ground.pose, origin, direction, limit, true)
    };
    let depth = if ground.shape.is_height_field() {
        let free = body.particles.iter().filter(|particle| !particle.is_pinned);
        free.filter_map(|particle| ray(particle.position, up, Real::MAX)).reduce(Real::greater)?
    } else {
        let (center, shape) = (mesh.aabb().center(), mesh.shape_ref());
        let [above, below] =
            [up, -up].map(|direction| shape.support_extent(&mesh.pose, direction) - direction.dot(center));
        let drop = ray(center + up * above, -up, above + below).filter(|&drop| drop > 0.0)?;
        // The ground may rise between the parts of a draped body.
        let is_within = shape.contains_point(&mesh.pose, center + up * (above - drop));
        is_within.then_some(above + below - drop)?
    };
    Some(depth + mesh.contact_skin)
}

impl World {
    /// Gives a crowd a uniform expansion, so that its opposite sides part at the speed at which contacts would push
    /// them.
    pub(super) fn spread_crowd(&mut self, Crowd { bounds, colliders }: &Crowd) {
        let objects = &mut self.state.objects;
        let parents: Vec<_> = colliders.iter().map(|&slot| objects.colliders[slot].parent).collect();
        if !parents.iter().any(|&slot| objects.bodies[slot].is_awake()) {
            return;
        }
        let (share, jitter) = (1.0 / parents.len() as Real, JITTER * bounds.extents().max_element());
        let place = |(i, &slot): (usize, &u32)| {
            objects.bodies[slot].center_of_mass - bounds.center() + jitter_point(i) * jitter
        };
        let mut offsets: Vec<_> = parents.iter().enumerate().map(place).collect();
        let middle = offsets.iter().sum::<Vector>() * share;
        offsets.iter_mut().for_each(|offset| *offset -= middle);
        let radius = offsets.iter().map(|offset| offset.length()).fold(jitter, Real::greater);
        let drift = parents.iter().map(|&slot| objects.bodies[slot].linvel).sum::<Vector>() * share;
        let rate = 0.5
            * self.state.environment.settings.normalized_max_corrective_velocity
            * self.state.environment.settings.length_unit
            / radius;
        for (&slot, offset) in parents.iter().zip(offsets) {
            self.state.islands.wake(&mut objects.bodies, slot, true);
            let (body, outwards) = (&mut objects.bodies[slot], offset.normalize_or_zero());
            let lacking = (rate * offset.length() - outwards.dot(body.linvel - drift)).greater(0.0);
            body.linvel +=
                Vector::select(body.inverse_mass().cmpgt(Vector::ZERO), outwards * lacking, Vector::ZERO);
            self.state.observers.note_body(slot, ChangeFlags::SPEED);
        }
    }

    /// Runs at the start of a step. Surfaces are two-sided, so contacts would push a body out of the underside of
    /// ground that was raised through it. This puts such a body back on top, with all that rests on it or is
    /// jointed to it.
    pub(super) fn lift_buried_bodies(&mut self) {
        let (mut rises, mut seen) = (Vec::new(), SlotSet::default());
        self.state.pairs.for_each_on_edited_surface(&self.state.objects, |[ground, collider], up| {
            let rise = if collider.is_soft_mesh {
                let Objects { bodies, soft_bodies, .. } = &self.state.objects;
                soft_lift_distance(ground, collider, &soft_bodies[bodies[collider.parent].soft_body], up)
            } else {
                lift_distance(ground, collider, up)
            };
            if let Some(rise) = rise
                && seen.insert(collider.parent)
            {
                rises.push((collider.parent, up * rise));
            }
        });
        self.add_carried(&mut rises, 0, &mut seen);
        self.lift(rises);
    }

    /// Those of `near` that are on or over a height field that can hold them up.
    pub(super) fn above_height_field(&self, slot: u32, near: &[u32]) -> Vec<u32> {
        let State { objects, pairs, .. } = &self.state;
        let ground = &objects.colliders[slot];
        if ground.body_type.is_dynamic() || ground.surface_rules().is_one_way() {
            return Vec::new();
        }
        let up = ground.pose.rotation * Vector::Y;
        let is_above = |other: u32| {
            let center = objects.colliders[other].aabb().center();
            pairs.supported([slot, other], up)
                || ground.shape_ref().ray_toi(&ground.pose, center, -up, Real::MAX, false).is_some()
        };
        near.iter()
            .copied()
            .filter(|&other| pairs.can_push(objects, [slot, other]) && is_above(other))
            .collect()
    }

    /// Keeps colliders above a height field, of which no point has risen by more than `max_rise`. Each is lowered onto
    /// it from that height, so a peak under one end of a plank counts too.
    pub(super) fn lift_onto_height_field(&mut self, slot: u32, colliders: &[u32], max_rise: Real) {
        let (objects, settings) = (&self.state.objects, &self.state.environment.settings);
        let ground = &objects.colliders[slot];
        let up = ground.pose.rotation * Vector::Y;
        let allowed_error = settings.normalized_allowed_linear_error * settings.length_unit;
        let rise_of = |collider: &Collider| {
            if collider.is_soft_mesh {
                let body = &objects.soft_bodies[objects.bodies[collider.parent].soft_body];
                return soft_lift_distance(ground, collider, body, up).map(|rise| rise.lesser(max_rise));
            }
            // A resting body may stay as deep as contacts leave it, but a thin one must keep to its side.
            let slop = allowed_error.lesser(0.1 * collider.thickness());
            let start =
                Pose::from_parts(collider.pose.translation + up * (max_rise + slop), collider.pose.rotation);
            let options = CastOptions {
                max_time_of_impact: max_rise,
                target_distance: ground.contact_skin + collider.contact_skin,
                ..CastOptions::default()
            };
            shape::cast(ground.shape_ref(), &ground.pose, collider.shape_ref(), &start, -up, &options)
                .map(|hit| max_rise - hit.toi)
        };
        let colliders = colliders.iter().map(|&other| &objects.colliders[other]);
        let mut own: Vec<_> = colliders
            .filter_map(|collider| Some((collider.parent, rise_of(collider).filter(|&rise| rise > 0.0)?)))
            .collect();
        // The body that rises most takes its load along.
        own.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (mut rises, mut seen) = (Vec::new(), SlotSet::default());
        for (body, rise) in own {
            if seen.insert(body) {
                let first = rises.len();
                rises.push((body, up * rise));
                self.add_carried(&mut rises, first, &mut seen);
            }
        }
        self.lift(rises);
    }

    /// Adds all that rests on the bodies from `rises[next]` on, or is jointed to them.
    fn add_carried(&self, rises: &mut Vec<(u32, Vector)>, mut next: usize, seen: &mut SlotSet) {
        while let Some(&(slot, rise)) = rises.get(next) {
            next += 1;
            let State { objects, pairs, .. } = &self.state;
            let jointed = objects.joints.attached(slot).iter().map(|end| end.other);
            for other in pairs.bodies_resting_on(objects, slot, rise).chain(jointed) {
                if objects.bodies.at(other).is_some_and(|body| body.body_type.is_dynamic())
                    && seen.insert(other)
                {
                    rises.push((other, rise));
                }
            }
        }
    }

    fn lift(&mut self, rises: Vec<(u32, Vector)>) {
        let mut lifted_soft_bodies = SlotSet::default();
        for (slot, rise) in rises {
            let Body { pose, soft_body, .. } = self.state.objects.bodies[slot];
            if soft_body != NO_SLOT {
                if lifted_soft_bodies.insert(soft_body) {
                    self.lift_soft_body(soft_body, rise);
                }
                continue;
            }
            self.teleport(slot, Pose::from_parts(pose.translation + rise, pose.rotation), Edit::DISTURBS);
            self.wake(slot);
        }
    }

    fn lift_soft_body(&mut self, slot: u32, rise: Vector) {
        let body = &mut self.state.objects.soft_bodies[slot];
        for particle in body.particles.iter_mut().filter(|particle| !particle.is_pinned) {
            particle.position += rise;
        }
        body.is_edited = true;
        self.wake_soft(slot);
        self.sync_edited_soft_bodies();
    }
}

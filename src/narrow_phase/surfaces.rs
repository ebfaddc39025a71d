//! One-way surfaces, belts and the materials of parts, applied to a pair's fresh patches before any hook sees them.
//!
//! Each collider's rules are read in its own frame, so the order within the pair does not matter.

use crate::collider::{Collider, ContactTraits};
use crate::contact::{OneWayState, Patch};
use crate::math::{Real, Vector};
use crate::objects::Objects;
use crate::settings::Settings;

/// Of a surface velocity, a tangential part below this share is only rounding, and must not keep bodies awake.
const MIN_TANGENTIAL_SHARE: Real = 1e-5;
/// Leaving an overlap faster than this, in length units a second, shows that it was entered from behind.
const LEAVING_SPEED: Real = 0.5;

/// `was_passing` says that the colliders were passing through each other somewhere at the last measurement.
pub(super) fn apply(
    patches: &mut [Patch],
    colliders: [&Collider; 2],
    was_passing: bool,
    objects: &Objects,
    settings: &Settings,
) {
    let [a, b] = colliders.map(|collider| collider.surface_rules());
    let belt = colliders[0].pose.rotation * a.velocity - colliders[1].pose.rotation * b.velocity;
    let sides = [(&a.traits, colliders[0].material.friction), (&b.traits, colliders[1].material.friction)];
    let friction = objects
        .paired_friction(colliders[0], colliders[1])
        .or_else(|| ContactTraits::friction_between(sides));
    for patch in patches.iter_mut().filter(|patch| patch.count > 0) {
        if a.part_materials.is_some() || b.part_materials.is_some() {
            let [first, second] = [0, 1].map(|side| colliders[side].material_of(patch.subshapes[side]));
            patch.surface.friction = first.friction_against(&second);
            patch.surface.restitution = first.restitution_against(&second);
        }
        patch.surface.friction = friction.unwrap_or(patch.surface.friction);
        if a.is_one_way() || b.is_one_way() {
            patch.one_way = classify_one_way(patch, colliders, was_passing, objects, settings);
            if patch.one_way == OneWayState::Passing {
                patch.solver_count = 0;
                patch.unload(0);
            }
        }
        let along = belt.reject_from_normalized(patch.normal());
        if along.length() > MIN_TANGENTIAL_SHARE * belt.length() {
            patch.set_tangent_velocity(along);
        }
    }
}

fn classify_one_way(
    patch: &Patch,
    colliders: [&Collider; 2],
    was_passing: bool,
    objects: &Objects,
    settings: &Settings,
) -> OneWayState {
    let normal = patch.normal();
    let faces = |collider: &Collider, outward: Vector| {
        collider.surface_rules().is_solid_towards(collider.pose.inverse_transform_vector(outward))
    };
    // The tolerance lets a body that rests on a coplanar adjacent collider, and so lies a little low, slide onto this
    // one.
    let allowed = settings.normalized_allowed_linear_error * settings.length_unit;
    let is_clear = patch.gaps[..patch.count as usize].iter().all(|&gap| gap > -allowed);
    let is_leaving = || {
        let point = colliders[0].pose * patch.points[0].anchors[0].vector();
        let [first, second] = colliders.map(|collider| {
            objects.parent(collider).map_or(Vector::ZERO, |body| body.velocity_at_point(point))
        });
        (second - first).dot(normal) > LEAVING_SPEED * settings.length_unit
    };
    let solid = patch.one_way == OneWayState::Solid
        || faces(colliders[0], normal)
            && faces(colliders[1], -normal)
            && (is_clear || !was_passing && !is_leaving());
    if solid { OneWayState::Solid } else { OneWayState::Passing }
}

//! Soft CCD: a body's contacts are found as far ahead as it will travel, and the solver does the rest.

use crate::arena::SlotSet;
use crate::math::{Aabb, BoundingVolume, Extremes, Vector};
use crate::narrow_phase::Pairs;
use crate::objects::Objects;
use crate::settings::Settings;

/// Call before an update, with the bodies that have a soft CCD prediction and those that are awake. Stretches the fat
/// AABBs that need it; moving the bodies shrinks the AABBs again.
pub fn extend_soft_ccd_bounds(
    objects: &mut Objects,
    pairs: &mut Pairs,
    soft_ccd: &SlotSet,
    awake: &[u32],
    settings: &Settings,
) {
    let Objects { index, colliders, .. } = objects;
    let candidates = if soft_ccd.len() < awake.len() { &soft_ccd[..] } else { awake };
    for body in candidates.iter().filter(|&&slot| soft_ccd.contains(slot)).map(|&slot| &objects.bodies[slot])
    {
        let distance = body.soft_ccd_distance(settings.dt);
        if !body.is_awake() || distance <= settings.prediction_distance() || settings.max_ccd_substeps == 0 {
            continue;
        }
        let ahead = (body.linvel * settings.dt).clamp_length_max(distance);
        let swing = (super::sweeps::angle(body.angvel) * settings.dt * body.reach).lesser(distance);
        for &slot in &body.colliders {
            let collider = &mut colliders[slot];
            if collider.active && !collider.is_sensor {
                let near = index.margins.fatten(collider, body.linvel).loosened(swing);
                collider.fat_bounds =
                    Aabb::new(near.mins + ahead.min(Vector::ZERO), near.maxs + ahead.max(Vector::ZERO));
                index.update_fat_bounds(slot, collider);
                pairs.request_soft_ccd(slot);
            }
        }
    }
}

//! How far colliders overlap, measured from the poses alone so that every engine is judged alike.

use std::collections::HashSet;

use glam::{Mat3, Vec3};

use crate::records::{BodyState, Pose};
use crate::scene::{Scene, Shape};

/// The deepest overlap of two boxes in 3D, or of two capsules, among the bodies that collide.
pub fn deepest(scene: &Scene, states: &[BodyState]) -> f64 {
    let joined: HashSet<_> = scene
        .joints
        .iter()
        .flat_map(|joint| {
            let [a, b] = joint.bodies;
            [[a, b], [b, a]]
        })
        .collect();
    let placed: Vec<_> = scene
        .colliders
        .iter()
        .filter_map(|collider| {
            let shape = &scene.shapes[collider.shape as usize];
            let reach = match *shape {
                Shape::Cuboid { half_extents } => half_extents.length(),
                Shape::Capsule { half_height, radius } => half_height + radius,
                _ => return None,
            };
            let pose =
                states.get(collider.body as usize).map_or(collider.pose, |state| state.pose * collider.pose);
            Some((collider.body, shape, pose, reach))
        })
        .collect();
    let mut deepest = 0f32;
    for (index, &(body, shape, pose, reach)) in placed.iter().enumerate() {
        for &(other_body, other_shape, other_pose, other_reach) in &placed[..index] {
            let is_near = pose.origin().distance(other_pose.origin()) < reach + other_reach;
            if is_near && body != other_body && !joined.contains(&[body, other_body]) {
                deepest = deepest.max(depth(shape, other_shape, pose.inverse() * other_pose));
            }
        }
    }
    deepest.into()
}

/// With the second shape at `pose` in the frame of the first. Negative if they are apart.
fn depth(first: &Shape, second: &Shape, pose: Pose) -> f32 {
    let turn = Mat3::from_quat(pose.orientation());
    match (first, second) {
        (&Shape::Cuboid { half_extents: a }, &Shape::Cuboid { half_extents: b }) => {
            let turned = Vec3::AXES.map(|axis| turn * axis);
            let crossed = Vec3::AXES.into_iter().flat_map(|axis| turned.map(|other| axis.cross(other)));
            let axes = Vec3::AXES.into_iter().chain(turned).chain(crossed).filter_map(Vec3::try_normalize);
            let along =
                |n: Vec3| a.dot(n.abs()) + b.dot((turn.transpose() * n).abs()) - n.dot(pose.origin()).abs();
            axes.map(along).fold(f32::MAX, f32::min)
        }
        (&Shape::Capsule { half_height: a, radius }, &Shape::Capsule { half_height: b, radius: other }) => {
            // The closest points are at s along y and at t along the second axis.
            let (centre, axis) = (pose.origin(), turn.y_axis);
            let sine_squared = (1.0 - axis.y * axis.y).max(1e-6);
            let s = ((centre.y - axis.y * axis.dot(centre)) / sine_squared).clamp(-a, a);
            let point = centre + axis * axis.dot(Vec3::Y * s - centre).clamp(-b, b);
            radius + other - point.distance(Vec3::Y * point.y.clamp(-a, a))
        }
        _ => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

    use glam::Quat;

    use super::*;

    #[test]
    fn a_box_on_its_edge_and_crossed_capsules_have_their_depths() {
        let cube = Shape::Cuboid { half_extents: Vec3::ONE };
        let on_edge = Pose::new(Vec3::Y * (0.9 + SQRT_2), Quat::from_rotation_z(FRAC_PI_4));
        assert!((depth(&cube, &cube, on_edge) - 0.1).abs() < 1e-5);
        let capsule = Shape::Capsule { half_height: 1.0, radius: 0.25 };
        let across = Pose::new(Vec3::new(0.5, 0.7, 0.4), Quat::from_rotation_z(FRAC_PI_2));
        assert!((depth(&capsule, &capsule, across) - 0.1).abs() < 1e-5);
        assert!((depth(&capsule, &capsule, Pose::at(Vec3::Y * 2.4)) - 0.1).abs() < 1e-5);
    }
}

//! A ragdoll of 11 capsules, 1.8 m and 70 kg, with limits on every joint.

use glam::{Quat, Vec2, Vec3};

use crate::records::{JointKind, Pose};
use crate::scene::{Dim, Scene, Shape};

const TWIST: f32 = 0.5;
const BEND: f32 = 2.3;

#[derive(Clone, Copy)]
enum Link {
    /// The root has none.
    None,
    /// Swings by up to this angle.
    Cone(f32),
    /// Bends one way, about this axis in 3D.
    Hinge(Vec3),
}

/// Standing in the x-y plane with the arms out, and the pelvis at the origin.
struct Part {
    parent: usize,
    link: Link,
    joint: Vec2,
    centre: Vec2,
    /// Half of the capsule's segment.
    half: Vec2,
    radius: f32,
    mass: f32,
}

const fn part(
    parent: usize,
    link: Link,
    [joint, centre, half]: [[f32; 2]; 3],
    radius: f32,
    mass: f32,
) -> Part {
    let (joint, centre, half) = (Vec2::from_array(joint), Vec2::from_array(centre), Vec2::from_array(half));
    Part { parent, link, joint, centre, half, radius, mass }
}

/// Pelvis, chest, head, the arms and the legs.
const PARTS: [Part; 11] = [
    part(0, Link::None, [[0.0, 0.0], [0.0, 0.0], [0.05, 0.0]], 0.11, 12.0),
    part(0, Link::Cone(0.5), [[0.0, 0.12], [0.0, 0.35], [0.0, 0.09]], 0.13, 25.0),
    part(1, Link::Cone(0.5), [[0.0, 0.59], [0.0, 0.72], [0.0, 0.02]], 0.1, 5.0),
    part(1, Link::Cone(1.1), [[-0.16, 0.48], [-0.32, 0.48], [-0.11, 0.0]], 0.045, 2.0),
    part(3, Link::Hinge(Vec3::Y), [[-0.475, 0.48], [-0.63, 0.48], [-0.11, 0.0]], 0.04, 1.5),
    part(1, Link::Cone(1.1), [[0.16, 0.48], [0.32, 0.48], [0.11, 0.0]], 0.045, 2.0),
    part(5, Link::Hinge(Vec3::NEG_Y), [[0.475, 0.48], [0.63, 0.48], [0.11, 0.0]], 0.04, 1.5),
    part(0, Link::Cone(1.1), [[-0.1, -0.11], [-0.1, -0.33], [0.0, -0.14]], 0.07, 7.0),
    part(7, Link::Hinge(Vec3::X), [[-0.1, -0.55], [-0.1, -0.76], [0.0, -0.15]], 0.055, 3.5),
    part(0, Link::Cone(1.1), [[0.1, -0.11], [0.1, -0.33], [0.0, -0.14]], 0.07, 7.0),
    part(9, Link::Hinge(Vec3::X), [[0.1, -0.55], [0.1, -0.76], [0.0, -0.15]], 0.055, 3.5),
];

/// Adds one at each pose. It lies within 1 m of that.
pub fn add_ragdolls(scene: &mut Scene, dim: Dim, poses: impl IntoIterator<Item = Pose>) {
    let shapes = PARTS
        .map(|part| scene.shape(Shape::Capsule { half_height: part.half.length(), radius: part.radius }));
    for pose in poses {
        let first = scene.bodies.len() as u32;
        for (part, shape) in PARTS.iter().zip(shapes) {
            let upright = Quat::from_rotation_z(Vec2::Y.angle_to(part.half));
            let body =
                scene.weighing(shape, pose * Pose::new(part.centre.extend(0.0), upright), part.mass, dim);
            let (kind, axis, limits, swing) = match (part.link, dim) {
                (Link::None, _) => continue,
                (Link::Cone(swing), Dim::Two) => (JointKind::Hinge, Vec3::X, [-swing, swing], 0.0),
                (Link::Cone(swing), Dim::Three) => {
                    (JointKind::Cone, part.half.normalize().extend(0.0), [-TWIST, TWIST], swing)
                }
                (Link::Hinge(_), Dim::Two) => (JointKind::Hinge, Vec3::X, [0.0, BEND], 0.0),
                (Link::Hinge(axis), Dim::Three) => (JointKind::Hinge, axis, [0.0, BEND], 0.0),
            };
            let frame = Pose::new(part.joint.extend(0.0), Quat::from_rotation_z(axis.truncate().to_angle()));
            let joint = scene.join([first + part.parent as u32, body], pose * frame);
            (joint.kind, joint.limits, joint.swing) = (kind, limits, swing);
        }
    }
}

//! The Rapier back end in 2D: the conversions that the shared source needs.

#[path = "../rapier.rs"]
mod backend;

use rapier::prelude::*;

fn vector(v: [f32; 3]) -> Vector {
    Vector::new(v[0], v[1])
}

fn angular(v: [f32; 3]) -> Real {
    v[2]
}

fn rotation(q: [f32; 4]) -> Rotation {
    Rotation::new(2.0 * q[2].atan2(q[3]))
}

fn position_and_quaternion(pose: &Pose) -> ([f32; 3], [f32; 4]) {
    let (sin, cos) = (0.5 * pose.rotation.angle()).sin_cos();
    (pose.translation.extend(0.0).to_array(), [0.0, 0.0, sin, cos])
}

fn cylinder(_: f32, _: f32) -> SharedShape {
    panic!("2D has no cylinders")
}

fn limit_swing(_: GenericJointBuilder, _: f32) -> GenericJointBuilder {
    panic!("2D has no cones")
}

fn soft_shape(body: &backend::records::SoftBody) -> SoftBodyBuilder {
    SoftBodyBuilder::disk(vector(body.origin), body.extent[0], body.counts[0] as usize)
}

const POINT_JOINT: JointAxesMask = JointAxesMask::LOCKED_REVOLUTE_AXES;

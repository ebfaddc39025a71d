//! The Rapier back end in 3D: the conversions that the shared source needs.

#[path = "../rapier.rs"]
mod backend;

use rapier::prelude::*;

fn vector(v: [f32; 3]) -> Vector {
    Vector::from_array(v)
}

fn cylinder(half_height: f32, radius: f32) -> SharedShape {
    SharedShape::cylinder(half_height, radius)
}

fn angular(v: [f32; 3]) -> Vector {
    vector(v)
}

fn rotation(q: [f32; 4]) -> Rotation {
    Rotation::from_array(q)
}

fn position_and_quaternion(pose: &Pose) -> ([f32; 3], [f32; 4]) {
    (pose.translation.to_array(), pose.rotation.to_array())
}

fn limit_swing(joint: GenericJointBuilder, swing: f32) -> GenericJointBuilder {
    // The angle is never negative, and a lower limit of zero would hold a joint that starts centred.
    joint.coupled_axes(JointAxesMask::ANG_Y | JointAxesMask::ANG_Z).limits(JointAxis::AngY, [-swing, swing])
}

fn soft_shape(body: &backend::records::SoftBody) -> SoftBodyBuilder {
    let (origin, extent) = (vector(body.origin), vector(body.extent));
    let [nx, ny, nz] = body.counts.map(|count| count as usize);
    match body.kind {
        backend::records::SoftKind::Cloth => {
            SoftBodyBuilder::cloth(origin, extent, vector(body.across), nx, ny)
        }
        _ => SoftBodyBuilder::cuboid(origin, extent, nx, ny, nz),
    }
}

const POINT_JOINT: JointAxesMask = JointAxesMask::LOCKED_SPHERICAL_AXES;

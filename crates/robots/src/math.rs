//! Rotations and comparisons that give the same bits on every platform.

use glamx::{DPose3, DQuat, DVec3};

/// Smaller lengths, masses and divisors count as zero.
pub const TINY: f64 = 1e-14;

/// Unlike `f64::max`, defined for zeros of opposite sign.
pub fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

pub fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

pub fn unit(vector: DVec3) -> Option<DVec3> {
    let length = vector.length();
    (length > TINY).then(|| vector / length)
}

/// From a quaternion of any length with w first.
pub fn quaternion([w, x, y, z]: [f64; 4]) -> Option<DQuat> {
    let rotation = DQuat::from_xyzw(x, y, z, w);
    let length = rotation.length();
    (length > TINY).then(|| rotation / length)
}

/// About a unit axis.
pub fn rotation_about(axis: DVec3, angle: f64) -> DQuat {
    let (sine, cosine) = libm::sincos(angle / 2.0);
    DQuat::from_xyzw(axis.x * sine, axis.y * sine, axis.z * sine, cosine)
}

/// The shortest rotation that takes a coordinate axis to a unit vector.
pub fn rotation_from_axis(axis: usize, to: DVec3) -> DQuat {
    let normal = DVec3::AXES[axis].cross(to);
    let about = unit(normal).unwrap_or(DVec3::AXES[(axis + 1) % 3]);
    rotation_about(about, libm::atan2(normal.length(), to[axis]))
}

/// In `sequence`, the letters xyz are axes that turn with the frame, and XYZ are fixed ones.
pub fn euler(angles: DVec3, sequence: [u8; 3]) -> DQuat {
    sequence.into_iter().zip(angles.to_array()).fold(DQuat::IDENTITY, |total, (letter, angle)| {
        let turn = rotation_about(DVec3::AXES[usize::from(letter.to_ascii_lowercase() - b'x')], angle);
        if letter.is_ascii_lowercase() { total * turn } else { turn * total }
    })
}

/// The product, without the drift in the rotation's length that a long chain would gather.
pub fn compose(outer: DPose3, inner: DPose3) -> DPose3 {
    let product = outer * inner;
    DPose3::from_parts(product.translation, product.rotation.normalize())
}

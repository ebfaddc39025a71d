//! The path of a tendon round a ball or a cylinder: a tangent, an arc and another tangent.
//!
//! Both cases are solved in a plane: that of the ends and the ball's centre, or a cross-section of the cylinder. There the
//! ends are an angle φ apart, measured the way that the tendon goes, and each tangent uses up acos(radius / distance) of
//! it. What is left is the arc.

use std::f64::consts::TAU;

use glamx::{DVec2, DVec3};

/// All is in the obstacle's frame.
pub struct WrappedPath {
    /// Where the tendon meets the obstacle, and where it leaves it.
    pub touches: [DVec3; 2],
    pub length: f64,
}

/// `None` if the straight line is the path.
pub fn wrap(ends: [DVec3; 2], radius: f64, is_cylinder: bool, side: Option<DVec3>) -> Option<WrappedPath> {
    let basis = if is_cylinder {
        [DVec3::X, DVec3::Y]
    } else {
        let first = ends[0].try_normalize()?;
        let across = |point: DVec3| {
            Some(point.reject_from_normalized(first)).filter(|rest| rest.length() > 1e-9 * radius)
        };
        [
            first,
            across(ends[1])
                .or_else(|| across(side?))
                .map_or(first.any_orthonormal_vector(), DVec3::normalize),
        ]
    };
    let flat = |point: DVec3| DVec2::new(point.dot(basis[0]), point.dot(basis[1]));
    let [from, to] = ends.map(flat);
    if from.length() <= radius || to.length() <= radius {
        return None;
    }
    let angle = |a: DVec2, b: DVec2| libm::atan2(a.perp_dot(b), a.dot(b));
    let sweep = side.map(flat).map_or(angle(from, to), |side| angle(from, side) + angle(side, to));
    let tangents = [from, to].map(|end| (end.length_squared() - radius * radius).sqrt());
    let arc = sweep.abs() - libm::atan2(tangents[0], radius) - libm::atan2(tangents[1], radius);
    if !(0.0..TAU).contains(&arc) {
        return None;
    }
    let touch =
        |end: DVec2, tangent: f64| (end * radius + end.perp() * tangent) * (radius / end.length_squared());
    let touches = [touch(from, tangents[0] * sweep.signum()), touch(to, -tangents[1] * sweep.signum())];
    let mut touches = touches.map(|touch| basis[0] * touch.x + basis[1] * touch.y);
    let mut length = tangents[0] + radius * arc + tangents[1];
    if is_cylinder {
        // Unrolled, the path is straight.
        let rise = ends[1].z - ends[0].z;
        touches[0].z = ends[0].z + rise * tangents[0] / length;
        touches[1].z = ends[1].z - rise * tangents[1] / length;
        length = (length * length + rise * rise).sqrt();
    }
    Some(WrappedPath { touches, length })
}

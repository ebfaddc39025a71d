//! The axis between two cylinders whose sides cross, in closed form, or whose rims meet, by Newton's method.
//!
//! Along a unit vector n, two circles with the axes aᵢ and the radii rᵢ, whose centres are d apart, have the gap
//!
//! ```text
//! g(n) = n·d - r₁ |n × a₁| - r₂ |n × a₂|
//! ```
//!
//! Its gradient is the offset between the circles' nearest points along n. On the unit sphere, with the circles'
//! tangents tᵢ at those points, its Hessian is -(g I + Σ tᵢ tᵢᵀ rᵢ / |n × aᵢ|). From the last step's axis this takes two
//! or three iterations, where GJK only creeps along a curved edge.

use crate::contact::pair::{Axis, ConvexPair, lesser};
use crate::math::{Real, Vector};
use crate::shape::Core;

/// The least sine between two axes that gives a steady common normal.
const MIN_CROSSING: Real = 0.01;
const MAX_ITERATIONS: usize = 6;
/// Within this sine of a cap's or a side's normal, g has a crease.
const MIN_SINE: Real = 1.0e-3;
/// In radians.
const MAX_TURN: Real = 0.3;
/// Rims that nearly share a tangent leave the axis undetermined. This bounds the Hessian's determinant over r₁ r₂.
const MIN_DETERMINANT: Real = 1.0e-3;

/// Whether no other axis beats that of a face, given a point of the other core that has `gap` to the face and lies
/// `room` inside its border. No way out is shorter than that point's own.
#[inline]
pub fn is_decisive(pair: &ConvexPair, gap: Real, room: Real) -> bool {
    room >= 0.0 && (gap > pair.shallow() || room >= -gap)
}

/// The common normal of two cylinders' axes, if it passes through both their sides.
#[inline]
pub fn crossed_sides(pair: &ConvexPair) -> Option<Axis> {
    let (
        Core::Cylinder { half_height, radius },
        Core::Cylinder { half_height: other_half, radius: other_radius },
    ) = (pair.a.core, pair.b.core)
    else {
        return None;
    };
    let (origin, up) = (pair.frame.origin, pair.frame.vector(Vector::Y));
    let sine_squared = up.with_y(0.0).length_squared();
    if sine_squared < MIN_CROSSING * MIN_CROSSING {
        return None;
    }
    let along = -origin.with_y(0.0).dot(up) / sine_squared;
    let nearest = origin + up * along;
    let room = lesser(half_height - nearest.y.abs(), other_half - along.abs());
    if room < 0.0 {
        return None;
    }
    let across = Vector::new(up.z, 0.0, -up.x) / sine_squared.sqrt();
    let distance = across.dot(origin);
    let (normal, gap) = (across * distance.signum(), distance.abs() - radius - other_radius);
    (is_decisive(pair, gap, room) && gap > -lesser(radius, other_radius))
        .then(|| Axis::new(normal, gap).through(nearest - normal * other_radius))
}

struct Rim {
    center: Vector,
    /// Out of its cap.
    axis: Vector,
    radius: Real,
}

/// A rim's farthest point along a direction.
struct RimPoint {
    point: Vector,
    tangent: Vector,
    /// How fast the point moves along the tangent as the direction turns, per radian.
    rate: Real,
}

impl Rim {
    #[inline]
    fn facing(core: &Core, origin: Vector, up: Vector, direction: Vector) -> Option<Self> {
        let Core::Cylinder { half_height, radius } = *core else { return None };
        let axis = up * up.dot(direction).signum();
        Some(Self { center: origin + axis * half_height, axis, radius })
    }

    /// `None` unless that point is also the whole cylinder's farthest, and the only one.
    #[inline]
    fn farthest(&self, direction: Vector) -> Option<RimPoint> {
        let along = self.axis.dot(direction);
        let across = direction - self.axis * along;
        let sine = across.length();
        (along > MIN_SINE && sine > MIN_SINE).then(|| {
            let inverse = 1.0 / sine;
            let rate = self.radius * inverse;
            RimPoint { point: self.center + across * rate, tangent: self.axis.cross(across) * inverse, rate }
        })
    }
}

/// The best axis near `hint`, if both cores are cylinders, it joins their rims, and they overlap no more than slightly.
#[inline]
pub fn rim_axis(pair: &ConvexPair, hint: Vector) -> Option<Axis> {
    let first = Rim::facing(&pair.a.core, Vector::ZERO, Vector::Y, hint)?;
    let second = Rim::facing(&pair.b.core, pair.frame.origin, pair.frame.vector(Vector::Y), -hint)?;
    let (mut normal, precision) = (hint, 0.02 * pair.tolerance);
    for _ in 0..MAX_ITERATIONS {
        let (a, b) = (first.farthest(normal)?, second.farthest(-normal)?);
        let (offset, across) = (b.point - a.point, normal.cross(a.tangent));
        let (gap, slope) = (normal.dot(offset), [a.tangent.dot(offset), across.dot(offset)]);
        if gap >= pair.reach || slope[0] * slope[0] + slope[1] * slope[1] <= precision * precision {
            return (gap > pair.shallow()).then(|| Axis::new(normal, gap).through(b.point));
        }
        let (cosine, sine) = (b.tangent.dot(a.tangent), b.tangent.dot(across));
        let (xx, xy, yy) =
            (gap + a.rate + b.rate * cosine * cosine, b.rate * cosine * sine, gap + b.rate * sine * sine);
        let determinant = xx * yy - xy * xy;
        if xx <= 0.0 || determinant <= MIN_DETERMINANT * first.radius * second.radius {
            return None;
        }
        let turn = a.tangent * (yy * slope[0] - xy * slope[1]) + across * (xx * slope[1] - xy * slope[0]);
        normal = (normal + (turn / determinant).clamp_length_max(MAX_TURN)).normalize();
    }
    None
}

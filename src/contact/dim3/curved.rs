//! Axes for cylinders and cones, which have too many faces to try: GJK when apart, parry's EPA when not.
//!
//! Both only approach the answer on a curved surface, and a normal that is slightly off makes a cylinder
//! creep. So the result is exchanged for the exact normal of a cap, side or face when that is as good.

use super::cores::{cone_side_normal, radial};
use super::edges::Edge;
use crate::contact::gjk;
use crate::contact::pair::{Axis, Pair, size};
use crate::math::parry::query::epa::EPA;
use crate::math::parry::query::gjk::{CsoPoint, GJKResult, VoronoiSimplex, closest_points};
use crate::math::parry::shape::SupportMap;
use crate::math::{Extremes, Matrix, Pose, Real, Vector};
use crate::shape::Core;

#[derive(Default)]
pub struct Workspace {
    pub(super) edges: Vec<Edge>,
    epa: EPA,
}

/// Within this many tolerances, cores are too near for GJK to tell the direction between them well.
const NEAR: Real = 10.0;

/// `face` is the best axis known.
pub fn general_axis(pair: &Pair, face: Axis, hint: Vector, workspace: &mut Workspace) -> Axis {
    let mut found = gjk::closest(pair, hint);
    if found.separation >= pair.reach {
        return found;
    }
    if found.separation <= 0.0 {
        // EPA gives up on some starting simplices.
        for start in
            [pair.frame.origin.normalize_or(Vector::Y), Vector::ONE.normalize(), Vector::NEG_Z, Vector::X]
        {
            let Some(deep) = penetration(pair, start, &mut workspace.epa) else { continue };
            found = found.or_wider(deep);
            if deep.witness.is_some() {
                break;
            }
        }
    }
    if found.separation < NEAR * pair.tolerance {
        found = polish(pair, found.or_wider(face));
    }
    let mut exact = Axis::NONE;
    let mut offer = |normal: Vector, lead: Real| {
        let axis = pair.along(normal);
        if axis.separation > exact.separation + lead {
            exact = axis;
        }
    };
    let lead = 0.02 * pair.tolerance;
    if face.separation > Real::MIN {
        offer(face.normal, 0.0);
    }
    let long_axis = |core: Core| if let Core::Segment([p, q]) = core { q - p } else { Vector::Y };
    let crossing = long_axis(pair.a.core).cross(pair.frame.vector(long_axis(pair.b.core)));
    for (core, axes) in [(pair.a.core, Matrix::IDENTITY), (pair.b.core, -pair.frame.axes)] {
        let (towards, other) = (axes.transpose() * found.normal, axes.transpose() * pair.frame.origin);
        let side = |outwards: Vector| match core {
            Core::Cylinder { .. } => Some(outwards),
            Core::Cone { half_height, radius } => Some(cone_side_normal(half_height, radius, outwards)),
            _ => None,
        };
        if let (Some(centered), Some(nearest)) = (side(radial(other)), side(radial(towards))) {
            for normal in [Vector::Y * towards.y.signum(), centered, nearest] {
                offer(axes * normal, lead);
            }
        }
    }
    if crossing.length_squared() > 1.0e-6 {
        offer(crossing.normalize() * crossing.dot(found.normal).signum(), lead);
    }
    if exact.separation < found.separation - 0.2 * pair.tolerance {
        return found;
    }
    let agrees = exact.normal.dot(found.normal) > 0.99 || exact.separation.abs() < NEAR * pair.tolerance;
    // Another direction has its deepest point elsewhere, perhaps on a part of the rim that clipping leaves out.
    Axis { witness: if agrees { found.witness } else { closest_when_parted(pair, exact).witness }, ..exact }
}

/// Pulls the cores just apart along the axis, and gives the axis through their closest points there.
fn closest_when_parted(pair: &Pair, axis: Axis) -> Axis {
    let shift = axis.normal * (NEAR * pair.tolerance - axis.separation);
    let mut apart = Pair { reach: Real::MAX, ..*pair };
    apart.frame.origin += shift;
    let found = gjk::closest(&apart, axis.normal);
    Axis {
        normal: found.normal,
        separation: found.separation - found.normal.dot(shift),
        witness: found.witness.map(|[on_a, on_b]| [on_a, on_b - shift]),
    }
}

/// The direction between the closest points of the parted cores never separates them less.
fn polish(pair: &Pair, mut axis: Axis) -> Axis {
    for _ in 0..8 {
        let found = closest_when_parted(pair, axis);
        let gain = found.separation - axis.separation;
        if gain >= -0.1 * pair.tolerance {
            axis = found;
        }
        if gain < 0.02 * pair.tolerance {
            break;
        }
    }
    axis
}

struct Support<F>(F);

impl<F: Fn(Vector) -> Vector> SupportMap for Support<F> {
    fn local_support_point(&self, direction: Vector) -> Vector {
        self.0(direction)
    }
}

/// parry's tolerances are absolute, so it is shown the pair at about unit size and near the origin. The
/// axis has a witness only if the search converged.
fn penetration(pair: &Pair, start: Vector, epa: &mut EPA) -> Option<Axis> {
    let (origin, size) = (pair.frame.origin, size(&pair.b.core).greater(1.0e3 * pair.tolerance));
    // Of a large box, only the part around the other shape can matter.
    let window = match pair.a.core {
        Core::Cuboid(half) => Some([-20.0, 20.0].map(|side| (origin + side * size).max(-half).min(half))),
        _ => None,
    };
    let a = Support(|direction: Vector| {
        let point = pair.a.core.support(direction);
        (window.map_or(point, |[low, high]| point.max(low).min(high)) - origin) / size
    });
    let b = Support(|direction: Vector| (pair.deepest(-direction) - origin) / size);
    let first = CsoPoint::from_shapes(&Pose::IDENTITY, &a, &b, start);
    if !first.point.length_squared().is_finite() {
        return None;
    }
    let mut simplex = VoronoiSimplex::new();
    simplex.reset(first);
    let (on_a, on_b, normal) = match closest_points(&Pose::IDENTITY, &a, &b, Real::MAX, true, &mut simplex) {
        GJKResult::ClosestPoints(on_a, on_b, normal) => (on_a, on_b, normal),
        _ => epa.closest_points(&Pose::IDENTITY, &a, &b, &simplex)?,
    };
    let witness = [on_a, on_b].map(|point| point * size + origin);
    let axis = pair.along(normal.try_normalize()?);
    let converged = (axis.normal.dot(witness[1] - witness[0]) - axis.separation).abs() <= pair.tolerance;
    Some(Axis { witness: converged.then_some(witness), ..axis })
}

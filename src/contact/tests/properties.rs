//! Random convex pairs, checked against their support functions and against parry.

use super::*;
use crate::math::parry::query::details::contact_support_map_support_map;
use crate::math::parry::shape::SupportMap;
use crate::shape::{Convex, Core};

const KINDS: usize = if cfg!(feature = "dim3") { 11 } else { 8 };

pub fn random_shape(kind: usize, scale: Real, random: &mut Random) -> Shape {
    let half = random.vector(0.2, 0.8) * scale;
    let points: Vec<Vector> = (0..10).map(|_| random.vector(-0.7, 0.7) * scale).collect();
    match kind {
        0 => Shape::ball(half.x),
        1 => Shape::capsule(points[0], points[1], 0.5 * half.x),
        2 => Shape::cuboid(half),
        3 => Shape::convex_hull(&points),
        4 => Shape::triangle(points[0], points[1], points[2]),
        5 => Shape::segment(points[0], points[1]),
        6 => Shape::round_cuboid(half, 0.1 * scale),
        #[cfg(feature = "dim3")]
        8 => Shape::cylinder(half.x, half.y),
        #[cfg(feature = "dim3")]
        9 => Shape::cone(half.x, half.y),
        #[cfg(feature = "dim3")]
        10 => Shape::round_cylinder(half.x, half.y, 0.1 * scale),
        _ => Shape::round_convex_hull(&points, 0.1 * scale),
    }
    .unwrap()
}

/// A core at unit scale, where parry's tolerances suit it.
struct Unscaled<'a>(Core<'a>, Real);

impl SupportMap for Unscaled<'_> {
    fn local_support_point(&self, direction: Vector) -> Vector {
        self.0.support(direction) / self.1
    }
}

struct Case<'a> {
    parts: [Convex<'a>; 2],
    pose12: Pose,
    scale: Real,
}

impl Case<'_> {
    fn gap_along(&self, normal: Vector) -> Real {
        let behind = self.parts[1].extent(self.pose12.rotation.inverse() * -normal);
        normal.dot(self.pose12.translation) - behind - self.parts[0].extent(normal)
    }

    /// The cores' signed distance and normal, as parry finds them.
    fn parry(&self) -> Option<(Real, Vector)> {
        let pose = Pose::from_parts(self.pose12.translation / self.scale, self.pose12.rotation);
        let [a, b] = self.parts.map(|part| Unscaled(part.core, self.scale));
        contact_support_map_support_map(&pose, &a, &b, 100.0).map(|c| (c.dist * self.scale, c.normal1))
    }

    /// The widest gap along parry's normal and many others, which no true distance is below.
    fn widest_gap(&self, random: &mut Random) -> Real {
        let normals = (0..50).map(|_| random.vector(-1.0, 1.0)).chain(self.parry().map(|found| found.1));
        normals.filter_map(Vector::try_normalize).map(|n| self.gap_along(n)).fold(Real::MIN, Real::max)
    }

    fn height_above(&self, side: usize, point: Vector) -> Real {
        let parts = [self.parts[side], Core::Point.into()];
        let case = Case { parts, pose12: Pose::from_translation(point), scale: self.scale };
        case.parry().map_or(0.0, |found| found.0) - self.parts[side].radius
    }
}

/// Pairs of every kind and scale that are a little apart, touching or overlapping. A third are aligned.
fn for_each_case(check: impl FnMut(&Request, &Case, &mut Random) -> Result<(), String>) {
    let case = |round: usize| ([round % KINDS, round / KINDS % KINDS], round / (KINDS * KINDS));
    check_cases((0..KINDS * KINDS * 90).map(case), check);
}

/// Each case is two kinds of shape and the number of a variant.
fn check_cases(
    cases: impl Iterator<Item = ([usize; 2], usize)>,
    mut check: impl FnMut(&Request, &Case, &mut Random) -> Result<(), String>,
) {
    let mut random = Random::new();
    let mut failures = Vec::new();
    for (round, (kinds, variant)) in cases.enumerate() {
        let scale = [0.01, 1.0, 100.0][variant % 3];
        let shapes = kinds.map(|kind| random_shape(kind, scale, &mut random));
        let rotation = random.rotation([3.0, 3.0, 3.0, 3.0, 0.01, 0.0][variant / 3 % 6]);
        let pose12 = Pose::from_parts(random.vector(-1.0, 1.0).normalize() * 3.0 * scale, rotation);
        let mut case = Case { parts: [0, 1].map(|i| shapes[i].as_convex().unwrap()), pose12, scale };
        let Some((_, normal)) = case.parry() else { continue };
        let gap = random.between(-0.06, 0.06) * scale * if variant % 5 == 0 { 5.0 } else { 1.0 };
        case.pose12.translation += normal * (gap - case.gap_along(normal));
        let request = Request {
            margin: 0.04 * scale,
            length_unit: scale,
            ..request(&shapes[0], &shapes[1], case.pose12)
        };
        if let Err(failure) = check(&request, &case, &mut random) {
            failures.push(format!("round {round}, kinds {kinds:?}, scale {scale}: {failure}"));
        }
    }
    assert!(
        failures.is_empty(),
        "{} failures:\n{}",
        failures.len(),
        failures[..failures.len().min(25)].join("\n")
    );
}

fn at_most(what: &str, value: Real, limit: Real) -> Result<(), String> {
    if value <= limit { Ok(()) } else { Err(format!("{what} is {value}, over {limit}")) }
}

/// The distance of the deepest point, or the margin without one.
fn distance(request: &Request) -> Real {
    run(request).first().map_or(request.margin, Manifold::distance)
}

/// A shallow overlap may leave through a face when an edge is nearer.
pub fn allowance(distance: Real) -> Real {
    if distance < 0.0 { 0.01 } else { 0.002 }
}

#[test]
fn depth_and_normal_agree_with_parry_and_brute_force() {
    for_each_case(|request, case, random| {
        let (widest, scale) = (case.widest_gap(random), case.scale);
        let Some(manifold) = run(request).pop() else {
            let apart =
                case.parry().map_or(widest, |found| found.0 - case.parts[0].radius - case.parts[1].radius);
            return at_most("a missed contact's depth", (request.margin - apart.max(widest)) / scale, 0.002);
        };
        let along = case.gap_along(manifold.local_n1);
        at_most("the normal's length error", (manifold.local_n1.length() - 1.0).abs(), 1.0e-5)?;
        at_most("the normal's shortfall", (widest - along) / scale, allowance(along))?;
        at_most("the depth error", (manifold.distance() - along).abs() / scale, 0.003)
    });
}

/// The second search starts from the first one's axis, as in a simulation.
#[cfg(feature = "dim3")]
#[test]
fn a_cylinder_has_the_best_axis_against_a_cylinder_or_a_box() {
    let (mut scratch, mut out) = (Scratch::default(), Vec::new());
    check_cases((0..6000).map(|round| ([8, [8, 8, 2][round % 3]], round / 3)), |request, case, random| {
        let (widest, mut cache) = (case.widest_gap(random), AxisCache::default());
        for _ in 0..2 {
            collide(request, &mut cache, &mut scratch, &mut out);
            let Some(manifold) = out.first() else { continue };
            let along = case.gap_along(manifold.local_n1);
            at_most("the normal's shortfall", (widest - along) / case.scale, allowance(along))?;
            at_most("the depth error", (manifold.distance() - along).abs() / case.scale, 0.003)?;
        }
        Ok(())
    });
}

#[test]
fn points_lie_on_both_surfaces_with_distinct_ids() {
    for_each_case(|request, case, _| {
        for manifold in run(request) {
            at_most(
                "repeated ids",
                ids(&manifold).windows(2).filter(|id| id[0] == id[1]).count() as Real,
                0.0,
            )?;
            for point in &manifold.points {
                let gap = manifold.local_n1.dot(case.pose12 * point.local_p2 - point.local_p1);
                at_most("the distance error", (gap - point.distance).abs() / case.scale, 1.0e-4)?;
                at_most("the distance", point.distance, request.margin * 1.0001)?;
                for (side, local) in [point.local_p1, point.local_p2].into_iter().enumerate() {
                    let height = case.height_above(side, local) / case.scale;
                    at_most("the height above the surface", height, 0.003)?;
                    // A round shape's points are moved out along the normal, not along their own face's.
                    at_most(
                        "the depth below the surface",
                        -height,
                        0.003 + case.parts[side].radius / case.scale,
                    )?;
                }
            }
        }
        Ok(())
    });
}

#[test]
fn swapping_the_shapes_keeps_the_depth() {
    for_each_case(|request, case, _| {
        let shapes = [request.shapes[1], request.shapes[0]];
        let [one, other] =
            [request, &Request { shapes, pose12: request.pose12.inverse(), ..*request }].map(distance);
        at_most("the difference", (one - other).abs() / case.scale, allowance(one.min(other)))
    });
}

#[test]
fn the_cache_changes_nothing_and_the_gap_is_a_lower_bound() {
    let (mut scratch, mut out) = (Scratch::default(), Vec::new());
    for_each_case(|request, case, random| {
        let mut cache = AxisCache(random.vector(-1.0, 1.0).normalize());
        let cold = distance(request);
        for _ in 0..2 {
            let gap = collide(request, &mut cache, &mut scratch, &mut out);
            let warm = out.first().map_or(request.margin, Manifold::distance);
            at_most("the difference", (warm - cold).abs() / case.scale, allowance(warm.min(cold)))?;
            let swapped =
                ConvexPair::new(case.parts.each_ref(), &Frame::new(&case.pose12), 0.0, case.scale).swapped;
            let normal = if swapped { case.pose12.rotation * -cache.0 } else { cache.0 };
            at_most("the gap's excess", (gap - case.gap_along(normal)) / case.scale, 1.0e-4)?;
        }
        Ok(())
    });
}

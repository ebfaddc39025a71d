//! The shortcuts for common pairs, checked against the general search.

use super::properties::{allowance, random_shape};
use super::*;

/// Moves the second shape along its axis until the gap is about `gap`.
fn brought_to(gap: Real, shapes: [&Shape; 2], mut pose: Pose, scale: Real) -> Pose {
    let parts = shapes.map(|shape| shape.as_convex().unwrap());
    let (normal, now) =
        separating_axis(parts, &pose, 100.0 * scale, scale, Vector::ZERO, &mut Scratch::default());
    pose.translation += normal * (gap - now);
    pose
}

/// The manifold of two convex shapes, found without a shortcut.
fn general(request: &Request) -> Option<Manifold> {
    let parts = request.shapes.map(|shape| shape.as_convex().unwrap());
    let pair =
        ConvexPair::new(parts.each_ref(), &Frame::new(&request.pose12), request.margin, request.length_unit);
    let mut out = Vec::new();
    collide_parts(request, None, &pair, Vector::ZERO, &mut Scratch::default(), &mut out);
    out.pop()
}

/// `plain` is the convex equal of `request`'s first shape.
fn assert_agrees(request: &Request, plain: &Shape, round: usize) {
    let Request { shapes, pose12, margin, length_unit: scale, .. } = *request;
    let (found, expected) =
        (run(request).pop(), general(&Request { shapes: [plain.view(), shapes[1]], ..*request }));
    let [distance, wanted] = [&found, &expected].map(|m| m.as_ref().map_or(margin, Manifold::distance));
    // The full search can miss a sharp corner at an edge. The checks below prove a contact without it.
    let wanted = if expected.is_none() { distance } else { wanted };
    let allowance = scale * allowance(distance.min(wanted));
    assert!(
        (distance - wanted).abs() <= allowance,
        "round {round}: {found:?}, not {expected:?}, for {shapes:?} at {pose12:?}"
    );
    let Some(found) = found else { return };
    let (normal, [a, b]) =
        (found.local_n1, [plain.view(), shapes[1]].map(|shape| shape.as_convex().unwrap()));
    let along =
        normal.dot(pose12.translation) - b.extent(pose12.rotation.inverse() * -normal) - a.extent(normal);
    assert!(
        (along - wanted).abs() <= allowance + 0.001 * scale,
        "round {round}: {found:?}, not {expected:?}"
    );
    assert!((distance - along).abs() <= 0.003 * scale, "round {round}: {found:?} has the gap {along}");
    for point in &found.points {
        let gap = normal.dot(pose12 * point.local_p2 - point.local_p1);
        assert!((gap - point.distance).abs() <= 1.0e-4 * scale, "round {round}: {found:?}");
        let on_second = shapes[1].project_point(&Pose::IDENTITY, point.local_p2, true, Real::MAX).unwrap();
        assert!(on_second.point.distance(point.local_p2) <= 0.007 * scale, "round {round}: {found:?}");
        let nearest = plain.view().project_point(&Pose::IDENTITY, point.local_p1, true, Real::MAX);
        let height = nearest.unwrap().point.distance(point.local_p1);
        // A face that wins a tie at its rim has its point up to sqrt(margin * tolerance) beyond that.
        assert!(height <= 0.007 * scale, "round {round}: {found:?} is {height} off the surface");
    }
}

/// Calls `check` with two shapes of the given kinds, placed a little apart or overlapping.
fn for_each_near_pair(firsts: &[usize], seconds: &[usize], check: impl Fn(&Shape, &Request, usize)) {
    let mut random = Random::new();
    for round in 0..20_000 {
        let mut pick = |count: usize| random.0.next_u32() as usize % count;
        let kinds = [firsts[pick(firsts.len())], seconds[pick(seconds.len())]];
        let (scale, size, turn) =
            ([0.01, 1.0, 100.0][pick(3)], [1.0, 4.0][pick(2)], [3.0, 3.0, 0.01, 0.0][pick(4)]);
        let first = random_shape(kinds[0], scale * size, &mut random);
        let second = random_shape(kinds[1], scale, &mut random);
        let pose = Pose::from_parts(random.vector(-1.0, 1.0) * size * scale, random.rotation(turn));
        let pose = brought_to(random.between(-0.03, 0.06) * scale, [&first, &second], pose, scale);
        check(
            &first,
            &Request { margin: 0.04 * scale, length_unit: scale, ..request(&first, &second, pose) },
            round,
        );
    }
}

#[cfg(feature = "dim2")]
#[test]
fn polygons_meet_as_any_convex_shapes_do() {
    for_each_near_pair(&[2, 3, 6, 7], &[2, 3, 6, 7], |first, request, round| {
        assert_agrees(request, first, round)
    });
}

#[cfg(feature = "dim3")]
#[test]
fn a_triangle_among_parts_meets_shapes_as_it_does_alone() {
    for_each_near_pair(&[4], &[0, 1, 2, 3, 6, 7], |triangle, request, round| {
        let parts = Shape::compound(vec![(Pose::IDENTITY, triangle.clone().into())]).unwrap();
        assert_agrees(&Request { shapes: [parts.view(), request.shapes[1]], ..*request }, triangle, round);
    });
}

#[test]
fn a_slab_thinner_than_the_margin_rests_on_its_lower_corners() {
    let floor = Shape::height_field(&[0.0; MAX_POINTS], MAX_POINTS / 2, 2, xyz(16.0, 1.0, 16.0)).unwrap();
    let slab = Shape::cuboid(xyz(0.1, 0.004, 0.1)).unwrap();
    let mut random = Random::new();
    for _ in 0..200 {
        let pose = Pose::from_parts(random.vector(-6.0, 6.0).with_y(0.004), random.rotation(0.01));
        let manifold = only(&floor, &slab, pose);
        assert_eq!(manifold.points.len(), MAX_POINTS);
        assert!(manifold.points.iter().all(|point| point.local_p2.y < -0.003), "{manifold:?}");
    }
}

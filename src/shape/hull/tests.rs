use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;
use crate::math::{ang_from_array, rotation_by, xyz};

fn unit(rng: &mut TestRng) -> Real {
    (rng.next_u32() >> 8) as Real / (1 << 23) as Real - 1.0
}

/// A box's corners, with more points along its edges, on its faces and inside.
fn lattice(half: Vector) -> Vec<Vector> {
    let step = |i: i32| (i % 5 - 2) as Real / 2.0;
    (0..125).map(|i| xyz(step(i), step(i / 5), step(i / 25)) * half).collect()
}

#[test]
fn repeated_collinear_and_coplanar_points_leave_whole_faces() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for round in 0..150 {
        let scale = [0.01, 1.0, 100.0][round % 3];
        let half = xyz(1.0, [0.7, 0.01][round % 2], 2.0) * scale;
        let turn = rotation_by(ang_from_array(std::array::from_fn(|_| unit(&mut rng) * (round / 6) as Real)));
        let points: Vec<Vector> = lattice(half).repeat(2).iter().map(|&p| turn * p).collect();
        let hull = Hull::from_points(&points).unwrap();
        assert_eq!((hull.vertices().len(), hull.planes().len()), (1 << DIM, 2 * DIM), "round {round}");
        let volume = (half * 2.0).element_product();
        assert!((hull.mass_properties(1.0).mass() / volume - 1.0).abs() < 1.0e-3);
    }
}

#[test]
fn a_large_hull_searches_as_a_scan_does() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut random = || xyz(unit(&mut rng), unit(&mut rng), unit(&mut rng)).normalize();
    let mut accepted = 0;
    for count in [60, 100, 700] {
        let points: Vec<Vector> = (0..count).map(|_| random() * xyz(1.0, 0.5, 2.0) + 0.3).collect();
        let hull = Hull::from_points(&points).unwrap();
        for direction in (0..200).map(|_| random()).chain([Vector::ZERO, Vector::X]) {
            assert_eq!(hull.farthest_vertex(direction), farthest(hull.vertices(), direction).0);
        }
        let tight = hull.local_aabb();
        for _ in 0..200 {
            let (below, above) = (random() * 0.06 + 0.05, random() * 0.06 + 0.05);
            let outer = Aabb::new(tight.mins - below, tight.maxs + above);
            if hull.surely_fills(|| Matrix::IDENTITY, &outer, 0.1) {
                assert!(
                    below.min(above).min_element() > -1.0e-6 && below.max(above).max_element() < 0.100_001
                );
                accepted += 1;
            }
        }
    }
    assert!(accepted > 0);
}

#[test]
fn packed_vertices_and_planes_give_what_a_scan_does() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let mut random = || xyz(unit(&mut rng), unit(&mut rng), unit(&mut rng)).normalize();
    for count in (4..24).chain([47, 70, 200]) {
        let hull = Hull::from_points(&(0..count).map(|_| random()).collect::<Vec<_>>()).unwrap();
        for point in (0..50).map(|_| random()).chain([Vector::ZERO]) {
            assert_eq!(hull.packed_vertices.farthest(point), farthest(hull.vertices(), point).0);
            let distances: Vec<Real> = hull.planes().iter().map(|plane| plane.distance(point)).collect();
            let greatest = distances.iter().copied().fold(Real::MIN, Real::max);
            let first = distances.iter().position(|&distance| distance == greatest).unwrap();
            assert_eq!(hull.packed_planes().farthest_from(point), (first, greatest));
            for (chunk, distances) in distances.chunks(64).enumerate() {
                let bits =
                    (0..).zip(distances).map(|(bit, &distance)| u64::from(distance > -0.5) << bit).sum();
                assert_eq!(hull.packed_planes().passed_by(point, -0.5, 64 * chunk), bits);
            }
        }
        let turn = Matrix::from_cols_array_2d(&std::array::from_fn(|_| random().to_array()));
        let turned: Vec<Vector> = hull.vertices().iter().map(|&vertex| turn * vertex).collect();
        assert_eq!(hull.turned_aabb(&turn), bounds(&turned));
    }
}

#[test]
fn hulls_enclose_their_points_and_rebuild_from_records() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for round in 0..300 {
        let mut random = || xyz(unit(&mut rng), unit(&mut rng), unit(&mut rng));
        let points: Vec<Vector> = match round % 3 {
            0 => (0..4 + round).map(|_| random()).collect(),
            1 => (0..4 + round).map(|_| random() * xyz(1.0, 1.0e-4, 1.0)).collect(),
            _ => lattice(Vector::ONE).iter().map(|&p| p + random() * 1.0e-7 * (round * 3) as Real).collect(),
        };
        let hull = Hull::from_points(&points).unwrap_or_else(|error| panic!("round {round}: {error}"));
        assert!(hull.planes().iter().all(|plane| points.iter().all(|&p| plane.distance(p) < 2.0e-3)));
        assert_eq!(Hull::from_records(hull.vertices().to_vec(), &hull.face_loops()).unwrap(), hull);
    }
}

#[test]
fn degenerate_points_are_refused_with_the_cause() {
    let message = |points: &[Vector]| Hull::from_points(points).unwrap_err().to_string();
    assert!(message(&[]).contains("at least"));
    assert!(message(&[Vector::ONE; 5]).contains("coincide"));
    assert!(message(&[0.0, 0.1, 0.7, 3.0].map(Vector::splat)).contains("one line"));
    assert!(message(&[Vector::NAN; 4]).contains("finite"));
}

/// Points on a small grid are full of repeats, lines and planes.
#[test]
fn an_exact_hull_is_closed_and_faces_no_point() {
    let mut rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    for round in 0..400 {
        let (steps, stride) = (2 + round % 7, if round % 2 == 0 { 1 } else { 1 << 25 });
        let mut random = || std::array::from_fn(|_| (rng.next_u32() % steps) as i32 * stride);
        let points: Vec<exact::Point> = (0..30 + round / 4).map(|_| random()).collect();
        let facets = exact::hull(&points, usize::MAX).unwrap();
        assert!(facets.iter().all(|facet| facet.normal != [0; DIM]));
        assert!(facets.iter().all(|facet| points.iter().all(|&point| facet.height(&points, point) <= 0)));
        for axis in 0..DIM {
            assert_eq!(facets.iter().map(|facet| i128::from(facet.normal[axis])).sum::<i128>(), 0);
        }
    }
    assert_eq!(exact::hull(&[[1; DIM], [2; DIM], [5; DIM], [9; DIM]], 9).err(), Some(exact::Failure::Flat));
}

//! What constructors accept, refuse and measure.

use super::*;
use crate::math::{ang_to_array, cross, real};

/// Sums a fine grid of the points inside, and compares the mass, the centre and the inertia about Z.
#[track_caller]
pub(super) fn assert_mass_matches_integral(shape: &Shape) {
    let (bounds, side) = (shape.local_aabb(), [0, 0, 400, 70][DIM]);
    let (cell, mut random) = (bounds.extents() / side as Real, Random(10));
    let sample = |key| bounds.mins + (voxels::key_to_vector(key) + 0.5 + random.vector(0.5)) * cell;
    let inside: Vec<_> =
        block(side).map(sample).filter(|&p| shape.view().contains_point(&Pose::IDENTITY, p)).collect();
    let (properties, each) = (shape.mass_properties(3.0), 3.0 * cell.element_product());
    assert_near(properties.mass() / (inside.len() as Real * each), 1.0, 0.01);
    let offsets = || inside.iter().map(|&point| point - properties.local_com);
    assert!((offsets().sum::<Vector>() / inside.len() as Real).length() < 0.01);
    let arms = offsets().map(|offset| offset.x * offset.x + offset.y * offset.y);
    assert_near(dim::inertia_about_z(&properties) / (arms.sum::<Real>() * each), 1.0, 0.01);
}

#[test]
fn masses_match_the_integral_over_the_inside() {
    let is_solid = |shape: &&Shape| {
        let has_border =
            |convex: Convex| convex.radius > 0.0 && !matches!(convex.core, Core::Point | Core::Segment(_));
        let is_surface = DIM == 3 && matches!(shape.0, Kind::TriMesh(_));
        shape.volume() > 0.0
            && !shape.is_compound()
            && !is_surface
            && !shape.as_convex().is_some_and(has_border)
    };
    let shapes = zoo();
    shapes.iter().filter(is_solid).for_each(assert_mass_matches_integral);
    let children = [(at(-1.0, 0.2, 0.0), 0), (at(1.0, 0.0, 0.3), 1)]
        .map(|(pose, i)| (pose, Arc::new(shapes[i].clone())));
    assert_mass_matches_integral(&Shape::compound(children.into()).unwrap());
}

#[test]
fn masses_have_their_closed_forms() {
    assert_near(Shape::ball(2.0).unwrap().volume(), real::PI * [4.0, 32.0 / 3.0][DIM - 2], 1e-4);
    let cube = Shape::cuboid(Vector::splat(1.5)).unwrap().mass_properties(2.0);
    let far_voxels =
        Shape::voxels(Vector::ONE, block(3).map(|key| key + 100_000)).unwrap().mass_properties(2.0);
    for properties in [cube, far_voxels] {
        assert_near(properties.mass(), [18.0, 54.0][DIM - 2], 1e-4);
        for inertia in ang_to_array(properties.principal_inertia()) {
            assert_near(inertia, 1.5 * properties.mass(), 1e-3);
        }
    }
    assert_eq!(Shape::half_space(Vector::Y).unwrap().volume(), 0.0);
    assert!(zoo().iter().all(|shape| shape.mass_properties(0.0).mass() == 0.0));
}

#[test]
fn a_shape_rebuilt_from_its_record_is_identical() {
    let describe = |shape: &Shape| {
        let parts = parts(shape);
        let parts = parts
            .iter()
            .map(|part| (part.id, part.pose, part.convex, part.neighbour(0), part.exposed_faces()));
        format!("{:?}", (parts.collect::<Vec<_>>(), shape.mass_properties(1.0), shape.local_aabb()))
    };
    for shape in zoo() {
        assert_eq!(describe(&Shape::from_record(shape.record()).unwrap()), describe(&shape));
    }
}

#[test]
fn part_ids_are_distinct() {
    for shape in zoo() {
        let ids: std::collections::BTreeSet<_> = parts(&shape).iter().map(|part| part.id).collect();
        assert_eq!(ids.len(), parts(&shape).len());
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let (line, none) = ([Vector::ZERO, Vector::X, Vector::X * 2.0], TriMeshFlags::empty());
    assert_refused(Shape::ball(0.0), "radius must be finite and positive");
    assert_refused(Shape::ball(1e20), "radius must be within");
    assert_refused(Shape::cuboid(Vector::ONE.with_y(Real::NAN)), "half_extents");
    assert_refused(Shape::round_cuboid(Vector::ONE, -1.0), "border_radius");
    assert_refused(Shape::half_space(Vector::ZERO), "normal must not be zero");
    assert_refused(Shape::convex_hull(&[Vector::X, Vector::INFINITY]), "number 1");
    assert_refused(Shape::trimesh(&line, &[[0, 1, 3]], none), "below the vertex count 3");
    assert_refused(Shape::trimesh(&line, &[[0, 1, 2]], none), "degenerate");
    assert_refused(Shape::trimesh(&line, &[], none), "indices");
    assert_refused(Shape::polyline(&line[..1], &[], PolylineFlags::empty()), "at least 2");
    assert_refused(Shape::height_field(&[0.0; 5], 2, 2, Vector::ONE), "heights");
    assert_refused(Shape::compound(Vec::new()), "children");
    assert_refused(
        Shape::voxels_from_points(Vector::splat(1e-3), &[Vector::X * 1e8]),
        "points must be within",
    );
    let (vertices, facets) = dim::box_surface(Vector::ONE);
    assert_refused(Shape::voxelized_mesh(&vertices, &facets, 1e-4), "too small");
    assert_refused(
        Shape::convex_decomposition(&vec![Vector::X; vertices.len()], &facets),
        "flat or coincide",
    );
    assert_refused(Shape::convex_decomposition(&vertices, &facets[..1]), "flat or coincide");
    assert_refused(Shape::convex_decomposition(&[], &[]), "indices");
}

#[test]
fn shapes_without_extent_are_the_sets_of_their_points() {
    let line = [Vector::ZERO, Vector::X * 2.0, Vector::X];
    let distance = |shape: crate::error::Result<Shape>, point: Vector| {
        let found = shape.unwrap().view().project_point(&Pose::IDENTITY, point, true, Real::MAX);
        found.unwrap().point.distance(point)
    };
    assert!((distance(Shape::segment(Vector::X, Vector::X), Vector::X * 4.0) - 3.0).abs() < 1e-6);
    assert!((distance(Shape::triangle(line[0], line[1], line[2]), Vector::X * 4.0) - 2.0).abs() < 1e-6);
    assert!((distance(Shape::triangle(line[0], line[1], line[2]), Vector::X + Vector::Y) - 1.0).abs() < 1e-6);
}

#[test]
fn compounds_are_limited_in_depth_and_size() {
    let nest = |levels, copies| {
        let wrap = |inner: Shape, _| Shape::compound(vec![(Pose::IDENTITY, Arc::new(inner)); copies]);
        (0..levels).try_fold(Shape::ball(1.0).unwrap(), wrap)
    };
    assert_eq!(parts(&nest(MAX_COMPOUND_DEPTH, 1).unwrap()).len(), 1);
    assert_refused(nest(MAX_COMPOUND_DEPTH + 1, 1), "deep");
    assert_refused(nest(2, 2000), "shapes, got 4000000");
}

#[test]
fn edited_voxels_match_a_plain_set() {
    let mut shape = Shape::voxels(Vector::ONE, [IVector::ZERO]).unwrap();
    let (mut model, mut random) = (std::collections::BTreeSet::from([[0; DIM]]), Random(11));
    for round in 0..3000 {
        let (key, filled) = (voxels::key_at(random.vector(5.0)), round < 1500);
        let changed = if filled { model.insert(key.to_array()) } else { model.remove(&key.to_array()) };
        assert_eq!(shape.as_voxels_mut().unwrap().set(key, filled), Ok(changed));
        if round % 250 != 0 || model.is_empty() {
            continue;
        }
        let fresh = Shape::voxels(Vector::ONE, model.iter().copied().map(IVector::from_array)).unwrap();
        assert_eq!(
            (shape.local_aabb(), shape.mass_properties(1.0)),
            (fresh.local_aabb(), fresh.mass_properties(1.0))
        );
        assert_eq!(parts(&shape).len(), model.len());
        for part in parts(&shape) {
            let key = shape.as_voxels().unwrap().key_at_flat_id(part.id).unwrap();
            for face in 0..2 * DIM {
                let is_covered =
                    model.contains(&(key + IVector::AXES[face / 2] * [1, -1][face % 2]).to_array());
                assert_eq!(part.exposed_faces().unwrap() >> face & 1 == 0, is_covered);
            }
        }
    }
}

#[test]
fn a_voxelized_box_fills_exactly_its_cells() {
    let (vertices, facets) = dim::box_surface(xyz(1.0, 0.5, 1.5));
    let shape = Shape::voxelized_mesh(&vertices, &facets, 0.25).unwrap();
    assert_eq!(shape.local_aabb(), Aabb::from_half_extents(Vector::ZERO, xyz(1.0, 0.5, 1.5)));
    assert_near(shape.volume(), xyz(2.0, 1.0, 3.0).element_product(), 1e-5);

    let pose = Random(12).pose(1.0);
    let turned: Vec<_> = vertices.iter().map(|&vertex| pose * vertex).collect();
    let ratio = Shape::voxelized_mesh(&turned, &facets, 0.05).unwrap().volume() / shape.volume();
    assert!((1.0..1.25).contains(&ratio), "{ratio}");
}

#[test]
fn a_decomposition_keeps_the_gap_between_two_boxes() {
    let (vertices, facets) = dim::box_surface(xyz(1.0, 1.0, 0.2));
    let both: Vec<_> =
        [-3.0, 3.0].iter().flat_map(|&x| vertices.iter().map(move |&v| v + Vector::X * x)).collect();
    let shifted = facets.iter().map(|facet| facet.map(|index| index + vertices.len() as u32));
    let shape =
        Shape::convex_decomposition(&both, &facets.iter().copied().chain(shifted).collect::<Vec<_>>())
            .unwrap();
    let contains = |x| shape.view().contains_point(&Pose::IDENTITY, xyz(x, 0.1, 0.05));
    assert_eq!([-3.1, 0.0, 3.1].map(contains), [true, false, true]);
}

#[test]
fn a_closed_polyline_joins_its_ends_despite_repeated_points() {
    let [a, b, c] = [Vector::ZERO, Vector::X, Vector::Y];
    let shape = Shape::polyline(&[a, b, b, c, a], &[], PolylineFlags::empty()).unwrap();
    let mut found: Vec<_> =
        parts(&shape).iter().map(|part| (part.id, part.neighbour(0), part.neighbour(1))).collect();
    found.sort_by_key(|entry| entry.0);
    assert_eq!(found, [(0, Some(c), Some(c)), (2, Some(a), Some(a)), (3, Some(b), Some(b))]);
}

#[test]
fn an_untidy_sheet_has_boundaries_only_on_its_outline() {
    // A 2 by 2 square: one half whole, the other split at a T-junction, with no vertex shared.
    let corners = [[0, 0], [2, 0], [0, 2], [2, 0], [1, 1], [2, 2], [1, 1], [2, 2], [0, 2], [9, 9]];
    let vertices = corners.map(|[x, y]| xyz(x as Real, y as Real, 0.0));
    let triangles = [[0, 0, 1], [0, 1, 2], [3, 4, 5], [6, 7, 8], [2, 1, 0], [3, 4, 8]];
    let shape = Shape::trimesh(&vertices, &triangles, TriMeshFlags::empty()).unwrap();
    assert_eq!(shape.local_aabb().maxs, xyz(2.0, 2.0, 0.0));
    assert_eq!(parts(&shape).iter().map(|part| 1 << part.id).sum::<u32>(), 0b1110);
    for part in parts(&shape) {
        let corners = part.convex.core.vertices();
        for side in 0..3 {
            let (middle, along) =
                (corners[side].midpoint(corners[(side + 1) % 3]), corners[(side + 1) % 3] - corners[side]);
            let is_outline = [middle.x, middle.y].iter().any(|&value| value == 0.0 || value == 2.0);
            assert_eq!(part.wing(side).is_none(), is_outline);
            assert!(part.wing(side).is_none_or(
                |wing| wing.dot(along).abs() < 1e-5 && cross(wing, along) != crate::math::ANG_ZERO
            ));
        }
    }
}

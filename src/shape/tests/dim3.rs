//! Shapes and behaviour found only in space.

use super::*;
use crate::error::Result;

pub fn own_shapes(random: &mut Random) -> Vec<Result<Shape>> {
    let heights: Vec<_> = (0..18).map(|_| random.between(-0.4, 0.4)).collect();
    vec![
        Shape::height_field(&heights, 3, 6, Vector::new(2.5, 1.0, 2.0)),
        Shape::cylinder(0.6, 0.5),
        Shape::cone(0.8, 0.6),
        Shape::round_cylinder(0.3, 0.7, 0.1),
        Shape::round_cone(0.4, 0.6, 0.2),
    ]
}

pub fn unit_cylinder() -> Option<Shape> {
    Shape::cylinder(0.5, 0.5).ok()
}

pub fn inertia_about_z(properties: &MassProperties) -> Real {
    properties.reconstruct_inertia_matrix().z_axis.z
}

pub fn box_surface(half_extents: Vector) -> (Vec<Vector>, Vec<[u32; 3]>) {
    crate::math::parry::shape::Cuboid::new(half_extents).to_trimesh()
}

fn bumpy_field(side: usize, random: &mut Random) -> Shape {
    let heights: Vec<_> = (0..side * side).map(|_| random.between(0.0, 0.1)).collect();
    Shape::height_field(&heights, side, side, Vector::new(7.3, 1.0, 9.1)).unwrap()
}

/// A height field's triangles as a mesh with the same numbering.
fn as_mesh(field: &Shape) -> Shape {
    let mut parts = parts(field);
    parts.sort_by_key(|part| part.id);
    let vertices: Vec<_> = parts.iter().flat_map(|part| part.convex.core.vertices().to_vec()).collect();
    let triangles: Vec<_> = (0..parts.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    Shape::trimesh(&vertices, &triangles, TriMeshFlags::empty()).unwrap()
}

#[test]
fn slanted_rays_do_not_slip_through_vertices_or_edges() {
    let mut random = Random(13);
    let field = bumpy_field(14, &mut random);
    let mesh = as_mesh(&field);
    for part in parts(&field) {
        let Core::Triangle([a, b, c]) = part.convex.core else { unreachable!() };
        let middle = ray(&field, (a + b + c) / 3.0 + Vector::Y, -Vector::Y, true).unwrap();
        assert_eq!(middle.feature, Feature::Face(part.id));
        for target in
            [a, a.midpoint(b), b.lerp(c, 0.3)].into_iter().filter(|p| p.x.abs() < 3.6 && p.z.abs() < 4.5)
        {
            let direction = random.vector(1.0).with_y(-1.0) * random.between(1.0, 300.0);
            for shape in [&field, &mesh] {
                assert_near(ray(shape, target - direction, direction, true).unwrap().toi, 1.0, 1e-4);
            }
        }
    }
}

#[test]
fn level_rays_from_each_side_hit_a_hill() {
    let height = |i: usize| 4.0 - (i / 9).abs_diff(4).max((i % 9).abs_diff(4)) as Real;
    let hill =
        Shape::height_field(&(0..81).map(height).collect::<Vec<_>>(), 9, 9, Vector::new(8.0, 1.0, 8.0))
            .unwrap();
    for side in [Vector::X, Vector::Z, -Vector::X, -Vector::Z] {
        for level in [0.5, 1.0, 3.0] {
            assert_near(
                ray(&hill, (side * 100.0).with_y(level), -side, true).unwrap().toi,
                96.0 + level,
                1e-4,
            );
        }
    }
}

#[test]
fn a_height_field_has_the_neighbours_of_its_mesh() {
    let field = bumpy_field(6, &mut Random(14));
    let neighbours = |shape: &Shape| {
        let each = parts(shape).into_iter().map(|part| (part.id, [0, 1, 2].map(|side| part.neighbour(side))));
        each.collect::<std::collections::BTreeMap<_, _>>()
    };
    assert_eq!(neighbours(&field), neighbours(&as_mesh(&field)));
    assert!(parts(&field).iter().all(|part| part.front().unwrap().y > 0.0));
}

#[test]
fn big_sensors_and_long_sweeps_work_over_fine_terrain() {
    let field =
        Shape::height_field(&vec![0.0; 2048 * 2048], 2048, 2048, Vector::new(256.0, 1.0, 256.0)).unwrap();
    for sensor in [Shape::ball(20.0).unwrap(), Shape::cuboid(Vector::splat(20.0)).unwrap()] {
        assert!(overlaps(field.view(), &Pose::IDENTITY, sensor.view(), &at(0.0, 15.0, 0.0)));
        assert!(!overlaps(sensor.view(), &at(0.0, 20.1, 0.0), field.view(), &Pose::IDENTITY));
    }
    let found =
        field.view().project_point(&Pose::IDENTITY, Vector::new(3.0, 15.0, 4.0), true, Real::INFINITY);
    assert!(found.unwrap().point.distance(Vector::new(3.0, 0.0, 4.0)) < 0.01);

    let (bounds, mut visited) =
        (Aabb::from_half_extents(Vector::new(-120.0, 0.0, -120.0), Vector::splat(0.1)), 0);
    field.for_each_part_along(&bounds, Vector::new(240.0, 0.0, 240.0), 1.0, |_, max_t| {
        visited += 1;
        max_t
    });
    assert!((2000..100_000).contains(&visited), "{visited} of 8 million triangles");
}

#[test]
fn a_mesh_weighs_its_volume_in_any_winding() {
    let (half_extents, pose) = (Vector::new(1.0, 2.0, 0.5), Random(15).pose(3.0));
    let (vertices, triangles) = box_surface(half_extents);
    let vertices: Vec<_> = vertices.iter().map(|&vertex| pose * vertex).collect();
    let wanted = MassProperties::from_cuboid(2.0, half_extents).transform_by(&pose);
    for every in [1, 2, 3, 100] {
        let wind =
            |(i, &[a, b, c]): (usize, &[u32; 3])| if (i + 1) % every == 0 { [a, c, b] } else { [a, b, c] };
        let mixed: Vec<_> = triangles.iter().enumerate().map(wind).collect();
        let found = Shape::trimesh(&vertices, &mixed, TriMeshFlags::empty()).unwrap().mass_properties(2.0);
        assert_near(found.mass(), 16.0, 1e-3);
        assert!(found.local_com.distance(pose.translation) < 1e-4);
        assert!(found.reconstruct_inertia_matrix().abs_diff_eq(wanted.reconstruct_inertia_matrix(), 1e-2));
    }
}

#[test]
fn only_an_oriented_mesh_has_an_inside_or_a_back() {
    let (mut random, contains) =
        (Random(16), |shape: &Shape, p| shape.view().contains_point(&Pose::IDENTITY, p));
    let hull = Hull::from_points(&(0..9).map(|_| random.vector(1.0)).collect::<Vec<_>>()).unwrap();
    let mesh = |flags| Shape::trimesh(hull.vertices(), &hull.triangles().collect::<Vec<_>>(), flags).unwrap();
    let (oriented, plain) = (mesh(TriMeshFlags::ORIENTED), mesh(TriMeshFlags::empty()));
    for point in (0..2000).map(|_| random.vector(1.0)) {
        assert_eq!(contains(&oriented, point), hull.planes().iter().all(|plane| plane.distance(point) < 0.0));
        assert!(!contains(&plain, point));
    }
    let one_sided = [0, 8, 144, 8 | 144, 8 | 656]
        .map(|bits| parts(&mesh(TriMeshFlags::from_bits_retain(bits)))[0].one_sided);
    assert_eq!(one_sided, [false, false, false, true, false]);
}

#[test]
fn a_cast_at_a_mesh_or_a_field_stops_at_the_first_of_its_triangles() {
    let mut random = Random(7);
    let field = bumpy_field(12, &mut random);
    let movers = [Shape::ball(0.02), Shape::ball(1.5), Shape::cylinder(0.3, 0.2)].map(Result::unwrap);
    let options = CastOptions::default();
    for target in [as_mesh(&field), field] {
        for moving in movers.iter().cycle().take(600) {
            let (pose, velocity) = (random.pose(3.0), random.vector(2.0));
            let Form::Convex(convex) = moving.form() else { unreachable!() };
            let each = parts(&target)
                .into_iter()
                .filter_map(|part| cast::cast_convex(&part.convex, &convex, &pose, velocity, &options));
            let first = each.map(|impact| impact.toi).min_by(Real::total_cmp);
            let hit = cast::cast_with_start_planes(
                &[],
                [&target, moving],
                [&Pose::IDENTITY, &pose],
                velocity,
                &options,
            );
            assert_eq!(hit.map(|hit| hit.toi), first);
        }
    }
}

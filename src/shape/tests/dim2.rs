//! Shapes and behaviour found only in the plane.

use super::*;
use crate::error::Result;
use crate::math::real;

pub fn own_shapes(random: &mut Random) -> Vec<Result<Shape>> {
    let heights: Vec<_> = (0..7).map(|_| random.between(-0.4, 0.4)).collect();
    vec![Shape::height_field(&heights, 7, 1, Vector::new(2.5, 1.0)), Shape::convex_polyline(&circle(5).0)]
}

pub fn unit_cylinder() -> Option<Shape> {
    None
}

pub fn inertia_about_z(properties: &MassProperties) -> Real {
    properties.principal_inertia()
}

fn closed(vertices: Vec<Vector>) -> (Vec<Vector>, Vec<[u32; 2]>) {
    let count = vertices.len() as u32;
    (vertices, (0..count).map(|i| [i, (i + 1) % count]).collect())
}

pub fn box_surface(half_extents: Vector) -> (Vec<Vector>, Vec<[u32; 2]>) {
    closed(
        [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]]
            .map(|sign| Vector::from(sign) * half_extents)
            .into(),
    )
}

fn circle(count: u32) -> (Vec<Vector>, Vec<[u32; 2]>) {
    let angles = (0..count).map(|i| 2.0 * real::PI * i as Real / count as Real);
    closed(angles.map(|angle| Vector::new(real::cos(angle), real::sin(angle))).collect())
}

#[test]
fn an_oriented_polyline_is_solid_on_its_left() {
    let (vertices, edges) = box_surface(Vector::ONE);
    let shape = Shape::polyline(&vertices, &edges, PolylineFlags::ORIENTED).unwrap();
    let mut random = Random(13);
    for point in (0..500).map(|_| random.vector(1.5)) {
        assert_eq!(shape.view().contains_point(&Pose::IDENTITY, point), point.abs().max_element() < 1.0);
    }
    assert!(
        parts(&shape).iter().all(|part| part.one_sided && part.convex.extent(part.front().unwrap()) == 1.0)
    );
}

//! A constrained Delaunay triangulation of the outline, refined as in Ruppert's algorithm.

use spade::{AngleLimit, ConstrainedDelaunayTriangulation, Point2, RefinementParameters, Triangulation};

use super::scalar::Portable;
use super::{Filling, Meshing};
use crate::error::{self, Error, Result};
use crate::math::{Extremes, Real, Vector, real, rounded, wide};
use crate::memory;
use crate::soft::build::{MAX_PARTICLES, check_size};
use crate::soft::generate::tidy;
use crate::soft::topology::{bounds_of, enclosed_volume, shared, sides_of};

/// In radians. Refinement towards a larger angle may never end.
const MAX_ANGLE: Real = 0.57;
/// In squares of the cell size. Larger triangles are split, which leaves sides of about that size.
const MAX_AREA: f64 = 0.65;
/// Likewise. Smaller triangles are not split for their angles' sake.
const MIN_AREA: f64 = 1e-4;
const BYTES_PER_VERTEX: usize = 512;

pub(super) fn fill(vertices: &[Vector], outline: Vec<[u32; 2]>, meshing: &Meshing) -> Result<Filling> {
    let angle = error::non_negative("meshing.min_angle", meshing.min_angle)?.lesser(MAX_ANGLE);
    let (_, mut outline) = tidy::tidied("surface", vertices, outline)?;
    if shared(&sides_of(outline.as_flattened(), 2)).any(|vertex| !vertex.len().is_multiple_of(2)) {
        return Err(Error::invalid("surface", "must be a closed outline"));
    }
    tidy::orient(vertices, &mut outline);

    let segments = || outline.iter().map(|segment| segment.map(|end| vertices[end as usize]));
    let size = wide(meshing.cell_size.lesser(bounds_of(segments().flatten()).extents().length()));
    // A side that is a whole number of cells long, but for rounding, gets that many.
    let parts = |[a, b]: [Vector; 2]| (wide(a.distance(b)) / size - 1e-3).ceil().greater(1.0);
    let on_outline: f64 = segments().map(parts).sum();
    let expected = on_outline + 1.3 * wide(enclosed_volume(segments()).abs()) / (size * size);
    check_size("meshing.cell_size", if expected.is_finite() { expected as usize } else { usize::MAX }, 0)?;
    let most_added = ((2.0 * expected + 32.0 * on_outline) as usize + 1024).min(MAX_PARTICLES);
    memory::admit_each(on_outline as usize + most_added, BYTES_PER_VERTEX)?;

    // Scaling by a power of two is exact, and keeps the coordinates within the triangulation's range.
    let unit = f64::from_bits(size.to_bits() & f64::INFINITY.to_bits());
    let (mut points, mut constraints, mut places) = (Vec::new(), Vec::new(), vec![None; vertices.len()]);
    let mut add = |[x, y]: [f64; 2]| {
        let point = spade::mitigate_underflow(Point2::new(x / unit, y / unit));
        points.push(Point2::new(Portable(point.x), Portable(point.y)));
        points.len() - 1
    };
    for (ends, segment) in outline.iter().zip(segments()) {
        let ([a, b], parts) = (segment.map(|end| end.to_array().map(wide)), parts(segment));
        let mut from = *places[ends[0] as usize].get_or_insert_with(|| add(a));
        for part in 1..parts as usize {
            let to = add([0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * part as f64 / parts));
            constraints.push([std::mem::replace(&mut from, to), to]);
        }
        constraints.push([from, *places[ends[1] as usize].get_or_insert_with(|| add(b))]);
    }

    let mut crosses_itself = false;
    let mut mesh =
        ConstrainedDelaunayTriangulation::<Point2<Portable>>::try_bulk_load_cdt(points, constraints, |_| {
            crosses_itself = true
        })
        .map_err(|_| Error::invalid("positions", "are too far from the origin for cells of this size"))?;
    if crosses_itself {
        return Err(Error::invalid("surface", "must not cross itself"));
    }
    let square = (size / unit) * (size / unit);
    let parameters = RefinementParameters::new()
        .exclude_outer_faces(true)
        .with_angle_limit(AngleLimit::from_radius_to_shortest_edge_ratio(0.5 / wide(real::sin(angle))))
        .with_max_allowed_area(Portable(MAX_AREA * square))
        .with_min_required_area(Portable(MIN_AREA * square))
        .with_max_additional_vertices(most_added);
    let outer_faces = mesh.refine(parameters).excluded_faces;
    let mut is_outside = vec![false; mesh.num_all_faces()];
    outer_faces.iter().for_each(|face| is_outside[face.index()] = true);

    let position =
        |point: Point2<Portable>| Vector::new(rounded(point.x.0 * unit), rounded(point.y.0 * unit));
    let cells = mesh.inner_faces().filter(|face| !is_outside[face.fix().index()]);
    Ok((
        mesh.vertices().map(|vertex| position(vertex.position())).collect(),
        cells.map(|face| face.vertices().map(|vertex| vertex.fix().index() as u32)).collect(),
    ))
}

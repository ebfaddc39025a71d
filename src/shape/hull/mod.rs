//! Convex polytopes with whole faces: polygons in 2D, polyhedra in 3D.
//!
//! A hull is a function of its vertices and face loops alone, so saving those two lists and passing them
//! to [`Hull::from_records`] gives back the same bits.

#[cfg_attr(feature = "dim2", path = "dim2.rs")]
#[cfg_attr(feature = "dim3", path = "dim3.rs")]
mod dim;
pub(super) mod exact;
#[cfg(feature = "dim3")]
mod faces;
mod packed;
#[cfg(test)]
mod tests;
mod tree;

pub use dim::*;

use crate::error::{Error, Result, finite_vector};
use crate::math::{Aabb, DIM, Extremes, Matrix, Real, Vector};
use packed::{PackedPlanes, PackedVertices};
use tree::VertexTree;

/// The points `x` with `normal.dot(x) == offset`. The normal has unit length and points outwards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Plane {
    pub normal: Vector,
    pub offset: Real,
}

impl Plane {
    /// Negative behind the plane.
    #[inline]
    pub fn distance(&self, point: Vector) -> Real {
        self.normal.dot(point) - self.offset
    }

    #[inline]
    pub fn raised(self, height: Real) -> Self {
        Self { offset: self.offset + height, ..self }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Hull {
    vertices: Box<[Vector]>,
    planes: Box<[Plane]>,
    packed_vertices: PackedVertices,
    packed_planes: PackedPlanes,
    topology: Topology,
    center: Vector,
    /// Small hulls have none.
    tree: Option<Box<VertexTree>>,
}

impl Hull {
    fn new(vertices: Box<[Vector]>, planes: Box<[Plane]>, topology: Topology, center: Vector) -> Self {
        Self {
            packed_vertices: PackedVertices::of(&vertices),
            packed_planes: PackedPlanes::of(&planes),
            tree: VertexTree::of(&vertices),
            vertices,
            planes,
            topology,
            center,
        }
    }

    /// In 2D they run counter-clockwise, and face `i` joins vertex `i` to the next.
    #[inline]
    pub fn vertices(&self) -> &[Vector] {
        &self.vertices
    }

    /// One for each face.
    #[inline]
    pub fn planes(&self) -> &[Plane] {
        &self.planes
    }

    #[inline]
    pub fn packed_planes(&self) -> &PackedPlanes {
        &self.packed_planes
    }

    /// The mean of the vertices, which lies inside.
    #[inline]
    pub fn center(&self) -> Vector {
        self.center
    }

    /// The vertex farthest along `direction`.
    #[inline]
    pub fn support(&self, direction: Vector) -> Vector {
        self.vertices[self.farthest_vertex(direction)]
    }

    /// The number of the first of the vertices that lie farthest along `direction`.
    #[inline]
    pub fn farthest_vertex(&self, direction: Vector) -> usize {
        match &self.tree {
            Some(tree) => tree.farthest(direction),
            None => self.packed_vertices.farthest(direction),
        }
    }

    /// Whether each side of the turned hull's AABB is inside that of `outer`, by less than `play`. A small hull always
    /// says no, since its AABB is as quickly computed.
    #[inline]
    pub(super) fn surely_fills(&self, turn: impl FnOnce() -> Matrix, outer: &Aabb, play: Real) -> bool {
        let Some(tree) = &self.tree else { return false };
        let rows = turn().transpose();
        let fills = |direction: Vector, side: Real| {
            !tree.passes(direction, side)
                && (self.vertices[0].dot(direction) > side - play || tree.passes(direction, side - play))
        };
        (0..DIM)
            .all(|axis| fills(rows.col(axis), outer.maxs[axis]) && fills(-rows.col(axis), -outer.mins[axis]))
    }

    #[inline]
    pub fn turned_aabb(&self, turn: &Matrix) -> Aabb {
        self.packed_vertices.bounds(turn)
    }

    pub fn local_aabb(&self) -> Aabb {
        bounds(&self.vertices)
    }
}

/// The first of the points that lie farthest along `direction`, and how far that is.
#[inline]
pub fn farthest(points: &[Vector], direction: Vector) -> (usize, Real) {
    let mut best = (0, Real::MIN);
    for (index, point) in points.iter().enumerate() {
        let reach = point.dot(direction);
        best = if reach > best.1 { (index, reach) } else { best };
    }
    best
}

fn bounds(points: &[Vector]) -> Aabb {
    let (mins, maxs) = points.iter().fold((points[0], points[0]), |(lo, hi), &p| (lo.min(p), hi.max(p)));
    Aabb::new(mins, maxs)
}

fn mean(points: &[Vector]) -> Vector {
    points[0] + points.iter().map(|&p| p - points[0]).sum::<Vector>() / points.len() as Real
}

/// Extrudes coplanar 3D points to both sides of their plane. `None` unless they span exactly a plane.
pub(super) fn thickened(points: &[Vector]) -> Option<Vec<Vector>> {
    let origin = *points.first().filter(|_| DIM == 3)?;
    let aabb = bounds(points);
    let half = (1.0e-6 * aabb.extents().max_element()).greater(8.0 * rounding_noise(&aabb));
    let mut axes = Vec::new();
    let across = |axes: &[Vector], offset: Vector| {
        axes.iter().fold(offset, |rest, &axis| rest.reject_from_normalized(axis))
    };
    let longest = |all: &mut dyn Iterator<Item = Vector>| {
        all.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    };
    for _ in 0..2 {
        let axis = longest(&mut points.iter().map(|&point| across(&axes, point - origin)))?;
        axes.push((axis.length() > 4.0 * half).then(|| axis.normalize())?);
    }
    let normal = longest(&mut Vector::AXES.into_iter().map(|axis| across(&axes, axis)))?.normalize();
    let height = |point: Vector| normal.dot(point - origin);
    let sides =
        points.iter().flat_map(|&point| [-half, half].map(|side| point + normal * (side - height(point))));
    points.iter().all(|&point| height(point).abs() <= half).then(|| sides.collect())
}

/// Lengths below this are lost in the coordinates of points within these bounds.
fn rounding_noise(bounds: &Aabb) -> Real {
    (4.0 * Real::EPSILON * bounds.mins.abs().max(bounds.maxs.abs()).max_element()).greater(1.0e-9)
}

/// The resolution, in steps across a point cloud, of the grid on which its hull is found.
const FINE_GRID_STEPS: Real = (1 << 26) as Real;

/// A corner that stands off a face by less than this fraction of the face's width counts as part of it. Otherwise
/// rounded coordinates would break a flat side into facets, among which a resting body rocks for ever.
const COPLANAR_FRACTION: Real = 1.0e-3;

/// How far a vertex may stand off a face and still count as part of it.
#[derive(Clone, Copy)]
struct CoplanarTolerance {
    min: Real,
    max: Real,
}

impl CoplanarTolerance {
    fn of_face(self, width: Real) -> Real {
        (COPLANAR_FRACTION * width).lesser(self.max).greater(self.min)
    }
}

/// A frame fitted to a point cloud, with axes that follow its longest and flattest directions.
struct CloudFrame {
    /// Lengths below this are rounding noise.
    noise: Real,
    /// Orthogonal, each divided by the cloud's extent along it.
    axes: [Vector; DIM],
    origin: Vector,
    thinnest: Real,
}

impl CloudFrame {
    /// Fails unless the points are finite and span every dimension.
    fn of(points: &[Vector]) -> Result<Self> {
        if points.len() <= DIM {
            let problem = format!("must hold at least {} points, got {}", DIM + 1, points.len());
            return Err(Error::invalid("vertices", problem));
        }
        for &point in points {
            finite_vector("vertices", point)?;
        }
        let aabb = bounds(points);
        let magnitude = aabb.mins.abs().max(aabb.maxs.abs()).max_element();
        // Squared areas must neither overflow nor vanish.
        if magnitude > 1.0e8 {
            return Err(Error::invalid("vertices", "must lie within 1e8 of the origin"));
        }
        let noise = rounding_noise(&aabb);
        let origin = points[farthest(points, Vector::ONE).0];
        let mut offsets: Vec<Vector> = points.iter().map(|&p| p - origin).collect();
        let mut frame = Self { noise, axes: [Vector::ZERO; DIM], origin, thinnest: 0.0 };
        let mut units = Vec::new();
        for (axis, flaw) in frame.axes.iter_mut().zip(["coincide", "lie on one line", "lie in one plane"]) {
            let longer = |a: Vector, &b: &Vector| if b.length_squared() > a.length_squared() { b } else { a };
            let longest = offsets.iter().fold(Vector::ZERO, longer);
            frame.thinnest = longest.length();
            if frame.thinnest <= 4.0 * noise {
                return Err(Error::invalid("vertices", format_args!("must not all {flaw}")));
            }
            let unit = longest / frame.thinnest;
            *axis = unit / frame.thinnest;
            units.push(unit);
            // Projecting out this axis leaves rounding errors along all axes so far, which would tilt a thin
            // cloud's next axis.
            for &unit in [unit].iter().chain(&units) {
                offsets.iter_mut().for_each(|offset| *offset -= unit * offset.dot(unit));
            }
        }
        if Matrix::from_cols_array_2d(&frame.axes.map(|axis| axis.normalize().to_array())).determinant() < 0.0
        {
            frame.axes[0] = -frame.axes[0];
        }
        Ok(frame)
    }

    /// The nearest point of a grid with about `steps` steps across the cloud along each axis. Handedness is kept.
    fn on_grid(&self, point: Vector, steps: Real) -> exact::Point {
        self.axes.map(|axis| (axis.dot(point - self.origin).clamp(-4.0, 4.0) * steps).round() as i32)
    }

    /// The facets of the points' hull on that grid.
    fn facets(
        &self,
        points: &[Vector],
        steps: Real,
        max_facets: usize,
    ) -> std::result::Result<Vec<[u32; DIM]>, exact::Failure> {
        let rounded: Vec<_> = points.iter().map(|&point| self.on_grid(point, steps)).collect();
        let facets = exact::hull(&rounded, max_facets)?;
        Ok(facets.iter().map(|facet| facet.corners).collect())
    }

    fn tolerance(&self) -> CoplanarTolerance {
        let min = (1.0e-5 / self.axes[0].length()).greater(self.noise).lesser(0.1 * self.thinnest);
        CoplanarTolerance { min, max: COPLANAR_FRACTION * self.thinnest }
    }
}

//! A constructor for each kind of shared shape. All of them copy their arrays.

use super::desc::{compound, height_field, polyline, trimesh};
use super::views::{View, indexed};
use super::{RxCompoundShapeView, RxSharedShape, share};
use crate::capi::prelude::*;
use crate::shape::Shape;

c_functions!(
    /// A ball around the origin.
    fn BallSharedShape(radius: RxReal) -> *mut RxSharedShape {
        share(Shape::ball(radius))
    }

    /// A box around the origin.
    fn CuboidSharedShape(half_extents: RxVector) -> *mut RxSharedShape {
        share(Shape::cuboid(half_extents.into()))
    }

    /// A box grown by `border_radius` on every side.
    fn RoundCuboidSharedShape(half_extents: RxVector, border_radius: RxReal) -> *mut RxSharedShape {
        share(Shape::round_cuboid(half_extents.into(), border_radius))
    }

    /// Everything within `radius` of the segment from `a` to `b`.
    fn CapsuleSharedShape(a: RxVector, b: RxVector, radius: RxReal) -> *mut RxSharedShape {
        share(Shape::capsule(a.into(), b.into(), radius))
    }

    /// A segment between two different points.
    fn SegmentSharedShape(a: RxVector, b: RxVector) -> *mut RxSharedShape {
        share(Shape::segment(a.into(), b.into()))
    }

    /// A triangle, which must have some area.
    fn TriangleSharedShape(a: RxVector, b: RxVector, c: RxVector) -> *mut RxSharedShape {
        share(Shape::triangle(a.into(), b.into(), c.into()))
    }

    /// Everything behind the plane through the origin. The normal may have any length but zero.
    fn HalfspaceSharedShape(normal: RxVector) -> *mut RxSharedShape {
        share(Shape::half_space(normal.into()))
    }

    /// A cylinder along Y, around the origin.
    #[cfg(feature = "dim3")]
    fn CylinderSharedShape(half_height: RxReal, radius: RxReal) -> *mut RxSharedShape {
        share(Shape::cylinder(half_height, radius))
    }

    /// A cone along Y, with its tip at `half_height` and its base at `-half_height`.
    #[cfg(feature = "dim3")]
    fn ConeSharedShape(half_height: RxReal, radius: RxReal) -> *mut RxSharedShape {
        share(Shape::cone(half_height, radius))
    }

    /// A cylinder grown by `border_radius` on every side.
    #[cfg(feature = "dim3")]
    fn RoundCylinderSharedShape(
        half_height: RxReal,
        radius: RxReal,
        border_radius: RxReal,
    ) -> *mut RxSharedShape {
        share(Shape::round_cylinder(half_height, radius, border_radius))
    }

    /// A cone grown by `border_radius` on every side.
    #[cfg(feature = "dim3")]
    fn RoundConeSharedShape(
        half_height: RxReal,
        radius: RxReal,
        border_radius: RxReal,
    ) -> *mut RxSharedShape {
        share(Shape::round_cone(half_height, radius, border_radius))
    }

    /// The smallest convex shape around the points.
    fn ConvexHullSharedShape(vertices: RxVectorView) -> *mut RxSharedShape {
        // SAFETY: C passes views that are true.
        share(Shape::convex_hull(&unsafe { vertices.copied("vertices") }?))
    }

    /// A convex hull grown by `border_radius` on every side.
    fn RoundConvexHullSharedShape(vertices: RxVectorView, border_radius: RxReal) -> *mut RxSharedShape {
        // SAFETY: C passes views that are true.
        share(Shape::round_convex_hull(&unsafe { vertices.copied("vertices") }?, border_radius))
    }

    /// A convex polyhedron from its surface.
    #[cfg(feature = "dim3")]
    fn ConvexMeshSharedShape(vertices: RxVectorView, indices: RxTriangleView) -> *mut RxSharedShape {
        // SAFETY: C passes views that are true.
        let (vertices, indices) = unsafe { indexed(vertices, indices) }?;
        share(Shape::convex_mesh(&vertices, &indices))
    }

    /// A convex polygon from its corners in perimeter order, either way round.
    #[cfg(feature = "dim2")]
    fn ConvexPolylineSharedShape(vertices: RxVectorView) -> *mut RxSharedShape {
        // SAFETY: C passes views that are true.
        share(Shape::convex_polyline(&unsafe { vertices.copied("vertices") }?))
    }

    /// A rigid group of shapes of any kind, other compounds included. The caller keeps its references.
    fn CompoundSharedShape(children: RxCompoundShapeView) -> *mut RxSharedShape {
        // SAFETY: C passes views that are true.
        share(unsafe { compound(children) })
    }

    /// A triangle mesh: a two-sided surface in 3D, a solid in 2D.
    fn TrimeshSharedShape(vertices: RxVectorView, indices: RxTriangleView) -> *mut RxSharedShape {
        // SAFETY: C passes views that are true.
        share(unsafe { trimesh(vertices, indices, 0) })
    }

    /// A triangle mesh with RX_TRIMESH_* flags.
    fn TrimeshSharedShapeWithFlags(
        vertices: RxVectorView,
        indices: RxTriangleView,
        flags: u32,
    ) -> *mut RxSharedShape {
        // SAFETY: C passes views that are true.
        share(unsafe { trimesh(vertices, indices, flags) })
    }

    /// A set of segments. With no indices, each vertex is joined to the next.
    fn PolylineSharedShape(vertices: RxVectorView, indices: RxEdgeView) -> *mut RxSharedShape {
        // SAFETY: C passes views that are true.
        share(unsafe { polyline(vertices, indices, 0) })
    }

    /// A polyline with the solid to the left of each segment, and contacts only on the right.
    #[cfg(feature = "dim2")]
    fn OrientedPolylineSharedShape(vertices: RxVectorView, indices: RxEdgeView) -> *mut RxSharedShape {
        // SAFETY: C passes views that are true.
        share(unsafe { polyline(vertices, indices, super::RX_POLYLINE_ORIENTED) })
    }

    /// Terrain centred on the origin and spanning `scale`, whose Y multiplies the heights. In 3D rows follow
    /// Z, columns follow X, and a height's index is `row + column * rows`. In 2D there is one column.
    fn HeightfieldSharedShape(
        heights: RxRealView,
        rows: usize,
        columns: usize,
        scale: RxVector,
    ) -> *mut RxSharedShape {
        // SAFETY: C passes views that are true.
        share(unsafe { height_field(heights, rows, columns, scale) })
    }

    /// A compound of convex hulls that approximates the solid within a surface.
    fn ConvexDecompositionSharedShape(
        vertices: RxVectorView,
        indices: RxSurfaceElementView,
    ) -> *mut RxSharedShape {
        // SAFETY: C passes views that are true.
        let (vertices, indices) = unsafe { indexed(vertices, indices) }?;
        share(Shape::convex_decomposition(&vertices, &indices))
    }

    /// The cells that hold the points, in a grid with a corner at the origin.
    fn VoxelsSharedShapeFromPoints(voxel_size: RxVector, points: RxVectorView) -> *mut RxSharedShape {
        // SAFETY: C passes views that are true.
        share(Shape::voxels_from_points(voxel_size.into(), &unsafe { points.copied("points") }?))
    }

    /// The cells that a surface crosses or encloses, in a grid with a corner at the origin.
    fn VoxelizedMeshSharedShape(
        vertices: RxVectorView,
        indices: RxSurfaceElementView,
        voxel_size: RxReal,
    ) -> *mut RxSharedShape {
        // SAFETY: C passes views that are true.
        let (vertices, indices) = unsafe { indexed(vertices, indices) }?;
        share(Shape::voxelized_mesh(&vertices, &indices, voxel_size))
    }
);

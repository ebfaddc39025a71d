//! Shape descriptions: plain C records that borrow their arrays until they are built.

use std::sync::Arc;

use super::RxSharedShape;
use super::views::{View, elements, indexed};
use crate::capi::base::check::array;
use crate::capi::prelude::*;
use crate::math::Vector;
use crate::memory;
use crate::shape::{MAX_COMPOUND_DEPTH, MAX_COMPOUND_LEAVES, Shape, SharedShape};

/// `radius`.
pub const RX_SHAPE_DESC_BALL: u32 = 0;
/// Half extents in `a`.
pub const RX_SHAPE_DESC_CUBOID: u32 = 1;
/// Half extents in `a`, and the border in `radius`.
pub const RX_SHAPE_DESC_ROUND_CUBOID: u32 = 2;
/// From `a` to `b`, with `radius`.
pub const RX_SHAPE_DESC_CAPSULE: u32 = 3;
/// From `a` to `b`.
pub const RX_SHAPE_DESC_SEGMENT: u32 = 4;
/// With corners `a`, `b` and `c`.
pub const RX_SHAPE_DESC_TRIANGLE: u32 = 5;
/// The outward normal in `a`.
pub const RX_SHAPE_DESC_HALFSPACE: u32 = 6;
/// Around `vertices`.
pub const RX_SHAPE_DESC_CONVEX_HULL: u32 = 7;
/// `vertices`, `triangles` and `flags`.
pub const RX_SHAPE_DESC_TRIMESH: u32 = 8;
/// `vertices`, `edges` and `flags`.
pub const RX_SHAPE_DESC_POLYLINE: u32 = 9;
/// The geometry of `sharedShape`.
pub const RX_SHAPE_DESC_SHARED: u32 = 10;
/// `heights`, `rows`, `columns`, `scale` and `flags`.
pub const RX_SHAPE_DESC_HEIGHTFIELD: u32 = 11;
/// `halfHeight` and `radius`; 3D only.
pub const RX_SHAPE_DESC_CYLINDER: u32 = 12;
/// `halfHeight` and `radius`; 3D only.
pub const RX_SHAPE_DESC_CONE: u32 = 13;
/// `children`.
pub const RX_SHAPE_DESC_COMPOUND: u32 = 14;
/// `halfHeight`, `radius` and `borderRadius`; 3D only.
pub const RX_SHAPE_DESC_ROUND_CYLINDER: u32 = 15;
/// `halfHeight`, `radius` and `borderRadius`; 3D only.
pub const RX_SHAPE_DESC_ROUND_CONE: u32 = 16;

/// Changes nothing: neighbours are always found.
pub const RX_TRIMESH_HALF_EDGE_TOPOLOGY: u32 = 1;
/// Changes nothing.
pub const RX_TRIMESH_CONNECTED_COMPONENTS: u32 = 2;
/// Changes nothing: any topology collides correctly.
pub const RX_TRIMESH_DELETE_BAD_TOPOLOGY_TRIANGLES: u32 = 4;
/// The triangles are counter-clockwise from outside, so a 3D mesh contains points.
pub const RX_TRIMESH_ORIENTED: u32 = 8;
/// Always in effect.
pub const RX_TRIMESH_MERGE_DUPLICATE_VERTICES: u32 = 16;
/// Always in effect; the other triangles keep their indices.
pub const RX_TRIMESH_DELETE_DEGENERATE_TRIANGLES: u32 = 32;
/// Always in effect; the other triangles keep their indices.
pub const RX_TRIMESH_DELETE_DUPLICATE_TRIANGLES: u32 = 64;
/// Internal edges are always fixed. With RX_TRIMESH_ORIENTED, makes a 3D mesh's contacts one-sided.
pub const RX_TRIMESH_FIX_INTERNAL_EDGES: u32 = 144;
/// Changes nothing.
pub const RX_TRIMESH_DEFORMABLE: u32 = 256;
/// Keeps contacts two-sided, as they are by default.
pub const RX_TRIMESH_FIX_INTERNAL_EDGES_TWO_SIDED: u32 = 656;
/// The solid is to the left of each segment, and only the right side has contacts.
#[cfg(feature = "dim2")]
pub const RX_POLYLINE_ORIENTED: u32 = 1;
/// Changes nothing.
pub const RX_POLYLINE_DEFORMABLE: u32 = 2;
/// Always in effect.
pub const RX_HEIGHTFIELD_FIX_INTERNAL_EDGES: u32 = 1;

/// `count` borrowed children of a compound. `data` may be NULL if there are none.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxCompoundShapeView {
    pub data: *const RxCompoundShapeDesc,
    pub count: usize,
}

/// A recipe for a shape. Start from rxDefaultShapeDesc. Only the fields that `kind` uses are read, and
/// what they point to is borrowed until the shape is built or its collider inserted.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxShapeDesc {
    /// One of RX_SHAPE_DESC_*, each of which names its fields.
    pub kind: u32,
    pub a: RxVector,
    pub b: RxVector,
    pub c: RxVector,
    pub radius: RxReal,
    pub halfHeight: RxReal,
    pub borderRadius: RxReal,
    pub vertices: RxVectorView,
    pub triangles: RxTriangleView,
    pub edges: RxEdgeView,
    /// RX_TRIMESH_*, RX_POLYLINE_* or RX_HEIGHTFIELD_* bits, by kind.
    pub flags: u32,
    pub heights: RxRealView,
    pub rows: usize,
    pub columns: usize,
    /// Of a height field.
    pub scale: RxVector,
    pub sharedShape: *const RxSharedShape,
    pub children: RxCompoundShapeView,
}

/// A child of a compound.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct RxCompoundShapeDesc {
    /// In the compound's frame.
    pub pose: RxPose,
    pub shape: RxShapeDesc,
}

impl Default for RxShapeDesc {
    fn default() -> Self {
        Self {
            kind: RX_SHAPE_DESC_BALL,
            a: RxVector::default(),
            b: RxVector::default(),
            c: RxVector::default(),
            radius: 0.5,
            halfHeight: 0.5,
            borderRadius: 0.0,
            vertices: RxVectorView::default(),
            triangles: RxTriangleView::default(),
            edges: RxEdgeView::default(),
            flags: 0,
            heights: RxRealView::default(),
            rows: 0,
            columns: 0,
            scale: Vector::ONE.into(),
            sharedShape: std::ptr::null(),
            children: RxCompoundShapeView::default(),
        }
    }
}

impl RxShapeDesc {
    /// Errors name a field, so callers add their own name with `Error::within`.
    ///
    /// # Safety
    /// The views that `kind` uses point to what they say, if they are neither NULL nor misaligned.
    pub unsafe fn build(&self) -> Result<SharedShape> {
        let _kind = memory::charge_as(memory::Kind::Shapes);
        let [a, b, c] = [self.a, self.b, self.c].map(Vector::from);
        let from_a = |error: Error| error.renamed("a");
        // SAFETY: the caller's promise; no callback runs that could free the shared shape.
        let shape = unsafe {
            match self.kind {
                RX_SHAPE_DESC_BALL => Shape::ball(self.radius),
                RX_SHAPE_DESC_CUBOID => Shape::cuboid(a).map_err(from_a),
                RX_SHAPE_DESC_ROUND_CUBOID => {
                    Shape::cuboid(a).map_err(from_a)?;
                    Shape::round_cuboid(a, self.radius).map_err(|error| error.renamed("radius"))
                }
                RX_SHAPE_DESC_CAPSULE => Shape::capsule(a, b, self.radius),
                RX_SHAPE_DESC_SEGMENT => Shape::segment(a, b),
                RX_SHAPE_DESC_TRIANGLE => Shape::triangle(a, b, c),
                RX_SHAPE_DESC_HALFSPACE => Shape::half_space(a).map_err(from_a),
                RX_SHAPE_DESC_CONVEX_HULL => Shape::convex_hull(&self.vertices.copied("vertices")?),
                RX_SHAPE_DESC_TRIMESH => trimesh(self.vertices, self.triangles, self.flags)
                    .map_err(|error| error.renamed_from("indices", "triangles")),
                RX_SHAPE_DESC_POLYLINE => polyline(self.vertices, self.edges, self.flags)
                    .map_err(|error| error.renamed_from("indices", "edges")),
                RX_SHAPE_DESC_SHARED => return RxSharedShape::get("sharedShape", self.sharedShape).cloned(),
                RX_SHAPE_DESC_HEIGHTFIELD if self.flags > RX_HEIGHTFIELD_FIX_INTERNAL_EDGES => {
                    Err(Error::invalid("flags", format_args!("has unknown bits {:#x}", self.flags & !1)))
                }
                RX_SHAPE_DESC_HEIGHTFIELD => height_field(self.heights, self.rows, self.columns, self.scale),
                RX_SHAPE_DESC_COMPOUND => compound(self.children),
                _ => self.revolved(),
            }
        };
        shape.map(Arc::new)
    }

    fn revolved(&self) -> Result<Shape> {
        #[cfg(feature = "dim3")]
        {
            let half_height = error::positive("halfHeight", self.halfHeight);
            let border = error::non_negative("borderRadius", self.borderRadius);
            match self.kind {
                RX_SHAPE_DESC_CYLINDER => return Shape::cylinder(half_height?, self.radius),
                RX_SHAPE_DESC_CONE => return Shape::cone(half_height?, self.radius),
                RX_SHAPE_DESC_ROUND_CYLINDER => {
                    return Shape::round_cylinder(half_height?, self.radius, border?);
                }
                RX_SHAPE_DESC_ROUND_CONE => return Shape::round_cone(half_height?, self.radius, border?),
                _ => {}
            }
        }
        Err(Error::invalid(
            "kind",
            format_args!("must be a {RX_DIMENSION}D kind of shape, got {}", self.kind),
        ))
    }
}

/// # Safety
/// As `View::copied`.
pub(super) unsafe fn trimesh(vertices: RxVectorView, indices: RxTriangleView, bits: u32) -> Result<Shape> {
    // SAFETY: the caller's promise.
    let (vertices, indices) = unsafe { indexed(vertices, indices) }?;
    Shape::trimesh(&vertices, &indices, flags("flags", bits)?)
}

/// # Safety
/// As `View::copied`.
pub(super) unsafe fn polyline(vertices: RxVectorView, indices: RxEdgeView, bits: u32) -> Result<Shape> {
    // SAFETY: the caller's promise.
    let (vertices, indices) = unsafe { indexed(vertices, indices) }?;
    Shape::polyline(&vertices, &indices, flags("flags", bits)?)
}

/// # Safety
/// As `View::copied`.
pub(super) unsafe fn height_field(
    heights: RxRealView,
    rows: usize,
    columns: usize,
    scale: RxVector,
) -> Result<Shape> {
    // SAFETY: the caller's promise.
    Shape::height_field(
        unsafe { elements("heights", heights.data, heights.count) }?,
        rows,
        columns,
        scale.into(),
    )
}

/// # Safety
/// As `RxShapeDesc::build`, for the view and for each child.
pub(super) unsafe fn compound(children: RxCompoundShapeView) -> Result<Shape> {
    // SAFETY: the caller's promise.
    let children = unsafe {
        check_size(children, 0, &mut 0)?;
        slice("children", children.data, children.count)
    }?;
    let build = |child: &RxCompoundShapeDesc| {
        let pose = child.pose.checked("pose")?;
        // SAFETY: the caller's promise.
        Ok((pose, unsafe { child.shape.build() }.map_err(|error| error.within("shape"))?))
    };
    let named =
        |(index, child)| build(child).map_err(|error: Error| error.within(format_args!("children[{index}]")));
    Shape::compound(children.iter().enumerate().map(named).collect::<Result<_>>()?)
}

/// Bounds a compound's depth and size before anything is built, since descriptions may contain themselves or each
/// other.
///
/// # Safety
/// As `compound`.
unsafe fn check_size(children: RxCompoundShapeView, depth: u32, visited: &mut usize) -> Result<()> {
    // SAFETY: the caller's promise. A bad view is reported later, with its path, when it is built.
    let Ok(children) = (unsafe { slice("children", children.data, children.count) }) else { return Ok(()) };
    *visited += children.len();
    if depth == MAX_COMPOUND_DEPTH {
        let problem = format_args!("must nest at most {MAX_COMPOUND_DEPTH} deep, and not contain themselves");
        return Err(Error::invalid("children", problem));
    }
    if *visited > MAX_COMPOUND_LEAVES {
        let problem = format_args!("must hold at most {MAX_COMPOUND_LEAVES} shapes in all");
        return Err(Error::invalid("children", problem));
    }
    let mut nested = children.iter().filter(|child| child.shape.kind == RX_SHAPE_DESC_COMPOUND);
    // SAFETY: the caller's promise.
    nested.try_for_each(|child| unsafe { check_size(child.shape.children, depth + 1, visited) })
}

/// Replaces a description with one of a kind that is made from `vertices`. What `edit` leaves alone is the default.
///
/// # Safety
/// If it is neither NULL nor misaligned, `desc` points to room for a description that nothing else is using.
unsafe fn describe(
    desc: *mut RxShapeDesc,
    kind: u32,
    vertices: RxVectorView,
    edit: impl FnOnce(&mut RxShapeDesc),
) -> Result<()> {
    array("desc", desc, 1)?;
    array("vertices", vertices.data, vertices.count)?;
    let mut fresh = RxShapeDesc { kind, vertices, ..RxShapeDesc::default() };
    edit(&mut fresh);
    // SAFETY: checked above, and promised by the caller.
    unsafe { desc.write(fresh) };
    Ok(())
}

c_infallible!(
    /// A ball of radius 0.5.
    fn DefaultShapeDesc() -> RxShapeDesc {
        RxShapeDesc::default()
    }
);

c_functions!(
    /// Builds the shape, copying the arrays it is made from.
    fn ShapeDesc_Build(desc: *const RxShapeDesc) -> *mut RxSharedShape {
        // SAFETY: C passes a description whose views are true.
        RxSharedShape::create(
            unsafe { required("desc", desc)?.build() }.map_err(|error| error.within("desc"))?,
        )
    }

    /// Describes a triangle mesh, and resets every other field. The arrays are borrowed; they and the flags are
    /// checked when it is built.
    fn ShapeDesc_SetTrimesh(
        desc: *mut RxShapeDesc,
        vertices: RxVectorView,
        indices: RxTriangleView,
        flags: u32,
    ) -> RxStatus {
        array("indices", indices.data, indices.count)?;
        // SAFETY: C lends the description for the call.
        unsafe {
            describe(desc, RX_SHAPE_DESC_TRIMESH, vertices, |desc| {
                (desc.triangles, desc.flags) = (indices, flags)
            })
        }
    }

    /// Describes a polyline, and resets every other field. The arrays are borrowed; they and the flags are checked
    /// when it is built.
    fn ShapeDesc_SetPolyline(
        desc: *mut RxShapeDesc,
        vertices: RxVectorView,
        indices: RxEdgeView,
        flags: u32,
    ) -> RxStatus {
        array("indices", indices.data, indices.count)?;
        // SAFETY: C lends the description for the call.
        unsafe {
            describe(desc, RX_SHAPE_DESC_POLYLINE, vertices, |desc| {
                (desc.edges, desc.flags) = (indices, flags)
            })
        }
    }

    /// Describes the convex hull of some points, which are borrowed, and resets every other field.
    fn ShapeDesc_SetConvexHull(desc: *mut RxShapeDesc, vertices: RxVectorView) -> RxStatus {
        // SAFETY: C lends the description for the call.
        unsafe { describe(desc, RX_SHAPE_DESC_CONVEX_HULL, vertices, |_| ()) }
    }
);

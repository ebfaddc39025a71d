//! Regions as C describes them.

use std::ptr;

use crate::capi::prelude::*;
use crate::capi::query::optional_handle;
use crate::capi::shape::RxSharedShape;
use crate::math::{Aabb, Extremes, Pose, Real};
use crate::selector::{Anchor, Geometry, Plane, Region, Role};

/// A box from `a` to `b`, which may be flat.
pub const RX_REGION_AABB: u32 = 0;
/// A ball around `a` of radius `extent`, which may be 0.
pub const RX_REGION_BALL: u32 = 1;
/// The points `a + b * t` for `t` from 0 to `extent`, which may be infinite. Shapes count as solid.
pub const RX_REGION_RAY: u32 = 2;
/// `shape` at `pose`.
pub const RX_REGION_SHAPE: u32 = 3;
/// Bounded by `planes`. Only a collider that is entirely beyond one of them misses it.
pub const RX_REGION_FRUSTUM: u32 = 4;

/// Every match touches the region.
pub const RX_ROLE_ALL: u32 = 0;
/// Every match touches one or more of the regions that have this role.
pub const RX_ROLE_ANY: u32 = 1;
/// No match touches the region.
pub const RX_ROLE_NONE: u32 = 2;

/// One side of a frustum, or the surface of a fluid. It keeps the points with `dot(normal, point) <= offset`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxPlane {
    /// Of any length but zero.
    pub normal: RxVector,
    pub offset: RxReal,
}

/// A borrowed array of planes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxPlaneView {
    pub data: *const RxPlane,
    pub count: usize,
}

/// A part of space. Start from one of the rx*Region functions. Only the fields of its kind are read.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxRegion {
    /// One of RX_REGION_*.
    pub kind: u32,
    /// One of RX_ROLE_*.
    pub role: u32,
    /// 1 tests each collider's tight box (that of rxCollider_ComputeAabb) in place of its shape.
    pub boundsOnly: RxBool,
    /// The body in whose frame the region is given. The invalid or all-zero handle means the world's frame.
    pub anchor: RxRigidBodyHandle,
    /// 0 makes the region follow the anchor's position but not its rotation.
    pub anchorRotates: RxBool,
    pub a: RxVector,
    pub b: RxVector,
    pub extent: RxReal,
    pub pose: RxPose,
    pub shape: *const RxSharedShape,
    pub planes: RxPlaneView,
}

/// A borrowed array of regions.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxRegionView {
    pub data: *const RxRegion,
    pub count: usize,
}

c_infallible!(
    /// A box that matches must touch.
    fn AabbRegion(mins: RxVector, maxs: RxVector) -> RxRegion {
        RxRegion { a: mins, b: maxs, ..RxRegion::of_kind(RX_REGION_AABB) }
    }

    /// A ball that matches must touch.
    fn BallRegion(center: RxVector, radius: RxReal) -> RxRegion {
        RxRegion { a: center, extent: radius, ..RxRegion::of_kind(RX_REGION_BALL) }
    }

    /// A ray that matches must touch. `max_toi` counts multiples of `direction`.
    fn RayRegion(origin: RxVector, direction: RxVector, max_toi: RxReal) -> RxRegion {
        RxRegion { a: origin, b: direction, extent: max_toi, ..RxRegion::of_kind(RX_REGION_RAY) }
    }

    /// A shape that matches must touch. The region borrows it.
    fn ShapeRegion(shape: *const RxSharedShape, pose: RxPose) -> RxRegion {
        RxRegion { shape, pose, ..RxRegion::of_kind(RX_REGION_SHAPE) }
    }

    /// A frustum that matches must touch. The region borrows the planes.
    fn FrustumRegion(planes: RxPlaneView) -> RxRegion {
        RxRegion { planes, ..RxRegion::of_kind(RX_REGION_FRUSTUM) }
    }
);

impl RxPlane {
    pub(in crate::capi) fn checked(self) -> Result<Plane> {
        let normal = self.normal.checked("normal")?;
        let scale = normal.abs().max_element();
        if scale == 0.0 {
            return Err(Error::invalid("normal", "must not be zero"));
        }
        // In two stages, since the square of a very long or short normal is out of range.
        let length = (normal / scale).length();
        let offset = error::finite("offset", self.offset)? / scale / length;
        Ok(Plane { normal: normal / scale / length, offset: offset.clamp(Real::MIN, Real::MAX) })
    }
}

impl RxRegion {
    fn of_kind(kind: u32) -> Self {
        Self {
            kind,
            role: RX_ROLE_ALL,
            boundsOnly: false.into(),
            anchor: RxRigidBodyHandle::default(),
            anchorRotates: true.into(),
            a: RxVector::default(),
            b: RxVector::default(),
            extent: 0.0,
            pose: Pose::IDENTITY.into(),
            shape: ptr::null(),
            planes: RxPlaneView { data: ptr::null(), count: 0 },
        }
    }

    /// Appends a frustum's planes to `planes`. Errors name the field.
    ///
    /// # Safety
    /// A frustum's view points to as many planes as it says, and no other thread frees the shape.
    #[inline]
    pub(super) unsafe fn checked(&self, scope: Scope, planes: &mut Vec<Plane>) -> Result<Region> {
        let rotates = self.anchorRotates.checked("anchorRotates")?;
        let body = optional_handle("anchor", self.anchor, scope.world)?;
        if body.is_some() {
            self.anchor.resolve("anchor", scope.world, &scope.objects.bodies)?;
        }
        Ok(Region {
            role: choice("role", self.role, &[Role::All, Role::Any, Role::None])?,
            bounds_only: self.boundsOnly.checked("boundsOnly")?,
            anchor: body.map(|body| Anchor { body, rotates }),
            // SAFETY: the caller's promise.
            geometry: unsafe { self.geometry(planes) }?,
        })
    }

    /// # Safety
    /// As `checked`.
    #[inline]
    unsafe fn geometry(&self, planes: &mut Vec<Plane>) -> Result<Geometry> {
        Ok(match self.kind {
            RX_REGION_AABB => {
                let (mins, maxs) = (self.a.checked("a")?, self.b.checked("b")?);
                if mins.cmpgt(maxs).any() {
                    return Err(Error::invalid(
                        "a",
                        format_args!("must not exceed b: the box from {mins} to {maxs} is reversed"),
                    ));
                }
                Geometry::Box(Aabb::new(mins, maxs))
            }
            RX_REGION_BALL => Geometry::Ball {
                center: self.a.checked("a")?,
                radius: error::non_negative("extent", self.extent)?,
            },
            RX_REGION_RAY => {
                let (origin, direction) = (self.a.checked("a")?, self.b.checked("b")?);
                if self.b == RxVector::default() {
                    return Err(Error::invalid("b", "is the ray's direction, and must not be zero"));
                }
                Geometry::Ray {
                    origin,
                    direction,
                    max_toi: error::limit("extent", self.extent)?.lesser(Real::MAX),
                }
            }
            RX_REGION_SHAPE => Geometry::Shape {
                // SAFETY: the caller's promise, and the shape is retained before any callback runs.
                shape: unsafe { RxSharedShape::get("shape", self.shape) }?.clone(),
                pose: self.pose.checked("pose")?,
            },
            RX_REGION_FRUSTUM => {
                let first = planes.len();
                // SAFETY: the caller's promise.
                let given = unsafe { slice("planes", self.planes.data, self.planes.count) }?;
                for (at, plane) in given.iter().enumerate() {
                    planes.push(plane.checked().map_err(|error| error.within(format_args!("planes[{at}]")))?);
                }
                Geometry::Frustum(first..planes.len())
            }
            other => {
                return Err(Error::invalid(
                    "kind",
                    format_args!("must be from 0 to {RX_REGION_FRUSTUM}, got {other}"),
                ));
            }
        })
    }
}

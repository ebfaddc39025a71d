//! Shared shapes: geometry that C owns by pointer and that any number of colliders can use.

mod constructors;
mod desc;
mod views;

use std::sync::Arc;

pub use desc::*;

use super::prelude::*;
use crate::shape::{Shape, SharedShape};

/// A counted reference to geometry that never changes, so threads and worlds may share it. Each function
/// that returns one gives a reference of its own, to be released with rxFreeSharedShape.
pub struct RxSharedShape;

static SHAPES: Owned<RxSharedShape, SharedShape> = Owned::new(TokenKind::Shape);

impl RxSharedShape {
    /// Hands a reference over to C.
    pub fn create(shape: SharedShape) -> Result<*mut Self> {
        SHAPES.create(shape)
    }

    /// # Safety
    /// The shape is not freed while the reference is in use: clone it before running a callback.
    #[inline]
    pub unsafe fn get<'a>(argument: &'static str, pointer: *const Self) -> Result<&'a SharedShape> {
        // SAFETY: the caller's promise.
        unsafe { SHAPES.get(argument, pointer) }
    }
}

fn share(shape: Result<Shape>) -> Result<*mut RxSharedShape> {
    RxSharedShape::create(Arc::new(shape?))
}

c_functions!(
    /// Releases one reference. Colliders and compounds keep their own. NULL is allowed.
    fn FreeSharedShape(object: *mut RxSharedShape) -> RxStatus {
        SHAPES.free("object", object)
    }

    /// Another reference to the same geometry.
    fn SharedShape_Clone(object: *const RxSharedShape) -> *mut RxSharedShape {
        // SAFETY: no callback runs, and C does not free a shape that is in use.
        RxSharedShape::create(unsafe { RxSharedShape::get("object", object) }?.clone())
    }

    /// The shape with each point multiplied by `scale`, where a negative factor mirrors. A mesh or polyline
    /// shares its vertices and tree with `shape`, which may then be freed. RX_UNSUPPORTED if the result is no
    /// shape of the same kind, as for a ball with unequal factors.
    fn ScaledSharedShape(shape: *const RxSharedShape, scale: RxVector) -> *mut RxSharedShape {
        // SAFETY: no callback runs, and C does not free a shape that is in use.
        RxSharedShape::create(Shape::scaled(unsafe { RxSharedShape::get("shape", shape) }?, scale.into())?)
    }

    /// The world-space box around the shape at `pose`.
    fn SharedShape_ComputeAabb(shape: *const RxSharedShape, pose: RxPose) -> RxAabb {
        // SAFETY: no callback runs, and C does not free a shape that is in use.
        Ok(unsafe { RxSharedShape::get("shape", shape) }?.aabb(&pose.checked("pose")?).into())
    }

    /// In the shape's frame. Surfaces, half-spaces and the borders of round shapes weigh nothing.
    fn SharedShape_MassProperties(shape: *const RxSharedShape, density: RxReal) -> RxMassProperties {
        // SAFETY: no callback runs, and C does not free a shape that is in use.
        let shape = unsafe { RxSharedShape::get("shape", shape) }?;
        Ok(shape.mass_properties(error::non_negative("density", density)?).into())
    }

    /// Whether a world-space point is in or on the shape at `pose`. A 3D mesh or a polyline has an inside
    /// only if it is oriented.
    fn SharedShape_ContainsPoint(shape: *const RxSharedShape, pose: RxPose, point: RxVector) -> RxBool {
        // SAFETY: no callback runs, and C does not free a shape that is in use.
        let shape = unsafe { RxSharedShape::get("shape", shape) }?;
        Ok(shape.view().contains_point(&pose.checked("pose")?, point.checked("point")?).into())
    }
);

//! Which part of a collider a hit was on.

use super::scratch::{ScratchPool, with_scratch};
use crate::capi::prelude::*;
use crate::capi::shape::RxSharedShape;

/// In place of a part's number, where there is none.
pub const RX_NO_PART: u32 = 0xFFFF_FFFF;

/// A part of a compound, as its child numbers it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxChildPart {
    /// The index among the children that the compound was made from.
    pub child: u32,
    /// 0 if the child is convex.
    pub part: u32,
}

thread_local! {
    static PARTS: ScratchPool<Vec<u32>> = const { ScratchPool::new(Vec::new()) };
}

c_object_getters!(
    /// The part (triangle, segment, voxel or convex child) that is nearest to `point`, numbered as by
    /// rxCollider_SetPartMaterials. Given the point of a ray's hit, a cast's `witness1`, a projection or a contact,
    /// it is the part that was hit. 0 for a convex shape, and RX_NO_PART for a voxel grid that is empty.
    fn Collider_PartAtPoint(scope: Scope, handle: RxColliderHandle, point: RxVector) -> u32 {
        let (collider, point) = (scope.collider(handle)?, point.checked("point")?);
        Ok(collider.shape_ref().part_at(&collider.pose, point).unwrap_or(RX_NO_PART))
    }

    /// Lists the parts that `shape` touches at `pose`, each once and in rising order.
    fn Collider_PartsTouchingShape(
        scope: Scope,
        handle: RxColliderHandle,
        pose: RxPose,
        shape: *const RxSharedShape,
        buffer: *mut u32,
        capacity: usize,
    ) -> Count {
        let (collider, pose) = (scope.collider(handle)?, pose.checked("pose")?);
        // SAFETY: no callback runs while the shape is borrowed.
        let shape = unsafe { RxSharedShape::get("shape", shape) }?;
        // SAFETY: C passes NULL or room for `capacity` values.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        Ok(with_scratch(&PARTS, |parts| {
            collider.shape.parts_touching(shape, &collider.pose.inv_mul(&pose), parts);
            output.fill_counted(parts.len(), parts.iter().copied())
        }))
    }

    /// Which child of a compound has this part, and that child's own number for it. Any other shape is its own
    /// child 0.
    fn Collider_ChildOfPart(scope: Scope, handle: RxColliderHandle, part: u32) -> RxChildPart {
        let shape = &scope.collider(handle)?.shape;
        let count = shape.part_count();
        if part >= count {
            return Err(Error::invalid("part", format_args!("must be below {count}, got {part}")));
        }
        let (child, part) = shape.child_of_part(part);
        Ok(RxChildPart { child, part })
    }
);

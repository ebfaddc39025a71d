//! The marker bits that selectors and observers test.

use crate::capi::prelude::*;

c_object_getters!(
    /// The collider's own tags, without its parent's. 0 at first.
    fn Collider_Tags(scope: Scope, handle: RxColliderHandle) -> u64 {
        Ok(scope.collider(handle)?.tags)
    }

    /// The body's tags. 0 at first.
    fn RigidBody_Tags(scope: Scope, handle: RxRigidBodyHandle) -> u64 {
        Ok(scope.body(handle)?.tags)
    }
);

c_functions!(
    /// Replaces the collider's 64 tag bits, whose meaning is yours. They do not affect the simulation.
    fn Collider_SetTags(handle: RxColliderHandle, tags: u64) -> RxStatus {
        write(handle, |world| world.collider_mut(handle.local()).map(|mut editor| editor.set_tags(tags)))
    }

    /// Replaces the body's tags. To selectors and observers, each of its colliders carries them too.
    fn RigidBody_SetTags(handle: RxRigidBodyHandle, tags: u64) -> RxStatus {
        write(handle, |world| world.body_mut(handle.local()).map(|mut editor| editor.set_tags(tags)))
    }
);

//! The bodies that a step moved, for a host that copies poses to a scene of its own.

use crate::capi::prelude::*;

/// A body that the last step moved, as it is now.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxMovedRigidBody {
    pub body: RxRigidBodyHandle,
    pub user_data: RxUserData,
    pub position: RxPose,
    /// 1 if it has fallen asleep, so that the next step will not list it unless it wakes.
    pub sleeping: RxBool,
}

c_functions!(
    /// Lists the bodies that were awake in the last step, those that fell asleep in it included, and leaves
    /// out any removed since. The cost is in proportion to their number.
    fn MovedRigidBodies(world: *const RxWorld, buffer: *mut RxMovedRigidBody, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        read(world, |engine| {
            Ok(output.fill(engine.moved_bodies().map(|(handle, body)| RxMovedRigidBody {
                body: RxRigidBodyHandle::new(world.cast_mut(), handle),
                user_data: body.user_data.into(),
                position: body.pose.into(),
                sleeping: body.sleeping.into(),
            })))
        })
    }
);

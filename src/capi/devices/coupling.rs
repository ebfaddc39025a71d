//! Couplings in C.

use super::{DeviceHandle, RxCoordinate, insert, list, remove};
use crate::capi::handle::RxCouplingHandle;
use crate::capi::prelude::*;
use crate::joint::Compliance;
use crate::robotics::{Coupling, DeviceKind};

/// Holds one coordinate to a polynomial of another. Forces pass both ways.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxCouplingDesc {
    pub follower: RxCoordinate,
    /// With only invalid handles, the follower is held at the polynomial's constant.
    pub leader: RxCoordinate,
    /// Lowest power first.
    pub polynomial: [RxReal; 5],
}

impl DeviceHandle for RxCouplingHandle {
    fn is_own(kind: &DeviceKind) -> bool {
        matches!(kind, DeviceKind::Coupling(_))
    }
}

c_infallible!(
    /// Describes `follower = ratio * leader + offset`.
    fn LinearCouplingDesc(
        follower: RxCoordinate,
        leader: RxCoordinate,
        ratio: RxReal,
        offset: RxReal,
    ) -> RxCouplingDesc {
        RxCouplingDesc { follower, leader, polynomial: [offset, ratio, 0.0, 0.0, 0.0] }
    }
);

c_functions!(
    /// Adds a coupling, and wakes its bodies. It is removed with any of its joints or tendons.
    fn InsertCoupling(world: *mut RxWorld, desc: *const RxCouplingDesc) -> RxCouplingHandle {
        // SAFETY: the caller gives a readable value.
        let &RxCouplingDesc { follower, leader, polynomial } = unsafe { required("desc", desc) }?;
        insert(world, |scope| {
            let follower = follower.checked(scope).map_err(|error| error.within("follower"))?;
            let leader = leader.optional(scope).map_err(|error| error.within("leader"))?;
            Ok(DeviceKind::Coupling(Coupling {
                follower,
                leader,
                origins: [0.0; 2],
                polynomial,
                compliance: Compliance::RIGID,
            }))
        })
    }

    /// Removes a coupling, and wakes its bodies.
    fn RemoveCoupling(handle: RxCouplingHandle) -> RxStatus {
        remove(handle)
    }

    /// Lists every coupling, by index.
    fn CouplingHandles(world: *const RxWorld, buffer: *mut RxCouplingHandle, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe { list(world, buffer, capacity) }
    }

    /// What it exerted on the follower at the end of the last step.
    fn Coupling_Force(handle: RxCouplingHandle) -> RxReal {
        look(handle, |scope| Ok(scope.device("handle", handle)?.forces.total))
    }
);

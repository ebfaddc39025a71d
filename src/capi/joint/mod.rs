//! Joints in C: their description, and the insertion, reading and removal of impulse joints.

mod desc;
mod dynamics;
pub mod multibody;
mod readings;
mod rotation_drive;
mod setters;

pub use desc::*;
pub use readings::*;

use super::handle::RxImpulseJointHandle;
use super::prelude::*;
use crate::arena::NO_SLOT;
use crate::joint::Joint;

/// The two bodies of a joint, in the order in which they were given. `body1` is invalid for a joint to the world.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxJointBodies {
    pub body1: RxRigidBodyHandle,
    pub body2: RxRigidBodyHandle,
}

/// What a joint gave body 1 at the end of a step, over one nominal substep, in the axes of frame 1. Body 2 got
/// the opposite.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxJointImpulses {
    /// From the locked linear axes.
    pub linear: RxVector,
    /// From the locked angular axes, about the anchor.
    pub angular: RxAngVector,
    /// By RX_AXIS_* index.
    pub limits: [RxReal; RX_JOINT_DOF_COUNT],
    /// By RX_AXIS_* index.
    pub motors: [RxReal; RX_JOINT_DOF_COUNT],
}

impl<'a> Scope<'a> {
    fn impulse_joint(self, handle: RxImpulseJointHandle) -> Result<&'a Joint> {
        handle.resolve("handle", self.world, &self.objects.joints.impulse)
    }

    pub fn joint_bodies(self, joint: &Joint) -> RxJointBodies {
        let [body1, body2] = joint.bodies.map(|slot| self.body_handle((slot != NO_SLOT).then_some(slot)));
        RxJointBodies { body1, body2 }
    }
}

c_functions!(
    /// Joins two different bodies of one world, and wakes both. `joint` is not kept.
    fn InsertImpulseJoint(
        body1: RxRigidBodyHandle,
        body2: RxRigidBodyHandle,
        joint: *const RxJointDesc,
    ) -> RxImpulseJointHandle {
        write(("body1", body1), |world| {
            // SAFETY: the caller gives a readable value.
            let desc =
                unsafe { required("joint", joint) }?.checked().map_err(|error| error.within("joint"))?;
            let joint = world.insert_joint(body1.local(), body2.within("body2", body1.world)?, &desc)?;
            Ok(RxImpulseJointHandle::new(body1.world, joint))
        })
    }

    /// Joins a body to the world, and wakes it. It is body 2, and `localFrame1` is in the world's frame.
    /// `contactsEnabled` has no effect.
    fn InsertImpulseJointToWorld(body: RxRigidBodyHandle, joint: *const RxJointDesc) -> RxImpulseJointHandle {
        write(("body", body), |world| {
            // SAFETY: the caller gives a readable value.
            let desc =
                unsafe { required("joint", joint) }?.checked().map_err(|error| error.within("joint"))?;
            Ok(RxImpulseJointHandle::new(body.world, world.insert_joint_to_world(body.local(), &desc)?))
        })
    }

    /// Removes a joint. `wake_up` wakes both of its bodies.
    fn RemoveImpulseJoint(handle: RxImpulseJointHandle, wake_up: RxBool) -> RxStatus {
        write(handle, |world| world.remove_joint(handle.local(), wake_up.checked("wake_up")?))
    }

    /// How many impulse joints there are, disabled ones included.
    fn ImpulseJointCount(world: *const RxWorld) -> usize {
        look(world, |scope| Ok(scope.objects.joints.impulse.len()))
    }

    /// Lists every impulse joint, by slot.
    fn ImpulseJointHandles(
        world: *const RxWorld,
        buffer: *mut RxImpulseJointHandle,
        capacity: usize,
    ) -> Count {
        look(world, |scope| {
            // SAFETY: the caller gives a buffer of this capacity.
            let output = unsafe { Output::new("buffer", buffer, capacity) }?;
            let joints = &scope.objects.joints.impulse;
            let handles = joints.iter().map(|(handle, _)| RxImpulseJointHandle::new(scope.world, handle));
            Ok(output.fill_counted(joints.len(), handles))
        })
    }

    /// The bodies that it joins.
    fn ImpulseJoint_Bodies(handle: RxImpulseJointHandle) -> RxJointBodies {
        look(handle, |scope| Ok(scope.joint_bodies(scope.impulse_joint(handle)?)))
    }

    /// All of its settings.
    fn ImpulseJoint_Desc(handle: RxImpulseJointHandle) -> RxJointDesc {
        look(handle, |scope| Ok((&scope.impulse_joint(handle)?.full_desc()).into()))
    }

    /// Replaces all of its settings, and forgets the impulses of its limits and motors. `wake_up` wakes both
    /// of its bodies.
    fn ImpulseJoint_SetDesc(
        handle: RxImpulseJointHandle,
        desc: *const RxJointDesc,
        wake_up: RxBool,
    ) -> RxStatus {
        write(handle, |world| {
            let present = &world.objects().joint(handle.local())?.full_desc();
            // SAFETY: the caller gives a readable value.
            let desc = unsafe { required("desc", desc) }?;
            let desc = desc.replacing(present).map_err(|error| error.within("desc"))?;
            world.set_joint_desc(handle.local(), &desc, wake_up.checked("wake_up")?)
        })
    }

    /// The caller's own 128 bits.
    fn ImpulseJoint_UserData(handle: RxImpulseJointHandle) -> RxUserData {
        look(handle, |scope| Ok(scope.impulse_joint(handle)?.desc.user_data.into()))
    }

    /// Its impulses at the end of the latest step that moved it; zero before the first. For forces, divide by
    /// the nominal substep: dt over the sum of numSolverIterations and its island's additional ones, however
    /// many substeps were taken.
    fn ImpulseJoint_Impulses(handle: RxImpulseJointHandle) -> RxJointImpulses {
        look(handle, |scope| {
            let impulses = scope.impulse_joint(handle)?.impulses(&scope.objects.bodies);
            Ok(RxJointImpulses {
                linear: impulses.linear.into(),
                angular: angular_to_c(impulses.angular),
                limits: impulses.limits,
                motors: impulses.motors,
            })
        })
    }
);

//! Multibody joints in C. A joint is known by its child, whose handle it copies.

use super::{RxJointBodies, RxJointDesc};
use crate::articulation::IkGoal;
use crate::capi::base::context::as_callback;
use crate::capi::handle::RxMultibodyJointHandle;
use crate::capi::prelude::*;
use crate::joint::{ALL_AXES, Joint};

/// The RX_MULTIBODY_* bits are options for inserting a robot. With this one, no force changes its joints' rates.
pub const RX_MULTIBODY_JOINTS_ARE_KINEMATIC: u8 = 1;
/// No two bodies of one of its trees collide, unless its file makes a pair of their geoms.
pub const RX_MULTIBODY_DISABLE_SELF_CONTACTS: u8 = 2;
/// Leaves out its equalities and mimic joints.
pub const RX_MULTIBODY_SKIP_LOOP_CLOSURES: u8 = 4;
/// Leaves out the dry friction of its joints and tendons. Springs, damping and actuators stay.
pub const RX_MULTIBODY_SKIP_JOINT_MOTORS: u8 = 8;
/// Leaves out the limits of its joints and tendons.
pub const RX_MULTIBODY_SKIP_JOINT_LIMITS: u8 = 16;
/// Leaves out the springs of its joints and tendons.
pub const RX_MULTIBODY_SKIP_JOINT_SPRINGS: u8 = 32;

/// How inverse kinematics searches.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxInverseKinematicsOptions {
    /// Not negative. More is steadier near a straightened limb, and needs more iterations.
    pub damping: RxReal,
    /// At most 2^20.
    pub max_iters: usize,
    /// The world's axes along and about which the target counts, with bit `1 << RX_AXIS_*` for each.
    pub constrained_axes: u8,
    /// The search ends within this distance of the target, if it is within `epsilon_angular` too.
    pub epsilon_linear: RxReal,
    /// In radians.
    pub epsilon_angular: RxReal,
}

/// Whether inverse kinematics may move the joint whose child is `body`, or `body` itself if it is the root.
/// It must not change the world.
pub type RxIkJointCanMove =
    Option<unsafe extern "C" fn(user_data: *mut c_void, body: RxRigidBodyHandle) -> RxBool>;

impl<'a> Scope<'a> {
    pub(super) fn multibody_joint(self, handle: RxMultibodyJointHandle) -> Result<&'a Joint> {
        Ok(&self.objects.joints[self.objects.link_id(handle.local())?])
    }
}

c_infallible!(
    /// Ten iterations with a damping of 1, towards the whole pose.
    fn DefaultInverseKinematicsOptions() -> RxInverseKinematicsOptions {
        RxInverseKinematicsOptions {
            damping: 1.0,
            max_iters: 10,
            constrained_axes: ALL_AXES,
            epsilon_linear: 0.001,
            epsilon_angular: 0.001,
        }
    }
);

c_functions!(
    /// Makes `body2` a child of `body1`, and wakes both. A second parent or a loop is RX_INVALID_ARGUMENT. The
    /// joint's coordinates start at zero, and the next step moves the child to match. It has no damping until
    /// rxMultibodyJoint_SetDynamics gives it some.
    fn InsertMultibodyJoint(
        body1: RxRigidBodyHandle,
        body2: RxRigidBodyHandle,
        joint: *const RxJointDesc,
    ) -> RxMultibodyJointHandle {
        write(("body1", body1), |world| {
            // SAFETY: the caller gives a readable value.
            let desc =
                unsafe { required("joint", joint) }?.checked().map_err(|error| error.within("joint"))?;
            world.insert_link(body1.local(), body2.within("body2", body1.world)?, &desc)?;
            Ok(RxMultibodyJointHandle::new(body1.world, body2.local()))
        })
    }

    /// Removes a joint, which makes its child the root of what hangs from it. `wake_up` wakes both bodies.
    fn RemoveMultibodyJoint(handle: RxMultibodyJointHandle, wake_up: RxBool) -> RxStatus {
        write(handle, |world| world.remove_link(handle.local(), wake_up.checked("wake_up")?))
    }

    /// How many multibody joints there are, disabled ones included.
    fn MultibodyJointCount(world: *const RxWorld) -> usize {
        look(world, |scope| Ok(scope.objects.joints.link_count()))
    }

    /// Lists every multibody joint, by index.
    fn MultibodyJointHandles(
        world: *const RxWorld,
        buffer: *mut RxMultibodyJointHandle,
        capacity: usize,
    ) -> Count {
        look(world, |scope| {
            // SAFETY: the caller gives a buffer of this capacity.
            let output = unsafe { Output::new("buffer", buffer, capacity) }?;
            let (joints, bodies) = (&scope.objects.joints, scope.objects.bodies.iter());
            let children = bodies.filter(|(body, _)| joints.link(body.slot).is_some());
            let handles = children.map(|(body, _)| RxMultibodyJointHandle::new(scope.world, body));
            Ok(output.fill_counted(joints.link_count(), handles))
        })
    }

    /// The parent, then the child.
    fn MultibodyJoint_Bodies(handle: RxMultibodyJointHandle) -> RxJointBodies {
        look(handle, |scope| Ok(scope.joint_bodies(scope.multibody_joint(handle)?)))
    }

    /// All of its settings.
    fn MultibodyJoint_Desc(handle: RxMultibodyJointHandle) -> RxJointDesc {
        look(handle, |scope| Ok((&scope.multibody_joint(handle)?.full_desc()).into()))
    }

    /// Replaces its settings, of which `lockedAxes` must stay the same. It keeps its dynamics, its applied
    /// forces and its coordinates, so new frames move and wake the child. `wake_up` wakes both bodies.
    fn MultibodyJoint_SetDesc(
        handle: RxMultibodyJointHandle,
        desc: *const RxJointDesc,
        wake_up: RxBool,
    ) -> RxStatus {
        write(handle, |world| {
            let present = Scope { world: handle.world, objects: world.objects() }.multibody_joint(handle)?;
            // SAFETY: the caller gives a readable value.
            let desc = unsafe { required("desc", desc) }?;
            let desc = desc.replacing(&present.full_desc()).map_err(|error| error.within("desc"))?;
            world.set_link_desc(handle.local(), &desc, wake_up.checked("wake_up")?)
        })
    }

    /// The degrees of freedom of the whole multibody. Lists have the root's first, then each joint's free axes
    /// in the order of insertion, with no joint before its parent's. A root that is not dynamic has none
    /// after the multibody's first step.
    fn MultibodyJoint_Ndofs(handle: RxMultibodyJointHandle) -> usize {
        read(handle, |world| Ok(world.multibody(handle.local())?.ndofs))
    }

    /// Lists the rate of each degree of freedom of the whole multibody.
    fn MultibodyJoint_GeneralizedVelocity(
        handle: RxMultibodyJointHandle,
        buffer: *mut RxReal,
        capacity: usize,
    ) -> Count {
        read(handle, |world| {
            // SAFETY: the caller gives a buffer of this capacity.
            let output = unsafe { Output::new("buffer", buffer, capacity) }?;
            let objects = world.objects();
            let rates = world.multibody(handle.local())?.velocities(&objects.joints, &objects.bodies);
            Ok(output.fill(rates.iter().copied()))
        })
    }

    /// Sets the rate of each degree of freedom, and with it the bodies' velocities. It wakes those that change.
    fn MultibodyJoint_SetGeneralizedVelocity(
        handle: RxMultibodyJointHandle,
        values: *const RxReal,
        count: usize,
    ) -> RxStatus {
        // SAFETY: the caller gives this many values.
        let values = unsafe { slice("values", values, count) }?;
        write(handle, |world| world.set_generalized_velocity(handle.local(), values))
    }

    /// Adds one number to each degree of freedom, whole turns included. The bodies move and wake at once, and
    /// the rates stay.
    fn MultibodyJoint_ApplyDisplacements(
        handle: RxMultibodyJointHandle,
        displacements: *const RxReal,
        count: usize,
    ) -> RxStatus {
        // SAFETY: the caller gives this many values.
        let displacements = unsafe { slice("displacements", displacements, count) }?;
        write(handle, |world| world.displace_multibody(handle.local(), displacements))
    }

    /// Improves `displacements`, one for each degree of freedom, so that applying them takes the joint's child
    /// towards `target`. Start from zeros. It moves nothing, and heeds no limits or contacts. NULL `options`
    /// are the defaults, and a NULL `can_move` lets everything move.
    fn MultibodyJoint_InverseKinematics(
        handle: RxMultibodyJointHandle,
        options: *const RxInverseKinematicsOptions,
        target: RxPose,
        can_move: RxIkJointCanMove,
        user_data: *mut c_void,
        displacements: *mut RxReal,
        count: usize,
    ) -> RxStatus {
        look(handle, |scope| {
            // SAFETY: the caller gives options or NULL, and this many values. They are copied before any callback.
            let (options, guess) = unsafe {
                (
                    optional("options", options)?.copied(),
                    slice("displacements", displacements, count)?.to_vec(),
                )
            };
            let options = options.unwrap_or(DefaultInverseKinematicsOptions());
            let goal = IkGoal {
                body: scope.multibody_joint(handle)?.bodies[1],
                target: target.checked("target")?,
                constrained: options.constrained_axes,
                damping: options.damping,
                max_iterations: options.max_iters,
                linear_tolerance: options.epsilon_linear,
                angular_tolerance: options.epsilon_angular,
            };
            goal.check().map_err(|error| error.within("options"))?;
            let result = goal.solve(&scope.objects.joints, &scope.objects.bodies, &guess, |slot| {
                // SAFETY: the caller gives a function of this type.
                let ask = |callback: unsafe extern "C" fn(_, _) -> RxBool| unsafe {
                    callback(user_data, scope.body_handle(Some(slot)))
                };
                can_move.is_none_or(|callback| as_callback(|| ask(callback)).0 != 0)
            })?;
            // SAFETY: the caller's values may be written too.
            unsafe { Output::new("displacements", displacements, count) }?.fill(result.into_iter());
            Ok(())
        })
    }
);

//! PD and PID controllers from C.

use std::sync::{Mutex, PoisonError};

use crate::capi::prelude::*;
use crate::control::pid::{Axes, Pd, PerAxis, Pid, PidTarget};

/// Controls movement along the world's X axis.
pub const RX_AXES_MASK_LIN_X: u32 = 1;
/// Controls movement along the world's Y axis.
pub const RX_AXES_MASK_LIN_Y: u32 = 2;
/// Controls movement along the world's Z axis.
#[cfg(feature = "dim3")]
pub const RX_AXES_MASK_LIN_Z: u32 = 4;
/// Controls rotation about the world's X axis.
#[cfg(feature = "dim3")]
pub const RX_AXES_MASK_ANG_X: u32 = 8;
/// Controls rotation about the world's Y axis.
#[cfg(feature = "dim3")]
pub const RX_AXES_MASK_ANG_Y: u32 = 16;
/// Controls rotation about the world's Z axis, which is the only rotation in 2D.
pub const RX_AXES_MASK_ANG_Z: u32 = 32;

/// A PD controller that also sums the pose error over time, and so overcomes a steady load.
pub struct RxPidController;

/// For each world axis, the factors of the pose error (kp), its integral (ki) and the velocity error (kd).
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxPidGains {
    pub lin_kp: RxVector,
    pub lin_ki: RxVector,
    pub lin_kd: RxVector,
    pub ang_kp: RxAngVector,
    pub ang_ki: RxAngVector,
    pub ang_kd: RxAngVector,
}

/// For each world axis, the factors of the pose error (kp) and the velocity error (kd).
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct RxPdController {
    pub lin_kp: RxVector,
    pub lin_kd: RxVector,
    pub ang_kp: RxAngVector,
    pub ang_kd: RxAngVector,
    /// RX_AXES_MASK_* bits. The other axes get no correction.
    pub axes: u32,
}

/// What to add to a body's velocities, in the world's frame.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxVelocityCorrection {
    pub linear: RxVector,
    /// In radians a second.
    pub angularVelocity: RxAngVector,
}

/// All that a PID controller carries from one correction to the next: the pose error summed over time.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxPidState {
    pub lin_integral: RxVector,
    pub ang_integral: RxAngVector,
}

static CONTROLLERS: Owned<RxPidController, Mutex<Pid>> = Owned::new(TokenKind::PidController);

fn with<R>(controller: *const RxPidController, action: impl FnOnce(&mut Pid) -> Result<R>) -> Result<R> {
    // SAFETY: no callback runs while the reference is in use.
    let pid = unsafe { CONTROLLERS.get("controller", controller) }?;
    action(&mut pid.lock().unwrap_or_else(PoisonError::into_inner))
}

fn per_axis(names: [&'static str; 2], along: RxVector, about: RxAngVector) -> Result<PerAxis> {
    Ok(PerAxis::new(along.checked(names[0])?, angular(names[1], about)?))
}

fn parts(value: PerAxis) -> (RxVector, RxAngVector) {
    (value.linear().into(), angular_to_c(value.angular()))
}

fn target(pose: RxPose, linvel: RxVector, angvel: RxAngVector) -> Result<PidTarget> {
    Ok(PidTarget {
        pose: pose.checked("target_pose")?,
        linvel: linvel.checked("target_linvel")?,
        angvel: angular("target_angvel", angvel)?,
    })
}

impl RxPdController {
    fn checked(&self) -> Result<Pd> {
        Ok(Pd {
            kp: per_axis(["lin_kp", "ang_kp"], self.lin_kp, self.ang_kp)?,
            kd: per_axis(["lin_kd", "ang_kd"], self.lin_kd, self.ang_kd)?,
            axes: flags("axes", self.axes)?,
        })
    }
}

impl From<Pd> for RxPdController {
    fn from(pd: Pd) -> Self {
        let [(lin_kp, ang_kp), (lin_kd, ang_kd)] = [pd.kp, pd.kd].map(parts);
        Self { lin_kp, lin_kd, ang_kp, ang_kd, axes: pd.axes.bits().into() }
    }
}

impl RxPidGains {
    fn replacing(self, pid: &Pid) -> Result<Pid> {
        let Self { lin_kp, lin_ki, lin_kd, ang_kp, ang_ki, ang_kd } = self;
        let pd = RxPdController { lin_kp, lin_kd, ang_kp, ang_kd, ..pid.pd.into() }.checked()?;
        Ok(Pid { pd, ki: per_axis(["lin_ki", "ang_ki"], lin_ki, ang_ki)?, ..*pid })
    }
}

impl From<PerAxis> for RxVelocityCorrection {
    fn from(correction: PerAxis) -> Self {
        let (linear, angular) = parts(correction);
        Self { linear, angularVelocity: angular }
    }
}

c_infallible!(
    /// A controller of all axes, with a kp of 60 and a kd of 0.8.
    fn DefaultPdController() -> RxPdController {
        Pd::default().into()
    }
);

c_functions!(
    /// The change of velocity that takes `body` towards the target. It changes nothing itself.
    fn PdController_RigidBodyCorrection(
        controller: *const RxPdController,
        body: RxRigidBodyHandle,
        target_pose: RxPose,
        target_linvel: RxVector,
        target_angvel: RxAngVector,
    ) -> RxVelocityCorrection {
        // SAFETY: C promises that it points to a controller.
        let (pd, target) =
            (unsafe { checked_pd(controller) }?, target(target_pose, target_linvel, target_angvel)?);
        look(("body", body), |scope| Ok(pd.correction(find(scope, body)?, &target)?.into()))
    }

    /// As rxPdController_RigidBodyCorrection, from inside a callback.
    fn ReadPdController_RigidBodyCorrection(
        context: *const RxReadContext,
        controller: *const RxPdController,
        body: RxRigidBodyHandle,
        target_pose: RxPose,
        target_linvel: RxVector,
        target_angvel: RxAngVector,
    ) -> RxVelocityCorrection {
        // SAFETY: C promises that it points to a controller.
        let (pd, target) =
            (unsafe { checked_pd(controller) }?, target(target_pose, target_linvel, target_angvel)?);
        Scope::borrow(context, |scope| Ok(pd.correction(find(scope, body)?, &target)?.into()))
    }

    /// A controller of all axes, with a kp of 60, a ki of 1 and a kd of 0.8. Free it with rxFreePidController.
    fn NewPidController() -> *mut RxPidController {
        CONTROLLERS.create(Mutex::default())
    }

    /// Does nothing for NULL.
    fn FreePidController(controller: *mut RxPidController) -> RxStatus {
        CONTROLLERS.free("controller", controller)
    }

    /// The gains of all axes, whether they are on or off.
    fn PidController_Gains(controller: *const RxPidController) -> RxPidGains {
        with(controller, |pid| {
            let RxPdController { lin_kp, lin_kd, ang_kp, ang_kd, .. } = pid.pd.into();
            let (lin_ki, ang_ki) = parts(pid.ki);
            Ok(RxPidGains { lin_kp, lin_ki, lin_kd, ang_kp, ang_ki, ang_kd })
        })
    }

    /// Keeps the axes and the integrals.
    fn PidController_SetGains(controller: *mut RxPidController, gains: RxPidGains) -> RxStatus {
        with(controller, |pid| {
            *pid = gains.replacing(pid).map_err(|error| error.within("gains"))?;
            Ok(())
        })
    }

    /// The RX_AXES_MASK_* bits of the axes that are on.
    fn PidController_Axes(controller: *const RxPidController) -> u32 {
        with(controller, |pid| Ok(pid.pd.axes.bits().into()))
    }

    /// Takes RX_AXES_MASK_* bits. An axis that is off gets no correction, and its integral stands still.
    fn PidController_SetAxes(controller: *mut RxPidController, axes: u32) -> RxStatus {
        with(controller, |pid| {
            pid.pd.axes = flags::<Axes>("axes", axes)?;
            Ok(())
        })
    }

    /// Forgets the linear and angular errors that it has summed.
    fn PidController_ResetIntegrals(controller: *mut RxPidController) -> RxStatus {
        with(controller, |pid| {
            pid.integral = PerAxis::default();
            Ok(())
        })
    }

    /// What to save beside a checkpoint or a snapshot. The gains and axes are no part of it.
    fn PidController_State(controller: *const RxPidController) -> RxPidState {
        let (lin_integral, ang_integral) = with(controller, |pid| Ok(parts(pid.integral)))?;
        Ok(RxPidState { lin_integral, ang_integral })
    }

    /// Puts back a state, which may come from another controller.
    fn PidController_SetState(controller: *mut RxPidController, state: RxPidState) -> RxStatus {
        with(controller, |pid| {
            let names = ["state.lin_integral", "state.ang_integral"];
            pid.integral = per_axis(names, state.lin_integral, state.ang_integral)?;
            Ok(())
        })
    }

    /// Adds the pose error over `dt` seconds to the integrals, and gives the change of velocity that takes
    /// `body` towards the target. The body does not change.
    fn PidController_RigidBodyCorrection(
        controller: *mut RxPidController,
        dt: RxReal,
        body: RxRigidBodyHandle,
        target_pose: RxPose,
        target_linvel: RxVector,
        target_angvel: RxAngVector,
    ) -> RxVelocityCorrection {
        let target = target(target_pose, target_linvel, target_angvel)?;
        look(("body", body), |scope| correct(scope, controller, dt, body, &target))
    }

    /// As rxPidController_RigidBodyCorrection, from inside a callback.
    fn ReadPidController_RigidBodyCorrection(
        context: *const RxReadContext,
        controller: *mut RxPidController,
        dt: RxReal,
        body: RxRigidBodyHandle,
        target_pose: RxPose,
        target_linvel: RxVector,
        target_angvel: RxAngVector,
    ) -> RxVelocityCorrection {
        let target = target(target_pose, target_linvel, target_angvel)?;
        Scope::borrow(context, |scope| correct(scope, controller, dt, body, &target))
    }
);

/// # Safety
/// As `required`.
unsafe fn checked_pd(controller: *const RxPdController) -> Result<Pd> {
    // SAFETY: the caller's promise.
    unsafe { required("controller", controller) }?.checked().map_err(|error| error.within("controller"))
}

fn find(scope: Scope<'_>, body: RxRigidBodyHandle) -> Result<&crate::body::Body> {
    body.resolve("body", scope.world, &scope.objects.bodies)
}

fn correct(
    scope: Scope,
    controller: *mut RxPidController,
    dt: RxReal,
    body: RxRigidBodyHandle,
    target: &PidTarget,
) -> Result<RxVelocityCorrection> {
    with(controller, |pid| Ok(pid.correction(dt, find(scope, body)?, target)?.into()))
}

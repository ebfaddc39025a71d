//! The ray-cast vehicle from C.

use std::sync::{Arc, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::unless_busy;
use crate::capi::base::access::WorldArg;
use crate::capi::prelude::*;
use crate::capi::query::{QueryContext, RxQueryOptions, query_within};
use crate::control::vehicle::{Controls, Mount, Tuning, Vehicle, Wheel};

/// Carries one body, the chassis, on wheels that are rays.
pub struct RxDynamicRayCastVehicleController;

/// No field may be negative. The spring and the dampers are given for each unit of the chassis's mass.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct RxWheelTuning {
    /// The force for each unit of compression.
    pub suspension_stiffness: RxReal,
    /// The force for each unit of speed, while the suspension shortens.
    pub suspension_compression: RxReal,
    /// The force for each unit of speed, while it extends.
    pub suspension_damping: RxReal,
    /// Compression beyond this length adds no force.
    pub max_suspension_travel: RxReal,
    /// The tyre's coefficient of friction.
    pub friction_slip: RxReal,
    /// The most that the wheel bears.
    pub max_suspension_force: RxReal,
    /// From 0, where the tyre slides sideways freely, to 1, where it does not until its grip runs out.
    pub side_friction_stiffness: RxReal,
}

/// A wheel as the last update found it, in the world's frame.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct RxWheelState {
    pub center: RxVector,
    /// The unit direction in which the suspension extends.
    pub suspension: RxVector,
    /// Of unit length, and turned by the steering.
    pub axle: RxVector,
    /// How far it has rolled forwards, in radians.
    pub rotation: RxReal,
    /// The force with which the ground bears it.
    pub suspension_force: RxReal,
    pub suspension_length: RxReal,
    pub is_in_contact: RxBool,
    /// The invalid handle while it is in the air.
    pub ground_object: RxColliderHandle,
    pub contact_point: RxVector,
    pub contact_normal: RxVector,
}

impl RxWheelTuning {
    fn checked(&self) -> Result<Tuning> {
        Ok(Tuning {
            stiffness: error::non_negative("suspension_stiffness", self.suspension_stiffness)?,
            compression_damping: error::non_negative("suspension_compression", self.suspension_compression)?,
            extension_damping: error::non_negative("suspension_damping", self.suspension_damping)?,
            max_travel: error::non_negative("max_suspension_travel", self.max_suspension_travel)?,
            grip: error::non_negative("friction_slip", self.friction_slip)?,
            max_force: error::non_negative("max_suspension_force", self.max_suspension_force)?,
            side_stiffness: error::non_negative("side_friction_stiffness", self.side_friction_stiffness)?,
        })
    }
}

impl RxWheelState {
    fn new(world: *mut RxWorld, wheel: &Wheel) -> Self {
        let stance = &wheel.stance;
        Self {
            center: stance.center.into(),
            suspension: stance.direction.into(),
            axle: stance.axle.into(),
            rotation: wheel.rotation,
            suspension_force: wheel.load,
            suspension_length: stance.length,
            is_in_contact: stance.ground.is_some().into(),
            ground_object: stance
                .ground
                .map(|ground| RxColliderHandle::new(world, ground))
                .unwrap_or_default(),
            contact_point: stance.point.into(),
            contact_normal: stance.normal.into(),
        }
    }
}

/// Shared, so that a predicate may free the controller that is calling it.
struct Controller {
    chassis: RxRigidBodyHandle,
    vehicle: RwLock<Vehicle>,
}

// SAFETY: the handle's pointer is a token, which is never dereferenced.
unsafe impl Send for Controller {}
// SAFETY: as for `Send`.
unsafe impl Sync for Controller {}

static CONTROLLERS: Owned<RxDynamicRayCastVehicleController, Arc<Controller>> =
    Owned::new(TokenKind::Vehicle);

fn share(controller: *const RxDynamicRayCastVehicleController) -> Result<Arc<Controller>> {
    // SAFETY: the reference ends here.
    unsafe { CONTROLLERS.get("controller", controller) }.cloned()
}

impl Controller {
    fn read(&self) -> Result<RwLockReadGuard<'_, Vehicle>> {
        unless_busy(self.vehicle.try_read())
    }

    fn write(&self) -> Result<RwLockWriteGuard<'_, Vehicle>> {
        unless_busy(self.vehicle.try_write())
    }
}

c_infallible!(
    /// A soft suspension, and tyres that hardly ever slip.
    fn DefaultWheelTuning() -> RxWheelTuning {
        let tuning = Tuning::default();
        RxWheelTuning {
            suspension_stiffness: tuning.stiffness,
            suspension_compression: tuning.compression_damping,
            suspension_damping: tuning.extension_damping,
            max_suspension_travel: tuning.max_travel,
            friction_slip: tuning.grip,
            max_suspension_force: tuning.max_force,
            side_friction_stiffness: tuning.side_stiffness,
        }
    }
);

c_functions!(
    /// A vehicle without wheels, with Y up and X forward. Free it with rxFreeDynamicRayCastVehicleController.
    fn NewDynamicRayCastVehicleController(
        chassis: RxRigidBodyHandle,
    ) -> *mut RxDynamicRayCastVehicleController {
        look(("chassis", chassis), |scope| {
            chassis.resolve("chassis", scope.world, &scope.objects.bodies).map(drop)
        })?;
        CONTROLLERS
            .create(Arc::new(Controller { chassis, vehicle: RwLock::new(Vehicle::new(chassis.local())) }))
    }

    /// Leaves the chassis in its world. Does nothing for NULL.
    fn FreeDynamicRayCastVehicleController(controller: *mut RxDynamicRayCastVehicleController) -> RxStatus {
        CONTROLLERS.free("controller", controller)
    }

    /// Returns the wheel's index, counting from 0. Its suspension extends from `connection` along `direction`,
    /// and it rolls forwards along `axle` x `direction`. The vectors are in the chassis's frame.
    fn DynamicRayCastVehicleController_AddWheel(
        controller: *mut RxDynamicRayCastVehicleController,
        connection: RxVector,
        direction: RxVector,
        axle: RxVector,
        rest_length: RxReal,
        radius: RxReal,
        tuning: *const RxWheelTuning,
    ) -> usize {
        // SAFETY: C promises that it points to a tuning.
        let tuning =
            unsafe { required("tuning", tuning) }?.checked().map_err(|error| error.within("tuning"))?;
        let [connection, direction, axle] = [connection, direction, axle].map(Into::into);
        share(controller)?
            .write()?
            .add_wheel(Mount { connection, direction, axle, rest_length, radius }, tuning)
    }

    /// Names two different axes of the chassis, with 0, 1 and 2 for X, Y and Z.
    fn DynamicRayCastVehicleController_SetAxes(
        controller: *mut RxDynamicRayCastVehicleController,
        up: usize,
        forward: usize,
    ) -> RxStatus {
        share(controller)?.write()?.set_axes(up, forward)
    }

    /// These hold until they are set again. `steering` is in radians, counter-clockwise seen from above.
    /// `brake` is the most impulse that the brake gives in one update: its force times dt.
    fn DynamicRayCastVehicleController_SetWheelControls(
        controller: *mut RxDynamicRayCastVehicleController,
        index: usize,
        steering: RxReal,
        engine_force: RxReal,
        brake: RxReal,
    ) -> RxStatus {
        share(controller)?.write()?.set_controls(index, Controls { steering, engine_force, brake })
    }

    /// Applies the wheels' impulses for the next `dt` seconds. Call it before each step. The rays skip the
    /// chassis and what `options` leave out; NULL leaves out nothing. A predicate may use only rxRead* functions.
    fn DynamicRayCastVehicleController_UpdateVehicle(
        controller: *mut RxDynamicRayCastVehicleController,
        dt: RxReal,
        options: *const RxQueryOptions,
    ) -> RxStatus {
        let (controller, dt) = (share(controller)?, error::positive("dt", dt)?);
        let chassis = controller.chassis;
        write(("chassis", chassis), |world| {
            let scope = Scope { world: chassis.world(), objects: world.objects() };
            chassis.resolve("chassis", scope.world, &scope.objects.bodies)?;
            let mut vehicle = controller.write()?;
            let find_ground = |context: &QueryContext| vehicle.find_ground(scope.objects, &context.filter);
            // SAFETY: C passes NULL or valid options.
            unsafe { query_within(scope, "options", options, find_ground) }?;
            world.drive(&mut vehicle, dt)
        })
    }

    /// The chassis's speed along its forward axis when the last update began. It is negative in reverse.
    fn DynamicRayCastVehicleController_CurrentVehicleSpeed(
        controller: *const RxDynamicRayCastVehicleController,
    ) -> RxReal {
        Ok(share(controller)?.read()?.speed())
    }

    /// Lists the wheels in the order in which they were added. One that has had no update is all zeros, but
    /// for its invalid `ground_object`.
    fn DynamicRayCastVehicleController_Wheels(
        controller: *const RxDynamicRayCastVehicleController,
        buffer: *mut RxWheelState,
        capacity: usize,
    ) -> Count {
        // SAFETY: C promises that the buffer has this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        let controller = share(controller)?;
        let (vehicle, world) = (controller.read()?, controller.chassis.world());
        Ok(output.fill(vehicle.wheels().iter().map(|wheel| RxWheelState::new(world, wheel))))
    }
);

//! The ray-cast vehicle from C.

use std::sync::{Arc, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::unless_busy;
use crate::capi::base::access::WorldArg;
use crate::capi::prelude::*;
use crate::capi::query::{QueryContext, RxQueryOptions, query_within};
use crate::control::vehicle::{MIN_SLIP_SPEED, Mount, Tuning, Vehicle};
use crate::control::vehicle_state::{Controls, VehicleState, WheelState};
use crate::math::{Extremes, Real, real};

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
    /// The tyre's coefficient of friction. In a car, it is multiplied by the ground's.
    pub friction_slip: RxReal,
    /// The most that the spring and the damper bear. At a length of 0, a bump stop bears the rest.
    pub max_suspension_force: RxReal,
    /// From 0, where the tyre slides sideways freely, to 1, where it does not until its grip runs out.
    /// A car ignores it.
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
    /// Never negative.
    pub suspension_length: RxReal,
    pub is_in_contact: RxBool,
    /// The invalid handle while it is in the air.
    pub ground_object: RxColliderHandle,
    pub contact_point: RxVector,
    pub contact_normal: RxVector,
}

/// How a tyre met the ground in the last update. Sideways means along its axle.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct RxTireState {
    /// Positive while it rolls forwards.
    pub spin: RxReal,
    /// Counter-clockwise seen from above.
    pub steering: RxReal,
    /// The tread's speed less the hub's, over the hub's: -1 when locked going forwards, and 0 in the air. Here and
    /// in `slip_angle`, a hub counts as moving at 1 m/s or more.
    pub slip_ratio: RxReal,
    /// From the way that it rolls to the way that it moves, towards its axle. It is 0 in the air.
    pub slip_angle: RxReal,
    pub forward_force: RxReal,
    pub side_force: RxReal,
    /// The part of the wheel's `ground_object` that it is on: a triangle, a voxel or a compound's child, numbered
    /// as for rxCollider_SetPartMaterials. It is 0 on a convex shape and in the air.
    pub part: u32,
}

impl RxTireState {
    fn new(wheel: &WheelState, radius: Real, length_unit: Real) -> Self {
        let [forward, side] = wheel.velocity;
        let speed = forward.abs().greater(MIN_SLIP_SPEED * length_unit);
        let slips = [(wheel.spin * radius - forward) / speed, real::atan2(side, speed)];
        let [slip_ratio, slip_angle] = if wheel.stance.ground.is_some() { slips } else { [0.0; 2] };
        Self {
            spin: wheel.spin,
            steering: wheel.controls.steering,
            slip_ratio,
            slip_angle,
            forward_force: wheel.force[0],
            side_force: wheel.force[1],
            part: wheel.stance.part,
        }
    }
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
    fn new(world: *mut RxWorld, wheel: &WheelState) -> Self {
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

fn wheel_of(state: &VehicleState, index: usize) -> WheelState {
    state.wheels.get(index).copied().unwrap_or_default()
}

/// Shared, so that a predicate may free the controller that is calling it.
pub(super) struct Controller {
    chassis: RxRigidBodyHandle,
    vehicle: RwLock<Vehicle>,
}

// SAFETY: the handle's pointer is a token, which is never dereferenced.
unsafe impl Send for Controller {}
// SAFETY: as for `Send`.
unsafe impl Sync for Controller {}

static CONTROLLERS: Owned<RxDynamicRayCastVehicleController, Arc<Controller>> =
    Owned::new(TokenKind::Vehicle);

pub(super) fn share(controller: *const RxDynamicRayCastVehicleController) -> Result<Arc<Controller>> {
    // SAFETY: the reference ends here.
    unsafe { CONTROLLERS.get("controller", controller) }.cloned()
}

impl Controller {
    /// Reports the state that the world has, and so follows a rollback, with the world's length unit. While the world
    /// is busy, or once the chassis is gone, it reports the last update's.
    pub(super) fn report<R>(&self, reporter: impl FnOnce(&Vehicle, &VehicleState, Real) -> R) -> Result<R> {
        let (vehicle, mut reporter) = (self.read()?, Some(reporter));
        let mut report = |state: &VehicleState, length_unit| {
            reporter.take().expect("one report for each call")(&vehicle, state, length_unit)
        };
        let current = read(("chassis", self.chassis), |world| {
            Ok(report(
                world.vehicle_state(&vehicle)?.unwrap_or(&VehicleState::default()),
                world.settings().length_unit,
            ))
        });
        Ok(current.unwrap_or_else(|_| report(vehicle.last_state(), vehicle.last_length_unit())))
    }

    fn read(&self) -> Result<RwLockReadGuard<'_, Vehicle>> {
        unless_busy(self.vehicle.try_read())
    }

    pub(super) fn write(&self) -> Result<RwLockWriteGuard<'_, Vehicle>> {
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

    /// These hold until they are set again, and in a car add to the driver's. `steering` is in radians,
    /// counter-clockwise seen from above. `brake` is the most impulse that the brake gives in one update:
    /// its force times dt.
    fn DynamicRayCastVehicleController_SetWheelControls(
        controller: *mut RxDynamicRayCastVehicleController,
        index: usize,
        steering: RxReal,
        engine_force: RxReal,
        brake: RxReal,
    ) -> RxStatus {
        share(controller)?
            .write()?
            .set_controls(index, Controls { steering, engine_force, brake, ..Controls::default() })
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
        share(controller)?.report(|_, state, _| state.speed)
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
        let world = controller.chassis.world();
        controller.report(|vehicle, state, _| {
            output.fill(
                (0..vehicle.wheels().len()).map(|index| RxWheelState::new(world, &wheel_of(state, index))),
            )
        })
    }

    /// Lists the tyres, in the order of the wheels. One that has had no update is all zeros.
    fn DynamicRayCastVehicleController_Tires(
        controller: *const RxDynamicRayCastVehicleController,
        buffer: *mut RxTireState,
        capacity: usize,
    ) -> Count {
        // SAFETY: C promises that the buffer has this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        share(controller)?.report(|vehicle, state, length_unit| {
            let wheels = vehicle.wheels().iter().enumerate();
            output.fill(wheels.map(|(index, wheel)| {
                RxTireState::new(&wheel_of(state, index), wheel.mount.radius, length_unit)
            }))
        })
    }
);

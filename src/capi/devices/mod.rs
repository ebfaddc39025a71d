//! Tendons, couplings and actuators in C, and the coordinates that they act on.

mod actuator;
mod coupling;
mod machines;
mod tendon;

use super::handle::{RxImpulseJointHandle, RxMultibodyJointHandle, RxTendonHandle};
use super::prelude::*;
use crate::joint::JointId;
use crate::robotics::{Coordinate, Device, DeviceKind, JointAxis};
use crate::world::World;

/// A free axis of a joint, or a tendon's length. One of its handles is given, and the others are invalid.
#[derive(Clone, Copy, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxCoordinate {
    pub multibodyJoint: RxMultibodyJointHandle,
    pub impulseJoint: RxImpulseJointHandle,
    pub tendon: RxTendonHandle,
    /// A joint's RX_AXIS_*.
    pub axis: u32,
}

impl RxCoordinate {
    /// `None` if no handle is given.
    fn optional(self, scope: Scope) -> Result<Option<Coordinate>> {
        let (objects, world) = (scope.objects, scope.world);
        let given = (
            self.multibodyJoint.optional("multibodyJoint", world)?,
            self.impulseJoint.optional("impulseJoint", world)?,
            self.tendon.optional("tendon", world)?,
        );
        let joint = match given {
            (None, None, None) => return Ok(None),
            (Some(child), None, None) => {
                objects.link_id(child).map_err(|error| error.renamed("multibodyJoint"))?
            }
            (None, Some(_), None) => {
                self.impulseJoint.resolve("impulseJoint", world, &objects.joints.impulse)?;
                JointId::impulse(self.impulseJoint.index)
            }
            (None, None, Some(_)) => {
                return scope
                    .device("tendon", self.tendon)
                    .map(|_| Some(Coordinate::Tendon(self.tendon.index)));
            }
            _ => {
                return Err(Error::invalid(
                    "multibodyJoint, impulseJoint and tendon",
                    "must not name more than one thing",
                ));
            }
        };
        let axis =
            objects.joints[joint].free_axis(self.axis as usize).map_err(|error| error.renamed("axis"))?;
        Ok(Some(Coordinate::Axis(JointAxis { joint, axis: axis as u8 })))
    }

    fn checked(self, scope: Scope) -> Result<Coordinate> {
        self.optional(scope)?.ok_or_else(|| {
            Error::new(
                ErrorKind::InvalidHandle,
                "multibodyJoint, impulseJoint and tendon",
                "are all the invalid handle",
            )
        })
    }
}

/// A handle of one kind of device.
pub trait DeviceHandle: ObjectHandle<Object = Device> {
    fn is_own(kind: &DeviceKind) -> bool;
}

impl<'a> Scope<'a> {
    pub fn device<H: DeviceHandle>(self, argument: &'static str, handle: H) -> Result<&'a Device> {
        let device = handle.resolve(argument, self.world, &self.objects.robotics.devices)?;
        let problem = || {
            Error::new(ErrorKind::InvalidHandle, argument, format_args!("names no {} in this world", H::NOUN))
        };
        H::is_own(&device.kind).then_some(device).ok_or_else(problem)
    }
}

fn insert<H: DeviceHandle>(
    world: *mut RxWorld,
    describe: impl FnOnce(Scope) -> Result<DeviceKind>,
) -> Result<H> {
    write(world, |engine| {
        let kind = describe(Scope { world, objects: engine.objects() });
        let handle =
            kind.and_then(|kind| engine.insert_device(kind)).map_err(|error| error.within("desc"))?;
        Ok(H::new(world, handle))
    })
}

/// Runs `change` with the slot of a live device.
fn edit<H: DeviceHandle>(handle: H, change: impl FnOnce(&mut World, u32) -> Result<()>) -> Result<()> {
    write(handle, |world| {
        Scope { world: handle.world(), objects: world.objects() }.device("handle", handle)?;
        change(world, handle.local().slot)
    })
}

fn remove<H: DeviceHandle>(handle: H) -> Result<()> {
    edit(handle, |world, slot| {
        world.remove_device(slot);
        Ok(())
    })
}

/// # Safety
/// `buffer` has this capacity.
unsafe fn list<H: DeviceHandle>(world: *const RxWorld, buffer: *mut H, capacity: usize) -> Result<Listed> {
    // SAFETY: passed on to the caller.
    let output = unsafe { Output::new("buffer", buffer, capacity) }?;
    look(world, |scope| {
        let own = scope.objects.robotics.devices.iter().filter(|(_, device)| H::is_own(&device.kind));
        Ok(output.fill(own.map(|(handle, _)| H::new(scope.world, handle))))
    })
}

c_infallible!(
    /// The coordinate of a multibody joint's free RX_AXIS_* axis.
    fn MultibodyJointCoordinate(joint: RxMultibodyJointHandle, joint_axis: u32) -> RxCoordinate {
        RxCoordinate { multibodyJoint: joint, axis: joint_axis, ..RxCoordinate::default() }
    }

    /// The coordinate of an impulse joint's free RX_AXIS_* axis.
    fn ImpulseJointCoordinate(joint: RxImpulseJointHandle, joint_axis: u32) -> RxCoordinate {
        RxCoordinate { impulseJoint: joint, axis: joint_axis, ..RxCoordinate::default() }
    }

    /// A tendon's length as a coordinate.
    fn TendonCoordinate(tendon: RxTendonHandle) -> RxCoordinate {
        RxCoordinate { tendon, ..RxCoordinate::default() }
    }
);

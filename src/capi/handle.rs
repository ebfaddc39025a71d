//! C handles, which are the engine's handles plus a world token, and the conversions between the two.

use std::ptr;

use super::base::access::{RxWorld, WorldArg};
use super::base::context::Scope;
use super::base::past;
use super::base::token::TokenKind;
use crate::arena::{Arena, Handle};
use crate::body::Body;
use crate::collider::Collider;
use crate::error::{Error, ErrorKind, Result};
use crate::joint::Joint;
use crate::observer::Observer;
use crate::robotics::Device;
use crate::soft::SoftBody;

/// Names a rigid body. It owns nothing, and gives RX_INVALID_HANDLE once the body or the world is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct RxRigidBodyHandle {
    pub world: *mut RxWorld,
    /// The body's slot. Slots count from 0 and are reused.
    pub index: u32,
    /// Tells the bodies that have had this slot apart.
    pub generation: u32,
}

/// Names a collider. It owns nothing, and gives RX_INVALID_HANDLE once the collider or the world is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct RxColliderHandle {
    pub world: *mut RxWorld,
    /// The collider's slot. Slots count from 0 and are reused.
    pub index: u32,
    /// Tells the colliders that have had this slot apart.
    pub generation: u32,
}

/// Names an impulse joint. It owns nothing, and gives RX_INVALID_HANDLE once the joint or the world is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct RxImpulseJointHandle {
    pub world: *mut RxWorld,
    /// The joint's slot. Slots count from 0 and are reused.
    pub index: u32,
    /// Tells the joints that have had this slot apart.
    pub generation: u32,
}

/// Names the multibody joint that holds a body to its parent. It owns nothing, and gives RX_INVALID_HANDLE
/// while that body has no parent, and once the body or the world is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct RxMultibodyJointHandle {
    pub world: *mut RxWorld,
    /// The child body's.
    pub index: u32,
    /// The child body's.
    pub generation: u32,
}

/// Names a soft body. It owns nothing, and gives RX_INVALID_HANDLE once the body or the world is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct RxSoftBodyHandle {
    pub world: *mut RxWorld,
    /// The soft body's slot. Slots count from 0 and are reused.
    pub index: u32,
    /// Tells the soft bodies that have had this slot apart.
    pub generation: u32,
}

/// Names an observer. It owns nothing, and gives RX_INVALID_HANDLE once the observer or the world is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct RxObserverHandle {
    pub world: *mut RxWorld,
    /// The observer's slot. Slots count from 0 and are reused.
    pub index: u32,
    /// Tells the observers that have had this slot apart.
    pub generation: u32,
}

/// Names a tendon. It owns nothing, and gives RX_INVALID_HANDLE once the tendon or the world is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct RxTendonHandle {
    pub world: *mut RxWorld,
    /// Its slot. Tendons, couplings and actuators share slots, which count from 0 and are reused.
    pub index: u32,
    /// Tells the objects that have had this slot apart.
    pub generation: u32,
}

/// Names a coupling. It owns nothing, and gives RX_INVALID_HANDLE once the coupling or the world is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct RxCouplingHandle {
    pub world: *mut RxWorld,
    /// Its slot. Tendons, couplings and actuators share slots, which count from 0 and are reused.
    pub index: u32,
    /// Tells the objects that have had this slot apart.
    pub generation: u32,
}

/// Names an actuator. It owns nothing, and gives RX_INVALID_HANDLE once the actuator or the world is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct RxActuatorHandle {
    pub world: *mut RxWorld,
    /// Its slot. Tendons, couplings and actuators share slots, which count from 0 and are reused.
    pub index: u32,
    /// Tells the objects that have had this slot apart.
    pub generation: u32,
}

/// The `Default` of each is the invalid handle.
pub trait ObjectHandle: WorldArg + Default + PartialEq {
    type Object;
    const NOUN: &'static str;

    fn new(world: *mut RxWorld, handle: Handle<Self::Object>) -> Self;

    /// The engine's handle, which means something only in this handle's own world.
    fn local(self) -> Handle<Self::Object>;

    #[inline]
    fn is_invalid(self) -> bool {
        self == Self::default()
    }

    /// The engine's handle, if this one belongs to `world` or to its past. It may be stale.
    #[inline]
    fn within(self, argument: &'static str, world: *mut RxWorld) -> Result<Handle<Self::Object>> {
        if self.world() == world || past::is_past_of(self.world(), world) {
            Ok(self.local())
        } else {
            Err(foreign(self, argument))
        }
    }

    /// As `within`, where the invalid handle means "none".
    #[inline]
    fn optional(self, argument: &'static str, world: *mut RxWorld) -> Result<Option<Handle<Self::Object>>> {
        if self.is_invalid() { Ok(None) } else { self.within(argument, world).map(Some) }
    }

    /// The live object that this names among the `objects` of `world`.
    #[inline]
    fn resolve<'a>(
        self,
        argument: &'static str,
        world: *mut RxWorld,
        objects: &'a Arena<Self::Object>,
    ) -> Result<&'a Self::Object> {
        objects.get(self.within(argument, world)?).ok_or_else(|| stale(self, argument))
    }
}

#[cold]
fn foreign(handle: impl ObjectHandle, argument: &'static str) -> Error {
    let problem = match handle.world().is_null() {
        true if handle.is_invalid() => "is the invalid handle",
        true => "has a null world: it was never given a value",
        false => "belongs to another world",
    };
    Error::new(ErrorKind::InvalidHandle, argument, problem)
}

#[cold]
fn stale<H: ObjectHandle>(handle: H, argument: &'static str) -> Error {
    let problem = format_args!("({:?}) names no {} in this world", handle.local(), H::NOUN);
    Error::new(ErrorKind::InvalidHandle, argument, problem)
}

macro_rules! object_handle {
    ($handle:ty, $object:ty, $noun:literal) => {
        impl Default for $handle {
            #[inline]
            fn default() -> Self {
                Self { world: ptr::null_mut(), index: u32::MAX, generation: u32::MAX }
            }
        }

        impl WorldArg for $handle {
            const ARGUMENT: &'static str = "handle";

            #[inline]
            fn world(self) -> *mut RxWorld {
                self.world
            }

            fn dead_world_error(self) -> Error {
                if self.is_invalid() {
                    Error::new(ErrorKind::NullPointer, "handle", "is the invalid handle, whose world is null")
                } else if self.world.is_null() {
                    foreign(self, "handle")
                } else {
                    TokenKind::World.unknown("handle", self.world)
                }
            }
        }

        impl ObjectHandle for $handle {
            type Object = $object;
            const NOUN: &'static str = $noun;

            #[inline]
            fn new(world: *mut RxWorld, handle: Handle<$object>) -> Self {
                Self { world, index: handle.slot, generation: handle.generation }
            }

            #[inline]
            fn local(self) -> Handle<$object> {
                Handle::new(self.index, self.generation)
            }
        }
    };
}

object_handle!(RxRigidBodyHandle, Body, "rigid body");
object_handle!(RxColliderHandle, Collider, "collider");
object_handle!(RxImpulseJointHandle, Joint, "impulse joint");
object_handle!(RxMultibodyJointHandle, Body, "multibody joint");
object_handle!(RxSoftBodyHandle, SoftBody, "soft body");
object_handle!(RxObserverHandle, Observer, "observer");
object_handle!(RxTendonHandle, Device, "tendon");
object_handle!(RxCouplingHandle, Device, "coupling");
object_handle!(RxActuatorHandle, Device, "actuator");

impl<'a> Scope<'a> {
    #[inline]
    pub fn body(self, handle: RxRigidBodyHandle) -> Result<&'a Body> {
        handle.resolve("handle", self.world, &self.objects.bodies)
    }

    /// The engine's handle, checked as by `body`.
    #[inline]
    pub fn live_body(self, handle: RxRigidBodyHandle) -> Result<Handle<Body>> {
        self.body(handle).map(|_| handle.local())
    }

    #[inline]
    pub fn collider(self, handle: RxColliderHandle) -> Result<&'a Collider> {
        handle.resolve("handle", self.world, &self.objects.colliders)
    }

    /// The handle of the body in `slot`; the invalid handle for `None`.
    #[inline]
    pub fn body_handle(self, slot: Option<u32>) -> RxRigidBodyHandle {
        slot.map(|slot| RxRigidBodyHandle::new(self.world, self.objects.bodies.handle(slot)))
            .unwrap_or_default()
    }

    #[inline]
    pub fn collider_handle(self, slot: u32) -> RxColliderHandle {
        RxColliderHandle::new(self.world, self.objects.colliders.handle(slot))
    }
}

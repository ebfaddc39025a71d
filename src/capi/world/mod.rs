//! Worlds in C: making, stepping and freeing them.

mod counters;
mod jobs;
mod many;
mod memory;
mod moved;
mod profiler;
mod settings;
mod soft_setting_functions;
mod soft_settings;

pub use counters::*;
pub use memory::*;
pub use settings::*;
pub use soft_settings::*;

use super::base::access;
use super::events::{CollectorSink, RxEventCollector};
use super::hooks::{CHooks, RxPhysicsHooks};
use super::prelude::*;
use crate::narrow_phase::{EventSink, Hooks};
use crate::tasks::Tasks;
use crate::world::World;

/// # Safety
/// `hooks` is NULL or can be read, and its callbacks can be called.
unsafe fn update(
    world: *mut RxWorld,
    hooks: *const RxPhysicsHooks,
    events: *const RxEventCollector,
    run: fn(&mut World, &mut dyn Hooks, &mut dyn EventSink) -> Result<()>,
) -> Result<()> {
    access::write_outermost(world, |engine| {
        // SAFETY: the caller's promise.
        let mut hooks = unsafe { CHooks::new(world, optional("hooks", hooks)?.copied().unwrap_or_default()) };
        if events.is_null() {
            run(engine, &mut hooks, &mut ())
        } else {
            run(engine, &mut hooks, &mut CollectorSink::new(world, events)?)
        }
    })
}

c_functions!(
    /// An empty world with gravity 9.81 along -Y and a step of 1/60 s. Free it with rxFreeWorld.
    fn NewWorld() -> *mut RxWorld {
        access::create(World::default())
    }

    /// Frees a world and all that is in it, or a past world. NULL is allowed. RX_WORLD_BUSY while any call is using it.
    fn FreeWorld(world: *mut RxWorld) -> RxStatus {
        access::destroy(world)
    }

    /// Finds contacts, then moves the bodies by one time step. Events are added to `events`. `hooks` and
    /// `events` may be NULL. After RX_OUT_OF_MEMORY no time has passed, though contacts may have been found.
    fn Step(world: *mut RxWorld, hooks: *const RxPhysicsHooks, events: *const RxEventCollector) -> RxStatus {
        // SAFETY: the caller gives usable hooks.
        unsafe { update(world, hooks, events, World::try_step) }
    }

    /// As rxStep, but only brings contacts and collision events up to date: no time passes.
    fn DetectCollisions(
        world: *mut RxWorld,
        hooks: *const RxPhysicsHooks,
        events: *const RxEventCollector,
    ) -> RxStatus {
        // SAFETY: the caller gives usable hooks.
        unsafe { update(world, hooks, events, World::detect_collisions) }
    }

    /// The acceleration of free fall.
    fn Gravity(world: *const RxWorld) -> RxVector {
        read(world, |world| Ok(world.gravity().into()))
    }

    /// Sets the acceleration of free fall. A new value wakes the dynamic bodies.
    fn SetGravity(world: *mut RxWorld, value: RxVector) -> RxStatus {
        write(world, |world| world.set_gravity(value.into()))
    }

    /// Makes this point the origin, by subtracting it from every position in the world: bodies, kinematic
    /// targets, colliders and observers' regions. It wakes nothing and gives no event.
    fn ShiftOrigin(world: *mut RxWorld, origin: RxVector) -> RxStatus {
        write(world, |world| world.shift_origin(origin.into()))
    }

    /// Lists the dynamic and kinematic bodies that are awake.
    fn ActiveRigidBodies(world: *const RxWorld, buffer: *mut RxRigidBodyHandle, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        read(world, |engine| {
            Ok(output.fill(engine.active_bodies().map(|body| RxRigidBodyHandle::new(world.cast_mut(), body))))
        })
    }

    /// Lists the bodies that the last step disabled because their motion was no longer finite.
    fn QuarantinedRigidBodies(
        world: *const RxWorld,
        buffer: *mut RxRigidBodyHandle,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        read(world, |engine| {
            Ok(output.fill(
                engine
                    .quarantined_bodies()
                    .iter()
                    .map(|&body| RxRigidBodyHandle::new(world.cast_mut(), body)),
            ))
        })
    }

    /// Lists nothing: a collider's own pose and shape are checked when they are set, so only bodies are
    /// ever quarantined.
    fn QuarantinedColliders(world: *const RxWorld, buffer: *mut RxColliderHandle, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        read(world, |_| Ok(output.fill(std::iter::empty())))
    }

    /// How many threads steps use, the caller included; 0 until rxSetNumThreads or rxSetJobSystem is called.
    fn NumThreads(world: *const RxWorld) -> usize {
        read(world, |world| Ok(world.num_threads()))
    }

    /// Spreads this world's steps over so many threads, the caller included; 0 means one for each core. The
    /// results do not depend on the number. RX_UNSUPPORTED if the system starts no thread. In WebAssembly the
    /// number becomes 1.
    fn SetNumThreads(world: *mut RxWorld, num_threads: usize) -> RxStatus {
        write(world, |world| world.set_num_threads(num_threads))
    }

    /// Ends the world's threads, or removes its job system, so that steps run on the caller alone.
    fn ClearThreadPool(world: *mut RxWorld) -> RxStatus {
        write(world, |world| {
            world.set_tasks(Tasks::default());
            Ok(())
        })
    }
);

//! The only ways from a C argument to a world: `read`, `look`, `write` and their variants.

use std::cell::Ref;
use std::mem::ManuallyDrop;

use super::context::{Scope, check_depth};
use super::gate::{Gate, Refusal, Writing};
use super::host::{Command, Host};
use super::past::{self, PAST_WORLDS};
use super::readers::Reading;
use super::token::{Table, TokenKind};
use crate::error::{Error, ErrorKind, Result};
use crate::memory;
use crate::world::World;

/// A simulation and everything in it. Many threads may read it at once, or one may change it. A change
/// waits for the reads in flight, unless either is in a callback; any other call that would break the rule
/// fails with RX_WORLD_BUSY. The pointer is not an address:
/// once the world is freed, it and the world's handles give RX_INVALID_HANDLE.
pub struct RxWorld;

static WORLDS: Table<Gate<Host>> = Table::new(TokenKind::World);

/// An argument that leads to a world: the world's pointer, or a handle.
pub trait WorldArg: Copy {
    const ARGUMENT: &'static str;

    fn world(self) -> *mut RxWorld;

    /// The error for when `world` is not alive.
    fn dead_world_error(self) -> Error {
        TokenKind::World.unknown(Self::ARGUMENT, self.world())
    }
}

impl WorldArg for *const RxWorld {
    const ARGUMENT: &'static str = "world";

    #[inline]
    fn world(self) -> *mut RxWorld {
        self.cast_mut()
    }
}

impl WorldArg for *mut RxWorld {
    const ARGUMENT: &'static str = "world";

    #[inline]
    fn world(self) -> *mut RxWorld {
        self
    }
}

/// An argument that has another name than its type's usual one.
impl<E: WorldArg> WorldArg for (&'static str, E) {
    const ARGUMENT: &'static str = E::ARGUMENT;

    #[inline]
    fn world(self) -> *mut RxWorld {
        self.1.world()
    }

    fn dead_world_error(self) -> Error {
        self.1.dead_world_error().renamed(self.0)
    }
}

pub fn create(world: World) -> Result<*mut RxWorld> {
    // SAFETY: `issue` gives a vacant slot to this thread alone.
    WORLDS.issue(|gate, generation| unsafe { gate.fill(generation, Box::new(Host::new(world))) })
}

pub fn destroy(world: *mut RxWorld) -> Result<()> {
    if past::is_past(world) {
        return PAST_WORLDS.free("world", world);
    }
    if !world.is_null() {
        let (gate, generation) = find(world)?;
        let _dropped_last = gate.take(generation).map_err(|refusal| refused(world, refusal))?;
        WORLDS.recycle(world);
    }
    Ok(())
}

/// Permission to read a world.
enum ReadGuard<'a> {
    ThroughGate {
        host: &'a Host,
        _reading: Reading<'a>,
    },
    /// From a callback of the thread that holds the gate.
    FromWithin(Ref<'a, World>),
}

impl ReadGuard<'_> {
    #[inline(always)]
    fn begin(world_arg: impl WorldArg, may_reenter: bool) -> Result<Self> {
        check_depth()?;
        let (gate, generation) = find(world_arg)?;
        match gate.begin_reading(generation) {
            Ok((host, _reading)) => Ok(Self::ThroughGate { host, _reading }),
            Err(refusal) => {
                let world = reenter(world_arg, refusal, may_reenter)?.world.try_borrow();
                world.map(Self::FromWithin).map_err(|_| refused(world_arg, Refusal::BeingWritten))
            }
        }
    }

    #[inline(never)]
    fn begin_in_present(world: *mut RxWorld) -> Result<Self> {
        Self::begin(world, true)
    }

    #[inline(always)]
    fn world(&self) -> &World {
        match self {
            // SAFETY: the gate keeps writers out. Readers share the cell, so they must not touch its borrow count.
            Self::ThroughGate { host, .. } => unsafe { &*host.world.as_ptr() },
            Self::FromWithin(world) => world,
        }
    }
}

/// Permission to change a world. Dropping it without `end`, as a panic does, marks the world as damaged.
struct WriteGuard<'a> {
    host: &'a Host,
    token: *mut RxWorld,
    /// `None` inside a command, where an outer call holds the gate.
    writing: Option<Writing<'a>>,
}

impl WriteGuard<'_> {
    #[inline(always)]
    fn begin(world_arg: impl WorldArg, may_reenter: bool) -> Result<Self> {
        check_depth()?;
        let ((gate, generation), token) = (find(world_arg)?, world_arg.world());
        match gate.begin_writing(generation) {
            Ok((host, writing)) => Ok(Self { host, token, writing: Some(writing) }),
            Err(refusal) => {
                let host = reenter(world_arg, refusal, may_reenter)?;
                if host.world.try_borrow_mut().is_ok() {
                    return Ok(Self { host, token, writing: None });
                }
                let is_read = host.world.try_borrow().is_ok();
                Err(refused(world_arg, if is_read { Refusal::BeingRead } else { Refusal::BeingWritten }))
            }
        }
    }

    #[inline(always)]
    fn change<R>(&self, writer: impl FnOnce(&mut World) -> R) -> R {
        let world = &mut *self.host.world.borrow_mut();
        // SAFETY: the world, and so its account, outlives the call.
        let _charged = unsafe { world.account().enter(memory::Kind::Other) };
        let result = writer(world);
        world.index_edits();
        result
    }

    /// Every change to a world ends here, so no setter can forget the observers or the commands.
    #[inline(always)]
    fn end<R>(self, result: Result<R>) -> Result<R> {
        if self.host.has_pending_work() {
            self.host.finish_write(self.token, result.is_ok(), self.writing.is_some());
        }
        if let Some(writing) = ManuallyDrop::new(self).writing.take() {
            writing.finish();
        }
        result
    }
}

impl Drop for WriteGuard<'_> {
    fn drop(&mut self) {
        self.host.damaged.set(true);
    }
}

#[inline(always)]
pub fn read<R>(world_arg: impl WorldArg, reader: impl FnOnce(&World) -> Result<R>) -> Result<R> {
    reader(ReadGuard::begin(world_arg, true)?.world())
}

/// `read`, but fails as busy inside any command or observer's callback: for what needs a settled world, as saving does.
pub fn read_outermost<R>(world_arg: impl WorldArg, reader: impl FnOnce(&World) -> Result<R>) -> Result<R> {
    reader(ReadGuard::begin(world_arg, false)?.world())
}

/// `read`, for a reader that needs only the bodies and colliders.
#[inline(always)]
pub fn look<R>(world_arg: impl WorldArg, reader: impl FnOnce(Scope) -> Result<R>) -> Result<R> {
    look_with_world(world_arg, |scope, _| reader(scope))
}

/// `look`, with the world for its settings and threads. For a past world, that is the present one.
#[inline(always)]
pub fn look_with_world<A: WorldArg, R>(
    world_arg: A,
    reader: impl FnOnce(Scope, &World) -> Result<R>,
) -> Result<R> {
    let token = world_arg.world();
    let past = past::is_past(token).then(|| past::find(A::ARGUMENT, token)).transpose()?;
    let guard = match &past {
        None => ReadGuard::begin(world_arg, true)?,
        Some(past) => ReadGuard::begin_in_present(past.present)?,
    };
    let world = guard.world();
    let scope = match &past {
        None => Scope { world: token, objects: world.objects() },
        Some(past) => Scope { world: past.present, objects: past.objects.open(world.objects())? },
    };
    reader(scope, world)
}

/// A `writer` that fails must have changed nothing.
#[inline(always)]
pub fn write<R>(world_arg: impl WorldArg, writer: impl FnOnce(&mut World) -> Result<R>) -> Result<R> {
    write_hosted(world_arg, |world, _| writer(world))
}

/// `write`, for a writer that also changes what is kept beside the world.
#[inline(always)]
pub fn write_hosted<R>(
    world_arg: impl WorldArg,
    writer: impl FnOnce(&mut World, &Host) -> Result<R>,
) -> Result<R> {
    let access = WriteGuard::begin(world_arg, true)?;
    let result = access.change(|world| writer(world, access.host));
    access.end(result)
}

/// `write`, but fails as busy inside any command: for stepping and restoring. The writer's callbacks may `defer`.
pub fn write_outermost<R>(
    world_arg: impl WorldArg,
    writer: impl FnOnce(&mut World) -> Result<R>,
) -> Result<R> {
    let access = WriteGuard::begin(world_arg, false)?;
    let result = access.host.open(access.token, || access.change(writer));
    access.end(result)
}

/// `write_outermost` for several worlds at once. If one cannot be had, none is changed.
pub fn write_many(
    worlds: &[*mut RxWorld],
    writer: impl FnOnce(&mut [&mut World]) -> Result<()>,
) -> Result<()> {
    let (mut guards, mut result) = (Vec::with_capacity(worlds.len()), Ok(()));
    let mut sorted = worlds.to_vec();
    sorted.sort_unstable();
    for (index, &world) in worlds.iter().enumerate() {
        let is_twice = sorted.get(sorted.partition_point(|&other| other < world) + 1) == Some(&world);
        let guard = find(world).and_then(|_| {
            if is_twice {
                Err(Error::invalid("world", "is listed twice"))
            } else {
                WriteGuard::begin(world, false)
            }
        });
        match guard {
            Ok(guard) => guards.push(guard),
            Err(error) => {
                result = Err(error.within(format_args!("worlds[{index}]")));
                break;
            }
        }
    }
    if result.is_ok() {
        let mut borrowed = Vec::from_iter(guards.iter().map(|guard| guard.host.world.borrow_mut()));
        result = writer(&mut Vec::from_iter(borrowed.iter_mut().map(|world| &mut **world)));
    }
    guards.into_iter().fold(result, |result, guard| guard.end(result))
}

/// `write` for a removal. `announce` makes all the checks, and observers' callbacks hear of the removal before
/// `discard` runs.
pub fn remove<T>(
    world_arg: impl WorldArg,
    announce: impl FnOnce(&mut World) -> Result<T>,
    discard: impl FnOnce(&mut World, T) -> Result<()>,
) -> Result<()> {
    let access = WriteGuard::begin(world_arg, true)?;
    let result = access.change(announce).and_then(|checked| {
        access.host.deliver(access.token);
        access.change(|world| discard(world, checked))
    });
    access.end(result)
}

/// Runs the command now, and settles the observers only afterwards.
pub fn batch(world: *mut RxWorld, command: Command) -> Result<()> {
    let access = WriteGuard::begin(world, true)?;
    access.host.run_batch(world, command);
    access.end(Ok(()))
}

/// Has the command run before the outermost call on `world` returns. That call is on this thread's stack.
pub fn defer(world: *mut RxWorld, command: Command) -> Result<()> {
    let outside = || Error::new(ErrorKind::Unsupported, "context", "belongs to a call that changes nothing");
    Host::opened(world).ok_or_else(outside)?.defer(command)
}

#[inline(always)]
fn find(world_arg: impl WorldArg) -> Result<(&'static Gate<Host>, u32)> {
    WORLDS.find(world_arg.world()).ok_or_else(|| refused(world_arg, Refusal::Gone))
}

/// Re-entry for a thread that the gate refused because that thread already holds it.
#[cold]
#[inline(never)]
fn reenter<'a>(world_arg: impl WorldArg, refusal: Refusal, allowed: bool) -> Result<&'a Host> {
    match Host::opened(world_arg.world()) {
        None => Err(refused(world_arg, refusal)),
        Some(host) if host.damaged.get() => Err(refused(world_arg, Refusal::Poisoned)),
        Some(host) if allowed => Ok(host),
        Some(_) => Err(Error::new(
            ErrorKind::WorldBusy,
            "world",
            "is busy: this call cannot be made from inside a command or a callback",
        )),
    }
}

#[cold]
#[inline(never)]
fn refused<A: WorldArg>(world_arg: A, refusal: Refusal) -> Error {
    let (kind, problem) = match refusal {
        Refusal::Gone if past::is_past(world_arg.world()) => {
            return past::refusal(A::ARGUMENT, world_arg.world());
        }
        Refusal::Gone => return world_arg.dead_world_error(),
        Refusal::BeingRead => (
            ErrorKind::WorldBusy,
            "is busy: it cannot be changed from a callback, or during one, while a call is reading it",
        ),
        Refusal::BeingWritten => (
            ErrorKind::WorldBusy,
            "is busy: a call is changing or stepping it (in a hook or an event callback, use the Read functions)",
        ),
        Refusal::Poisoned => (ErrorKind::Panic, "was damaged by an internal failure, and can only be freed"),
    };
    Error::new(kind, "world", problem)
}

#[cfg(test)]
mod tests {
    use std::ffi::c_void;

    use super::*;
    use crate::capi::base::report::{RX_INVALID_HANDLE, RX_OK, RX_PANIC, RxStatus, guard, last_status};

    unsafe extern "C" {
        #[link_name = c_name!("NewWorld")]
        safe fn new_world() -> *mut c_void;
        #[link_name = c_name!("FreeWorld")]
        safe fn free_world(world: *mut c_void) -> RxStatus;
        #[link_name = c_name!("Step")]
        fn step(world: *mut c_void, hooks: *const c_void, events: *mut c_void) -> RxStatus;
        #[link_name = c_name!("RigidBodyCount")]
        safe fn body_count(world: *const c_void) -> usize;
        #[link_name = c_name!("Batch")]
        fn run_batch(world: *mut c_void, command: Sabotage, data: *mut c_void) -> RxStatus;
    }

    type Sabotage = extern "C" fn(*mut c_void, *mut c_void);

    extern "C" fn panic_in_a_setter(_: *mut c_void, world: *mut c_void) {
        guard::<RxStatus>("Setter", || write(world.cast::<RxWorld>(), |_| panic!("a bug")));
    }

    extern "C" fn panic_in_a_command(data: *mut c_void, world: *mut c_void) {
        // SAFETY: the command ignores its data.
        unsafe { run_batch(world, panic_in_a_setter, data) };
    }

    /// The statuses of a read and of a step.
    fn statuses(world: *mut c_void) -> [u32; 2] {
        body_count(world);
        // SAFETY: hooks and events may be NULL.
        [last_status().0, unsafe { step(world, std::ptr::null(), std::ptr::null_mut()) }.0]
    }

    #[test]
    fn a_world_that_panicked_can_only_be_freed_and_others_go_on() {
        for sabotage in [panic_in_a_setter as Sabotage, panic_in_a_command] {
            let (damaged, other) = (new_world(), new_world());
            sabotage(std::ptr::null_mut(), damaged);
            assert_eq!(last_status().0, RX_PANIC);
            assert_eq!(statuses(damaged), [RX_PANIC; 2]);
            assert_eq!(statuses(other), [RX_OK; 2]);
            assert_eq!(free_world(damaged).0, RX_OK);
            assert_eq!(statuses(damaged), [RX_INVALID_HANDLE; 2]);
            let successor = new_world();
            assert_eq!(statuses(successor), [RX_OK; 2]);
            assert_eq!([free_world(successor).0, free_world(other).0], [RX_OK; 2]);
        }
    }
}

//! The only ways from a C argument to a world: `read`, `look` and `write`.

use super::context::Scope;
use super::gate::{Gate, Refusal};
use super::token::{Kind, Table};
use crate::error::{Error, ErrorKind, Result};
use crate::world::World;

/// A simulation and everything in it. Many threads may read it at once, or one may change it; a call
/// that would break this rule fails with RX_WORLD_BUSY instead of waiting. The pointer is not an address:
/// once the world is freed, it and the world's handles give RX_INVALID_HANDLE.
pub struct RxWorld;

static WORLDS: Table<Gate<World>> = Table::new(Kind::World);

/// An argument that leads to a world: the world's pointer, or a handle.
pub trait Entrance: Copy {
    const ARGUMENT: &'static str;

    fn world(self) -> *mut RxWorld;

    /// The error for when `world` is not alive.
    fn leads_nowhere(self) -> Error {
        Kind::World.unknown(Self::ARGUMENT, self.world())
    }
}

impl Entrance for *const RxWorld {
    const ARGUMENT: &'static str = "world";

    #[inline]
    fn world(self) -> *mut RxWorld {
        self.cast_mut()
    }
}

impl Entrance for *mut RxWorld {
    const ARGUMENT: &'static str = "world";

    #[inline]
    fn world(self) -> *mut RxWorld {
        self
    }
}

/// An argument that has another name than its type's usual one.
impl<E: Entrance> Entrance for (&'static str, E) {
    const ARGUMENT: &'static str = E::ARGUMENT;

    #[inline]
    fn world(self) -> *mut RxWorld {
        self.1.world()
    }

    fn leads_nowhere(self) -> Error {
        self.1.leads_nowhere().renamed(self.0)
    }
}

pub fn create(world: World) -> Result<*mut RxWorld> {
    // SAFETY: `issue` lends a vacant slot to this thread alone.
    WORLDS.issue(|gate, generation| unsafe { gate.fill(generation, Box::new(world)) })
}

pub fn destroy(world: *mut RxWorld) -> Result<()> {
    if !world.is_null() {
        let _dropped_last = enter(world, Gate::take)?;
        WORLDS.recycle(world);
    }
    Ok(())
}

#[inline(always)]
pub fn read<R>(entrance: impl Entrance, reader: impl FnOnce(&World) -> Result<R>) -> Result<R> {
    enter(entrance, |gate, generation| gate.read(generation, reader))?
}

/// `read`, for a reader that needs only the bodies and colliders.
#[inline(always)]
pub fn look<R>(entrance: impl Entrance, reader: impl FnOnce(Scope) -> Result<R>) -> Result<R> {
    read(entrance, |world| reader(Scope { world: entrance.world(), objects: world.objects() }))
}

/// Every change to a world passes through here, so this is the place for whatever must follow each one.
/// A `writer` that fails must have changed nothing.
#[inline(always)]
pub fn write<R>(entrance: impl Entrance, writer: impl FnOnce(&mut World) -> Result<R>) -> Result<R> {
    enter(entrance, |gate, generation| gate.write(generation, writer))?
}

#[inline(always)]
fn enter<R>(
    entrance: impl Entrance,
    pass: impl FnOnce(&Gate<World>, u32) -> std::result::Result<R, Refusal>,
) -> Result<R> {
    let Some((gate, generation)) = WORLDS.find(entrance.world()) else {
        return Err(refused(entrance, Refusal::Gone));
    };
    pass(gate, generation).map_err(|refusal| refused(entrance, refusal))
}

#[cold]
#[inline(never)]
fn refused(entrance: impl Entrance, refusal: Refusal) -> Error {
    let (kind, problem) = match refusal {
        Refusal::Gone => return entrance.leads_nowhere(),
        Refusal::BeingRead => {
            (ErrorKind::WorldBusy, "is busy: it cannot be changed while a call is reading it")
        }
        Refusal::BeingWritten => (
            ErrorKind::WorldBusy,
            "is busy: a call is changing or stepping it (in a hook or an event callback, use the Read functions)",
        ),
        Refusal::Poisoned => (ErrorKind::Panic, "was damaged by an internal failure, and can only be freed"),
    };
    Error::new(kind, "world", problem)
}

//! Opaque pointers that are numbers rather than addresses.
//!
//! From the lowest bit, a token holds three zeros (so that it looks aligned), its dimension and kind,
//! a slot, and a generation. Slots are never deallocated, so any bits at all can be looked up safely.

use std::ptr;
use std::sync::{Mutex, OnceLock, PoisonError};

use crate::error::{Error, ErrorKind, Result};
use crate::math::DIM;

/// What a token stands for; at most 15 kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    World = 1,
    ReadContext,
    ContactContext,
    PidController,
    Vehicle,
    Shape,
    ShapeMesh,
    TriMeshData,
    CharacterController,
    EventCollector,
    Checkpoint,
    Bytes,
    JobSystem,
}

const ALIGNMENT: usize = 8;
const TAG_BITS: u32 = 8;
const SLOT_BITS: u32 = if usize::BITS >= 64 { 26 } else { 16 };
pub const GENERATION_BITS: u32 = if usize::BITS >= 64 { 28 } else { 8 };

impl Kind {
    #[inline]
    fn tag(self) -> usize {
        (self as usize * 2 + DIM % 2) * ALIGNMENT
    }

    /// The token of this kind that carries `number`, less its highest eight bits.
    #[inline]
    pub fn token<T>(self, number: usize) -> *mut T {
        ptr::without_provenance_mut(number << TAG_BITS | self.tag())
    }

    /// Why `token` leads to nothing.
    #[cold]
    pub fn unknown<T>(self, argument: &'static str, token: *const T) -> Error {
        let (noun, fate) = match self {
            Self::World => ("world", "has been freed"),
            Self::ReadContext => ("read context", "is valid only during its callback, on that thread"),
            Self::ContactContext => ("contact context", "is valid only during its callback, on that thread"),
            Self::ShapeMesh => ("shape mesh", "has been freed"),
            Self::TriMeshData => ("triangle mesh", "has been freed"),
            Self::PidController => ("PID controller", "has been freed"),
            Self::Vehicle => ("vehicle controller", "has been freed"),
            Self::Shape => ("shape", "has been freed"),
            Self::CharacterController => ("character controller", "has been freed"),
            Self::EventCollector => ("event collector", "has been freed"),
            Self::Bytes => ("byte array", "has been freed"),
            Self::JobSystem => ("job system", "has been removed"),
            Self::Checkpoint => ("checkpoint", "has been freed"),
        };
        let dead = |problem| Error::new(ErrorKind::InvalidHandle, argument, problem);
        match token.addr() {
            0 => Error::new(ErrorKind::NullPointer, argument, "is null"),
            bits if bits % ALIGNMENT != 0 => Error::invalid(argument, "is misaligned"),
            bits if bits % (1 << TAG_BITS) != self.tag() => dead(format!("refers to no {DIM}D {noun}")),
            _ => dead(format!("refers to a {noun} that {fate}")),
        }
    }
}

/// Slots of one kind. Each `S` remembers the generation of its tenant, which is never 0.
pub struct Table<S> {
    pub kind: Kind,
    /// Chunk `k` holds the slots from `2^k`, so that none ever moves. There is no slot 0.
    chunks: [OnceLock<Box<[S]>>; SLOT_BITS as usize],
    vacancies: Mutex<Vacancies>,
}

struct Vacancies {
    /// Slots with the generation that each had last.
    freed: Vec<(usize, u32)>,
    slots_used: usize,
}

impl<S: Default> Table<S> {
    pub const fn new(kind: Kind) -> Self {
        Self {
            kind,
            chunks: [const { OnceLock::new() }; SLOT_BITS as usize],
            vacancies: Mutex::new(Vacancies { freed: Vec::new(), slots_used: 0 }),
        }
    }

    /// Gives `fill` a vacant slot, to which nobody else has a right, and its new generation.
    pub fn issue<T>(&self, fill: impl FnOnce(&S, u32)) -> Result<*mut T> {
        let mut vacancies = self.vacancies.lock().unwrap_or_else(PoisonError::into_inner);
        let (slot, last) = match vacancies.freed.pop() {
            Some(vacancy) => vacancy,
            None if vacancies.slots_used + 1 < 1 << SLOT_BITS => {
                vacancies.slots_used += 1;
                (vacancies.slots_used, 0)
            }
            None => {
                let problem = format_args!("would be one too many: {} are alive", vacancies.slots_used);
                return Err(Error::new(ErrorKind::Unsupported, "the result", problem));
            }
        };
        drop(vacancies);
        let generation = last % ((1 << GENERATION_BITS) - 1) + 1;
        let first = 1 << slot.ilog2();
        let chunk =
            self.chunks[slot.ilog2() as usize].get_or_init(|| (0..first).map(|_| S::default()).collect());
        fill(&chunk[slot - first], generation);
        Ok(self.kind.token((generation as usize) << SLOT_BITS | slot))
    }

    /// The slot that `token` names and the generation it expects there.
    #[inline]
    pub fn find<T>(&self, token: *const T) -> Option<(&S, u32)> {
        let (slot, generation) = split(token);
        if generation == 0 || self.kind.token((generation as usize) << SLOT_BITS | slot) != token.cast_mut() {
            return None;
        }
        let chunk = slot.checked_ilog2()?;
        Some((self.chunks[chunk as usize].get()?.get(slot - (1 << chunk))?, generation))
    }

    /// Takes back the slot of a token whose tenant the caller has just evicted.
    pub fn recycle<T>(&self, token: *const T) {
        self.vacancies.lock().unwrap_or_else(PoisonError::into_inner).freed.push(split(token));
    }
}

#[inline]
fn split<T>(token: *const T) -> (usize, u32) {
    let number = token.addr() >> TAG_BITS;
    (number % (1 << SLOT_BITS), (number >> SLOT_BITS) as u32 % (1 << GENERATION_BITS))
}

//! Opaque pointers that are numbers rather than addresses.
//!
//! From the lowest bit, a token holds three zeros (so that it looks aligned), its dimension and kind,
//! a slot, and a generation. Slots are never deallocated, so any bits at all can be looked up safely.

use std::collections::VecDeque;
use std::ptr;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::error::{Error, ErrorKind, Result};
use crate::math::DIM;
use crate::memory;

/// What a token stands for; at most 16 kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    PastWorld,
    World,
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
    TearEvent,
    Robotics,
}

const ALIGNMENT: usize = 8;
const TAG_BITS: u32 = 8;
const SLOT_BITS: u32 = if usize::BITS >= 64 { 26 } else { 16 };
pub const GENERATION_BITS: u32 = if usize::BITS >= 64 { 28 } else { 8 };

impl TokenKind {
    #[inline]
    fn tag(self) -> usize {
        (self as usize * 2 + DIM % 2) * ALIGNMENT
    }

    /// The token of this kind that carries `number`, less its highest eight bits.
    #[inline]
    pub fn token<T>(self, number: usize) -> *mut T {
        ptr::without_provenance_mut(number << TAG_BITS | self.tag())
    }

    #[inline]
    pub fn is_kind_of<T>(self, token: *const T) -> bool {
        token.addr() % (1 << TAG_BITS) == self.tag() && token.addr() >> TAG_BITS != 0
    }

    /// Why `token` leads to nothing.
    #[cold]
    pub fn unknown<T>(self, argument: &'static str, token: *const T) -> Error {
        let (noun, fate) = match self {
            Self::World => ("world", "has been freed"),
            Self::PastWorld => ("past world", "has been freed"),
            Self::ReadContext => ("read context", "is valid only during its callback, on that thread"),
            Self::ContactContext => ("contact context", "is valid only during its callback, on that thread"),
            Self::ShapeMesh => ("shape mesh", "has been freed"),
            Self::TriMeshData => ("triangle mesh", "has been freed"),
            Self::PidController => ("PID controller", "has been freed"),
            Self::Vehicle => ("vehicle controller", "has been freed"),
            Self::Shape => ("shape", "has been freed"),
            Self::CharacterController => ("character controller", "has been freed"),
            Self::EventCollector => ("event collector", "has been freed"),
            Self::TearEvent => ("tear event", "has been freed"),
            Self::Robotics => ("robot or mesh", "has been freed"),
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

/// Slots of one kind. Each `S` remembers the generation of its occupant, which is never 0.
pub struct Table<S> {
    pub kind: TokenKind,
    /// Chunk `k` holds the slots from `2^k`, so that none ever moves. There is no slot 0.
    chunks: [OnceLock<Box<[S]>>; SLOT_BITS as usize],
    allocator: Mutex<SlotAllocator>,
}

/// A token is not issued again until this many others have been, unless the table would otherwise be full.
const QUARANTINE: u64 = 1 << 22;

/// Chooses the slot and the generation of each new token.
struct SlotAllocator {
    /// Slots with the generation that each had last.
    freed: Vec<(usize, u32)>,
    /// Slots that have used their last generation, oldest first, with the count of tokens issued by then.
    retired: VecDeque<(usize, u64)>,
    slots_used: usize,
    issued: u64,
}

impl SlotAllocator {
    const NONE: Self = Self { freed: Vec::new(), retired: VecDeque::new(), slots_used: 0, issued: 0 };

    /// Slots count from 1 and stay below `slot_limit`.
    fn take(&mut self, slot_limit: usize) -> Option<(usize, u32)> {
        self.issued += 1;
        if let Some((slot, last)) = self.freed.pop() {
            return Some((slot, last + 1));
        }
        let is_full = self.slots_used + 1 == slot_limit;
        if is_full || self.retired.front().is_some_and(|&(_, since)| self.issued - since > QUARANTINE) {
            return self.retired.pop_front().map(|(slot, _)| (slot, 1));
        }
        self.slots_used += 1;
        Some((self.slots_used, 1))
    }

    fn give_back(&mut self, (slot, generation): (usize, u32), last_generation: u32) {
        if generation < last_generation {
            self.freed.push((slot, generation));
        } else {
            self.retired.push_back((slot, self.issued));
        }
    }
}

impl<S: Default> Table<S> {
    pub const fn new(kind: TokenKind) -> Self {
        Self {
            kind,
            chunks: [const { OnceLock::new() }; SLOT_BITS as usize],
            allocator: Mutex::new(SlotAllocator::NONE),
        }
    }

    /// Where a mutex is pthread's, as on macOS and in WebAssembly, its first use allocates it.
    fn lock(&self) -> MutexGuard<'_, SlotAllocator> {
        memory::permanently(|| self.allocator.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// Gives `fill` a vacant slot, to which it has exclusive access, and its new generation.
    pub fn issue<T>(&self, fill: impl FnOnce(&S, u32)) -> Result<*mut T> {
        memory::admit(0)?;
        let mut allocator = self.lock();
        let next = allocator.slots_used + 1;
        if allocator.freed.is_empty() && next.is_power_of_two() {
            memory::permanently(|| memory::admit_each(next, size_of::<S>()))?;
        }
        let Some((slot, generation)) = allocator.take(1 << SLOT_BITS) else {
            let problem = format_args!("would be one too many: {} are alive", allocator.slots_used);
            return Err(Error::new(ErrorKind::Unsupported, "the result", problem));
        };
        drop(allocator);
        let first = 1 << slot.ilog2();
        let new_chunk = || memory::permanently(|| (0..first).map(|_| S::default()).collect());
        let chunk = self.chunks[slot.ilog2() as usize].get_or_init(new_chunk);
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

    /// Frees the slot of a token whose object the caller has just removed.
    pub fn recycle<T>(&self, token: *const T) {
        let mut allocator = self.lock();
        memory::permanently(|| allocator.give_back(split(token), (1 << GENERATION_BITS) - 1));
    }
}

#[inline]
fn split<T>(token: *const T) -> (usize, u32) {
    let number = token.addr() >> TAG_BITS;
    (number % (1 << SLOT_BITS), (number >> SLOT_BITS) as u32 % (1 << GENERATION_BITS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg_attr(miri, ignore = "too slow")]
    fn with_the_bits_of_a_32_bit_target_a_token_comes_back_only_after_millions() {
        let (mut allocator, mut last_issued) = (SlotAllocator::NONE, vec![0_u32; 1 << 23]);
        let mut soonest = u32::MAX;
        for count in 1..5_000_000 {
            let (slot, generation) = allocator.take(1 << 16).unwrap();
            let earlier = std::mem::replace(&mut last_issued[slot << 8 | generation as usize], count);
            soonest = if earlier > 0 { soonest.min(count - earlier) } else { soonest };
            allocator.give_back((slot, generation), 255);
        }
        assert!((4_000_000..5_000_000).contains(&soonest));
    }

    #[test]
    fn a_full_table_takes_its_retired_slots_back_early() {
        let mut allocator = SlotAllocator::NONE;
        assert_eq!(
            [allocator.take(3), allocator.take(3), allocator.take(3)],
            [Some((1, 1)), Some((2, 1)), None]
        );
        allocator.give_back((2, 1), 1);
        assert_eq!(allocator.take(3), Some((2, 1)));
    }
}

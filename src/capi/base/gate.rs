//! Admits many readers or one writer to a value, and turns everyone else away at once.
//!
//! Each thread counts its reads in a lane of its own, on its own cache line, so readers share nothing
//! that they write. A reader raises its count and then looks for a writer; a writer stakes a claim and
//! then looks for readers. All four steps are sequentially consistent, so at least one sees the other
//! (Dekker's argument). The state word lists the lanes that have ever read, and writers look only there.

use std::cell::{Cell, UnsafeCell};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicU32, AtomicU64};

use super::token::GENERATION_BITS;

const LANES: u32 = 32;
/// Lanes below this have one thread each. Further threads share the rest.
const PRIVATE_LANES: u32 = 24;

const LANE_BITS: u64 = (1 << LANES) - 1;
/// A writer is looking for readers. They wait out those few instructions, so that a write that is about
/// to be refused does not make them fail too.
const CLAIMED: u64 = 1 << LANES;
const WRITING: u64 = 2 << LANES;
const POISONED: u64 = 4 << LANES;
const GENERATION_SHIFT: u32 = u64::BITS - GENERATION_BITS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The value of that generation is no longer here.
    Gone,
    BeingRead,
    BeingWritten,
    /// A writer panicked.
    Poisoned,
}

#[derive(Default)]
#[repr(align(64))]
struct ReadCount(AtomicU32);

pub struct Gate<T> {
    /// The generation (0 while vacant), the flags above, and a bit for each lane.
    state: AtomicU64,
    value: UnsafeCell<Option<Box<T>>>,
    reads: [ReadCount; LANES as usize],
}

// SAFETY: the gate lends `value` as a read-write lock does.
unsafe impl<T: Send + Sync> Sync for Gate<T> {}

impl<T> Default for Gate<T> {
    fn default() -> Self {
        Self { state: AtomicU64::new(0), value: UnsafeCell::new(None), reads: Default::default() }
    }
}

impl<T> Gate<T> {
    /// # Safety
    /// The gate is vacant, and no other thread is filling it.
    pub unsafe fn fill(&self, generation: u32, value: Box<T>) {
        // SAFETY: a vacant gate admits nobody.
        unsafe { *self.value.get() = Some(value) };
        self.state.store(u64::from(generation) << GENERATION_SHIFT, Release);
    }

    /// The value may be used for as long as the `Reading` is kept.
    #[inline(always)]
    pub fn begin_reading(&self, generation: u32) -> Result<(&T, Reading<'_>), Refusal> {
        let lane = this_threads_lane();
        // The first look keeps a reader that is bound to fail out of the way of writers.
        self.admit_reader(generation, lane)?;
        let reading = Reading::begin(&self.reads[lane as usize].0, lane < PRIVATE_LANES);
        self.admit_reader(generation, lane)?;
        // SAFETY: no writer was in, and none gets in while this lane's count is raised.
        Ok((unsafe { &*self.value.get() }.as_deref().ok_or(Refusal::Gone)?, reading))
    }

    /// The value is this thread's alone for as long as the `Writing` is kept.
    #[inline(always)]
    pub fn begin_writing(&self, generation: u32) -> Result<(&T, Writing<'_>), Refusal> {
        let idle = self.admit_writer(generation, POISONED)?;
        let writing = Writing(Leaving { state: &self.state, to: idle | POISONED });
        // SAFETY: everyone else is turned away until `writing` is dropped.
        Ok((unsafe { &*self.value.get() }.as_deref().ok_or(Refusal::Gone)?, writing))
    }

    /// Empties the gate, poisoned or not.
    pub fn take(&self, generation: u32) -> Result<Box<T>, Refusal> {
        self.admit_writer(generation, 0)?;
        let _leaving = Leaving { state: &self.state, to: 0 };
        // SAFETY: everyone else is turned away until `_leaving` is dropped.
        unsafe { &mut *self.value.get() }.take().ok_or(Refusal::Gone)
    }

    #[inline(always)]
    fn admit_reader(&self, generation: u32, lane: u32) -> Result<(), Refusal> {
        let open = u64::from(generation) << GENERATION_SHIFT | 1 << lane;
        if self.state.load(SeqCst) & (!LANE_BITS | 1 << lane) == open {
            Ok(())
        } else {
            self.enlist_lane(generation, lane)
        }
    }

    #[cold]
    fn enlist_lane(&self, generation: u32, lane: u32) -> Result<(), Refusal> {
        loop {
            let state = self.state.load(SeqCst);
            check(state, generation, WRITING | POISONED)?;
            if state & CLAIMED != 0 {
                std::thread::yield_now();
            } else if self.state.compare_exchange(state, state | 1 << lane, SeqCst, Relaxed).is_ok() {
                return Ok(());
            }
        }
    }

    /// Returns the state to go back to. Nobody else changes a state that is claimed or being written.
    #[inline]
    fn admit_writer(&self, generation: u32, also_refuse: u64) -> Result<u64, Refusal> {
        let mut idle = self.state.load(Relaxed);
        loop {
            check(idle, generation, CLAIMED | WRITING | also_refuse)?;
            match self.state.compare_exchange(idle, idle | CLAIMED, SeqCst, Relaxed) {
                Ok(_) => break,
                Err(state) => idle = state,
            }
        }
        let mut lanes = idle as u32;
        while lanes != 0 {
            if self.reads[lanes.trailing_zeros() as usize].0.load(SeqCst) != 0 {
                self.state.store(idle, Release);
                return Err(Refusal::BeingRead);
            }
            lanes &= lanes - 1;
        }
        self.state.store(idle | WRITING, Release);
        Ok(idle)
    }
}

#[inline]
fn check(state: u64, generation: u32, refused_flags: u64) -> Result<(), Refusal> {
    match state & refused_flags {
        _ if state >> GENERATION_SHIFT != u64::from(generation) => Err(Refusal::Gone),
        0 => Ok(()),
        POISONED => Err(Refusal::Poisoned),
        _ => Err(Refusal::BeingWritten),
    }
}

pub struct Reading<'a> {
    count: &'a AtomicU32,
    private: bool,
}

impl<'a> Reading<'a> {
    #[inline(always)]
    fn begin(count: &'a AtomicU32, private: bool) -> Self {
        count.fetch_add(1, SeqCst);
        Self { count, private }
    }
}

impl Drop for Reading<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        // A locked instruction is a large part of a getter's cost, and a private lane needs none here.
        if self.private {
            self.count.store(self.count.load(Relaxed) - 1, Release);
        } else {
            self.count.fetch_sub(1, Release);
        }
    }
}

/// Poisons the gate if it is dropped unfinished, as by a panic.
pub struct Writing<'a>(Leaving<'a>);

impl Writing<'_> {
    #[inline(always)]
    pub fn finish(mut self) {
        self.0.to &= !POISONED;
    }
}

/// Lets a writer out, also when it unwinds.
struct Leaving<'a> {
    state: &'a AtomicU64,
    to: u64,
}

impl Drop for Leaving<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.state.store(self.to, Release);
    }
}

static FREE_PRIVATE_LANES: AtomicU32 = AtomicU32::new((1 << PRIVATE_LANES) - 1);
static THREADS_SHARING: AtomicU32 = AtomicU32::new(0);

/// Gives a thread's private lane back when the thread ends.
struct Lease;

thread_local! {
    /// `LANES` until the thread first reads.
    static LANE: Cell<u32> = const { Cell::new(LANES) };
    static LEASE: Lease = const { Lease };
}

impl Drop for Lease {
    fn drop(&mut self) {
        let lane = LANE.replace(PRIVATE_LANES);
        if lane < PRIVATE_LANES {
            FREE_PRIVATE_LANES.fetch_or(1 << lane, Release);
        }
    }
}

#[inline(always)]
fn this_threads_lane() -> u32 {
    let lane = LANE.get();
    if lane < LANES { lane } else { assign_lane() % LANES }
}

#[cold]
fn assign_lane() -> u32 {
    let take_lowest = |free: u32| free.checked_sub(1).map(|below| free & below);
    let private = LEASE.try_with(|_| FREE_PRIVATE_LANES.fetch_update(Acquire, Relaxed, take_lowest));
    let lane = match private {
        Ok(Ok(free)) => free.trailing_zeros(),
        _ => PRIVATE_LANES + THREADS_SHARING.fetch_add(1, Relaxed) % (LANES - PRIVATE_LANES),
    };
    LANE.set(lane);
    lane
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::sync::Barrier;
    use std::thread;

    use super::*;

    impl<T> Gate<T> {
        fn read<R>(&self, generation: u32, reader: impl FnOnce(&T) -> R) -> Result<R, Refusal> {
            self.begin_reading(generation).map(|(value, _reading)| reader(value))
        }

        fn write<R>(&self, generation: u32, writer: impl FnOnce(&T) -> R) -> Result<R, Refusal> {
            let (value, writing) = self.begin_writing(generation)?;
            let result = writer(value);
            writing.finish();
            Ok(result)
        }
    }

    fn filled<T>(value: T) -> Gate<T> {
        let gate = Gate::default();
        // SAFETY: the gate is new.
        unsafe { gate.fill(1, Box::new(value)) };
        gate
    }

    #[test]
    fn readers_nest_and_exclude_writers_which_exclude_everyone() {
        let gate = filled(5);
        assert_eq!(gate.read(1, |_| gate.read(1, |value| *value)), Ok(Ok(5)));
        assert_eq!(gate.read(1, |_| gate.write(1, |_| ())), Ok(Err(Refusal::BeingRead)));
        assert_eq!(gate.write(1, |_| gate.read(1, |_| ())), Ok(Err(Refusal::BeingWritten)));
        assert_eq!(gate.write(1, |_| gate.take(1)), Ok(Err(Refusal::BeingWritten)));
        assert_eq!(gate.read(2, |_| ()), Err(Refusal::Gone));
    }

    #[test]
    fn a_panic_while_writing_leaves_a_value_that_can_only_be_taken() {
        let gate = filled(5);
        assert!(catch_unwind(AssertUnwindSafe(|| gate.read(1, |_| panic!()))).is_err());
        assert_eq!(gate.write(1, |_| ()), Ok(()));
        assert!(catch_unwind(AssertUnwindSafe(|| gate.write(1, |_| panic!()))).is_err());
        assert_eq!(gate.read(1, |_| ()), Err(Refusal::Poisoned));
        assert_eq!(gate.write(1, |_| ()), Err(Refusal::Poisoned));
        assert_eq!(gate.take(1), Ok(Box::new(5)));
        assert_eq!(gate.take(1), Err(Refusal::Gone));
    }

    #[test]
    fn more_threads_than_lanes_lose_no_write_and_see_none_half_done() {
        let gate = filled([AtomicU32::new(0), AtomicU32::new(0)]);
        let threads = LANES as usize + 8;
        let all_have_lanes = Barrier::new(threads);
        let work = || {
            this_threads_lane();
            all_have_lanes.wait();
            let attempt = |_: &u32| {
                _ = gate.read(1, |[a, b]| assert_eq!(a.load(Relaxed), b.load(Relaxed)));
                let count_up = |half: &AtomicU32| half.store(half.load(Relaxed) + 1, Relaxed);
                gate.write(1, |halves| halves.iter().for_each(count_up)).is_ok()
            };
            (0..5000).filter(attempt).count() as u32
        };
        let writes: u32 = thread::scope(|scope| {
            let running: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            running.into_iter().map(|thread| thread.join().unwrap()).sum()
        });
        assert_eq!(gate.write(1, |[a, _]| a.load(Relaxed)), Ok(writes));
    }
}

//! A reader-writer lock that refuses entry where waiting could deadlock.
//!
//! Each thread counts its reads in a lane of its own, on its own cache line, so readers share nothing
//! that they write. A reader raises its count and then looks for a writer; a writer stakes a claim and
//! then looks for readers. All four steps are sequentially consistent, so at least one sees the other
//! (Dekker's argument). The state word lists the lanes that have ever read, and writers look only there.
//!
//! A writer waits for the reads in flight, and its claim holds new ones back, so it cannot starve. It waits only
//! for a thread that is running our own code and is not itself waiting, so there is no deadlock. In any other case
//! the call is refused.

use std::cell::UnsafeCell;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Relaxed, Release, SeqCst};
use std::time::Duration;

use super::context::in_callback;
use super::readers::{self, LANES, LaneCounter, NoWaitGuard, Reading};
use super::token::GENERATION_BITS;

const LANE_BITS: u64 = (1 << LANES) - 1;
/// A writer is waiting for readers. New readers wait too, so that a write that ends up refused does not make them fail.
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

pub struct Gate<T> {
    /// The generation (0 while vacant), the flags above, and a bit for each lane.
    state: AtomicU64,
    value: UnsafeCell<Option<Box<T>>>,
    reads: [LaneCounter; LANES as usize],
}

// SAFETY: the gate guards `value` as a read-write lock does.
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
        let lane = readers::own_lane();
        let reading = loop {
            // Checking first keeps a reader that is bound to fail from delaying writers.
            if !self.is_open(generation, lane) {
                self.register_lane(generation, lane)?;
            }
            let reading = Reading::begin(&self.reads[lane as usize], lane);
            if self.is_open(generation, lane) {
                break reading;
            }
        };
        // SAFETY: no writer was in, and none gets in while this lane's count is raised.
        Ok((unsafe { &*self.value.get() }.as_deref().ok_or(Refusal::Gone)?, reading))
    }

    /// The value is this thread's alone for as long as the `Writing` is kept.
    #[inline(always)]
    pub fn begin_writing(&self, generation: u32) -> Result<(&T, Writing<'_>), Refusal> {
        let idle = self.admit_writer(generation, POISONED)?;
        let writing = Writing(WriterExit { state: &self.state, to: idle | POISONED });
        // SAFETY: everyone else is turned away until `writing` is dropped.
        Ok((unsafe { &*self.value.get() }.as_deref().ok_or(Refusal::Gone)?, writing))
    }

    /// Empties the gate, poisoned or not.
    pub fn take(&self, generation: u32) -> Result<Box<T>, Refusal> {
        self.admit_writer(generation, 0)?;
        let _exit = WriterExit { state: &self.state, to: 0 };
        // SAFETY: everyone else is turned away until `_exit` is dropped.
        unsafe { &mut *self.value.get() }.take().ok_or(Refusal::Gone)
    }

    #[inline(always)]
    fn is_open(&self, generation: u32, lane: u32) -> bool {
        self.state.load(SeqCst) & (!LANE_BITS | 1 << lane)
            == u64::from(generation) << GENERATION_SHIFT | 1 << lane
    }

    #[cold]
    fn register_lane(&self, generation: u32, lane: u32) -> Result<(), Refusal> {
        // The writer may be waiting for an outer read of this same thread.
        let (_no_wait, mut backoff) = (NoWaitGuard::begin(), Backoff::default());
        loop {
            let state = self.state.load(SeqCst);
            check(state, generation, WRITING | POISONED)?;
            if state & CLAIMED != 0 {
                backoff.pause();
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
            let lane = lanes.trailing_zeros();
            if !self.reads[lane as usize].is_zero() && !self.wait_for_readers(lane) {
                self.state.store(idle, Release);
                return Err(Refusal::BeingRead);
            }
            lanes &= lanes - 1;
        }
        self.state.store(idle | WRITING, Release);
        Ok(idle)
    }

    /// Returns false if the lane's reads might never end.
    #[cold]
    fn wait_for_readers(&self, lane: u32) -> bool {
        let (count, mut backoff) = (&self.reads[lane as usize], Backoff::default());
        if readers::is_abandoned(lane) {
            return true;
        }
        while !count.is_zero() {
            if in_callback() || readers::is_own_read(lane) || readers::forbids_waiting(lane) {
                return count.is_zero();
            }
            backoff.pause();
        }
        true
    }
}

/// Most reads end within microseconds, but a batch of rays can take long.
#[derive(Default)]
struct Backoff(u32);

impl Backoff {
    fn pause(&mut self) {
        if self.0 < 256 {
            self.0 += 1;
            std::thread::yield_now();
        } else {
            std::thread::sleep(Duration::from_micros(50));
        }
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

/// Poisons the gate if it is dropped unfinished, as by a panic.
pub struct Writing<'a>(WriterExit<'a>);

impl Writing<'_> {
    #[inline(always)]
    pub fn finish(mut self) {
        self.0.to &= !POISONED;
    }
}

/// Stores the gate's next state when a writer leaves, also by unwinding.
struct WriterExit<'a> {
    state: &'a AtomicU64,
    to: u64,
}

impl Drop for WriterExit<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.state.store(self.to, Release);
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::sync::Barrier;
    use std::sync::atomic::AtomicU32;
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

    /// Writes while another thread is within `reader`, which is called once the gate is claimed.
    fn write_during(reader: impl Fn(&Gate<u32>) + Sync) -> Result<(), Refusal> {
        let (gate, is_inside) = (filled(5), Barrier::new(2));
        thread::scope(|scope| {
            scope.spawn(|| {
                gate.read(1, |_| {
                    is_inside.wait();
                    while gate.state.load(SeqCst) & CLAIMED == 0 {
                        thread::yield_now();
                    }
                    reader(&gate);
                })
            });
            is_inside.wait();
            gate.write(1, |_| ())
        })
    }

    #[test]
    fn a_writer_waits_for_a_read_unless_that_waits_for_it() {
        assert_eq!(write_during(|_| ()), Ok(()));
        assert_eq!(
            write_during(|gate| assert_eq!(gate.read(1, |value| *value), Ok(5))),
            Err(Refusal::BeingRead)
        );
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
            readers::own_lane();
            all_have_lanes.wait();
            let attempt = |_: &u32| {
                _ = gate.read(1, |[a, b]| assert_eq!(a.load(Relaxed), b.load(Relaxed)));
                let count_up = |half: &AtomicU32| half.store(half.load(Relaxed) + 1, Relaxed);
                gate.write(1, |halves| halves.iter().for_each(count_up)).is_ok()
            };
            (0..if cfg!(miri) { 5 } else { 5000 }).filter(attempt).count() as u32
        };
        let writes: u32 = thread::scope(|scope| {
            let running: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
            running.into_iter().map(|thread| thread.join().unwrap()).sum()
        });
        assert_eq!(gate.write(1, |[a, _]| a.load(Relaxed)), Ok(writes));
    }
}

//! Per-thread reader counters (*lanes*) for the gate, and what a writer must know before it waits for a lane.

use std::cell::Cell;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};

pub const LANES: u32 = 32;
/// Lanes below this have one thread each. Further threads share the rest.
const PRIVATE_LANES: u32 = 24;
const PRIVATE_BITS: u32 = (1 << PRIVATE_LANES) - 1;

static FREE_PRIVATE_LANES: AtomicU32 = AtomicU32::new(PRIVATE_BITS);
static THREADS_SHARING: AtomicU32 = AtomicU32::new(0);
/// The private lanes of threads that a fork left behind.
static ABANDONED_LANES: AtomicU32 = AtomicU32::new(0);
static NO_WAIT_COUNTS: [LaneCounter; LANES as usize] =
    [const { LaneCounter(AtomicU32::new(0)) }; LANES as usize];

thread_local! {
    /// `LANES` until the thread first reads.
    static LANE: Cell<u32> = const { Cell::new(LANES) };
    static LEASE: LaneLease = const { LaneLease };
    /// This thread's reads of any gate, if it shares its lane.
    static SHARED_READS: Cell<u32> = const { Cell::new(0) };
}

/// One lane's counter, on its own cache line.
#[derive(Default)]
#[repr(align(64))]
pub struct LaneCounter(AtomicU32);

impl LaneCounter {
    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        self.0.load(SeqCst) == 0
    }

    /// A locked instruction is a large part of a getter's cost, and a private lane needs none here.
    #[inline(always)]
    fn add(&self, lane: u32, change: i32) {
        if lane < PRIVATE_LANES {
            self.0.store(self.0.load(Relaxed).wrapping_add_signed(change), Release);
        } else {
            self.0.fetch_add(change.cast_unsigned(), Release);
        }
    }
}

pub struct Reading<'a> {
    count: &'a LaneCounter,
    lane: u32,
}

impl<'a> Reading<'a> {
    #[inline(always)]
    pub fn begin(count: &'a LaneCounter, lane: u32) -> Self {
        count.0.fetch_add(1, SeqCst);
        if lane >= PRIVATE_LANES {
            SHARED_READS.set(SHARED_READS.get() + 1);
        }
        Self { count, lane }
    }
}

impl Drop for Reading<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.count.add(self.lane, -1);
        if self.lane >= PRIVATE_LANES {
            SHARED_READS.set(SHARED_READS.get() - 1);
        }
    }
}

/// While this guard lives, no writer waits for this thread's reads: the thread is in the host's code, or is itself
/// waiting.
pub struct NoWaitGuard(Option<u32>);

impl NoWaitGuard {
    #[inline]
    pub fn begin() -> Self {
        let lane = Some(LANE.get()).filter(|&lane| is_own_read(lane));
        Self(lane.inspect(|&lane| NO_WAIT_COUNTS[lane as usize].add(lane, 1)))
    }
}

impl Drop for NoWaitGuard {
    #[inline]
    fn drop(&mut self) {
        if let Some(lane) = self.0 {
            NO_WAIT_COUNTS[lane as usize].add(lane, -1);
        }
    }
}

pub fn forbids_waiting(lane: u32) -> bool {
    !NO_WAIT_COUNTS[lane as usize].is_zero()
}

/// Whether a read that is counted in this lane may be the calling thread's.
#[inline]
pub fn is_own_read(lane: u32) -> bool {
    lane == LANE.get() && (lane < PRIVATE_LANES || SHARED_READS.get() > 0)
}

pub fn is_abandoned(lane: u32) -> bool {
    ABANDONED_LANES.load(Relaxed) >> lane & 1 == 1
}

#[inline(always)]
pub fn own_lane() -> u32 {
    let lane = LANE.get();
    if lane < LANES { lane } else { assign_lane() % LANES }
}

#[cold]
fn assign_lane() -> u32 {
    #[cfg(unix)]
    watch_for_forks();
    let take_lowest = |free: u32| free.checked_sub(1).map(|below| free & below);
    let private = LEASE.try_with(|_| FREE_PRIVATE_LANES.fetch_update(Acquire, Relaxed, take_lowest));
    let lane = match private {
        Ok(Ok(free)) => free.trailing_zeros(),
        _ => PRIVATE_LANES + THREADS_SHARING.fetch_add(1, Relaxed) % (LANES - PRIVATE_LANES),
    };
    LANE.set(lane);
    lane
}

/// Gives a thread's private lane back when the thread ends.
struct LaneLease;

impl Drop for LaneLease {
    fn drop(&mut self) {
        let lane = LANE.replace(PRIVATE_LANES);
        if lane < PRIVATE_LANES {
            FREE_PRIVATE_LANES.fetch_or(1 << lane, Release);
        }
    }
}

/// A forked child has only the thread that forked, so the others' reads will never end.
#[cfg(unix)]
fn watch_for_forks() {
    type Handler = Option<extern "C" fn()>;
    unsafe extern "C" {
        safe fn pthread_atfork(prepare: Handler, parent: Handler, child: Handler) -> std::ffi::c_int;
    }

    extern "C" fn in_child() {
        let own = 1u32.checked_shl(LANE.get()).unwrap_or(0);
        ABANDONED_LANES.store(PRIVATE_BITS & !FREE_PRIVATE_LANES.load(Relaxed) & !own, Relaxed);
        // A shared lane's count may hold living threads' reads too, so it cannot be ignored: writers just never
        // wait for it.
        for lane in (PRIVATE_LANES..LANES).take(THREADS_SHARING.load(Relaxed) as usize) {
            NO_WAIT_COUNTS[lane as usize].add(lane, 1);
        }
    }

    static WATCHING: std::sync::Once = std::sync::Once::new();
    WATCHING.call_once(|| _ = pthread_atfork(None, None, Some(in_child)));
}

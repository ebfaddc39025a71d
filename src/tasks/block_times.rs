//! Timing every block of a step, to find how well it would scale on more cores than the machine has.
//!
//! With the cargo feature `block-timing`, a world divides its work for as many threads as it is given, but the calling
//! thread runs every block. While the world's counters are on, each step prints a line for each stage, which
//! `cargo xtask bench serial` reads: `stage PHASE WORKERS NANOSECONDS...`, with a time for each block. The time between
//! two stages is printed as a stage of one block. Without the feature, all of this compiles to nothing.

use std::cell::RefCell;
use std::fmt::Write;
use std::time::Instant;

pub const IS_ENABLED: bool = cfg!(feature = "block-timing");

#[derive(Clone, Copy)]
pub enum Event {
    Step,
    Phase(&'static str),
    /// A stage begins, which this many workers may share.
    Stage(usize),
    EndOfBlock,
}

thread_local! {
    /// Empty unless a step is being timed.
    static EVENTS: RefCell<Vec<(Event, Instant)>> = const { RefCell::new(Vec::new()) };
}

#[inline(always)]
pub fn record(event: Event) {
    if IS_ENABLED {
        EVENTS.with_borrow_mut(|events| {
            if matches!(event, Event::Step) || !events.is_empty() {
                crate::memory::permanently(|| events.push((event, Instant::now())));
            }
        });
    }
}

/// Ends the step.
#[inline]
pub fn print() {
    if !IS_ENABLED {
        return;
    }
    record(Event::Phase(""));
    EVENTS.with_borrow_mut(|events| {
        let (mut text, mut phase) = (String::from("step"), "Other");
        for (&(_, start), &(event, end)) in events.iter().zip(events.iter().skip(1)) {
            if !matches!(event, Event::EndOfBlock) {
                _ = write!(text, "\nstage {phase} 1");
            }
            _ = write!(text, " {}", (end - start).as_nanos());
            match event {
                Event::Phase(name) => phase = name,
                Event::Stage(workers) => _ = write!(text, "\nstage {phase} {workers}"),
                Event::Step | Event::EndOfBlock => {}
            }
        }
        events.clear();
        crate::memory::permanently(|| println!("{text}"));
    });
}

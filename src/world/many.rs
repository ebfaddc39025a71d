//! Stepping many worlds on one world's threads.

use super::World;
use crate::error::{Error, Result};
use crate::memory::Kind;
use crate::tasks::{Disjoint, PerWorker};

/// A world that has no callbacks of the host's, and so may be stepped on any thread.
struct Movable<'a>(&'a mut World);

// SAFETY: only a pair filter and a profiler tie a world to the thread that has it, and these worlds have neither.
unsafe impl Send for Movable<'_> {}

impl World {
    /// Returns the error of the first world that had one.
    pub fn step_all(worlds: &mut [&mut World], steps: usize) -> Result<()> {
        let Some(first) = worlds.first_mut() else { return Ok(()) };
        let tasks = std::mem::take(&mut first.runtime.tasks);
        let (mut movable, mut errors) = (Vec::new(), PerWorker::<Vec<(usize, Error)>>::default());
        for (index, world) in worlds.iter_mut().enumerate() {
            if world.runtime.pair_filter.is_some()
                || world.runtime.counters.has_profiler()
                || world.num_threads() > 1
            {
                errors.first(1)[0].0.extend(world.step_charged(steps).err().map(|error| (index, error)));
            } else {
                movable.push((index, Movable(world)));
            }
        }
        let movable = Disjoint::new(&mut movable);
        tasks.for_each_block(movable.len(), 1, &mut errors, |errors, range| {
            for place in range {
                // SAFETY: the ranges do not overlap.
                let (index, world) = unsafe { movable.get_mut(place) };
                errors.extend(world.0.step_charged(steps).err().map(|error| (*index, error)));
            }
        });
        worlds[0].runtime.tasks = tasks;
        errors
            .iter_mut()
            .flat_map(|errors| errors.drain(..))
            .min_by_key(|entry| entry.0)
            .map_or(Ok(()), |entry| Err(entry.1))
    }

    fn step_charged(&mut self, steps: usize) -> Result<()> {
        // SAFETY: the world, and so its account, outlives the guard.
        let _charged = unsafe { self.account().enter(Kind::Other) };
        (0..steps).try_for_each(|_| self.try_step(&mut (), &mut ()))
    }
}

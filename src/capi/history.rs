//! A world's last ticks, and queries against them, in C.

use std::sync::Arc;

use super::base::past::{PAST_WORLDS, PastWorld};
use super::prelude::*;
use crate::history::PastObjects;

c_functions!(
    /// Has the world keep its bodies and colliders as they were at the end of each step, for this many steps back, up to
    /// 65,536. A world that kept none starts from its present state. 0 is the default, and frees the history.
    fn SetHistoryLength(world: *mut RxWorld, ticks: usize) -> RxStatus {
        write(world, |world| world.set_history_length(ticks))
    }

    /// What rxSetHistoryLength set.
    fn HistoryLength(world: *const RxWorld) -> usize {
        read(world, |world| Ok(world.objects().history.length()))
    }

    /// How many steps back rxNewPastWorld can go now. It grows with each step, up to the history's length.
    fn HistoryDepth(world: *const RxWorld) -> usize {
        read(world, |world| Ok(world.objects().history.depth()))
    }

    /// The world as it was `ticks_ago` steps before the end of the last one, for any query or selector. A fraction gives a
    /// moment between two steps. Results have the handles of `world`. It stays at that moment, and gives
    /// RX_INVALID_HANDLE once `world` no longer keeps it. Free it with rxFreeWorld.
    fn NewPastWorld(world: *const RxWorld, ticks_ago: RxReal) -> *mut RxWorld {
        let objects = read(world, |world| PastObjects::new(world.objects(), ticks_ago))?;
        PAST_WORLDS.create(Arc::new(PastWorld { present: world.cast_mut(), objects }))
    }
);

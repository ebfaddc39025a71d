//! The section of pairs: their verdicts, what has been reported of them, and what is yet to be.

use crate::codec::{choice, flags, record};
use crate::pairs::{
    Actions, Answer, CollisionEvent, Doubt, Edit, FilterObject, LostPair, PairRecord, PairRecords, Standing,
    Tracking, Verdict,
};

flags!(Actions = 0x1f);
flags!(Verdict = 0xf);
flags!(Edit = 0xf);
choice!(Standing { 0 => Kept, 1 => Killed, 2 => Suppressed });
choice!(Doubt { 0 => None, 1 => InputsChanged, 2 => Reset, 3 => New });
record!(Answer { verdict, actions });
record!(FilterObject { collider, data, body_type, is_sensor });
record!(Tracking { id, objects, restated });
record! {PairRecord {
    colliders, sensor, touching, reported, pushing, over_threshold, passing, standing, actions, overrides,
    doubt, tracking,
}}
record!(CollisionEvent { colliders, started, sensor, removed });
record!(LostPair { id, objects, removed });
record!(PairRecords { pairs, last_id, edits, pending_stops, pending_losses });

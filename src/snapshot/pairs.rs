//! The section of pairs: their verdicts, the events already reported for them, and those still pending.

use crate::body::UserData;
use crate::codec::{Codec, Reader, choice, ensure, flags, record};
use crate::error::Result;
use crate::narrow_phase::{
    Actions, Answer, CollisionEvent, Edit, FilterObject, FilterStatus, LostPair, PairRecord, PairRecords,
    Refilter, Tracking, Verdict,
};

flags!(Actions = 0x1f);
flags!(Verdict = 0xf);
flags!(Edit = 0xf);
choice!(FilterStatus { 0 => Kept, 1 => Killed, 2 => Suppressed });
choice!(Refilter { 0 => None, 1 => InputsChanged, 2 => Reset, 3 => New });
record!(Answer { verdict, actions });
record!(FilterObject { collider, data, body_type, is_sensor });
record!(Tracking { id, objects, new_answer });
record! {PairRecord {
    colliders, sensor, touching, reported, pushing, over_threshold, passing, standing, actions, overrides,
    refilter, tracking,
}}
record!(LostPair { id, objects, removed });
record!(PairRecords { pairs, last_id, edits, pending_stops, pending_losses });

/// Without the user data, which has a section of its own.
impl Codec for CollisionEvent {
    fn put(&self, out: &mut Vec<u8>) {
        (self.colliders, [self.started, self.sensor, self.removed]).put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        let (colliders, [started, sensor, removed]) = input.take()?;
        Ok(Self { colliders, started, sensor, removed, user_data: Default::default() })
    }
}

/// The user data of each pending stop event; or nothing, if all of it is zero.
pub(super) fn stop_data(records: &PairRecords) -> Vec<[UserData; 2]> {
    let data = records.pending_stops.iter().map(|stop| stop.user_data);
    if data.clone().flatten().all(|data| data == UserData::default()) { Vec::new() } else { data.collect() }
}

pub(super) fn with_stop_data(mut records: PairRecords, data: Vec<[UserData; 2]>) -> Result<PairRecords> {
    let fits = data.is_empty() || data.len() == records.pending_stops.len();
    ensure(fits, "the user data of stops", "is not that of the pending ones")?;
    records.pending_stops.iter_mut().zip(data).for_each(|(stop, data)| stop.user_data = data);
    Ok(records)
}

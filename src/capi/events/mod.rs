//! What a step found: its events, and the pairs and contacts that it left.

mod collector;
mod pairs;
mod records;

pub use collector::{Recorder, RxEventCollector};
pub use records::*;

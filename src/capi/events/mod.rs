//! What a step found: its events, and the pairs and contacts that it left.

mod collector;
mod pairs;
mod records;

pub use collector::{CollectorSink, RxEventCollector};
pub use records::*;

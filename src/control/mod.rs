//! Controllers, which work out how to move a body from what queries tell them.

pub mod buoyancy;
pub mod character;
pub mod explosion;
pub mod pid;
#[cfg(feature = "dim3")]
pub mod vehicle;
pub mod vehicle_state;

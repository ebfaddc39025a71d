//! Controllers, which work out how to move a body from what queries tell them.

pub mod character;
pub mod pid;
#[cfg(feature = "dim3")]
pub mod vehicle;

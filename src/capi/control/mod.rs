//! Controllers from C.

pub mod pid;
#[cfg(feature = "dim3")]
pub mod vehicle;

//! What all C functions share: the panic guard and error report, checks on C's own kinds of argument,
//! and the tokens that stand in for addresses so that a dead pointer is an error and not a crash.

#[macro_use]
mod export;

pub mod access;
pub mod buffer;
pub mod check;
pub mod context;
mod gate;
pub mod host;
pub mod owned;
pub(super) mod past;
mod readers;
pub mod report;
pub mod token;

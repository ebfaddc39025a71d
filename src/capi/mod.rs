//! The C interface. `base` holds what every function shares; the rest has a file for each C object.
//!
//! `Rx`, `rx` and `RX_` stand for the prefix of the dimension being compiled. `cargo xtask headers`
//! declares every public `Rx*` type, every public `RX_*` constant and every function written with the
//! macros of `base::export`, along with their doc comments, which are therefore written for C readers.

#[macro_use]
pub mod base;

pub mod errors;

pub mod handle;

pub mod math;

pub mod query;

pub mod selector;

pub mod observer;

pub mod control;

pub mod shape;

pub mod rigid_body;

pub mod collider;

pub mod joint;

pub mod devices;

#[cfg(feature = "robots")]
pub mod robot;

pub mod soft;

pub mod world;

pub mod rollback;

pub mod history;

pub mod snapshot;

pub mod events;

pub mod hooks;

pub mod pair_filtering;

pub mod surfaces;

pub mod fields;

pub mod debug;

pub mod build_info;

/// What a file of C functions needs.
pub mod prelude {
    pub use std::ffi::c_void;

    pub use super::base::access::{RxWorld, look, read, write};
    pub use super::base::buffer::{Count, Listed, Output};
    pub use super::base::check::{RxBool, choice, flags, optional, required, slice};
    pub use super::base::context::{RxReadContext, Scope};
    pub use super::base::owned::Owned;
    pub use super::base::report::RxStatus;
    pub use super::base::token::TokenKind;
    pub use super::handle::{ObjectHandle, RxColliderHandle, RxRigidBodyHandle};
    pub use super::math::*;
    pub use crate::error::{self, Error, ErrorKind, Result};
}

//! The Riposte physics engine: one source, compiled once for each dimension.
//!
//! Modules are listed by layer, lowest first, and import only from their own layer or a lower one.

// A test's expected values need not be the same bits everywhere.
#![cfg_attr(test, allow(clippy::disallowed_methods))]

// Base: knows nothing of physics.
mod aligned;
pub mod arena;

pub mod codec;

pub mod error;

pub mod geometry;
pub mod journal;
pub mod math;
pub mod memory;
pub mod ordered_set;

pub mod reuse;

pub mod sparse;
pub mod tasks;

pub mod bvh;

// Objects: know nothing of the phases of a step.
pub mod articulation;
pub mod body;
pub mod collider;
pub mod history;
pub mod joint;
pub mod objects;
pub mod robotics;
pub mod settings;
pub mod shape;
pub mod soft;

// Phases: know nothing of each other's insides.
pub mod broad_phase;
pub mod ccd;
pub mod contact;
pub mod island;
pub mod narrow_phase;
pub mod solver;

// Services: know nothing of the solver.
pub mod control;
pub mod debug;
pub mod observer;
pub mod query;
pub mod selector;

// The whole: knows nothing of C.
#[cfg(feature = "robots")]
pub mod robot;
pub mod snapshot;
pub mod world;

// The boundary: knows nothing of how anything is computed.
pub mod capi;

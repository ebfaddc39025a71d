//! Whole-world tests of the engine, without C. Each runs in 2D and 3D, and in both precisions.

// A test's expected values need not be the same bits everywhere.
#![allow(clippy::disallowed_methods)]

#[cfg(feature = "dim2")]
use riposte2d as engine;
#[cfg(feature = "dim3")]
use riposte3d as engine;

mod aliasing;
mod allocation;
mod ccd;
mod character;
mod contacts;
mod determinism;
mod flight;
mod joints;
mod observers;
mod pair_filtering;
mod random_edits;
mod scene;
mod selectors;
mod sleep;

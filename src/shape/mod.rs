//! Shapes and their geometry.

pub mod hull;

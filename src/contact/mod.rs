//! Contact geometry: where two shapes touch.

mod manifold;

pub use manifold::{ContactPoint, MAX_POINTS, Manifold};

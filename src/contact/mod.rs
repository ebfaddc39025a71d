//! Contact geometry: where two shapes touch.

mod manifold;
mod patch;

pub use manifold::{ContactPoint, MAX_POINTS, Manifold};
pub use patch::{Friction, Grip, Patch, PatchPoint, Patches, Surface, Touch};

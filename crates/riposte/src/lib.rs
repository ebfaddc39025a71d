//! Links the 2D and the 3D engine into one C library.

#[cfg(feature = "riposte2d")]
extern crate riposte2d;
#[cfg(feature = "riposte3d")]
extern crate riposte3d;

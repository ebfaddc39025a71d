//! Links the 2D and the 3D engine into one C library.

extern crate riposte2d;
extern crate riposte3d;

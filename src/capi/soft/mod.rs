//! Soft bodies in C.

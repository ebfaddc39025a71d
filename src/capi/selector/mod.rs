//! Selectors and tags in C.

mod desc;
mod region;
mod select;
mod tags;

pub use desc::*;
pub use region::*;
pub use select::*;

//! Scene queries from C.

mod options;
mod parts;
mod ray;
pub mod scratch;
mod sweep;
mod touch;

pub use options::*;
pub use parts::*;
pub use ray::*;
pub use sweep::*;
pub use touch::*;

use super::prelude::*;

/// For the queries that report a miss as a failure.
fn or_not_found<T>(hit: Option<T>) -> Result<T> {
    hit.ok_or_else(|| {
        Error::new(ErrorKind::NotFound, "world", "has no matching collider within the query's reach")
    })
}

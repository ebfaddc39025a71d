//! Scene queries: ray casts, point queries, overlaps and shape casts.
//!
//! A [`Query`] joins a world's objects with a [`Matcher`], which says what colliders count. The BVHs propose
//! candidates, the shapes give the exact answer, and nothing is changed or allocated, so queries may nest and run
//! on many threads. Of two equally close colliders the lower slot wins, so a result never depends on a BVH's
//! structure.

mod depth;
mod filter;
mod nearest;
mod ray;
mod search;
mod sweep;
#[cfg(test)]
mod tests;
mod touch;

pub use depth::{DepthScratch, Overlap};
pub use filter::{Filter, Matcher, Predicate};
pub use nearest::Neighbour;
pub use ray::Ray;
pub use sweep::pose_at;

use crate::collider::ColliderHandle;
use crate::objects::Objects;

pub struct Query<'a, M> {
    objects: &'a Objects,
    matcher: &'a M,
}

impl<'a, M: Matcher> Query<'a, M> {
    #[inline]
    pub fn new(objects: &'a Objects, matcher: &'a M) -> Self {
        Self { objects, matcher }
    }
}

/// A collider, and what a query found out about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Found<T> {
    pub collider: ColliderHandle,
    pub hit: T,
}

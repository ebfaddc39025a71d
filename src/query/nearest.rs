//! The k nearest colliders to a point.

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::mem;

use super::search::TIE_MARGIN;
use super::{Matcher, Query};
use crate::error::{self, Result};
use crate::math::{Extremes, Real, Vector};

/// Ordered by distance, then by slot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Neighbour {
    pub slot: u32,
    /// The closest point of the solid shape.
    pub point: Vector,
    pub distance: Real,
}

impl Eq for Neighbour {}

impl Ord for Neighbour {
    fn cmp(&self, other: &Self) -> Ordering {
        self.distance.total_cmp(&other.distance).then(self.slot.cmp(&other.slot))
    }
}

impl PartialOrd for Neighbour {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<M: Matcher> Query<'_, M> {
    /// Replaces `nearest` with up to `count` colliders within `max_distance`, nearest first.
    pub fn nearest(
        &self,
        point: Vector,
        max_distance: Real,
        count: usize,
        nearest: &mut Vec<Neighbour>,
    ) -> Result<()> {
        error::finite_vector("point", point)?;
        let max_distance = error::limit("max_distance", max_distance)?.lesser(Real::MAX);
        nearest.clear();
        if count == 0 {
            return Ok(());
        }
        let mut kept = BinaryHeap::from(mem::take(nearest));
        self.candidates(&point, max_distance, |slot, collider, limit| {
            let Some(projection) = collider.shape_ref().project_point(&collider.pose, point, true, limit)
            else {
                return limit;
            };
            let found =
                Neighbour { slot, point: projection.point, distance: projection.point.distance(point) };
            let has_a_place = kept.len() < count || kept.peek().is_some_and(|farthest| found < *farthest);
            if has_a_place && self.matcher.confirms(self.objects, slot) {
                if kept.len() == count {
                    kept.pop();
                }
                kept.push(found);
            }
            match kept.peek() {
                Some(farthest) if kept.len() == count => limit.lesser(farthest.distance * TIE_MARGIN),
                _ => limit,
            }
        });
        *nearest = kept.into_sorted_vec();
        Ok(())
    }
}

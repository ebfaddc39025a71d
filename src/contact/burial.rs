//! Bounds the work on compounds whose parts lie inside each other.
//!
//! Only so many separate parts fit around one part, but any number can share its place. A part that is buried in several
//! has no surface there to speak of, so a search around it stops. Parts that only touch or overlap a little never count.

use std::ops::ControlFlow::{self, Break, Continue};

use super::pair::{center, greater, lesser, size};
use crate::math::{Real, Vector};
use crate::shape::{Convex, Core};

const MAX_LAYERS: u32 = 8;

/// How many parts have been found to hold one part's middle while it holds theirs.
#[derive(Default)]
pub struct Burial(u32);

impl Burial {
    /// `place` takes a point of the second part to the frame of the first.
    #[inline]
    pub fn add(
        &mut self,
        [first, second]: [&Convex; 2],
        place: impl Fn(Vector) -> Vector,
    ) -> ControlFlow<()> {
        let distance = place(center(&second.core)).distance(center(&first.core));
        let smaller = lesser(size(&first.core) + first.radius, size(&second.core) + second.radius);
        // Flat parts have no inside, and count only if they have the same middle.
        let is_within = |part| distance <= greater(inradius(part), 1.0e-3 * smaller);
        self.0 += u32::from(distance <= smaller && is_within(first) && is_within(second));
        if self.0 > MAX_LAYERS { Break(()) } else { Continue(()) }
    }
}

/// About the radius of the largest ball around the part's middle that it holds.
fn inradius(part: &Convex) -> Real {
    let Core::Hull(hull) = part.core else { return part.thickness() };
    hull.planes().iter().map(|plane| -plane.distance(hull.center())).fold(Real::MAX, lesser) + part.radius
}

//! The character as a mass on legs, across `up`.
//!
//! A collision with a dynamic body changes its velocity by the impulse over its mass, and its legs undo that at a
//! bounded rate. So a first hit carries the character's whole momentum, while leaning on a body passes on only what
//! the legs have restored since the last step: their force, at any step rate.

use crate::math::{Extremes, Real, Vector};
use crate::shape::MAX_EXTENT;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Momentum {
    /// As given to the push that followed the last move. With 0, moving bodies do not push the character.
    pub mass: Real,
    /// The legs' force over the mass.
    pub acceleration: Real,
    /// The velocity that bodies have given it, which its moves include.
    pub shove: Vector,
    /// The part of its walking velocity that it has lost to bodies. This weakens its pushes, and never slows a move.
    pub spent: Vector,
}

/// Shortens a vector by up to `budget`, and takes that from the budget.
fn shorten(vector: &mut Vector, budget: &mut Real) {
    let length = vector.length();
    *vector = if length > *budget { *vector * (1.0 - *budget / length) } else { Vector::ZERO };
    *budget = (*budget - length).greater(0.0);
}

impl Momentum {
    /// Lets the legs work for `dt`. Returns the change of speed that they could still resist in that time.
    pub(super) fn recover(&mut self, dt: Real, up: Vector) -> Real {
        let mut budget = self.acceleration * dt;
        for velocity in [&mut self.shove, &mut self.spent] {
            *velocity = velocity.reject_from_normalized(up);
            shorten(velocity, &mut budget);
        }
        budget
    }

    /// The translation to make in place of `desired`. The legs are busy stopping a shove, and cannot also walk
    /// against it.
    pub(super) fn deflect(&self, desired: Vector, dt: Real) -> Vector {
        let Some(along) = self.shove.try_normalize() else { return desired };
        desired + along * ((self.shove.length() * dt).lesser(MAX_EXTENT) - desired.dot(along).lesser(0.0))
    }

    /// What is left of a forward walk, for a move at `speed` along a horizontal direction.
    fn unspent(&self, along: Vector, speed: Real) -> Real {
        (speed - self.shove.dot(along) - self.spent.dot(along).greater(0.0)).greater(0.0)
    }

    /// The speed that the character's mass has, for a move at `speed` along a horizontal direction.
    pub(super) fn true_speed(&self, along: Vector, speed: Real) -> Real {
        let shove = self.shove.dot(along);
        shove + (speed - shove).lesser(0.0) + self.unspent(along, speed)
    }

    /// Takes up to `loss` from the forward speed of such a move. Returns the rest, which would send it backwards.
    pub(super) fn slow(&mut self, along: Vector, speed: Real, loss: Real) -> Real {
        let of_shove = loss.lesser(self.shove.dot(along).greater(0.0));
        let of_walk = (loss - of_shove).lesser(self.unspent(along, speed));
        self.shove -= along * of_shove;
        self.spent += along * of_walk;
        loss - of_shove - of_walk
    }
}

//! Gyroscopic motion: how a spin that is not about a principal axis wanders.
//!
//! The energy of a spinning body splits into that of a sphere and two terms, each of which alone turns the
//! body steadily about one of its own axes (McLachlan, "Explicit Lie-Poisson integration and the Euler
//! equations", 1993). Composing those turns keeps angular momentum exactly and energy bounded, however thin
//! the body, and is exact when two moments are equal.

use crate::body::{Body, LockedAxes};
use crate::math::{self, AngVector, Real, Rotation, Vector};

/// Below this turn in a step, in radians, the effect is lost in rounding.
const LEAST_TURN: Real = 1e-4;

pub(super) struct Tumble {
    start: Rotation,
    /// The sphere's share of the turn, in the world's frame.
    steady_turn: AngVector,
    /// The rest, in the body's frame.
    wobble: Rotation,
    /// After the step, in the body's frame.
    local_spin: AngVector,
}

impl Tumble {
    /// Where the body ends up if nothing holds it.
    pub fn free_rotation(&self) -> Rotation {
        math::rotation_by(self.steady_turn) * self.start * self.wobble
    }

    /// Its spin after the step, if it ends up at `rotation`.
    pub fn spin(&self, rotation: Rotation) -> AngVector {
        rotation * self.local_spin
    }
}

/// `None` if the body turns steadily about `spin`.
#[inline]
pub(super) fn tumble(body: &Body, rotation: Rotation, spin: AngVector, dt: Real) -> Option<Tumble> {
    let inverses = body.mass_properties.inv_principal_inertia;
    let tumbles = inverses.max_element() > inverses.min_element() * (1.0 + 1e-5)
        && (spin * dt).length_squared() > LEAST_TURN * LEAST_TURN
        && inverses.min_element() > 0.0
        && body.gyroscopic_forces_enabled
        && !body.locked_axes.intersects(LockedAxes::ROTATIONS);
    tumbles.then(|| compose(inverses, body.mass_properties.principal_inertia_local_frame, rotation, spin, dt))
}

fn compose(inverses: Vector, frame: Rotation, start: Rotation, spin: AngVector, dt: Real) -> Tumble {
    let (least, most) = (inverses.min_position(), inverses.max_position());
    let middle = inverses[3 - least - most];
    let axes = start * frame;
    let mut momentum = axes.inverse() * spin / inverses;
    let steady_turn = axes * momentum * (middle * dt);
    let mut wobble = Rotation::IDENTITY;
    for (axis, time) in [(least, dt / 2.0), (most, dt), (least, dt / 2.0)] {
        let turn =
            math::rotation_by(Vector::AXES[axis] * ((inverses[axis] - middle) * momentum[axis] * time));
        momentum = turn.inverse() * momentum;
        wobble *= turn;
    }
    Tumble {
        start,
        steady_turn,
        wobble: frame * wobble * frame.inverse(),
        local_spin: frame * (momentum * inverses),
    }
}

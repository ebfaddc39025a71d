//! A drive that turns frame 2 to a target rotation in frame 1, about all of a joint's free angular axes at once.
//!
//! With e for the rotation vector that leads to the target, u for the relative spin, u* for the target's, and I for the
//! inertia tensor of the limb that the joint moves, it gives the torque
//!
//! ```text
//! τ = I (ω² e + 2ζω (u* - u)),    |τ| ≤ max_torque
//! ```
//!
//! Its rows lie along the principal axes of I. Over a substep h, each has the impulse λ = g (u* + β e - u), with
//!
//! ```text
//! g = h c I,    β = ω² / c,    c = max(2ζω, ω² h)
//! ```
//!
//! That least damping is an implicit step's, which keeps any frequency stable. At the cap, λᵢ = vᵢ / (1 / gᵢ + μ) for the
//! missing speeds v and one μ ≥ 0. So friction, whose g is infinite, is opposite to the slip whatever the inertias.

use super::{ANGULAR_AXES, Drives, Joint, angles};
use crate::error::{self, Result};
use crate::math::coords::{self, Angular, Coords, Turn, inverse_or_zero};
use crate::math::lanes::Lanes;
use crate::math::real::PI;
use crate::math::{ANG_DIM, ANG_ZERO, AngVector, Extremes, Real, Rotation};

/// An error counts only up to what turns a limb at rest by this many radians in a substep, since rows are linear.
const MAX_CATCH_UP: Real = 0.25;
/// A frequency or a damping ratio beyond this changes nothing, and could overflow.
const MAX_SETTING: Real = 1e6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RotationDrive {
    /// Frame 2 in frame 1, at the end of the next step.
    pub target: Rotation,
    /// In hertz. With 0 there is no target, and the drive is friction.
    pub frequency: Real,
    pub damping_ratio: Real,
    /// 0 switches it off. May be infinite.
    pub max_torque: Real,
}

/// A drive's law over one substep.
pub struct DriveLaw {
    /// g / I, which is infinite for friction.
    pub gain: Real,
    /// β.
    pub rate: Real,
    pub max_error: Real,
}

impl RotationDrive {
    pub const OFF: Self =
        Self { target: Rotation::IDENTITY, frequency: 0.0, damping_ratio: 1.0, max_torque: 0.0 };

    /// Errors name the field as the C struct does.
    pub fn check(&self) -> Result<()> {
        error::non_negative("frequency", self.frequency)?;
        error::non_negative("dampingRatio", self.damping_ratio)?;
        error::limit("maxTorque", self.max_torque).map(drop)
    }

    pub fn has_target(&self) -> bool {
        self.frequency > 0.0 && self.max_torque > 0.0
    }

    pub fn law(&self, substep: Real) -> DriveLaw {
        if self.frequency == 0.0 {
            return DriveLaw { gain: Real::INFINITY, rate: 0.0, max_error: 0.0 };
        }
        let omega = 2.0 * PI * self.frequency.lesser(MAX_SETTING);
        let lag = (2.0 * self.damping_ratio.lesser(MAX_SETTING)).greater(omega * substep);
        let (gain, rate) = (omega * substep * lag, omega * inverse_or_zero(lag));
        let max_error = MAX_CATCH_UP * (1.0 + gain) / (gain * rate * substep).greater(Real::EPSILON);
        DriveLaw { gain, rate, max_error }
    }
}

/// Where a drive is heading during one move of the solver. Vectors are in frame 2.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DriveGoal<L> {
    /// At the end of the move, and within the limits.
    pub target: Turn<L>,
    /// e for that target before the move. It is over half a turn if a limit bars the short way.
    pub initial_error: Angular<L>,
    /// u*.
    pub velocity: Angular<L>,
    /// The directions of its rows.
    pub axes: [Angular<L>; ANG_DIM],
}

impl<L: Lanes> DriveGoal<L> {
    /// e for the joint's `frames`, with `time_left` until the end of the move.
    #[inline(always)]
    pub fn error(&self, frames: &[Turn<L>; 2], time_left: Real, max_error: L) -> Angular<L> {
        let short = angles::rotation_vector(&[frames[1], coords::compose(frames[0], self.target)]);
        let angle = short.dot(short).sqrt();
        let axis = short * inverse_or_zero(angle);
        let is_long = L::splat(PI).lt(angle - axis.dot(self.initial_error));
        let whole = Coords::select(is_long, short - axis * L::splat(2.0 * PI), short);
        let error = whole - self.velocity * L::splat(time_left);
        let size = error.dot(error).sqrt();
        error * L::select(max_error.lt(size), max_error * inverse_or_zero(size), L::splat(1.0))
    }
}

/// A joint's drive, with what it keeps between steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DriveState {
    pub drive: RotationDrive,
    /// The target now. It moves steadily to the drive's during the next step.
    pub present_target: Rotation,
    /// On body 2 in the last substep, in the world's frame.
    pub torque: AngVector,
    /// These are worked out afresh before each move. The inertias are about the goal's axes.
    pub goal: DriveGoal<Real>,
    pub inertias: [Real; ANG_DIM],
}

impl DriveState {
    pub const OFF: Self = Self {
        drive: RotationDrive::OFF,
        present_target: Rotation::IDENTITY,
        torque: ANG_ZERO,
        goal: DriveGoal {
            target: Coords([0.0; _]),
            initial_error: Coords([0.0; _]),
            velocity: Coords([0.0; _]),
            axes: [Coords([0.0; _]); _],
        },
        inertias: [0.0; _],
    };

    /// Whether it differs from a new joint's.
    pub fn is_set(&self) -> bool {
        self.drive != RotationDrive::OFF || self.present_target != Rotation::IDENTITY
    }
}

impl Joint {
    /// The caller must have checked `drive`.
    pub(crate) fn set_rotation_drive(&mut self, drive: RotationDrive, present_target: Rotation) {
        let state = &mut self.drives.get_or_insert_with(|| Box::new(Drives::NONE)).rotation;
        (state.drive, state.present_target) = (drive, present_target);
        self.driven = if drive.max_torque > 0.0 { ANGULAR_AXES } else { 0 };
        if self.driven == 0 {
            state.torque = ANG_ZERO;
        }
    }
}

//! The rows of a joint beside its rigid locks.
//!
//! A spring and damper with the force f = k (x* - x) + c (u* - u), stepped implicitly over a substep h, give
//!
//! ```text
//! λ = g (u_target - u),    g = h (c + k h),    u_target = (c u* + k (x* - x)) / (c + k h)
//! ```
//!
//! For gains that are accelerations, g is multiplied by the row's effective mass. An armature a adds
//! a (u₀ - u), where u₀ is the speed at the start of the substep.

use super::{JointKind, Wrench};
use crate::joint::{ANGULAR_AXES, Joint, Motor, MotorModel};
use crate::math::coords::Linear;
use crate::math::lanes::Lanes;
use crate::math::real::PI;
use crate::math::{self, DIM, Extremes, Real};
use crate::solver::constants::{StepConstants, TOUCHING_GAP};

/// A gain beyond which a row is rigid, or a speed that nothing reaches. It does not overflow when multiplied by a mass.
const RIGID: Real = 1e18;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solver) enum JointRowRole {
    /// A locked axis that is a spring.
    SoftLock,
    /// Armature, damping and a spring.
    Passive,
    /// Dry friction about an applied force.
    Friction,
    Motor,
    /// One principal axis of a rotation drive.
    Drive,
    Limit,
}

#[derive(Clone, Copy)]
pub(in crate::solver) struct JointRowKind {
    pub role: JointRowRole,
    pub axis: u8,
}

impl JointRowKind {
    #[inline(always)]
    pub fn is_linear(self) -> bool {
        (self.axis as usize) < DIM
    }

    /// The axes that share its coordinate.
    #[inline(always)]
    pub(super) fn coupled(self, joint: JointKind) -> u8 {
        match self.role {
            JointRowRole::Limit => joint.axes.coupled,
            JointRowRole::Motor => joint.axes.motor_coupled(),
            _ => 0,
        }
    }

    /// Whether the row's coordinate is an angle that wraps around.
    #[inline(always)]
    pub(super) fn is_periodic(self, joint: JointKind) -> bool {
        !self.is_linear()
            && !matches!(self.role, JointRowRole::SoftLock | JointRowRole::Drive)
            && self.coupled(joint) >> self.axis & 1 == 0
    }
}

#[derive(Clone, Copy)]
pub(in crate::solver) struct JointRow<L> {
    pub direction: Linear<L>,
    /// u_min and u_max before the next move, and after the last.
    pub speeds: [L; 2],
    pub relaxed_speeds: [L; 2],
    /// The speed that takes the joint back inside a rigid limit.
    pub correction: L,
    pub drift: L,
    /// g = gains[0] + gains[1] × `mass`.
    pub gains: [L; 2],
    /// λ_min and λ_max.
    pub bounds: [L; 2],
    /// The effective mass with the locked axes holding: the joint's own in a sweep, the whole cluster's in a direct
    /// solve.
    pub mass: L,
    /// On body 2, within the current substep.
    pub impulse: L,
    pub armature: L,
    /// u at the start of the substep. It is kept up to date only for an armature.
    pub speed: L,

    /// An angle counts from `origin`, a whole number of turns, as do `ends` and `target`.
    pub(super) position: L,
    origin: L,
    /// 1 if an angle counts its turns. With 0, it is taken within half a turn of `centre`.
    counts_turns: L,
    centre: L,
    ends: [L; 2],
    /// How fast the user is moving the ends.
    end_speeds: [L; 2],
    target: L,
    /// u_target = `base_target_speed + rate * (target - position)`.
    pub(super) base_target_speed: L,
    rate: L,
    /// In a sweep: the locked axes' reaction to a unit impulse along this row, which keeps them satisfied.
    pub(super) reaction: Wrench<L>,
}

/// `measured` plus the whole turns that bring it nearest to `near`.
#[inline(always)]
fn nearest_turn<L: Lanes>(measured: L, near: L) -> L {
    // Adding this rounds to a whole number.
    let magic = L::splat(1.5 / Real::EPSILON);
    let turns = ((near - measured) * L::splat(0.5 / PI) + magic) - magic;
    measured + turns * L::splat(2.0 * PI)
}

/// The law of one row of one joint, before it is put in a lane.
#[derive(Default)]
struct RowParams {
    gains: [Real; 2],
    bounds: [Real; 2],
    base_target_speed: Real,
    rate: Real,
    target: Real,
}

impl RowParams {
    fn spring(motor: Motor, substep: Real) -> Self {
        let (stiffness, damping) = (motor.stiffness.lesser(RIGID), motor.damping.lesser(RIGID));
        let resistance = damping + stiffness * substep;
        let (inverse_resistance, gain) = (math::inverse_or_zero(resistance), resistance * substep);
        let most = (motor.max_force * substep).lesser(RIGID);
        Self {
            gains: if motor.model == MotorModel::ForceBased { [gain, 0.0] } else { [0.0, gain] },
            bounds: [-most, most],
            base_target_speed: damping * inverse_resistance * motor.target_velocity,
            rate: stiffness * inverse_resistance,
            target: motor.target_position,
        }
    }

    fn of(joint: &Joint, is_soft: bool, JointRowKind { role, axis }: JointRowKind, substep: Real) -> Self {
        let (drives, axis) = (joint.drives(), axis as usize);
        let dynamics = &drives.dynamics[axis];
        match role {
            JointRowRole::Motor => Self::spring(drives.motors[axis], substep),
            JointRowRole::Drive => {
                let (state, index) = (&drives.rotation, axis - DIM);
                let (law, most) =
                    (state.drive.law(substep), (state.drive.max_torque * substep).lesser(RIGID));
                let gain = if law.gain.is_finite() { law.gain * state.inertias[index] } else { RIGID };
                Self {
                    gains: [gain.lesser(RIGID), 0.0],
                    bounds: [-most, most],
                    base_target_speed: state.goal.velocity.dot(state.goal.axes[index]),
                    rate: law.rate,
                    target: 0.0,
                }
            }
            JointRowRole::Passive => {
                let (stiffness, damping, target_position) =
                    (dynamics.stiffness, dynamics.damping, dynamics.rest_position);
                let model = MotorModel::ForceBased;
                Self::spring(Motor { stiffness, damping, target_position, model, ..Motor::IDLE }, substep)
            }
            JointRowRole::Friction => {
                let bounds = [-dynamics.friction, dynamics.friction]
                    .map(|friction| ((dynamics.force + friction) * substep).lesser(RIGID).greater(-RIGID));
                Self { gains: [RIGID, 0.0], bounds, ..Self::default() }
            }
            JointRowRole::Limit if !is_soft => {
                Self { gains: [RIGID, 0.0], bounds: [-RIGID, RIGID], ..Self::default() }
            }
            JointRowRole::Limit | JointRowRole::SoftLock => {
                let frequency = 2.0 * PI * joint.desc.softness.natural_frequency;
                let damping = 2.0 * joint.desc.softness.damping_ratio * frequency;
                Self::spring(Motor { stiffness: frequency * frequency, damping, ..Motor::IDLE }, substep)
            }
        }
    }
}

impl<L: Lanes> JointRow<L> {
    /// Fills one lane from the joint's settings and last forces. The lane's `speed` must already be set.
    pub(super) fn set_lane(
        &mut self,
        lane: usize,
        joint: &Joint,
        (joint_kind, kind): (JointKind, JointRowKind),
        constants: &StepConstants,
    ) {
        let (drives, axis) = (joint.drives(), kind.axis as usize);
        let mut law = RowParams::of(joint, joint_kind.is_soft, kind, constants.substep);
        let limit = drives.limits[axis];
        let (mut ends, mut end_speeds) = ([limit.min, limit.max], [0.0; 2]);
        if kind.role == JointRowRole::Limit {
            if joint_kind.axes.coupled >> axis & 1 != 0 && limit.min <= 0.0 {
                // A coupled coordinate is a magnitude, which needs no lower limit at zero.
                ends[0] = Real::NEG_INFINITY;
            }
            // A limit that the user moves inwards, as a winch does, drives the joint at that speed. A change too sudden
            // for that is left to the position correction, which adds no energy.
            let (before, speed) = (drives.solved_limits[axis], self.speed.as_slice()[lane]);
            let push = if kind.is_linear() { constants.max_push_speed } else { constants.max_push_spin };
            for (end, (before, sign)) in [(before.min, 1.0), (before.max, -1.0)].into_iter().enumerate() {
                let inwards = sign * (ends[end] - before) / constants.dt;
                if inwards > 0.0 && inwards <= push + (sign * speed).greater(0.0) {
                    (ends[end], end_speeds[end]) = (before, sign * inwards);
                }
            }
        }

        let (mut origin, mut position, mut counts_turns) = (0.0, 0.0, 1.0);
        if kind.is_periodic(joint_kind) {
            let is_limited = joint.limited_angles() >> axis & 1 != 0;
            let middle = limit.narrow_middle().filter(|_| is_limited);
            // With more than one free angle, the turns depend on the path, so they count only where they must.
            let is_alone = (ANGULAR_AXES & !joint_kind.axes.locked).count_ones() == 1;
            let needs_turns = if is_limited { middle.is_none() } else { law.target.abs() > PI };
            let known =
                middle.unwrap_or(if is_alone || needs_turns { joint.angles[axis - DIM] } else { law.target });
            origin = (known / (2.0 * PI)).round() * (2.0 * PI);
            (position, counts_turns) = (known - origin, Real::from(u8::from(is_alone || needs_turns)));
        }
        law.target -= origin;
        let force = match kind.role {
            JointRowRole::Limit => drives.limit_forces[axis],
            JointRowRole::Motor => drives.motor_forces[axis],
            JointRowRole::Friction => drives.friction_forces[axis] + drives.dynamics[axis].force,
            JointRowRole::Passive | JointRowRole::SoftLock | JointRowRole::Drive => 0.0,
        };
        let armature = if kind.role == JointRowRole::Passive { drives.dynamics[axis].armature } else { 0.0 };
        let values = [
            (&mut self.impulse, force * constants.warm_substep),
            (&mut self.armature, armature),
            (&mut self.origin, origin),
            (&mut self.position, position),
            (&mut self.centre, position),
            (&mut self.counts_turns, counts_turns),
            (&mut self.target, law.target),
            (&mut self.base_target_speed, law.base_target_speed),
            (&mut self.rate, law.rate),
        ];
        for (field, value) in values {
            field.as_mut_slice()[lane] = value;
        }
        for i in 0..2 {
            self.ends[i].as_mut_slice()[lane] = ends[i] - origin;
            self.end_speeds[i].as_mut_slice()[lane] = end_speeds[i];
            self.gains[i].as_mut_slice()[lane] = law.gains[i];
            self.bounds[i].as_mut_slice()[lane] = law.bounds[i];
        }
    }

    /// Unwraps a measured angle into `position`, after a move that changed it by about `turned`.
    #[inline(always)]
    pub(super) fn unwrap_angle(&mut self, measured: L, turned: L) {
        let counts = L::splat(0.0).lt(self.counts_turns);
        self.position = nearest_turn(measured, L::select(counts, self.position + turned, self.centre));
    }

    /// The gain in a sweep, including the damping added for stability, and the fraction of it that is the row's own.
    #[inline(always)]
    pub(super) fn swept_gain(&self, constants: &StepConstants) -> (L, L) {
        let (own, spring) = (self.gains[0] + self.gains[1] * self.mass, constants.swept_joint);
        let gain = own.max(own * self.rate * L::splat(1.0 / (spring.mass_scale * spring.rate)) - self.mass);
        (gain, L::select(own.lt(gain), own / gain, L::splat(1.0)))
    }

    /// The part of a spring's stretch that a sweep is too slow to follow.
    #[inline(always)]
    pub(super) fn swept_lag(&self, constants: &StepConstants) -> L {
        (self.target - self.position) * (L::splat(1.0) - self.swept_gain(constants).1)
    }

    /// The unwrapped angle of one lane.
    pub(super) fn angle(&self, lane: usize) -> Real {
        self.origin.as_slice()[lane] + self.position.as_slice()[lane]
    }

    /// Works out the target speeds from the position, `elapsed` seconds into the step.
    #[inline(always)]
    pub(super) fn set_target_speeds(
        &mut self,
        (joint, kind): (JointKind, JointRowKind),
        elapsed: Real,
        constants: &StepConstants,
    ) {
        let zero = L::splat(0.0);
        // A spring is stepped once in a substep, so the pass after the move solves the same equation again.
        (self.relaxed_speeds, self.correction) = (self.speeds, zero);
        if kind.role != JointRowRole::Limit {
            self.speeds = [self.base_target_speed + self.rate * (self.target - self.position); 2];
            return;
        }
        let rate = joint.correction_rate(constants);
        let unit = if kind.is_linear() { constants.length_unit } else { 1.0 };
        for (end, sign) in [(0, L::splat(1.0)), (1, L::splat(-1.0))] {
            let gap = sign * (self.position - (self.ends[end] + self.end_speeds[end] * L::splat(elapsed)));
            let overlap = (-gap).max(zero);
            let room = L::select(gap.lt(L::splat(TOUCHING_GAP * unit)), zero, gap);
            let mut inwards = -(room * L::splat(constants.inverse_substep)).min(L::splat(RIGID));
            if joint.is_soft {
                inwards += overlap * self.rate;
            } else {
                self.correction += sign * overlap * L::splat(rate);
            }
            self.speeds[end] = sign * inwards + self.end_speeds[end];
        }
        if !joint.is_soft {
            self.relaxed_speeds = self.speeds;
        }
    }
}

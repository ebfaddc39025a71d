//! The rows of a joint beside its rigid locks.
//!
//! A spring and damper with the force f = k (x* - x) + c (u* - u), stepped implicitly over a substep h, give
//!
//! ```text
//! λ = g (aim - u),    g = h (c + k h),    aim = (c u* + k (x* - x)) / (c + k h)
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

/// A gain beyond which a row is rigid, or a speed that nothing reaches. A mass can still multiply it.
const RIGID: Real = 1e18;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solver) enum Role {
    /// A locked axis that is a spring.
    SoftLock,
    /// Armature, damping and a spring.
    Passive,
    /// Dry friction about an applied force.
    Friction,
    Motor,
    Limit,
}

#[derive(Clone, Copy)]
pub(in crate::solver) struct RowKind {
    pub role: Role,
    pub axis: u8,
}

impl RowKind {
    #[inline(always)]
    pub fn is_linear(self) -> bool {
        (self.axis as usize) < DIM
    }

    /// The axes that share its coordinate.
    #[inline(always)]
    pub(super) fn coupled(self, joint: JointKind) -> u8 {
        match self.role {
            Role::Limit => joint.axes.coupled,
            Role::Motor => joint.axes.motor_coupled(),
            _ => 0,
        }
    }

    /// Whether its coordinate is an angle that goes round.
    #[inline(always)]
    pub(super) fn is_periodic(self, joint: JointKind) -> bool {
        !self.is_linear() && self.role != Role::SoftLock && self.coupled(joint) >> self.axis & 1 == 0
    }
}

#[derive(Clone, Copy)]
pub(in crate::solver) struct Row<L> {
    pub direction: Linear<L>,
    /// u_min and u_max before the next move, and after the last.
    pub speeds: [L; 2],
    pub relaxed_speeds: [L; 2],
    /// The speed that takes it back inside a rigid limit.
    pub correction: L,
    pub drift: L,
    /// g is the first of these, plus the second times `mass`.
    pub gains: [L; 2],
    /// λ_min and λ_max.
    pub bounds: [L; 2],
    /// With the locked axes holding: its own joint's in a sweep, and all its cluster's in a direct solve.
    pub mass: L,
    /// On body 2, within the current substep.
    pub impulse: L,
    pub armature: L,
    /// At the start of the substep. It is kept for an armature only.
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
    /// The aim is `cruise + rate * (target - position)`.
    cruise: L,
    rate: L,
    /// In a sweep: what the locked axes add to a unit impulse, so that they go on holding.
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
struct Law {
    gains: [Real; 2],
    bounds: [Real; 2],
    cruise: Real,
    rate: Real,
    target: Real,
}

impl Law {
    fn spring(motor: Motor, substep: Real) -> Self {
        let (stiffness, damping) = (motor.stiffness.lesser(RIGID), motor.damping.lesser(RIGID));
        let resistance = damping + stiffness * substep;
        let (share, gain) = (math::inverse_or_zero(resistance), resistance * substep);
        let most = (motor.max_force * substep).lesser(RIGID);
        Self {
            gains: if motor.model == MotorModel::ForceBased { [gain, 0.0] } else { [0.0, gain] },
            bounds: [-most, most],
            cruise: damping * share * motor.target_velocity,
            rate: stiffness * share,
            target: motor.target_position,
        }
    }

    fn of(joint: &Joint, is_soft: bool, RowKind { role, axis }: RowKind, substep: Real) -> Self {
        let (drives, axis) = (joint.drives(), axis as usize);
        let dynamics = &drives.dynamics[axis];
        match role {
            Role::Motor => Self::spring(drives.motors[axis], substep),
            Role::Passive => {
                let (stiffness, damping, target_position) =
                    (dynamics.stiffness, dynamics.damping, dynamics.rest_position);
                let model = MotorModel::ForceBased;
                Self::spring(Motor { stiffness, damping, target_position, model, ..Motor::IDLE }, substep)
            }
            Role::Friction => {
                let bounds = [-dynamics.friction, dynamics.friction]
                    .map(|friction| ((dynamics.force + friction) * substep).lesser(RIGID).greater(-RIGID));
                Self { gains: [RIGID, 0.0], bounds, ..Self::default() }
            }
            Role::Limit if !is_soft => {
                Self { gains: [RIGID, 0.0], bounds: [-RIGID, RIGID], ..Self::default() }
            }
            Role::Limit | Role::SoftLock => {
                let frequency = 2.0 * PI * joint.desc.softness.natural_frequency;
                let damping = 2.0 * joint.desc.softness.damping_ratio * frequency;
                Self::spring(Motor { stiffness: frequency * frequency, damping, ..Motor::IDLE }, substep)
            }
        }
    }
}

impl<L: Lanes> Row<L> {
    /// Fills one lane from the joint's settings and last forces. Its `speed` must be there.
    pub(super) fn set_lane(
        &mut self,
        lane: usize,
        joint: &Joint,
        (joint_kind, kind): (JointKind, RowKind),
        constants: &StepConstants,
    ) {
        let (drives, axis) = (joint.drives(), kind.axis as usize);
        let mut law = Law::of(joint, joint_kind.is_soft, kind, constants.substep);
        let limit = drives.limits[axis];
        let (mut ends, mut end_speeds) = ([limit.min, limit.max], [0.0; 2]);
        if kind.role == Role::Limit {
            if joint_kind.axes.coupled >> axis & 1 != 0 && limit.min <= 0.0 {
                // A size passes through zero freely.
                ends[0] = Real::NEG_INFINITY;
            }
            // An end that the user moves inwards, as a winch does, drives the joint at that speed. What is too
            // sudden for that is left to the correction, which adds no energy.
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
            Role::Limit => drives.limit_forces[axis],
            Role::Motor => drives.motor_forces[axis],
            Role::Friction => drives.friction_forces[axis] + drives.dynamics[axis].force,
            Role::Passive | Role::SoftLock => 0.0,
        };
        let armature = if kind.role == Role::Passive { drives.dynamics[axis].armature } else { 0.0 };
        let values = [
            (&mut self.impulse, force * constants.warm_substep),
            (&mut self.armature, armature),
            (&mut self.origin, origin),
            (&mut self.position, position),
            (&mut self.centre, position),
            (&mut self.counts_turns, counts_turns),
            (&mut self.target, law.target),
            (&mut self.cruise, law.cruise),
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

    /// Takes an angle as measured, after a move that changed it by about `turned`.
    #[inline(always)]
    pub(super) fn turn_to(&mut self, measured: L, turned: L) {
        let counts = L::splat(0.0).lt(self.counts_turns);
        self.position = nearest_turn(measured, L::select(counts, self.position + turned, self.centre));
    }

    /// The gain in a sweep, with the damping that keeps it stable, and the share of that which is the row's own.
    #[inline(always)]
    pub(super) fn swept_gain(&self, constants: &StepConstants) -> (L, L) {
        let (own, spring) = (self.gains[0] + self.gains[1] * self.mass, constants.swept_joint);
        let gain = own.max(own * self.rate * L::splat(1.0 / (spring.rigidity * spring.rate)) - self.mass);
        (gain, L::select(own.lt(gain), own / gain, L::splat(1.0)))
    }

    /// The part of a spring's stretch that a sweep is too slow to follow.
    #[inline(always)]
    pub(super) fn swept_lag(&self, constants: &StepConstants) -> L {
        (self.target - self.position) * (L::splat(1.0) - self.swept_gain(constants).1)
    }

    /// The whole angle of one lane.
    pub(super) fn angle(&self, lane: usize) -> Real {
        self.origin.as_slice()[lane] + self.position.as_slice()[lane]
    }

    /// Works out the speeds from the position, `elapsed` seconds into the step.
    #[inline(always)]
    pub(super) fn aim(
        &mut self,
        (joint, kind): (JointKind, RowKind),
        elapsed: Real,
        constants: &StepConstants,
    ) {
        let zero = L::splat(0.0);
        // A spring is stepped once in a substep, so the pass after the move solves the same equation again.
        (self.relaxed_speeds, self.correction) = (self.speeds, zero);
        if kind.role != Role::Limit {
            self.speeds = [self.cruise + self.rate * (self.target - self.position); 2];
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

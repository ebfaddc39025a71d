//! A free axis that has a limit, a motor or both.

use super::{Give, Screw};
use crate::joint::{Axes, Drives, MotorModel, wrapped};
use crate::math::coords::Linear;
use crate::math::lanes::Lanes;
use crate::math::real::PI;
use crate::math::{DIM, Extremes, Real};
use crate::solver::contacts::Tuning;

/// A gain beyond which a motor is rigid, and which can still be multiplied by an inverse mass.
const MOST_GAIN: Real = 1e18;

#[derive(Clone, Copy)]
pub(in crate::solver) struct Drive<L> {
    pub direction: Linear<L>,
    pub position: L,
    /// With the locked axes holding.
    pub mass: L,
    /// What those axes add to a unit impulse, so that they go on holding.
    pub(super) reaction: Screw<L>,
    /// Both are on body 2, within the current substep.
    pub limit_impulse: L,
    pub motor_impulse: L,

    /// The position, the limit's ends and the target count from here.
    middle: L,
    ends: [L; 2],

    target: L,
    /// The motor aims at a speed of `cruise + rate * (target - position)`.
    cruise: L,
    rate: L,
    /// As it was before the latest move.
    aim: L,
    /// Its impulse for each unit of speed that is missing is the first of these, plus the second times the mass.
    gains: [L; 2],
    most_impulse: L,
}

impl<L: Lanes> Drive<L> {
    /// Fills one lane from the joint's settings and last forces.
    pub(super) fn set_lane(
        &mut self,
        lane: usize,
        drives: &Drives,
        axes: Axes,
        axis: usize,
        tuning: &Tuning,
    ) {
        let (limit, motor) = (drives.limits[axis], drives.motors[axis]);
        let (mut middle, mut ends, mut target) = (0.0, [limit.min, limit.max], motor.target_position);
        if axes.is_periodic(axis) {
            let (centre, half_width) =
                limit.arc().filter(|_| axes.limited >> axis & 1 != 0).unwrap_or((target, Real::INFINITY));
            (middle, target) = (wrapped(centre % (2.0 * PI)), wrapped((target - centre) % (2.0 * PI)));
            ends = [-half_width, half_width];
        } else if axes.coupled >> axis & 1 != 0 && (axis < DIM || limit.min <= 0.0) {
            // A size passes through zero freely.
            ends[0] = Real::NEG_INFINITY;
        }
        // The implicit step of stiffness times the position's error plus damping times the velocity's.
        let (stiffness, damping) = (motor.stiffness.lesser(MOST_GAIN), motor.damping.lesser(MOST_GAIN));
        let resistance = damping + stiffness * tuning.substep;
        let share = crate::math::inverse_or_zero(resistance);
        let by_force = motor.model == MotorModel::ForceBased;
        let gain = resistance * tuning.substep;
        let values = [
            (&mut self.limit_impulse, drives.limit_forces[axis] * tuning.warm_substep),
            (&mut self.motor_impulse, drives.motor_forces[axis] * tuning.warm_substep),
            (&mut self.middle, middle),
            (&mut self.target, target),
            (&mut self.cruise, damping * share * motor.target_velocity),
            (&mut self.rate, stiffness * share),
            (&mut self.most_impulse, motor.max_force * tuning.substep),
        ];
        for (field, value) in values {
            field.as_mut_slice()[lane] = value;
        }
        for i in 0..2 {
            self.ends[i].as_mut_slice()[lane] = ends[i];
            self.gains[i].as_mut_slice()[lane] = if by_force == (i == 0) { gain } else { 0.0 };
        }
    }

    /// Takes the axis's coordinate as measured. An angle then counts from the middle of its limits, or
    /// without any, from the motor's target.
    #[inline(always)]
    pub(super) fn place(&mut self, direction: Linear<L>, coordinate: L, is_periodic: bool) {
        self.direction = direction;
        self.position = if is_periodic { wrapped(coordinate - self.middle) } else { coordinate };
    }

    #[inline(always)]
    pub fn impulse(&self) -> L {
        self.limit_impulse + self.motor_impulse
    }

    /// Solves the motor and then the limit, given the speed along the axis. Returns the impulse to add.
    #[inline(always)]
    pub fn solve(
        &mut self,
        axes: Axes,
        axis: usize,
        mut speed: L,
        give: &Give<L>,
        biased: bool,
        tuning: &Tuning,
    ) -> L {
        let (zero, one) = (L::splat(0.0), L::splat(1.0));
        let (moves, mut change) = (zero.lt(self.mass), zero);
        if axes.motorized >> axis & 1 != 0 {
            if biased {
                self.aim = self.cruise + self.rate * (self.target - self.position);
            }
            let gain = self.gains[0] + self.gains[1] * self.mass;
            let wanted = gain / (gain + self.mass) * (self.motor_impulse + self.mass * (self.aim - speed));
            let impulse = L::select(moves, wanted.min(self.most_impulse).max(-self.most_impulse), zero);
            change = impulse - self.motor_impulse;
            self.motor_impulse = impulse;
            speed += L::select(moves, change / self.mass, zero);
        }
        if axes.limited >> axis & 1 != 0 {
            let mut impulse = zero;
            for (gap, sign) in [(self.position - self.ends[0], one), (self.ends[1] - self.position, -one)] {
                // As at a contact: an open gap may close within the substep, and an overlap is a spring.
                let (mut slack, mut rigidity) = (gap.max(zero) * L::splat(tuning.inverse_substep), one);
                if biased {
                    slack = L::select(gap.le(zero), gap * give.bias_rate, slack);
                    rigidity = L::select(gap.le(zero), give.rigidity, one);
                }
                let stop = sign * rigidity * (self.limit_impulse - self.mass * speed);
                impulse += sign * (stop - self.mass * slack).max(zero);
            }
            if !biased {
                impulse = L::select(zero.lt(give.relaxes), impulse, self.limit_impulse);
            }
            impulse = L::select(moves, impulse, zero);
            change += impulse - self.limit_impulse;
            self.limit_impulse = impulse;
        }
        change
    }
}

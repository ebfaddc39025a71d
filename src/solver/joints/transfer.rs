//! Turning joints into a batch at the start of a step, and writing their forces back at its end.

use super::geometry::driven;
use super::{Drive, Give, JointBatch, PIN, Screw, Seat};
use crate::arena::NO_SLOT;
use crate::joint::Load;
use crate::math::coords::turn_of;
use crate::math::lanes::Lanes;
use crate::math::real::PI;
use crate::math::{self, Pose, Real, Vector};
use crate::settings::Spring;
use crate::solver::Shared;
use crate::solver::batch::Ends;
use crate::solver::colouring::WORLD;
use crate::solver::contacts::Tuning;
use crate::solver::record::{Inertia, MAX_WIDTH, Twist};

/// The stiffest spring that one sweep over a mesh of joints can follow, in radians of its cycle for each
/// substep, and the damping ratio that it needs. Any stiffer joint gets this one.
pub(in crate::solver) const MOST_TURN: Real = 2.0;
const STIFFEST_DAMPING: Real = 2.0;

/// Whether a joint whose softness has this frequency gets the stiffest spring.
#[inline]
pub(in crate::solver) fn is_stiff(frequency: Real, tuning: &Tuning) -> bool {
    2.0 * PI * frequency * tuning.substep >= MOST_TURN
}

impl Give<Real> {
    /// An implicit step of the spring (Erin Catto, "Soft Constraints", 2011).
    #[inline]
    pub(in crate::solver) fn new(spring: Spring, tuning: &Tuning) -> Self {
        let asked = 2.0 * PI * spring.natural_frequency * tuning.substep;
        let is_stiff = is_stiff(spring.natural_frequency, tuning);
        let (turn, damping_ratio) =
            if is_stiff { (MOST_TURN, STIFFEST_DAMPING) } else { (asked, spring.damping_ratio.min(1e6)) };
        let (stiffness, resistance) = (turn * turn, turn * (turn + 2.0 * damping_ratio));
        let yielding = 1.0 / (1.0 + resistance);
        Self {
            rigidity: resistance * yielding,
            bias_rate: stiffness * yielding * tuning.inverse_substep,
            relaxes: u8::from(is_stiff).into(),
        }
    }
}

impl<L: Lanes> JointBatch<L> {
    /// Takes all that stays fixed over the step. A `measure` must follow.
    ///
    /// # Safety
    /// The seats have equal axes and are of a running job, whose table this is, and no body has begun to move.
    pub unsafe fn prepare(
        &mut self,
        drives: &mut [Drive<L>],
        shared: &Shared,
        seats: &[Seat],
        inertias: *const Inertia<Real>,
        tuning: &Tuning,
    ) {
        (self.ends, self.axes) = (Ends { bodies: [[WORLD; MAX_WIDTH]; 2], owned: [0; 2] }, seats[0].axes);
        for (lane, seat) in seats.iter().enumerate() {
            // SAFETY: passed on to the caller.
            let (joint, bodies) = unsafe {
                let joint = &*shared.joint(seat.id);
                let [first, second] = joint.bodies;
                (joint, [(first != NO_SLOT).then(|| shared.body(first)), Some(shared.body(second))])
            };
            let poses = bodies.map(|body| body.map_or(Pose::IDENTITY, |body| body.pose));
            let anchors = [0, 1].map(|side| poses[side].rotation * joint.desc.frames[side].translation);
            // Differences of nearby positions come first, so that being far from the origin costs no precision.
            let gap = (poses[1].translation - poses[0].translation) + (anchors[1] - anchors[0]);
            self.first_gap.set_lane(lane, gap.to_array());
            for side in 0..2 {
                self.ends.bodies[side][lane] = seat.bodies[side];
                self.ends.owned[side] |= u8::from(seat.dynamic[side]) << lane;
                let local_com = bodies[side].map_or(Vector::ZERO, |body| body.mass_properties.local_com);
                let mount = anchors[side] - poses[side].rotation * local_com;
                self.mounts[side].set_lane(lane, mount.to_array());
                if self.axes != PIN {
                    self.first_frames[side]
                        .set_lane(lane, turn_of(poses[side].rotation * joint.desc.frames[side].rotation).0);
                }
            }
            self.held.linear.set_lane(lane, (joint.load.force * tuning.warm_substep).to_array());
            self.held.angular.set_lane(lane, math::ang_to_array(joint.load.torque * tuning.warm_substep));
            let give = Give::new(joint.desc.softness, tuning);
            self.give.rigidity.as_mut_slice()[lane] = give.rigidity;
            self.give.bias_rate.as_mut_slice()[lane] = give.bias_rate;
            self.give.relaxes.as_mut_slice()[lane] = give.relaxes;
            for (drive, axis) in drives.iter_mut().zip(driven(self.axes)) {
                drive.set_lane(lane, joint, self.axes, axis, tuning);
            }
        }
        L::vectorize(
            #[inline(always)]
            || {
                // SAFETY: passed on to the caller.
                let inertias = unsafe { self.ends.gather::<L, _>(inertias) };
                self.total = Screw::zero();
                self.inverse_masses = [inertias[0].inverse_mass, inertias[1].inverse_mass];
                self.inverse_inertias = [inertias[0].inverse_inertia, inertias[1].inverse_inertia];
            },
        );
    }

    /// # Safety
    /// These are the seats that it was prepared from, and their job, whose table this is, is still running.
    pub unsafe fn store(
        &self,
        drives: &[Drive<L>],
        shared: &Shared,
        seats: &[Seat],
        velocities: *const Twist<Real>,
        tuning: &Tuning,
    ) {
        let (rate, step_rate) = (tuning.inverse_substep, 1.0 / shared.settings.dt);
        for (lane, seat) in seats.iter().enumerate() {
            // SAFETY: the joint is this seat's own.
            let load = unsafe { &mut (*shared.joint(seat.id)).load };
            load.force = self.held.linear.lane(lane).vector() * rate;
            load.torque = math::ang_from_array(self.held.angular.lane(lane).0) * rate;
            load.substep = tuning.substep;
            let mut sum =
                load.force.element_sum() + math::ang_dot(load.torque, math::ang_from_array([1.0; _]));
            for (drive, axis) in drives.iter().zip(driven(self.axes)) {
                load.limits[axis] = drive.limit_impulse.as_slice()[lane] * rate;
                load.motors[axis] = drive.motor_impulse.as_slice()[lane] * rate;
                sum += load.limits[axis] + load.motors[axis];
            }
            // SAFETY: passed on to the caller.
            let is_wild = seat
                .bodies
                .iter()
                .any(|&body| tuning.wildness(unsafe { &*velocities.add(body as usize) }) > 1.0);
            if is_wild || !sum.is_finite() {
                *load = Load::NONE;
            }
            let (force, torque) = (
                self.total.linear.lane(lane).vector(),
                math::ang_from_array(self.total.angular.lane(lane).0),
            );
            if force.is_finite() && torque.is_finite() {
                (load.mean_force, load.mean_torque) = (force * step_rate, torque * step_rate);
            }
        }
    }
}

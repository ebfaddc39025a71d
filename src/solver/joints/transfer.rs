//! Turning joints into a batch at the start of a step, and writing their forces back at its end.

use super::geometry::driven;
use super::{Drive, Give, JointBatch, Screw, Seat};
use crate::joint::{DOF, Load};
use crate::math::coords::{self, Coords, Linear, Turn};
use crate::math::lanes::Lanes;
use crate::math::real::PI;
use crate::math::{DIM, Extremes, Real};
use crate::settings::Spring;
use crate::solver::Shared;
use crate::solver::batch::Ends;
use crate::solver::colouring::WORLD;
use crate::solver::contacts::Tuning;
use crate::solver::prepare::Tables;
use crate::solver::record::{Frame, Inertia, MAX_WIDTH, Twist, gather_numbers, scatter_numbers};

/// A `Load` as numbers: a screw, the substep and another screw.
const LOAD_LEN: usize = 2 * DOF + 1;
const _: () = assert!(size_of::<Load>() == LOAD_LEN * size_of::<Real>());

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
            if is_stiff { (MOST_TURN, STIFFEST_DAMPING) } else { (asked, spring.damping_ratio.lesser(1e6)) };
        let (stiffness, resistance) = (turn * turn, turn * (turn + 2.0 * damping_ratio));
        let yielding = 1.0 / (1.0 + resistance);
        Self {
            rigidity: resistance * yielding,
            bias_rate: stiffness * yielding * tuning.inverse_substep,
            relaxes: u8::from(is_stiff).into(),
        }
    }
}

/// What stays fixed over the step, for joints of any kind.
pub(super) struct Outset<L> {
    pub inertias: [Inertia<L>; 2],
    pub mounts: [Linear<L>; 2],
    pub gap: Linear<L>,
    pub frames: [Turn<L>; 2],
    pub held: Screw<L>,
    pub give: Give<L>,
}

impl<L: Lanes> Outset<L> {
    /// Also fills `ends`.
    ///
    /// # Safety
    /// The seats are of a running job, whose tables these are, and no body has begun to move.
    #[inline(always)]
    pub unsafe fn gather(
        ends: &mut Ends,
        shared: &Shared,
        seats: &[Seat],
        tables: Tables,
        tuning: &Tuning,
    ) -> Self {
        ends.fill::<L>(
            #[inline(always)]
            |lane| seats.get(lane).map_or(([WORLD; 2], [false; 2]), |seat| (seat.bodies, seat.dynamic)),
        );
        let mut poses = [[std::ptr::null(); MAX_WIDTH]; 2];
        let mut loads = [std::ptr::null(); MAX_WIDTH];
        // SAFETY: passed on to the caller.
        let spring = unsafe { (*shared.joint(seats[0].id)).desc.softness };
        let Give { rigidity, bias_rate, relaxes } = Give::new(spring, tuning);
        let mut give =
            Give { rigidity: L::splat(rigidity), bias_rate: L::splat(bias_rate), relaxes: L::splat(relaxes) };
        for lane in 0..L::WIDTH {
            // SAFETY: as above.
            let joint = unsafe { &*shared.joint(seats[lane.min(seats.len() - 1)].id) };
            let [first, second] = &joint.desc.frames;
            (poses[0][lane], poses[1][lane], loads[lane]) = (first, second, &raw const joint.load);
            if joint.desc.softness != spring {
                let own = Give::new(joint.desc.softness, tuning);
                give.rigidity.as_mut_slice()[lane] = own.rigidity;
                give.bias_rate.as_mut_slice()[lane] = own.bias_rate;
                give.relaxes.as_mut_slice()[lane] = own.relaxes;
            }
        }
        // SAFETY: the pointers were just made, and the caller vouches for the tables.
        let (inertias, [a, b], local, load) = unsafe {
            (
                ends.gather::<L, _>(tables.inertias),
                ends.gather::<L, _>(tables.stances),
                [Frame::<L>::of_poses(&poses[0]), Frame::of_poses(&poses[1])],
                gather_numbers::<L, _, { DOF + 1 }>(&loads) * L::splat(tuning.warm_substep),
            )
        };
        let anchors = [coords::rotate(a.turn, local[0].origin), coords::rotate(b.turn, local[1].origin)];
        Self {
            inertias,
            mounts: [
                anchors[0] - coords::rotate(a.turn, a.local_center),
                anchors[1] - coords::rotate(b.turn, b.local_center),
            ],
            // Differences of nearby positions come first, so that being far from the origin costs no precision.
            gap: (b.origin - a.origin) + (anchors[1] - anchors[0]),
            frames: [coords::compose(a.turn, local[0].turn), coords::compose(b.turn, local[1].turn)],
            held: Screw { linear: load.part(0), angular: load.part(DIM) },
            give,
        }
    }
}

/// What a batch has given its bodies.
pub(super) struct Outcome<'a, L> {
    pub ends: &'a Ends,
    /// By the locked axes, in the last substep.
    pub held: Screw<L>,
    /// The sum of what its drives gave in that substep, which only has to show whether each is finite.
    pub driven: L,
    pub total: Screw<L>,
}

impl<L: Lanes> Outcome<'_, L> {
    /// Returns a bit for each lane whose forces are fit to start the next step from. The others get none.
    ///
    /// # Safety
    /// These are the batch's seats, and their job, whose table this is, is still running.
    #[inline(always)]
    pub unsafe fn store(
        &self,
        shared: &Shared,
        seats: &[Seat],
        velocities: *const Twist<Real>,
        tuning: &Tuning,
    ) -> u32 {
        // SAFETY: passed on to the caller.
        let [first, second] = unsafe { self.ends.gather::<L, _>(velocities) };
        let mut last = numbers_of(&self.held) * L::splat(tuning.inverse_substep);
        let mut mean = numbers_of(&self.total) * L::splat(1.0 / shared.settings.dt);
        let is_tame = tuning.wildness(&first).max(tuning.wildness(&second)).le(L::splat(1.0));
        let is_fit = is_tame & is_finite(last, self.driven * L::splat(tuning.inverse_substep));
        last = Coords::select(is_fit, last, Coords::zero());
        mean = Coords::select(is_finite(mean, L::splat(0.0)), mean, Coords::zero());
        let mut load = Coords([L::select(is_fit, L::splat(tuning.substep), L::splat(0.0)); LOAD_LEN]);
        load.0[..DOF].copy_from_slice(&last.0);
        load.0[DOF + 1..].copy_from_slice(&mean.0);

        let mut sink = Load::NONE;
        let mut loads = [&raw mut sink; MAX_WIDTH];
        // SAFETY: each joint is its seat's own.
        unsafe {
            for (load, seat) in loads.iter_mut().zip(seats) {
                *load = &raw mut (*shared.joint(seat.id)).load;
            }
            scatter_numbers(&load, &loads);
        }
        L::bits(is_fit)
    }
}

#[inline(always)]
fn numbers_of<L: Lanes>(screw: &Screw<L>) -> Coords<L, DOF> {
    let mut numbers = Coords::zero();
    numbers.0[..DIM].copy_from_slice(&screw.linear.0);
    numbers.0[DIM..].copy_from_slice(&screw.angular.0);
    numbers
}

#[inline(always)]
fn is_finite<L: Lanes>(numbers: Coords<L, DOF>, mut sum: L) -> L::Mask {
    for number in numbers.0 {
        sum += number;
    }
    sum.abs().le(L::splat(Real::MAX))
}

impl<L: Lanes> JointBatch<L> {
    /// Takes all that stays fixed over the step. A `measure` must follow.
    ///
    /// # Safety
    /// As for `Outset::gather`, and the seats have equal axes.
    pub unsafe fn prepare(
        &mut self,
        drives: &mut [Drive<L>],
        shared: &Shared,
        seats: &[Seat],
        tables: Tables,
        tuning: &Tuning,
    ) {
        self.axes = seats[0].axes;
        L::vectorize(
            #[inline(always)]
            || {
                // SAFETY: passed on to the caller.
                let Outset { inertias, mounts, gap, frames, held, give } =
                    unsafe { Outset::gather(&mut self.ends, shared, seats, tables, tuning) };
                (self.mounts, self.first_gap, self.first_frames) = (mounts, gap, frames);
                (self.held, self.total, self.give) = (held, Screw::zero(), give);
                self.inverse_masses = [inertias[0].inverse_mass, inertias[1].inverse_mass];
                self.inverse_inertias = [inertias[0].inverse_inertia, inertias[1].inverse_inertia];
            },
        );
        for (drive, axis) in drives.iter_mut().zip(driven(self.axes)) {
            for (lane, seat) in seats.iter().enumerate() {
                // SAFETY: passed on to the caller.
                drive.set_lane(lane, unsafe { (*shared.joint(seat.id)).drives() }, self.axes, axis, tuning);
            }
        }
    }

    /// # Safety
    /// As for `Outcome::store`.
    pub unsafe fn store(
        &self,
        drives: &[Drive<L>],
        shared: &Shared,
        seats: &[Seat],
        velocities: *const Twist<Real>,
        tuning: &Tuning,
    ) {
        let fit = L::vectorize(
            #[inline(always)]
            || {
                let mut outcome =
                    Outcome { ends: &self.ends, held: self.held, driven: L::splat(0.0), total: self.total };
                for drive in drives {
                    outcome.driven += drive.impulse();
                }
                // SAFETY: passed on to the caller.
                unsafe { outcome.store(shared, seats, velocities, tuning) }
            },
        );
        for (lane, seat) in seats.iter().enumerate().filter(|_| !drives.is_empty()) {
            let (mut limits, mut motors) = ([0.0; DOF], [0.0; DOF]);
            for (drive, axis) in drives.iter().zip(driven(self.axes)).filter(|_| fit >> lane & 1 != 0) {
                limits[axis] = drive.limit_impulse.as_slice()[lane] * tuning.inverse_substep;
                motors[axis] = drive.motor_impulse.as_slice()[lane] * tuning.inverse_substep;
            }
            // SAFETY: the joint is this seat's own.
            unsafe { (*shared.joint(seat.id)).set_drive_forces(limits, motors) };
        }
    }
}

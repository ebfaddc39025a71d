//! Gyroscopic motion: the precession of a spin that is not about a principal axis. In the body's principal frame, I ω'
//! = -ω × I ω.
//!
//! A body that touches nothing takes its step in one go. Its energy splits into that of a sphere and two terms, each
//! of which alone turns the body steadily about one of its own axes (McLachlan, "Explicit Lie-Poisson integration
//! and the Euler equations", 1993). Composing those turns keeps angular momentum exactly and energy bounded, however
//! thin the body, and is exact when two moments are equal.
//!
//! A body in a job takes the implicit midpoint rule in each substep: half of the change, d = -(h/2) I⁻¹(ω × I ω), before
//! the constraints are solved, and the other half after the move.

use super::bodies::{BodyFlags, BodyTables, Chunk};
use super::record::Inertia;
use crate::body::{Body, LockedAxes};
use crate::math::coords::{self, Angular, Coords, Turn, cross, inverse_or_zero, reversed, rotate, turn_of};
use crate::math::gather::{MAX_WIDTH, scatter_numbers};
use crate::math::lanes::Lanes;
use crate::math::{self, AngVector, Real, Rotation, Vector};

/// Below this rotation in a step, in radians, the gyroscopic term is lost in rounding.
const MIN_TURN: Real = 1e-4;
/// From this rotation in a step, in radians, a jointed body's gyroscopic term is worth one more direct solve.
const GYROSCOPE_TURN: Real = 0.2;
/// A body whose largest moment is this many times its least is slender.
const SLENDER_RATIO: Real = 2.5;
/// The largest change of spin that a substep is expected to repeat, as a fraction of the spin.
const MAX_EXPECTED_FRACTION: Real = 0.25;

pub(super) struct Tumble {
    start: Rotation,
    /// The rotation due to the spherical part of the energy, in the world's frame.
    steady_turn: AngVector,
    /// The remaining rotation, in the body's frame.
    wobble: Rotation,
    /// The angular velocity after the step, in the body's frame.
    local_spin: AngVector,
}

impl Tumble {
    /// The body's rotation after the step, if unconstrained.
    pub fn free_rotation(&self) -> Rotation {
        math::rotation_by(self.steady_turn) * self.start * self.wobble
    }

    /// The angular velocity after the step, if the body ends up at `rotation`.
    pub fn spin(&self, rotation: Rotation) -> AngVector {
        rotation * self.local_spin
    }
}

#[inline(always)]
fn can_tumble(body: &Body) -> bool {
    let inverses = body.mass_properties.inv_principal_inertia;
    inverses.max_element() > inverses.min_element() * (1.0 + 1e-5)
        && inverses.min_element() > 0.0
        && body.gyroscopic_forces_enabled
        && !body.locked_axes.intersects(LockedAxes::ROTATIONS)
}

/// `None` if the body turns steadily about `spin`.
#[inline]
pub(super) fn tumble(body: &Body, rotation: Rotation, spin: AngVector, dt: Real) -> Option<Tumble> {
    let inverses = body.mass_properties.inv_principal_inertia;
    let tumbles = can_tumble(body) && (spin * dt).length_squared() > MIN_TURN * MIN_TURN;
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

/// The inverse inertia with which a job prepares its constraints. Contacts keep theirs for the whole step, so a tumbling body gives them
/// that of the step's middle: one that lagged would let friction spin up a barrel that runs on its rim. A slender
/// body's contacts follow its swing instead, and joints follow every move.
#[inline(always)]
pub(super) fn inverse_inertia(body: &Body, flags: BodyFlags, dt: Real) -> math::AngMatrix {
    let may_lead = flags.contains(BodyFlags::TUMBLES | BodyFlags::HAS_CONTACT);
    if !may_lead || flags.intersects(BodyFlags::IS_SLENDER | BodyFlags::IS_JOINTED) {
        return body.inverse_inertia();
    }
    let half = body.angvel * (0.25 * dt);
    let turn = Rotation::from_xyzw(half.x, half.y, half.z, 1.0).normalize();
    math::world_inverse_inertia(&body.mass_properties, turn * body.pose.rotation)
}

/// The gyroscopic state of one chunk of bodies. Vectors are in each body's principal frame.
pub(super) struct Gyroscopes<L> {
    /// A bit for each lane whose body tumbles. The other lanes hold meaningless numbers.
    tumbling: u32,
    slender: u32,
    /// The lanes whose bodies are `IS_GYROSCOPE`.
    jointed: u32,
    unjointed: u32,
    /// The principal frame in world space, at the start of the step and now.
    initial_axes: Turn<L>,
    axes: Turn<L>,
    inverse_moments: Angular<L>,
    moments: Angular<L>,
    /// The axis of the least moment of inertia.
    long_axis: Angular<L>,
    /// d, in this substep.
    half_change: Angular<L>,
    /// The angular velocity at the start of this substep.
    start: Angular<L>,
    /// What torques and constraints added to `start` before the last move, in the world's frame.
    expected: Angular<L>,
}

/// Every `unsafe` method needs the tables to be those of a running job, in a stage over bodies that gave the caller
/// this chunk.
impl<L: Lanes> Gyroscopes<L> {
    /// Call for each lane in turn. Returns `flags` with the body's gyroscopic flags added.
    #[inline(always)]
    pub fn set_lane(
        &mut self,
        lane: usize,
        body: Option<&Body>,
        mut flags: BodyFlags,
        dt: Real,
    ) -> BodyFlags {
        if lane == 0 {
            (self.tumbling, self.slender, self.jointed, self.unjointed) = (0, 0, 0, 0);
        }
        let Some(body) = body.filter(|body| can_tumble(body) && body.body_type.is_dynamic()) else {
            return flags;
        };
        if self.tumbling == 0 {
            // Values left from an earlier job could be slow to compute with.
            (self.initial_axes, self.long_axis) = (Coords::unit(3), Coords::unit(0));
            (self.inverse_moments, self.moments) = (Coords([L::splat(1.0); 3]), Coords([L::splat(1.0); 3]));
        }
        let mass = &body.mass_properties;
        let inverses = mass.inv_principal_inertia;
        let may_swing = flags.contains(BodyFlags::HAS_CONTACT) && !flags.contains(BodyFlags::HAS_SWEPT_JOINT);
        let is_fast = (body.angvel * dt).length_squared() > GYROSCOPE_TURN * GYROSCOPE_TURN;
        flags.set(BodyFlags::IS_GYROSCOPE, is_fast && flags.contains(BodyFlags::IS_DIRECT));
        self.jointed |= u32::from(flags.contains(BodyFlags::IS_GYROSCOPE)) << lane;
        self.unjointed |= u32::from(!flags.intersects(BodyFlags::IS_JOINTED)) << lane;
        let is_slender = may_swing && inverses.max_element() > SLENDER_RATIO * inverses.min_element();
        self.tumbling |= 1 << lane;
        self.slender |= u32::from(is_slender) << lane;
        self.initial_axes.set_lane(lane, turn_of(body.pose.rotation * mass.principal_inertia_local_frame).0);
        self.inverse_moments.set_lane(lane, inverses.to_array());
        // Only the moments' ratios matter, and ratios cannot overflow.
        self.moments.set_lane(lane, (inverses.min_element() / inverses).to_array());
        self.long_axis.set_lane(lane, Vector::AXES[inverses.max_position()].to_array());
        flags.set(BodyFlags::IS_SLENDER, is_slender);
        flags | BodyFlags::TUMBLES
    }

    /// Call after `set_lane`.
    pub fn scale_inverse_inertia(&mut self, lane: usize, factor: Real) {
        self.inverse_moments.set_lane(lane, (self.inverse_moments.lane(lane) * factor).0);
    }

    /// Replaces the inertias that contacts were prepared with by those of the step's start.
    #[inline(always)]
    pub unsafe fn begin(&mut self, chunk: Chunk, tables: &BodyTables) {
        if self.tumbling != 0 {
            self.axes = self.initial_axes;
            // SAFETY: passed on to the caller.
            unsafe { self.store_inertias(chunk, tables) };
        }
    }

    /// Adds d, at the start of a substep.
    #[inline(always)]
    pub unsafe fn before_solve(&mut self, chunk: Chunk, tables: &BodyTables, is_first: bool, substep: Real) {
        if self.tumbling == 0 {
            return;
        }
        // SAFETY: passed on to the caller.
        let (mut velocity, mut unconstrained) =
            unsafe { (chunk.load::<L, _>(tables.velocities), chunk.load::<L, _>(tables.unconstrained)) };
        if is_first {
            // SAFETY: as above.
            let force_delta = unsafe { chunk.load::<L, _>(tables.force_deltas) }.angular;
            self.expected = force_delta + (velocity.angular - unconstrained.angular);
        }
        self.start = rotate(reversed(self.axes), velocity.angular);
        self.half_change = self.expected_change(self.expected, substep);
        let change =
            Coords::select(L::mask(self.tumbling), rotate(self.axes, self.half_change), Coords::zero());
        velocity.angular += change;
        unconstrained.angular += change;
        // SAFETY: as above.
        unsafe {
            chunk.store::<L, _>(&velocity, tables.velocities);
            chunk.store::<L, _>(&unconstrained, tables.unconstrained);
        }
    }

    /// Takes the slender bodies' spins into the frames of their contacts' Jacobians, or back into the world's.
    #[inline(always)]
    pub unsafe fn change_frames(&self, chunk: Chunk, tables: &BodyTables, to_world: bool) {
        if self.slender == 0 {
            return;
        }
        // SAFETY: passed on to the caller.
        let (mut velocity, swing) =
            unsafe { (chunk.load::<L, _>(tables.velocities), chunk.load::<L, _>(tables.swings).turn) };
        velocity.angular = rotate(if to_world { swing } else { reversed(swing) }, velocity.angular);
        // SAFETY: as above.
        unsafe { chunk.store::<L, _>(&velocity, tables.velocities) };
    }

    /// Corrects d of the jointed lanes, after the step's first direct solve.
    #[inline(always)]
    pub unsafe fn follow_joints(&mut self, chunk: Chunk, tables: &BodyTables, substep: Real) {
        if self.jointed == 0 {
            return;
        }
        // SAFETY: passed on to the caller.
        let (mut velocity, mut unconstrained) =
            unsafe { (chunk.load::<L, _>(tables.velocities), chunk.load::<L, _>(tables.unconstrained)) };
        let (old, lanes) = (self.half_change, L::mask(self.jointed));
        let new = self.expected_change(velocity.angular - rotate(self.axes, self.start + old), substep);
        self.half_change = Coords::select(lanes, new, old);
        let change = Coords::select(lanes, rotate(self.axes, new - old), Coords::zero());
        velocity.angular += change;
        unconstrained.angular += change;
        // SAFETY: as above.
        unsafe {
            chunk.store::<L, _>(&velocity, tables.velocities);
            chunk.store::<L, _>(&unconstrained, tables.unconstrained);
        }
    }

    /// d, if torques and constraints add `expected` to the spin. A large `expected` comes from an impact and will not
    /// repeat, so it is scaled down.
    #[inline(always)]
    fn expected_change(&self, expected: Angular<L>, substep: Real) -> Angular<L> {
        let expected = rotate(reversed(self.axes), expected);
        let limit = L::splat(MAX_EXPECTED_FRACTION * MAX_EXPECTED_FRACTION);
        let most = self.start.dot(self.start) * limit * inverse_or_zero(expected.dot(expected));
        // A rod that spins about its length has a high speed and little energy.
        let by_energy = self.start.dot(self.moments * self.start)
            * limit
            * inverse_or_zero(expected.dot(self.moments * expected));
        let most = L::select(L::mask(self.unjointed), by_energy * by_energy, most);
        self.midpoint_change(self.start + expected * most.min(L::splat(1.0)), substep)
    }

    /// One step of Newton's method on d = (h/2) g(spin + d), which is exact if two moments are equal.
    #[inline(always)]
    fn midpoint_change(&self, spin: Angular<L>, substep: Real) -> Angular<L> {
        // The rule keeps angular momentum if the body turns by 2 atan(|ω| h / 2). It turns by |ω| h, so h is
        // lengthened by tan(x) / x.
        let square = (spin.dot(spin) * L::splat(0.25 * substep * substep)).min(L::splat(1.5));
        let half =
            L::splat(0.5 * substep) * (L::splat(15.0) - square) / (L::splat(15.0) - square * L::splat(6.0));
        let (Coords([a, b, c]), Coords([x, y, z]), one) = (self.moments, spin, L::splat(1.0));
        let (p, q, r) = ((b - c) / a * half, (c - a) / b * half, (a - b) / c * half);
        let rows = [
            Coords([one, -(p * z), -(p * y)]),
            Coords([-(q * z), one, -(q * x)]),
            Coords([-(r * y), -(r * x), one]),
        ];
        let columns = [cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1])];
        // A very fast spin about the middle axis makes the matrix singular.
        let determinant = rows[0].dot(columns[0]).max(L::splat(0.25));
        let change = (columns[0] * (p * y * z) + columns[1] * (q * z * x) + columns[2] * (r * x * y))
            * (one / determinant);
        // The true d has less energy than the spin. At several turns in a substep, Newton's can have far more.
        let (limit, energy) = (spin.dot(self.moments * spin), change.dot(self.moments * change));
        change * L::select(limit.lt(energy), (limit * inverse_or_zero(energy)).sqrt(), one)
    }

    /// Updates the state after a move at the angular velocity `rate`. `turn` is the bodies' rotation so far in this
    /// step. Returns `rate` in the frames of the contacts' Jacobians.
    #[inline(always)]
    pub unsafe fn after_move(
        &mut self,
        chunk: Chunk,
        tables: &BodyTables,
        turn: Turn<L>,
        mut rate: Angular<L>,
    ) -> Angular<L> {
        if self.tumbling == 0 {
            return rate;
        }
        // SAFETY: passed on to the caller.
        let (mut velocity, mut unconstrained) =
            unsafe { (chunk.load::<L, _>(tables.velocities), chunk.load::<L, _>(tables.unconstrained)) };
        let (middle, old_axes) = (rotate(reversed(self.axes), velocity.angular), self.axes);
        let before = middle - self.half_change;
        self.expected = rotate(old_axes, before - self.start);
        self.axes = coords::compose(turn, self.initial_axes);
        // Adding d again is a reflection about the midpoint, in the metric of the inertia. As a reflection it keeps the
        // energy even where a constraint has made d wrong.
        let momentum = self.moments * middle;
        let along = momentum.dot(before) * inverse_or_zero(momentum.dot(middle));
        // A contact's impulse does its work against the midpoint's spin. Against `before` it could add any energy.
        let kept = L::select(L::mask(self.unjointed), L::splat(1.0), along);
        let after = middle * (along + kept) - before;
        let change = Coords::select(
            L::mask(self.tumbling),
            rotate(self.axes, after) - velocity.angular,
            Coords::zero(),
        );

        if self.slender != 0 {
            // SAFETY: as above.
            let (mut swing, direct) =
                unsafe { (chunk.load::<L, _>(tables.swings), chunk.load::<L, _>(tables.direct_changes)) };
            let (from, to) = (rotate(old_axes, self.long_axis), rotate(self.axes, self.long_axis));
            let Coords([x, y, z]) = cross(from, to);
            let step = Coords([x, y, z, (L::splat(1.0) + from.dot(to)).max(L::splat(1e-3))]);
            let step = step * (L::splat(1.0) / step.dot(step).sqrt());
            let step = Coords::select(L::mask(self.slender), step, Coords::unit(3));
            rate = rotate(reversed(swing.turn), rate);
            swing.turn = coords::compose(step, swing.turn);
            // The contacts' part of the warm start rotates with their Jacobians.
            let swept = velocity.angular - unconstrained.angular - direct.angular;
            unconstrained.angular -= rotate(step, swept) - swept;
            // SAFETY: as above.
            unsafe { chunk.store::<L, _>(&swing, tables.swings) };
        }
        velocity.angular += change;
        unconstrained.angular += change;
        // SAFETY: as above.
        unsafe {
            chunk.store::<L, _>(&velocity, tables.velocities);
            chunk.store::<L, _>(&unconstrained, tables.unconstrained);
            self.store_inertias(chunk, tables);
        }
        rate
    }

    #[inline(always)]
    unsafe fn store_inertias(&self, chunk: Chunk, tables: &BodyTables) {
        let Coords([x, y, z, w]) = self.axes;
        let (one, two) = (L::splat(1.0), L::splat(2.0));
        let rows = [
            Coords([one - two * (y * y + z * z), two * (x * y - z * w), two * (x * z + y * w)]),
            Coords([two * (x * y + z * w), one - two * (x * x + z * z), two * (y * z - x * w)]),
            Coords([two * (x * z - y * w), two * (y * z + x * w), one - two * (x * x + y * y)]),
        ];
        let mut inverse = Coords::<L, 6>::zero();
        for i in 0..3 {
            for j in i..3 {
                inverse.0[math::ANG_MATRIX_ENTRY[i][j]] = (rows[i] * self.inverse_moments).dot(rows[j]);
            }
        }
        let mut sink = [0.0; 6];
        let mut targets = [&raw mut sink; MAX_WIDTH];
        for lane in (0..L::WIDTH).filter(|lane| self.tumbling >> lane & 1 != 0) {
            let entry = tables.inertias.wrapping_add(chunk.first + lane);
            targets[lane] =
                entry.wrapping_byte_add(std::mem::offset_of!(Inertia<Real>, inverse_inertia)).cast();
        }
        // SAFETY: each target is six numbers of this chunk's own, or the sink.
        unsafe { scatter_numbers(&inverse, &targets) };
    }
}

//! One row of a direct solve, and the linear piece of its law that is in force:
//!
//! ```text
//! λ = offset - slope u
//! ```
//!
//! After each solve, a row whose result lies outside its piece moves to another. That is the
//! primal-dual active set method.

use super::matrix::Column;
use crate::math::lanes::Doubles;
use crate::math::{ANG_DIM, DIM};

/// A speed or a gain that nothing reaches.
pub(super) const UNBOUNDED: f64 = 1e30;

/// How a row's law is cut into pieces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowLaw {
    /// One piece: a lock or a spring.
    Linear,
    /// Holds either end of a range of speeds, or is slack: a limit or a contact point.
    Range,
    /// Holds one speed unless the impulse is at a bound: a motor, or friction in a joint.
    Bounded,
    /// One of a rotation drive's rows, which are bounded together.
    Ball,
    /// The first row of a contact's friction block, with the block's count of rows.
    Friction(u8),
    /// A later row of a friction block.
    FrictionEnd,
}

#[derive(Clone, Copy)]
pub(super) struct DirectRowKind {
    pub law: RowLaw,
    pub is_linear: bool,
    /// Whether it may do work, as a motor or a spring does.
    pub is_source: bool,
}

/// How freely rows may change pieces. Later iterations allow less, so that the method cannot cycle, and stopping it
/// leaves no row that pulls or adds energy.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ActiveSetPhase {
    /// Any row may change its piece.
    Free,
    /// No range row engages while another pulls, and a bounded row that would leave its bound turns into a damper.
    Tightening,
    /// No range row engages. Any violation that results is left to the next solve.
    Releasing,
    /// All the rows at their bounds turn into dampers.
    Last,
}

/// The errors that are not worth another iteration.
#[derive(Clone, Copy)]
pub(super) struct Tolerance<D> {
    pub speed: D,
    pub impulse: D,
    /// The relative tolerance on a friction bound.
    pub fraction: D,
}

/// u = linear·(v₂ - v₁) + angular[1]·ω₂ - angular[0]·ω₁.
#[derive(Clone, Copy)]
pub(super) struct Jacobian<D> {
    /// Unused in an angular row.
    pub linear: [D; DIM],
    pub angular: [[D; ANG_DIM]; 2],
}

impl<D: Doubles> Jacobian<D> {
    #[inline(always)]
    pub fn speed(&self, is_linear: bool, [first, second]: [&Column<D>; 2]) -> D {
        let mut sum = self.angular[1][0] * second[DIM] - self.angular[0][0] * first[DIM];
        for i in 1..ANG_DIM {
            sum += self.angular[1][i] * second[DIM + i] - self.angular[0][i] * first[DIM + i];
        }
        if is_linear {
            for i in 0..DIM {
                sum += self.linear[i] * (second[i] - first[i]);
            }
        }
        sum
    }

    #[inline(always)]
    pub fn zero() -> Self {
        Self { linear: [D::zero(); DIM], angular: [[D::zero(); ANG_DIM]; 2] }
    }

    /// Adds `other` times `factor`.
    #[inline(always)]
    pub fn add(&mut self, is_linear: bool, other: &Self, factor: D) {
        if is_linear {
            for i in 0..DIM {
                self.linear[i] += other.linear[i] * factor;
            }
        }
        for side in 0..2 {
            for i in 0..ANG_DIM {
                self.angular[side][i] += other.angular[side][i] * factor;
            }
        }
    }

    /// One body's half, without its sign.
    #[inline(always)]
    pub fn half(&self, is_linear: bool, side: usize) -> Column<D> {
        let mut half = [D::zero(); _];
        if is_linear {
            half[..DIM].copy_from_slice(&self.linear);
        }
        half[DIM..].copy_from_slice(&self.angular[side]);
        half
    }
}

#[derive(Clone, Copy)]
pub(super) struct DirectRow<D> {
    pub jacobian: Jacobian<D>,
    pub slope: D,
    pub offset: D,
    /// u before this solve's changes of velocity, and after them.
    pub base_speed: D,
    pub speed: D,
    pub impulse: D,
    /// The part of the impulse that the velocities already included before this solve.
    pub applied: D,
    /// The impulse and the speed that the last solve for velocities ended with.
    pub kept: D,
    pub kept_speed: D,

    /// While the row holds a speed s, λ = reference + gain (s - u).
    pub gain: D,
    pub reference: D,
    /// u_min and u_max. Only a range row uses both.
    pub speeds: [D; 2],
    /// The parts of `speeds` that are a belt's or a winch's speed, a bounce, and a joint's drift.
    pub drive: D,
    pub rebound: D,
    pub drift: D,
    /// What the pseudo-velocities must add to `speeds`.
    pub correction: D,
    /// For a range row or friction: its speed and its load at its last update, for the secant method.
    pub earlier: [D; 2],
    /// The middle and the half-width of its bounds.
    pub centre: D,
    pub limit: D,
    /// For a range row: 1 at its lower end, -1 at its upper end, and 0 if slack. For other rows: the sign of an impulse
    /// that is at its bound, 0 within the bounds, and `VISCOUS` once the row has become a damper.
    pub state: D,
}

pub(super) const VISCOUS: f64 = 4.0;
/// How far a range row may miss the speed that just closes its gap: by this fraction of that speed, and on the short
/// side by `IGNORED_SLACK` speed tolerances more.
const SLACK_TOLERANCE: f64 = 0.05;
const IGNORED_SLACK: f64 = 200.0;

impl<D: Doubles> DirectRow<D> {
    /// Sets the piece in `lanes`. As in every method that chooses a piece, `changed` gains the lanes whose slope, and
    /// so whose matrix, has changed.
    #[inline(always)]
    pub fn set_piece(&mut self, lanes: D::Mask, slope: D, offset: D, changed: &mut u32) {
        *changed |= D::bits(lanes & (slope.lt(self.slope) | self.slope.lt(slope)));
        self.slope = D::select(lanes, slope, self.slope);
        self.offset = D::select(lanes, offset, self.offset);
    }

    /// What the row would add to its applied impulse if the velocities did not change.
    #[inline(always)]
    pub fn base_impulse(&self) -> D {
        self.offset - self.slope * self.base_speed - self.applied
    }

    #[inline(always)]
    pub fn hold(&mut self, changed: &mut u32) {
        *changed |= D::bits(self.gain.lt(self.slope) | self.slope.lt(self.gain));
        (self.slope, self.offset) = (self.gain, self.reference + self.gain * self.speeds[0]);
    }
}

/// Range rows. While a gap is still open, the row may close it. Holding that closing speed would pull the gap shut
/// whenever the active set is wrong, so the row is then a damper, whose slope is fitted to carry its load at that
/// speed.
impl<D: Doubles> DirectRow<D> {
    /// The speed bound on the side of `state`, and the part of it that closes an open gap.
    #[inline(always)]
    fn end(&self, state: D) -> (D, D) {
        let speed = D::select(D::zero().lt(state), self.speeds[0], self.speeds[1]);
        (speed, (state * (self.drift - speed)).max(D::zero()))
    }

    /// Puts the row in `state`. With no `load` to fit a damper to, it holds the gap as it is.
    #[inline(always)]
    pub fn engage(&mut self, lanes: D::Mask, [state, load]: [D; 2], changed: &mut u32) {
        let (zero, (speed, room)) = (D::zero(), self.end(state));
        let is_damper = zero.lt(load) & load.lt(self.gain * room);
        let slope = D::select(is_damper, load / room, self.gain * state.abs());
        let offset = slope * D::select(zero.lt(room), self.drift, speed);
        let offset = offset + D::select(is_damper, zero, self.reference * state.abs());
        self.set_piece(lanes, slope, offset, changed);
        self.state = D::select(lanes, state, self.state);
    }

    /// Guesses the first piece. A row that carried a load stays active. With `touching` as the greatest slack, so does
    /// a row that is at a bound and not leaving it, which spares a chain of ropes one iteration for each rope.
    #[inline(always)]
    pub fn guess_range(&mut self, touching: Option<D>, tolerance: &Tolerance<D>, changed: &mut u32) {
        let (zero, one) = (D::zero(), D::splat(1.0));
        let [lower, upper] = self.speeds;
        let (mut at_lower, mut at_upper) = (zero.lt(self.kept), self.kept.lt(zero));
        if let Some(slack) = touching {
            at_lower = at_lower | (-slack).lt(lower) & self.base_speed.lt(lower + slack + tolerance.speed);
            at_upper = at_upper | upper.lt(slack) & (upper - slack - tolerance.speed).lt(self.base_speed);
        }
        let (has_lower, has_upper) = (D::splat(-1e17).lt(lower), upper.lt(D::splat(1e17)));
        let state = D::select(at_lower & has_lower, one, D::select(at_upper & has_upper, -one, zero));
        self.earlier = [state * D::splat(-UNBOUNDED), zero];
        self.engage(D::mask(u32::MAX), [state, self.kept * state], changed);
    }

    /// Returns the lanes of `open` in which the row has engaged or released, and those in which only its slope has
    /// changed.
    #[inline(always)]
    pub fn update_range(
        &mut self,
        [open, may_engage]: [D::Mask; 2],
        phase: ActiveSetPhase,
        tolerance: &Tolerance<D>,
        changed: &mut u32,
    ) -> [u32; 2] {
        let (zero, one) = (D::zero(), D::splat(1.0));
        let is_slack = self.state.abs().lt(D::splat(0.5));
        let (below, above) = (
            self.speed.lt(self.speeds[0] - tolerance.speed),
            (self.speeds[1] + tolerance.speed).lt(self.speed),
        );
        let engages = may_engage & is_slack & (below | above);
        if D::bits(engages | open & !is_slack) == 0 {
            return [0; 2];
        }
        let (load, (speed, room)) = (self.impulse * self.state, self.end(self.state));
        let is_free = D::mask(if phase == ActiveSetPhase::Free { u32::MAX } else { 0 });
        let releases = open & load.lt(-tolerance.impulse);
        let (unused, allowed) = ((self.speed - speed) * self.state, room * D::splat(SLACK_TOLERANCE));
        let is_off = is_free & (allowed + tolerance.speed * D::splat(IGNORED_SLACK)).lt(unused)
            | unused.lt(-(allowed + tolerance.speed * D::splat(10.0)));
        let refits = open & zero.lt(room) & tolerance.impulse.lt(load) & is_off & load.lt(self.gain * room);
        let switches = engages | releases;
        if D::bits(switches | refits) != 0 {
            // The secant method, for the load at the end's speed.
            let rise = (self.speed - self.earlier[0]) * self.state;
            let mass =
                D::select(zero.lt(rise * (load - self.earlier[1])), (load - self.earlier[1]) / rise, zero);
            let fitted = (load - mass * unused).min(load * D::splat(10.0));
            let holds = refits & zero.lt(fitted);
            let state = D::select(holds, self.state, D::select(engages, D::select(below, one, -one), zero));
            for (earlier, now) in self.earlier.iter_mut().zip([self.speed, load]) {
                *earlier = D::select(switches | refits, now, *earlier);
            }
            self.engage(switches | refits, [state, D::select(holds, fitted, zero)], changed);
        }
        [D::bits(switches), D::bits(refits)]
    }
}

/// A row whose impulse lies within `limit` of `centre`.
impl<D: Doubles> DirectRow<D> {
    /// Puts the row at the bound on the side of `state`, or with 0, between the bounds.
    #[inline(always)]
    fn saturate(&mut self, lanes: D::Mask, state: D, changed: &mut u32) {
        let is_within = state.abs().lt(D::splat(0.5));
        let offset = D::select(
            is_within,
            self.reference + self.gain * self.speeds[0],
            self.centre + state * self.limit,
        );
        self.set_piece(lanes, D::select(is_within, self.gain, D::zero()), offset, changed);
        self.state = D::select(lanes, state, self.state);
    }

    /// Starts from the piece that the last impulse was in.
    #[inline(always)]
    pub fn guess_bounded(&mut self, changed: &mut u32) {
        let (one, impulse) = (D::splat(1.0), self.kept - self.centre);
        let side = D::select(impulse.lt(D::zero()), -one, one);
        self.saturate(
            D::mask(u32::MAX),
            D::select(impulse.abs().lt(self.limit * D::splat(0.999)), D::zero(), side),
            changed,
        );
    }

    /// Returns the lanes of `open` in which the row has moved to another piece.
    #[inline(always)]
    pub fn update_bounded(
        &mut self,
        open: D::Mask,
        phase: ActiveSetPhase,
        tolerance: &Tolerance<D>,
        changed: &mut u32,
    ) -> u32 {
        let (zero, one) = (D::zero(), D::splat(1.0));
        let open = open & self.state.lt(D::splat(VISCOUS / 2.0)) & zero.lt(self.limit);
        // The impulse that the row would give without bounds.
        let trial = self.reference + self.gain * (self.speeds[0] - self.speed) - self.centre;
        let is_within = self.state.abs().lt(D::splat(0.5));
        let exceeds = is_within & (self.limit + tolerance.impulse).lt(trial.abs());
        // With a high gain the trial leaps from one bound to the other, so it passes through the middle piece.
        let returns = !is_within & (trial * self.state).lt(self.limit - self.gain * tolerance.speed);
        let viscous = open
            & match phase {
                ActiveSetPhase::Free => zero.lt(zero),
                ActiveSetPhase::Tightening | ActiveSetPhase::Releasing => returns,
                ActiveSetPhase::Last => exceeds | !is_within,
            };
        let switches = open & (exceeds | returns) | viscous;
        if D::bits(switches) != 0 {
            self.saturate(switches, D::select(exceeds, D::select(trial.lt(zero), -one, one), zero), changed);
            let slope = self.gain * self.limit / trial.abs().max(self.limit + D::splat(1e-300));
            self.set_piece(viscous, slope, self.centre + slope * self.speeds[0], changed);
            self.state = D::select(viscous, D::splat(VISCOUS), self.state);
        }
        D::bits(switches)
    }
}

/// The one or two rows of a contact's friction, whose impulse is at most a limit that the normal impulses set.
///
/// A constant impulse at that limit could fling a light body that lies under a heavy one. So friction that slips is a
/// damper, with the slope limit / slip, which at worst stops the slip. Each iteration fits that slope anew.
pub(super) struct FrictionBlock<'a, D>(pub &'a mut [DirectRow<D>]);

impl<D: Doubles> FrictionBlock<'_, D> {
    #[inline(always)]
    fn size(&self, part: impl Fn(&DirectRow<D>) -> D) -> D {
        match &*self.0 {
            [first, second] => (part(first) * part(first) + part(second) * part(second)).sqrt(),
            rows => part(&rows[0]).abs(),
        }
    }

    /// Fits the slope that gives `limit` at the slip which the excess impulse would cause in a body of this `mass`.
    /// With the whole cluster's mass, that underestimates the slip and so never overshoots.
    #[inline(always)]
    fn fit(&mut self, lanes: D::Mask, [slip, impulse, limit]: [D; 3], mass: D, changed: &mut u32) {
        let (zero, gain) = (D::zero(), self.0[0].gain);
        let slip = slip + (impulse - limit) / mass;
        let sticks = (gain * slip).lt(limit) & zero.lt(limit);
        let slope = D::select(sticks, gain, D::select(zero.lt(limit), limit / slip, zero));
        for row in self.0.iter_mut() {
            row.set_piece(
                lanes,
                slope,
                slope * row.speeds[0] + D::select(sticks, row.reference, zero),
                changed,
            );
            row.state = D::select(lanes, D::select(sticks, zero, D::splat(1.0)), row.state);
        }
    }

    /// Starts from the last solve's impulse and slip.
    #[inline(always)]
    pub fn guess(&mut self, limit: D, mass: D, changed: &mut u32) {
        let slip = self.size(
            #[inline(always)]
            |row| row.kept_speed - row.speeds[0],
        );
        let impulse = self.size(
            #[inline(always)]
            |row| row.kept,
        );
        self.0[0].earlier = [D::splat(UNBOUNDED), D::splat(UNBOUNDED)];
        self.fit(D::mask(u32::MAX), [slip, impulse, limit], mass, changed);
    }

    /// Fits the lanes of `open` in which the impulse is over the limit, or slips below it. Returns those that changed.
    #[inline(always)]
    pub fn update(
        &mut self,
        open: D::Mask,
        [limit, least_mass, most_mass]: [D; 3],
        tolerance: &Tolerance<D>,
        changed: &mut u32,
    ) -> u32 {
        let slip = self.size(
            #[inline(always)]
            |row| row.speed - row.speeds[0],
        );
        let impulse = self.size(
            #[inline(always)]
            |row| row.impulse,
        );
        let allowed = limit * tolerance.fraction + tolerance.impulse;
        let switches =
            open & ((limit + allowed).lt(impulse) | impulse.lt(limit - allowed) & tolerance.speed.lt(slip));
        if D::bits(switches) == 0 {
            return 0;
        }
        // The secant method: the last two results tell what mass resists the slip.
        let [earlier_slip, earlier_impulse] = self.0[0].earlier;
        let measured = (earlier_impulse - impulse) / (slip - earlier_slip);
        let mass = D::select(D::zero().lt(measured), measured.max(least_mass).min(most_mass), most_mass);
        self.0[0].earlier =
            [D::select(switches, slip, earlier_slip), D::select(switches, impulse, earlier_impulse)];
        // Friction that sticks still slips a little, since its gain is finite. A fit then leaves it as it is.
        let mut refitted = 0;
        self.fit(switches, [slip, impulse, limit], mass, &mut refitted);
        *changed |= refitted;
        refitted
    }
}

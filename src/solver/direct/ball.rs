//! The rows of a rotation drive, whose impulses lie within a ball of the radius `limit`.
//!
//! Inside it they are springs. On it, with the missing speeds v and a multiplier μ ≥ 0, λᵢ (1 / gᵢ + μ) = vᵢ. That is
//! linearised about the direction n of the last impulses, as in sequential quadratic programming:
//!
//! ```text
//! λ = (S - c cᵀ) v + c limit / √d,    S = diag(gᵢ / (1 + μ gᵢ)),    d = nᵀ S n,    c = S n / √d
//! ```
//!
//! So the impulse along n is the limit, and across n the rows are dampers. Each row keeps its part of c in `centre`.

use super::row::{ActiveSetPhase, DirectRow, Jacobian, Tolerance, VISCOUS};
use crate::math::ANG_DIM;
use crate::math::lanes::Doubles;

/// The impulses may exceed the limit by this share of what friction may.
const LIMIT_TOLERANCE: f64 = 0.2;
/// Keeps divisions finite.
const TINY: f64 = 1e-150;

type Parts<D> = [D; ANG_DIM];

#[inline(always)]
fn length<D: Doubles>(parts: &Parts<D>) -> D {
    super::matrix::dot(parts, parts).sqrt()
}

/// cᵀ J, whose square the matrix loses.
#[inline(always)]
pub(super) fn radial_jacobian<D: Doubles>(rows: &[DirectRow<D>]) -> Jacobian<D> {
    let mut sum = Jacobian::zero();
    for row in rows {
        sum.add(false, &row.jacobian, row.centre);
    }
    sum
}

/// c·u before the solve's changes of velocity.
#[inline(always)]
pub(super) fn radial_base_speed<D: Doubles>(rows: &[DirectRow<D>]) -> D {
    let mut sum = D::zero();
    for row in rows {
        sum += row.centre * row.base_speed;
    }
    sum
}

pub(super) struct Ball<'a, D>(pub &'a mut [DirectRow<D>]);

impl<D: Doubles> Ball<'_, D> {
    /// Adds c cᵀ u to the impulses that the rows' own pieces gave.
    #[inline(always)]
    pub fn evaluate(&mut self) {
        let mut speed = D::zero();
        for row in self.0.iter() {
            speed += row.centre * row.speed;
        }
        for row in self.0.iter_mut() {
            row.impulse += row.centre * speed;
        }
    }

    /// The impulses of this solve or the last, and how far each row fell short of the speed at which it gives that much.
    #[inline(always)]
    fn results(&self, is_kept: bool) -> [Parts<D>; 2] {
        let [mut impulses, mut slips] = [[D::zero(); ANG_DIM]; 2];
        for (i, row) in self.0.iter().enumerate() {
            let (impulse, speed) =
                if is_kept { (row.kept, row.kept_speed) } else { (row.impulse, row.speed) };
            impulses[i] = impulse;
            slips[i] = row.speeds[0] - speed + (row.reference - impulse) / (row.gain + D::splat(TINY));
        }
        [impulses, slips]
    }

    /// Sets the piece of `lanes`: with a `state` of 0 the springs, with 1 the limit along `direction`, and with `VISCOUS`
    /// dampers alone. Those have the multiplier `slip / limit`.
    #[inline(always)]
    fn set(&mut self, lanes: D::Mask, [state, slip]: [D; 2], direction: &Parts<D>, changed: &mut u32) {
        let (zero, one, tiny, limit) = (D::zero(), D::splat(1.0), D::splat(TINY), self.0[0].limit);
        let multiplier = D::select(zero.lt(state), slip.max(zero) / (limit + tiny), zero);
        let (mut slopes, mut offsets, mut resistance, mut along) =
            ([zero; ANG_DIM], [zero; ANG_DIM], zero, zero);
        for (i, row) in self.0.iter().enumerate() {
            let share = one / (one + multiplier * row.gain);
            (slopes[i], offsets[i]) = (row.gain * share, (row.reference + row.gain * row.speeds[0]) * share);
            resistance += slopes[i] * direction[i] * direction[i];
            along += offsets[i] * direction[i];
        }
        let is_on_limit = (state - one).abs().lt(D::splat(0.5)) & tiny.lt(resistance);
        let scale = D::select(is_on_limit, one / resistance.sqrt(), zero);
        for (i, row) in self.0.iter_mut().enumerate() {
            let radial = D::select(lanes, slopes[i] * direction[i] * scale, row.centre);
            *changed |= D::bits(radial.lt(row.centre) | row.centre.lt(radial));
            row.set_piece(lanes, slopes[i], offsets[i] + radial * (limit - along) * scale, changed);
            (row.centre, row.state) = (radial, D::select(lanes, state, row.state));
        }
    }

    /// The direction and the size of the impulses, and the slip along and in all.
    #[inline(always)]
    fn measure(&self, is_kept: bool) -> (Parts<D>, [D; 3]) {
        let [mut direction, slips] = self.results(is_kept);
        let size = length(&direction);
        for part in &mut direction {
            *part = *part / (size + D::splat(TINY));
        }
        (direction, [size, super::matrix::dot(&direction, &slips), length(&slips)])
    }

    /// Starts from the piece that the last impulses were in.
    #[inline(always)]
    pub fn guess(&mut self, changed: &mut u32) {
        let (direction, [size, slip, _]) = self.measure(true);
        let state = D::select(size.lt(self.0[0].limit * D::splat(0.99)), D::zero(), D::splat(1.0));
        self.set(D::mask(u32::MAX), [state, slip], &direction, changed);
    }

    /// Returns the lanes of `open` whose piece has changed.
    #[inline(always)]
    pub fn update(
        &mut self,
        open: D::Mask,
        phase: ActiveSetPhase,
        tolerance: &Tolerance<D>,
        changed: &mut u32,
    ) -> u32 {
        let (zero, one, DirectRow { limit, state, .. }) = (D::zero(), D::splat(1.0), self.0[0]);
        let (direction, [size, slip, whole_slip]) = self.measure(false);
        let exceeds = (limit * (one + tolerance.fraction * D::splat(LIMIT_TOLERANCE))).lt(size);
        let is_on_limit = zero.lt(state) & state.lt(D::splat(VISCOUS / 2.0));
        let returns = is_on_limit & slip.lt(-tolerance.speed);
        // Late in a solve, a ball that would stick again turns into dampers, which cannot cycle. One that is over its limit
        // is expected to slip as the lightest body would, which leaves it little impulse across n.
        let is_late = D::mask(if phase == ActiveSetPhase::Free { 0 } else { u32::MAX });
        let is_last = D::mask(if phase == ActiveSetPhase::Last { u32::MAX } else { 0 });
        let viscous = returns & is_late | is_on_limit & is_last;
        let switches = open & (exceeds | returns | viscous);
        if D::bits(switches) != 0 {
            let added = (size - limit) * tolerance.speed / (tolerance.impulse + D::splat(TINY));
            let slip = slip + D::select(is_late & exceeds, added, zero);
            let state = D::select(viscous, D::splat(VISCOUS), D::select(returns, zero, one));
            self.set(switches, [state, D::select(viscous, whole_slip, slip)], &direction, changed);
        }
        D::bits(switches)
    }
}

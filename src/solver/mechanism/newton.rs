//! Solving a mechanism's rows.
//!
//! The change of rates Δ satisfies M Δ = p + Jᵀ λ(J Δ). No impulse rises with its own speed, so that is the minimum of a
//! convex function, which is quadratic between the rows' bounds. Newton's method with an exact line search finds it,
//! usually in one step. Friction's bounds are held fixed meanwhile, and then follow the normal impulses.

use super::ball;
use super::rows::{Correction, Row, System, UNBOUNDED};
use crate::math::Extremes;

const MAX_ITERATIONS: usize = 100;
/// A stiff row may turn on within a billionth of a step, and bisection has to find that.
const MAX_SEARCH_STEPS: usize = 60;
/// A row has converged if its impulse is off by less than this share, or by what changes its speed by this much.
const RELATIVE_TOLERANCE: f64 = 5e-3;
const SPEED_TOLERANCE: f64 = 1e-5;
/// The factors are kept while no row's slope has changed by more than this share.
const STALE_SLOPE: f64 = 0.1;
/// After this many updates, friction's bounds move only half way, since they may be alternating.
const UNDAMPED_UPDATES: usize = 3;
/// The gain of a row in the correction of positions, over its mass. A contact's is lower, so that parts which are hooked
/// into each other stay overlapped and do not prise their joints open.
const CORRECTION_GAIN: f64 = 300.0;
const CONTACT_CORRECTION_GAIN: f64 = 10.0;

#[derive(Default)]
pub(super) struct Newton {
    /// Δ.
    pub change: Vec<f64>,
    /// M Δ - p - Jᵀ λ.
    pub residual: Vec<f64>,
    step: Vec<f64>,
    factors: Vec<f64>,
    floors: Vec<f64>,
    is_factored: bool,
}

/// The impulses of a block of rows, and their slopes as each row keeps them.
struct Response {
    impulses: [f64; 3],
    slopes: [[f64; 2]; 3],
}

/// Calls `visit` for each row, disc and ball.
#[inline(always)]
fn for_each_block(rows: &[Row], mut visit: impl FnMut(usize, &[Row])) {
    let mut index = 0;
    while let Some(row) = rows.get(index) {
        match row.block_len {
            1 => visit(index, std::slice::from_ref(row)),
            2 => visit(index, &rows[index..index + 2]),
            _ => visit(index, &rows[index..index + 3]),
        }
        index += usize::from(row.block_len);
    }
}

/// After `share` of the present step.
#[inline(always)]
fn respond(block: &[Row], share: f64) -> Response {
    let free = |row: &Row| row.base - block[0].gain * (row.change + share * row.step);
    let (x, Row { gain, bounds: [least, most], .. }) = (free(&block[0]), block[0]);
    let Some(second) = block.get(1) else {
        let impulse = if x < least {
            least
        } else if x > most {
            most
        } else {
            x
        };
        return Response {
            impulses: [impulse, 0.0, 0.0],
            slopes: [[if least < x && x < most { gain } else { 0.0 }, 0.0], [0.0; 2], [0.0; 2]],
        };
    };
    if block.len() == 3 {
        let (impulses, slopes) = ball::respond(block, share);
        return Response { impulses, slopes };
    }
    let y = free(second);
    let square = x * x + y * y;
    if square < most * most {
        return Response { impulses: [x, y, 0.0], slopes: [[gain, 0.0]; 3] };
    }
    let scale = if most > 0.0 { most / square.sqrt() } else { 0.0 };
    let slope = if most > 0.0 { gain * scale / square } else { 0.0 };
    Response {
        impulses: [x * scale, y * scale, 0.0],
        slopes: [[slope * y * y, -slope * x * y], [slope * x * x, -slope * x * y], [0.0; 2]],
    }
}

/// How much the factored slopes expect the impulse of a block's row to fall over the whole step.
#[inline(always)]
fn expected_fall(block: &[Row], index: usize) -> f64 {
    if let [first, second, third] = block {
        return ball::fall(block, index, [first.slope, second.slope, third.slope]);
    }
    let across = block.get(1 - index).map_or(0.0, |other| block[index].slope[1] * other.step);
    block[index].slope[0] * block[index].step + across
}

impl Newton {
    /// Starts from Δ = 0.
    pub fn begin(&mut self, system: &mut System) {
        self.change.clear();
        self.change.resize(system.impulses.len(), 0.0);
        self.residual.clear();
        self.residual.extend(system.impulses.iter().map(|impulse| -impulse));
        self.is_factored = false;
        self.update_impulses(system, 0.0);
    }

    pub fn solve(&mut self, system: &mut System) {
        let mut updates = 0;
        for _ in 0..MAX_ITERATIONS {
            self.factor(system);
            if !self.take_step(system) {
                continue;
            }
            updates += 1;
            if system.frictions.is_empty() || self.update_friction(system, updates > UNDAMPED_UPDATES) {
                return;
            }
        }
    }

    /// Multiplies `vector` by the inverse of the last matrix, which has the rows that were active in it.
    pub fn respond_to(&self, system: &System, vector: &mut [f64]) {
        system.pattern.solve(&self.factors, vector);
    }

    fn factor(&mut self, system: &mut System) {
        let mut is_stale = !self.is_factored;
        if self.is_factored {
            for_each_block(&system.rows, |_, block| {
                if block.len() == 3 {
                    return is_stale |= ball::is_stale(block, respond(block, 0.0).slopes, STALE_SLOPE);
                }
                for (row, slope) in block.iter().zip(respond(block, 0.0).slopes) {
                    let change = (slope[0] - row.slope[0]).abs() + (slope[1] - row.slope[1]).abs();
                    is_stale |= change > STALE_SLOPE * (row.slope[0] + row.jacobian.mass);
                }
            });
        }
        if !is_stale {
            return;
        }
        self.factors.clone_from(&system.mass);
        let mut index = 0;
        while index < system.rows.len() {
            let len = usize::from(system.rows[index].block_len);
            let slopes = respond(&system.rows[index..index + len], 0.0).slopes;
            system.rows[index..index + len].iter_mut().zip(slopes).for_each(|(row, slope)| row.slope = slope);
            add_block(system, &system.rows[index..index + len], &mut self.factors);
            index += len;
        }
        system.pattern.factor(&mut self.factors, &mut self.floors);
        self.is_factored = true;
    }

    /// Returns whether the rows have converged.
    fn take_step(&mut self, system: &mut System) -> bool {
        self.step.clear();
        self.step.extend(self.residual.iter().map(|residual| -residual));
        system.pattern.solve(&self.factors, &mut self.step);
        for index in 0..system.rows.len() {
            system.rows[index].step = system.product(&system.rows[index].jacobian, &self.step);
        }
        let descent: f64 =
            self.residual.iter().zip(&self.step).map(|(residual, step)| -residual * step).sum();
        let share = search(&system.rows, descent);
        for ((change, residual), step) in self.change.iter_mut().zip(&mut self.residual).zip(&self.step) {
            *change += share * step;
            *residual *= 1.0 - share;
        }
        let has_converged = self.update_impulses(system, share);
        has_converged && share > 0.98
    }

    /// Moves the rows by `share` of the step, and adds to the residual whatever their slopes did not foresee. Returns
    /// whether that was next to nothing.
    fn update_impulses(&mut self, system: &mut System, share: f64) -> bool {
        let (mut index, mut has_converged) = (0, true);
        while index < system.rows.len() {
            let len = usize::from(system.rows[index].block_len);
            let block = &system.rows[index..index + len];
            let impulses = respond(block, share).impulses;
            for (own, row) in block.iter().enumerate() {
                let surprise = impulses[own] - row.impulse + share * expected_fall(block, own);
                let size = impulses[0].abs() + impulses[1].abs() + impulses[2].abs();
                // Less than this is rounding.
                if surprise.abs() > 1e-9 * size {
                    has_converged &= surprise.abs()
                        <= RELATIVE_TOLERANCE * size
                            + SPEED_TOLERANCE * system.length_unit * row.jacobian.mass;
                    system.subtract(&row.jacobian, surprise, &mut self.residual);
                }
            }
            for (row, impulse) in system.rows[index..index + len].iter_mut().zip(impulses) {
                (row.impulse, row.change) = (impulse, row.change + share * row.step);
            }
            index += len;
        }
        has_converged
    }

    /// Returns whether the new bounds change next to nothing.
    fn update_friction(&mut self, system: &mut System, is_damped: bool) -> bool {
        for friction in &system.frictions {
            let load: f64 = friction.normals.clone().map(|row| system.rows[row as usize].impulse).sum();
            let row = &mut system.rows[friction.row as usize];
            let most = if is_damped {
                0.5 * (row.bounds[1] + friction.coefficient * load)
            } else {
                friction.coefficient * load
            };
            row.bounds = [-most, most];
        }
        self.update_impulses(system, 0.0)
    }

    /// Solves for the rates that correct the rigid rows' errors, which `change` then holds. Only those rows are left.
    pub fn correct(&mut self, system: &mut System) {
        system.rows.retain_mut(|row| {
            let (target, bounds) = match row.correction {
                Correction::None => return false,
                Correction::Lock(speed) => (speed, UNBOUNDED),
                Correction::Stop { sign, speed } => {
                    // The real motion uses up some of a gap.
                    let left = (speed - sign * (row.jacobian.speed + row.change)).lesser(0.0);
                    (sign * if speed > 0.0 { speed } else { left }, row.bounds)
                }
            };
            let mass = row.jacobian.mass.greater(system.total_mass);
            let gain = if row.id < system.first_contact {
                CORRECTION_GAIN * mass
            } else {
                row.gain.lesser(CONTACT_CORRECTION_GAIN * mass)
            };
            *row = Row { base: gain * target, gain, bounds, impulse: 0.0, change: 0.0, step: 0.0, ..*row };
            true
        });
        system.frictions.clear();
        system.impulses.fill(0.0);
        self.begin(system);
        self.solve(system);
    }

    /// Solves the same rows with a new mass matrix.
    pub fn repeat(&mut self, system: &mut System) {
        system.rows.iter_mut().for_each(|row| (row.impulse, row.change, row.step) = (0.0, 0.0, 0.0));
        self.begin(system);
        self.solve(system);
    }
}

/// Adds Jᵀ slope J.
#[inline]
fn add_block(system: &System, block: &[Row], matrix: &mut [f64]) {
    if block.len() == 3 {
        return ball::add_block(system, block, matrix);
    }
    for (own, row) in block.iter().enumerate().filter(|(_, row)| row.slope != [0.0; 2]) {
        let (jacobian, [slope, across]) = (&row.jacobian, row.slope);
        if jacobian.is_single {
            matrix[system.pattern.diagonal(jacobian.last)] += slope * jacobian.single * jacobian.single;
            continue;
        }
        // A disc's rows lie along one path.
        let entries = system.entries_of(jacobian);
        let others = block.get(1 - own).map_or(entries, |other| system.entries_of(&other.jacobian));
        system.pattern.add_outer(
            matrix,
            jacobian.last,
            |depth| slope * entries[depth] + across * others[depth],
            entries,
        );
    }
}

/// The share of the step, up to 1, at which the cost is least. `descent` is minus its derivative at the start.
fn search(rows: &[Row], descent: f64) -> f64 {
    // The cost's first two derivatives are those of the factored quadratic, less what that has wrong about the rows.
    let derivatives = |share: f64| {
        let (mut first, mut second) = (descent * (share - 1.0), descent);
        for_each_block(rows, |_, block| {
            let Response { impulses, slopes } = respond(block, share);
            for (own, row) in block.iter().enumerate() {
                let fall = expected_fall(block, own);
                let true_fall = match block.len() {
                    3 => ball::fall(block, own, slopes),
                    _ => {
                        slopes[own][0] * row.step
                            + slopes[own][1] * block.get(1 - own).map_or(0.0, |other| other.step)
                    }
                };
                first -= (impulses[own] - row.impulse + share * fall) * row.step;
                second += (true_fall - fall) * row.step;
            }
        });
        (first, second)
    };
    // At rest, the descent is smaller than the rounding of the impulses.
    let rounding: f64 = rows.iter().map(|row| 1e-13 * (row.impulse * row.step).abs()).sum();
    let (mut low, mut high, mut share) = (0.0, 1.0, 1.0);
    for _ in 0..MAX_SEARCH_STEPS {
        let (first, second) = derivatives(share);
        if first.abs() <= 0.01 * descent + rounding
            || first <= 0.0 && share == 1.0
            || !(first.is_finite() && descent > 0.0)
        {
            return share;
        }
        *(if first < 0.0 { &mut low } else { &mut high }) = share;
        let next = share - first / second;
        share = if low < next && next < high { next } else { 0.5 * (low + high) };
    }
    low
}

//! A mechanism's rows, and the laws of springs, friction, stops and locks as rows.
//!
//! A row has the Jacobian J. If the rates change by Δ in a substep, its impulse is
//!
//! ```text
//! λ = clamp(base - gain J Δ, bounds)
//! ```
//!
//! A rigid row has a finite gain, far above the mass that it moves, and its base starts from the last impulse. So it gives
//! a little when its load changes, and holds a steady one exactly.

use std::ops::Range;

use crate::articulation::{NO_DOF, Pattern, Spatial, Tree};
use crate::joint::{Compliance, Limit};
use crate::math::{Extremes, Real};
use crate::robotics::Gradient;
use crate::solver::constants::TOUCHING_GAP;

/// A rigid row's gain over the mass that it moves, and over the mass whose weight it carries.
const RIGID_GAIN: f64 = 1000.0;
const LOAD_GAIN: f64 = 100.0;
/// Rows that cannot all be met, as under a kinematic press, would raise their loads without end. So the gain stops at this
/// many times the mechanism's mass, and the last impulse at what would part them this fast, in length units a second.
const MAX_LOAD_GAIN: f64 = 1e6;
const MAX_RELEASE_SPEED: f64 = 0.05;
const STANDARD_GRAVITY: f64 = 9.81;
/// With this share of h² k as added inertia, a spring is stable however stiff, and loses no energy. A quarter is the least.
const SPRING_INERTIA: f64 = 0.3;
/// An error of twice this many length units or radians is corrected, down to this.
const TOLERATED_ERROR: f64 = 1e-4;
const CORRECTION: f64 = 0.6;
pub(super) const UNBOUNDED: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

#[derive(Clone, Copy)]
pub(super) struct Jacobian {
    /// The deepest degree of freedom with an entry.
    pub last: u32,
    /// Where its entries along the path of `last` begin. Unused if it has only one, which is then `single`.
    start: u32,
    pub is_single: bool,
    pub single: f64,
    /// The wrenches that a unit impulse exerts, in `System::wrenches`.
    wrenches: [u32; 2],
    /// The row's speed at the start of the substep.
    pub speed: f64,
    /// An estimate of the mass that it moves.
    pub mass: f64,
}

/// What a row does about its error of position.
#[derive(Clone, Copy)]
pub(super) enum Correction {
    None,
    /// The speed that closes a lock.
    Lock(f64),
    /// For a stop, which `sign` opens: the speed that opens an overlap, or else the negated speed of approach that its
    /// gap allows.
    Stop {
        sign: f64,
        speed: f64,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub jacobian: Jacobian,
    /// The index that it was added at. The correction drops rows, and so moves the others.
    pub id: u32,
    pub base: f64,
    pub gain: f64,
    pub bounds: [f64; 2],
    /// How many rows from this one on are bounded together: 2 by a disc and 3 by a ball, of the radius `bounds[1]`.
    pub block_len: u8,
    pub correction: Correction,
    pub impulse: f64,
    /// J Δ so far, and J times the present Newton step.
    pub change: f64,
    pub step: f64,
    /// -∂λ/∂(J Δ) as the factored matrix has it: for this row, and across a disc or along a ball's radius.
    pub slope: [f64; 2],
}

/// A row whose bounds are a multiple of the impulses of some others.
pub(super) struct FrictionBound {
    pub row: u32,
    pub normals: Range<u32>,
    pub coefficient: f64,
}

#[derive(Default)]
pub(super) struct System {
    pub pattern: Pattern,
    /// The mass matrix, with the unbounded gains of single degrees of freedom, and their impulses.
    pub mass: Vec<f64>,
    pub impulses: Vec<f64>,
    pub rows: Vec<Row>,
    /// The contacts' rows come last, from this one on.
    pub first_contact: u32,
    pub frictions: Vec<FrictionBound>,
    entries: Vec<f64>,
    wrenches: Vec<(u32, Spatial)>,
    /// The gradient from which the next Jacobian is made.
    pub gradient: Gradient,
    pub time: f64,
    pub total_mass: f64,
    pub length_unit: f64,
    pub needs_correction: bool,
    /// The share that the rigid rows keep of their rebounds, drifts and last impulses, all of which can do work.
    pub target_scale: f64,
}

impl System {
    /// `mass` must hold the mass matrix.
    pub fn begin(&mut self, dofs: usize, time: f64) {
        self.rows.clear();
        self.frictions.clear();
        self.entries.clear();
        self.wrenches.clear();
        self.impulses.clear();
        self.impulses.resize(dofs, 0.0);
        (self.time, self.needs_correction) = (time, false);
        for dof in 0..dofs as u32 {
            let diagonal = &mut self.mass[self.pattern.diagonal(dof)];
            if *diagonal <= 0.0 {
                *diagonal = 1e-9 * self.total_mass;
            }
        }
    }

    #[inline]
    pub fn single(&self, dof: u32, factor: f64, speed: f64) -> Jacobian {
        let mass = (self.mass[self.pattern.diagonal(dof)] / (factor * factor)).lesser(1e30);
        Jacobian { last: dof, start: 0, is_single: true, single: factor, wrenches: [0; 2], speed, mass }
    }

    /// Makes a Jacobian of `gradient`, and empties that.
    #[inline]
    pub fn take_gradient(&mut self, tree: &Tree, rates: &[f64]) -> Jacobian {
        let speed = self.gradient.rate(tree, rates);
        let jacobian = match (&self.gradient.dofs[..], self.gradient.wrenches.len()) {
            (&[(dof, factor)], 0) => self.single(dof, factor, speed),
            _ => self.along_path(tree, speed),
        };
        self.gradient.clear();
        jacobian
    }

    fn along_path(&mut self, tree: &Tree, speed: f64) -> Jacobian {
        let Gradient { dofs, wrenches } = &self.gradient;
        let last_of = |&(node, _): &(u32, Spatial)| tree.nodes[node as usize].last_dof;
        let moved = dofs.iter().map(|term| term.0).chain(wrenches.iter().map(last_of));
        // Without any, a row of zeros on the first degree of freedom will do.
        let last = moved.filter(|&dof| dof != NO_DOF).max().unwrap_or(0);
        let (start, first_wrench, path) = (self.entries.len(), self.wrenches.len(), self.pattern.path(last));
        self.entries.resize(start + path.len(), 0.0);
        let entries = &mut self.entries[start..];
        dofs.iter().for_each(|&(dof, factor)| entries[self.pattern.depth(dof)] += factor);
        for term in wrenches {
            let mut dof = last_of(term);
            self.wrenches.extend((dof != NO_DOF).then_some(*term));
            while let Some(own) = tree.dofs.get(dof as usize) {
                entries[self.pattern.depth(dof)] += own.twist.dot(&term.1);
                dof = own.parent;
            }
        }
        let response = |(&dof, entry): (&u32, &f64)| entry * entry / self.mass[self.pattern.diagonal(dof)];
        let response: f64 = path.iter().zip(entries.iter()).map(response).sum();
        // A row that nothing can move would otherwise get any gain.
        let mass = 1.0 / (response + 0.1 / self.total_mass);
        let wrenches = [first_wrench as u32, self.wrenches.len() as u32];
        Jacobian { last, start: start as u32, is_single: false, single: 0.0, wrenches, speed, mass }
    }

    #[inline]
    pub fn entries_of(&self, jacobian: &Jacobian) -> &[f64] {
        &self.entries[jacobian.start as usize..][..=self.pattern.depth(jacobian.last)]
    }

    /// J `vector`.
    #[inline]
    pub fn product(&self, jacobian: &Jacobian, vector: &[f64]) -> f64 {
        if jacobian.is_single {
            return jacobian.single * vector[jacobian.last as usize];
        }
        let terms = self.pattern.path(jacobian.last).iter().zip(self.entries_of(jacobian));
        terms.map(|(&dof, entry)| entry * vector[dof as usize]).sum()
    }

    /// Subtracts Jᵀ `impulse` from `vector`.
    #[inline]
    pub fn subtract(&self, jacobian: &Jacobian, impulse: f64, vector: &mut [f64]) {
        if jacobian.is_single {
            vector[jacobian.last as usize] -= jacobian.single * impulse;
        } else if impulse != 0.0 {
            let terms = self.pattern.path(jacobian.last).iter().zip(self.entries_of(jacobian));
            terms.for_each(|(&dof, entry)| vector[dof as usize] -= entry * impulse);
        }
    }

    /// The mean wrenches that a row exerts on nodes.
    pub fn wrenches_of(&self, row: &Row) -> impl Iterator<Item = (u32, Spatial)> {
        let ([start, end], force) = (row.jacobian.wrenches, row.impulse / self.time);
        self.wrenches[start as usize..end as usize].iter().map(move |&(node, wrench)| (node, wrench * force))
    }

    /// Returns its index.
    #[inline]
    pub fn add(&mut self, jacobian: Jacobian, base: f64, gain: f64, bounds: [f64; 2]) -> u32 {
        let (correction, slope) = (Correction::None, [0.0; 2]);
        self.rows.push(Row {
            jacobian,
            id: self.rows.len() as u32,
            base,
            gain,
            bounds,
            block_len: 1,
            correction,
            impulse: 0.0,
            change: 0.0,
            step: 0.0,
            slope,
        });
        self.rows.len() as u32 - 1
    }

    /// The mean force of a row, once it is solved.
    #[inline]
    pub fn force_of(&self, row: u32) -> f64 {
        self.rows[row as usize].impulse / self.time
    }

    /// The base and the gain of a force that is `force` now, and falls by `stiffness` and by `damping`.
    ///
    /// A spring is explicit while it is slow beside the substep, and so keeps its energy. It turns implicit as it gets too
    /// fast to follow, where it would only ring.
    #[inline]
    pub fn spring(&self, jacobian: &Jacobian, force: f64, stiffness: f64, damping: f64) -> (f64, f64) {
        let (h, resistance) = (self.time, self.time * self.time * stiffness);
        if stiffness == 0.0 {
            return (h * force, h * damping);
        }
        let share = resistance / (resistance + jacobian.mass);
        let implicit = resistance * share * share;
        (
            h * force - implicit * jacobian.speed,
            h * damping + implicit + SPRING_INERTIA * (resistance - implicit),
        )
    }

    /// Adds an unbounded law, whose force nobody reads.
    #[inline]
    pub fn add_passive(&mut self, jacobian: Jacobian, base: f64, gain: f64) {
        if jacobian.is_single {
            self.mass[self.pattern.diagonal(jacobian.last)] += gain * jacobian.single * jacobian.single;
            self.impulses[jacobian.last as usize] += base * jacobian.single;
        } else {
            self.add(jacobian, base, gain, UNBOUNDED);
        }
    }

    /// The base and the gain of a soft constraint with this error.
    pub fn compliant(&self, jacobian: &Jacobian, compliance: Compliance, error: f64) -> (f64, f64) {
        let [stiffness, damping, inertia] =
            [compliance.stiffness, compliance.damping, compliance.inertia].map(|value| value as f64);
        // Half of the damping is explicit, which is of second order, unless it is too fast for that.
        let share = self.time * damping / (self.time * damping + inertia + jacobian.mass);
        let force = -stiffness * error - damping * jacobian.speed;
        let jacobian = Jacobian { mass: jacobian.mass + inertia, ..*jacobian };
        let (base, gain) = self.spring(&jacobian, force, stiffness, 0.5 * damping * (1.0 + share));
        (base, gain + inertia)
    }

    #[inline]
    pub fn rigid_gain(&self, mass: f64, last_force: f64) -> f64 {
        RIGID_GAIN * mass
            + (LOAD_GAIN * last_force.abs() / (STANDARD_GRAVITY * self.length_unit))
                .lesser(MAX_LOAD_GAIN * self.total_mass)
    }

    /// A row that reaches the speed `target`, within its bounds.
    #[inline]
    pub fn add_rigid(&mut self, jacobian: Jacobian, target: f64, last_force: f64, bounds: [f64; 2]) -> u32 {
        let gain = self.rigid_gain(jacobian.mass, last_force);
        let most = gain * MAX_RELEASE_SPEED * self.length_unit;
        self.add(
            jacobian,
            self.target_scale * (last_force * self.time).greater(-most).lesser(most)
                + gain * (target - jacobian.speed),
            gain,
            bounds,
        )
    }

    /// The speed that removes some of an error, which is in units of `unit`.
    fn correcting_speed(&mut self, error: f64, unit: f64) -> f64 {
        let excess = error.abs() - TOLERATED_ERROR * unit;
        self.needs_correction |= excess > TOLERATED_ERROR * unit;
        (excess.greater(0.0) * CORRECTION / self.time).copysign(-error)
    }

    /// A rigid row on an error, which the motion's curvature alone would change at the speed `drift`.
    pub fn add_lock(
        &mut self,
        mut jacobian: Jacobian,
        [error, drift]: [f64; 2],
        unit: f64,
        last_force: f64,
    ) -> u32 {
        // It has no active set for a high gain to upset, and may hold a body that has no mass of its own.
        jacobian.mass = jacobian.mass.greater(self.total_mass);
        let row = self.add_rigid(jacobian, -drift * self.target_scale, last_force, UNBOUNDED);
        self.rows[row as usize].correction = Correction::Lock(self.correcting_speed(error, unit));
        row
    }

    /// A rigid row that keeps `gap` from closing, and leaves at no less than `rebound`. The gap grows with `sign` times the
    /// row's speed.
    #[inline]
    pub fn add_stop(
        &mut self,
        jacobian: Jacobian,
        sign: f64,
        [gap, rebound]: [f64; 2],
        unit: f64,
        last_force: f64,
    ) -> u32 {
        let approach = if gap < TOUCHING_GAP as f64 * unit { 0.0 } else { gap / self.time };
        let target = if rebound > 0.0 { rebound * self.target_scale } else { -approach };
        let bounds = if sign > 0.0 { [0.0, f64::INFINITY] } else { [f64::NEG_INFINITY, 0.0] };
        let row = self.add_rigid(jacobian, sign * target, sign * (sign * last_force).greater(0.0), bounds);
        let speed = if gap < 0.0 { self.correcting_speed(gap, unit) } else { -approach };
        self.rows[row as usize].correction = Correction::Stop { sign, speed };
        row
    }

    /// Keeps `value` within `limit`. Gives the row of each end that matters.
    #[inline]
    pub fn add_limit(
        &mut self,
        jacobian: Jacobian,
        value: f64,
        (limit, compliance): (Limit, Compliance),
        unit: f64,
        last_force: Real,
    ) -> [Option<u32>; 2] {
        [(1.0, limit.min as f64), (-1.0, limit.max as f64)].map(|(sign, end)| {
            let gap = sign * (value - end);
            if compliance == Compliance::RIGID {
                // Beyond this, even an impact within the substep is unlikely to get there.
                let is_near = gap < self.time * (4.0 * jacobian.speed.abs() + 50.0 * unit);
                // Light links may carry the whole mechanism through it.
                let jacobian = Jacobian { mass: jacobian.mass.greater(0.01 * self.total_mass), ..jacobian };
                return is_near.then(|| self.add_stop(jacobian, sign, [gap, 0.0], unit, last_force as f64));
            }
            (gap < 0.0).then(|| {
                let (base, gain) = self.compliant(&jacobian, compliance, value - end);
                self.add(
                    jacobian,
                    base,
                    gain,
                    if sign > 0.0 { [0.0, f64::INFINITY] } else { [f64::NEG_INFINITY, 0.0] },
                )
            })
        })
    }

    pub fn add_dry_friction(
        &mut self,
        jacobian: Jacobian,
        most: Real,
        compliance: Compliance,
        last_force: Real,
    ) -> u32 {
        let most = most as f64 * self.time;
        if compliance == Compliance::RIGID {
            return self.add_rigid(jacobian, 0.0, last_force as f64, [-most, most]);
        }
        let (base, gain) = self.compliant(&jacobian, compliance, 0.0);
        self.add(jacobian, base, gain, [-most, most])
    }
}

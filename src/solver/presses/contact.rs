//! A contact in a press. It is an ordinary batch of one, which states its rows as a term of the press's cost.

use std::array::from_fn;

use super::newton::{PerRow, ROLLING, ROWS, Term};
use super::{Member, Pass};
use crate::contact::MAX_POINTS;
use crate::math::coords::{self, Angular, Coords, Linear};
use crate::math::{Extremes, Real};
use crate::solver::Shared;
use crate::solver::batch::Batch;
use crate::solver::colouring::Contact;
use crate::solver::contacts::Tuning;
use crate::solver::joints::Screw;
use crate::solver::prepare::Tables;
use crate::solver::record::Twist;
use crate::solver::rolling::Resistance;
use crate::solver::trees::block::Column;
use crate::solver::trees::contact::impulses_of;
use crate::solver::trees::patch::{SLIDING, TWISTING};

/// A rigid row resists a change of its impulse as this many times the mass that it carries. What little it
/// gives is taken back by the next solve, as in the method of multipliers.
const RIGIDITY: f64 = 20.0;
/// Friction resists likewise, as a mass that this speed, in length units a second, would give the impulse of
/// its load. Were lightly loaded friction as stiff as the rest, finding out where it slips would take long.
const FRICTION_SPEED: Real = 0.02;
/// The most that a contact is tuned to carry, in masses of its lighter body. More would drown that in rounding.
const MOST_RATIO: Real = 3e4;

pub(super) struct PressContact {
    pub contact: Contact,
    /// Its press, and its place among the job's contacts.
    pub rank: (u32, u32),
    pub batch: Batch<Real>,
    /// The speed along each row for a unit velocity of each side.
    rows: [[Column; 2]; ROWS],
    /// The mass for which it is tuned.
    burden: Real,
    /// That, in masses of its lighter body. Between steps its forces are kept divided by this: once the heavy
    /// body is gone, a warm start from the full forces would fling the light ones.
    ratio: Real,
    /// The squared arm by which a row of torque is weighed; 1 for a row of force.
    levers: PerRow,
    /// The guesses for the kind of pass that did not run last. Pushing out loads other rows than relaxing does.
    other_guesses: Option<PerRow>,
    last_pass: Pass,
    /// The inverse of `FRICTION_SPEED`, in the world's units.
    grip_rate: f64,
}

fn row(linear: Linear<Real>, arms: [Angular<Real>; 2]) -> [Column; 2] {
    let [first, second] = arms.map(|angular| Column::from(Screw { linear, angular }));
    [-first, second]
}

impl PressContact {
    pub fn new(contact: Contact, rank: (u32, u32)) -> Self {
        // SAFETY: a batch is made of numbers.
        let batch = unsafe { std::mem::zeroed() };
        Self {
            contact,
            rank,
            batch,
            rows: Default::default(),
            burden: 0.0,
            ratio: 1.0,
            levers: [1.0; ROWS],
            other_guesses: None,
            last_pass: Pass::Biased,
            grip_rate: 0.0,
        }
    }

    /// `heaviest` is the greatest mass among the `members` of its press.
    ///
    /// # Safety
    /// As for `Batch::prepare`.
    pub unsafe fn prepare(
        &mut self,
        shared: &Shared,
        tables: Tables,
        term: &mut Term,
        members: &[Member],
        heaviest: Real,
        tuning: &Tuning,
    ) {
        let (contact, batch) = (&self.contact, &mut self.batch);
        // SAFETY: passed on to the caller.
        let (load, rolling) = unsafe {
            batch.prepare(shared, &[*contact], tables, tuning);
            ((*contact.patch).surface.load, contact.resists_rolling.then(|| Resistance::of(shared, contact)))
        };
        let lighter =
            term.bodies.iter().flatten().fold(heaviest, |least, &body| least.lesser(members[body].mass));
        self.ratio = (heaviest / lighter).lesser(MOST_RATIO);
        self.burden = lighter * self.ratio;
        self.grip_rate = 1.0 / (FRICTION_SPEED * shared.settings.length_unit) as f64;
        // The springs are tuned from the points' masses.
        batch.rows.iter_mut().filter(|point| point.mass > 0.0).for_each(|point| point.mass = self.burden);
        batch.tune_springs(contact.yields == [true; 2], load * batch.points as Real, tuning);

        for (row, impulse) in impulses_of(batch) {
            term.impulses[row] = (*impulse * self.ratio) as f64;
        }
        term.guesses = term.impulses;
        // A new contact is guessed to hold, or a load would be passed down one layer for each step of the method.
        if term.guesses == [0.0; ROWS] {
            let touches = |&i: &usize| batch.rows[i].mass > 0.0 && batch.rows[i].gap < tuning.bearing_gap;
            (0..batch.points)
                .filter(touches)
                .for_each(|i| term.guesses[i] = f64::EPSILON * self.burden as f64);
        }
        self.make_rows(term, rolling);
        term.rows = self.rows.map(|row| {
            from_fn(|side| {
                term.bodies[side].map_or(Column::default(), |body| members[body].scale.combine(&row[side]))
            })
        });
    }

    fn make_rows(&mut self, term: &mut Term, rolling: Option<Resistance>) {
        let (batch, friction) = (&self.batch, &self.batch.friction);
        let resistance = rolling.as_ref().map_or(0.0, |rolling| rolling.length);
        for i in 0..batch.points {
            self.rows[i] = row(batch.normal, batch.rows[i].levers.arms);
            let (sliding, twisting) = batch.grips_under(|point| u8::from(point == i).into());
            for (grips, grip) in term.grips.iter_mut().zip([sliding, twisting + resistance, resistance]) {
                grips[i] = grip as f64;
            }
        }
        for (t, i) in SLIDING.enumerate() {
            self.rows[i] = row(friction.tangents[t], friction.levers[t].arms);
        }
        self.rows[TWISTING].fill(row(Coords::zero(), [coords::twist_axis(batch.normal); 2]));
        let radii = batch.ledgers[..batch.points].iter().flat_map(|ledger| ledger.radius);
        let mut lever = radii.fold(0.0, |most: Real, radius| most.greater(radius * radius));
        if let Some(rolling) = rolling {
            ROLLING.zip(rolling.axes).for_each(|(i, axis)| self.rows[i] = row(Coords::zero(), [axis; 2]));
            for side in (0..2).filter(|&side| self.contact.yields[side]) {
                let arm = friction.levers[0].arms[side];
                lever = lever.greater(arm.dot(arm));
            }
        }
        self.levers[SLIDING.end..].fill(lever as f64);
    }

    /// The equations are those of `NormalRow::solve`. Friction acts in every pass, or the least tilt would
    /// shoot a light body out from under a heavy one.
    pub fn state(&mut self, term: &mut Term, velocities: [Twist<Real>; 2], pass: Pass, tuning: &Tuning) {
        if std::mem::replace(&mut self.last_pass, pass) != pass && pass != Pass::Bouncing {
            term.guesses = self.other_guesses.replace(term.guesses).unwrap_or(term.guesses);
        }
        let (batch, burden) = (&self.batch, self.burden as f64);
        let velocities =
            velocities.map(|twist| Column::from(Screw { linear: twist.linear, angular: twist.angular }));
        let mut excess: PerRow = self.rows.map(|row| row[0].dot(&velocities[0]) + row[1].dot(&velocities[1]));
        SLIDING.zip(batch.friction.target.0).for_each(|(row, target)| excess[row] -= target as f64);
        let (mut masses, mut gives) = ([RIGIDITY * burden; ROWS], [0.0; ROWS]);
        let gripping = term.impulses[..MAX_POINTS].iter().sum::<f64>() * self.grip_rate;
        masses[MAX_POINTS..].fill(gripping.lesser(RIGIDITY * burden).greater(burden / self.ratio as f64));
        for (i, point) in batch.rows.iter().enumerate() {
            if point.mass == 0.0 {
                masses[i] = 0.0;
            } else if pass == Pass::Bouncing
                && batch.rebounds[i] > 0.0
                && batch.ledgers[i].total_impulse > 0.0
            {
                excess[i] -= batch.rebounds[i] as f64;
            } else if point.gap > 0.0 {
                excess[i] += (point.gap * tuning.inverse_substep) as f64;
            } else if pass == Pass::Biased {
                excess[i] +=
                    ((point.gap * batch.bias_rate).greater(-tuning.max_push_speed) / batch.rigidity) as f64;
                gives[i] = ((1.0 - batch.rigidity) / batch.rigidity) as f64 / burden;
            }
        }
        for row in 0..ROWS {
            let kept = 1.0 / (1.0 + masses[row] * gives[row]);
            term.weights[row] = masses[row] * self.levers[row] * kept;
            term.trials[row] = term.impulses[row] * kept - term.weights[row] * excess[row];
        }
    }

    pub fn accept(&mut self, term: &Term, pass: Pass) {
        let (batch, solved) = (&mut self.batch, term.impulses);
        if pass != Pass::Bouncing {
            return impulses_of(batch).for_each(|(row, impulse)| *impulse = solved[row] as Real);
        }
        // A rebound counts towards the step's impulse, but not towards the next warm start.
        for i in 0..MAX_POINTS {
            batch.ledgers[i].total_impulse += solved[i] as Real - batch.rows[i].impulse;
        }
        for (t, row) in SLIDING.enumerate() {
            batch.friction.total_impulse.0[t] += solved[row] as Real - batch.friction.impulse.0[t];
        }
        batch.begin_bounce();
    }

    /// # Safety
    /// As for `Batch::store`.
    pub unsafe fn store(&mut self, tuning: &Tuning) {
        impulses_of(&mut self.batch).for_each(|(_, impulse)| *impulse /= self.ratio);
        // SAFETY: passed on to the caller.
        unsafe { self.batch.store(&[self.contact], tuning) };
    }
}

//! A contact on a tree. It is an ordinary batch of one, whose masses are the tree's.

use super::block::Column;
use super::coupling::{Coupling, Relative};
use super::node::Node;
use super::{Pass, blank};
use crate::contact::MAX_POINTS;
use crate::math::coords::{self, Coords, TANGENTS, TWISTS};
use crate::math::{Real, inverse_or_zero};
use crate::solver::Shared;
use crate::solver::batch::Batch;
use crate::solver::colouring::Contact;
use crate::solver::contacts::{REBOUND_ROUNDS, Tuning};
use crate::solver::joints::{Movers, Screw};
use crate::solver::prepare::Tables;
use crate::solver::record::Twist;
use crate::tasks::Disjoint;

pub(super) struct TreeContact {
    pub contact: Contact,
    pub rank: (u32, u32),
    pub batch: Batch<Real>,
    pub coupling: Coupling,
    rows: Rows,
}

/// Unit impulses, about the centre of mass of one of the two bodies.
#[derive(Default)]
struct Rows {
    normals: [Column; MAX_POINTS],
    tangents: [Column; TANGENTS],
    twist: Column,
}

impl TreeContact {
    pub fn new(contact: Contact) -> Self {
        // SAFETY: a batch is made of numbers.
        let batch = unsafe { blank() };
        Self { contact, rank: (0, 0), batch, coupling: Coupling::new(contact.yields), rows: Rows::default() }
    }

    /// # Safety
    /// As for `Batch::prepare`.
    pub unsafe fn prepare(&mut self, shared: &Shared, tables: Tables, nodes: &[Node], tuning: &Tuning) {
        let (contact, batch, rows) = (&self.contact, &mut self.batch, &mut self.rows);
        // SAFETY: passed on to the caller.
        let (centers, load) = unsafe {
            batch.prepare(shared, &[*contact], tables, tuning);
            (
                contact.bodies.map(|body| (*tables.inertias.add(body as usize)).center.vector()),
                (*contact.patch).surface.load,
            )
        };
        let side = usize::from(contact.yields[1]);
        self.coupling.act_at(centers.map(|center| centers[side] - center));
        self.coupling.weigh(nodes);

        let relative = Relative::at_rest(&self.coupling);
        let mass_along = |row: &Column, is_linear: bool| {
            let response = relative.coupling(row, row);
            if response > relative.least_response(is_linear) { inverse_or_zero(response) } else { 0.0 }
        };
        for (row, point) in rows.normals.iter_mut().zip(&mut batch.rows[..batch.points]) {
            *row = Screw { linear: batch.normal, angular: point.levers.arms[side] }.into();
            point.mass = mass_along(row, true);
            point.impulse = if point.mass > 0.0 { point.impulse } else { 0.0 };
        }
        batch.tune_springs(contact.yields == [true; 2], load * batch.points as Real, tuning);

        let friction = &mut batch.friction;
        rows.tangents = std::array::from_fn(|t| {
            Screw { linear: friction.tangents[t], angular: friction.levers[t].arms[side] }.into()
        });
        let response =
            rows.tangents.map(|row| Coords(rows.tangents.map(|other| relative.coupling(&row, &other))));
        let slides = rows.tangents.iter().any(|row| mass_along(row, true) > 0.0);
        (friction.mass, friction.sliding_mass) =
            coords::invert_over_tangents(if slides { response } else { [Coords::zero(); TANGENTS] });
        rows.twist = Screw { linear: Coords::zero(), angular: coords::twist_axis(batch.normal) }.into();
        friction.twists.iter_mut().for_each(|twist| twist.mass = mass_along(&rows.twist, false));
    }

    pub fn bounces(&self) -> bool {
        self.batch.bounces != 0
    }

    /// # Safety
    /// Nothing is writing the shifts.
    pub unsafe fn measure(&mut self, shifts: &Disjoint<Twist<Real>>) {
        // SAFETY: passed on to the caller.
        self.batch.measure(&self.contact.bodies.map(|body| unsafe { *shifts.get(body as usize) }));
    }

    pub fn warm_start(&self, nodes: &mut [Node]) {
        let (mut impulse, friction) = (Column::default(), &self.batch.friction);
        for (row, point) in self.rows.normals.iter().zip(&self.batch.rows[..self.batch.points]) {
            impulse.add_scaled(row, point.impulse as f64);
        }
        for t in 0..TANGENTS {
            impulse.add_scaled(&self.rows.tangents[t], friction.impulse.0[t] as f64);
        }
        friction.twists.iter().for_each(|twist| impulse.add_scaled(&self.rows.twist, twist.impulse as f64));
        self.coupling.load(nodes, &impulse);
    }

    pub fn solve(&mut self, pass: Pass, nodes: &mut [Node], path: &mut Vec<u32>, tuning: &Tuning) {
        let (batch, rows) = (&mut self.batch, &self.rows);
        self.coupling.solve(nodes, path, |relative| match pass {
            Pass::Bouncing => rows.bounce(batch, relative),
            Pass::Biased { .. } => {
                rows.solve_normals::<true>(batch, relative, tuning);
                if tuning.friction_when_biased {
                    rows.solve_friction(batch, relative);
                }
            }
            Pass::Relaxing => {
                rows.solve_normals::<false>(batch, relative, tuning);
                rows.solve_friction(batch, relative);
            }
        });
    }
}

impl Rows {
    fn solve_normals<const BIASED: bool>(
        &self,
        batch: &mut Batch<Real>,
        relative: &mut Relative,
        tuning: &Tuning,
    ) {
        for (row, point) in self.normals.iter().zip(&mut batch.rows[..batch.points]) {
            let change =
                point.solve::<BIASED>(relative.speed_along(row), batch.bias_rate, batch.rigidity, tuning);
            relative.push(row, change);
        }
    }

    fn solve_friction(&self, batch: &mut Batch<Real>, relative: &mut Relative) {
        let (grip, twisting_grip) = batch.grips();
        for twist in 0..TWISTS {
            let change = batch.friction.twists[twist].solve(relative.speed_along(&self.twist), twisting_grip);
            relative.push(&self.twist, change);
        }
        let slip = Coords(self.tangents.map(|row| relative.speed_along(&row))) - batch.friction.target;
        let change = batch.friction.solve(slip, grip);
        (0..TANGENTS).for_each(|t| relative.push(&self.tangents[t], change.0[t]));
    }

    fn bounce(&self, batch: &mut Batch<Real>, relative: &mut Relative) {
        if batch.bounces != 0 {
            let masses = batch.begin_bounce();
            for _ in 0..REBOUND_ROUNDS {
                for i in 0..batch.points {
                    let change = batch.rebound(i, masses[i], relative.speed_along(&self.normals[i]));
                    relative.push(&self.normals[i], change);
                }
            }
        }
    }
}

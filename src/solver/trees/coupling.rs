//! Two nodes as one constraint sees them: how they move against each other at one place, and how an impulse
//! there changes that.

use super::block::{Block, Column};
use super::node::Node;
use super::sweep::seek;
use crate::arena::NO_SLOT;
use crate::joint::DOF;
use crate::math::{self, DIM, Extremes, Real, Vector};
use crate::solver::joints::{JointBatch, Movers, Screw};

/// A row that answers less than this share of what the tree would as one lump is held fast by the branches
/// already, as three of the rows that close a flat loop in space are.
const LEAST_RESPONSE: f64 = 1e-5;

#[derive(Clone, Copy)]
pub(super) struct Coupling {
    pub nodes: [u32; 2],
    yields: [bool; 2],
    /// Their rows are what each node receives for a unit impulse of the constraint.
    pub maps: [Block; 2],
    pub response: Block,
    /// For a linear row, and for an angular one.
    pub least_responses: [Real; 2],
}

impl Coupling {
    pub fn new(yields: [bool; 2]) -> Self {
        Self {
            nodes: [NO_SLOT; 2],
            yields,
            maps: Default::default(),
            response: Block::default(),
            least_responses: [0.0; 2],
        }
    }

    /// The arms lead from each centre of mass.
    pub fn act_at(&mut self, arms: [Vector; 2]) {
        for (side, sign) in [(0, -1.0), (1, 1.0)] {
            for i in 0..DOF {
                self.maps[side].0[i].0[i] = sign;
            }
            for i in 0..DIM {
                let moment = math::ang_to_array(math::cross(arms[side], Vector::AXES[i]));
                for j in DIM..DOF {
                    self.maps[side].0[i].0[j] = sign * moment[j - DIM] as f64;
                }
            }
        }
    }

    /// Finds the response. Within one tree, both impulses are followed up to where they meet and may cancel.
    pub fn weigh(&mut self, nodes: &[Node]) {
        let (mut at, mut impulses) = (self.nodes.map(|node| node as usize), self.maps);
        self.response = Block::default();
        self.least_responses = [0, 1]
            .map(|kind| (LEAST_RESPONSE / nodes[at[0]].heft[kind].greater(nodes[at[1]].heft[kind])) as Real);
        if self.yields != [true; 2] || nodes[at[0]].root != nodes[at[1]].root {
            for side in (0..2).filter(|&side| self.yields[side]) {
                self.response = self.response + impulses[side].sandwich(&nodes[at[side]].mobility);
            }
            return;
        }
        while at[0] != at[1] {
            let side = usize::from(at[1] > at[0]);
            let node = &nodes[at[side]];
            self.response = self.response + impulses[side].sandwich(&node.held_pliancy());
            (at[side], impulses[side]) = (node.parent as usize, &impulses[side] * &node.transfer());
        }
        self.response = self.response + (impulses[0] + impulses[1]).sandwich(&nodes[at[0]].mobility);
    }

    /// Adds an impulse before the trees are gathered.
    pub fn load(&self, nodes: &mut [Node], impulse: &Column) {
        for side in (0..2).filter(|&side| self.yields[side]) {
            nodes[self.nodes[side] as usize].load += self.maps[side].combine(impulse);
        }
    }

    /// Lets `solve` work on the relative motion, and then applies what it gave.
    pub fn solve(&self, nodes: &mut [Node], path: &mut Vec<u32>, solve: impl FnOnce(&mut Relative)) {
        let mut relative = Relative::at_rest(self);
        for side in 0..2 {
            let node = &nodes[self.nodes[side] as usize];
            let velocity = if node.is_dynamic {
                let node = seek(nodes, path, self.nodes[side]);
                node.velocity + node.change
            } else {
                node.velocity
            };
            relative.speed += &self.maps[side] * &velocity;
        }
        solve(&mut relative);
        for side in [1, 0].into_iter().filter(|&side| self.yields[side]) {
            seek(nodes, path, self.nodes[side]).receive(&self.maps[side].combine(&relative.impulse));
        }
    }
}

/// The motion of node 2 against node 1, while a constraint works on it.
pub(super) struct Relative<'a> {
    response: &'a Block,
    least_responses: [Real; 2],
    speed: Column,
    impulse: Column,
}

impl<'a> Relative<'a> {
    pub fn at_rest(coupling: &'a Coupling) -> Self {
        Self {
            response: &coupling.response,
            least_responses: coupling.least_responses,
            speed: Column::default(),
            impulse: Column::default(),
        }
    }

    #[inline]
    pub fn speed_along(&self, row: &Column) -> Real {
        row.dot(&self.speed) as Real
    }

    #[inline]
    pub fn push(&mut self, row: &Column, impulse: Real) {
        self.impulse.add_scaled(row, impulse as f64);
        self.speed.add_scaled(&self.response.combine(row), impulse as f64);
    }
}

impl Movers<Real> for Relative<'_> {
    fn speed(&self, _: &JointBatch<Real>) -> Screw<Real> {
        self.speed.into()
    }

    fn response(&self, _: &JointBatch<Real>, impulse: Screw<Real>) -> Screw<Real> {
        self.response.combine(&impulse.into()).into()
    }

    fn least_response(&self, is_linear: bool) -> Real {
        self.least_responses[usize::from(!is_linear)]
    }

    fn apply(&mut self, _: &JointBatch<Real>, impulse: Screw<Real>) {
        self.push(&impulse.into(), 1.0);
    }
}

//! One body of a tree, with the branch that it hangs from.

use super::block::{Block, Column};
use super::coupling::Coupling;
use crate::arena::NO_SLOT;
use crate::body::{Body, LockedAxes};
use crate::joint::DOF;
use crate::math::{ANG_DIM, ANG_MATRIX_ENTRY, DIM, Extremes, Real};
use crate::solver::Shared;
use crate::solver::contacts::Tuning;
use crate::solver::joints::{JointBatch, Locks, Screw};
use crate::solver::record::Twist;

/// The torque with which each free angular axis of a multibody joint resists a unit spin.
const LINK_DAMPING: f64 = 0.1;
/// A link without mass gets this share of the tree's least.
const FEATHER: f64 = 1e-4;
/// A locked axis of a body gets this many times the tree's most.
const ANVIL: f64 = 1e8;
/// How many times its own inertia a body is given for the tension that just brings it to the edge of stability.
const STIFFENING: f64 = 1.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// In the group's numbering.
    pub body: u32,
    pub is_dynamic: bool,
    pub root: u32,
    /// This and `joint` are `NO_SLOT` for a root.
    pub parent: u32,
    pub joint: u32,
    /// Its side of that joint.
    pub side: usize,
    /// Where its descendants end.
    pub end: u32,
    /// For a root: the node from which up to itself the changes are current.
    pub cursor: u32,

    inertia: Block,
    /// 0 for each way in which it is locked, else 1.
    freedom: Column,
    least_inertia: f64,
    /// Upper bounds on the mass and the inertia of its whole tree, apart from what is locked.
    pub heft: [f64; 2],
    /// The sum of its joints' arms.
    pub span: f64,
    /// The sum of each joint's impulse times its arm.
    pub tension: f64,
    stiffening: f64,
    accepted_stiffening: f64,

    /// The inverse inertia of it and its descendants, free of the parent.
    pub pliancy: Block,
    /// The same within the whole tree.
    pub mobility: Block,
    /// The speeds along the branch's rows that its own motion and its parent's give. Unused rows are zero.
    pub own_rows: Block,
    pub parent_rows: Block,
    /// How it moves for a unit impulse along each row, while it is free of the parent.
    pub gains: Block,
    /// The impulses along the rows for unit speeds, while the parent is held.
    pub row_masses: Block,
    /// How much each row yields to an impulse, by damping.
    pub compliance: Column,
    /// The impulses along the rows so far in this substep.
    pub damped: Column,

    pub is_wild: bool,
    /// As it was when the pass began.
    pub velocity: Column,
    pub change: Column,
    /// The speeds along the rows that the pass has to cancel.
    pub residual: Column,
    /// All impulses on it and its descendants in this pass, as they reach it.
    pub load: Column,
    /// The part of `load` that its parent has not heard of.
    pub pending: Column,
}

/// Gives each node its body's inertia. Their spans are known.
///
/// # Safety
/// No body of the job has begun to move.
pub(super) unsafe fn weigh(nodes: &mut [Node], shared: &Shared, slots: &[u32]) {
    // SAFETY: passed on to the caller.
    let body_of = |node: &Node| node.is_dynamic.then(|| unsafe { shared.body(slots[node.body as usize]) });
    for tree in nodes.chunk_by_mut(|a, b| a.root == b.root) {
        // For masses, then for inertias.
        let (mut least, mut most) = ([f64::INFINITY; 2], [0.0f64; 2]);
        let (mut heft, mut span) = ([0.0; 2], 0.0);
        for node in tree.iter_mut() {
            let Some(body) = body_of(node) else { continue };
            node.take_inertia(body);
            span += node.span;
            for i in (0..DOF).filter(|&i| node.inertia.0[i].0[i] > 0.0) {
                let (kind, value) = (usize::from(i >= DIM), node.inertia.0[i].0[i]);
                (least[kind], most[kind]) = (least[kind].lesser(value), most[kind].greater(value));
                heft[kind] += value;
            }
        }
        heft[1] += heft[0] * span * span;
        let is_multibody = tree.len() > 1 && most[0] > 0.0;
        for node in tree.iter_mut().filter(|node| node.is_dynamic) {
            let is_feather = is_multibody
                && body_of(node)
                    .is_some_and(|body| body.mass() == 0.0 && body.locked_axes == LockedAxes::empty());
            (node.least_inertia, node.heft) = (f64::INFINITY, heft);
            for i in 0..DOF {
                let (kind, entry) = (usize::from(i >= DIM), &mut node.inertia.0[i].0[i]);
                let is_free = *entry > 0.0 || is_feather;
                if *entry <= 0.0 {
                    let known = if most[kind] > 0.0 { kind } else { 0 };
                    *entry = if is_feather {
                        least[known] * FEATHER
                    } else {
                        most[0].greater(most[1]).greater(1.0) * ANVIL
                    };
                }
                node.freedom.0[i] = u8::from(is_free).into();
                if i >= DIM {
                    node.least_inertia = node.least_inertia.lesser(*entry);
                }
            }
        }
    }
}

impl Node {
    pub fn root(index: u32, body: u32, is_dynamic: bool) -> Self {
        let (root, end, cursor) = (index, index + 1, index);
        Self { body, is_dynamic, root, parent: NO_SLOT, joint: NO_SLOT, end, cursor, ..Self::default() }
    }

    /// Leaves zeros where the body does not yield.
    fn take_inertia(&mut self, body: &Body) {
        let (mut inverse, inverse_mass, inverse_inertia) =
            (Block::default(), body.inverse_mass(), body.inverse_inertia());
        for i in 0..DIM {
            inverse.0[i].0[i] = inverse_mass[i] as f64;
        }
        for i in 0..ANG_DIM {
            for j in 0..ANG_DIM {
                inverse.0[DIM + i].0[DIM + j] = inverse_inertia.0[ANG_MATRIX_ENTRY[i][j]] as f64;
            }
        }
        self.inertia = inverse.inverse();
    }

    /// Starts the factorisation from its own inertia.
    ///
    /// A light link in a taut chain would vibrate faster than a substep can follow. It is given just enough
    /// more inertia about its centre, which no ordinary body needs (after Andrews, Teichmann and Kry,
    /// "Geometric Stiffness for Real-time Constrained Multibody Dynamics", 2017).
    pub fn stiffen(&mut self, substep: f64) {
        self.stiffening =
            (STIFFENING * substep * self.tension - self.least_inertia).greater(0.0).lesser(self.heft[1]);
        self.pliancy = self.inertia;
        for i in DIM..DOF {
            self.pliancy.0[i].0[i] += self.stiffening;
        }
    }

    pub fn accept_stiffening(&mut self) {
        self.accepted_stiffening = self.stiffening;
    }

    /// Takes the rows of its branch: the locked axes, and then a link's damped ones.
    pub fn hang(&mut self, joint: &JointBatch<Real>, coupling: &Coupling, is_link: bool, tuning: &Tuning) {
        let (locks, mut rows) = (Locks::of(joint.axes), Block::default());
        for i in 0..locks.count {
            rows.0[i] = joint.lock(locks, i).into();
        }
        if is_link {
            for (i, direction) in (locks.count..).zip(joint.free_turns()) {
                rows.0[i] = Screw::along(direction, false).into();
                self.compliance.0[i] = 1.0 / (LINK_DAMPING * tuning.substep as f64);
            }
        }
        self.own_rows = &rows * &coupling.maps[self.side];
        self.parent_rows = &rows * &coupling.maps[1 - self.side];
    }

    /// Opens a pass. Inertia that it has gained since the last one comes at rest, so that it brings no energy.
    pub fn begin(&mut self, velocity: &Twist<Real>) {
        self.velocity = Screw { linear: velocity.linear, angular: velocity.angular }.into();
        (self.load, self.pending) = Default::default();
        let gained = (self.stiffening - self.accepted_stiffening).greater(0.0);
        for i in DIM..DOF {
            self.load.0[i] = -gained * self.velocity.0[i];
        }
        self.accept_stiffening();
    }

    pub fn measure_residual(&mut self, parent_velocity: &Column) {
        self.residual = &self.own_rows * &self.velocity + &self.parent_rows * parent_velocity;
        for i in 0..DOF {
            self.residual.0[i] += self.compliance.0[i] * self.damped.0[i];
        }
    }

    /// Closes a pass by adding its change to both tables, short of what would be wild.
    pub fn hand_back(
        &mut self,
        velocity: &mut Twist<Real>,
        unconstrained: &mut Twist<Real>,
        tuning: &Tuning,
    ) {
        let mut change = Screw::from(Column(std::array::from_fn(|i| self.change.0[i] * self.freedom.0[i])));
        let mut changed = *velocity;
        (changed.linear, changed.angular) =
            (changed.linear + change.linear, changed.angular + change.angular);
        let wildness = tuning.wildness(&changed);
        self.is_wild = wildness > 1.0;
        if self.is_wild {
            (changed.linear, changed.angular) =
                (changed.linear * (1.0 / wildness), changed.angular * (1.0 / wildness));
            change = Screw {
                linear: changed.linear - velocity.linear,
                angular: changed.angular - velocity.angular,
            };
        }
        *velocity = changed;
        unconstrained.linear += change.linear;
        unconstrained.angular += change.angular;
    }
}

//! Trees of joints that are solved directly, and every constraint on their bodies.
//!
//! Eliminating the bodies from the leaves to the root holds all of a tree's locked axes exactly, in linear
//! time (David Baraff, "Linear-Time Dynamics using Lagrange Multipliers", 1996). Limits, motors, contacts and
//! joints that close loops are then solved one by one as usual, but each feels, and moves, the whole tree. A
//! body outside the trees that shares such a constraint is a guest: a tree of one.
//!
//! All this is one serial stage of a pass. Its impulses are kept out of the batches' warm start, and it
//! starts its own constraints warm itself.

pub(super) mod block;
mod choice;
pub(super) mod contact;
mod coupling;
mod growth;
mod node;
pub(super) mod patch;
mod sweep;

pub(super) use choice::Choice;

use super::Shared;
use super::contacts::Tuning;
use super::joints::{Drive, JointBatch, Locks, Screw, Seat};
use super::prepare::Tables;
use super::record::{Frame, Twist};
use crate::math::{self, DIM, Real};
use crate::tasks::Disjoint;
use block::Column;
use contact::TreeContact;
use coupling::{Coupling, Relative};
use node::Node;

/// The share of a tree joint's error that each substep corrects.
const CORRECTION: Real = 0.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    /// `first` in its substep.
    Biased {
        first: bool,
    },
    Relaxing,
    Bouncing,
}

struct TreeJoint {
    seat: Seat,
    batch: JointBatch<Real>,
    drives: std::ops::Range<usize>,
    /// Whether the factorisation holds its locked axes. If not, it closes a loop or has a guest.
    is_branch: bool,
    coupling: Coupling,
}

impl TreeJoint {
    /// Those that are solved with its limits and motors.
    fn loose_locks(&self) -> Locks {
        if self.is_branch { Locks { linear: 0, count: 0 } } else { Locks::of(self.seat.axes) }
    }

    fn has_rows(&self) -> bool {
        !self.drives.is_empty() || self.loose_locks().count > 0
    }
}

/// The tables of the running job, by the group's numbering.
#[derive(Clone, Copy)]
pub(super) struct Bodies<'a> {
    pub velocities: &'a Disjoint<'a, Twist<Real>>,
    pub unconstrained: &'a Disjoint<'a, Twist<Real>>,
    pub shifts: &'a Disjoint<'a, Twist<Real>>,
    pub moves: &'a Disjoint<'a, Frame<Real>>,
}

/// The trees of one job. Every `unsafe` method needs that job to be running, and no other stage of it.
#[derive(Default)]
pub(super) struct Forest {
    /// Each tree depth first, so that a node's descendants follow it.
    nodes: Vec<Node>,
    joints: Vec<TreeJoint>,
    drives: Vec<Drive<Real>>,
    contacts: Vec<TreeContact>,
    /// Whether anything is solved one by one, which needs the nodes' mobilities.
    has_rows: bool,
    path: Vec<u32>,
    growth: growth::Scratch,
}

impl Forest {
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Before any move. `slots` are the group's bodies.
    pub unsafe fn prepare(
        &mut self,
        shared: &Shared,
        slots: &[u32],
        tables: Tables,
        bodies: Bodies,
        tuning: &Tuning,
    ) {
        // SAFETY: passed on to the caller.
        unsafe {
            for joint in &mut self.joints {
                let drives = &mut self.drives[joint.drives.clone()];
                joint.batch.prepare(drives, shared, &[joint.seat], tables, tuning);
                for (node, mount) in joint.coupling.nodes.into_iter().zip(joint.batch.mounts) {
                    self.nodes[node as usize].span += mount.vector().length() as f64;
                }
            }
            node::weigh(&mut self.nodes, shared, slots);
            self.refresh(bodies, tuning);
            self.nodes.iter_mut().for_each(Node::accept_stiffening);
            for contact in &mut self.contacts {
                contact.prepare(shared, tables, &self.nodes, tuning);
            }
        }
    }

    /// After each move.
    pub unsafe fn refresh(&mut self, bodies: Bodies, tuning: &Tuning) {
        self.nodes.iter_mut().for_each(|node| node.tension = 0.0);
        for joint in &mut self.joints {
            let drives = &mut self.drives[joint.drives.clone()];
            // SAFETY: passed on to the caller.
            let moves = joint.seat.bodies.map(|body| unsafe { *bodies.moves.get(body as usize) });
            joint.batch.measure(joint.seat.axes, drives, &moves);
            joint.coupling.act_at(joint.batch.arms.map(|arm| arm.vector()));
            let force = joint.batch.impulse(joint.seat.axes, drives).linear.vector().length();
            for (node, arm) in joint.coupling.nodes.into_iter().zip(joint.batch.arms) {
                self.nodes[node as usize].tension += (force * arm.vector().length()) as f64;
            }
        }
        for node in &mut self.nodes {
            node.stiffen(tuning.substep as f64);
            if let Some(joint) = self.joints.get(node.joint as usize) {
                node.hang(&joint.batch, &joint.coupling, joint.seat.id.is_link(), tuning);
            }
        }
        sweep::factor(&mut self.nodes, self.has_rows);
        for joint in self.joints.iter_mut().filter(|joint| joint.has_rows()) {
            joint.coupling.weigh(&self.nodes);
            let (locks, drives) = (joint.loose_locks(), &mut self.drives[joint.drives.clone()]);
            joint.batch.factor(joint.seat.axes, locks, drives, &Relative::at_rest(&joint.coupling));
        }
        for contact in &mut self.contacts {
            // SAFETY: passed on to the caller.
            unsafe { contact.refresh(bodies.shifts, &self.nodes) };
        }
    }

    pub unsafe fn solve(&mut self, pass: Pass, bodies: Bodies, tuning: &Tuning) {
        if pass == Pass::Bouncing && !self.contacts.iter().any(TreeContact::bounces) {
            return;
        }
        for node in &mut self.nodes {
            // SAFETY: passed on to the caller.
            node.begin(unsafe { bodies.velocities.get(node.body as usize) });
        }
        if pass == (Pass::Biased { first: true }) {
            self.warm_start();
        }
        // SAFETY: passed on to the caller.
        unsafe { self.aim(matches!(pass, Pass::Biased { .. }), bodies, tuning) };
        sweep::gather(&mut self.nodes);

        let Self { nodes, path, .. } = self;
        for joint in self.joints.iter_mut().filter(|joint| joint.has_rows() && pass != Pass::Bouncing) {
            let (locks, drives) = (joint.loose_locks(), &mut self.drives[joint.drives.clone()]);
            joint.coupling.solve(nodes, path, |relative| {
                joint.batch.solve_with(
                    joint.seat.axes,
                    locks,
                    drives,
                    relative,
                    pass != Pass::Relaxing,
                    tuning,
                );
            });
        }
        self.contacts.iter_mut().for_each(|contact| contact.solve(pass, nodes, path, tuning));

        sweep::spread(nodes, |node, impulses| {
            let joint = &mut self.joints[node.joint as usize];
            let locks = Locks::of(joint.seat.axes);
            for i in (0..locks.count).filter(|_| pass != Pass::Bouncing) {
                joint.batch.held.add(joint.batch.lock(locks, i), impulses.0[i] as Real);
            }
        });
        // SAFETY: passed on to the caller.
        unsafe { self.hand_back(bodies, tuning) };
    }

    unsafe fn hand_back(&mut self, bodies: Bodies, tuning: &Tuning) {
        let mut any_is_wild = false;
        for node in self.nodes.iter_mut().filter(|node| node.is_dynamic) {
            // SAFETY: passed on to the caller.
            let [velocity, unconstrained] = [bodies.velocities, bodies.unconstrained]
                .map(|table| unsafe { table.get_mut(node.body as usize) });
            node.hand_back(velocity, unconstrained, tuning);
            any_is_wild |= node.is_wild;
        }
        for joint in self.joints.iter_mut().filter(|_| any_is_wild) {
            if joint.coupling.nodes.iter().any(|&node| self.nodes[node as usize].is_wild) {
                joint.batch.held = Screw::zero();
                for drive in &mut self.drives[joint.drives.clone()] {
                    (drive.limit_impulse, drive.motor_impulse) = (0.0, 0.0);
                }
            }
        }
    }

    fn warm_start(&mut self) {
        self.nodes.iter_mut().for_each(|node| node.damped = Column::default());
        for joint in &mut self.joints {
            if joint.is_branch {
                joint.batch.held = Screw::zero();
            }
            if joint.has_rows() {
                let impulse = joint.batch.impulse(joint.seat.axes, &self.drives[joint.drives.clone()]);
                joint.coupling.load(&mut self.nodes, &impulse.into());
            }
        }
        for contact in &mut self.contacts {
            contact.warm_start(&mut self.nodes);
        }
    }

    /// Sets the speed that each branch has to cancel. Before a move, that comes from the error that the move
    /// would leave, so that a link follows its arc and not the tangent, which would cost energy.
    unsafe fn aim(&mut self, before_move: bool, bodies: Bodies, tuning: &Tuning) {
        for index in 0..self.nodes.len() {
            let Some(joint) = self.joints.get(self.nodes[index].joint as usize) else { continue };
            let parent_velocity = self.nodes[self.nodes[index].parent as usize].velocity;
            let node = &mut self.nodes[index];
            node.measure_residual(&parent_velocity);
            if before_move {
                // SAFETY: passed on to the caller.
                let moves = joint.seat.bodies.map(|body| unsafe {
                    bodies
                        .moves
                        .get(body as usize)
                        .advanced(bodies.velocities.get(body as usize), tuning.substep)
                });
                let mut ahead = joint.batch;
                ahead.measure(joint.seat.axes, &mut [], &moves);
                for i in 0..Locks::of(joint.seat.axes).count {
                    let unwanted = ahead.errors[i] - (1.0 - CORRECTION) * joint.batch.errors[i];
                    node.residual.0[i] = (unwanted * tuning.inverse_substep) as f64;
                }
            }
        }
    }

    /// Ends a substep.
    pub fn tally(&mut self) {
        self.contacts.iter_mut().for_each(|contact| contact.batch.tally());
        for joint in &mut self.joints {
            joint.batch.tally(joint.seat.axes, &self.drives[joint.drives.clone()]);
        }
    }

    pub unsafe fn store(&self, shared: &Shared, bodies: Bodies, tuning: &Tuning) {
        // SAFETY: passed on to the caller.
        unsafe {
            for joint in &self.joints {
                joint.batch.store(
                    &self.drives[joint.drives.clone()],
                    shared,
                    &[joint.seat],
                    bodies.velocities.pointer(0),
                    tuning,
                );
            }
            for contact in &self.contacts {
                contact.batch.store(&[contact.contact], tuning);
            }
        }
    }
}

impl From<Screw<Real>> for Column {
    #[inline]
    fn from(screw: Screw<Real>) -> Self {
        Self(std::array::from_fn(|i| {
            (if i < DIM { screw.linear.0[i] } else { screw.angular.0[i - DIM] }) as f64
        }))
    }
}

impl From<Column> for Screw<Real> {
    #[inline]
    fn from(column: Column) -> Self {
        let (linear, angular) = (
            std::array::from_fn(|i| column.0[i] as Real),
            std::array::from_fn(|i| column.0[DIM + i] as Real),
        );
        Self { linear: math::coords::Coords(linear), angular: math::coords::Coords(angular) }
    }
}

/// For records that `prepare` goes on to fill.
///
/// # Safety
/// `T` is made of nothing but numbers.
unsafe fn blank<T>() -> T {
    // SAFETY: passed on to the caller.
    unsafe { std::mem::zeroed() }
}

//! A group: one cluster in each lane, all with the same graph and the same kinds of constraint.

use std::ops::Range;

use super::matrix::{Block, Column, Matrix};
use super::ordering::Pattern;
use super::row::{Law, Row, RowKind};
use crate::contact::MAX_POINTS;
use crate::math::coords::{TANGENTS, TWISTS};
use crate::math::lanes::{Doubles, MAX_DOUBLES};
use crate::math::{ANG_MATRIX_LEN, DIM};
use crate::solver::constraint::joint::{JointKind, Role};
use crate::solver::storage::Storage;

/// What a constraint's rows are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// The rigid locks, the joint's other rows, and for a distance those across it.
    Joint(JointKind),
    /// The points, sliding and twisting friction, and if it `rolls`, resistance to rolling and to spinning.
    Contact { points: u8, rolls: bool },
}

impl Shape {
    /// Equal shapes have equal digests, and others seldom do.
    pub fn digest(self) -> u32 {
        match self {
            Self::Joint(JointKind { axes, .. }) => u32::from_le_bytes([
                axes.locked,
                axes.limited,
                axes.motorized ^ axes.coupled,
                axes.passive ^ axes.loaded,
            ]),
            Self::Contact { points, rolls } => u32::MAX - u32::from(points) - 8 * u32::from(rolls),
        }
    }

    fn list_rows(self, kinds: &mut Vec<RowKind>) {
        let passive =
            |count, law, is_linear| std::iter::repeat_n(RowKind { law, is_linear, is_source: false }, count);
        match self {
            Self::Joint(kind) => {
                (0..kind.rigid_locks())
                    .for_each(|i| kinds.extend(passive(1, Law::Linear, i < kind.locks().1)));
                for row in kind.rows() {
                    let law = match row.role {
                        Role::SoftLock | Role::Passive => Law::Linear,
                        Role::Friction | Role::Motor => Law::Bounded,
                        Role::Limit => Law::Range,
                    };
                    kinds.push(RowKind {
                        law,
                        is_linear: row.is_linear(),
                        is_source: row.role != Role::Limit || kind.is_soft,
                    });
                }
                kinds.extend(passive(if kind.is_distance() { TANGENTS } else { 0 }, Law::Linear, true));
            }
            Self::Contact { points, rolls } => {
                kinds.extend(passive(points.into(), Law::Range, true));
                for is_linear in [true, false].into_iter().take(1 + usize::from(rolls)) {
                    kinds.extend(passive(1, Law::Friction(TANGENTS as u8), is_linear));
                    kinds.extend(passive(TANGENTS - 1, Law::FrictionEnd, is_linear));
                    kinds.extend(passive(TWISTS, Law::Friction(1), false));
                }
            }
        }
    }
}

/// Where one lane of a constraint is kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Source {
    /// Into the job's table of contact batches, or of general joint batches.
    pub batch: u32,
    /// Where a joint batch's rows begin.
    pub first_row: u32,
    pub lane: u8,
}

pub(super) struct Term {
    pub shape: Shape,
    /// Into the group's bodies.
    pub bodies: [usize; 2],
    /// Its place below the diagonal, if both bodies are nodes.
    pub block: usize,
    pub rows: Range<usize>,
    /// How many of them, at the start, hold its anchors together along the world's axes: all or none.
    pub pinned_rows: usize,
    pub sources: [Source; MAX_DOUBLES],
}

impl Term {
    /// Whether its row number `row` is one of those across a distance.
    #[inline(always)]
    pub fn is_across(&self, row: usize) -> bool {
        matches!(self.shape, Shape::Joint(kind) if kind.is_distance()) && row + TANGENTS >= self.rows.len()
    }
}

/// A body's numbers. One that is no node has only its velocities.
#[derive(Clone, Copy)]
pub(super) struct BodyState<D> {
    /// The velocity before this solve's changes, and at the start of the substep.
    pub base: Column<D>,
    pub previous: Column<D>,
    /// The change that the solve for velocities found.
    pub change: Column<D>,
    pub mass: [D; DIM],
    /// Its centre of mass from the cluster's, when that is needed.
    pub offset: [D; DIM],
    pub inertia: [D; ANG_MATRIX_LEN],
    /// Its inertia about an axis for which the tables give no inverse.
    pub default_inertia: D,
    /// Lower bounds on those.
    pub least_mass: D,
    pub least_inertia: D,
    /// The geometric stiffness of its joints times h², now and after the last solve for velocities.
    pub tension: D,
    pub kept_tension: D,
    /// The inertia that it is given for that.
    pub stiffening: D,
}

/// A term's numbers.
#[derive(Clone, Copy)]
pub(super) struct TermState<D> {
    /// The gain that stands for a rigid row, angular and linear.
    pub rigid_gains: [D; 2],
    /// Lower bounds on a row's effective mass, likewise.
    pub least_masses: [D; 2],
    /// Upper bounds on it, likewise: what the whole cluster weighs.
    pub most_masses: [D; 2],
    /// Of a joint: from each centre of mass to where it acts.
    pub arms: [[D; DIM]; 2],
    /// The lengths of its arms.
    pub reach: [D; 2],
    /// Of a distance: that distance, its geometric stiffness as for a body, and the mass that it is given across.
    pub length: D,
    pub tension: D,
    pub kept_tension: D,
    pub stiffening: D,
    /// Of a contact: its coefficient of friction, its rolling resistance, and each point's distance from the centre.
    pub friction: D,
    pub rolling: D,
    pub radii: [D; MAX_POINTS],
}

#[derive(Default)]
pub(super) struct Group {
    /// A bit for each lane that holds a cluster. The others read what such a lane reads, and write nothing.
    pub live: u32,
    /// Whether it has not been solved yet.
    pub is_fresh: bool,
    /// Whether a swept constraint acts on one of its bodies, or a gyroscope waits for its impulses.
    pub meets_sweep: bool,
    /// Whether its matrix depends on the poses.
    pub moves: bool,
    /// Whether the matrix is factored, with the rows' present slopes.
    pub is_factored: bool,
    /// Solver indices: the nodes in their order of elimination, then one entry for each side that does not yield.
    pub bodies: Vec<[u32; MAX_DOUBLES]>,
    pub nodes: usize,
    pub terms: Vec<Term>,
    pub row_kinds: Vec<RowKind>,
    pub pattern: Pattern,
    /// The length of its longest column.
    pub spare_blocks: usize,
    storage: [Storage; 6],
}

/// A group with its numbers.
pub(super) struct System<'a, D> {
    pub live: u32,
    pub indices: &'a [[u32; MAX_DOUBLES]],
    pub nodes: usize,
    pub terms: &'a [Term],
    pub row_kinds: &'a [RowKind],
    pub bodies: &'a mut [BodyState<D>],
    pub term_states: &'a mut [TermState<D>],
    pub rows: &'a mut [Row<D>],
    /// For each body: the right-hand side, and then the change of velocity.
    pub changes: &'a mut [Column<D>],
    pub matrix: Matrix<'a, D>,
    /// Room for one column of it.
    pub spare_blocks: &'a mut [Block<D>],
    /// Not zero if the matrix must be factored anew.
    pub stale: u32,
    /// The share of their aims that this solve has left its rows.
    pub vigour: D,
}

impl Group {
    /// `pattern` must be set. `nodes` are those of the sides that yield, or else `None`.
    pub fn add_term(
        &mut self,
        shape: Shape,
        nodes: [Option<u32>; 2],
        bodies: [[u32; MAX_DOUBLES]; 2],
        sources: [Source; MAX_DOUBLES],
    ) {
        let places = [0, 1].map(|side| match nodes[side] {
            Some(node) => self.pattern.positions[node as usize],
            None => {
                self.bodies.push(bodies[side]);
                self.bodies.len() as u32 - 1
            }
        });
        let [low, high] = [places[0].min(places[1]), places[0].max(places[1])];
        let block = if (high as usize) < self.nodes { self.pattern.block(high, low) } else { 0 };
        let start = self.row_kinds.len();
        match self.terms.last() {
            Some(last) if last.shape == shape => self.row_kinds.extend_from_within(last.rows.clone()),
            _ => shape.list_rows(&mut self.row_kinds),
        }
        let rows = start..self.row_kinds.len();
        let is_pinned = matches!(shape, Shape::Joint(kind) if kind.is_pinned() && kind.rigid_locks() > 0);
        let pinned_rows = if is_pinned { DIM } else { 0 };
        self.terms.push(Term {
            pinned_rows,
            shape,
            bodies: places.map(|place| place as usize),
            block,
            rows,
            sources,
        });
    }

    /// Takes a cluster out, since it has grown into another.
    pub fn retire(&mut self, lane: usize) {
        self.live &= !(1 << lane);
        if self.live == 0 {
            return;
        }
        let model = self.live.trailing_zeros() as usize;
        for lane in (0..MAX_DOUBLES).filter(|lane| self.live >> lane & 1 == 0) {
            self.bodies.iter_mut().for_each(|indices| indices[lane] = indices[model]);
            self.terms.iter_mut().for_each(|term| term.sources[lane] = term.sources[model]);
        }
    }

    /// The numbers are left over from earlier use until a fresh group has been loaded.
    #[inline(always)]
    pub fn system<D: Doubles>(&mut self) -> System<'_, D> {
        let [bodies, term_states, rows, changes, diagonal, below] = &mut self.storage;
        let (blocks, spare) = (self.pattern.rows.len(), self.spare_blocks);
        // SAFETY: the tables hold nothing but numbers.
        unsafe {
            let (below, spare_blocks) = below.table(blocks + spare).split_at_mut(blocks);
            System {
                live: self.live,
                indices: &self.bodies,
                nodes: self.nodes,
                terms: &self.terms,
                row_kinds: &self.row_kinds,
                bodies: bodies.table(self.bodies.len()),
                term_states: term_states.table(self.terms.len()),
                rows: rows.table(self.row_kinds.len()),
                changes: changes.table(self.bodies.len()),
                matrix: Matrix { pattern: &self.pattern, diagonal: diagonal.table(self.nodes), below },
                spare_blocks,
                stale: u32::from(!self.is_factored),
                vigour: D::splat(1.0),
            }
        }
    }
}

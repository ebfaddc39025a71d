//! A group: one cluster in each lane, all with the same graph and the same kinds of constraint.

use std::ops::Range;

use super::matrix::{Block, BlockMatrix, Column};
use super::ordering::Pattern;
use super::row::{DirectRow, DirectRowKind, RowLaw};
use crate::contact::MAX_POINTS;
use crate::math::arrays::Each;
use crate::math::coords::{TANGENTS, TWISTS};
use crate::math::lanes::{Doubles, MAX_DOUBLES};
use crate::math::{ANG_MATRIX_LEN, DIM};
use crate::solver::constraint::joint::{JointKind, JointRowRole};
use crate::solver::storage::Storage;

/// Which rows a constraint has, in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowLayout {
    /// The rigid locks, the joint's other rows, and for a distance joint the transverse rows.
    Joint(JointKind),
    /// The points, sliding and twisting friction, and if it `rolls`, resistance to rolling and to spinning.
    Contact { points: u8, rolls: bool },
}

impl RowLayout {
    /// A hash: equal layouts have equal digests, and others seldom do.
    pub fn digest(self) -> u32 {
        match self {
            Self::Joint(JointKind { axes, .. }) => u32::from_le_bytes([
                axes.locked,
                axes.limited,
                axes.motorized ^ axes.coupled,
                axes.passive ^ axes.loaded ^ axes.driven,
            ]),
            Self::Contact { points, rolls } => u32::MAX - u32::from(points) - 8 * u32::from(rolls),
        }
    }

    fn list_rows(self, kinds: &mut Vec<DirectRowKind>) {
        let passive = |count, law, is_linear| {
            std::iter::repeat_n(DirectRowKind { law, is_linear, is_source: false }, count)
        };
        match self {
            Self::Joint(kind) => {
                (0..kind.rigid_locks())
                    .for_each(|i| kinds.extend(passive(1, RowLaw::Linear, i < kind.locks().1)));
                for row in kind.rows() {
                    let law = match row.role {
                        JointRowRole::SoftLock | JointRowRole::Passive => RowLaw::Linear,
                        JointRowRole::Friction | JointRowRole::Motor => RowLaw::Bounded,
                        JointRowRole::Drive if kind.axes.driven.count_ones() > 1 => RowLaw::Ball,
                        JointRowRole::Drive => RowLaw::Bounded,
                        JointRowRole::Limit => RowLaw::Range,
                    };
                    kinds.push(DirectRowKind {
                        law,
                        is_linear: row.is_linear(),
                        is_source: row.role != JointRowRole::Limit || kind.is_soft,
                    });
                }
                kinds.extend(passive(if kind.is_distance() { TANGENTS } else { 0 }, RowLaw::Linear, true));
            }
            Self::Contact { points, rolls } => {
                kinds.extend(passive(points.into(), RowLaw::Range, true));
                for is_linear in [true, false].into_iter().take(1 + usize::from(rolls)) {
                    kinds.extend(passive(1, RowLaw::Friction(TANGENTS as u8), is_linear));
                    kinds.extend(passive(TANGENTS - 1, RowLaw::FrictionEnd, is_linear));
                    kinds.extend(passive(TWISTS, RowLaw::Friction(1), false));
                }
            }
        }
    }
}

/// The batch and lane in which a constraint is stored.
#[derive(Clone, Copy, Default)]
pub(super) struct BatchLane {
    /// Into the job's table of contact batches, or of general joint batches.
    pub batch: u32,
    /// Where a joint batch's rows begin.
    pub first_row: u32,
    pub lane: u8,
}

/// One constraint of a group: a term of the sum Σ Jᵀ slope J.
pub(super) struct Term {
    pub row_layout: RowLayout,
    /// Into the group's bodies.
    pub bodies: [usize; 2],
    /// The index of its block below the diagonal, if both bodies are nodes.
    pub block: usize,
    /// Whether it is the first term in that block.
    pub opens_block: bool,
    pub rows: Range<usize>,
    /// How many leading rows hold the anchors together along the world's axes: `DIM` or 0.
    pub pinned_rows: usize,
    /// Its rows with the law `Ball`, among the group's.
    pub ball: Range<usize>,
    pub sources: [BatchLane; MAX_DOUBLES],
    /// The same as counts of `Real`s into the table of batches and that of joint rows, once `locate` has run.
    pub batch_offsets: [u32; MAX_DOUBLES],
    pub row_offsets: [u32; MAX_DOUBLES],
}

impl Term {
    /// Whether row number `row` is a transverse row of a distance joint.
    #[inline(always)]
    pub fn is_transverse(&self, row: usize) -> bool {
        matches!(self.row_layout, RowLayout::Joint(kind) if kind.is_distance())
            && row + TANGENTS >= self.rows.len()
    }
}

/// A body's state in a solve. A body that is not a node has only its velocities.
#[derive(Clone, Copy)]
pub(super) struct BodyState<D> {
    /// The velocity before this solve's changes, and at the start of the substep.
    pub base: Column<D>,
    pub previous: Column<D>,
    /// The change that the solve for velocities found.
    pub change: Column<D>,
    pub mass: [D; DIM],
    /// The centre of mass relative to the cluster's. Only `restoring_spin` computes it.
    pub offset: [D; DIM],
    pub inertia: [D; ANG_MATRIX_LEN],
    /// The inertia about an axis whose inverse inertia is zero.
    pub default_inertia: D,
    /// Lower bounds on the mass and the inertia.
    pub min_mass: D,
    pub min_inertia: D,
    /// The geometric stiffness of its joints times h², now and after the last solve for velocities.
    pub tension: D,
    pub kept_tension: D,
    /// The inertia S that is added for the geometric stiffness.
    pub stiffening: D,
}

/// A constraint's state in a solve.
#[derive(Clone, Copy)]
pub(super) struct TermState<D> {
    /// The gain that stands for a rigid row, angular and linear.
    pub rigid_gains: [D; 2],
    /// Lower bounds on a row's effective mass, angular and linear.
    pub min_masses: [D; 2],
    /// Upper bounds on a row's effective mass: the whole cluster's inertia and mass.
    pub max_masses: [D; 2],
    /// Of a joint: from each centre of mass to where it acts.
    pub arms: [[D; DIM]; 2],
    /// The lengths of its arms.
    pub reach: [D; 2],
    /// Of a distance joint: its length, its geometric stiffness as for a body, and its added transverse mass.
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
    /// A bit for each lane that holds a cluster. The other lanes mirror a live one, and write nothing.
    pub live: u32,
    /// How many clusters it was made with, which picks its type of lanes.
    pub width: usize,
    /// Whether the group has not been solved yet.
    pub is_fresh: bool,
    /// Whether a swept constraint acts on one of its bodies, or one of them is `IS_GYROSCOPE`.
    pub meets_sweep: bool,
    /// Whether its matrix depends on the poses.
    pub depends_on_poses: bool,
    /// Whether the matrix is factored, with the rows' present slopes.
    pub is_factored: bool,
    /// Solver indices: the nodes in their order of elimination, then one entry for each immovable side.
    pub bodies: Vec<[u32; MAX_DOUBLES]>,
    pub nodes: usize,
    pub terms: Vec<Term>,
    pub row_kinds: Vec<DirectRowKind>,
    pub pattern: Pattern,
    /// By block below the diagonal: whether a term adds to it. The others are fill.
    pub is_assembled: Vec<bool>,
    /// The length of the pattern's longest column.
    pub spare_blocks: usize,
    storage: [Storage; 6],
}

/// A group's linear system: a typed view of its storage.
pub(super) struct System<'a, D> {
    pub live: u32,
    pub indices: &'a [[u32; MAX_DOUBLES]],
    pub nodes: usize,
    pub terms: &'a [Term],
    pub row_kinds: &'a [DirectRowKind],
    pub bodies: &'a mut [BodyState<D>],
    pub term_states: &'a mut [TermState<D>],
    pub rows: &'a mut [DirectRow<D>],
    /// For each body: the right-hand side, and then the change of velocity.
    pub changes: &'a mut [Column<D>],
    pub matrix: BlockMatrix<'a, D>,
    pub is_assembled: &'a [bool],
    /// Scratch for one column of the matrix.
    pub spare_blocks: &'a mut [Block<D>],
    /// Not zero if the matrix must be factored anew.
    pub stale: u32,
    /// The factor by which the passivity check has scaled the rows' target speeds in this solve.
    pub target_scale: D,
}

impl Group {
    /// `pattern` must be set. `nodes` has the node of each movable side, and `None` for an immovable one.
    pub fn add_term(
        &mut self,
        row_layout: RowLayout,
        nodes: [Option<u32>; 2],
        bodies: [[u32; MAX_DOUBLES]; 2],
        sources: [BatchLane; MAX_DOUBLES],
    ) {
        let indices = [0, 1].each(|side| match nodes[side] {
            Some(node) => self.pattern.positions[node as usize],
            None => {
                self.bodies.push(bodies[side]);
                self.bodies.len() as u32 - 1
            }
        });
        let [low, high] = [indices[0].min(indices[1]), indices[0].max(indices[1])];
        let block = if (high as usize) < self.nodes { self.pattern.block(high, low) } else { 0 };
        let opens_block =
            (high as usize) < self.nodes && !std::mem::replace(&mut self.is_assembled[block], true);
        let start = self.row_kinds.len();
        match self.terms.last() {
            Some(last) if last.row_layout == row_layout => {
                self.row_kinds.extend_from_within(last.rows.clone())
            }
            _ => row_layout.list_rows(&mut self.row_kinds),
        }
        let rows = start..self.row_kinds.len();
        let is_pinned =
            matches!(row_layout, RowLayout::Joint(kind) if kind.is_pinned() && kind.rigid_locks() > 0);
        let pinned_rows = if is_pinned { DIM } else { 0 };
        let ball = match row_layout {
            RowLayout::Joint(kind) if kind.axes.driven.count_ones() > 1 => {
                let (first, own) = (start + kind.rigid_locks(), kind.drive_rows());
                first + own.start..first + own.end
            }
            _ => 0..0,
        };
        self.terms.push(Term {
            ball,
            pinned_rows,
            row_layout,
            bodies: indices.map(|index| index as usize),
            block,
            opens_block,
            rows,
            sources,
            batch_offsets: [0; _],
            row_offsets: [0; _],
        });
    }

    /// Removes a lane's cluster, which has merged with another.
    pub fn retire(&mut self, lane: usize) {
        self.live &= !(1 << lane);
        if self.live == 0 {
            return;
        }
        let model = self.live.trailing_zeros() as usize;
        for lane in (0..MAX_DOUBLES).filter(|lane| self.live >> lane & 1 == 0) {
            self.bodies.iter_mut().for_each(|indices| indices[lane] = indices[model]);
            for Term { sources, batch_offsets, row_offsets, .. } in &mut self.terms {
                (sources[lane], batch_offsets[lane], row_offsets[lane]) =
                    (sources[model], batch_offsets[model], row_offsets[model]);
            }
        }
    }

    /// Until a fresh group has been loaded, the system holds leftovers from earlier use.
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
                matrix: BlockMatrix { pattern: &self.pattern, diagonal: diagonal.table(self.nodes), below },
                is_assembled: &self.is_assembled,
                spare_blocks,
                stale: u32::from(!self.is_factored),
                target_scale: D::splat(1.0),
            }
        }
    }
}

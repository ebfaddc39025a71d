//! Cutting a job's joints into batches of one kind each. Those that are swept are coloured first.
//!
//! Joints seldom change, so a job with the same joints as the last one takes over its layout.

use std::ops::Range;

use super::nets::NetFinder;
use super::plan::Work;
use super::schedule::{OVERFLOW, Schedule, StageKind};
use super::{BodyMap, Grain};
use crate::arena::NO_SLOT;
use crate::joint::{JointEdge, JointId};
use crate::solver::bodies::{BodyFlags, WORLD};
use crate::solver::constants::StepConstants;
use crate::solver::constraint::joint::{JointKind, RowKind};

/// Sorts after every colour.
const DIRECT: u8 = u8::MAX;

/// One lane of a batch.
#[derive(Clone, Copy)]
pub(in crate::solver) struct JointLane {
    pub id: JointId,
    /// Solver indices.
    pub bodies: [u32; 2],
    pub kind: JointKind,
    pub dynamic: [bool; 2],
    /// Its place among the job's islands.
    pub island: u16,
}

/// Where a batch is kept.
#[derive(Clone)]
pub(in crate::solver) enum JointPlace {
    Point(usize),
    General { batch: usize, kind: JointKind, rows: Range<usize> },
}

#[derive(Default)]
pub(in crate::solver) struct JointLayout {
    /// The bodies that have joints come first in the tables, and end here.
    pub bodies: usize,
    /// Its stages cover the swept batches. The direct ones follow those.
    pub schedule: Schedule,
    pub swept_batches: usize,
    /// By batch.
    pub places: Vec<JointPlace>,
    pub point_batches: usize,
    pub general_batches: usize,
    /// By place in the table of rows.
    pub rows: Vec<RowKind>,
    /// The batch and lane of each direct joint, in the order of the joint_edges.
    pub direct: Vec<(u32, u8)>,
    /// For the jointed bodies.
    pub(super) flags: Vec<BodyFlags>,
    /// In the order of the joint_edges.
    unsorted: Vec<JointLane>,
    /// By colour, then by kind.
    sorted: Vec<JointLane>,
    /// The same order, as colours, kinds and places in `unsorted`.
    order: Vec<(u8, JointKind, u32)>,
    colours_used: Vec<u64>,
    nets: NetFinder,
    /// What it was made for: the grain, and the places of the islands with strained nets.
    grain: Option<Grain>,
    strained: Vec<usize>,
}

fn kind_of(tie: &JointEdge, constants: &StepConstants) -> JointKind {
    let is_soft = tie.frequency < constants.rigid_frequency;
    JointKind { axes: tie.axes, has_soft_locks: is_soft && !tie.id.is_link(), is_soft, is_direct: true }
}

impl JointLayout {
    #[inline]
    pub fn lanes(&self, batch: usize) -> &[JointLane] {
        &self.sorted[self.schedule.lanes(batch)]
    }

    /// Begins the job's map with its jointed bodies.
    pub(super) fn make(
        &mut self,
        work: &Work,
        map: &mut BodyMap,
        slot_count: usize,
        constants: &StepConstants,
        grain: Grain,
    ) {
        let strained = || (0..work.islands.len()).filter(|&place| work.islands[place].level.has_strained_net);
        let is_same_job =
            self.grain.replace(grain) == Some(grain) && strained().eq(self.strained.iter().copied());
        if is_same_job && self.matches(work, map, constants) {
            return map.keep(self.bodies, slot_count);
        }
        self.strained.clear();
        self.strained.extend(strained());
        map.keep(0, slot_count);
        self.unsorted.clear();
        for (island, joint_edges) in work.joint_edges() {
            self.unsorted.extend(joint_edges.iter().map(|tie| JointLane {
                id: tie.id,
                bodies: tie.bodies.map(|slot| if slot == NO_SLOT { WORLD } else { map.index(slot) }),
                kind: kind_of(tie, constants),
                dynamic: tie.dynamic,
                island,
            }));
        }
        self.bodies = map.slots.len();
        self.nets.mark(&mut self.unsorted, self.bodies, work.islands);
        self.colour();
        self.cut(grain);
        self.place();
    }

    /// Whether collecting this job's joints would give the lanes and indices that are there.
    fn matches(&self, work: &Work, map: &BodyMap, constants: &StepConstants) -> bool {
        let mut rest = self.unsorted.as_slice();
        let is_same = |island: u16, tie: &JointEdge, lane: &JointLane| {
            (lane.id, lane.dynamic, lane.island) == (tie.id, tie.dynamic, island)
                && JointKind { is_direct: true, ..lane.kind } == kind_of(tie, constants)
                && lane.bodies.map(|index| map.slots[index as usize]) == tie.bodies
        };
        work.joint_edges().all(|(island, joint_edges)| {
            let lanes = rest.split_off(..joint_edges.len());
            lanes.is_some_and(|lanes| {
                joint_edges.iter().zip(lanes).all(|(tie, lane)| is_same(island, tie, lane))
            })
        }) && rest.is_empty()
    }

    fn colour(&mut self) {
        let Self { unsorted, colours_used, flags, order, bodies, .. } = self;
        colours_used.clear();
        colours_used.resize(*bodies, 0);
        flags.clear();
        flags.resize(*bodies, BodyFlags::empty());
        order.clear();
        for (place, joint) in (0..).zip(unsorted.iter()) {
            let moved = || (0..2).filter(|&side| joint.dynamic[side]).map(|side| joint.bodies[side] as usize);
            if joint.kind.is_direct {
                // Loading the bodies takes these away from the links that have mass.
                let link = if joint.id.is_link() {
                    BodyFlags::WEIGHTLESS_LINK | BodyFlags::SPINLESS_LINK
                } else {
                    BodyFlags::empty()
                };
                moved().for_each(|body| flags[body] |= BodyFlags::IS_DIRECT | link);
                order.push((DIRECT, joint.kind, place));
                continue;
            }
            let colour =
                moved().fold(0, |used, body| used | colours_used[body]).trailing_ones().min(OVERFLOW);
            for body in moved() {
                colours_used[body] |= 1 << colour;
                flags[body] |= BodyFlags::HAS_SWEPT_JOINT;
            }
            order.push((colour as u8, joint.kind, place));
        }
        order.sort_unstable();
        self.sorted.clear();
        self.sorted.extend(order.iter().map(|&(.., place)| unsorted[place as usize]));
    }

    fn cut(&mut self, grain: Grain) {
        self.schedule.clear();
        self.swept_batches = 0;
        let mut start = 0;
        for joints in self.order.chunk_by(|a, b| a.0 == b.0) {
            let (colour, first) = (joints[0].0, self.schedule.batches.len());
            let (width, kind) = if colour == OVERFLOW as u8 {
                (1, StageKind::Serial)
            } else {
                (grain.width, StageKind::Parallel)
            };
            for run in joints.chunk_by(|a, b| a.1 == b.1) {
                self.schedule.add_batches(start..start + run.len() as u32, width);
                start += run.len() as u32;
            }
            if colour != DIRECT {
                self.schedule.end_stage(first, kind, grain);
                self.swept_batches = self.schedule.batches.len();
            }
        }
    }

    fn place(&mut self) {
        const SWEPT: (u32, u8) = (NO_SLOT, 0);
        self.places.clear();
        self.rows.clear();
        (self.point_batches, self.general_batches) = (0, 0);
        self.direct.clear();
        self.direct.resize(self.unsorted.len(), SWEPT);
        for batch in 0..self.schedule.batches.len() {
            let joints = &self.order[self.schedule.lanes(batch)];
            let (kind, start) = (joints[0].1, self.rows.len());
            if kind == JointKind::SWEPT_POINT {
                self.places.push(JointPlace::Point(self.point_batches));
                self.point_batches += 1;
                continue;
            }
            self.rows.extend(kind.rows());
            let rows = start..self.rows.len();
            self.places.push(JointPlace::General { batch: self.general_batches, kind, rows });
            self.general_batches += 1;
            for (lane, &(.., place)) in (0..).zip(joints).filter(|_| kind.is_direct) {
                self.direct[place as usize] = (batch as u32, lane);
            }
        }
        self.direct.retain(|&place| place != SWEPT);
    }
}

//! Cutting a job's joints into batches of one kind each. Those that are swept are coloured first.
//!
//! Joints seldom change, so a job with the same joints as the previous job reuses its layout.

use std::ops::Range;

use super::nets::NetFinder;
use super::plan::JobInput;
use super::schedule::{OVERFLOW, Schedule, StageKind};
use super::{BodyMap, Grain};
use crate::arena::{NO_SLOT, find_root};
use crate::joint::{JointEdge, JointId};
use crate::math::arrays::Each;
use crate::solver::bodies::{BodyFlags, WORLD};
use crate::solver::constants::StepConstants;
use crate::solver::constraint::joint::{JointKind, JointRowKind};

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
    /// An index into the job's islands.
    pub island: u16,
}

/// Where a batch is stored: among the point batches, or among the general ones.
#[derive(Clone)]
pub(in crate::solver) enum JointBatchSlot {
    Point(usize),
    General { batch: usize, kind: JointKind, rows: Range<usize> },
}

#[derive(Default)]
pub(in crate::solver) struct JointLayout {
    /// How many solver bodies have joints, counting `WORLD`. They come first in the tables.
    pub bodies: usize,
    /// The stages cover only the swept batches. The direct batches follow the swept ones.
    pub schedule: Schedule,
    pub swept_batches: usize,
    /// By batch.
    pub batch_slots: Vec<JointBatchSlot>,
    pub point_batches: usize,
    pub general_batches: usize,
    /// Parallel to the job's table of joint rows.
    pub rows: Vec<JointRowKind>,
    /// The batch and lane of each direct joint, in the order of the joint edges.
    pub direct: Vec<(u32, u8)>,
    /// For each jointed body: the first of the dynamic bodies that joints connect it to.
    pub assemblies: Vec<u32>,
    /// For the jointed bodies.
    pub(super) flags: Vec<BodyFlags>,
    /// In the order of the joint edges.
    unsorted: Vec<JointLane>,
    /// By colour, then by kind.
    sorted: Vec<JointLane>,
    /// Parallel to `sorted`: each joint's colour, the rank of its kind, and its index in `unsorted`.
    order: Vec<(u8, u64, u32)>,
    colours_used: Vec<u64>,
    nets: NetFinder,
    /// What the layout was made for: the grain, and the indices of the islands with strained nets.
    grain: Option<Grain>,
    strained: Vec<usize>,
}

fn kind_of(edge: &JointEdge, constants: &StepConstants) -> JointKind {
    let is_soft = edge.frequency < constants.rigid_frequency;
    JointKind { axes: edge.axes, has_soft_locks: is_soft && !edge.id.is_link(), is_soft, is_direct: true }
}

impl JointLayout {
    #[inline]
    pub fn lanes(&self, batch: usize) -> &[JointLane] {
        &self.sorted[self.schedule.lanes(batch)]
    }

    /// Lays out the job's joints, and starts `map` with the jointed bodies.
    pub(super) fn make(
        &mut self,
        work: &JobInput,
        map: &mut BodyMap,
        slot_count: usize,
        constants: &StepConstants,
        grain: Grain,
    ) {
        let strained = || (0..work.islands.len()).filter(|&index| work.islands[index].level.has_strained_net);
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
            self.unsorted.extend(joint_edges.iter().map(|edge| JointLane {
                id: edge.id,
                bodies: edge.bodies.each(|slot| if slot == NO_SLOT { WORLD } else { map.index(slot) }),
                kind: kind_of(edge, constants),
                dynamic: edge.dynamic,
                island,
            }));
        }
        self.bodies = map.slots.len();
        self.nets.mark(&mut self.unsorted, self.bodies, work.islands);
        self.find_assemblies();
        self.colour();
        self.cut_batches(grain);
        self.assign_slots();
    }

    fn find_assemblies(&mut self) {
        self.assemblies.clear();
        self.assemblies.extend(0..self.bodies as u32);
        for joint in self.unsorted.iter().filter(|joint| joint.dynamic == [true; 2]) {
            let [a, b] = joint.bodies.each(|body| find_root(&mut self.assemblies, body));
            self.assemblies[a.max(b) as usize] = a.min(b);
        }
        for body in 0..self.bodies {
            self.assemblies[body] = find_root(&mut self.assemblies, body as u32);
        }
    }

    /// Whether collecting this job's joints would reproduce the cached lanes and solver indices.
    fn matches(&self, work: &JobInput, map: &BodyMap, constants: &StepConstants) -> bool {
        let mut rest = self.unsorted.as_slice();
        let is_same = |island: u16, edge: &JointEdge, lane: &JointLane| {
            (lane.id, lane.dynamic, lane.island) == (edge.id, edge.dynamic, island)
                && lane.kind.axes == edge.axes
                // The rest of the kind follows from these.
                && lane.kind.is_soft == (edge.frequency < constants.rigid_frequency)
                && (0..2).all(|side| map.slots[lane.bodies[side] as usize] == edge.bodies[side])
        };
        work.joint_edges().all(|(island, joint_edges)| {
            let lanes = rest.split_off(..joint_edges.len());
            lanes.is_some_and(|lanes| {
                joint_edges.iter().zip(lanes).all(|(edge, lane)| is_same(island, edge, lane))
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
        for (index, joint) in (0..).zip(unsorted.iter()) {
            let moved = || (0..2).filter(|&side| joint.dynamic[side]).map(|side| joint.bodies[side] as usize);
            if joint.kind.is_direct {
                // Loading the bodies clears these flags for links that have mass or inertia.
                let link = if joint.id.is_link() {
                    BodyFlags::MASSLESS_LINK | BodyFlags::INERTIALESS_LINK
                } else {
                    BodyFlags::empty()
                };
                moved().for_each(|body| flags[body] |= BodyFlags::IS_DIRECT | link);
                order.push((DIRECT, joint.kind.rank(), index));
                continue;
            }
            let colour =
                moved().fold(0, |used, body| used | colours_used[body]).trailing_ones().min(OVERFLOW);
            for body in moved() {
                colours_used[body] |= 1 << colour;
                flags[body] |= BodyFlags::HAS_SWEPT_JOINT;
            }
            order.push((colour as u8, joint.kind.rank(), index));
        }
        order.sort_unstable();
        self.sorted.clear();
        self.sorted.extend(order.iter().map(|&(.., index)| unsorted[index as usize]));
    }

    fn cut_batches(&mut self, grain: Grain) {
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

    fn assign_slots(&mut self) {
        const SWEPT: (u32, u8) = (NO_SLOT, 0);
        self.batch_slots.clear();
        self.rows.clear();
        (self.point_batches, self.general_batches) = (0, 0);
        self.direct.clear();
        self.direct.resize(self.unsorted.len(), SWEPT);
        for batch in 0..self.schedule.batches.len() {
            let joints = &self.order[self.schedule.lanes(batch)];
            let (kind, start) = (self.unsorted[joints[0].2 as usize].kind, self.rows.len());
            if kind == JointKind::SWEPT_POINT {
                self.batch_slots.push(JointBatchSlot::Point(self.point_batches));
                self.point_batches += 1;
                continue;
            }
            self.rows.extend(kind.rows());
            let rows = start..self.rows.len();
            self.batch_slots.push(JointBatchSlot::General { batch: self.general_batches, kind, rows });
            self.general_batches += 1;
            for (lane, &(.., index)) in (0..).zip(joints).filter(|_| kind.is_direct) {
                self.direct[index as usize] = (batch as u32, lane);
            }
        }
        self.direct.retain(|&index| index != SWEPT);
    }
}

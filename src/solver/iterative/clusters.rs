//! A running job's stages that spend extra work: promoting contacts, solving clusters, and choosing substep levels.

use std::cell::Cell;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::{RunningJob, SerialState, set_if};
use crate::math::lanes::Lanes;
use crate::solver::bodies::BodyFlags;
use crate::solver::direct::{DirectContext, Groups, SolveRequest};
use crate::solver::effort::IslandErrors;
use crate::solver::motion::StepOutput;
use crate::solver::record::Twist;
use crate::tasks::Participant;

/// The job's current groups. Only a serial stage sets them.
pub(super) struct LatestGroups(Cell<Groups>);

// SAFETY: the barriers between stages order the one writer before the readers.
unsafe impl Sync for LatestGroups {}

impl LatestGroups {
    pub fn new(groups: Groups) -> Self {
        Self(Cell::new(groups))
    }

    pub fn get(&self) -> Groups {
        self.0.get()
    }
}

impl<L: Lanes> RunningJob<'_, L> {
    fn context(&self) -> DirectContext<'_, L> {
        DirectContext {
            shared: self.shared,
            layout: self.layout,
            constants: &self.constants,
            tables: &self.tables,
            contacts: self.contacts.address(0).cast_mut(),
            lane_masks: self.lane_masks.address(0).cast_mut(),
            joints: self.joints.address(0).cast_mut(),
            rows: self.rows.address(0).cast_mut(),
        }
    }

    /// The count of groups changes as the job runs, so the stage has a fixed count of blocks and assigns the groups to
    /// them round-robin.
    pub(super) fn solve_clusters(&self, participant: &mut Participant, request: SolveRequest) {
        let blocks = if self.participants > 1 { 2 * self.participants } else { 1 };
        participant.run_stage(0..blocks, 1, |block_range| {
            let (groups, context) = (self.groups.get(), self.context());
            for index in block_range.flat_map(|block| (block..groups.len).step_by(blocks)) {
                // SAFETY: each group is in one block, and its dynamic bodies and lanes are in no other group.
                unsafe { groups.solve(index, &context, request) };
            }
        });
    }

    /// The direct solve runs last, so it may have pushed a body into an immovable one. This marks such contacts as
    /// overloaded before anything moves.
    pub(super) fn check_supports(&self, batches: Range<usize>) {
        if self.groups.get().len == 0 {
            return;
        }
        let (tables, mut any) = (&self.tables, 0);
        L::vectorize(
            #[inline(always)]
            || {
                for index in batches {
                    // SAFETY: a stage over batches, which only reads the bodies.
                    let (batch, masks) = unsafe { self.contact_batch(index) };
                    // Copies of hubs are not current here, and are never marked as direct.
                    let lanes = match masks.one_sided & !masks.direct {
                        0 => 0,
                        // SAFETY: as above.
                        lanes => lanes & unsafe { batch.pairs.lanes_with::<L>(tables, BodyFlags::IS_DIRECT) },
                    };
                    if lanes == 0 {
                        continue;
                    }
                    // SAFETY: as above.
                    let [mut velocities, pseudo_velocities] = unsafe {
                        [
                            batch.gather(tables.velocities, tables, *masks),
                            batch.gather(tables.pseudo_velocities, tables, *masks),
                        ]
                    };
                    for side in 0..2 {
                        velocities[side].add(&pseudo_velocities[side], L::splat(1.0));
                    }
                    masks.overloaded |= batch.find_violations(&velocities, lanes, *masks, &self.constants);
                    any |= masks.overloaded;
                }
            },
        );
        set_if(&self.detected.overload, any != 0);
    }

    /// Hands the overloaded contacts to the direct solve. The first call also groups the joints.
    pub(super) fn promote(&self, serial: &mut SerialState, is_first: bool) {
        // SAFETY: one worker has this whole stage.
        let has_promoted = self.detected.overload.swap(false, Relaxed)
            && unsafe { serial.promotions.promote(&self.context(), &mut serial.direct) };
        if has_promoted {
            self.take_back_impulses(serial);
        }
        if has_promoted || is_first {
            // SAFETY: as above.
            let flags = unsafe { std::slice::from_raw_parts(self.tables.flags, self.chunks * L::WIDTH) };
            self.groups.0.set(serial.direct.regroup::<L>(flags));
        }
    }

    /// Undoes the impulses that the sweep has applied for the withdrawn contacts in this substep. Promoted contacts
    /// keep their accumulated impulses, as a first guess.
    fn take_back_impulses(&self, serial: &mut SerialState) {
        let tables = &self.tables;
        for contact in &mut serial.rolling {
            // SAFETY: one worker has this whole stage.
            let (batch, masks) = unsafe { self.contact_batch(contact.batch) };
            if contact.is_in(masks.withdrawn & masks.direct) {
                // SAFETY: as above.
                unsafe { contact.solve(batch, *masks, tables) };
            }
        }
        self.by_colour(&mut Participant::alone(), |range| {
            L::vectorize(
                #[inline(always)]
                || {
                    for index in range {
                        // SAFETY: as above.
                        let (batch, masks) = unsafe { self.contact_batch(index) };
                        let lanes = std::mem::take(&mut masks.withdrawn);
                        if lanes != 0 {
                            let mut changes = [Twist::zero(); 2];
                            batch.apply_impulses(
                                &mut changes,
                                L::select(L::mask(lanes.into()), L::splat(-1.0), L::splat(0.0)),
                            );
                            // SAFETY: as above.
                            unsafe { batch.add_to(tables.velocities, &changes, tables, *masks) };
                            batch.clear_impulses(L::mask((lanes & !masks.direct).into()));
                        }
                    }
                },
            );
        });
    }

    pub(super) fn choose_levels(&self, serial: &mut SerialState, output: &mut StepOutput) {
        let (errors, level, is_strained) =
            (&mut serial.errors, self.constants.level, self.detected.strain.load(Relaxed));
        let has_wedge = self.detected.wedge.load(Relaxed);
        let was_wedged = || self.islands.iter().any(|island| island.level.wedged_time > 0);
        if !is_strained && level == 0 && !has_wedge && !was_wedged() {
            return;
        }
        errors.clear();
        errors.resize(self.islands.len(), IslandErrors::default());
        for index in (0..self.contacts.len()).filter(|_| is_strained || has_wedge) {
            // SAFETY: one worker has this whole stage.
            let (batch, masks) = unsafe { self.contact_batch(index) };
            let overloaded = if is_strained { masks.overloaded } else { 0 };
            if overloaded | masks.wedged == 0 {
                continue;
            }
            let (loads, capacities) = (batch.loading.sustained.as_slice(), batch.loading.capacity.as_slice());
            for (lane, contact) in self.layout.contacts.lanes(index).iter().enumerate() {
                if masks.wedged >> lane & 1 != 0 {
                    errors[contact.island as usize].add_wedge();
                }
                if overloaded >> lane & 1 != 0 {
                    errors[contact.island as usize].add_contact(loads[lane] / capacities[lane]);
                }
            }
        }
        for &(batch, lane) in &self.layout.joints.direct {
            let joint = &self.layout.joints.lanes(batch as usize)[lane as usize];
            errors[joint.island as usize].count_direct_joint();
        }
        if is_strained {
            self.each_strained_joint(|island, severity, is_swept| {
                errors[island].add_joint(severity, is_swept)
            });
        }
        for (island, errors) in self.islands.iter().zip(errors) {
            let next = errors.next_level(island, self.constants.dt);
            if next != island.level {
                output.levels.push((island.island, next));
            }
        }
    }
}

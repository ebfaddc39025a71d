//! A running job's stages that spend extra work: promoting contacts, solving clusters, and choosing substep levels.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;

use super::{Run, Serial, raise};
use crate::math::lanes::Lanes;
use crate::solver::bodies::BodyFlags;
use crate::solver::direct::{Context, Groups, Occasion};
use crate::solver::effort::Errors;
use crate::solver::motion::StepOutput;
use crate::solver::record::Twist;
use crate::tasks::Member;

/// Only a stage that one worker has to itself sets it.
pub(super) struct LatestGroups(Cell<Groups>);

// SAFETY: the waits between stages order its one writer before its readers.
unsafe impl Sync for LatestGroups {}

impl LatestGroups {
    pub fn new(groups: Groups) -> Self {
        Self(Cell::new(groups))
    }

    pub fn get(&self) -> Groups {
        self.0.get()
    }
}

impl<L: Lanes> Run<'_, L> {
    fn context(&self) -> Context<'_, L> {
        Context {
            shared: self.shared,
            layout: self.layout,
            constants: &self.constants,
            tables: &self.tables,
            contacts: self.contacts.address(0).cast_mut(),
            lane_sets: self.lane_sets.address(0).cast_mut(),
            joints: self.joints.address(0).cast_mut(),
            rows: self.rows.address(0).cast_mut(),
        }
    }

    /// The count of groups changes as the job runs, so the stage has a fixed count of blocks that take turns.
    pub(super) fn solve_clusters(&self, member: &mut Member, occasion: Occasion) {
        let blocks = if self.members > 1 { 2 * self.members } else { 1 };
        member.share(0..blocks, 1, |turns| {
            let (groups, context) = (self.groups.get(), self.context());
            for place in turns.flat_map(|turn| (turn..groups.len).step_by(blocks)) {
                // SAFETY: each group has one turn, and its dynamic bodies and lanes are in no other.
                unsafe { groups.solve(place, &context, occasion) };
            }
        });
    }

    /// The direct solve has had the last word, and may have pushed a body into what does not yield. This node_mask those
    /// contacts as overloaded before anything moves.
    pub(super) fn guard_supports(&self) {
        if self.groups.get().len == 0 {
            return;
        }
        let (tables, mut any) = (&self.tables, 0);
        L::vectorize(
            #[inline(always)]
            || {
                for index in 0..self.contacts.len() {
                    // SAFETY: one worker has this whole stage.
                    let (batch, sets) = unsafe { self.contact_batch(index) };
                    // Copies of hubs are not current here, and are never marked as direct.
                    let lanes = match sets.one_sided & !sets.direct {
                        0 => 0,
                        // SAFETY: as above.
                        lanes => lanes & unsafe { batch.pairs.lanes_with::<L>(tables, BodyFlags::IS_DIRECT) },
                    };
                    if lanes == 0 {
                        continue;
                    }
                    // SAFETY: as above.
                    let [mut velocities, corrections] = unsafe {
                        [
                            batch.gather(tables.velocities, tables, *sets),
                            batch.gather(tables.corrections, tables, *sets),
                        ]
                    };
                    for side in 0..2 {
                        velocities[side].add(&corrections[side], L::splat(1.0));
                    }
                    sets.overloaded |= batch.find_violations(&velocities, lanes, *sets, &self.constants);
                    any |= sets.overloaded;
                }
            },
        );
        raise(&self.found.overload, any != 0);
    }

    /// Hands the overloaded contacts to the direct solve. The first call also groups the joints.
    pub(super) fn promote(&self, serial: &mut Serial, is_first: bool) {
        // SAFETY: one worker has this whole stage.
        let has_promoted = self.found.overload.swap(false, Relaxed)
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

    /// Undoes what the sweep has done for the withdrawn contacts in this substep. The promoted ones keep their impulses,
    /// as a first guess.
    fn take_back_impulses(&self, serial: &mut Serial) {
        let tables = &self.tables;
        for contact in &mut serial.rolling {
            // SAFETY: one worker has this whole stage.
            let (batch, sets) = unsafe { self.contact_batch(contact.batch) };
            if contact.is_in(sets.withdrawn & sets.direct) {
                // SAFETY: as above.
                unsafe { contact.solve(batch, *sets, tables) };
            }
        }
        self.by_colour(&mut Member::alone(), |range| {
            L::vectorize(
                #[inline(always)]
                || {
                    for index in range {
                        // SAFETY: as above.
                        let (batch, sets) = unsafe { self.contact_batch(index) };
                        let lanes = std::mem::take(&mut sets.withdrawn);
                        if lanes != 0 {
                            let mut changes = [Twist::zero(); 2];
                            batch.apply_impulses(
                                &mut changes,
                                L::select(L::mask(lanes.into()), L::splat(-1.0), L::splat(0.0)),
                            );
                            // SAFETY: as above.
                            unsafe { batch.add_to(tables.velocities, &changes, tables, *sets) };
                            batch.clear_impulses(L::mask((lanes & !sets.direct).into()));
                        }
                    }
                },
            );
        });
    }

    pub(super) fn choose_levels(&self, serial: &mut Serial, output: &mut StepOutput) {
        let (errors, level, is_strained) =
            (&mut serial.errors, self.constants.level, self.found.strain.load(Relaxed));
        if !is_strained && level == 0 {
            return;
        }
        errors.clear();
        errors.resize(self.islands.len(), Errors::default());
        for index in (0..self.contacts.len()).filter(|_| is_strained) {
            // SAFETY: one worker has this whole stage.
            let (batch, sets) = unsafe { self.contact_batch(index) };
            if sets.overloaded == 0 {
                continue;
            }
            let (loads, capacities) = (batch.loading.sustained.as_slice(), batch.loading.capacity.as_slice());
            for (lane, contact) in self.layout.contacts.lanes(index).iter().enumerate() {
                if sets.overloaded >> lane & 1 != 0 {
                    errors[contact.island as usize].add_contact(loads[lane] / capacities[lane]);
                }
            }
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

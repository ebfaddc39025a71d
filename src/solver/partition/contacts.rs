//! Colouring a job's contacts, and cutting the colours into batches.
//!
//! Colours are chosen afresh in each step, greedily, in the order of the contact edges. That costs a few nanoseconds a
//! contact, and leaves no state to maintain or to save. Only the colouring is serial: it works on small drafts, from
//! which all workers then make the lanes.
//!
//! A hub is a body with more contacts than there are colours, such as a deck under cargo. Its leftover contacts are
//! spread over copies of the hub, each with a share of its mass, whose changes of velocity are then averaged. That is
//! mass splitting, and it lets those contacts fill the lanes.

use std::mem::MaybeUninit;
use std::ops::Range;

use super::plan::JobInput;
use super::schedule::{COLOURS, OVERFLOW, Schedule, StageKind};
use super::{BodyMap, Grain};
use crate::contact::{ContactEdge, MAX_POINTS, Patch, Patches, plain_patch, plain_points};
use crate::math::lanes::prefetch_record;
use crate::solver::SharedWorld;
use crate::solver::bodies::WORLD;
use crate::tasks::{Disjoint, PerWorker, Tasks};

/// The same for every lane width, as the result depends on it.
pub(in crate::solver) const HUB_COPIES: usize = 8;
/// The colour of the contacts on copies of hubs, which run in order like the overflow.
const SPLIT: u32 = OVERFLOW - 1;
/// A bucket of the counting sort has one colour and one number of points.
const BUCKETS: usize = COLOURS * MAX_POINTS;
const _: () = assert!(BUCKETS <= 1 << u8::BITS);
const LANES_PER_BLOCK: usize = if cfg!(miri) { 16 } else { 512 };
/// Stands for the one patch of an edge with `plain_points`, which is found without loading it.
const PLAIN: u32 = u32::MAX;

/// One lane of a batch: a patch, or one point of a patch whose points each have their own friction.
#[derive(Clone, Copy)]
pub(in crate::solver) struct ContactLane {
    pub patch: *mut Patch,
    pub colliders: [u32; 2],
    /// Solver indices.
    pub bodies: [u32; 2],
    pub dynamic: [bool; 2],
    /// Whether the contact can move each side: a dynamic body that does not dominate the other.
    pub yields: [bool; 2],
    pub first_point: u8,
    pub points: u8,
    /// An index into the job's islands.
    pub island: u16,
}

// SAFETY: the pointer is followed only while its job runs, and only to fields that are this contact's own or
// that nothing writes.
unsafe impl Send for ContactLane {}
// SAFETY: as above.
unsafe impl Sync for ContactLane {}

/// What a `ContactLane` is made from.
#[derive(Clone, Copy)]
struct LaneDraft {
    /// An index into the step's contact edges.
    edge: u32,
    /// An index into the pair's patches, or `PLAIN`.
    patch: u32,
    bodies: [u32; 2],
    island: u16,
    first_point: u8,
    bucket: u8,
}

fn first_bucket(colour: u32) -> u8 {
    colour as u8 * MAX_POINTS as u8
}

#[inline(always)]
fn patches_of(shared: &SharedWorld, edge: &ContactEdge) -> *mut Patches {
    shared.patches.pointer(shared.patch_indices[edge.pair as usize] as usize)
}

impl LaneDraft {
    /// # Safety
    /// Nothing may be writing the pair's patches.
    #[inline(always)]
    unsafe fn lane(&self, shared: &SharedWorld, work: &JobInput) -> ContactLane {
        let edge = &work.contact_edges[self.edge as usize];
        let patches = patches_of(shared, edge);
        if work.fits_cache() {
            prefetch_record(patches);
        }
        // SAFETY: passed on to the caller.
        let patch = unsafe {
            debug_assert!(self.patch != PLAIN || plain_points(&*patches) == edge.plain_points);
            // Other workers may be making lanes of the same pair, so its patches are not borrowed mutably.
            if self.patch != PLAIN && (*patches).spilled() {
                (*patches).as_ptr().cast_mut().add(self.patch as usize)
            } else {
                plain_patch(patches)
            }
        };
        ContactLane {
            patch,
            colliders: edge.colliders,
            bodies: self.bodies,
            dynamic: [edge.body_types[0].is_dynamic(), edge.body_types[1].is_dynamic()],
            yields: edge.yields,
            first_point: self.first_point,
            points: MAX_POINTS as u8 - self.bucket % MAX_POINTS as u8,
            island: self.island,
        }
    }
}

/// # Safety
/// Nothing may be writing the job's patches, or using the lanes that the cursors pass.
#[inline(never)]
unsafe fn fill_block(
    shared: &SharedWorld,
    work: &JobInput,
    drafts: &[LaneDraft],
    cursors: &mut [u32; BUCKETS],
    lanes: &Disjoint<MaybeUninit<ContactLane>>,
) {
    for draft in drafts {
        let cursor = &mut cursors[draft.bucket as usize];
        // SAFETY: passed on to the caller.
        unsafe { lanes.get_mut(*cursor as usize).write(draft.lane(shared, work)) };
        *cursor += 1;
    }
}

#[derive(Default)]
pub(in crate::solver) struct ContactLayout {
    pub schedule: Schedule,
    /// Solver indices. The hubs' copies follow the bodies in the tables, in this order.
    pub hubs: Vec<u32>,
    /// Whether any contact has rolling resistance.
    pub resists_rolling: bool,
    /// By colour, then by falling number of points, so that a batch seldom mixes sizes.
    sorted: Vec<ContactLane>,
    /// In the order of the contact edges.
    drafts: Vec<LaneDraft>,
    /// The contacts that have only one dynamic body: the index of each one's draft, and that body.
    one_sided: Vec<(u32, u32)>,
    /// By block of `drafts`, then by bucket: first how many there are, then where the first goes in `sorted`.
    cursors: Vec<[u32; BUCKETS]>,
    /// By body: the colours that its contacts have.
    colours_used: Vec<u64>,
    /// By body: 1 + its index in `hubs`, and how many contacts its copies have.
    splits: Vec<(u32, u32)>,
}

impl ContactLayout {
    #[inline(always)]
    pub fn lanes(&self, batch: usize) -> &[ContactLane] {
        &self.sorted[self.schedule.lanes(batch)]
    }

    /// By body: whether a contact acts on it.
    pub(super) fn bodies_with_contacts(&self) -> impl Iterator<Item = bool> {
        self.colours_used.iter().map(|&colours| colours != 0)
    }

    /// # Safety
    /// No other worker may be using the job's patches.
    pub(super) unsafe fn make(
        &mut self,
        shared: &SharedWorld,
        work: &JobInput,
        map: &mut BodyMap,
        grain: Grain,
        tasks: &Tasks,
    ) {
        self.schedule.clear();
        self.hubs.clear();
        // SAFETY: passed on to the caller.
        unsafe { self.colour_two_sided(shared, work, map) };
        if self.drafts.is_empty() {
            return;
        }
        self.colour_one_sided();
        let colours = self.colours_used.iter().fold(0, |all, used| all | used);
        let ends = &mut [0; COLOURS][..(u64::BITS - colours.leading_zeros()) as usize];
        self.place_buckets(ends);
        // SAFETY: as above.
        unsafe { self.fill_lanes(shared, work, tasks) };
        self.cut_batches(ends, map.slots.len(), grain);
    }

    /// Numbers the bodies, drafts the lanes, and colours those between two dynamic bodies.
    #[inline(never)]
    unsafe fn colour_two_sided(&mut self, shared: &SharedWorld, work: &JobInput, map: &mut BodyMap) {
        let edges: usize = work.contact_runs().map(|(_, run)| run.len()).sum();
        self.drafts.clear();
        self.one_sided.clear();
        self.colours_used.clear();
        self.colours_used.resize((map.slots.len() + 2 * edges).min(shared.bodies.len() + 1), 0);
        let mut resists_rolling = false;
        for (island, run) in work.contact_runs() {
            for (index, edge) in (run.start as u32..).zip(&work.contact_edges[run]) {
                resists_rolling |= edge.resists_rolling;
                let mut bodies = [WORLD; 2];
                for side in 0..2 {
                    if !edge.body_types[side].is_fixed() {
                        bodies[side] = map.index(edge.bodies[side]);
                    }
                }
                let whole =
                    || LaneDraft { edge: index, patch: PLAIN, bodies, island, first_point: 0, bucket: 0 };
                match edge.plain_points {
                    // SAFETY: the job's own patches.
                    0 => self.add_patches(edge, whole(), unsafe { &*patches_of(shared, edge) }),
                    points => self.add(edge, whole(), points),
                }
            }
        }
        self.colours_used.truncate(map.slots.len());
        self.resists_rolling = resists_rolling;
    }

    #[inline(always)]
    fn add(&mut self, edge: &ContactEdge, draft: LaneDraft, points: u8) {
        let mut colour = 0;
        if edge.joins_dynamic_bodies() {
            let (used, [a, b]) = (self.colours_used.as_mut_slice(), draft.bodies.map(|body| body as usize));
            let (first, second) = (used[a], used[b]);
            colour = ((first | second) & !(1 << SPLIT)).trailing_ones();
            (used[a], used[b]) = (first | 1 << colour, second | 1 << colour);
        } else {
            let body = if edge.body_types[1].is_dynamic() { draft.bodies[1] } else { draft.bodies[0] };
            self.one_sided.push((self.drafts.len() as u32, body));
        }
        self.drafts.push(LaneDraft { bucket: first_bucket(colour) + (MAX_POINTS as u8 - points), ..draft });
    }

    #[inline(never)]
    fn add_patches(&mut self, edge: &ContactEdge, whole: LaneDraft, patches: &[Patch]) {
        for (index, patch) in (0..).zip(patches).filter(|(_, patch)| patch.solver_count > 0) {
            let draft = LaneDraft { patch: index, ..whole };
            if patch.point_friction.is_none() {
                self.add(edge, draft, patch.solver_count);
                continue;
            }
            for first_point in 0..patch.solver_count {
                self.add(edge, LaneDraft { first_point, ..draft }, 1);
            }
        }
    }

    /// Each body's contacts with non-dynamic bodies are solved last, so that nothing is pushed through a floor.
    fn colour_one_sided(&mut self) {
        for &(draft, body) in &self.one_sided {
            let used = &mut self.colours_used[body as usize];
            let next = u64::BITS - used.leading_zeros();
            let colour = if next < SPLIT { next } else { OVERFLOW };
            *used |= 1 << colour;
            self.drafts[draft as usize].bucket += first_bucket(colour);
        }
    }

    /// The first half of a counting sort: sets `cursors`, and where each colour ends.
    fn place_buckets(&mut self, ends: &mut [u32]) {
        self.cursors.clear();
        self.cursors.resize(self.drafts.len().div_ceil(LANES_PER_BLOCK), [0; BUCKETS]);
        for (counts, drafts) in self.cursors.iter_mut().zip(self.drafts.chunks(LANES_PER_BLOCK)) {
            drafts.iter().for_each(|draft| counts[draft.bucket as usize] += 1);
        }
        let mut end = 0;
        for bucket in 0..ends.len() * MAX_POINTS {
            self.cursors.iter_mut().for_each(|cursors| end += std::mem::replace(&mut cursors[bucket], end));
            ends[bucket / MAX_POINTS] = end;
        }
    }

    /// The second half: makes each draft's lane, at its place in `sorted`.
    unsafe fn fill_lanes(&mut self, shared: &SharedWorld, work: &JobInput, tasks: &Tasks) {
        let Self { sorted, drafts, cursors, .. } = self;
        sorted.clear();
        sorted.reserve(drafts.len());
        let (lanes, cursors) = (Disjoint::new(sorted.spare_capacity_mut()), Disjoint::new(cursors));
        tasks.for_each_block(cursors.len(), 1, &mut PerWorker::<()>::default(), |(), blocks| {
            for block in blocks {
                // SAFETY: the ranges do not overlap.
                let cursors = unsafe { cursors.get_mut(block) };
                let drafts =
                    &drafts[block * LANES_PER_BLOCK..drafts.len().min((block + 1) * LANES_PER_BLOCK)];
                // SAFETY: the cursors give each draft a place of its own, and the patches are the job's.
                unsafe { fill_block(shared, work, drafts, cursors, &lanes) };
            }
        });
        // SAFETY: the drafts' places are all those below their count.
        unsafe { sorted.set_len(drafts.len()) };
    }

    fn cut_batches(&mut self, ends: &[u32], bodies: usize, grain: Grain) {
        let mut start = 0;
        for (colour, &end) in (0..).zip(ends) {
            let (contacts, first) = (start..end, self.schedule.batches.len());
            start = contacts.end;
            let kind = match colour {
                SPLIT => StageKind::Split,
                OVERFLOW => StageKind::Serial,
                _ => StageKind::Parallel,
            };
            if kind == StageKind::Split {
                self.split_hubs(contacts.clone(), bodies);
            }
            if kind == StageKind::Parallel {
                self.schedule.add_batches(contacts, grain.width);
            } else {
                self.pack_in_order(contacts, grain.width);
            }
            self.schedule.end_stage(first, kind, grain);
        }
    }

    /// Moves each contact to the next copy of its hub. A body that has used half the colours counts as a hub.
    fn split_hubs(&mut self, contacts: Range<u32>, bodies: usize) {
        self.splits.clear();
        self.splits.resize(bodies, (0, 0));
        for contact in &mut self.sorted[contacts.start as usize..contacts.end as usize] {
            for body in &mut contact.bodies {
                if self.colours_used[*body as usize].count_ones() >= SPLIT / 2 {
                    let (hub, count) = &mut self.splits[*body as usize];
                    if *hub == 0 {
                        self.hubs.push(*body);
                        *hub = self.hubs.len() as u32;
                    }
                    *body = bodies as u32 + (*hub - 1) * HUB_COPIES as u32 + *count % HUB_COPIES as u32;
                    *count += 1;
                }
            }
        }
    }

    /// A batch ends before a contact that shares a body with it, which gives the result of solving them one by one.
    fn pack_in_order(&mut self, contacts: Range<u32>, width: usize) {
        let mut start = contacts.start;
        for next in contacts.clone() {
            let (batch, contact) = (&self.sorted[start as usize..next as usize], &self.sorted[next as usize]);
            let is_taken = |side: usize| {
                contact.dynamic[side]
                    && batch.iter().any(|other| other.bodies.contains(&contact.bodies[side]))
            };
            if batch.len() == width || is_taken(0) || is_taken(1) {
                self.schedule.batches.push(start..next);
                start = next;
            }
        }
        self.schedule.add_batches(start..contacts.end, width);
    }
}

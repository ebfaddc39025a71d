//! Continuous collision detection: what fast bodies hit between the poses at which contacts are found.
//!
//! Paths are swept twice. Before the solver, [`speculative`] adds the contacts that the present velocities lead to.
//! Afterwards, [`stops`] puts back whatever has hit something else, and the sensors that were crossed are reported.
//! Geometry runs on all threads and is sorted before use; callbacks run on the caller's, in the order of the hits.

mod candidates;
mod impact;
mod path;
mod soft;
mod speculative;
mod stops;
mod sweeps;

pub use soft::extend_soft_ccd_bounds;
pub use sweeps::{FastColliders, SweepRecorder, Sweeps};

use crate::arena::SlotSet;
use crate::bvh::Bvh;
use crate::math::{Aabb, AngVector, Pose, Real, Vector};
use crate::narrow_phase::{EventSink, Hooks, PairFilter, Pairs, Update};
use crate::objects::Objects;
use crate::ordered_set::OrderedSet;
use crate::settings::Settings;
use crate::shape;
use crate::tasks::{PerWorker, Tasks};
use candidates::{CandidateKind, CandidatePair};
use path::{PathSegment, Paths, Stop, SweepPass};

const CANDIDATES_PER_BLOCK: usize = 32;

/// What a sweep works with.
pub struct SweepContext<'a> {
    pub objects: &'a mut Objects,
    pub pairs: &'a mut Pairs,
    pub awake: &'a OrderedSet,
    pub settings: &'a Settings,
    pub gravity: Vector,
    pub tasks: &'a Tasks,
    pub hooks: &'a mut dyn Hooks,
    pub events: &'a mut dyn EventSink,
    pub filter: Option<&'a mut (dyn PairFilter + 'static)>,
}

#[derive(Default)]
struct SweepWorker {
    found: Vec<([u32; 2], CandidateKind)>,
    /// The bits of a time of impact, which sort as the time does, and the candidate's index.
    hits: Vec<(u64, u32)>,
    sweeper: impact::Scratch,
}

/// Only scratch memory: nothing in it outlasts a step.
#[derive(Default)]
pub struct Ccd {
    pub sweeps: Sweeps,
    candidates: Vec<CandidatePair>,
    /// The indices of the candidates to sweep next.
    due: Vec<u32>,
    /// The time of impact and index of each of those candidates that hits, earliest first.
    hits: Vec<(Real, u32)>,
    impacts: Vec<speculative::PredictedImpact>,
    /// The fast colliders whose paths are known to hit nothing solid.
    unobstructed: SlotSet,
    /// By body slot, for the bodies of `unobstructed`: the predicted final centre of mass, and the predicted rotation.
    expected: Vec<(Vector, AngVector)>,
    /// By collider slot: the first time of impact on its present segment.
    first_impacts: Vec<Real>,
    /// By body slot: the present segment of each body in `deflected`.
    segments: Vec<Option<PathSegment>>,
    deflected: SlotSet,
    /// Pairs of bodies whose paths come near each other, both ways round and sorted.
    neighbours: Vec<[u32; 2]>,
    /// Bodies whose hits are left to the next round.
    deferred: SlotSet,
    /// Bodies whose predicted paths cannot be trusted past a hit. Their later hits are left to the sweep.
    stalled: SlotSet,
    spare: Vec<u32>,
    /// By body slot.
    stops: Vec<Stop>,
    /// The stopped bodies, grouped by jointed assembly. `assembly_ends` has the end of each group.
    stopped: SlotSet,
    assembly_ends: Vec<usize>,
    assembly: SlotSet,
    /// Bodies stopped or deflected in this round, whose paths are no longer those that were swept.
    rerouted: SlotSet,
    /// Each stopped body with its pose at the hit and its final pose.
    stop_poses: Vec<(u32, [Pose; 2])>,
    carried: Vec<u32>,
    /// The swept AABBs of the fast colliders that another fast collider may query for. `swept_slots` lists them.
    swept_bvh: Bvh,
    swept_slots: Vec<u32>,
    /// Scratch, on their way into `swept_bvh`.
    new_swept_bounds: Vec<(u32, Aabb)>,
    workers: PerWorker<SweepWorker>,
}

impl Ccd {
    /// After the solver: stops fast bodies at what they hit, and reports the sensors that they crossed.
    pub fn sweep(&mut self, context: &mut SweepContext) {
        self.confirm_speculative_contacts(context);
        self.check_predictions(context);
        if !self.sweeps.fast.is_empty() {
            self.find_stops(context, SweepPass::Solved);
            self.report_crossings(context, SweepPass::Solved);
            self.apply_stops(context, SweepPass::Solved);
        }
        self.clear_segments();
        self.clear_swept_bvh();
        // What a moving collider carried along may have been taken through a fixed one.
        if !self.sweeps.fast.is_empty() {
            self.find_stops(context, SweepPass::Carried);
            self.apply_stops(context, SweepPass::Carried);
        }
    }

    /// How many fast colliders the solver has recorded for the coming sweep.
    pub fn fast_colliders(&self) -> usize {
        self.sweeps.fast.len()
    }

    /// The bodies that a moving collider carried along. They may have been asleep.
    pub fn carried(&self) -> &[u32] {
        &self.carried
    }

    pub fn drain_carried(&mut self, visit: impl FnMut(u32)) {
        self.carried.drain(..).for_each(visit);
    }

    fn paths(&self, settings: &Settings, pass: SweepPass) -> Paths<'_> {
        Paths { sweeps: &self.sweeps, segments: &self.segments, stops: &self.stops, pass, dt: settings.dt }
    }

    fn list_due(&mut self, is_due: impl Fn(&CandidatePair) -> bool) {
        self.due.clear();
        self.due.extend(
            (0..).zip(&self.candidates).filter(|(_, candidate)| is_due(candidate)).map(|(place, _)| place),
        );
    }

    fn find_solid_hits(&mut self, context: &SweepContext, pass: SweepPass) {
        self.find_candidates(context, pass);
        self.list_due(|candidate| candidate.kind != CandidateKind::Sensor);
        self.find_hits(context, pass);
    }

    fn find_hits(&mut self, context: &SweepContext, pass: SweepPass) {
        let mut workers = std::mem::take(&mut self.workers);
        let (objects, pairs, settings) = (&*context.objects, &*context.pairs, context.settings);
        let (paths, due, candidates) = (self.paths(settings, pass), &self.due, &self.candidates);
        context.tasks.for_each_block(due.len(), CANDIDATES_PER_BLOCK, &mut workers, |worker, range| {
            for &place in &due[range] {
                let CandidatePair { colliders, kind, .. } = candidates[place as usize];
                let motions = colliders.map(|slot| paths.collider_motion(objects, slot));
                let time = if kind == CandidateKind::Sensor {
                    let [a, b] = motions.each_ref().map(|motion| motion.collider.shape_ref());
                    // An overlap that lasts to the end of the step has its start reported by the next update.
                    impact::first_overlap(&motions, settings, &mut worker.sweeper)
                        .filter(|_| !shape::overlaps(a, &motions[0].end(), b, &motions[1].end()))
                } else {
                    let ground_depth = pairs.depth_in_ground(colliders[0]);
                    let start = impact::InitialContact {
                        pushes: pairs.pushes(colliders),
                        pushes_along: &|direction| pairs.pushes_along(colliders, direction),
                        ground_depth,
                        is_speculative: pass == SweepPass::Predicted,
                    };
                    impact::first_hit(&motions, start, settings, &mut worker.sweeper)
                };
                worker.hits.extend(time.map(|time| ((time as f64 + 0.0).to_bits(), place)));
            }
        });
        self.hits.clear();
        let keep = |(time, place)| self.hits.push((f64::from_bits(time) as Real, place));
        workers.drain_sorted(|worker| &mut worker.hits, keep);
        self.workers = workers;
    }

    /// Whether the pair filter and the hooks let a candidate's colliders collide. The answer is cached.
    fn admits(&mut self, context: &mut SweepContext, pass: SweepPass, place: u32, time: Real) -> bool {
        let candidate = self.candidates[place as usize];
        let admitted = candidate.admitted.unwrap_or_else(|| {
            !context.pairs.needs_callbacks(context.objects, candidate.colliders, context.filter.is_some())
                || self.with_candidate_at(context, pass, &candidate, time, |pairs, update| {
                    pairs.admit_sweep(update, candidate.colliders)
                })
        });
        self.candidates[place as usize].admitted = Some(admitted);
        admitted
    }

    fn report_crossings(&mut self, context: &mut SweepContext, pass: SweepPass) {
        self.list_due(|candidate| candidate.kind == CandidateKind::Sensor);
        self.find_hits(context, pass);
        for &(time, place) in &self.hits {
            let candidate = &self.candidates[place as usize];
            self.with_candidate_at(context, pass, candidate, time, |pairs, update| {
                pairs.report_crossing(update, candidate.colliders)
            });
        }
    }

    fn with_candidate_at<R>(
        &self,
        context: &mut SweepContext,
        pass: SweepPass,
        candidate: &CandidatePair,
        time: Real,
        call: impl FnOnce(&mut Pairs, &mut Update) -> R,
    ) -> R {
        let paths = self.paths(context.settings, pass);
        let poses =
            candidate.colliders.map(|slot| paths.collider_motion(context.objects, slot).body_at(time).0);
        with_bodies_at(context, candidate.bodies, poses, call)
    }
}

/// Runs callbacks with two bodies at these poses, since a callback may judge by where they meet.
fn with_bodies_at<R>(
    context: &mut SweepContext,
    bodies: [u32; 2],
    poses: [Pose; 2],
    call: impl FnOnce(&mut Pairs, &mut Update) -> R,
) -> R {
    let present = [0, 1].map(|side| {
        let body = context.objects.bodies.at(bodies[side]).filter(|body| !body.body_type.is_fixed())?;
        let (pose, center) = (body.pose, body.center_of_mass);
        place_body(context.objects, bodies[side], poses[side]);
        Some((bodies[side], pose, center))
    });
    let SweepContext { objects, pairs, awake, settings, tasks, hooks, events, filter, .. } = context;
    let (hooks, events, filter) = (&mut **hooks, &mut **events, filter.as_deref_mut());
    let answer = call(pairs, &mut Update { objects, awake, settings, tasks, hooks, events, filter });
    for (slot, pose, center) in present.into_iter().flatten() {
        place_body(objects, slot, pose);
        objects.bodies[slot].center_of_mass = center;
    }
    answer
}

/// Places a body and its colliders, without updating the BVHs.
fn place_body(objects: &mut Objects, slot: u32, pose: Pose) {
    let body = &mut objects.bodies[slot];
    (body.pose, body.center_of_mass) = (pose, pose * body.mass_properties.local_com);
    for &slot in &body.colliders {
        let collider = &mut objects.colliders[slot];
        collider.pose = collider.pose_on(&pose);
    }
}

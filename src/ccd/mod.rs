//! Continuous collision detection: what fast bodies meet between the poses at which contacts are found.
//!
//! Paths are swept twice. Before the solver, [`speculative`] gives it the contacts that the present velocities lead to.
//! Afterwards, [`stops`] puts back whatever has hit something else, and the sensors that were crossed are reported.
//! Geometry runs on all threads and is sorted before use; callbacks run on the caller's, in the order of the hits.

mod candidates;
mod impact;
mod path;
mod soft;
mod speculative;
mod stops;
mod sweeps;

pub use soft::foresee;
pub use sweeps::{Notes, Recorder, Sweeps};

use crate::arena::SlotSet;
use crate::bvh::Bvh;
use crate::math::{AngVector, Pose, Real, Vector};
use crate::narrow_phase::{EventSink, Hooks, PairFilter, Pairs, Update};
use crate::objects::Objects;
use crate::ordered_set::OrderedSet;
use crate::settings::Settings;
use crate::shape;
use crate::tasks::{PerWorker, Tasks};
use candidates::{CandidatePair, Role};
use path::{Leg, Paths, Stage, Stop};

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
struct Worker {
    found: Vec<([u32; 2], Role)>,
    /// The bits of a time, which sort as it does, and a candidate's place.
    hits: Vec<(u64, u32)>,
    sweeper: impact::Scratch,
}

/// Only scratch memory: nothing in it outlasts a step.
#[derive(Default)]
pub struct Ccd {
    pub sweeps: Sweeps,
    candidates: Vec<CandidatePair>,
    /// The places of the candidates to sweep next.
    due: Vec<u32>,
    /// Their hits, earliest first.
    hits: Vec<(Real, u32)>,
    meetings: Vec<speculative::Meeting>,
    /// The colliders whose paths are known to meet nothing solid.
    clear: SlotSet,
    /// By body slot, for those: where its centre was expected to end, and its expected turn.
    expected: Vec<(Vector, AngVector)>,
    /// By collider slot: when it first meets something on its present leg.
    first_touches: Vec<Real>,
    /// By body slot, for those in `bent`.
    legs: Vec<Option<Leg>>,
    bent: SlotSet,
    /// Pairs of bodies, both ways round and sorted.
    neighbours: Vec<[u32; 2]>,
    /// Bodies whose hits are left to the next round.
    waiting: SlotSet,
    spare: Vec<u32>,
    /// By body slot.
    stops: Vec<Stop>,
    /// One assembly after another.
    stopped: SlotSet,
    assembly_ends: Vec<usize>,
    assembly: SlotSet,
    /// Bodies stopped or deflected in this round, whose paths are no longer those that were swept.
    rerouted: SlotSet,
    /// Each stopped body with its pose when hit and its last one.
    landings: Vec<(u32, [Pose; 2])>,
    carried: Vec<u32>,
    /// The paths of the fast colliders that another fast one may look for, and their slots.
    hunters: Bvh,
    hunted: Vec<u32>,
    workers: PerWorker<Worker>,
}

impl Ccd {
    /// After the solver: stops fast bodies at what they hit, and reports the sensors that they crossed.
    pub fn sweep(&mut self, context: &mut SweepContext) {
        self.conclude(context);
        self.check_expectations(context);
        if !self.sweeps.fast.is_empty() {
            self.find_stops(context, Stage::Travelled);
            self.report_crossings(context, Stage::Travelled);
            self.apply_stops(context, Stage::Travelled);
        }
        self.straighten();
        self.forget_hunters();
        // What a moving collider carried along may have been taken through a fixed one.
        if !self.sweeps.fast.is_empty() {
            self.find_stops(context, Stage::Carried);
            self.apply_stops(context, Stage::Carried);
        }
    }

    /// How many the solver has noted for the coming sweep.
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

    fn paths(&self, settings: &Settings, stage: Stage) -> Paths<'_> {
        Paths { sweeps: &self.sweeps, legs: &self.legs, stops: &self.stops, stage, dt: settings.dt }
    }

    fn list_due(&mut self, is_due: impl Fn(&CandidatePair) -> bool) {
        self.due.clear();
        self.due.extend(
            (0..).zip(&self.candidates).filter(|(_, candidate)| is_due(candidate)).map(|(place, _)| place),
        );
    }

    fn find_solid_hits(&mut self, context: &SweepContext, stage: Stage) {
        self.find_candidates(context, stage);
        self.list_due(|candidate| candidate.role != Role::Sensor);
        self.find_hits(context, stage);
    }

    fn find_hits(&mut self, context: &SweepContext, stage: Stage) {
        let mut workers = std::mem::take(&mut self.workers);
        let (objects, pairs, settings) = (&*context.objects, &*context.pairs, context.settings);
        let (paths, due, candidates) = (self.paths(settings, stage), &self.due, &self.candidates);
        context.tasks.for_each_block(due.len(), CANDIDATES_PER_BLOCK, &mut workers, |worker, range| {
            for &place in &due[range] {
                let CandidatePair { colliders, role, .. } = candidates[place as usize];
                let tracks = colliders.map(|slot| paths.track(objects, slot));
                let time = if role == Role::Sensor {
                    let [a, b] = tracks.each_ref().map(|track| track.collider.shape_ref());
                    // One that ends inside has its start reported by the next update.
                    impact::first_overlap(&tracks, settings, &mut worker.sweeper)
                        .filter(|_| !shape::overlaps(a, &tracks[0].end(), b, &tracks[1].end()))
                } else {
                    let sunk = pairs.depth_in_ground(colliders[0]);
                    let start = impact::Start {
                        pushes: pairs.pushes(colliders),
                        sunk,
                        foresees: stage == Stage::Ahead,
                    };
                    impact::first_hit(&tracks, start, settings, &mut worker.sweeper)
                };
                worker.hits.extend(time.map(|time| ((time as f64 + 0.0).to_bits(), place)));
            }
        });
        self.hits.clear();
        let keep = |(time, place)| self.hits.push((f64::from_bits(time) as Real, place));
        workers.drain_sorted(|worker| &mut worker.hits, keep);
        self.workers = workers;
    }

    /// Whether the pair filter and the hooks let a candidate's colliders meet. They are asked once.
    fn admits(&mut self, context: &mut SweepContext, stage: Stage, place: u32, time: Real) -> bool {
        let candidate = self.candidates[place as usize];
        let admitted = candidate.admitted.unwrap_or_else(|| {
            !context.pairs.needs_consent(context.objects, candidate.colliders, context.filter.is_some())
                || self.as_at(context, stage, &candidate, time, |pairs, update| {
                    pairs.admit_sweep(update, candidate.colliders)
                })
        });
        self.candidates[place as usize].admitted = Some(admitted);
        admitted
    }

    fn report_crossings(&mut self, context: &mut SweepContext, stage: Stage) {
        self.list_due(|candidate| candidate.role == Role::Sensor);
        self.find_hits(context, stage);
        for &(time, place) in &self.hits {
            let candidate = &self.candidates[place as usize];
            self.as_at(context, stage, candidate, time, |pairs, update| {
                pairs.report_crossing(update, candidate.colliders)
            });
        }
    }

    fn as_at<R>(
        &self,
        context: &mut SweepContext,
        stage: Stage,
        candidate: &CandidatePair,
        time: Real,
        call: impl FnOnce(&mut Pairs, &mut Update) -> R,
    ) -> R {
        let paths = self.paths(context.settings, stage);
        let poses = candidate.colliders.map(|slot| paths.track(context.objects, slot).body_at(time).0);
        as_at(context, candidate.bodies, poses, call)
    }
}

/// Runs callbacks with two bodies at these poses, since a callback may judge by where they meet.
fn as_at<R>(
    context: &mut SweepContext,
    bodies: [u32; 2],
    poses: [Pose; 2],
    call: impl FnOnce(&mut Pairs, &mut Update) -> R,
) -> R {
    let present = [0, 1].map(|side| {
        let body = context.objects.bodies.at(bodies[side]).filter(|body| !body.body_type.is_fixed())?;
        let (pose, center) = (body.pose, body.center_of_mass);
        put(context.objects, bodies[side], poses[side]);
        Some((bodies[side], pose, center))
    });
    let SweepContext { objects, pairs, awake, settings, tasks, hooks, events, filter, .. } = context;
    let (hooks, events, filter) = (&mut **hooks, &mut **events, filter.as_deref_mut());
    let answer = call(pairs, &mut Update { objects, awake, settings, tasks, hooks, events, filter });
    for (slot, pose, center) in present.into_iter().flatten() {
        put(objects, slot, pose);
        objects.bodies[slot].center_of_mass = center;
    }
    answer
}

/// Places a body and its colliders, and leaves the index alone.
fn put(objects: &mut Objects, slot: u32, pose: Pose) {
    let body = &mut objects.bodies[slot];
    (body.pose, body.center_of_mass) = (pose, pose * body.mass_properties.local_com);
    for &slot in &body.colliders {
        let collider = &mut objects.colliders[slot];
        collider.pose = collider.pose_on(&pose);
    }
}

//! Continuous collision detection: what fast bodies meet between the poses at which contacts are found.
//!
//! Reads the trails that the solver leaves, and asks the pairs what may meet; writes the poses of bodies that
//! hit something, and the events of sensors crossed. A body is put back where it first touched, with its
//! velocity, and the next update finds an ordinary contact there. Geometry runs on all threads and is sorted
//! before use; callbacks run on the caller's, in the order of the hits.

mod links;
mod path;
mod soft;
mod sweep;
mod trail;

pub use soft::foresee;
pub use trail::{Notes, Recorder, Trails};

use crate::arena::{NO_SLOT, SlotSet, grown_to};
use crate::body::Body;
use crate::math::{ANG_ZERO, Pose, Real};
use crate::objects::Objects;
use crate::ordered_set::OrderedSet;
use crate::pairs::{EventSink, Hooks, PairFilter, Pairs, Update};
use crate::settings::Settings;
use crate::shape;
use crate::tasks::{PerWorker, Tasks};
use crate::tree::Tree;
use links::{Link, Role};
use path::{Paths, Stage, Stop};

const LINKS_PER_BLOCK: usize = 32;
/// A stop can put a body in another's way. Chains of those are followed for this many bodies.
const MOST_ROUNDS: usize = 16;

/// What a sweep works with.
pub struct Scene<'a> {
    pub objects: &'a mut Objects,
    pub pairs: &'a mut Pairs,
    pub awake: &'a OrderedSet,
    pub settings: &'a Settings,
    pub tasks: &'a Tasks,
    pub hooks: &'a mut dyn Hooks,
    pub events: &'a mut dyn EventSink,
    pub filter: Option<&'a mut (dyn PairFilter + 'static)>,
}

#[derive(Default)]
struct Worker {
    found: Vec<([u32; 2], Role)>,
    /// The bits of a time, which sort as it does, and a link's place.
    hits: Vec<(u64, u32)>,
    sweeper: sweep::Scratch,
}

/// Only scratch memory: nothing in it outlasts a step.
#[derive(Default)]
pub struct Ccd {
    pub trails: Trails,
    links: Vec<Link>,
    /// The places of the links to sweep next.
    due: Vec<u32>,
    /// Their hits, earliest first.
    hits: Vec<(Real, u32)>,
    /// By body slot.
    stops: Vec<Stop>,
    stopped: SlotSet,
    /// Bodies stopped in this round, whose paths are no longer those that were swept.
    rerouted: SlotSet,
    /// Each stopped body with its pose when hit and its last one.
    landings: Vec<(u32, [Pose; 2])>,
    carried: Vec<u32>,
    /// The paths of the fast colliders that look for other fast ones.
    hunters: Tree,
    workers: PerWorker<Worker>,
}

impl Ccd {
    /// After the solver: stops fast bodies at what they hit, and reports the sensors that they crossed.
    pub fn sweep(&mut self, scene: &mut Scene) {
        if self.trails.fast.is_empty() {
            return;
        }
        self.find_links(scene, Stage::Travelled);
        self.find_stops(scene, Stage::Travelled);
        self.report_crossings(scene);
        self.apply_stops(scene, Stage::Travelled);
        // What a moving collider carried along may have been taken through a fixed one.
        if !self.trails.fast.is_empty() {
            self.find_links(scene, Stage::Carried);
            self.find_stops(scene, Stage::Carried);
            self.apply_stops(scene, Stage::Carried);
        }
    }

    /// Before the solver: the share of `dt` after which the present velocities lead to the first hit.
    pub fn first_hit(&mut self, scene: &mut Scene) -> Option<Real> {
        self.trails.look_ahead(scene.objects, scene.awake, scene.settings);
        self.find_links(scene, Stage::Ahead);
        self.list_due(|link| link.role != Role::Sensor);
        self.find_hits(scene, Stage::Ahead);
        (0..self.hits.len()).find_map(|place| {
            let (time, link) = self.hits[place];
            self.admits(scene, Stage::Ahead, link, time).then_some(time)
        })
    }

    /// How many the solver has noted for the coming sweep.
    pub fn fast_colliders(&self) -> usize {
        self.trails.fast.len()
    }

    /// The bodies that a moving collider carried along. They may have been asleep.
    pub fn carried(&self) -> &[u32] {
        &self.carried
    }

    pub fn drain_carried(&mut self, visit: impl FnMut(u32)) {
        self.carried.drain(..).for_each(visit);
    }

    fn paths(&self, settings: &Settings, stage: Stage) -> Paths<'_> {
        Paths { trails: &self.trails, stops: &self.stops, stage, dt: settings.dt }
    }

    fn list_due(&mut self, is_due: impl Fn(&Link) -> bool) {
        self.due.clear();
        self.due.extend((0..).zip(&self.links).filter(|(_, link)| is_due(link)).map(|(place, _)| place));
    }

    fn find_hits(&mut self, scene: &Scene, stage: Stage) {
        let mut workers = std::mem::take(&mut self.workers);
        let (objects, pairs, settings) = (&*scene.objects, &*scene.pairs, scene.settings);
        let (paths, due, links) = (self.paths(settings, stage), &self.due, &self.links);
        scene.tasks.for_each_block(due.len(), LINKS_PER_BLOCK, &mut workers, |worker, range| {
            for &place in &due[range] {
                let Link { colliders, role, .. } = links[place as usize];
                let tracks = colliders.map(|slot| paths.track(objects, slot));
                let time = if role == Role::Sensor {
                    let [a, b] = tracks.each_ref().map(|track| track.collider.shape_ref());
                    // One that ends inside has its start reported by the next update.
                    sweep::first_overlap(&tracks, settings, &mut worker.sweeper)
                        .filter(|_| !shape::overlaps(a, &tracks[0].end(), b, &tracks[1].end()))
                } else {
                    let sunk = pairs.depth_in_ground(colliders[0]);
                    sweep::first_hit(&tracks, pairs.pushes(colliders), sunk, settings, &mut worker.sweeper)
                };
                worker.hits.extend(time.map(|time| ((time as f64 + 0.0).to_bits(), place)));
            }
        });
        self.hits.clear();
        let keep = |(time, place)| self.hits.push((f64::from_bits(time) as Real, place));
        workers.drain_sorted(|worker| &mut worker.hits, keep);
        self.workers = workers;
    }

    fn find_stops(&mut self, scene: &mut Scene, stage: Stage) {
        self.list_due(|link| link.role != Role::Sensor);
        for _ in 0..MOST_ROUNDS {
            self.find_hits(scene, stage);
            self.rerouted.clear();
            for place in 0..self.hits.len() {
                let (time, link) = self.hits[place];
                self.take_hit(scene, stage, link, time);
            }
            let rerouted = std::mem::take(&mut self.rerouted);
            self.list_due(|link| {
                link.role == Role::Moving && link.bodies.iter().any(|&b| rerouted.contains(b))
            });
            self.rerouted = rerouted;
            if self.due.is_empty() {
                break;
            }
        }
    }

    fn take_hit(&mut self, scene: &mut Scene, stage: Stage, place: u32, time: Real) {
        let link = self.links[place as usize];
        if link.role == Role::Moving && link.bodies.iter().any(|&body| self.rerouted.contains(body)) {
            return;
        }
        let gives_way = link.gives_way(scene.objects);
        let stops =
            [0, 1].map(|side| gives_way[side] && time < Stop::of(&self.stops, link.bodies[side]).time);
        if stops == [false; 2] || !self.admits(scene, stage, place, time) {
            return;
        }
        for side in (0..2).filter(|&side| stops[side]) {
            let goes_on = link.role == Role::Moving && !gives_way[1 - side];
            let carrier = if goes_on { link.colliders[1 - side] } else { NO_SLOT };
            *grown_to(&mut self.stops, link.bodies[side], Stop::NONE) = Stop { time, carrier };
            self.stopped.insert(link.bodies[side]);
            self.rerouted.insert(link.bodies[side]);
        }
    }

    /// Whether the pair filter and the hooks let a link's colliders meet. They are asked once.
    fn admits(&mut self, scene: &mut Scene, stage: Stage, place: u32, time: Real) -> bool {
        let link = self.links[place as usize];
        let admitted = link.admitted.unwrap_or_else(|| {
            !scene.pairs.needs_consent(scene.objects, link.colliders, scene.filter.is_some())
                || self.as_at(scene, stage, &link, time, |pairs, update| {
                    pairs.admit_sweep(update, link.colliders)
                })
        });
        self.links[place as usize].admitted = Some(admitted);
        admitted
    }

    fn report_crossings(&mut self, scene: &mut Scene) {
        self.list_due(|link| link.role == Role::Sensor);
        self.find_hits(scene, Stage::Travelled);
        for &(time, place) in &self.hits {
            let link = &self.links[place as usize];
            self.as_at(scene, Stage::Travelled, link, time, |pairs, update| {
                pairs.report_crossing(update, link.colliders)
            });
        }
    }

    /// Runs callbacks with the link's bodies where they are at `time`, since a callback may judge by that.
    fn as_at<R>(
        &self,
        scene: &mut Scene,
        stage: Stage,
        link: &Link,
        time: Real,
        call: impl FnOnce(&mut Pairs, &mut Update) -> R,
    ) -> R {
        let paths = self.paths(scene.settings, stage);
        let present = link.bodies.map(|slot| {
            let body = scene.objects.bodies.at(slot).filter(|body| !body.body_type.is_fixed())?;
            let (pose, center) = (body.pose, body.center_of_mass);
            put(scene.objects, slot, paths.of(body, slot).pose_at(time));
            Some((slot, pose, center))
        });
        let Scene { objects, pairs, awake, settings, tasks, hooks, events, filter } = scene;
        let (hooks, events, filter) = (&mut **hooks, &mut **events, filter.as_deref_mut());
        let answer = call(pairs, &mut Update { objects, awake, settings, tasks, hooks, events, filter });
        for (slot, pose, center) in present.into_iter().flatten() {
            put(objects, slot, pose);
            objects.bodies[slot].center_of_mass = center;
        }
        answer
    }

    /// Moves the stopped bodies, and leaves as the fast colliders those that were carried.
    fn apply_stops(&mut self, scene: &mut Scene, stage: Stage) {
        let objects = &mut *scene.objects;
        let mut landings = std::mem::take(&mut self.landings);
        let paths = self.paths(scene.settings, stage);
        landings.extend(self.stopped.iter().map(|&slot| {
            let Stop { time, carrier } = self.stops[slot as usize];
            let hit = paths.of(&objects.bodies[slot], slot).pose_at(time);
            let last = if carrier == NO_SLOT { hit } else { paths.track(objects, carrier).carry(&hit, time) };
            (slot, [hit, last])
        }));
        self.trails.fast.clear();
        for (slot, [hit, last]) in landings.drain(..) {
            let stop = std::mem::replace(&mut self.stops[slot as usize], Stop::NONE);
            let body: &mut Body = &mut objects.bodies[slot];
            if stage == Stage::Travelled && body.ccd_active {
                // Otherwise every bounce would gain the speed of a fall that was not made.
                body.linvel -= self.trails.flights[slot as usize].gain * (1.0 - stop.time);
            }
            if last != hit {
                self.carried.push(slot);
                self.trails.starts[slot as usize] = hit;
                self.trails.flights[slot as usize].turn = ANG_ZERO;
                let is_swept = |slot: &&u32| objects.colliders[**slot].thickness().is_finite();
                self.trails.fast.extend(body.colliders.iter().filter(is_swept));
            }
            put(objects, slot, last);
            for place in 0..objects.bodies[slot].colliders.len() {
                objects.refit(objects.bodies[slot].colliders[place]);
            }
        }
        self.landings = landings;
        self.stopped.clear();
    }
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

//! After the solver: stopping what has gone into something that was not foreseen.
//!
//! A body is put back where it first touched, with its velocity, and the next update finds an ordinary contact there.
//! All that is jointed to it goes back to the same moment, so the joints stay shut.

use super::links::Role;
use super::path::{Stage, Stop};
use super::{Ccd, Scene, put};
use crate::arena::{NO_SLOT, grown_to};
use crate::joint::LINEAR_AXES;
use crate::math::{ANG_ZERO, Extremes, Real};
use crate::shape;

/// A stop can put a body in another's way. Chains of those are followed for this many bodies.
const MAX_ROUNDS: usize = 16;
/// By how many length units a stop may open a joint, unless that leaves under this share of the step.
const MAX_OPENING: Real = 0.02;
const MIN_SHORTENED_TIME: Real = 0.02;

impl Ccd {
    pub(super) fn find_stops(&mut self, scene: &mut Scene, stage: Stage) {
        self.find_solid_hits(scene, stage);
        for _ in 0..MAX_ROUNDS {
            for place in 0..self.hits.len() {
                let (time, link) = self.hits[place];
                self.take_hit(scene, stage, link, time);
            }
            let rerouted = std::mem::take(&mut self.rerouted);
            self.list_due(|link| {
                link.role == Role::Moving && link.bodies.iter().any(|&b| rerouted.contains(b))
            });
            self.rerouted = rerouted;
            self.rerouted.clear();
            if self.due.is_empty() {
                break;
            }
            self.find_hits(scene, stage);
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
            let (body, assembly) = (link.bodies[side], &mut self.assembly);
            let is_anchored = scene.objects.joints.list_assembly(&scene.objects.bodies, body, assembly);
            let goes_on = link.role == Role::Moving
                && !gives_way[1 - side]
                && !assembly.contains(link.bodies[1 - side]);
            let carrier = if goes_on && !is_anchored { link.colliders[1 - side] } else { NO_SLOT };
            let (time, assembly) = (self.last_time_shut(scene, stage, time), &self.assembly);
            if !self.stopped.contains(body) {
                self.assembly_ends.push(self.stopped.len() + assembly.len());
            }
            for &member in assembly.iter() {
                *grown_to(&mut self.stops, member, Stop::NONE) = Stop { time, carrier };
                self.stopped.insert(member);
                self.rerouted.insert(member);
            }
        }
    }

    /// Links are put back along chords, where they went along arcs. This is `time`, or as much sooner as it takes for
    /// that to open none of the assembly's joints.
    fn last_time_shut(&self, scene: &Scene, stage: Stage, mut time: Real) -> Real {
        let (objects, paths) = (&*scene.objects, self.paths(scene.settings, stage));
        for end in self.assembly.iter().flat_map(|&body| objects.joints.attached(body)) {
            let joint = &objects.joints[end.id];
            if !joint.desc.enabled || joint.desc.locked & LINEAR_AXES != LINEAR_AXES {
                continue;
            }
            let gap_at = |time: Real| {
                let [first, second] = [0, 1].map(|side| {
                    let (slot, anchor) = (joint.bodies[side], joint.desc.frames[side].translation);
                    objects.bodies.at(slot).map_or(anchor, |body| paths.of(body, slot).pose_at(time) * anchor)
                });
                first.distance(second)
            };
            let limit = gap_at(0.0).greater(gap_at(1.0)) + MAX_OPENING * scene.settings.length_unit;
            while time > MIN_SHORTENED_TIME && gap_at(time) > limit {
                time *= 0.5;
            }
        }
        time
    }

    /// Moves the stopped bodies, and leaves as the fast colliders those that were carried.
    pub(super) fn apply_stops(&mut self, scene: &mut Scene, stage: Stage) {
        let mut landings = std::mem::take(&mut self.landings);
        let (objects, paths) = (&*scene.objects, self.paths(scene.settings, stage));
        landings.extend(self.stopped.iter().map(|&slot| {
            let Stop { time, carrier } = self.stops[slot as usize];
            let hit = paths.of(&objects.bodies[slot], slot).pose_at(time);
            let last = if carrier == NO_SLOT { hit } else { paths.track(objects, carrier).carry(&hit, time) };
            (slot, [hit, last])
        }));
        let mut start = 0;
        for end in self.assembly_ends.drain(..).filter(|_| stage == Stage::Travelled) {
            let assembly = &landings[std::mem::replace(&mut start, end)..end];
            // Otherwise every stop would gain the speed of a fall that was not made.
            if let [(slot, _)] = *assembly {
                let (body, time) = (&mut scene.objects.bodies[slot], self.stops[slot as usize].time);
                if body.ccd_active {
                    body.linvel -= self.trails.flights[slot as usize].gain * (1.0 - time);
                }
                continue;
            }
            let (mut kinetic, mut lifted): (Real, Real) = (0.0, 0.0);
            for &(slot, [hit, _]) in assembly {
                let body = &scene.objects.bodies[slot];
                let fall = body.center_of_mass - hit * body.mass_properties.local_com;
                kinetic += body.kinetic_energy();
                lifted += (scene.gravity * (body.gravity_scale * body.mass()) + body.force).dot(fall);
            }
            // One factor for all keeps the velocities true to the joints.
            let share = if lifted > 0.0 { (1.0 - lifted / kinetic).greater(0.0).sqrt() } else { 1.0 };
            for &(slot, _) in assembly {
                let body = &mut scene.objects.bodies[slot];
                (body.linvel, body.angvel) = (body.linvel * share, body.angvel * share);
            }
        }
        self.trails.fast.clear();
        for (slot, [hit, last]) in landings.drain(..) {
            self.stops[slot as usize] = Stop::NONE;
            // At the edge of the range a path can overflow, though its ends do not.
            if !last.is_finite() {
                continue;
            }
            if last != hit {
                self.carried.push(slot);
                self.trails.starts[slot as usize] = hit;
                self.trails.flights[slot as usize].turn = ANG_ZERO;
                self.trails.add_solids(scene.objects, slot);
            }
            // The spin turns with the body. Left as it is, a rod's spin about its length could become one across it.
            let body = &mut scene.objects.bodies[slot];
            body.angvel = shape::turned_spin(last.rotation * body.pose.rotation.inverse(), body.angvel);
            put(scene.objects, slot, last);
            for place in 0..scene.objects.bodies[slot].colliders.len() {
                scene.objects.refit(scene.objects.bodies[slot].colliders[place]);
            }
        }
        self.landings = landings;
        self.stopped.clear();
    }
}

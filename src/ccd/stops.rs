//! After the solver: stopping bodies that have hit something for which they had no speculative contact.
//!
//! A body is put back where it first touched, with its velocity, and the next update finds an ordinary contact there.
//! All that is jointed to the body goes back to the same moment, so the joints stay closed.

use super::candidates::CandidateKind;
use super::path::{Stop, SweepPass};
use super::{Ccd, SweepContext, place_body};
use crate::arena::{NO_SLOT, grown_to};
use crate::joint::LINEAR_AXES;
use crate::math::{ANG_ZERO, Extremes, Real};
use crate::shape;

/// A stop can put a body in another's way. A chain of such stops is followed for this many bodies.
const MAX_ROUNDS: usize = 16;
/// How far a stop may open a joint, in length units.
const MAX_OPENING: Real = 0.02;
/// A stop is moved earlier for the sake of a joint only while its time is above this share of the step.
const MIN_SHORTENED_TIME: Real = 0.02;

impl Ccd {
    pub(super) fn find_stops(&mut self, context: &mut SweepContext, pass: SweepPass) {
        self.find_solid_hits(context, pass);
        for _ in 0..MAX_ROUNDS {
            for place in 0..self.hits.len() {
                let (time, candidate) = self.hits[place];
                self.take_hit(context, pass, candidate, time);
            }
            let rerouted = std::mem::take(&mut self.rerouted);
            self.list_due(|candidate| {
                candidate.kind == CandidateKind::Moving
                    && candidate.bodies.iter().any(|&b| rerouted.contains(b))
            });
            self.rerouted = rerouted;
            self.rerouted.clear();
            if self.due.is_empty() {
                break;
            }
            self.find_hits(context, pass);
        }
    }

    fn take_hit(&mut self, context: &mut SweepContext, pass: SweepPass, place: u32, time: Real) {
        let candidate = self.candidates[place as usize];
        if candidate.kind == CandidateKind::Moving
            && candidate.bodies.iter().any(|&body| self.rerouted.contains(body))
        {
            return;
        }
        let stopped_sides = candidate.stopped_sides(context.objects);
        let stops = [0, 1]
            .map(|side| stopped_sides[side] && time < Stop::of(&self.stops, candidate.bodies[side]).time);
        if stops == [false; 2] || !self.admits(context, pass, place, time) {
            return;
        }
        for side in (0..2).filter(|&side| stops[side]) {
            let (body, assembly) = (candidate.bodies[side], &mut self.assembly);
            let is_anchored = context.objects.joints.list_assembly(&context.objects.bodies, body, assembly);
            let goes_on = candidate.kind == CandidateKind::Moving
                && !stopped_sides[1 - side]
                && !assembly.contains(candidate.bodies[1 - side]);
            let carrier = if goes_on && !is_anchored { candidate.colliders[1 - side] } else { NO_SLOT };
            let (time, assembly) = (self.time_with_joints_closed(context, pass, time), &self.assembly);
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

    /// Jointed bodies are put back along chords, though they moved along arcs, which can open their joints. Returns
    /// `time`, or an earlier time at which none of the assembly's joints opens.
    fn time_with_joints_closed(&self, context: &SweepContext, pass: SweepPass, mut time: Real) -> Real {
        let (objects, paths) = (&*context.objects, self.paths(context.settings, pass));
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
            let limit = gap_at(0.0).greater(gap_at(1.0)) + MAX_OPENING * context.settings.length_unit;
            while time > MIN_SHORTENED_TIME && gap_at(time) > limit {
                time *= 0.5;
            }
        }
        time
    }

    /// Moves the stopped bodies. The colliders of those that were carried become the fast list.
    pub(super) fn apply_stops(&mut self, context: &mut SweepContext, pass: SweepPass) {
        let mut stop_poses = std::mem::take(&mut self.stop_poses);
        let (objects, paths) = (&*context.objects, self.paths(context.settings, pass));
        stop_poses.extend(self.stopped.iter().map(|&slot| {
            let Stop { time, carrier } = self.stops[slot as usize];
            let hit = paths.of(&objects.bodies[slot], slot).pose_at(time);
            let last = if carrier == NO_SLOT {
                hit
            } else {
                paths.collider_motion(objects, carrier).carry(&hit, time)
            };
            (slot, [hit, last])
        }));
        let mut start = 0;
        for end in self.assembly_ends.drain(..).filter(|_| pass == SweepPass::Solved) {
            let assembly = &stop_poses[std::mem::replace(&mut start, end)..end];
            // Takes back what gravity added after the hit, or every stop would gain the speed of a fall that was not
            // made.
            if let [(slot, _)] = *assembly {
                let (body, time) = (&mut context.objects.bodies[slot], self.stops[slot as usize].time);
                if body.ccd_active {
                    body.linvel -= self.sweeps.fast_motions[slot as usize].gain * (1.0 - time);
                }
                continue;
            }
            let (mut kinetic, mut work): (Real, Real) = (0.0, 0.0);
            for &(slot, [hit, _]) in assembly {
                let body = &context.objects.bodies[slot];
                let fall = body.center_of_mass - hit * body.mass_properties.local_com;
                kinetic += body.kinetic_energy();
                work += (context.gravity * (body.gravity_scale * body.mass()) + body.force).dot(fall);
            }
            // One factor for the whole assembly keeps the velocities consistent with the joints.
            let share = if work > 0.0 { (1.0 - work / kinetic).greater(0.0).sqrt() } else { 1.0 };
            for &(slot, _) in assembly {
                let body = &mut context.objects.bodies[slot];
                (body.linvel, body.angvel) = (body.linvel * share, body.angvel * share);
            }
        }
        self.sweeps.fast.clear();
        for (slot, [hit, last]) in stop_poses.drain(..) {
            self.stops[slot as usize] = Stop::NONE;
            // At the edge of the floating-point range a path can overflow, though its ends do not.
            if !last.is_finite() {
                continue;
            }
            if last != hit {
                self.carried.push(slot);
                self.sweeps.starts[slot as usize] = hit;
                self.sweeps.fast_motions[slot as usize].turn = ANG_ZERO;
                self.sweeps.add_solids(context.objects, slot);
            }
            // The spin turns with the body. Left as it is, a rod's spin about its length could become one across it.
            let body = &mut context.objects.bodies[slot];
            body.angvel = shape::rotated_angvel(last.rotation * body.pose.rotation.inverse(), body.angvel);
            place_body(context.objects, slot, last);
            for place in 0..context.objects.bodies[slot].colliders.len() {
                context.objects.refit(context.objects.bodies[slot].colliders[place]);
            }
        }
        self.stop_poses = stop_poses;
        self.stopped.clear();
    }
}

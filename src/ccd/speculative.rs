//! Before the solver: giving each fast collider the contact that it is about to make.
//!
//! The present velocities are swept to the first touch, and the contact is made there, so it has that normal. The
//! solver then meets it within the step like any other, with the body's joints and at no loss of travel. A free body's
//! path bends at the touch, as a point mass's would, and is swept on to find the next.

use super::candidates::{CandidatePair, Role};
use super::path::{Leg, Stage};
use super::{Ccd, SweepContext, sweeps};
use crate::arena::grown_to;
use crate::math::{self, ANG_ZERO, DIM, Extremes, Pose, Real, Vector, inverse_or_zero};
use crate::narrow_phase::{Arrival, SpeculativeContact};

/// How many straight pieces a foreseen path may have.
const MAX_LEGS: usize = 8;
/// The share of its thickness by which a collider may be off a path that is known to be clear. A leg starts no deeper in
/// anything, or leg after leg could work its way through a wall.
const MAX_DEPTH: Real = 0.1;

/// Two colliders that are expected to touch.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    candidate: CandidatePair,
    contact: SpeculativeContact,
    leg: usize,
    time: Real,
    /// Of the bodies, at that time.
    poses: [Pose; 2],
    /// Whose path it bends.
    bends: [bool; 2],
    /// Whether the solver then gave it an impulse.
    happened: bool,
}

impl Ccd {
    /// The share of `dt` after which the present velocities lead to the first hit.
    pub fn first_hit(&mut self, context: &mut SweepContext) -> Option<Real> {
        self.look_ahead(context);
        self.find_solid_hits(context, Stage::Ahead);
        self.forget_hunters();
        (0..self.hits.len()).find_map(|place| {
            let (time, candidate) = self.hits[place];
            self.admits(context, Stage::Ahead, candidate, time).then_some(time)
        })
    }

    /// Adds the contacts. [`Self::conclude`] must follow the solver.
    pub fn add_speculative_contacts(&mut self, context: &mut SweepContext) {
        self.look_ahead(context);
        self.clear.clear();
        for &slot in &self.sweeps.fast {
            self.clear.insert(slot);
            let parent = context.objects.colliders[slot].parent;
            let (body, dt) = (&context.objects.bodies[parent], context.settings.dt);
            *grown_to(&mut self.expected, parent, (Vector::ZERO, ANG_ZERO)) =
                (body.center_of_mass + body.linvel * dt, body.angvel * dt);
        }
        for leg in 0..MAX_LEGS {
            if self.sweeps.fast.is_empty() {
                break;
            }
            self.find_solid_hits(context, Stage::Ahead);
            self.list_neighbours(context, leg + 1 < MAX_LEGS);
            let first = self.meetings.len();
            for place in 0..self.hits.len() {
                let (time, candidate) = self.hits[place];
                self.candidates[candidate as usize]
                    .colliders
                    .into_iter()
                    .for_each(|slot| _ = self.clear.remove(slot));
                self.meet(context, candidate, leg, time);
            }
            self.bend_paths(context, first);
        }
        self.straighten();
    }

    /// After the solver: leaves as clear only the fast colliders that went the way which was swept for them.
    pub(super) fn check_expectations(&mut self, context: &SweepContext) {
        for &slot in &self.sweeps.fast {
            if self.clear.contains(slot) {
                let collider = &context.objects.colliders[slot];
                let (body, (center, turn)) =
                    (&context.objects.bodies[collider.parent], self.expected[collider.parent as usize]);
                // A tumbling body's axis wanders, by up to the square of its turn.
                let wander = if DIM == 3 { 0.5 * math::ang_dot(turn, turn) } else { 0.0 };
                let swing = sweeps::angle(self.sweeps.flights[collider.parent as usize].turn - turn) + wander;
                let error =
                    center.distance(body.center_of_mass) + swing * sweeps::arm(collider, body.center_of_mass);
                if error > MAX_DEPTH * sweeps::leeway(collider, context.settings)
                    || !body.ccd_active
                    || self.bent.contains(collider.parent)
                {
                    self.clear.remove(slot);
                }
            }
        }
    }

    /// Lists the bodies whose paths come near each other's. When one bends, the other waits for the next round, since it
    /// may now meet that one before whatever it was going to hit.
    fn list_neighbours(&mut self, context: &SweepContext, may_wait: bool) {
        let mut neighbours = std::mem::take(&mut self.neighbours);
        neighbours.clear();
        let paths = self.paths(context.settings, Stage::Ahead);
        for candidate in self.candidates.iter().filter(|candidate| may_wait && candidate.role == Role::Moving)
        {
            let [first, second] = candidate.colliders.map(|slot| paths.track(context.objects, slot));
            if first.passes_near(&second) && second.passes_near(&first) {
                neighbours.extend([candidate.bodies, [candidate.bodies[1], candidate.bodies[0]]]);
            }
        }
        neighbours.sort_unstable();
        self.neighbours = neighbours;
    }

    fn look_ahead(&mut self, context: &SweepContext) {
        self.sweeps.look_ahead(context.objects, context.awake, context.settings, context.tasks);
    }

    fn meet(&mut self, context: &mut SweepContext, place: u32, leg: usize, time: Real) {
        let candidate = self.candidates[place as usize];
        let moving = &candidate.bodies[..1 + usize::from(candidate.role == Role::Moving)];
        if moving.iter().any(|&body| self.waiting.contains(body)) {
            return moving
                .iter()
                .filter(|&&body| !self.rerouted.contains(body))
                .for_each(|&body| _ = self.waiting.insert(body));
        }
        let paths = self.paths(context.settings, Stage::Ahead);
        let tracks = candidate.colliders.map(|slot| paths.track(context.objects, slot));
        let velocity = tracks[0].velocity() - tracks[1].velocity();
        // What a collider meets at nearly the same time as its first hit is part of that.
        let is_late = |side: usize| {
            let first =
                self.first_touches.get(candidate.colliders[side] as usize).copied().unwrap_or(Real::MAX);
            (time - first) * velocity.length() > context.settings.prediction_distance()
        };
        if is_late(0) || candidate.role == Role::Moving && is_late(1) {
            return;
        }
        let arrival = Arrival {
            starts: tracks.each_ref().map(|track| track.collider.pose),
            shifts: tracks.each_ref().map(|track| track.body_at(time).1),
            turns: candidate.bodies.map(|slot| {
                let body = context.objects.bodies.at(slot).filter(|body| body.is_awake());
                body.map_or(ANG_ZERO, |body| body.angvel * (context.settings.dt * time))
            }),
            lookahead: (velocity.length() + tracks[0].swing()) * (1.0 - time),
        };
        let max_depth = MAX_DEPTH * sweeps::leeway(tracks[0].collider, context.settings);
        let poses = tracks.each_ref().map(|track| track.body_at(time).0);
        let Some(contact) = super::as_at(context, candidate.bodies, poses, |pairs, update| {
            pairs.add_speculative_contact(update, candidate.colliders, &arrival)
        }) else {
            return;
        };
        let mut bends = [false; 2];
        for side in (0..2).filter(|&side| contact.yields[side]) {
            let first = grown_to(&mut self.first_touches, candidate.colliders[side], Real::MAX);
            *first = first.lesser(time);
            let body = candidate.bodies[side];
            let is_free = context.objects.joints.attached(body).is_empty();
            bends[side] = is_free && self.rerouted.insert(body) && contact.gap > -max_depth;
        }
        for side in (0..2).filter(|&side| bends[side]) {
            let start = self.neighbours.partition_point(|pair| pair[0] < candidate.bodies[side]);
            let near = self.neighbours[start..].iter().take_while(|pair| pair[0] == candidate.bodies[side]);
            near.filter(|pair| !self.rerouted.contains(pair[1]))
                .for_each(|pair| _ = self.waiting.insert(pair[1]));
        }
        self.meetings.push(Meeting { candidate, contact, leg, time, poses, bends, happened: false });
    }

    /// Starts a new leg for each body that the meetings from `first` on deflect, and leaves those as the fast ones.
    fn bend_paths(&mut self, context: &SweepContext, first: usize) {
        self.sweeps.fast.clear();
        self.rerouted.clear();
        self.waiting.iter().for_each(|&body| self.sweeps.add_solids(context.objects, body));
        self.waiting.clear();
        for place in first..self.meetings.len() {
            let Meeting { candidate, contact, time, poses, bends, .. } = self.meetings[place];
            let paths = self.paths(context.settings, Stage::Ahead);
            let velocities = candidate.colliders.map(|slot| paths.track(context.objects, slot).velocity());
            let weights = [0, 1].map(|side| {
                let leg = self.legs.get(candidate.bodies[side] as usize).copied().flatten();
                let is_blocked =
                    leg.is_some_and(|leg| leg.blocked.dot(contact.normal) * [-1.0, 1.0][side] > 0.9);
                let body = context
                    .objects
                    .bodies
                    .at(candidate.bodies[side])
                    .filter(|_| contact.yields[side] && !is_blocked);
                body.map_or(0.0, |body| body.mass_properties.inv_mass)
            });
            self.meetings[place].bends = [0, 1].map(|side| bends[side] && weights[side] > 0.0);
            let closing = contact.normal.dot(velocities[0] - velocities[1]).greater(0.0);
            let impulse = contact.normal
                * (closing * (1.0 + contact.restitution) * inverse_or_zero(weights[0] + weights[1]));
            for side in 0..2 {
                if let Some(first) = self.first_touches.get_mut(candidate.colliders[side] as usize) {
                    *first = Real::MAX;
                }
                if self.meetings[place].bends[side] {
                    let velocity = velocities[side] + impulse * (weights[side] * [-1.0, 1.0][side]);
                    let rests = weights[1 - side] == 0.0 && contact.restitution == 0.0;
                    let blocked = if rests { contact.normal * [1.0, -1.0][side] } else { Vector::ZERO };
                    self.start_leg(
                        candidate.bodies[side],
                        Leg { velocity, blocked, ..Leg::starting(time, poses[side]) },
                    );
                    self.sweeps.add_solids(context.objects, candidate.bodies[side]);
                }
            }
        }
    }

    fn start_leg(&mut self, body: u32, leg: Leg) {
        *grown_to(&mut self.legs, body, None) = Some(leg);
        self.bent.insert(body);
    }

    pub(super) fn straighten(&mut self) {
        self.bent.iter().for_each(|&body| self.legs[body as usize] = None);
        self.bent.clear();
    }

    /// After the solver: reports the contacts that were made, and bends the paths that are left to sweep at those.
    pub(super) fn conclude(&mut self, context: &mut SweepContext) {
        if self.meetings.is_empty() {
            return;
        }
        context.pairs.restore_speculative();
        for meeting in &mut self.meetings {
            meeting.happened =
                super::as_at(context, meeting.candidate.bodies, meeting.poses, |pairs, update| {
                    pairs.confirm_contact(update, &meeting.contact)
                });
        }
        context.pairs.drop_unmet(context.objects);
        let (mut meetings, mut fast) =
            (std::mem::take(&mut self.meetings), std::mem::take(&mut self.sweeps.fast));
        std::mem::swap(&mut self.sweeps.fast, &mut self.spare);
        for leg in meetings.chunk_by(|a, b| a.leg == b.leg) {
            let bends = || {
                let sides = leg
                    .iter()
                    .filter(|meeting| meeting.happened)
                    .flat_map(|meeting| [(meeting, 0), (meeting, 1)]);
                sides.filter(|&(meeting, side)| meeting.bends[side]).map(|(meeting, side)| {
                    (meeting.candidate.bodies[side], meeting.time, meeting.poses[side])
                })
            };
            self.sweeps.fast.clear();
            for (body, time, pose) in bends() {
                if !self.bent.contains(body) {
                    self.start_leg(body, Leg::starting(0.0, self.sweeps.starts[body as usize]));
                }
                self.legs[body as usize].iter_mut().for_each(|leg| leg.finish = Some((time, pose)));
                self.sweeps.fast.extend(&context.objects.bodies[body].colliders);
            }
            self.find_candidates(context, Stage::Finished);
            self.report_crossings(context, Stage::Finished);
            bends().for_each(|(body, time, pose)| self.start_leg(body, Leg::starting(time, pose)));
        }
        // A body that has come back to its start may still have gone far.
        for &body in self.bent.iter() {
            fast.extend(&context.objects.bodies[body].colliders);
        }
        fast.sort_unstable();
        fast.dedup();
        meetings.clear();
        (self.meetings, self.spare) = (meetings, std::mem::replace(&mut self.sweeps.fast, fast));
    }
}

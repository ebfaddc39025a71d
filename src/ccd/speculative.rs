//! Before the solver: giving each fast collider a speculative contact for the impact that it is about to have.
//!
//! The present velocities are swept to the first time of impact, and the contact is made there, so it has the normal of
//! the impact. The solver then treats it like any other contact, together with the body's joints and at no loss of
//! travel. A body without joints is deflected at the impact, as a point mass would be, and swept on to the next.

use super::candidates::{CandidateKind, CandidatePair};
use super::path::{PathSegment, SweepPass};
use super::{Ccd, SweepContext, sweeps};
use crate::arena::grown_to;
use crate::math::{self, ANG_ZERO, DIM, Extremes, Pose, Real, Vector, inverse_or_zero};
use crate::narrow_phase::{ImpactMotion, SpeculativeContact};

/// How many straight segments a predicted path may have.
const MAX_SEGMENTS: usize = 8;
/// The share of its thickness by which a collider may be off a path that is known to be unobstructed. A segment starts
/// no deeper in anything, or successive segments could work their way through a wall.
const MAX_DEPTH: Real = 0.1;

/// Two colliders that are expected to touch.
#[derive(Clone, Copy)]
pub(super) struct PredictedImpact {
    candidate: CandidatePair,
    contact: SpeculativeContact,
    segment: usize,
    time: Real,
    /// The bodies' poses at `time`.
    poses: [Pose; 2],
    /// For each side, whether the impact deflects its path.
    deflects: [bool; 2],
    /// For each side, whether it is too deep for a new segment. The rest of its path then leads through the obstacle.
    stalls: [bool; 2],
    /// Whether the solver then gave it an impulse.
    happened: bool,
}

impl Ccd {
    /// The share of `dt` after which the present velocities lead to the first hit.
    pub fn first_hit(&mut self, context: &mut SweepContext) -> Option<Real> {
        self.look_ahead(context);
        self.find_solid_hits(context, SweepPass::Predicted);
        self.clear_swept_bvh();
        (0..self.hits.len()).find_map(|place| {
            let (time, candidate) = self.hits[place];
            self.admits(context, SweepPass::Predicted, candidate, time).then_some(time)
        })
    }

    /// Adds the speculative contacts. [`Self::confirm_speculative_contacts`] must follow the solver.
    pub fn add_speculative_contacts(&mut self, context: &mut SweepContext) {
        self.look_ahead(context);
        self.unobstructed.clear();
        for &slot in &self.sweeps.fast {
            self.unobstructed.insert(slot);
            let parent = context.objects.colliders[slot].parent;
            let (body, dt) = (&context.objects.bodies[parent], context.settings.dt);
            *grown_to(&mut self.expected, parent, (Vector::ZERO, ANG_ZERO)) =
                (body.center_of_mass + body.linvel * dt, body.angvel * dt);
        }
        for segment in 0..MAX_SEGMENTS {
            if self.sweeps.fast.is_empty() {
                break;
            }
            self.find_solid_hits(context, SweepPass::Predicted);
            self.list_neighbours(context, segment + 1 < MAX_SEGMENTS);
            let first = self.impacts.len();
            for place in 0..self.hits.len() {
                let (time, candidate) = self.hits[place];
                self.candidates[candidate as usize]
                    .colliders
                    .into_iter()
                    .for_each(|slot| _ = self.unobstructed.remove(slot));
                self.predict_impact(context, candidate, segment, time);
            }
            self.deflect_paths(context, first);
        }
        self.clear_segments();
    }

    /// After the solver: keeps in `unobstructed` only the fast colliders that followed their predicted paths.
    pub(super) fn check_predictions(&mut self, context: &SweepContext) {
        for &slot in &self.sweeps.fast {
            if self.unobstructed.contains(slot) {
                let collider = &context.objects.colliders[slot];
                let (body, (center, turn)) =
                    (&context.objects.bodies[collider.parent], self.expected[collider.parent as usize]);
                // A tumbling body's axis wanders, by up to the square of its turn.
                let wander = if DIM == 3 { 0.5 * math::ang_dot(turn, turn) } else { 0.0 };
                let swing =
                    sweeps::angle(self.sweeps.fast_motions[collider.parent as usize].turn - turn) + wander;
                let error =
                    center.distance(body.center_of_mass) + swing * sweeps::arm(collider, body.center_of_mass);
                if error > MAX_DEPTH * sweeps::sweep_threshold(collider, context.settings)
                    || !body.ccd_active
                    || self.deflected.contains(collider.parent)
                {
                    self.unobstructed.remove(slot);
                }
            }
        }
    }

    /// Lists the pairs of bodies whose paths come near each other. When one is deflected, the other is deferred to the
    /// next round, since it may now hit the deflected body before whatever it was going to hit.
    fn list_neighbours(&mut self, context: &SweepContext, may_defer: bool) {
        let mut neighbours = std::mem::take(&mut self.neighbours);
        neighbours.clear();
        let paths = self.paths(context.settings, SweepPass::Predicted);
        for candidate in
            self.candidates.iter().filter(|candidate| may_defer && candidate.kind == CandidateKind::Moving)
        {
            let [first, second] =
                candidate.colliders.map(|slot| paths.collider_motion(context.objects, slot));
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

    fn predict_impact(&mut self, context: &mut SweepContext, place: u32, segment: usize, time: Real) {
        let candidate = self.candidates[place as usize];
        let moving = &candidate.bodies[..1 + usize::from(candidate.kind == CandidateKind::Moving)];
        if moving.iter().any(|&body| self.stalled.contains(body)) {
            return;
        }
        if moving.iter().any(|&body| self.deferred.contains(body)) {
            return moving
                .iter()
                .filter(|&&body| !self.rerouted.contains(body))
                .for_each(|&body| _ = self.deferred.insert(body));
        }
        let paths = self.paths(context.settings, SweepPass::Predicted);
        let motions = candidate.colliders.map(|slot| paths.collider_motion(context.objects, slot));
        let velocity = motions[0].velocity() - motions[1].velocity();
        // Impacts at nearly the same time as a collider's first one count as part of it. Later ones are skipped.
        let is_late = |side: usize| {
            let first =
                self.first_impacts.get(candidate.colliders[side] as usize).copied().unwrap_or(Real::MAX);
            (time - first) * velocity.length() > context.settings.prediction_distance()
        };
        if is_late(0) || candidate.kind == CandidateKind::Moving && is_late(1) {
            return;
        }
        let impact_motion = ImpactMotion {
            starts: motions.each_ref().map(|motion| motion.collider.pose),
            shifts: motions.each_ref().map(|motion| motion.body_at(time).1),
            turns: candidate.bodies.map(|slot| {
                let body = context.objects.bodies.at(slot).filter(|body| body.is_awake());
                body.map_or(ANG_ZERO, |body| body.angvel * (context.settings.dt * time))
            }),
            lookahead: (velocity.length() + motions[0].swing()) * (1.0 - time),
        };
        let max_depth = MAX_DEPTH * sweeps::sweep_threshold(motions[0].collider, context.settings);
        let poses = motions.each_ref().map(|motion| motion.body_at(time).0);
        let Some(contact) = super::with_bodies_at(context, candidate.bodies, poses, |pairs, update| {
            pairs.add_speculative_contact(update, candidate.colliders, &impact_motion)
        }) else {
            return;
        };
        let [mut deflects, mut stalls] = [[false; 2]; 2];
        for side in (0..2).filter(|&side| contact.yields[side]) {
            let first = grown_to(&mut self.first_impacts, candidate.colliders[side], Real::MAX);
            *first = first.lesser(time);
            let body = candidate.bodies[side];
            let is_free = context.objects.joints.attached(body).is_empty();
            if is_free && self.rerouted.insert(body) {
                deflects[side] = contact.gap > -max_depth;
                stalls[side] = !deflects[side];
            }
        }
        for side in (0..2).filter(|&side| deflects[side]) {
            let start = self.neighbours.partition_point(|pair| pair[0] < candidate.bodies[side]);
            let near = self.neighbours[start..].iter().take_while(|pair| pair[0] == candidate.bodies[side]);
            near.filter(|pair| !self.rerouted.contains(pair[1]))
                .for_each(|pair| _ = self.deferred.insert(pair[1]));
        }
        self.impacts.push(PredictedImpact {
            candidate,
            contact,
            segment,
            time,
            poses,
            deflects,
            stalls,
            happened: false,
        });
    }

    /// Starts a new segment for each body that the impacts from index `first` on deflect. The colliders of those bodies
    /// and of the deferred ones become the fast list.
    fn deflect_paths(&mut self, context: &SweepContext, first: usize) {
        self.sweeps.fast.clear();
        self.rerouted.clear();
        self.deferred.iter().for_each(|&body| self.sweeps.add_solids(context.objects, body));
        self.deferred.clear();
        for place in first..self.impacts.len() {
            let PredictedImpact { candidate, contact, time, poses, deflects, stalls, .. } =
                self.impacts[place];
            (0..2)
                .filter(|&side| stalls[side])
                .for_each(|side| _ = self.stalled.insert(candidate.bodies[side]));
            let paths = self.paths(context.settings, SweepPass::Predicted);
            let velocities =
                candidate.colliders.map(|slot| paths.collider_motion(context.objects, slot).velocity());
            let weights = [0, 1].map(|side| {
                let segment = self.segments.get(candidate.bodies[side] as usize).copied().flatten();
                let is_blocked = segment
                    .is_some_and(|segment| segment.blocked.dot(contact.normal) * [-1.0, 1.0][side] > 0.9);
                let body = context
                    .objects
                    .bodies
                    .at(candidate.bodies[side])
                    .filter(|_| contact.yields[side] && !is_blocked);
                body.map_or(0.0, |body| body.mass_properties.inv_mass)
            });
            self.impacts[place].deflects = [0, 1].map(|side| deflects[side] && weights[side] > 0.0);
            let closing = contact.normal.dot(velocities[0] - velocities[1]).greater(0.0);
            let impulse = contact.normal
                * (closing * (1.0 + contact.restitution) * inverse_or_zero(weights[0] + weights[1]));
            for side in 0..2 {
                if let Some(first) = self.first_impacts.get_mut(candidate.colliders[side] as usize) {
                    *first = Real::MAX;
                }
                if self.impacts[place].deflects[side] {
                    let velocity = velocities[side] + impulse * (weights[side] * [-1.0, 1.0][side]);
                    let rests = weights[1 - side] == 0.0 && contact.restitution == 0.0;
                    let blocked = if rests { contact.normal * [1.0, -1.0][side] } else { Vector::ZERO };
                    self.start_segment(
                        candidate.bodies[side],
                        PathSegment { velocity, blocked, ..PathSegment::starting(time, poses[side]) },
                    );
                    self.sweeps.add_solids(context.objects, candidate.bodies[side]);
                }
            }
        }
    }

    fn start_segment(&mut self, body: u32, segment: PathSegment) {
        *grown_to(&mut self.segments, body, None) = Some(segment);
        self.deflected.insert(body);
    }

    pub(super) fn clear_segments(&mut self) {
        self.deflected.iter().for_each(|&body| self.segments[body as usize] = None);
        self.deflected.clear();
        self.stalled.clear();
    }

    /// After the solver: reports the speculative contacts that applied an impulse, and deflects at them the paths that
    /// remain to be swept.
    pub(super) fn confirm_speculative_contacts(&mut self, context: &mut SweepContext) {
        if self.impacts.is_empty() {
            return;
        }
        context.pairs.restore_speculative();
        for impact in &mut self.impacts {
            impact.happened =
                super::with_bodies_at(context, impact.candidate.bodies, impact.poses, |pairs, update| {
                    pairs.confirm_contact(update, &impact.contact)
                });
        }
        context.pairs.drop_unused_speculative(context.objects);
        let (mut impacts, mut fast) =
            (std::mem::take(&mut self.impacts), std::mem::take(&mut self.sweeps.fast));
        std::mem::swap(&mut self.sweeps.fast, &mut self.spare);
        for segment in impacts.chunk_by(|a, b| a.segment == b.segment) {
            let deflects = || {
                let sides = segment
                    .iter()
                    .filter(|impact| impact.happened)
                    .flat_map(|impact| [(impact, 0), (impact, 1)]);
                sides
                    .filter(|&(impact, side)| impact.deflects[side])
                    .map(|(impact, side)| (impact.candidate.bodies[side], impact.time, impact.poses[side]))
            };
            self.sweeps.fast.clear();
            for (body, time, pose) in deflects() {
                if !self.deflected.contains(body) {
                    self.start_segment(body, PathSegment::starting(0.0, self.sweeps.starts[body as usize]));
                }
                self.segments[body as usize]
                    .iter_mut()
                    .for_each(|segment| segment.finish = Some((time, pose)));
                self.sweeps.fast.extend(&context.objects.bodies[body].colliders);
            }
            self.find_candidates(context, SweepPass::EarlierSegment);
            self.report_crossings(context, SweepPass::EarlierSegment);
            deflects()
                .for_each(|(body, time, pose)| self.start_segment(body, PathSegment::starting(time, pose)));
        }
        // A body that has come back to its start may still have gone far.
        for &body in self.deflected.iter() {
            fast.extend(&context.objects.bodies[body].colliders);
        }
        fast.sort_unstable();
        fast.dedup();
        impacts.clear();
        (self.impacts, self.spare) = (impacts, std::mem::replace(&mut self.sweeps.fast, fast));
    }
}

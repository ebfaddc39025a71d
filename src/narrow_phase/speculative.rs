//! Speculative contacts: contacts that a sweep expects later in the step.
//!
//! Their patches are made with the colliders placed at the time of impact. The solver starts from the present poses, so
//! it gets the patches linearised about the impact: with the lever arms r that they have there, and the gaps
//!
//! ```text
//! g₀ = g - n · (Δx₂ + θ₂ × r₂ - Δx₁ - θ₁ × r₁)
//! ```
//!
//! where Δx and θ are the translation and rotation up to the impact. A collision start is reported only once the
//! contact has applied an impulse.

use super::adjacent::ContactContext;
use super::{Actions, Pairs, RecycleState, State, Update};
use crate::contact::{self, ContactEdge, MAX_POINTS, OneWayState, Patch, PatchPoint};
use crate::math::{AngVector, Extremes, Pose, Real, Vector, spin_cross};
use crate::objects::Objects;

/// Two normals belong to the same contact if their cosine is above this.
const SAME_CONTACT: Real = 0.999;

/// How two colliders move from the start of the step to their time of impact.
pub struct ImpactMotion {
    /// Their poses at the start of the step.
    pub starts: [Pose; 2],
    /// The translations of their bodies' centres of mass, and the rotations about those centres.
    pub shifts: [Vector; 2],
    pub turns: [AngVector; 2],
    /// How far they could still close in the rest of the step.
    pub lookahead: Real,
}

/// A speculative contact as CCD sees it, in the caller's order of the colliders.
#[derive(Clone, Copy)]
pub struct SpeculativeContact {
    pair: u32,
    /// Out of the first collider.
    pub normal: Vector,
    pub gap: Real,
    pub restitution: Real,
    pub yields: [bool; 2],
}

/// A patch's geometry at the time of impact, saved before linearising overwrites it.
pub(super) struct SavedGeometry {
    pair: u32,
    place: usize,
    points: [PatchPoint<Real>; MAX_POINTS],
    gaps: [Real; MAX_POINTS],
    slides: [bool; 2],
}

/// Whether `old` has the normal of `new`, and a point within `distance` of each of its points.
fn covers(old: &Patch, new: &Patch, distance: Real) -> bool {
    let is_near = |a: &PatchPoint<Real>, b: &PatchPoint<Real>| {
        (0..2).any(|side| a.anchors[side].vector().distance(b.anchors[side].vector()) <= distance)
    };
    let is_held = |point| old.points[..old.solver_count as usize].iter().any(|other| is_near(point, other));
    old.normal().dot(new.normal()) > SAME_CONTACT && new.points[..new.count as usize].iter().all(is_held)
}

impl Pairs {
    /// Gives two colliders, which are placed at their time of impact, the contact that they have there. `None` if they
    /// pass through each other.
    pub fn add_speculative_contact(
        &mut self,
        update: &mut Update,
        colliders: [u32; 2],
        motion: &ImpactMotion,
    ) -> Option<SpeculativeContact> {
        let slot = self.permitted_pair(update, colliders)?;
        let (pair, objects, settings) = (self.pairs[slot as usize], update.objects, update.settings);
        let sides = if pair.colliders == colliders { [0, 1] } else { [1, 0] };
        let placed = pair.colliders.map(|collider| &objects.colliders[collider]);
        // Only in a convex pair do the points that touch later share the plane of the first.
        let are_convex = placed.iter().all(|collider| collider.shape_ref().as_convex().is_some());
        self.measure_trial(update, slot, if are_convex { motion.lookahead } else { 0.0 });
        let nearest =
            |patch: &&Patch| patch.gaps[..patch.count as usize].iter().copied().fold(Real::MAX, Real::lesser);
        let solid = self.trial.iter().filter(|patch| patch.solver_count > 0);
        let first = solid.min_by(|a, b| nearest(a).total_cmp(&nearest(b)))?;
        let (normal, gap, restitution) = (first.normal(), nearest(&first), first.surface.restitution);

        let (old, near) = (&self.patches[slot as usize], 0.05 * placed[0].reach.lesser(placed[1].reach));
        self.trial.retain(|new| new.count > 0 && !old.iter().any(|old| covers(old, new, near)));
        if pair.actions.contains(Actions::MODIFY_CONTACTS) {
            pair.run_modify_hook(update, &mut self.trial);
        }
        let is_solid = self.trial.iter().any(|patch| patch.solver_count > 0);
        for mut patch in self.trial.drain(..).filter(|patch| patch.one_way != OneWayState::Passing) {
            let Patch { points, gaps, slides, .. } = patch;
            let mut is_ahead = true;
            for (point, gap) in patch.points[..patch.solver_count as usize].iter_mut().zip(&mut patch.gaps) {
                let before = *gap;
                for side in (0..2).filter(|&side| !pair.body_types[side].is_fixed()) {
                    let (own, outwards) = (sides[side], patch.surface.normal.vector() * [-1.0, 1.0][side]);
                    let place = placed[side].pose * point.anchors[side].vector();
                    let swing = spin_cross(
                        motion.turns[own],
                        place - objects.bodies[pair.bodies[side]].center_of_mass,
                    );
                    point.anchors[side] =
                        motion.starts[own].inverse_transform_point(place - motion.shifts[own]).into();
                    point.offset -= outwards.dot(swing);
                    *gap -= outwards.dot(motion.shifts[own] + swing);
                }
                // After a deflection, the pose at the start of the step may lie behind the contact plane.
                is_ahead &= *gap
                    > before.lesser(0.0) - settings.normalized_allowed_linear_error * settings.length_unit;
            }
            if is_ahead {
                patch.slides = [true; 2];
                let place = self.patches[slot as usize].len();
                self.saved_geometry.push(SavedGeometry { pair: slot, place, points, gaps, slides });
                self.patches[slot as usize].push(patch);
            }
        }

        let (pair, patches) = (&mut self.pairs[slot as usize], &self.patches[slot as usize]);
        // A deflected sleeper's pair counts as refreshed from here on, or waking it would replace these patches. It
        // has no contact edge yet.
        if self.active.insert(slot) {
            pair.state.remove(State::PUSHING);
        }
        pair.state.remove(State::STALE | State::DISTURBED);
        pair.recycle = RecycleState::new(placed[0], placed[1], -1.0);
        pair.plain_points = contact::plain_points(patches);
        let normal = if sides[0] == 0 { normal } else { -normal };
        let speculative = SpeculativeContact {
            pair: slot,
            normal,
            gap,
            restitution,
            yields: sides.map(|side| pair.yields[side]),
        };
        if !patches.iter().any(|patch| patch.solver_count > 0) {
            return is_solid.then_some(speculative);
        }
        pair.state.set(State::DRIVEN, patches.iter().any(Patch::is_driven));
        pair.state.set(
            State::UNCONFIRMED,
            !pair.state.contains(State::TOUCHING) || pair.state.contains(State::UNCONFIRMED),
        );
        pair.state |= State::TOUCHING;
        self.speculative_pairs.insert(slot);
        Some(speculative)
    }

    /// Leaves in `trial` the patches that a pair would have now, with the margin widened by `lookahead`.
    pub(super) fn measure_trial(&mut self, update: &Update, slot: u32, lookahead: Real) {
        let (mut pair, patches) = (self.pairs[slot as usize], &mut self.trial);
        patches.clear();
        let user_data = self.patches[slot as usize].first().map_or(0, |patch| patch.user_data);
        patches.push(Patch { user_data, ..Patch::EMPTY });
        let colliders = pair.colliders.map(|collider| &update.objects.colliders[collider]);
        let Update { objects, settings, .. } = *update;
        let context = ContactContext {
            objects,
            settings,
            graph: &self.graph,
            non_solving: &self.non_solving,
            has_filter: update.filter.is_some(),
            hooks: update.hooks.present(),
            is_speculative: true,
        };
        pair.collide(patches, colliders, Some(lookahead), &context, &mut self.scratch.first(1)[0].0.scratch);
    }

    /// Updates the contact edges with the speculative contacts, and returns the new edges.
    pub fn adopt_speculative(&mut self) -> &[ContactEdge] {
        let known = self.edges.len();
        self.refreshed = self.active.end();
        if self.speculative_pairs.iter().any(|&slot| self.pairs[slot as usize].state.contains(State::PUSHING))
        {
            for edge in self.edges.iter_mut().filter(|edge| self.speculative_pairs.contains(edge.pair)) {
                *edge = self.pairs[edge.pair as usize].contact_edge(edge.pair);
            }
        }
        self.edges.room_for(self.speculative_pairs.len());
        for &slot in self.speculative_pairs.iter() {
            let pair = &mut self.pairs[slot as usize];
            if !pair.state.contains(State::PUSHING) {
                pair.state |= State::PUSHING;
                self.edges.push(pair.contact_edge(slot));
                self.force_event_pairs.extend(pair.actions.contains(Actions::FORCE_EVENTS).then_some(slot));
            }
        }
        &self.edges[known..]
    }

    /// After the solver: undoes the linearisation, so that the patches describe the time of impact again.
    pub fn restore_speculative(&mut self) {
        for saved in &self.saved_geometry {
            let patch = &mut self.patches[saved.pair as usize][saved.place];
            for (point, saved) in patch.points.iter_mut().zip(&saved.points) {
                (point.anchors, point.offset) = (saved.anchors, saved.offset);
            }
            (patch.gaps, patch.slides) = (saved.gaps, saved.slides);
        }
    }

    /// Returns whether a speculative contact applied an impulse, and if so reports its start. The colliders are placed
    /// at their time of impact.
    pub fn confirm_contact(&mut self, update: &mut Update, contact: &SpeculativeContact) -> bool {
        let has_acted =
            |patch: &Patch| patch.impulse() > 0.0 && patch.normal().dot(contact.normal).abs() > 0.99;
        if !self.patches[contact.pair as usize].iter().any(has_acted) {
            return false;
        }
        let pair = &mut self.pairs[contact.pair as usize];
        let starts =
            pair.state.contains(State::UNCONFIRMED) && pair.actions.contains(Actions::COLLISION_EVENTS);
        pair.state.remove(State::UNCONFIRMED);
        if starts {
            pair.state |= State::REPORTED;
            self.report_collision(update, contact.pair, true);
        }
        true
    }

    /// Removes the speculative patches that applied no impulse. A patch that a hook emptied stays, to record its answer.
    pub fn drop_unused_speculative(&mut self, objects: &Objects) {
        for SavedGeometry { pair, place, .. } in self.saved_geometry.drain(..).rev() {
            let patches = &mut self.patches[pair as usize];
            let is_unconfirmed = self.pairs[pair as usize].state.contains(State::UNCONFIRMED);
            if patches[place].solver_count > 0 && (is_unconfirmed || patches[place].impulse() == 0.0) {
                patches.remove(place);
            }
        }
        for &slot in self.speculative_pairs.iter() {
            let pair = &mut self.pairs[slot as usize];
            pair.plain_points = contact::plain_points(&self.patches[slot as usize]);
            if pair.state.contains(State::UNCONFIRMED) {
                pair.state.remove(State::TOUCHING | State::PUSHING | State::DRIVEN);
                self.signals.request_split(objects, pair);
            }
            pair.state.remove(State::UNCONFIRMED);
        }
        self.speculative_pairs.clear();
    }
}

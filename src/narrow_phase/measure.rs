//! The narrow phase: measuring active pairs, on all threads.
//!
//! A pair that has moved less than its allowance since it was last measured keeps its patches. The allowance
//! is small enough that it can neither have begun nor ceased to touch, so recycling never delays an event.

use super::adjacent::{Adjacent, ContactContext};
use super::verdicts::Standing;
use super::{Actions, Pair, Pairs, RecycleState, State, Update, glancing, surfaces};
use crate::collider::Collider;
use crate::contact::{self, ContactEdge, History, Manifold, Passage, Patch, Patches, Request, Surroundings};
use crate::math::lanes::prefetch_record;
use crate::math::{self, BoundingVolume, Extremes, Real, Vector};
use crate::objects::Objects;
use crate::ordered_set::OrderedSet;
use crate::shape::{self, Primitive};
use crate::sparse::SparseTable;

const PAIRS_PER_BLOCK: usize = 128;
/// For each worker, when a large share of the pairs is new.
pub(super) const PAIRS_PER_SURGE_ROUND: usize = 512;
/// A recycled normal does not turn with its colliders. This bounds the lag, in radians.
const MAX_RECYCLED_TURN: Real = 0.03;
/// The same for a body that can rock on one point, where a normal that lags would keep it rocking.
const MAX_ROCKING_TURN: Real = 0.003;
/// The same for points that slide over a curved surface. A support that lags behind would roll the body on.
const MAX_SLIDING_TURN: Real = 5.0e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PairStatus {
    /// As before, and not pushing.
    Quiet,
    /// As before, and pushing.
    Pushing,
    /// It changed, or has callbacks to run: the caller's thread must look at it.
    Notable,
    /// Its bodies are asleep or fixed.
    Idle,
    /// Its listed boxes no longer overlap.
    Parted,
}

/// With its touch, this is enough for the serial pass to deal with most pairs without loading them.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub fate: PairStatus,
    /// For a notable sensor pair: whether it overlaps.
    pub overlaps: bool,
}

#[derive(Default)]
pub(super) struct Worker {
    pub scratch: Scratch,
    newborn: Newborn,
}

/// The patches of pairs that had none, until the calling thread finds them places.
#[derive(Default)]
struct Newborn {
    /// Of the pair that is being measured.
    current: Patches,
    patches: Vec<(u32, Patch)>,
}

impl Newborn {
    #[inline(never)]
    fn set_aside(&mut self, slot: u32) {
        self.patches.extend(self.current.drain(..).map(|patch| (slot, patch)));
    }

    fn hand_over(&mut self, table: &mut SparseTable<Patches>) {
        self.patches.drain(..).for_each(|(slot, patch)| table[slot as usize].push(patch));
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    geometry: contact::Scratch,
    manifolds: Vec<Manifold>,
    spare: Vec<Manifold>,
    old_patches: Vec<Patch>,
}

impl Pairs {
    pub(super) fn measure(&mut self, update: &Update) {
        let Update { objects, awake, settings, .. } = *update;
        self.list_excused(update);
        let scene = ContactContext {
            objects,
            settings,
            graph: &self.graph,
            excused: &self.excused,
            has_filter: update.filter.is_some(),
            foresees: false,
        };
        let (count, answered) = (self.active.end() - self.refreshed, &self.answered);
        self.outcomes.resize(count, Outcome { fate: PairStatus::Idle, overlaps: false });
        let touches = self.edges.room_for(count);
        // A scene's first step would otherwise hold all its patches twice.
        let is_surge = std::mem::take(&mut self.created) > PAIRS_PER_SURGE_ROUND + count / 4;
        let round =
            if is_surge { PAIRS_PER_SURGE_ROUND * update.tasks.workers_for(count) } else { count.max(1) };
        let starts = (self.refreshed..).step_by(round);
        for (start, answers) in starts.zip(self.outcomes.chunks_mut(round).zip(touches.chunks_mut(round))) {
            update.tasks.map_slots(
                (&self.active, start..start + answers.0.len()),
                PAIRS_PER_BLOCK,
                &mut self.scratch,
                (&mut self.pairs, &mut self.patches),
                answers,
                #[inline(always)]
                |pair, patches| {
                    pair.colliders.into_iter().for_each(|slot| objects.colliders.prefetch_start(slot, 128));
                    if let Some(patches) = patches.filter(|_| pair.is_restless) {
                        prefetch_record(patches);
                    }
                },
                #[inline(always)]
                |Worker { scratch, newborn }, slot, (pair, patches), (outcome, touch)| {
                    let patches = patches.unwrap_or(&mut newborn.current);
                    (outcome.fate, outcome.overlaps) = if answered.contains(slot) {
                        (PairStatus::Notable, pair.state.contains(State::TOUCHING))
                    } else {
                        pair.measure(patches, &scene, awake, scratch)
                    };
                    if !newborn.current.is_empty() {
                        newborn.set_aside(slot);
                    }
                    if outcome.fate == PairStatus::Pushing {
                        *touch = pair.touch(slot);
                    }
                },
            );
            self.scratch.iter_mut().for_each(|worker| worker.newborn.hand_over(&mut self.patches));
        }
    }
}

impl Pair {
    #[inline]
    pub(super) fn touch(&self, slot: u32) -> ContactEdge {
        let Self { colliders, bodies, body_types, yields, plain_points, .. } = *self;
        ContactEdge {
            pair: slot,
            colliders,
            bodies,
            body_types,
            yields,
            plain_points,
            driven: self.state.contains(State::DRIVEN),
            resists_rolling: self.state.contains(State::RESISTS_ROLLING),
        }
    }

    #[inline]
    pub(super) fn is_awake(&self, awake: &OrderedSet) -> bool {
        awake.contains(self.bodies[0]) || awake.contains(self.bodies[1])
    }

    /// Whether the pair filter, or this update's filter hook, said to leave it alone.
    #[inline]
    pub(super) fn is_ignored(&self) -> bool {
        self.ruling.standing != Standing::Kept || self.state.contains(State::HOOK_DROPS)
    }

    /// Whether its contacts, if it has any, carry forces.
    #[inline]
    pub(super) fn may_push(&self) -> bool {
        self.actions.contains(Actions::SOLVE)
            && !self.state.intersects(State::SENSOR | State::HOOK_FORBIDS_FORCES)
            && self.yields != [false; 2]
    }

    #[inline]
    fn measure(
        &mut self,
        patches: &mut Patches,
        scene: &ContactContext,
        awake: &OrderedSet,
        scratch: &mut Scratch,
    ) -> (PairStatus, bool) {
        let objects = scene.objects;
        let stale = self.state.contains(State::STALE);
        let (a, b) = (&objects.colliders[self.colliders[0]], &objects.colliders[self.colliders[1]]);
        if !stale && !self.is_awake(awake) {
            return (
                if a.fat_bounds.intersects(&b.fat_bounds) { PairStatus::Idle } else { PairStatus::Parted },
                false,
            );
        }
        let touched = self.state.contains(State::TOUCHING);
        let recycles = !stale && self.memo.holds(a, b);
        self.is_restless = !recycles;
        if !(recycles && touched || a.fat_bounds.intersects(&b.fat_bounds)) {
            return (PairStatus::Parted, false);
        }

        let mut has_surface = false;
        let touches = if self.is_ignored() {
            patches.clear();
            self.memo.allowance = -1.0;
            false
        } else if recycles {
            touched
        } else if self.state.contains(State::SENSOR) {
            self.memo = RecycleState::new(a, b, 0.0);
            shape::overlaps(a.shape_ref(), &a.pose, b.shape_ref(), &b.pose)
        } else {
            has_surface = a.is_one_way_or_belt() || b.is_one_way_or_belt();
            self.collide(patches, [a, b], None, scene, scratch);
            self.plain_points = contact::plain_points(patches);
            patches.iter().any(|patch| patch.solver_count > 0)
        };

        let pushes = touches && self.may_push();
        let has_callbacks = !self.state.contains(State::SENSOR)
            && !self.is_ignored()
            && (self.actions.contains(Actions::MODIFY_CONTACTS)
                || pushes && self.actions.contains(Actions::FORCE_EVENTS));
        let fate = if stale
            || has_callbacks
            || has_surface
            || touches != touched
            || pushes != self.state.contains(State::PUSHING)
        {
            PairStatus::Notable
        } else if pushes {
            PairStatus::Pushing
        } else {
            PairStatus::Quiet
        };
        (fate, touches)
    }

    /// With `at_touch`, the colliders are placed where a sweep found them to meet, and the margin is that much wider.
    pub(super) fn collide(
        &mut self,
        patches: &mut Patches,
        [a, b]: [&Collider; 2],
        at_touch: Option<Real>,
        scene: &ContactContext,
        scratch: &mut Scratch,
    ) {
        let ContactContext { objects, settings, .. } = *scene;
        let skin = a.contact_skin + b.contact_skin;
        let near = settings.prediction_distance() + skin;
        let has_soft_ccd = self.state.contains(State::SOFT_CCD) && at_touch.is_none();
        self.state.remove(State::SOFT_CCD);
        let foresight = |collider| objects.parent(collider).map_or(0.0, |body| body.foresight(settings.dt));
        let margin =
            if has_soft_ccd { near + foresight(a) + foresight(b) } else { near + at_touch.unwrap_or(0.0) };
        let request = Request {
            shapes: [a.shape_ref(), b.shape_ref()],
            pose12: a.pose.inv_mul(&b.pose),
            margin,
            length_unit: settings.length_unit,
            cluster: settings.contact_clustering,
            materials: [a.material_indices(), b.material_indices()],
            // An edit may have put the colliders anywhere.
            history: (!self.state.contains(State::STALE)
                && patches.first().is_some_and(|patch| patch.count > 0))
            .then_some(History { rotations: self.memo.rotations, offset: self.memo.offset, patches }),
        };
        let adjacent = Adjacent::of(self, [a, b], *scene);
        let surroundings = adjacent.as_ref().map(|adjacent| adjacent as &dyn Surroundings);
        let gap = contact::collide_among(
            &request,
            surroundings,
            &mut self.axis,
            &mut scratch.geometry,
            &mut scratch.manifolds,
        );
        if has_soft_ccd {
            scratch.manifolds.retain(|manifold| comes_within(near, manifold, [a, b], objects, settings.dt));
        }
        if at_touch.is_none() && patches.iter().all(|patch| patch.points[0].force == 0.0) {
            self.aim_new_contact((&request, surroundings), [a, b], scene, scratch);
        }
        let manifolds = &scratch.manifolds;

        let modified = self.actions.contains(Actions::MODIFY_CONTACTS);
        let user_data = patches.first().map_or(0, |patch| patch.user_data);
        let was_passing = is_passing(patches);
        line_up(patches, manifolds, a, &mut scratch.old_patches);
        if modified && patches.is_empty() {
            // Colliders that are merely near show the hook one empty manifold.
            patches.push(Patch { user_data, ..Patch::EMPTY });
        }
        let per_point = settings.friction_at_each_point();
        // A surface has no thickness to judge an overlap by.
        let thickness = |side: usize| {
            Some([a, b][side].thickness()).filter(|&own| self.yields[side] && own > 0.0).unwrap_or(Real::MAX)
        };
        for (patch, manifold) in patches.iter_mut().zip(manifolds) {
            patch.surface.thickness = thickness(0).lesser(thickness(1)).lesser(Real::MAX);
            patch.continue_as(manifold, [a.pose.rotation, b.pose.rotation], skin);
            patch.surface.friction = a.material.friction_against(&b.material);
            patch.surface.restitution = a.material.restitution_against(&b.material);
            // A hook may have asked for the split, and gets to say again.
            patch.split_friction(per_point || modified && patch.point_friction.is_some());
        }
        self.state.set(State::RESISTS_ROLLING, a.resists_rolling() || b.resists_rolling());
        if a.surface.is_some() || b.surface.is_some() {
            surfaces::apply(patches, [a, b], was_passing, objects, settings);
        }

        let allowance = if modified || !settings.contact_recycling || is_passing(patches) {
            -1.0
        } else if manifolds.is_empty() {
            gap - margin
        } else if !self.may_push() {
            // Only the solver keeps gaps current.
            0.0
        } else {
            // The normal of a lone point turns with the bodies, unless it is that of flat ground.
            let is_flat_ground = |patch: &Patch| {
                (0..2).any(|side| !self.body_types[side].is_dynamic() && patch.surface.rounding[side] == 0.0)
            };
            let reach = a.reach.lesser(b.reach);
            let bearing_points = |patch: &Patch| {
                patch.gaps[..patch.count as usize]
                    .iter()
                    .filter(|&&gap| gap < MAX_ROCKING_TURN * reach)
                    .count()
            };
            let turn_of = |patch: &Patch| match bearing_points(patch) {
                _ if patch.slides != [false; 2] => MAX_SLIDING_TURN,
                1 if !is_flat_ground(patch) => MAX_ROCKING_TURN,
                _ => MAX_RECYCLED_TURN,
            };
            let turn = patches.iter().map(turn_of).fold(MAX_RECYCLED_TURN, Real::lesser);
            let points = manifolds.iter().flat_map(|manifold| &manifold.points);
            let closest = points.map(|point| point.distance - skin).fold(Real::MAX, Real::lesser);
            (settings.normalized_contact_recycle_distance * settings.length_unit)
                .lesser(settings.prediction_distance() - closest.greater(0.0))
                .lesser(turn * reach)
        };
        self.memo = RecycleState::new(a, b, allowance);
    }
}

impl Pair {
    #[inline]
    fn aim_new_contact(
        &self,
        (request, surroundings): (&Request, Option<&dyn Surroundings>),
        [a, b]: [&Collider; 2],
        scene: &ContactContext,
        scratch: &mut Scratch,
    ) {
        let Some(radius) = glancing::radius_of(&scratch.manifolds) else { return };
        // This spares resting pairs the load of their bodies.
        let moved = (b.pose.translation - a.pose.translation).distance(self.memo.offset);
        let are_convex = || request.shapes.iter().all(|shape| shape.as_convex().is_some());
        if moved < 4.0 * glancing::MIN_TURN * radius || !self.may_push() || !are_convex() {
            return;
        }
        // The edge of a flat side may be a seam, whose normal has been mended for where the shapes are now.
        let mut has_seams = false;
        for side in (0..2).filter(|&side| scratch.manifolds[0].rounding[side] == Some(0.0)) {
            surroundings.inspect(|surroundings| surroundings.for_each(side, &mut |_| has_seams = true));
        }
        if has_seams {
            return;
        }
        let velocity = |collider: &Collider| {
            let body = scene.objects.parent(collider);
            body.map_or(Vector::ZERO, |body| body.velocity_at_point(collider.pose.translation))
        };
        let travel = a.pose.inverse_transform_vector(velocity(b) - velocity(a)) * scene.settings.dt;
        let Scratch { geometry, manifolds, spare, .. } = scratch;
        let motion = (travel, a.contact_skin + b.contact_skin, radius);
        glancing::aim_at_touch(&mut manifolds[0], request, motion, geometry, spare);
    }
}

/// Whether the bodies' velocities bring one of the manifold's points within `gap` in this step.
fn comes_within(gap: Real, manifold: &Manifold, [a, b]: [&Collider; 2], objects: &Objects, dt: Real) -> bool {
    let normal = a.pose.rotation * manifold.local_n1;
    let velocity = |collider: &Collider, point: Vector| {
        objects.parent(collider).map_or(Vector::ZERO, |body| body.velocity_at_point(collider.pose * point))
    };
    manifold.points.iter().any(|point| {
        let closing = normal.dot(velocity(a, point.local_p1) - velocity(b, point.local_p2));
        point.distance - closing.greater(0.0) * dt < gap
    })
}

#[inline]
fn is_passing(patches: &[Patch]) -> bool {
    patches.iter().any(|patch| patch.passage == Passage::Passing)
}

/// Leaves one patch for each manifold: the old one that it continues, else an empty one.
#[inline]
fn line_up(patches: &mut Patches, manifolds: &[Manifold], first: &Collider, old: &mut Vec<Patch>) {
    if patches.len() <= 1 && manifolds.len() <= 1 || manifolds.is_empty() {
        patches.resize(manifolds.len(), Patch::EMPTY);
        return;
    }
    old.extend(patches.drain(..));
    for manifold in manifolds {
        let normal = first.pose.rotation * manifold.local_n1;
        let same_parts = old.iter().position(|patch| patch.subshapes == manifold.subshapes);
        let same_side = || old.iter().position(|patch| patch.normal().dot(normal) > 0.99);
        patches.push(same_parts.or_else(same_side).map_or(Patch::EMPTY, |place| old.swap_remove(place)));
    }
    old.clear();
}

impl RecycleState {
    #[inline]
    pub(super) fn new(a: &Collider, b: &Collider, allowance: Real) -> Self {
        // A ball's anchor is its centre, so its turning changes nothing.
        let arm = |collider: &Collider| {
            if matches!(collider.primitive, Primitive::Ball(_)) { 0.0 } else { collider.reach }
        };
        Self {
            rotations: [a.pose.rotation, b.pose.rotation],
            offset: b.pose.translation - a.pose.translation,
            arms: [arm(a), arm(b)],
            allowance,
        }
    }

    /// Whether no point of one collider has moved farther than the allowance against the other.
    #[inline]
    fn holds(&self, a: &Collider, b: &Collider) -> bool {
        let shift = (b.pose.translation - a.pose.translation).distance(self.offset);
        let turn = |side: usize, collider: &Collider| {
            math::rotation_chord_squared(self.rotations[side], collider.pose.rotation).sqrt()
                * self.arms[side]
        };
        shift + turn(0, a) + turn(1, b) <= self.allowance
    }
}

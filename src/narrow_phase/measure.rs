//! The narrow phase: measuring active pairs, on all threads.
//!
//! A pair that has moved less than its allowance since it was last measured keeps its patches. The allowance
//! is small enough that it can neither have begun nor ceased to touch, so recycling never delays an event.

use super::adjacent::{AdjacentColliders, ContactContext};
use super::edges::{BlockWriter, PairOutcome};
use super::verdicts::FilterStatus;
use super::{Actions, Pair, Pairs, RecycleState, State, Update, glancing, soft, surfaces};
use crate::collider::ActiveHooks;
use crate::collider::Collider;
use crate::contact::{
    self, Adjacency, ContactEdge, Manifold, OneWayState, PairHistory, Patch, Patches, Request,
};
use crate::math::lanes::prefetch_record;
use crate::math::{self, BoundingVolume, Extremes, Real, Vector};
use crate::objects::Objects;
use crate::ordered_set::OrderedSet;
use crate::shape::{self, Primitive};
use crate::sparse::SparseTable;

const PAIRS_PER_BLOCK: usize = 128;
/// Pairs per worker in one round of a surge: an update in which a large share of the pairs is new.
pub(super) const PAIRS_PER_SURGE_ROUND: usize = 512;
/// A recycled normal does not turn with its colliders. This bounds the lag, in radians.
const MAX_RECYCLED_TURN: Real = 0.03;
/// The bound for a body that can rock on one point, where a normal that lags would keep it rocking.
const MAX_ROCKING_TURN: Real = 0.003;
/// The bound for points that slide over a curved surface. A support that lags behind would roll the body on.
const MAX_SLIDING_TURN: Real = 5.0e-4;
/// The share of its gap by which an open patch may move, whatever those last two bounds say.
const OPEN_GAP_SHARE: Real = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PairStatus {
    /// As before, and not pushing.
    NotPushing,
    /// As before, and pushing.
    Pushing,
    /// It changed, or has callbacks to run: the caller's thread must look at it.
    NeedsCommit,
    /// Its bodies are asleep or fixed.
    Idle,
    /// Its fat AABBs no longer overlap.
    Disjoint,
}

#[derive(Default)]
pub(super) struct MeasureWorker {
    pub scratch: MeasureScratch,
    new_patches: NewPatches,
}

/// The patches of pairs that had none, held until the calling thread gives them room in the table.
#[derive(Default)]
struct NewPatches {
    /// Of the pair that is being measured.
    current: Patches,
    patches: Vec<(u32, Patch)>,
}

impl NewPatches {
    #[inline(never)]
    fn set_aside(&mut self, slot: u32) {
        self.patches.extend(self.current.drain(..).map(|patch| (slot, patch)));
    }

    fn hand_over(&mut self, table: &mut SparseTable<Patches>) {
        self.patches.drain(..).for_each(|(slot, patch)| table[slot as usize].push(patch));
    }
}

#[derive(Default)]
pub(super) struct MeasureScratch {
    geometry: contact::Scratch,
    manifolds: Vec<Manifold>,
    spare: Vec<Manifold>,
    old_patches: Vec<Patch>,
}

impl Pairs {
    pub(super) fn measure(&mut self, update: &Update) {
        let Update { objects, awake, settings, .. } = *update;
        self.list_non_solving(update);
        let context = ContactContext {
            objects,
            settings,
            graph: &self.graph,
            non_solving: &self.non_solving,
            has_filter: update.filter.is_some(),
            hooks: update.hooks.present(),
            is_speculative: false,
        };
        let (count, measured_asleep) = (self.active.end() - self.refreshed, &self.measured_asleep);
        self.outcomes.resize(count, PairOutcome::NONE);
        let edges = self.edges.room_for(count);
        // A scene's first step would otherwise hold all its patches twice.
        let is_surge = std::mem::take(&mut self.created) > PAIRS_PER_SURGE_ROUND + count / 4;
        let round =
            if is_surge { PAIRS_PER_SURGE_ROUND * update.tasks.workers_for(count) } else { count.max(1) };
        let starts = (self.refreshed..).step_by(round);
        for (start, answers) in starts.zip(self.outcomes.chunks_mut(round).zip(edges.chunks_mut(round))) {
            update.tasks.map_slots(
                (&self.active, start..start + answers.0.len()),
                PAIRS_PER_BLOCK,
                &mut self.scratch,
                (&mut self.pairs, &mut self.patches),
                answers,
                |range, outcomes, drafts| {
                    BlockWriter::new(start - self.refreshed + range.start, outcomes, drafts)
                },
                #[inline(always)]
                |pair, patches| {
                    pair.colliders.into_iter().for_each(|slot| objects.colliders.prefetch_start(slot, 128));
                    if let Some(patches) = patches.filter(|_| pair.was_measured) {
                        prefetch_record(patches);
                    }
                },
                #[inline(always)]
                |MeasureWorker { scratch, new_patches }, slot, (pair, patches), block| {
                    let patches = patches.unwrap_or(&mut new_patches.current);
                    let (status, overlaps) = if measured_asleep.contains(slot) {
                        (PairStatus::NeedsCommit, pair.state.contains(State::TOUCHING))
                    } else {
                        pair.measure(patches, &context, awake, scratch)
                    };
                    if !new_patches.current.is_empty() {
                        new_patches.set_aside(slot);
                    }
                    block.add(status, overlaps, || pair.contact_edge(slot));
                },
            );
            self.scratch.iter_mut().for_each(|worker| worker.new_patches.hand_over(&mut self.patches));
        }
    }
}

impl Pair {
    #[inline]
    pub(super) fn contact_edge(&self, slot: u32) -> ContactEdge {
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

    /// Whether the pair filter, or this update's filter hook, rejected the pair.
    #[inline]
    pub(super) fn is_ignored(&self) -> bool {
        self.filter_state.standing != FilterStatus::Kept || self.state.contains(State::HOOK_DROPS)
    }

    /// Whether a hook edits its contacts, which are then measured in every update.
    #[inline]
    pub(super) fn is_modified(&self, hooks: ActiveHooks) -> bool {
        self.actions.contains(Actions::MODIFY_CONTACTS) && hooks.contains(ActiveHooks::MODIFY_SOLVER_CONTACTS)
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
        context: &ContactContext,
        awake: &OrderedSet,
        scratch: &mut MeasureScratch,
    ) -> (PairStatus, bool) {
        let objects = context.objects;
        let stale = self.state.contains(State::STALE);
        let (a, b) = (&objects.colliders[self.colliders[0]], &objects.colliders[self.colliders[1]]);
        if !stale && !self.is_awake(awake) {
            return (
                if a.fat_bounds.intersects(&b.fat_bounds) { PairStatus::Idle } else { PairStatus::Disjoint },
                false,
            );
        }
        let was_touching = self.state.contains(State::TOUCHING);
        let is_soft = a.is_soft_mesh | b.is_soft_mesh;
        let recycles = !stale && !is_soft && !self.is_modified(context.hooks) && self.recycle.holds(a, b);
        self.was_measured = !recycles;
        if !(recycles && was_touching || a.fat_bounds.intersects(&b.fat_bounds)) {
            return (PairStatus::Disjoint, false);
        }

        if is_soft && !self.state.contains(State::SENSOR) {
            return (PairStatus::NeedsCommit, was_touching);
        }

        let mut has_surface = false;
        let is_touching = if self.is_ignored() {
            patches.clear();
            self.recycle.allowance = -1.0;
            false
        } else if recycles {
            was_touching
        } else if self.state.contains(State::SENSOR) {
            self.recycle = RecycleState::new(a, b, 0.0);
            shape::overlaps(a.shape_ref(), &a.pose, b.shape_ref(), &b.pose)
                || soft::encloses(a, b)
                || soft::encloses(b, a)
        } else {
            has_surface = a.is_one_way_or_belt() || b.is_one_way_or_belt();
            self.collide(patches, [a, b], None, context, scratch);
            self.plain_points = contact::plain_points(patches);
            patches.iter().any(|patch| patch.solver_count > 0)
        };

        let pushes = is_touching && self.may_push();
        let has_callbacks = !self.state.contains(State::SENSOR)
            && !self.is_ignored()
            && (self.is_modified(context.hooks) || pushes && self.actions.contains(Actions::FORCE_EVENTS));
        let status = if stale
            || has_callbacks
            || has_surface
            || is_touching != was_touching
            || pushes != self.state.contains(State::PUSHING)
        {
            PairStatus::NeedsCommit
        } else if pushes {
            PairStatus::Pushing
        } else {
            PairStatus::NotPushing
        };
        (status, is_touching)
    }

    /// Recomputes the pair's patches. With a `lookahead`, the colliders are placed at a time of impact that a sweep
    /// found, and the margin is that much wider.
    pub(super) fn collide(
        &mut self,
        patches: &mut Patches,
        [a, b]: [&Collider; 2],
        lookahead: Option<Real>,
        context: &ContactContext,
        scratch: &mut MeasureScratch,
    ) {
        let ContactContext { objects, settings, .. } = *context;
        let skin = a.contact_skin + b.contact_skin;
        let near = settings.prediction_distance() + skin;
        let has_soft_ccd = self.state.contains(State::SOFT_CCD) && lookahead.is_none();
        self.state.remove(State::SOFT_CCD);
        let soft_ccd_distance =
            |collider| objects.parent(collider).map_or(0.0, |body| body.soft_ccd_distance(settings.dt));
        let margin = if has_soft_ccd {
            near + soft_ccd_distance(a) + soft_ccd_distance(b)
        } else {
            near + lookahead.unwrap_or(0.0)
        };
        let mut request = Request {
            shapes: [a.shape_ref(), b.shape_ref()],
            pose12: a.pose.inv_mul(&b.pose),
            margin,
            length_unit: settings.length_unit,
            cluster: settings.contact_clustering,
            materials: [a.material_indices(), b.material_indices()],
            // An edit may have put the colliders anywhere.
            history: (!self.state.contains(State::STALE)
                && patches.first().is_some_and(|patch| patch.count > 0))
            .then_some(PairHistory {
                rotations: self.recycle.rotations,
                offset: self.recycle.offset,
                patches,
            }),
        };
        if !has_soft_ccd {
            request.margin = narrowed_margin(&request, [a, b], context, &mut scratch.geometry);
        }
        let adjacent = AdjacentColliders::of(self, [a, b], *context);
        let adjacency = adjacent.as_ref().map(|adjacent| adjacent as &dyn Adjacency);
        let gap = contact::collide_among(
            &request,
            adjacency,
            &mut self.axis,
            &mut scratch.geometry,
            &mut scratch.manifolds,
        );
        if has_soft_ccd {
            scratch.manifolds.retain(|manifold| comes_within(near, manifold, [a, b], objects, settings.dt));
        }
        if lookahead.is_none() && patches.iter().all(|patch| patch.points[0].force == 0.0) {
            self.correct_glancing_normal((&request, adjacency), [a, b], context, scratch);
        }
        let (manifolds, searched) = (&scratch.manifolds, request.margin);

        let modified = self.is_modified(context.hooks);
        let user_data = patches.first().map_or(0, |patch| patch.user_data);
        let was_passing = is_passing(patches);
        match_patches(patches, manifolds, a, &mut scratch.old_patches);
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
            patch.update_from(manifold, [a.pose.rotation, b.pose.rotation], skin);
            patch.surface.friction = a.material.friction_against(&b.material);
            patch.surface.restitution = a.material.restitution_against(&b.material);
            // A hook may have asked for per-point friction. It is kept until the hook runs again.
            patch.split_friction(per_point || modified && patch.point_friction.is_some());
        }
        self.state.set(State::RESISTS_ROLLING, a.resists_rolling() || b.resists_rolling());
        if a.surface.is_some() || b.surface.is_some() {
            surfaces::apply(patches, [a, b], was_passing, objects, settings);
        }

        let allowance = if modified || !settings.contact_recycling || is_passing(patches) {
            -1.0
        } else if manifolds.is_empty() {
            // Shapes within the margin have no points if their contact is a ghost, which a small move does not change.
            (gap - searched).greater((0.5 * (gap - skin)).lesser(MAX_ROCKING_TURN * a.reach.lesser(b.reach)))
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
            // A patch that is well open supports nothing, so its lag does no harm until it has come nearer.
            let travel_of = |patch: &Patch| {
                let gap = patch.gaps[..patch.count as usize].iter().copied().fold(Real::MAX, Real::lesser);
                (turn_of(patch) * reach).greater(OPEN_GAP_SHARE * gap)
            };
            let travel = patches.iter().map(travel_of).fold(MAX_RECYCLED_TURN * reach, Real::lesser);
            let points = manifolds.iter().flat_map(|manifold| &manifold.points);
            let closest = points.map(|point| point.distance - skin).fold(Real::MAX, Real::lesser);
            // Parts beyond a narrowed margin must not overtake the nearest.
            let unseen =
                if searched < margin { 0.5 * (searched - skin - closest.greater(0.0)) } else { Real::MAX };
            (settings.normalized_contact_recycle_distance * settings.length_unit)
                .lesser(settings.prediction_distance() - closest.greater(0.0))
                .lesser(unseen)
                .lesser(travel)
        };
        self.recycle = RecycleState::new(a, b, allowance);
    }
}

impl Pair {
    #[inline]
    fn correct_glancing_normal(
        &self,
        (request, adjacency): (&Request, Option<&dyn Adjacency>),
        [a, b]: [&Collider; 2],
        context: &ContactContext,
        scratch: &mut MeasureScratch,
    ) {
        let Some(radius) = glancing::radius_of(&scratch.manifolds) else { return };
        // Testing the motion first saves resting pairs from loading their bodies.
        let moved = (b.pose.translation - a.pose.translation).distance(self.recycle.offset);
        let are_convex = || request.shapes.iter().all(|shape| shape.as_convex().is_some());
        if moved < 4.0 * glancing::MIN_TURN * radius || !self.may_push() || !are_convex() {
            return;
        }
        // The edge of a flat side may be an internal edge, whose normal has been corrected for the present poses.
        let mut has_adjacent = false;
        for side in (0..2).filter(|&side| scratch.manifolds[0].rounding[side] == Some(0.0)) {
            adjacency.inspect(|adjacency| adjacency.for_each(side, &mut |_| has_adjacent = true));
        }
        if has_adjacent {
            return;
        }
        let velocity = |collider: &Collider| {
            let body = context.objects.parent(collider);
            body.map_or(Vector::ZERO, |body| body.velocity_at_point(collider.pose.translation))
        };
        let travel = a.pose.inverse_transform_vector(velocity(b) - velocity(a)) * context.settings.dt;
        let MeasureScratch { geometry, manifolds, spare, .. } = scratch;
        let motion = (travel, a.contact_skin + b.contact_skin, radius);
        glancing::measure_at_impact(&mut manifolds[0], request, motion, geometry, spare);
    }
}

/// The margin for a pair with a mesh whose triangles are far smaller than the usual margin, within which there would be
/// thousands. It takes in the nearest, and those that this step's motion could make the nearest.
#[inline]
fn narrowed_margin(
    request: &Request,
    [a, b]: [&Collider; 2],
    context: &ContactContext,
    scratch: &mut contact::Scratch,
) -> Real {
    let grain_of = |collider: &Collider| match collider.primitive {
        Primitive::Other => collider.shape.grain().unwrap_or(Real::MAX),
        _ => Real::MAX,
    };
    let grain = grain_of(a).lesser(grain_of(b));
    if grain > 0.25 * request.margin {
        return request.margin;
    }
    let smaller = if a.reach < b.reach { a } else { b };
    let middle = smaller.pose * smaller.shape.local_aabb().center();
    let radius = smaller.shape.local_aabb().half_extents().length();
    let motion = |collider| {
        let body = context.objects.parent(collider);
        body.map_or((Vector::ZERO, math::ANG_ZERO), |body| (body.velocity_at_point(middle), body.angvel))
    };
    let ((linear_a, angular_a), (linear_b, angular_b)) = (motion(a), motion(b));
    let spin = angular_b - angular_a;
    let speed = linear_a.distance(linear_b) + math::ang_dot(spin, spin).sqrt() * radius;
    let (band, skin) = (grain + speed * context.settings.dt, a.contact_skin + b.contact_skin);
    if skin + band >= request.margin {
        return request.margin;
    }
    let nearest = contact::nearest_gap(request, skin, 0.5 * grain, scratch);
    (nearest + band).lesser(request.margin)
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
    patches.iter().any(|patch| patch.one_way == OneWayState::Passing)
}

/// Leaves one patch for each manifold: the old one that it continues, else an empty one.
#[inline]
fn match_patches(patches: &mut Patches, manifolds: &[Manifold], first: &Collider, old: &mut Vec<Patch>) {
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

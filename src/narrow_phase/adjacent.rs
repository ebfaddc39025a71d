//! Finds the adjacent colliders that may continue the surface of one collider of a pair, for internal edge removal. A
//! dynamic collider's are the other colliders of its body. Any other collider's are all that are not dynamic.
//!
//! The *ground* is the side of the pair that acts as the surface, and the *visitor* is the side that slides over it.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::{Pair, Pairs, State, Update};
use crate::arena::SlotSet;
use crate::broad_phase;
use crate::broad_phase::PairGraph;
use crate::collider::{ActiveHooks, Collider, Kinds};
use crate::contact::{Adjacency, AdjacentShape};
use crate::math::{BoundingVolume, Extremes, Real, Vector};
use crate::objects::Objects;
use crate::settings::Settings;

/// What a pair may read while it is measured. Other pairs are being written.
#[derive(Clone, Copy)]
pub(super) struct ContactContext<'a> {
    pub objects: &'a Objects,
    pub settings: &'a Settings,
    pub graph: &'a PairGraph,
    /// The pairs that a filter or a hook has told not to push.
    pub non_solving: &'a SlotSet,
    pub has_filter: bool,
    pub hooks: ActiveHooks,
    /// Whether the pair's colliders are placed at a time of impact that a sweep found.
    pub is_speculative: bool,
}

/// Searching a body's list of up to this many colliders is quicker than loading one collider to read its parent.
const MAX_SEARCHED_SIBLINGS: usize = 64;

/// Reading this many of the visitor's pairs is quicker than a search of the BVHs, and finds the same colliders.
const MAX_READ_PAIRS: u32 = 4;

pub(super) struct AdjacentColliders<'a> {
    context: &'a ContactContext<'a>,
    colliders: [u32; 2],
    ground: usize,
}

impl<'a> AdjacentColliders<'a> {
    #[inline]
    pub fn of(pair: &Pair, colliders: [&Collider; 2], context: &'a ContactContext<'a>) -> Option<Self> {
        let is_dynamic = pair.body_types.map(|body_type| body_type.is_dynamic());
        let has_siblings = [0, 1].map(|side| is_dynamic[side] && colliders[side].has_siblings);
        if is_dynamic == [true; 2] && has_siblings == [false; 2] {
            return None;
        }
        // Only the larger side can be a surface for the other to slide along.
        let size = |side: usize| match has_siblings[side] {
            true => context.objects.bodies[colliders[side].parent].reach,
            false if is_dynamic[side] => 0.0,
            false => colliders[side].reach,
        };
        let ground = usize::from(size(1) > size(0));
        pair.may_push().then_some(Self { context, colliders: pair.colliders, ground })
    }
}

impl Adjacency for AdjacentColliders<'_> {
    fn ground(&self) -> usize {
        self.ground
    }

    fn travel(&self) -> Vector {
        let ContactContext { objects, settings, .. } = *self.context;
        let [ground, visitor] =
            [self.ground, 1 - self.ground].map(|side| &objects.colliders[self.colliders[side]]);
        let velocity = |collider| {
            objects
                .parent(collider)
                .map_or(Vector::ZERO, |body| body.velocity_at_point(visitor.pose.translation))
        };
        ground.pose.inverse_transform_vector(velocity(visitor) - velocity(ground)) * settings.dt
    }

    fn for_each(&self, side: usize, visit: &mut dyn FnMut(&AdjacentShape)) {
        let ContactContext { objects, settings, graph, non_solving, .. } = *self.context;
        let slots = [self.colliders[side], self.colliders[1 - side]];
        let [own, visitor] = slots.map(|slot| &objects.colliders[slot]);
        // Without a sweep, only a collider that is paired with the visitor can push it.
        let visitor_pairs = if self.context.is_speculative { u32::MAX } else { graph.pair_count(slots[1]) };
        if own.body_type.is_dynamic() && side != self.ground || visitor_pairs == 1 {
            return;
        }
        // A sweep has placed the colliders away from their fat AABBs.
        let bounds = |collider: &Collider| match self.context.is_speculative {
            true => collider.aabb().loosened(settings.prediction_distance() + collider.contact_skin),
            false => collider.fat_bounds,
        };
        let (near, reached) = (bounds(own).loosened(0.5 * own.reach.lesser(visitor.reach)), bounds(visitor));
        let mut offer = |slot: u32, pair: Option<u32>| {
            let other = &objects.colliders[slot];
            let may_be_adjacent = if own.body_type.is_dynamic() {
                other.parent == own.parent
            } else {
                !other.body_type.is_dynamic()
            };
            if slot == slots[0]
                || !may_be_adjacent
                || !bounds(other).intersects(&near)
                || !bounds(other).intersects(&reached)
            {
                return;
            }
            let pushes = match pair.or_else(|| graph.find(slot, slots[1])) {
                Some(pair) => !non_solving.contains(pair),
                None => self.context.is_speculative && self.context.would_pair(other, visitor),
            };
            if pushes && !other.is_sensor && other.solver_groups.allow(visitor.solver_groups) {
                visit(&AdjacentShape {
                    shape: other.shape_ref(),
                    is_own: false,
                    pose: own.pose.inv_mul(&other.pose),
                    extra_skin: other.contact_skin - own.contact_skin,
                    holds: &|normal, gap| holds(other, visitor, normal, gap, settings),
                });
            }
        };
        if own.body_type.is_dynamic() && !self.context.is_speculative {
            let siblings = &objects.bodies[own.parent].colliders;
            for pair in graph.pairs_of(slots[1]) {
                let slot = graph.partner(pair, slots[1]);
                if siblings.len() > MAX_SEARCHED_SIBLINGS || siblings.contains(&slot) {
                    offer(slot, Some(pair));
                }
            }
            return;
        }
        let mut found = SmallVec::<[u32; 32]>::new();
        if visitor_pairs <= MAX_READ_PAIRS {
            found.extend(graph.pairs_of(slots[1]).map(|pair| graph.partner(pair, slots[1])));
        } else {
            let both = near.intersection(&reached).unwrap_or(reached);
            let kinds =
                if own.body_type.is_dynamic() { Kinds::DYNAMIC } else { Kinds::FIXED | Kinds::KINEMATIC };
            for tree in objects.index.trees() {
                _ = tree.overlapping(
                    &both,
                    |node_mask| node_mask.kinds.intersects(kinds),
                    |slot| {
                        found.extend((slot != slots[0]).then_some(slot));
                        ControlFlow::<()>::Continue(())
                    },
                );
            }
        }
        found.sort_unstable();
        found.into_iter().for_each(|slot| offer(slot, None));
    }
}

impl ContactContext<'_> {
    /// Whether two colliders are sure to be paired, with no callback that could reject them.
    fn would_pair(&self, a: &Collider, b: &Collider) -> bool {
        let is_asked = self.has_filter
            || ((a.active_hooks | b.active_hooks) & self.hooks).contains(ActiveHooks::FILTER_CONTACT_PAIRS);
        !is_asked && broad_phase::may_pair(self.objects, a, b)
    }
}

/// Whether `ground` would block the visitor. A collider that may be letting it through, by a one-way surface or a hook,
/// counts only while the visitor is still outside.
fn holds(ground: &Collider, visitor: &Collider, normal: Vector, gap: Real, settings: &Settings) -> bool {
    let may_open = |collider: &Collider| {
        collider.surface_rules().is_one_way()
            || collider.active_hooks.contains(ActiveHooks::MODIFY_SOLVER_CONTACTS)
    };
    let is_outside = gap > -settings.normalized_allowed_linear_error * settings.length_unit;
    ground.surface_rules().is_solid_towards(normal) && (is_outside || !may_open(ground) && !may_open(visitor))
}

impl Pairs {
    /// Call before measuring, once the pair filter and the filter hooks have run.
    pub(super) fn list_non_solving(&mut self, update: &Update) {
        self.non_solving.clear();
        if update.filter.is_some() || !self.hooked.is_empty() {
            for &slot in self.active.iter() {
                let pair = &self.pairs[slot as usize];
                let was_asked = update.filter.is_some() || self.hooked.contains(slot);
                if was_asked && (pair.is_ignored() || !pair.may_push()) {
                    self.non_solving.insert(slot);
                }
            }
        }
    }

    /// Call when `ground`, one collider of this pair, is edited or removed. It may have hidden the edges of adjacent
    /// colliders from the other one, whose pairs without contacts must then be measured again.
    pub(super) fn uncover_ghosts(&mut self, objects: &Objects, slot: u32, ground: u32) {
        let pair = &self.pairs[slot as usize];
        let side = usize::from(pair.colliders[1] == ground);
        let has_siblings = || objects.colliders.at(ground).is_none_or(|ground| ground.has_siblings);
        let may_hide = !pair.body_types[side].is_dynamic() || has_siblings();
        if may_hide && pair.body_types[1 - side].is_dynamic() && pair.state.contains(State::PUSHING) {
            for other in self.graph.pairs_of(pair.colliders[1 - side]) {
                if !self.pairs[other as usize].state.contains(State::TOUCHING) {
                    self.pairs[other as usize].recycle.allowance = -1.0;
                }
            }
        }
    }

    /// How deep a collider was, at the start of the step, in the fixed and kinematic colliders that support it.
    pub fn depth_in_ground(&self, collider: u32) -> Real {
        let on_ground = |slot: &u32| {
            let pair = &self.pairs[*slot as usize];
            pair.may_push() && pair.body_types.iter().any(|body_type| !body_type.is_dynamic())
        };
        let patches =
            self.graph.pairs_of(collider).filter(on_ground).flat_map(|slot| &self.patches[slot as usize]);
        patches
            .flat_map(|patch| &patch.gaps[..patch.solver_count as usize])
            .fold(0.0, |depth, gap| depth.greater(-gap))
    }
}

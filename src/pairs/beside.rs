//! The fixed and kinematic colliders that may continue the surface on which a dynamic one lies.

use super::graph::Graph;
use super::{Pair, Pairs, Update};
use crate::arena::SlotSet;
use crate::collider::{ActiveHooks, Collider};
use crate::contact::{Neighbour, Surroundings};
use crate::math::{BoundingVolume, Extremes, Real, Vector};
use crate::objects::Objects;
use crate::settings::Settings;

/// What a pair may read while it is measured. Other pairs are being written.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub objects: &'a Objects,
    pub settings: &'a Settings,
    pub graph: &'a Graph,
    /// The pairs that a filter or a hook has told not to push.
    pub excused: &'a SlotSet,
}

/// The other pairs of a pair's dynamic collider.
pub(super) struct Beside<'a> {
    scene: Scene<'a>,
    side: usize,
    ground: u32,
    visitor: u32,
}

impl<'a> Beside<'a> {
    #[inline]
    pub fn of(pair: &Pair, scene: Scene<'a>) -> Option<Self> {
        let [first, second] = pair.body_types.map(|body_type| body_type.is_dynamic());
        let side = usize::from(first);
        let (ground, visitor) = (pair.colliders[side], pair.colliders[1 - side]);
        (first != second && pair.may_push()).then_some(Self { scene, side, ground, visitor })
    }
}

impl Surroundings for Beside<'_> {
    fn side(&self) -> usize {
        self.side
    }

    fn travel(&self) -> Vector {
        let Scene { objects, settings, .. } = self.scene;
        let [ground, visitor] = [self.ground, self.visitor].map(|slot| &objects.colliders[slot]);
        let velocity = |collider| {
            objects
                .parent(collider)
                .map_or(Vector::ZERO, |body| body.velocity_at_point(visitor.pose.translation))
        };
        ground.pose.inverse_transform_vector(velocity(visitor) - velocity(ground)) * settings.dt
    }

    fn for_each(&self, visit: &mut dyn FnMut(&Neighbour)) {
        let Scene { objects, settings, graph, excused } = self.scene;
        let [ground, visitor] = [self.ground, self.visitor].map(|slot| &objects.colliders[slot]);
        let near = ground.fat_bounds.loosened(0.5 * ground.reach.lesser(visitor.reach));
        for slot in graph.pairs_of(self.visitor) {
            let partner = graph.partner(slot, self.visitor);
            let other = &objects.colliders[partner];
            if partner != self.ground
                && !other.body_type.is_dynamic()
                && !other.is_sensor
                && other.fat_bounds.intersects(&near)
                && other.solver_groups.allow(visitor.solver_groups)
                && !excused.contains(slot)
            {
                visit(&Neighbour {
                    shape: other.shape_ref(),
                    pose: ground.pose.inv_mul(&other.pose),
                    extra_skin: other.contact_skin - ground.contact_skin,
                    holds: &|normal, gap| holds(other, visitor, normal, gap, settings),
                });
            }
        }
    }
}

/// What may be letting the visitor through counts only while the visitor is still outside it.
fn holds(ground: &Collider, visitor: &Collider, normal: Vector, gap: Real, settings: &Settings) -> bool {
    let may_open = |collider: &Collider| {
        collider.surface_rules().is_one_way()
            || collider.active_hooks.contains(ActiveHooks::MODIFY_SOLVER_CONTACTS)
    };
    let is_outside = gap > -settings.normalized_allowed_linear_error * settings.length_unit;
    ground.surface_rules().is_solid_towards(normal) && (is_outside || !may_open(ground) && !may_open(visitor))
}

impl Pairs {
    /// Call before measuring, once the filter and the hooks have spoken.
    pub(super) fn list_excused(&mut self, update: &Update) {
        self.excused.clear();
        if update.filter.is_some() || !self.hooked.is_empty() {
            for &slot in self.active.iter() {
                let pair = &self.pairs[slot as usize];
                let was_asked = update.filter.is_some() || self.hooked.contains(slot);
                if was_asked && (pair.is_ignored() || !pair.may_push()) {
                    self.excused.insert(slot);
                }
            }
        }
    }

    /// How deep a collider began the step in the fixed and kinematic ones that hold it.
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

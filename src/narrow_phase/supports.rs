//! What rested on what at the last update.

use super::{Edit, Pairs, State};
use crate::broad_phase::may_pair;
use crate::collider::Collider;
use crate::math::Vector;
use crate::objects::Objects;

impl Pairs {
    /// The colliders that this one pushed at the last update, each with the contact normal out of this one.
    fn pushed_by(&self, collider: u32) -> impl Iterator<Item = (u32, Vector)> {
        let pushing = self
            .graph
            .pairs_of(collider)
            .filter(|&slot| self.pairs[slot as usize].state.contains(State::PUSHING));
        pushing.flat_map(move |slot| {
            let sign = if self.pairs[slot as usize].colliders[0] == collider { 1.0 } else { -1.0 };
            let solid = self.patches[slot as usize].iter().filter(|patch| patch.solver_count > 0);
            solid.map(move |patch| (self.graph.partner(slot, collider), patch.normal() * sign))
        })
    }

    /// For each mesh, polyline or height field that the user has moved or reshaped, visits each collider that it
    /// supported and that the user has not moved, with the normal out of the surface. A soft mesh can close around a
    /// solid too, so it is visited for every shape.
    pub fn for_each_on_edited_surface(
        &self,
        objects: &Objects,
        mut visit: impl FnMut([&Collider; 2], Vector),
    ) {
        let is_moved =
            |slot: u32| self.edited.contains(slot) && self.edits[slot as usize].contains(Edit::DISTURBS);
        for &slot in self.edited.iter().filter(|&&slot| is_moved(slot)) {
            let ground = &objects.colliders[slot];
            if !ground.body_type.is_dynamic() && !ground.surface_rules().is_one_way() {
                // Since that update, a collider may have lost its body.
                let may_sink = |other: u32| {
                    let other = &objects.colliders[other];
                    objects.parent(other).is_some_and(|body| body.body_type.is_dynamic())
                        && (ground.thickness() == 0.0 || other.is_soft_mesh)
                };
                for (other, normal) in
                    self.pushed_by(slot).filter(|&(other, _)| may_sink(other) && !is_moved(other))
                {
                    visit([ground, &objects.colliders[other]], normal);
                }
            }
        }
    }

    /// Has the next update measure the colliders' pair, if they have one, even if it is asleep.
    pub fn remeasure(&mut self, [a, b]: [u32; 2]) {
        if let Some(slot) = self.graph.find(a, b) {
            self.mark_stale(slot);
        }
    }

    /// Whether a contact would let the first collider push the second, as far as is known without asking a callback.
    pub fn can_push(&self, objects: &Objects, colliders: [u32; 2]) -> bool {
        let [a, b] = colliders.map(|slot| &objects.colliders[slot]);
        let by_filter = self.graph.find(colliders[0], colliders[1]).and_then(|slot| {
            let pair = &self.pairs[slot as usize];
            let is_current = !colliders.iter().any(|&collider| self.edited.contains(collider));
            (is_current || pair.is_ignored()).then(|| pair.may_push() && !pair.is_ignored())
        });
        b.body_type.is_dynamic()
            && !(a.is_sensor || b.is_sensor)
            && may_pair(objects, a, b)
            && by_filter.unwrap_or_else(|| a.solver_groups.allow(b.solver_groups))
    }

    /// Whether the first collider pushed the second along `up` at the last update, if only on a steep slope.
    pub fn supported(&self, [ground, other]: [u32; 2], up: Vector) -> bool {
        self.pushed_by(other).any(|(partner, normal)| partner == ground && normal.dot(up) < -0.1)
    }

    /// The bodies that this one pushes mostly along `up`.
    pub fn bodies_resting_on(&self, objects: &Objects, body: u32, up: Vector) -> impl Iterator<Item = u32> {
        let pushed = objects.bodies[body].colliders.iter().flat_map(|&collider| self.pushed_by(collider));
        pushed
            .filter(move |(_, normal)| normal.dot(up) > 0.5 * up.length())
            .map(|(other, _)| objects.colliders[other].parent)
    }
}

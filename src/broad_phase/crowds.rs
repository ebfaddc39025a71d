//! Dynamic colliders that lie inside very many others, as when they were all made in one place.
//!
//! Pairing them all would take time and memory quadratic in their number. So a crowded collider makes no new pair with
//! another crowded one. It still pairs with everything else, and the world spreads the crowd until it is sparse enough
//! for contacts.

use std::ops::ControlFlow::{Break, Continue};

use super::may_pair;
use crate::collider::{Collider, Kinds, Layer, NodeMask};
use crate::math::{Aabb, BoundingVolume};
use crate::objects::Objects;
use crate::shape;

/// A collider is crowded if more than this many new neighbours overlap it and have its centre in their AABBs.
pub(super) const MAX_OVERLAPS: usize = 10;

/// Whether the collider is rigid, dynamic and solid, and only the built-in rules decide what it collides with.
#[inline]
pub(super) fn may_be_crowded(collider: &Collider) -> bool {
    let is_rigid_solid = !collider.is_sensor && !collider.is_soft_mesh;
    collider.body_type.is_dynamic() && is_rigid_solid && collider.active_hooks.is_empty()
}

pub(super) fn is_crowded(objects: &Objects, collider: &Collider) -> bool {
    let (center, mut count) = (collider.aabb().center(), 0);
    let is_solid = |node_mask: NodeMask| node_mask.kinds.contains(Kinds::DYNAMIC_SOLID);
    let found = objects.index.tree(Layer::Moving).overlapping(&Aabb::new(center, center), is_solid, |slot| {
        let other = &objects.colliders[slot];
        count += usize::from(
            may_be_crowded(other)
                && may_pair(objects, collider, other)
                && collider.solver_groups.allow(other.solver_groups)
                && other.aabb().contains_local_point(center)
                && shape::overlaps(collider.shape_ref(), &collider.pose, other.shape_ref(), &other.pose),
        );
        if count > MAX_OVERLAPS { Break(()) } else { Continue(()) }
    });
    found.is_break()
}

/// Crowded colliders whose fat AABBs overlap.
pub struct Crowd {
    pub bounds: Aabb,
    /// In ascending slot order.
    pub colliders: Vec<u32>,
}

/// `crowded` is sorted.
pub(super) fn gather(objects: &Objects, crowded: &[u32]) -> Vec<Crowd> {
    let mut crowds: Vec<Crowd> = Vec::new();
    for &slot in crowded {
        let bounds = objects.colliders[slot].fat_bounds;
        let place = crowds.iter().rposition(|crowd| crowd.bounds.intersects(&bounds)).unwrap_or_else(|| {
            crowds.push(Crowd { bounds, colliders: Vec::new() });
            crowds.len() - 1
        });
        let mut crowd = crowds.remove(place);
        let has_grown = !crowd.bounds.contains(&bounds);
        crowd.bounds.merge(&bounds);
        crowd.colliders.push(slot);
        while let Some(place) =
            crowds.iter().position(|other| has_grown && other.bounds.intersects(&crowd.bounds))
        {
            let other = crowds.remove(place);
            crowd.bounds.merge(&other.bounds);
            crowd.colliders.extend(other.colliders);
        }
        crowds.push(crowd);
    }
    crowds.iter_mut().for_each(|crowd| crowd.colliders.sort_unstable());
    crowds
}

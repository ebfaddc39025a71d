//! The spatial index of colliders, which pair finding and queries share.
//!
//! Each collider is stored in a BVH under a fat AABB, a little larger than itself, so most steps leave the BVHs
//! alone. Every edit updates the index at once, so queries never change it.

use std::ops::ControlFlow;

use bitflags::bitflags;

use super::{Collider, CollisionTypes};
use crate::arena::SlotSet;
use crate::bvh::{Bvh, Summary};
use crate::error::Result;
use crate::journal::rewind;
use crate::math::{Aabb, BoundingVolume, Extremes, Real, Vector};
use crate::memory::{self, Reserve};
use crate::settings::Settings;
use crate::shape::Primitive;

bitflags! {
    /// A collider has exactly one of the first six bits, so a union says which kinds a subtree holds.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Kinds: u32 {
        const FIXED_SOLID = 1;
        const FIXED_SENSOR = 2;
        const KINEMATIC_SOLID = 4;
        const KINEMATIC_SENSOR = 8;
        const DYNAMIC_SOLID = 16;
        const DYNAMIC_SENSOR = 32;
        /// The collider has fixed-fixed pairs enabled.
        const PAIRS_WITH_FIXED = 64;

        /// Includes the colliders that have no parent.
        const FIXED = 1 | 2;
        const KINEMATIC = 4 | 8;
        const DYNAMIC = 16 | 32;
        const SOLID = 1 | 4 | 16;
        const SENSOR = 2 | 8 | 32;
    }
}

/// The filter bits that a BVH stores for a collider, and for a subtree as the union over its colliders.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NodeMask {
    pub tags: u64,
    /// The collision groups' membership bits.
    pub memberships: u32,
    pub kinds: Kinds,
}

impl Summary for NodeMask {
    #[inline]
    fn union(self, other: Self) -> Self {
        Self {
            tags: self.tags | other.tags,
            memberships: self.memberships | other.memberships,
            kinds: self.kinds | other.kinds,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Fixed,
    /// On dynamic and kinematic bodies, asleep or not.
    Moving,
    /// Disabled, or on a disabled body.
    Disabled,
}

impl Collider {
    #[inline]
    pub fn node_mask(&self) -> NodeMask {
        let by_type = match self.body_type {
            body_type if body_type.is_fixed() => Kinds::FIXED,
            body_type if body_type.is_dynamic() => Kinds::DYNAMIC,
            _ => Kinds::KINEMATIC,
        };
        let mut kinds = by_type & if self.is_sensor { Kinds::SENSOR } else { Kinds::SOLID };
        kinds.set(Kinds::PAIRS_WITH_FIXED, self.collision_types.contains(CollisionTypes::FIXED_FIXED));
        NodeMask { tags: self.all_tags, memberships: self.collision_groups.memberships, kinds }
    }

    #[inline]
    pub fn layer(&self) -> Layer {
        match (self.active, self.body_type.is_fixed()) {
            (false, _) => Layer::Disabled,
            (true, true) => Layer::Fixed,
            (true, false) => Layer::Moving,
        }
    }
}

/// How much larger than its collider a fat AABB is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Margins {
    /// Half the prediction distance: with the skins, it makes every contact an overlap of AABBs.
    contact: Real,
    length_unit: Real,
    dt: Real,
}

impl Margins {
    /// The margin on every side of a moving collider, in length units.
    const SLACK: Real = 0.04;
    /// The largest extra margin in the direction of travel, in length units, and how many steps it should last.
    const MAX_LEAD: Real = 0.14;
    const LEAD_STEPS: Real = 16.0;
    /// A margin that lasts fewer steps than this is not worth adding.
    const MIN_STEPS: Real = 2.0;
    /// The largest margin on any side, in length units. It keeps a pair from outliving a gap of half a unit.
    const MAX_MARGIN: Real = 0.23;

    /// How far beyond the prediction distance a pair is still reported to the user, in length units.
    const REPORTED_GAP: Real = 0.04;

    pub fn new(settings: &Settings) -> Self {
        Self {
            contact: settings.prediction_distance() / 2.0,
            length_unit: settings.length_unit,
            dt: settings.dt,
        }
    }

    #[inline(always)]
    fn min_bounds(&self, collider: &Collider) -> Aabb {
        collider.aabb().add_half_extents(Vector::splat(self.contact + collider.contact_skin))
    }

    /// Whether two colliders are near enough to be reported as a pair.
    pub fn are_near(&self, a: &Collider, b: &Collider) -> bool {
        self.min_bounds(a).loosened(Self::REPORTED_GAP * self.length_unit).intersects(&self.min_bounds(b))
    }

    pub fn is_within(&self, collider: &Collider, bounds: &Aabb) -> bool {
        bounds.contains(&self.min_bounds(collider))
    }

    /// Whether the collider's fat AABB still contains it, and is not too loose.
    #[inline(always)]
    pub fn fits(&self, collider: &Collider) -> bool {
        let (fat, play) = (&collider.fat_bounds, Self::MAX_MARGIN * self.length_unit);
        if matches!(collider.primitive, Primitive::Other)
            && collider.shape.surely_fills(&collider.pose, self.contact + collider.contact_skin, fat, play)
        {
            return true;
        }
        let min_bounds = self.min_bounds(collider);
        let (below, above) = (min_bounds.mins - fat.mins, fat.maxs - min_bounds.maxs);
        below.min(above).min_element() >= 0.0 && below.max(above).max_element() <= play
    }

    /// A new fat AABB for a collider that moves at `velocity`.
    #[inline]
    pub fn fatten(&self, collider: &Collider, velocity: Vector) -> Aabb {
        let min_bounds = self.min_bounds(collider);
        if collider.layer() != Layer::Moving {
            return min_bounds;
        }
        let slack = (Self::SLACK * self.length_unit).lesser(collider.reach / 8.0);
        let max_lead = (Self::MAX_LEAD * self.length_unit).lesser(collider.reach / 3.0);
        if velocity.abs().max_element() * self.dt * Self::MIN_STEPS > slack + max_lead {
            // The collider will need a new AABB next step anyway, and a tight one makes fewer pairs.
            return min_bounds.add_half_extents(Vector::splat(slack / 3.0));
        }
        let lead = (velocity * (self.dt * Self::LEAD_STEPS))
            .min(Vector::splat(max_lead))
            .max(Vector::splat(-max_lead));
        Aabb::new(
            min_bounds.mins - slack + lead.min(Vector::ZERO),
            min_bounds.maxs + slack + lead.max(Vector::ZERO),
        )
    }
}

pub struct ColliderIndex {
    /// By `Layer`.
    trees: [Bvh<NodeMask>; 3],
    pub(crate) margins: Margins,
    /// Enabled colliders that may have new neighbours, until the broad phase has queried them.
    pub(crate) move_buffer: SlotSet,
}

rewind!(ColliderIndex { trees, move_buffer } copied { margins });

impl ColliderIndex {
    pub(crate) fn new(margins: Margins) -> Self {
        Self { trees: Default::default(), margins, move_buffer: SlotSet::default() }
    }

    /// The BVHs of the enabled colliders. Their leaves are collider slots.
    #[inline]
    pub fn trees(&self) -> &[Bvh<NodeMask>] {
        &self.trees[..Layer::Disabled as usize]
    }

    #[inline]
    pub fn tree(&self, layer: Layer) -> &Bvh<NodeMask> {
        &self.trees[layer as usize]
    }

    /// Whether an enabled collider is of one of these kinds.
    pub fn holds_any(&self, kinds: Kinds) -> bool {
        let keep = |node_mask: NodeMask| node_mask.kinds.intersects(kinds);
        let finds = |tree: &Bvh<NodeMask>, all: Aabb| {
            tree.overlapping(&all, keep, |_| ControlFlow::Break(())).is_break()
        };
        self.trees().iter().any(|tree| tree.total_bounds().is_some_and(|all| finds(tree, all)))
    }

    /// Makes room for the slots below `slots`, and for `more` new colliders in `layer`.
    pub(crate) fn reserve(&mut self, slots: usize, layer: Layer, more: usize) -> Result<()> {
        let _kind = memory::charge_as(memory::Kind::Index);
        self.move_buffer.reserve_for(slots)?;
        self.trees[layer as usize].reserve(slots, more)
    }

    pub(crate) fn insert(&mut self, slot: u32, collider: &mut Collider, velocity: Vector) {
        collider.fat_bounds = self.margins.fatten(collider, velocity);
        self.trees[collider.layer() as usize].insert(slot, &collider.fat_bounds, collider.node_mask());
        self.buffer_move(slot, collider);
    }

    pub(crate) fn remove(&mut self, slot: u32, layer: Layer) {
        self.trees[layer as usize].remove(slot);
        self.move_buffer.remove(slot);
    }

    /// Renews the fat AABB if it no longer fits. Call after a change of pose, shape or skin.
    pub(crate) fn refit(&mut self, slot: u32, collider: &mut Collider, velocity: Vector) {
        if !self.margins.fits(collider) {
            collider.fat_bounds = self.margins.fatten(collider, velocity);
            self.update_fat_bounds(slot, collider);
        }
    }

    /// Writes a changed `fat_bounds` to the BVH, and adds the collider to the move buffer.
    #[inline]
    pub(crate) fn update_fat_bounds(&mut self, slot: u32, collider: &Collider) {
        self.trees[collider.layer() as usize].set_bounds(slot, &collider.fat_bounds);
        self.buffer_move(slot, collider);
    }

    /// Call after a change of anything in `Collider::node_mask` that leaves the layer as it was.
    pub(crate) fn update_node_mask(&mut self, slot: u32, collider: &Collider) {
        self.trees[collider.layer() as usize].set_summary(slot, collider.node_mask());
    }

    /// Adds the collider to the move buffer, so that the broad phase queries its neighbours again.
    #[inline]
    pub(crate) fn buffer_move(&mut self, slot: u32, collider: &Collider) {
        if collider.active {
            self.move_buffer.insert(slot);
        }
    }

    pub(crate) fn shift_origin(&mut self, origin: Vector) {
        self.trees.iter_mut().for_each(|tree| tree.shift_origin(origin));
    }

    pub(crate) fn rebuild_if_degraded(&mut self) {
        let _kind = memory::charge_as(memory::Kind::Index);
        self.trees.iter_mut().for_each(Bvh::rebuild_if_degraded);
    }

    /// Panics unless each collider is in the index once, under a fat AABB that contains it.
    pub(crate) fn validate<'a>(&self, colliders: impl Iterator<Item = (u32, &'a Collider)>) {
        let mut count = 0;
        for (slot, collider) in colliders {
            count += 1;
            assert_eq!(self.tree(collider.layer()).bounds(slot), collider.fat_bounds);
            assert!(self.margins.is_within(collider, &collider.fat_bounds), "collider {slot} left its box");
        }
        assert_eq!(self.trees.iter().map(Bvh::len).sum::<usize>(), count);
        self.trees.iter().for_each(Bvh::validate);
    }
}

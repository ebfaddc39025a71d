//! Which colliders a query considers.

use std::cell::RefCell;

use smallvec::SmallVec;

use crate::body::BodyHandle;
use crate::bvh::{Boxes, Everywhere, Region};
use crate::collider::{ColliderHandle, GroupTest, Groups, Kinds, NodeMask};
use crate::math::lanes::Lanes;
use crate::objects::Objects;

/// A condition on colliders, in three stages of rising cost. A collider matches if it passes
/// [`Matcher::admits`] and [`Matcher::confirms`].
pub trait Matcher {
    /// False only if no collider under a BVH node with this mask can match. If it is true for the empty mask, the
    /// BVHs' masks are never loaded.
    fn may_match(&self, node_mask: NodeMask) -> bool;

    /// A bit for each box, cleared only if no collider within that box can match.
    #[inline(always)]
    fn may_lie_in<L: Lanes>(&self, boxes: Boxes<'_>) -> u32 {
        Everywhere.touches::<L>(boxes)
    }

    /// The cheap tests, made before the query's own geometric one.
    fn admits(&self, objects: &Objects, slot: u32) -> bool;

    /// The costly tests, made last and at most once for each collider in a query.
    fn confirms(&self, objects: &Objects, slot: u32) -> bool;

    fn includes_disabled(&self) -> bool {
        false
    }
}

/// Caches `confirms` for a query that searches more than once, and must still confirm each collider only once.
pub(super) struct CachingMatcher<'a, M> {
    inner: &'a M,
    /// `None` if there is only one search after all.
    cache: Option<RefCell<ConfirmCache>>,
}

/// Sorted by slot.
type ConfirmCache = SmallVec<[(u32, bool); 32]>;

impl<'a, M> CachingMatcher<'a, M> {
    pub fn new(inner: &'a M, searches_again: bool) -> Self {
        Self { inner, cache: searches_again.then(RefCell::default) }
    }
}

impl<M: Matcher> Matcher for CachingMatcher<'_, M> {
    #[inline(always)]
    fn may_match(&self, node_mask: NodeMask) -> bool {
        self.inner.may_match(node_mask)
    }

    #[inline(always)]
    fn may_lie_in<L: Lanes>(&self, boxes: Boxes<'_>) -> u32 {
        self.inner.may_lie_in::<L>(boxes)
    }

    #[inline(always)]
    fn admits(&self, objects: &Objects, slot: u32) -> bool {
        self.inner.admits(objects, slot)
    }

    fn confirms(&self, objects: &Objects, slot: u32) -> bool {
        let Some(cache) = &self.cache else { return self.inner.confirms(objects, slot) };
        let mut cache = cache.borrow_mut();
        let place = cache.partition_point(|entry| entry.0 < slot);
        if cache.get(place).is_none_or(|entry| entry.0 != slot) {
            cache.insert(place, (slot, self.inner.confirms(objects, slot)));
        }
        cache[place].1
    }

    fn includes_disabled(&self) -> bool {
        self.inner.includes_disabled()
    }
}

pub type Predicate<'a> = &'a dyn Fn(ColliderHandle) -> bool;

/// The conditions that every query takes. The default lets all enabled colliders through.
#[derive(Clone, Copy, Default)]
pub struct Filter<'a> {
    pub exclude_kinds: Kinds,
    /// Tested against colliders' collision groups.
    pub groups: Option<Groups>,
    /// A stale handle, here or in `exclude_body`, excludes nothing.
    pub exclude_collider: Option<ColliderHandle>,
    pub exclude_body: Option<BodyHandle>,
    pub predicate: Option<Predicate<'a>>,
}

impl Filter<'_> {
    #[inline]
    fn keeps_any_of(&self, kinds: Kinds) -> bool {
        (kinds - self.exclude_kinds).intersects(Kinds::SOLID | Kinds::SENSOR)
    }
}

impl Matcher for Filter<'_> {
    #[inline]
    fn may_match(&self, node_mask: NodeMask) -> bool {
        // Under the `Or` test a collider's own filter may suffice, and node masks do not hold filters.
        let in_groups =
            |groups: Groups| groups.test == GroupTest::Or || groups.filter & node_mask.memberships != 0;
        (self.exclude_kinds.is_empty() || self.keeps_any_of(node_mask.kinds))
            && self.groups.is_none_or(in_groups)
    }

    #[inline(always)]
    fn admits(&self, objects: &Objects, slot: u32) -> bool {
        let collider = || &objects.colliders[slot];
        let is_collider =
            |handle: ColliderHandle| handle.slot == slot && handle == objects.colliders.handle(slot);
        let is_parent =
            |handle: BodyHandle| collider().parent == handle.slot && objects.bodies.contains(handle);
        (self.exclude_kinds.is_empty() || self.keeps_any_of(collider().node_mask().kinds))
            && self.groups.is_none_or(|groups| groups.allow(collider().collision_groups))
            && !self.exclude_collider.is_some_and(is_collider)
            && !self.exclude_body.is_some_and(is_parent)
    }

    #[inline]
    fn confirms(&self, objects: &Objects, slot: u32) -> bool {
        self.predicate.is_none_or(|predicate| predicate(objects.colliders.handle(slot)))
    }
}

//! Selectors: plain values that describe a set of colliders by region, tags and values.
//!
//! A [`Selector`] holds no reference to a world, so an observer can keep one. Bound to a world's objects, it can
//! test one collider, and as a [`Search`] it filters the same BVH queries that rays and overlaps use.

mod culling;
mod region;

use std::ops::ControlFlow;

pub use culling::Search;
pub use region::{Anchor, Geometry, Plane, Region, Role};

use culling::WithoutRegions;

use crate::body::BodyHandle;
use crate::bvh::Everywhere;
use crate::collider::{Collider, ColliderHandle, Groups, Kinds};
use crate::math::{Aabb, BoundingVolume, Real};
use crate::objects::Objects;
use crate::query::{Filter, Found, Matcher, Predicate, Query};
use crate::reuse::reusing_clone;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    UserData,
    BodyUserData,
    Speed,
    Sleeping,
}

impl Field {
    fn of(self, collider: &Collider, objects: &Objects) -> f64 {
        match (self, objects.parent(collider)) {
            (Self::UserData, _) => collider.user_data.low as f64,
            (_, None) => 0.0,
            (Self::BodyUserData, Some(body)) => body.user_data.low as f64,
            (Self::Speed, Some(body)) => body.linvel.length() as f64,
            (Self::Sleeping, Some(body)) => f64::from(body.sleeping && !body.body_type.is_fixed()),
        }
    }
}

/// Both ends count as inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FieldRange {
    pub field: Field,
    pub min: f64,
    pub max: f64,
}

/// A collider must meet every condition. The default matches all enabled colliders.
#[derive(Debug, Default)]
pub struct Selector {
    pub regions: Vec<Region>,
    /// The planes of all the frusta. Each frustum holds its range of this list.
    pub planes: Vec<Plane>,
    pub all_tags: u64,
    /// Zero is no condition.
    pub any_tags: u64,
    pub no_tags: u64,
    pub ranges: Vec<FieldRange>,
    pub include_disabled: bool,
    pub exclude_kinds: Kinds,
    pub groups: Option<Groups>,
    pub exclude_collider: Option<ColliderHandle>,
    pub exclude_body: Option<BodyHandle>,
}

reusing_clone!(Selector {
    regions,
    planes,
    all_tags,
    any_tags,
    no_tags,
    ranges,
    include_disabled,
    exclude_kinds,
    groups,
    exclude_collider,
    exclude_body,
});

impl Selector {
    /// Makes it the default again, and keeps its memory.
    pub fn reset(&mut self) {
        self.regions.clear();
        self.planes.clear();
        self.ranges.clear();
        (self.all_tags, self.any_tags, self.no_tags, self.include_disabled) = (0, 0, 0, false);
        self.set_filter(&Filter::default());
    }

    /// Copies everything from `filter` except its predicate.
    pub fn set_filter(&mut self, filter: &Filter) {
        (self.exclude_kinds, self.groups) = (filter.exclude_kinds, filter.groups);
        (self.exclude_collider, self.exclude_body) = (filter.exclude_collider, filter.exclude_body);
    }

    /// The bodies that its regions follow.
    pub fn anchors(&self) -> impl Iterator<Item = BodyHandle> {
        self.regions.iter().filter_map(|region| Some(region.anchor?.body))
    }

    /// Binds the selector to a world's objects. If an anchor body has been removed, the result matches nothing.
    #[inline]
    pub fn bind<'a>(&'a self, objects: &'a Objects, predicate: Option<Predicate<'a>>) -> BoundSelector<'a> {
        let Self { exclude_kinds, groups, exclude_collider, exclude_body, .. } = *self;
        BoundSelector {
            selector: self,
            objects,
            filter: Filter { exclude_kinds, groups, exclude_collider, exclude_body, predicate },
            anchor_missing: self.anchors().any(|body| !objects.bodies.contains(body)),
        }
    }

    /// Whether a collider whose tags are a subset of `tags` could satisfy `all_tags` and `any_tags`.
    #[inline]
    fn tags_may_match(&self, tags: u64) -> bool {
        tags & self.all_tags == self.all_tags && (self.any_tags == 0 || tags & self.any_tags != 0)
    }
}

/// A selector applied to one world as it is now.
///
/// Where a method takes `slack`, it grows the box and ball regions of the roles `All` and `Any` by that distance.
#[derive(Clone, Copy)]
pub struct BoundSelector<'a> {
    selector: &'a Selector,
    objects: &'a Objects,
    filter: Filter<'a>,
    /// An anchor body has been removed.
    anchor_missing: bool,
}

impl<'a> BoundSelector<'a> {
    #[inline]
    pub fn matches(&self, slot: u32, slack: Real) -> bool {
        (self.objects.colliders[slot].active || self.selector.include_disabled)
            && self.admits(slot)
            && self.confirms(slot, slack)
    }

    #[inline]
    pub fn search(self, slack: Real) -> Search<'a> {
        Search::new(self, slack)
    }

    /// Visits each match once.
    #[inline]
    pub fn each(&self, slack: Real, mut visit: impl FnMut(u32) -> ControlFlow<()>) -> ControlFlow<()> {
        self.visit_each(slack, &mut visit)
    }

    /// Separate from the generic `each`, so that the search is compiled once.
    fn visit_each(&self, slack: Real, visit: &mut dyn FnMut(u32) -> ControlFlow<()>) -> ControlFlow<()> {
        let visit = |found: Found<()>| visit(found.collider.slot);
        // The commonest selector runs as a plain ball query, with no loop over regions at each node.
        if let [region @ Region { geometry: Geometry::Ball { center, radius }, .. }] =
            &self.selector.regions[..]
            && region.role != Role::None
            && !region.bounds_only
            && !self.anchor_missing
        {
            let (center, radius) =
                (region::transformed(region.frame(self.objects).as_ref(), *center), radius + slack);
            let touches = |collider: &Collider| {
                collider.shape_ref().overlaps_ball(&collider.pose, center, radius).then_some(())
            };
            return Query::new(self.objects, &WithoutRegions(self)).each(
                &culling::padded_ball(center, radius),
                touches,
                visit,
            );
        }
        Query::new(self.objects, &self.search(slack)).each(&Everywhere, |_| Some(()), visit)
    }

    /// An AABB that every matching collider's AABB overlaps, if the regions give one. It is inverted if nothing can
    /// match.
    pub fn bounds(&self, slack: Real) -> Option<Aabb> {
        if self.anchor_missing {
            return Some(Aabb::new_invalid());
        }
        let boxes = |role| {
            let regions = self.selector.regions.iter().filter(move |region| region.role == role);
            regions.map(|region| region.bounds(self.objects, slack))
        };
        let around_any = boxes(Role::Any).reduce(|a, b| Some(a?.merged(&b?))).flatten();
        // A long collider can touch two regions that do not meet, so their intersection would not do.
        let size = |bounds: &Aabb| bounds.extents().element_sum();
        boxes(Role::All).flatten().chain(around_any).min_by(|a, b| size(a).total_cmp(&size(b)))
    }

    #[inline(always)]
    fn admits(&self, slot: u32) -> bool {
        let Self { selector, objects, .. } = *self;
        let collider = &objects.colliders[slot];
        let in_range =
            |range: &FieldRange| (range.min..=range.max).contains(&range.field.of(collider, objects));
        !self.anchor_missing
            && selector.tags_may_match(collider.all_tags)
            && collider.all_tags & selector.no_tags == 0
            && self.filter.admits(objects, slot)
            && selector.ranges.iter().all(in_range)
    }

    #[inline]
    fn confirms(&self, slot: u32, slack: Real) -> bool {
        let Self { selector, objects, .. } = *self;
        let collider = &objects.colliders[slot];
        let mut touches_any = None;
        for region in &selector.regions {
            let touches = |slack| region.touches(collider, &selector.planes, objects, slack);
            match region.role {
                Role::All if !touches(slack) => return false,
                Role::None if touches(0.0) => return false,
                Role::Any if touches_any != Some(true) => touches_any = Some(touches(slack)),
                _ => {}
            }
        }
        touches_any != Some(false) && self.filter.confirms(objects, slot)
    }
}

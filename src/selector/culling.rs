//! Culling a BVH traversal by a selector's regions and tags.

use arrayvec::ArrayVec;

use super::BoundSelector;
use super::region::{Geometry, Plane, ROUNDING, Region, Role, rotated, transformed};
use crate::bvh::{Ball, Boxes, Everywhere, Probe, Region as _, Sweep};
use crate::collider::NodeMask;
use crate::math::lanes::Lanes;
use crate::math::{Aabb, DIM, Pose, Real, Vector};
use crate::objects::Objects;
use crate::query::Matcher;

/// A region in the world's frame, in a form that tests several boxes at once.
enum CullingVolume<'a> {
    Box(Aabb),
    Ball(Ball),
    Ray(Sweep, Real),
    Planes(&'a [Plane], Option<Pose>),
    Everywhere,
}

impl<'a> CullingVolume<'a> {
    #[inline]
    fn new(region: &Region, bound: &BoundSelector<'a>, slack: Real) -> Self {
        let frame = region.frame(bound.objects);
        match &region.geometry {
            Geometry::Ball { center, radius } => {
                Self::Ball(padded_ball(transformed(frame.as_ref(), *center), radius + slack))
            }
            Geometry::Ray { origin, direction, max_toi } => {
                let (origin, direction) =
                    (transformed(frame.as_ref(), *origin), rotated(frame.as_ref(), *direction));
                Self::Ray(Sweep::new(origin, direction, Vector::ZERO), *max_toi)
            }
            Geometry::Frustum(run) => Self::Planes(&bound.selector.planes[run.clone()], frame),
            Geometry::Box(aabb) if frame.is_none() => {
                Self::Box(Aabb::new(aabb.mins - slack, aabb.maxs + slack))
            }
            _ => region.bounds(bound.objects, slack).map_or(Self::Everywhere, Self::Box),
        }
    }

    #[inline(always)]
    fn touches<L: Lanes>(&self, boxes: Boxes<'_>) -> u32 {
        match self {
            Self::Box(aabb) => aabb.touches::<L>(boxes),
            Self::Ball(ball) => ball.touches::<L>(boxes),
            Self::Ray(sweep, max_toi) => sweep.distances::<L>(boxes, *max_toi).1,
            Self::Planes(planes, frame) => {
                let mut inside = Everywhere.touches::<L>(boxes);
                for plane in *planes {
                    inside &= reaches_inside::<L>(plane.transformed(frame.as_ref()), boxes);
                }
                inside
            }
            Self::Everywhere => Everywhere.touches::<L>(boxes),
        }
    }
}

#[inline]
pub(super) fn padded_ball(center: Vector, radius: Real) -> Ball {
    Ball { center, radius: radius + (radius + center.abs().max_element()) * ROUNDING }
}

#[inline(always)]
fn reaches_inside<L: Lanes>(plane: Plane, boxes: Boxes<'_>) -> u32 {
    let mut lowest = L::splat(0.0);
    for axis in 0..DIM {
        let term = boxes.side::<L>(axis, plane.normal[axis] < 0.0) * L::splat(plane.normal[axis]);
        lowest += (term * L::splat(1.0 - ROUNDING)).min(term * L::splat(1.0 + ROUNDING));
    }
    L::bits(lowest.le(L::splat(plane.offset + plane.offset.abs() * ROUNDING)))
}

/// A bound selector without its regions.
pub(super) struct WithoutRegions<'a, 'b>(pub &'a BoundSelector<'b>);

impl Matcher for WithoutRegions<'_, '_> {
    #[inline]
    fn may_match(&self, node_mask: NodeMask) -> bool {
        self.0.selector.tags_may_match(node_mask.tags) && self.0.filter.may_match(node_mask)
    }

    #[inline(always)]
    fn admits(&self, _: &Objects, slot: u32) -> bool {
        self.0.admits(slot)
    }

    #[inline]
    fn confirms(&self, objects: &Objects, slot: u32) -> bool {
        self.0.filter.confirms(objects, slot)
    }

    fn includes_disabled(&self) -> bool {
        self.0.selector.include_disabled
    }
}

/// A bound selector, ready to be the matcher of a query.
pub struct Search<'a> {
    bound: BoundSelector<'a>,
    slack: Real,
    /// The culling volumes of the first regions. Any others are rebuilt at each node, so that no search allocates.
    volumes: ArrayVec<CullingVolume<'a>, 6>,
}

impl<'a> Search<'a> {
    #[inline]
    pub(super) fn new(bound: BoundSelector<'a>, slack: Real) -> Self {
        let mut search = Self { bound, slack, volumes: ArrayVec::new() };
        if !bound.anchor_missing {
            for region in bound.selector.regions.iter().take(search.volumes.capacity()) {
                search.volumes.push(CullingVolume::new(region, &bound, slack));
            }
        }
        search
    }

    #[inline(never)]
    fn uncached_volume(&self, region: &Region) -> CullingVolume<'a> {
        CullingVolume::new(region, &self.bound, self.slack)
    }
}

impl Matcher for Search<'_> {
    #[inline]
    fn may_match(&self, node_mask: NodeMask) -> bool {
        WithoutRegions(&self.bound).may_match(node_mask)
    }

    #[inline(always)]
    fn may_lie_in<L: Lanes>(&self, boxes: Boxes<'_>) -> u32 {
        if self.bound.anchor_missing {
            return 0;
        }
        let (mut all, mut any) = (Everywhere.touches::<L>(boxes), None);
        for (at, region) in self.bound.selector.regions.iter().enumerate() {
            if region.role == Role::None {
                continue;
            }
            let uncached;
            let volume = if let Some(volume) = self.volumes.get(at) {
                volume
            } else {
                uncached = self.uncached_volume(region);
                &uncached
            };
            let touched = volume.touches::<L>(boxes);
            if region.role == Role::All {
                all &= touched;
            } else {
                any = Some(any.unwrap_or(0) | touched);
            }
        }
        all & any.unwrap_or(all)
    }

    #[inline(always)]
    fn admits(&self, _: &Objects, slot: u32) -> bool {
        self.bound.admits(slot)
    }

    #[inline]
    fn confirms(&self, _: &Objects, slot: u32) -> bool {
        self.bound.confirms(slot, self.slack)
    }

    fn includes_disabled(&self) -> bool {
        self.bound.selector.include_disabled
    }
}

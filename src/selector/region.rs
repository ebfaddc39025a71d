//! The parts of space that a selector names, and whether a collider touches one.

use std::ops::Range;

use crate::body::BodyHandle;
use crate::collider::Collider;
use crate::math::{Aabb, BoundingVolume, DIM, Extremes, Pose, Real, Vector};
use crate::objects::Objects;
use crate::shape::{self, Core, MAX_EXTENT, SharedShape, transformed_aabb};

/// An upper bound on the relative error of transforming a region and of testing a shape against it.
pub(super) const ROUNDING: Real = 16.0 * Real::EPSILON;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A matching collider must touch this region.
    All,
    /// A matching collider must touch at least one region with this role.
    Any,
    /// A matching collider must not touch this region.
    None,
}

/// Inside is where `normal.dot(point) <= offset`. The normal has unit length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub normal: Vector,
    pub offset: Real,
}

impl Plane {
    #[inline]
    pub(super) fn transformed(self, frame: Option<&Pose>) -> Self {
        frame.map_or(self, |frame| {
            let normal = frame.rotation * self.normal;
            Self { normal, offset: self.offset + normal.dot(frame.translation) }
        })
    }
}

#[derive(Clone, Debug)]
pub enum Geometry {
    Box(Aabb),
    Ball {
        center: Vector,
        radius: Real,
    },
    /// `max_toi` is finite.
    Ray {
        origin: Vector,
        direction: Vector,
        max_toi: Real,
    },
    Shape {
        shape: SharedShape,
        pose: Pose,
    },
    /// A range of the selector's planes.
    Frustum(Range<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    pub body: BodyHandle,
    /// Whether the region turns with the body.
    pub rotates: bool,
}

#[derive(Clone, Debug)]
pub struct Region {
    /// In the anchor's frame, or the world's without one.
    pub geometry: Geometry,
    pub role: Role,
    /// Whether colliders are tested by their tight AABBs instead of their shapes.
    pub bounds_only: bool,
    pub anchor: Option<Anchor>,
}

#[inline]
pub(super) fn transformed(frame: Option<&Pose>, point: Vector) -> Vector {
    frame.map_or(point, |frame| frame * point)
}

#[inline]
pub(super) fn rotated(frame: Option<&Pose>, vector: Vector) -> Vector {
    frame.map_or(vector, |frame| frame.rotation * vector)
}

/// In all these methods, the region's anchor body, if it has one, must be alive.
impl Region {
    /// The anchor's frame. `None` means world space, so that no transform rounds the geometry.
    #[inline]
    pub(super) fn frame(&self, objects: &Objects) -> Option<Pose> {
        let Anchor { body, rotates } = self.anchor?;
        let pose = objects.bodies[body.slot].pose;
        Some(if rotates { pose } else { Pose::from_translation(pose.translation) })
    }

    /// Leaves an anchored region alone, since it follows its body. `planes` are the selector's.
    pub(crate) fn shift_origin(&mut self, planes: &mut [Plane], origin: Vector) {
        if self.anchor.is_some() {
            return;
        }
        match &mut self.geometry {
            Geometry::Box(aabb) => *aabb = Aabb::new(aabb.mins - origin, aabb.maxs - origin),
            Geometry::Ball { center: point, .. } | Geometry::Ray { origin: point, .. } => *point -= origin,
            Geometry::Shape { pose, .. } => pose.translation -= origin,
            Geometry::Frustum(run) => {
                planes[run.clone()].iter_mut().for_each(|plane| plane.offset -= plane.normal.dot(origin));
            }
        }
    }

    /// The region's AABB in world space, or `None` if it is unbounded or nearly so.
    pub(super) fn bounds(&self, objects: &Objects, slack: Real) -> Option<Aabb> {
        let frame = self.frame(objects);
        let frame = frame.as_ref();
        let bounds = match &self.geometry {
            Geometry::Box(aabb) => {
                let aabb = aabb.loosened(slack);
                frame.map_or(aabb, |frame| transformed_aabb(&aabb, frame))
            }
            Geometry::Ball { center, radius } => {
                Aabb::from_half_extents(transformed(frame, *center), Vector::splat(radius + slack))
            }
            Geometry::Ray { origin, direction, max_toi } => {
                let start = transformed(frame, *origin);
                let end = start + rotated(frame, *direction) * *max_toi;
                Aabb::new(start.min(end), start.max(end))
            }
            Geometry::Shape { shape, pose } => shape.aabb(&frame.map_or(*pose, |frame| frame * pose)),
            Geometry::Frustum(_) => return None,
        };
        let magnitude = bounds.mins.abs().max(bounds.maxs.abs()).max_element();
        let is_in_range = bounds.mins.is_finite() && bounds.maxs.is_finite() && magnitude <= MAX_EXTENT;
        is_in_range.then(|| bounds.loosened(magnitude * ROUNDING))
    }

    #[inline]
    pub(super) fn touches(
        &self,
        collider: &Collider,
        planes: &[Plane],
        objects: &Objects,
        slack: Real,
    ) -> bool {
        let frame = self.frame(objects);
        match self.geometry {
            Geometry::Ball { center, radius } if !self.bounds_only => collider.shape_ref().overlaps_ball(
                &collider.pose,
                transformed(frame.as_ref(), center),
                radius + slack,
            ),
            _ if self.bounds_only => self.touches_box(&collider.aabb(), planes, frame.as_ref(), slack),
            _ => self.touches_shape(collider, planes, frame.as_ref(), slack),
        }
    }

    fn touches_shape(
        &self,
        collider: &Collider,
        planes: &[Plane],
        frame: Option<&Pose>,
        slack: Real,
    ) -> bool {
        let (own, at) = (collider.shape_ref(), &collider.pose);
        match &self.geometry {
            Geometry::Box(aabb) => {
                own.overlaps_box(&frame.map_or(*at, |frame| frame.inv_mul(at)), &aabb.loosened(slack))
            }
            Geometry::Ball { center, radius } => {
                own.overlaps_ball(at, transformed(frame, *center), radius + slack)
            }
            Geometry::Ray { origin, direction, max_toi } => own
                .ray_toi(at, transformed(frame, *origin), rotated(frame, *direction), *max_toi, true)
                .is_some(),
            Geometry::Shape { shape, pose } => {
                shape::overlaps(shape.view(), &frame.map_or(*pose, |frame| frame * pose), own, at)
            }
            Geometry::Frustum(run) => planes[run.clone()].iter().all(|plane| {
                let Plane { normal, offset } = plane.transformed(frame);
                -own.support_extent(at, -normal) <= offset
            }),
        }
    }

    fn touches_box(&self, bounds: &Aabb, planes: &[Plane], frame: Option<&Pose>, slack: Real) -> bool {
        match (&self.geometry, frame) {
            (Geometry::Box(aabb), None) => aabb.loosened(slack).intersects(bounds),
            (Geometry::Box(aabb), Some(frame)) => oriented_box_touches(&aabb.loosened(slack), frame, bounds),
            (Geometry::Ball { center, radius }, _) => {
                let center = transformed(frame, *center);
                center.distance(center.clamp(bounds.mins, bounds.maxs)) <= radius + slack
            }
            (Geometry::Ray { origin, direction, max_toi }, _) => {
                ray_touches(transformed(frame, *origin), rotated(frame, *direction), *max_toi, bounds)
            }
            (Geometry::Shape { shape, pose }, _) => {
                shape.view().overlaps_box(&frame.map_or(*pose, |frame| frame * pose), bounds)
            }
            (Geometry::Frustum(run), _) => planes[run.clone()].iter().all(|plane| {
                let Plane { normal, offset } = plane.transformed(frame);
                normal.dot(Vector::select(normal.cmpgt(Vector::ZERO), bounds.mins, bounds.maxs)) <= offset
            }),
        }
    }
}

fn oriented_box_touches(aabb: &Aabb, frame: &Pose, bounds: &Aabb) -> bool {
    // Clip each box to the other's neighbourhood, since either may be too large to test precisely.
    let near = |bounds: &Aabb, to: Aabb| bounds.intersection(&to.loosened(to.extents().max_element()));
    let Some(bounds) = near(bounds, transformed_aabb(aabb, frame)) else { return false };
    let Some(aabb) = near(aabb, transformed_aabb(&bounds, &frame.inverse())) else { return false };
    let pose = Pose::from_parts(frame * aabb.center() - bounds.center(), frame.rotation);
    let cuboid = |aabb: &Aabb| Core::Cuboid(aabb.half_extents()).into();
    shape::parts_overlap(&cuboid(&bounds), &cuboid(&aabb), &pose)
}

fn ray_touches(origin: Vector, direction: Vector, max_toi: Real, bounds: &Aabb) -> bool {
    let (mut entry, mut exit) = (0.0 as Real, max_toi);
    for axis in 0..DIM {
        let (low, high) = (bounds.mins[axis] - origin[axis], bounds.maxs[axis] - origin[axis]);
        if direction[axis] != 0.0 {
            let (a, b) = (low / direction[axis], high / direction[axis]);
            (entry, exit) = (entry.greater(a.lesser(b)), exit.lesser(a.greater(b)));
        } else if low > 0.0 || high < 0.0 {
            return false;
        }
    }
    entry <= exit
}

//! The parts of space that a selector names, and whether a collider touches one.

use std::ops::Range;

use crate::body::BodyHandle;
use crate::collider::Collider;
use crate::math::{Aabb, BoundingVolume, DIM, Extremes, Pose, Real, Vector};
use crate::objects::Objects;
use crate::shape::{self, Core, MAX_EXTENT, SharedShape, moved_aabb};

/// More than the relative error of placing a region and of testing a shape against it.
pub(super) const ROUNDING: Real = 16.0 * Real::EPSILON;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A match touches it.
    All,
    /// A match touches at least one region of this role.
    Any,
    /// A match does not touch it.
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
    pub(super) fn placed(self, frame: Option<&Pose>) -> Self {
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
    /// A run of the selector's planes.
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
    /// Whether colliders count as their tight boxes.
    pub bounds_only: bool,
    pub anchor: Option<Anchor>,
}

#[inline]
pub(super) fn placed(frame: Option<&Pose>, point: Vector) -> Vector {
    frame.map_or(point, |frame| frame * point)
}

#[inline]
pub(super) fn turned(frame: Option<&Pose>, vector: Vector) -> Vector {
    frame.map_or(vector, |frame| frame.rotation * vector)
}

/// The anchor of each method's region must be alive.
impl Region {
    /// `None` for the world's own, which leaves every bit of the geometry as it is.
    #[inline]
    pub(super) fn frame(&self, objects: &Objects) -> Option<Pose> {
        let Anchor { body, rotates } = self.anchor?;
        let pose = objects.bodies[body.slot].pose;
        Some(if rotates { pose } else { Pose::from_translation(pose.translation) })
    }

    /// One with an anchor follows that instead. `planes` are the selector's.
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

    /// A box around it in the world, unless it is endless or nearly so.
    pub(super) fn bounds(&self, objects: &Objects, slack: Real) -> Option<Aabb> {
        let frame = self.frame(objects);
        let frame = frame.as_ref();
        let bounds = match &self.geometry {
            Geometry::Box(aabb) => {
                let aabb = aabb.loosened(slack);
                frame.map_or(aabb, |frame| moved_aabb(&aabb, frame))
            }
            Geometry::Ball { center, radius } => {
                Aabb::from_half_extents(placed(frame, *center), Vector::splat(radius + slack))
            }
            Geometry::Ray { origin, direction, max_toi } => {
                let start = placed(frame, *origin);
                let end = start + turned(frame, *direction) * *max_toi;
                Aabb::new(start.min(end), start.max(end))
            }
            Geometry::Shape { shape, pose } => shape.aabb(&frame.map_or(*pose, |frame| frame * pose)),
            Geometry::Frustum(_) => return None,
        };
        let magnitude = bounds.mins.abs().max(bounds.maxs.abs()).max_element();
        let is_modest = bounds.mins.is_finite() && bounds.maxs.is_finite() && magnitude <= MAX_EXTENT;
        is_modest.then(|| bounds.loosened(magnitude * ROUNDING))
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
                placed(frame.as_ref(), center),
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
                own.overlaps_ball(at, placed(frame, *center), radius + slack)
            }
            Geometry::Ray { origin, direction, max_toi } => {
                own.ray_toi(at, placed(frame, *origin), turned(frame, *direction), *max_toi, true).is_some()
            }
            Geometry::Shape { shape, pose } => {
                shape::overlaps(shape.view(), &frame.map_or(*pose, |frame| frame * pose), own, at)
            }
            Geometry::Frustum(run) => planes[run.clone()].iter().all(|plane| {
                let Plane { normal, offset } = plane.placed(frame);
                -own.support_extent(at, -normal) <= offset
            }),
        }
    }

    fn touches_box(&self, bounds: &Aabb, planes: &[Plane], frame: Option<&Pose>, slack: Real) -> bool {
        match (&self.geometry, frame) {
            (Geometry::Box(aabb), None) => aabb.loosened(slack).intersects(bounds),
            (Geometry::Box(aabb), Some(frame)) => turned_box_touches(&aabb.loosened(slack), frame, bounds),
            (Geometry::Ball { center, radius }, _) => {
                let center = placed(frame, *center);
                center.distance(center.clamp(bounds.mins, bounds.maxs)) <= radius + slack
            }
            (Geometry::Ray { origin, direction, max_toi }, _) => {
                ray_touches(placed(frame, *origin), turned(frame, *direction), *max_toi, bounds)
            }
            (Geometry::Shape { shape, pose }, _) => {
                shape.view().overlaps_box(&frame.map_or(*pose, |frame| frame * pose), bounds)
            }
            (Geometry::Frustum(run), _) => planes[run.clone()].iter().all(|plane| {
                let Plane { normal, offset } = plane.placed(frame);
                normal.dot(Vector::select(normal.cmpgt(Vector::ZERO), bounds.mins, bounds.maxs)) <= offset
            }),
        }
    }
}

fn turned_box_touches(aabb: &Aabb, frame: &Pose, bounds: &Aabb) -> bool {
    // Each is cut down to the other's surroundings, as either may be too vast to test precisely.
    let near = |bounds: &Aabb, to: Aabb| bounds.intersection(&to.loosened(to.extents().max_element()));
    let Some(bounds) = near(bounds, moved_aabb(aabb, frame)) else { return false };
    let Some(aabb) = near(aabb, moved_aabb(&bounds, &frame.inverse())) else { return false };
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

//! Rays against shapes. Times count multiples of the direction, whatever its length.
//!
//! A solid's test finds the span of time that the ray's line spends in it. Facet tests are watertight: neighbours
//! compute the same numbers for what they share, so no ray slips between them.

use super::cast::cast_convex;
use super::hull::Plane;
use super::mesh::Mesh;
use super::traversal::rounding_slack;
use super::{CastOptions, Convex, Core, Kind, Part, Primitive, Shape, ShapeRef, dim};
use crate::bvh::BatchVisitor;
use crate::math::lanes::Lanes;
use crate::math::{Aabb, DIM, Extremes, Pose, Real, Vector};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Feature {
    #[default]
    Unknown,
    /// For a mesh, polyline, height field or voxel grid, the part's id.
    Face(u32),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RayHit {
    pub toi: Real,
    /// Of unit length and against the ray, or zero for a ray that starts inside a solid.
    pub normal: Vector,
    pub feature: Feature,
    pub part: u32,
}

#[derive(Clone, Copy)]
struct LocalRay {
    origin: Vector,
    direction: Vector,
    max_toi: Real,
    solid: bool,
}

/// When the line enters and leaves a solid.
type Span = [Real; 2];

const ALWAYS: Span = [Real::NEG_INFINITY, Real::INFINITY];

impl ShapeRef<'_> {
    /// [`Self::cast_ray`] without the normal.
    #[inline]
    pub fn ray_toi(
        self,
        pose: &Pose,
        origin: Vector,
        direction: Vector,
        max_toi: Real,
        solid: bool,
    ) -> Option<Real> {
        let ray = LocalRay { origin: origin - pose.translation, direction, max_toi, solid };
        let span = match self.primitive {
            Primitive::Ball(radius) => ball_span(ray.origin, direction, radius)?,
            Primitive::Cuboid(half_extents) => box_span(&ray.rotated_into(pose).slabs(half_extents))?,
            Primitive::Capsule { axis, radius } => ray.capsule_span(pose.rotation * axis, radius)?,
            Primitive::Other => {
                return self.cast_ray(pose, origin, direction, max_toi, solid).map(|hit| hit.toi);
            }
        };
        ray.first_time(span)
    }

    /// From inside, a `solid` shape is hit at once and a hollow one on the way out.
    #[inline]
    pub fn cast_ray(
        self,
        pose: &Pose,
        origin: Vector,
        direction: Vector,
        max_toi: Real,
        solid: bool,
    ) -> Option<RayHit> {
        let ray = LocalRay { origin: origin - pose.translation, direction, max_toi, solid };
        let local_hit = match self.primitive {
            Primitive::Ball(radius) => return ray.on_capsule(Vector::ZERO, radius),
            Primitive::Capsule { axis, radius } => return ray.on_capsule(pose.rotation * axis, radius),
            Primitive::Cuboid(half_extents) => ray.rotated_into(pose).on_cuboid(half_extents),
            Primitive::Other => {
                let ray = ray.rotated_into(pose);
                self.shape.cast_local_ray(ray.origin, ray.direction, max_toi, solid)
            }
        };
        local_hit.map(|hit| RayHit { normal: pose.rotation * hit.normal, ..hit })
    }
}

impl Shape {
    pub(super) fn cast_local_ray(
        &self,
        origin: Vector,
        direction: Vector,
        max_toi: Real,
        solid: bool,
    ) -> Option<RayHit> {
        let mut best: Option<RayHit> = None;
        if let (3, Kind::TriMesh(mesh)) = (DIM, &self.0) {
            let ray = LocalRay { origin, direction, max_toi, solid };
            let mut first = None;
            mesh.batches_along(
                &Aabb::new(origin, origin),
                direction,
                max_toi,
                MeshRay { mesh, ray, first: &mut first },
            );
            let (toi, part) = first?;
            let hit = ray.facet_hit(dim::facet(&Core::Triangle(mesh.corners(part)))?, toi);
            return Some(RayHit { feature: Feature::Face(part), part, ..hit });
        }
        self.for_each_part_along(&Aabb::new(origin, origin), direction, max_toi, |part, max_toi| {
            let ray = LocalRay { origin, direction, max_toi, solid };
            let Some(hit) = ray.on_part(&part) else { return max_toi };
            if best.is_none_or(|best| (hit.toi, hit.part) < (best.toi, best.part)) {
                best = Some(hit);
            }
            hit.toi
        });
        best
    }
}

/// Finds the first triangle of a 3D mesh, as its time and id.
struct MeshRay<'a> {
    mesh: &'a Mesh<3>,
    ray: LocalRay,
    first: &'a mut Option<(Real, u32)>,
}

impl BatchVisitor for MeshRay<'_> {
    #[inline(always)]
    fn visit<L: Lanes>(&mut self, items: &[u32], mut limit: Real) -> Real {
        for &item in items {
            self.mesh.prefetch(item);
        }
        for &item in items {
            if let Some(facet) = dim::facet(&Core::Triangle(self.mesh.corners(item)))
                && let Some(toi) = dim::line_meets_facet(self.ray.origin, self.ray.direction, facet)
                && self.ray.reaches(toi)
                && self.first.is_none_or(|first| (toi, item) < first)
            {
                (*self.first, limit) = (Some((toi, item)), toi);
            }
        }
        limit
    }
}

/// Measured from the line's closest approach, which stays accurate far from a small ball.
#[inline]
fn ball_span(origin: Vector, direction: Vector, radius: Real) -> Option<Span> {
    let speed_squared = direction.length_squared();
    if speed_squared < Real::MIN_POSITIVE {
        return (origin.length_squared() <= radius * radius).then_some(ALWAYS);
    }
    let middle = -origin.dot(direction) / speed_squared;
    let room = radius * radius - (origin + direction * middle).length_squared();
    (room >= 0.0).then(|| {
        let half = (room / speed_squared).sqrt();
        [middle - half, middle + half]
    })
}

#[inline]
fn box_span([enter, leave]: &[Vector; 2]) -> Option<Span> {
    let span = [enter.max_element(), leave.min_element()];
    (span[0] <= span[1]).then_some(span)
}

impl LocalRay {
    #[inline]
    fn rotated_into(self, pose: &Pose) -> Self {
        let back = pose.rotation.inverse();
        Self { origin: back * self.origin, direction: back * self.direction, ..self }
    }

    #[inline]
    fn at(&self, toi: Real) -> Vector {
        self.origin + self.direction * toi
    }

    #[inline]
    fn reaches(&self, toi: Real) -> bool {
        toi >= 0.0 && toi <= self.max_toi && toi < Real::INFINITY
    }

    #[inline]
    fn first_time(&self, [enter, leave]: Span) -> Option<Real> {
        let from_inside = if self.solid { 0.0 } else { leave };
        let toi = if enter >= 0.0 { enter } else { from_inside };
        (leave >= 0.0 && self.reaches(toi)).then_some(toi)
    }

    /// `surface` gives the outward normal and the face, for the time and for which end of the span it is.
    #[inline]
    fn hit(&self, span: Span, surface: impl FnOnce(Real, usize) -> (Vector, u32)) -> Option<RayHit> {
        let (toi, is_inside) = (self.first_time(span)?, span[0] < 0.0);
        if is_inside && self.solid {
            return Some(RayHit::default());
        }
        let (outwards, face) = surface(toi, usize::from(is_inside));
        let normal = if is_inside { -outwards } else { outwards };
        Some(RayHit { toi, normal, feature: Feature::Face(face), part: 0 })
    }

    /// When the line enters and leaves the slab along each axis.
    #[inline]
    fn slabs(&self, half_extents: Vector) -> [Vector; 2] {
        let ahead = half_extents.copysign(self.direction);
        let still = self.direction.cmpeq(Vector::ZERO);
        let never =
            Vector::select(self.origin.abs().cmple(half_extents), Vector::NEG_INFINITY, Vector::INFINITY);
        [
            Vector::select(still, never, (-ahead - self.origin) / self.direction),
            Vector::select(still, -never, (ahead - self.origin) / self.direction),
        ]
    }

    /// The axis of the face crossed at one end of the span, and whether that face looks backwards along it.
    #[inline]
    fn box_face(&self, slabs: &[Vector; 2], end: usize) -> (usize, bool) {
        let axis = if end == 0 { slabs[0].max_position() } else { slabs[1].min_position() };
        (axis, (self.direction[axis] > 0.0) == (end == 0))
    }

    #[inline]
    fn on_cuboid(&self, half_extents: Vector) -> Option<RayHit> {
        let slabs = self.slabs(half_extents);
        self.hit(box_span(&slabs)?, |_, end| match self.box_face(&slabs, end) {
            (axis, false) => (Vector::AXES[axis], axis as u32),
            (axis, true) => (-Vector::AXES[axis], (axis + DIM) as u32),
        })
    }

    #[inline]
    fn capsule_span(&self, axis: Vector, radius: Real) -> Option<Span> {
        if axis == Vector::ZERO {
            return ball_span(self.origin, self.direction, radius);
        }
        let dual = axis / axis.length_squared().greater(Real::MIN_POSITIVE);
        let (height, climb) = (self.origin.dot(dual), self.direction.dot(dual));
        let tube = ball_span(self.origin - axis * height, self.direction - axis * climb, radius)?;
        // Where the line crosses the endless tube beyond an end, only that end's ball can stop it.
        let cross = |end: usize| match if climb == 0.0 { height } else { height + climb * tube[end] } {
            level if level.abs() <= 1.0 => Some(tube[end]),
            level => Some(ball_span(self.origin - axis * level.signum(), self.direction, radius)?[end]),
        };
        Some([cross(0)?, cross(1)?])
    }

    /// The capsule's ends are at `axis` and `-axis`.
    #[inline]
    fn on_capsule(&self, axis: Vector, radius: Real) -> Option<RayHit> {
        self.hit(self.capsule_span(axis, radius)?, |toi, _| {
            let point = self.at(toi);
            let along = point.dot(axis) / axis.length_squared().greater(Real::MIN_POSITIVE);
            ((point - axis * along.clamp(-1.0, 1.0)).normalize_or(Vector::X), 0)
        })
    }

    fn on_planes(&self, planes: &[Plane]) -> Option<RayHit> {
        let (mut span, mut faces) = (ALWAYS, [0; 2]);
        for (face, plane) in planes.iter().enumerate() {
            let (height, climb) = (plane.distance(self.origin), plane.normal.dot(self.direction));
            let toi = -height / climb;
            if climb < 0.0 && toi > span[0] {
                (span[0], faces[0]) = (toi, face);
            } else if climb > 0.0 && toi < span[1] {
                (span[1], faces[1]) = (toi, face);
            }
            if span[0] > span[1] || (climb == 0.0 && height > 0.0) {
                return None;
            }
        }
        self.hit(span, |_, end| (planes[faces[end]].normal, faces[end] as u32))
    }

    #[inline]
    fn on_facet(&self, facet: [Vector; DIM]) -> Option<RayHit> {
        let toi =
            dim::line_meets_facet(self.origin, self.direction, facet).filter(|&toi| self.reaches(toi))?;
        Some(self.facet_hit(facet, toi))
    }

    /// Face 0 is the front.
    #[inline]
    fn facet_hit(&self, facet: [Vector; DIM], toi: Real) -> RayHit {
        let front = dim::facet_normal(facet);
        let front = front / front.length().greater(Real::MIN_POSITIVE);
        let is_back = front.dot(self.direction) > 0.0;
        let normal = if is_back { -front } else { front };
        RayHit { toi, normal, feature: Feature::Face(is_back.into()), part: 0 }
    }

    /// A triangle in the plane, which is solid, from its three edges.
    fn on_flat_triangle(&self, corners: [Vector; 3]) -> Option<RayHit> {
        let (mut span, mut faces) = ([Real::INFINITY, Real::NEG_INFINITY], [(Vector::ZERO, 0); 2]);
        for side in 0..3 {
            let edge = dim::facet(&Core::Segment([corners[side], corners[(side + 1) % 3]]))?;
            if let Some(toi) = dim::line_meets_facet(self.origin, self.direction, edge) {
                let normal = dim::facet_normal(edge).normalize_or_zero();
                let end = usize::from(normal.dot(self.direction) > 0.0);
                (span[end], faces[end]) = (toi, (normal, side as u32));
            }
        }
        if span[0].is_finite() && span[1].is_finite() { self.hit(span, |_, end| faces[end]) } else { None }
    }

    /// Sweeps a point, for the shapes that have no simpler way.
    fn on_any(&self, convex: &Convex) -> Option<RayHit> {
        let sweep = |origin, velocity, max_time_of_impact| {
            let options = CastOptions { max_time_of_impact, ..CastOptions::default() };
            cast_convex(convex, &Core::Point.into(), &Pose::from_translation(origin), velocity, &options)
        };
        let entry = sweep(self.origin, self.direction, self.max_toi)?;
        let (toi, normal) = if entry.separation.distance >= 0.0 || entry.toi > 0.0 {
            (entry.toi, entry.separation.normal)
        } else if self.solid {
            return Some(RayHit::default());
        } else {
            let beyond = 3.0 * convex.reach() / self.direction.length();
            let exit = beyond.is_finite().then(|| sweep(self.at(beyond), -self.direction, beyond))?;
            exit.map_or((0.0, -entry.separation.normal), |exit| (beyond - exit.toi, -exit.separation.normal))
        };
        self.reaches(toi).then_some(RayHit { toi, normal, ..RayHit::default() })
    }

    #[inline]
    fn on_convex(&self, convex: &Convex) -> Option<RayHit> {
        let Convex { core, radius } = *convex;
        match (core, dim::facet(&core)) {
            (Core::Point, _) => self.on_capsule(Vector::ZERO, radius),
            (Core::Segment([a, b]), _) if radius > 0.0 => {
                Self { origin: self.origin - a.midpoint(b), ..*self }.on_capsule((b - a) * 0.5, radius)
            }
            _ if radius > 0.0 => self.on_any(convex),
            (_, Some(facet)) => self.on_facet(facet),
            (Core::Triangle(corners), _) if self.direction != Vector::ZERO => self.on_flat_triangle(corners),
            (Core::Cuboid(half_extents), _) => self.on_cuboid(half_extents),
            (Core::Hull(hull), _) => self.on_planes(hull.planes()),
            (Core::HalfSpace(normal), _) => self.on_planes(&[Plane { normal, offset: 0.0 }]),
            _ => self.on_any(convex),
        }
    }

    /// Only exposed faces count. The voxel is grown by `slack`, so that it overlaps its neighbours.
    fn on_voxel(
        &self,
        half_extents: Vector,
        slack: Real,
        exposed: impl Fn() -> Option<u8>,
    ) -> Option<RayHit> {
        let (loose, exact) = (self.slabs(half_extents + slack), self.slabs(half_extents));
        let span = box_span(&loose).filter(|span| span[1] >= 0.0)?;
        if self.solid && span[0] < 0.0 {
            return Some(RayHit::default());
        }
        (0..2).find_map(|end| {
            let (axis, is_backwards) = self.box_face(&loose, end);
            let (toi, face) = (exact[end][axis], 2 * axis + usize::from(is_backwards));
            let normal = Vector::AXES[axis] * -self.direction[axis].signum();
            let counts = self.reaches(toi) && exposed()? >> face & 1 == 1;
            counts.then_some(RayHit { toi, normal, ..RayHit::default() })
        })
    }

    #[inline]
    fn on_part(&self, part: &Part) -> Option<RayHit> {
        let ray = match &part.pose {
            Some(pose) => Self { origin: self.origin - pose.translation, ..*self }.rotated_into(pose),
            None => *self,
        };
        let mut hit = match (part.convex.core, part.outline()) {
            (Core::Cuboid(half_extents), _) if part.has_adjacency() => {
                let magnitude = self.origin.abs() + ray.origin.abs() + half_extents;
                ray.on_voxel(half_extents, 0.5 * rounding_slack(magnitude.max_element()), || {
                    part.exposed_faces()
                })
            }
            (_, Some(edges)) if !self.solid => {
                edges.filter_map(|edge| ray.on_convex(&edge.into())).min_by(|a, b| a.toi.total_cmp(&b.toi))
            }
            _ => ray.on_convex(&part.convex),
        }?;
        hit.normal = part.pose.map_or(hit.normal, |pose| pose.rotation * hit.normal);
        hit.feature = if part.has_adjacency() { Feature::Face(part.id) } else { hit.feature };
        Some(RayHit { part: part.id, ..hit })
    }
}

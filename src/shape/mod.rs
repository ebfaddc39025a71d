//! Shapes and their geometry.
//!
//! A shape is one convex part, or a composite that lists the convex parts in a region. Every query
//! about two shapes therefore comes down to two convex parts, and no pair of shapes is unsupported.

mod ball_cast;
mod block_tree;
mod build;
mod cast;
mod compound;
mod convex;
mod decompose;
#[cfg_attr(feature = "dim2", path = "dim2.rs")]
#[cfg_attr(feature = "dim3", path = "dim3.rs")]
mod dim;
mod distance;
mod height_field;
pub mod hull;
mod mesh;
mod motion;
mod overlap;
mod paged;
mod part;
mod part_lookup;
mod point;
mod ray;
mod record;
#[cfg(feature = "dim3")]
mod revolved;
mod scaled;
mod shells;
#[cfg(feature = "dim3")]
mod solid;
mod start_planes;
pub mod submerged;
#[cfg(test)]
mod tests;
mod traversal;
mod voxelize;
mod voxels;

use std::fmt;
use std::sync::Arc;

pub use build::{MAX_ELEMENTS, MAX_EXTENT};
pub use cast::{CastHit, CastOptions, CastStatus, LinearSweep, cast, cast_with_start_planes};
pub use compound::{MAX_COMPOUND_DEPTH, MAX_COMPOUND_LEAVES};
pub use convex::{Convex, Core, HALF_SPACE_REACH, transformed_aabb};
pub use dim::{facet_normal, rotated_angvel, rotation_matrix};
pub use distance::{parts_overlap, separation};
pub use height_field::{GridRect, HeightField};
pub use hull::Hull;
pub use mesh::{DEFORMING, PolylineFlags, TriMeshFlags};
pub use motion::{Motion, cast_nonlinear};
pub use overlap::{deepest_parts, overlaps, separating_distance};
pub use part::{MAX_LEAN, Part};
pub use point::Projection;
pub use ray::{Feature, RayHit};
pub use record::Record;
pub use scaled::Origin;
pub use start_planes::{StartPlane, for_each_start_plane};
pub use voxelize::MAX_VOXELIZED_CELLS;
pub use voxels::{MAX_VOXEL_KEY, Voxels};

pub use crate::geometry::Separation;
use crate::math::{Aabb, DIM, Extremes, MassProperties, Pose, Real, Vector};
use traversal::Composite;

/// A mesh with fewer triangles is cheap however small they are.
const MIN_FINE_TRIANGLES: u32 = 256;

pub type SharedShape = Arc<Shape>;

/// Immutable but for voxels and height fields, which are edited through `Arc::make_mut`.
#[derive(Clone)]
pub struct Shape(Kind);

#[derive(Clone)]
enum Kind {
    Plain(Convex<'static>),
    /// With its border radius, and its source if it is a scaled instance.
    Hull(Box<Hull>, Real, Option<Box<Origin>>),
    Compound(Box<compound::Compound>),
    TriMesh(Box<mesh::Mesh<3>>),
    Polyline(Box<mesh::Mesh<2>>),
    HeightField(Box<height_field::HeightField>),
    Voxels(Box<Voxels>),
}

enum Form<'a> {
    Convex(Convex<'a>),
    Composite(&'a dyn Composite),
}

/// The commonest shapes in a few bytes, so that their owners need not load the [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Primitive {
    Ball(Real),
    Cuboid(Vector),
    /// Its ends are at `axis` and `-axis`.
    Capsule {
        axis: Vector,
        radius: Real,
    },
    Other,
}

/// A shape with its [`Primitive`] at hand.
#[derive(Clone, Copy, Debug)]
pub struct ShapeRef<'a> {
    pub primitive: Primitive,
    pub shape: &'a Shape,
}

impl Shape {
    #[inline]
    fn form(&self) -> Form<'_> {
        match &self.0 {
            Kind::Plain(convex) => Form::Convex(*convex),
            Kind::Hull(hull, radius, _) => Form::Convex(Convex { core: Core::Hull(hull), radius: *radius }),
            Kind::Compound(compound) => Form::Composite(&**compound),
            Kind::TriMesh(mesh) => Form::Composite(&**mesh),
            Kind::Polyline(mesh) => Form::Composite(&**mesh),
            Kind::HeightField(field) => Form::Composite(&**field),
            Kind::Voxels(voxels) => Form::Composite(&**voxels),
        }
    }

    /// `None` for a composite. A half-space is convex.
    #[inline]
    pub fn as_convex(&self) -> Option<Convex<'_>> {
        match self.form() {
            Form::Convex(convex) => Some(convex),
            Form::Composite(_) => None,
        }
    }

    /// Part ids are below this.
    pub fn part_count(&self) -> u32 {
        match self.form() {
            Form::Convex(_) => 1,
            Form::Composite(composite) => composite.id_count(),
        }
    }

    pub fn is_compound(&self) -> bool {
        matches!(self.0, Kind::Compound(_))
    }

    /// Whether the shape has one height, along its own Y, over each point. In 2D any polyline may qualify.
    pub fn is_height_field(&self) -> bool {
        match &self.0 {
            Kind::HeightField(_) => true,
            #[cfg(feature = "dim2")]
            Kind::Polyline(line) => {
                line.live().flat_map(|segment| line.corners(segment)).is_sorted_by(|a, b| a.x <= b.x)
            }
            _ => false,
        }
    }

    pub fn as_voxels(&self) -> Option<&Voxels> {
        if let Kind::Voxels(voxels) = &self.0 { Some(voxels) } else { None }
    }

    pub fn as_voxels_mut(&mut self) -> Option<&mut Voxels> {
        if let Kind::Voxels(voxels) = &mut self.0 { Some(voxels) } else { None }
    }

    pub fn primitive(&self) -> Primitive {
        let Kind::Plain(Convex { core, radius }) = self.0 else { return Primitive::Other };
        match core {
            Core::Point => Primitive::Ball(radius),
            Core::Cuboid(half_extents) if radius == 0.0 => Primitive::Cuboid(half_extents),
            Core::Segment([a, b]) if radius > 0.0 && a == -b => Primitive::Capsule { axis: b, radius },
            _ => Primitive::Other,
        }
    }

    pub fn view(&self) -> ShapeRef<'_> {
        ShapeRef { primitive: self.primitive(), shape: self }
    }

    pub fn local_aabb(&self) -> Aabb {
        match self.form() {
            Form::Convex(convex) => convex.aabb(&Pose::IDENTITY),
            Form::Composite(composite) => composite.bounds(),
        }
    }

    /// Tight for convex shapes and compounds of them; otherwise the AABB of the rotated local AABB.
    pub fn aabb(&self, pose: &Pose) -> Aabb {
        match self.form() {
            Form::Convex(convex) => convex.aabb(pose),
            Form::Composite(composite) => composite.aabb(pose),
        }
    }

    /// Whether the shape's AABB, grown by `skin`, is within `bounds` and within `play` of each of their sides. It may
    /// say no in doubt, and always does unless the answer is cheaper than that AABB.
    pub fn surely_fills(&self, pose: &Pose, skin: Real, bounds: &Aabb, play: Real) -> bool {
        let Kind::Hull(hull, radius, _) = &self.0 else { return false };
        let magnitude = bounds.mins.abs().max(bounds.maxs.abs()).max_element();
        let slack = traversal::rounding_slack(magnitude + pose.translation.abs().max_element());
        let border = radius + skin + slack;
        let outer =
            Aabb::new(bounds.mins - pose.translation + border, bounds.maxs - pose.translation - border);
        hull.surely_fills(|| dim::rotation_matrix(pose.rotation), &outer, play - 2.0 * slack)
    }

    /// For a mesh of many triangles in 3D, roughly how wide each is.
    pub fn grain(&self) -> Option<Real> {
        let Kind::TriMesh(mesh) = &self.0 else { return None };
        let count = mesh.id_count();
        (DIM == 3 && count >= MIN_FINE_TRIANGLES)
            .then(|| 0.5 * mesh.bounds().extents().length() / (count as Real).sqrt())
    }

    /// The border of a round shape has no mass, nor do surfaces and half-spaces.
    pub fn mass_properties(&self, density: Real) -> MassProperties {
        match self.form() {
            Form::Convex(convex) => convex.mass_properties(density),
            Form::Composite(composite) => {
                let mut properties = composite.unit_mass();
                properties.set_mass(properties.mass() * density, true);
                properties
            }
        }
    }

    /// The area, in 2D.
    pub fn volume(&self) -> Real {
        self.mass_properties(1.0).mass()
    }

    /// No point of the shape is farther than this from its origin.
    pub fn reach(&self) -> Real {
        match self.form() {
            Form::Convex(convex) => convex.reach(),
            Form::Composite(composite) => composite.reach(),
        }
    }

    /// Half the thinnest extent of the thinnest part.
    pub fn thickness(&self) -> Real {
        match self.form() {
            Form::Convex(convex) => convex.thickness(),
            Form::Composite(composite) => composite.thickness(),
        }
    }

    /// [`Self::thickness`], but infinite for a half-space, which is never swept.
    pub fn swept_thickness(&self) -> Real {
        let is_endless = matches!(self.0, Kind::Plain(Convex { core: Core::HalfSpace(_), .. }));
        if is_endless { Real::INFINITY } else { self.thickness() }
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.record().fmt(f)
    }
}

impl<'a> ShapeRef<'a> {
    /// [`Shape::as_convex`], without loading the shape if it is a primitive.
    #[inline]
    pub fn as_convex(self) -> Option<Convex<'a>> {
        let (core, radius) = match self.primitive {
            Primitive::Ball(radius) => (Core::Point, radius),
            Primitive::Cuboid(half_extents) => (Core::Cuboid(half_extents), 0.0),
            Primitive::Capsule { axis, radius } => (Core::Segment([-axis, axis]), radius),
            Primitive::Other => return self.shape.as_convex(),
        };
        Some(Convex { core, radius })
    }

    #[inline(always)]
    pub fn aabb(self, pose: &Pose) -> Aabb {
        let half_extents = match self.primitive {
            Primitive::Ball(radius) => Vector::splat(radius),
            Primitive::Cuboid(half_extents) => convex::rotated_extents(pose.rotation, half_extents),
            Primitive::Capsule { axis, radius } => (pose.rotation * axis).abs() + radius,
            Primitive::Other => return self.shape.aabb(pose),
        };
        Aabb::new(pose.translation - half_extents, pose.translation + half_extents)
    }

    /// The largest `direction.dot(point)` over the shape, for a unit direction.
    pub fn support_extent(self, pose: &Pose, direction: Vector) -> Real {
        let local = pose.rotation.inverse() * direction;
        let mut extent = Real::MIN;
        self.shape.for_all_parts(|part| {
            let frame = part.frame();
            let along = part.convex.extent(frame.rotation.inverse() * local);
            extent = extent.greater(along + frame.translation.dot(local));
        });
        extent + pose.translation.dot(direction)
    }
}

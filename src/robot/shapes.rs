//! The engine's shapes for a model's geoms.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_1_SQRT_2;
use std::sync::Arc;

use glamx::{DPose3, DQuat, DVec3};

use super::{file, real, unit_pose};
use crate::articulation::{lift, lower};
use crate::debug::{Subdivisions, Tessellation};
use crate::error::Result;
use crate::math::{Pose, Real, Vector};
use crate::shape::{Shape, SharedShape, TriMeshFlags};

/// Takes the engine's Y, along which its cylinders and heights lie, to a file's Z.
const Y_TO_Z: DQuat = DQuat::from_xyzw(FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2);
/// An ellipsoid is the hull of a cube's surface, cut this finely and blown up. Its faces lie within 1% of the true surface.
const ELLIPSOID_CUTS: i32 = 10;

pub(super) fn vertices_of(mesh: &file::Mesh) -> Vec<Vector> {
    mesh.vertices.iter().copied().map(lower).collect()
}

/// The hull that the loaders need for a mesh's mass.
pub fn hull_of(points: &[DVec3]) -> Option<file::Mesh> {
    let shape = Shape::convex_hull(&Vec::from_iter(points.iter().copied().map(lower))).ok()?;
    let Tessellation { vertices, triangles, .. } =
        Tessellation::of(&shape, Subdivisions::even(24, 0)).ok()?;
    Some(file::Mesh { vertices: vertices.into_iter().map(lift).collect(), triangles, uvs: Vec::new() })
}

fn ellipsoid(radii: DVec3) -> Result<Shape> {
    let (half, mut points) = (ELLIPSOID_CUTS / 2, Vec::new());
    for index in 0..(ELLIPSOID_CUTS + 1).pow(3) {
        let cell = [0, 1, 2].map(|axis| index / (ELLIPSOID_CUTS + 1).pow(axis) % (ELLIPSOID_CUTS + 1) - half);
        if cell.iter().any(|step| step.abs() == half) {
            let even =
                cell.map(|step| libm::tan(std::f64::consts::FRAC_PI_4 * f64::from(step) / f64::from(half)));
            points.push(lower(DVec3::from(even).normalize() * radii));
        }
    }
    Shape::convex_hull(&points)
}

fn height_field(field: &file::HeightField) -> Result<Shape> {
    // The engine's rows follow its Z, which becomes the file's -Y.
    let height =
        |at: usize| real(field.heights[(field.rows - 1 - at % field.rows) * field.columns + at / field.rows]);
    let heights: Vec<Real> = (0..field.heights.len()).map(height).collect();
    let [x, y] = field.half_extents.map(|half| real(2.0 * half));
    Shape::height_field(&heights, field.rows, field.columns, Vector::new(x, 1.0, y))
}

/// Builds a shape once for all the geoms that share a mesh.
#[derive(Default)]
pub(super) struct ShapeCache(BTreeMap<(usize, bool), SharedShape>);

impl ShapeCache {
    /// The shape, and its pose in the geom's frame.
    pub fn solid(&mut self, shape: &file::Shape, uses_hulls: bool) -> Result<(SharedShape, DPose3)> {
        let turned = DPose3::from_rotation(Y_TO_Z);
        let built = match *shape {
            file::Shape::Plane { .. } => Shape::half_space(Vector::Z),
            file::Shape::Sphere { radius } => Shape::ball(real(radius)),
            file::Shape::Capsule { radius, half_length } => {
                Shape::capsule(Vector::Z * -real(half_length), Vector::Z * real(half_length), real(radius))
            }
            file::Shape::Box { half_extents } => Shape::cuboid(lower(half_extents)),
            file::Shape::Ellipsoid { radii } => ellipsoid(radii),
            file::Shape::Cylinder { radius, half_length } => {
                return Ok((Arc::new(Shape::cylinder(real(half_length), real(radius))?), turned));
            }
            file::Shape::HeightField(ref field) => {
                return Ok((self.shared(Arc::as_ptr(field).addr(), false, || height_field(field))?, turned));
            }
            file::Shape::Mesh(ref mesh) => {
                let is_hull = uses_hulls || mesh.triangles.is_empty();
                let build = || {
                    if is_hull {
                        Shape::convex_hull(&vertices_of(mesh))
                    } else {
                        Shape::trimesh(&vertices_of(mesh), &mesh.triangles, TriMeshFlags::empty())
                    }
                };
                return Ok((self.shared(Arc::as_ptr(mesh).addr(), is_hull, build)?, DPose3::IDENTITY));
            }
        };
        Ok((Arc::new(built?), DPose3::IDENTITY))
    }

    fn shared(
        &mut self,
        address: usize,
        is_hull: bool,
        build: impl FnOnce() -> Result<Shape>,
    ) -> Result<SharedShape> {
        if let Some(shape) = self.0.get(&(address, is_hull)) {
            return Ok(shape.clone());
        }
        let shape = Arc::new(build()?);
        self.0.insert((address, is_hull), shape.clone());
        Ok(shape)
    }
}

/// Something to draw on a body.
pub struct Visual {
    /// In the body's frame.
    pub pose: Pose,
    pub appearance: file::Appearance,
    /// A mesh's shape is built only when it is asked for, since visuals are large and seldom needed.
    source: VisualSource,
}

enum VisualSource {
    Built(SharedShape),
    Mesh(Arc<file::Mesh>, std::sync::OnceLock<SharedShape>),
}

impl Visual {
    pub(super) fn of(geom: &file::Geom, cache: &mut ShapeCache) -> Result<Self> {
        let (source, turn) = match &geom.shape {
            file::Shape::Mesh(mesh) if !mesh.triangles.is_empty() => {
                (VisualSource::Mesh(mesh.clone(), Default::default()), DPose3::IDENTITY)
            }
            shape => cache.solid(shape, false).map(|(shape, turn)| (VisualSource::Built(shape), turn))?,
        };
        Ok(Self { pose: unit_pose(geom.pose * turn), appearance: geom.appearance.clone(), source })
    }

    pub fn mesh(&self) -> Option<&file::Mesh> {
        if let VisualSource::Mesh(mesh, _) = &self.source { Some(mesh) } else { None }
    }

    pub fn shape(&self) -> Result<SharedShape> {
        match &self.source {
            VisualSource::Built(shape) => Ok(shape.clone()),
            VisualSource::Mesh(mesh, built) => {
                if built.get().is_none() {
                    _ = built.set(Arc::new(Shape::trimesh(
                        &vertices_of(mesh),
                        &mesh.triangles,
                        TriMeshFlags::empty(),
                    )?));
                }
                Ok(built.wait().clone())
            }
        }
    }

    /// Smooth ones, weighted by area, for each vertex of a mesh. Vertices at one place share theirs.
    pub fn normals(&self) -> Vec<DVec3> {
        let Some(mesh) = self.mesh() else { return Vec::new() };
        let key = |vertex: DVec3| (vertex + 0.0).to_array().map(f64::to_bits);
        let mut sums = BTreeMap::<_, DVec3>::new();
        for [a, b, c] in mesh.triangles.iter().map(|corners| corners.map(|at| mesh.vertices[at as usize])) {
            [a, b, c]
                .into_iter()
                .for_each(|corner| *sums.entry(key(corner)).or_default() += (b - a).cross(c - a));
        }
        mesh.vertices
            .iter()
            .map(|&vertex| sums.get(&key(vertex)).and_then(|sum| sum.try_normalize()).unwrap_or(DVec3::Z))
            .collect()
    }
}

//! A shape as plain values, from which the identical shape can be built again.

use std::borrow::Cow;

use super::build::hull_shape;
use super::{Convex, Core, DEFORMING, Hull, Kind, Origin, PolylineFlags, Shape, SharedShape, TriMeshFlags};
use crate::error::{Error, Result};
use crate::math::{IVector, Pose, Real, Vector};

#[derive(Clone, Debug)]
pub enum Record<'a> {
    /// Any core but a hull.
    Convex(Convex<'static>),
    Hull {
        vertices: Cow<'a, [Vector]>,
        face_loops: Vec<Vec<u32>>,
        border_radius: Real,
    },
    /// A scaled mesh, polyline or hull.
    Instance(Origin),
    Compound(Cow<'a, [(Pose, SharedShape)]>),
    TriMesh {
        vertices: Cow<'a, [Vector]>,
        indices: Cow<'a, [[u32; 3]]>,
        flags: TriMeshFlags,
    },
    /// Also a 2D height field.
    Polyline {
        vertices: Cow<'a, [Vector]>,
        indices: Cow<'a, [[u32; 2]]>,
        flags: PolylineFlags,
    },
    HeightField {
        heights: Cow<'a, [Real]>,
        rows: usize,
        columns: usize,
        scale: Vector,
    },
    /// Each chunk of 64 voxels is its lowest key and its filled bits, X varying fastest.
    Voxels {
        voxel_size: Vector,
        chunks: Vec<(IVector, u64)>,
    },
}

impl Shape {
    pub fn record(&self) -> Record<'_> {
        if let Some(origin) = self.origin() {
            return Record::Instance(origin.clone());
        }
        match &self.0 {
            Kind::Plain(convex) => Record::Convex(*convex),
            Kind::Hull(hull, radius, _) => Record::Hull {
                vertices: hull.vertices().into(),
                face_loops: hull.face_loops(),
                border_radius: *radius,
            },
            Kind::Compound(compound) => Record::Compound(Cow::from(&compound.children)),
            Kind::TriMesh(mesh) => Record::TriMesh {
                vertices: Cow::from(&*mesh.vertices),
                indices: Cow::from(&*mesh.indices),
                flags: TriMeshFlags::from_bits_retain(mesh.flags),
            },
            Kind::Polyline(mesh) => Record::Polyline {
                vertices: Cow::from(&*mesh.vertices),
                indices: Cow::from(&*mesh.indices),
                flags: PolylineFlags::from_bits_retain(mesh.flags),
            },
            #[cfg(feature = "dim3")]
            Kind::HeightField(field) => Record::HeightField {
                heights: Cow::from(&field.heights),
                rows: field.zs.len(),
                columns: field.xs.len(),
                scale: field.scale,
            },
            Kind::Voxels(voxels) => {
                Record::Voxels { voxel_size: voxels.voxel_size(), chunks: voxels.chunk_records() }
            }
        }
    }

    /// Checks the record as the constructors do.
    pub fn from_record(record: Record) -> Result<Self> {
        match record {
            Record::Convex(convex) => Self::from_convex(convex),
            Record::Hull { vertices, face_loops, border_radius } => {
                hull_shape(&vertices, border_radius, |vertices| {
                    Hull::from_records(vertices.to_vec(), &face_loops)
                })
            }
            Record::Instance(origin) => Self::instance(origin),
            Record::Compound(children) => Self::compound(children.into_owned()),
            Record::TriMesh { vertices, indices, flags } if flags.bits() & DEFORMING != 0 => {
                Self::deforming_from_record(&vertices, &indices, flags.bits())
            }
            Record::Polyline { vertices, indices, flags } if flags.bits() & DEFORMING != 0 => {
                Self::deforming_from_record(&vertices, &indices, flags.bits())
            }
            Record::TriMesh { vertices, indices, flags } => Self::trimesh(&vertices, &indices, flags),
            Record::Polyline { vertices, indices, flags } => Self::polyline(&vertices, &indices, flags),
            Record::HeightField { heights, rows, columns, scale } => {
                Self::height_field(&heights, rows, columns, scale)
            }
            Record::Voxels { voxel_size, chunks } => Self::voxels_from_chunks(voxel_size, chunks.into_iter()),
        }
    }

    fn from_convex(Convex { core, radius: border }: Convex) -> Result<Self> {
        match core {
            Core::Point => Self::ball(border),
            Core::Segment([a, b]) if border == 0.0 => Self::segment(a, b),
            Core::Segment([a, b]) => Self::capsule(a, b, border),
            Core::Triangle([a, b, c]) => Self::triangle(a, b, c),
            Core::Cuboid(half_extents) => Self::round_cuboid(half_extents, border),
            #[cfg(feature = "dim3")]
            Core::Cylinder { half_height, radius } => Self::round_cylinder(half_height, radius, border),
            #[cfg(feature = "dim3")]
            Core::Cone { half_height, radius } => Self::round_cone(half_height, radius, border),
            Core::HalfSpace(normal) => Self::half_space(normal),
            Core::Hull(_) => Err(Error::invalid("record", "must give a hull by its vertices and faces")),
        }
    }
}

//! A shape as plain values, from which the identical shape can be built again.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::build::{hull_shape, indexed};
use super::{Convex, Core, DEFORMING, Hull, Kind, Origin, PolylineFlags, Shape, SharedShape, TriMeshFlags};
use crate::codec::Reader;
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
        vertices: Arc<[Vector]>,
        indices: Arc<[[u32; 3]]>,
        flags: TriMeshFlags,
    },
    Polyline {
        vertices: Arc<[Vector]>,
        indices: Arc<[[u32; 2]]>,
        flags: PolylineFlags,
    },
    HeightField {
        heights: Vec<Real>,
        /// The cells that are holes, in rising order.
        holes: Vec<u32>,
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
                vertices: mesh.vertices.clone(),
                indices: mesh.indices.clone(),
                flags: TriMeshFlags::from_bits_retain(mesh.flags),
            },
            Kind::Polyline(mesh) => Record::Polyline {
                vertices: mesh.vertices.clone(),
                indices: mesh.indices.clone(),
                flags: PolylineFlags::from_bits_retain(mesh.flags),
            },
            Kind::HeightField(field) => Record::HeightField {
                heights: field.all_heights(),
                holes: field.hole_cells(),
                rows: field.rows(),
                columns: field.columns(),
                scale: field.scale,
            },
            Kind::Voxels(voxels) => {
                Record::Voxels { voxel_size: voxels.voxel_size(), chunks: voxels.chunk_records() }
            }
        }
    }

    /// Writes what [`Self::from_cached_record`] reads for this shape's record, which for most kinds is nothing.
    pub fn put_cache(&self, out: &mut Vec<u8>) {
        match &self.0 {
            _ if self.origin().is_some() || self.deforming_sizes().is_some() => {}
            Kind::TriMesh(mesh) => mesh.put_cache(out),
            Kind::Polyline(mesh) => mesh.put_cache(out),
            Kind::Compound(compound) => compound.bvh.save(out),
            _ => {}
        }
    }

    /// About how many bytes the records and caches of this shape and of all that it refers to take.
    pub fn saved_bytes(&self) -> usize {
        let (mut seen, mut pending, mut reals) = (BTreeSet::new(), vec![self], 0_usize);
        while let Some(shape) = pending.pop() {
            if !seen.insert(std::ptr::from_ref(shape).addr()) {
                continue;
            }
            let parts = shape.part_count() as usize;
            reals = reals.saturating_add(match (&shape.0, shape.origin()) {
                (_, Some(origin)) => {
                    pending.push(&origin.source);
                    8
                }
                (Kind::Compound(compound), _) => {
                    pending.extend(compound.children.iter().map(|child| &*child.1));
                    10 * compound.leaves.len()
                }
                (Kind::Plain(_), _) => 16,
                (Kind::Hull(hull, ..), _) => 16 * hull.vertices().len(),
                (Kind::TriMesh(mesh), _) => 3 * mesh.vertices.len() + 8 * parts,
                (Kind::Polyline(mesh), _) => 3 * mesh.vertices.len() + 6 * parts,
                (Kind::HeightField(_), _) => 2 * parts,
                (Kind::Voxels(_), _) => parts / 8,
            });
        }
        reals.saturating_mul(size_of::<Real>())
    }

    /// Checks the record as the constructors do.
    pub fn from_record(record: Record) -> Result<Self> {
        Self::from_cached_record(record, None)
    }

    /// The same, but reads from `cache` what is slow to build.
    pub fn from_cached_record(record: Record, cache: Option<&mut Reader>) -> Result<Self> {
        match record {
            Record::Convex(convex) => Self::from_convex(convex),
            Record::Hull { vertices, face_loops, border_radius } => {
                hull_shape(&vertices, border_radius, |vertices| {
                    Hull::from_records(vertices.to_vec(), &face_loops)
                })
            }
            Record::Instance(origin) => Self::instance(origin),
            Record::Compound(children) => Self::cached_compound(children.into_owned(), cache),
            Record::TriMesh { vertices, indices, flags } if flags.bits() & DEFORMING != 0 => {
                Self::deforming_from_record(&vertices, &indices, flags.bits())
            }
            Record::Polyline { vertices, indices, flags } if flags.bits() & DEFORMING != 0 => {
                Self::deforming_from_record(&vertices, &indices, flags.bits())
            }
            Record::TriMesh { vertices, indices, flags } => {
                indexed(&vertices, &indices)?;
                Self::checked_trimesh(vertices, indices, flags, cache)
            }
            Record::Polyline { vertices, indices, flags } if indices.is_empty() => {
                Self::polyline(&vertices, &[], flags)
            }
            Record::Polyline { vertices, indices, flags } => {
                indexed(&vertices, &indices)?;
                Self::checked_polyline(vertices, indices, flags, cache)
            }
            Record::HeightField { heights, holes, rows, columns, scale } => {
                let mut shape = Self::height_field(&heights, rows, columns, scale)?;
                shape.as_height_field_mut().expect("a height field").add_holes(&holes).map(|()| shape)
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

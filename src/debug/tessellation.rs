//! A shape as indexed triangles and lines.

use std::collections::BTreeMap;

use super::{Subdivisions, dim};
use crate::error::{Error, Result};
use crate::math::{Real, Vector};
use crate::shape::{Record, Shape};

/// Keeps a compound of many finely cut balls from exhausting the memory.
const MAX_VERTICES: usize = 1 << 26;

/// What one convex part becomes. Two vertices without a triangle are a line.
#[derive(Default)]
pub(super) struct PartMesh {
    pub vertices: Vec<Vector>,
    pub triangles: Vec<[u32; 3]>,
}

/// In the shape's frame. A solid's triangles are counter-clockwise, seen from outside in 3D.
#[derive(Default)]
pub struct Tessellation {
    pub vertices: Vec<Vector>,
    pub triangles: Vec<[u32; 3]>,
    pub lines: Vec<[u32; 2]>,
}

/// A map key that is equal for equal points. Adding zero turns -0 into 0.
pub(super) fn position_key(point: Vector) -> impl Ord + Copy {
    (point + 0.0).to_array().map(Real::to_bits)
}

impl Tessellation {
    pub fn of(shape: &Shape, fineness: Subdivisions) -> Result<Self> {
        if let Record::TriMesh { vertices, indices, .. } = shape.record() {
            return Ok(Self { vertices: vertices.to_vec(), triangles: indices.to_vec(), lines: Vec::new() });
        }
        let (mut whole, mut shared) = (Self::default(), BTreeMap::new());
        shape.for_all_parts(|part| {
            if whole.vertices.len() > MAX_VERTICES {
                return;
            }
            let PartMesh { vertices, triangles } = dim::tessellate(&part, fineness);
            let number = |vertex: Vector| {
                let (vertex, next) = (part.frame() * vertex, whole.vertices.len() as u32);
                let index = if part.has_adjacency() {
                    *shared.entry(position_key(vertex)).or_insert(next)
                } else {
                    next
                };
                whole.vertices.extend((index == next).then_some(vertex));
                index
            };
            let indices: Vec<_> = vertices.into_iter().map(number).collect();
            whole.triangles.extend(triangles.iter().map(|corners| corners.map(|at| indices[at as usize])));
            whole.lines.extend(<[u32; 2]>::try_from(indices).ok());
        });
        if whole.vertices.len() > MAX_VERTICES {
            return Err(Error::invalid("shape", format_args!("would have over {MAX_VERTICES} vertices")));
        }
        Ok(whole)
    }
}

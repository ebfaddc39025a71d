//! A sparse grid of boxes, kept as chunks of 64 bits. Voxel `key` spans `key * size` to `(key + 1) * size`.
//!
//! A chunk keeps its slot for good, so a voxel's flat id (`slot * 64 + bit`) survives edits.

use std::array;
use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Continue};

use smallvec::SmallVec;

use super::convex::{aabb_around, reach_of};
use super::part::Adjacency;
use super::traversal::{Composite, Visit, rounding_slack};
use super::{Core, Kind, Part, Shape, build, dim};
use crate::bvh::Bvh;
use crate::error::{Error, Result};
use crate::math::rounded;
use crate::math::{Aabb, BoundingVolume, DIM, IVector, Int, MassProperties, Matrix, Pose, Real, Vector};
use crate::memory;

/// The largest magnitude of a voxel's coordinate; farther out, single precision cannot place its faces.
pub const MAX_VOXEL_KEY: Int = 1 << 22;
const MAX_CHUNKS: usize = 1 << 24;
/// The way out of a grid is followed for this many voxels, so that a buried contact has a bounded cost.
const MAX_RUN: usize = 256;

/// Bits for each axis of a voxel's offset within a chunk.
const SHIFT: usize = 6 / DIM;
const SIDE: Int = 1 << SHIFT;
const NO_CHUNK: u32 = u32::MAX;

#[derive(Clone)]
struct Chunk {
    /// The key of its lowest voxel.
    corner: IVector,
    filled: u64,
    /// The slot of the chunk beyond each face.
    neighbours: [u32; 2 * DIM],
}

#[derive(Clone)]
pub struct Voxels {
    size: Vector,
    chunks: Vec<Chunk>,
    slots: BTreeMap<[Int; DIM], u32>,
    bvh: Bvh,
    bounds: Aabb,
    /// The count, the sum of the keys and the sum of their products: exact, so edits leave no drift.
    moments: (i128, [i128; DIM], [[i128; DIM]; DIM]),
}

impl Shape {
    /// Fills each voxel that holds one of the points.
    pub fn voxels_from_points(voxel_size: Vector, points: &[Vector]) -> Result<Self> {
        build::sizes("voxel_size", voxel_size)?;
        build::points("points", points)?;
        if points.is_empty() {
            return Err(Error::invalid("points", "must not be empty"));
        }
        let keys = points.iter().map(|&point| key_at(point / voxel_size));
        Self::voxels(voxel_size, keys).map_err(|error| error.renamed("points"))
    }

    pub fn voxels(voxel_size: Vector, keys: impl IntoIterator<Item = IVector>) -> Result<Self> {
        Self::voxels_from_chunks(voxel_size, keys.into_iter().map(|key| (key, 1 << bit_of(key))))
    }

    /// Each chunk is given by any key within it, with the bits to fill.
    pub(super) fn voxels_from_chunks(
        size: Vector,
        chunks: impl Iterator<Item = (IVector, u64)>,
    ) -> Result<Self> {
        let mut voxels = Voxels {
            size: build::sizes("voxel_size", size)?,
            chunks: Vec::new(),
            slots: BTreeMap::new(),
            bvh: Bvh::default(),
            bounds: Aabb::new_invalid(),
            moments: Default::default(),
        };
        let mut slot = NO_CHUNK;
        for (key, filled) in chunks {
            let corner = checked(key)? & !(SIDE - 1);
            if voxels.chunks.get(slot as usize).is_none_or(|last| last.corner != corner) {
                slot = voxels.slot_for(key)?;
            }
            bits(filled & !voxels.chunks[slot as usize].filled).for_each(|bit| voxels.flip(slot, bit));
        }
        let slots =
            (0..voxels.chunks.len() as u32).filter_map(|slot| Some((slot, voxels.item_bounds(slot)?, ())));
        voxels.bvh = Bvh::build(slots);
        voxels.update_bounds();
        Ok(Self(Kind::Voxels(Box::new(voxels))))
    }
}

/// The key of the voxel around a point given in voxel sizes.
pub(super) fn key_at(scaled: Vector) -> IVector {
    IVector::from_array(scaled.floor().to_array().map(|value| value as Int))
}

pub(super) fn key_to_vector(key: IVector) -> Vector {
    Vector::from_array(key.to_array().map(|value| value as Real))
}

fn checked(key: IVector) -> Result<IVector> {
    if key.min_element() < -MAX_VOXEL_KEY || key.max_element() > MAX_VOXEL_KEY {
        let problem = format_args!("must be within {MAX_VOXEL_KEY} voxels of the origin, got voxel {key}");
        return Err(Error::invalid("key", problem));
    }
    Ok(key)
}

fn bit_of(key: IVector) -> u32 {
    (0..DIM).map(|axis| ((key[axis] & (SIDE - 1)) as u32) << (axis * SHIFT)).sum()
}

fn offset_of(bit: u32) -> IVector {
    IVector::from_array(array::from_fn(|axis| (bit >> (axis * SHIFT)) as Int & (SIDE - 1)))
}

fn bits(mask: u64) -> impl Iterator<Item = u32> {
    let some = |mask: u64| (mask != 0).then_some(mask);
    std::iter::successors(some(mask), move |mask| some(mask & (mask - 1))).map(u64::trailing_zeros)
}

/// The step to the voxel beyond a face.
fn step(face: usize) -> IVector {
    IVector::AXES[face / 2] * [1, -1][face % 2]
}

impl Voxels {
    pub fn voxel_size(&self) -> Vector {
        self.size
    }

    /// In the shape's frame.
    pub fn center(&self, key: IVector) -> Vector {
        (key_to_vector(key) + 0.5) * self.size
    }

    /// The key of the filled voxel that has this flat id.
    pub fn key_at_flat_id(&self, id: u32) -> Option<IVector> {
        let chunk = self.chunks.get(id as usize / 64)?;
        (chunk.filled >> (id % 64) & 1 == 1).then(|| chunk.corner + offset_of(id % 64))
    }

    pub fn is_filled(&self, key: IVector) -> bool {
        let slot = self.slots.get(&(key & !(SIDE - 1)).to_array());
        slot.is_some_and(|&slot| self.chunks[slot as usize].filled >> bit_of(key) & 1 == 1)
    }

    /// Fills or empties a voxel, and tells whether that changed anything.
    pub fn set(&mut self, key: IVector, filled: bool) -> Result<bool> {
        if self.is_filled(checked(key)?) == filled {
            return Ok(false);
        }
        let slot = self.slot_for(key)?;
        let was_empty = self.moments.0 == 0;
        self.flip(slot, bit_of(key));
        match self.item_bounds(slot) {
            Some(bounds) if self.bvh.contains(slot) => self.bvh.set_bounds(slot, &bounds),
            Some(bounds) => self.bvh.insert(slot, &bounds, ()),
            None => self.bvh.remove(slot),
        }
        self.bvh.rebuild_if_degraded();
        let cell = aabb_around(self.corners(key));
        if filled && !was_empty {
            self.bounds.merge(&cell);
        } else if was_empty || (cell.mins.cmple(self.bounds.mins) | cell.maxs.cmpge(self.bounds.maxs)).any() {
            self.update_bounds();
        }
        Ok(true)
    }

    /// The lowest key and the filled bits of each chunk, in slot order.
    pub(super) fn chunk_records(&self) -> Vec<(IVector, u64)> {
        self.chunks.iter().map(|chunk| (chunk.corner, chunk.filled)).collect()
    }

    pub(super) fn exposed_faces(&self, id: u32) -> u8 {
        let (own, offset) = (&self.chunks[id as usize / 64], offset_of(id % 64));
        let is_exposed = |&face: &usize| {
            let next = offset + step(face);
            let is_within = (0..SIDE).contains(&next[face / 2]);
            let chunk = if is_within { Some(own) } else { self.chunks.get(own.neighbours[face] as usize) };
            chunk.is_none_or(|chunk| chunk.filled >> bit_of(next) & 1 == 0)
        };
        (0..2 * DIM).filter(is_exposed).map(|face| 1 << face).sum()
    }

    pub(super) fn run_beyond(&self, id: u32, face: usize) -> usize {
        let (mut chunk, mut offset, mut run) = (&self.chunks[id as usize / 64], offset_of(id % 64), 0);
        while run < MAX_RUN {
            offset += step(face);
            if !(0..SIDE).contains(&offset[face / 2]) {
                let Some(next) = self.chunks.get(chunk.neighbours[face] as usize) else { break };
                (chunk, offset) = (next, offset & (SIDE - 1));
            }
            if chunk.filled >> bit_of(offset) & 1 == 0 {
                break;
            }
            run += 1;
        }
        run
    }

    fn slot_for(&mut self, key: IVector) -> Result<u32> {
        let corner = key & !(SIDE - 1);
        if let Some(&slot) = self.slots.get(&corner.to_array()) {
            return Ok(slot);
        }
        if self.chunks.len() == MAX_CHUNKS {
            return Err(Error::invalid("key", format_args!("must fit in {MAX_CHUNKS} chunks of 64 voxels")));
        }
        if self.chunks.len() == self.chunks.capacity() {
            // For the chunks that will fill the doubled list, with their entries in the map and the BVH.
            memory::admit_each(self.chunks.len(), 2 * build::BUILD_BYTES)?;
        }
        let slot = self.chunks.len() as u32;
        let neighbours = array::from_fn(|face| {
            let Some(&other) = self.slots.get(&(corner + step(face) * SIDE).to_array()) else {
                return NO_CHUNK;
            };
            self.chunks[other as usize].neighbours[face ^ 1] = slot;
            other
        });
        self.chunks.push(Chunk { corner, filled: 0, neighbours });
        self.slots.insert(corner.to_array(), slot);
        Ok(slot)
    }

    fn flip(&mut self, slot: u32, bit: u32) {
        let chunk = &mut self.chunks[slot as usize];
        chunk.filled ^= 1 << bit;
        let sign = if chunk.filled >> bit & 1 == 1 { 1 } else { -1 };
        let key = (chunk.corner + offset_of(bit)).to_array().map(i128::from);
        let (count, first, second) = &mut self.moments;
        *count += sign;
        for i in 0..DIM {
            first[i] += sign * key[i];
            (0..DIM).for_each(|j| second[i][j] += sign * key[i] * key[j]);
        }
    }

    fn corners(&self, key: IVector) -> [Vector; 2] {
        [key, key + 1].map(|corner| key_to_vector(corner) * self.size)
    }

    fn chunk_bounds(&self, chunk: &Chunk) -> Aabb {
        aabb_around(bits(chunk.filled).flat_map(|bit| self.corners(chunk.corner + offset_of(bit))))
    }

    /// `None` for an empty chunk.
    fn item_bounds(&self, slot: u32) -> Option<Aabb> {
        let chunk = &self.chunks[slot as usize];
        let bounds = (chunk.filled != 0).then(|| self.chunk_bounds(chunk))?;
        Some(bounds.loosened(rounding_slack(reach_of([bounds.mins, bounds.maxs]))))
    }

    fn update_bounds(&mut self) {
        let mut bounds = Aabb::new_invalid();
        for chunk in &self.chunks {
            let whole =
                aabb_around([chunk.corner, chunk.corner + SIDE].map(|key| key_to_vector(key) * self.size));
            if !bounds.contains(&whole) {
                bounds.merge(&self.chunk_bounds(chunk));
            }
        }
        self.bounds = if self.moments.0 == 0 { Aabb::new(Vector::ZERO, Vector::ZERO) } else { bounds };
    }
}

impl Composite for Voxels {
    fn bvh(&self) -> &Bvh {
        &self.bvh
    }

    fn parts_of<'a>(&'a self, item: u32, bounds: &Aabb, visit: Visit<'_, 'a>) -> ControlFlow<()> {
        let chunk = &self.chunks[item as usize];
        let corner = key_to_vector(chunk.corner);
        let slack = rounding_slack(corner.abs().max_element() + SIDE as Real);
        let low = key_at(bounds.mins / self.size - corner - slack);
        let high = key_at(bounds.maxs / self.size - corner + slack);
        for bit in bits(chunk.filled) {
            let offset = offset_of(bit);
            if (offset.cmpge(low) & offset.cmple(high)).all() {
                let id = item * 64 + bit;
                let pose = Some(Pose::from_translation(self.center(chunk.corner + offset)));
                let convex = Core::Cuboid(self.size * 0.5).into();
                visit(Part { id, pose, convex, one_sided: false, adjacency: Adjacency::Voxels(self, id) })?;
            }
        }
        Continue(())
    }

    fn parts_in<'a>(&'a self, bounds: &Aabb, visit: Visit<'_, 'a>) -> ControlFlow<()> {
        // The BVH's own order depends on the history of edits.
        let mut slots = SmallVec::<[u32; 64]>::new();
        let collect = |slot| {
            slots.push(slot);
            Continue::<()>(())
        };
        self.bvh.overlapping(bounds, |()| true, collect)?;
        slots.sort_unstable();
        slots.into_iter().try_for_each(|slot| self.parts_of(slot, bounds, visit))
    }

    fn has_blocks(&self) -> bool {
        true
    }

    fn id_count(&self) -> u32 {
        self.chunks.len() as u32 * 64
    }

    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn thickness(&self) -> Real {
        0.5 * self.size.min_element()
    }

    fn unit_mass(&self) -> MassProperties {
        let (count, first, second) = self.moments;
        if count == 0 {
            return MassProperties::default();
        }
        let mean = Vector::from_array(first.map(|sum| rounded(sum as f64 / count as f64)));
        let covariance = array::from_fn(|i| {
            array::from_fn(|j| {
                let of_keys = (count * second[i][j] - first[i] * first[j]) as f64 / (count * count) as f64;
                (rounded(of_keys) + if i == j { 1.0 / 12.0 } else { 0.0 }) * self.size[i] * self.size[j]
            })
        });
        let mass = count as Real * self.size.element_product();
        dim::mass_from_covariance(mass, (mean + 0.5) * self.size, Matrix::from_cols_array_2d(&covariance))
    }
}

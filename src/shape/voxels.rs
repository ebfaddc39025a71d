//! A sparse grid of boxes, kept as chunks of 64 bits. Voxel `key` spans `key * size` to `(key + 1) * size`.
//!
//! A chunk keeps its slot for good, so a voxel's flat id (`slot * 64 + bit`) survives edits. A clone shares all
//! that neither it nor its source edits afterwards.

use std::array;
use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Continue};

use smallvec::SmallVec;

use super::block_tree::{BlockTree, Code, code_at};
use super::convex::aabb_around;
use super::paged::Paged;
use super::part::Adjacency;
use super::traversal::{Composite, Hierarchy, Visit, rounding_slack};
use super::{Core, Kind, Part, Shape, build, dim};
use crate::error::{Error, Result};
use crate::math::rounded;
use crate::math::{Aabb, DIM, IVector, Int, MassProperties, Matrix, Pose, Real, Vector};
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

/// For each bit of a voxel's number within a chunk, the voxels that have it set.
const BIT_PLANES: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

#[derive(Clone, Copy, Default)]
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
    chunks: Paged<Chunk, 32>,
    /// Its blocks are the chunks' slots.
    tree: BlockTree,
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
        let size = build::sizes("voxel_size", size)?;
        let (mut list, mut slots, mut slot) = (Vec::<Chunk>::new(), BTreeMap::new(), NO_CHUNK);
        for (key, filled) in chunks {
            let corner = checked(key)? & !(SIDE - 1);
            if list.get(slot as usize).is_none_or(|last| last.corner != corner) {
                slot = *slots.entry(corner.to_array()).or_insert(list.len() as u32);
            }
            if slot as usize == list.len() {
                check_room(list.len())?;
                if list.len() == list.capacity() {
                    // For the chunks that will fill the doubled list, with their entries in the map and their pages.
                    memory::admit_each(list.len(), 2 * build::BUILD_BYTES)?;
                }
                list.push(Chunk { corner, filled: 0, neighbours: [NO_CHUNK; 2 * DIM] });
            }
            list[slot as usize].filled |= filled;
        }
        link_neighbours(&mut list, &Vec::from_iter(slots));
        let block = |(slot, chunk): (usize, &Chunk)| (code_of(chunk.corner), slot as u32, chunk.bounds(size));
        let tree = BlockTree::build(list.iter().enumerate().map(block))?;
        let mut voxels = Voxels { size, chunks: Paged::from_slice(&list), tree, moments: Default::default() };
        list.iter().for_each(|chunk| voxels.add_moments(chunk.corner, chunk.filled, 1));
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

fn check_room(chunks: usize) -> Result<()> {
    let problem = format_args!("must fit in {MAX_CHUNKS} chunks of 64 voxels");
    if chunks < MAX_CHUNKS { Ok(()) } else { Err(Error::invalid("key", problem)) }
}

/// `sorted` has each chunk's corner and slot. A shift keeps that order, so one pass finds the neighbours along an axis.
fn link_neighbours(chunks: &mut [Chunk], sorted: &[([Int; DIM], u32)]) {
    for axis in 0..DIM {
        let mut ahead = sorted.iter().peekable();
        for &(mut beyond, slot) in sorted {
            beyond[axis] += SIDE;
            while ahead.next_if(|other| other.0 < beyond).is_some() {}
            if let Some(&(_, other)) = ahead.next_if(|other| other.0 == beyond) {
                chunks[slot as usize].neighbours[2 * axis] = other;
                chunks[other as usize].neighbours[2 * axis + 1] = slot;
            }
        }
    }
}

/// The code of the chunk that holds a key.
fn code_of(key: IVector) -> Code {
    code_at(key.to_array().map(|value| (value.wrapping_add(2 * MAX_VOXEL_KEY) >> SHIFT) as u32))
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

impl Chunk {
    /// Invalid for an empty chunk.
    fn bounds(&self, size: Vector) -> Aabb {
        if self.filled == 0 {
            return Aabb::new_invalid();
        }
        // Settles an extreme offset bit by bit, from the highest.
        let extreme = |axis: usize, is_upper: bool| {
            let left = BIT_PLANES[axis * SHIFT..][..SHIFT].iter().rev().fold(self.filled, |left, &plane| {
                let preferred = left & if is_upper { plane } else { !plane };
                if preferred != 0 { preferred } else { left }
            });
            offset_of(left.trailing_zeros())[axis] + Int::from(is_upper)
        };
        let corner =
            |is_upper| self.corner + IVector::from_array(array::from_fn(|axis| extreme(axis, is_upper)));
        Aabb::new(key_to_vector(corner(false)) * size, key_to_vector(corner(true)) * size)
    }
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
        self.slot_of(key).is_some_and(|slot| self.chunks[slot as usize].filled >> bit_of(key) & 1 == 1)
    }

    /// Checks that [`Self::flip`] can be done, and returns the voxel's box.
    pub fn plan_flip(&self, key: IVector) -> Result<Aabb> {
        if self.slot_of(checked(key)?).is_none() {
            check_room(self.chunks.len())?;
        }
        memory::admit(self.chunks.bytes_to_write(DIM + 1, 1) + BlockTree::bytes_to_set(1, 1))?;
        Ok(aabb_around([key, key + 1].map(|corner| key_to_vector(corner) * self.size)))
    }

    /// Fills an empty voxel, or empties a filled one.
    pub fn flip(&mut self, key: IVector) {
        let (slot, mask) = (self.slot_of(key).unwrap_or_else(|| self.add_chunk(key)), 1 << bit_of(key));
        self.chunks[slot as usize].filled ^= mask;
        let chunk = self.chunks[slot as usize];
        self.add_moments(chunk.corner, mask, if chunk.filled & mask != 0 { 1 } else { -1 });
        self.tree.set(slot, &chunk.bounds(self.size), |slot| code_of(self.chunks[slot as usize].corner));
    }

    /// Fills or empties a voxel, and tells whether that changed anything.
    #[cfg(test)]
    pub fn set(&mut self, key: IVector, filled: bool) -> Result<bool> {
        let changes = self.plan_flip(key).map(|_| self.is_filled(key) != filled)?;
        if changes {
            self.flip(key);
        }
        Ok(changes)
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

    fn slot_of(&self, key: IVector) -> Option<u32> {
        self.tree
            .candidate(code_of(key))
            .filter(|&slot| self.chunks[slot as usize].corner == key & !(SIDE - 1))
    }

    /// The caller puts it in the tree.
    fn add_chunk(&mut self, key: IVector) -> u32 {
        let (corner, slot) = (key & !(SIDE - 1), self.chunks.len() as u32);
        let neighbours = array::from_fn(|face| {
            let Some(other) = self.slot_of(corner + step(face) * SIDE) else { return NO_CHUNK };
            self.chunks[other as usize].neighbours[face ^ 1] = slot;
            other
        });
        self.chunks.push(Chunk { corner, filled: 0, neighbours });
        slot
    }

    /// Adds `sign` times the moments of some voxels of the chunk at `corner`.
    fn add_moments(&mut self, corner: IVector, mask: u64, sign: i128) {
        let planes = |axis: usize| BIT_PLANES[axis * SHIFT..][..SHIFT].iter().zip(0_u32..);
        // The sum of the voxels' offsets along an axis.
        let sum = |mask: u64, axis| {
            planes(axis).map(|(plane, bit)| (mask & plane).count_ones() << bit).sum::<u32>()
        };
        let (count, corner) = (i64::from(mask.count_ones()), corner.to_array().map(i64::from));
        let offsets: [i64; DIM] = array::from_fn(|axis| sum(mask, axis).into());
        self.moments.0 += sign * i128::from(count);
        for i in 0..DIM {
            let keys = count * corner[i] + offsets[i];
            self.moments.1[i] += sign * i128::from(keys);
            for j in 0..DIM {
                let products: u32 = planes(i).map(|(plane, bit)| sum(mask & plane, j) << bit).sum();
                self.moments.2[i][j] +=
                    sign * i128::from(keys * corner[j] + corner[i] * offsets[j] + i64::from(products));
            }
        }
    }
}

impl Composite for Voxels {
    fn hierarchy(&self) -> Hierarchy<'_> {
        Hierarchy::Grid(&self.tree)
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
        let mut slots = SmallVec::<[u32; 64]>::new();
        self.tree.overlapping(bounds, &mut |slot, _| {
            slots.push(slot);
            Continue(())
        })?;
        // In the order of the parts' ids.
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
        if self.moments.0 == 0 { Aabb::new(Vector::ZERO, Vector::ZERO) } else { self.tree.bounds() }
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

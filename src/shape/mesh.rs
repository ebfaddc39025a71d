//! Triangle meshes and polylines: elements of three or two vertices in a BVH.
//!
//! The user's numbering is kept. Elements that are degenerate or repeated are only left out of the BVH,
//! and neighbours are matched by position, so untidy input collides as its clean form does.

mod deforming;
mod saved;

use std::array;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::{Arc, OnceLock};

use bitflags::bitflags;

use super::convex::{aabb_around, reach_of};
use super::part::{Adjacency, wing};
use super::scaled::{Origin, mirrors};
use super::traversal::{Composite, Hierarchy, Visit, rounding_slack};
use super::{Core, Kind, Part, Shape, build, dim};
use crate::bvh::Bvh;
use crate::codec::Reader;
use crate::error::{Error, Result};
use crate::math::{Aabb, BoundingVolume, DIM, Extremes, MassProperties, Real, Vector};
pub use deforming::DEFORMING;

bitflags! {
    /// The clean-ups and the internal-edge fix are always on, so most of these change nothing.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct TriMeshFlags: u32 {
        const HALF_EDGE_TOPOLOGY = 1;
        const CONNECTED_COMPONENTS = 2;
        const DELETE_BAD_TOPOLOGY_TRIANGLES = 4;
        /// The triangles face outwards, so in 3D the mesh has an inside.
        const ORIENTED = 8;
        const MERGE_DUPLICATE_VERTICES = 16;
        const DELETE_DEGENERATE_TRIANGLES = 32;
        const DELETE_DUPLICATE_TRIANGLES = 64;
        /// With `ORIENTED`, makes a 3D mesh one-sided.
        const FIX_INTERNAL_EDGES = 128 | 16;
        const DEFORMABLE = 256;
        const FIX_INTERNAL_EDGES_TWO_SIDED = 512 | 128 | 16;
    }

    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct PolylineFlags: u32 {
        /// The solid is to the left of each segment, and only the right side collides.
        #[cfg(feature = "dim2")]
        const ORIENTED = 1;
        const DEFORMABLE = 2;
    }
}

const BOUNDARY: u32 = u32::MAX;

/// How many candidates are tried for one side, which keeps the build linear on pathological input.
const MAX_CANDIDATES: usize = 32;

/// Side `i` of an element starts at its vertex `i`: an edge of a triangle, or an end of a segment.
///
/// The lists and the BVH are shared with scaled instances, so they are neither scaled nor mirrored.
#[derive(Clone)]
pub struct Mesh<const N: usize> {
    pub(super) vertices: Arc<[Vector]>,
    pub(super) indices: Arc<[[u32; N]]>,
    pub(super) origin: Option<Origin>,
    scale: Vector,
    /// Whether each element's last two vertices change places, which keeps its front outside.
    mirrored: bool,
    pub(super) flags: u32,
    /// Whether what lies behind the surface counts as inside.
    pub(super) oriented: bool,
    one_sided: bool,
    /// For each side, the adjacent side as `element * N + side`, or `BOUNDARY`.
    adjacent_sides: Arc<[[u32; N]]>,
    pub(super) bvh: Arc<Bvh>,
    bounds: Aabb,
    reach: Real,
    unit_mass: OnceLock<MassProperties>,
}

impl Shape {
    pub fn trimesh(vertices: &[Vector], indices: &[[u32; 3]], flags: TriMeshFlags) -> Result<Self> {
        build::indexed(vertices, indices)?;
        Self::checked_trimesh(vertices.into(), indices.into(), flags, None)
    }

    /// The lists must have passed [`build::indexed`].
    pub(super) fn checked_trimesh(
        vertices: Arc<[Vector]>,
        mut indices: Arc<[[u32; 3]]>,
        flags: TriMeshFlags,
        cache: Option<&mut Reader>,
    ) -> Result<Self> {
        if DIM == 2 {
            let is_clockwise = |corners: &[u32; 3]| dim::is_clockwise(corners.map(|i| vertices[i as usize]));
            let all = Arc::make_mut(&mut indices).iter_mut();
            all.filter(|corners| is_clockwise(corners)).for_each(|corners| corners.swap(1, 2));
        }
        let oriented = DIM == 3 && flags.contains(TriMeshFlags::ORIENTED);
        let one_sided = oriented
            && flags & TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED == TriMeshFlags::FIX_INTERNAL_EDGES;
        let mesh = Mesh::new(vertices, indices, flags.bits(), [oriented, one_sided], cache)?;
        Ok(Self(Kind::TriMesh(Box::new(mesh))))
    }

    /// With no indices, each vertex is joined to the next.
    pub fn polyline(vertices: &[Vector], indices: &[[u32; 2]], flags: PolylineFlags) -> Result<Self> {
        if vertices.len() < 2 {
            return Err(Error::invalid(
                "vertices",
                format_args!("must be at least 2, got {}", vertices.len()),
            ));
        }
        let chain = || (1..vertices.len() as u32).map(|i| [i - 1, i]).collect();
        let indices: Arc<[_]> = if indices.is_empty() { chain() } else { indices.into() };
        build::indexed(vertices, &indices)?;
        Self::checked_polyline(vertices.into(), indices, flags, None)
    }

    /// The lists must have passed [`build::indexed`].
    pub(super) fn checked_polyline(
        vertices: Arc<[Vector]>,
        indices: Arc<[[u32; 2]]>,
        flags: PolylineFlags,
        cache: Option<&mut Reader>,
    ) -> Result<Self> {
        let oriented = !flags.difference(PolylineFlags::DEFORMABLE).is_empty();
        Ok(Self(Kind::Polyline(Box::new(Mesh::new(vertices, indices, flags.bits(), [oriented; 2], cache)?))))
    }
}

/// For each vertex, a number shared by exactly those at the same position.
fn weld(vertices: &[Vector]) -> Vec<u32> {
    // Adding zero turns -0 into 0.
    let key = |vertex: &Vector| (*vertex + 0.0).to_array().map(Real::to_bits);
    let mut order: Vec<_> = vertices.iter().map(key).zip(0..).collect();
    order.sort_unstable();
    let mut welded = vec![0; vertices.len()];
    for same in order.chunk_by(|a, b| a.0 == b.0) {
        same.iter().for_each(|&(_, index): &(_, u32)| welded[index as usize] = same[0].1);
    }
    welded
}

impl<const N: usize> Mesh<N> {
    fn new(
        vertices: Arc<[Vector]>,
        indices: Arc<[[u32; N]]>,
        flags: u32,
        [oriented, one_sided]: [bool; 2],
        cache: Option<&mut Reader>,
    ) -> Result<Self> {
        let mut mesh = Self {
            vertices,
            adjacent_sides: Arc::default(),
            indices,
            origin: None,
            scale: Vector::ONE,
            mirrored: false,
            flags,
            oriented,
            one_sided,
            bvh: Arc::default(),
            bounds: Aabb::new_invalid(),
            reach: 0.0,
            unit_mass: OnceLock::new(),
        };
        if let Some(cache) = cache {
            return mesh.take_cache(cache).map(|()| mesh);
        }
        mesh.adjacent_sides = std::iter::repeat_n([BOUNDARY; N], mesh.indices.len()).collect();
        let welded = weld(&mesh.vertices);
        let live = mesh.distinct_elements(&welded);
        if live.is_empty() {
            let wanted = if N == 3 { "a triangle with some area" } else { "a segment with some length" };
            return Err(Error::invalid(
                "indices",
                format_args!("must give {wanted}, but all are degenerate"),
            ));
        }
        let used = || live.iter().flat_map(|&element| mesh.corners(element));
        (mesh.bounds, mesh.reach) = (aabb_around(used()), reach_of(used()));
        mesh.bvh = Arc::new(Bvh::build(live.iter().map(|&element| {
            let corners = mesh.corners(element);
            (element, aabb_around(corners).loosened(rounding_slack(reach_of(corners))), ())
        })));
        mesh.link_shared_sides(&live, &welded);
        mesh.link_unshared_sides(&live);
        Ok(mesh)
    }

    /// Takes the same time for a mesh of any size.
    pub(super) fn instance(&self, origin: Origin) -> Self {
        let scale = origin.scale;
        let bounds = aabb_around([self.bounds.mins * scale, self.bounds.maxs * scale]);
        let corner = bounds.mins.abs().max(bounds.maxs.abs());
        Self {
            origin: Some(origin),
            scale,
            mirrored: mirrors(scale),
            bounds,
            reach: corner.length().lesser(self.reach * scale.abs().max_element()),
            unit_mass: OnceLock::new(),
            ..self.clone()
        }
    }

    /// In order, the elements that are neither degenerate nor repeats of an earlier one.
    fn distinct_elements(&self, welded: &[u32]) -> Vec<u32> {
        let identity = |element: u32| {
            let mut key = self.indices[element as usize].map(|index| welded[index as usize]);
            let inversions = (0..N).flat_map(|i| (0..i).filter(move |&j| key[j] > key[i])).count();
            key.sort_unstable();
            // The back of a one-sided element is not a repeat of it.
            ((key, self.one_sided && inversions % 2 == 1), element)
        };
        let valid = (0..self.id_count()).filter(|&element| !build::is_degenerate(&self.corners(element)));
        let mut keyed = Vec::with_capacity(self.indices.len());
        keyed.extend(valid.map(identity));
        keyed.sort_unstable();
        keyed.dedup_by_key(|entry| entry.0);
        let mut live: Vec<_> = keyed.iter().map(|entry| entry.1).collect();
        live.sort_unstable();
        live
    }

    fn link_shared_sides(&mut self, live: &[u32], welded: &[u32]) {
        let indices = self.indices.clone();
        let ends = |side: u32| {
            let (element, side) = (&indices[side as usize / N], side as usize % N);
            let (a, b) = (welded[element[side] as usize], welded[element[(side + N - 2) % N] as usize]);
            (a.min(b) as usize, a.max(b))
        };
        let all =
            || live.iter().flat_map(|&element| (0..N as u32).map(move |side| element * N as u32 + side));
        // A counting sort by the lower end, which needs no keys in memory.
        let mut places = vec![0_u32; welded.len() + 1];
        all().for_each(|side| places[ends(side).0 + 1] += 1);
        (1..places.len()).for_each(|vertex| places[vertex] += places[vertex - 1]);
        let mut sides = vec![0; live.len() * N];
        for side in all() {
            let place = &mut places[ends(side).0];
            sides[*place as usize] = side;
            *place += 1;
        }
        let mut start = 0;
        for end in places {
            let around = &mut sides[std::mem::replace(&mut start, end) as usize..end as usize];
            around.sort_unstable_by_key(|&side| (ends(side).1, side));
            for shared in around.chunk_by(|&a, &b| ends(a).1 == ends(b).1) {
                for &own in shared {
                    self.link_most_coplanar(
                        own,
                        shared.iter().copied().take(MAX_CANDIDATES).filter(|&side| side != own),
                    );
                }
            }
        }
    }

    /// Links each remaining edge to another that runs through its middle (a T-junction), and each remaining segment
    /// end to another within rounding error of it.
    fn link_unshared_sides(&mut self, live: &[u32]) {
        let mut found = Vec::new();
        for own in live.iter().flat_map(|&element| (0..N as u32).map(move |side| element * N as u32 + side)) {
            if self.adjacent_sides.as_flattened()[own as usize] != BOUNDARY {
                continue;
            }
            let [a, b] = self.edge(own);
            // Off centre, since edges are most often split exactly in half.
            let probe = if N == 3 { a.lerp(b, 0.47) } else { a };
            let tolerance = rounding_slack(reach_of([a, b])) + 1.0e-5 * a.distance(b);
            let covers = |&other: &u32| {
                let [c, d] = self.edge(other);
                if N == 2 {
                    return c.distance(a) <= tolerance;
                }
                let in_line =
                    [c, d].iter().all(|&end| (end - a).reject_from(b - a).length() <= 4.0 * tolerance);
                in_line && (c - probe).dot(d - probe) <= 0.0
            };
            let mut tried = 0;
            let near = Aabb::from_half_extents(probe, Vector::splat(tolerance));
            let gather = |element: u32| {
                if element != own / N as u32 {
                    found.extend((0..N as u32).map(|side| element * N as u32 + side).filter(covers));
                }
                tried += 1;
                if tried < MAX_CANDIDATES { Continue(()) } else { Break(()) }
            };
            let _ = self.bvh.overlapping(&near, |()| true, gather);
            self.link_most_coplanar(own, found.drain(..));
        }
    }

    /// Where several elements meet, the one that best continues the surface is the neighbour.
    fn link_most_coplanar(&mut self, own: u32, others: impl Iterator<Item = u32>) {
        let (corners, side) = (self.corners(own / N as u32), own as usize % N);
        let Some(inwards) = wing(&corners, side, self.opposite(own)) else { return };
        // An element that folds right back over this one hides none of its side.
        let mut best = (1.0 - 1.0e-5, BOUNDARY);
        for other in others {
            if let Some(onwards) = wing(&corners, side, self.opposite(other))
                && onwards.dot(inwards) < best.0
            {
                best = (onwards.dot(inwards), other);
            }
        }
        Arc::make_mut(&mut self.adjacent_sides).as_flattened_mut()[own as usize] = best.1;
    }

    fn edge(&self, side: u32) -> [Vector; 2] {
        let corners = self.corners(side / N as u32);
        array::from_fn(|end| corners[(side as usize + end) % N])
    }

    /// The vertex of an element that is not on the given side, which is numbered as in `adjacent_sides`.
    #[inline]
    fn opposite(&self, side: u32) -> Vector {
        self.vertices[self.indices[side as usize / N][(side as usize + N - 1) % N] as usize] * self.scale
    }

    #[inline]
    pub(super) fn corners(&self, element: u32) -> [Vector; N] {
        let mut indices = self.indices[element as usize];
        if self.mirrored {
            indices.swap(N - 2, N - 1);
        }
        let mut corners = [Vector::ZERO; N];
        for (corner, index) in corners.iter_mut().zip(indices) {
            *corner = self.vertices[index as usize] * self.scale;
        }
        corners
    }

    /// Converts a side's number in [`Self::corners`] to its number in `adjacent_sides`, and back.
    #[inline]
    fn mirror_side(&self, side: usize) -> usize {
        if self.mirrored && side < N { N - 1 - side } else { side }
    }

    /// The element and side adjacent to this one.
    #[inline]
    pub(super) fn across(&self, element: u32, side: usize) -> Option<(u32, usize)> {
        let other = *self.adjacent_sides[element as usize].get(self.mirror_side(side))?;
        (other != BOUNDARY).then_some((other / N as u32, self.mirror_side(other as usize % N)))
    }

    #[inline]
    pub(super) fn far_vertex(&self, element: u32, side: usize) -> Option<Vector> {
        self.across(element, side)
            .map(|(other, side)| self.opposite(other * N as u32 + self.mirror_side(side) as u32))
    }

    /// See [`Part::fan`].
    pub(super) fn fan(&self, element: u32, corner: usize) -> impl Iterator<Item = Vector> {
        let hub = self.corners(element)[corner];
        let slack = rounding_slack(reach_of(self.corners(element)));
        // One way crosses the sides that start at the hub, the other those that end there.
        [(0, 1), (N - 1, N - 1)].into_iter().flat_map(move |(first, onwards)| {
            let next = move |&(element, side): &(u32, usize)| {
                let side = (side + onwards) % N;
                // Beyond a T-junction, the hub is not a corner of the element.
                let is_at_hub = self.corners(element)[(side + N - first) % N].abs_diff_eq(hub, slack);
                self.across(element, side).filter(|_| is_at_hub)
            };
            std::iter::successors(self.across(element, (corner + first) % N), next)
                .take(MAX_CANDIDATES)
                .map(|(element, side)| self.corners(element)[(side + N - 1) % N])
        })
    }

    /// The elements that collide.
    pub(super) fn live(&self) -> impl Iterator<Item = u32> {
        (0..self.id_count()).filter(|&element| self.bvh.contains(element))
    }

    #[inline]
    pub(super) fn part(&self, id: u32) -> Part<'_> {
        let corners = self.corners(id);
        let this: &dyn std::any::Any = self;
        let (core, adjacency) = match (corners.as_slice(), this.downcast_ref(), this.downcast_ref()) {
            (&[a, b, c], Some(mesh), _) => (Core::Triangle([a, b, c]), Adjacency::Triangles(mesh, id)),
            (&[a, b], _, Some(mesh)) => (Core::Segment([a, b]), Adjacency::Segments(mesh, id)),
            _ => unreachable!("elements have two or three vertices"),
        };
        Part { id, pose: None, convex: core.into(), one_sided: self.one_sided, adjacency }
    }
}

impl<const N: usize> Composite for Mesh<N> {
    fn hierarchy(&self) -> Hierarchy<'_> {
        Hierarchy::Bvh(&self.bvh)
    }

    fn bvh_scale(&self) -> Option<Vector> {
        self.origin.is_some().then_some(self.scale)
    }

    #[inline]
    fn parts_of<'a>(&'a self, item: u32, _: &Aabb, visit: Visit<'_, 'a>) -> ControlFlow<()> {
        visit(self.part(item))
    }

    fn has_blocks(&self) -> bool {
        false
    }

    fn id_count(&self) -> u32 {
        self.indices.len() as u32
    }

    fn bounds(&self) -> Aabb {
        self.bounds
    }

    fn reach(&self) -> Real {
        self.reach
    }

    fn thickness(&self) -> Real {
        0.0
    }

    fn unit_mass(&self) -> MassProperties {
        *self.unit_mass.get_or_init(|| dim::mesh_mass(self))
    }
}

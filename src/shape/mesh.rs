//! Triangle meshes and polylines: elements of three or two vertices in a BVH.
//!
//! The user's numbering is kept. Elements that are degenerate or repeated are only left out of the BVH,
//! and neighbours are matched by position, so untidy input collides as its clean form does.

mod deforming;
mod saved;
mod topology;

use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use bitflags::bitflags;

use super::convex::{aabb_around, reach_of};
use super::part::Adjacency;
use super::scaled::{Origin, mirrors};
use super::traversal::{Composite, Hierarchy, Visit, rounding_slack};
use super::{Core, Kind, Part, Shape, build, dim};
use crate::bvh::Bvh;
use crate::codec::Reader;
use crate::error::{Error, Result};
use crate::math::lanes::prefetch_bytes;
use crate::math::{Aabb, DIM, Extremes, MassProperties, Real, Vector};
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

/// An element's box in the BVH. Also grows the box and the squared reach of the whole mesh.
#[inline(always)]
fn leaf_bounds<const N: usize>(
    vertices: &[Vector],
    element: &[u32; N],
    whole: &mut Aabb,
    reach_squared: &mut Real,
) -> Aabb {
    let first = vertices[element[0] as usize];
    let (mut mins, mut maxs, mut farthest) = (first, first, first.length_squared());
    for &index in &element[1..] {
        let corner = vertices[index as usize];
        (mins, maxs) = (mins.min(corner), maxs.max(corner));
        farthest = farthest.greater(corner.length_squared());
    }
    *whole = Aabb { mins: whole.mins.min(mins), maxs: whole.maxs.max(maxs) };
    *reach_squared = farthest.greater(*reach_squared);
    let slack = rounding_slack(farthest.sqrt());
    Aabb { mins: mins - slack, maxs: maxs + slack }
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
        let welded = topology::weld(&mesh.vertices);
        let live = mesh.distinct_elements(&welded);
        if live.is_empty() {
            let wanted = if N == 3 { "a triangle with some area" } else { "a segment with some length" };
            return Err(Error::invalid(
                "indices",
                format_args!("must give {wanted}, but all are degenerate"),
            ));
        }
        let (mut bounds, mut reach) = (Aabb::new_invalid(), 0.0);
        let leaves = live.iter().map(|&element| {
            (
                element,
                leaf_bounds(&mesh.vertices, &mesh.indices[element as usize], &mut bounds, &mut reach),
                (),
            )
        });
        mesh.bvh = Arc::new(Bvh::build(leaves));
        (mesh.bounds, mesh.reach) = (bounds, reach.sqrt());
        mesh.adjacent_sides = mesh.link_sides(&live, &welded);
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

    /// The vertex of an element that is not on the given side, which is numbered as in `adjacent_sides`.
    #[inline]
    fn opposite(&self, side: u32) -> Vector {
        self.vertices[self.indices[side as usize / N][(side as usize + N - 1) % N] as usize] * self.scale
    }

    /// Starts to load an element's vertices.
    #[inline(always)]
    pub(super) fn prefetch(&self, element: u32) {
        for index in self.indices[element as usize] {
            prefetch_bytes(self.vertices.as_ptr().wrapping_add(index as usize), 1);
        }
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

//! Contact geometry: where two shapes touch.
//!
//! Every pair comes down to convex parts, each a core grown by a radius. For two cores, [`axis`] finds the
//! direction that separates them most, [`clip`] overlaps their facing features along it, and [`reduce`]
//! keeps the best few points. [`composite`] does that for each pair of nearby parts, and
//! [`internal_edges`] corrects the normals that only exist because a surface was cut into parts. The commonest pairs
//! have shortcuts, in [`dim`]: two polygons in 2D, and a part over a mesh's triangle in 3D.

mod axis;
mod burial;
mod cache;
mod clip;
mod cluster;
mod composite;
mod convex;
#[cfg_attr(feature = "dim2", path = "dim2/mod.rs")]
#[cfg_attr(feature = "dim3", path = "dim3/mod.rs")]
mod dim;
mod frame;
mod internal_edges;
mod manifold;
mod pair;
mod patch;
mod polytope;
mod reduce;
mod rounded;
mod separating_planes;
#[cfg(test)]
mod tests;

pub use composite::nearest_gap;
#[cfg(feature = "dim3")]
pub use dim::keep_loaded_points;
pub use internal_edges::{Adjacency, AdjacentShape, PairHistory};
pub use manifold::{ContactPoint, MAX_POINTS, Manifold};
pub use pair::{center, clearance};
pub use patch::{
    ContactEdge, Friction, FrictionState, OneWayState, Patch, PatchPoint, Patches, Surface, plain_patch,
    plain_points,
};

use crate::math::{DIM, Pose, Real, Vector};
use crate::shape::{Convex, Core, Part, Primitive, ShapeRef};
use frame::Frame;
use internal_edges::{PartContact, TentativeContact};
use pair::{Axis, ConvexPair};

/// The axis that a pair had last time, from which the next search starts. It affects only speed and tie-breaking.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AxisCache(Vector);

/// Buffers that [`collide`] reuses; one for each thread.
#[derive(Default)]
pub struct Scratch {
    clipper: clip::Clipper,
    workspace: dim::Workspace,
    tentative_contacts: Vec<TentativeContact>,
    face: clip::Feature,
    axes: internal_edges::AxisMemo,
}

pub struct Request<'a> {
    pub shapes: [ShapeRef<'a>; 2],
    /// Shape 2 in the frame of shape 1.
    pub pose12: Pose,
    /// Points are made while their gap is below this.
    pub margin: Real,
    pub length_unit: Real,
    /// Whether to merge a composite's manifolds that have nearly the same normal.
    pub cluster: bool,
    /// Each part's material index, or empty if all share one. Parts of different materials are never merged.
    pub materials: [&'a [u16]; 2],
    pub history: Option<PairHistory<'a>>,
}

/// Replaces the contents of `out` with the pair's manifolds. Returns a lower bound on the gap between the shapes, which
/// is meaningful when there are no manifolds.
pub fn collide(
    request: &Request,
    cache: &mut AxisCache,
    scratch: &mut Scratch,
    out: &mut Vec<Manifold>,
) -> Real {
    collide_among(request, None, cache, scratch, out)
}

/// [`collide`], where other shapes may continue the surface of one of the two.
pub fn collide_among(
    request: &Request,
    adjacency: Option<&dyn Adjacency>,
    cache: &mut AxisCache,
    scratch: &mut Scratch,
    out: &mut Vec<Manifold>,
) -> Real {
    out.clear();
    if let (Primitive::Cuboid(a), Primitive::Cuboid(b)) =
        (request.shapes[0].primitive, request.shapes[1].primitive)
    {
        // The same as below, but compiled without the dispatch on shape kinds.
        let parts = [&Core::Cuboid(a).into(), &Core::Cuboid(b).into()];
        return collide_convex(request, parts, adjacency, cache, scratch, out);
    }
    match (&request.shapes[0].as_convex(), &request.shapes[1].as_convex()) {
        (Some(a), Some(b)) => collide_convex(request, [a, b], adjacency, cache, scratch, out),
        _ => composite::collide(request, adjacency, scratch, out),
    }
}

#[inline(always)]
fn collide_convex(
    request: &Request,
    parts: [&Convex; 2],
    adjacency: Option<&dyn Adjacency>,
    cache: &mut AxisCache,
    scratch: &mut Scratch,
    out: &mut Vec<Manifold>,
) -> Real {
    let frame12 = Frame::new(&request.pose12);
    let pair = ConvexPair::new(parts, &frame12, request.margin, request.length_unit);
    let direct = if adjacency.is_none() { dim::collide_polygons(&pair, out) } else { None };
    let axis = match direct {
        Some(axis) => axis,
        // A copy, so that 2D's shortcut can keep the pair in registers.
        None if DIM == 2 => collide_parts(request, adjacency, &{ pair }, cache.0, scratch, out),
        None => collide_parts(request, adjacency, &pair, cache.0, scratch, out),
    };
    cache.0 = axis.normal;
    axis.separation - pair.radii()
}

/// Adds the manifold of any two convex shapes, if they have one, and returns their axis.
fn collide_parts(
    request: &Request,
    adjacency: Option<&dyn Adjacency>,
    pair: &ConvexPair,
    cached: Vector,
    scratch: &mut Scratch,
    out: &mut Vec<Manifold>,
) -> Axis {
    let axis = axis::find_axis(pair, cached, &mut scratch.workspace);
    if axis.separation < pair.reach && adjacency.is_none() {
        let normal = convex::fill_points(pair, axis, scratch).normal;
        convex::emit(pair, normal, &mut scratch.clipper.points, out);
    } else if axis.separation < pair.reach {
        let (a, b) = (&Part::whole(pair.a), &Part::whole(pair.b));
        let parts = if pair.swapped { [b, a] } else { [a, b] };
        PartContact { request, adjacency, has_adjacent: true, pair, axis: &axis, parts, sides: [None; 2] }
            .make_manifold(false, scratch, out);
    }
    axis
}

/// The unit direction out of the first part, in its frame, that separates the two most, and their gap along it.
/// For a gap over `margin` any direction may do. `hint` is an earlier answer, or zero.
pub fn separating_axis(
    parts: [Convex; 2],
    pose12: &Pose,
    margin: Real,
    length_unit: Real,
    hint: Vector,
    scratch: &mut Scratch,
) -> (Vector, Real) {
    let frame12 = Frame::new(pose12);
    let pair = ConvexPair::new(parts.each_ref(), &frame12, margin, length_unit);
    let hint = if pair.swapped { frame12.local_vector(-hint) } else { hint };
    let axis = axis::find_axis(&pair, hint, &mut scratch.workspace);
    (if pair.swapped { frame12.vector(-axis.normal) } else { axis.normal }, axis.separation - pair.radii())
}

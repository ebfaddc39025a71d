//! The manifolds of shapes that have many parts.

use std::ops::ControlFlow::Continue;

use super::axis::find_axis;
use super::cluster::cluster;
use super::dim::test_facet;
use super::frame::Frame;
use super::internal_edges::{Adjacency, PartContact, remembered_side, resolve_tentative};
use super::manifold::Manifold;
use super::pair::{Axis, ConvexPair, FacetTest, lesser};
use super::separating_planes::SeparatingPlanes;
use super::{Request, Scratch};
use crate::math::{BoundingVolume, DIM, Real, Vector};
use crate::shape::{Core, Part};

struct ManifoldCollector<'a> {
    request: &'a Request<'a>,
    adjacency: Option<&'a dyn Adjacency>,
    /// Whether a part may have adjacent shapes that it has no record of. Computed on first use.
    has_adjacent: Option<bool>,
    scratch: &'a mut Scratch,
    out: &'a mut Vec<Manifold>,
    /// Valid for the present outer part.
    separating_planes: SeparatingPlanes,
    /// The least of the margin and the gaps seen.
    gap: Real,
    /// The least of the tolerances of the pairs that touched.
    tolerance: Real,
}

pub fn collide(
    request: &Request,
    adjacency: Option<&dyn Adjacency>,
    scratch: &mut Scratch,
    out: &mut Vec<Manifold>,
) -> Real {
    let mut collector = ManifoldCollector {
        request,
        adjacency,
        has_adjacent: None,
        scratch,
        out,
        separating_planes: SeparatingPlanes::NONE,
        gap: request.margin,
        tolerance: Real::MAX,
    };
    let convex = [request.shapes[0].as_convex(), request.shapes[1].as_convex()];
    // The outer loop takes the convex or smaller shape, so that the larger one's BVH does the culling.
    let reversed = match convex {
        [None, None] => request.shapes[0].shape.reach() > request.shapes[1].shape.reach(),
        [first, _] => first.is_none(),
    };
    let [outer, inner] = [request.shapes[usize::from(reversed)], request.shapes[usize::from(!reversed)]];
    let outer_pose = if reversed { request.pose12 } else { request.pose12.inverse() };
    let mut visit = |outer_part: Part| {
        collector.separating_planes = SeparatingPlanes::NONE;
        let pose = outer_part.posed(&outer_pose);
        let (bounds, frame) = (outer_part.convex.aabb(&pose).loosened(request.margin), Frame::new(&pose));
        inner.shape.for_each_part(&bounds, |inner_part| {
            let moved = inner_part.pose.as_ref().map(|pose| Frame::new(pose).inverse().then(&frame));
            collector.add([&inner_part, &outer_part], moved.as_ref().unwrap_or(&frame), !reversed);
            Continue(())
        })
    };
    let _ = match convex[usize::from(reversed)] {
        Some(convex) => visit(Part::whole(convex)),
        None => {
            let bounds = Frame::new(&outer_pose).inverse().bounds(&inner.shape.local_aabb());
            outer.shape.for_each_part(&bounds.loosened(request.margin), visit)
        }
    };
    let ManifoldCollector { gap, tolerance, .. } = collector;
    resolve_tentative(&mut scratch.tentative_contacts, out, &request.pose12, tolerance);
    out.sort_unstable_by_key(|manifold| manifold.subshapes);
    if request.cluster {
        cluster(out, &mut scratch.clipper.points, tolerance, request);
    }
    gap
}

impl ManifoldCollector<'_> {
    /// `frame` places the second part in the first one's frame. `reversed` if the first is of shape 2.
    #[inline(always)]
    fn add(&mut self, parts: [&Part; 2], frame: &Frame, reversed: bool) {
        let (facet, visitor) = (&parts[0].convex, &parts[1].convex);
        let reach = self.request.margin + facet.radius + visitor.radius;
        // Cached planes apply only to facets that all share one frame and have no radius.
        let uses_plane_cache =
            parts[0].pose.is_none() && parts[0].has_adjacency() && facet.core.vertices().len() == DIM;
        if uses_plane_cache && self.separating_planes.exclude(facet.core.vertices()) {
            return;
        }
        let test = match parts[0].front() {
            Some(front) => {
                test_facet(&facet.core, front, &visitor.core, frame, reach, &mut self.scratch.clipper.points)
            }
            None => FacetTest::Unknown(Vector::ZERO),
        };
        match test {
            FacetTest::Separated(plane) if uses_plane_cache => self.separating_planes.add(plane),
            FacetTest::Separated(_) => {}
            _ => self.add_near(parts, frame, reversed, &test),
        }
    }

    #[inline(never)]
    fn add_near(&mut self, parts: [&Part; 2], frame: &Frame, reversed: bool, test: &FacetTest) {
        let Request { margin, length_unit, .. } = *self.request;
        let mut pair = ConvexPair::new([parts[0].convex, parts[1].convex], frame, margin, length_unit);
        let axis = match *test {
            FacetTest::Separated(_) => return,
            FacetTest::CornersOverFace(axis) | FacetTest::LowestOverFace(axis) => axis,
            FacetTest::EdgeAxis { axis, .. } if matches!(pair.b.core, Core::Point) => axis,
            FacetTest::EdgeAxis { face, axis } if axis.separation > pair.shallow() => {
                pair.steadier(face, axis)
            }
            FacetTest::EdgeAxis { axis: Axis { normal: hint, .. }, .. } | FacetTest::Unknown(hint) => {
                let hint = if pair.swapped { frame.local_vector(-hint) } else { hint };
                find_axis(&pair, hint, &mut self.scratch.workspace)
            }
        };
        pair.swapped ^= reversed;
        self.gap = lesser(axis.separation - pair.radii(), self.gap);
        if axis.separation >= pair.reach {
            return;
        }
        self.tolerance = lesser(pair.tolerance, self.tolerance);
        let may_be_coplanar = || parts[1].has_adjacency() && parts[1].front().is_some();
        let is_ambiguous = parts[0].has_adjacency()
            && (axis.separation - pair.radii() < pair.shallow() || may_be_coplanar());
        let side = is_ambiguous
            .then(|| remembered_side(self.request, reversed.into(), parts, pair.tolerance))
            .flatten();
        let is_plain = matches!(test, FacetTest::CornersOverFace(_))
            && side.is_none_or(|side| side.dot(axis.normal) > 0.0)
            && !parts[1].has_adjacency()
            && !(parts[0].one_sided && parts[0].front().is_some_and(|front| front.dot(axis.normal) < 0.0));
        let Self { request, adjacency, .. } = *self;
        let has_adjacent = *self.has_adjacent.get_or_insert_with(|| {
            let mut any = request.shapes.iter().any(|shape| shape.shape.is_compound());
            for side in 0..2 {
                adjacency.inspect(|adjacency| adjacency.for_each(side, &mut |_| any = true));
            }
            any
        });
        let (parts, sides) =
            if reversed { ([parts[1], parts[0]], [None, side]) } else { (parts, [side, None]) };
        let contact =
            PartContact { request, adjacency, has_adjacent, pair: &pair, axis: &axis, parts, sides };
        contact.make_manifold(is_plain, self.scratch, self.out);
    }
}

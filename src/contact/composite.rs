//! The manifolds of shapes that have many parts.

use std::ops::ControlFlow::{self, Break, Continue};

use super::axis::find_axis;
use super::burial::Burial;
use super::cluster::cluster;
use super::dim::test_facet;
use super::frame::Frame;
use super::internal_edges::{Adjacency, PartContact, remembered_side, resolve_tentative};
use super::manifold::Manifold;
use super::pair::{Axis, ConvexPair, FacetTest, greater, lesser};
use super::separating_planes::SeparatingPlanes;
use super::{Request, Scratch, separating_axis};
use crate::math::{BoundingVolume, DIM, Pose, Real, Vector};
use crate::shape::hull::Plane;
use crate::shape::{Core, Part, ShapeRef};

/// Meshes with triangles narrower than this, in length units, have too many within reach of each other.
const FINE_GRAIN: Real = 0.005;

struct ManifoldCollector<'a> {
    request: &'a Request<'a>,
    adjacency: Option<&'a dyn Adjacency>,
    /// Whether a part may have adjacent shapes that it has no record of. Computed on first use.
    has_adjacent: Option<bool>,
    scratch: &'a mut Scratch,
    out: &'a mut Vec<Manifold>,
    /// Valid for the present outer part.
    separating_planes: SeparatingPlanes,
    /// For the present outer part.
    margin: Real,
    /// If the outer shape is a fine mesh: how much farther than its nearest contact one triangle needs others. Its
    /// neighbours make those beyond.
    grain: Option<Real>,
    /// The least of the margin and the gaps seen.
    gap: Real,
    /// The least of the tolerances of the pairs that touched.
    tolerance: Real,
}

/// The outer loop takes the convex or smaller shape, so that the larger one's BVH does the culling.
struct Loops<'a> {
    outer: ShapeRef<'a>,
    inner: ShapeRef<'a>,
    /// In the inner shape's frame.
    outer_pose: Pose,
    /// Whether the outer shape is the request's second.
    reversed: bool,
}

impl<'a> Loops<'a> {
    #[inline]
    fn of(&Request { shapes: [first, second], pose12, .. }: &Request<'a>) -> Self {
        let reversed = match [first.as_convex(), second.as_convex()] {
            [None, None] => first.shape.reach() > second.shape.reach(),
            [convex, _] => convex.is_none(),
        };
        let (outer, inner, outer_pose) =
            if reversed { (second, first, pose12) } else { (first, second, pose12.inverse()) };
        Self { outer, inner, outer_pose, reversed }
    }

    /// A plane with a convex outer shape behind it, facing a fine mesh. A floor's AABB in the frame of a tilted mesh
    /// holds all of its triangles, but this plane has few behind it.
    #[inline]
    fn facing_plane(&self, length_unit: Real, scratch: &mut Scratch) -> Option<Plane> {
        let (_, convex) = (self.inner.shape.grain()?, self.outer.as_convex()?);
        let (bounds, pose) = (self.inner.shape.local_aabb(), &self.outer_pose);
        if convex.reach() < bounds.half_extents().length() {
            return None;
        }
        let middle = Pose::from_translation(pose.inverse_transform_point(bounds.center()));
        let (local, _) = separating_axis(
            [convex, Core::Point.into()],
            &middle,
            Real::MAX,
            length_unit,
            Vector::ZERO,
            scratch,
        );
        let (normal, extent) = (pose.rotation * local, convex.extent(local));
        let slack = 16.0 * Real::EPSILON * (extent.abs() + pose.translation.length());
        Some(Plane { normal, offset: extent + normal.dot(pose.translation) + slack })
    }

    #[inline]
    fn for_each_outer_part(&self, margin: Real, mut visit: impl FnMut(Part<'a>) -> ControlFlow<()>) {
        _ = match self.outer.as_convex() {
            Some(convex) => visit(Part::whole(convex)),
            None => {
                let bounds = Frame::new(&self.outer_pose).inverse().bounds(&self.inner.shape.local_aabb());
                self.outer.shape.for_each_part(&bounds.loosened(margin), visit)
            }
        };
    }
}

/// The gap between the shapes, or up to `precision` more, kept between `floor` and the request's margin.
pub fn nearest_gap(request: &Request, floor: Real, precision: Real, scratch: &mut Scratch) -> Real {
    let (loops, mut nearest) = (Loops::of(request), request.margin);
    let facing = loops.facing_plane(request.length_unit, scratch).map(|plane| plane.raised(nearest));
    loops.for_each_outer_part(request.margin, |outer| {
        let (pose, mut planes) = (outer.posed(&loops.outer_pose), SeparatingPlanes::NONE);
        let (bounds, mut hint) = (outer.convex.aabb(&pose), Vector::ZERO);
        loops.inner.shape.for_each_part_behind(&bounds.loosened(nearest - precision), facing, |inner| {
            let (corners, is_facet) = (inner.convex.core.vertices(), is_plain_facet(&inner));
            if is_facet && planes.exclude(corners) {
                return Continue(());
            }
            let (parts, pose) = ([inner.convex, outer.convex], inner.localize(&pose));
            let (normal, gap) = separating_axis(parts, &pose, nearest, request.length_unit, hint, scratch);
            (nearest, hint) = (lesser(gap, nearest), normal);
            if nearest <= floor + precision {
                return Break(());
            }
            if is_facet {
                planes
                    .add(Plane { normal, offset: inner.convex.extent(normal) + (gap - nearest + precision) });
            }
            Continue(())
        })
    });
    greater(nearest, floor)
}

/// Cached planes apply only to facets that all share one frame and have no radius.
#[inline(always)]
fn is_plain_facet(part: &Part) -> bool {
    part.pose.is_none() && part.has_adjacency() && part.convex.core.vertices().len() == DIM
}

pub fn collide(
    request: &Request,
    adjacency: Option<&dyn Adjacency>,
    scratch: &mut Scratch,
    out: &mut Vec<Manifold>,
) -> Real {
    scratch.axes.forget();
    let loops = Loops::of(request);
    let facing = loops.facing_plane(request.length_unit, scratch).map(|plane| plane.raised(request.margin));
    let mut collector = ManifoldCollector {
        request,
        adjacency,
        has_adjacent: None,
        scratch,
        out,
        separating_planes: SeparatingPlanes::NONE,
        margin: request.margin,
        grain: loops.outer.shape.grain().filter(|&grain| grain < FINE_GRAIN * request.length_unit),
        gap: request.margin,
        tolerance: Real::MAX,
    };
    let Loops { inner, outer_pose, reversed, .. } = loops;
    loops.for_each_outer_part(request.margin, |outer_part| {
        (collector.separating_planes, collector.margin) = (SeparatingPlanes::NONE, request.margin);
        let pose = outer_part.posed(&outer_pose);
        let (bounds, frame) = (outer_part.convex.aabb(&pose).loosened(request.margin), Frame::new(&pose));
        let mut burial = Burial::default();
        _ = inner.shape.for_each_part_behind(&bounds, facing, |inner_part| {
            let moved = inner_part.pose.as_ref().map(|pose| Frame::new(pose).inverse().then(&frame));
            collector.add([&inner_part, &outer_part], moved.as_ref().unwrap_or(&frame), !reversed);
            match moved.filter(|_| outer_part.pose.is_some()) {
                Some(frame) => {
                    burial.add([&inner_part.convex, &outer_part.convex], |point| frame.point(point))
                }
                None => Continue(()),
            }
        });
        Continue(())
    });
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
        let reach = self.margin + facet.radius + visitor.radius;
        let uses_plane_cache = is_plain_facet(parts[0]);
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
        let (margin, length_unit) = (self.margin, self.request.length_unit);
        let mut pair = ConvexPair::new([&parts[0].convex, &parts[1].convex], frame, margin, length_unit);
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
        self.gap = lesser(axis.separation - pair.radii(), self.gap);
        if axis.separation >= pair.reach {
            if is_plain_facet(parts[0]) {
                let normal = if pair.swapped { frame.vector(-axis.normal) } else { axis.normal };
                let offset = parts[0].convex.extent(normal) + (axis.separation - pair.reach);
                self.separating_planes.add(Plane { normal, offset });
            }
            return;
        }
        pair.swapped ^= reversed;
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
        let count = self.out.len() + self.scratch.tentative_contacts.len();
        contact.make_manifold(is_plain, self.scratch, self.out);
        if let Some(grain) = self.grain
            && self.out.len() + self.scratch.tentative_contacts.len() > count
        {
            self.margin = lesser(greater(axis.separation - pair.radii(), 0.0) + grain, margin);
        }
    }
}

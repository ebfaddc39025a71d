//! The manifolds of shapes that have many parts.

use std::ops::ControlFlow::Continue;

use super::axis::find_axis;
use super::cluster::cluster;
use super::convex::{emit, fill_points};
use super::dim::sight;
use super::fences::Fences;
use super::flush::{Meeting, Surroundings};
use super::frame::Frame;
use super::manifold::Manifold;
use super::pair::{Axis, Pair, Sighting, lesser};
use super::seam::{self, Verdict};
use super::{Request, Scratch};
use crate::math::{BoundingVolume, DIM, Real, Vector};
use crate::shape::{Core, Part};

struct Collector<'a> {
    request: &'a Request<'a>,
    surroundings: Option<&'a dyn Surroundings>,
    /// Whether a part may have neighbours that it does not know of.
    has_strangers: bool,
    scratch: &'a mut Scratch,
    out: &'a mut Vec<Manifold>,
    /// Around the present outer part.
    fences: Fences,
    /// The least of the margin and the gaps seen.
    gap: Real,
    /// The least of the tolerances of the pairs that touched.
    tolerance: Real,
}

pub fn collide(
    request: &Request,
    surroundings: Option<&dyn Surroundings>,
    scratch: &mut Scratch,
    out: &mut Vec<Manifold>,
) -> Real {
    scratch.doubtful.clear();
    let mut has_strangers = request.shapes.iter().any(|shape| shape.shape.is_compound());
    surroundings.inspect(|surroundings| surroundings.for_each(&mut |_| has_strangers = true));
    let mut collector = Collector {
        request,
        surroundings,
        has_strangers,
        scratch,
        out,
        fences: Fences::NONE,
        gap: request.margin,
        tolerance: Real::MAX,
    };
    let convex = [request.shapes[0].as_convex(), request.shapes[1].as_convex()];
    // The outer loop takes the convex or smaller shape, so that the larger one's tree does the culling.
    let reversed = match convex {
        [None, None] => request.shapes[0].shape.reach() > request.shapes[1].shape.reach(),
        [first, _] => first.is_none(),
    };
    let [outer, inner] = [request.shapes[usize::from(reversed)], request.shapes[usize::from(!reversed)]];
    let outer_pose = if reversed { request.pose12 } else { request.pose12.inverse() };
    let mut visit = |outer_part: Part| {
        collector.fences = Fences::NONE;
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
    let Collector { gap, tolerance, .. } = collector;
    seam::settle_doubts(&mut scratch.doubtful, out, tolerance);
    out.sort_unstable_by_key(|manifold| manifold.subshapes);
    if request.cluster {
        cluster(out, &mut scratch.clipper.points, tolerance, request.materials);
    }
    gap
}

impl Collector<'_> {
    /// `frame` places the second part in the first one's frame. `reversed` if the first is of shape 2.
    #[inline(always)]
    fn add(&mut self, parts: [&Part; 2], frame: &Frame, reversed: bool) {
        let (facet, visitor) = (&parts[0].convex, &parts[1].convex);
        let reach = self.request.margin + facet.radius + visitor.radius;
        // Such facets all have one frame and no radius.
        let is_fenced = parts[0].pose.is_none() && parts[0].is_joined() && facet.core.vertices().len() == DIM;
        if is_fenced && self.fences.exclude(facet.core.vertices()) {
            return;
        }
        let sighting = match parts[0].front() {
            Some(front) => {
                sight(&facet.core, front, &visitor.core, frame, reach, &mut self.scratch.clipper.points)
            }
            None => Sighting::Unknown(Vector::ZERO),
        };
        match sighting {
            Sighting::Apart(fence) if is_fenced => self.fences.add(fence),
            Sighting::Apart(_) => {}
            _ => self.add_near(parts, frame, reversed, &sighting),
        }
    }

    #[inline(never)]
    fn add_near(&mut self, parts: [&Part; 2], frame: &Frame, reversed: bool, sighting: &Sighting) {
        let Request { margin, length_unit, .. } = *self.request;
        let mut pair = Pair::new([parts[0].convex, parts[1].convex], frame, margin, length_unit);
        let ordered = if pair.swapped { [parts[1], parts[0]] } else { parts };
        let axis = match *sighting {
            Sighting::Apart(_) => return,
            Sighting::Within(axis) | Sighting::Over(axis) => axis,
            Sighting::Beside { axis, .. } if matches!(pair.b.core, Core::Point) => axis,
            Sighting::Beside { face, axis } if axis.separation > pair.shallow() => pair.steadier(face, axis),
            Sighting::Beside { axis: Axis { normal: hint, .. }, .. } | Sighting::Unknown(hint) => {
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
        let is_plain = matches!(sighting, Sighting::Within(_))
            && !parts[1].is_joined()
            && !(parts[0].one_sided && parts[0].front().is_some_and(|front| front.dot(axis.normal) < 0.0));
        let verdict = if is_plain {
            Verdict::Replace { flipped: false, normal: axis.normal, doubtful: false }
        } else {
            seam::review(&pair, &axis, ordered, &mut self.scratch.clipper)
        };
        let reverse;
        let (mut facing, mut normal, doubtful) = match verdict {
            Verdict::Drop => return,
            Verdict::Keep { doubtful } => (&pair, fill_points(&pair, axis, self.scratch).normal, doubtful),
            Verdict::Replace { flipped: false, normal, doubtful } => (&pair, normal, doubtful),
            Verdict::Replace { flipped: true, normal, doubtful } => {
                reverse = pair.flipped();
                (&reverse, normal, doubtful)
            }
        };
        let parts = if reversed { [parts[1], parts[0]] } else { parts };
        if self.has_strangers {
            let Self { request, surroundings, .. } = *self;
            let forward = if facing.swapped == pair.swapped { normal } else { pair.frame.vector(-normal) };
            let meeting = Meeting { request, surroundings, pair: &pair, axis: &axis, parts };
            if let Some(mended) = meeting.mend(forward, self.scratch) {
                (facing, normal) = (&pair, mended);
            }
        }
        let out = if doubtful { &mut self.scratch.doubtful } else { &mut *self.out };
        if let Some(manifold) = emit(facing, normal, &mut self.scratch.clipper.points, out) {
            place(manifold, parts);
        }
    }
}

/// Takes a manifold from the frames of its parts to those of their shapes.
fn place(manifold: &mut Manifold, parts: [&Part; 2]) {
    manifold.subshapes = [parts[0].id, parts[1].id];
    if let Some(pose) = parts[0].pose {
        manifold.local_n1 = pose.rotation * manifold.local_n1;
        manifold.points.iter_mut().for_each(|point| point.local_p1 = pose * point.local_p1);
    }
    if let Some(pose) = parts[1].pose {
        manifold.points.iter_mut().for_each(|point| point.local_p2 = pose * point.local_p2);
    }
}

//! The manifolds of shapes that have many parts.

use std::ops::ControlFlow::Continue;

use super::axis::find_axis;
use super::cluster::cluster;
use super::convex::{emit, fill_points};
use super::flush::{Meeting, Surroundings};
use super::frame::Frame;
use super::manifold::Manifold;
use super::pair::Pair;
use super::seam::{self, Verdict};
use super::{Request, Scratch};
use crate::math::{BoundingVolume, Pose, Real, Vector};
use crate::shape::{Core, Part};

struct Collector<'a> {
    request: &'a Request<'a>,
    surroundings: Option<&'a dyn Surroundings>,
    /// Whether a part may have neighbours that it does not know of.
    has_strangers: bool,
    scratch: &'a mut Scratch,
    out: &'a mut Vec<Manifold>,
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
        gap: request.margin,
        tolerance: Real::MAX,
    };
    // The outer loop takes the convex or smaller shape, so that the larger one's tree does the culling.
    let reversed = match request.shapes.map(|shape| shape.as_convex()) {
        [None, None] => request.shapes[0].shape.reach() > request.shapes[1].shape.reach(),
        [first, _] => first.is_none(),
    };
    let [outer, inner] = [request.shapes[usize::from(reversed)], request.shapes[usize::from(!reversed)]];
    let outer_pose = if reversed { request.pose12 } else { request.pose12.inverse() };
    let mut visit = |outer_part: Part| {
        let pose = outer_part.posed(&outer_pose);
        let (bounds, frame) = (outer_part.convex.aabb(&pose).loosened(request.margin), Frame::new(&pose));
        inner.shape.for_each_part(&bounds, |inner_part| {
            let frame = inner_part.pose.map_or(frame, |pose| Frame::new(&pose).inverse().then(&frame));
            collector.add([&inner_part, &outer_part], &frame, !reversed);
            Continue(())
        })
    };
    let _ = match outer.as_convex() {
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
    fn add(&mut self, parts: [&Part; 2], frame: &Frame, reversed: bool) {
        let Request { margin, length_unit, .. } = *self.request;
        let front = parts[0].front();
        let mut hint = Vector::ZERO;
        if let Some(front) = front
            && !matches!(parts[1].convex.core, Core::HalfSpace(_))
        {
            let offset = frame.origin - parts[0].convex.core.vertices()[0];
            hint = front * front.dot(offset).signum();
            let lowest = hint.dot(offset) - parts[1].convex.extent(frame.local_vector(-hint));
            if lowest - parts[0].convex.radius >= margin {
                return;
            }
        }
        let mut pair = Pair::new(parts.map(|part| part.convex), frame, margin, length_unit);
        let ordered = if pair.swapped { [parts[1], parts[0]] } else { parts };
        if pair.swapped {
            hint = frame.local_vector(-hint);
        }
        pair.swapped ^= reversed;
        let axis = find_axis(&pair, hint, &mut self.scratch.workspace);
        self.gap = self.gap.min(axis.separation - pair.radii());
        if axis.separation >= pair.reach {
            return;
        }
        self.tolerance = self.tolerance.min(pair.tolerance);
        let (mut facing, mut normal, doubtful) =
            match seam::review(&pair, &axis, ordered, &mut self.scratch.clipper) {
                Verdict::Drop => return,
                Verdict::Keep { doubtful } => (pair, fill_points(&pair, axis, self.scratch).normal, doubtful),
                Verdict::Replace { flipped, normal, doubtful } => {
                    (if flipped { pair.flipped() } else { pair }, normal, doubtful)
                }
            };
        let parts = if reversed { [parts[1], parts[0]] } else { parts };
        if self.has_strangers {
            let Self { request, surroundings, .. } = *self;
            let forward = if facing.swapped == pair.swapped { normal } else { pair.frame.vector(-normal) };
            let meeting = Meeting { request, surroundings, pair: &pair, axis: &axis, parts };
            if let Some(mended) = meeting.mend(forward, self.scratch) {
                (facing, normal) = (pair, mended);
            }
        }
        let out = if doubtful { &mut self.scratch.doubtful } else { &mut *self.out };
        if let Some(manifold) = emit(&facing, normal, &mut self.scratch.clipper.points, out) {
            place(manifold, parts);
        }
    }
}

/// Takes a manifold from the frames of its parts to those of their shapes.
fn place(manifold: &mut Manifold, parts: [&Part; 2]) {
    manifold.subshapes = parts.map(|part| part.id);
    let poses: [Option<Pose>; 2] = parts.map(|part| part.pose);
    if let Some(pose) = poses[0] {
        manifold.local_n1 = pose.rotation * manifold.local_n1;
        manifold.points.iter_mut().for_each(|point| point.local_p1 = pose * point.local_p1);
    }
    if let Some(pose) = poses[1] {
        manifold.points.iter_mut().for_each(|point| point.local_p2 = pose * point.local_p2);
    }
}

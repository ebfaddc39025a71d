//! A cheap lower bound on when a moving ball meets a triangle, which spares a shape cast most of its exact tests.

use arrayvec::ArrayVec;

use super::mesh::Mesh;
use super::traversal::rounding_slack;
use super::{Core, Kind, Part, Shape};
use crate::bvh::BatchVisitor;
use crate::math::coords::{Coords, Linear};
use crate::math::lanes::Lanes;
use crate::math::{Aabb, DIM, Real, Vector};

const MAX_ADVANCES: usize = 4;
const MAX_SHORTLISTED: usize = 16;
/// In multiples of [`rounding_slack`]. This is several times the tolerance of an exact cast.
const SLACK: Real = 8.0;
/// How far a shortlist reaches beyond its first part, in multiples of the slack. It holds the true hit unless the
/// ball only grazes that part.
const SHORTLIST_DEPTH: Real = 16.0;

#[derive(Clone, Copy)]
pub(super) struct MovingBall {
    pub center: Vector,
    pub radius: Real,
    pub velocity: Vector,
}

impl MovingBall {
    /// A time before which the ball does not touch the part. Infinite if it does not until `max_t`.
    #[inline]
    pub fn earliest_touch(&self, part: &Part, max_t: Real) -> Real {
        let (Core::Triangle([a, b, c]), None) = (part.convex.core, part.pose) else { return 0.0 };
        let grown = Self { radius: self.radius + part.convex.radius, ..*self };
        grown.advance([(a - self.center).into(), (b - self.center).into(), (c - self.center).into()], max_t)
    }

    /// [`Self::earliest_touch`] for a triangle in each lane, whose corners are relative to the ball's centre.
    ///
    /// This is conservative advancement: first to the triangle's plane, then towards its nearest edge. Each step
    /// ends at a plane that has all three corners behind it, so an inexact normal costs only tightness.
    #[inline(always)]
    fn advance<L: Lanes>(&self, [a, b, c]: [Linear<L>; 3], max_t: Real) -> L {
        let (zero, never) = (L::splat(0.0), L::splat(Real::INFINITY));
        let (mut away, mut velocity, mut distance) = (Linear::<L>::zero(), Linear::<L>::zero(), zero);
        let (u, v) = (b - a, c - a);
        for axis in 0..DIM {
            let (next, last) = ((axis + 1) % DIM, (axis + 2) % DIM);
            away.0[axis] = u.0[next] * v.0[last] - u.0[last] * v.0[next];
            velocity.0[axis] = L::splat(self.velocity[axis]);
            distance = distance.max(a.0[axis].abs()).max(b.0[axis].abs().max(c.0[axis].abs()));
        }
        away = Coords::select(zero.lt(away.dot(a)), Linear::zero() - away, away);
        let magnitude = distance + L::splat(self.center.abs().max_element() + self.radius);
        let slack = magnitude * L::splat(rounding_slack(SLACK));
        let radius = L::splat(self.radius) + slack;
        let (mut time, mut center) = (zero, Linear::zero());
        for step in 0..=MAX_ADVANCES {
            let length = away.dot(away).sqrt();
            let normal = away * (L::splat(1.0) / length);
            let gap = normal.dot(center) - normal.dot(a).max(normal.dot(b)).max(normal.dot(c)) - radius;
            // Beyond these lengths, the square has lost its precision.
            let is_unit = L::splat(1.0e-15).lt(length) & length.lt(L::splat(1.0e15));
            let moves = is_unit & slack.lt(gap) & time.lt(never);
            let closing = -normal.dot(velocity);
            let later = time + gap / closing;
            time =
                L::select(moves, L::select(zero.lt(closing) & later.le(L::splat(max_t)), later, never), time);
            let is_open = if step == 0 { time.lt(never) } else { moves & time.lt(never) };
            if L::bits(is_open) == 0 {
                break;
            }
            center = velocity * time;
            away =
                shorter(shorter(from_edge(a, b, center), from_edge(b, c, center)), from_edge(c, a, center));
        }
        time
    }
}

/// The offset of `point` from the nearest point of an edge.
#[inline(always)]
fn from_edge<L: Lanes>(start: Linear<L>, end: Linear<L>, point: Linear<L>) -> Linear<L> {
    let (edge, offset) = (end - start, point - start);
    offset - edge * (offset.dot(edge) / edge.dot(edge)).max(L::splat(0.0)).min(L::splat(1.0))
}

#[inline(always)]
fn shorter<L: Lanes>(a: Linear<L>, b: Linear<L>) -> Linear<L> {
    Coords::select(a.dot(a).lt(b.dot(b)), a, b)
}

/// The parts that a ball may meet before `horizon`, each after its earliest time, in that order.
pub(super) struct Shortlist<'a> {
    pub parts: ArrayVec<(Real, Part<'a>), MAX_SHORTLISTED>,
    /// Negative if too many parts tie.
    pub horizon: Real,
    ball: MovingBall,
}

impl<'a> Shortlist<'a> {
    pub fn new(ball: MovingBall, max_t: Real) -> Self {
        Self { parts: ArrayVec::new(), horizon: max_t, ball }
    }

    /// `bounds` is the box around the ball.
    pub fn fill(&mut self, shape: &'a Shape, bounds: &Aabb) {
        let (velocity, max_t) = (self.ball.velocity, self.horizon);
        if let Kind::TriMesh(mesh) = &shape.0 {
            mesh.batches_along(bounds, velocity, max_t, MeshShortlist { mesh, list: self });
        } else {
            shape.for_each_part_along(bounds, velocity, max_t, |part, _| {
                self.offer(self.ball.earliest_touch(&part, self.horizon), || part);
                self.horizon
            });
        }
        self.parts.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    }

    #[inline]
    fn offer(&mut self, time: Real, part: impl FnOnce() -> Part<'a>) {
        if time > self.horizon || time == Real::INFINITY {
            return;
        }
        let MovingBall { center, radius, velocity } = self.ball;
        let magnitude_in_time = (center.abs().max_element() + radius) / velocity.length() + time;
        let beyond = time + SHORTLIST_DEPTH * SLACK * rounding_slack(magnitude_in_time);
        if beyond < self.horizon {
            self.horizon = beyond;
            self.parts.retain(|(time, _)| *time <= beyond);
        }
        if self.parts.try_push((time, part())).is_err() {
            self.horizon = -1.0;
        }
    }
}

struct MeshShortlist<'l, 'a> {
    mesh: &'a Mesh<3>,
    list: &'l mut Shortlist<'a>,
}

impl BatchVisitor for MeshShortlist<'_, '_> {
    #[inline(always)]
    fn visit<L: Lanes>(&mut self, items: &[u32], _: Real) -> Real {
        let (mesh, ball) = (self.mesh, self.list.ball);
        for items in items.chunks(L::WIDTH) {
            // An unused lane holds a point at the ball's centre, to which it does not advance.
            let mut triangles = [Linear::<L>::zero(); 3];
            for (lane, &item) in items.iter().enumerate() {
                for (wide, corner) in triangles.iter_mut().zip(mesh.corners(item)) {
                    wide.set_lane(lane, (corner - ball.center).to_array());
                }
            }
            let times = ball.advance(triangles, self.list.horizon);
            let mut lanes = L::bits(times.lt(L::splat(Real::INFINITY))) & ((1 << items.len()) - 1);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                self.list.offer(times.as_slice()[lane], || mesh.part(items[lane]));
                lanes &= lanes - 1;
            }
        }
        self.list.horizon
    }
}

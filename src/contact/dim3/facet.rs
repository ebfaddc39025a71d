//! A convex part near one triangle of many.
//!
//! The part's lowest corner is either over the triangle or beyond a side. Every axis across that side lies in one
//! plane, where a few support points find the best. That settles nearly all triangles, above all the false positives of
//! the AABB query. The remaining triangles, whose own corners are nearest, need the full search.

use crate::contact::frame::Frame;
use crate::contact::manifold::{ContactPoint, MAX_POINTS};
use crate::contact::pair::{Axis, FacetTest, center};
use crate::math::{Real, Vector};
use crate::shape::Core;
use crate::shape::hull::Plane;

/// Keeps the ids of unclipped corners distinct from the ids that clipping gives.
const CORNER: u32 = 0x4000_0000;
const MAX_ITERATIONS: usize = 8;

/// `frame` places `core` in the frame of `facet`, a triangle whose unit normal is `front`.
#[inline]
pub fn test_facet(
    facet: &Core,
    front: Vector,
    core: &Core,
    frame: &Frame,
    reach: Real,
    points: &mut Vec<ContactPoint>,
) -> FacetTest {
    let Core::Triangle(corners) = facet else { return FacetTest::Unknown(Vector::ZERO) };
    let (local_front, level) = (frame.local_vector(front), front.dot(frame.origin - corners[0]));
    let middle = center(core);
    let sign = Real::copysign(1.0, level + local_front.dot(middle));
    let (up, local_up, level) = (front * sign, local_front * sign, level * sign);
    let view = FacetView { corners, front, frame, reach, up, local_up, level, middle };
    match *core {
        Core::Point => view.test_facet(|_| Vector::ZERO, [Vector::ZERO].into_iter(), points),
        Core::Segment([a, b]) => view.test_facet(
            |direction| if direction.dot(b - a) > 0.0 { b } else { a },
            [a, b].into_iter(),
            points,
        ),
        Core::Cuboid(half) => {
            let pick = |i: u32, half: Real| if i == 0 { half } else { -half };
            let corner = |i: u32| Vector::new(pick(i & 1, half.x), pick(i & 2, half.y), pick(i & 4, half.z));
            view.test_facet(|direction| half.copysign(direction), (0..8).map(corner), points)
        }
        Core::Hull(hull) => {
            view.test_facet(|direction| hull.support(direction), hull.vertices().iter().copied(), points)
        }
        Core::HalfSpace(_) => FacetTest::Unknown(Vector::ZERO),
        _ => match view.height(core.support(-local_up)) {
            gap if gap >= reach => view.apart(&Axis::new(up, gap), corners[0]),
            _ => FacetTest::Unknown(up),
        },
    }
}

struct FacetView<'a> {
    corners: &'a [Vector; 3],
    front: Vector,
    frame: &'a Frame,
    reach: Real,
    /// The triangle's normal on the core's side. `local_up` is the same in the core's frame.
    up: Vector,
    local_up: Vector,
    /// The height of the core's origin.
    level: Real,
    /// A point in the core, in its frame.
    middle: Vector,
}

/// A point of the core, and how far it is beyond a side and above the triangle.
#[derive(Clone, Copy)]
struct ProjectedPoint {
    local: Vector,
    out: Real,
    up: Real,
}

impl FacetView<'_> {
    #[inline(always)]
    fn height(&self, local: Vector) -> Real {
        self.level + self.local_up.dot(local)
    }

    /// `top` is the triangle's farthest point along the axis.
    #[inline(always)]
    fn apart(&self, axis: &Axis, top: Vector) -> FacetTest {
        FacetTest::Separated(Plane {
            normal: axis.normal,
            offset: axis.normal.dot(top) + (axis.separation - self.reach),
        })
    }

    #[inline(always)]
    fn test_facet(
        &self,
        support: impl Fn(Vector) -> Vector,
        vertices: impl Iterator<Item = Vector>,
        points: &mut Vec<ContactPoint>,
    ) -> FacetTest {
        let lowest = support(-self.local_up);
        let face = Axis::new(self.up, self.height(lowest));
        if face.separation >= self.reach {
            return self.apart(&face, self.corners[0]);
        }
        let [a, b, c] = *self.corners;
        let outwards = [(b - a).cross(self.front), (c - b).cross(self.front), (a - c).cross(self.front)];
        let beyond = |p: Vector| [outwards[0].dot(p - a), outwards[1].dot(p - b), outwards[2].dot(p - c)];
        let deepest = self.frame.point(lowest);
        let outside = beyond(deepest);
        let mut is_over = true;
        for side in 0..3 {
            if outside[side] > 0.0 {
                is_over = false;
                match self.across(self.corners[side], outwards[side], lowest, &support) {
                    Some(axis) if axis.separation >= self.reach => {
                        return self.apart(&axis, self.corners[side]);
                    }
                    Some(axis) if self.is_within(side, &axis) => return FacetTest::EdgeAxis { face, axis },
                    _ => {}
                }
            }
        }
        // A corner below the face may have an axis of less penetration, unless the line from it to the middle is long
        // and comes up through the triangle whichever way it leans.
        let is_enclosed = || {
            let share = face.separation / (face.separation - self.height(self.middle));
            let squared = share * share * lowest.distance_squared(self.middle);
            share < 0.5 && (0..3).all(|i| outside[i] * outside[i] >= squared * outwards[i].length_squared())
        };
        if !is_over || face.separation < 0.0 && !is_enclosed() {
            return FacetTest::Unknown(self.up);
        }
        points.clear();
        for (local, id) in vertices.zip(CORNER..) {
            let distance = self.height(local);
            if distance < self.reach {
                let point = self.frame.point(local);
                // A thin shape's upper corners are within reach too, and only clipping leaves them out.
                let rise = distance - face.separation;
                let is_above = rise * rise > 0.01 * local.distance_squared(lowest);
                let is_beyond = || local != lowest && beyond(point).iter().any(|&out| out > 0.0);
                if is_above || points.len() == MAX_POINTS || is_beyond() {
                    return FacetTest::LowestOverFace(face.through(deepest));
                }
                points.push(ContactPoint {
                    local_p1: point - self.up * distance,
                    local_p2: point,
                    distance,
                    id,
                });
            }
        }
        FacetTest::CornersOverFace(face.through(deepest))
    }

    /// Whether the witness of an axis across a side is between that side's ends.
    #[inline(always)]
    fn is_within(&self, side: usize, axis: &Axis) -> bool {
        let Some([on_a, _]) = axis.witness else { return false };
        let (start, end) = (self.corners[side], self.corners[(side + 1) % 3]);
        (end - start).dot(on_a - start) > 0.0 && (end - start).dot(end - on_a) > 0.0
    }

    /// The best axis at right angles to the side through `start`, or any that puts the core out of reach.
    ///
    /// Seen along the side, the core is a polygon. `low` and `inner` close in on the piece of its outline
    /// that is nearest to the side.
    #[inline(always)]
    fn across(
        &self,
        start: Vector,
        outwards: Vector,
        lowest: Vector,
        support: &impl Fn(Vector) -> Vector,
    ) -> Option<Axis> {
        let outwards = outwards * (1.0 / outwards.length());
        let (local_out, offset) =
            (self.frame.local_vector(outwards), outwards.dot(self.frame.origin - start));
        let project = |local: Vector| ProjectedPoint {
            local,
            out: offset + local_out.dot(local),
            up: self.height(local),
        };
        let (mut low, mut inner) = (project(lowest), project(support(-local_out)));
        if inner.out >= self.reach {
            return Some(Axis::new(outwards, inner.out));
        }
        for _ in 0..MAX_ITERATIONS {
            let (run, rise) = (inner.out - low.out, inner.up - low.up);
            let (along, squared) = (-(low.out * run + low.up * rise), run * run + rise * rise);
            let is_between = along > 0.0 && along < squared;
            let is_clear = rise * low.out >= run * low.up;
            let end = if along <= 0.0 { low } else { inner };
            let (out, up) = if is_clear && !is_between { (end.out, end.up) } else { (rise, -run) };
            let length = (out * out + up * up).sqrt();
            if out < 0.0 || out * out + up * up < 1.0e-30 {
                return None;
            }
            let next = project(support(local_out * -out - self.local_up * up));
            let (out, up) = (out / length, up / length);
            let gap = |point: &ProjectedPoint| point.out * out + point.up * up;
            let axis = Axis::new(outwards * out + self.up * up, gap(&next));
            if axis.separation >= self.reach {
                return Some(axis);
            }
            if axis.separation >= gap(&low) || axis.separation >= gap(&inner) {
                if is_between {
                    return Some(
                        axis.through(self.frame.point(low.local.lerp(inner.local, along / squared))),
                    );
                }
                return is_clear.then(|| axis.through(self.frame.point(end.local)));
            }
            *(if next.up * out < next.out * up { &mut low } else { &mut inner }) = next;
        }
        None
    }
}

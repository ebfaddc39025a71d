//! The outlines of convex parts in the plane.

use std::f64::consts::TAU;

use glamx::DVec3;

use super::{Submerged, to_space};
use crate::math::{Extremes, Pose, Vector, wide};
use crate::shape::{Convex, Core};

/// The pieces in a full turn of a round border.
const ARC_PIECES: f64 = 48.0;

/// The outward normal of a side of a counter-clockwise outline, times its length.
pub fn area_vector([a, b]: [DVec3; 2]) -> DVec3 {
    (b - a).cross(DVec3::Z)
}

impl Submerged {
    pub(super) fn add_facet(&mut self, [a, b]: [DVec3; 2]) {
        match (self.height(a) < 0.0, self.height(b) < 0.0) {
            (true, true) => self.add_clipped([a, b]),
            (true, false) => self.add_clipped([a, self.crossing(a, b)]),
            (false, true) => self.add_clipped([self.crossing(a, b), b]),
            (false, false) => {}
        }
    }

    pub(super) fn add_convex(&mut self, convex: &Convex, pose: &Pose) {
        let radius = wide(convex.radius);
        match convex.core {
            Core::HalfSpace(_) => {}
            // Starting from the top keeps the outline symmetric about the vertical, so that it gives no torque.
            Core::Point => self.add_arc(to_space(pose.translation), radius, self.normal, TAU),
            Core::Segment([a, b]) if a == b => self.add_arc(to_space(*pose * a), radius, self.normal, TAU),
            Core::Cuboid(half) => {
                let corners = [half, half.with_x(-half.x), -half, half.with_y(-half.y)];
                self.add_polygon(&corners, radius, pose);
            }
            _ => self.add_polygon(convex.core.vertices(), radius, pose),
        }
    }

    fn add_polygon(&mut self, corners: &[Vector], radius: f64, pose: &Pose) {
        let corner = |i: usize| corners[i % corners.len()];
        let normal = |i: usize| {
            let side = to_space(pose.rotation * (corner(i + 1) - corner(i)));
            area_vector([DVec3::ZERO, side]).normalize_or_zero()
        };
        for i in 0..corners.len() {
            let [a, b] = [i, i + 1].map(|i| to_space(*pose * corner(i)));
            if radius == 0.0 {
                self.add_facet([a, b]);
                continue;
            }
            let (own, next) = (normal(i), normal(i + 1));
            self.add_facet([a + own * radius, b + own * radius]);
            self.add_arc(b, radius, own, libm::atan2(own.cross(next).z.abs(), own.dot(next)));
        }
    }

    /// Each piece is two sides, whose shared corner stands out so far that the area is exact.
    fn add_arc(&mut self, center: DVec3, radius: f64, mut from: DVec3, angle: f64) {
        let pieces = libm::ceil(angle * ARC_PIECES / TAU).greater(1.0);
        let half = angle / (2.0 * pieces);
        let (sin, cos) = libm::sincos(half);
        let turned = |direction: DVec3| direction * cos + DVec3::Z.cross(direction) * sin;
        for _ in (0..pieces as usize).filter(|_| sin > 0.0) {
            let (middle, to) = (center + turned(from) * (radius * half / sin), turned(turned(from)));
            self.add_facet([center + from * radius, middle]);
            self.add_facet([middle, center + to * radius]);
            from = to;
        }
    }
}

//! Finding the contacts of a soft surface with a rigid collider.
//!
//! Vertices are measured against each convex part. An element is measured too only where the part is so curved or so
//! small that it could pass between the vertices.

use std::ops::ControlFlow::Continue;

use super::candidates::{self, Candidate, Candidates};
use super::closest::{self, Touch, Weights, blend};
use super::surface::{Feature, Surface};
use crate::collider::Collider;
use crate::math::arrays::{Each, array_of};
use crate::math::{self, Aabb, BoundingVolume, DIM, Extremes, Pose, Real, Vector};
use crate::shape::{self, Convex, Core, Part};

/// How far, in skins, a curved part may bulge between an element's vertices before the element is measured.
const TOLERATED_BULGE: Real = 0.15;
/// The sine of the angle by which support directions lean, to find the corners of a face.
const LEAN: Real = 0.05;
/// A point of an edge with less weight than this on an end counts as the other end.
const MIN_WEIGHT: Real = 0.01;
/// A buried vertex looks for a way out through so many parts.
const MAX_PARTS_CROSSED: usize = 8;

/// A rigid collider, and how it moves until the horizon.
pub(super) struct MovingCollider<'a> {
    pub collider: &'a Collider,
    pub pose: Pose,
    pub path: Vector,
    /// How far its rotation can move its surface.
    pub swing: Real,
}

/// How each vertex lies to the part that is being measured.
#[derive(Default)]
pub(super) struct VertexCache {
    stamp: u64,
    entries: Vec<(u64, Option<Touch>)>,
}

struct PartSearch<'a> {
    surface: &'a Surface,
    rigid: &'a MovingCollider<'a>,
    part: &'a Part<'a>,
    pose: Pose,
    skin: Real,
    slack: Real,
}

impl PartSearch<'_> {
    fn paths(&self, feature: Feature) -> [Vector; 3] {
        self.surface.paths_of(feature).each(|path| path - self.rigid.path)
    }

    /// In the part's frame.
    fn corners_at(&self, feature: Feature, time: Real) -> [Vector; 3] {
        let (corners, paths) = (self.surface.corners(feature), self.paths(feature));
        array_of(|place| self.pose.inverse_transform_point(corners[place] + paths[place] * time))
    }

    /// `normal` and `point` are in the part's frame.
    fn touch(
        &self,
        feature: Feature,
        weights: Weights,
        (normal, point): (Vector, Vector),
        distance: Real,
    ) -> Option<Touch> {
        if self.part.one_sided && self.part.front().is_some_and(|front| front.dot(normal) < 0.0) {
            return None;
        }
        let (normal, paths) = (self.pose.rotation * normal, self.paths(feature));
        Some(Touch {
            normal,
            gap: distance - self.skin,
            weights: [weights, [0.0; 3]],
            point: self.pose * point,
            closing: -normal.dot(blend(&paths, &weights)),
            max_closing: paths.iter().map(|path| -normal.dot(*path)).fold(Real::MIN, Real::greater),
        })
    }

    fn measure_vertex(&self, vertex: u32, time: Real) -> Option<Touch> {
        let path = self.surface.paths[vertex as usize] - self.rigid.path;
        let point = self.pose.inverse_transform_point(self.surface.positions[vertex as usize] + path * time);
        let found = shape::separation(&self.part.convex, &Core::Point.into(), &Pose::from_translation(point));
        let is_buried = found.distance < 0.0 && self.rigid.collider.shape.part_count() > 1;
        if is_buried && let Some((normal, depth)) = self.way_out(point, found.normal, -found.distance) {
            return self.touch([vertex; 3], [1.0, 0.0, 0.0], (normal, point + normal * depth), -depth);
        }
        self.touch([vertex; 3], [1.0, 0.0, 0.0], (found.normal, found.point1), found.distance)
    }

    /// A part's nearest face may only lead into its neighbour. This finds the shortest way out of the whole shape, along
    /// `normal` or an axis, if it is not the part's own. All is in the part's frame.
    #[cold]
    fn way_out(&self, point: Vector, normal: Vector, depth: Real) -> Option<(Vector, Real)> {
        let (shape, pose) = (self.rigid.collider.shape_ref(), &self.rigid.pose);
        let (start, margin) = (self.pose * point, 0.01 * self.surface.features.mean_edge);
        let is_inside = |direction: Vector, distance: Real| {
            shape.contains_point(pose, start + self.pose.rotation * direction * (distance + margin))
        };
        if !is_inside(normal, depth) {
            return None;
        }
        let exit = |direction: Vector| {
            let (along, mut distance) = (self.pose.rotation * direction, 0.0);
            for _ in 0..MAX_PARTS_CROSSED {
                distance += shape.ray_toi(pose, start + along * distance, along, Real::MAX, false)?;
                if !is_inside(direction, distance) {
                    return Some((direction, distance));
                }
                distance += margin;
            }
            None
        };
        let directions = Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]).chain([normal]);
        directions.filter_map(exit).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn measure(&self, feature: Feature, arity: usize, time: Real) -> Option<Touch> {
        let corners = self.corners_at(feature, time);
        closest::projection(&corners, arity, corners[0])?;
        let [start, second, third] = corners.each(|corner| corner - corners[0]);
        let core =
            if arity == 2 { Core::Segment([start, second]) } else { Core::Triangle([start, second, third]) };
        let found =
            shape::separation(&self.part.convex, &Convex::from(core), &Pose::from_translation(corners[0]));
        let weights = closest::on_element(&corners, arity, found.point1 + found.normal * found.distance);
        self.touch(feature, weights, (found.normal, found.point1), found.distance)
    }

    fn candidate(&self, feature: Feature, sample: u32, touch: Touch) -> Candidate {
        Candidate { side: 0, features: [feature, [self.part.id, sample, 0]], touch }
    }

    fn add_element(&self, element: u32, cache: &mut VertexCache, out: &mut Candidates) {
        let feature = self.surface.element(element);
        let touches = feature.each(|vertex| {
            let entry = &mut cache.entries[vertex as usize];
            if entry.0 != cache.stamp {
                let now = self.measure_vertex(vertex, 0.0);
                let measure = |time| if time == 0.0 { now } else { self.measure_vertex(vertex, time) };
                let touch = closest::first_touch(self.slack, measure);
                out.of_vertices.extend(touch.map(|touch| self.candidate([vertex; 3], 0, touch)));
                *entry = (cache.stamp, now);
            }
            entry.1
        });
        if let [Some(a), Some(b), Some(c)] = touches {
            // The distance to a convex part is convex, so its slopes at the vertices bound its dip between them.
            let (touches, corners) = ([a, b, c], self.surface.corners(feature));
            let (mut bulge, mut nearest, mut closing): (Real, Real, Real) = (0.0, Real::MAX, 0.0);
            for (i, j) in [(0, 1), (1, 2), (2, 0)] {
                bulge = bulge.greater(
                    (touches[i].normal - touches[j].normal).dot(corners[i] - corners[j]).abs() / 3.0,
                );
                (nearest, closing) = (nearest.lesser(touches[i].gap), closing.greater(touches[i].closing));
            }
            let scale = self.skin.greater(0.05 * self.surface.features.mean_edge);
            if nearest - closing - bulge > self.slack
                || bulge * (scale + closing) < TOLERATED_BULGE * scale * scale
            {
                return;
            }
        }
        for edge in self.surface.owned_edges(element) {
            let touch = closest::first_touch(self.slack, |time| self.measure(edge, 2, time));
            let inner = touch.filter(|touch| touch.weights[0][0].lesser(touch.weights[0][1]) > MIN_WEIGHT);
            out.of_elements.extend(inner.map(|touch| self.candidate(edge, 0, touch)));
        }
        if self.surface.features.arity == DIM {
            self.add_face(feature, out);
        }
    }

    /// Adds the part's corners that lie under a face.
    fn add_face(&self, face: Feature, out: &mut Candidates) {
        let mut last = (0.0, 0.0);
        let Some(touch) = closest::first_touch(self.slack, |time| {
            self.measure(face, DIM, time).inspect(|touch| last = (time, touch.gap))
        }) else {
            return;
        };
        let ((time, least_gap), corners) = (last, self.corners_at(face, last.0));
        let Some(normal) = closest::face_normal(&corners).try_normalize() else { return };
        let normal = normal * touch.normal.dot(self.pose.rotation * normal).signum();
        let tangents = math::tangents(normal);
        let (first, second) = (tangents[0], tangents[DIM - 2]);
        let leans = [
            Vector::ZERO,
            first,
            -first,
            second,
            -second,
            first + second,
            -first - second,
            first - second,
            second - first,
        ];
        let (mut seen, convex) = (arrayvec::ArrayVec::<Vector, 9>::new(), &self.part.convex);
        for (sample, &lean) in (1..).zip(&leans[..if DIM == 2 { 3 } else { 9 }]) {
            let point = convex.core.support(normal + lean * LEAN) + normal * convex.radius;
            if seen.contains(&point) {
                continue;
            }
            seen.push(point);
            let Some(weights) = closest::projection(&corners, DIM, point).filter(closest::is_within) else {
                continue;
            };
            let Some(touch) = self.touch(face, weights, (normal, point), normal.dot(corners[0] - point))
            else {
                continue;
            };
            if touch.gap > least_gap - 0.1 * self.slack
                && touch.gap - touch.closing.greater(0.0) * (1.0 - time) <= self.slack
            {
                let gap =
                    if time > 0.0 { (touch.gap + touch.closing * time).greater(0.0) } else { touch.gap };
                out.of_elements.push(self.candidate(face, sample, Touch { gap, ..touch }));
            }
        }
    }
}

fn swept(bounds: Aabb, path: Vector, margin: Real) -> Aabb {
    Aabb::new(bounds.mins + path.min(Vector::ZERO), bounds.maxs + path.max(Vector::ZERO)).loosened(margin)
}

/// The one contact that draws a collider out of a solid that holds its middle.
fn expelling_contact(surface: &Surface, rigid: &MovingCollider) -> Option<Candidate> {
    let shape = &rigid.collider.shape;
    let middle = rigid.pose * shape.local_aabb().center();
    if !surface.contains(middle) || !rigid.collider.shape_ref().contains_point(&rigid.pose, middle) {
        return None;
    }
    let outwards = (middle - surface.centroid()).normalize_or(Vector::Y);
    let (element, distance, weights) = surface.exit(middle, outwards)?;
    let gap = -distance - surface.skin;
    let point = middle + outwards * distance;
    let touch =
        Touch { normal: -outwards, gap, weights: [weights, [0.0; 3]], point, closing: 0.0, max_closing: 0.0 };
    Some(Candidate { side: 0, features: [surface.element(element), [u32::MAX; 3]], touch })
}

pub(super) fn find(surface: &Surface, rigid: &MovingCollider, cache: &mut VertexCache, out: &mut Candidates) {
    if let Some(candidate) = expelling_contact(surface, rigid) {
        return out.of_elements.push(candidate);
    }
    if cache.entries.len() < surface.positions.len() {
        cache.entries.resize(surface.positions.len(), (0, None));
    }
    let collider = rigid.collider;
    let margin = collider.contact_skin + rigid.swing + surface.slack;
    let near = shape::transformed_aabb(&swept(surface.bounds(), -rigid.path, margin), &rigid.pose.inverse());
    let (skin, slack) = (surface.skin + collider.contact_skin, 2.0 * surface.slack + rigid.swing);
    let mut parts = 0;
    _ = collider.shape.for_each_part(&near, |part| {
        let search = PartSearch { surface, rigid, part: &part, pose: part.posed(&rigid.pose), skin, slack };
        (cache.stamp, parts) = (cache.stamp + 1, parts + 1);
        let bounds = swept(part.convex.aabb(&search.pose), rigid.path, margin);
        surface.for_each_element(&bounds, &mut |element| search.add_element(element, cache, out));
        Continue(())
    });
    if parts > 1 {
        let tolerance = 0.02 * skin + 1e-3 * surface.features.mean_edge;
        candidates::keep_exposed(&mut out.of_vertices, tolerance);
        // Over flat ground, an element's contacts are with the seams between parts.
        out.of_elements.retain(|candidate| {
            let nearest =
                candidate.features[0].map(|vertex| candidates::nearest_of(&out.of_vertices, (0, vertex)));
            let [Some(a), Some(b), Some(c)] = nearest else { return true };
            let is_flat =
                a.touch.normal.dot(b.touch.normal).lesser(a.touch.normal.dot(c.touch.normal)) > 0.999;
            !(is_flat && a.hides(candidate, tolerance) && b.hides(a, tolerance) && a.hides(b, tolerance))
        });
    }
}

//! Hit events: contact points that were approaching without load before a solve, and that the solve had to stop.

use super::report::PairView;
use super::{Actions, EventSink, Pairs, SolverContact};
use crate::body::UserData;
use crate::collider::ColliderHandle;
use crate::contact::ContactEdge;
use crate::math::{self, Extremes, Real, Vector, inverse_or_zero};
use crate::objects::Objects;

/// In the world's frame, with the colliders where they meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HitEvent {
    pub colliders: [ColliderHandle; 2],
    pub user_data: [UserData; 2],
    pub point: Vector,
    /// From collider 1 to collider 2.
    pub normal: Vector,
    pub approach_speed: Real,
    pub impulse: Real,
    /// At the point that took the largest impulse.
    pub parts: [Option<u32>; 2],
}

/// A contact point that may be about to strike.
#[derive(Clone, Copy)]
pub(super) struct HitCandidate {
    edge: ContactEdge,
    patch: usize,
    point: usize,
    place: Vector,
    speed: Real,
    /// Each body's centre of mass, relative to that body's contact point.
    centers: [Vector; 2],
}

/// The closing speed of an edge's bodies along `normal`, at the point that `centers` are relative to.
fn closing_speed(objects: &Objects, edge: &ContactEdge, centers: [Vector; 2], normal: Vector) -> Real {
    let velocity = |side: usize| match objects.bodies.at(edge.bodies[side]) {
        Some(body) if body.is_awake() => body.linvel - math::spin_cross(body.angvel, centers[side]),
        _ => Vector::ZERO,
    };
    normal.dot(velocity(0) - velocity(1))
}

/// The impulse that would end the approach. A contact that only just closes within a step is slowed in that
/// step and stopped in the next, and both belong to one hit.
fn remaining_impulse(objects: &Objects, edge: &ContactEdge, centers: [Vector; 2], normal: Vector) -> Real {
    let inverse_effective_mass = |side: usize| {
        let (body, lever) = (&objects.bodies[edge.bodies[side]], math::cross(centers[side], normal));
        normal.dot(body.inverse_mass() * normal) + math::ang_dot(lever, body.inverse_inertia() * lever)
    };
    let inverse_effective_mass = (0..2).filter(|&side| edge.yields[side]).map(inverse_effective_mass).sum();
    closing_speed(objects, edge, centers, normal).greater(0.0) * inverse_or_zero(inverse_effective_mass)
}

impl Pairs {
    /// Before a solve: notes the unloaded points that close faster than `min_speed`.
    pub fn note_approaches(&mut self, objects: &Objects, min_speed: Real, dt: Real) {
        for &edge in self.edges.iter() {
            if !self.pairs[edge.pair as usize].actions.contains(Actions::COLLISION_EVENTS) {
                continue;
            }
            let poses = edge.colliders.map(|collider| &objects.colliders[collider].pose);
            for (index, patch) in self.patches[edge.pair as usize].iter().enumerate() {
                for point in (0..patch.solver_count as usize).filter(|&point| patch.impulses[point] <= 0.0) {
                    let contact = SolverContact::of(patch, point, poses);
                    let (points, bodies) =
                        ([contact.point1, contact.point2], edge.bodies.map(|slot| objects.bodies.at(slot)));
                    let centers = [0, 1].map(|side| {
                        bodies[side].map_or(Vector::ZERO, |body| body.center_of_mass - points[side])
                    });
                    let speed = closing_speed(objects, &edge, centers, patch.normal());
                    let time = (contact.distance * inverse_or_zero(speed)).greater(0.0).lesser(dt);
                    let moved = |side: usize| {
                        points[side] + bodies[side].map_or(Vector::ZERO, |body| body.linvel * time)
                    };
                    let place = (moved(0) + moved(1)) / 2.0;
                    if speed > min_speed {
                        self.hit_candidates.push(HitCandidate {
                            edge,
                            patch: index,
                            point,
                            place,
                            speed,
                            centers,
                        });
                    }
                }
            }
        }
    }

    /// After the solve: reports one hit for each pair in which a noted point took an impulse.
    pub fn report_hits(&mut self, objects: &Objects, events: &mut dyn EventSink) {
        let patches = &self.patches;
        self.hit_candidates.retain(|at| patches[at.edge.pair as usize][at.patch].impulses[at.point] > 0.0);
        for of_pair in self.hit_candidates.chunk_by(|a, b| a.edge.pair == b.edge.pair) {
            let hits = of_pair.chunk_by(|a, b| a.patch == b.patch).map(|struck| self.hit_of(objects, struck));
            let impulse = hits.clone().map(|hit| hit.impulse).sum();
            if let Some(hardest) = hits.max_by(|a, b| a.impulse.total_cmp(&b.impulse)) {
                events.hit(HitEvent { impulse, ..hardest });
            }
        }
        self.hit_candidates.clear();
    }

    /// Averages the points of one patch, weighted by their impulses.
    fn hit_of(&self, objects: &Objects, struck: &[HitCandidate]) -> HitEvent {
        let first = struck[0];
        let (pair, patches) =
            (&self.pairs[first.edge.pair as usize], &self.patches[first.edge.pair as usize]);
        let (view, patch) = (PairView { objects, pair, patches }, &patches[first.patch]);
        let points = struck.iter().map(|at| at.point);
        let hardest = points.max_by(|&a, &b| patch.impulses[a].total_cmp(&patch.impulses[b]));
        let total: Real = struck.iter().map(|at| patch.impulses[at.point]).sum();
        let weights = struck.iter().map(|at| (at, patch.impulses[at.point] / total));
        let offset: Vector = weights.clone().map(|(at, share)| (at.place - first.place) * share).sum();
        let centers = first.centers.map(|center| center - offset);
        HitEvent {
            colliders: pair.handles(objects),
            user_data: pair.user_data(objects),
            point: first.place + offset,
            normal: patch.normal(),
            approach_speed: weights.map(|(at, share)| at.speed * share).sum(),
            impulse: patch.impulse() + remaining_impulse(objects, &first.edge, centers, patch.normal()),
            parts: view.contact(first.patch, hardest.unwrap_or(first.point)).parts(view.colliders()),
        }
    }
}

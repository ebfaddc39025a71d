//! The rows of a mechanism's contacts.
//!
//! Each point is a rigid stop along the patch's normal. As in the sweep, a patch has one sliding and one twisting friction
//! constraint, at the centre of its load.

use std::ops::Range;

use glamx::DVec3;

use super::rows::{FrictionBound, Jacobian, System};
use super::{Mechanism, finite};
use crate::articulation::{Node, Spatial, Tree, WORLD_NODE, lift, lift_pose, lower};
use crate::contact::{ContactEdge, Patch};
use crate::math::coords::TWISTS;
use crate::math::{self, DIM, Extremes};
use crate::solver::SharedWorld;
use crate::solver::constraint::contact::{BEARING_GAP, MIN_BOUNCE_SPEED, MIN_LOADED_BOUNCE_SPEED};

/// A point is left out if its gap is more than this many times what the fastest body covers in the step, plus what this
/// acceleration adds, plus this margin, both in length units.
const REACH_FACTOR: f64 = 3.0;
const REACH_ACCELERATION: f64 = 100.0;
const REACH_MARGIN: f64 = 5e-4;

pub(super) struct ContactPoint {
    /// In its patch.
    index: usize,
    /// In each node's frame. That of a side that slides is instead from its centre, in the world's axes.
    anchors: [DVec3; 2],
    offset: f64,
    force: f64,
    total_impulse: f64,
    /// Where it acts in this substep.
    places: [DVec3; 2],
}

/// The points of a patch that share their friction.
pub(super) struct Contact {
    pub nodes: [u32; 2],
    yields: [bool; 2],
    slides: [bool; 2],
    /// The pair's slot, the patch's place in it, and the point whose friction this has.
    source: (u32, usize, usize),
    points: Range<usize>,
    normal: DVec3,
    tangents: [DVec3; DIM - 1],
    rounding: [f64; 2],
    friction: f64,
    restitution: f64,
    rolling_resistance: f64,
    belt: DVec3,
    force: DVec3,
    torque: f64,
    total_impulse: DVec3,
    first_row: u32,
    twist_row: Option<u32>,
}

/// # Safety
/// The mechanism has the pair's patches to itself.
#[expect(clippy::mut_from_ref)]
unsafe fn patches_of<'a>(shared: &'a SharedWorld, pair: u32) -> &'a mut [Patch] {
    // SAFETY: passed on to the caller.
    unsafe { shared.patches.get_mut(shared.patch_indices[pair as usize] as usize) }
}

#[inline]
fn place_of(node: &Node, anchor: DVec3, slides: bool) -> DVec3 {
    if slides { node.center + anchor } else { node.pose * anchor }
}

impl Contact {
    #[inline]
    fn jacobian(&self, system: &mut System, tree: &Tree, wrenches: [Spatial; 2]) -> Jacobian {
        let mut held = 0.0;
        for (side, wrench) in [(0, -wrenches[0]), (1, wrenches[1])] {
            if self.yields[side] {
                system.gradient.wrenches.push((self.nodes[side], wrench));
            } else if self.nodes[side] != WORLD_NODE {
                held += wrench.dot(&tree.nodes[self.nodes[side] as usize].velocity);
            }
        }
        let mut jacobian = system.take_gradient(tree, &[]);
        jacobian.speed += held;
        jacobian
    }

    fn add_rows(&mut self, system: &mut System, tree: &Tree, points: &mut [ContactPoint]) {
        let (nodes, unit) = (self.nodes.map(|node| &tree.nodes[node as usize]), system.length_unit);
        let (mut centers, mut weights, mut load) = ([DVec3::ZERO; 2], 0.0, 0.0);
        self.first_row = system.rows.len() as u32;
        for point in points.iter_mut() {
            let cores = [0, 1].map(|side| place_of(nodes[side], point.anchors[side], self.slides[side]));
            let gap = self.normal.dot(cores[1] - cores[0]) + point.offset;
            point.places =
                [cores[0] + self.normal * self.rounding[0], cores[1] - self.normal * self.rounding[1]];
            if self.yields == [true; 2] && self.slides != [true; 2] {
                // Forces at two different points would be a couple that turns the whole mechanism.
                point.places = [point.places[0].midpoint(point.places[1]); 2];
            }
            let jacobian =
                self.jacobian(system, tree, point.places.map(|place| Spatial::force(self.normal, place)));
            let least =
                unit * if point.force > 0.0 { MIN_LOADED_BOUNCE_SPEED } else { MIN_BOUNCE_SPEED } as f64;
            let hits = -jacobian.speed > least && gap + jacobian.speed * system.time < 0.0;
            let rebound = if hits { -jacobian.speed * self.restitution } else { 0.0 };
            system.add_stop(jacobian, 1.0, [gap, rebound], unit, point.force);
            let weight =
                point.force + 1e-3 * jacobian.mass / (1.0 + gap.greater(0.0) / (BEARING_GAP as f64 * unit));
            (0..2).for_each(|side| centers[side] += point.places[side] * weight);
            (weights, load) = (weights + weight, load + point.force);
        }
        let (normals, centers) =
            (self.first_row..system.rows.len() as u32, centers.map(|center| center / weights));
        let mut resist = |this: &Self, terms: &[([Spatial; 2], f64, f64)], coefficient: f64| {
            let (first, most) = (system.rows.len(), coefficient * load * system.time);
            let jacobians: arrayvec::ArrayVec<_, 2> =
                terms.iter().map(|term| this.jacobian(system, tree, term.0)).collect();
            let mass = jacobians.iter().fold(f64::MAX, |mass, jacobian| mass.lesser(jacobian.mass));
            let gain = system.rigid_gain(mass, coefficient * load);
            for (jacobian, &(_, target, force)) in jacobians.into_iter().zip(terms) {
                system.add(
                    jacobian,
                    force * system.time + gain * (target - jacobian.speed),
                    gain,
                    [-most, most],
                );
            }
            system.rows[first].block_len = terms.len() as u8;
            system.frictions.push(FrictionBound { row: first as u32, normals: normals.clone(), coefficient });
            first as u32
        };
        if self.friction > 0.0 {
            let slide = |tangent| {
                (
                    centers.map(|center| Spatial::force(tangent, center)),
                    self.belt.dot(tangent),
                    self.force.dot(tangent),
                )
            };
            resist(self, &self.tangents.map(slide), self.friction);
        }
        let spread = |point: &ContactPoint| {
            point.places[1].distance(centers[1])
                * if load > 0.0 { point.force / load } else { 1.0 / points.len() as f64 }
        };
        let twisting = self.friction * points.iter().map(spread).sum::<f64>() + self.rolling_resistance;
        let has_twist =
            TWISTS > 0 && (points.len() > 1 && self.friction > 0.0 || self.rolling_resistance > 0.0);
        self.twist_row = has_twist
            .then(|| resist(self, &[([Spatial::torque(self.normal); 2], 0.0, self.torque)], twisting));
        if self.rolling_resistance > 0.0 {
            let roll = |tangent| ([Spatial::torque(self.normal.cross(tangent)); 2], 0.0, 0.0);
            resist(self, &self.tangents.map(roll), self.rolling_resistance);
        }
    }

    fn read_rows(&mut self, system: &System, points: &mut [ContactPoint]) {
        for (row, point) in (self.first_row..).zip(points.iter_mut()) {
            point.force = system.force_of(row);
            point.total_impulse += point.force * system.time;
        }
        if self.friction > 0.0 {
            let rows = (self.first_row + points.len() as u32..).zip(self.tangents);
            self.force = rows.map(|(row, tangent)| tangent * system.force_of(row)).sum();
            self.total_impulse += self.force * system.time;
        }
        self.torque = self.twist_row.map_or(0.0, |row| system.force_of(row));
    }
}

impl Mechanism {
    /// `speed` bounds that of any point of the mechanism.
    ///
    /// # Safety
    /// The mechanism has the edge's patches to itself, and nothing is moving its bodies.
    pub(super) unsafe fn load_contact(&mut self, shared: &SharedWorld, edge: &ContactEdge, speed: f64) {
        // SAFETY: passed on to the caller.
        let (colliders, patches) =
            unsafe { (edge.colliders.map(|slot| shared.collider(slot)), patches_of(shared, edge.pair)) };
        let nodes = [0, 1].map(|side| {
            if edge.body_types[side].is_fixed() {
                WORLD_NODE
            } else {
                // SAFETY: as above.
                unsafe { self.node_or_anchor(shared, edge.bodies[side]) }
            }
        });
        let own = nodes.map(|node| &self.tree.nodes[node as usize]);
        let frame = |side: usize| {
            lift_pose(if nodes[side] == WORLD_NODE {
                &colliders[side].pose
            } else {
                &colliders[side].local_pose
            })
        };
        let between = colliders[1].pose.translation - colliders[0].pose.translation;
        let (dt, unit) = (shared.settings.dt as f64, self.system.length_unit);
        let mut reach = dt * REACH_FACTOR * speed + (REACH_ACCELERATION * dt * dt + REACH_MARGIN) * unit;
        if edge.body_types.iter().any(|body_type| body_type.is_kinematic()) {
            reach = f64::MAX;
        }
        for (place, patch) in patches.iter_mut().enumerate() {
            let (normal, count) = (lift(patch.normal()), patch.solver_count as usize);
            let slides = [0, 1].map(|side| patch.slides[side] && nodes[side] != WORLD_NODE);
            let local_normals = colliders.map(|collider| collider.pose.rotation.inverse() * patch.normal());
            let level = between.dot(patch.normal());
            let group = if patch.point_friction.is_some() { 1 } else { count.max(1) };
            for first in (0..count).step_by(group) {
                let start = self.points.len();
                for index in first..first + group {
                    let point = &mut patch.points[index];
                    let (offset, force) = (point.offset as f64, std::mem::take(&mut point.force) as f64);
                    let height = |side: usize| local_normals[side].dot(point.anchors[side].vector());
                    // Most points of a hand or a folded limb are only near, and need no more than this.
                    let gap = (level + (height(1) - height(0))) as f64 + offset;
                    (patch.gaps[index], patch.impulses[index]) = (finite(gap), 0.0);
                    if gap < reach {
                        let local = [0, 1].map(|side| frame(side) * lift(point.anchors[side].vector()));
                        let places = [0, 1].map(|side| own[side].pose * local[side]);
                        let anchors = [0, 1].map(|side| {
                            if slides[side] { places[side] - own[side].center } else { local[side] }
                        });
                        self.points.push(ContactPoint {
                            index,
                            anchors,
                            offset,
                            force,
                            total_impulse: 0.0,
                            places,
                        });
                    }
                }
                let kept = patch
                    .point_friction
                    .as_mut()
                    .map_or(&mut patch.friction, |frictions| &mut frictions[first]);
                let (grip, torque) = (kept.grip, kept.grip.torque.0.iter().sum::<math::Real>());
                (kept.grip.force, kept.grip.torque, kept.impulse, kept.load) = Default::default();
                if self.points.len() > start {
                    self.contacts.push(Contact {
                        nodes,
                        yields: edge.yields,
                        slides,
                        source: (edge.pair, place, first),
                        points: start..self.points.len(),
                        normal,
                        tangents: math::tangents(patch.normal()).map(lift),
                        rounding: patch.surface.rounding.map(|rounding| rounding as f64),
                        friction: patch.surface.friction as f64,
                        restitution: patch.surface.restitution as f64,
                        rolling_resistance: colliders.iter().fold(0.0, |most, own| {
                            most.greater(own.surface_rules().rolling_resistance as f64)
                        }),
                        belt: lift(grip.tangent_velocity.vector()),
                        force: lift(grip.force.vector()),
                        torque: torque as f64,
                        total_impulse: DVec3::ZERO,
                        first_row: 0,
                        twist_row: None,
                    });
                }
            }
        }
    }

    pub(super) fn add_contact_rows(&mut self) {
        self.system.first_contact = self.system.rows.len() as u32;
        for contact in &mut self.contacts {
            let points = &mut self.points[contact.points.clone()];
            contact.add_rows(&mut self.system, &self.tree, points);
        }
    }

    pub(super) fn read_contact_rows(&mut self) {
        for contact in &mut self.contacts {
            let points = &mut self.points[contact.points.clone()];
            contact.read_rows(&self.system, points);
        }
    }

    /// The anchors of a side that slides do not turn with it, so its turn counts in their gaps to first order. Call after
    /// each move.
    pub(super) fn slide_contacts(&mut self, time: f64) {
        for contact in &self.contacts {
            for side in (0..2).filter(|&side| contact.slides[side]) {
                let turn = self.tree.nodes[contact.nodes[side] as usize].velocity.angular
                    * (time * [-1.0, 1.0][side]);
                for point in &mut self.points[contact.points.clone()] {
                    point.offset += contact.normal.dot(turn.cross(point.anchors[side]));
                }
            }
        }
    }

    /// # Safety
    /// The mechanism has its patches to itself.
    pub(super) unsafe fn store_contacts(&self, shared: &SharedWorld) {
        for contact in &self.contacts {
            let (pair, place, first) = contact.source;
            // SAFETY: passed on to the caller.
            let (patch, mut load) = (unsafe { &mut patches_of(shared, pair)[place] }, 0.0);
            for point in &self.points[contact.points.clone()] {
                (patch.points[point.index].force, patch.impulses[point.index]) =
                    (finite(point.force), finite(point.total_impulse));
                load += point.force;
            }
            let kept =
                patch.point_friction.as_mut().map_or(&mut patch.friction, |frictions| &mut frictions[first]);
            (kept.grip.force, kept.impulse, kept.load) =
                (lower(contact.force).into(), lower(contact.total_impulse), finite(load));
            kept.grip.torque.0.fill(finite(contact.torque));
        }
    }
}

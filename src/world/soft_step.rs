//! The soft bodies' part of a step: their pairs and islands before the solver, and their proxies, tears and sleep after.

use super::{State, World};
use crate::arena::NO_SLOT;
use crate::math::{Aabb, BoundingVolume, Extremes, Real, Vector};
use crate::narrow_phase::{EventSink, Hooks, Update};
use crate::soft::{SoftAttachment, SoftEdge, SoftHandle, SoftInput, SoftJoint, SoftReport};

/// A body with a particle faster than this stays awake, in length units a second.
const MAX_REST_SPEED: Real = 0.1;
/// How much a soft body's bounds allow for motion that its velocities do not foretell, in length units.
const MARGIN: Real = 0.02;
/// So many particles and elements are about as much work as one rigid constraint.
const ELEMENTS_PER_CONSTRAINT: usize = 4;

#[derive(Default)]
pub(super) struct SoftScratch {
    pub input: SoftInput,
    /// Beside the input's pairs.
    pub reports: Vec<SoftReport>,
    /// The pairs of dynamic bodies that soft bodies hold in one island.
    pub links: Vec<[u32; 2]>,
    /// The soft bodies that the step moved.
    moved: Vec<SoftHandle>,
    mesh_bounds: Vec<Aabb>,
}

fn swept(bounds: Aabb, path: Vector) -> Aabb {
    Aabb::new(bounds.mins + path.min(Vector::ZERO), bounds.maxs + path.max(Vector::ZERO))
}

impl World {
    /// Soft contacts are found within the step, but only for the pairs that exist before it. So the fat AABBs of soft
    /// meshes, and of the colliders that head for one, must cover the step's travel.
    pub(super) fn extend_soft_bounds(&mut self) {
        let State { objects, islands, environment, .. } = &mut self.state;
        if objects.soft_bodies.is_empty() {
            return;
        }
        let (dt, mesh_bounds) = (environment.settings.dt, &mut self.scratch.soft.mesh_bounds);
        let margin = MARGIN * environment.settings.length_unit + environment.gravity.length() * dt * dt;
        let mut extend =
            |colliders: &mut crate::arena::Arena<crate::collider::Collider>, slot: u32, bounds: Aabb| {
                let collider = &mut colliders[slot];
                if !collider.fat_bounds.contains(&bounds) && bounds.extents().is_finite() {
                    collider.fat_bounds.merge(&bounds);
                    objects.index.update_fat_bounds(slot, collider);
                }
            };
        mesh_bounds.clear();
        for (_, body) in objects.soft_bodies.iter() {
            for mesh in body.meshes().filter(|mesh| mesh.collider != NO_SLOT) {
                let collider = &objects.colliders[mesh.collider];
                if !collider.active || collider.is_sensor {
                    continue;
                }
                if islands.awake().contains(collider.parent) {
                    let mut bounds = Aabb::new_invalid();
                    for vertex in &mesh.vertices {
                        bounds.take_point(vertex.blend(|index| {
                            let particle = &body.particles[index as usize];
                            particle
                                .target
                                .filter(|_| particle.is_pinned)
                                .unwrap_or(particle.position + particle.velocity * dt)
                        }));
                    }
                    let bounds = bounds.loosened(collider.contact_skin + margin);
                    extend(&mut objects.colliders, mesh.collider, bounds);
                }
                mesh_bounds.push(objects.colliders[mesh.collider].fat_bounds);
            }
        }
        let all = mesh_bounds.iter().fold(Aabb::new_invalid(), |all, bounds| all.merged(bounds));
        for body in islands.awake().iter().map(|&slot| &objects.bodies[slot]) {
            let spin = crate::math::ang_dot(body.angvel, body.angvel).sqrt();
            let (path, swing) = (body.linvel * dt, (spin * dt).lesser(2.0) * body.reach);
            for &slot in body.colliders.iter().filter(|_| path.length() + swing > margin) {
                let collider = &objects.colliders[slot];
                let bounds = swept(collider.aabb(), path).loosened(swing + collider.contact_skin);
                let is_heading =
                    bounds.intersects(&all) && mesh_bounds.iter().any(|mesh| mesh.intersects(&bounds));
                if is_heading && collider.active && !collider.is_soft_mesh && !collider.is_sensor {
                    extend(&mut objects.colliders, slot, bounds);
                }
            }
        }
    }

    /// Joins the islands of each awake soft body, its proxies, and what it is attached to or near. That may wake more.
    pub(super) fn connect_soft_bodies(&mut self) {
        let State { objects, islands, pairs, .. } = &mut self.state;
        let links = &mut self.scratch.soft.links;
        links.clear();
        if objects.soft_bodies.is_empty() {
            return;
        }
        let of_pairs = pairs
            .soft_pairs()
            .iter()
            .map(|pair| pair.colliders.map(|collider| objects.colliders[collider].parent));
        links.extend(of_pairs.filter(|bodies| bodies[1] != NO_SLOT));
        for (_, body) in objects.soft_bodies.iter().filter(|entry| entry.1.enabled) {
            let tied = body.attachments.iter().filter(|attachment| objects.bodies.contains(attachment.body));
            let others = body
                .live_clusters()
                .skip(1)
                .map(|entry| entry.1.proxy)
                .chain(tied.map(|attachment| attachment.body.slot));
            links.extend(others.map(|other| [body.root(), other]));
        }
        loop {
            let awake = islands.awake().len();
            for &[proxy, other] in links.iter() {
                if !islands.awake().contains(proxy) && !islands.awake().contains(other) {
                    continue;
                }
                if islands.has_island(other) {
                    islands.join(&mut objects.bodies, proxy, other);
                } else if objects.bodies[other].is_awake() && objects.bodies[other].is_moving() {
                    islands.wake(&mut objects.bodies, proxy, false);
                }
            }
            if islands.awake().len() == awake {
                break;
            }
        }
        links.retain(|&[proxy, other]| islands.awake().contains(proxy) && islands.has_island(other));
    }

    pub(super) fn list_soft_input(&mut self) {
        let (State { objects, islands, pairs, .. }, input) = (&mut self.state, &mut self.scratch.soft.input);
        input.clear();
        let is_awake = |slot: u32| {
            objects.soft_bodies[slot].enabled && islands.awake().contains(objects.soft_bodies[slot].root())
        };
        input.pairs.extend(pairs.soft_pairs().iter().filter(|pair| is_awake(pair.soft_body)));
        input.pairs.sort_unstable_by_key(|pair| (pair.soft_body, pair.colliders));
        let joint_edges = if objects.soft_bodies.is_empty() { &[][..] } else { &self.scratch.joint_edges };
        input.joints.extend(joint_edges.iter().filter_map(|edge| {
            let ends = edge.bodies.map(|slot| objects.bodies.at(slot));
            let soft_body =
                ends.into_iter().flatten().map(|body| body.soft_body).find(|&slot| slot != NO_SLOT)?;
            let desc = &objects.joints[edge.id].desc;
            let frames =
                [0, 1].map(|side| ends[side].map_or(desc.frames[side], |body| body.pose * desc.frames[side]));
            Some(SoftJoint {
                soft_body,
                bodies: edge.bodies,
                frames,
                locked: edge.axes.locked,
                frequency: edge.frequency,
            })
        }));
        input.joints.sort_by_key(|joint| joint.soft_body);
        for (handle, body) in objects.soft_bodies.iter().filter(|entry| is_awake(entry.0.slot)) {
            let start = input.attachments.len();
            input.attachments.extend(body.attachments.iter().filter_map(|attachment| {
                let anchor = objects.bodies.get(attachment.body).filter(|rigid| rigid.enabled)?.pose
                    * attachment.anchor;
                Some(SoftAttachment { particle: attachment.particle, body: attachment.body.slot, anchor })
            }));
            let [first, end] =
                [0, 1].map(|past| input.pairs.partition_point(|pair| pair.soft_body < handle.slot + past));
            let joints =
                [0, 1].map(|past| input.joints.partition_point(|joint| joint.soft_body < handle.slot + past));
            let size = body.particles.len() + body.edges.len() + body.cells.len() + body.dihedrals.len();
            input.edges.push(SoftEdge {
                slot: handle.slot,
                root: body.root(),
                weight: size.div_ceil(ELEMENTS_PER_CONSTRAINT) as u32,
                pairs: first..end,
                joints: joints[0]..joints[1],
                attachments: start..input.attachments.len(),
            });
        }
        // Links end without notice, so these islands are always open to a split.
        input.edges.iter().for_each(|edge| islands.request_split(edge.root));
        self.scratch.soft.reports.clear();
        self.scratch.soft.reports.resize(input.pairs.len(), SoftReport::default());
    }

    /// After the solver: proxies and meshes follow the particles, and the pairs learn of their contacts.
    pub(super) fn follow_particles(&mut self, hooks: &mut dyn Hooks, events: &mut dyn EventSink) {
        let limit = MAX_REST_SPEED * self.state.environment.settings.length_unit;
        for index in 0..self.scratch.soft.input.edges.len() {
            let SoftEdge { slot, root, .. } = self.scratch.soft.input.edges[index];
            let particles = &self.state.objects.soft_bodies[slot].particles;
            self.scratch.soft.moved.push(self.state.objects.soft_bodies.handle(slot));
            if particles.iter().any(|particle| particle.velocity.length_squared() >= limit * limit) {
                self.state.islands.wake(&mut self.state.objects.bodies, root, true);
            }
            if self.state.objects.soft_bodies[slot].is_finite() {
                self.sync_soft(slot);
            }
        }
        let State { objects, islands, pairs, environment, .. } = &mut self.state;
        let update = &mut Update {
            objects,
            awake: islands.awake(),
            settings: &environment.settings,
            tasks: &self.runtime.tasks,
            hooks,
            events,
            filter: None,
        };
        for (pair, report) in self.scratch.soft.input.pairs.iter().zip(&self.scratch.soft.reports) {
            pairs.store_soft_report(update, pair, report);
        }
    }

    /// Ends a step: stops the soft bodies that fell asleep, and lets the others flow and tear.
    pub(super) fn finish_soft_bodies(&mut self, events: &mut dyn EventSink) {
        let mut moved = std::mem::take(&mut self.scratch.soft.moved);
        moved.sort_unstable_by_key(|handle| handle.slot);
        moved.dedup();
        for SoftHandle { slot, .. } in moved.drain(..) {
            let body = &mut self.state.objects.soft_bodies[slot];
            if !body.is_finite() {
                self.quarantine_soft(slot);
                continue;
            }
            if self.state.objects.bodies[body.root()].sleeping {
                body.particles.iter_mut().for_each(|particle| particle.velocity = Vector::ZERO);
            }
            self.flow_and_tear(slot, events);
        }
        self.scratch.soft.moved = moved;
    }
}

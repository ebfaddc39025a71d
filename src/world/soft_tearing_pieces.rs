//! Putting the pieces of a cracked soft body into the world, and handing its proxies, colliders and joints on to them.

use super::World;
use crate::arena::NO_SLOT;
use crate::collider::Layer;
use crate::error::Result;
use crate::joint::JointId;
use crate::math::{self, Pose, Real, Vector};
use crate::memory::Reserve;
use crate::narrow_phase::Edit;
use crate::soft::{Cluster, ClusterSplit, JointMove, Particle, Partition, SoftBody, TearEvent, rest_center};

/// What a cluster had before the crack.
struct Estate {
    proxy: u32,
    pose: Pose,
    /// Where the proxy's origin is in the rest shape.
    rest_origin: Vector,
    /// The slots of its meshes' colliders.
    mesh_colliders: Vec<u32>,
}

fn members<'a>(body: &'a SoftBody, cluster: &'a Cluster) -> impl Iterator<Item = &'a Particle> + Clone {
    cluster.particles.iter().map(|&index| &body.particles[index as usize])
}

fn mass_of<'a>(particles: impl Iterator<Item = &'a Particle>) -> f64 {
    particles.map(|particle| math::wide(particle.mass)).sum()
}

fn rest_origin(body: &SoftBody, cluster: &Cluster) -> Vector {
    let is_held = members(body, cluster).all(|particle| particle.is_pinned);
    rest_center(members(body, cluster).filter(|particle| is_held || !particle.is_pinned))
}

fn colliders_of(cluster: &Cluster) -> impl Iterator<Item = u32> + Clone {
    cluster.meshes.iter().flatten().map(|mesh| mesh.collider).filter(|&slot| slot != NO_SLOT)
}

impl World {
    /// The first piece takes the body's place. Changes nothing on failure. The event lacks its `damage`.
    pub(super) fn replace_with_pieces(&mut self, soft: u32, partition: Partition) -> Result<TearEvent> {
        self.reserve_pieces(&partition)?;
        self.wake_soft(soft);
        let Partition { pieces, destinations, mut cluster_parts } = partition;
        let objects = &mut self.state.objects;
        let old = &objects.soft_bodies[soft];
        let estate = |cluster: &Cluster| Estate {
            proxy: cluster.proxy,
            pose: objects.bodies[cluster.proxy].pose,
            rest_origin: rest_origin(old, cluster),
            mesh_colliders: colliders_of(cluster).collect(),
        };
        let estates: Vec<_> = old.live_clusters().map(|(index, cluster)| (index, estate(cluster))).collect();

        let mut event = TearEvent {
            destinations,
            bodies: vec![objects.soft_bodies.handle(soft)],
            ..TearEvent::default()
        };
        let mut pieces = pieces.into_iter();
        objects.soft_bodies[soft] = pieces.next().expect("a piece succeeds the body");
        event.bodies.extend(pieces.map(|piece| objects.soft_bodies.insert(piece)));
        objects.soft_bodies[soft].pieces.extend(&event.bodies[1..]);

        // From here on a part is a soft body's slot and a cluster's index.
        cluster_parts.iter_mut().flatten().for_each(|part| part[0] = event.bodies[part[0] as usize].slot);
        for (index, estate) in &estates {
            self.hand_on_proxy(*index, estate, &cluster_parts[*index as usize], &mut event);
        }
        event.bodies.iter().for_each(|piece| self.rebuild_mesh_shapes(piece.slot));
        for (index, estate) in &estates {
            self.keep_rigid_colliders_in_place(estate);
            self.hand_on_joints(estate, &cluster_parts[*index as usize], &mut event.moved_joints);
            self.state.islands.request_split(estate.proxy);
        }
        event.bodies.iter().for_each(|piece| self.wake_soft(piece.slot));
        Ok(event)
    }

    fn reserve_pieces(&mut self, partition: &Partition) -> Result<()> {
        let clusters = partition.pieces.iter().flat_map(|piece| piece.clusters.iter().flatten());
        let arena = &mut self.state.objects.soft_bodies;
        arena.check_room("soft bodies")?;
        arena.reserve_for(arena.slot_count_after(partition.pieces.len() - 1))?;
        self.reserve_bodies(clusters.clone().count())?;
        self.reserve_colliders(clusters.flat_map(colliders_of).count(), Layer::Moving)
    }

    fn part(&self, [soft, cluster]: [u32; 2]) -> (&SoftBody, &Cluster) {
        let body = &self.state.objects.soft_bodies[soft];
        (body, body.clusters[cluster as usize].as_ref().expect("a live cluster"))
    }

    /// The heaviest part keeps the proxy and its colliders, and the others get new ones.
    fn hand_on_proxy(
        &mut self,
        source_cluster: u32,
        estate: &Estate,
        parts: &[[u32; 2]],
        event: &mut TearEvent,
    ) {
        let masses = parts.iter().map(|&part| (part, mass_of(members(self.part(part).0, self.part(part).1))));
        // Of two halves that differ only by rounding, the first wins.
        let heaviest = masses.reduce(|best, next| if next.1 > best.1 * (1.0 + 1e-5) { next } else { best });
        let Some((heir, _)) = heaviest else { return };

        self.state.objects.bodies[estate.proxy].soft_body = heir[0];
        if event.bodies.len() > 1 {
            // Its colliders may now touch what used to be their own body.
            self.for_each_collider(estate.proxy, |world, slot| world.on_filter_changed(slot, Edit::empty()));
        }
        for &part in parts.iter().filter(|&&part| part != heir) {
            self.equip_part(part, estate);
        }
        for &slot in &estate.mesh_colliders {
            if !colliders_of(self.part(heir).1).any(|kept| kept == slot) {
                self.remove_collider(self.state.objects.colliders.handle(slot), false)
                    .expect("a live collider");
            }
        }

        let objects = &self.state.objects;
        event.clusters.extend(parts.iter().filter(|_| parts.len() > 1).map(|&part| ClusterSplit {
            source_cluster,
            body: objects.soft_bodies.handle(part[0]),
            cluster: part[1],
            proxy: objects.bodies.handle(self.part(part).1.proxy),
            keeps_proxy: part == heir,
        }));
    }

    /// Gives a part a proxy of its own, and copies of the colliders that its meshes name.
    fn equip_part(&mut self, part @ [soft, cluster]: [u32; 2], estate: &Estate) {
        let meshes = self.state.objects.soft_bodies[soft].clusters[cluster as usize]
            .iter_mut()
            .flat_map(|c| &mut c.meshes);
        let originals: Vec<(u32, u32)> = (0..)
            .zip(meshes)
            .filter_map(|(index, mesh)| {
                Some((index, std::mem::replace(&mut mesh.as_mut()?.collider, NO_SLOT)))
            })
            .filter(|&(_, original)| original != NO_SLOT)
            .collect();
        self.add_proxy(soft, cluster);
        let proxy = self.part(part).1.proxy;
        // A straight or flat part has no one best rotation, and takes the nearest to that of the whole.
        let bodies = &mut self.state.objects.bodies;
        let pose = Pose { rotation: estate.pose.rotation, ..bodies[proxy].pose };
        bodies[proxy].place(pose);
        bodies[proxy].tags = bodies[estate.proxy].tags;

        for (mesh, original) in originals {
            let slot = self.add_mesh_collider(soft, cluster, mesh, &self.collider_desc(original));
            let colliders = &mut self.state.objects.colliders;
            (colliders[slot].tags, colliders[slot].filter_data) =
                (colliders[original].tags, colliders[original].filter_data);
            colliders[slot].surface = colliders[original].surface.clone();
            self.on_tags_changed(slot);
        }
    }

    fn keep_rigid_colliders_in_place(&mut self, estate: &Estate) {
        let pose = self.state.objects.bodies[estate.proxy].pose;
        self.for_each_collider(estate.proxy, |world, slot| {
            let collider = &mut world.state.objects.colliders[slot];
            if !collider.is_soft_mesh && pose != estate.pose {
                collider.set_local_pose(pose.inverse() * estate.pose * collider.local_pose);
                world.follow_parent(slot, Edit::empty());
                world.state.objects.update_mass(estate.proxy, slot);
            }
        });
    }

    /// Each joint goes to the part that is nearest to its anchor at rest, and its frame stays where it is.
    fn hand_on_joints(&mut self, estate: &Estate, parts: &[[u32; 2]], moves: &mut Vec<JointMove>) {
        let ends = self.state.objects.joints.attached(estate.proxy).iter();
        for id in ends.map(|end| end.id).filter(|id| !id.is_link()).collect::<Vec<JointId>>() {
            let joint = &self.state.objects.joints[id];
            let (side, frame) = (usize::from(joint.bodies[1] == estate.proxy), joint.desc.frames);
            let anchor = estate.rest_origin + frame[side].translation;
            let distances = parts.iter().flat_map(|&part| {
                let (body, cluster) = self.part(part);
                members(body, cluster)
                    .map(move |particle| (particle.rest.distance_squared(anchor), cluster.proxy))
            });
            // On the crack itself, the joint stays.
            let is_nearer = |a: (Real, u32), b: (Real, u32)| a.0 < b.0 || a.0 == b.0 && a.1 == estate.proxy;
            let nearest = distances.reduce(|best, next| if is_nearer(next, best) { next } else { best });
            let to = nearest.map_or(estate.proxy, |(_, proxy)| proxy);

            let objects = &mut self.state.objects;
            let pose = objects.bodies[to].pose;
            if pose != estate.pose {
                objects.joints[id].desc.frames[side] = pose.inverse() * estate.pose * frame[side];
            }
            if to != estate.proxy {
                let (before, has_contacts) =
                    (objects.joints[id].bodies, objects.joints[id].desc.contacts_enabled);
                objects.joints.move_end(id, side, to);
                let (after, [from, to]) =
                    (objects.joints[id].bodies, [estate.proxy, to].map(|slot| objects.bodies.handle(slot)));
                moves.push(JointMove { joint: objects.joints.impulse.handle(id.slot()), from, to });
                self.on_joint_changed(before, !has_contacts, true);
                self.on_joint_changed(after, !has_contacts, true);
            }
        }
    }
}

//! Loading a mechanism from the world, and exchanging velocities with a job's sweep.

use glamx::DVec3;

use super::devices::DeviceRows;
use super::joints::MechanismJoint;
use super::{Mechanism, MechanismInput, NodeLoad, NodeParts, SharedBody};
use crate::arena::NO_SLOT;
use crate::articulation::{
    Mount, NO_DOF, Node, Spatial, WORLD_NODE, lift, lift_angular, lift_pose, lower, lower_angular,
};
use crate::body::{Body, LockedAxes};
use crate::joint::{ANGULAR_AXES, JointId, Link, unwrapped_finely};
use crate::math::{self, ANG_ZERO, DIM, Extremes, Real, Vector};
use crate::robotics::{JointAxis, Parts, Support};
use crate::solver::SharedWorld;
use crate::solver::bodies::{BodyTables, WORLD};
use crate::solver::partition::BodyMap;
use crate::solver::record::Twist;

/// Marks a body that belongs to the mechanism and has no node yet.
const UNPLACED: u32 = u32::MAX;

/// A hinge's unwrapped angle.
fn angle_of(link: &Link) -> f64 {
    let free = ANGULAR_AXES & !link.joint.desc.locked;
    if free == 0 || free & (free - 1) != 0 {
        return 0.0;
    }
    let axis = free.trailing_zeros() as usize - DIM;
    unwrapped_finely(math::angle_about(link.offset.rotation, axis), link.joint.angles[axis])
}

impl Mechanism {
    /// # Safety
    /// The mechanism has all of `input` to itself, and nothing is moving the other bodies that it acts on.
    pub unsafe fn load(&mut self, shared: &SharedWorld, input: MechanismInput, rigid_frequency: Real) {
        self.tree
            .nodes
            .iter()
            .filter(|node| node.body != NO_SLOT)
            .for_each(|node| self.node_of[node.body as usize] = WORLD_NODE);
        self.node_of.resize(self.node_of.len().max(shared.bodies.len()), WORLD_NODE);
        input.bodies().for_each(|slot| self.node_of[slot as usize] = UNPLACED);
        // SAFETY: passed on to the caller.
        unsafe {
            self.tree.begin(
                input.bodies().next().map_or(DVec3::ZERO, |slot| lift(shared.body(slot).center_of_mass)),
            );
            self.load_bodies(shared, input);
            self.load_motion(shared);
            self.load_constraints(shared, input, rigid_frequency);
        }
        self.time_left = shared.settings.dt as f64;
        self.loads.resize(self.tree.nodes.len(), NodeLoad::default());
    }

    /// The node of a body of the mechanism, or of one that is not dynamic.
    pub(super) unsafe fn node_or_anchor(&mut self, shared: &SharedWorld, slot: u32) -> u32 {
        if slot != NO_SLOT && self.node(slot) == WORLD_NODE {
            // SAFETY: passed on to the caller.
            self.node_of[slot as usize] = self.tree.add_anchor(slot, unsafe { shared.body(slot) });
        }
        self.node(slot)
    }

    unsafe fn load_bodies(&mut self, shared: &SharedWorld, input: MechanismInput) {
        // A body's carrier is one of the input's joints, so its parent is in the mechanism or else an anchor.
        self.carriers.resize(self.node_of.len(), None);
        input.bodies().for_each(|slot| self.carriers[slot as usize] = None);
        for edge in input.joints().filter(|edge| edge.id.is_link() && edge.dynamic[1]) {
            self.carriers[edge.bodies[1] as usize] = Some(edge.id);
        }
        // SAFETY: passed on to the caller.
        let link_of =
            |id: JointId| unsafe { shared.links.get(id.slot() as usize) }.as_ref().expect("a live joint");
        for first in input.bodies() {
            let mut next = Some(first);
            while let Some(slot) = next.filter(|&slot| self.node(slot) == UNPLACED) {
                self.unplaced.push(slot);
                next = self.carriers[slot as usize].map(|id| link_of(id).parent());
            }
            while let Some(slot) = self.unplaced.pop() {
                // SAFETY: as above.
                let body = unsafe { shared.body(slot) };
                self.node_of[slot as usize] = match self.carriers[slot as usize] {
                    None => self.tree.add_root(slot, body),
                    Some(id) => {
                        let (link, joint, desc) = (link_of(id), Some(id), &link_of(id).joint.desc);
                        // SAFETY: as above.
                        let parent = unsafe { self.node_or_anchor(shared, link.parent()) };
                        let (frames, locked) =
                            ([lift_pose(&desc.frames[0]), lift_pose(&desc.frames[1])], desc.locked);
                        self.tree.add(
                            slot,
                            body,
                            Mount {
                                parent,
                                joint,
                                frames,
                                offset: lift_pose(&link.offset),
                                angle: angle_of(link),
                                locked,
                            },
                        )
                    }
                };
            }
        }
        self.tree.place();
    }

    /// A bound on the speed of any point of its bodies.
    unsafe fn top_speed(shared: &SharedWorld, input: MechanismInput) -> f64 {
        input.bodies().fold(0.0, |most, slot| {
            // SAFETY: passed on to the caller.
            let body = unsafe { shared.body(slot) };
            most.greater(lift(body.linvel).length() + lift_angular(body.angvel).length() * body.reach as f64)
        })
    }

    /// Loads the rates and the forces.
    unsafe fn load_motion(&mut self, shared: &SharedWorld) {
        self.loads.clear();
        self.locked_bodies.clear();
        let (mut total_mass, gravity) = (0.0, lift(shared.gravity));
        for (index, node) in (0..).zip(&mut self.tree.nodes) {
            if node.is_anchor {
                self.loads.push(NodeLoad::default());
                continue;
            }
            // SAFETY: passed on to the caller.
            let (body, link) = unsafe { (shared.body(node.body), shared.robot_link(node.body)) };
            node.velocity = Spatial::twist(lift_angular(body.angvel), lift(body.linvel), node.center);
            self.loads.push(NodeLoad {
                force: lift(body.force) + gravity * (node.mass * body.gravity_scale as f64),
                torque: lift_angular(body.torque),
                fluid: link.as_ref().and_then(|link| link.traits.fluid),
                is_gyroscopic: body.gyroscopic_forces_enabled || DIM == 2,
                // Until the rates are known, this holds the body's own twist.
                impulse: node.velocity,
            });
            let is_link = node.joint.is_some() || link.is_some_and(|link| link.traits.is_articulated);
            let locks = body.locked_axes | if is_link { LockedAxes::empty() } else { missing_masses(body) };
            self.locked_bodies.extend((!locks.is_empty()).then_some((index, locks)));
            total_mass += node.mass;
        }
        let is_parent = |node: u32| self.tree.nodes.iter().any(|other| other.parent == node);
        for (node, locks) in self.locked_bodies.iter_mut().filter(|(node, _)| is_parent(*node)) {
            // SAFETY: as above.
            *locks = unsafe { shared.body(self.tree.nodes[*node as usize].body) }.locked_axes;
        }
        (self.system.total_mass, self.system.length_unit) =
            (if total_mass > 0.0 { total_mass } else { 1.0 }, shared.settings.length_unit as f64);
        self.tree.measure_rates(&mut self.rates);
        self.tree.set_rates(&self.rates);
        self.tree.weigh();
        // A velocity that the joints do not allow, such as an impulse on one link gives, is shared out as momentum.
        for (node, load) in self.tree.nodes.iter().zip(&mut self.loads).filter(|(node, _)| !node.is_anchor) {
            load.impulse = node.inertia.times(&(load.impulse - node.velocity));
        }
    }

    unsafe fn load_constraints(
        &mut self,
        shared: &SharedWorld,
        input: MechanismInput,
        rigid_frequency: Real,
    ) {
        self.system.pattern.begin(self.tree.dofs.iter().map(|dof| dof.parent));
        let couple = |this: &mut Self, bodies: &[u32]| {
            bodies.iter().fold(NO_DOF, |deepest, &slot| {
                // SAFETY: passed on to the caller.
                let node = unsafe { this.node_or_anchor(shared, slot) };
                this.system.pattern.couple(deepest, this.tree.nodes[node as usize].last_dof)
            })
        };
        self.joints.clear();
        for edge in input.joints() {
            let child = (edge.id.is_link() && edge.dynamic[1]).then(|| self.node(edge.bodies[1]));
            if child.is_none() {
                couple(self, &edge.bodies);
                // SAFETY: as above.
                let load = unsafe { &mut (*shared.joint(edge.id)).load };
                (load.mean_force, load.mean_torque) = (Vector::ZERO, ANG_ZERO);
            }
            let is_soft = child.is_none() && edge.frequency < rigid_frequency;
            self.joints.push(MechanismJoint {
                id: edge.id,
                axes: edge.axes,
                child,
                is_soft,
                rows: [0; 2],
                locks: 0,
            });
        }
        self.devices.clear();
        self.uncounted.clear();
        let parts = NodeParts { shared, nodes: &[] };
        for slot in input.devices() {
            couple(self, &parts.device(slot).bodies);
            parts.device(slot).kind.for_each_support(|support| {
                if let Support::Axis(own @ JointAxis { joint, axis }) = support
                    && (ANGULAR_AXES & !parts.joint(joint).counted_axes(joint.is_link())) >> axis & 1 != 0
                    && self.joints.iter().any(|entry| entry.id == joint)
                {
                    self.uncounted.push(own);
                }
            });
            self.devices.push(DeviceRows::of(slot));
        }
        self.contacts.clear();
        self.points.clear();
        if input.contacts().next().is_some() {
            // SAFETY: as above.
            unsafe {
                let speed = Self::top_speed(shared, input);
                input.contacts().for_each(|edge| self.load_contact(shared, edge, speed));
            }
        }
        for contact in &self.contacts {
            let [first, second] = contact.nodes.map(|node| self.tree.nodes[node as usize].last_dof);
            self.system.pattern.couple(first, second);
        }
        self.system.pattern.finish();
        self.shared_bodies.clear();
    }

    #[inline]
    pub(super) fn velocity_of(node: &Node) -> Twist<Real> {
        Twist::new(
            lower(node.velocity.velocity_at(node.center)) + 0.0,
            lower_angular(node.velocity.angular) + 0.0,
        )
    }

    /// Finds its bodies that are in a job's tables.
    ///
    /// # Safety
    /// The tables are loaded, and no other stage is running.
    pub unsafe fn share_bodies(&mut self, map: &BodyMap, tables: &BodyTables) {
        for (node, own) in (0..).zip(&self.tree.nodes).filter(|(_, own)| !own.is_anchor) {
            let index = map.find(own.body);
            if index != WORLD {
                // SAFETY: passed on to the caller.
                let velocity = unsafe { *tables.velocities.add(index as usize) };
                self.shared_bodies.push(SharedBody { node, index, velocity });
            }
        }
    }

    /// Turns what the sweep has done to the shared bodies into impulses.
    ///
    /// # Safety
    /// As for `share_bodies`.
    pub unsafe fn take_impulses(&mut self, tables: &BodyTables) {
        for body in &self.shared_bodies {
            // SAFETY: passed on to the caller.
            let mut change = unsafe { *tables.velocities.add(body.index as usize) };
            change.add(&body.velocity, -1.0);
            let (node, (linear, angular)) = (&self.tree.nodes[body.node as usize], change.parts());
            self.loads[body.node as usize].impulse +=
                node.inertia.times(&Spatial::twist(lift_angular(angular), lift(linear), node.center));
        }
    }

    /// Gives the shared bodies their new velocities, and leaves the sweep's warm start as it is.
    ///
    /// # Safety
    /// As for `share_bodies`.
    pub unsafe fn give_velocities(&mut self, tables: &BodyTables) {
        for body in &mut self.shared_bodies {
            body.velocity = Self::velocity_of(&self.tree.nodes[body.node as usize]);
            // SAFETY: passed on to the caller.
            unsafe {
                let old = std::mem::replace(&mut *tables.velocities.add(body.index as usize), body.velocity);
                let unconstrained = &mut *tables.unconstrained.add(body.index as usize);
                unconstrained.add(&body.velocity, 1.0);
                unconstrained.add(&old, -1.0);
            }
        }
    }

    /// Applies the impulses that are still pending, against the rows that held in the last substep.
    pub fn absorb_impulses(&mut self) {
        self.tree.project(|node| self.loads[node].impulse, &mut self.scratch);
        self.newton.respond_to(&self.system, &mut self.scratch);
        self.rates.iter_mut().zip(&self.scratch).for_each(|(rate, change)| *rate += change);
        self.tree.set_rates(&self.rates);
    }
}

/// Outside a multibody, a body without mass or inertia is immovable in that way.
fn missing_masses(body: &Body) -> LockedAxes {
    let mut locks = LockedAxes::empty();
    locks.set(LockedAxes::TRANSLATIONS, body.mass_properties.inv_mass == 0.0);
    locks.set(LockedAxes::ROTATIONS, body.mass_properties.inv_principal_inertia == ANG_ZERO);
    locks
}

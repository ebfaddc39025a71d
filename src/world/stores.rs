//! What each part of the state does for the hash, the origin shift, `validate`, snapshots and debug lines.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::state::{State, StateHasher, StepLists, Store};
use crate::arena::{Arena, NO_SLOT};
use crate::body::{Body, MassSum, StepLoads};
use crate::collider::{Collider, ColliderIndex};
use crate::control::vehicle_state::VehicleStates;
use crate::debug::DebugDraw;
use crate::history::History;
use crate::island::Islands;
use crate::joint::{AxisDynamics, JointId, Joints, axes_of, whole_turns};
use crate::math::coords::turn_of;
use crate::math::{self, ANG_DIM, Vector};
use crate::narrow_phase::Pairs;
use crate::observer::Observers;
use crate::robotics::Robotics;
use crate::settings::Environment;
use crate::snapshot::Writer;
use crate::soft::SoftBody;

impl Store for Environment {
    fn hash(&self, _: &State, _: &mut StateHasher) {}

    fn shift(&mut self, _: Vector) {}

    fn validate(&self, _: &State) {
        assert!(self.settings.check().is_ok() && self.gravity.is_finite());
    }

    fn save(&self, _: &State, writer: &mut Writer) {
        writer.environment(self);
    }

    fn draw(&self, _: &State, _: &mut DebugDraw) {}
}

impl Store for Arena<Body> {
    fn hash(&self, _: &State, hash: &mut StateHasher) {
        for (handle, body) in self.iter() {
            hash.word(u64::from(handle.slot) << 1 | u64::from(body.sleeping));
            hash.reals(&body.pose.translation.to_array());
            hash.reals(&turn_of(body.pose.rotation).0);
            hash.reals(&body.linvel.to_array());
            hash.reals(&math::ang_to_array(body.angvel));
        }
    }

    fn shift(&mut self, origin: Vector) {
        for body in self.values_mut() {
            body.pose.translation -= origin;
            body.target.translation -= origin;
            body.center_of_mass = body.pose * body.mass_properties.local_com;
        }
    }

    fn validate(&self, _: &State) {
        for (_, body) in self.iter() {
            assert!(body.pose.is_finite() && body.target.is_finite(), "a body's pose overflowed");
            assert!(body.linvel.is_finite() && body.angvel.is_finite(), "a body's velocity overflowed");
        }
    }

    fn save(&self, _: &State, writer: &mut Writer) {
        writer.bodies(self);
    }

    fn draw(&self, state: &State, debug_draw: &mut DebugDraw) {
        debug_draw.body_axes(self, &state.islands);
    }
}

/// Collider poses follow from the bodies' poses, so the hash leaves them out.
impl Store for Arena<Collider> {
    fn hash(&self, _: &State, _: &mut StateHasher) {}

    fn shift(&mut self, origin: Vector) {
        self.values_mut().for_each(|collider| collider.shift_origin(origin));
    }

    fn validate(&self, state: &State) {
        let has_parent = |slot: u32| state.objects.bodies.at(slot).is_some();
        assert!(self.iter().all(|(_, collider)| collider.parent_slot().is_none_or(has_parent)));
    }

    fn save(&self, state: &State, writer: &mut Writer) {
        writer.colliders(&state.objects);
    }

    fn draw(&self, state: &State, debug_draw: &mut DebugDraw) {
        debug_draw.colliders(&state.objects, &state.islands);
    }
}

/// A joint between bodies is kept in their frames, so only joints to the world shift.
impl Store for Joints {
    fn hash(&self, state: &State, hash: &mut StateHasher) {
        self.ids().for_each(|id| hash_joint(self, &state.objects.bodies, id, hash));
    }

    fn shift(&mut self, origin: Vector) {
        for joint in self.impulse.values_mut().filter(|joint| joint.bodies[0] == NO_SLOT) {
            joint.desc.frames[0].translation -= origin;
        }
    }

    fn validate(&self, state: &State) {
        self.validate(&state.objects.bodies);
    }

    fn save(&self, state: &State, writer: &mut Writer) {
        writer.joints(&state.objects);
    }

    fn draw(&self, state: &State, debug_draw: &mut DebugDraw) {
        debug_draw.joints(&state.objects, &state.islands);
    }
}

/// Adds nothing for a joint with no whole turns, dynamics or rotation drive.
fn hash_joint(joints: &Joints, bodies: &Arena<Body>, id: JointId, hash: &mut StateHasher) {
    let (joint, key) = (&joints[id], u64::from(id.slot()) << 1 | u64::from(id.is_link()));
    if joint.angles != [0.0; ANG_DIM] {
        for (i, measured) in joints.measured_angles(bodies, id).into_iter().enumerate() {
            let turns = whole_turns(measured, joint.angles[i]);
            if turns != 0.0 {
                hash.word(key << 8 | i as u64);
                hash.reals(&[turns]);
            }
        }
    }
    for axis in axes_of(joint.axes().passive | joint.axes().loaded) {
        let AxisDynamics { armature, damping, stiffness, rest_position, friction, force } =
            joint.drives().dynamics[axis];
        hash.word(key << 8 | axis as u64);
        hash.reals(&[armature, damping, stiffness, rest_position, friction, force]);
    }
    if joint.axes().driven != 0 {
        let state = &joint.drives().rotation;
        hash.word(key << 8 | 0xff);
        hash.reals(&[state.drive.frequency, state.drive.damping_ratio, state.drive.max_torque]);
        hash.reals(&turn_of(state.drive.target).0);
        hash.reals(&turn_of(state.present_target).0);
    }
}

/// The hash has what a user or a step can change of a device.
impl Store for Robotics {
    fn hash(&self, _: &State, hash: &mut StateHasher) {
        for (handle, device) in self.devices.iter() {
            hash.word(handle.slot.into());
            device
                .actuator()
                .inspect(|actuator| hash.reals(&[actuator.control, actuator.activation, actuator.scale]));
        }
    }

    fn shift(&mut self, origin: Vector) {
        self.devices.values_mut().for_each(|device| device.kind.shift(origin));
    }

    fn validate(&self, state: &State) {
        self.validate(&state.objects.bodies, &state.objects.joints);
    }

    fn save(&self, state: &State, writer: &mut Writer) {
        writer.robotics(&state.objects);
    }

    fn draw(&self, state: &State, debug_draw: &mut DebugDraw) {
        debug_draw.tendons(&state.objects, &state.islands);
    }
}

/// Only differences of rest positions mean anything, so a shift leaves them alone.
impl Store for Arena<SoftBody> {
    fn hash(&self, _: &State, hash: &mut StateHasher) {
        for (handle, body) in self.iter() {
            hash.word(u64::from(handle.slot) << 32 | body.particles.len() as u64);
            hash.word((body.edges.len() as u64) << 32 | body.cells.len() as u64);
            for particle in &body.particles {
                hash.reals(&particle.position.to_array());
                hash.reals(&particle.velocity.to_array());
            }
        }
    }

    fn shift(&mut self, origin: Vector) {
        for body in self.values_mut() {
            for particle in &mut body.particles {
                particle.position -= origin;
                particle.target.iter_mut().for_each(|target| *target -= origin);
            }
            let targets =
                body.clusters.iter_mut().flatten().filter_map(|cluster| cluster.shape_target.as_mut());
            targets.for_each(|target| target.translation -= origin);
        }
    }

    fn validate(&self, state: &State) {
        let objects = &state.objects;
        let checked =
            self.iter().try_for_each(|(_, body)| body.check()).and_then(|()| objects.check_soft_links());
        checked.unwrap_or_else(|error| panic!("{error}"));
        let clusters = self.iter().flat_map(|(_, body)| body.live_clusters());
        let proxies = objects.bodies.iter().filter(|(_, body)| body.soft_body != NO_SLOT);
        assert_eq!(clusters.count(), proxies.count(), "a proxy has no cluster");
        let meshes = self.iter().flat_map(|(_, body)| body.meshes()).filter(|mesh| mesh.collider != NO_SLOT);
        let colliders = objects.colliders.iter().filter(|(_, collider)| collider.is_soft_mesh);
        assert_eq!(meshes.count(), colliders.count(), "a deformable collider has no mesh");
    }

    fn save(&self, _: &State, writer: &mut Writer) {
        writer.soft_bodies(self);
    }

    fn draw(&self, state: &State, debug_draw: &mut DebugDraw) {
        debug_draw.soft_bodies(&state.objects, &state.islands);
    }
}

/// Opening a snapshot rebuilds the index.
impl Store for ColliderIndex {
    fn hash(&self, _: &State, _: &mut StateHasher) {}

    fn shift(&mut self, origin: Vector) {
        self.shift_origin(origin);
    }

    fn validate(&self, state: &State) {
        self.validate(state.objects.colliders.iter().map(|(handle, collider)| (handle.slot, collider)));
    }

    fn save(&self, _: &State, _: &mut Writer) {}

    fn draw(&self, _: &State, _: &mut DebugDraw) {}
}

/// Step loads are forces and torques about the centres of mass, which a shift leaves alone.
impl Store for StepLoads {
    fn hash(&self, _: &State, _: &mut StateHasher) {}

    fn shift(&mut self, _: Vector) {}

    fn validate(&self, _: &State) {}

    fn save(&self, _: &State, writer: &mut Writer) {
        writer.step_loads(self);
    }

    fn draw(&self, _: &State, _: &mut DebugDraw) {}
}

/// Mass sums are derived from the colliders, and are in their bodies' frames.
impl Store for BTreeMap<u32, Arc<MassSum>> {
    fn hash(&self, _: &State, _: &mut StateHasher) {}

    fn shift(&mut self, _: Vector) {}

    fn validate(&self, state: &State) {
        assert!(self.keys().all(|&slot| state.objects.bodies.at(slot).is_some()));
    }

    fn save(&self, _: &State, _: &mut Writer) {}

    fn draw(&self, _: &State, _: &mut DebugDraw) {}
}

/// A snapshot has only its length.
impl Store for History {
    fn hash(&self, _: &State, _: &mut StateHasher) {}

    fn shift(&mut self, origin: Vector) {
        self.shift_origin(origin);
    }

    fn validate(&self, _: &State) {
        assert!(self.depth() <= self.length());
    }

    fn save(&self, _: &State, writer: &mut Writer) {
        writer.history_length(self.length());
    }

    fn draw(&self, _: &State, _: &mut DebugDraw) {}
}

/// Contacts are kept in their colliders' frames, so a shift leaves them alone.
impl Store for Pairs {
    fn hash(&self, _: &State, _: &mut StateHasher) {}

    fn shift(&mut self, _: Vector) {}

    fn validate(&self, state: &State) {
        self.validate_links(&state.objects);
    }

    fn save(&self, _: &State, writer: &mut Writer) {
        writer.pairs(self);
    }

    fn draw(&self, state: &State, debug_draw: &mut DebugDraw) {
        debug_draw.contacts(&state.objects, self);
    }
}

/// The bodies' store already hashes each body's sleep state.
impl Store for Islands {
    fn hash(&self, _: &State, _: &mut StateHasher) {}

    fn shift(&mut self, _: Vector) {}

    fn validate(&self, state: &State) {
        self.validate(&state.objects.bodies);
    }

    fn save(&self, state: &State, writer: &mut Writer) {
        writer.islands(self, &state.objects.bodies);
    }

    fn draw(&self, _: &State, _: &mut DebugDraw) {}
}

/// Observers follow the world and never act on it.
impl Store for Observers {
    fn hash(&self, _: &State, _: &mut StateHasher) {}

    fn shift(&mut self, origin: Vector) {
        self.shift_origin(origin);
    }

    fn validate(&self, _: &State) {}

    fn save(&self, _: &State, writer: &mut Writer) {
        writer.observers(self);
    }

    fn draw(&self, _: &State, _: &mut DebugDraw) {}
}

/// The hash has what turns in a car. Any other vehicle's wheels only follow its chassis.
impl Store for VehicleStates {
    fn hash(&self, _: &State, hash: &mut StateHasher) {
        for state in &self.list {
            let Some(drivetrain) = state.drivetrain else { continue };
            hash.word(u64::from(state.chassis) << 32 | u64::from(drivetrain.gear as u32));
            hash.reals(&[drivetrain.engine_speed, drivetrain.shift_left]);
            state.wheels.iter().for_each(|wheel| hash.reals(&[wheel.spin]));
        }
    }

    fn shift(&mut self, origin: Vector) {
        self.shift_origin(origin);
    }

    fn validate(&self, state: &State) {
        assert!(self.list.is_sorted_by_key(|vehicle| vehicle.chassis));
        assert!(self.list.iter().all(|vehicle| state.objects.bodies.at(vehicle.chassis).is_some()));
    }

    fn save(&self, _: &State, writer: &mut Writer) {
        writer.vehicles(self);
    }

    fn draw(&self, _: &State, _: &mut DebugDraw) {}
}

impl Store for StepLists {
    fn hash(&self, _: &State, _: &mut StateHasher) {}

    fn shift(&mut self, _: Vector) {}

    fn validate(&self, state: &State) {
        assert!(self.displaced_colliders.iter().all(|&slot| state.objects.colliders.at(slot).is_some()));
    }

    fn save(&self, state: &State, writer: &mut Writer) {
        let moved = self.moved.iter().copied().filter(|&body| state.objects.bodies.contains(body));
        writer.lists(self.displaced_colliders.to_vec(), self.quarantined.clone(), moved.collect());
        writer.quarantined_soft_bodies(self.quarantined_soft_bodies.clone());
    }

    fn draw(&self, _: &State, _: &mut DebugDraw) {}
}

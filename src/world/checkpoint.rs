//! Checkpoints: a world's state copied aside and back, and a hash by which to compare two worlds.

use super::World;
use crate::joint::{AxisDynamics, JointId, axes_of, whole_turns};
use crate::math::coords::turn_of;
use crate::math::{self, ANG_DIM, Real};

/// A world that never steps. It shares the shapes of the one that filled it.
#[derive(Default)]
pub struct Checkpoint(World);

impl World {
    /// The observers must have settled.
    pub fn save(&self, checkpoint: &mut Checkpoint) {
        checkpoint.0.copy_all_but_observers(self);
        checkpoint.0.observers.clone_from(&self.observers);
    }

    /// Observers keep the callbacks that they have now, and those that have none to keep are frozen.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        self.copy_all_but_observers(&checkpoint.0);
        self.observers.restore(&self.objects, &checkpoint.0.observers);
    }

    fn copy_all_but_observers(&mut self, source: &Self) {
        // No `..`, so that a new field has to be thought about.
        let Self {
            objects,
            pairs,
            islands,
            settings,
            gravity,
            extra_iterations,
            soft_ccd,
            displaced_colliders,
            quarantined,
            moved,
            observers: _,
            pair_filter: _,
            joint_edges: _,
            moving_links: _,
            broad_phase: _,
            solver: _,
            ccd: _,
            listed_bodies: _,
            far_targets: _,
            tasks: _,
            lanes: _,
            counters: _,
        } = source;
        self.objects.clone_from(objects);
        self.pairs.clone_from(pairs);
        self.islands.clone_from(islands);
        (self.settings, self.gravity) = (*settings, *gravity);
        self.extra_iterations.clone_from(extra_iterations);
        self.soft_ccd.clone_from(soft_ccd);
        self.displaced_colliders.clone_from(displaced_colliders);
        self.quarantined.clone_from(quarantined);
        self.moved.clone_from(moved);
    }

    /// Of every body's slot, pose, velocity and sleep state, and of the joints' whole turns and dynamics.
    pub fn state_hash(&self) -> u64 {
        let mut hash = Hash(self.objects.bodies.len() as u64);
        for (handle, body) in self.objects.bodies.iter() {
            hash.word(u64::from(handle.slot) << 1 | u64::from(body.sleeping));
            hash.reals(&body.pose.translation.to_array());
            hash.reals(&turn_of(body.pose.rotation).0);
            hash.reals(&body.linvel.to_array());
            hash.reals(&math::ang_to_array(body.angvel));
        }
        self.objects.joints.ids().for_each(|id| self.hash_joint(id, &mut hash));
        hash.word(0);
        hash.0
    }

    /// Adds nothing for a joint with no whole turns and no dynamics.
    fn hash_joint(&self, id: JointId, hash: &mut Hash) {
        let (joints, bodies) = (&self.objects.joints, &self.objects.bodies);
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
    }
}

struct Hash(u64);

impl Hash {
    /// One to one in the state and in the word, so that a single changed word always changes the result.
    fn word(&mut self, word: u64) {
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = (self.0.wrapping_add(GOLDEN) ^ word).wrapping_mul(GOLDEN);
        self.0 = mixed ^ mixed >> 29;
    }

    fn reals(&mut self, values: &[Real]) {
        values.iter().for_each(|value| self.word(value.to_bits() as u64));
    }
}

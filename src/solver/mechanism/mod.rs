//! Mechanisms: articulated bodies, with what they are jointed to or touch, solved in joint coordinates.
//!
//! Multibody joints form the tree, and any other body is a root with six degrees of freedom. With the rates v, the mass
//! matrix M, the bias forces c and the rows of `rows`, a substep h is
//!
//! ```text
//! M Δ = -h c(q, v + Δ/2) + Jᵀ λ(J Δ)      by Newton's method
//! v ← v + Δ
//! q ← q + h (v + correction)              where the correction is solved apart, and then forgotten
//! ```
//!
//! A mechanism that is in a larger island takes one such substep in each of its job's. What the sweep did meanwhile to its
//! bodies, as if each were free, then counts as an impulse from outside.

mod ball;
mod conservation;
mod contacts;
mod correction;
mod devices;
mod drives;
mod joints;
mod newton;
mod parts;
mod plan;
mod rows;
mod store;
mod tension;
mod transfer;

pub(super) use plan::{MechanismInput, MechanismPlan};

use glamx::DVec3;

use self::parts::{MAX_PARTS, MAX_TURN};
use super::SharedWorld;
use super::record::Twist;
use crate::articulation::{Spatial, Tree, WORLD_NODE};
use crate::body::LockedAxes;
use crate::joint::{Joint, JointId};
use crate::math::{Extremes, Pose, Real};
use crate::robotics::{Device, Fluid, JointAxis, Parts, Tendon};

/// Below this turn in a substep, the bias forces at its start are as good as those at its middle.
const MIN_MIDPOINT_TURN: f64 = 0.01;

/// What stays the same for a node throughout a step.
#[derive(Clone, Copy, Default)]
struct NodeLoad {
    /// At the centre of mass.
    force: DVec3,
    torque: DVec3,
    fluid: Option<Fluid>,
    is_gyroscopic: bool,
    /// An impulse that the next substep applies.
    impulse: Spatial,
}

/// A body that the sweep acts on too.
struct SharedBody {
    node: u32,
    /// In the job's tables.
    index: u32,
    /// As the mechanism last wrote it there.
    velocity: Twist<Real>,
}

#[derive(Default)]
pub(super) struct Mechanism {
    tree: Tree,
    rates: Vec<f64>,
    /// By body slot: its node, or `WORLD_NODE` for none.
    node_of: Vec<u32>,
    /// By body slot, for its bodies: the multibody joint that carries it.
    carriers: Vec<Option<JointId>>,
    loads: Vec<NodeLoad>,
    locked_bodies: Vec<(u32, LockedAxes)>,
    joints: Vec<joints::MechanismJoint>,
    joint_readings: Vec<joints::JointReading>,
    drives: Vec<drives::DriveRows>,
    devices: Vec<devices::DeviceRows>,
    /// The angular axes that devices act on, and whose turns their joints would not count.
    uncounted: Vec<JointAxis>,
    /// The time from the present poses to the end of the step, and the length of a whole substep.
    time_left: f64,
    substep_time: f64,
    contacts: Vec<contacts::Contact>,
    points: Vec<contacts::ContactPoint>,
    shared_bodies: Vec<SharedBody>,
    system: rows::System,
    newton: newton::Newton,
    /// By node: its linear and angular geometric stiffness. Empty if nothing pulls.
    stiffnesses: Vec<[f64; 2]>,
    is_stiffened: bool,
    /// How sharply the last solve changed the rates. Above 1, it is checked.
    jolt: f64,
    tension: tension::Scratch,
    /// The bias forces that the last solve used.
    bias: Vec<f64>,
    scratch: Vec<f64>,
    unplaced: Vec<u32>,
    /// By node, as the world will have them.
    poses: Vec<Pose>,
}

/// Made only while the mechanism has its joints and devices to itself, and dropped before it writes to any.
struct NodeParts<'a> {
    shared: &'a SharedWorld<'a>,
    nodes: &'a [u32],
}

impl NodeParts<'_> {
    #[inline]
    fn device(&self, slot: u32) -> &Device {
        // SAFETY: see the type's comment.
        unsafe { self.shared.devices.get(slot as usize) }.as_ref().expect("a live device")
    }
}

impl Parts for NodeParts<'_> {
    #[inline]
    fn node(&self, body: u32) -> u32 {
        self.nodes.get(body as usize).copied().unwrap_or(WORLD_NODE)
    }

    #[inline]
    fn joint(&self, id: JointId) -> &Joint {
        // SAFETY: see the type's comment.
        unsafe { self.shared.joint_ref(id) }
    }

    fn tendon(&self, slot: u32) -> &Tendon {
        self.device(slot).tendon().expect("a tendon")
    }
}

/// Rounds a result for the world's state, which must stay finite.
#[inline]
fn finite(value: f64) -> Real {
    Some(value as Real + 0.0).filter(|value| value.is_finite()).unwrap_or(0.0)
}

impl Mechanism {
    #[inline]
    fn node(&self, body: u32) -> u32 {
        self.node_of.get(body as usize).copied().unwrap_or(WORLD_NODE)
    }

    /// Takes the part of a substep that has just been solved. `is_rough` has its energy checked.
    ///
    /// # Safety
    /// As for `substep`.
    unsafe fn advance(&mut self, shared: &SharedWorld, time: f64, is_rough: bool, is_last: bool) {
        let mut ledger = None;
        if !self.rates.is_empty() {
            ledger = (is_rough || self.is_stiffened).then(|| self.open_ledger(shared));
            // SAFETY: passed on to the caller.
            unsafe { self.accelerate(shared, time, is_last) };
        }
        let (rates, correction) = (&self.rates, &self.newton.change);
        self.tree.advance(|dof| rates[dof] + correction[dof], time);
        self.time_left -= time;
        self.tree.place();
        self.tree.set_rates(&self.rates);
        if let Some(ledger) = ledger {
            self.settle(&ledger);
        }
        if !is_last || !self.shared_bodies.is_empty() {
            self.tree.weigh();
            self.slide_contacts(time);
        }
        // SAFETY: as above.
        unsafe { self.count_turns(shared) };
    }

    /// Updates the rates, and finds the correction.
    ///
    /// # Safety
    /// As for `substep`.
    unsafe fn accelerate(&mut self, shared: &SharedWorld, time: f64, is_last: bool) {
        self.loads.iter_mut().for_each(|load| load.impulse = Spatial::ZERO);
        if !self.newton.change.iter().sum::<f64>().is_finite() {
            return self.rates.fill(f64::NAN);
        }
        self.read_contact_rows();
        // SAFETY: passed on to the caller.
        unsafe {
            self.read_joint_rows(shared, time as Real / shared.settings.dt);
            self.read_drive_rows(shared);
            self.read_device_rows(shared);
            if is_last {
                self.weigh_joints(shared, time as Real);
            }
        }
        self.add_change(shared);
        self.correct(shared);
    }

    fn apply_loads(&mut self, time: f64) {
        for (node, load) in self.tree.nodes.iter_mut().zip(&self.loads).filter(|(node, _)| !node.is_anchor) {
            node.load = Spatial::force(load.force, node.center)
                + Spatial::torque(load.torque)
                + load.impulse * (1.0 / time);
            if let Some(fluid) = &load.fluid {
                node.load += fluid.drag(node, time);
            }
            if !load.is_gyroscopic {
                let momentum = node.inertia.times(&node.velocity).torque_about(node.center);
                node.load += Spatial::torque(node.velocity.angular.cross(momentum));
            }
        }
    }

    /// Finds Δ. It changes no state, so it can be tried again.
    fn solve(&mut self, shared: &SharedWorld, time: f64, turn: f64) {
        self.fill_mass_matrix(time);
        self.system.begin(self.rates.len(), time);
        self.add_joint_rows(shared);
        self.add_device_rows(shared);
        self.add_contact_rows();
        self.apply_loads(time);
        let rates = &self.rates;
        self.tree.bias(|dof| [rates[dof], 0.0], &mut self.bias);
        self.system.impulses.iter_mut().zip(&self.bias).for_each(|(impulse, bias)| *impulse -= time * bias);
        self.newton.begin(&mut self.system);
        self.newton.solve(&mut self.system);
        self.jolt = self.measure_jolt();
        if turn > MIN_MIDPOINT_TURN || self.jolt > 1.0 {
            // At the start's rates alone, the velocity-product terms would add energy in every substep.
            let change = &self.newton.change;
            self.tree.bias(|dof| [rates[dof] + 0.5 * change[dof], 0.0], &mut self.scratch);
            let changes = self.scratch.iter().zip(&self.bias).map(|(middle, start)| time * (middle - start));
            self.newton.residual.iter_mut().zip(changes).for_each(|(residual, change)| *residual += change);
            std::mem::swap(&mut self.bias, &mut self.scratch);
            self.newton.solve(&mut self.system);
            self.jolt = self.measure_jolt();
        }
    }

    /// Adds Δ to the rates, within the speed limit and the spin that a substep can follow.
    fn add_change(&mut self, shared: &SharedWorld) {
        let limits = [
            shared.max_speed as f64,
            2.0 * MAX_TURN * MAX_PARTS / shared.settings.dt.lesser(1.0 / 240.0) as f64,
        ];
        for ((rate, change), dof) in self.rates.iter_mut().zip(&self.newton.change).zip(&self.tree.dofs) {
            let most = limits[usize::from(dof.axis >= 3)];
            *rate = (*rate + change).greater(-most).lesser(most);
        }
    }
}

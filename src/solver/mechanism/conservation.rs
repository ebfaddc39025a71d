//! Keeping a rough or stiffened part of a substep from making energy or momentum.
//!
//! The velocity products c₀ only stand for the change of M as the joints move, so after the move the kinetic energy should be
//!
//! ```text
//! K(q, v + Δ) + h (v + Δ/2) · c₀
//! ```
//!
//! Where light links whip about under a heavy one, its velocity is a small difference of large rates, and the error has no
//! bound. Added inertia is a flywheel too, whose energy the bodies never had. An excess from either is taken out by
//! scaling the rates.
//!
//! Added inertia resists a mechanism's motion as a whole too. So one that nothing holds gets back, as a rigid motion, the
//! momentum that its loads do not account for. That changes no row's speed.

use glamx::{DMat3, DVec3};

use super::rows::Correction;
use super::{Mechanism, NodeParts};
use crate::articulation::{Node, Spatial, SpatialInertia};
use crate::math::{DIM, Extremes};
use crate::robotics::Parts;
use crate::solver::SharedWorld;

/// A part may gain this share of the kinetic energy, since the integrator's ordinary errors cancel over time.
const MAX_ENERGY_GAIN: f64 = 0.002;
/// A solve may gain this share, which a fast swing's drifts need.
const MAX_TARGET_GAIN: f64 = 0.02;
/// The share of the kinetic energy that the velocity products may move in a part unchecked.
const WHIPPED_SHARE: f64 = 0.02;

/// What a mechanism should have after a part.
pub(super) struct Ledger {
    /// Infinite if it is driven in a way that does work unseen.
    energy: f64,
    /// About its centre of mass, if nothing holds it.
    momentum: Option<Spatial>,
}

/// A mechanism as one rigid body.
struct Whole {
    mass: f64,
    center: DVec3,
    inverse_inertia: DMat3,
    /// About `center`.
    momentum: Spatial,
}

impl Whole {
    /// The spin and the velocity of the centre that have this momentum.
    fn motion(&self, momentum: Spatial) -> Spatial {
        Spatial { angular: self.inverse_inertia * momentum.angular, linear: momentum.linear / self.mass }
    }

    fn energy(&self, momentum: Spatial) -> f64 {
        0.5 * self.motion(momentum).dot(&momentum)
    }
}

fn about(wrench: Spatial, point: DVec3) -> Spatial {
    Spatial { angular: wrench.torque_about(point), ..wrench }
}

impl Mechanism {
    fn moving_nodes(&self) -> impl Iterator<Item = &Node> {
        self.tree.nodes.iter().filter(|node| !node.is_anchor)
    }

    fn kinetic_energy(&self) -> f64 {
        self.moving_nodes().map(|node| 0.5 * node.inertia.times(&node.velocity).dot(&node.velocity)).sum()
    }

    /// `None` if it has no mass, or no inertia about some axis.
    fn whole(&self) -> Option<Whole> {
        let (mut inertia, mut moment, mut momentum) = (SpatialInertia::ZERO, DVec3::ZERO, Spatial::ZERO);
        for node in self.moving_nodes() {
            inertia.add(&node.inertia);
            moment += node.center * node.mass;
            momentum += node.inertia.times(&node.velocity);
        }
        let (mass, center) = (inertia.mass, moment / inertia.mass);
        let [x, y, z] = DVec3::AXES
            .map(|axis| inertia.times(&Spatial::twist(axis, DVec3::ZERO, center)).torque_about(center));
        let (tensor, mean) = (DMat3::from_cols(x, y, z), (x.x + y.y + z.z) / 3.0);
        let inverse_inertia = if DIM == 2 {
            (z.z > 0.0).then(|| DMat3::from_diagonal(DVec3::Z / z.z))
        } else {
            (tensor.determinant() > 1e-9 * mean * mean * mean).then(|| tensor.inverse())
        }?;
        Some(Whole { mass, center, inverse_inertia, momentum: about(momentum, center) })
    }

    /// Whether no joint of the tree, and no row that acted, ties it to anything else.
    pub(super) fn is_free(&self) -> bool {
        let is_internal = |row| {
            let (mut sum, mut sizes) = (Spatial::ZERO, [0.0; 2]);
            for (_, wrench) in self.system.wrenches_of(row) {
                sum += wrench;
                sizes =
                    [sizes[0] + wrench.linear.length_squared(), sizes[1] + wrench.angular.length_squared()];
            }
            if sizes[0] > 0.0 {
                sum.linear.length_squared() <= 1e-12 * sizes[0]
            } else {
                sum.angular.length_squared() <= 1e-12 * sizes[1]
            }
        };
        self.locked_bodies.is_empty()
            && self
                .moving_nodes()
                .all(|node| node.joint.is_none() || !self.tree.nodes[node.parent as usize].is_anchor)
            && self.system.rows.iter().filter(|row| row.impulse != 0.0).all(is_internal)
    }

    /// Whether a kinematic body carries a joint of the tree, or a joint is kinematic itself.
    fn is_driven(&self, shared: &SharedWorld) -> bool {
        let parts = NodeParts { shared, nodes: &self.node_of };
        let is_moving_anchor = |node: &Node| node.is_anchor && node.velocity != Spatial::ZERO;
        self.moving_nodes().any(|node| is_moving_anchor(&self.tree.nodes[node.parent as usize]))
            || self.joints.iter().any(|entry| parts.joint(entry.id).drives().traits.is_kinematic)
    }

    /// Whether the solve has gained energy from the rigid rows' target speeds. Rows that nearly oppose each other, as a
    /// rebound against a stop does, can meet those only by flinging something aside.
    pub(super) fn targets_add_energy(&self) -> bool {
        // ΔK = (p + Jᵀλ) · (v + Δ) - Δ M Δ / 2, less the work of the loads, springs and motors.
        let pushes = self.system.impulses.iter().zip(&self.newton.change);
        let mut gain = -0.5 * pushes.map(|(impulse, change)| impulse * change).sum::<f64>();
        for row in &self.system.rows {
            let work = row.impulse * (row.jacobian.speed + row.change);
            gain += if matches!(row.correction, Correction::None) { work.lesser(0.0) } else { work };
            gain -= 0.5 * row.impulse * row.change;
        }
        gain > 0.0 && gain > MAX_TARGET_GAIN * self.kinetic_energy()
    }

    fn load_power(&self) -> f64 {
        self.moving_nodes().map(|node| node.load.dot(&node.velocity)).sum()
    }

    /// (v + Δ/2) · c, which is the power of the velocity products less that of the loads.
    fn bias_power(&self) -> f64 {
        let middles = self.rates.iter().zip(&self.newton.change).map(|(rate, change)| rate + 0.5 * change);
        middles.zip(&self.bias).map(|(rate, bias)| rate * bias).sum()
    }

    /// Whether the velocity products move so much energy that their error matters, however small the turns.
    pub(super) fn is_whipped(&self) -> bool {
        self.system.time * (self.bias_power() + self.load_power()).abs()
            > WHIPPED_SHARE * self.kinetic_energy()
    }

    /// Call between the solve and the change of the rates.
    pub(super) fn open_ledger(&mut self, shared: &SharedWorld) -> Ledger {
        let time = self.system.time;
        let momentum = self.is_free().then(|| self.whole()).flatten().map(|whole| {
            let load = self.moving_nodes().fold(Spatial::ZERO, |sum, node| sum + node.load);
            whole.momentum + about(load, whole.center) * time
        });
        if self.is_driven(shared) {
            return Ledger { energy: f64::INFINITY, momentum };
        }
        let start = self.bias_power() + 0.5 * self.load_power();
        let energy =
            time * start + self.with_change(|this| this.kinetic_energy() + 0.5 * time * this.load_power());
        let released = self.added_energy() - self.with_change(Self::added_energy);
        // Stops and locks do no work, though one that was parting at the start seems to.
        let rigid = self.system.rows.iter().filter(|row| !matches!(row.correction, Correction::None));
        let work: f64 = rigid.map(|row| row.impulse * (row.jacobian.speed + 0.5 * row.change)).sum();
        Ledger { energy: energy - released.greater(0.0) - work.greater(0.0), momentum }
    }

    /// Call after the move.
    pub(super) fn settle(&mut self, ledger: &Ledger) {
        self.tree.weigh();
        let free = ledger.momentum.and_then(|momentum| Some((self.whole()?, momentum)));
        // A free mechanism's rigid motion is set by its momentum, so only the rest can be scaled.
        let [rigid, restored] = free.as_ref().map_or([0.0; 2], |(whole, due)| {
            [whole.momentum, Spatial { angular: due.angular, ..whole.momentum }].map(|own| whole.energy(own))
        });
        let energy = self.kinetic_energy() - rigid;
        let allowed = (ledger.energy * (1.0 + MAX_ENERGY_GAIN) - restored).greater(0.0);
        let mut scale = 1.0;
        if energy > allowed {
            scale = (allowed / energy).sqrt();
            self.rates.iter_mut().for_each(|rate| *rate *= scale);
        }
        if let Some((whole, due)) = free {
            let motion = whole.motion(due - whole.momentum * scale);
            for node in self.tree.nodes.iter().filter(|node| !node.is_anchor && node.joint.is_none()) {
                let velocity = motion.linear + motion.angular.cross(node.center - whole.center);
                for dof in node.dofs() {
                    let axis = self.tree.dofs[dof].axis as usize;
                    self.rates[dof] += if axis < 3 { velocity[axis] } else { motion.angular[axis - 3] };
                }
            }
        }
        self.tree.set_rates(&self.rates);
    }
}

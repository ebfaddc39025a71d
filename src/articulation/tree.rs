//! Trees of bodies in joint coordinates: forward kinematics, the mass matrix by composite rigid bodies, and bias forces
//! by the recursive Newton-Euler method.
//!
//! Each degree of freedom has a twist S. A body's twist is V = Σ S q' over its path to the root, and
//!
//! ```text
//! M_ij = S_j · (Σ I) S_i             with the sum over the subtree of i, for each ancestor j
//! c_i  = S_i · Σ (I A + V × I V - f)  with the same sum, where A = Σ S' q'
//! ```

use glamx::{DPose3, DQuat, DVec3};

use super::pattern::{NO_DOF, Pattern};
use super::spatial::{Spatial, SpatialInertia, lift_pose, turn_by};
use super::{SPATIAL_AXES, lift, lift_angular, principal_inertia};
use crate::arena::NO_SLOT;
use crate::body::Body;
use crate::joint::{ALL_AXES, JointId, axes_of};

/// The node of the world, which is always there.
pub const WORLD_NODE: u32 = 0;
const SPATIAL_ANGULAR: u8 = 0b111_000;
const UNIT_AXES: [DVec3; 6] = [DVec3::X, DVec3::Y, DVec3::Z, DVec3::X, DVec3::Y, DVec3::Z];

#[derive(Clone, Copy)]
pub struct Node {
    /// A slot, or `NO_SLOT` for the world.
    pub body: u32,
    pub parent: u32,
    /// A body that is not dynamic. It has no degrees of freedom, and keeps its velocity.
    pub is_anchor: bool,
    /// `None` for a root, which hangs from the world by a free joint at its centre of mass.
    pub joint: Option<JointId>,
    /// The spatial axes that have a degree of freedom, in order from `first_dof`.
    pub free: u8,
    pub first_dof: u32,
    end_dof: u32,
    /// The deepest degree of freedom that moves it.
    pub last_dof: u32,
    frames: [DPose3; 2],
    /// Frame 2 in frame 1.
    pub offset: DPose3,
    /// Unwrapped, if one angular axis is free.
    pub angle: f64,
    pub mass: f64,
    local_center: DVec3,
    pub principal_axes: DQuat,
    pub moments: DVec3,

    /// These are measured from the tree's origin.
    pub pose: DPose3,
    pub center: DVec3,
    /// Where its joint holds it.
    pub anchor: DVec3,
    pub velocity: Spatial,
    pub inertia: SpatialInertia,
    /// The wrench from outside.
    pub load: Spatial,
}

impl Node {
    const WORLD: Self = Self {
        body: NO_SLOT,
        parent: WORLD_NODE,
        is_anchor: true,
        joint: None,
        free: 0,
        first_dof: 0,
        end_dof: 0,
        last_dof: NO_DOF,
        frames: [DPose3::IDENTITY; 2],
        offset: DPose3::IDENTITY,
        angle: 0.0,
        mass: 0.0,
        local_center: DVec3::ZERO,
        principal_axes: DQuat::IDENTITY,
        moments: DVec3::ZERO,
        pose: DPose3::IDENTITY,
        center: DVec3::ZERO,
        anchor: DVec3::ZERO,
        velocity: Spatial::ZERO,
        inertia: SpatialInertia::ZERO,
        load: Spatial::ZERO,
    };

    #[inline]
    pub fn dofs(&self) -> std::ops::Range<usize> {
        self.first_dof as usize..self.end_dof as usize
    }

    /// The degree of freedom of a free spatial axis.
    #[inline]
    pub fn dof_of(&self, axis: usize) -> u32 {
        let below = self.free & ((1 << axis) - 1);
        if below == 0 { self.first_dof } else { self.first_dof + below.count_ones() }
    }

    #[inline]
    pub fn is_hinged(&self) -> bool {
        matches!(self.free >> 3, 1 | 2 | 4)
    }
}

#[derive(Clone, Copy)]
pub struct Dof {
    pub node: u32,
    pub parent: u32,
    /// Spatial.
    pub axis: u8,
    pub twist: Spatial,
}

/// Where a joint holds a body to its parent.
pub struct Mount {
    pub parent: u32,
    pub joint: Option<JointId>,
    pub frames: [DPose3; 2],
    pub offset: DPose3,
    pub angle: f64,
    /// Of the joint's own axes.
    pub locked: u8,
}

/// Most links have their joint or their centre of mass at their origin.
#[inline(always)]
fn rotated(rotation: DQuat, vector: DVec3) -> DVec3 {
    if vector == DVec3::ZERO { vector } else { rotation * vector }
}

/// Where a unit rotation takes the direction of a spatial axis.
#[inline(always)]
fn axis_of(rotation: DQuat, axis: u8) -> DVec3 {
    let [x, y, z, w] = rotation.to_array();
    2.0 * match axis {
        0 | 3 => DVec3::new(0.5 - (y * y + z * z), x * y + w * z, x * z - w * y),
        1 | 4 => DVec3::new(x * y - w * z, 0.5 - (x * x + z * z), y * z + w * x),
        _ => DVec3::new(x * z + w * y, y * z - w * x, 0.5 - (x * x + y * y)),
    }
}

#[derive(Default)]
pub struct Tree {
    /// Each after its parent.
    pub nodes: Vec<Node>,
    pub dofs: Vec<Dof>,
    /// Scratch by node. After [`Self::bias`], `wrenches` has what each joint exerts on its child.
    composites: Vec<SpatialInertia>,
    motions: Vec<[Spatial; 2]>,
    pub wrenches: Vec<Spatial>,
}

impl Tree {
    /// `origin` should be near the bodies, since inertias about a far point lose digits.
    pub fn begin(&mut self, origin: DVec3) {
        self.nodes.clear();
        self.dofs.clear();
        self.nodes.push(Node { pose: DPose3::from_translation(-origin), ..Node::WORLD });
    }

    pub fn origin(&self) -> DVec3 {
        -self.nodes[WORLD_NODE as usize].pose.translation
    }

    /// The twist that a body's own velocities give.
    #[inline]
    pub fn twist_of(&self, body: &Body, center: DVec3) -> Spatial {
        Spatial::twist(lift_angular(body.angvel), lift(body.linvel), center)
    }

    pub fn add_anchor(&mut self, slot: u32, body: &Body) -> u32 {
        let (mut pose, local_center) = (lift_pose(&body.pose), lift(body.mass_properties.local_com));
        pose.translation -= self.origin();
        let center = pose * local_center;
        let velocity = if body.is_awake() { self.twist_of(body, center) } else { Spatial::ZERO };
        self.nodes.push(Node {
            body: slot,
            local_center,
            pose,
            center,
            anchor: pose.translation,
            velocity,
            ..Node::WORLD
        });
        self.nodes.len() as u32 - 1
    }

    pub fn add_root(&mut self, slot: u32, body: &Body) -> u32 {
        let offset =
            DPose3::from_parts(lift(body.center_of_mass), lift_pose(&body.pose).rotation.normalize());
        let frames = [DPose3::IDENTITY, DPose3::from_translation(lift(body.mass_properties.local_com))];
        self.add(slot, body, Mount { parent: WORLD_NODE, joint: None, frames, offset, angle: 0.0, locked: 0 })
    }

    /// A joint with two free angular axes gets three degrees of freedom, and needs a constraint on its twist.
    #[inline(always)]
    pub fn add(&mut self, slot: u32, body: &Body, mount: Mount) -> u32 {
        let mut free =
            axes_of(ALL_AXES & !mount.locked).fold(0u8, |mask, axis| mask | 1 << SPATIAL_AXES[axis]);
        if matches!(free >> 3, 3 | 5 | 6) {
            free |= SPATIAL_ANGULAR;
        }
        let (node, first_dof) = (self.nodes.len() as u32, self.dofs.len() as u32);
        let (mut last_dof, mut left) = (self.nodes[mount.parent as usize].last_dof, free);
        while left != 0 {
            self.dofs.push(Dof {
                node,
                parent: last_dof,
                axis: left.trailing_zeros() as u8,
                twist: Spatial::ZERO,
            });
            (last_dof, left) = (self.dofs.len() as u32 - 1, left & (left - 1));
        }
        let (principal_axes, moments) = principal_inertia(&body.mass_properties);
        self.nodes.push(Node {
            body: slot,
            parent: mount.parent,
            is_anchor: false,
            joint: mount.joint,
            free,
            first_dof,
            end_dof: self.dofs.len() as u32,
            last_dof,
            frames: mount.frames,
            offset: mount.offset,
            angle: mount.angle,
            mass: body.mass() as f64,
            local_center: lift(body.mass_properties.local_com),
            principal_axes,
            moments,
            ..Node::WORLD
        });
        node
    }

    /// Works out the poses, and the twists of the degrees of freedom.
    pub fn place(&mut self) {
        for index in 1..self.nodes.len() {
            let (earlier, rest) = self.nodes.split_at_mut(index);
            let node = &mut rest[0];
            if node.is_anchor {
                continue;
            }
            let (parent, [frame1, frame2]) = (&earlier[node.parent as usize].pose, &node.frames);
            let axes = parent.rotation * frame1.rotation;
            node.anchor = parent.translation + rotated(parent.rotation, frame1.translation);
            if node.free & !SPATIAL_ANGULAR != 0 {
                node.anchor += axes * node.offset.translation;
            }
            let turned = if node.free & SPATIAL_ANGULAR != 0 { axes * node.offset.rotation } else { axes };
            let rotation = turned * frame2.rotation.conjugate();
            node.pose = DPose3::from_parts(node.anchor - rotated(rotation, frame2.translation), rotation);
            node.center = node.pose.translation + rotated(rotation, node.local_center);
            for dof in &mut self.dofs[node.dofs()] {
                let direction = axis_of(axes, dof.axis);
                dof.twist = match dof.axis {
                    0..3 => Spatial { angular: DVec3::ZERO, linear: direction },
                    _ => Spatial::twist(direction, DVec3::ZERO, node.anchor),
                };
            }
        }
    }

    /// Works out the inertias at the present poses.
    pub fn weigh(&mut self) {
        for node in self.nodes.iter_mut().filter(|node| !node.is_anchor) {
            let axes = node.pose.rotation * node.principal_axes;
            node.inertia = SpatialInertia::new(node.mass, node.center, axes, node.moments);
        }
    }

    /// The rates that come nearest to the nodes' `velocity`, joint by joint.
    pub fn measure_rates(&self, rates: &mut Vec<f64>) {
        rates.resize(self.dofs.len(), 0.0);
        for node in self.nodes.iter().filter(|node| node.free != 0) {
            let relative = node.velocity - self.nodes[node.parent as usize].velocity;
            let slide = if node.free & !SPATIAL_ANGULAR != 0 {
                relative.velocity_at(node.anchor)
            } else {
                DVec3::ZERO
            };
            let rate = |dof: &Dof| {
                if dof.axis < 3 {
                    dof.twist.linear.dot(slide)
                } else {
                    dof.twist.angular.dot(relative.angular)
                }
            };
            node.dofs().for_each(|dof| rates[dof] = rate(&self.dofs[dof]));
        }
    }

    pub fn set_rates(&mut self, rates: &[f64]) {
        for index in 1..self.nodes.len() {
            let node = &self.nodes[index];
            if !node.is_anchor {
                let parent = self.nodes[node.parent as usize].velocity;
                self.nodes[index].velocity =
                    node.dofs().fold(parent, |sum, dof| sum + self.dofs[dof].twist * rates[dof]);
            }
        }
    }

    /// Moves the coordinates and the anchors. [`Self::place`] must follow.
    pub fn advance(&mut self, rate_of: impl Fn(usize) -> f64, time: f64) {
        for node in &mut self.nodes[1..] {
            if node.is_anchor && node.velocity != Spatial::ZERO {
                let (spin, velocity) = (node.velocity.angular, node.velocity.velocity_at(node.center));
                let rotation = turn_by(spin * time) * node.pose.rotation;
                node.center += velocity * time;
                node.pose = DPose3::from_parts(node.center - rotation * node.local_center, rotation);
                node.velocity = Spatial::twist(spin, velocity, node.center);
            }
            let mut turn = DVec3::ZERO;
            for dof in node.dofs() {
                let axis = self.dofs[dof].axis as usize;
                let step = UNIT_AXES[axis] * (rate_of(dof) * time);
                if axis < 3 { node.offset.translation += step } else { turn += step }
            }
            if turn != DVec3::ZERO {
                node.offset.rotation = turn_by(turn) * node.offset.rotation;
                node.angle += turn.element_sum();
            }
        }
    }

    /// Fills `matrix`, whose pattern must contain this tree's.
    pub fn mass_matrix(&mut self, pattern: &Pattern, matrix: &mut Vec<f64>) {
        matrix.clear();
        matrix.resize(pattern.entry_count(), 0.0);
        self.composites.clear();
        self.composites.extend(self.nodes.iter().map(|node| node.inertia));
        for (index, node) in self.nodes.iter().enumerate().rev().filter(|(_, node)| !node.is_anchor) {
            let composite = self.composites[index];
            self.composites[node.parent as usize].add(&composite);
            for dof in node.dofs() {
                let momentum = composite.times(&self.dofs[dof].twist);
                let (row, mut above) = (&mut matrix[pattern.row(dof as u32)], dof as u32);
                while let Some(ancestor) = self.dofs.get(above as usize) {
                    row[pattern.depth(above)] = ancestor.twist.dot(&momentum);
                    above = ancestor.parent;
                }
            }
        }
    }

    /// Inverse dynamics: the generalised forces that give these accelerations at these rates, under the nodes' loads.
    pub fn bias(&mut self, motion_of: impl Fn(usize) -> [f64; 2], forces: &mut Vec<f64>) {
        self.motions.resize(self.nodes.len(), [Spatial::ZERO; 2]);
        self.wrenches.resize(self.nodes.len(), Spatial::ZERO);
        for (index, node) in self.nodes.iter().enumerate() {
            if node.is_anchor {
                let Spatial { angular, .. } = node.velocity;
                let steady = Spatial {
                    angular: DVec3::ZERO,
                    linear: node.velocity.velocity_at(node.center).cross(angular),
                };
                (self.motions[index], self.wrenches[index]) = ([node.velocity, steady], Spatial::ZERO);
                continue;
            }
            // A slide's axis is fixed in the parent. A turn's is carried along by the slides too.
            let [mut velocity, mut acceleration] = self.motions[node.parent as usize];
            let mut own = Spatial::ZERO;
            for dof in node.dofs() {
                let (Dof { axis, twist, .. }, [rate, change]) = (&self.dofs[dof], motion_of(dof));
                own += *twist * rate;
                if change != 0.0 {
                    acceleration += *twist * change;
                }
                // The last slide, or the last turn.
                if (node.free & if *axis < 3 { !SPATIAL_ANGULAR } else { SPATIAL_ANGULAR }) >> axis == 1 {
                    acceleration += velocity.carry_twist(&own);
                    velocity += std::mem::take(&mut own);
                }
            }
            self.motions[index] = [velocity, acceleration];
            let inertial =
                node.inertia.times(&acceleration) + velocity.carry_wrench(&node.inertia.times(&velocity));
            self.wrenches[index] = inertial - node.load;
        }
        self.transmit(forces);
    }

    /// Finds what these accelerations need beyond the last [`Self::bias`], less the nodes' present loads.
    pub fn add_accelerations(&mut self, acceleration_of: impl Fn(usize) -> f64) {
        for (index, node) in self.nodes.iter().enumerate() {
            self.motions[index] = if node.is_anchor {
                [Spatial::ZERO; 2]
            } else {
                let parent = self.motions[node.parent as usize][1];
                let own =
                    node.dofs().fold(parent, |sum, dof| sum + self.dofs[dof].twist * acceleration_of(dof));
                [node.inertia.times(&own) - node.load, own]
            };
        }
        for (index, node) in self.nodes.iter().enumerate().skip(1).rev() {
            let wrench = self.motions[index][0];
            self.motions[node.parent as usize][0] += wrench;
        }
    }

    /// What a node's joint exerts on it, after [`Self::add_accelerations`].
    #[inline]
    pub fn joint_wrench(&self, node: usize) -> Spatial {
        self.wrenches[node] + self.motions[node][0]
    }

    /// The generalised forces of a wrench on each node.
    pub fn project(&mut self, wrench_of: impl Fn(usize) -> Spatial, forces: &mut Vec<f64>) {
        self.wrenches.clear();
        self.wrenches.extend((0..self.nodes.len()).map(wrench_of));
        self.transmit(forces);
    }

    /// Sums `wrenches` over each subtree, and projects them on the degrees of freedom.
    fn transmit(&mut self, forces: &mut Vec<f64>) {
        for (index, node) in self.nodes.iter().enumerate().skip(1).rev() {
            let wrench = self.wrenches[index];
            self.wrenches[node.parent as usize] += wrench;
        }
        forces.clear();
        forces.extend(self.dofs.iter().map(|dof| dof.twist.dot(&self.wrenches[dof.node as usize])));
    }
}

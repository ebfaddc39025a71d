//! The inertia of the limb that each rotation drive moves.
//!
//! A joint of a tree has a side A and a side B. Within each, other drives and position motors count as holding, and the
//! remaining free axes as giving way. Seen through a free axis with the twist s, an inertia is the articulated one,
//!
//! ```text
//! A - A s (sᵀ A s)⁻¹ sᵀ A
//! ```
//!
//! One pass from the leaves and one back give both sides of every joint, and a turn between them meets the reduced inertia
//! A - A (A + B)⁻¹ A. A loop is cut at its loosest joint. So every solver gets the same gains, in linear time.

use glamx::{DMat3, DVec3};

use super::aiming::{MoveTimes, aim};
use super::{SPATIAL_AXES, Spatial, SpatialInertia, lift, lift_rotation, principal_inertia};
use crate::arena::{Arena, NO_SLOT, find_root, grown_to};
use crate::body::{Body, LockedAxes};
use crate::joint::{ALL_AXES, DOF, Joint, JointEdge, Joints, LINEAR_AXES, axes_of};
use crate::math::{ANG_ZERO, DIM, Extremes};

/// What cannot move counts as this many times its whole assembly.
const IMMOVABLE: f64 = 1e5;
/// A pivot counts as at least this share of its assembly's inertia, since a link may have none.
const MIN_PIVOT: f64 = 1e-12;

/// A twist or a wrench, and an inertia, by a joint's axes.
type Column = [f64; DOF];
type Inertia = [Column; DOF];

fn column_of(value: Spatial) -> Column {
    SPATIAL_AXES.map(|axis| if axis < 3 { value.linear[axis] } else { value.angular[axis - 3] })
}

/// The motion along or about a direction through a point.
fn twist_of(axis: usize, direction: DVec3, point: DVec3) -> Spatial {
    if axis < DIM {
        Spatial::twist(DVec3::ZERO, direction, point)
    } else {
        Spatial::twist(direction, DVec3::ZERO, point)
    }
}

fn unit(axis: usize) -> DVec3 {
    DVec3::AXES[SPATIAL_AXES[axis] % 3]
}

fn dot(a: &Column, b: &Column) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add_scaled(sum: &mut Column, other: &Column, factor: f64) {
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += other * factor);
}

fn add_outer(inertia: &mut Inertia, wrench: &Column, factor: f64) {
    inertia.iter_mut().zip(wrench).for_each(|(row, own)| add_scaled(row, wrench, own * factor));
}

fn plus(mut sum: Inertia, other: &Inertia, factor: f64) -> Inertia {
    sum.iter_mut().zip(other).for_each(|(row, other)| add_scaled(row, other, factor));
    sum
}

/// The axes along which a joint does not pass motion on.
fn loose_axes(joint: &Joint) -> u8 {
    let (axes, drives) = (joint.axes(), joint.drives());
    let servos =
        axes_of(axes.motorized & !axes.motor_coupled()).filter(|&axis| drives.motors[axis].stiffness > 0.0);
    let driven = if drives.rotation.drive.has_target() { axes.driven } else { 0 };
    ALL_AXES & !servos.fold(axes.locked | driven, |held, axis| held | 1 << axis)
}

/// A body's assembly: the point that its inertias are taken about, and its total mass and moment.
#[derive(Clone, Copy, Default)]
struct Assembly {
    origin: DVec3,
    totals: [f64; 2],
}

impl Assembly {
    fn total(&self, axis: usize) -> f64 {
        let total = self.totals[usize::from(axis >= DIM)];
        if total > 0.0 { total } else { 1.0 }
    }

    fn ground(&self) -> Inertia {
        let mut inertia = [[0.0; DOF]; DOF];
        (0..DOF).for_each(|axis| inertia[axis][axis] = IMMOVABLE * self.total(axis));
        inertia
    }

    fn inertia_of(&self, body: &Body, is_link: bool) -> Inertia {
        let (mass, center) = (&body.mass_properties, lift(body.center_of_mass) - self.origin);
        let (axes, moments) = principal_inertia(mass);
        let own = SpatialInertia::new(
            mass.mass() as f64,
            center,
            lift_rotation(body.pose.rotation) * axes,
            moments,
        );
        let mut inertia =
            std::array::from_fn(|axis| column_of(own.times(&twist_of(axis, unit(axis), DVec3::ZERO))));
        for axis in axes_of(ALL_AXES) {
            let is_missing =
                if axis < DIM { mass.inv_mass == 0.0 } else { mass.inv_principal_inertia == ANG_ZERO };
            if is_missing && !is_link
                || body.locked_axes.contains(LockedAxes::from_bits_retain(1 << SPATIAL_AXES[axis]))
            {
                let wrench =
                    if axis < DIM { Spatial::force(unit(axis), center) } else { Spatial::torque(unit(axis)) };
                add_outer(&mut inertia, &column_of(wrench), IMMOVABLE * self.total(axis));
            }
        }
        inertia
    }

    /// An inertia as seen through these axes of a joint.
    fn through(&self, mut inertia: Inertia, joint: &Joint, axes: u8, bodies: &Arena<Body>) -> Inertia {
        if axes == 0 {
            return inertia;
        }
        let (frame, anchor) =
            (lift_rotation(joint.frame(bodies, 0).rotation), lift(joint.frame(bodies, 1).translation));
        for axis in axes_of(axes) {
            let twist = column_of(twist_of(axis, frame * unit(axis), anchor - self.origin));
            let wrench = inertia.map(|row| dot(&row, &twist));
            let pivot = dot(&wrench, &twist) + joint.drives().dynamics[axis].armature as f64;
            add_outer(&mut inertia, &wrench, -1.0 / pivot.greater(MIN_PIVOT * self.total(axis)));
        }
        inertia
    }

    /// Aims a joint's drive, given the inertias on its two sides.
    fn aim(&self, joint: &mut Joint, [side, other]: [&Inertia; 2], bodies: &Arena<Body>, times: MoveTimes) {
        let frames = [0, 1].map(|side| joint.frame(bodies, side));
        let side = self.through(*side, joint, loose_axes(joint) & LINEAR_AXES, bodies);
        let (anchor, mut sum) = (lift(frames[1].translation) - self.origin, plus(side, other, 1.0));
        let mut twists = [[0.0; DOF]; 3];
        (DIM..DOF)
            .for_each(|axis| twists[SPATIAL_AXES[axis] - 3] = column_of(twist_of(axis, unit(axis), anchor)));
        let mut wrenches = twists.map(|twist| side.map(|row| dot(&row, &twist)));
        let mut tensor =
            DMat3::from_cols_array_2d(&twists.map(|twist| wrenches.map(|wrench| dot(&wrench, &twist))));
        let outer = |vector: DVec3| DMat3::from_cols(vector * vector.x, vector * vector.y, vector * vector.z);
        // Gaussian elimination of A + B leaves the reduced inertia.
        for axis in 0..DOF {
            let (row, parts) = (sum[axis], DVec3::from_array(wrenches.map(|wrench| wrench[axis])));
            let inverse = 1.0 / row[axis].greater(MIN_PIVOT * self.total(axis));
            tensor -= outer(parts) * inverse;
            sum[axis + 1..].iter_mut().for_each(|own| add_scaled(own, &row, -own[axis] * inverse));
            wrenches.iter_mut().for_each(|own| add_scaled(own, &row, -own[axis] * inverse));
        }
        for axis in DIM..DOF {
            let armature = joint.drives().dynamics[axis].armature as f64;
            if armature > 0.0 {
                tensor += outer(lift_rotation(frames[0].rotation) * unit(axis)) * armature;
            }
        }
        aim(joint, frames.map(|frame| frame.rotation), &tensor, times);
    }
}

/// A dynamic body of an assembly that has a drive.
#[derive(Clone, Default)]
struct Limb {
    body: u32,
    /// The node that holds its assembly's data, which is this one's `assembly` if it is that node.
    first: u32,
    assembly: Assembly,
    /// How many edges of the tree it has left, and the XOR of their indices, which identifies the last one.
    remaining: (u32, u32),
    /// The edge that ties it to the ground, and at a union-find root whether its tree has one.
    ground: Option<u32>,
    is_grounded: bool,
    /// With all that hangs from it, and with all of its tree.
    outer: Inertia,
    whole: Inertia,
}

#[derive(Clone, Copy, Default)]
struct BodyMark {
    is_driven: bool,
    node: u32,
}

/// Scratch memory.
#[derive(Default)]
pub struct Limbs {
    /// By body slot: a union-find forest of the assemblies, and marks.
    assemblies: Vec<u32>,
    marks: Vec<BodyMark>,
    nodes: Vec<Limb>,
    /// By node: a union-find forest of the spanning trees.
    trees: Vec<u32>,
    /// The edges of driven assemblies with their looseness, and the driven ones that close a loop.
    sorted: Vec<(u32, u32)>,
    cut: Vec<u32>,
    /// From the leaves inwards: a node, its parent, and the edge between them.
    branches: Vec<[u32; 3]>,
}

/// An edge's dynamic bodies, which may be one twice.
fn ends(edge: &JointEdge) -> [u32; 2] {
    [edge.dynamic_body(), edge.bodies[usize::from(edge.dynamic[1])]]
}

impl Limbs {
    /// Readies the rotation drives of these edges for one move. Each result depends on its own assembly alone.
    pub fn aim_drives(
        &mut self,
        edges: &[JointEdge],
        joints: &mut Joints,
        bodies: &Arena<Body>,
        times: MoveTimes,
    ) {
        if edges.iter().all(|edge| edge.axes.driven == 0) {
            return;
        }
        self.list_assemblies(edges, joints);
        self.weigh_bodies(joints, bodies);
        self.span(edges);
        let passed = |assembly: &Assembly, inertia: Inertia, joint: &Joint| {
            assembly.through(inertia, joint, loose_axes(joint), bodies)
        };
        for &[child, parent, edge] in &self.branches {
            let own = &self.nodes[child as usize];
            let seen = passed(&own.assembly, own.outer, &joints[edges[edge as usize].id]);
            self.nodes[child as usize].whole = seen;
            self.nodes[parent as usize].outer = plus(self.nodes[parent as usize].outer, &seen, 1.0);
        }
        let mut visit = |node: &mut Limb, rest: Inertia, edge: u32| {
            let edge = &edges[edge as usize];
            if edge.axes.driven != 0 {
                node.assembly.aim(&mut joints[edge.id], [&node.outer, &rest], bodies, times);
            }
            node.whole = plus(node.outer, &passed(&node.assembly, rest, &joints[edge.id]), 1.0);
        };
        for node in self.nodes.iter_mut().filter(|node| node.remaining.0 == 0) {
            match node.ground {
                Some(edge) => visit(node, node.assembly.ground(), edge),
                None => node.whole = node.outer,
            }
        }
        for &[child, parent, edge] in self.branches.iter().rev() {
            let rest = plus(self.nodes[parent as usize].whole, &self.nodes[child as usize].whole, -1.0);
            visit(&mut self.nodes[child as usize], rest, edge);
        }
        for edge in self.cut.iter().map(|&edge| &edges[edge as usize]) {
            let [a, b] = self.nodes_of(edge).map(|node| &self.nodes[node as usize]);
            let other = if a.body == b.body { a.assembly.ground() } else { b.outer };
            a.assembly.aim(&mut joints[edge.id], [&a.outer, &other], bodies, times);
        }
    }

    fn nodes_of(&self, edge: &JointEdge) -> [u32; 2] {
        ends(edge).map(|body| self.marks[body as usize].node)
    }

    /// Makes a node for each body that joints connect to a drive, and sorts those joints.
    fn list_assemblies(&mut self, edges: &[JointEdge], joints: &Joints) {
        for body in edges.iter().flat_map(ends) {
            *grown_to(&mut self.assemblies, body, 0) = body;
            *grown_to(&mut self.marks, body, BodyMark::default()) =
                BodyMark { is_driven: false, node: NO_SLOT };
        }
        for edge in edges {
            let [a, b] = ends(edge).map(|body| find_root(&mut self.assemblies, body) as usize);
            self.assemblies[b] = a as u32;
            self.marks[a].is_driven |= self.marks[b].is_driven || edge.axes.driven != 0;
        }
        self.nodes.clear();
        self.sorted.clear();
        for (index, edge) in (0..).zip(edges) {
            let root = find_root(&mut self.assemblies, edge.dynamic_body());
            if !self.marks[root as usize].is_driven {
                continue;
            }
            for body in [root].into_iter().chain(ends(edge)) {
                if self.marks[body as usize].node == NO_SLOT {
                    self.marks[body as usize].node = self.nodes.len() as u32;
                    self.nodes.push(Limb { body, first: self.marks[root as usize].node, ..Limb::default() });
                }
            }
            let looseness = 2 * loose_axes(&joints[edge.id]).count_ones() + u32::from(edge.axes.driven == 0);
            self.sorted.push((looseness, index));
        }
        self.sorted.sort_unstable();
    }

    fn weigh_bodies(&mut self, joints: &Joints, bodies: &Arena<Body>) {
        for index in 0..self.nodes.len() {
            let (body, first) = (&bodies[self.nodes[index].body], self.nodes[index].first as usize);
            let (assembly, center) = (&mut self.nodes[first].assembly, lift(body.center_of_mass));
            if first == index {
                assembly.origin = center;
            }
            let (mass, reach) = (body.mass_properties.mass() as f64, body.reach as f64);
            let lever = center.distance_squared(assembly.origin) + reach * reach;
            assembly.totals[0] += mass;
            assembly.totals[1] += principal_inertia(&body.mass_properties).1.element_sum() + mass * lever;
        }
        for index in 0..self.nodes.len() {
            let (assembly, node) =
                (self.nodes[self.nodes[index].first as usize].assembly, &mut self.nodes[index]);
            let is_link = joints.attached(node.body).iter().any(|end| end.id.is_link());
            (node.assembly, node.outer) = (assembly, assembly.inertia_of(&bodies[node.body], is_link));
        }
    }

    /// Finds spanning trees of the tightest joints, each tied to the ground at most once, and orders their branches.
    fn span(&mut self, edges: &[JointEdge]) {
        self.trees.clear();
        self.trees.extend(0..self.nodes.len() as u32);
        self.cut.clear();
        for &(_, index) in &self.sorted {
            let edge = &edges[index as usize];
            let nodes = self.nodes_of(edge);
            let [a, b] = nodes.map(|node| find_root(&mut self.trees, node) as usize);
            let is_to_ground = nodes[0] == nodes[1];
            if self.nodes[a].is_grounded && self.nodes[b].is_grounded || a == b && !is_to_ground {
                self.cut.extend((edge.axes.driven != 0).then_some(index));
            } else if is_to_ground {
                (self.nodes[nodes[0] as usize].ground, self.nodes[a].is_grounded) = (Some(index), true);
            } else {
                self.trees[b] = a as u32;
                self.nodes[a].is_grounded |= self.nodes[b].is_grounded;
                for node in nodes {
                    let (count, edges) = &mut self.nodes[node as usize].remaining;
                    (*count, *edges) = (*count + 1, *edges ^ index);
                }
            }
        }
        self.branches.clear();
        for mut child in 0..self.nodes.len() as u32 {
            while let Limb { remaining: (1, index), ground: None, .. } = self.nodes[child as usize] {
                let [a, b] = self.nodes_of(&edges[index as usize]);
                let parent = a ^ b ^ child;
                self.nodes[child as usize].remaining.0 = u32::MAX;
                let (count, edges) = &mut self.nodes[parent as usize].remaining;
                (*count, *edges) = (*count - 1, *edges ^ index);
                self.branches.push([child, parent, index]);
                child = parent;
            }
        }
    }
}

//! Growing a job's trees from its joints, and taking over the constraints on their bodies.

use super::coupling::Coupling;
use super::{Forest, Node, TreeContact, TreeJoint, blank};
use crate::arena::{NO_SLOT, root_of};
use crate::math::Real;
use crate::solver::colouring::{Contact, WORLD};
use crate::solver::joints::{Drive, Seat, driven};

#[derive(Default)]
pub(super) struct Scratch {
    /// By body number: another of its tree, for union-find. Whatever is not dynamic counts as `WORLD`.
    sets: Vec<u32>,
    /// By body number: whether it is a dynamic body of a tree.
    is_member: Vec<bool>,
    /// By body number.
    nodes: Vec<u32>,
    /// Each branch at each of its dynamic bodies, sorted: the body's number and the joint's.
    ends: Vec<(u32, u32)>,
    /// Joints still to follow, with the node that they start from and its side of them.
    waiting: Vec<(u32, u32, usize)>,
}

impl Forest {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.joints.clear();
        self.drives.clear();
        self.contacts.clear();
    }

    /// Takes from `seats` and `contacts` those that act on a tree. The group has `bodies` bodies, and the
    /// forest is clear.
    pub fn grow(&mut self, bodies: usize, seats: &mut Vec<Seat>, contacts: &mut Vec<Contact>) {
        self.adopt(bodies, seats, contacts);
        self.choose_branches(bodies);
        self.growth.nodes.clear();
        self.growth.nodes.resize(bodies, NO_SLOT);
        // A tree that hangs from something immovable has that for its root, so those come first.
        for rooted_in_place in [true, false] {
            for joint in 0..self.joints.len() {
                let TreeJoint { seat, is_branch, coupling, .. } = &self.joints[joint];
                if *is_branch
                    && coupling.nodes[0] == NO_SLOT
                    && (seat.dynamic != [true; 2]) == rooted_in_place
                {
                    self.grow_tree(joint as u32, usize::from(seat.dynamic == [true, false]));
                }
            }
        }
        for joint in 0..self.joints.len() {
            let TreeJoint { seat, is_branch, .. } = self.joints[joint];
            if !is_branch {
                self.joints[joint].coupling.nodes =
                    [0, 1].map(|side| self.node_of(seat.bodies[side], seat.dynamic[side]));
            }
        }
        for place in 0..self.contacts.len() {
            let contact = self.contacts[place].contact;
            let nodes = [0, 1].map(|side| self.node_of(contact.bodies[side], contact.dynamic[side]));
            self.contacts[place].coupling.nodes = nodes;
            self.contacts[place].rank =
                (nodes[usize::from(!self.growth.is_member[contact.bodies[0] as usize])], place as u32);
        }
        // In the trees' order, so that a pass walks each of them once.
        self.contacts.sort_unstable_by_key(|contact| contact.rank);
        self.has_rows = !self.contacts.is_empty() || self.joints.iter().any(TreeJoint::has_rows);
    }

    fn adopt(&mut self, bodies: usize, seats: &mut Vec<Seat>, contacts: &mut Vec<Contact>) {
        let is_member = &mut self.growth.is_member;
        is_member.clear();
        is_member.resize(bodies, false);
        for seat in seats.iter().filter(|seat| seat.is_direct) {
            (0..2).for_each(|side| is_member[seat.bodies[side] as usize] = seat.dynamic[side]);
        }
        let on_tree = |bodies: [u32; 2]| bodies.iter().any(|&body| is_member[body as usize]);
        for seat in seats.extract_if(.., |seat| on_tree(seat.bodies)) {
            let first = self.drives.len();
            // SAFETY: a drive and a batch are made of numbers.
            let (drive, batch) = unsafe { (blank::<Drive<Real>>(), blank()) };
            self.drives.extend(driven(seat.axes).map(|_| drive));
            let (drives, coupling) = (first..self.drives.len(), Coupling::new(seat.dynamic));
            self.joints.push(TreeJoint { seat, batch, drives, is_branch: false, coupling });
        }
        self.contacts
            .extend(contacts.extract_if(.., |contact| on_tree(contact.bodies)).map(TreeContact::new));
    }

    /// As many direct joints as close no loop, and multibody joints before the others.
    fn choose_branches(&mut self, bodies: usize) {
        let Scratch { sets, ends, .. } = &mut self.growth;
        sets.clear();
        sets.extend(0..bodies as u32);
        ends.clear();
        for links in [true, false] {
            for (number, joint) in (0..).zip(&mut self.joints) {
                let Seat { id, bodies, dynamic, is_direct, .. } = joint.seat;
                if is_direct && id.is_link() == links {
                    let [a, b] =
                        [0, 1].map(|side| root_of(sets, if dynamic[side] { bodies[side] } else { WORLD }));
                    sets[a.max(b) as usize] = a.min(b);
                    joint.is_branch = a != b;
                    ends.extend(
                        (0..2).filter(|&side| dynamic[side] && a != b).map(|side| (bodies[side], number)),
                    );
                }
            }
        }
        ends.sort_unstable();
    }

    /// The root is the body on this side of the joint.
    fn grow_tree(&mut self, joint: u32, side: usize) {
        let seat = self.joints[joint as usize].seat;
        let root = self.nodes.len() as u32;
        self.nodes.push(Node::root(root, seat.bodies[side], seat.dynamic[side]));
        if seat.dynamic[side] {
            self.branch_out(root);
        } else {
            self.growth.waiting.push((joint, root, side));
        }
        while let Some((joint, parent, parent_side)) = self.growth.waiting.pop() {
            let (index, side) = (self.nodes.len() as u32, 1 - parent_side);
            let TreeJoint { seat, coupling, .. } = &mut self.joints[joint as usize];
            (coupling.nodes[parent_side], coupling.nodes[side]) = (parent, index);
            let mut node = Node::root(index, seat.bodies[side], true);
            (node.root, node.parent, node.joint, node.side) = (root, parent, joint, side);
            self.nodes.push(node);
            self.branch_out(index);
        }
        for index in (root as usize + 1..self.nodes.len()).rev() {
            let Node { parent, end, .. } = self.nodes[index];
            self.nodes[parent as usize].end = self.nodes[parent as usize].end.max(end);
        }
    }

    fn branch_out(&mut self, index: u32) {
        let (Node { body, joint: own, .. }, Scratch { nodes, ends, waiting, .. }) =
            (self.nodes[index as usize], &mut self.growth);
        nodes[body as usize] = index;
        let branches =
            ends[ends.partition_point(|end| end.0 < body)..].iter().take_while(|end| end.0 == body);
        for &(_, joint) in branches.filter(|end| end.1 != own) {
            waiting.push((joint, index, usize::from(self.joints[joint as usize].seat.bodies[1] == body)));
        }
    }

    /// Whether a body is on one of the trees, of which there must be some.
    pub fn holds(&self, body: usize) -> bool {
        self.growth.is_member[body]
    }

    /// Makes a guest of a body that has no node yet.
    fn node_of(&mut self, body: u32, is_dynamic: bool) -> u32 {
        let node = &mut self.growth.nodes[body as usize];
        if *node == NO_SLOT {
            *node = self.nodes.len() as u32;
            self.nodes.push(Node::root(*node, body, is_dynamic));
        }
        *node
    }
}

//! Choosing what each mechanism solves.
//!
//! A mechanism starts as articulated bodies, with their devices, their multibodies and the joints among them. It then
//! takes the contacts and joints around it, nearest first, and the bodies at their other ends. A dense solve costs the
//! cube of its size, so that stops at a budget. What is left goes to the sweep.

use crate::arena::{SlotSet, find_root, grown_to};
use crate::contact::ContactEdge;
use crate::joint::{DOF, JointEdge, JointId};
use crate::objects::Objects;
use crate::solver::SolverInput;

/// How many degrees of freedom a mechanism may have beyond those of its largest articulation.
const MAX_EXTRA_DOFS: u32 = 96;

/// A mechanism's number, and one of its items.
type Item = (u32, u32);

#[derive(Clone, Copy, Default)]
struct Size {
    total: u32,
    largest: u32,
    /// The round in which the body joined.
    round: u32,
    mechanism: u32,
}

#[derive(Clone, Copy)]
pub(in crate::solver) struct MechanismSpec {
    pub island: u32,
    number: u32,
}

/// What one mechanism consists of.
#[derive(Clone, Copy)]
pub(in crate::solver) struct MechanismInput<'a> {
    items: [&'a [Item]; 4],
    contact_edges: &'a [ContactEdge],
    joint_edges: &'a [JointEdge],
}

impl<'a> MechanismInput<'a> {
    pub fn bodies(self) -> impl Iterator<Item = u32> + use<'a> {
        self.items[0].iter().map(|item| item.1)
    }

    pub fn contacts(self) -> impl Iterator<Item = &'a ContactEdge> {
        self.items[1].iter().map(move |item| &self.contact_edges[item.1 as usize])
    }

    pub fn joints(self) -> impl Iterator<Item = &'a JointEdge> {
        self.items[2].iter().map(move |item| &self.joint_edges[item.1 as usize])
    }

    pub fn devices(self) -> impl Iterator<Item = u32> + use<'a> {
        self.items[3].iter().map(|item| item.1)
    }
}

/// An edge that no mechanism has taken yet.
#[derive(Clone, Copy)]
struct OpenEdge {
    /// 1 for a contact and 2 for a joint, as in `MechanismPlan::items`.
    kind: usize,
    index: u32,
    /// Its dynamic bodies, which may be one twice.
    bodies: [u32; 2],
}

#[derive(Default)]
pub(in crate::solver) struct MechanismPlan {
    /// The mechanisms that nothing else acts on, and by island those that take part in their islands' jobs.
    pub isolated: Vec<MechanismSpec>,
    coupled: Vec<MechanismSpec>,
    /// The edges that are left to the sweep, unless the plan is empty.
    pub other_contacts: Vec<ContactEdge>,
    pub other_joints: Vec<JointEdge>,
    /// Bodies, contact edges, joint edges and devices, each sorted. Until then, an item starts with one of its bodies.
    items: [Vec<Item>; 4],
    /// In the order in which they were found, which depends on each island alone.
    members: SlotSet,
    devices: Vec<u32>,
    islands: SlotSet,
    /// A union-find by body slot, whose roots hold the sizes.
    parents: Vec<u32>,
    sizes: Vec<Size>,
    open: Vec<OpenEdge>,
    is_coupled: Vec<bool>,
    is_taken: Vec<bool>,
}

impl MechanismPlan {
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn coupled_in(&self, island: u32) -> &[MechanismSpec] {
        let rest = &self.coupled[self.coupled.partition_point(|spec| spec.island < island)..];
        &rest[..rest.partition_point(|spec| spec.island == island)]
    }

    pub fn has_coupled(&self) -> bool {
        !self.coupled.is_empty()
    }

    /// The edges are those from which the plan was made.
    pub fn input<'a>(
        &'a self,
        spec: MechanismSpec,
        contact_edges: &'a [ContactEdge],
        joint_edges: &'a [JointEdge],
    ) -> MechanismInput<'a> {
        let items = self.items.each_ref().map(|items| {
            let rest = &items[items.partition_point(|item| item.0 < spec.number)..];
            &rest[..rest.partition_point(|item| item.0 == spec.number)]
        });
        MechanismInput { items, contact_edges, joint_edges }
    }

    pub fn make(&mut self, problem: &SolverInput) {
        self.members.clear();
        self.isolated.clear();
        self.coupled.clear();
        if problem.objects.robotics.is_unused() {
            return;
        }
        self.items.iter_mut().for_each(Vec::clear);
        self.devices.clear();
        self.enrol_articulations(problem);
        if self.members.is_empty() {
            return;
        }
        self.list_edges(problem);
        for round in 1.. {
            if !self.grow(problem.objects, round) {
                break;
            }
        }
        self.number_mechanisms(problem);
    }

    fn enrol(&mut self, slot: u32, size: Size) {
        if self.members.insert(slot) {
            *grown_to(&mut self.parents, slot, 0) = slot;
            *grown_to(&mut self.sizes, slot, size) = size;
        }
    }

    fn root_size(&mut self, slot: u32) -> (u32, Size) {
        if !self.members.contains(slot) {
            return (slot, Size { total: DOF as u32, ..Size::default() });
        }
        let root = find_root(&mut self.parents, slot);
        (root, self.sizes[root as usize])
    }

    /// Makes two members of one articulation part of one mechanism.
    fn unite(&mut self, [a, b]: [u32; 2]) {
        let [(first, own), (second, other)] = [self.root_size(a), self.root_size(b)];
        if first != second {
            self.parents[second as usize] = first;
            let size = &mut self.sizes[first as usize];
            (size.total, size.largest) = (own.total + other.total, own.total + other.total);
        }
    }

    fn enrol_articulations(&mut self, problem: &SolverInput) {
        let (Objects { robotics, joints, bodies, .. }, islands) = (&*problem.objects, &*problem.islands);
        let size_of = |slot: u32| {
            let locked = joints.link(slot).map_or(0, |link| link.joint.desc.locked.count_ones());
            Size { total: DOF as u32 - locked, largest: DOF as u32 - locked, ..Size::default() }
        };
        for &slot in
            islands.awake().iter().filter(|&&slot| robotics.is_articulated(slot) && islands.has_island(slot))
        {
            self.enrol(slot, size_of(slot));
        }
        let mut next = 0;
        while let Some(&slot) = self.members.get(next) {
            next += 1;
            for end in joints.attached(slot).iter().filter(|end| end.id.is_link()) {
                if !self.members.contains(end.other)
                    && islands.has_island(end.other)
                    && joints[end.id].desc.enabled
                {
                    self.enrol(end.other, size_of(end.other));
                }
            }
            for &device_slot in robotics.devices_of(slot) {
                let device = &robotics.devices[device_slot];
                let mut moved = device.bodies.iter().copied().filter(|&body| islands.has_island(body));
                if moved.next() == Some(slot) && robotics.is_active(device, bodies, joints) {
                    self.items[3].push((slot, self.devices.len() as u32));
                    self.devices.push(device_slot);
                    moved.for_each(|other| self.unite([slot, other]));
                }
            }
        }
    }

    /// Takes the joints within articulations, and lists the other edges of their islands.
    fn list_edges(&mut self, problem: &SolverInput) {
        let (islands, robotics) = (&*problem.islands, &problem.objects.robotics);
        self.islands.clear();
        self.members.iter().for_each(|&slot| _ = self.islands.insert(islands.island_of(slot)));
        self.open.clear();
        let ends = |bodies: [u32; 2], dynamic: [bool; 2]| {
            [bodies[usize::from(!dynamic[0])], bodies[usize::from(dynamic[1])]]
        };
        for (index, edge) in (0..).zip(problem.joint_edges) {
            let bodies = ends(edge.bodies, edge.dynamic);
            let is_own = |id: JointId, body| {
                if id.is_link() { self.members.contains(body) } else { robotics.is_articulated(body) }
            };
            if bodies.iter().all(|&body| is_own(edge.id, body)) {
                self.unite(bodies);
                self.items[2].push((bodies[0], index));
            } else if self.islands.contains(islands.island_of(bodies[0])) {
                self.open.push(OpenEdge { kind: 2, index, bodies });
            }
        }
        for (index, edge) in (0..).zip(problem.contact_edges) {
            let bodies = ends(edge.bodies, edge.body_types.map(|body_type| body_type.is_dynamic()));
            if self.islands.contains(islands.island_of(bodies[0])) {
                self.open.push(OpenEdge { kind: 1, index, bodies });
            }
        }
    }

    /// Takes the edges at the bodies of earlier rounds. Returns whether that added a body.
    fn grow(&mut self, objects: &Objects, round: u32) -> bool {
        let (mut open, before) = (std::mem::take(&mut self.open), self.members.len());
        open.retain(|&OpenEdge { kind, index, bodies }| {
            let is_reached =
                |&body: &u32| self.members.contains(body) && self.sizes[body as usize].round < round;
            if !bodies.iter().any(is_reached) || bodies.iter().any(|&body| objects.bodies[body].is_proxy()) {
                return true;
            }
            let [(first, own), (second, other)] = bodies.map(|body| self.root_size(body));
            if first != second {
                let (total, largest) = (own.total + other.total, own.largest.max(other.largest));
                if total - largest > MAX_EXTRA_DOFS {
                    return true;
                }
                bodies.into_iter().for_each(|body| self.enrol(body, Size { round, ..Size::default() }));
                self.parents[second as usize] = first;
                (self.sizes[first as usize].total, self.sizes[first as usize].largest) = (total, largest);
            }
            self.items[kind].push((bodies[0], index));
            false
        });
        self.open = open;
        self.members.len() > before
    }

    fn number_mechanisms(&mut self, problem: &SolverInput) {
        let mut count = 0;
        for &slot in self.members.iter().filter(|&&slot| self.parents[slot as usize] == slot) {
            self.sizes[slot as usize].mechanism = count;
            self.isolated.push(MechanismSpec { island: problem.islands.island_of(slot), number: count });
            count += 1;
        }
        let mut number_of = |body: u32| self.sizes[find_root(&mut self.parents, body) as usize].mechanism;
        self.items[0].extend((0..).zip(self.members.iter()).map(|(place, &slot)| (slot, place)));
        for items in &mut self.items {
            items.iter_mut().for_each(|item| item.0 = number_of(item.0));
            items.sort_unstable();
        }
        self.items[0].iter_mut().for_each(|item| item.1 = self.members[item.1 as usize]);
        self.items[3].iter_mut().for_each(|item| item.1 = self.devices[item.1 as usize]);

        self.is_coupled.clear();
        self.is_coupled.resize(count as usize, false);
        for body in self.open.iter().flat_map(|edge| edge.bodies).filter(|&body| self.members.contains(body))
        {
            self.is_coupled[number_of(body) as usize] = true;
        }
        self.islands.clear();
        problem
            .soft
            .edges
            .iter()
            .for_each(|edge| _ = self.islands.insert(problem.islands.island_of(edge.root)));
        self.coupled.extend(self.isolated.extract_if(.., |spec| {
            self.is_coupled[spec.number as usize] || self.islands.contains(spec.island)
        }));
        self.coupled.sort_unstable_by_key(|spec| (spec.island, spec.number));
        copy_others(problem.contact_edges, &self.items[1], &mut self.is_taken, &mut self.other_contacts);
        copy_others(problem.joint_edges, &self.items[2], &mut self.is_taken, &mut self.other_joints);
    }
}

fn copy_others<T: Copy>(all: &[T], taken: &[Item], is_taken: &mut Vec<bool>, others: &mut Vec<T>) {
    others.clear();
    if taken.len() < all.len() {
        is_taken.clear();
        is_taken.resize(all.len(), false);
        taken.iter().for_each(|item| is_taken[item.1 as usize] = true);
        others.extend(all.iter().zip(is_taken).filter(|(_, is_taken)| !**is_taken).map(|(edge, _)| *edge));
    }
}

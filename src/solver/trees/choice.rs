//! Which impulse joints need to be solved directly.
//!
//! One sweep holds a joint with a spring that is as stiff as its own two bodies warrant. This estimates how far
//! that spring would give under the weight of all that hangs beyond it. Where it is too far, every rigid joint
//! of the assembly becomes a branch. Ragdolls, vehicles and nets stay in the batches, which cost a tenth as much.

use crate::arena::root_of;
use crate::body::Body;
use crate::joint::{ANGULAR_AXES, LINEAR_AXES};
use crate::math::{self, Extremes, Real, Vector, inverse_or_zero};
use crate::solver::Shared;
use crate::solver::contacts::Tuning;
use crate::solver::joints::{MOST_TURN, Seat};

/// The most that a joint may open at rest, as a share of the distance between its bodies. A swing triples it.
const MOST_STRETCH: Real = 0.003;
/// And the most that it may bend, in radians.
const MOST_BEND: Real = 0.002;
/// A hinge mostly turns away from its load, but a joint that cannot turn always bears it.
const MOST_BEND_OF_WELD: Real = 0.0005;
/// The least weight to allow for, in length units a second squared: without gravity, things are still pushed.
const LEAST_WEIGHT: Real = 9.81;
/// An assembly with more loops than this, and than one for each so many bodies, is a net.
const FEW_LOOPS: u32 = 8;

/// A body, and at the body that stands for an assembly, that too.
#[derive(Clone, Copy, Default)]
struct Knot {
    /// The branches that have not been peeled off yet, and their numbers combined by exclusive or.
    degree: u32,
    branches: u32,
    loops: u32,
    is_anchored: bool,
    /// Of the assembly.
    bodies: u32,
    is_hopeless: bool,
    is_strained: bool,
}

#[derive(Clone, Copy, Default)]
struct Lump {
    mass: Real,
    /// About the centre of the body that stands for the assembly.
    moment: Vector,
}

#[derive(Default)]
pub(in crate::solver) struct Choice {
    /// These are by body number.
    sets: Vec<u32>,
    knots: Vec<Knot>,
    /// As they are before any peeling; empty if no assembly is nearly a tree.
    fresh_knots: Vec<Knot>,
    /// The body with all that was peeled off it.
    carried: Vec<Lump>,
    wholes: Vec<Lump>,
}

impl Choice {
    /// Works out all that follows from which of so many bodies the seats join.
    pub fn survey(&mut self, bodies: usize, seats: &[Seat]) {
        self.fresh_knots.clear();
        if seats.len() >= 2 && self.find_assemblies(bodies, seats) {
            self.fresh_knots.extend_from_slice(&self.knots);
        }
    }

    /// Returns whether it marked any seat as direct. `slots` are the jointed bodies, by number.
    ///
    /// # Safety
    /// The seats are those that were surveyed, and are of a job that is about to run.
    pub unsafe fn mark(
        &mut self,
        shared: &Shared,
        slots: &[u32],
        seats: &mut [Seat],
        tuning: &Tuning,
    ) -> bool {
        if self.fresh_knots.is_empty() {
            return false;
        }
        self.knots.clone_from(&self.fresh_knots);
        // SAFETY: passed on to the caller.
        unsafe {
            self.weigh(shared, slots);
            self.peel(shared, slots, seats, tuning);
        }
        let mut any = false;
        for seat in seats.iter_mut().filter(|seat| seat.is_rigid) {
            let set = self.sets[seat.bodies[usize::from(!seat.dynamic[0])] as usize];
            seat.is_direct |= self.knots[set as usize].is_strained;
            any |= seat.is_direct;
        }
        any
    }

    /// Leaves `sets` naming each body's assembly. Returns whether any is nearly a tree.
    fn find_assemblies(&mut self, bodies: usize, seats: &[Seat]) -> bool {
        let Self { sets, knots, .. } = self;
        sets.clear();
        sets.extend(0..bodies as u32);
        knots.clear();
        knots.resize(bodies, Knot::default());
        for anchors in [false, true] {
            let is_due = |seat: &Seat| seat.is_rigid && (seat.dynamic != [true; 2]) == anchors;
            for (number, seat) in (0..).zip(seats).filter(|(_, seat)| is_due(seat)) {
                let ends =
                    [seat.bodies[usize::from(!seat.dynamic[0])], seat.bodies[usize::from(seat.dynamic[1])]];
                let [a, b] = ends.map(|body| root_of(sets, body));
                sets[a.max(b) as usize] = a.min(b);
                if if anchors { std::mem::replace(&mut knots[a as usize].is_anchored, true) } else { a == b }
                {
                    knots[a as usize].loops += 1;
                    continue;
                }
                for &body in &ends[usize::from(anchors)..] {
                    knots[body as usize].degree += 1;
                    knots[body as usize].branches ^= number;
                }
            }
        }
        // A set's first body stands for it, so every other one's parent is settled by its turn.
        for body in 0..bodies {
            let set = sets[sets[body] as usize] as usize;
            sets[body] = set as u32;
            knots[set].bodies += 1;
            knots[set].loops += if set == body { 0 } else { knots[body].loops };
        }
        knots.iter_mut().for_each(|knot| {
            knot.is_hopeless = knot.bodies < 2 || knot.loops > FEW_LOOPS.max(knot.bodies / FEW_LOOPS)
        });
        knots.iter().any(|knot| !knot.is_hopeless)
    }

    unsafe fn weigh(&mut self, shared: &Shared, slots: &[u32]) {
        for lumps in [&mut self.carried, &mut self.wholes] {
            lumps.clear();
            lumps.resize(slots.len(), Lump::default());
        }
        for (number, &set) in self.sets.iter().enumerate() {
            if !self.knots[set as usize].is_hopeless {
                // SAFETY: passed on to the caller.
                let [body, first] =
                    [number, set as usize].map(|number| unsafe { shared.body(slots[number]) });
                let (mass, whole) = (body.mass(), &mut self.wholes[set as usize]);
                self.carried[number] =
                    Lump { mass, moment: (body.center_of_mass - first.center_of_mass) * mass };
                whole.add(self.carried[number]);
                // To an impulse joint, such a body is immovable.
                self.knots[set as usize].is_hopeless = mass == 0.0;
            }
        }
    }

    /// Takes the leaves off one by one, towards the anchor if there is one, and judges the joint of each.
    unsafe fn peel(&mut self, shared: &Shared, slots: &[u32], seats: &[Seat], tuning: &Tuning) {
        let weight = shared.gravity.length().greater(LEAST_WEIGHT * shared.settings.length_unit);
        let give = weight * (tuning.substep / MOST_TURN) * (tuning.substep / MOST_TURN);
        for start in 0..slots.len() {
            let (mut leaf, set) = (start, self.sets[start] as usize);
            while self.knots[leaf].degree == 1 && !self.knots[set].is_hopeless && !self.knots[set].is_strained
            {
                let (number, lump) = (self.knots[leaf].branches, self.carried[leaf]);
                let seat = &seats[number as usize];
                if seat.dynamic != [true; 2] {
                    break;
                }
                let parent = (seat.bodies[0] ^ seat.bodies[1]) as usize ^ leaf;
                self.knots[leaf].degree = 0;
                self.knots[parent].degree -= 1;
                self.knots[parent].branches ^= number;
                self.carried[parent].add(lump);

                let rest = Lump {
                    mass: self.wholes[set].mass - lump.mass,
                    moment: self.wholes[set].moment - lump.moment,
                };
                let load = if self.knots[set].is_anchored || lump.mass <= rest.mass { lump } else { rest };
                // SAFETY: passed on to the caller.
                let [first, ends @ ..] =
                    [set, leaf, parent].map(|number| unsafe { shared.body(slots[number]) });
                self.knots[set].is_strained = gives_way(seat, ends, first.center_of_mass, load, give);
                leaf = parent;
            }
        }
    }
}

impl Lump {
    fn add(&mut self, other: Self) {
        self.mass += other.mass;
        self.moment += other.moment;
    }
}

/// `load` has its moment about `origin`. `give` is how far a joint opens under the weight of its own mass.
fn gives_way(seat: &Seat, ends: [&Body; 2], origin: Vector, load: Lump, give: Real) -> bool {
    let between = ends[1].center_of_mass - ends[0].center_of_mass;
    let span = between.length().greater(ends[0].reach.lesser(ends[1].reach));
    let stretch = give * load.mass * ends.iter().map(|body| body.mass_properties.inv_mass).sum::<Real>();

    let lever = (load.moment - (ends[0].center_of_mass - origin + between / 2.0) * load.mass).length();
    let pliancy = |body: &&Body| {
        let inertia =
            math::ang_to_array(body.mass_properties.principal_inertia()).into_iter().fold(0.0, Real::greater);
        inverse_or_zero(inertia + body.mass() * span * span / 4.0)
    };
    let bend = give * lever * ends.iter().map(pliancy).sum::<Real>();
    let most_bend = if !seat.axes.locked & ANGULAR_AXES == 0 { MOST_BEND_OF_WELD } else { MOST_BEND };
    seat.axes.locked & LINEAR_AXES != 0 && stretch > MOST_STRETCH * span
        || seat.axes.locked & ANGULAR_AXES != 0 && bend > most_bend
}

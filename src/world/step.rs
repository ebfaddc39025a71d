//! The step: detect first, then move. Contacts and events describe the poses before it, queries those after.

use super::{Phase, World};
use crate::body::BodyType;
use crate::broad_phase::Crowd;
use crate::ccd;
use crate::math;
use crate::narrow_phase::{Edit, EventSink, Hooks, Update};
use crate::solver::Problem;
use crate::tasks::StandardFloatMode;

/// A macro, so that the pairs can be borrowed beside it.
macro_rules! update {
    ($world:ident, $hooks:ident, $events:ident) => {
        &mut Update {
            objects: &$world.objects,
            awake: $world.islands.awake(),
            settings: &$world.settings,
            tasks: &$world.tasks,
            hooks: $hooks,
            events: $events,
            filter: $world.pair_filter.as_deref_mut(),
        }
    };
}

impl World {
    pub fn step(&mut self, hooks: &mut dyn Hooks, events: &mut dyn EventSink) {
        let _mode = StandardFloatMode::enter();
        self.counters.begin_step();
        self.quarantined.clear();

        self.objects.measure_edited_reaches();
        self.return_displaced_colliders();
        self.lift_buried_bodies();
        self.snap_links();
        self.aim_kinematic_bodies();
        for crowd in self.update_pairs(hooks, events) {
            self.spread(&crowd);
        }
        self.advance(hooks, events);
        self.objects.step_loads.clear();
        self.list_moved();
        self.pairs.report_forces(&self.objects, self.islands.awake(), self.settings.dt, events);
        self.counters.lap(Phase::Other);
        self.islands.settle(&mut self.objects.bodies, self.pairs.edges(), &self.joint_edges);
        self.counters.lap(Phase::Islands);
        self.clean_up();
        if let Some(filter) = &mut self.pair_filter {
            self.pairs.poll_status_changes(filter.as_mut());
        }
        self.observers.note_step();

        self.counters.end_step();
    }

    /// Brings contacts and events up to date, and lets no time pass.
    pub fn detect_collisions(&mut self, hooks: &mut dyn Hooks, events: &mut dyn EventSink) {
        let _mode = StandardFloatMode::enter();
        self.lift_buried_bodies();
        self.update_pairs(hooks, events);
    }

    fn return_displaced_colliders(&mut self) {
        self.displaced_colliders.compact();
        for place in 0..self.displaced_colliders.len() {
            self.follow_parent(self.displaced_colliders.as_slice()[place], Edit::DISTURBS);
        }
        self.displaced_colliders.clear();
    }

    /// Gives each position-based body the velocity that takes it to its target in this step.
    fn aim_kinematic_bodies(&mut self) {
        for &slot in self.islands.awake_kinematic().iter() {
            let body = &mut self.objects.bodies[slot];
            if body.body_type != BodyType::KinematicPositionBased {
                continue;
            }
            body.stop();
            if body.target != body.pose {
                let local_com = body.mass_properties.local_com;
                body.linvel = (body.target * local_com - body.pose * local_com) / self.settings.dt;
            }
            if body.target.rotation != body.pose.rotation {
                let turn = body.target.rotation * body.pose.rotation.inverse();
                body.angvel = math::rotation_angle(turn) / self.settings.dt;
            }
        }
    }

    /// Returns the crowds that it has left without pairs.
    pub(super) fn update_pairs(&mut self, hooks: &mut dyn Hooks, events: &mut dyn EventSink) -> Vec<Crowd> {
        self.islands.compact();
        self.counters.lap(Phase::Other);
        ccd::foresee(
            &mut self.objects,
            &mut self.pairs,
            &self.soft_ccd,
            self.islands.awake().as_slice(),
            &self.settings,
        );
        self.counters.lap(Phase::Ccd);
        self.objects.index.rebuild_if_worn();
        self.counters.tally.relisted_colliders += self.objects.index.move_buffer.len();
        let crowds = self.pairs.begin(&mut self.broad_phase, update!(self, hooks, events));
        self.objects.index.move_buffer.clear();
        crowds
            .iter()
            .flat_map(|crowd| &crowd.colliders)
            .for_each(|&slot| _ = self.objects.index.move_buffer.insert(slot));
        self.counters.lap(Phase::FindPairs);
        self.joint_edges.clear();
        self.listed_bodies = 0;
        self.connect_islands(hooks, events);
        crowds
    }

    /// A touch or a joint can wake an island, whose own pairs then need refreshing, and so on until none is left.
    pub(super) fn connect_islands(&mut self, hooks: &mut dyn Hooks, events: &mut dyn EventSink) {
        loop {
            self.deliver_signals();
            self.listed_bodies = self.list_joint_edges(self.listed_bodies);
            let Self { objects, pairs, islands, .. } = self;
            islands.take_woken(|body| {
                objects.bodies[body].colliders.iter().for_each(|&slot| pairs.activate(slot))
            });
            self.counters.lap(Phase::Islands);
            if !self.pairs.has_unrefreshed() {
                break;
            }
            let touches = self.pairs.refresh(update!(self, hooks, events));
            self.counters.lap(Phase::Contacts);
            self.islands.connect(&mut self.objects.bodies, touches);
        }
        self.counters.tally.solved_joints = self.joint_edges.len();
    }

    pub(super) fn solve_and_move(&mut self) {
        let (touches, patches) = self.pairs.edges_and_patches();
        let problem = Problem {
            objects: &mut self.objects,
            islands: &mut self.islands,
            touches,
            joint_edges: &self.joint_edges,
            patches,
            extra_iterations: &self.extra_iterations,
            settings: &self.settings,
            gravity: self.gravity,
            sweeps: &mut self.ccd.sweeps,
        };
        self.solver.advance(problem, &self.tasks, self.lanes);
    }

    /// Before any body falls asleep. A sweep or a multibody joint may have carried one that is not awake.
    fn list_moved(&mut self) {
        let (bodies, awake, moved) = (&self.objects.bodies, self.islands.awake(), &mut self.moved);
        let carried = self.ccd.carried().iter().chain(&self.moving_links);
        moved.clear();
        moved.extend(carried.filter(|&&slot| !awake.contains(slot)).map(|&slot| bodies.handle(slot)));
        moved.sort_unstable_by_key(|body| body.slot);
        moved.dedup();
        moved.extend(awake.iter().map(|&slot| bodies.handle(slot)));
    }

    /// Sees to the bodies that moving has left in a state that they cannot stay in.
    pub(super) fn clean_up(&mut self) {
        self.ccd.drain_carried(|slot| self.islands.wake(&mut self.objects.bodies, slot, true));
        self.quarantine();
    }

    /// Takes out of the simulation the bodies that the solver could not move to a finite pose.
    fn quarantine(&mut self) {
        let Self { solver, objects, quarantined, .. } = self;
        solver.drain_broken(|slot| quarantined.push(objects.bodies.handle(slot)));
        for place in 0..self.quarantined.len() {
            self.objects.step_loads.remove(self.quarantined[place].slot);
            self.reclassify_body(self.quarantined[place].slot, |body| {
                body.enabled = false;
                body.stop();
                (body.force, body.torque) = (math::Vector::ZERO, math::ANG_ZERO);
            });
        }
    }
}

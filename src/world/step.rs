//! The step: detect first, then move. Contacts and events describe the poses before it, queries those after.

use super::{State, StepPhase, World};
use crate::body::BodyType;
use crate::broad_phase::Crowd;
use crate::ccd;
use crate::error::Result;
use crate::math;
use crate::memory::{self, Kind};
use crate::narrow_phase::{Edit, EventSink, Hooks, Update};
use crate::solver::SolverInput;
use crate::tasks::StandardFloatMode;

/// Builds the narrow phase's `Update`. It is a macro so that `pairs` can be borrowed at the same time.
macro_rules! update {
    ($world:ident, $hooks:ident, $events:ident) => {
        &mut Update {
            objects: &$world.state.objects,
            awake: $world.state.islands.awake(),
            settings: &$world.state.environment.settings,
            tasks: &$world.runtime.tasks,
            hooks: $hooks,
            events: $events,
            filter: $world.runtime.pair_filter.as_deref_mut(),
        }
    };
}

impl World {
    /// If it fails for want of memory, contacts and events may have been brought up to date, but no time has passed.
    pub fn try_step(&mut self, hooks: &mut dyn Hooks, events: &mut dyn EventSink) -> Result<()> {
        let _mode = StandardFloatMode::enter();
        self.runtime.counters.begin_step();
        let result = self.prepare(hooks, events).map(|()| self.simulate(hooks, events));
        self.index_edits();
        self.runtime.counters.end_step();
        result
    }

    /// For tests, which have memory enough.
    pub fn step(&mut self, hooks: &mut dyn Hooks, events: &mut dyn EventSink) {
        self.try_step(hooks, events).expect("enough memory");
    }

    fn prepare(&mut self, hooks: &mut dyn Hooks, events: &mut dyn EventSink) -> Result<()> {
        self.prune_journals();
        self.state.lists.quarantined_soft_bodies.clear();
        self.sync_edited_soft_bodies();
        self.state.objects.measure_edited_reaches();
        self.return_displaced_colliders();
        self.lift_buried_bodies();
        self.snap_links();
        self.set_kinematic_velocities();
        let crowds = self.update_pairs(hooks, events)?;
        self.admit_solver()?;
        self.admit_journals()?;
        crowds.iter().for_each(|crowd| self.spread_crowd(crowd));
        Ok(())
    }

    fn simulate(&mut self, hooks: &mut dyn Hooks, events: &mut dyn EventSink) {
        let _kind = memory::charge_as(Kind::Solver);
        self.state.lists.quarantined.clear();
        self.advance(hooks, events);

        self.runtime.counters.enter(StepPhase::Other);
        self.state.objects.step_loads.clear();
        self.list_moved();
        let State { objects, pairs, islands, environment, .. } = &mut self.state;
        pairs.report_forces(objects, islands.awake(), environment.settings.dt, events);

        self.runtime.counters.enter(StepPhase::Islands);
        islands.settle(
            &mut objects.bodies,
            pairs.edges(),
            &self.scratch.joint_edges,
            &self.scratch.soft.links,
        );

        self.runtime.counters.enter(StepPhase::Other);
        self.finish_move();
        self.finish_soft_bodies(events);
        if let Some(filter) = &mut self.runtime.pair_filter {
            self.state.pairs.poll_status_changes(filter.as_mut());
        }
        self.state.observers.note_step();
        if self.state.objects.history.length() > 0 {
            self.state.objects.add_tick();
        }
    }

    /// Brings contacts and events up to date, and lets no time pass.
    pub fn detect_collisions(&mut self, hooks: &mut dyn Hooks, events: &mut dyn EventSink) -> Result<()> {
        let _mode = StandardFloatMode::enter();
        self.sync_edited_soft_bodies();
        self.lift_buried_bodies();
        self.update_pairs(hooks, events)?;
        self.state.pairs.measure_soft_pairs(update!(self, hooks, events));
        Ok(())
    }

    fn return_displaced_colliders(&mut self) {
        self.state.lists.displaced_colliders.compact();
        for i in 0..self.state.lists.displaced_colliders.len() {
            self.follow_parent(self.state.lists.displaced_colliders.as_slice()[i], Edit::DISTURBS);
        }
        self.state.lists.displaced_colliders.clear();
    }

    /// Gives each position-based body the velocity that takes it to its target in this step.
    fn set_kinematic_velocities(&mut self) {
        for &slot in self.state.islands.awake_kinematic().iter() {
            let body = &mut self.state.objects.bodies[slot];
            if body.body_type != BodyType::KinematicPositionBased {
                continue;
            }
            body.stop();
            if body.target != body.pose {
                let local_com = body.mass_properties.local_com;
                body.linvel =
                    (body.target * local_com - body.pose * local_com) / self.state.environment.settings.dt;
            }
            if body.target.rotation != body.pose.rotation {
                let turn = body.target.rotation * body.pose.rotation.inverse();
                body.angvel = math::rotation_angle(turn) / self.state.environment.settings.dt;
            }
        }
    }

    /// Runs the broad and narrow phases, and returns the crowds that were left unpaired. If there is no memory for
    /// new pairs, it still updates the existing ones.
    pub(super) fn update_pairs(
        &mut self,
        hooks: &mut dyn Hooks,
        events: &mut dyn EventSink,
    ) -> Result<Vec<Crowd>> {
        let _kind = memory::charge_as(Kind::Contacts);
        self.state.islands.compact();
        self.extend_soft_bounds();
        let State { objects, pairs, islands, environment, lists, .. } = &mut self.state;
        self.runtime.counters.enter(StepPhase::Ccd);
        ccd::extend_soft_ccd_bounds(
            objects,
            pairs,
            &lists.soft_ccd,
            islands.awake().as_slice(),
            &environment.settings,
        );

        self.runtime.counters.enter(StepPhase::FindPairs);
        objects.index.rebuild_if_degraded();
        self.runtime.counters.counts.relisted_colliders += objects.index.move_buffer.len();
        let crowds = self.state.pairs.begin(&mut self.scratch.broad_phase, update!(self, hooks, events));
        if let Ok(crowds) = &crowds {
            let move_buffer = &mut self.state.objects.index.move_buffer;
            move_buffer.clear();
            crowds.iter().flat_map(|crowd| &crowd.colliders).for_each(|&slot| _ = move_buffer.insert(slot));
        }
        self.scratch.joint_edges.clear();
        self.scratch.listed_bodies = 0;
        self.connect_islands(hooks, events);
        crowds
    }

    /// A contact or a joint can wake an island, whose own pairs then need refreshing, and so on until none is left.
    pub(super) fn connect_islands(&mut self, hooks: &mut dyn Hooks, events: &mut dyn EventSink) {
        let _kind = memory::charge_as(Kind::Contacts);
        self.runtime.counters.enter(StepPhase::Islands);
        loop {
            self.deliver_signals();
            self.connect_soft_bodies();
            self.connect_devices();
            let awake = self.state.islands.awake().len();
            self.scratch.listed_bodies = self.list_joint_edges(self.scratch.listed_bodies);
            let has_woken_devices =
                self.state.islands.awake().len() > awake && !self.state.objects.robotics.devices.is_empty();
            let State { objects, pairs, islands, .. } = &mut self.state;
            islands.take_woken(|body| {
                objects.bodies[body].colliders.iter().for_each(|&slot| pairs.activate(slot))
            });
            if !self.state.pairs.has_unrefreshed() && !has_woken_devices {
                break;
            }
            self.runtime.counters.enter(StepPhase::Contacts);
            let contact_edges = self.state.pairs.refresh(update!(self, hooks, events));
            self.runtime.counters.enter(StepPhase::Islands);
            self.state.islands.connect(&mut self.state.objects.bodies, contact_edges, &self.runtime.tasks);
        }
        self.runtime.counters.counts.solved_joints = self.scratch.joint_edges.len();
    }

    pub(super) fn solve_and_move(&mut self) {
        self.list_soft_input();
        let (contact_edges, patches) = self.state.pairs.edges_and_patches();
        let problem = SolverInput {
            objects: &mut self.state.objects,
            islands: &mut self.state.islands,
            contact_edges,
            joint_edges: &self.scratch.joint_edges,
            soft: &self.scratch.soft.input,
            soft_reports: &mut self.scratch.soft.reports,
            patches,
            extra_iterations: &self.state.lists.extra_iterations,
            settings: &self.state.environment.settings,
            gravity: self.state.environment.gravity,
            sweeps: &mut self.scratch.ccd.sweeps,
        };
        self.scratch.solver.advance(problem, &self.runtime.tasks, self.runtime.lanes);
    }

    /// Lists the bodies that the step moved, before any falls asleep. CCD or a multibody joint may have moved one
    /// that is not awake.
    fn list_moved(&mut self) {
        let (bodies, awake, moved) =
            (&self.state.objects.bodies, self.state.islands.awake(), &mut self.state.lists.moved);
        let carried = self.scratch.ccd.carried().iter().chain(&self.scratch.moving_links);
        moved.clear();
        moved.extend(carried.filter(|&&slot| !awake.contains(slot)).map(|&slot| bodies.handle(slot)));
        moved.sort_unstable_by_key(|body| body.slot);
        moved.dedup();
        moved.extend(awake.iter().map(|&slot| bodies.handle(slot)));
    }

    /// Wakes the bodies that CCD carried along, and quarantines those whose motion is no longer finite.
    pub(super) fn finish_move(&mut self) {
        self.scratch
            .ccd
            .drain_carried(|slot| self.state.islands.wake(&mut self.state.objects.bodies, slot, true));
        self.quarantine();
    }

    /// Takes out of the simulation the bodies that the solver could not move to a finite pose.
    fn quarantine(&mut self) {
        let (State { objects, lists, .. }, mut soft_bodies) = (&mut self.state, Vec::new());
        self.scratch.solver.drain_non_finite(|slot| match &objects.bodies[slot] {
            proxy if proxy.is_proxy() => soft_bodies.push(proxy.soft_body),
            _ => lists.quarantined.push(objects.bodies.handle(slot)),
        });
        soft_bodies.into_iter().for_each(|slot| self.quarantine_soft(slot));
        for i in 0..self.state.lists.quarantined.len() {
            self.state.objects.step_loads.remove(self.state.lists.quarantined[i].slot);
            self.reclassify_body(self.state.lists.quarantined[i].slot, |body| {
                body.enabled = false;
                body.stop();
                (body.force, body.torque) = (math::Vector::ZERO, math::ANG_ZERO);
            });
        }
    }
}

//! Sweeping fast bodies, and dividing a step into CCD substeps at their times of impact.

use super::{StepPhase, World};
use crate::body::BodyType;
use crate::ccd::{Ccd, SweepContext};
use crate::math::{Extremes, Real};
use crate::narrow_phase::{EventSink, Hooks};
use crate::shape::Motion;

/// No CCD substep is shorter than this fraction of the step, whatever `min_ccd_dt` says.
const MIN_CCD_SUBSTEP: Real = 1e-4;

impl World {
    /// Takes the awake bodies through the step, whose pairs are up to date.
    pub(super) fn advance(&mut self, hooks: &mut dyn Hooks, events: &mut dyn EventSink) {
        let dt = self.state.environment.settings.dt;
        let shortest = self.state.environment.settings.min_ccd_dt.greater(MIN_CCD_SUBSTEP * dt);
        // During this loop, `settings.dt` is the time that is left.
        for _ in 1..self.state.environment.settings.max_ccd_substeps {
            let left = self.state.environment.settings.dt;
            let hit = self.with_ccd(hooks, events, Ccd::first_hit);
            let substep = hit.map_or(left, |share| (share * left).greater(shortest));
            if left - substep < shortest {
                break;
            }
            self.state.environment.settings.dt = substep;
            self.shorten_targets();
            self.move_and_sweep(left, hooks, events);
            self.state.pairs.keep_impulses();
            self.restore_targets();
            self.finish_move();
            self.state.environment.settings.dt = left - substep;
            // Time has passed, so running out of memory cannot fail the step. It goes on with the existing pairs,
            // and the next step reports the error.
            _ = self.update_pairs(hooks, events);
        }
        self.move_and_sweep(self.state.environment.settings.dt, hooks, events);
        self.state.environment.settings.dt = dt;
        self.state.pairs.total_impulses(&self.state.objects, dt, events);
    }

    /// Links are rebuilt last, so that their coordinates include any stop that CCD made. `left` is the time to the end
    /// of the step.
    fn move_and_sweep(&mut self, left: Real, hooks: &mut dyn Hooks, events: &mut dyn EventSink) {
        self.with_ccd(hooks, events, Ccd::add_speculative_contacts);
        let contact_edges = self.state.pairs.adopt_speculative();
        self.state.islands.connect(&mut self.state.objects.bodies, contact_edges, &self.runtime.tasks);
        self.connect_islands(hooks, events);
        self.runtime.counters.enter(StepPhase::Solver);
        self.state.pairs.end(self.state.islands.awake(), !self.state.islands.awake_kinematic().is_empty());
        if let Some(threshold) = events.hit_threshold() {
            self.state.pairs.note_approaches(
                &self.state.objects,
                threshold,
                self.state.environment.settings.dt,
            );
        }
        self.state.objects.step_loads.add_to_bodies(&mut self.state.objects.bodies);
        self.aim_drives(left);
        self.solve_and_move();
        self.state.objects.step_loads.restore_bodies(&mut self.state.objects.bodies);
        self.state.pairs.report_hits(&self.state.objects, events);
        let fast = self.scratch.ccd.fast_colliders();
        self.runtime.counters.counts.swept_colliders += fast;
        self.with_ccd(hooks, events, Ccd::sweep);
        self.runtime.counters.enter(StepPhase::Solver);
        self.rebuild_links(fast > 0);
        self.follow_particles(hooks, events);
        self.break_joints(events);
    }

    fn with_ccd<R>(
        &mut self,
        hooks: &mut dyn Hooks,
        events: &mut dyn EventSink,
        work: impl FnOnce(&mut Ccd, &mut SweepContext) -> R,
    ) -> R {
        self.runtime.counters.enter(StepPhase::Ccd);
        let mut context = SweepContext {
            objects: &mut self.state.objects,
            pairs: &mut self.state.pairs,
            awake: self.state.islands.awake(),
            settings: &self.state.environment.settings,
            gravity: self.state.environment.gravity,
            tasks: &self.runtime.tasks,
            hooks,
            events,
            filter: self.runtime.pair_filter.as_deref_mut(),
        };
        work(&mut self.scratch.ccd, &mut context)
    }

    /// Sends each position-based body only as far towards its target as it travels in this CCD substep.
    fn shorten_targets(&mut self) {
        for &slot in self.state.islands.awake_kinematic().iter() {
            let body = &mut self.state.objects.bodies[slot];
            if body.body_type == BodyType::KinematicPositionBased && body.is_moving() {
                self.scratch.final_targets.push((slot, body.target));
                let (start, local_center) = (body.pose, body.mass_properties.local_com);
                let motion = Motion { start, local_center, linvel: body.linvel, angvel: body.angvel };
                body.target = motion.pose_at(self.state.environment.settings.dt);
            }
        }
    }

    fn restore_targets(&mut self) {
        for (slot, target) in self.scratch.final_targets.drain(..) {
            self.state.objects.bodies[slot].target = target;
        }
    }
}

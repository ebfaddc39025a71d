//! Sweeping fast bodies, and cutting a step into pieces at their hits.

use super::{Phase, World};
use crate::body::BodyType;
use crate::ccd::{Ccd, SweepContext};
use crate::math::{Extremes, Real};
use crate::narrow_phase::{EventSink, Hooks};
use crate::shape::Motion;

/// No piece is shorter than this share of the step, whatever `min_ccd_dt` says.
const MIN_PIECE: Real = 1e-4;

impl World {
    /// Takes the awake bodies through the step, whose pairs are up to date.
    pub(super) fn advance(&mut self, hooks: &mut dyn Hooks, events: &mut dyn EventSink) {
        let dt = self.settings.dt;
        let shortest = self.settings.min_ccd_dt.greater(MIN_PIECE * dt);
        // Meanwhile `settings.dt` is the time that is left.
        for _ in 1..self.settings.max_ccd_substeps {
            let left = self.settings.dt;
            let hit = self.with_ccd(hooks, events, Ccd::first_hit);
            self.counters.lap(Phase::Ccd);
            let piece = hit.map_or(left, |share| (share * left).greater(shortest));
            if left - piece < shortest {
                break;
            }
            self.settings.dt = piece;
            self.shorten_targets();
            self.move_and_sweep(hooks, events);
            self.pairs.keep_impulses();
            self.restore_targets();
            self.clean_up();
            self.settings.dt = left - piece;
            self.update_pairs(hooks, events);
        }
        self.move_and_sweep(hooks, events);
        self.settings.dt = dt;
        self.pairs.total_impulses(&self.objects, dt, events);
    }

    /// Links are rebuilt last, so that their coordinates take in a stop.
    fn move_and_sweep(&mut self, hooks: &mut dyn Hooks, events: &mut dyn EventSink) {
        self.with_ccd(hooks, events, Ccd::add_speculative_contacts);
        self.islands.connect(&mut self.objects.bodies, self.pairs.adopt_speculative());
        self.counters.lap(Phase::Ccd);
        self.connect_islands(hooks, events);
        self.pairs.end(self.islands.awake(), !self.islands.awake_kinematic().is_empty());
        if let Some(threshold) = events.hit_threshold() {
            self.pairs.note_approaches(&self.objects, threshold, self.settings.dt);
        }
        self.objects.step_loads.lend(&mut self.objects.bodies);
        self.solve_and_move();
        self.objects.step_loads.take_back(&mut self.objects.bodies);
        self.pairs.report_hits(&self.objects, events);
        self.counters.lap(Phase::Solver);
        self.counters.tally.swept_colliders += self.ccd.fast_colliders();
        self.with_ccd(hooks, events, Ccd::sweep);
        self.counters.lap(Phase::Ccd);
        self.rebuild_links();
        self.break_joints(events);
        self.counters.lap(Phase::Solver);
    }

    fn with_ccd<R>(
        &mut self,
        hooks: &mut dyn Hooks,
        events: &mut dyn EventSink,
        work: impl FnOnce(&mut Ccd, &mut SweepContext) -> R,
    ) -> R {
        let mut scene = SweepContext {
            objects: &mut self.objects,
            pairs: &mut self.pairs,
            awake: self.islands.awake(),
            settings: &self.settings,
            gravity: self.gravity,
            tasks: &self.tasks,
            hooks,
            events,
            filter: self.pair_filter.as_deref_mut(),
        };
        work(&mut self.ccd, &mut scene)
    }

    /// Sends each position-based body only as far towards its target as this piece lasts.
    fn shorten_targets(&mut self) {
        for &slot in self.islands.awake_kinematic().iter() {
            let body = &mut self.objects.bodies[slot];
            if body.body_type == BodyType::KinematicPositionBased && body.is_moving() {
                self.far_targets.push((slot, body.target));
                let (start, local_center) = (body.pose, body.mass_properties.local_com);
                let motion = Motion { start, local_center, linvel: body.linvel, angvel: body.angvel };
                body.target = motion.pose_at(self.settings.dt);
            }
        }
    }

    fn restore_targets(&mut self) {
        for (slot, target) in self.far_targets.drain(..) {
            self.objects.bodies[slot].target = target;
        }
    }
}

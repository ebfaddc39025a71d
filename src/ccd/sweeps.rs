//! What the solver records as it moves each body: where it started, and which of its colliders were fast.

use std::mem::offset_of;

use crate::body::Body;
use crate::collider::Collider;
use crate::math::{self, ANG_ZERO, AngVector, Extremes, Pose, Real, Vector};
use crate::objects::Objects;
use crate::ordered_set::OrderedSet;
use crate::settings::Settings;
use crate::shape::Primitive;
use crate::tasks::{Disjoint, PerWorker, Tasks};

/// The thickness that a mesh, a segment or a 3D triangle without a skin counts as having, in length units.
const FLAT_THICKNESS: Real = 0.01;
/// Any other collider counts as having a thickness of at least this share of its reach.
const MIN_THICKNESS: Real = 1.0e-3;
const BODIES_PER_BLOCK: usize = 256;
const PREFETCH_DISTANCE: usize = 8;

/// The motion that is recorded only for a fast body.
#[derive(Clone, Copy)]
pub(super) struct FastMotion {
    /// Its rotation in the step. Unlike its two poses, this includes whole revolutions.
    pub turn: AngVector,
    /// The velocity that it gained by falling.
    pub gain: Vector,
}

#[derive(Default)]
pub struct Sweeps {
    /// By body slot, for the awake bodies.
    pub(super) starts: Vec<Pose>,
    /// By body slot, for those whose `ccd_active` is set.
    pub(super) fast_motions: Vec<FastMotion>,
    /// The fast colliders.
    pub(super) fast: Vec<u32>,
    /// The farthest that any collider went that is not fast.
    pub(super) max_slow_travel: Real,
    notes: PerWorker<FastColliders>,
}

/// One worker's share of `Sweeps::fast` and `Sweeps::max_slow_travel`.
#[derive(Default)]
pub struct FastColliders {
    fast: Vec<u32>,
    max_slow_travel: Real,
}

pub struct SweepRecorder<'a> {
    starts: Disjoint<'a, Pose>,
    fast_motions: Disjoint<'a, FastMotion>,
}

/// How far a collider may move in a step without a sweep.
#[inline]
pub(super) fn sweep_threshold(collider: &Collider, settings: &Settings) -> Real {
    let thickness = collider.thickness() + collider.contact_skin;
    let flat = FLAT_THICKNESS * settings.length_unit;
    if thickness > 0.0 { thickness.greater((MIN_THICKNESS * collider.reach).lesser(flat)) } else { flat }
}

/// How far a turn of one radian about `center` can move the collider's surface.
#[inline]
pub(super) fn arm(collider: &Collider, center: Vector) -> Real {
    let own = if matches!(collider.primitive, Primitive::Ball(_)) { 0.0 } else { collider.reach };
    own + collider.pose.translation.distance(center)
}

#[inline]
pub(super) fn angle(turn: AngVector) -> Real {
    math::ang_dot(turn, turn).sqrt()
}

impl FastColliders {
    /// Notes a collider of a body that moves by `shift` and `turn`, and tells whether it is fast.
    #[inline]
    pub fn note(
        &mut self,
        (slot, collider): (u32, &Collider),
        body: &Body,
        (shift, turn): (Vector, AngVector),
        settings: &Settings,
    ) -> bool {
        let travel = shift.length() + angle(turn) * arm(collider, body.center_of_mass);
        let is_fast =
            travel > sweep_threshold(collider, settings) && collider.active && settings.max_ccd_substeps > 0;
        if is_fast {
            self.fast.push(slot);
        } else {
            self.max_slow_travel = self.max_slow_travel.greater(travel);
        }
        is_fast
    }

    /// Notes the colliders of these bodies as if they kept their velocities for a step.
    fn note_ahead(&mut self, objects: &Objects, bodies: &[u32], settings: &Settings) {
        let near = settings.prediction_distance();
        for (place, &slot) in bodies.iter().enumerate() {
            if let Some(&far) = bodies.get(place + 2 * PREFETCH_DISTANCE) {
                objects.bodies.prefetch_part(far, offset_of!(Body, colliders)..offset_of!(Body, target));
            }
            if let Some(&soon) =
                bodies.get(place + PREFETCH_DISTANCE).and_then(|&soon| objects.bodies[soon].colliders.first())
            {
                objects.colliders.prefetch_start(soon, offset_of!(Collider, solver_groups));
            }
            let body = &objects.bodies[slot];
            let (shift, turn) = (body.linvel * settings.dt, body.angvel * settings.dt);
            if body.body_type.is_dynamic() && shift.length() + angle(turn) * body.reach <= near {
                continue;
            }
            for (slot, collider) in body.colliders.iter().map(|&slot| (slot, &objects.colliders[slot])) {
                if !self.note((slot, collider), body, (shift, turn), settings)
                    && collider.material.restitution > 0.0
                    && shift.length() > near
                {
                    self.fast.push(slot);
                }
            }
        }
    }
}

impl Sweeps {
    /// Forgets the last step, and starts recording a new one.
    pub fn record(&mut self, body_slots: usize) -> SweepRecorder<'_> {
        self.fast.clear();
        self.max_slow_travel = 0.0;
        self.starts.resize(body_slots, Pose::IDENTITY);
        self.fast_motions.resize(body_slots, FastMotion { turn: ANG_ZERO, gain: Vector::ZERO });
        SweepRecorder {
            starts: Disjoint::new(&mut self.starts),
            fast_motions: Disjoint::new(&mut self.fast_motions),
        }
    }

    /// Moves a worker's results into the totals. The order of the calls affects no result.
    pub fn gather(&mut self, notes: &mut FastColliders) {
        self.fast.append(&mut notes.fast);
        self.max_slow_travel = self.max_slow_travel.greater(std::mem::take(&mut notes.max_slow_travel));
    }

    /// Finds the colliders that would be fast if their bodies kept their velocities for a step. A collider with
    /// restitution counts as fast once it outruns the prediction distance, or it would end a step inside what it
    /// bounces off.
    pub(super) fn look_ahead(
        &mut self,
        objects: &Objects,
        awake: &OrderedSet,
        settings: &Settings,
        tasks: &Tasks,
    ) {
        let (awake, near) = (awake.as_slice(), settings.prediction_distance());
        // With room for rounding.
        let square_scale = 2.1 * settings.dt * settings.dt;
        let count = if settings.max_ccd_substeps > 0 { awake.len() } else { 0 };
        tasks.for_each_block(count, BODIES_PER_BLOCK, &mut self.notes, |notes, range| {
            let (bodies, mut slow_square) = (objects.bodies.present(), 0.0);
            // Which bodies may be fast is hard to predict, so they are listed without a branch.
            for first in range.clone().step_by(BODIES_PER_BLOCK) {
                let (mut listed, mut len) = ([0; BODIES_PER_BLOCK], 0);
                for place in first..range.end.min(first + BODIES_PER_BLOCK) {
                    if let Some(&soon) = awake.get(place + 3 * PREFETCH_DISTANCE) {
                        objects
                            .bodies
                            .prefetch_part(soon, offset_of!(Body, linvel)..offset_of!(Body, locked_axes));
                    }
                    let body = bodies.at(awake[place]);
                    // At least the square of its travel, since (a + b)² ≤ 2 (a² + b²).
                    let swing = math::ang_dot(body.angvel, body.angvel) * (body.reach * body.reach);
                    let square = (body.linvel.length_squared() + swing) * square_scale;
                    let limit = near.greater(body.slow_travel);
                    let is_slow = body.body_type.is_dynamic() & (square < limit * limit);
                    listed[len] = awake[place];
                    len += usize::from(!is_slow);
                    slow_square = (square * Real::from(u8::from(is_slow))).greater(slow_square);
                }
                notes.note_ahead(objects, &listed[..len], settings);
            }
            notes.max_slow_travel = notes.max_slow_travel.greater(Real::sqrt(slow_square));
        });
        self.fast.clear();
        self.max_slow_travel = near;
        for notes in self.notes.iter_mut() {
            self.fast.append(&mut notes.fast);
            self.max_slow_travel = self.max_slow_travel.greater(std::mem::take(&mut notes.max_slow_travel));
        }
    }

    /// Counts all of a body's solid colliders as fast.
    pub(super) fn add_solids(&mut self, objects: &Objects, body: u32) {
        let is_swept = |slot: &&u32| {
            let collider = &objects.colliders[**slot];
            !collider.is_sensor && collider.thickness().is_finite()
        };
        self.fast.extend(objects.bodies[body].colliders.iter().filter(is_swept));
    }
}

impl SweepRecorder<'_> {
    /// Call before a body moves.
    ///
    /// # Safety
    /// Nothing else may be recording this body.
    #[inline]
    pub unsafe fn start(&self, slot: u32, body: &Body) {
        // SAFETY: passed on to the caller.
        unsafe { *self.starts.get_mut(slot as usize) = body.pose };
    }

    /// Call for a body with a fast collider.
    ///
    /// # Safety
    /// As for `start`.
    #[inline]
    pub unsafe fn record_fast_motion(&self, slot: u32, turn: AngVector, gain: Vector) {
        // SAFETY: passed on to the caller.
        unsafe { *self.fast_motions.get_mut(slot as usize) = FastMotion { turn, gain } };
    }
}

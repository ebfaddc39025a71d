//! What the solver notes as it moves each body: where it started, and which of its colliders were fast.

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
/// Anything else counts as having at least this share of its reach.
const MIN_THICKNESS: Real = 1.0e-3;
const BODIES_PER_BLOCK: usize = 1024;

/// What is kept only of a fast body.
#[derive(Clone, Copy)]
pub(super) struct Flight {
    /// Unlike its poses, this tells whole turns.
    pub turn: AngVector,
    /// The velocity that it gained by falling.
    pub gain: Vector,
}

#[derive(Default)]
pub struct Sweeps {
    /// By body slot, for the awake bodies.
    pub(super) starts: Vec<Pose>,
    /// By body slot, for those whose `ccd_active` is set.
    pub(super) flights: Vec<Flight>,
    /// The fast colliders.
    pub(super) fast: Vec<u32>,
    /// The farthest that any other collider went.
    pub(super) stride: Real,
    notes: PerWorker<Notes>,
}

/// One worker's share of the fast colliders and the stride.
#[derive(Default)]
pub struct Notes {
    fast: Vec<u32>,
    stride: Real,
}

pub struct Recorder<'a> {
    starts: Disjoint<'a, Pose>,
    flights: Disjoint<'a, Flight>,
}

/// How far a collider may move in a step without a sweep.
#[inline]
pub(super) fn leeway(collider: &Collider, settings: &Settings) -> Real {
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

impl Notes {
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
        let is_fast = travel > leeway(collider, settings) && collider.active && settings.max_ccd_substeps > 0;
        if is_fast {
            self.fast.push(slot);
        } else {
            self.stride = self.stride.greater(travel);
        }
        is_fast
    }
}

impl Sweeps {
    /// Forgets the last step.
    pub fn record(&mut self, body_slots: usize) -> Recorder<'_> {
        self.fast.clear();
        self.stride = 0.0;
        self.starts.resize(body_slots, Pose::IDENTITY);
        self.flights.resize(body_slots, Flight { turn: ANG_ZERO, gain: Vector::ZERO });
        Recorder { starts: Disjoint::new(&mut self.starts), flights: Disjoint::new(&mut self.flights) }
    }

    /// Empties a worker's notes. Their order reaches no result.
    pub fn gather(&mut self, notes: &mut Notes) {
        self.fast.append(&mut notes.fast);
        self.stride = self.stride.greater(std::mem::take(&mut notes.stride));
    }

    /// Notes the colliders as if their bodies kept their velocities for a step. One that bounces counts as fast as
    /// soon as ordinary contacts do not reach as far as it goes, or it would end a step inside what it leaves.
    pub(super) fn look_ahead(
        &mut self,
        objects: &Objects,
        awake: &OrderedSet,
        settings: &Settings,
        tasks: &Tasks,
    ) {
        let (awake, near) = (awake.as_slice(), settings.prediction_distance());
        let count = if settings.max_ccd_substeps > 0 { awake.len() } else { 0 };
        tasks.for_each_block(count, BODIES_PER_BLOCK, &mut self.notes, |notes, range| {
            for place in range {
                awake.get(place + 8).inspect(|&&soon| objects.bodies.prefetch(soon));
                let body = &objects.bodies[awake[place]];
                let (shift, turn) = (body.linvel * settings.dt, body.angvel * settings.dt);
                if body.body_type.is_dynamic() && shift.length() + angle(turn) * body.reach <= near {
                    continue;
                }
                for (slot, collider) in body.colliders.iter().map(|&slot| (slot, &objects.colliders[slot])) {
                    if !notes.note((slot, collider), body, (shift, turn), settings)
                        && shift.length() > near
                        && collider.material.restitution > 0.0
                    {
                        notes.fast.push(slot);
                    }
                }
            }
        });
        self.fast.clear();
        self.stride = near;
        for notes in self.notes.iter_mut() {
            self.fast.append(&mut notes.fast);
            self.stride = self.stride.greater(std::mem::take(&mut notes.stride));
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

impl Recorder<'_> {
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
    pub unsafe fn flight(&self, slot: u32, turn: AngVector, gain: Vector) {
        // SAFETY: passed on to the caller.
        unsafe { *self.flights.get_mut(slot as usize) = Flight { turn, gain } };
    }
}

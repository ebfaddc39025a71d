//! What happens to one body in a step apart from its constraints: forces, speed caps, damping, its new pose, its
//! colliders' new poses, and its sleep timer.

use super::bodies::BodyFlags;
use super::record::{Inertia, Twist};
use super::{PREFETCH_DISTANCE, SharedWorld, gyroscope};
use crate::body::{AddedMass, Body, BodyType};
use crate::ccd;
use crate::island::SubstepLevel;
use crate::math::coords::{Coords, rotation_of, turn_of};
use crate::math::lanes::cold_path;
use crate::math::{self, ANG_ZERO, AngVector, Extremes, Pose, Real, Rotation, Vector};

/// However large a body is, it may turn this many radians in a step.
const MIN_TURN_CAP: Real = math::real::PI / 4.0;
/// A jointed body may be dragged along at this many times the speed cap. Cutting its displacement short would open its
/// joints.
const JOINTED_SPEED_FACTOR: Real = 16.0;

/// A worker's results, which the calling thread applies after the solve.
#[derive(Default)]
pub(super) struct StepOutput {
    /// Colliders that have a new fat AABB.
    pub enlarged: Vec<u32>,
    /// Bodies whose motion was not finite.
    pub non_finite: Vec<u32>,
    pub sweep_notes: ccd::FastColliders,
    /// Islands with their new substep levels.
    pub levels: Vec<(u32, SubstepLevel)>,
}

/// A step's outcome for one body.
struct Motion {
    linvel: Vector,
    angvel: AngVector,
    shift: Vector,
    turn: AngVector,
}

/// The factor that brings a vector of this squared length within `limit`.
#[inline]
fn clamp_factor(length_squared: Real, limit: Real) -> Real {
    if length_squared > limit * limit { limit / length_squared.sqrt() } else { 1.0 }
}

/// Caps a velocity if `time` is 1, or a displacement over `time`. The speed limit also holds for what a spin gives the
/// body's farthest point, unless the body allows fast rotation.
#[inline(always)]
fn capped(
    shared: &SharedWorld,
    body: &Body,
    linear: Vector,
    angular: AngVector,
    time: Real,
) -> (Vector, AngVector) {
    let limit = shared.max_speed * time;
    let squares = (linear.length_squared(), math::ang_dot(angular, angular) * (body.reach * body.reach));
    if (squares.0 <= limit * limit) & (squares.1 <= limit * limit) {
        return (linear, angular);
    }
    cold_path();
    let min_turn_factor =
        clamp_factor(math::ang_dot(angular, angular), MIN_TURN_CAP * time / shared.settings.dt);
    let spin =
        if body.allow_fast_rotation { 1.0 } else { clamp_factor(squares.1, limit).greater(min_turn_factor) };
    (linear * clamp_factor(squares.0, limit), angular * spin)
}

#[inline]
fn linear_acceleration(shared: &SharedWorld, body: &Body, inverse_mass: Vector) -> Vector {
    let gravity =
        Vector::select(inverse_mass.cmpgt(Vector::ZERO), shared.gravity * body.gravity_scale, Vector::ZERO);
    gravity + inverse_mass * body.force
}

/// A body as a job needs it: its inertia, its velocity, and the velocity that forces add in each substep.
#[inline(always)]
pub(super) fn load(
    shared: &SharedWorld,
    body: &Body,
    flags: BodyFlags,
    substep: Real,
) -> (Inertia<Real>, Twist<Real>, Twist<Real>) {
    if !body.body_type.is_dynamic() {
        let velocity = if body.sleeping || body.body_type.is_fixed() {
            Twist::ZERO
        } else {
            Twist::new(body.linvel, body.angvel)
        };
        return (Inertia::immovable(body.center_of_mass), velocity, Twist::ZERO);
    }
    let (inverse_mass, inverse_inertia) =
        (body.inverse_mass(), gyroscope::inverse_inertia(body, flags, shared.settings.dt));
    let (linvel, angvel) = capped(shared, body, body.linvel, body.angvel, 1.0);
    (
        Inertia::new(body.center_of_mass, inverse_mass, inverse_inertia),
        Twist::new(linvel, angvel),
        Twist::new(
            linear_acceleration(shared, body, inverse_mass) * substep,
            inverse_inertia * body.torque * substep,
        ),
    )
}

/// Corrects what `load` gave for a body's added mass.
#[cold]
pub(super) fn add_mass(
    added: &AddedMass,
    inertia: &mut Inertia<Real>,
    force_delta: &mut Twist<Real>,
    substep: Real,
) {
    let (linear_share, angular_share) = (1.0 / (1.0 + added.linear), 1.0 / (1.0 + added.angular));
    let ((linear, angular), (force, torque)) = (force_delta.parts(), added.wrench);
    let (inverse_mass, inverse_inertia) =
        (inertia.inverse_mass.vector(), math::AngMatrix(inertia.inverse_inertia.0));
    *force_delta = Twist::new(
        (linear + inverse_mass * force * substep) * linear_share,
        (angular + inverse_inertia * torque * substep) * angular_share,
    );
    inertia.inverse_mass = (inverse_mass * linear_share).into();
    inertia.inverse_inertia = inertia.inverse_inertia * angular_share;
}

/// Applies a job's result to a dynamic body: its velocity, its first-order displacement and its exact rotation.
///
/// # Safety
/// Nothing else may be using the body or its colliders.
#[inline(always)]
pub(super) unsafe fn move_solved(
    shared: &SharedWorld,
    slot: u32,
    velocity: &Twist<Real>,
    (shift, rotation): (&Twist<Real>, Rotation),
    is_jointed: bool,
    output: &mut StepOutput,
) {
    // SAFETY: passed on to the caller.
    let body = unsafe { shared.bodies.get_mut(slot as usize) }.as_mut().expect("a live body");
    // SAFETY: as above.
    unsafe { *shared.solved.get_mut(slot as usize) = true };
    let ((linvel, angvel), (shift, turn)) = (velocity.parts(), shift.parts());
    // Adding zero turns -0 into 0, the only way that other lanes could affect the result.
    let (linvel, angvel) = capped(shared, body, linvel + 0.0, angvel + 0.0, 1.0);
    let time = shared.settings.dt * if is_jointed { JOINTED_SPEED_FACTOR } else { 1.0 };
    let motion = Motion {
        linvel,
        angvel,
        shift: capped(shared, body, shift + 0.0, ANG_ZERO, time).0,
        turn: turn + 0.0,
    };
    let rotation = rotation_of(turn_of(rotation) + Coords::default()) * body.pose.rotation;
    // SAFETY: passed on to the caller.
    unsafe { finish(shared, slot, body, &motion, rotation, None, output) };
}

/// The part of a constrained body's change of velocity that gravity and applied forces account for.
#[inline]
fn external_delta(shared: &SharedWorld, body: &Body, change: Vector) -> Vector {
    let free = linear_acceleration(shared, body, body.inverse_mass()) * shared.settings.dt;
    free * (change.dot(free) * math::inverse_or_zero(free.length_squared())).greater(0.0).lesser(1.0)
}

/// Prefetches for a pass that is about to move the first of `slots`, and later every other for which `due` holds.
///
/// # Safety
/// Nothing else may be writing those bodies.
#[inline(always)]
pub(super) unsafe fn prefetch_ahead(shared: &SharedWorld, slots: &[u32], due: impl Fn(u32) -> bool) {
    if let Some(&far) = slots.get(2 * PREFETCH_DISTANCE).filter(|&&slot| due(slot)) {
        shared.prefetch_body(far);
    }
    if let Some(&near) = slots.get(PREFETCH_DISTANCE).filter(|&&slot| due(slot))
        // SAFETY: passed on to the caller.
        && let Some(&collider) = unsafe { shared.body(near) }.colliders.first()
    {
        shared.prefetch_collider(collider);
    }
}

/// Moves every body in `slots` that no job has moved, and clears the others' `solved` flags.
///
/// # Safety
/// Nothing else may be using the bodies or their colliders.
pub(super) unsafe fn move_all_unconstrained(shared: &SharedWorld, slots: &[u32], output: &mut StepOutput) {
    for (index, &slot) in slots.iter().enumerate() {
        // SAFETY: passed on to the caller.
        unsafe {
            if *shared.solved.get(slot as usize) {
                *shared.solved.get_mut(slot as usize) = false;
            } else {
                prefetch_ahead(shared, &slots[index..], |slot| !*shared.solved.get(slot as usize));
                move_unconstrained(shared, slot, output);
            }
        }
    }
}

/// Moves an awake body that no constraint acts on, in one go but exactly as far as substeps would take it.
///
/// # Safety
/// Nothing else may be using the body or its colliders.
#[inline(always)]
unsafe fn move_unconstrained(shared: &SharedWorld, slot: u32, output: &mut StepOutput) {
    // SAFETY: passed on to the caller.
    let body = unsafe { shared.bodies.get_mut(slot as usize) }.as_mut().expect("a live body");
    let dt = shared.settings.dt;
    let mut motion =
        Motion { linvel: body.linvel, angvel: body.angvel, shift: body.linvel * dt, turn: body.angvel * dt };
    let (mut tumble, mut free_delta) = (None, Vector::ZERO);
    if body.body_type.is_dynamic() {
        let substeps =
            (shared.settings.num_solver_iterations + body.additional_solver_iterations as usize) as Real;
        let travel_time = dt * (substeps + 1.0) / (2.0 * substeps);
        let delta = linear_acceleration(shared, body, body.inverse_mass()) * dt;
        (motion.linvel, motion.shift) = (motion.linvel + delta, motion.shift + delta * travel_time);
        free_delta = delta;
        if body.torque != ANG_ZERO {
            let delta = body.inverse_inertia() * body.torque * dt;
            (motion.angvel, motion.turn) = (motion.angvel + delta, motion.turn + delta * travel_time);
        }
        motion = motion.capped(shared, body);
        if motion.turn != ANG_ZERO {
            tumble = gyroscope::tumble(body, body.pose.rotation, motion.turn / dt, dt);
        }
    }
    let rotation = if let Some(tumble) = tumble {
        let rotation = tumble.free_rotation();
        motion.angvel += tumble.spin(rotation) - motion.turn / dt;
        rotation
    } else {
        math::rotation_by(motion.turn) * body.pose.rotation
    };
    // SAFETY: passed on to the caller.
    unsafe { finish(shared, slot, body, &motion, rotation, Some(free_delta), output) };
}

impl Motion {
    #[inline(always)]
    fn capped(self, shared: &SharedWorld, body: &Body) -> Self {
        let (linvel, angvel) = capped(shared, body, self.linvel, self.angvel, 1.0);
        let (shift, turn) = capped(shared, body, self.shift, self.turn, shared.settings.dt);
        Self { linvel, angvel, shift, turn }
    }
}

/// `free_delta` is the velocity that an unconstrained body gained from forces, or `None` for a constrained body.
///
/// # Safety
/// Nothing else may be using the body's colliders, its CCD sweep or its sleep timer.
#[inline(always)]
unsafe fn finish(
    shared: &SharedWorld,
    slot: u32,
    body: &mut Body,
    motion: &Motion,
    rotation: Rotation,
    free_delta: Option<Vector>,
    output: &mut StepOutput,
) {
    let local_com = body.mass_properties.local_com;
    let (pose, center) = if body.body_type == BodyType::KinematicPositionBased {
        (body.target, body.target * local_com)
    } else if motion.turn == ANG_ZERO {
        // Exact, so that a body at rest keeps its pose bit for bit.
        let pose = Pose::from_parts(body.pose.translation + motion.shift, body.pose.rotation);
        (pose, pose * local_com)
    } else {
        let (center, rotation) = (body.center_of_mass + motion.shift, rotation.normalize());
        (Pose::from_parts(center - rotation * local_com, rotation), center)
    };
    // SAFETY: passed on to the caller.
    unsafe { arrive(shared, slot, body, motion, (pose, center), free_delta, output) };
}

/// Applies a mechanism's result to one of its bodies.
///
/// # Safety
/// Nothing else may be using the body or its colliders.
pub(super) unsafe fn move_to(
    shared: &SharedWorld,
    slot: u32,
    pose: Pose,
    velocity: &Twist<Real>,
    output: &mut StepOutput,
) {
    // SAFETY: passed on to the caller.
    let body = unsafe { shared.bodies.get_mut(slot as usize) }.as_mut().expect("a live body");
    let ((linvel, angvel), center) = (velocity.parts(), pose * body.mass_properties.local_com);
    let motion =
        Motion { linvel, angvel, shift: center - body.center_of_mass, turn: angvel * shared.settings.dt };
    // SAFETY: as above.
    unsafe {
        *shared.solved.get_mut(slot as usize) = true;
        arrive(shared, slot, body, &motion, (pose, center), None, output);
    }
}

/// Puts a body at the end of its motion, with its centre of mass at `center`.
///
/// # Safety
/// As for `finish`.
#[inline(always)]
unsafe fn arrive(
    shared: &SharedWorld,
    slot: u32,
    body: &mut Body,
    motion: &Motion,
    (pose, center): (Pose, Vector),
    free_delta: Option<Vector>,
    output: &mut StepOutput,
) {
    let dt = shared.settings.dt;
    // SAFETY: passed on to the caller.
    unsafe { shared.sweeps.start(slot, body) };
    body.ccd_active = false;
    let change = motion.linvel - body.linvel;
    let spin: Real = math::ang_to_array(motion.angvel).iter().sum();
    let turn: Real = turn_of(pose.rotation).0.iter().sum();
    if !((pose.translation * 0.0 + motion.linvel * 0.0).element_sum() + spin * 0.0 + turn).is_finite() {
        return output.non_finite.push(slot);
    }
    (body.pose, body.center_of_mass) = (pose, center);
    if body.body_type.is_dynamic() {
        let kept = |damping: Real| if damping == 0.0 { 1.0 } else { 1.0 / (1.0 + dt * damping) };
        body.linvel = motion.linvel * kept(body.linear_damping);
        body.angvel = motion.angvel * kept(body.angular_damping);
    }

    // SAFETY: passed on to the caller.
    unsafe {
        shared.sleep_timers.advance(
            slot,
            body,
            (motion.shift, motion.turn),
            free_delta.is_some(),
            shared.settings,
        )
    };

    for &slot in &body.colliders {
        // SAFETY: passed on to the caller.
        let collider = unsafe { shared.colliders.get_mut(slot as usize) }.as_mut().expect("a live collider");
        collider.pose = collider.pose_on(&pose);
        body.ccd_active |=
            output.sweep_notes.note((slot, collider), body, (motion.shift, motion.turn), shared.settings);
        if !shared.margins.fits(collider) {
            collider.fat_bounds = shared.margins.fatten(collider, body.linvel);
            output.enlarged.push(slot);
        }
    }
    if body.ccd_active {
        let delta = free_delta.unwrap_or_else(|| external_delta(shared, body, change));
        // SAFETY: passed on to the caller.
        unsafe { shared.sweeps.record_fast_motion(slot, motion.turn, delta) };
    }
}

//! What happens to one body in a step apart from its contacts: forces, caps, damping, its new pose, its
//! colliders' new poses, and its wait for sleep.

use super::record::{Inertia, Twist};
use super::{LEAD, Shared, gyroscope};
use crate::body::{Body, BodyType};
use crate::ccd;
use crate::math::coords::turn_of;
use crate::math::lanes::cold_path;
use crate::math::real::PI;
use crate::math::{self, ANG_ZERO, AngVector, Pose, Real, Rotation, Vector};
use crate::settings::Settings;

/// The most that a body may turn in one step, in radians, unless it allows fast rotation.
const MOST_TURN: Real = PI / 4.0;
/// A calm body's farthest point is slower than this, in length units a second.
const CALM_SPEED: Real = 0.1;
/// And its spin is below this, in radians a second.
const CALM_SPIN: Real = PI / 2.0;

/// What the calling thread must see to afterwards.
#[derive(Default)]
pub(super) struct Aftermath {
    /// Colliders that have a new listed box.
    pub outgrown: Vec<u32>,
    /// Bodies whose motion was not finite.
    pub broken: Vec<u32>,
    pub travels: ccd::Notes,
}

/// The fastest that a body may move and spin.
pub(super) struct Caps {
    speed: Real,
    spin: Real,
}

impl Caps {
    pub fn new(settings: &Settings) -> Self {
        Self {
            speed: settings.normalized_max_linear_velocity * settings.length_unit,
            spin: MOST_TURN / settings.dt,
        }
    }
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
fn shrinkage(length_squared: Real, limit: Real) -> Real {
    if length_squared > limit * limit { limit / length_squared.sqrt() } else { 1.0 }
}

/// Caps a velocity if `time` is 1, or a displacement over `time`.
#[inline(always)]
fn capped(
    shared: &Shared,
    body: &Body,
    linear: Vector,
    angular: AngVector,
    time: Real,
) -> (Vector, AngVector) {
    let (speed, spin) = (shared.caps.speed * time, shared.caps.spin * time);
    let squares = (linear.length_squared(), math::ang_dot(angular, angular));
    if (squares.0 <= speed * speed) & (squares.1 <= spin * spin) {
        return (linear, angular);
    }
    cold_path();
    let spin = if body.allow_fast_rotation { Real::INFINITY } else { spin };
    (linear * shrinkage(squares.0, speed), angular * shrinkage(squares.1, spin))
}

#[inline]
fn linear_acceleration(shared: &Shared, body: &Body, inverse_mass: Vector) -> Vector {
    let gravity =
        Vector::select(inverse_mass.cmpgt(Vector::ZERO), shared.gravity * body.gravity_scale, Vector::ZERO);
    gravity + inverse_mass * body.force
}

/// A body as a job needs it: its inertia, its velocity, and what each substep adds to that.
#[inline(always)]
pub(super) fn load(shared: &Shared, body: &Body, substep: Real) -> (Inertia<Real>, Twist<Real>, Twist<Real>) {
    if !body.body_type.is_dynamic() {
        let velocity = if body.sleeping || body.body_type.is_fixed() {
            Twist::ZERO
        } else {
            Twist::new(body.linvel, body.angvel)
        };
        return (Inertia::immovable(body.center_of_mass), velocity, Twist::ZERO);
    }
    let (inverse_mass, inverse_inertia) = (body.inverse_mass(), body.inverse_inertia());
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

/// Moves a dynamic body as its job found. `exact_turn` is known for a jointed body.
///
/// # Safety
/// Nothing else may be using the body or its colliders.
#[inline(always)]
pub(super) unsafe fn move_solved(
    shared: &Shared,
    slot: u32,
    velocity: &Twist<Real>,
    shift: &Twist<Real>,
    exact_turn: Option<Rotation>,
    on_tree: bool,
    aftermath: &mut Aftermath,
) {
    // SAFETY: passed on to the caller.
    let body = unsafe { shared.bodies.get_mut(slot as usize) }.as_mut().expect("a live body");
    // SAFETY: as above.
    unsafe { *shared.solved.get_mut(slot as usize) = true };
    let ((linvel, angvel), (shift, turn)) = (velocity.parts(), shift.parts());
    // Adding zero turns -0 into 0, the one trace that other lanes could leave.
    let motion = Motion { linvel: linvel + 0.0, angvel: angvel + 0.0, shift: shift + 0.0, turn: turn + 0.0 };
    let mut motion = motion.capped(shared, body);
    if on_tree {
        // Capping how far the tip of a whip has turned would tear it off.
        motion.turn = turn;
    }
    let rotation =
        exact_turn.filter(|_| motion.turn == turn).unwrap_or_else(|| math::rotation_by(motion.turn))
            * body.pose.rotation;
    if let Some(tumble) = gyroscope::tumble(body, rotation, motion.angvel, shared.settings.dt) {
        motion.angvel = tumble.spin(rotation);
    }
    // SAFETY: passed on to the caller.
    unsafe { finish(shared, slot, body, &motion, rotation, Vector::ZERO, aftermath) };
}

/// Prefetches for a pass that is about to move the first of `slots`, and then those of the others that are `due`.
///
/// # Safety
/// Nothing else may be writing those bodies.
#[inline(always)]
pub(super) unsafe fn look_ahead(shared: &Shared, slots: &[u32], due: impl Fn(u32) -> bool) {
    if let Some(&far) = slots.get(2 * LEAD).filter(|&&slot| due(slot)) {
        shared.expect_body(far);
    }
    if let Some(&near) = slots.get(LEAD).filter(|&&slot| due(slot))
        // SAFETY: passed on to the caller.
        && let Some(&collider) = unsafe { shared.body(near) }.colliders.first()
    {
        shared.expect_collider(collider);
    }
}

/// Moves those of these awake bodies that no group has moved.
///
/// # Safety
/// Nothing else may be using the bodies or their colliders.
pub(super) unsafe fn move_all_loose(shared: &Shared, slots: &[u32], aftermath: &mut Aftermath) {
    for (place, &slot) in slots.iter().enumerate() {
        // SAFETY: passed on to the caller.
        unsafe {
            if *shared.solved.get(slot as usize) {
                *shared.solved.get_mut(slot as usize) = false;
            } else {
                look_ahead(shared, &slots[place..], |slot| !*shared.solved.get(slot as usize));
                move_loose(shared, slot, aftermath);
            }
        }
    }
}

/// Moves an awake body that no contact acts on, in one go but exactly as far as substeps would take it.
///
/// # Safety
/// Nothing else may be using the body or its colliders.
#[inline(always)]
unsafe fn move_loose(shared: &Shared, slot: u32, aftermath: &mut Aftermath) {
    // SAFETY: passed on to the caller.
    let body = unsafe { shared.bodies.get_mut(slot as usize) }.as_mut().expect("a live body");
    let dt = shared.settings.dt;
    let mut motion =
        Motion { linvel: body.linvel, angvel: body.angvel, shift: body.linvel * dt, turn: body.angvel * dt };
    let (mut tumble, mut free_gain) = (None, Vector::ZERO);
    if body.body_type.is_dynamic() {
        let substeps =
            (shared.settings.num_solver_iterations + body.additional_solver_iterations as usize) as Real;
        let travel_time = dt * (substeps + 1.0) / (2.0 * substeps);
        let gain = linear_acceleration(shared, body, body.inverse_mass()) * dt;
        (motion.linvel, motion.shift) = (motion.linvel + gain, motion.shift + gain * travel_time);
        free_gain = gain;
        if body.torque != ANG_ZERO {
            let gain = body.inverse_inertia() * body.torque * dt;
            (motion.angvel, motion.turn) = (motion.angvel + gain, motion.turn + gain * travel_time);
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
    unsafe { finish(shared, slot, body, &motion, rotation, free_gain, aftermath) };
}

impl Motion {
    #[inline(always)]
    fn capped(self, shared: &Shared, body: &Body) -> Self {
        let (linvel, angvel) = capped(shared, body, self.linvel, self.angvel, 1.0);
        let (shift, turn) = capped(shared, body, self.shift, self.turn, shared.settings.dt);
        Self { linvel, angvel, shift, turn }
    }

    /// Being pushed out of an overlap counts as moving, though it leaves no velocity.
    #[inline]
    fn is_calm(&self, shared: &Shared, body: &Body) -> bool {
        if !body.can_sleep || !body.body_type.is_dynamic() {
            return body.can_sleep && !body.is_moving();
        }
        let limit = CALM_SPEED * shared.settings.length_unit;
        if body.linvel.length_squared() >= limit * limit {
            return false;
        }
        let size = |angular: AngVector| math::ang_dot(angular, angular).sqrt();
        let spin = size(body.angvel);
        spin < CALM_SPIN
            && body.linvel.length() + spin * body.reach < limit
            && self.shift.length() + size(self.turn) * body.reach < limit * shared.settings.dt
    }
}

/// `free_gain` is the velocity that the body gained with nothing in its way.
///
/// # Safety
/// Nothing else may be using the body's colliders, its trail or its calm time.
#[inline(always)]
unsafe fn finish(
    shared: &Shared,
    slot: u32,
    body: &mut Body,
    motion: &Motion,
    rotation: Rotation,
    free_gain: Vector,
    aftermath: &mut Aftermath,
) {
    let dt = shared.settings.dt;
    // SAFETY: passed on to the caller.
    unsafe { shared.trails.start(slot, body) };
    body.ccd_active = false;
    let local_com = body.mass_properties.local_com;
    let (pose, center) = if body.body_type == BodyType::KinematicPositionBased {
        (body.target, body.target * local_com)
    } else if motion.turn == ANG_ZERO {
        // Exact, so that a body at rest keeps its very bits.
        let pose = Pose::from_parts(body.pose.translation + motion.shift, body.pose.rotation);
        (pose, pose * local_com)
    } else {
        let (center, rotation) = (body.center_of_mass + motion.shift, rotation.normalize());
        (Pose::from_parts(center - rotation * local_com, rotation), center)
    };
    let spin: Real = math::ang_to_array(motion.angvel).iter().sum();
    let turn: Real = turn_of(pose.rotation).0.iter().sum();
    if !((pose.translation * 0.0 + motion.linvel * 0.0).element_sum() + spin * 0.0 + turn).is_finite() {
        return aftermath.broken.push(slot);
    }
    (body.pose, body.center_of_mass) = (pose, center);
    if body.body_type.is_dynamic() {
        let kept = |damping: Real| if damping == 0.0 { 1.0 } else { 1.0 / (1.0 + dt * damping) };
        body.linvel = motion.linvel * kept(body.linear_damping);
        body.angvel = motion.angvel * kept(body.angular_damping);
    }

    // SAFETY: passed on to the caller.
    let calm_time = unsafe { shared.calm_times.get_mut(slot as usize) };
    *calm_time = if motion.is_calm(shared, body) { *calm_time + dt } else { 0.0 };

    for &slot in &body.colliders {
        // SAFETY: passed on to the caller.
        let collider = unsafe { shared.colliders.get_mut(slot as usize) }.as_mut().expect("a live collider");
        collider.pose = collider.pose_on(&pose);
        body.ccd_active |=
            aftermath.travels.note((slot, collider), body, (motion.shift, motion.turn), shared.settings);
        if !shared.margins.fits(collider) {
            collider.fat_bounds = shared.margins.fatten(collider, body.linvel);
            aftermath.outgrown.push(slot);
        }
    }
    if body.ccd_active {
        // SAFETY: passed on to the caller.
        unsafe { shared.trails.flight(slot, motion.turn, free_gain) };
    }
}

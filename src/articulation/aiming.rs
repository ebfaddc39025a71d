//! Working out what each rotation drive aims at in the next move.

use std::f64::consts::TAU;

use glamx::{DMat3, DQuat, DVec3};

use super::{SPATIAL_AXES, lift_angular, lift_rotation, lower_angular, lower_rotation, turn_angle, turn_by};
use crate::joint::{ANGULAR_AXES, DriveGoal, Joint, Limit, angles, axes_of};
use crate::math::coords::{Angular, Coords, turn_of};
use crate::math::{self, ANG_DIM, DIM, Extremes, Real, Rotation};

/// Clamping one axis's own angle changes the others', so several limited axes take this many rounds.
const CLAMPING_ROUNDS: usize = 6;
const MAX_JACOBI_SWEEPS: usize = 6;

fn unit(axis: usize) -> DVec3 {
    DVec3::AXES[SPATIAL_AXES[axis] - 3]
}

/// The twist about an axis, as a limit measures it. The quaternion's sign tells turns apart.
fn twist(rotation: DQuat, axis: usize) -> f64 {
    2.0 * libm::atan2(rotation.xyz().dot(unit(axis)), rotation.w)
}

/// `angle` plus the whole turns that bring it nearest to `near`.
fn nearest_turn(angle: f64, near: f64) -> f64 {
    angle + ((near - angle) / TAU).round() * TAU
}

/// How far `value` must move to be within `limit`.
fn shortfall(limit: Limit, value: f64) -> f64 {
    value.greater(limit.min as f64).lesser(limit.max as f64) - value
}

/// A rotation near `target` that the joint's locks and limits allow. Otherwise a hard drive would fight them.
fn allowed(joint: &Joint, target: Rotation) -> DQuat {
    let (axes, limits, mut target) = (joint.axes(), &joint.drives().limits, lift_rotation(target));
    let (locked, cone) = (axes.locked & ANGULAR_AXES, axes.coupled & ANGULAR_AXES);
    if locked.count_ones() == 2 {
        let axis = (ANGULAR_AXES & !locked).trailing_zeros() as usize;
        target = turn_by(unit(axis) * twist(target, axis));
    }
    let bounded = joint.limited_angles() | if locked.count_ones() == 1 { locked } else { 0 };
    for _ in 0..if bounded.count_ones() > 1 { CLAMPING_ROUNDS } else { 1 } {
        for axis in axes_of(bounded) {
            let limit = if locked >> axis & 1 != 0 { Limit { min: 0.0, max: 0.0 } } else { limits[axis] };
            if let Some(middle) = limit.narrow_middle() {
                let angle = nearest_turn(twist(target, axis), middle as f64);
                target *= turn_by(unit(axis) * shortfall(limit, angle));
            }
        }
    }
    if axes.limited & cone != 0 {
        let swing = match axes_of(ANGULAR_AXES & !cone).next().map(unit) {
            None => turn_angle(target),
            Some(third) => {
                let (hinge, cosine) = (third.cross(target * third), third.dot(target * third));
                hinge.normalize_or(third.any_orthonormal_vector()) * libm::atan2(hinge.length(), cosine)
            }
        };
        let back = shortfall(limits[cone.trailing_zeros() as usize], swing.length());
        target = turn_by(swing.normalize_or_zero() * back) * target;
    }
    target
}

/// The rotation vector from `present` to `target`, in frame 2. It takes the long way if a limit bars the short one.
fn way_to(joint: &Joint, present: DQuat, target: DQuat) -> DVec3 {
    let short = turn_angle(present.conjugate() * target);
    let Some(axis) = axes_of(joint.limited_angles()).next() else { return short };
    let (limit, from) = (joint.drives().limits[axis], twist(present, axis));
    let now = nearest_turn(from, limit.narrow_middle().unwrap_or(joint.angles[axis - DIM]) as f64);
    let to = twist(if present.dot(target) < 0.0 { -target } else { target }, axis);
    let change = 2.0 * nearest_turn((to - from) / 2.0, 0.0);
    let [near, far] = [change, change - TAU.copysign(change)].map(|own| shortfall(limit, now + own).abs());
    if far + 1e-6 < near { short - short.normalize_or_zero() * TAU } else { short }
}

/// The principal axes of `inertia` among the directions in which the joint is free to turn, by Jacobi's method.
fn principal_axes(locked: u8, frames: [Rotation; 2], inertia: &DMat3) -> [DVec3; ANG_DIM] {
    let (mut held, count) = ([Coords::zero(); ANG_DIM], locked.count_ones() as usize);
    if locked != 0 {
        angles::locks::<Real>(&frames.map(turn_of), locked >> DIM, &mut held, &mut [0.0; ANG_DIM]);
    }
    let mut axes =
        angles::complement(&held[..count]).map(|axis| lift_angular(math::ang_from_array(axis.resized().0)));
    for _ in 0..MAX_JACOBI_SWEEPS {
        let mut has_turned = false;
        for (i, j) in [(0, 1), (0, 2), (1, 2)].into_iter().filter(|pair| pair.1 < ANG_DIM - count) {
            let (a, b) = (axes[i], axes[j]);
            let (first, second, product) = (a.dot(*inertia * a), b.dot(*inertia * b), a.dot(*inertia * b));
            if product * product > 1e-8 * first * second {
                let ratio = (second - first) / (2.0 * product);
                let tangent = 1.0_f64.copysign(ratio) / (ratio.abs() + (ratio * ratio + 1.0).sqrt());
                let cosine = 1.0 / (tangent * tangent + 1.0).sqrt();
                (axes[i], axes[j], has_turned) =
                    ((a - b * tangent) * cosine, (b + a * tangent) * cosine, true);
            }
        }
        if !has_turned {
            break;
        }
    }
    axes
}

/// The next move of the solver, and the time from its start to the end of the step.
#[derive(Clone, Copy)]
pub struct MoveTimes {
    pub duration: Real,
    pub left: Real,
}

/// Sets the drive's goal, and moves its present target on. `frames` and the limb's `inertia` are in the world's frame.
pub(super) fn aim(joint: &mut Joint, frames: [Rotation; 2], inertia: &DMat3, times: MoveTimes) {
    let mut state = joint.drives().rotation;
    let (before, mut after) = (state.present_target, state.drive.target);
    if times.duration < times.left && after != before {
        let turn = math::rotation_angle(after * before.inverse()) * (times.duration / times.left);
        after = (math::rotation_by(turn) * before).normalize();
    }
    let [first, second] = frames.map(lift_rotation);
    let (present, target) = (first.conjugate() * second, allowed(joint, after));
    let mut velocity = DVec3::ZERO;
    if after != before && state.drive.has_target() {
        velocity = turn_angle(target * allowed(joint, before).conjugate()) / times.duration as f64;
    }
    let axes = principal_axes(joint.desc.locked & ANGULAR_AXES, frames, inertia);
    let lowered = |value: DVec3| -> Angular<Real> { Coords(math::ang_to_array(lower_angular(value))) };
    state.present_target = after;
    state.inertias = axes.map(|axis| axis.dot(*inertia * axis).greater(0.0).lesser(1e30) as Real);
    state.goal = DriveGoal {
        target: turn_of(lower_rotation(target)),
        initial_error: lowered(way_to(joint, present, target)),
        velocity: lowered(present.conjugate() * velocity),
        axes: axes.map(|axis| lowered(second.conjugate() * axis)),
    };
    joint.drives_mut().expect("a driven joint").rotation = state;
}

//! Unwrapped angles. Poses give an angle only up to whole turns, and `Joint::angles` picks the turn.
//!
//! Teleports and new frames leave `Joint::angles` alone. Turning an assembly one body at a time passes through
//! arbitrary angles, and following those could add a turn.

use std::array;
use std::f64::consts::TAU;

use super::{ANGULAR_AXES, DOF, Joint, JointId, Joints, LINEAR_AXES, Limit, angles, axes_of};
use crate::arena::Arena;
use crate::articulation::PerAxis;
use crate::body::Body;
use crate::math::coords::turn_of;
use crate::math::real::PI;
use crate::math::{ANG_DIM, DIM, Real, Rotation};

const TURN: Real = 2.0 * PI;

/// How many whole turns bring `measured` nearest to `known`.
#[inline]
pub fn whole_turns(measured: Real, known: Real) -> Real {
    ((known - measured) / TURN).round()
}

/// `measured` plus the whole turns that bring it nearest to `known`, unless that overflows.
#[inline]
pub fn unwrapped(measured: Real, known: Real) -> Real {
    if (known - measured).abs() < 3.0 {
        return measured + 0.0;
    }
    let angle = measured + whole_turns(measured, known) * TURN;
    if angle.is_finite() { angle } else { measured }
}

/// As `unwrapped`, in double precision. So gears mesh as finely after many turns as at first.
#[inline]
pub fn unwrapped_finely(measured: Real, known: Real) -> f64 {
    let (measured, known) = (measured as f64, known as f64);
    if (known - measured).abs() < 3.0 {
        return measured + 0.0;
    }
    let angle = measured + ((known - measured) / TAU).round() * TAU;
    if angle.is_finite() { angle } else { measured }
}

impl Limit {
    /// The middle of a range of angles that is narrower than a turn.
    pub fn narrow_middle(self) -> Option<Real> {
        let half_width = self.max / 2.0 - self.min / 2.0;
        (half_width < PI).then_some(self.min + half_width)
    }
}

impl Joint {
    /// The angular axes that have a limit on their own angle.
    pub fn limited_angles(&self) -> u8 {
        let axes = self.axes();
        axes.limited & !axes.coupled & ANGULAR_AXES
    }

    /// The angular axes whose whole turns are counted: any with a limit, motor or dynamics on its own angle, and
    /// the single free angular axis of a hinge or of a multibody joint.
    #[inline]
    pub fn counted_axes(&self, is_link: bool) -> u8 {
        let axes = self.axes();
        let free = ANGULAR_AXES & !axes.locked;
        if free.count_ones() == 1 && (is_link || axes.locked & LINEAR_AXES == LINEAR_AXES) {
            return free;
        }
        free & (axes.limited & !axes.coupled
            | axes.motorized & !axes.motor_coupled()
            | axes.passive
            | axes.loaded)
    }
}

impl Joints {
    /// Each angular axis's own angle, within half a turn of zero. For a multibody joint with a dynamic child they
    /// come from the joint's coordinates, since the next step snaps the child back to those.
    pub fn measured_angles(&self, bodies: &Arena<Body>, id: JointId) -> [Real; ANG_DIM] {
        let joint = &self[id];
        let frames = if id.is_link() && bodies[joint.bodies[1]].body_type.is_dynamic() {
            [Rotation::IDENTITY, self.links[id.slot()].offset.rotation]
        } else {
            [0, 1].map(|side| joint.frame(bodies, side).rotation)
        };
        array::from_fn(|i| angles::coordinate::<Real>(&frames.map(turn_of), i, 0).1)
    }

    /// Brings the angles of `axes` up to date. If an axis's limits span less than a turn, its angle is unwrapped to
    /// lie inside them, or else as near as possible.
    pub(crate) fn fit_angles_to_limits(&mut self, bodies: &Arena<Body>, id: JointId, axes: u8) {
        if axes == 0 {
            return;
        }
        let measured = self.measured_angles(bodies, id);
        let joint = &mut self[id];
        for axis in axes_of(axes) {
            let is_limited = joint.limited_angles() >> axis & 1 != 0;
            let middle = joint.drives().limits[axis].narrow_middle().filter(|_| is_limited);
            let angle = &mut joint.angles[axis - DIM];
            *angle = unwrapped(measured[axis - DIM], middle.unwrap_or(*angle));
        }
    }

    /// Initialises a new joint's unwrapped angles.
    pub(crate) fn start_angles(&mut self, bodies: &Arena<Body>, id: JointId) {
        self.fit_angles_to_limits(bodies, id, self[id].counted_axes(id.is_link()));
    }

    /// Adds to a multibody joint's coordinates, whole turns included.
    pub(crate) fn displace(&mut self, bodies: &Arena<Body>, id: JointId, displacement: PerAxis) {
        let before = self.measured_angles(bodies, id);
        let link = &mut self.links[id.slot()];
        link.set_offset(link.coordinates().displaced(displacement).offset);
        if !bodies[link.child()].body_type.is_dynamic() || displacement[DIM..DOF] == [0.0; ANG_DIM] {
            return;
        }
        let after = self.measured_angles(bodies, id);
        let joint = &mut self[id];
        for i in axes_of(joint.counted_axes(true)).map(|axis| axis - DIM) {
            joint.angles[i] =
                unwrapped(after[i], unwrapped(before[i], joint.angles[i]) + displacement[DIM + i]);
        }
    }
}

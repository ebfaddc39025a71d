//! Conversion between a multibody joint's coordinates and its bodies' poses and velocities.
//!
//! A rotation is within its locks when its axis has no part along a locked one. With two free angular axes that
//! makes the joint a swing without twist, which acts as a constant-velocity joint.

use std::array;

use crate::arena::Arena;
use crate::body::Body;
use crate::joint::{DOF, LINEAR_AXES, Link, axes_of};
use crate::math::{self, ANG_DIM, AngVector, DIM, Pose, Real, Rotation, Vector};

/// One number for each of a joint's axes.
pub type PerAxis = [Real; DOF];

pub fn per_axis(linear: Vector, angular: AngVector) -> PerAxis {
    array::from_fn(|axis| if axis < DIM { linear[axis] } else { math::ang_to_array(angular)[axis - DIM] })
}

pub fn linear_and_angular(values: PerAxis) -> (Vector, AngVector) {
    (Vector::from_slice(&values), math::ang_from_array(array::from_fn(|axis| values[DIM + axis])))
}

#[derive(Clone, Copy)]
pub struct Coordinates {
    /// Frame 2 in frame 1.
    pub offset: Pose,
    pub locked: u8,
}

impl Coordinates {
    /// The nearest offset that has nothing along the locked axes.
    #[inline]
    pub fn within_locks(self) -> Pose {
        let mut translation = self.offset.translation;
        axes_of(self.locked & LINEAR_AXES).for_each(|axis| translation[axis] = 0.0);
        Pose::from_parts(translation, math::without_axes(self.offset.rotation, self.locked >> DIM))
    }

    fn turns_freely(self) -> bool {
        ANG_DIM > 1 && self.locked >> DIM == 0
    }

    /// The frame, within frame 1, about whose axes angular rates are measured. A swing has spin only about
    /// the free axes of the frame halfway through it.
    pub fn spin_frame(self) -> Rotation {
        let swings = ANG_DIM > 1 && (self.locked >> DIM).count_ones() == 1;
        if swings {
            math::rotation_by(math::rotation_angle(self.offset.rotation) * 0.5)
        } else {
            Rotation::IDENTITY
        }
    }

    pub fn displaced(self, displacement: PerAxis) -> Self {
        if displacement == [0.0; DOF] {
            return self;
        }
        let (shift, turn) = linear_and_angular(displacement);
        let rotation = if self.turns_freely() {
            math::rotation_by(turn) * self.offset.rotation
        } else {
            math::rotation_by(turn + math::rotation_angle(self.offset.rotation))
        };
        let moved = Self { offset: Pose::from_parts(self.offset.translation + shift, rotation), ..self };
        Self { offset: moved.within_locks(), ..self }
    }

    /// The single displacement that equals `first` followed by `second`.
    pub fn combined(self, first: PerAxis, second: PerAxis) -> PerAxis {
        let [(shift1, turn1), (shift2, turn2)] = [first, second].map(linear_and_angular);
        let turn = if self.turns_freely() {
            math::rotation_angle(math::rotation_by(turn2) * math::rotation_by(turn1))
        } else {
            turn1 + turn2
        };
        per_axis(shift1 + shift2, turn)
    }
}

#[inline]
fn under(parent: &Pose, relative: &Pose) -> Pose {
    let pose = *parent * *relative;
    Pose::from_parts(pose.translation, pose.rotation.normalize())
}

impl Link {
    #[inline]
    pub fn parent(&self) -> u32 {
        self.joint.bodies[0]
    }

    #[inline]
    pub fn child(&self) -> u32 {
        self.joint.bodies[1]
    }

    #[inline]
    pub fn coordinates(&self) -> Coordinates {
        Coordinates { offset: self.offset, locked: self.joint.desc.locked }
    }

    /// Whether its coordinates decide where the child is. A child that is not dynamic moves independently of the joint.
    #[inline]
    pub fn carries(&self, bodies: &Arena<Body>) -> bool {
        let child = &bodies[self.child()];
        self.joint.desc.enabled
            && child.enabled
            && child.body_type.is_dynamic()
            && bodies[self.parent()].enabled
    }

    /// Where its coordinates put the child.
    #[inline]
    pub fn child_pose(&self, bodies: &Arena<Body>) -> Pose {
        self.pose_under(&bodies[self.parent()].pose)
    }

    /// Where its coordinates put the child, if the parent has this pose.
    #[inline]
    pub fn pose_under(&self, parent: &Pose) -> Pose {
        under(parent, &self.relative_pose())
    }

    /// The child's pose in the parent's frame.
    #[inline]
    pub fn relative_pose(&self) -> Pose {
        let [frame1, frame2] = self.joint.desc.frames;
        frame1 * self.offset * frame2.inverse()
    }

    #[inline]
    pub(crate) fn set_offset(&mut self, offset: Pose) {
        (self.offset, self.placement) = (offset, None);
    }

    /// As `pose_under`, given the present `relative_pose`. Remembers the result.
    #[inline]
    pub(crate) fn place_under(&mut self, parent: &Pose, relative: &Pose) -> Pose {
        let pose = under(parent, relative);
        self.placement = Some([*parent, pose]);
        pose
    }

    /// Whether both bodies are still where `place_under` last had them.
    #[inline]
    pub fn is_known_in_place(&self, bodies: &Arena<Body>) -> bool {
        let holds = |[parent, child]: &[Pose; 2]| {
            *parent == bodies[self.parent()].pose && *child == bodies[self.child()].pose
        };
        let is_in_place = self.placement.as_ref().is_some_and(holds);
        debug_assert!(!is_in_place || self.child_pose(bodies) == bodies[self.child()].pose);
        is_in_place
    }

    /// Takes its free coordinates from where the bodies are, unless they overflow.
    #[inline]
    pub(crate) fn measure(&mut self, bodies: &Arena<Body>) {
        let offset = self.joint.frame(bodies, 0).inv_mul(&self.joint.frame(bodies, 1));
        let offset = Coordinates { offset, ..self.coordinates() }.within_locks();
        if offset.is_finite() {
            self.set_offset(offset);
        }
    }

    /// The child's anchor, and the frames of linear and of angular rates, in the world.
    fn rate_frames(&self, bodies: &Arena<Body>) -> (Vector, Rotation, Rotation) {
        let frame = self.joint.frame(bodies, 0).rotation;
        (self.joint.frame(bodies, 1).translation, frame, frame * self.coordinates().spin_frame())
    }

    /// The joint velocities: the child's motion relative to the parent. A locked axis has a non-zero rate only
    /// between an edit and the next step.
    pub fn rates(&self, bodies: &Arena<Body>) -> PerAxis {
        let [parent, child] = self.joint.bodies.map(|slot| &bodies[slot]);
        let (anchor, linear, angular) = self.rate_frames(bodies);
        per_axis(
            linear.inverse() * (child.velocity_at_point(anchor) - parent.velocity_at_point(anchor)),
            math::rotate_angular(angular.inverse(), child.angvel - parent.angvel),
        )
    }

    /// Gives the child the velocity that has these rates, unless it overflows.
    pub(crate) fn set_rates(&self, bodies: &mut Arena<Body>, rates: PerAxis) {
        let ((anchor, linear, angular), (slide, spin)) =
            (self.rate_frames(bodies), linear_and_angular(rates));
        let parent = &bodies[self.parent()];
        let at_anchor = parent.velocity_at_point(anchor) + linear * slide;
        let angvel = parent.angvel + math::rotate_angular(angular, spin);
        let child = &mut bodies[self.child()];
        let linvel = at_anchor + math::spin_cross(angvel, child.center_of_mass - anchor);
        if linvel.is_finite() && angvel.is_finite() {
            (child.linvel, child.angvel) = (linvel, angvel);
        }
    }
}

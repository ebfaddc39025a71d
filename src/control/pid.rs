//! Controllers that give the change of velocity which takes a body towards a target.

use bitflags::bitflags;

use crate::body::Body;
use crate::error::{self, Error, Result};
use crate::math::{self, ANG_DIM, AngVector, DIM, Pose, Real, Vector};

const AXES: usize = DIM + ANG_DIM;

bitflags! {
    /// World axes. The rotation bits end with Z, the only axis in 2D.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Axes: u8 {
        const TRANSLATIONS = (1 << DIM) - 1;
        const ROTATIONS = ((1 << ANG_DIM) - 1) << (6 - ANG_DIM);
    }
}

/// One value per degree of freedom: along the world's axes, and then about them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PerAxis([Real; AXES]);

impl PerAxis {
    pub fn new(linear: Vector, angular: AngVector) -> Self {
        let angular = math::ang_to_array(angular);
        Self::from_fn(|axis| if axis < DIM { linear[axis] } else { angular[axis - DIM] })
    }

    pub fn linear(self) -> Vector {
        Vector::from_slice(&self.0)
    }

    pub fn angular(self) -> AngVector {
        math::ang_from_array(std::array::from_fn(|axis| self.0[DIM + axis]))
    }

    fn from_fn(value: impl FnMut(usize) -> Real) -> Self {
        Self(std::array::from_fn(value))
    }

    fn only(self, axes: Axes) -> Self {
        let bit = |axis| if axis < DIM { axis } else { axis + 6 - AXES };
        Self::from_fn(|axis| if axes.bits() >> bit(axis) & 1 == 1 { self.0[axis] } else { 0.0 })
    }

    fn finite(self) -> Result<Self> {
        let overflow = || Error::invalid("controller", "has gains so large that the correction overflows");
        self.0.iter().all(|value| value.is_finite()).then_some(self).ok_or_else(overflow)
    }
}

/// Where a body should be, and how its centre of mass should move.
#[derive(Clone, Copy, Debug)]
pub struct PidTarget {
    pub pose: Pose,
    pub linvel: Vector,
    pub angvel: AngVector,
}

impl PidTarget {
    /// Measured at the centre of mass, since that is what a linear velocity moves.
    fn pose_error(&self, body: &Body) -> PerAxis {
        let center = body.mass_properties.local_com;
        let turn = self.pose.rotation * body.pose.rotation.inverse();
        PerAxis::new(self.pose * center - body.pose * center, math::rotation_angle(turn))
    }

    fn velocity_error(&self, body: &Body) -> PerAxis {
        PerAxis::new(self.linvel - body.linvel, self.angvel - body.angvel)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pd {
    /// Per second.
    pub kp: PerAxis,
    pub kd: PerAxis,
    pub axes: Axes,
}

impl Default for Pd {
    fn default() -> Self {
        Self { kp: PerAxis([60.0; AXES]), kd: PerAxis([0.8; AXES]), axes: Axes::all() }
    }
}

impl Pd {
    pub fn correction(&self, body: &Body, target: &PidTarget) -> Result<PerAxis> {
        let (pose, velocity) = (target.pose_error(body), target.velocity_error(body));
        let term = |axis: usize| self.kp.0[axis] * pose.0[axis] + self.kd.0[axis] * velocity.0[axis];
        PerAxis::from_fn(term).only(self.axes).finite()
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Pid {
    pub pd: Pd,
    /// Per second squared.
    pub ki: PerAxis,
    /// The integral of the pose error over time.
    pub integral: PerAxis,
}

impl Default for Pid {
    fn default() -> Self {
        Self { pd: Pd::default(), ki: PerAxis([1.0; AXES]), integral: PerAxis::default() }
    }
}

impl Pid {
    /// A disabled axis accumulates no error, so enabling it gives no jolt.
    pub fn correction(&mut self, dt: Real, body: &Body, target: &PidTarget) -> Result<PerAxis> {
        let dt = error::positive("dt", dt)?;
        let (pd, error) = (self.pd.correction(body, target)?, target.pose_error(body).only(self.pd.axes));
        let integral = PerAxis::from_fn(|axis| self.integral.0[axis] + error.0[axis] * dt);
        let term = |axis: usize| pd.0[axis] + self.ki.0[axis] * integral.0[axis];
        let correction = PerAxis::from_fn(term).only(self.pd.axes).finite()?;
        self.integral = integral;
        Ok(correction)
    }
}

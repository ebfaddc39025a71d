//! Devices: the tendons, couplings and actuators, which act on coordinates that may span many bodies.

use crate::arena::{Arena, Handle};
use crate::error::{self, Error, Result};
use crate::joint::{Compliance, DriveTraits, JointId, Limit};
use crate::math::{self, AngVector, Extremes, Pose, Real, Vector};
use crate::reuse::reusing_clone;

pub type DeviceHandle = Handle<Device>;

pub const MAX_TERMS: usize = 1024;

/// One free axis of a joint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JointAxis {
    pub joint: JointId,
    pub axis: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinate {
    Axis(JointAxis),
    /// The length of the tendon in this slot.
    Tendon(u32),
}

/// A point in the frame of the body in a slot, or in the world's for `NO_SLOT`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyPoint {
    pub body: u32,
    pub point: Vector,
}

/// A ball, or an endless cylinder along Z of `pose`, that a tendon goes round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wrap {
    pub body: u32,
    pub pose: Pose,
    pub radius: Real,
    pub is_cylinder: bool,
    /// The tendon passes on this point's side. Without one it takes the shorter way.
    pub side: Option<BodyPoint>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Term {
    Axis { axis: JointAxis, coefficient: Real },
    Span { ends: [BodyPoint; 2], wrap: Option<Wrap>, coefficient: Real },
}

/// What acts on a tendon's length.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TendonLaw {
    pub limit: Limit,
    /// The spring is slack within these lengths.
    pub rest_length: Limit,
    pub stiffness: Real,
    pub damping: Real,
    pub armature: Real,
    pub friction: Real,
}

impl TendonLaw {
    /// Errors name the field as the C struct does.
    pub fn check(&self) -> Result<()> {
        self.limit.check().map_err(|error| error.within("limits"))?;
        self.rest_length.check().map_err(|error| error.within("restLength"))?;
        error::non_negative("stiffness", self.stiffness)?;
        error::non_negative("damping", self.damping)?;
        error::non_negative("armature", self.armature)?;
        error::non_negative("friction", self.friction).map(drop)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tendon {
    /// Its length is their sum.
    pub terms: Vec<Term>,
    pub law: TendonLaw,
    pub traits: DriveTraits,
}

/// Holds `follower - origins[0]` to a polynomial of `leader - origins[1]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coupling {
    pub follower: Coordinate,
    pub leader: Option<Coordinate>,
    pub origins: [Real; 2],
    /// Lowest power first.
    pub polynomial: [Real; 5],
    pub compliance: Compliance,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transmission {
    /// Its length is `gear × (coordinate + offset)`.
    Coordinate { coordinate: Coordinate, gear: Real, offset: Real },
    /// Its length is the part of a joint's whole turn along `axis`. The torque is about `axis` in frame 1 or in frame 2.
    Turn { joint: JointId, axis: AngVector, is_in_parent: bool },
    /// A force and a torque, each in the world's frame or else the body's. It has no length.
    Thrust { at: BodyPoint, force: Vector, torque: AngVector, is_in_world: [bool; 2] },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activation {
    /// The control acts at once.
    Direct,
    /// The control is the activation's rate of change.
    Integrator,
    /// The activation follows the control with this time constant.
    Filter(Real),
}

/// The force is `scale × (gain · (1, length, speed) × input + bias · (1, length, speed))`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Actuator {
    pub transmission: Transmission,
    pub gain: [Real; 3],
    pub bias: [Real; 3],
    pub kind: Activation,
    pub control_range: Limit,
    pub activation_range: Limit,
    pub force_range: Limit,
    pub control: Real,
    pub activation: Real,
    /// It scales `force_range` too. At zero the actuator is limp.
    pub scale: Real,
}

impl Limit {
    #[inline]
    pub fn clamp(self, value: Real) -> Real {
        value.greater(self.min).lesser(self.max)
    }
}

impl Actuator {
    #[inline]
    pub fn input(&self) -> Real {
        if self.kind == Activation::Direct { self.control_range.clamp(self.control) } else { self.activation }
    }

    #[inline]
    pub fn advance(&mut self, time: Real) {
        let control = self.control_range.clamp(self.control);
        let change = match self.kind {
            Activation::Direct => return,
            Activation::Integrator => control * time,
            Activation::Filter(lag) => (control - self.activation) * (time / (lag + 0.5 * time)).lesser(1.0),
        };
        self.activation = self.activation_range.clamp(Limit::NONE.clamp(self.activation + change));
    }

    fn check(&self) -> Result<()> {
        self.gain.iter().try_for_each(|&value| error::finite("gain", value).map(drop))?;
        self.bias.iter().try_for_each(|&value| error::finite("bias", value).map(drop))?;
        if let Activation::Filter(lag) = self.kind {
            error::non_negative("timeConstant", lag)?;
        }
        self.control_range.check().map_err(|error| error.within("controlRange"))?;
        self.activation_range.check().map_err(|error| error.within("activationRange"))?;
        self.force_range.check().map_err(|error| error.within("forceRange"))?;
        match self.transmission {
            Transmission::Coordinate { gear, offset, .. } => {
                _ = (error::finite("gear", gear)?, error::finite("gear", offset)?)
            }
            Transmission::Turn { axis, .. } => _ = error::finite_angular("gear", axis)?,
            Transmission::Thrust { at, force, torque, .. } => {
                _ = (error::finite_vector("gear", at.point + force)?, error::finite_angular("gear", torque)?);
            }
        }
        error::finite("control", self.control)?;
        error::finite("activation", self.activation)?;
        error::non_negative("scale", self.scale).map(drop)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum DeviceKind {
    Tendon(Tendon),
    Coupling(Coupling),
    Actuator(Actuator),
}

/// Something that a device needs, and is removed with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Support {
    Body(u32),
    Joint(JointId),
    Axis(JointAxis),
    Tendon(u32),
}

impl DeviceKind {
    pub fn for_each_support(&self, mut visit: impl FnMut(Support)) {
        let of = |coordinate| match coordinate {
            Coordinate::Axis(axis) => Support::Axis(axis),
            Coordinate::Tendon(slot) => Support::Tendon(slot),
        };
        match self {
            Self::Tendon(tendon) => tendon.terms.iter().for_each(|term| match term {
                Term::Axis { axis, .. } => visit(Support::Axis(*axis)),
                Term::Span { ends, wrap, .. } => {
                    let sides = wrap.iter().flat_map(|wrap| wrap.side).map(|side| side.body);
                    let others = wrap.iter().map(|wrap| wrap.body).chain(sides);
                    ends.iter().map(|end| end.body).chain(others).for_each(|body| visit(Support::Body(body)));
                }
            }),
            Self::Coupling(coupling) => {
                coupling.leader.into_iter().chain([coupling.follower]).map(of).for_each(visit)
            }
            Self::Actuator(actuator) => visit(match actuator.transmission {
                Transmission::Coordinate { coordinate, .. } => of(coordinate),
                Transmission::Turn { joint, .. } => Support::Joint(joint),
                Transmission::Thrust { at, .. } => Support::Body(at.body),
            }),
        }
    }

    /// Checks its numbers. Errors name the field as the C structs do.
    pub fn check(&self) -> Result<()> {
        match self {
            Self::Tendon(tendon) => {
                if !(1..=MAX_TERMS).contains(&tendon.terms.len()) {
                    let problem =
                        format_args!("must number from 1 to {MAX_TERMS} in all, got {}", tendon.terms.len());
                    return Err(Error::invalid("terms and spans", problem));
                }
                tendon.terms.iter().try_for_each(Term::check)?;
                tendon.law.check().and(tendon.traits.check())
            }
            Self::Coupling(Coupling { origins, polynomial, compliance, .. }) => {
                origins
                    .iter()
                    .chain(polynomial)
                    .try_for_each(|&value| error::finite("polynomial", value).map(drop))?;
                compliance.check()
            }
            Self::Actuator(actuator) => actuator.check(),
        }
    }

    /// Subtracts `origin` from the points that are in the world's frame.
    pub fn shift(&mut self, origin: Vector) {
        let Self::Tendon(tendon) = self else { return };
        let shift = |body: u32, point: &mut Vector| {
            *point -= if body == crate::arena::NO_SLOT { origin } else { Vector::ZERO }
        };
        for term in &mut tendon.terms {
            let Term::Span { ends, wrap, .. } = term else { continue };
            ends.iter_mut().for_each(|end| shift(end.body, &mut end.point));
            if let Some(Wrap { body, pose, side, .. }) = wrap {
                shift(*body, &mut pose.translation);
                side.iter_mut().for_each(|side| shift(side.body, &mut side.point));
            }
        }
    }
}

impl Term {
    pub fn check(&self) -> Result<()> {
        let (Self::Axis { coefficient, .. } | Self::Span { coefficient, .. }) = *self;
        error::finite("coefficient", coefficient)?;
        let Self::Span { ends, wrap, .. } = self else { return Ok(()) };
        error::finite_vector("point1", ends[0].point)?;
        error::finite_vector("point2", ends[1].point)?;
        let Some(wrap) = wrap else { return Ok(()) };
        error::finite_pose("wrapPose", wrap.pose)?;
        error::finite_vector("wrapSide", wrap.side.map_or(math::Vector::ZERO, |side| side.point))?;
        error::positive("wrapRadius", wrap.radius).map(drop)
    }
}

/// What a device exerted in its last substep. A positive force raises the coordinate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DeviceForces {
    /// All of it, without what an armature takes.
    pub total: Real,
    pub limit: Real,
    pub friction: Real,
}

#[derive(Debug)]
pub struct Device {
    pub kind: DeviceKind,
    pub forces: DeviceForces,
    /// The slots of all bodies that it needs, those of its joints and tendons included, each once.
    pub bodies: Vec<u32>,
}

reusing_clone!(Device { kind: copy_kind, forces, bodies });

fn copy_kind(to: &mut DeviceKind, from: &DeviceKind) {
    match (to, from) {
        (DeviceKind::Tendon(to), DeviceKind::Tendon(from)) => {
            to.terms.clone_from(&from.terms);
            (to.law, to.traits) = (from.law, from.traits);
        }
        (to, from) => *to = from.clone(),
    }
}

impl Device {
    pub fn tendon(&self) -> Option<&Tendon> {
        if let DeviceKind::Tendon(tendon) = &self.kind { Some(tendon) } else { None }
    }

    /// Whether it is an actuator on a joint, whose bodies that joint keeps in one island.
    #[inline]
    pub fn is_on_one_joint(&self) -> bool {
        matches!(
            self.actuator(),
            Some(Actuator {
                transmission: Transmission::Coordinate { coordinate: Coordinate::Axis(_), .. },
                ..
            })
        )
    }

    pub fn actuator(&self) -> Option<&Actuator> {
        if let DeviceKind::Actuator(actuator) = &self.kind { Some(actuator) } else { None }
    }
}

impl Arena<Device> {
    /// The tendon that a checked device names.
    pub fn tendon(&self, slot: u32) -> &Tendon {
        self[slot].tendon().expect("a tendon")
    }
}

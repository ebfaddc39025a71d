//! Tendons in C.

use super::{DeviceHandle, RxCoordinate, edit, insert, list, remove};
use crate::arena::NO_SLOT;
use crate::capi::handle::RxTendonHandle;
use crate::capi::joint::RxJointLimits;
use crate::capi::prelude::*;
use crate::joint::{DriveTraits, Limit};
use crate::robotics::{BodyPoint, Coordinate, DeviceKind, MAX_TERMS, Tendon, TendonLaw, Term, Wrap};

/// Adds `coefficient` times a joint's coordinate to a tendon's length.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxTendonTerm {
    /// Not a tendon's.
    pub coordinate: RxCoordinate,
    pub coefficient: RxReal,
}

/// Adds `coefficient` times the length of the path between two points to a tendon's length. Each point is in its body's
/// frame, or in the world's if the body is the invalid handle.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxTendonSpan {
    pub body1: RxRigidBodyHandle,
    pub point1: RxVector,
    pub body2: RxRigidBodyHandle,
    pub point2: RxVector,
    pub coefficient: RxReal,
    /// The path goes round a ball of this radius where that is in the way. 0 is no ball.
    pub wrapRadius: RxReal,
    pub wrapBody: RxRigidBodyHandle,
    /// In the frame of `wrapBody`.
    pub wrapPose: RxPose,
    /// Makes the ball an endless cylinder along Z of `wrapPose`.
    #[cfg(feature = "dim3")]
    pub wrapIsCylinder: RxBool,
    /// The path keeps to the side of the ball that lies in this direction, in the frame of `wrapPose`. With zero it takes
    /// the shorter way.
    pub wrapSide: RxVector,
}

/// What acts on a tendon's length.
#[derive(Clone, Copy, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxTendonDynamics {
    /// The length is held within these.
    pub limits: RxJointLimits,
    /// The spring is slack within these lengths. From 0 to a positive length, it is a cable: it only pulls, and damps only
    /// while it does.
    pub restLength: RxJointLimits,
    pub stiffness: RxReal,
    pub damping: RxReal,
    /// Inertia that the length alone has.
    pub armature: RxReal,
    /// Dry friction: it holds the length against this much, and opposes its change with as much.
    pub friction: RxReal,
}

/// A tendon, whose length is the sum of its terms and spans. There are from 1 to 1,024 of those in all.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxTendonDesc {
    pub terms: *const RxTendonTerm,
    pub termCount: usize,
    pub spans: *const RxTendonSpan,
    pub spanCount: usize,
    pub dynamics: RxTendonDynamics,
}

impl DeviceHandle for RxTendonHandle {
    fn is_own(kind: &DeviceKind) -> bool {
        matches!(kind, DeviceKind::Tendon(_))
    }
}

impl From<RxTendonDynamics> for TendonLaw {
    fn from(
        RxTendonDynamics { limits, restLength, stiffness, damping, armature, friction }: RxTendonDynamics,
    ) -> Self {
        Self { limit: limits.into(), rest_length: restLength.into(), stiffness, damping, armature, friction }
    }
}

impl RxTendonTerm {
    fn checked(self, scope: Scope) -> Result<Term> {
        match self.coordinate.checked(scope).map_err(|error| error.within("coordinate"))? {
            Coordinate::Axis(axis) => Ok(Term::Axis { axis, coefficient: self.coefficient }),
            Coordinate::Tendon(_) => Err(Error::invalid("coordinate", "must be a joint's")),
        }
    }
}

impl RxTendonSpan {
    fn checked(self, scope: Scope) -> Result<Term> {
        let slot = |argument, body: RxRigidBodyHandle| match body.is_invalid() {
            true => Ok(NO_SLOT),
            false => body.resolve(argument, scope.world, &scope.objects.bodies).map(|_| body.index),
        };
        let ends = [
            BodyPoint { body: slot("body1", self.body1)?, point: self.point1.into() },
            BodyPoint { body: slot("body2", self.body2)?, point: self.point2.into() },
        ];
        let (body, pose, radius) = (
            slot("wrapBody", self.wrapBody)?,
            self.wrapPose.checked("wrapPose")?,
            error::non_negative("wrapRadius", self.wrapRadius)?,
        );
        let side = self
            .wrapSide
            .checked("wrapSide")?
            .try_normalize()
            .map(|side| BodyPoint { body, point: pose * (side * radius) });
        #[cfg(feature = "dim3")]
        let is_cylinder = self.wrapIsCylinder.checked("wrapIsCylinder")?;
        #[cfg(feature = "dim2")]
        let is_cylinder = true;
        let wrap = (radius > 0.0).then_some(Wrap { body, pose, radius, is_cylinder, side });
        Ok(Term::Span { ends, wrap, coefficient: self.coefficient })
    }
}

impl RxTendonDesc {
    /// # Safety
    /// Its arrays can be read.
    unsafe fn checked(&self, scope: Scope) -> Result<DeviceKind> {
        error::within_range("termCount", self.termCount, 0, MAX_TERMS)?;
        error::within_range(
            "spanCount",
            self.spanCount,
            usize::from(self.termCount == 0),
            MAX_TERMS - self.termCount,
        )?;
        // SAFETY: passed on to the caller.
        let (terms, spans) = unsafe {
            (slice("terms", self.terms, self.termCount)?, slice("spans", self.spans, self.spanCount)?)
        };
        let named = |array: &str, index: usize, term: Result<Term>| {
            term.and_then(|term| term.check().map(|()| term))
                .map_err(|error| error.within(format_args!("{array}[{index}]")))
        };
        let terms = terms.iter().enumerate().map(|(index, term)| named("terms", index, term.checked(scope)));
        let spans = spans.iter().enumerate().map(|(index, span)| named("spans", index, span.checked(scope)));
        let law = TendonLaw::from(self.dynamics);
        law.check().map_err(|error| error.within("dynamics"))?;
        Ok(DeviceKind::Tendon(Tendon {
            terms: terms.chain(spans).collect::<Result<_>>()?,
            law,
            traits: DriveTraits::NONE,
        }))
    }
}

fn measure(handle: RxTendonHandle) -> Result<[f64; 2]> {
    look(handle, |scope| scope.device("handle", handle).map(|_| scope.objects.measure_device(handle.index)))
}

c_infallible!(
    /// A tendon without terms, spans, limits or forces.
    fn DefaultTendonDesc() -> RxTendonDesc {
        let dynamics = RxTendonDynamics { limits: Limit::NONE.into(), ..RxTendonDynamics::default() };
        RxTendonDesc {
            terms: std::ptr::null(),
            termCount: 0,
            spans: std::ptr::null(),
            spanCount: 0,
            dynamics,
        }
    }

    /// The straight path between two points, with a coefficient of 1.
    fn StraightTendonSpan(
        body1: RxRigidBodyHandle,
        point1: RxVector,
        body2: RxRigidBodyHandle,
        point2: RxVector,
    ) -> RxTendonSpan {
        RxTendonSpan {
            body1,
            point1,
            body2,
            point2,
            coefficient: 1.0,
            wrapRadius: 0.0,
            wrapBody: RxRigidBodyHandle::default(),
            wrapPose: crate::math::Pose::IDENTITY.into(),
            #[cfg(feature = "dim3")]
            wrapIsCylinder: false.into(),
            wrapSide: RxVector::default(),
        }
    }
);

c_functions!(
    /// Adds a tendon, and wakes its bodies. It is removed with any of its bodies or joints.
    fn InsertTendon(world: *mut RxWorld, desc: *const RxTendonDesc) -> RxTendonHandle {
        // SAFETY: the caller gives a readable value.
        let desc = unsafe { required("desc", desc) }?;
        // SAFETY: the caller gives arrays of these counts.
        insert(world, |scope| unsafe { desc.checked(scope) })
    }

    /// Removes a tendon, with the couplings and actuators that act on it, and wakes its bodies.
    fn RemoveTendon(handle: RxTendonHandle) -> RxStatus {
        remove(handle)
    }

    /// Lists every tendon, by index.
    fn TendonHandles(world: *const RxWorld, buffer: *mut RxTendonHandle, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        unsafe { list(world, buffer, capacity) }
    }

    /// Its limits, spring, damping, armature and friction.
    fn Tendon_Dynamics(handle: RxTendonHandle) -> RxTendonDynamics {
        look(handle, |scope| {
            scope.device("handle", handle)?;
            let TendonLaw { limit, rest_length, stiffness, damping, armature, friction } =
                scope.objects.robotics.devices.tendon(handle.index).law;
            Ok(RxTendonDynamics {
                limits: limit.into(),
                restLength: rest_length.into(),
                stiffness,
                damping,
                armature,
                friction,
            })
        })
    }

    /// Sets its limits, spring, damping, armature and friction. A change wakes its bodies.
    fn Tendon_SetDynamics(handle: RxTendonHandle, value: RxTendonDynamics) -> RxStatus {
        edit(handle, |world, slot| {
            world.set_tendon_law(slot, value.into()).map_err(|error| error.within("value"))
        })
    }

    /// Its length at the bodies' present poses.
    fn Tendon_Length(handle: RxTendonHandle) -> RxReal {
        Ok(measure(handle)?[0] as RxReal)
    }

    /// How fast its length grows.
    fn Tendon_Velocity(handle: RxTendonHandle) -> RxReal {
        Ok(measure(handle)?[1] as RxReal)
    }

    /// What its limits, spring, damping and friction exerted at the end of the last step. A pull is negative.
    fn Tendon_Force(handle: RxTendonHandle) -> RxReal {
        look(handle, |scope| Ok(scope.device("handle", handle)?.forces.total))
    }
);

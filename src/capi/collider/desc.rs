//! The description of a collider, and its constructors.

use super::{RX_COLLISION_TYPES_DEFAULT, RxInteractionGroups, combine_rule};
use crate::capi::prelude::*;
use crate::capi::shape::*;
use crate::collider::{ColliderDesc, Groups, MassSource, Material};
use crate::math::Vector;
use crate::shape::SharedShape;

/// Mass mode: `density` times the shape's volume.
pub const RX_MASS_DENSITY: u32 = 0;
/// Mass mode: `mass`, spread evenly through the shape.
pub const RX_MASS_TOTAL: u32 = 1;
/// Mass mode: `massProperties`, whatever the shape.
pub const RX_MASS_PROPERTIES: u32 = 2;

/// A collider to insert. Start from a constructor, such as rxBallColliderDesc. No number in it may be
/// negative but those of the shape and the position.
#[derive(Clone, Copy, Default)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxColliderDesc {
    pub shape: RxShapeDesc,
    /// In the parent's frame, or the world's if there is no parent.
    pub position: RxPose,
    /// One of RX_MASS_*, which picks one of the next three fields.
    pub massMode: u32,
    pub density: RxReal,
    pub mass: RxReal,
    /// In the collider's frame.
    pub massProperties: RxMassProperties,
    pub friction: RxReal,
    pub restitution: RxReal,
    /// One of RX_COMBINE_*.
    pub frictionCombineRule: u32,
    /// One of RX_COMBINE_*.
    pub restitutionCombineRule: u32,
    /// A sensor notices overlaps and pushes nothing.
    pub isSensor: RxBool,
    pub enabled: RxBool,
    /// Which colliders it can touch at all.
    pub collisionGroups: RxInteractionGroups,
    /// Which of those it exchanges forces with.
    pub solverGroups: RxInteractionGroups,
    /// RX_COLLISION_TYPES_* masks.
    pub activeCollisionTypes: u16,
    /// RX_FILTER_CONTACT_PAIRS, RX_FILTER_INTERSECTION_PAIR and RX_MODIFY_SOLVER_CONTACTS bits.
    pub activeHooks: u32,
    /// RX_COLLISION_EVENTS and RX_CONTACT_FORCE_EVENTS bits.
    pub activeEvents: u32,
    /// The force above which force events are sent.
    pub contactForceEventThreshold: RxReal,
    /// A gap that contacts keep around the shape.
    pub contactSkin: RxReal,
    pub userData: RxUserData,
}

impl RxColliderDesc {
    pub fn new(shape: RxShapeDesc) -> Self {
        Self {
            shape,
            density: 1.0,
            friction: Material::default().friction,
            enabled: true.into(),
            collisionGroups: Groups::ALL.into(),
            solverGroups: Groups::ALL.into(),
            activeCollisionTypes: RX_COLLISION_TYPES_DEFAULT,
            ..Self::default()
        }
    }

    /// # Safety
    /// As `RxShapeDesc::build`.
    pub unsafe fn build(&self) -> Result<ColliderDesc> {
        // SAFETY: the caller's promise.
        self.build_with(|| unsafe { self.shape.build() })
    }

    /// With another shape in place of its own.
    pub fn build_with(&self, shape: impl FnOnce() -> Result<SharedShape>) -> Result<ColliderDesc> {
        Ok(ColliderDesc {
            pose: self.position.checked("position")?,
            mass: match choice(
                "massMode",
                self.massMode,
                &[RX_MASS_DENSITY, RX_MASS_TOTAL, RX_MASS_PROPERTIES],
            )? {
                RX_MASS_DENSITY => MassSource::Density(self.density),
                RX_MASS_TOTAL => MassSource::Mass(self.mass),
                _ => MassSource::Properties(Box::new(self.massProperties.checked("massProperties")?)),
            },
            material: Material {
                friction: self.friction,
                restitution: self.restitution,
                friction_rule: combine_rule("frictionCombineRule", self.frictionCombineRule)?,
                restitution_rule: combine_rule("restitutionCombineRule", self.restitutionCombineRule)?,
            },
            is_sensor: self.isSensor.checked("isSensor")?,
            enabled: self.enabled.checked("enabled")?,
            collision_groups: self.collisionGroups.checked("collisionGroups")?,
            solver_groups: self.solverGroups.checked("solverGroups")?,
            collision_types: flags("activeCollisionTypes", self.activeCollisionTypes)?,
            active_hooks: flags("activeHooks", self.activeHooks)?,
            active_events: flags("activeEvents", self.activeEvents)?,
            force_event_threshold: self.contactForceEventThreshold,
            contact_skin: self.contactSkin,
            user_data: self.userData.into(),
            shape: shape().map_err(|error| error.within("shape"))?,
        })
    }
}

fn capsule_along(axis: usize, half_height: RxReal, radius: RxReal) -> RxColliderDesc {
    let [mut a, mut b] = [Vector::ZERO; 2];
    (a[axis], b[axis]) = (-half_height, half_height);
    CapsuleColliderDesc(a.into(), b.into(), radius)
}

c_infallible!(
    /// A solid ball of radius 0.5, density 1 and friction 0.5 that collides with everything. The other
    /// constructors differ only in shape; none checks its arguments, which insertion does.
    fn DefaultColliderDesc() -> RxColliderDesc {
        RxColliderDesc::new(RxShapeDesc::default())
    }

    /// Describes a ball about the origin.
    fn BallColliderDesc(radius: RxReal) -> RxColliderDesc {
        RxColliderDesc::new(RxShapeDesc { kind: RX_SHAPE_DESC_BALL, radius, ..RxShapeDesc::default() })
    }

    /// Describes a box about the origin.
    fn CuboidColliderDesc(half_extents: RxVector) -> RxColliderDesc {
        RxColliderDesc::new(RxShapeDesc {
            kind: RX_SHAPE_DESC_CUBOID,
            a: half_extents,
            ..RxShapeDesc::default()
        })
    }

    /// Describes a box grown by `border_radius` in every direction.
    fn RoundCuboidColliderDesc(half_extents: RxVector, border_radius: RxReal) -> RxColliderDesc {
        RxColliderDesc::new(RxShapeDesc {
            kind: RX_SHAPE_DESC_ROUND_CUBOID,
            a: half_extents,
            radius: border_radius,
            ..RxShapeDesc::default()
        })
    }

    /// Describes all that lies within `radius` of the segment from `a` to `b`.
    fn CapsuleColliderDesc(a: RxVector, b: RxVector, radius: RxReal) -> RxColliderDesc {
        RxColliderDesc::new(RxShapeDesc {
            kind: RX_SHAPE_DESC_CAPSULE,
            a,
            b,
            radius,
            ..RxShapeDesc::default()
        })
    }

    /// Describes a segment, which has no mass.
    fn SegmentColliderDesc(a: RxVector, b: RxVector) -> RxColliderDesc {
        RxColliderDesc::new(RxShapeDesc { kind: RX_SHAPE_DESC_SEGMENT, a, b, ..RxShapeDesc::default() })
    }

    /// Describes a triangle.
    fn TriangleColliderDesc(a: RxVector, b: RxVector, c: RxVector) -> RxColliderDesc {
        RxColliderDesc::new(RxShapeDesc { kind: RX_SHAPE_DESC_TRIANGLE, a, b, c, ..RxShapeDesc::default() })
    }

    /// Describes all that lies behind a plane through the origin, with `normal` pointing out.
    fn HalfspaceColliderDesc(normal: RxVector) -> RxColliderDesc {
        RxColliderDesc::new(RxShapeDesc {
            kind: RX_SHAPE_DESC_HALFSPACE,
            a: normal,
            ..RxShapeDesc::default()
        })
    }

    /// Describes a cylinder along Y.
    #[cfg(feature = "dim3")]
    fn CylinderColliderDesc(half_height: RxReal, radius: RxReal) -> RxColliderDesc {
        RxColliderDesc::new(RxShapeDesc {
            kind: RX_SHAPE_DESC_CYLINDER,
            halfHeight: half_height,
            radius,
            ..RxShapeDesc::default()
        })
    }

    /// Describes a cone with its tip towards +Y.
    #[cfg(feature = "dim3")]
    fn ConeColliderDesc(half_height: RxReal, radius: RxReal) -> RxColliderDesc {
        RxColliderDesc::new(RxShapeDesc {
            kind: RX_SHAPE_DESC_CONE,
            halfHeight: half_height,
            radius,
            ..RxShapeDesc::default()
        })
    }

    /// Describes a cylinder along Y, grown by `border_radius`.
    #[cfg(feature = "dim3")]
    fn RoundCylinderColliderDesc(
        half_height: RxReal,
        radius: RxReal,
        border_radius: RxReal,
    ) -> RxColliderDesc {
        RxColliderDesc::new(RxShapeDesc {
            kind: RX_SHAPE_DESC_ROUND_CYLINDER,
            halfHeight: half_height,
            radius,
            borderRadius: border_radius,
            ..RxShapeDesc::default()
        })
    }

    /// Describes a cone along Y, grown by `border_radius`.
    #[cfg(feature = "dim3")]
    fn RoundConeColliderDesc(half_height: RxReal, radius: RxReal, border_radius: RxReal) -> RxColliderDesc {
        RxColliderDesc::new(RxShapeDesc {
            kind: RX_SHAPE_DESC_ROUND_CONE,
            halfHeight: half_height,
            radius,
            borderRadius: border_radius,
            ..RxShapeDesc::default()
        })
    }

    /// Describes a capsule along X. `half_height` leaves out the caps.
    fn CapsuleXColliderDesc(half_height: RxReal, radius: RxReal) -> RxColliderDesc {
        capsule_along(0, half_height, radius)
    }

    /// Describes a capsule along Y. `half_height` leaves out the caps.
    fn CapsuleYColliderDesc(half_height: RxReal, radius: RxReal) -> RxColliderDesc {
        capsule_along(1, half_height, radius)
    }

    /// Describes a capsule along Z. `half_height` leaves out the caps.
    #[cfg(feature = "dim3")]
    fn CapsuleZColliderDesc(half_height: RxReal, radius: RxReal) -> RxColliderDesc {
        capsule_along(2, half_height, radius)
    }
);

//! Shape casts, along a line or along a motion that also turns.

use super::options::{QueryContext, RxQueryOptions, query};
use super::or_not_found;
use crate::capi::prelude::*;
use crate::capi::shape::RxSharedShape;
use crate::query::{Found, pose_at};
use crate::shape::{CastHit, CastOptions, CastStatus, Motion};

/// The search ran out of iterations. The time is safe to move for, but may be early.
pub const RX_SHAPE_CAST_OUT_OF_ITERATIONS: u32 = 0;
/// The time of impact was found.
pub const RX_SHAPE_CAST_CONVERGED: u32 = 1;
/// A numerical failure. No cast in this library reports it.
pub const RX_SHAPE_CAST_FAILED: u32 = 2;
/// The shapes overlapped, or were within the target distance, from the start.
pub const RX_SHAPE_CAST_PENETRATING: u32 = 3;

/// How far a shape is cast, and what counts as a hit.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxShapeCastOptions {
    /// The shape travels up to this many times its velocity. It may be infinite.
    pub max_time_of_impact: RxReal,
    /// The gap at which the shapes count as touching.
    pub target_distance: RxReal,
    /// 1: a collider that the shape overlaps at the start is hit at time 0. 0: it is passed over if the
    /// shape is moving out of it.
    pub stop_at_penetration: RxBool,
    /// Whether such a hit needs its witnesses and normals.
    pub compute_impact_geometry_on_penetration: RxBool,
}

/// Where a cast shape meets a collider.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxShapeCastHit {
    pub collider: RxColliderHandle,
    pub time_of_impact: RxReal,
    /// The touching point on the collider, in the world's frame.
    pub witness1: RxVector,
    /// The touching point on the cast shape, in that shape's frame.
    pub witness2: RxVector,
    /// The collider's outward normal, in the world's frame.
    pub normal1: RxVector,
    /// The cast shape's outward normal, in that shape's frame.
    pub normal2: RxVector,
    /// One of RX_SHAPE_CAST_*.
    pub status: u32,
}

/// A shape cast's hit, if it had one.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxOptionalShapeCastHit {
    /// Meaningful only if `found`.
    pub hit: RxShapeCastHit,
    pub found: RxBool,
}

/// A steady turn about a pivot that moves along a line.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxNonlinearRigidMotion {
    /// The pose at time 0.
    pub start: RxPose,
    /// The pivot, in the shape's frame.
    pub local_center: RxVector,
    /// The pivot's velocity, in the world's frame.
    pub linvel: RxVector,
    /// In radians for each unit of time, in the world's frame.
    pub angvel: RxAngVector,
}

impl RxShapeCastOptions {
    /// Errors name the field. The engine checks the numbers.
    pub fn checked(self) -> Result<CastOptions> {
        Ok(CastOptions {
            max_time_of_impact: self.max_time_of_impact,
            target_distance: self.target_distance,
            stop_at_penetration: self.stop_at_penetration.checked("stop_at_penetration")?,
            compute_impact_geometry_on_penetration: self
                .compute_impact_geometry_on_penetration
                .checked("compute_impact_geometry_on_penetration")?,
        })
    }
}

/// # Safety
/// As `required`.
unsafe fn checked_motion(motion: *const RxNonlinearRigidMotion) -> Result<Motion> {
    // SAFETY: the caller's promise.
    let motion = unsafe { required("motion", motion) }?;
    Ok(Motion {
        start: motion.start.checked("motion.start")?,
        local_center: motion.local_center.checked("motion.local_center")?,
        linvel: motion.linvel.checked("motion.linvel")?,
        angvel: angular("motion.angvel", motion.angvel)?,
    })
}

impl From<Option<RxShapeCastHit>> for RxOptionalShapeCastHit {
    fn from(hit: Option<RxShapeCastHit>) -> Self {
        Self { hit: hit.unwrap_or_default(), found: hit.is_some().into() }
    }
}

impl Scope<'_> {
    pub fn cast_hit(self, found: Found<CastHit>) -> RxShapeCastHit {
        RxShapeCastHit::new(self.world, found)
    }
}

impl RxShapeCastHit {
    pub fn new(world: *mut RxWorld, Found { collider, hit }: Found<CastHit>) -> Self {
        Self {
            collider: RxColliderHandle::new(world, collider),
            time_of_impact: hit.toi,
            witness1: hit.witness1.into(),
            witness2: hit.witness2.into(),
            normal1: hit.normal1.into(),
            normal2: hit.normal2.into(),
            status: match hit.status {
                CastStatus::OutOfIterations => RX_SHAPE_CAST_OUT_OF_ITERATIONS,
                CastStatus::Converged => RX_SHAPE_CAST_CONVERGED,
                CastStatus::Penetrating => RX_SHAPE_CAST_PENETRATING,
            },
        }
    }
}

impl QueryContext<'_> {
    fn cast_shape(
        &self,
        pose: RxPose,
        velocity: RxVector,
        shape: *const RxSharedShape,
        options: RxShapeCastOptions,
    ) -> Result<Option<RxShapeCastHit>> {
        let (pose, shape) = (pose.checked("pose")?, self.shape(shape)?);
        let options = options.checked().map_err(|error| error.within("options"))?;
        Ok(self
            .query()
            .cast_shape(&pose, velocity.into(), shape.view(), &options)?
            .map(|found| self.scope.cast_hit(found)))
    }
}

c_infallible!(
    /// No limit on the time, no gap, and a starting overlap is a hit, with its geometry.
    fn DefaultShapeCastOptions() -> RxShapeCastOptions {
        RxShapeCastOptions {
            max_time_of_impact: RxReal::MAX,
            target_distance: 0.0,
            stop_at_penetration: true.into(),
            compute_impact_geometry_on_penetration: true.into(),
        }
    }
);

c_functions!(
    /// The first collider that `shape` meets as it moves from `pose` at `velocity`, without turning. A miss
    /// gives `found` = 0 and RX_OK.
    fn TryCastShape(
        world: *const RxWorld,
        query_options: *const RxQueryOptions,
        pose: RxPose,
        velocity: RxVector,
        shape: *const RxSharedShape,
        options: RxShapeCastOptions,
    ) -> RxOptionalShapeCastHit {
        let ask = |context: &QueryContext| Ok(context.cast_shape(pose, velocity, shape, options)?.into());
        // SAFETY: C passes NULL or valid options.
        unsafe { query(world, query_options, ask) }
    }

    /// As rxTryCastShape, but a miss is RX_NOT_FOUND.
    fn CastShape(
        world: *const RxWorld,
        query_options: *const RxQueryOptions,
        pose: RxPose,
        velocity: RxVector,
        shape: *const RxSharedShape,
        options: RxShapeCastOptions,
    ) -> RxShapeCastHit {
        let ask = |context: &QueryContext| or_not_found(context.cast_shape(pose, velocity, shape, options)?);
        // SAFETY: C passes NULL or valid options.
        unsafe { query(world, query_options, ask) }
    }

    /// The first collider that `shape` meets between the two times as it follows `motion`. With
    /// `stop_at_penetration`, one that it overlaps at `start_time` is hit then; without, it is passed over
    /// if the shape is moving out of it. A miss gives `found` = 0 and RX_OK.
    fn TryCastShapeNonlinear(
        world: *const RxWorld,
        query_options: *const RxQueryOptions,
        motion: *const RxNonlinearRigidMotion,
        shape: *const RxSharedShape,
        start_time: RxReal,
        end_time: RxReal,
        stop_at_penetration: RxBool,
    ) -> RxOptionalShapeCastHit {
        let ask = |context: &QueryContext| {
            // SAFETY: C passes NULL or a motion.
            let motion = unsafe { checked_motion(motion) }?;
            let (shape, stop) = (context.shape(shape)?, stop_at_penetration.checked("stop_at_penetration")?);
            let found =
                context.query().cast_shape_nonlinear(&motion, shape.view(), start_time, end_time, stop)?;
            Ok(found.map(|found| context.scope.cast_hit(found)).into())
        };
        // SAFETY: C passes NULL or valid options.
        unsafe { query(world, query_options, ask) }
    }

    /// The pose that `motion` has reached at `time`.
    fn NonlinearRigidMotion_PositionAtTime(motion: *const RxNonlinearRigidMotion, time: RxReal) -> RxPose {
        // SAFETY: C passes NULL or a motion.
        Ok(pose_at(&unsafe { checked_motion(motion) }?, time)?.into())
    }
);

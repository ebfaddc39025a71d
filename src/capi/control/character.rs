//! The kinematic character controller from C.

use std::sync::{Arc, RwLock};

use super::unless_busy;
use crate::capi::math::RxOptionalReal;
use crate::capi::prelude::*;
use crate::capi::query::{QueryContext, RX_NO_PART, RxQueryOptions, RxShapeCastHit, query_within};
use crate::capi::shape::RxSharedShape;
use crate::control::character::{Autostep, Controller, Length, Request, Settings};
use crate::math::Vector;

/// Finds how far a shape can walk, jump or fall. It keeps its settings and what it met in its latest move.
/// A call that would change it while another is using it gives RX_WORLD_BUSY.
pub struct RxKinematicCharacterController;

/// A length in world units, or one that scales with the character.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxCharacterLength {
    /// Not negative.
    pub value: RxReal,
    /// 1: `value` is a share of the character's height. 0: it is in world units.
    pub relative: RxBool,
}

/// Which steps a character climbs.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxCharacterAutostep {
    pub enabled: RxBool,
    pub max_height: RxCharacterLength,
    /// The room needed on top. If relative, a share of the diagonal of the character's bounds across `up`.
    pub min_width: RxCharacterLength,
    /// Whether it steps onto dynamic bodies too.
    pub include_dynamic_bodies: RxBool,
}

/// The result of a move.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxCharacterMovement {
    /// In the world's frame, for the caller to apply.
    pub translation: RxVector,
    /// Whether it ends on something, however steep.
    pub grounded: RxBool,
    /// Whether that is too steep to climb, or the character has slipped on it.
    pub is_sliding_down_slope: RxBool,
}

/// What a character stands on, in the world's frame. Without `found`, the handle is invalid and the rest zero.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxCharacterGround {
    pub collider: RxColliderHandle,
    /// On the collider.
    pub point: RxVector,
    /// Of unit length. On an edge, that of the face on top.
    pub normal: RxVector,
    /// Of the surface under the character: its body's motion there, plus its surface velocity.
    pub velocity: RxVector,
    /// The move's `grounded`.
    pub found: RxBool,
}

/// Something that a character ran into.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxCharacterCollision {
    pub collider: RxColliderHandle,
    /// The character's pose at the hit.
    pub character_pos: RxPose,
    /// From the start of the move to the hit.
    pub translation_applied: RxVector,
    /// What was left of the motion that hit.
    pub translation_remaining: RxVector,
    /// Its time of impact is the distance that this motion had covered.
    pub hit: RxShapeCastHit,
}

/// A character's settings for sliding, slopes and snapping.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RxCharacterControllerSettings {
    pub slide: RxBool,
    /// In radians.
    pub max_slope_climb_angle: RxReal,
    /// In radians.
    pub min_slope_slide_angle: RxReal,
    pub snap_to_ground: RxBool,
    /// 0.1, relative, while snapping is off.
    pub snap_distance: RxCharacterLength,
}

impl RxCharacterLength {
    fn checked(self, argument: &'static str) -> Result<Length> {
        let value = error::non_negative("value", self.value).map_err(|error| error.within(argument))?;
        let relative = self.relative.checked("relative").map_err(|error| error.within(argument))?;
        Ok(if relative { Length::Relative(value) } else { Length::Absolute(value) })
    }
}

impl From<Length> for RxCharacterLength {
    fn from(length: Length) -> Self {
        match length {
            Length::Absolute(value) => Self { value, relative: false.into() },
            Length::Relative(value) => Self { value, relative: true.into() },
        }
    }
}

#[derive(Default)]
pub(super) struct Character {
    pub controller: Controller,
    /// The world of the latest move.
    pub world: Option<*mut RxWorld>,
}

// SAFETY: the pointer is a token, and is never dereferenced.
unsafe impl Send for Character {}
// SAFETY: as for `Send`.
unsafe impl Sync for Character {}

/// Shared, so that a predicate may free the controller that is calling it.
static CHARACTERS: Owned<RxKinematicCharacterController, Arc<RwLock<Character>>> =
    Owned::new(TokenKind::CharacterController);

pub(super) fn share(controller: *const RxKinematicCharacterController) -> Result<Arc<RwLock<Character>>> {
    // SAFETY: the reference ends here.
    unsafe { CHARACTERS.get("controller", controller) }.cloned()
}

fn settings(controller: *const RxKinematicCharacterController) -> Result<Settings> {
    Ok(unless_busy(share(controller)?.try_read())?.controller.settings)
}

/// Keeps the edited settings only if `edit` succeeds.
fn edit(
    controller: *mut RxKinematicCharacterController,
    edit: impl FnOnce(&mut Settings) -> Result<()>,
) -> Result<()> {
    let mut edited = settings(controller)?;
    edit(&mut edited)?;
    unless_busy(share(controller)?.try_write())?.controller.settings = edited;
    Ok(())
}

c_functions!(
    /// A controller whose up is +Y, with an offset of 0.01 of the character's height. It slides, climbs up to 45
    /// degrees, snaps by 0.2 of its height, and climbs no steps. Free it with rxFreeKinematicCharacterController.
    fn NewKinematicCharacterController() -> *mut RxKinematicCharacterController {
        CHARACTERS.create(Arc::default())
    }

    /// Accepts NULL.
    fn FreeKinematicCharacterController(controller: *mut RxKinematicCharacterController) -> RxStatus {
        CHARACTERS.free("controller", controller)
    }

    /// The direction against gravity, of any length but zero.
    fn KinematicCharacterController_SetUp(
        controller: *mut RxKinematicCharacterController,
        up: RxVector,
    ) -> RxStatus {
        edit(controller, |settings| settings.set_up(up.into()))
    }

    /// Of unit length.
    fn KinematicCharacterController_Up(controller: *const RxKinematicCharacterController) -> RxVector {
        Ok(settings(controller)?.up.into())
    }

    /// The gap that the character keeps to everything. It must be positive.
    fn KinematicCharacterController_SetOffset(
        controller: *mut RxKinematicCharacterController,
        offset: RxCharacterLength,
    ) -> RxStatus {
        edit(controller, |settings| {
            error::positive("offset.value", offset.value)?;
            settings.offset = offset.checked("offset")?;
            Ok(())
        })
    }

    /// The gap that the character keeps to everything.
    fn KinematicCharacterController_Offset(
        controller: *const RxKinematicCharacterController,
    ) -> RxCharacterLength {
        Ok(settings(controller)?.offset.into())
    }

    /// With 0, a move ends at its first hit instead of going on along it.
    fn KinematicCharacterController_SetSlide(
        controller: *mut RxKinematicCharacterController,
        enabled: RxBool,
    ) -> RxStatus {
        edit(controller, |settings| enabled.checked("enabled").map(|enabled| settings.slide = enabled))
    }

    /// The character walks up slopes of at most `max_climb_angle`, and a downward move slides it down those
    /// steeper than `min_slide_angle`. Both are in radians from level, and not negative.
    fn KinematicCharacterController_SetSlopes(
        controller: *mut RxKinematicCharacterController,
        max_climb_angle: RxReal,
        min_slide_angle: RxReal,
    ) -> RxStatus {
        edit(controller, |settings| {
            settings.max_climb_angle = error::non_negative("max_climb_angle", max_climb_angle)?;
            settings.min_slide_angle = error::non_negative("min_slide_angle", min_slide_angle)?;
            Ok(())
        })
    }

    /// Lets a character on the ground climb steps of up to `max_height` that have `min_width` of room on top.
    fn KinematicCharacterController_SetAutostep(
        controller: *mut RxKinematicCharacterController,
        enabled: RxBool,
        max_height: RxCharacterLength,
        min_width: RxCharacterLength,
        include_dynamic_bodies: RxBool,
    ) -> RxStatus {
        edit(controller, |settings| {
            settings.autostep = enabled.checked("enabled")?.then_some(Autostep {
                max_height: max_height.checked("max_height")?,
                min_width: min_width.checked("min_width")?,
                include_dynamic_bodies: include_dynamic_bodies.checked("include_dynamic_bodies")?,
            });
            Ok(())
        })
    }

    /// While stepping is off, the other fields are the defaults.
    fn KinematicCharacterController_Autostep(
        controller: *const RxKinematicCharacterController,
    ) -> RxCharacterAutostep {
        let autostep = settings(controller)?.autostep;
        let Autostep { max_height, min_width, include_dynamic_bodies } = autostep.unwrap_or_default();
        Ok(RxCharacterAutostep {
            enabled: autostep.is_some().into(),
            max_height: max_height.into(),
            min_width: min_width.into(),
            include_dynamic_bodies: include_dynamic_bodies.into(),
        })
    }

    /// Keeps a character that is not moving up on ground that falls away, by up to `distance` below its slope.
    fn KinematicCharacterController_SetSnapToGround(
        controller: *mut RxKinematicCharacterController,
        enabled: RxBool,
        distance: RxCharacterLength,
    ) -> RxStatus {
        edit(controller, |settings| {
            settings.snap_distance = enabled.checked("enabled")?.then_some(distance.checked("distance")?);
            Ok(())
        })
    }

    /// How much farther than the offset a walk ends from a wall that it slid along, in world units. Zero works.
    fn KinematicCharacterController_SetNormalNudgeFactor(
        controller: *mut RxKinematicCharacterController,
        value: RxReal,
    ) -> RxStatus {
        edit(controller, |settings| error::non_negative("value", value).map(|value| settings.nudge = value))
    }

    /// In world units.
    fn KinematicCharacterController_NormalNudgeFactor(
        controller: *const RxKinematicCharacterController,
    ) -> RxReal {
        Ok(settings(controller)?.nudge)
    }

    /// The force, in newtons, that the character keeps up against dynamic bodies, and with which it stops after a shove. It must
    /// be positive. By default it is not enabled, and the force is the character's weight, under a gravity of at least
    /// 9.81 length units a second squared. It applies from the next push.
    fn KinematicCharacterController_SetMaxPushForce(
        controller: *mut RxKinematicCharacterController,
        force: RxOptionalReal,
    ) -> RxStatus {
        edit(controller, |settings| {
            let is_enabled = force.enabled.checked("force.enabled")?;
            settings.max_push_force =
                is_enabled.then(|| error::positive("force.value", force.value)).transpose()?;
            Ok(())
        })
    }

    /// Not enabled while it is the character's weight.
    fn KinematicCharacterController_MaxPushForce(
        controller: *const RxKinematicCharacterController,
    ) -> RxOptionalReal {
        let force = settings(controller)?.max_push_force;
        Ok(RxOptionalReal { enabled: force.is_some().into(), value: force.unwrap_or(0.0) })
    }

    /// The settings for sliding, slopes and snapping.
    fn KinematicCharacterController_Settings(
        controller: *const RxKinematicCharacterController,
    ) -> RxCharacterControllerSettings {
        let settings = settings(controller)?;
        Ok(RxCharacterControllerSettings {
            slide: settings.slide.into(),
            max_slope_climb_angle: settings.max_climb_angle,
            min_slope_slide_angle: settings.min_slide_angle,
            snap_to_ground: settings.snap_distance.is_some().into(),
            snap_distance: settings.snap_distance.unwrap_or(Length::Relative(0.1)).into(),
        })
    }

    /// How far `shape` gets from `pose` when asked to make `desired_translation`, gravity included, in a step of
    /// `dt`. It only reads the world: the caller applies the result. `options` should leave out the character's
    /// own body, and sensors unless they are to block it.
    fn KinematicCharacterController_MoveShape(
        world: *const RxWorld,
        options: *const RxQueryOptions,
        controller: *mut RxKinematicCharacterController,
        dt: RxReal,
        shape: *const RxSharedShape,
        pose: RxPose,
        desired_translation: RxVector,
    ) -> RxCharacterMovement {
        let ask = |context: &QueryContext| {
            let (shared, shape, scope) = (share(controller)?, context.shape(shape)?, context.scope);
            let (pose, translation) = (pose.checked("pose")?, desired_translation.into());
            let request = Request { shape: shape.view(), pose, translation, dt };
            let Character { controller, world } = &mut *unless_busy(shared.try_write())?;
            let is_new_world = *world != Some(scope.world);
            let movement = controller.move_shape(scope.objects, is_new_world, &context.filter, &request)?;
            *world = Some(scope.world);
            Ok(RxCharacterMovement {
                translation: movement.translation.into(),
                grounded: movement.ground.is_some().into(),
                is_sliding_down_slope: movement.is_sliding.into(),
            })
        };
        // SAFETY: C passes NULL or valid options.
        look(world, |scope| unsafe { query_within(scope, "options", options, ask) })
    }

    /// What the character stood on at the end of the latest move. The collider may have been removed since.
    fn KinematicCharacterController_Ground(
        controller: *const RxKinematicCharacterController,
    ) -> RxCharacterGround {
        let shared = share(controller)?;
        let character = unless_busy(shared.try_read())?;
        let standing = character.world.zip(character.controller.state().ground);
        Ok(standing.map_or_else(RxCharacterGround::default, |(world, ground)| RxCharacterGround {
            collider: RxColliderHandle::new(world, ground.collider),
            point: ground.point.into(),
            normal: ground.normal.into(),
            velocity: ground.velocity.into(),
            found: true.into(),
        }))
    }

    /// The part of that collider which it stood on, numbered as by rxCollider_PartAtPoint, or RX_NO_PART.
    fn KinematicCharacterController_GroundPart(controller: *const RxKinematicCharacterController) -> u32 {
        let ground = unless_busy(share(controller)?.try_read())?.controller.state().ground;
        Ok(ground.map_or(RX_NO_PART, |ground| ground.part))
    }

    /// Lists the moving bodies that the latest move gave way to or held off, and then what it ran into, in order.
    fn KinematicCharacterController_Collisions(
        controller: *const RxKinematicCharacterController,
        buffer: *mut RxCharacterCollision,
        capacity: usize,
    ) -> Count {
        let shared = share(controller)?;
        let character = unless_busy(shared.try_read())?;
        let world = character.world.unwrap_or(std::ptr::null_mut());
        // SAFETY: C passes NULL or room for `capacity` values.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        Ok(output.fill(character.controller.collisions().iter().map(|collision| RxCharacterCollision {
            collider: RxColliderHandle::new(world, collision.found.collider),
            character_pos: collision.pose.into(),
            translation_applied: collision.applied.into(),
            translation_remaining: collision.remaining.into(),
            hit: RxShapeCastHit::new(world, collision.found),
        })))
    }

    /// For each of rxKinematicCharacterController_Collisions, the collider's part.
    fn KinematicCharacterController_CollisionParts(
        controller: *const RxKinematicCharacterController,
        buffer: *mut u32,
        capacity: usize,
    ) -> Count {
        let shared = share(controller)?;
        let character = unless_busy(shared.try_read())?;
        // SAFETY: C passes NULL or room for `capacity` values.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        Ok(output.fill(character.controller.collisions().iter().map(|collision| collision.found.hit.part)))
    }

    /// Pushes the dynamic bodies that the latest move met, as a character of this `mass` would, and lets moving ones
    /// push the character in the next move. Call it after every move, and before the step. Give it the
    /// move's `shape`, `dt` and `options`. It changes that move's world, so the predicate, which is asked
    /// about the colliders that were hit, may use only the rxRead* functions. Before the first move it does nothing.
    fn KinematicCharacterController_SolveCharacterCollisionImpulses(
        controller: *const RxKinematicCharacterController,
        shape: *const RxSharedShape,
        dt: RxReal,
        mass: RxReal,
        options: *const RxQueryOptions,
    ) -> RxStatus {
        let shared = share(controller)?;
        // SAFETY: the reference ends here, before a predicate could free the shape.
        let shape = unsafe { RxSharedShape::get("shape", shape) }?.clone();
        let (dt, mass) = (error::positive("dt", dt)?, error::non_negative("mass", mass)?);
        let Character { controller, world: Some(token) } = &mut *unless_busy(shared.try_write())? else {
            return Ok(());
        };
        write(("controller", *token), |world| {
            let scope = Scope { world: *token, objects: world.objects() };
            let aim = |context: &QueryContext| {
                Ok(controller.collect_pushes(scope.objects, &context.filter, shape.view()))
            };
            // SAFETY: C passes NULL or valid options.
            let count = unsafe { query_within(scope, "options", options, aim) }?;
            controller.set_mass(mass, world.gravity(), world.settings().length_unit);
            for index in 0..count {
                let push = controller.push(index);
                let [impulse, steady] = controller.spend(&push, world.objects().body(push.body)?, dt);
                world.push_body(push.body, impulse, push.point)?;
                if steady != Vector::ZERO {
                    let force = steady / world.settings().dt;
                    if force.is_finite() {
                        world.body_mut(push.body)?.add_step_force_at_point(force, push.point, true)?;
                    }
                }
            }
            Ok(())
        })
    }
);

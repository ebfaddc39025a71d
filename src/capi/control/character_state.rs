//! What a character controller carries from one move to the next, for rollback.

use super::character::{Character, RxKinematicCharacterController, share};
use super::unless_busy;
use crate::arena::Handle;
use crate::capi::prelude::*;
use crate::control::character::{Ground, Momentum, State};
use crate::math::Vector;
use crate::shape::MAX_EXTENT;

/// All that a character controller carries from one move to the next, but its settings. It has no pointers, so it can
/// be copied and sent. All zeros is the state of a new controller.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxCharacterState {
    /// Where the latest move was to end. A move from elsewhere is taken for a teleport.
    pub position: RxVector,
    /// The length of that move's translation.
    pub move_length: RxReal,
    /// What moving bodies have given it, across `up`. Moves include it until it has run out.
    pub shove_velocity: RxVector,
    /// What it has lost of its walking velocity by pushing, and has yet to regain.
    pub spent_velocity: RxVector,
    /// As given to the push after the latest move, or 0.
    pub mass: RxReal,
    /// The rate at which both velocities run out.
    pub recovery_acceleration: RxReal,
    /// The `ground_` fields count only if `grounded`, and are those of RxCharacterGround.
    pub ground_point: RxVector,
    pub ground_normal: RxVector,
    pub ground_velocity: RxVector,
    pub grounded: RxBool,
    /// Of the collider's handle.
    pub ground_index: u32,
    pub ground_generation: u32,
    pub ground_part: u32,
    /// Whether it has stood on a body that was given its next pose before the move.
    pub has_platform: RxBool,
    /// Of that body's handle.
    pub platform_index: u32,
    pub platform_generation: u32,
    /// Whether its own body was last seen to be teleported, and not moved by a step.
    pub is_teleported: RxBool,
}

impl From<State> for RxCharacterState {
    fn from(state: State) -> Self {
        let mut saved = Self {
            position: state.end.into(),
            move_length: state.move_length,
            shove_velocity: state.momentum.shove.into(),
            spent_velocity: state.momentum.spent.into(),
            mass: state.momentum.mass,
            recovery_acceleration: state.momentum.acceleration,
            grounded: state.ground.is_some().into(),
            has_platform: state.targeted_before_move.is_some().into(),
            is_teleported: state.is_teleported.into(),
            ..Self::default()
        };
        if let Some(Ground { collider, part, point, normal, velocity }) = state.ground {
            (saved.ground_index, saved.ground_generation) = (collider.slot, collider.generation);
            [saved.ground_point, saved.ground_normal, saved.ground_velocity] =
                [point, normal, velocity].map(Into::into);
            saved.ground_part = part;
        }
        if let Some(platform) = state.targeted_before_move {
            (saved.platform_index, saved.platform_generation) = (platform.slot, platform.generation);
        }
        saved
    }
}

fn bounded(argument: &'static str, velocity: RxVector) -> Result<Vector> {
    Some(velocity.checked(argument)?)
        .filter(|velocity| velocity.abs().max_element() <= MAX_EXTENT)
        .ok_or_else(|| Error::invalid(argument, format_args!("must not exceed {MAX_EXTENT}")))
}

impl RxCharacterState {
    /// Errors name the field.
    fn checked(&self) -> Result<State> {
        let ground = Ground {
            collider: Handle::new(self.ground_index, self.ground_generation),
            part: self.ground_part,
            point: self.ground_point.checked("ground_point")?,
            normal: self.ground_normal.checked("ground_normal")?,
            velocity: self.ground_velocity.checked("ground_velocity")?,
        };
        let platform = Handle::new(self.platform_index, self.platform_generation);
        Ok(State {
            ground: self.grounded.checked("grounded")?.then_some(ground),
            end: self.position.checked("position")?,
            move_length: error::non_negative("move_length", self.move_length)?,
            is_teleported: self.is_teleported.checked("is_teleported")?,
            targeted_before_move: self.has_platform.checked("has_platform")?.then_some(platform),
            momentum: Momentum {
                mass: error::non_negative("mass", self.mass)?,
                acceleration: error::non_negative("recovery_acceleration", self.recovery_acceleration)?,
                shove: bounded("shove_velocity", self.shove_velocity)?,
                spent: bounded("spent_velocity", self.spent_velocity)?,
            },
        })
    }
}

c_functions!(
    /// What to save beside a checkpoint or a snapshot. Take it after a step's move and push, not between them.
    fn KinematicCharacterController_State(
        controller: *const RxKinematicCharacterController,
    ) -> RxCharacterState {
        Ok(unless_busy(share(controller)?.try_read())?.controller.state().into())
    }

    /// Puts back a state, for moves in `world`: the one that it was taken in, or one opened from that world's
    /// snapshot. The settings stay, and the list of collisions is emptied.
    fn KinematicCharacterController_SetState(
        controller: *mut RxKinematicCharacterController,
        world: *const RxWorld,
        state: RxCharacterState,
    ) -> RxStatus {
        let (shared, state) = (share(controller)?, state.checked().map_err(|error| error.within("state"))?);
        look(world, |scope| {
            let Character { controller, world } = &mut *unless_busy(shared.try_write())?;
            controller.set_state(state);
            *world = Some(scope.world);
            Ok(())
        })
    }
);

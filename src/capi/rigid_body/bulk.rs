//! Changing many bodies in one call.

use bitflags::bitflags;

use super::RxRigidBodyState;
use crate::capi::base::check::length;
use crate::capi::prelude::*;
use crate::math::{ANG_ZERO, AngVector, Pose, Vector};

/// State bit: teleports the body to `position`, as rxRigidBody_SetPosition does.
pub const RX_STATE_POSITION: u32 = 1;
/// State bit: makes `position` the target of a position-based kinematic body, as
/// rxRigidBody_SetNextKinematicPosition does.
pub const RX_STATE_NEXT_KINEMATIC_POSITION: u32 = 2;
/// State bit: sets `linvel`.
pub const RX_STATE_LINVEL: u32 = 4;
/// State bit: sets `angvel`.
pub const RX_STATE_ANGVEL: u32 = 8;

bitflags! {
    #[derive(Clone, Copy)]
    struct Fields: u32 {
        const POSITION = RX_STATE_POSITION;
        const NEXT_POSITION = RX_STATE_NEXT_KINEMATIC_POSITION;
        const LINVEL = RX_STATE_LINVEL;
        const ANGVEL = RX_STATE_ANGVEL;
    }
}

impl RxRigidBodyState {
    /// Fields that are not chosen are not read.
    fn checked(&self, fields: Fields, present: Pose) -> Result<(Pose, Vector, AngVector)> {
        let has_pose = fields.intersects(Fields::POSITION | Fields::NEXT_POSITION);
        Ok((
            if has_pose { self.position.replacing("position", present)? } else { present },
            if fields.contains(Fields::LINVEL) { self.linvel.checked("linvel")? } else { Vector::ZERO },
            if fields.contains(Fields::ANGVEL) { angular("angvel", self.angvel)? } else { ANG_ZERO },
        ))
    }
}

c_functions!(
    /// Gives `handles[i]` the parts of `states[i]` that `fields`, a set of RX_STATE_* bits, chooses. The two counts
    /// must be equal. It does what the single setters would, first for all poses and then for all velocities, but one
    /// bad entry fails the whole call, and observers see only the final state.
    fn RigidBodyWriteStates(
        world: *mut RxWorld,
        handles: *const RxRigidBodyHandle,
        handle_count: usize,
        states: *const RxRigidBodyState,
        state_count: usize,
        fields: u32,
        wake_up: RxBool,
    ) -> RxStatus {
        write(world, |engine| {
            length("handle_count", handles, handle_count)?;
            length("state_count", states, state_count)?;
            // SAFETY: the caller gives arrays of these lengths.
            let (handles, states) =
                unsafe { (slice("handles", handles, handle_count)?, slice("states", states, state_count)?) };
            if state_count != handle_count {
                let problem = format_args!("must equal handle_count ({handle_count}), got {state_count}");
                return Err(Error::invalid("state_count", problem));
            }
            let (fields, wake): (Fields, _) = (flags("fields", fields)?, wake_up.checked("wake_up")?);
            let scope = Scope { world, objects: engine.objects() };
            for (at, (&handle, state)) in handles.iter().zip(states).enumerate() {
                let body = scope.body(handle).map_err(|error| error.element("handles", at))?;
                if body.is_proxy() {
                    let problem = "is a soft body's proxy, which only follows its particles";
                    return Err(Error::invalid("handles", problem).element("handles", at));
                }
                state
                    .checked(fields, body.pose)
                    .map_err(|error| error.within(format_args!("states[{at}]")))?;
            }
            // Moving a multibody's root changes its links' velocities, so those come last.
            for pass in [Fields::POSITION | Fields::NEXT_POSITION, Fields::LINVEL | Fields::ANGVEL] {
                let fields = fields & pass;
                for (handle, state) in handles.iter().zip(states).filter(|_| !fields.is_empty()) {
                    let (pose, linvel, angvel) =
                        state.checked(fields, engine.objects().bodies[handle.index].pose)?;
                    let mut body = engine.body_mut(handle.local())?;
                    fields.iter().try_for_each(|field| match field.bits() {
                        RX_STATE_POSITION => body.set_pose(pose, wake),
                        RX_STATE_NEXT_KINEMATIC_POSITION => body.set_next_pose(pose),
                        RX_STATE_LINVEL => body.set_linvel(linvel, wake),
                        _ => body.set_angvel(angvel, wake),
                    })?;
                }
            }
            Ok(())
        })
    }
);

//! Gears, racks and pulleys: couplings and tendons that take their rest state from the present poses.

use super::RxCoordinate;
use crate::arena::NO_SLOT;
use crate::capi::handle::{RxCouplingHandle, RxTendonHandle};
use crate::capi::prelude::*;
use crate::math::DIM;
use crate::robotics::{BodyPoint, Coordinate, Term};

fn is_angle(coordinate: Coordinate) -> bool {
    matches!(coordinate, Coordinate::Axis(axis) if axis.axis as usize >= DIM)
}

/// Each coordinate comes with its argument's name, and whether it must be an angle or else a length.
fn mesh(
    world: *mut RxWorld,
    parts: [(&'static str, RxCoordinate, bool); 2],
    (name, ratio): (&'static str, RxReal),
) -> Result<RxCouplingHandle> {
    write(world, |engine| {
        let scope = Scope { world, objects: engine.objects() };
        let [leader, follower] = parts.map(|(name, coordinate, is_wheel)| {
            let coordinate = coordinate.checked(scope).map_err(|error| error.within(name))?;
            match (is_wheel, is_angle(coordinate)) {
                (true, false) => Err(Error::invalid(name, "must be an angular axis of a joint")),
                (false, true) => Err(Error::invalid(name, "must be a linear axis of a joint, or a tendon")),
                _ => Ok(coordinate),
            }
        });
        let (leader, follower) = (leader?, follower?);
        if leader == follower {
            return Err(Error::invalid(parts[1].0, format_args!("is the same coordinate as {}", parts[0].0)));
        }
        if error::finite(name, ratio)? == 0.0 {
            return Err(Error::invalid(name, "must not be zero"));
        }
        Ok(RxCouplingHandle::new(world, engine.insert_gear(leader, follower, ratio)?))
    })
}

c_functions!(
    /// Meshes two angular axes as they stand now: `gear2` turns by `ratio` times what `gear1` turns by. For wheels with n1
    /// and n2 teeth on parallel axes that is -n1 / n2, and for a belt it is positive. It wakes the bodies, and is removed
    /// with either joint or by rxRemoveCoupling.
    fn InsertGearJoint(
        world: *mut RxWorld,
        gear1: RxCoordinate,
        gear2: RxCoordinate,
        ratio: RxReal,
    ) -> RxCouplingHandle {
        mesh(world, [("gear1", gear1, true), ("gear2", gear2, true)], ("ratio", ratio))
    }

    /// Meshes an angular axis with a linear one, or with a tendon's length, as they stand now: `rack` grows by `radius` for
    /// each radian of `pinion`. A negative radius reverses that. It wakes the bodies, and is removed with either
    /// coordinate or by rxRemoveCoupling.
    fn InsertRackAndPinionJoint(
        world: *mut RxWorld,
        pinion: RxCoordinate,
        rack: RxCoordinate,
        radius: RxReal,
    ) -> RxCouplingHandle {
        mesh(world, [("pinion", pinion, true), ("rack", rack, false)], ("radius", radius))
    }

    /// Ties two bodies by a rope that runs from each one's anchor to a fixed pulley, and is taut as they stand now. The first
    /// length plus `ratio` times the second cannot grow, so body 2 is pulled `ratio` times as hard, as by that many falls
    /// of a tackle. The rope can go slack. It wakes the bodies, and is removed with either or by rxRemoveTendon.
    fn InsertPulleyJoint(
        body1: RxRigidBodyHandle,
        local_anchor1: RxVector,
        pulley1: RxVector,
        body2: RxRigidBodyHandle,
        local_anchor2: RxVector,
        pulley2: RxVector,
        ratio: RxReal,
    ) -> RxTendonHandle {
        write(("body1", body1), |world| {
            let span = |name, body: RxRigidBodyHandle, anchor, pulley, coefficient| {
                if body.resolve(name, body1.world, &world.objects().bodies)?.is_proxy() {
                    return Err(Error::invalid(name, "must be a rigid body, and not a soft body's proxy"));
                }
                let ends = [
                    BodyPoint { body: NO_SLOT, point: pulley },
                    BodyPoint { body: body.index, point: anchor },
                ];
                Ok(Term::Span { ends, wrap: None, coefficient })
            };
            let ratio = error::positive("ratio", ratio)?;
            let spans = vec![
                span(
                    "body1",
                    body1,
                    local_anchor1.checked("local_anchor1")?,
                    pulley1.checked("pulley1")?,
                    1.0,
                )?,
                span(
                    "body2",
                    body2,
                    local_anchor2.checked("local_anchor2")?,
                    pulley2.checked("pulley2")?,
                    ratio,
                )?,
            ];
            Ok(RxTendonHandle::new(body1.world, world.insert_taut_rope(spans)?))
        })
    }
);

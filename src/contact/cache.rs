//! Patches and cached axes as bytes, for a snapshot's caches. A change here needs a new engine revision.

use super::{AxisCache, Friction, FrictionState, MAX_POINTS, OneWayState, Patch, PatchPoint, Surface};
use crate::codec::{Codec, Reader, choice, ensure};
use crate::error::Result;
use crate::math::Vector;

choice!(OneWayState { 0 => Undecided, 1 => Solid, 2 => Passing });

impl Codec for AxisCache {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
    }

    /// An axis is only a hint, so one that has overflowed is forgotten.
    fn take(input: &mut Reader) -> Result<Self> {
        let axis: Vector = input.take()?;
        Ok(if axis.length_squared() <= 2.0 { Self(axis) } else { Self::default() })
    }
}

impl Codec for Friction {
    fn put(&self, out: &mut Vec<u8>) {
        let Self { grip: FrictionState { tangent_velocity, force, torque, spare: _ }, impulse, load } = *self;
        (([tangent_velocity, force], load), (torque, impulse)).put(out);
    }

    fn take(input: &mut Reader) -> Result<Self> {
        let mut friction = Self::NONE;
        let Self { grip, impulse, load } = &mut friction;
        (([grip.tangent_velocity, grip.force], *load), (grip.torque, *impulse)) = input.take()?;
        Ok(friction)
    }
}

/// Leaves out the unused points, in which the solver's lanes may have left anything.
impl Codec for Patch {
    fn put(&self, out: &mut Vec<u8>) {
        let Self {
            count,
            solver_count,
            slides,
            user_data,
            ref point_friction,
            impulses,
            surface: Surface { normal, friction: coefficient, restitution, rounding, thickness, spare: _ },
            points,
            friction,
            gaps,
            ids,
            subshapes,
            one_way,
        } = *self;
        (([count, solver_count], slides), (user_data, subshapes)).put(out);
        ((normal, rounding), [coefficient, restitution, thickness]).put(out);
        ((one_way, friction), point_friction.is_some()).put(out);
        for i in 0..count as usize {
            let PatchPoint { anchors, offset, force, spare: _ } = points[i];
            (anchors, ([offset, force, impulses[i], gaps[i]], ids[i])).put(out);
            point_friction.iter().for_each(|frictions| frictions[i].put(out));
        }
    }

    fn take(input: &mut Reader) -> Result<Self> {
        let mut patch = Self::EMPTY;
        (([patch.count, patch.solver_count], patch.slides), (patch.user_data, patch.subshapes)) =
            input.take()?;
        let fits = patch.solver_count <= patch.count && patch.count as usize <= MAX_POINTS;
        ensure(fits, "a manifold", "has too many points")?;
        let surface = &mut patch.surface;
        ((surface.normal, surface.rounding), [surface.friction, surface.restitution, surface.thickness]) =
            input.take()?;
        (patch.one_way, patch.friction) = input.take()?;
        patch.point_friction = input.take::<bool>()?.then(|| Box::new([Friction::NONE; MAX_POINTS]));
        for i in 0..patch.count as usize {
            let point = &mut patch.points[i];
            (point.anchors, ([point.offset, point.force, patch.impulses[i], patch.gaps[i]], patch.ids[i])) =
                input.take()?;
            if let Some(frictions) = &mut patch.point_friction {
                frictions[i] = input.take()?;
            }
        }
        Ok(patch)
    }
}

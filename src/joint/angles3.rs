//! The angles between two frames in space. Here axes and their masks count from the first angular one.

use crate::math::Real;
use crate::math::coords::{self, Angular, Coords, Linear, Turn, cross, inverse_or_zero};
use crate::math::lanes::Lanes;

/// The twist is singular at a swing of half a turn. This floor keeps its direction finite there.
const MIN_TWIST_WEIGHT: Real = 1e-2;

/// The rotation from frame 1 to frame 2, the short way round, as a quaternion's vector and scalar parts. The
/// vector is in frame 1.
#[inline(always)]
fn between<L: Lanes>(frames: &[Turn<L>; 2]) -> (Linear<L>, L) {
    let Coords([x, y, z, w]) = coords::compose(coords::reversed(frames[0]), frames[1]);
    let sign = L::select(w.lt(L::splat(0.0)), L::splat(-1.0), L::splat(1.0));
    (Coords([x, y, z]) * sign, w * sign)
}

/// The axis of that rotation in frame 1, times its angle.
#[inline(always)]
pub fn rotation_vector<L: Lanes>(frames: &[Turn<L>; 2]) -> Angular<L> {
    let (v, w) = between(frames);
    let sine = v.dot(v).sqrt();
    v * (L::splat(2.0) * coords::atan2(sine, w) * inverse_or_zero(sine))
}

/// The axes about which X swings, as a mask of all the joint's axes.
pub const SWING_AXES: u8 = 0b110_000;

/// The direction in which the angle of `axis` grows, and that angle. An uncoupled axis measures the twist about
/// itself. Two coupled axes measure the swing of the third, and three measure the whole rotation.
#[inline(always)]
pub fn coordinate<L: Lanes>(frames: &[Turn<L>; 2], axis: usize, coupled: u8) -> (Linear<L>, L) {
    let two = L::splat(2.0);
    if coupled >> axis & 1 != 0 && coupled != 0b111 {
        let third = Coords::unit(coupled.trailing_ones() as usize);
        let (first, second) = (coords::rotate(frames[0], third), coords::rotate(frames[1], third));
        let hinge = cross(first, second);
        let sine = hinge.dot(hinge).sqrt();
        return (hinge * inverse_or_zero(sine), coords::atan2(sine, first.dot(second)));
    }
    let (v, w) = between(frames);
    let (direction, sine) = if coupled >> axis & 1 != 0 {
        let sine = v.dot(v).sqrt();
        (v * inverse_or_zero(sine), sine)
    } else {
        let (unit, sine) = (Coords::unit(axis), v.0[axis]);
        let weight = (w * w + sine * sine).max(L::splat(MIN_TWIST_WEIGHT));
        (((unit * w + cross(v, unit)) * w + v * sine) * (L::splat(1.0) / weight), sine)
    };
    (coords::rotate(frames[0], direction), two * coords::atan2(sine, w))
}

/// Fills in a direction and an error for each axis of `locked`, which must not be empty.
#[inline(always)]
pub fn locks<L: Lanes>(frames: &[Turn<L>; 2], locked: u8, directions: &mut [Linear<L>], errors: &mut [L]) {
    match locked.count_ones() {
        1 => {
            let (direction, angle) = coordinate(frames, locked.trailing_zeros() as usize, 0);
            let scale = inverse_or_zero(direction.dot(direction).sqrt());
            (directions[0], errors[0]) = (direction * scale, angle * scale);
        }
        2 => {
            let free = locked.trailing_ones() as usize;
            let hinge = Coords::unit(free);
            let tilt = cross(coords::rotate(frames[0], hinge), coords::rotate(frames[1], hinge));
            for i in 0..2 {
                directions[i] = coords::rotate(frames[0], Coords::unit((free + 1 + i) % 3));
                errors[i] = tilt.dot(directions[i]);
            }
        }
        _ => {
            let turn = coords::rotate(frames[0], between(frames).0 * L::splat(2.0));
            for i in 0..3 {
                (directions[i], errors[i]) = (Coords::unit(i), turn.0[i]);
            }
        }
    }
}

/// A basis whose first directions are orthogonal to the `locked` ones.
pub fn complement<L: Lanes>(locked: &[Linear<L>]) -> [Linear<L>; 3] {
    match *locked {
        [only] => {
            let [first, second] = coords::tangents(only);
            [first, second, only]
        }
        [first, second] => [cross(first, second), first, second],
        _ => [0, 1, 2].map(Coords::unit),
    }
}

//! Solids of revolution, as stacks of discs. The plane cuts a circular segment from each disc, which has closed
//! forms. Those are summed along the axis by Gauss's rule, between the places where the plane meets the profile.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use arrayvec::ArrayVec;
use glamx::DVec3;

use super::{Integrals, Submerged, outer};
use crate::math::Extremes;

/// The positive half of the 8-point Gauss-Legendre rule on [-1, 1]: places and weights.
const GAUSS: [(f64, f64); 4] = [
    (0.183_434_642_495_649_8, 0.362_683_783_378_362),
    (0.525_532_409_916_329, 0.313_706_645_877_887_3),
    (0.796_666_477_413_626_7, 0.222_381_034_453_374_5),
    (0.960_289_856_497_536_3, 0.101_228_536_290_376_3),
];
/// An upright axis is given this tilt, so that the plane still crosses some discs.
const MIN_TILT: f64 = 1.0e-7;

/// A disc's point at `u` along `uphill` is submerged if `sin * u + cos * y < level`, at `y` along the axis.
struct Stack {
    center: DVec3,
    axis: DVec3,
    uphill: DVec3,
    sin: f64,
    cos: f64,
    level: f64,
}

impl Submerged {
    /// A truncated cone with these radii at its bottom and top, grown by `border`.
    pub(super) fn add_revolved(
        &mut self,
        center: DVec3,
        axis: DVec3,
        half_height: f64,
        [bottom, top]: [f64; 2],
        border: f64,
    ) {
        let (cos, across) = (self.normal.dot(axis), self.normal.reject_from_normalized(axis));
        let sin = across.length().greater(MIN_TILT);
        let uphill = if sin > MIN_TILT { across / sin } else { axis.any_orthonormal_vector() };
        let stack = Stack { center, axis, uphill, sin, cos, level: -self.height(center) };
        // The elevation of the side's normal.
        let slant = libm::atan2(bottom - top, 2.0 * half_height);
        if half_height > 0.0 {
            let (rise, out) = libm::sincos(slant);
            let (radius, y) = (bottom + border * out, border * rise - half_height);
            let (widening, length) = (top - bottom, 2.0 * half_height);
            let cuts = [sin, -sin]
                .map(|sin| (stack.level - cos * y - sin * radius) / (cos * length + sin * widening));
            self.add_profile(&stack, [0.0, 1.0], cuts, |t| [radius + widening * t, y + length * t, length]);
        }
        if border > 0.0 {
            self.add_rim(&stack, [bottom, -half_height], border, [-FRAC_PI_2, slant]);
            self.add_rim(&stack, [top, half_height], border, [slant, FRAC_PI_2]);
        }
    }

    /// An arc of the profile, between two elevations.
    fn add_rim(&mut self, stack: &Stack, [radius, y]: [f64; 2], border: f64, range: [f64; 2]) {
        let cuts = [stack.sin, -stack.sin].into_iter().flat_map(|sin| {
            let angle = libm::asin((stack.level - stack.cos * y - sin * radius) / border);
            [angle, PI - angle].map(|angle| libm::remainder(angle - libm::atan2(sin, stack.cos), TAU))
        });
        self.add_profile(stack, range, cuts, |elevation| {
            let (sin, cos) = libm::sincos(elevation);
            [radius + border * cos, y + border * sin, border * cos]
        });
    }

    /// `disc` gives the radius, y and dy/dt at t. Cuts that are out of the range, or not numbers, are ignored.
    fn add_profile(
        &mut self,
        stack: &Stack,
        [start, end]: [f64; 2],
        cuts: impl IntoIterator<Item = f64>,
        disc: impl Fn(f64) -> [f64; 3],
    ) {
        let inner = cuts.into_iter().filter(|&cut| start < cut && cut < end);
        let mut places: ArrayVec<f64, 6> = inner.chain([start, end]).collect();
        places.sort_unstable_by(f64::total_cmp);
        for ends in places.windows(2) {
            let (middle, half) = (0.5 * (ends[0] + ends[1]), 0.5 * (ends[1] - ends[0]));
            for (place, weight) in
                GAUSS.into_iter().flat_map(|(place, weight)| [(place, weight), (-place, weight)])
            {
                let [radius, y, slope] = disc(middle + half * place);
                self.add_disc(stack, radius, y, slope * half * weight);
            }
        }
    }

    fn add_disc(&mut self, stack: &Stack, r: f64, y: f64, thickness: f64) {
        // The chord is at u = h, and is 2 w long.
        let h = ((stack.level - stack.cos * y) / stack.sin).lesser(r);
        if h <= -r || r <= 0.0 {
            return;
        }
        let (w, angle) = (((r - h) * (r + h)).sqrt(), libm::acos(-h / r));
        let (center, sector, cube) = (stack.center + stack.axis * y, r * r * angle, w * w * w * 2.0 / 3.0);
        let (uphill, sideways) = (stack.uphill, stack.axis.cross(stack.uphill));
        let add = |sum: &mut Integrals, center: DVec3, [size, first, along, across]: [f64; 4]| {
            sum.size += size;
            sum.first += center * size + uphill * first;
            sum.second += outer(center, center * size + uphill * first)
                + outer(uphill, center * first + uphill * along)
                + outer(sideways, sideways * across);
        };
        let along = (r * r * sector + h * w * (2.0 * h * h - r * r)) / 4.0;
        let across = (r * r * sector + h * w * (5.0 * r * r - 2.0 * h * h) / 3.0) / 4.0;
        add(&mut self.volume, center, [sector + h * w, -cube, along, across].map(|term| term * thickness));
        let chord = [2.0 * w, 0.0, 0.0, cube].map(|term| term * thickness / stack.sin);
        add(&mut self.waterplane, center + uphill * h, chord);
    }
}

//! A character's settings, and their values in world units for one shape and pose.

use crate::error::{self, Error, Result};
use crate::math::{self, Extremes, Pose, Real, Vector, real};
use crate::shape::{HALF_SPACE_REACH, ShapeRef};

/// A surface whose normal has less than this along `up` is a wall or a ceiling, whatever the settings.
const MIN_UP_COSINE: Real = 0.02;
/// Lets a slope of exactly a limit's angle count as within it, despite rounding.
const COSINE_TOLERANCE: Real = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Length {
    Absolute(Real),
    /// A fraction of the character's height, or of its width where a field says so.
    Relative(Real),
}

impl Length {
    fn of(self, whole: Real) -> Real {
        match self {
            Self::Absolute(length) => length,
            Self::Relative(fraction) => fraction * whole,
        }
        .lesser(HALF_SPACE_REACH)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Autostep<L = Length> {
    pub max_height: L,
    /// Relative to the diagonal of the character's bounds across `up`.
    pub min_width: L,
    pub include_dynamic_bodies: bool,
}

impl Default for Autostep {
    fn default() -> Self {
        Self {
            max_height: Length::Relative(0.25),
            min_width: Length::Relative(0.5),
            include_dynamic_bodies: true,
        }
    }
}

/// Lengths and angles are finite and not negative.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// Of unit length.
    pub up: Vector,
    /// The gap kept to everything.
    pub offset: Length,
    pub slide: bool,
    pub max_climb_angle: Real,
    pub min_slide_angle: Real,
    pub autostep: Option<Autostep>,
    pub snap_distance: Option<Length>,
    /// How much farther than the offset the character ends from a wall that it has run into.
    pub nudge: Real,
    /// Positive. `None` is the character's weight.
    pub max_push_force: Option<Real>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            up: Vector::Y,
            offset: Length::Relative(0.01),
            slide: true,
            max_climb_angle: real::PI / 4.0,
            min_slide_angle: real::PI / 4.0,
            autostep: None,
            snap_distance: Some(Length::Relative(0.2)),
            nudge: 1e-4,
            max_push_force: None,
        }
    }
}

impl Settings {
    pub fn set_up(&mut self, up: Vector) -> Result<()> {
        // Scaled first, so that no length overflows or vanishes.
        let scaled = error::finite_vector("up", up)? / up.abs().max_element();
        self.up = scaled.try_normalize().ok_or_else(|| Error::invalid("up", "must not be zero"))?;
        Ok(())
    }
}

/// The settings in world units. Every tolerance follows from the character's size, so scale does not matter.
#[derive(Clone, Copy)]
pub(super) struct MoveParams {
    pub up: Vector,
    pub height: Real,
    /// The diagonal of the character's bounds across `up`.
    pub width: Real,
    pub offset: Real,
    /// How far a motion may cut into the offset and still pass. It is well above rounding error, so the internal
    /// edge of a coplanar neighbour is never hit.
    pub slop: Real,
    /// Ground within this distance of the offset counts as touched.
    pub ground_tolerance: Real,
    pub slide: bool,
    pub autostep: Option<Autostep<Real>>,
    pub snap_distance: Option<Real>,
    pub nudge: Real,
    climb_cosine: Real,
    slide_cosine: Real,
}

impl MoveParams {
    pub fn new(settings: &Settings, shape: ShapeRef, pose: &Pose) -> Result<Self> {
        let (up, rotated) = (settings.up, Pose::from_rotation(pose.rotation));
        let span =
            |axis: Vector| shape.support_extent(&rotated, axis) + shape.support_extent(&rotated, -axis);
        let width = math::tangents(up).map(span).iter().map(|span| span * span).sum::<Real>().sqrt();
        // A shape that lies flat still needs lengths to measure by.
        let height = span(up).greater(width / 1024.0);
        if !(height > 0.0 && height < HALF_SPACE_REACH) {
            return Err(Error::invalid("shape", "must have a size, and a finite one"));
        }
        let rounding = |position: Real| 4.0 * Real::EPSILON * (height + width + position);
        let offset = settings.offset.of(height).greater(8.0 * rounding(pose.translation.dot(up).abs()));
        let slop = rounding(pose.translation.abs().max_element()).clamp(offset / 256.0, offset / 4.0);
        let cosine =
            |angle: Real| (real::cos(angle.lesser(real::PI)) - COSINE_TOLERANCE).greater(MIN_UP_COSINE);
        Ok(Self {
            up,
            height,
            width: width.greater(height / 1024.0),
            offset,
            slop,
            ground_tolerance: (offset / 8.0).greater(4.0 * slop),
            slide: settings.slide,
            autostep: settings.autostep.map(|step| Autostep {
                max_height: step.max_height.of(height),
                min_width: step.min_width.of(width),
                include_dynamic_bodies: step.include_dynamic_bodies,
            }),
            snap_distance: settings.snap_distance.map(|distance| distance.of(height)),
            nudge: settings.nudge,
            climb_cosine: cosine(settings.max_climb_angle),
            slide_cosine: cosine(settings.min_slide_angle),
        })
    }

    /// The part of `vector` across `up`.
    pub fn horizontal(&self, vector: Vector) -> Vector {
        vector.reject_from_normalized(self.up)
    }

    pub fn faces_up(&self, normal: Vector) -> bool {
        normal.dot(self.up) >= MIN_UP_COSINE
    }

    pub fn is_walkable(&self, normal: Vector) -> bool {
        normal.dot(self.up) >= self.climb_cosine
    }

    pub fn is_slippery(&self, normal: Vector) -> bool {
        normal.dot(self.up) < self.slide_cosine
    }

    /// The horizontal uphill direction of a surface that faces up, scaled by its slope.
    pub fn gradient(&self, normal: Vector) -> Vector {
        -self.horizontal(normal) / normal.dot(self.up)
    }
}

//! Why a call was refused, and the checks on plain numbers that every layer shares.

use std::borrow::Cow;
use std::fmt;

use crate::math::{AngVector, Pose, Real, Vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    NullPointer,
    InvalidArgument,
    InvalidHandle,
    BufferTooSmall,
    Unsupported,
    Panic,
    NotFound,
    WorldBusy,
    OutOfMemory,
}

/// Boxed so that a `Result` on a getter's path stays in registers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    argument: Cow<'static, str>,
    problem: String,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// `problem` continues a sentence that starts with the argument's name: "must be positive, got 0".
    #[cold]
    pub fn new(kind: ErrorKind, argument: &'static str, problem: impl fmt::Display) -> Self {
        Self(Box::new(Details { kind, argument: argument.into(), problem: problem.to_string() }))
    }

    #[cold]
    pub fn invalid(argument: &'static str, problem: impl fmt::Display) -> Self {
        Self::new(ErrorKind::InvalidArgument, argument, problem)
    }

    /// Marks the argument as a field of `owner`, so `radius` becomes `desc.radius`.
    #[cold]
    pub fn within(mut self, owner: impl fmt::Display) -> Self {
        if self.0.kind != ErrorKind::OutOfMemory {
            self.0.argument = format!("{owner}.{}", self.0.argument).into();
        }
        self
    }

    /// Replaces the argument's name, for a caller that knows it under another.
    #[cold]
    pub fn renamed(mut self, argument: &'static str) -> Self {
        self.0.argument = argument.into();
        self
    }

    /// As `renamed`, but only an argument called `old`, or an element of it.
    #[cold]
    pub fn renamed_from(mut self, old: &str, new: &str) -> Self {
        if let Some(rest) = self.0.argument.strip_prefix(old) {
            self.0.argument = format!("{new}{rest}").into();
        }
        self
    }

    /// Replaces the argument's name with that of an element of an array.
    #[cold]
    pub fn element(mut self, array: &str, index: usize) -> Self {
        self.0.argument = format!("{array}[{index}]").into();
        self
    }

    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Messages are cut off at their end, and a path through nested compounds must leave room for the cause.
        const KEPT: usize = 60;
        let Details { argument, problem, .. } = &*self.0;
        match argument.get(..KEPT).zip(argument.get(argument.len().saturating_sub(KEPT)..)) {
            Some((start, end)) if argument.len() > 3 * KEPT => write!(f, "{start}...{end} {problem}"),
            _ => write!(f, "{argument} {problem}"),
        }
    }
}

impl std::error::Error for Error {}

#[inline]
fn require(holds: bool, argument: &'static str, rule: &str, value: Real) -> Result<Real> {
    if holds { Ok(value) } else { Err(Error::invalid(argument, format_args!("must be {rule}, got {value}"))) }
}

#[inline]
pub fn finite(argument: &'static str, value: Real) -> Result<Real> {
    require(value.is_finite(), argument, "finite", value)
}

#[inline]
pub fn non_negative(argument: &'static str, value: Real) -> Result<Real> {
    require(value.is_finite() && value >= 0.0, argument, "finite and not negative", value)
}

#[inline]
pub fn positive(argument: &'static str, value: Real) -> Result<Real> {
    require(value.is_finite() && value > 0.0, argument, "finite and positive", value)
}

/// For a maximum distance or another upper bound, where positive infinity means "no limit".
#[inline]
pub fn limit(argument: &'static str, value: Real) -> Result<Real> {
    require(value >= 0.0, argument, "zero or more (infinity is allowed)", value)
}

#[inline]
pub fn finite_vector(argument: &'static str, value: Vector) -> Result<Vector> {
    if value.is_finite() {
        Ok(value)
    } else {
        Err(Error::invalid(argument, format_args!("must be finite, got {value}")))
    }
}

/// Scales to unit length. A vector that is already unit to within rounding is returned unchanged.
pub fn direction(argument: &'static str, value: Vector) -> Result<Vector> {
    if (finite_vector(argument, value)?.length_squared() - 1.0).abs() <= 8.0 * Real::EPSILON {
        return Ok(value);
    }
    // Dividing first keeps the square of a very long or short vector in range.
    let scaled = value / value.abs().max_element();
    scaled.try_normalize().ok_or_else(|| Error::invalid(argument, "must not be zero"))
}

#[inline]
pub fn finite_angular(argument: &'static str, value: AngVector) -> Result<AngVector> {
    if value.is_finite() {
        Ok(value)
    } else {
        Err(Error::invalid(argument, format_args!("must be finite, got {value}")))
    }
}

#[inline]
pub fn finite_pose(argument: &'static str, value: Pose) -> Result<Pose> {
    if value.is_finite() {
        Ok(value)
    } else {
        Err(Error::invalid(argument, format_args!("must be finite, got {value:?}")))
    }
}

#[inline]
pub fn within_range(argument: &'static str, value: usize, min: usize, max: usize) -> Result<usize> {
    if (min..=max).contains(&value) {
        Ok(value)
    } else {
        Err(Error::invalid(argument, format_args!("must be from {min} to {max}, got {value}")))
    }
}

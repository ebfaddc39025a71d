//! Checked constructors of the convex shapes, and the checks that all constructors share.

use super::{Convex, Core, Hull, Kind, Shape, dim, hull};
use crate::error::{Error, Result, finite_vector, non_negative, positive};
use crate::math::{Extremes, Real, Vector};
use crate::memory;

/// The largest size or coordinate within a shape.
pub const MAX_EXTENT: Real = 1.0e9;

/// The most vertices, triangles, segments or heights in a shape.
pub const MAX_ELEMENTS: usize = 1 << 28;

/// An upper bound on the memory that building a shape takes for each vertex, element or child.
pub(super) const BUILD_BYTES: usize = 40 * size_of::<Real>();

fn within_extent(argument: &'static str, value: Real) -> Result<Real> {
    if value <= MAX_EXTENT {
        Ok(value)
    } else {
        Err(Error::invalid(argument, format_args!("must be within {MAX_EXTENT:e}, got {value:e}")))
    }
}

pub(super) fn size(argument: &'static str, value: Real) -> Result<Real> {
    within_extent(argument, positive(argument, value)?)
}

pub(super) fn sizes(argument: &'static str, value: Vector) -> Result<Vector> {
    value.to_array().into_iter().try_for_each(|value| size(argument, value).map(drop))?;
    Ok(value)
}

pub(super) fn border(value: Real) -> Result<Real> {
    within_extent("border_radius", non_negative("border_radius", value)?)
}

pub(super) fn point(argument: &'static str, value: Vector) -> Result<Vector> {
    within_extent(argument, finite_vector(argument, value)?.abs().max_element())?;
    Ok(value)
}

pub(super) fn points(argument: &'static str, values: &[Vector]) -> Result<()> {
    let fits = |value: &Vector| value.abs().cmple(Vector::splat(MAX_EXTENT)).all();
    let Some(index) = values.iter().position(|value| !fits(value)) else { return Ok(()) };
    let value = values[index];
    let problem = format_args!("must be finite and within {MAX_EXTENT:e}, but number {index} is {value}");
    Err(Error::invalid(argument, problem))
}

/// Checks the vertices, that there is at least one element, and that every index is in range.
pub(super) fn indexed<const N: usize>(vertices: &[Vector], indices: &[[u32; N]]) -> Result<()> {
    let (count, elements) = (vertices.len(), indices.len());
    if !(1..=MAX_ELEMENTS).contains(&elements) {
        let problem = format_args!("must have from 1 to {MAX_ELEMENTS} elements, got {elements}");
        return Err(Error::invalid("indices", problem));
    }
    points("vertices", vertices)?;
    memory::admit_each(count + elements, BUILD_BYTES)?;
    match indices.iter().position(|element| element.iter().any(|&index| index as usize >= count)) {
        Some(bad) => Err(Error::invalid(
            "indices",
            format_args!("must be below the vertex count {count}, but element {bad} is {:?}", indices[bad]),
        )),
        None => Ok(()),
    }
}

/// Whether a segment has no length, or a triangle no area, to within rounding.
#[inline(always)]
pub(super) fn is_degenerate(corners: &[Vector]) -> bool {
    match *corners {
        [a, b, c] => {
            let longest = b.distance_squared(a).greater(c.distance_squared(b)).greater(a.distance_squared(c));
            dim::doubled_area([a, b, c]) <= 2.0 * Real::EPSILON * longest
        }
        _ => corners[0].distance_squared(corners[1]) < Real::MIN_POSITIVE,
    }
}

/// Checks the vertices and the border radius, and builds a hull shape from them.
pub(super) fn hull_shape(
    vertices: &[Vector],
    border_radius: Real,
    build: impl FnOnce(&[Vector]) -> Result<Hull>,
) -> Result<Shape> {
    points("vertices", vertices)?;
    let radius = border(border_radius)?;
    memory::admit_each(vertices.len(), BUILD_BYTES)?;
    Ok(Shape(Kind::Hull(Box::new(build(vertices)?), radius, None)))
}

impl Shape {
    pub(super) fn plain(core: Core<'static>, radius: Real) -> Self {
        Self(Kind::Plain(Convex { core, radius }))
    }

    pub fn ball(radius: Real) -> Result<Self> {
        Ok(Self::plain(Core::Point, size("radius", radius)?))
    }

    pub fn cuboid(half_extents: Vector) -> Result<Self> {
        Self::round_cuboid(half_extents, 0.0)
    }

    pub fn round_cuboid(half_extents: Vector, border_radius: Real) -> Result<Self> {
        Ok(Self::plain(Core::Cuboid(sizes("half_extents", half_extents)?), border(border_radius)?))
    }

    pub fn capsule(a: Vector, b: Vector, radius: Real) -> Result<Self> {
        let ends = [point("a", a)?, point("b", b)?];
        let core = if ends == [Vector::ZERO; 2] { Core::Point } else { Core::Segment(ends) };
        Ok(Self::plain(core, size("radius", radius)?))
    }

    pub fn segment(a: Vector, b: Vector) -> Result<Self> {
        Ok(Self::plain(Core::Segment([point("a", a)?, point("b", b)?]), 0.0))
    }

    /// A triangle without area becomes the segment between its outer corners.
    pub fn triangle(a: Vector, b: Vector, c: Vector) -> Result<Self> {
        let corners = [point("a", a)?, point("b", b)?, point("c", c)?];
        if is_degenerate(&corners) {
            let longer = |p: [Vector; 2], q: [Vector; 2]| {
                if q[0].distance(q[1]) > p[0].distance(p[1]) { q } else { p }
            };
            return Ok(Self::plain(Core::Segment(longer(longer([a, b], [b, c]), [c, a])), 0.0));
        }
        Ok(Self::plain(Core::Triangle(if dim::is_clockwise(corners) { [a, c, b] } else { corners }), 0.0))
    }

    /// The normal may have any length but zero.
    pub fn half_space(normal: Vector) -> Result<Self> {
        let largest = finite_vector("normal", normal)?.abs().max_element();
        if largest == 0.0 {
            return Err(Error::invalid("normal", "must not be zero"));
        }
        // Leaving a unit normal alone lets a shape be rebuilt from its record bit for bit.
        let is_unit = (normal.length_squared() - 1.0).abs() <= 4.0 * Real::EPSILON;
        Ok(Self::plain(Core::HalfSpace(if is_unit { normal } else { (normal / largest).normalize() }), 0.0))
    }

    pub fn convex_hull(vertices: &[Vector]) -> Result<Self> {
        Self::round_convex_hull(vertices, 0.0)
    }

    /// In 3D, coplanar points give a plate that is as thin as rounding allows.
    pub fn round_convex_hull(vertices: &[Vector], border_radius: Real) -> Result<Self> {
        hull_shape(vertices, border_radius, |vertices| {
            Hull::from_points(vertices).or_else(|error| {
                hull::thickened(vertices).map_or(Err(error), |plate| Hull::from_points(&plate))
            })
        })
    }
}

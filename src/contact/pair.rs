//! Two convex parts, seen from the first, and the direction that best separates them.

use super::dim::{onto_side, rounding};
use super::frame::Frame;
use super::manifold::{ContactPoint, Manifold};
use crate::geometry::{self, Difference, Gap, Search};
use crate::math::{DIM, Real, Vector};
use crate::shape::hull::Plane;
use crate::shape::{Convex, Core, HALF_SPACE_REACH};

/// Searches work on the cores and in the frame of `a`; the radii are added at the end.
#[derive(Clone, Copy)]
pub struct ConvexPair<'a> {
    pub a: Convex<'a>,
    pub b: Convex<'a>,
    /// The pose of `b` in the frame of `a`.
    pub frame: Frame,
    /// Cores that are this far apart make no contact.
    pub reach: Real,
    /// Lengths that differ by less count as equal, and the steadier choice wins.
    pub tolerance: Real,
    /// Whether `a` belongs to the caller's second shape.
    pub swapped: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Axis {
    /// A unit vector from `a` to `b`.
    pub normal: Vector,
    /// The gap between the cores along the normal.
    pub separation: Real,
    /// The points of the two cores that have this gap, where the search came upon them.
    pub witness: Option<[Vector; 2]>,
}

/// The result of a quick test of a part against a facet: a triangle in 3D, or a segment in 2D.
#[cfg_attr(feature = "dim2", expect(dead_code))]
pub enum FacetTest {
    /// Nothing behind this plane is within reach, and the facet is behind it.
    Separated(Plane),
    /// All corners within reach are over the face, and have been written out as the contact points.
    CornersOverFace(Axis),
    /// The lowest corner is over the face.
    LowestOverFace(Axis),
    /// The best axis across a side of the facet, which is the best of all unless the parts overlap deeply.
    EdgeAxis { face: Axis, axis: Axis },
    /// The full search is needed. Holds a hint for it, or zero.
    Unknown(Vector),
}

impl From<Gap> for Axis {
    fn from(gap: Gap) -> Self {
        Self::new(gap.normal, gap.width)
    }
}

impl Axis {
    pub const NONE: Self = Self::new(Vector::Y, Real::MIN);

    #[inline]
    pub const fn new(normal: Vector, separation: Real) -> Self {
        Self { normal, separation, witness: None }
    }

    /// With the witness on `b`, from which the one on `a` follows.
    #[inline]
    pub fn through(self, on_b: Vector) -> Self {
        Self { witness: Some([on_b - self.normal * self.separation, on_b]), ..self }
    }

    /// From one point to the other, unless they are within `noise` and so give no direction.
    #[inline]
    pub fn between(on_a: Vector, on_b: Vector, noise: Real) -> Option<Self> {
        let separation = on_a.distance(on_b);
        let witness = Some([on_a, on_b]);
        (separation > noise).then(|| Self { normal: (on_b - on_a) / separation, separation, witness })
    }

    #[inline]
    pub fn or_wider(self, other: Self) -> Self {
        if other.separation > self.separation { other } else { self }
    }
}

impl<'a> ConvexPair<'a> {
    /// The flatter or larger part becomes `a`: its faces make the steadiest normals, and in its frame they are exact
    /// however far they extend.
    #[inline(always)]
    pub fn new(parts: [&Convex<'a>; 2], frame12: &Frame, margin: Real, length_unit: Real) -> Self {
        let rank = |part: &Convex| match part.core {
            Core::Point => 0,
            Core::Segment(_) => 1,
            Core::Hull(_) => 3,
            Core::Cuboid(_) => 4,
            Core::Triangle(_) => 5,
            Core::HalfSpace(_) => 6,
            #[cfg(feature = "dim3")]
            Core::Cylinder { .. } | Core::Cone { .. } => 2,
        };
        let [first, second] = parts;
        let sizes = [size(&first.core) + first.radius, size(&second.core) + second.radius];
        let swapped = rank(second) + u8::from(sizes[1] > 2.0 * sizes[0]) > rank(first);
        let (&a, &b) = if swapped { (second, first) } else { (first, second) };
        let frame = if swapped { frame12.inverse() } else { *frame12 };
        let size = lesser(sizes[0], sizes[1]);
        let noise = 2.0 * Real::EPSILON * (frame.origin.abs().max_element() + 4.0 * size);
        let tolerance = greater(greater(1.0e-3 * lesser(size, length_unit), noise), 1.0e-12);
        Self { a, b, frame, reach: margin + a.radius + b.radius, tolerance, swapped }
    }

    #[inline]
    pub fn flipped(&self) -> Self {
        Self { a: self.b, b: self.a, frame: self.frame.inverse(), swapped: !self.swapped, ..*self }
    }

    #[inline]
    pub fn radii(&self) -> Real {
        self.a.radius + self.b.radius
    }

    /// Prefers `face`, whose normal is steadier, unless `exact` separates clearly more.
    #[inline]
    pub fn steadier(&self, face: Axis, exact: Axis) -> Axis {
        let bias = if self.radii() > 0.0 { 0.01 } else { 0.5 } * self.tolerance;
        if exact.separation > face.separation + bias {
            exact
        } else {
            Axis { witness: exact.witness, ..face }
        }
    }

    /// A manifold without points, in the caller's order of the parts.
    #[inline(always)]
    pub fn manifold(&self, normal: Vector) -> Manifold {
        let [on_a, on_b] =
            [rounding(&self.a, || normal), rounding(&self.b, || self.frame.local_vector(-normal))];
        let (local_n1, rounding) = if self.swapped {
            (self.frame.local_vector(-normal), [on_b, on_a])
        } else {
            (normal, [on_a, on_b])
        };
        Manifold { local_n1, rounding, ..Manifold::default() }
    }

    /// Takes a point from the cores to the surfaces, in the caller's order and the parts' own frames.
    #[inline(always)]
    pub fn on_surfaces(&self, normal: Vector, point: &ContactPoint) -> ContactPoint {
        let near_a = point.local_p1 + normal * self.a.radius;
        let near_b = self.frame.local_point(point.local_p2 - normal * self.b.radius);
        let out_of_b = || self.frame.local_vector(-normal);
        let (on_a, on_b) = (onto_side(&self.a, near_a, || normal), onto_side(&self.b, near_b, out_of_b));
        let mut distance = point.distance - self.radii();
        if on_a != near_a || on_b != near_b {
            distance -= normal.dot(on_a - near_a) + out_of_b().dot(on_b - near_b);
        }
        let (local_p1, local_p2) = if self.swapped { (on_b, on_a) } else { (on_a, on_b) };
        ContactPoint { local_p1, local_p2, distance, id: point.id }
    }

    /// The point of `b` that reaches farthest against `normal`.
    #[inline]
    pub fn deepest(&self, normal: Vector) -> Vector {
        self.frame.point(self.b.core.support(self.frame.local_vector(-normal)))
    }

    #[inline]
    pub fn along(&self, normal: Vector) -> Axis {
        Axis::new(normal, normal.dot(self.deepest(normal) - self.a.core.support(normal)))
    }

    #[inline]
    pub fn difference(&self) -> Difference<'_, Core<'a>> {
        Difference {
            first: &self.a.core,
            second: &self.b.core,
            turn: self.frame.axes,
            shift: self.frame.origin,
        }
    }

    /// The axis through the closest points, or any axis that puts the cores out of reach. Its separation is
    /// not positive if they touch. `start` is a unit vector.
    pub fn closest(&self, start: Vector) -> Axis {
        let search = Search { start, enough: self.reach, precision: 0.002 * self.tolerance };
        let found = geometry::closest_points(&self.difference(), search);
        Axis { witness: Some([found.separation.point1, found.separation.point2]), ..found.best_gap.into() }
    }

    /// Down to this separation, a vertex that lies over a face is pushed out through that face without
    /// a search for a shorter way.
    #[inline]
    pub fn shallow(&self) -> Real {
        -10.0 * self.tolerance
    }
}

/// One instruction, unlike `Real::min`, which takes care over NaN.
#[inline(always)]
pub fn lesser(a: Real, b: Real) -> Real {
    if a < b { a } else { b }
}

#[inline(always)]
pub fn greater(a: Real, b: Real) -> Real {
    if a > b { a } else { b }
}

/// About half a core's width.
#[inline(always)]
pub fn size(core: &Core) -> Real {
    match *core {
        Core::Point => 0.0,
        Core::Segment([a, b]) | Core::Triangle([a, b, _]) => 0.5 * (b - a).abs().max_element(),
        Core::Cuboid(half) => half.max_element(),
        Core::Hull(hull) => (hull.vertices()[0] - hull.center()).abs().max_element(),
        #[cfg(feature = "dim3")]
        Core::Cylinder { half_height, radius } | Core::Cone { half_height, radius } => {
            greater(half_height, radius)
        }
        Core::HalfSpace(_) => HALF_SPACE_REACH,
    }
}

/// A point in the middle of a core.
#[inline]
pub fn center(core: &Core) -> Vector {
    match *core {
        Core::Segment([a, b]) => (a + b) * 0.5,
        Core::Triangle([a, b, c]) => (a + b + c) / 3.0,
        Core::Hull(hull) => hull.center(),
        #[cfg(feature = "dim3")]
        Core::Cone { half_height, .. } => Vector::Y * (clearance(core) - half_height),
        _ => Vector::ZERO,
    }
}

/// The radius of the largest ball around [`center`] that lies in a core.
pub fn clearance(core: &Core) -> Real {
    match *core {
        Core::Triangle([a, b, c]) if DIM == 2 => {
            Convex::from(Core::Triangle([a, b, c])).thickness() * (2.0 / 3.0)
        }
        Core::Hull(hull) => -hull.packed_planes().farthest_from(hull.center()).1,
        #[cfg(feature = "dim3")]
        Core::Cone { half_height, radius } => {
            let height = 2.0 * half_height;
            radius * height / (radius + (radius * radius + height * height).sqrt())
        }
        _ => Convex::from(*core).thickness(),
    }
}

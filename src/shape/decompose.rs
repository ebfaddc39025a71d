//! Approximates a solid by convex hulls, with parry's V-HACD (Mamou, "Volumetric Hierarchical Approximate
//! Convex Decomposition", 2016).

use std::panic::catch_unwind;
use std::sync::Arc;

use super::convex::aabb_around;
use super::{Shape, build};
use crate::error::{Error, Result};
use crate::math::parry::transformation::vhacd::{VHACD, VHACDParameters};
use crate::math::{DIM, Pose, Vector};

impl Shape {
    /// A compound close to the solid within a surface of triangles (3D) or segments (2D).
    pub fn convex_decomposition(vertices: &[Vector], indices: &[[u32; DIM]]) -> Result<Self> {
        build::indexed(vertices, indices)?;
        let facets = indices.iter().map(|facet| facet.map(|index| vertices[index as usize]));
        let corners: Vec<_> = facets.filter(|facet| !build::is_degenerate(facet)).flatten().collect();
        let bounds = aabb_around(corners.iter().copied());
        let (center, scale) = (bounds.center(), bounds.extents().max_element());
        // V-HACD's tolerances are absolute, and unused vertices would stretch its grid.
        let unit: Vec<_> = corners.iter().map(|&corner| (corner - center) / scale).collect();
        let facets: Vec<[u32; DIM]> =
            (0..unit.len()).step_by(DIM).map(|first| std::array::from_fn(|i| (first + i) as u32)).collect();
        if !spans_a_volume(&unit) {
            return Err(Error::invalid("vertices", "must enclose a solid, but are flat or coincide"));
        }

        let cut = || {
            let pieces = VHACD::decompose(&VHACDParameters::default(), &unit, &facets, true);
            pieces.compute_primitive_intersections(&unit, &facets)
        };
        let failed = || Error::invalid("vertices", "could not be cut into convex pieces");
        let pieces = catch_unwind(cut).map_err(|_| failed())?;
        // A piece that only grazes the surface has no hull, and covers nothing.
        let hulls = pieces.into_iter().filter_map(|piece| {
            let points: Vec<_> = piece.into_iter().map(|point| point * scale + center).collect();
            Some((Pose::IDENTITY, Arc::new(Self::convex_hull(&points).ok()?)))
        });
        Self::compound(hulls.collect()).map_err(|_| failed())
    }
}

/// Whether points that fill a unit box's longest side leave every line (2D) or plane (3D).
fn spans_a_volume(points: &[Vector]) -> bool {
    let mut offsets: Vec<_> = points.iter().map(|&point| point - points[0]).collect();
    (0..DIM).all(|_| {
        let longest =
            offsets.iter().copied().max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let Some(longest) = longest.filter(|longest| longest.length() > 1.0e-5) else { return false };
        offsets.iter_mut().for_each(|offset| *offset = offset.reject_from(longest));
        true
    })
}

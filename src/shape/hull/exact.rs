//! The convex hull of points with integer coordinates, by Quickhull (Barber, Dobkin and Huhdanpaa, 1996).
//!
//! The arithmetic is exact, so no input can tangle the surface, and every platform finds the same one.

use std::array;

use crate::math::DIM;

/// Each coordinate is at most 2^29 in size, which keeps a normal within 64 bits.
pub type Point = [i32; DIM];

/// A triangle, or in 2D a segment, that runs counter-clockwise seen from outside.
pub struct Facet {
    pub corners: [u32; DIM],
    /// Points outwards. Its length is the facet's length, or twice its area.
    pub normal: [i64; DIM],
    /// The facet across from each corner.
    neighbours: [u32; DIM],
    /// The outside set: unprocessed points in front of this facet.
    outside: Vec<u32>,
    is_deleted: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    Flat,
    TooManyFacets,
}

impl Facet {
    fn new(points: &[Point], corners: [u32; DIM], neighbours: [u32; DIM]) -> Self {
        let spoke = |corner: usize| offset(points[corners[0] as usize], points[corners[corner] as usize]);
        let normal = cross(spoke(1), if DIM == 2 { [0, 0, 1] } else { spoke(DIM - 1) });
        Self {
            corners,
            normal: array::from_fn(|axis| normal[axis]),
            neighbours,
            outside: Vec::new(),
            is_deleted: false,
        }
    }

    /// The distance of the point in front of the facet, times the normal's length.
    pub fn height(&self, points: &[Point], point: Point) -> i128 {
        let offset = offset(points[self.corners[0] as usize], point);
        (0..DIM).map(|axis| i128::from(self.normal[axis]) * i128::from(offset[axis])).sum()
    }
}

fn offset(from: Point, to: Point) -> [i64; 3] {
    array::from_fn(|axis| if axis < DIM { i64::from(to[axis]) - i64::from(from[axis]) } else { 0 })
}

fn cross(a: [i64; 3], b: [i64; 3]) -> [i64; 3] {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}

/// Facets that share a plane are not merged.
pub fn hull(points: &[Point], max_facets: usize) -> Result<Vec<Facet>, Failure> {
    let mut builder = Quickhull { points, facets: simplex(points).ok_or(Failure::Flat)? };
    let (mut next, mut live) = (0, DIM + 1);
    builder.assign_points(0..points.len() as u32, 0);
    while let Some(facet) = builder.facets.get(next) {
        let height = |&&point: &&u32| facet.height(points, points[point as usize]);
        if let Some(&apex) = facet.outside.iter().max_by_key(height) {
            let first_new = builder.facets.len();
            let visible = builder.add_vertex(next, apex);
            live = live + (builder.facets.len() - first_new) - visible;
            if live > max_facets {
                return Err(Failure::TooManyFacets);
            }
        }
        next += 1;
    }
    builder.facets.retain(|facet| !facet.is_deleted);
    Ok(builder.facets)
}

/// The surface of a wide triangle (2D) or tetrahedron (3D) among the points.
fn simplex(points: &[Point]) -> Option<Vec<Facet>> {
    let farthest = |measure: &dyn Fn(Point) -> i128| {
        let best = (0..points.len() as u32).max_by_key(|&index| measure(points[index as usize]));
        best.filter(|&index| measure(points[index as usize]) > 0)
    };
    let size = |vector: [i64; 3]| vector.iter().map(|&part| i128::from(part).abs()).sum();
    let first = (0..points.len() as u32).min_by_key(|&index| points[index as usize])?;
    let spoke = |point: Point| offset(points[first as usize], point);
    let second = farthest(&|point| size(spoke(point)))?;
    let third = farthest(&|point| size(cross(spoke(points[second as usize]), spoke(point))))?;
    let mut corners = vec![first, second, third];
    if DIM == 3 {
        let base = Facet::new(points, array::from_fn(|i| corners[i]), [0; DIM]);
        corners.push(farthest(&|point| base.height(points, point).abs())?);
    }
    // Facet `i` leaves out corner `i`, so it lies across from that corner in every other facet.
    let facet = |left_out: usize| {
        let mut others: [u32; DIM] = array::from_fn(|i| (i + usize::from(i >= left_out)) as u32);
        let build = |others: [u32; DIM]| Facet::new(points, others.map(|i| corners[i as usize]), others);
        if build(others).height(points, points[corners[left_out] as usize]) > 0 {
            others.swap(0, 1);
        }
        build(others)
    };
    Some((0..=DIM).map(facet).collect())
}

struct Quickhull<'a> {
    points: &'a [Point],
    facets: Vec<Facet>,
}

impl Quickhull<'_> {
    /// Adds each point to the outside set of the first facet, from index `first` on, that it is in front of.
    fn assign_points(&mut self, orphans: impl Iterator<Item = u32>, first: usize) {
        for point in orphans {
            let faces = |facet: &&mut Facet| facet.height(self.points, self.points[point as usize]) > 0;
            if let Some(facet) = self.facets[first..].iter_mut().find(faces) {
                facet.outside.push(point);
            }
        }
    }

    /// Replaces the facets visible from `apex`, of which `seed` is one, by a cone. Returns how many were deleted.
    fn add_vertex(&mut self, seed: usize, apex: u32) -> usize {
        let (first_new, mut visible, mut next) = (self.facets.len(), vec![seed], 0);
        self.facets[seed].is_deleted = true;
        // The sides of new facets that end at the apex: their other corner (none in 2D), facet and index in it.
        let mut open_sides = Vec::new();
        while let Some(&old) = visible.get(next) {
            next += 1;
            for side in 0..DIM {
                let (mut corners, neighbours) = (self.facets[old].corners, self.facets[old].neighbours);
                let new = self.facets.len() as u32;
                let neighbour = &mut self.facets[neighbours[side] as usize];
                if neighbour.is_deleted {
                    continue;
                }
                if neighbour.height(self.points, self.points[apex as usize]) > 0 {
                    neighbour.is_deleted = true;
                    visible.push(neighbours[side] as usize);
                    continue;
                }
                neighbour.neighbours =
                    neighbour.neighbours.map(|facet| if facet == old as u32 { new } else { facet });
                corners[side] = apex;
                for place in (0..DIM).filter(|&place| place != side) {
                    open_sides.push((
                        (0..DIM).find(|&i| i != side && i != place).map(|i| corners[i]),
                        new,
                        place,
                    ));
                }
                self.facets.push(Facet::new(self.points, corners, neighbours));
            }
        }
        open_sides.sort_unstable();
        for pair in open_sides.chunks_exact(2) {
            for (own, other) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                self.facets[own.1 as usize].neighbours[own.2] = other.1;
            }
        }
        for &old in &visible {
            let orphans = std::mem::take(&mut self.facets[old].outside);
            self.assign_points(orphans.into_iter(), first_new);
        }
        visible.len()
    }
}

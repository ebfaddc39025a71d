//! Cutting with a blade: a segment in 2D, a triangle in 3D.

use super::Crack;
use super::split::{Indices, MeasureKind, Severed, divide};
use crate::math::{DIM, Real, Vector};

/// A segment that is crossed nearer an end than this share of its length parts at that end.
const END_ZONE: Real = 0.2;
/// The share of its size by which a blade reaches past its rim, so that blades which share a side leave no gap.
const RIM: Real = 1e-5;

pub struct Blade {
    corners: [Vector; DIM],
    /// Not of unit length. A blade without extent has zero, and crosses nothing.
    normal: Vector,
}

impl Blade {
    pub fn new(corners: [Vector; DIM]) -> Self {
        #[cfg(feature = "dim2")]
        let normal = (corners[1] - corners[0]).perp();
        #[cfg(feature = "dim3")]
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        Self { corners, normal }
    }

    fn height(&self, point: Vector) -> Real {
        (point - self.corners[0]).dot(self.normal)
    }

    /// How far along a segment the blade crosses it, from 0 to 1. A point on the blade counts as above it.
    fn crossing(&self, start: Vector, end: Vector) -> Option<Real> {
        let (from, to) = (self.height(start), self.height(end));
        let share = ((from < 0.0) != (to < 0.0)).then(|| from / (from - to))?;
        let point = start.lerp(end, share);
        let weight = |i: usize| {
            let (corner, side) = (self.corners[i], self.corners[(i + 1) % DIM] - self.corners[i]);
            #[cfg(feature = "dim3")]
            let side = self.normal.cross(side);
            (point - corner).dot(side) / self.normal.length_squared()
        };
        (0..DIM).all(|i| weight(i) >= -RIM).then_some(share)
    }
}

impl Crack<'_> {
    pub fn cut(&mut self, blade: &Blade) {
        let body = self.body;
        for (index, edge) in (0..).zip(&body.edges) {
            if self.crossing(blade, edge.particles).is_some() {
                if self.is_tether(edge.particles) {
                    self.snapped.push(index);
                }
                if (index as usize) < body.structural_edges {
                    self.damage.torn_edges.push(edge.particles);
                }
            }
        }
        match self.kind {
            MeasureKind::Segments => self.cut_segments(blade),
            _ => self.cut_between_elements(blade),
        }
    }

    fn crossing(&self, blade: &Blade, ends: [u32; 2]) -> Option<Real> {
        blade.crossing(self.source(ends[0]).position, self.source(ends[1]).position)
    }

    fn cut_between_elements(&mut self, blade: &Blade) {
        let mut ends = Vec::new();
        for (index, element) in self.elements.iter().enumerate() {
            let (earlier, corners) = (ends.len(), &element.former);
            for (place, &start) in corners.iter().enumerate() {
                let sides = corners[..place].iter().map(|&end| [start.min(end), start.max(end)]);
                ends.extend(sides.filter(|&side| self.crossing(blade, side).is_some()).flatten());
            }
            if self.kind == MeasureKind::Cells && ends.len() > earlier {
                self.damage.torn_cells.push(self.body.cells[index].particles);
            }
        }
        ends.sort_unstable();
        ends.dedup();
        for end in ends {
            let is_below = blade.height(self.source(end).position) < 0.0;
            let height = |element| self.offset(element, blade.corners[0], |p| p.position).dot(blade.normal);
            let across: Indices =
                self.star(end).filter(|&element| (height(element) < 0.0) != is_below).collect();
            self.split(end, &across);
        }
        self.separate_hanging_parts(0);
    }

    fn cut_segments(&mut self, blade: &Blade) {
        let mut partings = Vec::new();
        for (segment, edge) in (0..).zip(&self.body.edges[..self.body.structural_edges]) {
            let Some(share) = self.crossing(blade, edge.particles) else { continue };
            let (nearer, clamped) =
                (edge.particles[usize::from(share > 0.5)], share.clamp(END_ZONE, 1.0 - END_ZONE));
            if clamped == share || self.source(nearer).is_pinned {
                self.sever(segment, clamped);
            } else {
                partings.push([nearer, segment]);
            }
        }
        partings.sort_unstable();
        for group in partings.chunk_by(|a, b| a[0] == b[0]) {
            self.split(group[0][0], &group.iter().map(|parting| parting[1]).collect::<Indices>());
        }
    }

    /// Cuts a segment in two, and gives each half a new end.
    fn sever(&mut self, segment: u32, share: Real) {
        let tips = [0, 1].map(|side| self.sources.len() as u32 + side);
        let halves = [segment, self.elements.len() as u32];
        let first = &mut self.elements[segment as usize];
        let mut second = first.clone();
        [first.measure, second.measure] = divide(first.measure, share);
        (first.corners[1], second.corners[0]) = (tips[0], tips[1]);
        second.former.iter().for_each(|&end| self.stars[end as usize].push(halves[1]));
        self.elements.push(second);
        self.sources.extend(tips);
        self.stars.extend(halves.map(|half| Indices::from_slice(&[half])));
        self.severed.push(Severed { segment, share });
        self.damage.inserted_particles.push(tips);
    }
}

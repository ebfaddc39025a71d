//! Tearing: each element that fails splits one of its particles by a plane of the original shape.

use std::collections::BTreeSet;

use super::split::{Indices, MeasureKind};
use super::stretch::{Stretch, deformation};
use super::{Crack, Failure, Tearable};
use crate::math::{DIM, Real, Vector};

/// An element with more load than this tears however many others do.
const URGENT_LOAD: Real = 2.0;
/// The cosine within which a direction lies in a plane, whatever rounding says.
const IN_PLANE: Real = 1e-4;

fn is_ahead(offset: Vector, normal: Vector) -> bool {
    offset.dot(normal) > IN_PLANE * offset.length() * normal.length()
}

impl Crack<'_> {
    /// Opens what it may of these elements, the most loaded first.
    pub fn tear(&mut self, mut failures: Vec<Failure>) {
        let body = self.body;
        failures.sort_by(|a, b| b.load.total_cmp(&a.load).then(a.element.cmp(&b.element)));
        failures.dedup_by_key(|failure| failure.element);
        let mut loaded_edges = vec![Indices::new(); body.particles.len()];
        for (index, edge) in (0..).zip(&body.edges[..body.structural_edges]) {
            if edge.tear_load > 0.0 {
                edge.particles.iter().for_each(|&end| loaded_edges[end as usize].push(index));
            }
        }
        for Failure { element, load, is_requested } in failures {
            let has_room = self.opened.len() < body.settings.material.max_tears_per_step as usize;
            if !(has_room || is_requested || load > URGENT_LOAD) {
                continue;
            }
            match element {
                Tearable::Edge(index) if self.tear_edge(index, &loaded_edges, is_requested) => {
                    self.damage.torn_edges.push(body.edges[index as usize].particles)
                }
                Tearable::Cell(index) if self.tear_cell(index, is_requested) => {
                    self.damage.torn_cells.push(body.cells[index as usize].particles)
                }
                _ => continue,
            }
            self.opened.push(element);
        }
    }

    fn tear_edge(&mut self, index: u32, loaded_edges: &[Indices], is_requested: bool) -> bool {
        let body = self.body;
        let ends = body.edges[index as usize].particles;
        if self.is_tether(ends) {
            self.snapped.push(index);
            return true;
        }
        let place = |index: u32| body.particles[index as usize].original_rest;
        let image = self.images(&ends).into_iter().next();
        let mut choices = [0, 1].map(|side| {
            let (end, other) = (ends[side], place(ends[1 - side]));
            let edges = loaded_edges[end as usize].iter().map(|&edge| &body.edges[edge as usize]);
            let ahead = edges.filter(|edge| {
                edge.particles.iter().any(|&tip| is_ahead(place(tip) - place(end), other - place(end)))
            });
            let particle = image.as_ref().map_or_else(|| self.copy_towards(end, other), |image| image[side]);
            (ahead.map(|edge| edge.tear_load).sum::<Real>(), particle, other - place(end))
        });
        self.open_first(&mut choices, is_requested)
    }

    fn tear_cell(&mut self, index: u32, is_requested: bool) -> bool {
        let cell = &self.body.cells[index as usize];
        let stretch = deformation(cell, cell.original, &self.body.particles).and_then(|f| Stretch::of(&f));
        let Some(axis) = stretch.map(|stretch| stretch.greatest_axis()) else { return false };
        // The corners at the ends of the stretch have the whole cell on one side.
        let mut choices: [_; DIM + 1] = std::array::from_fn(|place| {
            let corner = self.elements[index as usize].corners[place];
            let origin = self.source(corner).original_rest;
            let along = self.offset(index, origin, |particle| particle.original_rest).dot(axis);
            (along.abs(), corner, if along < 0.0 { -axis } else { axis })
        });
        self.open_first(&mut choices, is_requested)
    }

    /// Splits the first particle that can be. A choice is a priority, a particle, and the normal of its plane, which
    /// points to the failed element.
    fn open_first(&mut self, choices: &mut [(Real, u32, Vector)], is_requested: bool) -> bool {
        choices.sort_by(|a, b| {
            b.0.total_cmp(&a.0).then(self.sources[a.1 as usize].cmp(&self.sources[b.1 as usize]))
        });
        // The loads are those before the crack. One that a neighbour's split has relieved needs no other.
        let is_relieved = |&(_, particle, normal): &(Real, u32, Vector)| {
            let count = self.star(particle).count();
            count < self.stars[self.sources[particle as usize] as usize].len()
                && self.elements_ahead(particle, normal).len() == count
        };
        !is_requested && choices.iter().any(is_relieved)
            || choices.iter().any(|&(_, particle, normal)| self.open(particle, normal))
    }

    fn elements_ahead(&self, particle: u32, normal: Vector) -> Indices {
        let origin = self.source(particle).original_rest;
        let offset = |element| self.offset(element, origin, |particle| particle.original_rest);
        self.star(particle).filter(|&element| is_ahead(offset(element), normal)).collect()
    }

    fn open(&mut self, particle: u32, normal: Vector) -> bool {
        let earlier = self.damage.split_particles.len();
        if !self.split(particle, &self.elements_ahead(particle, normal)) {
            return false;
        }
        self.separate_hanging_parts(earlier);
        let lips = self.damage.split_particles[earlier..].as_flattened();
        let leaves_crumb = lips.iter().any(|&lip| self.is_crumb(lip, lips));
        if leaves_crumb {
            self.undo_splits(earlier);
        }
        !leaves_crumb
    }

    /// Whether the particle is in a piece that is too small, and is parted from some of the `lips`.
    fn is_crumb(&self, particle: u32, lips: &[u32]) -> bool {
        let least = self.body.settings.material.min_piece.unwrap_or(match self.kind {
            MeasureKind::Segments => 3,
            MeasureKind::Triangles => 10,
            MeasureKind::Cells => 3 * (DIM as u32 - 1),
        });
        let (mut elements, mut particles) = (BTreeSet::new(), BTreeSet::from([particle]));
        let mut pending = vec![particle];
        while let Some(next) = pending.pop() {
            for element in self.star(next).filter(|&element| elements.insert(element)) {
                let corners = self.elements[element as usize].corners.iter();
                pending.extend(corners.filter(|&&corner| particles.insert(corner)));
            }
            if elements.len() >= least as usize {
                return false;
            }
        }
        lips.iter().any(|lip| !particles.contains(lip))
    }
}

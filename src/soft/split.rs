//! A crack in the making: which copy of each particle every measure element has.
//!
//! The measure elements are the cells, else the triangles of a 3D surface, else the structural edges. Tears and cuts
//! only move their corners to new particles, which is cheap to undo and leaves the body as it is. Everything else
//! follows from those corners at the end, in `split_elements`.

use smallvec::SmallVec;

use super::{CELL_LEN, Damage, Particle, SoftBody, Tearable};
use crate::arena::find_root;
use crate::math::{self, DIM, Extremes, Real, Vector};

pub(super) type Corners = SmallVec<[u32; CELL_LEN]>;
pub(super) type Indices = SmallVec<[u32; 8]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MeasureKind {
    Cells,
    Triangles,
    Segments,
}

#[derive(Clone, Debug)]
pub(super) struct MeasureElement {
    /// Its particles before the crack, and now. Both halves of a cut segment have the whole one's former ends.
    pub former: Corners,
    pub corners: Corners,
    /// Its original volume, area or length, times a factor that is the same for all.
    pub measure: Real,
}

/// A segment that was cut in two. The first half keeps its index.
#[derive(Clone, Copy, Debug)]
pub(super) struct Severed {
    pub segment: u32,
    /// The first half's share of the length.
    pub share: Real,
}

pub struct Crack<'a> {
    pub(super) body: &'a SoftBody,
    pub(super) kind: MeasureKind,
    pub(super) elements: Vec<MeasureElement>,
    /// By particle: the one that it is a copy of, or else itself.
    pub(super) sources: Vec<u32>,
    /// By source: the elements that have it or a copy, or that had it before the crack.
    pub(super) stars: Vec<Indices>,
    /// One for each pair of `damage.inserted_particles`, and each element past the body's own.
    pub(super) severed: Vec<Severed>,
    /// The elements that gave way, and the edges that snapped since no measure element lies along them.
    pub(super) opened: Vec<Tearable>,
    pub(super) snapped: Vec<u32>,
    pub(super) damage: Damage,
}

/// Two positive parts that add up to `whole` without rounding. The first is about `share` of it.
pub(super) fn divide(whole: Real, share: Real) -> [Real; 2] {
    const LEAST_SHARE: Real = 1e-3;
    let share = if share.is_finite() { share.clamp(LEAST_SHARE, 1.0 - LEAST_SHARE) } else { 0.5 };
    // One of the parts is at least half of the whole, so one of the subtractions is exact.
    let second = whole - whole * share;
    [whole - second, second]
}

impl SoftBody {
    pub(super) fn measure_elements(&self) -> (MeasureKind, Vec<MeasureElement>) {
        let element = |corners: &[u32], measure| MeasureElement {
            former: Corners::from_slice(corners),
            corners: Corners::from_slice(corners),
            measure,
        };
        if !self.cells.is_empty() {
            let cells =
                self.cells.iter().map(|cell| element(&cell.particles, cell.original.determinant().abs()));
            (MeasureKind::Cells, cells.collect())
        } else if DIM == 3 && !self.boundary.is_empty() {
            let triangles = self.boundary.iter().map(|face| {
                let corners = face.map(|index| self.particles[index as usize].original_rest);
                let normal = math::cross(corners[1] - corners[0], corners[DIM - 1] - corners[0]);
                element(face, math::ang_dot(normal, normal).sqrt())
            });
            (MeasureKind::Triangles, triangles.collect())
        } else {
            let edges = &self.edges[..self.structural_edges];
            (
                MeasureKind::Segments,
                edges.iter().map(|edge| element(&edge.particles, edge.original_length)).collect(),
            )
        }
    }
}

impl<'a> Crack<'a> {
    pub fn new(body: &'a SoftBody) -> Self {
        let (kind, elements) = body.measure_elements();
        let mut stars = vec![Indices::new(); body.particles.len()];
        for (index, element) in (0..).zip(&elements) {
            for &corner in &element.corners {
                if stars[corner as usize].last() != Some(&index) {
                    stars[corner as usize].push(index);
                }
            }
        }
        Self {
            body,
            kind,
            elements,
            sources: (0..body.particles.len() as u32).collect(),
            stars,
            severed: Vec::new(),
            opened: Vec::new(),
            snapped: Vec::new(),
            damage: Damage::default(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.sources.len() == self.body.particles.len() && self.snapped.is_empty()
    }

    /// By what factor the count of particles has grown, to the nearest whole number.
    pub fn growth(&self) -> usize {
        (self.sources.len() + self.body.particles.len() / 2) / self.body.particles.len()
    }

    /// The body's particle that this one is, or is a copy of. It must not be an inserted one.
    pub(super) fn source(&self, particle: u32) -> &'a Particle {
        &self.body.particles[self.sources[particle as usize] as usize]
    }

    /// The elements that have the particle now.
    pub(super) fn star(&self, particle: u32) -> impl Iterator<Item = u32> + Clone {
        let all = self.stars[self.sources[particle as usize] as usize].iter().copied();
        all.filter(move |&element| self.elements[element as usize].corners.contains(&particle))
    }

    pub(super) fn star_measure(&self, particle: u32) -> Real {
        self.star(particle).map(|element| self.elements[element as usize].measure).sum()
    }

    /// From `origin` to the centroid of the element's former particles, each placed by `place`.
    pub(super) fn offset(&self, element: u32, origin: Vector, place: impl Fn(&Particle) -> Vector) -> Vector {
        let former = &self.elements[element as usize].former;
        let offsets = former.iter().map(|&index| place(&self.body.particles[index as usize]) - origin);
        offsets.sum::<Vector>() / former.len() as Real
    }

    /// Moves some elements of a particle's star to a new copy. Does nothing to a pin, or if that is all or none of them.
    pub(super) fn split(&mut self, particle: u32, moved: &[u32]) -> bool {
        if moved.is_empty() || moved.len() == self.star(particle).count() || self.source(particle).is_pinned {
            return false;
        }
        let copy = self.sources.len() as u32;
        self.sources.push(self.sources[particle as usize]);
        self.damage.split_particles.push([copy, particle]);
        moved.iter().for_each(|&element| self.replace_corner(element, particle, copy));
        true
    }

    /// Undoes the splits after the first `count`.
    pub(super) fn undo_splits(&mut self, count: usize) {
        for [copy, particle] in self.damage.split_particles.split_off(count).into_iter().rev() {
            for element in self.star(copy).collect::<Indices>() {
                self.replace_corner(element, copy, particle);
            }
            self.sources.pop();
        }
    }

    fn replace_corner(&mut self, element: u32, old: u32, new: u32) {
        let corners = self.elements[element as usize].corners.iter_mut();
        corners.filter(|corner| **corner == old).for_each(|corner| *corner = new);
    }

    /// Separates what the splits after the first `from` have left hanging by one particle.
    pub(super) fn separate_hanging_parts(&mut self, from: usize) {
        let mut next = from;
        while self.kind != MeasureKind::Segments && next < self.damage.split_particles.len() {
            let elements =
                self.damage.split_particles[next].into_iter().flat_map(|particle| self.star(particle));
            let mut near: Vec<u32> = elements
                .flat_map(|element| self.elements[element as usize].corners.iter().copied())
                .collect();
            near.sort_unstable();
            near.dedup();
            for particle in near {
                for fan in self.fans(particle).iter().skip(1) {
                    self.split(particle, fan);
                }
            }
            next += 1;
        }
    }

    /// The particle's star, in groups that share no other particle.
    fn fans(&self, particle: u32) -> Vec<Indices> {
        let star: Indices = self.star(particle).collect();
        let mut rim: Vec<[u32; 2]> = Vec::new();
        for (place, &element) in (0..).zip(&star) {
            let others = self.elements[element as usize].corners.iter().filter(|&&corner| corner != particle);
            rim.extend(others.map(|&corner| [corner, place]));
        }
        rim.sort_unstable();
        let mut parents: Indices = (0..star.len() as u32).collect();
        for pair in rim.windows(2).filter(|pair| pair[0][0] == pair[1][0]) {
            unite(&mut parents, pair[0][1], pair[1][1]);
        }
        let mut fans = vec![Indices::new(); star.len()];
        for (place, &element) in (0..).zip(&star) {
            fans[find_root(&mut parents, place) as usize].push(element);
        }
        fans.retain(|fan| !fan.is_empty());
        fans
    }

    /// The elements that had all of these particles.
    pub(super) fn carriers(&self, former: &[u32]) -> impl Iterator<Item = &MeasureElement> + Clone {
        let star = self.stars[former[0] as usize].iter().map(|&element| &self.elements[element as usize]);
        star.filter(move |element| former.iter().all(|particle| element.former.contains(particle)))
    }

    /// What has become of a side or a face of the measure elements: one image for each lip of a crack along it, or
    /// each half of a cut segment. There are none if no element had it.
    pub(super) fn images(&self, former: &[u32]) -> SmallVec<[Corners; 2]> {
        let mut images = SmallVec::new();
        for image in self.carriers(former).map(|element| element.image(former)) {
            if !images.contains(&image) {
                images.push(image);
            }
        }
        images
    }

    /// The copy of a former particle that faces a point of the original shape.
    pub(super) fn copy_towards(&self, former: u32, point: Vector) -> u32 {
        let origin = self.body.particles[former as usize].original_rest;
        let mut best = (Real::NEG_INFINITY, former);
        for &element in &self.stars[former as usize] {
            let copy = self.elements[element as usize].image(&[former])[0];
            let direction =
                self.offset(element, origin, |particle| particle.original_rest).normalize_or_zero();
            let alignment = direction.dot(point - origin);
            if self.sources[copy as usize] == former && alignment > best.0 {
                best = (alignment, copy);
            }
        }
        best.1
    }

    /// The particles on the shortest ways from one former particle to another along two sides: the middle of a bend
    /// edge, or the other corners of a diagonal's square.
    pub(super) fn middles(&self, ends: [u32; 2]) -> Indices {
        /// How much longer than the shortest a way may be.
        const DETOUR: Real = 1.05;
        let [mut middles, others] = ends.map(|end| {
            let star = self.stars[end as usize].iter();
            let mut near: Indices =
                star.flat_map(|&element| self.elements[element as usize].former.iter().copied()).collect();
            near.sort_unstable();
            near.dedup();
            near
        });
        middles.retain(|middle| !ends.contains(middle) && others.binary_search(middle).is_ok());
        let place = |index: u32| self.body.particles[index as usize].original_rest;
        let way =
            |middle: u32| place(ends[0]).distance(place(middle)) + place(ends[1]).distance(place(middle));
        let shortest = middles.iter().map(|&middle| way(middle)).fold(Real::INFINITY, Real::lesser);
        middles.retain(|middle| way(*middle) <= shortest * DETOUR);
        middles
    }

    /// Whether an edge joins particles that the measure elements do not: no crack through those would part it.
    pub(super) fn is_tether(&self, ends: [u32; 2]) -> bool {
        self.carriers(&ends).next().is_none() && self.middles(ends).is_empty()
    }
}

impl MeasureElement {
    /// The corners that stand for some of its former particles.
    pub fn image(&self, former: &[u32]) -> Corners {
        let place = |particle| self.former.iter().position(|own| own == particle).expect("a former corner");
        former.iter().map(|particle| self.corners[place(particle)]).collect()
    }
}

/// Union-find: merges two sets. The lowest member of a set is its root.
pub(super) fn unite(parents: &mut [u32], a: u32, b: u32) {
    let (a, b) = (find_root(parents, a), find_root(parents, b));
    parents[a.max(b) as usize] = a.min(b);
}

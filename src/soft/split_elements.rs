//! The body that a crack leaves: its particles, clusters and elements follow the corners of the measure elements.

use smallvec::{SmallVec, smallvec};

use super::split::{Corners, MeasureKind, Severed, divide};
use super::topology::CELL_FACES;
use super::{Crack, Damage, Dihedral, Edge, Particle, SoftBody, Tearable};
use crate::math::{DIM, Real, Vector};

pub(super) fn array<const N: usize>(corners: &[u32]) -> [u32; N] {
    std::array::from_fn(|place| corners[place])
}

impl Crack<'_> {
    /// The cracked body, still as one, with the new particles appended. Its closed pieces are out of date.
    pub fn finish(mut self) -> (SoftBody, Damage) {
        let mut body = self.body.clone();
        body.topology_version = body.topology_version.wrapping_add(1);
        for &element in &self.opened {
            match element {
                Tearable::Edge(index) => body.edges[index as usize].tear_load = 0.0,
                Tearable::Cell(index) => body.cells[index as usize].tear_load = 0.0,
            }
        }
        self.insert_particles(&mut body);
        self.copy_particles(&mut body);

        // Only what has a particle of a cut segment, or of an element at a split, can change.
        let mut is_near = vec![false; self.body.particles.len()];
        for severed in &self.severed {
            self.elements[severed.segment as usize]
                .former
                .iter()
                .for_each(|&end| is_near[end as usize] = true);
        }
        for &[_, source] in &self.damage.split_particles {
            for element in self.carriers(&[self.sources[source as usize]]) {
                element.former.iter().for_each(|&corner| is_near[corner as usize] = true);
            }
        }
        self.snapped.sort_unstable();
        self.damage.removed_edges = self.follow_edges(&mut body, &is_near);
        body.dihedrals.retain_mut(|dihedral| {
            !dihedral.particles.iter().any(|&index| is_near[index as usize]) || self.follow_dihedral(dihedral)
        });
        body.wire = self.follow_all(&body.wire, &is_near);
        if self.kind == MeasureKind::Triangles {
            body.boundary = self.elements.iter().map(|element| array(&element.corners)).collect();
        } else {
            body.boundary = self.follow_all(&body.boundary, &is_near);
        }
        if self.kind == MeasureKind::Cells {
            self.open_cells(&mut body, &is_near);
        }
        self.follow_meshes(&mut body, &is_near);
        (body, self.damage)
    }

    /// Each new end of a cut segment takes its mass from the old end of its half.
    fn insert_particles(&self, body: &mut SoftBody) {
        for (&Severed { segment, share }, tips) in self.severed.iter().zip(&self.damage.inserted_particles) {
            let edge = &self.body.edges[segment as usize];
            let [start, end] = edge.particles.map(|index| &self.body.particles[index as usize]);
            for (index, half) in edge.particles.into_iter().zip([share, 1.0 - share]) {
                let around: Real = self.carriers(&[index]).map(|element| element.measure).sum();
                let donor = &mut body.particles[index as usize];
                let [mass, kept] = divide(donor.mass, half * edge.original_length / around);
                donor.mass = kept;
                body.particles.push(Particle {
                    position: start.position.lerp(end.position, share),
                    velocity: start.velocity.lerp(end.velocity, share),
                    rest: start.rest.lerp(end.rest, share),
                    original_rest: start.original_rest.lerp(end.original_rest, share),
                    mass,
                    is_exposed: true,
                    ..Particle::default()
                });
            }
            // They join the clusters that had the segment. If none did, each joins those of its old end.
            let has = |particles: &[u32]| edge.particles.map(|end| particles.binary_search(&end).is_ok());
            let is_covered = body.live_clusters().any(|(_, cluster)| has(&cluster.particles) == [true; 2]);
            for cluster in body.clusters.iter_mut().flatten() {
                let ends = has(&cluster.particles);
                if !is_covered || ends == [true; 2] {
                    cluster.particles.extend((0..2).filter(|&side| ends[side]).map(|side| tips[side]));
                }
            }
        }
    }

    /// A particle's mass, and the force on it, are shared among its copies by their rest measures.
    fn copy_particles(&self, body: &mut SoftBody) {
        let mut unshared = vec![None; self.body.particles.len()];
        for &[copy, _] in &self.damage.split_particles {
            let source = self.sources[copy as usize];
            let remaining = unshared[source as usize].get_or_insert_with(|| {
                let former = [source];
                let own = self.carriers(&former).filter(|element| {
                    element.corners.iter().any(|&corner| self.sources[corner as usize] == source)
                });
                own.map(|element| element.measure).sum::<Real>()
            });
            let (donor, measure) = (&mut body.particles[source as usize], self.star_measure(copy));
            let [mass, kept] = divide(donor.mass, measure / *remaining);
            let force = donor.force * (mass / donor.mass);
            *remaining -= measure;
            (donor.mass, donor.force, donor.is_exposed) = (kept, donor.force - force, true);
            let particle = Particle { mass, force, ..*donor };
            body.particles.push(particle);
            for cluster in body.clusters.iter_mut().flatten() {
                if cluster.particles.binary_search(&source).is_ok() {
                    cluster.particles.push(copy);
                }
            }
        }
    }

    /// New edges come after the old ones of their kind. Returns those that are gone.
    fn follow_edges(&self, body: &mut SoftBody, is_near: &[bool]) -> Vec<[u32; 2]> {
        let (mut old, mut removed) = (std::mem::take(&mut body.edges), Vec::new());
        let (structural, bends) = old.split_at_mut(body.structural_edges);
        let mut follow = |edges: &[Edge], first: usize, kept: &mut Vec<Edge>| {
            let mut added = Vec::new();
            for (index, edge) in (first as u32..).zip(edges) {
                let images = match edge.particles.iter().any(|&end| is_near[end as usize]) {
                    _ if self.snapped.binary_search(&index).is_ok() => SmallVec::new(),
                    true => self.edge_images(edge.particles),
                    false => smallvec![edge.particles],
                };
                let Some((&particles, others)) = images.split_first() else {
                    removed.push(edge.particles);
                    continue;
                };
                kept.push(Edge { particles, ..*edge });
                added.extend(others.iter().map(|&particles| Edge { particles, is_marked: false, ..*edge }));
            }
            kept.append(&mut added);
        };
        if self.kind == MeasureKind::Segments {
            body.edges.extend_from_slice(structural);
            for &Severed { segment, share } in &self.severed {
                let first = &mut body.edges[segment as usize];
                first.tear_load = 0.0;
                let mut second = Edge { is_marked: false, ..*first };
                [first.rest_length, second.rest_length] = divide(first.rest_length, share);
                [first.original_length, second.original_length] = divide(first.original_length, share);
                body.edges.push(second);
            }
            for (edge, element) in body.edges.iter_mut().zip(&self.elements) {
                edge.particles = array(&element.corners);
            }
        } else {
            follow(structural, 0, &mut body.edges);
        }
        body.structural_edges = body.edges.len();
        follow(bends, structural.len(), &mut body.edges);
        removed
    }

    fn edge_images(&self, ends: [u32; 2]) -> SmallVec<[[u32; 2]; 2]> {
        let is_copy = |particle: u32, of: u32| self.sources[particle as usize] == of;
        // The halves of a cut segment stand for nothing but that segment.
        let whole_sides = |[a, b]: [u32; 2]| -> SmallVec<[[u32; 2]; 2]> {
            let images = self.images(&[a, b]).into_iter().map(|image| array(&image));
            images.filter(|&[first, second]| is_copy(first, a) && is_copy(second, b)).collect()
        };
        if self.carriers(&ends).next().is_some() {
            return whole_sides(ends);
        }
        let middles = self.middles(ends);
        if middles.is_empty() {
            return smallvec![array(&self.nearest_image(&ends))];
        }

        // A bend edge or a diagonal leaves each end through the elements that have the most of its middles, and
        // lasts where each middle still joins both ends.
        let [starts, finishes] = ends.map(|end| {
            let count = |former: &Corners| middles.iter().filter(|middle| former.contains(middle)).count();
            let former = [end];
            let most = self.carriers(&former).map(|element| count(&element.former)).max();
            let exits = self.carriers(&former).filter(|element| Some(count(&element.former)) == most);
            let mut copies: Corners = exits.map(|element| element.image(&former)[0]).collect();
            copies.sort_unstable();
            copies.dedup();
            copies
        });
        let mut images: SmallVec<[[u32; 2]; 2]> =
            starts.iter().flat_map(|&start| finishes.iter().map(move |&finish| [start, finish])).collect();
        for &middle in &middles {
            let [first, second] = ends.map(|end| whole_sides([end, middle]));
            images.retain(|&mut [start, finish]| {
                first.iter().any(|&[from, via]| from == start && second.contains(&[finish, via]))
            });
        }
        images
    }

    /// Returns whether its triangles still share their side.
    fn follow_dihedral(&self, dihedral: &mut Dihedral) -> bool {
        let [start, end, first, second] = dihedral.particles;
        let [firsts, seconds] = [first, second].map(|tip| self.some_images(&[start, end, tip]));
        let joined = firsts.iter().find_map(|a| Some((a, seconds.iter().find(|b| a[..2] == b[..2])?)));
        joined.map(|(a, b)| dihedral.particles = [a[0], a[1], a[2], b[2]]).is_some()
    }

    /// For particles that no measure element had together: the copy of each that faces the others.
    fn nearest_image(&self, former: &[u32]) -> Corners {
        let places = former.iter().map(|&index| self.body.particles[index as usize].original_rest);
        let center = places.sum::<Vector>() / former.len() as Real;
        former.iter().map(|&particle| self.copy_towards(particle, center)).collect()
    }

    /// As `images`, but there is always one.
    pub(super) fn some_images(&self, former: &[u32]) -> SmallVec<[Corners; 2]> {
        let images = self.images(former);
        if images.is_empty() { smallvec![self.nearest_image(former)] } else { images }
    }

    fn follow_all<const N: usize>(&self, elements: &[[u32; N]], is_near: &[bool]) -> Vec<[u32; N]> {
        let (mut kept, mut added) = (elements.to_vec(), Vec::new());
        for element in kept.iter_mut().filter(|element| element.iter().any(|&index| is_near[index as usize]))
        {
            let images = self.some_images(element);
            *element = array(&images[0]);
            added.extend(images[1..].iter().map(|image| array::<N>(image)));
        }
        kept.append(&mut added);
        kept
    }

    /// Gives the cells their new corners, and adds the faces that they no longer share to the boundary.
    fn open_cells(&self, body: &mut SoftBody, is_near: &[bool]) {
        for (cell, element) in body.cells.iter_mut().zip(&self.elements) {
            if element.former.iter().any(|&corner| is_near[corner as usize]) {
                for face in CELL_FACES.map(|face| face.map(|corner| cell.particles[corner])) {
                    if self.images(&face).len() > 1 {
                        let image: [u32; DIM] = array(&element.image(&face));
                        image.iter().for_each(|&corner| body.particles[corner as usize].is_exposed = true);
                        body.boundary.push(image);
                    }
                }
                cell.particles = array(&element.corners);
            }
        }
    }
}

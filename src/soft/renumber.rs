//! Dealing a body's particles out to pieces, each with the elements, clusters and meshes that lie wholly in it.

use std::collections::BTreeMap;

use super::build::{MAX_ELEMENTS, MAX_PARTICLES};
use super::{
    Attachment, Binding, Cell, Cluster, Dihedral, Edge, SoftBody, SoftMesh, boundary_of, rest_center,
};
use crate::arena::NO_SLOT;
use crate::math::Vector;

pub struct Partition {
    /// Their clusters and meshes still name the proxies and colliders of the ones that they came from.
    pub pieces: Vec<SoftBody>,
    /// By old particle: its piece and its index there, or `NO_SLOT` twice if it is gone.
    pub destinations: Vec<[u32; 2]>,
    /// By old cluster: the piece and the index of each of its parts.
    pub cluster_parts: Vec<Vec<[u32; 2]>>,
}

/// The piece that has all of these particles, and their indices there.
fn locate<const N: usize>(destinations: &[[u32; 2]], particles: [u32; N]) -> Option<(usize, [u32; N])> {
    let places = particles.map(|particle| destinations[particle as usize]);
    let piece = places[0][0];
    let is_whole = piece != NO_SLOT && places.iter().all(|place| place[0] == piece);
    is_whole.then(|| (piece as usize, places.map(|place| place[1])))
}

impl SoftBody {
    /// `piece_of` has each particle's piece, or `NO_SLOT` to drop it. Piece 0 succeeds this body, and keeps the
    /// indices of its clusters and meshes.
    pub fn partition(&self, piece_of: &[u32]) -> Partition {
        let count =
            piece_of.iter().filter(|&&piece| piece != NO_SLOT).max().map_or(1, |&last| last as usize + 1);
        let blank =
            Self { settings: self.settings, enabled: self.enabled, family: self.family, ..Self::default() };
        let mut pieces = vec![blank; count];
        pieces.iter_mut().for_each(|piece| piece.solver_state.edge_rate = self.solver_state.edge_rate);
        (pieces[0].topology_version, pieces[0].pieces) = (self.topology_version, self.pieces.clone());
        pieces[0].clusters.resize(self.clusters.len(), None);

        let mut destinations = vec![[NO_SLOT; 2]; piece_of.len()];
        for ((particle, &piece), destination) in self.particles.iter().zip(piece_of).zip(&mut destinations) {
            if let Some(body) = pieces.get_mut(piece as usize) {
                *destination = [piece, body.particles.len() as u32];
                body.particles.push(*particle);
            }
        }
        self.deal_elements(&destinations, &mut pieces);
        let cluster_parts = self.deal_clusters(&destinations, &mut pieces);
        pieces.iter_mut().for_each(Self::find_closed_pieces);
        Partition { pieces, destinations, cluster_parts }
    }

    fn deal_elements(&self, destinations: &[[u32; 2]], pieces: &mut [Self]) {
        for (index, edge) in self.edges.iter().enumerate() {
            if let Some((piece, particles)) = locate(destinations, edge.particles) {
                pieces[piece].edges.push(Edge { particles, ..*edge });
                pieces[piece].structural_edges += usize::from(index < self.structural_edges);
            }
        }
        for dihedral in &self.dihedrals {
            if let Some((piece, particles)) = locate(destinations, dihedral.particles) {
                pieces[piece].dihedrals.push(Dihedral { particles, ..*dihedral });
            }
        }
        for cell in &self.cells {
            if let Some((piece, particles)) = locate(destinations, cell.particles) {
                pieces[piece].cells.push(Cell { particles, ..*cell });
            }
        }
        for (piece, face) in self.boundary.iter().filter_map(|&face| locate(destinations, face)) {
            pieces[piece].boundary.push(face);
        }
        for (piece, segment) in self.wire.iter().filter_map(|&segment| locate(destinations, segment)) {
            pieces[piece].wire.push(segment);
        }
        for attachment in &self.attachments {
            if let Some((piece, [particle])) = locate(destinations, [attachment.particle]) {
                pieces[piece].attachments.push(Attachment { particle, ..*attachment });
            }
        }
    }

    fn deal_clusters(&self, destinations: &[[u32; 2]], pieces: &mut [Self]) -> Vec<Vec<[u32; 2]>> {
        let center = rest_center(self.particles.iter());
        let shifts: Vec<Vector> =
            pieces.iter().map(|piece| rest_center(piece.particles.iter()) - center).collect();
        let mut cluster_parts = vec![Vec::new(); self.clusters.len()];
        for (index, cluster) in self.live_clusters() {
            let mut parts: BTreeMap<usize, Cluster> = BTreeMap::new();
            for (piece, [particle]) in cluster.particles.iter().filter_map(|&old| locate(destinations, [old]))
            {
                parts.entry(piece).or_default().particles.push(particle);
            }
            for mesh in &cluster.meshes {
                let mut meshes = mesh.as_ref().map(|mesh| mesh.partition(destinations)).unwrap_or_default();
                for (piece, part) in &mut parts {
                    let mesh = meshes.remove(piece);
                    if mesh.is_some() || *piece == 0 {
                        part.meshes.push(mesh);
                    }
                }
            }
            for (piece, mut part) in parts {
                (part.proxy, part.matches_shape) = (cluster.proxy, cluster.matches_shape);
                // A target places the body's rest centre, which has moved.
                part.shape_target = cluster.shape_target.map(|mut target| {
                    target.translation += target.rotation * shifts[piece];
                    target
                });
                let clusters = &mut pieces[piece].clusters;
                let place = if piece == 0 { index } else { clusters.len() as u32 };
                *crate::arena::grown_to(clusters, place, None) = Some(part);
                cluster_parts[index as usize].push([piece as u32, place]);
            }
        }
        cluster_parts
    }

    pub fn is_within_limits(&self) -> bool {
        let counts = [
            self.structural_edges,
            self.edges.len() - self.structural_edges,
            self.boundary.len(),
            self.wire.len(),
        ];
        self.particles.len() <= MAX_PARTICLES && counts.into_iter().all(|count| count <= MAX_ELEMENTS)
    }

    /// Drops the particles that no cluster has, with their elements and attachments.
    pub fn drop_uncovered_particles(&mut self) {
        let mut piece_of = vec![NO_SLOT; self.particles.len()];
        for (_, cluster) in self.live_clusters() {
            cluster.particles.iter().for_each(|&particle| piece_of[particle as usize] = 0);
        }
        if !piece_of.contains(&NO_SLOT) {
            return;
        }
        let mut body = self.partition(&piece_of).pieces.swap_remove(0);
        body.topology_version = body.topology_version.wrapping_add(1);
        // A boundary that was the cells' own closes over the gap.
        if body.cells.len() < self.cells.len() && self.boundary.len() == boundary_of(&self.cells).len() {
            body.boundary = boundary_of(&body.cells);
            for &corner in body.boundary.as_flattened() {
                body.particles[corner as usize].is_exposed = true;
            }
            body.find_closed_pieces();
        }
        *self = body;
    }
}

impl SoftMesh {
    /// By piece, for those that get an element. An element whose vertices go to different pieces is dropped.
    fn partition(&self, destinations: &[[u32; 2]]) -> BTreeMap<usize, Self> {
        let mut parts: BTreeMap<usize, Self> = BTreeMap::new();
        let mut places = vec![None; self.vertices.len()];
        for (binding, place) in self.vertices.iter().zip(&mut places) {
            if let Some((piece, particles)) = locate(destinations, binding.particles) {
                let vertices = &mut parts.entry(piece).or_insert_with(|| self.emptied()).vertices;
                *place = Some((piece, vertices.len() as u32));
                vertices.push(Binding { particles, ..*binding });
            }
        }
        for element in self.indices.chunks_exact(self.arity) {
            let corners = element.iter().map(|&vertex| places[vertex as usize]);
            if let Some((piece, _)) = places[element[0] as usize]
                && corners.clone().all(|corner| corner.is_some_and(|corner| corner.0 == piece))
                && let Some(part) = parts.get_mut(&piece)
            {
                part.indices.extend(corners.flatten().map(|corner| corner.1));
            }
        }
        parts.retain(|_, part| !part.indices.is_empty() || self.indices.is_empty());
        for part in parts.values_mut() {
            if part.vertices.len() != self.vertices.len() || part.indices.len() != self.indices.len() {
                part.note_new_topology();
            }
        }
        parts
    }

    fn emptied(&self) -> Self {
        Self { vertices: Vec::new(), indices: Vec::new(), features: Default::default(), ..*self }
    }
}

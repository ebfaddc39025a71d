//! Plastic flow, tears, cuts and the removal of clusters: the edits that change what a soft body is at rest.

use super::World;
use crate::error::{self, Error, Result};
use crate::math::{DIM, Real, Vector};
use crate::memory::{self, Kind};
use crate::narrow_phase::EventSink;
use crate::soft::{Blade, Crack, Failure, SoftBody, SoftHandle, TearEvent, Tearable};

/// An upper bound on the bytes that it takes to rebuild a body: its cracked copy, the pieces, and their shapes.
fn rebuilding_bytes(body: &SoftBody) -> usize {
    let meshes = body.meshes().map(|mesh| size_of_val(&*mesh.vertices) + 16 * size_of_val(&*mesh.indices));
    let elements = size_of_val(&*body.edges) + size_of_val(&*body.dihedrals) + size_of_val(&*body.cells);
    6 * (size_of_val(&*body.particles) + elements + size_of_val(&*body.boundary) + meshes.sum::<usize>())
}

fn check_index(argument: &'static str, index: usize, count: usize, noun: &str) -> Result<()> {
    if index < count {
        return Ok(());
    }
    Err(Error::invalid(argument, format_args!("must be less than the body's {count} {noun}, got {index}")))
}

impl World {
    /// Ends a step for an awake soft body, whose proxies have followed its particles.
    pub(super) fn flow_and_tear(&mut self, soft: u32, events: &mut dyn EventSink) {
        let (_kind, dt) = (memory::charge_as(Kind::SoftBodies), self.settings().dt);
        let body = &mut self.state.objects.soft_bodies[soft];
        let (has_flowed, failures) = (body.flow(dt), body.measure_tear_loads(dt));
        if has_flowed {
            self.sync_soft(soft);
            self.wake_soft(soft);
        }
        if failures.is_empty() {
            return;
        }
        // If memory is short the body holds, and the next step tries again.
        let Ok(event) = self.crack(soft, |crack| crack.tear(failures)) else { return };
        self.state.objects.soft_bodies[soft].clear_tear_marks();
        if let Some(event) = event {
            for piece in &event.bodies[1..] {
                self.state.objects.soft_bodies[piece.slot].clear_tear_marks();
            }
            events.tear(event);
        }
    }

    /// Tears these elements now. `None` if none of them can tear.
    pub fn tear_soft_body(
        &mut self,
        handle: SoftHandle,
        edges: &[u32],
        cells: &[u32],
    ) -> Result<Option<TearEvent>> {
        let body = self.state.objects.soft_body(handle)?;
        for (name, indices, count) in [("edges", edges, body.edges.len()), ("cells", cells, body.cells.len())]
        {
            for (place, &index) in indices.iter().enumerate() {
                check_index(name, index as usize, count, name).map_err(|error| error.element(name, place))?;
            }
        }
        let _kind = memory::charge_as(Kind::SoftBodies);
        memory::admit_each(edges.len() + cells.len(), 2 * size_of::<Failure>())?;
        let elements =
            edges.iter().copied().map(Tearable::Edge).chain(cells.iter().copied().map(Tearable::Cell));
        let failures = elements.map(|element| Failure { element, load: 0.0, is_requested: true }).collect();
        self.crack(handle.slot, |crack| crack.tear(failures))
    }

    /// `None` if the blade parts nothing.
    pub fn cut_soft_body(&mut self, handle: SoftHandle, blade: [Vector; DIM]) -> Result<Option<TearEvent>> {
        self.state.objects.soft_body(handle)?;
        for (place, corner) in blade.into_iter().enumerate() {
            error::finite_vector("blade", corner).map_err(|error| error.element("blade", place))?;
        }
        let _kind = memory::charge_as(Kind::SoftBodies);
        self.crack(handle.slot, |crack| crack.cut(&Blade::new(blade)))
    }

    /// Changes nothing on failure.
    fn crack(&mut self, soft: u32, open: impl FnOnce(&mut Crack)) -> Result<Option<TearEvent>> {
        if self.state.objects.soft_bodies[soft].is_edited {
            self.sync_soft(soft);
        }
        let body = &self.state.objects.soft_bodies[soft];
        memory::admit(rebuilding_bytes(body))?;
        let mut crack = Crack::new(body);
        open(&mut crack);
        if crack.is_empty() {
            return Ok(None);
        }
        memory::admit(rebuilding_bytes(body).saturating_mul(crack.growth()))?;
        let (cracked, damage) = crack.finish();
        let partition = cracked.partition(&cracked.pieces_since(body, &damage.split_particles));
        drop(cracked);
        if !partition.pieces.iter().all(SoftBody::is_within_limits) {
            return Err(Error::invalid(
                "handle",
                "names a body that would have too many particles or elements",
            ));
        }
        self.replace_with_pieces(soft, partition).map(|event| Some(TearEvent { damage, ..event }))
    }

    /// Has the edge tear at the end of the next step.
    pub fn mark_soft_edge(&mut self, handle: SoftHandle, index: usize) -> Result<()> {
        check_index("index", index, self.state.objects.soft_body(handle)?.edges.len(), "edges")?;
        self.state.objects.soft_bodies[handle.slot].edges[index].is_marked = true;
        self.wake_soft(handle.slot);
        Ok(())
    }

    /// Has the cell tear at the end of the next step.
    pub fn mark_soft_cell(&mut self, handle: SoftHandle, index: usize) -> Result<()> {
        check_index("index", index, self.state.objects.soft_body(handle)?.cells.len(), "cells")?;
        self.state.objects.soft_bodies[handle.slot].cells[index].is_marked = true;
        self.wake_soft(handle.slot);
        Ok(())
    }

    pub fn set_edge_tear_resistance(
        &mut self,
        handle: SoftHandle,
        index: usize,
        resistance: Real,
    ) -> Result<()> {
        check_index("index", index, self.state.objects.soft_body(handle)?.edges.len(), "edges")?;
        let resistance = error::non_negative("resistance", resistance)?;
        self.state.objects.soft_bodies[handle.slot].edges[index].tear_resistance = resistance;
        self.wake_soft(handle.slot);
        Ok(())
    }

    pub fn reset_plasticity(&mut self, handle: SoftHandle) -> Result<()> {
        self.state.objects.soft_body(handle)?;
        self.state.objects.soft_bodies[handle.slot].reset_plasticity();
        self.sync_soft(handle.slot);
        self.wake_soft(handle.slot);
        Ok(())
    }

    /// The first half of `remove_cluster`. See `announce_collider_removal`.
    pub fn announce_cluster_removal(&mut self, handle: SoftHandle, cluster: u32) -> Result<()> {
        let proxy = self.removable_proxy(handle, cluster)?;
        self.announce_proxy_removal(proxy);
        Ok(())
    }

    fn removable_proxy(&self, handle: SoftHandle, cluster: u32) -> Result<u32> {
        let found =
            self.state.objects.soft_body(handle)?.clusters.get(cluster as usize).and_then(Option::as_ref);
        let missing =
            || Error::invalid("cluster", format_args!("names no cluster of this body, got {cluster}"));
        found.map(|cluster| cluster.proxy).ok_or_else(missing)
    }

    /// Removes its proxy too, and the particles that no other cluster has. The last cluster takes the body along.
    pub fn remove_cluster(&mut self, handle: SoftHandle, cluster: u32) -> Result<()> {
        let proxy = self.removable_proxy(handle, cluster)?;
        if self.state.objects.soft_bodies[handle.slot].live_clusters().count() == 1 {
            return self.remove_soft_body(handle);
        }
        // Like other removals it cannot be refused. What it leaves is smaller than what it frees.
        let _kind = memory::charge_as(Kind::SoftBodies);
        self.wake_soft(handle.slot);
        self.wake_attached_bodies(handle.slot);
        self.discard_proxy(proxy);
        let body = &mut self.state.objects.soft_bodies[handle.slot];
        body.clusters[cluster as usize] = None;
        body.drop_uncovered_particles();
        self.state.islands.request_split(body.root());
        Ok(())
    }
}

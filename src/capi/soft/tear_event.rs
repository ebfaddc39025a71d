//! Tear events, which are copies that outlive their bodies and their world.

use std::sync::Arc;

use crate::capi::handle::{RxImpulseJointHandle, RxSoftBodyHandle};
use crate::capi::prelude::*;
use crate::soft::TearEvent;

/// What a tear or a cut did to one soft body. Its particle indices are those after the copies were appended, and
/// before the pieces were renumbered. The old particles keep theirs.
pub struct RxSoftBodyTearEvent;

/// Where a particle is after a tear.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxParticleDestination {
    pub body: RxSoftBodyHandle,
    /// Its index in `body`.
    pub index: u32,
}

/// As RxParticleDestination. The other fields mean nothing unless `found` is set.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxOptionalParticleDestination {
    pub body: RxSoftBodyHandle,
    pub index: u32,
    pub found: RxBool,
}

/// One part of a cluster that a tear has split.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxSoftClusterSplit {
    /// The cluster's index before the tear.
    pub source_cluster: u32,
    pub soft_body: RxSoftBodyHandle,
    /// The part's index in `soft_body`.
    pub cluster: u32,
    pub proxy: RxRigidBodyHandle,
    /// Whether this is the heaviest part, which has the old proxy.
    pub keeps_proxy: RxBool,
}

/// An impulse joint that a tear has moved from one proxy to another.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxSoftJointMove {
    pub joint: RxImpulseJointHandle,
    pub from: RxRigidBodyHandle,
    pub to: RxRigidBodyHandle,
}

/// An event, and the world that its handles belong to.
#[derive(Clone)]
pub struct StoredTear {
    world: *mut RxWorld,
    event: Arc<TearEvent>,
}

// SAFETY: its pointer is a token, which is never dereferenced.
unsafe impl Send for StoredTear {}
// SAFETY: as above.
unsafe impl Sync for StoredTear {}

static TEARS: Owned<RxSoftBodyTearEvent, StoredTear> = Owned::new(TokenKind::TearEvent);

impl StoredTear {
    pub fn new(world: *mut RxWorld, event: TearEvent) -> Self {
        Self { world, event: Arc::new(event) }
    }

    pub fn into_token(self) -> Result<*mut RxSoftBodyTearEvent> {
        TEARS.create(self)
    }

    fn of(event: *const RxSoftBodyTearEvent) -> Result<Self> {
        // SAFETY: the reference ends here.
        unsafe { TEARS.get("event", event) }.cloned()
    }

    fn destination(&self, particle: u32) -> Option<RxParticleDestination> {
        let &[piece, index] = self.event.destinations.get(particle as usize)?;
        Some(RxParticleDestination {
            body: RxSoftBodyHandle::new(self.world, self.event.bodies[piece as usize]),
            index,
        })
    }
}

/// NULL for no event.
pub(super) fn hand_over(world: *mut RxWorld, event: Option<TearEvent>) -> Result<*mut RxSoftBodyTearEvent> {
    event.map_or(Ok(std::ptr::null_mut()), |event| StoredTear::new(world, event).into_token())
}

c_functions!(
    /// Frees a tear event. NULL is allowed.
    fn FreeSoftBodyTearEvent(event: *mut RxSoftBodyTearEvent) -> RxStatus {
        TEARS.free("event", event)
    }

    /// The body that tore.
    fn SoftBodyTearEvent_SoftBody(event: *const RxSoftBodyTearEvent) -> RxSoftBodyHandle {
        StoredTear::of(event).map(|tear| RxSoftBodyHandle::new(tear.world, tear.event.bodies[0]))
    }

    /// How many bodies it is now: 1 if nothing came off.
    fn SoftBodyTearEvent_PieceCount(event: *const RxSoftBodyTearEvent) -> usize {
        StoredTear::of(event).map(|tear| tear.event.bodies.len())
    }

    /// The body that has a particle now, and its index there. RX_NOT_FOUND if there was no such particle.
    fn SoftBodyTearEvent_ParticleDestination(
        event: *const RxSoftBodyTearEvent,
        particle: u32,
    ) -> RxParticleDestination {
        let missing = || {
            Error::new(ErrorKind::NotFound, "particle", format_args!("({particle}) was not in the torn body"))
        };
        StoredTear::of(event)?.destination(particle).ok_or_else(missing)
    }

    /// As rxSoftBodyTearEvent_ParticleDestination, but a missing particle is no error.
    fn SoftBodyTearEvent_TryParticleDestination(
        event: *const RxSoftBodyTearEvent,
        particle: u32,
    ) -> RxOptionalParticleDestination {
        let destination = StoredTear::of(event)?.destination(particle);
        let RxParticleDestination { body, index } = destination.unwrap_or_default();
        Ok(RxOptionalParticleDestination { body, index, found: destination.is_some().into() })
    }

    /// Lists the pieces. The first is the body that tore.
    fn SoftBodyTearEvent_Bodies(
        event: *const RxSoftBodyTearEvent,
        buffer: *mut RxSoftBodyHandle,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        let StoredTear { world, event } = StoredTear::of(event)?;
        Ok(output.fill(event.bodies.iter().map(|&body| RxSoftBodyHandle::new(world, body))))
    }

    /// Lists the event's index for each particle of a piece, in the piece's order, which is ascending.
    fn SoftBodyTearEvent_PieceParticles(
        event: *const RxSoftBodyTearEvent,
        piece_index: usize,
        buffer: *mut u32,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        let StoredTear { event, .. } = StoredTear::of(event)?;
        let piece = error::within_range("piece_index", piece_index, 0, event.bodies.len() - 1)? as u32;
        let members = (0..).zip(&event.destinations).filter(|(_, destination)| destination[0] == piece);
        Ok(output.fill(members.map(|(particle, _)| particle)))
    }

    /// Lists the former particles of the edges that tore or were crossed, two for each. Counts integers.
    fn SoftBodyTearEvent_TornEdges(
        event: *const RxSoftBodyTearEvent,
        buffer: *mut u32,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        Ok(output.fill(StoredTear::of(event)?.event.damage.torn_edges.as_flattened().iter().copied()))
    }

    /// Lists the former particles of the cells that tore or were crossed: three for each in 2D, four in 3D.
    /// Counts integers.
    fn SoftBodyTearEvent_TornCells(
        event: *const RxSoftBodyTearEvent,
        buffer: *mut u32,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        Ok(output.fill(StoredTear::of(event)?.event.damage.torn_cells.as_flattened().iter().copied()))
    }

    /// Lists the particles of the edges that lay across the crack and are gone, two for each. Counts integers.
    fn SoftBodyTearEvent_RemovedEdges(
        event: *const RxSoftBodyTearEvent,
        buffer: *mut u32,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        Ok(output.fill(StoredTear::of(event)?.event.damage.removed_edges.as_flattened().iter().copied()))
    }

    /// Lists each copy of a particle, followed by its source. Counts integers.
    fn SoftBodyTearEvent_SplitParticles(
        event: *const RxSoftBodyTearEvent,
        buffer: *mut u32,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        Ok(output.fill(StoredTear::of(event)?.event.damage.split_particles.as_flattened().iter().copied()))
    }

    /// Lists the two new particles of each segment that was cut, in its direction. Counts integers.
    fn SoftBodyTearEvent_InsertedParticles(
        event: *const RxSoftBodyTearEvent,
        buffer: *mut u32,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        Ok(output.fill(StoredTear::of(event)?.event.damage.inserted_particles.as_flattened().iter().copied()))
    }

    /// Lists every part of each cluster that was split.
    fn SoftBodyTearEvent_Clusters(
        event: *const RxSoftBodyTearEvent,
        buffer: *mut RxSoftClusterSplit,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        let StoredTear { world, event } = StoredTear::of(event)?;
        Ok(output.fill(event.clusters.iter().map(|part| RxSoftClusterSplit {
            source_cluster: part.source_cluster,
            soft_body: RxSoftBodyHandle::new(world, part.body),
            cluster: part.cluster,
            proxy: RxRigidBodyHandle::new(world, part.proxy),
            keeps_proxy: part.keeps_proxy.into(),
        })))
    }

    /// Lists the impulse joints that went to another proxy.
    fn SoftBodyTearEvent_MovedJoints(
        event: *const RxSoftBodyTearEvent,
        buffer: *mut RxSoftJointMove,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        let StoredTear { world, event } = StoredTear::of(event)?;
        Ok(output.fill(event.moved_joints.iter().map(|moved| RxSoftJointMove {
            joint: RxImpulseJointHandle::new(world, moved.joint),
            from: RxRigidBodyHandle::new(world, moved.from),
            to: RxRigidBodyHandle::new(world, moved.to),
        })))
    }
);

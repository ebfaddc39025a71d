//! Reading pairs and their contacts, as the last update left them.

use super::records::*;
use crate::capi::prelude::*;
use crate::narrow_phase::PairView;

/// The C record for one of the two kinds of pair.
trait CPairRecord: Sized {
    /// `None` for a pair of the other kind.
    fn of(world: *const RxWorld, pair: PairView) -> Option<Self>;
}

impl CPairRecord for RxContactPair {
    fn of(world: *const RxWorld, pair: PairView) -> Option<Self> {
        (!pair.is_sensor()).then(|| Self::new(world, pair.contact_pair()))
    }
}

impl CPairRecord for RxIntersectionPair {
    fn of(world: *const RxWorld, pair: PairView) -> Option<Self> {
        pair.is_sensor().then(|| Self::new(world, pair.intersection_pair()))
    }
}

fn all_pairs<R: CPairRecord>(world: *const RxWorld, output: Output<R>) -> Result<Listed> {
    read(world, |engine| Ok(output.fill(engine.pairs().filter_map(|pair| R::of(world, pair)))))
}

fn pairs_of<R: CPairRecord>(handle: RxColliderHandle, output: Output<R>) -> Result<Listed> {
    read(handle, |world| {
        Ok(output.fill(world.pairs_of(handle.local())?.filter_map(|pair| R::of(handle.world, pair))))
    })
}

fn between<R>(
    collider1: RxColliderHandle,
    collider2: RxColliderHandle,
    reader: impl FnOnce(Option<PairView>) -> Result<R>,
) -> Result<R> {
    read(("collider1", collider1), |world| {
        reader(world.pair(collider1.local(), collider2.within("collider2", collider1.world)?)?)
    })
}

fn find<R: CPairRecord>(collider1: RxColliderHandle, collider2: RxColliderHandle) -> Result<Option<R>> {
    between(collider1, collider2, |pair| Ok(pair.and_then(|pair| R::of(collider1.world, pair))))
}

fn find_intersection(
    collider1: RxColliderHandle,
    collider2: RxColliderHandle,
) -> Result<Option<RxIntersectionPair>> {
    Ok(find(collider1, collider2)?.map(|pair| RxIntersectionPair { collider1, collider2, ..pair }))
}

fn no_pair(kind: &str) -> Error {
    Error::new(ErrorKind::NotFound, "collider1", format_args!("and collider2 are not {kind} pair"))
}

fn solid(pair: Option<PairView>) -> Result<PairView> {
    pair.filter(|pair| !pair.is_sensor()).ok_or_else(|| no_pair("a contact"))
}

c_functions!(
    /// Lists every contact pair, touching or not.
    fn ContactPairs(world: *const RxWorld, buffer: *mut RxContactPair, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        all_pairs(world, output)
    }

    /// Lists every pair with a sensor, overlapping or not.
    fn IntersectionPairs(world: *const RxWorld, buffer: *mut RxIntersectionPair, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        all_pairs(world, output)
    }

    /// Lists the contact pairs that have this collider on either side.
    fn Collider_ContactPairs(handle: RxColliderHandle, buffer: *mut RxContactPair, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        pairs_of(handle, output)
    }

    /// Lists the intersection pairs that have this collider on either side.
    fn Collider_IntersectionPairs(
        handle: RxColliderHandle,
        buffer: *mut RxIntersectionPair,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        pairs_of(handle, output)
    }

    /// The pair of these two colliders, in its own order, or RX_NOT_FOUND.
    fn ContactPair(collider1: RxColliderHandle, collider2: RxColliderHandle) -> RxContactPair {
        find(collider1, collider2)?.ok_or_else(|| no_pair("a contact"))
    }

    /// As rxContactPair, but it is no error if there is none.
    fn TryContactPair(collider1: RxColliderHandle, collider2: RxColliderHandle) -> RxOptionalContactPair {
        Ok(find(collider1, collider2)?
            .map(|pair| RxOptionalContactPair { pair, found: true.into() })
            .unwrap_or_default())
    }

    /// The pair of a sensor and another collider, in the order of the arguments, or RX_NOT_FOUND.
    fn IntersectionPair(collider1: RxColliderHandle, collider2: RxColliderHandle) -> RxIntersectionPair {
        find_intersection(collider1, collider2)?.ok_or_else(|| no_pair("an intersection"))
    }

    /// As rxIntersectionPair, but it is no error if there is none.
    fn TryIntersectionPair(
        collider1: RxColliderHandle,
        collider2: RxColliderHandle,
    ) -> RxOptionalIntersectionPair {
        Ok(find_intersection(collider1, collider2)?
            .map(|pair| RxOptionalIntersectionPair { pair, found: true.into() })
            .unwrap_or_default())
    }

    /// Lists the manifolds of a contact pair. RX_NOT_FOUND if there is no such pair.
    fn ContactManifolds(
        collider1: RxColliderHandle,
        collider2: RxColliderHandle,
        buffer: *mut RxContactManifold,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        between(collider1, collider2, |pair| Ok(output.fill(solid(pair)?.manifolds().map(Into::into))))
    }

    /// Lists the points of all of a contact pair's manifolds. RX_NOT_FOUND if there is no such pair.
    fn ContactPoints(
        collider1: RxColliderHandle,
        collider2: RxColliderHandle,
        buffer: *mut RxContactPoint,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        between(collider1, collider2, |pair| Ok(output.fill(solid(pair)?.contacts().map(Into::into))))
    }

    /// Lists the solver contacts of one manifold, carried along to the colliders' present poses. RX_NOT_FOUND
    /// if there is no such pair.
    fn SolverContacts(
        collider1: RxColliderHandle,
        collider2: RxColliderHandle,
        manifold_index: usize,
        buffer: *mut RxSolverContact,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        between(collider1, collider2, |pair| {
            Ok(output.fill(solid(pair)?.solver_contacts(manifold_index)?.map(Into::into)))
        })
    }
);

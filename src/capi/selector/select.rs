//! Selector queries from C.

use std::ops::ControlFlow::{Break, Continue};

use super::RxSelector;
use crate::capi::base::access::WorldArg;
use crate::capi::base::check::length;
use crate::capi::prelude::*;
use crate::capi::query::scratch::{Reusable, ScratchPool, with_scratch};
use crate::capi::query::{RxOptionalRayHit, RxOptionalShapeCastHit, RxShapeCastOptions, ray};
use crate::capi::shape::RxSharedShape;
use crate::query::{Neighbour, Predicate, Query};
use crate::selector::{BoundSelector, Selector};

/// One of the colliders nearest to a point.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxNearest {
    pub collider: RxColliderHandle,
    /// Its closest point, in the world's frame: the given point itself if that is inside.
    pub point: RxVector,
    pub distance: RxReal,
}

/// Returns 0 to end the visit. It may read the world and make queries; a write gives RX_WORLD_BUSY.
pub type RxSelectVisitor = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        read: *const RxReadContext,
        handle: RxColliderHandle,
    ) -> RxBool,
>;

impl Reusable for Selector {
    fn empty(&mut self) {
        self.reset();
    }
}

thread_local! {
    static SELECTORS: ScratchPool<Selector> = const { ScratchPool::new(Vec::new()) };
    static SLOTS: ScratchPool<Vec<u32>> = const { ScratchPool::new(Vec::new()) };
    static NEIGHBOURS: ScratchPool<Vec<Neighbour>> = const { ScratchPool::new(Vec::new()) };
}

/// Gives `ask` the selector bound to its world, while that is held for reading.
///
/// # Safety
/// `selector` is NULL or points to one whose views are valid and whose predicate may be called.
#[inline(always)]
unsafe fn with_selector<R>(
    world_arg: impl WorldArg,
    selector: *const RxSelector,
    ask: impl FnOnce(Scope, BoundSelector) -> Result<R>,
) -> Result<R> {
    look(world_arg, |scope| {
        with_scratch(&SELECTORS, |copy| {
            // SAFETY: the caller's promise. Everything is copied out before a callback can change it.
            let selector = unsafe { optional("selector", selector) }?;
            if let Some(selector) = selector {
                // SAFETY: the caller's promise.
                unsafe { selector.copy_into(copy, scope) }.map_err(|error| error.within("selector"))?;
            }
            // SAFETY: the caller's promise.
            let predicate = selector.and_then(|selector| unsafe { selector.options.predicate(scope) });
            ask(scope, copy.bind(scope.objects, predicate.as_ref().map(|predicate| predicate as Predicate)))
        })
    })
}

c_functions!(
    /// The matching colliders, each once, in an order that is arbitrary but the same on every run. Returns
    /// how many there are; pass (NULL, 0) for only that.
    fn Select(
        world: *const RxWorld,
        selector: *const RxSelector,
        buffer: *mut RxColliderHandle,
        capacity: usize,
    ) -> Count {
        let ask = |scope: Scope, bound: BoundSelector| {
            // SAFETY: C passes a buffer with room for `capacity` handles.
            let output = unsafe { Output::new("buffer", buffer, capacity) }?;
            Ok(with_scratch(&SLOTS, |slots| {
                _ = bound.each(0.0, |slot| {
                    slots.push(slot);
                    Continue(())
                });
                output.fill_counted(slots.len(), slots.iter().map(|&slot| scope.collider_handle(slot)))
            }))
        };
        // SAFETY: C passes NULL or a valid selector.
        unsafe { with_selector(world, selector, ask) }
    }

    /// The bodies that have a matching collider, each once, listed as by rxSelect.
    fn SelectRigidBodies(
        world: *const RxWorld,
        selector: *const RxSelector,
        buffer: *mut RxRigidBodyHandle,
        capacity: usize,
    ) -> Count {
        let ask = |scope: Scope, bound: BoundSelector| {
            // SAFETY: C passes a buffer with room for `capacity` handles.
            let output = unsafe { Output::new("buffer", buffer, capacity) }?;
            Ok(with_scratch(&SLOTS, |slots| {
                _ = bound.each(0.0, |slot| {
                    slots.extend(scope.objects.colliders[slot].parent_slot());
                    Continue(())
                });
                slots.sort_unstable();
                slots.dedup();
                output.fill_counted(slots.len(), slots.iter().map(|&slot| scope.body_handle(Some(slot))))
            }))
        };
        // SAFETY: C passes NULL or a valid selector.
        unsafe { with_selector(world, selector, ask) }
    }

    /// Whether anything matches. The search ends at the first match.
    fn SelectAny(world: *const RxWorld, selector: *const RxSelector) -> RxBool {
        // SAFETY: C passes NULL or a valid selector.
        unsafe {
            with_selector(world, selector, |_, bound| Ok(bound.each(0.0, |_| Break(())).is_break().into()))
        }
    }

    /// Calls `visitor` for each match, in the order of rxSelect, until it returns 0.
    fn SelectEach(
        world: *const RxWorld,
        selector: *const RxSelector,
        visitor: RxSelectVisitor,
        user_data: *mut c_void,
    ) -> RxStatus {
        let ask = |scope: Scope, bound: BoundSelector| {
            let visitor = visitor.ok_or_else(|| Error::new(ErrorKind::NullPointer, "visitor", "is null"))?;
            // SAFETY: C passes a visitor that may be called with its data.
            let visit = unsafe { crate::capi::query::collider_callback(scope, visitor, user_data) };
            _ = bound.each(0.0, |slot| {
                if visit(scope.objects.colliders.handle(slot)) { Continue(()) } else { Break(()) }
            });
            Ok(())
        };
        // SAFETY: C passes NULL or a valid selector.
        unsafe { with_selector(world, selector, ask) }
    }

    /// Fills `buffer` with the `k` matches nearest to `point` and within `max_distance` (which may be
    /// infinite), and returns how many it found. Shapes count as solid. The nearest comes first, and of two
    /// equally near, the one with the lower index.
    fn SelectNearest(
        world: *const RxWorld,
        selector: *const RxSelector,
        point: RxVector,
        max_distance: RxReal,
        buffer: *mut RxNearest,
        k: usize,
    ) -> Count {
        length("k", buffer, k)?;
        let ask = |scope: Scope, bound: BoundSelector| {
            // SAFETY: C passes a buffer with room for `k` results.
            let output = unsafe { Output::new("buffer", buffer, k) }?;
            with_scratch(&NEIGHBOURS, |nearest| {
                Query::new(scope.objects, &bound.search(0.0)).nearest(
                    point.into(),
                    max_distance,
                    k,
                    nearest,
                )?;
                let results = nearest.iter().map(|found| RxNearest {
                    collider: scope.collider_handle(found.slot),
                    point: found.point.into(),
                    distance: found.distance,
                });
                Ok(output.fill_counted(nearest.len(), results))
            })
        };
        // SAFETY: C passes NULL or a valid selector.
        unsafe { with_selector(world, selector, ask) }
    }

    /// rxTryCastRay among the matches.
    fn SelectByRay(
        world: *const RxWorld,
        selector: *const RxSelector,
        origin: RxVector,
        direction: RxVector,
        max_toi: RxReal,
        solid: RxBool,
    ) -> RxOptionalRayHit {
        let ask = |scope: Scope, bound: BoundSelector| {
            let found = Query::new(scope.objects, &bound.search(0.0))
                .cast_ray(&ray(origin, direction, max_toi, solid)?);
            Ok(found.map(|found| scope.ray_hit(found)).into())
        };
        // SAFETY: C passes NULL or a valid selector.
        unsafe { with_selector(world, selector, ask) }
    }

    /// rxTryCastShape among the matches.
    fn SelectByShapeCast(
        world: *const RxWorld,
        selector: *const RxSelector,
        pose: RxPose,
        velocity: RxVector,
        shape: *const RxSharedShape,
        options: RxShapeCastOptions,
    ) -> RxOptionalShapeCastHit {
        let ask = |scope: Scope, bound: BoundSelector| {
            // SAFETY: the shape is retained before the predicate can free it.
            let shape = unsafe { RxSharedShape::get("shape", shape) }?.clone();
            let (pose, options) =
                (pose.checked("pose")?, options.checked().map_err(|error| error.within("options"))?);
            let search = bound.search(0.0);
            let found = Query::new(scope.objects, &search).cast_shape(
                &pose,
                velocity.into(),
                shape.view(),
                &options,
            )?;
            Ok(found.map(|found| scope.cast_hit(found)).into())
        };
        // SAFETY: C passes NULL or a valid selector.
        unsafe { with_selector(world, selector, ask) }
    }

    /// Whether this one collider matches.
    fn Collider_Matches(handle: RxColliderHandle, selector: *const RxSelector) -> RxBool {
        let ask = |scope: Scope, bound: BoundSelector| {
            scope.collider(handle).map(|_| bound.matches(handle.index, 0.0).into())
        };
        // SAFETY: C passes NULL or a valid selector.
        unsafe { with_selector(handle, selector, ask) }
    }
);

//! Observers' events, and their two ways to C: a callback or the world's queue.

use crate::arena::grown_to;
use crate::capi::handle::RxObserverHandle;
use crate::capi::prelude::*;
use crate::capi::query::{RxQueryPredicate, collider_callback};
use crate::collider::ColliderHandle;
use crate::observer::{EventKind, ObserverEvent, ObserverHandle};

/// The subject has become a member.
pub const RX_OBSERVER_START: u32 = 0;
/// The subject is a member no longer.
pub const RX_OBSERVER_STOP: u32 = 1;

/// One change to an observer's members. A subject's events alternate, and the first is a START.
///
/// A call reports first the STOPs of what it removes, which can still be read then, next the other STOPs,
/// and last the STARTs. Each lot is ordered by the observer's slot, and then by the subject's.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxObserverEvent {
    pub observer: RxObserverHandle,
    /// From the observer's description.
    pub key: u64,
    /// RX_OBSERVER_START or RX_OBSERVER_STOP.
    pub kind: u32,
    /// Whether it stops because the subject is being removed.
    pub removed: RxBool,
    /// The invalid handle if the subject is a body.
    pub collider: RxColliderHandle,
    /// The subject, or else its parent if it has one, or else the invalid handle.
    pub body: RxRigidBodyHandle,
    /// The subject's, which for a collider include its parent's. A STOP has those it last matched with.
    pub tags: u64,
    /// The subject's own. A STOP has the value it last matched with.
    pub userData: RxUserData,
}

/// It may read the world and make queries. A write gives RX_WORLD_BUSY: pass it to rxDefer.
pub type RxObserverCallback = Option<
    unsafe extern "C" fn(user_data: *mut c_void, read: *const RxReadContext, event: *const RxObserverEvent),
>;

impl RxObserverEvent {
    fn new(world: *mut RxWorld, event: &ObserverEvent) -> Self {
        Self {
            observer: RxObserverHandle::new(world, event.observer),
            key: event.key,
            kind: if event.kind == EventKind::Start { RX_OBSERVER_START } else { RX_OBSERVER_STOP },
            removed: (event.kind == EventKind::Removal).into(),
            collider: event
                .collider
                .map(|collider| RxColliderHandle::new(world, collider))
                .unwrap_or_default(),
            body: event.body.map(|body| RxRigidBodyHandle::new(world, body)).unwrap_or_default(),
            tags: event.tags,
            userData: event.user_data.into(),
        }
    }
}

/// An observer's C functions. C keeps them callable with their data for as long as the observer has them.
#[derive(Clone, Copy, Default)]
pub(super) struct Listener {
    pub callback: RxObserverCallback,
    pub user_data: *mut c_void,
    pub predicate: RxQueryPredicate,
    pub predicate_data: *mut c_void,
}

/// By observer slot. An entry outlives its observer, and is valid only while a live observer in that slot has
/// `has_callback` or `has_predicate` set.
#[derive(Default)]
pub struct Listeners(Vec<Listener>);

impl Listeners {
    pub(super) fn of_mut(&mut self, observer: ObserverHandle) -> &mut Listener {
        grown_to(&mut self.0, observer.slot, Listener::default())
    }

    /// Runs the observer's predicate.
    pub fn run_predicate(&self, scope: Scope, observer: ObserverHandle, collider: ColliderHandle) -> bool {
        let Listener { predicate, predicate_data, .. } = self.0[observer.slot as usize];
        // SAFETY: see `Listener`.
        predicate
            .is_none_or(|predicate| unsafe { collider_callback(scope, predicate, predicate_data) }(collider))
    }

    /// Runs the callback of the event's observer.
    pub fn run_callback(&self, scope: Scope, event: &ObserverEvent) {
        if let Listener { callback: Some(callback), user_data, .. } = self.0[event.observer.slot as usize] {
            let event = RxObserverEvent::new(scope.world, event);
            // SAFETY: see `Listener`.
            scope.with_context(|read| unsafe { callback(user_data, read, &event) });
        }
    }
}

c_functions!(
    /// Lists the events of the observers that have no callback, oldest first. They stay until
    /// rxClearObserverEvents.
    fn ObserverEvents(world: *const RxWorld, buffer: *mut RxObserverEvent, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        read(world, |engine| {
            let queue = engine.observers().queue();
            let events = queue.iter().map(|event| RxObserverEvent::new(world.cast_mut(), event));
            Ok(output.fill_counted(queue.len(), events))
        })
    }

    /// Empties the queue of rxObserverEvents.
    fn ClearObserverEvents(world: *mut RxWorld) -> RxStatus {
        write(world, |world| {
            world.clear_observer_queue();
            Ok(())
        })
    }
);

//! Event collectors. A collector is locked only to store or read, never while a callback runs, so a callback may
//! read, clear or even free it, and several worlds may share it.

use std::mem;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::records::*;
use crate::capi::joint::RxJointBreakEvent;
use crate::capi::prelude::*;
use crate::capi::soft::{RxSoftBodyTearEvent, StoredTear};
use crate::joint::JointBreak;
use crate::math::Real;
use crate::narrow_phase::{CollisionEvent, ContactForceEvent, ContactReport, EventSink, HitEvent};
use crate::objects::Objects;
use crate::soft::TearEvent;

/// Gathers the events of the steps that it is given to, until it is cleared.
pub struct RxEventCollector;

/// Hears of a collision event during the step, once it is stored. There are no contacts for a sensor or a
/// removal. The pointers last until it returns.
pub type RxCollisionEventCallback = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        read: *const RxReadContext,
        event: *const RxCollisionEvent,
        contacts: *const RxContactPoint,
        contact_count: usize,
    ),
>;

/// Hears of a force event during the step, once it is stored. The pointers last until it returns.
pub type RxContactForceEventCallback = Option<
    unsafe extern "C" fn(
        user_data: *mut c_void,
        read: *const RxReadContext,
        event: *const RxContactForceEvent,
    ),
>;

/// Either callback may be NULL. They run on the stepping thread, and reach its world only through `read`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct RxEventCallbacks {
    pub user_data: *mut c_void,
    pub collision_event: RxCollisionEventCallback,
    pub contact_force_event: RxContactForceEventCallback,
}

#[derive(Default)]
struct Collector {
    collisions: Vec<(RxCollisionEventWithUserData, RxPartPair)>,
    hits: Vec<(RxHitEvent, RxPartPair)>,
    hit_threshold: Option<Real>,
    forces: Vec<RxContactForceEvent>,
    breaks: Vec<RxJointBreakEvent>,
    tears: Vec<StoredTear>,
    callbacks: RxEventCallbacks,
    /// Room for the contacts that a callback is shown, kept between steps.
    contacts: Vec<RxContactPoint>,
}

// SAFETY: its pointers are tokens and the caller's data, and none of them is dereferenced here.
unsafe impl Send for Collector {}

static COLLECTORS: Owned<RxEventCollector, Arc<Mutex<Collector>>> = Owned::new(TokenKind::EventCollector);

fn lock(collector: &Mutex<Collector>) -> MutexGuard<'_, Collector> {
    collector.lock().unwrap_or_else(PoisonError::into_inner)
}

fn share(events: *const RxEventCollector) -> Result<Arc<Mutex<Collector>>> {
    // SAFETY: the reference ends here.
    unsafe { COLLECTORS.get("events", events) }.cloned()
}

fn with<R>(events: *const RxEventCollector, action: impl FnOnce(&mut Collector) -> R) -> Result<R> {
    let collector = share(events)?;
    Ok(action(&mut lock(&collector)))
}

/// Passes the events of one update to a collector.
pub struct CollectorSink {
    world: *mut RxWorld,
    collector: Arc<Mutex<Collector>>,
    callbacks: RxEventCallbacks,
    hit_threshold: Option<Real>,
}

impl CollectorSink {
    pub fn new(world: *mut RxWorld, events: *const RxEventCollector) -> Result<Self> {
        let collector = share(events)?;
        let Collector { callbacks, hit_threshold, .. } = *lock(&collector);
        Ok(Self { world, collector, callbacks, hit_threshold })
    }
}

impl EventSink for CollectorSink {
    fn joint_break(&mut self, objects: &Objects, event: JointBreak) {
        lock(&self.collector).breaks.push(RxJointBreakEvent::new(self.world, objects, event));
    }

    fn tear(&mut self, event: TearEvent) {
        lock(&self.collector).tears.push(StoredTear::new(self.world, event));
    }

    fn collision(&mut self, objects: &Objects, event: CollisionEvent, reports: &[ContactReport]) {
        let deepest = reports.iter().min_by(|a, b| a.distance.total_cmp(&b.distance));
        let parts = deepest.filter(|_| event.started).map_or([None; 2], |contact| {
            contact.parts(event.colliders.map(|collider| &objects.colliders[collider.slot]))
        });
        let stored @ RxCollisionEventWithUserData { event, .. } =
            RxCollisionEventWithUserData::new(self.world, event);
        lock(&self.collector).collisions.push((stored, parts.into()));
        if let Some(callback) = self.callbacks.collision_event {
            let mut contacts = mem::take(&mut lock(&self.collector).contacts);
            contacts.clear();
            contacts.extend(reports.iter().map(|&report| RxContactPoint::from(report)));
            let first = contacts.first().map_or(std::ptr::null(), |_| contacts.as_ptr());
            // SAFETY: whoever installed the callback keeps it callable with its data.
            let call =
                |read| unsafe { callback(self.callbacks.user_data, read, &event, first, contacts.len()) };
            Scope { world: self.world, objects }.with_context(call);
            lock(&self.collector).contacts = contacts;
        }
    }

    fn hit_threshold(&self) -> Option<Real> {
        self.hit_threshold
    }

    fn hit(&mut self, event: HitEvent) {
        lock(&self.collector).hits.push((RxHitEvent::new(self.world, event), event.parts.into()));
    }

    fn contact_force(&mut self, objects: &Objects, event: ContactForceEvent) {
        let event = RxContactForceEvent::new(self.world, event);
        lock(&self.collector).forces.push(event);
        if let Some(callback) = self.callbacks.contact_force_event {
            // SAFETY: as above.
            let call = |read| unsafe { callback(self.callbacks.user_data, read, &event) };
            Scope { world: self.world, objects }.with_context(call);
        }
    }
}

c_functions!(
    /// An empty collector. Free it with rxFreeEventCollector.
    fn NewEventCollector() -> *mut RxEventCollector {
        COLLECTORS.create(Arc::default())
    }

    /// Frees a collector. NULL is allowed.
    fn FreeEventCollector(events: *mut RxEventCollector) -> RxStatus {
        COLLECTORS.free("events", events)
    }

    /// Drops the stored events. The callbacks stay.
    fn EventCollector_Clear(events: *mut RxEventCollector) -> RxStatus {
        with(events, |collector| {
            collector.breaks.clear();
            collector.tears.clear();
            collector.collisions.clear();
            collector.hits.clear();
            collector.forces.clear();
        })
    }

    /// Copies the callbacks, which apply from the next update. NULL removes them. Events are stored either
    /// way.
    fn EventCollector_SetCallbacks(
        events: *mut RxEventCollector,
        callbacks: *const RxEventCallbacks,
    ) -> RxStatus {
        // SAFETY: the caller gives a readable value or NULL.
        let callbacks = unsafe { optional("callbacks", callbacks) }?.copied().unwrap_or_default();
        with(events, |collector| collector.callbacks = callbacks)
    }

    /// Lists the joints that broke since the last clearing, oldest first, and keeps them.
    fn EventCollector_JointBreakEvents(
        events: *const RxEventCollector,
        buffer: *mut RxJointBreakEvent,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        with(events, |collector| output.fill(collector.breaks.iter().copied()))
    }

    /// How many tear events it has stored since the last clearing. A step adds one for each soft body that tore.
    fn EventCollector_TearEventCount(events: *const RxEventCollector) -> usize {
        with(events, |collector| collector.tears.len())
    }

    /// A copy of a stored tear event, counting from the oldest. Free it with rxFreeSoftBodyTearEvent.
    fn EventCollector_TearEvent(events: *const RxEventCollector, index: usize) -> *mut RxSoftBodyTearEvent {
        let (tear, count) =
            with(events, |collector| (collector.tears.get(index).cloned(), collector.tears.len()))?;
        let missing = || {
            Error::invalid("index", format_args!("must be less than the {count} stored tears, got {index}"))
        };
        tear.ok_or_else(missing)?.into_token()
    }

    /// Lists the collision events since the last clearing, oldest first, and keeps them.
    fn EventCollector_CollisionEvents(
        events: *const RxEventCollector,
        buffer: *mut RxCollisionEvent,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        with(events, |collector| output.fill(collector.collisions.iter().map(|stored| stored.0.event)))
    }

    /// As rxEventCollector_CollisionEvents, with both colliders' user data.
    fn EventCollector_CollisionEventsWithUserData(
        events: *const RxEventCollector,
        buffer: *mut RxCollisionEventWithUserData,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        with(events, |collector| output.fill(collector.collisions.iter().map(|stored| stored.0)))
    }

    /// For each of rxEventCollector_CollisionEvents, the parts at its deepest contact. A stop, and an event without
    /// contacts such as a sensor's, has RX_NO_PART.
    fn EventCollector_CollisionEventParts(
        events: *const RxEventCollector,
        buffer: *mut RxPartPair,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        with(events, |collector| output.fill(collector.collisions.iter().map(|stored| stored.1)))
    }

    /// From the next step on, stores a hit when the colliders of a pair with RX_COLLISION_EVENTS strike each
    /// other at more than this speed. Infinity, the default, turns hits off.
    fn EventCollector_SetHitThreshold(events: *mut RxEventCollector, speed: RxReal) -> RxStatus {
        let threshold =
            (speed != Real::INFINITY).then(|| crate::error::non_negative("speed", speed)).transpose()?;
        with(events, |collector| collector.hit_threshold = threshold)
    }

    /// Lists the hits since the last clearing, oldest first, and keeps them. There are none until
    /// rxEventCollector_SetHitThreshold is called.
    fn EventCollector_HitEvents(
        events: *const RxEventCollector,
        buffer: *mut RxHitEvent,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        with(events, |collector| output.fill(collector.hits.iter().map(|stored| stored.0)))
    }

    /// For each of rxEventCollector_HitEvents, the parts at the point that was struck hardest.
    fn EventCollector_HitEventParts(
        events: *const RxEventCollector,
        buffer: *mut RxPartPair,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        with(events, |collector| output.fill(collector.hits.iter().map(|stored| stored.1)))
    }

    /// Lists the force events since the last clearing, oldest first, and keeps them.
    fn EventCollector_ContactForceEvents(
        events: *const RxEventCollector,
        buffer: *mut RxContactForceEvent,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        with(events, |collector| output.fill(collector.forces.iter().copied()))
    }
);

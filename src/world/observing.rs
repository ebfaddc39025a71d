//! A world's observers. Edits only leave notes for them: they catch up when the caller settles them.

use super::World;
use crate::body::BodyHandle;
use crate::collider::ColliderHandle;
use crate::error::Result;
use crate::observer::{ChangeFlags, ObserverDesc, ObserverHandle, Observers, Predicates, Review};
use crate::selector::Selector;

impl World {
    #[inline]
    pub fn observers(&self) -> &Observers {
        &self.observers
    }

    pub fn insert_observer(&mut self, desc: ObserverDesc) -> Result<ObserverHandle> {
        let handle = self.observers.insert(&self.objects, desc)?;
        self.islands.keep_journal(true);
        Ok(handle)
    }

    pub fn remove_observer(&mut self, handle: ObserverHandle) -> Result<()> {
        self.observers.remove(&self.objects, handle)?;
        self.islands.keep_journal(!self.observers.is_empty());
        Ok(())
    }

    pub fn set_observer_selector(
        &mut self,
        handle: ObserverHandle,
        selector: Selector,
        has_predicate: bool,
    ) -> Result<()> {
        self.observers.redefine(&self.objects, handle, |desc| {
            (desc.selector, desc.has_predicate) = (selector, has_predicate);
        })
    }

    /// Ends its being frozen.
    pub fn set_observer_callbacks(
        &mut self,
        handle: ObserverHandle,
        has_callback: bool,
        has_predicate: bool,
    ) -> Result<()> {
        self.observers.redefine(&self.objects, handle, |desc| {
            (desc.has_callback, desc.has_predicate) = (has_callback, has_predicate);
        })?;
        self.observers.thaw(&self.objects, handle.slot);
        Ok(())
    }

    pub fn refresh_observer(&mut self, handle: ObserverHandle) -> Result<()> {
        self.observers.redefine(&self.objects, handle, |_| ())
    }

    /// For an observer whose callbacks are gone: it keeps its members and is silent until it gets new ones.
    pub fn freeze_observer(&mut self, handle: ObserverHandle) -> Result<()> {
        self.observers.freeze(&self.objects, handle)
    }

    pub fn clear_observer_queue(&mut self) {
        self.observers.clear_queue();
    }

    pub fn clear_observer_outbox(&mut self) {
        self.observers.clear_outbox();
    }

    /// The first half of `remove_collider`, for a caller that delivers the stops while their subject can
    /// still be read. The removal must follow.
    pub fn dismiss_collider(&mut self, handle: ColliderHandle) -> Result<()> {
        self.objects.collider(handle)?;
        self.observers.dismiss(&self.objects, None, &[handle.slot]);
        Ok(())
    }

    /// The first half of `remove_body`, likewise.
    pub fn dismiss_body(&mut self, handle: BodyHandle, with_colliders: bool) -> Result<()> {
        let colliders = &self.objects.body(handle)?.colliders;
        self.observers.dismiss(
            &self.objects,
            Some(handle.slot),
            if with_colliders { colliders } else { &[] },
        );
        Ok(())
    }

    /// The first half of `remove_observer`, likewise.
    pub fn dismiss_observer(&mut self, handle: ObserverHandle) -> Result<()> {
        self.observers.disband(&self.objects, handle)
    }

    /// Drops the notes that a refused edit has left. The observers must have been settled before it.
    pub fn forget_refused_edit(&mut self) {
        self.observers.forget_edits();
    }

    /// The first of the three stages of settling, which follow each other with no edit in between.
    pub fn plan_settling(&mut self) {
        self.islands.take_journal(|body| self.observers.note_body(body, ChangeFlags::MOTION));
        self.observers.plan(&self.objects, self.islands.awake());
    }

    /// The second stage, in which predicates run and may read the world.
    pub fn review_observers(&self, predicates: Predicates, review: &mut Review) {
        self.observers.review(&self.objects, self.islands.awake(), &self.tasks, predicates, review);
    }

    /// The third stage, which changes members and reports events.
    pub fn finish_settling(&mut self, review: &mut Review) {
        self.observers.apply(&self.objects, review);
    }
}

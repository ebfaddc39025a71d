//! A world's observers. Edits only record what changed, and the observers catch up when the caller settles them.

use super::World;
use crate::body::BodyHandle;
use crate::collider::ColliderHandle;
use crate::error::Result;
use crate::observer::{ChangeFlags, ObserverDesc, ObserverHandle, ObserverReview, Observers, Predicates};
use crate::selector::Selector;

impl World {
    #[inline]
    pub fn observers(&self) -> &Observers {
        &self.state.observers
    }

    pub fn insert_observer(&mut self, desc: ObserverDesc) -> Result<ObserverHandle> {
        let handle = self.state.observers.insert(&self.state.objects, desc)?;
        self.state.islands.keep_journal(true);
        Ok(handle)
    }

    pub fn remove_observer(&mut self, handle: ObserverHandle) -> Result<()> {
        self.state.observers.remove(&self.state.objects, handle)?;
        self.state.islands.keep_journal(!self.state.observers.is_empty());
        Ok(())
    }

    pub fn set_observer_selector(
        &mut self,
        handle: ObserverHandle,
        selector: Selector,
        has_predicate: bool,
    ) -> Result<()> {
        self.state.observers.redefine(&self.state.objects, handle, |desc| {
            (desc.selector, desc.has_predicate) = (selector, has_predicate);
        })
    }

    /// Also thaws a frozen observer.
    pub fn set_observer_callbacks(
        &mut self,
        handle: ObserverHandle,
        has_callback: bool,
        has_predicate: bool,
    ) -> Result<()> {
        self.state.observers.redefine(&self.state.objects, handle, |desc| {
            (desc.has_callback, desc.has_predicate) = (has_callback, has_predicate);
        })?;
        self.state.observers.thaw(&self.state.objects, handle.slot);
        Ok(())
    }

    pub fn refresh_observer(&mut self, handle: ObserverHandle) -> Result<()> {
        self.state.observers.redefine(&self.state.objects, handle, |_| ())
    }

    /// For an observer whose callbacks are gone: it keeps its members and is silent until it gets new ones.
    pub fn freeze_observer(&mut self, handle: ObserverHandle) -> Result<()> {
        self.state.observers.freeze(&self.state.objects, handle)
    }

    pub fn clear_observer_queue(&mut self) {
        self.state.observers.clear_queue();
    }

    pub fn clear_observer_outbox(&mut self) {
        self.state.observers.clear_outbox();
    }

    /// The first half of `remove_collider`, for a caller that delivers the stop events while their subject can
    /// still be read. The removal must follow.
    pub fn announce_collider_removal(&mut self, handle: ColliderHandle) -> Result<()> {
        self.state.objects.collider(handle)?;
        self.state.observers.announce_removal(&self.state.objects, None, &[handle.slot]);
        Ok(())
    }

    /// The first half of `remove_body`. See `announce_collider_removal`.
    pub fn announce_body_removal(&mut self, handle: BodyHandle, with_colliders: bool) -> Result<()> {
        let body = self.state.objects.body(handle)?;
        let (colliders, with_colliders) = (&body.colliders, with_colliders || body.is_proxy());
        self.state.observers.announce_removal(
            &self.state.objects,
            Some(handle.slot),
            if with_colliders { colliders } else { &[] },
        );
        Ok(())
    }

    /// The first half of `remove_observer`. See `announce_collider_removal`.
    pub fn announce_observer_removal(&mut self, handle: ObserverHandle) -> Result<()> {
        self.state.observers.stop_members(&self.state.objects, handle)
    }

    /// Drops the changes that a refused edit has recorded. The observers must have been settled before it.
    pub fn forget_refused_edit(&mut self) {
        self.state.observers.forget_edits();
    }

    /// The first of the three stages of settling, which follow each other with no edit in between.
    pub fn plan_settling(&mut self) {
        self.state.islands.take_journal(|body| self.state.observers.note_body(body, ChangeFlags::MOTION));
        self.state.observers.plan(&self.state.objects, self.state.islands.awake());
    }

    /// The second stage, in which predicates run and may read the world.
    pub fn review_observers(&self, predicates: Predicates, review: &mut ObserverReview) {
        self.state.observers.review(
            &self.state.objects,
            self.state.islands.awake(),
            &self.runtime.tasks,
            predicates,
            review,
        );
    }

    /// The third stage, which changes members and reports events.
    pub fn finish_settling(&mut self, review: &mut ObserverReview) {
        self.state.observers.apply(&self.state.objects, review);
    }
}

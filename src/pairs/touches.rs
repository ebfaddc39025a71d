//! The step's list of touches, which all threads fill in place and the calling thread closes up.

use std::ops::Deref;

use crate::contact::Touch;

#[derive(Default)]
pub(super) struct Touches {
    /// Past `len` it holds drafts and leftovers.
    entries: Vec<Touch>,
    len: usize,
}

impl Touches {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Places for `count` drafts, right after the list. Each may then add one touch to it, in their order.
    pub fn room_for(&mut self, count: usize) -> &mut [Touch] {
        if self.entries.len() < self.len + count {
            self.entries.resize(self.len + count, Touch::NONE);
        }
        &mut self.entries[self.len..][..count]
    }

    /// Adds the entry at `place`. There is no branch on `keep`, which a churning pile makes hard to foresee.
    #[inline]
    pub fn keep_if(&mut self, keep: bool, place: usize) {
        if place != self.len {
            self.entries[self.len] = self.entries[place];
        }
        self.len += usize::from(keep);
    }

    /// In place of a draft.
    pub fn push(&mut self, touch: Touch) {
        self.entries[self.len] = touch;
        self.len += 1;
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Touch> {
        self.entries[..self.len].iter_mut()
    }

    pub fn retain(&mut self, keep: impl Fn(&Touch) -> bool) {
        for place in 0..std::mem::take(&mut self.len) {
            self.keep_if(keep(&self.entries[place]), place);
        }
    }
}

impl Deref for Touches {
    type Target = [Touch];

    #[inline]
    fn deref(&self) -> &[Touch] {
        &self.entries[..self.len]
    }
}

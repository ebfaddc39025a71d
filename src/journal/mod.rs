//! Checkpoints that cost what changed.
//!
//! A table that grows with the world is [`Journaled`]: a checkpoint copies none of it, and the first write to an entry
//! after a save keeps the old value. Everything else is in proportion to what is awake or edited, and is copied.

mod log;
mod table;
mod timeline;
mod versions;

pub use table::Journaled;
pub use timeline::{Mark, Pass, Timeline};
pub use versions::{Version, Versions};

/// State that a checkpoint covers. `saved` is the checkpoint's own instance, whose journaled tables stay empty.
pub trait Rewind {
    /// Other threads may be reading `self`.
    fn save(&self, saved: &mut Self, pass: &mut Pass);
    fn restore(&mut self, saved: &Self, pass: &mut Pass);
    /// Frees what only checkpoints that are gone needed.
    fn prune(&mut self, pass: &mut Pass);
}

impl<T: Rewind, const N: usize> Rewind for [T; N] {
    fn save(&self, saved: &mut Self, pass: &mut Pass) {
        self.iter().zip(saved).for_each(|(own, saved)| own.save(saved, pass));
    }

    fn restore(&mut self, saved: &Self, pass: &mut Pass) {
        self.iter_mut().zip(saved).for_each(|(own, saved)| own.restore(saved, pass));
    }

    fn prune(&mut self, pass: &mut Pass) {
        self.iter_mut().for_each(|own| own.prune(pass));
    }
}

/// Implements [`Rewind`] for a struct. Every field must be listed, so a new one cannot be forgotten: first those that
/// implement it themselves, then those to copy with `clone_from`, and then those that a checkpoint leaves alone.
macro_rules! rewind {
    (
        $name:ident $(<$parameter:ident: $bound:path>)?
        { $($field:ident),* $(,)? }
        $(copied { $($copied:ident),+ $(,)? })?
        $(scratch { $($scratch:ident),+ $(,)? })?
    ) => {
        #[allow(unused_variables)]
        impl $(<$parameter: $bound>)? $crate::journal::Rewind for $name $(<$parameter>)? {
            fn save(&self, saved: &mut Self, pass: &mut $crate::journal::Pass) {
                let Self { $($field,)* $($($copied,)+)? $($($scratch: _,)+)? } = self;
                $($crate::journal::Rewind::save($field, &mut saved.$field, pass);)*
                $($(saved.$copied.clone_from($copied);)+)?
            }

            fn restore(&mut self, saved: &Self, pass: &mut $crate::journal::Pass) {
                $($crate::journal::Rewind::restore(&mut self.$field, &saved.$field, pass);)*
                $($(self.$copied.clone_from(&saved.$copied);)+)?
            }

            fn prune(&mut self, pass: &mut $crate::journal::Pass) {
                $($crate::journal::Rewind::prune(&mut self.$field, pass);)*
            }
        }
    };
}

pub(crate) use rewind;

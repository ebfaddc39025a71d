//! Copying into memory that is already there, which is what keeps checkpoints from allocating.

use std::sync::Arc;

/// Implements `Clone` with a `clone_from` that reuses each field's memory, unlike the derived one.
///
/// Every field must be listed, so a new one cannot be forgotten. `field: function` copies it with
/// `function(&mut to, &from)`. Fields under `scratch` mean nothing between calls, and are not copied.
macro_rules! reusing_clone {
    (
        $name:ident $(<$parameter:ident: $bound:path>)?
        { $($field:tt $(: $copy:path)?),+ $(,)? }
        $(scratch { $($scratch:ident),+ $(,)? })?
    ) => {
        impl $(<$parameter: $bound>)? Clone for $name $(<$parameter>)? {
            // The one form that serves named and numbered fields alike.
            #[allow(clippy::init_numbered_fields)]
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field),)+ $($($scratch: Default::default(),)+)? }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(reusing_clone!(@copy $($copy)?)(&mut self.$field, &source.$field);)+
            }
        }
    };
    (@copy) => { Clone::clone_from };
    (@copy $copy:path) => { $copy };
}

pub(crate) use reusing_clone;

/// `clone_from` for an `Arc`, which skips the reference counts if both already point to one value.
#[inline]
pub fn share<T>(to: &mut Arc<T>, from: &Arc<T>) {
    if !Arc::ptr_eq(to, from) {
        *to = Arc::clone(from);
    }
}

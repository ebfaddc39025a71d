//! Observers as C describes them.

use std::ptr;

use super::{Listener, RxObserverCallback};
use crate::capi::prelude::*;
use crate::capi::selector::{DefaultSelector, RxSelector};
use crate::observer::{ObserverDesc, Subjects};

/// New user data stops a member with the old value and starts it with the new.
pub const RX_OBSERVE_USER_DATA: u32 = 1;
/// The members are bodies: those with at least one matching collider.
pub const RX_OBSERVE_BODIES: u32 = 2;

/// A borrowed array of collider handles.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxColliderHandleView {
    pub data: *const RxColliderHandle,
    pub count: usize,
}

/// An observer keeps the set of what its selector matches, and reports each change to that set before the
/// call that made it returns. Start from rxDefaultObserverDesc.
#[derive(Clone, Copy)]
#[repr(C)]
#[allow(non_snake_case)]
pub struct RxObserverDesc {
    /// The observer takes a copy, and its own reference to each shape. It matches nothing once one of its
    /// anchors is removed.
    pub selector: RxSelector,
    /// Unless it is empty, no other collider can match. Those that are gone are passed over.
    pub targets: RxColliderHandleView,
    /// RX_OBSERVE_* bits.
    pub flags: u32,
    /// How much larger a box or a ball of role ALL or ANY is for those who are members already. It keeps
    /// something on the border from going in and out. Not negative.
    pub slack: RxReal,
    /// Any number. Each event repeats it.
    pub key: u64,
    /// With NULL, events go to the queue of rxObserverEvents.
    pub callback: RxObserverCallback,
    /// Passed to the callback.
    pub userData: *mut c_void,
}

c_infallible!(
    /// An observer of all enabled colliders that reports to the queue.
    fn DefaultObserverDesc() -> RxObserverDesc {
        RxObserverDesc {
            selector: DefaultSelector(),
            targets: RxColliderHandleView { data: ptr::null(), count: 0 },
            flags: 0,
            slack: 0.0,
            key: 0,
            callback: None,
            userData: ptr::null_mut(),
        }
    }
);

impl RxObserverDesc {
    /// Errors name the field.
    ///
    /// # Safety
    /// As `RxSelector::checked`, and `targets` points to as many handles as it says.
    pub(super) unsafe fn checked(&self, scope: Scope) -> Result<ObserverDesc> {
        let unknown = self.flags & !(RX_OBSERVE_USER_DATA | RX_OBSERVE_BODIES);
        if unknown != 0 {
            return Err(Error::invalid("flags", format_args!("has unknown bits {unknown:#x}")));
        }
        // SAFETY: the caller's promise.
        let targets = unsafe { slice("targets", self.targets.data, self.targets.count) }?;
        Ok(ObserverDesc {
            // SAFETY: the caller's promise.
            selector: unsafe { self.selector.checked(scope) }.map_err(|error| error.within("selector"))?,
            targets: targets
                .iter()
                .map(|target| target.within("targets", scope.world))
                .collect::<Result<_>>()?,
            subjects: if self.flags & RX_OBSERVE_BODIES != 0 {
                Subjects::Bodies
            } else {
                Subjects::Colliders
            },
            watches_user_data: self.flags & RX_OBSERVE_USER_DATA != 0,
            slack: self.slack,
            key: self.key,
            has_callback: self.callback.is_some(),
            has_predicate: self.selector.options.predicate.is_some(),
        })
    }

    pub(super) fn listener(&self) -> Listener {
        Listener {
            callback: self.callback,
            user_data: self.userData,
            predicate: self.selector.options.predicate,
            predicate_data: self.selector.options.userData,
        }
    }
}

//! Observers in C: inserting, changing and removing them, and listing their members.

mod commands;
mod desc;
mod events;

pub use commands::*;
pub use desc::*;
pub use events::*;

use super::base::access::{self, WorldArg};
use super::handle::RxObserverHandle;
use super::prelude::*;
use super::query::RxQueryPredicate;
use super::selector::{DefaultSelector, RxSelector};
use crate::observer::Subjects;

fn list_members<H: ObjectHandle>(
    handle: RxObserverHandle,
    subjects: Subjects,
    output: Output<H>,
) -> Result<Listed> {
    read(handle, |world| {
        let observer = world.observers().get(handle.local())?;
        if observer.desc.subjects != subjects {
            return Err(Error::invalid(
                "handle",
                format_args!("names an observer of which no {} is a member", H::NOUN),
            ));
        }
        let members = observer.members.iter().map(|member| H::new(handle.world(), member.handle()));
        Ok(output.fill_counted(observer.members.len(), members))
    })
}

c_functions!(
    /// Adds an observer. Whatever matches already is started before this returns.
    fn InsertObserver(world: *mut RxWorld, desc: *const RxObserverDesc) -> RxObserverHandle {
        access::write_hosted(world, |engine, host| {
            // SAFETY: C passes a description whose views are valid.
            let desc = unsafe { required("desc", desc) }?;
            // SAFETY: as above.
            let checked = unsafe { desc.checked(Scope { world, objects: engine.objects() }) };
            let handle = engine.insert_observer(checked.map_err(|error| error.within("desc"))?)?;
            *host.listeners.borrow_mut().of_mut(handle) = desc.listener();
            Ok(RxObserverHandle::new(world, handle))
        })
    }

    /// Stops an observer's members, and then removes it.
    fn RemoveObserver(handle: RxObserverHandle) -> RxStatus {
        access::remove(
            handle,
            |world| world.announce_observer_removal(handle.local()),
            |world, ()| world.remove_observer(handle.local()),
        )
    }

    /// Lists the world's observers, by slot.
    fn ObserverHandles(world: *const RxWorld, buffer: *mut RxObserverHandle, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        let output = unsafe { Output::new("buffer", buffer, capacity) }?;
        read(world, |engine| {
            let observers = engine.observers().iter();
            Ok(output.fill(observers.map(|(handle, _)| RxObserverHandle::new(world.cast_mut(), handle))))
        })
    }

    /// Replaces the selector, and its predicate with it. A member that still matches gets no event.
    fn Observer_SetSelector(handle: RxObserverHandle, selector: *const RxSelector) -> RxStatus {
        access::write_hosted(handle, |world, host| {
            // SAFETY: C passes NULL or a valid selector.
            let selector =
                unsafe { optional("selector", selector) }?.copied().unwrap_or_else(|| DefaultSelector());
            // SAFETY: as above.
            let checked =
                unsafe { selector.checked(Scope { world: handle.world, objects: world.objects() }) };
            let checked = checked.map_err(|error| error.within("selector"))?;
            world.set_observer_selector(handle.local(), checked, selector.options.predicate.is_some())?;
            let mut listeners = host.listeners.borrow_mut();
            let listener = listeners.of_mut(handle.local());
            (listener.predicate, listener.predicate_data) =
                (selector.options.predicate, selector.options.userData);
            Ok(())
        })
    }

    /// Replaces the callback and the predicate, either of which may be NULL, and reports what that changes.
    /// An observer that was frozen for want of them catches up with the world.
    fn Observer_SetCallbacks(
        handle: RxObserverHandle,
        callback: RxObserverCallback,
        user_data: *mut c_void,
        predicate: RxQueryPredicate,
        predicate_data: *mut c_void,
    ) -> RxStatus {
        access::write_hosted(handle, |world, host| {
            world.set_observer_callbacks(handle.local(), callback.is_some(), predicate.is_some())?;
            *host.listeners.borrow_mut().of_mut(handle.local()) =
                Listener { callback, user_data, predicate, predicate_data };
            Ok(())
        })
    }

    /// Asks the predicate about everything again. Otherwise it is only sure to be asked about a collider
    /// when that or its parent has been edited or has moved.
    fn Observer_Refresh(handle: RxObserverHandle) -> RxStatus {
        write(handle, |world| world.refresh_observer(handle.local()))
    }

    /// Lists the members of an observer of colliders, in an order that is arbitrary but the same on every
    /// run. RX_INVALID_ARGUMENT for an observer of bodies.
    fn Observer_Colliders(handle: RxObserverHandle, buffer: *mut RxColliderHandle, capacity: usize) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        list_members(handle, Subjects::Colliders, unsafe { Output::new("buffer", buffer, capacity) }?)
    }

    /// As rxObserver_Colliders, for an observer with RX_OBSERVE_BODIES and for no other.
    fn Observer_RigidBodies(
        handle: RxObserverHandle,
        buffer: *mut RxRigidBodyHandle,
        capacity: usize,
    ) -> Count {
        // SAFETY: the caller gives a buffer of this capacity.
        list_members(handle, Subjects::Bodies, unsafe { Output::new("buffer", buffer, capacity) }?)
    }
);

//! A world with what the boundary keeps beside it: observers' callbacks, deferred commands and batches.
//!
//! The gate admits one writing thread, which may come back in through a callback. What it may then do depends on
//! how the world is borrowed further up its stack: nothing from a hook, reading from an observer's callback or a
//! predicate, and writing from a command.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::ffi::c_void;

use super::access::RxWorld;
use super::context::{self, Scope};
use super::token::TokenKind;
use crate::capi::observer::Listeners;
use crate::error::{Error, Result};
use crate::memory;
use crate::observer::ObserverReview;
use crate::world::World;

/// Bounds a chain of commands that keep deferring further commands.
const MAX_CAUSED_COMMANDS: u32 = 1_000_000;

/// A C function that may change the world, with its data.
#[derive(Clone, Copy)]
pub struct Command {
    pub function: unsafe extern "C" fn(*mut c_void, *mut RxWorld),
    pub data: *mut c_void,
}

#[derive(Default)]
pub struct Host {
    pub(super) world: RefCell<World>,
    pub listeners: RefCell<Listeners>,
    review: RefCell<ObserverReview>,
    commands: RefCell<VecDeque<Command>>,
    /// How many commands were deferred because of other commands; `None` while no deferred commands are running.
    caused: Cell<Option<u32>>,
    open_batches: Cell<u32>,
    /// A call inside a command panicked half way.
    pub(super) damaged: Cell<bool>,
}

// SAFETY: only the thread that holds the gate for writing touches the cells, and readers see only the
// `World`, which is `Send + Sync`. C's pointers are only handed back to C.
unsafe impl Send for Host {}
// SAFETY: as above.
unsafe impl Sync for Host {}
const _: () = shareable::<World>();
const fn shareable<T: Send + Sync>() {}

impl Host {
    pub(super) fn new(world: World) -> Self {
        Self { world: RefCell::new(world), ..Self::default() }
    }

    /// Runs `work`, during which this thread's calls on `token` can re-enter the world.
    pub(super) fn open<R>(&self, token: *mut RxWorld, work: impl FnOnce() -> R) -> R {
        context::with_token(TokenKind::World, token, self, work)
    }

    /// The host that this thread has open under `token`. The reference is good for the present C call.
    pub(super) fn opened<'a>(token: *mut RxWorld) -> Option<&'a Self> {
        // SAFETY: only `open` pushes frames of this kind, and it is still running further up the stack.
        context::find(TokenKind::World, token).ok().map(|host| unsafe { &*host.cast::<Self>() })
    }

    pub(super) fn defer(&self, command: Command) -> Result<()> {
        if self.caused.get() == Some(MAX_CAUSED_COMMANDS) {
            let problem = format_args!("is refused: commands have already caused {MAX_CAUSED_COMMANDS} more");
            return Err(Error::invalid("command", problem));
        }
        self.caused.set(self.caused.get().map(|caused| caused + 1));
        self.commands.borrow_mut().push_back(command);
        Ok(())
    }

    pub(super) fn run_batch(&self, token: *mut RxWorld, command: Command) {
        self.open_batches.set(self.open_batches.get() + 1);
        self.open(token, || self.run(token, command));
        self.open_batches.set(self.open_batches.get() - 1);
    }

    fn run(&self, token: *mut RxWorld, command: Command) {
        // SAFETY: C keeps a command callable with its data until it has run.
        context::as_callback(|| unsafe { (command.function)(command.data, token) });
        assert!(!self.damaged.get(), "a call inside a command failed internally");
    }

    /// Whether `finish_write` has anything to do.
    #[inline(always)]
    pub(super) fn has_pending_work(&self) -> bool {
        !self.world.borrow().observers().is_empty() | !self.commands.borrow().is_empty()
    }

    /// Settles the observers unless a batch is open. The outermost call then runs the deferred commands.
    #[inline(never)]
    pub(super) fn finish_write(&self, token: *mut RxWorld, succeeded: bool, outermost: bool) {
        if self.open_batches.get() > 0 {
            // An observer that has thawed may have removals to report.
            return self.deliver(token);
        }
        self.open(token, || {
            if succeeded {
                self.settle(token);
            } else {
                self.world.borrow_mut().forget_refused_edit();
            }
            if outermost {
                self.caused.set(Some(0));
                let next = || self.commands.borrow_mut().pop_front();
                while let Some(command) = next() {
                    self.run(token, command);
                }
                self.caused.set(None);
            }
        });
    }

    fn settle(&self, token: *mut RxWorld) {
        let review = &mut self.review.borrow_mut();
        // SAFETY: the world, and so its account, outlives the call.
        let _charged = unsafe { self.world.borrow().account().enter(memory::Kind::Observers) };
        self.world.borrow_mut().plan_settling();
        {
            let (world, listeners) = (self.world.borrow(), self.listeners.borrow());
            let scope = Scope { world: token, objects: world.objects() };
            world.review_observers(
                &|observer, collider| listeners.run_predicate(scope, observer, collider),
                review,
            );
        }
        self.world.borrow_mut().finish_settling(review);
        self.deliver(token);
    }

    /// Hands the outbox to the observers' callbacks.
    pub(super) fn deliver(&self, token: *mut RxWorld) {
        let world = self.world.borrow();
        if world.observers().outbox().is_empty() {
            return;
        }
        let (scope, listeners) = (Scope { world: token, objects: world.objects() }, self.listeners.borrow());
        self.open(token, || {
            world.observers().outbox().iter().for_each(|event| listeners.run_callback(scope, event))
        });
        drop(world);
        self.world.borrow_mut().clear_observer_outbox();
    }
}

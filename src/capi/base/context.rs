//! Callback contexts: tokens that give a callback access to a value for as long as it runs.
//!
//! Callbacks run on the calling thread, so the live contexts form a linked list of frames on that thread's stack. A
//! context is a frame's serial number, so one that is kept after its callback returns is simply not found.

use std::cell::Cell;
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::access::RxWorld;
use super::readers::NoWaitGuard;
use super::token::TokenKind;
use crate::error::{Error, ErrorKind, Result};
use crate::objects::Objects;

/// Lets a callback read its world through the rxRead* functions. It is valid until the callback returns,
/// on the callback's thread; anywhere else it gives RX_INVALID_HANDLE.
pub struct RxReadContext;

/// The bodies and colliders of one world, read-only, with the world's token for making handles.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub world: *mut RxWorld,
    pub objects: &'a Objects,
}

/// What a read context stands for.
#[derive(Clone, Copy)]
struct ReadContextData<'a> {
    scope: Scope<'a>,
    may_defer: bool,
}

impl Scope<'_> {
    /// Runs one hook, or one event, pair or observer callback, with a context through which it can read this scope.
    #[inline]
    pub fn with_context<R>(self, callback: impl FnOnce(*const RxReadContext) -> R) -> R {
        with_context(
            TokenKind::ReadContext,
            &mut ReadContextData { scope: self, may_defer: true },
            |context| callback(context),
        )
    }

    /// As `with_context`, for a predicate or a visitor, which cannot defer commands.
    #[inline]
    pub fn with_query_context<R>(self, callback: impl FnOnce(*const RxReadContext) -> R) -> R {
        with_context(
            TokenKind::ReadContext,
            &mut ReadContextData { scope: self, may_defer: false },
            |context| callback(context),
        )
    }

    #[inline]
    pub fn borrow<R>(context: *const RxReadContext, reader: impl FnOnce(Scope) -> Result<R>) -> Result<R> {
        reader(read_context_data(context)?.scope)
    }
}

#[inline]
fn read_context_data<'a>(context: *const RxReadContext) -> Result<ReadContextData<'a>> {
    // SAFETY: only a `Scope` pushes frames of this kind, and that call is still running further up the stack.
    Ok(unsafe { *find(TokenKind::ReadContext, context)?.cast::<ReadContextData>() })
}

/// The world of a context through which commands may be deferred.
pub fn deferring_world(context: *const RxReadContext) -> Result<*mut RxWorld> {
    match read_context_data(context)? {
        ReadContextData { scope, may_defer: true } => Ok(scope.world),
        _ => Err(Error::new(
            ErrorKind::Unsupported,
            "context",
            "is a predicate's or a visitor's, which cannot defer",
        )),
    }
}

struct ContextFrame {
    token: usize,
    /// `None` for a frame that only marks a running callback.
    kind: Option<TokenKind>,
    value: *mut (),
    outer: *const ContextFrame,
}

struct ContextStack {
    innermost: Cell<*const ContextFrame>,
    next_serial: Cell<usize>,
    /// How many callbacks are running.
    depth: Cell<u32>,
}

/// A callback at this nesting depth, counting itself, can enter no world, and so can start no further callback.
const MAX_NESTED_CALLBACKS: u32 = 64;

/// How many threads are at the maximum depth. While it is 0, no thread needs to read its own depth.
static THREADS_AT_LIMIT: AtomicUsize = AtomicUsize::new(0);

/// Counts one running callback.
struct DepthGuard<'a>(&'a Cell<u32>);

impl<'a> DepthGuard<'a> {
    #[inline]
    fn enter(depth: &'a Cell<u32>) -> Self {
        depth.set(depth.get() + 1);
        if depth.get() == MAX_NESTED_CALLBACKS {
            THREADS_AT_LIMIT.fetch_add(1, Ordering::Relaxed);
        }
        Self(depth)
    }
}

impl Drop for DepthGuard<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.0.replace(self.0.get() - 1) == MAX_NESTED_CALLBACKS {
            THREADS_AT_LIMIT.fetch_sub(1, Ordering::Relaxed);
        }
    }
}

/// Stops a recursion through callbacks before the stack overflows.
#[inline(always)]
pub fn check_depth() -> Result<()> {
    if THREADS_AT_LIMIT.load(Ordering::Relaxed) == 0 { Ok(()) } else { check_own_depth() }
}

#[cold]
#[inline(never)]
fn check_own_depth() -> Result<()> {
    if CONTEXT_STACK.with(|stack| stack.depth.get()) < MAX_NESTED_CALLBACKS {
        return Ok(());
    }
    let problem = format_args!("cannot be used here: callbacks are nested {MAX_NESTED_CALLBACKS} deep");
    Err(Error::invalid("world", problem))
}

/// Threads draw serial numbers in blocks, so that no two use the same and they seldom contend.
const SERIAL_BLOCK: usize = 1 << 12;
static NEXT_BLOCK: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static CONTEXT_STACK: ContextStack = const {
        ContextStack { innermost: Cell::new(ptr::null()), next_serial: Cell::new(0), depth: Cell::new(0) }
    };
}

impl Drop for ContextFrame {
    #[inline]
    fn drop(&mut self) {
        CONTEXT_STACK.with(|stack| stack.innermost.set(self.outer));
    }
}

/// Runs `callback` with a new token, for which `find` gives `value` meanwhile.
#[inline]
pub fn with_context<T, Opaque, R>(
    kind: TokenKind,
    value: &mut T,
    callback: impl FnOnce(*mut Opaque) -> R,
) -> R {
    CONTEXT_STACK.with(|stack| {
        let mut serial = stack.next_serial.get();
        if serial % SERIAL_BLOCK == 0 {
            serial = NEXT_BLOCK.fetch_add(SERIAL_BLOCK, Ordering::Relaxed);
        }
        stack.next_serial.set(serial.wrapping_add(1));
        let token = kind.token::<Opaque>(serial);
        stack.with_frame(Some(kind), token.addr(), ptr::from_mut(value).cast(), || callback(token))
    })
}

/// As `with_context`, but under an existing token, and `value` may only be read.
pub fn with_token<T, Opaque, R>(
    kind: TokenKind,
    token: *mut Opaque,
    value: &T,
    work: impl FnOnce() -> R,
) -> R {
    CONTEXT_STACK.with(|stack| {
        stack.with_frame(Some(kind), token.addr(), ptr::from_ref(value).cast_mut().cast(), work)
    })
}

/// Runs a callback that gets no context, so that it still counts as a running callback.
#[inline]
pub fn as_callback<R>(callback: impl FnOnce() -> R) -> R {
    CONTEXT_STACK.with(|stack| stack.with_frame(None, 0, ptr::null_mut(), callback))
}

impl ContextStack {
    #[inline]
    fn with_frame<R>(
        &self,
        kind: Option<TokenKind>,
        token: usize,
        value: *mut (),
        work: impl FnOnce() -> R,
    ) -> R {
        let frame = ContextFrame { token, kind, value, outer: self.innermost.get() };
        self.innermost.set(&frame);
        // Frames of the other kinds only accompany one of these, so they add no depth.
        let _guards = matches!(kind, None | Some(TokenKind::ReadContext))
            .then(|| (DepthGuard::enter(&self.depth), NoWaitGuard::begin()));
        work()
    }
}

/// The value registered under `context`. The pointer is good until the present C call returns.
#[inline]
pub fn find<Opaque>(kind: TokenKind, context: *const Opaque) -> Result<*mut ()> {
    let mut next = CONTEXT_STACK.with(|stack| stack.innermost.get());
    // SAFETY: a `ContextFrame` takes itself off the list before its stack frame ends.
    while let Some(frame) = unsafe { next.as_ref() } {
        if frame.token == context.addr() && frame.kind == Some(kind) {
            return Ok(frame.value);
        }
        next = frame.outer;
    }
    Err(kind.unknown("context", context))
}

pub fn in_callback() -> bool {
    CONTEXT_STACK.with(|stack| !stack.innermost.get().is_null())
}

//! What a callback is lent for as long as it runs.
//!
//! Callbacks run on the calling thread, so the loans in force form a list on that thread's stack. A context
//! is the serial number of one, and a context that has been kept is simply not in the list.

use std::cell::Cell;
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::access::RxWorld;
use super::readers::Detour;
use super::token::Kind;
use crate::error::{Error, ErrorKind, Result};
use crate::objects::Objects;

/// Lets a callback read its world through the rxRead* functions. It is valid until the callback returns,
/// on the callback's thread; anywhere else it gives RX_INVALID_HANDLE.
pub struct RxReadContext;

/// The bodies and colliders of one world, to read, with the world's C name for making handles.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub world: *mut RxWorld,
    pub objects: &'a Objects,
}

/// What a read context stands for.
#[derive(Clone, Copy)]
struct Lent<'a> {
    scope: Scope<'a>,
    may_defer: bool,
}

impl Scope<'_> {
    /// Runs one hook, or one event, pair or observer callback, with a context that shows it this scope.
    #[inline]
    pub fn lend<R>(self, callback: impl FnOnce(*const RxReadContext) -> R) -> R {
        lend(Kind::ReadContext, &mut Lent { scope: self, may_defer: true }, |context| callback(context))
    }

    /// As `lend`, for a predicate or a visitor, which cannot defer commands.
    #[inline]
    pub fn lend_to_query<R>(self, callback: impl FnOnce(*const RxReadContext) -> R) -> R {
        lend(Kind::ReadContext, &mut Lent { scope: self, may_defer: false }, |context| callback(context))
    }

    #[inline]
    pub fn borrow<R>(context: *const RxReadContext, reader: impl FnOnce(Scope) -> Result<R>) -> Result<R> {
        reader(lent(context)?.scope)
    }
}

#[inline]
fn lent<'a>(context: *const RxReadContext) -> Result<Lent<'a>> {
    // SAFETY: only a `Scope` makes loans of this kind, and it is still lending further up the stack.
    Ok(unsafe { *find(Kind::ReadContext, context)?.cast::<Lent>() })
}

/// The world of a context through which commands may be deferred.
pub fn deferring_world(context: *const RxReadContext) -> Result<*mut RxWorld> {
    match lent(context)? {
        Lent { scope, may_defer: true } => Ok(scope.world),
        _ => Err(Error::new(
            ErrorKind::Unsupported,
            "context",
            "is a predicate's or a visitor's, which cannot defer",
        )),
    }
}

struct Loan {
    token: usize,
    /// `None` only node_mask that a callback is running.
    kind: Option<Kind>,
    value: *mut (),
    outer: *const Loan,
}

struct Loans {
    innermost: Cell<*const Loan>,
    next_serial: Cell<usize>,
    /// How many callbacks are running.
    depth: Cell<u32>,
}

/// A callback that has this many around it, itself included, can enter no world, and so start no other.
const MAX_NESTED_CALLBACKS: u32 = 64;

/// How many threads are that deep. It spares all the others a look at their own depth.
static THREADS_AT_LIMIT: AtomicUsize = AtomicUsize::new(0);

/// Counts one running callback.
struct Level<'a>(&'a Cell<u32>);

impl<'a> Level<'a> {
    #[inline]
    fn enter(depth: &'a Cell<u32>) -> Self {
        depth.set(depth.get() + 1);
        if depth.get() == MAX_NESTED_CALLBACKS {
            THREADS_AT_LIMIT.fetch_add(1, Ordering::Relaxed);
        }
        Self(depth)
    }
}

impl Drop for Level<'_> {
    #[inline]
    fn drop(&mut self) {
        if self.0.replace(self.0.get() - 1) == MAX_NESTED_CALLBACKS {
            THREADS_AT_LIMIT.fetch_sub(1, Ordering::Relaxed);
        }
    }
}

/// Ends a recursion through callbacks before the stack does.
#[inline(always)]
pub fn check_depth() -> Result<()> {
    if THREADS_AT_LIMIT.load(Ordering::Relaxed) == 0 { Ok(()) } else { check_own_depth() }
}

#[cold]
#[inline(never)]
fn check_own_depth() -> Result<()> {
    if LOANS.with(|loans| loans.depth.get()) < MAX_NESTED_CALLBACKS {
        return Ok(());
    }
    let problem = format_args!("cannot be used here: callbacks are nested {MAX_NESTED_CALLBACKS} deep");
    Err(Error::invalid("world", problem))
}

/// Threads draw serial numbers in blocks, so that no two use the same and they seldom meet.
const SERIAL_BLOCK: usize = 1 << 12;
static NEXT_BLOCK: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static LOANS: Loans = const {
        Loans { innermost: Cell::new(ptr::null()), next_serial: Cell::new(0), depth: Cell::new(0) }
    };
}

impl Drop for Loan {
    #[inline]
    fn drop(&mut self) {
        LOANS.with(|loans| loans.innermost.set(self.outer));
    }
}

/// Runs `callback` with a new token, for which `find` gives `value` meanwhile.
#[inline]
pub fn lend<T, Opaque, R>(kind: Kind, value: &mut T, callback: impl FnOnce(*mut Opaque) -> R) -> R {
    LOANS.with(|loans| {
        let mut serial = loans.next_serial.get();
        if serial % SERIAL_BLOCK == 0 {
            serial = NEXT_BLOCK.fetch_add(SERIAL_BLOCK, Ordering::Relaxed);
        }
        loans.next_serial.set(serial.wrapping_add(1));
        let token = kind.token::<Opaque>(serial);
        loans.during(Some(kind), token.addr(), ptr::from_mut(value).cast(), || callback(token))
    })
}

/// As `lend`, under a token that exists already, and only to be shared.
pub fn lend_as<T, Opaque, R>(kind: Kind, token: *mut Opaque, value: &T, work: impl FnOnce() -> R) -> R {
    LOANS.with(|loans| loans.during(Some(kind), token.addr(), ptr::from_ref(value).cast_mut().cast(), work))
}

/// Runs a callback that gets no context, so that it too counts as one.
#[inline]
pub fn lend_nothing<R>(callback: impl FnOnce() -> R) -> R {
    LOANS.with(|loans| loans.during(None, 0, ptr::null_mut(), callback))
}

impl Loans {
    #[inline]
    fn during<R>(&self, kind: Option<Kind>, token: usize, value: *mut (), work: impl FnOnce() -> R) -> R {
        let loan = Loan { token, kind, value, outer: self.innermost.get() };
        self.innermost.set(&loan);
        // The other kinds of loan only accompany one of these.
        let _level = matches!(kind, None | Some(Kind::ReadContext))
            .then(|| (Level::enter(&self.depth), Detour::begin()));
        work()
    }
}

/// What was lent under `context`. The pointer is good until the present C call returns.
#[inline]
pub fn find<Opaque>(kind: Kind, context: *const Opaque) -> Result<*mut ()> {
    let mut next = LOANS.with(|loans| loans.innermost.get());
    // SAFETY: a loan takes itself off the list before its stack frame ends.
    while let Some(loan) = unsafe { next.as_ref() } {
        if loan.token == context.addr() && loan.kind == Some(kind) {
            return Ok(loan.value);
        }
        next = loan.outer;
    }
    Err(kind.unknown("context", context))
}

pub fn in_callback() -> bool {
    LOANS.with(|loans| !loans.innermost.get().is_null())
}

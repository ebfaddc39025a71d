//! The panic guard around every fallible function, and each thread's record of how its last call went.
//!
//! Success stores one word. The record has no destructor, so it still works while a thread or the
//! process is shutting down, which is when C++ programs free their worlds.

use std::any::Any;
use std::cell::Cell;
use std::ffi::{c_char, c_void};
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use super::context;
use crate::error::{Error, ErrorKind, Result};

/// How a call went: RX_OK, or one of the failures from RX_NULL_POINTER to RX_OUT_OF_MEMORY.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct RxStatus(pub u32);

/// The call succeeded.
pub const RX_OK: u32 = 0;
/// A pointer that is needed was NULL.
pub const RX_NULL_POINTER: u32 = 1;
/// A value was out of range, not finite, unknown or misaligned.
pub const RX_INVALID_ARGUMENT: u32 = 2;
/// A handle or an opaque pointer names nothing that is alive, or belongs to another world.
pub const RX_INVALID_HANDLE: u32 = 3;
/// The results do not fit. Nothing was written, and the call returned how many there are.
pub const RX_BUFFER_TOO_SMALL: u32 = 4;
/// The object, or this build, cannot do what was asked.
pub const RX_UNSUPPORTED: u32 = 5;
/// A bug in the library. A world that the call was changing can now only be freed.
pub const RX_PANIC: u32 = 6;
/// What was asked for does not exist, as when a ray hits nothing.
pub const RX_NOT_FOUND: u32 = 7;
/// Another call, on this thread or another, is using the world in a way that excludes this one.
pub const RX_WORLD_BUSY: u32 = 8;
/// The call would pass the world's memory budget, or the allocator refused. Nothing has changed; after a step,
/// no time has passed.
pub const RX_OUT_OF_MEMORY: u32 = 9;

/// Hears of a failure, on the thread that failed. The message lasts until it returns. It may call the
/// library, or end the process, but must not unwind or jump out.
pub type RxErrorCallback =
    Option<unsafe extern "C" fn(status: RxStatus, message: *const c_char, user_data: *mut c_void)>;

/// A thread's error callback with its data.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RxErrorHandler {
    /// NULL for none.
    pub callback: RxErrorCallback,
    pub user_data: *mut c_void,
}

impl From<ErrorKind> for RxStatus {
    fn from(kind: ErrorKind) -> Self {
        Self(match kind {
            ErrorKind::NullPointer => RX_NULL_POINTER,
            ErrorKind::InvalidArgument => RX_INVALID_ARGUMENT,
            ErrorKind::InvalidHandle => RX_INVALID_HANDLE,
            ErrorKind::BufferTooSmall => RX_BUFFER_TOO_SMALL,
            ErrorKind::Unsupported => RX_UNSUPPORTED,
            ErrorKind::Panic => RX_PANIC,
            ErrorKind::NotFound => RX_NOT_FOUND,
            ErrorKind::WorldBusy => RX_WORLD_BUSY,
            ErrorKind::OutOfMemory => RX_OUT_OF_MEMORY,
        })
    }
}

/// UTF-8, ended by a zero.
type Message = [u8; MESSAGE_SIZE];
const MESSAGE_SIZE: usize = 512;

struct CallRecord {
    status: Cell<RxStatus>,
    /// Meaningful only while `status` is a failure.
    message: Cell<Message>,
    handler: Cell<RxErrorHandler>,
    in_handler: Cell<bool>,
}

thread_local! {
    static RECORD: CallRecord = const {
        CallRecord {
            status: Cell::new(RxStatus(RX_OK)),
            message: Cell::new([0; MESSAGE_SIZE]),
            handler: Cell::new(RxErrorHandler { callback: None, user_data: ptr::null_mut() }),
            in_handler: Cell::new(false),
        }
    };
}

pub fn last_status() -> RxStatus {
    RECORD.with(|record| record.status.get())
}

pub fn last_message() -> *const c_char {
    if last_status().0 == RX_OK { c"".as_ptr() } else { RECORD.with(|record| record.message.as_ptr().cast()) }
}

pub fn replace_handler(handler: RxErrorHandler) -> RxErrorHandler {
    RECORD.with(|record| record.handler.replace(handler))
}

/// A C return type. A plain value's `Default` is what a failed call returns.
pub trait Reply: Sized {
    /// What the function's body gives when it does not fail outright.
    type Outcome;

    /// The value to return, and the error to report all the same, if any.
    fn from_outcome(outcome: Self::Outcome) -> (Self, Option<Error>);
    fn from_failure(status: RxStatus) -> Self;
}

impl<T: Default> Reply for T {
    type Outcome = T;

    #[inline(always)]
    fn from_outcome(outcome: T) -> (T, Option<Error>) {
        (outcome, None)
    }

    fn from_failure(_: RxStatus) -> T {
        T::default()
    }
}

impl Reply for RxStatus {
    type Outcome = ();

    #[inline(always)]
    fn from_outcome((): ()) -> (Self, Option<Error>) {
        (Self(RX_OK), None)
    }

    fn from_failure(status: RxStatus) -> Self {
        status
    }
}

/// Runs the body of the C function named `function`, and records how it went.
#[inline(always)]
pub fn guard<R: Reply>(function: &'static str, body: impl FnOnce() -> Result<R::Outcome>) -> R {
    guard_in_place(function, |outcome| keep(outcome, body))
}

/// `guard`, for a body that hands its outcome to `keep` as soon as it has one. In a `Result`, the value shares
/// bytes with the error, and repacking them at each layer stalls the processor for longer than a getter takes.
#[inline(always)]
pub fn guard_in_place<R: Reply>(
    function: &'static str,
    body: impl FnOnce(&mut Option<R::Outcome>) -> Result<()>,
) -> R {
    let mut outcome = None;
    // Unwind safety: the gate poisons a world that a panic leaves half written.
    let result = catch_unwind(AssertUnwindSafe(|| body(&mut outcome)));
    if let Err(error) = result.unwrap_or_else(|payload| Err(panicked(payload))) {
        return R::from_failure(report(function, error));
    }
    let (reply, error) = R::from_outcome(outcome.expect("a body that succeeds keeps its outcome"));
    match error {
        None => RECORD.with(|record| record.status.set(RxStatus(RX_OK))),
        Some(error) => _ = report(function, error),
    }
    reply
}

#[inline(always)]
pub fn keep<T>(outcome: &mut Option<T>, body: impl FnOnce() -> Result<T>) -> Result<()> {
    *outcome = Some(body()?);
    Ok(())
}

#[cold]
fn panicked(payload: Box<dyn Any + Send>) -> Error {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
    Error::new(ErrorKind::Panic, "the library", format_args!("failed internally: {text}"))
}

#[cold]
#[inline(never)]
fn report(function: &str, error: Error) -> RxStatus {
    let status = RxStatus::from(error.kind());
    let message = compose(function, error);
    RECORD.with(|record| {
        let store = || {
            record.status.set(status);
            record.message.set(message);
        };
        store();
        let RxErrorHandler { callback, user_data } = record.handler.get();
        if let Some(callback) = callback
            && !context::in_callback()
            && !record.in_handler.replace(true)
        {
            // SAFETY: whoever installed the handler keeps it callable with its data.
            unsafe { callback(status, message.as_ptr().cast(), user_data) };
            record.in_handler.set(false);
            // The handler may have made calls of its own.
            store();
        }
    });
    status
}

fn compose(function: &str, error: Error) -> Message {
    let mut message = [0; MESSAGE_SIZE];
    // The only failure is running out of room, and then the start of the text will do.
    _ = write!(&mut message[..MESSAGE_SIZE - 1], "{function}: {error}");
    if let Err(cut) = str::from_utf8(&message) {
        message[cut.valid_up_to()] = 0;
    }
    message
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    fn message() -> String {
        // SAFETY: the message is zero-terminated and lasts until this thread's next call.
        unsafe { CStr::from_ptr(last_message()) }.to_str().expect("UTF-8").to_owned()
    }

    #[test]
    fn a_panic_becomes_a_status_and_the_next_success_clears_it() {
        assert_eq!(guard::<u32>("f", || panic!("lost {}", 7)), 0);
        assert_eq!(last_status().0, RX_PANIC);
        assert_eq!(message(), "f: the library failed internally: lost 7");
        assert_eq!(guard::<u32>("f", || Ok(3)), 3);
        assert_eq!((last_status().0, message().as_str()), (RX_OK, ""));
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        guard::<RxStatus>("f", || Err(Error::invalid("ab", "é".repeat(MESSAGE_SIZE))));
        assert_eq!(message(), format!("f: ab {}", "é".repeat((MESSAGE_SIZE - 7) / 2)));
    }
}

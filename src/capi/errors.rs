//! The C functions that tell how a thread's last call went.

use std::ffi::c_char;

use super::base::report::{self, RxErrorHandler, RxStatus};

c_infallible!(
    /// The status of this thread's last call that can fail.
    fn LastStatus() -> RxStatus {
        report::last_status()
    }

    /// What went wrong in this thread's last call that can fail, in UTF-8; "" if it succeeded. The text is
    /// the library's, and lasts until the thread's next such call.
    fn LastError() -> *const c_char {
        report::last_message()
    }

    /// Installs this thread's error handler and returns the one before. It runs once for each failed call,
    /// RX_NOT_FOUND and RX_BUFFER_TOO_SMALL included, after the call has let go of its world. Calls that fail
    /// inside the handler or another callback do not reach it.
    fn SetErrorHandler(handler: RxErrorHandler) -> RxErrorHandler {
        report::replace_handler(handler)
    }
);

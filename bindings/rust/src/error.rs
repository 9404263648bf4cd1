use std::fmt;

use crate::call::text;
use crate::sys;

/// What a fallible call returns.
pub type Result<T, E = Error> = std::result::Result<T, E>;

codes! {
    /// Why a call failed. It displays as a name such as `bad_data`.
    Status {
        /// An unknown method, option or column, or an argument that cannot be.
        InvalidArgument = CAUSANT_INVALID_ARGUMENT,
        /// Data that the method cannot use.
        BadData = CAUSANT_BAD_DATA,
        /// An allocation failed.
        OutOfMemory = CAUSANT_OUT_OF_MEMORY,
        /// The work needs more than the option `memory_limit`.
        MemoryLimit = CAUSANT_MEMORY_LIMIT,
        /// A [`Cancel`](crate::Cancel) or the progress callback stopped it.
        Cancelled = CAUSANT_CANCELLED,
        /// A file could not be read or written.
        Io = CAUSANT_IO,
        /// A computation did not converge.
        Numerical = CAUSANT_NUMERICAL,
        /// A bug in the library, or a status that is newer than this crate.
        Internal = CAUSANT_INTERNAL,
    }
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // SAFETY: the name is static text.
        formatter.pad(&unsafe { text(sys::causant_status_name(*self as i32)) })
    }
}

/// A status, with a message that names the argument, row or column at fault.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Error {
    status: Status,
    message: String,
}

impl Error {
    /// Why the call failed.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The text that it displays.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn new(status: Status, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(Status::InvalidArgument, message)
    }

    /// # Safety
    /// `raw` is an error that nothing else owns.
    pub(crate) unsafe fn take(raw: *mut sys::causant_error) -> Self {
        // SAFETY: the message is copied before its error is freed.
        unsafe {
            let status = Status::from_code(sys::causant_error_status(raw));
            let message = text(sys::causant_error_message(raw));
            sys::causant_error_free(raw);
            Self::new(status.unwrap_or(Status::Internal), message)
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.message)
    }
}

impl std::error::Error for Error {}

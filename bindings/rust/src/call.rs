//! Calling the C functions.
//!
//! These macros hold most of the crate's `unsafe`. An `Argument` keeps its pointer valid through
//! the call, and only `&mut` gives a handle that C may change. Two things are left to each use:
//! a count or a stride describes the pointer that it goes with, and an output has room.

use std::ffi::{CStr, c_char};

use crate::{Error, Result, callback, sys};

/// Calls a function that takes an error last.
macro_rules! call {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        use $crate::argument::{Argument, Held};
        let mut error = std::ptr::null_mut();
        // SAFETY: see the module's comment. The error is null or ours.
        unsafe {
            $crate::sys::$function($(Held::raw(&Argument::hold($argument)?),)* &raw mut error);
            $crate::call::finish(error)
        }
    }};
}

/// Calls a function that writes one number or pointer before its error.
macro_rules! value {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        let mut value = Default::default();
        call!($function($($argument,)* &raw mut value)).map(|()| value)
    }};
}

/// Calls a function that gives a handle.
macro_rules! make {
    ($function:ident($($argument:expr),* $(,)?)) => {{
        let mut made = $crate::handle::Handle::null();
        call!($function($($argument,)* $crate::handle::Handle::slot(&mut made))).map(|()| made)
    }};
}

/// Calls a function that cannot fail, on a handle and any indices, which C checks.
macro_rules! peek {
    ($function:ident($handle:expr $(, $index:expr)*)) => {{
        // SAFETY: the handle is alive while it is borrowed.
        unsafe { $crate::sys::$function($handle.0.cast_const() $(, $index as i64)*) }
    }};
}

/// Copies the texts that such a function lends for each last index below a count.
macro_rules! texts {
    ($function:ident($handle:expr $(, $index:expr)*), $count:expr) => {
        (0..$count)
            .map(|last| {
                let lent = peek!($function($handle $(, $index)*, last));
                // SAFETY: the text lasts as long as the handle.
                unsafe { $crate::call::text(lent) }
            })
            .collect()
    };
}

/// An enum of C's constants, to which a later version may add.
macro_rules! codes {
    ($(#[$doc:meta])* $name:ident { $($(#[$each:meta])* $variant:ident = $code:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        #[non_exhaustive]
        #[repr(i32)]
        pub enum $name {
            $($(#[$each])* $variant = $crate::sys::$code,)*
        }

        impl $name {
            #[allow(dead_code, reason = "some codes only ever go to C")]
            fn from_code(code: i32) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|known| *known as i32 == code)
            }
        }
    };
}

/// # Safety
/// `error` is null, or an error that nothing else owns.
pub(crate) unsafe fn finish(error: *mut sys::causant_error) -> Result<()> {
    // SAFETY: as the caller promised.
    let failure = (!error.is_null()).then(|| unsafe { Error::take(error) });
    callback::resume_panic();
    failure.map_or(Ok(()), Err)
}

/// # Safety
/// `lent` points to text that ends with a zero byte.
pub(crate) unsafe fn text(lent: *const c_char) -> String {
    // SAFETY: as the caller promised.
    unsafe { CStr::from_ptr(lent) }.to_string_lossy().into_owned()
}

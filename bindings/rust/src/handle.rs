//! Owning the C handles.

use crate::Result;

pub(crate) trait Handle {
    type Raw;
    /// Only to be filled through its slot. No null handle leaves the crate.
    fn null() -> Self;
    fn slot(&mut self) -> *mut *mut Self::Raw;
}

/// Declares the owner of a C handle, with the marker traits that the headers' thread tags allow.
///
/// `@frees` and `@changes` name no particular thread, so each is `Send`. One is `Sync` if it has
/// functions that are `@reads` or `@any_thread`: `&self` reaches no others, as it gives a `*const`.
macro_rules! handle {
    ($(#[$doc:meta])* $visible:vis $name:ident($raw:ident, $free:ident): $($marker:ident),*) => {
        $(#[$doc])*
        #[derive(Debug)]
        $visible struct $name(pub(crate) *mut $crate::sys::$raw);

        $(
            // SAFETY: see the macro's comment. Callbacks that it holds are `Send` and `Sync`.
            unsafe impl $marker for $name {}
        )*

        impl Drop for $name {
            fn drop(&mut self) {
                // SAFETY: the handle is null, or ours alone.
                unsafe { $crate::sys::$free(self.0) }
            }
        }

        impl $crate::handle::Handle for $name {
            type Raw = $crate::sys::$raw;
            fn null() -> Self {
                Self(std::ptr::null_mut())
            }
            fn slot(&mut self) -> *mut *mut Self::Raw {
                &raw mut self.0
            }
        }

        impl $crate::argument::Argument for &$name {
            type Held = *const $crate::sys::$raw;
            fn hold(self) -> $crate::Result<Self::Held> {
                Ok(self.0)
            }
        }

        impl $crate::argument::Argument for &mut $name {
            type Held = *mut $crate::sys::$raw;
            fn hold(self) -> $crate::Result<Self::Held> {
                Ok(self.0)
            }
        }
    };
}

handle!(pub(crate) Buffer(causant_buffer, causant_buffer_free):);

impl Buffer {
    fn bytes(&self) -> &[u8] {
        let (start, size) = (peek!(causant_buffer_data(self)), peek!(causant_buffer_size(self)));
        // SAFETY: they last as long as the buffer, and `start` is not null even if there are none.
        unsafe { std::slice::from_raw_parts(start.cast(), size as usize) }
    }
}

pub(crate) fn into_bytes(made: Result<Buffer>) -> Result<Vec<u8>> {
    Ok(made?.bytes().to_vec())
}

pub(crate) fn into_text(made: Result<Buffer>) -> Result<String> {
    Ok(String::from_utf8_lossy(made?.bytes()).into_owned())
}

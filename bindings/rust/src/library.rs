use crate::call::text;
use crate::{Outcome, Result, sys};

/// The version of the C library, such as "1.2.3".
pub fn version() -> String {
    // SAFETY: the text is static.
    unsafe { text(sys::causant_library_version()) }
}

/// The build: keys `version`, `blas` and `instruction_set`.
pub fn build_info() -> Result<Outcome> {
    make!(causant_library_describe())
}

/// The tables `families`, `methods` and `options`.
pub fn methods() -> Result<Outcome> {
    make!(causant_library_methods())
}

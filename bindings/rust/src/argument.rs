//! Rust's values as C takes them.

use std::ffi::{CString, c_char};
use std::path::Path;
use std::ptr;

use crate::{Data, Error, Result, sys};

pub(crate) trait Argument {
    type Held: Held;
    /// Gives what must stay alive during the call.
    fn hold(self) -> Result<Self::Held>;
}

pub(crate) trait Held {
    type Raw;
    fn raw(&self) -> Self::Raw;
}

macro_rules! unchanged {
    ($([$($parameter:ident)?] $type:ty),*) => {$(
        impl<$($parameter)?> Argument for $type {
            type Held = Self;
            fn hold(self) -> Result<Self> {
                Ok(self)
            }
        }

        impl<$($parameter)?> Held for $type {
            type Raw = Self;
            fn raw(&self) -> Self {
                *self
            }
        }
    )*};
}

unchanged!([] i32, [] i64, [] f64, [T] *const T, [T] *mut T);
unchanged!([] sys::causant_progress, [] sys::causant_kernel_callback, [] sys::causant_release);

impl Argument for u64 {
    type Held = i64;
    fn hold(self) -> Result<i64> {
        self.try_into().map_err(|_| Error::invalid(format!("{self} is not below 2^63")))
    }
}

impl Argument for usize {
    type Held = i64;
    fn hold(self) -> Result<i64> {
        (self as u64).hold()
    }
}

fn terminated(bytes: &[u8]) -> Result<CString> {
    CString::new(bytes).map_err(|_| {
        Error::invalid(format!("{:?} holds a zero byte", String::from_utf8_lossy(bytes)))
    })
}

impl Argument for &str {
    type Held = CString;
    fn hold(self) -> Result<CString> {
        terminated(self.as_bytes())
    }
}

impl Argument for &Path {
    type Held = CString;
    fn hold(self) -> Result<CString> {
        terminated(self.as_os_str().as_encoded_bytes())
    }
}

impl Held for CString {
    type Raw = *const c_char;
    fn raw(&self) -> *const c_char {
        self.as_ptr()
    }
}

/// A method or the like. The empty one is the default, which C calls NULL.
pub(crate) fn or_default(name: &str) -> Option<&str> {
    (!name.is_empty()).then_some(name)
}

impl<A: Argument<Held: Held<Raw = *const T>>, T> Argument for Option<A> {
    type Held = Option<A::Held>;
    fn hold(self) -> Result<Self::Held> {
        self.map(A::hold).transpose()
    }
}

impl<H: Held<Raw = *const T>, T> Held for Option<H> {
    type Raw = *const T;
    fn raw(&self) -> *const T {
        self.as_ref().map_or(ptr::null(), H::raw)
    }
}

/// An array of pointers, with what they point to.
pub(crate) struct List<H: Held> {
    pointers: Vec<H::Raw>,
    _targets: Vec<H>,
}

impl<H: Held> List<H> {
    pub(crate) fn new(targets: Vec<H>) -> Self {
        Self { pointers: targets.iter().map(H::raw).collect(), _targets: targets }
    }
}

impl<H: Held> Argument for List<H> {
    type Held = Self;
    fn hold(self) -> Result<Self> {
        Ok(self)
    }
}

impl<H: Held> Held for List<H> {
    type Raw = *const H::Raw;
    fn raw(&self) -> Self::Raw {
        self.pointers.as_ptr()
    }
}

impl Argument for &[&str] {
    type Held = List<CString>;
    fn hold(self) -> Result<Self::Held> {
        self.iter().map(|text| text.hold()).collect::<Result<_>>().map(List::new)
    }
}

impl Argument for &[&Data] {
    type Held = List<*const sys::causant_data>;
    fn hold(self) -> Result<Self::Held> {
        self.iter().map(|table| table.hold()).collect::<Result<_>>().map(List::new)
    }
}

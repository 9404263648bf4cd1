use std::ffi::{c_char, c_void};
use std::ops::ControlFlow;
use std::ptr;

use crate::argument::{Argument, Held};
use crate::call::text;
use crate::callback::{hand_over, shield};
use crate::sealed::Sealed;
use crate::{Result, Value, sys};

handle! {
    /// A flag that stops the calls that hold it. Any thread may set it.
    ///
    /// ```
    /// # use causant::{Cancel, Data, Options, Status};
    /// let x = Data::from_cells(&[0, 1, 3, 7, 8, 12])?;
    /// let (cancel, mut options) = (Cancel::new()?, Options::parse("permutations=10000000")?);
    /// options.set_cancel(Some(&cancel))?;
    /// cancel.set();
    /// let stopped = causant::test(&x, &x, None, "hsic", &options).unwrap_err();
    /// assert_eq!(stopped.status(), Status::Cancelled);
    /// # Ok::<(), causant::Error>(())
    /// ```
    pub Cancel(causant_cancel, causant_cancel_free): Send, Sync
}

impl Cancel {
    /// A flag that is clear.
    pub fn new() -> Result<Self> {
        make!(causant_cancel_create())
    }

    /// Makes every call that holds it fail with [`Status::Cancelled`](crate::Status::Cancelled).
    pub fn set(&self) {
        // SAFETY: the function is `@any_thread`.
        unsafe { sys::causant_cancel_set(self.0) }
    }

    /// Clears it, so that it can serve again.
    pub fn reset(&self) {
        // SAFETY: the function is `@any_thread`.
        unsafe { sys::causant_cancel_reset(self.0) }
    }
}

handle! {
    /// Settings by key, which each call checks against its method.
    pub Options(causant_options, causant_options_free): Send, Sync
}

impl Options {
    /// The defaults.
    pub fn new() -> Result<Self> {
        make!(causant_options_create())
    }

    /// Reads `key=value key=value`.
    pub fn parse(text: &str) -> Result<Self> {
        let mut options = Self::new()?;
        call!(causant_options_parse(&mut options, text))?;
        Ok(options)
    }

    /// Sets a key to a copy of the value. An inner method's keys are dotted: `test.bandwidth`.
    pub fn set(&mut self, key: &str, value: impl Value) -> Result<&mut Self> {
        value.set_in(self, key)?;
        Ok(self)
    }

    /// Shares a flag with the calls that get these options, or removes it.
    pub fn set_cancel(&mut self, cancel: Option<&Cancel>) -> Result<&mut Self> {
        call!(causant_options_set_cancel(&mut *self, cancel))?;
        Ok(self)
    }

    /// Has each call say how far its stage has come, from 0 to 1, on the calling thread. A break
    /// cancels the call, and a panic comes out of it.
    pub fn set_progress<F>(&mut self, progress: F) -> Result<&mut Self>
    where
        F: Fn(&str, f64) -> ControlFlow<()> + Send + Sync + 'static,
    {
        let callback: sys::causant_progress = Some(report::<F>);
        hand_over(progress, |user, release| {
            call!(causant_options_set_progress(&mut *self, callback, user, release))
        })?;
        Ok(self)
    }

    /// Removes that callback.
    pub fn clear_progress(&mut self) -> Result<&mut Self> {
        let (callback, release): (sys::causant_progress, sys::causant_release) = (None, None);
        call!(causant_options_set_progress(&mut *self, callback, ptr::null_mut(), release))?;
        Ok(self)
    }
}

unsafe extern "C" fn report<F>(user: *mut c_void, stage: *const c_char, fraction: f64) -> i32
where
    F: Fn(&str, f64) -> ControlFlow<()>,
{
    // SAFETY: `user` is the closure that was handed over, and `stage` lasts through this call.
    let (progress, stage) = unsafe { (&*user.cast::<F>(), text(stage)) };
    shield(|| progress(&stage, fraction).is_continue())
}

/// The options of a call: [`Options`], or text for [`Options::parse`]. `""` is the defaults.
pub trait AsOptions: Sealed {
    /// Text is parsed into `spare`.
    #[doc(hidden)]
    fn as_options<'a>(&'a self, spare: &'a mut Option<Options>) -> Result<&'a Options>;
}

impl Sealed for Options {}
impl Sealed for &mut Options {}

impl AsOptions for Options {
    fn as_options<'a>(&'a self, _: &'a mut Option<Options>) -> Result<&'a Options> {
        Ok(self)
    }
}

impl AsOptions for &mut Options {
    fn as_options<'a>(&'a self, _: &'a mut Option<Options>) -> Result<&'a Options> {
        Ok(self)
    }
}

impl AsOptions for str {
    fn as_options<'a>(&'a self, spare: &'a mut Option<Options>) -> Result<&'a Options> {
        Ok(spare.insert(Options::parse(self)?))
    }
}

impl AsOptions for String {
    fn as_options<'a>(&'a self, spare: &'a mut Option<Options>) -> Result<&'a Options> {
        self.as_str().as_options(spare)
    }
}

impl<T: AsOptions + ?Sized> AsOptions for &T {
    fn as_options<'a>(&'a self, spare: &'a mut Option<Options>) -> Result<&'a Options> {
        T::as_options(self, spare)
    }
}

/// A call's options as an argument.
pub(crate) struct Given<O>(pub(crate) O);

pub(crate) struct HeldOptions<O> {
    raw: *const sys::causant_options,
    _owners: (O, Option<Options>),
}

impl<O: AsOptions> Argument for Given<O> {
    type Held = HeldOptions<O>;
    fn hold(self) -> Result<Self::Held> {
        let mut spare = None;
        let raw = self.0.as_options(&mut spare)?.0;
        Ok(HeldOptions { raw, _owners: (self.0, spare) })
    }
}

impl<O> Held for HeldOptions<O> {
    type Raw = *const sys::causant_options;
    fn raw(&self) -> Self::Raw {
        self.raw
    }
}

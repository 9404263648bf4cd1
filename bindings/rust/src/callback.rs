//! Lending closures to C, through which a panic must not unwind.

use std::any::Any;
use std::cell::Cell;
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::{Result, sys};

type Panic = Box<dyn Any + Send>;

thread_local! {
    // A callback runs on the thread of its call, which takes the panic up again. A slot with a
    // destructor would allocate when first read, and be gone for calls made as its thread ends.
    static PANIC: Cell<Option<ManuallyDrop<Panic>>> = const { Cell::new(None) };
}

/// Runs a callback that says whether to go on, and gives what C expects of it.
pub(crate) fn shield(goes_on: impl FnOnce() -> bool) -> i32 {
    let caught = catch_unwind(AssertUnwindSafe(goes_on));
    caught.map(|goes_on| i32::from(!goes_on)).unwrap_or_else(|panic| {
        PANIC.set(Some(ManuallyDrop::new(take_panic().unwrap_or(panic))));
        1
    })
}

fn take_panic() -> Option<Panic> {
    PANIC.take().map(ManuallyDrop::into_inner)
}

pub(crate) fn resume_panic() {
    if let Some(panic) = take_panic() {
        resume_unwind(panic);
    }
}

/// Gives `closure` to a function that is `@takes_user`, as its `user` and `release`.
pub(crate) fn hand_over<F: Send + Sync + 'static, T>(
    closure: F,
    take: impl FnOnce(*mut c_void, sys::causant_release) -> Result<T>,
) -> Result<T> {
    unsafe extern "C" fn release<F>(user: *mut c_void) {
        // SAFETY: `user` is the box below, which is released once.
        let closure = unsafe { Box::from_raw(user.cast::<F>()) };
        // No call is there to fail, and the panic hook has reported it.
        let _ = catch_unwind(AssertUnwindSafe(|| drop(closure)));
    }

    let user = Box::into_raw(Box::new(closure)).cast();
    // SAFETY: a call that fails has not taken the box.
    take(user, Some(release::<F>)).inspect_err(|_| unsafe { release::<F>(user) })
}

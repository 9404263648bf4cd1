//! The raw declarations of Causant's C interface. Its headers say what each function does, who owns
//! what, and which threads may call it. The crate `causant` is the safe interface.
#![no_std]
#![allow(non_camel_case_types)]

use core::ffi::{c_char, c_void};
use core::marker::{PhantomData, PhantomPinned};

// Makes a handle's type neither `Send`, `Sync` nor `Unpin`.
#[repr(C)]
struct Opaque([u8; 0], PhantomData<(*mut u8, PhantomPinned)>);

include!("declarations.rs");

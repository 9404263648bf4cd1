use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use causant::{Monitor, Result};

use crate::chain;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

#[global_allocator]
static COUNTING: Counting = Counting;

struct Counting;

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: likewise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: likewise.
        unsafe { System.dealloc(block, layout) }
    }
}

#[test]
fn feeding_a_monitor_allocates_only_to_fail() -> Result<()> {
    let mut monitor = Monitor::fit(&chain(300)?[0], "", "")?;
    let before = ALLOCATIONS.get();
    monitor.feed(&[0., 0., 0.])?;
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(monitor.feed(&[0.]).is_err() && ALLOCATIONS.get() > before);
    Ok(())
}

//! An allocator that records the peak of allocated bytes.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

// Per thread, so that tests which run in parallel do not count each other's allocations. Signed,
// since a thread may free what another allocated.
thread_local! {
    static ALLOCATED_BYTES: Cell<isize> = const { Cell::new(0) };
    static PEAK_BYTES: Cell<isize> = const { Cell::new(0) };
}

/// Keeps the default `realloc`, so a growing block counts twice while it is copied.
pub struct CountingAllocator;

// SAFETY: every call is forwarded to the system allocator unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let allocated = ALLOCATED_BYTES.get() + layout.size() as isize;
        ALLOCATED_BYTES.set(allocated);
        PEAK_BYTES.set(PEAK_BYTES.get().max(allocated));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        ALLOCATED_BYTES.set(ALLOCATED_BYTES.get() - layout.size() as isize);
        unsafe { System.dealloc(block, layout) }
    }
}

/// Runs `task` on this thread, and returns its result and its peak of allocated bytes.
pub fn measure_peak_bytes<T>(task: impl FnOnce() -> T) -> (T, usize) {
    let baseline = ALLOCATED_BYTES.get();
    PEAK_BYTES.set(baseline);
    (task(), (PEAK_BYTES.get() - baseline) as usize)
}

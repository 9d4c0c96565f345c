//! Sending the last output when the program ends by `process::exit` or a panic.
//!
//! A thread-local value's destructor would need no C function, but it does not run on every
//! system, and never for a thread other than the one that exits.

// One block for all systems, so that the bundler sees it when it changes the edition.
#[allow(dead_code)]
extern "system" {
    fn __cxa_atexit(call: extern "system" fn(usize), value: usize, library: usize) -> i32;
    fn FlsAlloc(call: extern "system" fn(usize)) -> u32;
    fn FlsSetValue(slot: u32, value: usize) -> i32;
}

extern "system" fn flush(_: usize) {
    let _ = super::stream::lock().flush();
}

/// On Windows it covers only the calling thread: `process::exit` skips C's handlers there, and
/// frees the fiber-local values of the thread that exits.
pub fn flush_at_exit() {
    #[cfg(unix)]
    // SAFETY: `flush` may run at any time, on any thread.
    unsafe {
        __cxa_atexit(flush, 0, 0);
    }
    #[cfg(windows)]
    // SAFETY: as above.
    unsafe {
        static SLOT: std::sync::OnceLock<u32> = std::sync::OnceLock::new();
        FlsSetValue(*SLOT.get_or_init(|| FlsAlloc(flush)), 1);
    }
}

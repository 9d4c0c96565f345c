//! The one stream that `out` and `println!` both write to.
//!
//! A lock for each write would slow `out` down, so it appends to [`RECENT`] without one. Everyone
//! else locks the [`Stream`], which first takes over those bytes. That keeps the program's order.

use std::fs::File;
use std::io::{stdout, Result, Write};
use std::ptr::addr_of_mut;
use std::sync::atomic::{AtomicUsize, Ordering::*};
use std::sync::{Mutex, MutexGuard};

/// The bytes of output that are held back.
pub const ROOM: usize = 64 << 10;

/// Only an [`Out`] writes here, and only from [`END`] on. A [`Stream`] reads only below it.
static mut RECENT: [u8; ROOM] = [0; ROOM];
/// It goes down only while the stream is locked.
static END: AtomicUsize = AtomicUsize::new(0);

/// The output that is not yet sent, and where it goes.
pub struct Stream {
    pub queue: Vec<u8>,
    /// How much of [`RECENT`] has been moved to the queue.
    taken: usize,
    /// `None` is standard output.
    pub file: Option<File>,
    /// Whether a reader is in use, which flushes before it waits.
    pub has_reader: bool,
}

pub fn lock() -> MutexGuard<'static, Stream> {
    static STREAM: Mutex<Stream> = Mutex::new(Stream {
        queue: Vec::new(),
        taken: 0,
        file: None,
        has_reader: false,
    });
    let mut stream = STREAM.lock().unwrap();
    let (taken, end) = (stream.taken, END.load(Acquire));
    // SAFETY: the lock keeps these bytes as they are.
    let bytes = unsafe { std::slice::from_raw_parts(addr_of_mut!(RECENT).cast::<u8>(), end) };
    stream.queue.extend(&bytes[taken..]);
    stream.taken = end;
    stream
}

impl Stream {
    /// What cannot be sent stays in the queue, so the last flush reports it.
    pub fn flush(&mut self) -> Result<()> {
        match &mut self.file {
            Some(file) => file.write_all(&self.queue)?,
            None => stdout().write_all(&self.queue)?,
        }
        self.queue.clear();
        stdout().flush()
    }
}

/// A solution's `out`. Its guard makes it the only one.
#[cfg_attr(not(bundled), allow(dead_code))]
pub struct Out(MutexGuard<'static, ()>);

pub fn out() -> Out {
    static TURN: Mutex<()> = Mutex::new(());
    flush_at_exit();
    Out(TURN.lock().unwrap_or_else(|panic| panic.into_inner()))
}

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> Result<()> {
        let end = END.load(Relaxed);
        if end + bytes.len() > ROOM {
            return send(bytes);
        }
        // SAFETY: they fit, and nobody else looks past `end`.
        unsafe {
            (addr_of_mut!(RECENT).cast::<u8>().add(end)).copy_from(bytes.as_ptr(), bytes.len())
        };
        END.store(end + bytes.len(), Release);
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        lock().flush()
    }
}

/// Makes room in [`RECENT`], and sends `bytes` through the queue. Only an [`Out`] may call it.
#[cold]
fn send(bytes: &[u8]) -> Result<()> {
    let mut stream = lock();
    stream.taken = 0;
    END.store(0, Relaxed);
    for part in bytes.chunks(ROOM) {
        stream.flush()?;
        stream.queue.extend(part);
    }
    Ok(())
}

/// Has the output flushed when the program ends by `process::exit` or a panic.
///
/// On Windows it covers only the calling thread: `process::exit` skips C's handlers there, and
/// frees the fiber-local values of the thread that exits. A thread-local value's destructor would
/// need no C function, but does not run on every system.
///
/// The declarations have no `cfg`, so that the bundler sees them when it changes the edition. It
/// keeps every method that a function with a `cfg` might call, so this one calls none.
#[cfg_attr(not(bundled), allow(dead_code))]
pub fn flush_at_exit() {
    extern "system" {
        fn __cxa_atexit(call: extern "system" fn(usize), _: usize, _: usize) -> i32;
        fn FlsAlloc(call: extern "system" fn(usize)) -> u32;
        fn FlsSetValue(slot: u32, _: usize) -> i32;
    }
    // SAFETY: it may run at any time.
    unsafe {
        #[cfg(unix)]
        __cxa_atexit(last_flush, 0, 0);
        #[cfg(windows)]
        FlsSetValue(FlsAlloc(last_flush), 1);
    }
}

extern "system" fn last_flush(_: usize) {
    let _ = lock().flush();
}

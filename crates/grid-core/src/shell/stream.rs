//! The one stream that `out` and `println!` both write to.
//!
//! A lock for each write would slow `out` down, so it appends to [`RECENT`] without one. Everyone
//! else locks the [`Stream`], which first takes over those bytes. That keeps the program's order.

use std::fs::File;
use std::io::{stdout, Read, Result, Write};
use std::sync::atomic::{AtomicUsize, Ordering::*};
use std::sync::{Mutex, MutexGuard};

/// The bytes of output that are held back.
pub const ROOM: usize = 64 << 10;

/// Only an [`Out`] writes here, and only from [`END`] on. A [`Stream`] reads only below it.
static mut RECENT: [u8; ROOM] = [0; ROOM];
/// It goes down only while the stream is locked.
static END: AtomicUsize = AtomicUsize::new(0);

#[inline]
fn recent() -> *mut u8 {
    #[allow(unused_unsafe)]
    // SAFETY: this only takes the address, which newer compilers know to be safe.
    unsafe {
        std::ptr::addr_of_mut!(RECENT).cast()
    }
}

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
    let (mut stream, end) = (STREAM.lock().unwrap(), END.load(Acquire));
    // SAFETY: the bytes below `end` are complete, and stay as they are while the lock is held.
    let bytes = unsafe { &std::slice::from_raw_parts(recent(), end)[stream.taken..] };
    stream.queue.extend(bytes);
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
pub struct Out(#[allow(dead_code)] MutexGuard<'static, ()>);

impl Out {
    pub fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        super::exit::flush_at_exit();
        Self(TURN.lock().unwrap_or_else(|panic| panic.into_inner()))
    }
}

impl Write for Out {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        let (mut end, count) = (END.load(Relaxed), bytes.len().min(ROOM));
        if end + count > ROOM {
            self.flush()?;
            end = 0;
        }
        // SAFETY: the bytes fit, and nobody else touches those from `end` on.
        unsafe { recent().add(end).copy_from(bytes.as_ptr(), count) };
        END.store(end + count, Release);
        Ok(count)
    }

    #[cold]
    fn flush(&mut self) -> Result<()> {
        let mut stream = lock();
        stream.taken = 0;
        END.store(0, Relaxed);
        stream.flush()
    }
}

/// An input that flushes the output before each read, since the read may wait for a reply.
pub struct FlushFirst<R>(pub R);

impl<R: Read> Read for FlushFirst<R> {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize> {
        lock().has_reader = true;
        let _ = lock().flush();
        self.0.read(bytes)
    }
}

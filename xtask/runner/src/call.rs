//! What to run, under which limits, and what came of it.

use std::ffi::{OsStr, OsString};
use std::ops::Deref;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ScratchFile;

/// Bytes in what judges call a megabyte.
pub const MB: u64 = 1 << 20;

/// A path or an argument. Where it can, it travels as text, which is far quicker to read than bytes.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Word {
    Text(String),
    Raw(OsString),
}

impl<T: AsRef<OsStr> + ?Sized> From<&T> for Word {
    fn from(word: &T) -> Self {
        let word = word.as_ref();
        word.to_str()
            .map_or_else(|| Self::Raw(word.into()), |it| Self::Text(it.into()))
    }
}

impl Deref for Word {
    type Target = Path;

    fn deref(&self) -> &Path {
        match self {
            Self::Text(text) => text.as_ref(),
            Self::Raw(raw) => raw.as_ref(),
        }
    }
}

/// An executable and its arguments.
#[derive(Clone, Serialize, Deserialize)]
pub struct Call {
    pub(super) path: Word,
    pub(super) args: Vec<Word>,
    pub(super) folder: Option<Word>,
    pub(super) output_file: Option<Word>,
    pub(super) wants_backtrace: bool,
    pub(super) is_unmeasured: bool,
}

impl Call {
    /// The program at `path`, or of that name on the `PATH`.
    pub fn new(path: impl AsRef<OsStr>) -> Self {
        Self {
            path: path.as_ref().into(),
            args: Vec::new(),
            folder: None,
            output_file: None,
            wants_backtrace: false,
            is_unmeasured: false,
        }
    }

    /// Adds arguments.
    pub fn args(mut self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        let args = args.into_iter().map(|arg| arg.as_ref().into());
        self.args.extend(args);
        self
    }

    /// Has it run in `folder`.
    pub fn in_folder(mut self, folder: &Path) -> Self {
        self.folder = Some(folder.into());
        self
    }

    /// Puts `file` under the limit on output too.
    pub fn writing(mut self, file: &Path) -> Self {
        self.output_file = Some(file.into());
        self
    }

    /// Starts it in a quicker way, which may add a few MB to its peak memory.
    pub fn unmeasured(mut self) -> Self {
        self.is_unmeasured = true;
        self
    }

    /// Has a panic print its backtrace.
    pub fn with_backtrace(mut self) -> Self {
        self.wants_backtrace = true;
        self
    }
}

/// What one run may use.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    /// User and system time.
    pub cpu: Duration,
    /// Bytes.
    pub memory: u64,
    /// Bytes of the main thread's stack, as far as the system allows.
    pub stack: u64,
    /// Bytes, on standard output and again on standard error.
    pub output: u64,
}

impl Limits {
    /// The looser limits of helpers and debug builds.
    pub fn loosened(self) -> Self {
        Self {
            cpu: (self.cpu * 5).max(Duration::from_secs(10)),
            memory: (self.memory * 2).max(2048 * MB),
            stack: self.stack.max(256 * MB),
            output: 1024 * MB,
        }
    }

    /// When a program that waits instead of computing is stopped. The slack is for a busy machine.
    pub fn clock(&self) -> Duration {
        self.cpu * 2 + Duration::from_secs(1)
    }
}

/// What a program and its children used.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    /// User and system time.
    pub cpu: Duration,
    /// From its start to its end.
    pub clock: Duration,
    /// The peak of the largest process in bytes, where the platform tells.
    pub memory: Option<u64>,
}

/// How a run ended.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// Exited with status 0.
    Success,
    /// Exited with this status, which is not 0.
    Status(i32),
    /// Killed by the signal described.
    Signal(String),
    /// Used more than [`Limits::cpu`].
    OutOfCpu,
    /// Still ran after [`Limits::clock`].
    OutOfClock,
    /// Used more than [`Limits::memory`].
    OutOfMemory,
    /// Wrote more than [`Limits::output`].
    OutOfOutput,
    /// Stopped because the other side of its dialogue had settled the verdict.
    Dismissed,
}

/// A finished run.
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// What it used.
    pub usage: Usage,
    /// The file that holds its standard output.
    pub output: ScratchFile,
    /// The file that holds its standard error.
    pub errors: ScratchFile,
    /// The end of its standard error.
    pub stderr: String,
}

/// A finished dialogue.
pub struct Dialogue {
    /// Its output is what it asked.
    pub solution: Run,
    /// Its output is what it replied.
    pub interactor: Run,
    /// The solution's lines after `> `, and the interactor's after `< `.
    pub transcript: ScratchFile,
}

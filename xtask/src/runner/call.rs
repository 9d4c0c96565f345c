//! What to run, under which limits, and what came of it.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tempfile::TempPath;

/// Bytes in what judges call a megabyte.
pub const MB: u64 = 1 << 20;

/// An executable and its arguments.
#[derive(Clone, Serialize, Deserialize)]
pub struct Call {
    pub(super) path: OsString,
    pub(super) args: Vec<OsString>,
    pub(super) folder: Option<OsString>,
    pub(super) output_file: Option<OsString>,
    pub(super) wants_backtrace: bool,
}

impl Call {
    pub fn new(path: impl AsRef<OsStr>) -> Self {
        Self {
            path: path.as_ref().into(),
            args: Vec::new(),
            folder: None,
            output_file: None,
            wants_backtrace: false,
        }
    }

    pub fn args(mut self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        let args = args.into_iter().map(|arg| arg.as_ref().into());
        self.args.extend(args);
        self
    }

    pub fn in_folder(mut self, folder: &Path) -> Self {
        self.folder = Some(folder.into());
        self
    }

    /// Puts `file` under the limit on output too.
    pub fn writing(mut self, file: &Path) -> Self {
        self.output_file = Some(file.into());
        self
    }

    pub fn with_backtrace(mut self) -> Self {
        self.wants_backtrace = true;
        self
    }
}

/// What one run may use.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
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
    pub cpu: Duration,
    /// The peak of the largest process in bytes, where the platform tells.
    pub memory: Option<u64>,
}

/// How a run ended.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Success,
    /// Exited with this status, which is not 0.
    Status(i32),
    /// Killed by the signal described.
    Signal(String),
    OutOfCpu,
    OutOfClock,
    OutOfMemory,
    OutOfOutput,
    /// Stopped because the other side of its dialogue had settled the verdict.
    Dismissed,
}

/// A finished run.
pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    /// The file that holds its standard output.
    pub output: TempPath,
    /// The file that holds its standard error.
    pub errors: TempPath,
    /// The end of its standard error.
    pub stderr: String,
}

/// A finished dialogue.
pub struct Dialogue {
    pub solution: Run,
    pub interactor: Run,
    /// The solution's lines after `> `, and the interactor's after `< `.
    pub transcript: TempPath,
}

//! Runs programs under limits and measures them.
//!
//! Programs are started by a supervisor, which is a second, idle copy of xtask. It holds next to
//! no memory, so none of ours is charged to them, and it outlives us just long enough to end them.

mod supervisor;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod family;

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::{NamedTempFile, TempPath};

pub use self::supervisor::supervise;

/// Bytes in what judges call a megabyte.
pub const MB: u64 = 1 << 20;

/// How many of a program's last bytes are kept for messages. A panic may print a whole grid.
const TAIL_LENGTH: u64 = 4 * MB;

/// An executable and its arguments.
#[derive(Clone, Serialize, Deserialize)]
pub struct Program {
    path: OsString,
    args: Vec<OsString>,
    folder: Option<OsString>,
}

impl Program {
    pub fn new(path: impl AsRef<OsStr>) -> Self {
        Self {
            path: path.as_ref().into(),
            args: Vec::new(),
            folder: None,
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
}

/// What one run may use.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Bytes.
    pub memory: u64,
    /// Bytes, on standard output and again on standard error.
    pub output: u64,
}

impl Limits {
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
}

/// A finished run.
pub struct Run {
    pub ending: Ending,
    pub usage: Usage,
    /// The file that holds its standard output.
    pub output: TempPath,
    /// The end of its standard error.
    pub stderr: String,
}

#[derive(Serialize, Deserialize)]
struct Request {
    program: Program,
    limits: Limits,
    stdin: Option<OsString>,
    stdout: OsString,
    stderr: OsString,
}

type Reply = Result<(Ending, Usage), String>;

/// The line to a supervisor, which carries one JSON value a line each way.
pub struct Runner {
    supervisor: Child,
    replies: BufReader<ChildStdout>,
    scratch: PathBuf,
}

impl Runner {
    pub fn start() -> Result<Self> {
        let mut command = Command::new(own_executable()?);
        command.arg("supervise");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        family::shield_from_ctrl_c(&mut command);
        let mut supervisor = command.spawn().context("cannot start the supervisor")?;
        let mut replies = BufReader::new(supervisor.stdout.take().expect("it is piped"));
        let scratch = receive::<OsString>(&mut replies)?.into();
        Ok(Self {
            supervisor,
            replies,
            scratch,
        })
    }

    /// An empty file that is removed in the end, even after Ctrl-C.
    pub fn scratch_file(&self) -> Result<TempPath> {
        let file = NamedTempFile::new_in(&self.scratch).context("cannot make a scratch file")?;
        Ok(file.into_temp_path())
    }

    /// Runs `program` on the file `input` until it ends or passes a limit, then ends its children.
    pub fn run(&mut self, program: &Program, input: Option<&Path>, limits: Limits) -> Result<Run> {
        let (output, errors) = (self.scratch_file()?, self.scratch_file()?);
        let request = serde_json::to_string(&Request {
            program: program.clone(),
            limits,
            stdin: input.map(Into::into),
            stdout: output.as_os_str().into(),
            stderr: errors.as_os_str().into(),
        })?;
        let requests = self.supervisor.stdin.as_mut().expect("it is piped");
        writeln!(requests, "{request}").context("the supervisor has gone")?;
        let (ending, usage) = receive::<Reply>(&mut self.replies)?.map_err(|why| anyhow!(why))?;
        Ok(Run {
            ending,
            usage,
            output,
            stderr: tail(&errors)?,
        })
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes the supervisor's standard input, which is its cue to leave.
        let _ = self.supervisor.wait();
    }
}

fn own_executable() -> Result<PathBuf> {
    // This link still works after Cargo has replaced the file.
    let link = Path::new("/proc/self/exe");
    if link.exists() {
        return Ok(link.into());
    }
    std::env::current_exe().context("cannot find xtask's own executable")
}

fn receive<T: DeserializeOwned>(replies: &mut impl BufRead) -> Result<T> {
    let line = replies
        .lines()
        .next()
        .context("the supervisor has gone")??;
    Ok(serde_json::from_str(&line)?)
}

/// The last bytes of a file, as text.
pub fn tail(path: &Path) -> Result<String> {
    let mut file = File::open(path)?;
    let start = file.metadata()?.len().saturating_sub(TAIL_LENGTH);
    file.seek(SeekFrom::Start(start))?;
    let mut bytes = Vec::new();
    file.take(TAIL_LENGTH).read_to_end(&mut bytes)?;
    let cut = if start > 0 { "…" } else { "" };
    Ok(format!("{cut}{}", String::from_utf8_lossy(&bytes)))
}

//! Runs programs under limits and measures them.
//!
//! Programs are started by a supervisor, which is a second, idle copy of xtask. It holds next to
//! no memory, so none of ours is charged to them, and it outlives us just long enough to end them.

mod call;
mod dialogue;
mod stack;
mod supervisor;
mod watched;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod family;

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::{NamedTempFile, TempDir, TempPath};

pub use self::call::{Call, Dialogue, Ending, Limits, MB, Run, Usage};
pub use self::family::lower_priority;
pub use self::stack::{largest_stack, stack_argument};
pub use self::supervisor::supervise;

/// How many of a program's last bytes are kept for messages. A panic may print a whole grid.
const TAIL_LENGTH: u64 = 4 * MB;

/// A program to run, and the files that take its output.
#[derive(Serialize, Deserialize)]
struct Task {
    program: Call,
    limits: Limits,
    stdout: OsString,
    stderr: OsString,
}

#[derive(Serialize, Deserialize)]
enum Request {
    Run {
        task: Box<Task>,
        stdin: Option<OsString>,
    },
    Dialogue(Box<DialogueRequest>),
}

#[derive(Serialize, Deserialize)]
struct DialogueRequest {
    solution: Task,
    interactor: Task,
    acceptances: Vec<Ending>,
    transcript: OsString,
}

type Outcome = (Ending, Usage);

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

    /// An empty folder that is removed likewise.
    pub fn scratch_folder(&self) -> Result<TempDir> {
        TempDir::new_in(&self.scratch).context("cannot make a scratch folder")
    }

    /// Runs `program` on the file `input` until it ends or passes a limit, then ends its children.
    pub fn run(&mut self, program: &Call, input: Option<&Path>, limits: Limits) -> Result<Run> {
        let (task, files) = self.task(program, limits)?;
        let (task, stdin) = (Box::new(task), input.map(Into::into));
        finished(self.ask(&Request::Run { task, stdin })?, files)
    }

    /// Runs `program` without input, and ends it as soon as `is_called_off` says so.
    pub fn run_unless(
        mut self,
        program: &Call,
        limits: Limits,
        is_called_off: impl Fn() -> bool,
    ) -> Result<Option<Run>> {
        let (task, files) = self.task(program, limits)?;
        let task = Box::new(task);
        self.send(&Request::Run { task, stdin: None })?;
        let lifeline = self.supervisor.stdin.take();
        thread::scope(|scope| {
            let reply = scope.spawn(|| receive(&mut self.replies));
            while !reply.is_finished() {
                if is_called_off() {
                    drop(lifeline);
                    return Ok(None);
                }
                thread::sleep(Duration::from_millis(50));
            }
            finished(reply.join().expect("it does not panic")?, files).map(Some)
        })
    }

    /// Runs two programs, each reading what the other writes. The solution is dismissed as soon as
    /// the interactor ends in a way that is none of the `acceptances`.
    pub fn converse(
        &mut self,
        solution: (&Call, Limits),
        interactor: (&Call, Limits),
        acceptances: &[Ending],
    ) -> Result<Dialogue> {
        let (solution, solution_files) = self.task(solution.0, solution.1)?;
        let (interactor, interactor_files) = self.task(interactor.0, interactor.1)?;
        let transcript = self.scratch_file()?;
        let request = DialogueRequest {
            solution,
            interactor,
            acceptances: acceptances.into(),
            transcript: transcript.as_os_str().into(),
        };
        let [solution, interactor] = self.ask(&Request::Dialogue(Box::new(request)))?;
        Ok(Dialogue {
            solution: finished(solution, solution_files)?,
            interactor: finished(interactor, interactor_files)?,
            transcript,
        })
    }

    fn task(&self, program: &Call, limits: Limits) -> Result<(Task, [TempPath; 2])> {
        let [output, errors] = [self.scratch_file()?, self.scratch_file()?];
        let task = Task {
            program: program.clone(),
            limits,
            stdout: output.as_os_str().into(),
            stderr: errors.as_os_str().into(),
        };
        Ok((task, [output, errors]))
    }

    fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T> {
        self.send(request)?;
        receive(&mut self.replies)
    }

    fn send(&mut self, request: &Request) -> Result<()> {
        let request = serde_json::to_string(request)?;
        let requests = self.supervisor.stdin.as_mut().expect("it is piped");
        writeln!(requests, "{request}").context("the supervisor has gone")
    }
}

fn finished((ending, usage): Outcome, [output, errors]: [TempPath; 2]) -> Result<Run> {
    Ok(Run {
        stderr: tail(&errors)?,
        ending,
        usage,
        output,
        errors,
    })
}

impl Drop for Runner {
    fn drop(&mut self) {
        // Waiting closes the supervisor's standard input, which is its cue to leave.
        let _ = self.supervisor.wait();
    }
}

pub fn own_executable() -> Result<PathBuf> {
    // This link still works after Cargo has replaced the file.
    let link = Path::new("/proc/self/exe");
    if cfg!(target_os = "linux") && link.exists() {
        return Ok(link.into());
    }
    std::env::current_exe().context("cannot find xtask's own executable")
}

fn receive<T: DeserializeOwned>(replies: &mut impl BufRead) -> Result<T> {
    let line = replies
        .lines()
        .next()
        .context("the supervisor has gone")??;
    serde_json::from_str::<Result<T, String>>(&line)?.map_err(|why| anyhow!(why))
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

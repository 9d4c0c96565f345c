//! Runs programs under limits and measures them.
//!
//! Programs are started by a supervisor, which is a second, idle copy of xtask. It holds next to
//! no memory, so none of ours is charged to them, and it outlives us just long enough to end them.

mod call;
mod dialogue;
mod scratch;
mod supervisor;
mod tester;
mod watched;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod family;

use std::ffi::OsString;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitCode, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use self::call::Word;
pub use self::call::{Call, Dialogue, Ending, Limits, MB, Run, Usage};
pub use self::family::{hand_down_stack, lower_priority};
use self::scratch::Scratch;
pub use self::scratch::ScratchFile;

/// The first arguments with which this crate starts copies of the running program.
const SUPERVISE: &str = "supervise";
const STAND_IN: &str = "stand-in";

/// How many of a program's last bytes are kept for messages. A panic may print a whole grid.
const TAIL_LENGTH: u64 = 4 * MB;

/// A program to run, and the files that take its output.
#[derive(Serialize, Deserialize)]
struct Task {
    program: Call,
    limits: Limits,
    stdout: Word,
    stderr: Word,
}

#[derive(Serialize, Deserialize)]
enum Request {
    Run {
        task: Box<Task>,
        stdin: Option<Word>,
    },
    Dialogue(Box<DialogueRequest>),
    Tested(Box<tester::Request>),
    Probe {
        task: Box<Task>,
        opening: Word,
    },
}

#[derive(Serialize, Deserialize)]
struct DialogueRequest {
    solution: Task,
    interactor: Task,
    acceptances: Vec<Ending>,
    transcript: Word,
}

type Outcome = (Ending, Usage);

/// The line to a supervisor, which carries one JSON value a line each way.
pub struct Runner {
    supervisor: Child,
    replies: BufReader<ChildStdout>,
    scratch: Scratch,
}

impl Runner {
    /// Starts a supervisor.
    pub fn start() -> Result<Self> {
        let mut command = Command::new(own_executable()?);
        // A backtrace costs time and memory that a judge would not see.
        command.arg(SUPERVISE).env_remove("RUST_BACKTRACE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        family::shield_from_ctrl_c(&mut command);
        let mut supervisor = command.spawn().context("cannot start the supervisor")?;
        let mut replies = BufReader::new(supervisor.stdout.take().expect("it is piped"));
        let scratch = Scratch::new(receive::<OsString>(&mut replies)?.into());
        Ok(Self {
            supervisor,
            replies,
            scratch,
        })
    }

    /// An empty file that is removed in the end, even after Ctrl-C.
    pub fn scratch_file(&mut self) -> Result<ScratchFile> {
        let file = self.scratch.file();
        File::create(&*file).context("cannot make a scratch file")?;
        Ok(file)
    }

    /// An empty folder that is removed likewise.
    pub fn scratch_folder(&self) -> Result<TempDir> {
        TempDir::new_in(&self.scratch.folder).context("cannot make a scratch folder")
    }

    /// A folder for files that nobody wants, which no other runner shares.
    pub fn litter_folder(&self) -> &Path {
        &self.scratch.folder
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

    /// Has `tester`, which reads the file `input`, start `solution`. Returns the solution's run and
    /// the tester's, and whether the solution ended first.
    pub fn run_under(
        &mut self,
        tester: (&Call, Limits),
        input: &Path,
        solution: (&Call, Limits),
    ) -> Result<([Run; 2], bool)> {
        let order = self.scratch_file()?;
        let stand_in = [own_executable()?, STAND_IN.into(), order.to_path_buf()];
        let (tester, tester_files) = self.task(&tester.0.clone().args(stand_in), tester.1)?;
        let (solution, files) = self.task(solution.0, solution.1)?;
        // The stand-in may never start, and must not seem to have said what an earlier program did.
        for file in &files {
            File::create(&**file)?;
        }
        let request = tester::Request {
            tester,
            input: input.into(),
            solution,
            order: order.as_os_str().into(),
        };
        let ([solution, tester], ended_first) = self.ask(&Request::Tested(request.into()))?;
        Ok((
            [finished(solution, files)?, finished(tester, tester_files)?],
            ended_first,
        ))
    }

    /// Tries whether a program that was told the file `opening` waits for its input to end.
    pub fn reads_to_the_end(
        &mut self,
        (call, limits): (&Call, Limits),
        opening: &Path,
    ) -> Result<bool> {
        let (task, _files) = self.task(call, limits)?;
        self.ask(&Request::Probe {
            task: task.into(),
            opening: opening.into(),
        })
    }

    fn task(&mut self, program: &Call, limits: Limits) -> Result<(Task, [ScratchFile; 2])> {
        let [output, errors] = [self.scratch.file(), self.scratch.file()];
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
        let line = serde_json::to_string(request)? + "\n";
        let requests = self.supervisor.stdin.as_mut().expect("it is piped");
        requests
            .write_all(line.as_bytes())
            .context("the supervisor has gone")
    }
}

fn finished((ending, usage): Outcome, [output, errors]: [ScratchFile; 2]) -> Result<Run> {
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

/// The most bytes that a program's main stack can be given.
pub fn largest_stack() -> u64 {
    #[cfg(all(unix, not(target_os = "macos")))]
    return family::stack_ceiling();
    // The linkers take no more, on Arm and for 32 bits.
    #[cfg(target_os = "macos")]
    return 512 * MB;
    #[cfg(windows)]
    return 2047 * MB;
}

/// Does the work of a supervisor or a stand-in, if this process was started as one.
pub fn act_as_helper() -> Option<Result<ExitCode>> {
    match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [role] if role == SUPERVISE => Some(supervisor::supervise()),
        [role, order] if role == STAND_IN => Some(tester::stand_in(order.as_ref())),
        _ => None,
    }
}

/// The running program, whose `main` has to start with [`act_as_helper`].
pub fn own_executable() -> Result<PathBuf> {
    // This link still works after Cargo has replaced the file.
    let link = Path::new("/proc/self")
        .canonicalize()
        .map(|it| it.join("exe"));
    if cfg!(target_os = "linux")
        && let Ok(link) = link
        && link.exists()
    {
        return Ok(link);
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
    let length = path.metadata()?.len();
    if length == 0 {
        return Ok(String::new());
    }
    let (mut file, start) = (File::open(path)?, length.saturating_sub(TAIL_LENGTH));
    file.seek(SeekFrom::Start(start))?;
    let mut bytes = Vec::new();
    file.take(TAIL_LENGTH).read_to_end(&mut bytes)?;
    let cut = if start > 0 { "…" } else { "" };
    Ok(format!("{cut}{}", String::from_utf8_lossy(&bytes)))
}

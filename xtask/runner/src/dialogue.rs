//! A solution and an interactor talking through the supervisor, which writes down what they say.
//!
//! When one side ends, the other usually fails for that reason alone. So the end of a side's
//! output is held back until it is clear that passing it on cannot shift the blame.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::watched::{Lifeline, Watched};
use super::{DialogueRequest, Ending, Outcome, Task};

/// The mark of the interactor's lines.
const REPLY: &str = "< ";

/// How long an interactor has to rule on what a failed solution said before it failed.
const GRACE: Duration = Duration::from_millis(250);

/// An interactor that replied this recently is still being asked, and is not stuck.
const LULL: Duration = Duration::from_secs(1);

/// Runs both sides, and returns the solution's outcome and the interactor's.
pub fn hold(request: &DialogueRequest, lifeline: &Lifeline) -> Result<[Outcome; 2]> {
    let transcript = Arc::new(Mutex::new(Transcript {
        file: File::create(&*request.transcript)?,
        open_line: None,
        last_reply: None,
        is_reply_due: false,
    }));
    let (mut interactor, interactor_in, interactor_out) = start(&request.interactor)?;
    let (mut solution, solution_in, solution_out) = start(&request.solution)?;
    let relay = |mark, task: &Task, from, to| -> io::Result<Relay> {
        let (transcript, mut copy) = (Arc::clone(&transcript), File::create(&*task.stdout)?);
        Ok(Relay::start(from, to, move |bytes| {
            copy.write_all(bytes)?;
            transcript
                .lock()
                .expect("no holder panics")
                .add(mark, bytes)
        }))
    };
    let mut questions = relay("> ", &request.solution, solution_out, interactor_in)?;
    let mut replies = relay(REPLY, &request.interactor, interactor_out, solution_in)?;

    let mut failed_at = None;
    loop {
        lifeline.pause()?;
        let worked = interactor.cpu();
        interactor.look(Some(&solution))?;
        let last_reply = transcript.lock().expect("no holder panics").last_reply;
        let is_replying = last_reply.is_some_and(|at| at.elapsed() < LULL);
        // Waiting for a busy interactor is no deadlock, but asking for ever is no excuse.
        if is_replying {
            solution.excuse(interactor.cpu().saturating_sub(worked));
        } else if interactor.cpu() > worked {
            solution.restart_clock();
        }
        solution.look(Some(&interactor))?;
        match (solution.ending(), interactor.ending()) {
            (None, None) => {
                // A side may close its output and go on.
                for relay in [&mut questions, &mut replies] {
                    if relay.drained.get().is_some_and(|at| at.elapsed() > GRACE) {
                        relay.pass_end();
                    }
                }
            }
            (None, Some(ending)) if request.acceptances.contains(ending) => replies.pass_end(),
            (None, Some(Ending::OutOfCpu | Ending::OutOfClock)) if is_replying => {
                solution.take_blame_from(&mut interactor)?;
            }
            (_, Some(_)) => break,
            (Some(Ending::Success), None) => questions.pass_end(),
            (Some(_), None) => {
                if failed_at.get_or_insert_with(Instant::now).elapsed() > GRACE {
                    break;
                }
            }
        }
    }
    interactor.dismiss()?;
    let outcomes = [solution.finish()?, interactor.finish()?];

    // The last words may still be on their way. A child that is out of reach may never stop.
    let deadline = Instant::now() + 4 * GRACE;
    while [&questions, &replies]
        .iter()
        .any(|relay| relay.drained.get().is_none())
        && Instant::now() < deadline
    {
        lifeline.pause()?;
    }
    Ok(outcomes)
}

/// The running program, with the pipes to its input and from its output.
fn start(task: &Task) -> Result<(Watched<'_>, PipeWriter, PipeReader)> {
    let ((stdin, to), (from, stdout)) = (io::pipe()?, io::pipe()?);
    Ok((Watched::start(task, stdin.into(), stdout.into())?, to, from))
}

/// A thread that carries one side's output to the other.
struct Relay {
    /// When the output ended.
    drained: Arc<OnceLock<Instant>>,
    /// The listener sees that end only once this is dropped.
    hold: Option<Sender<()>>,
}

impl Relay {
    fn start(
        mut from: PipeReader,
        mut to: PipeWriter,
        mut record: impl FnMut(&[u8]) -> io::Result<()> + Send + 'static,
    ) -> Self {
        let (hold, released) = mpsc::channel();
        let drained = Arc::new(OnceLock::new());
        let relay = Self {
            drained: Arc::clone(&drained),
            hold: Some(hold),
        };
        thread::spawn(move || {
            let mut buffer = [0; 1 << 14];
            while let Ok(length @ 1..) = from.read(&mut buffer) {
                // Neither a full disk nor a listener that has left is the speaker's fault.
                let _ = record(&buffer[..length]);
                let _ = to.write_all(&buffer[..length]);
            }
            drained.get_or_init(Instant::now);
            let _ = released.recv();
        });
        relay
    }

    fn pass_end(&mut self) {
        self.hold = None;
    }
}

/// Both sides' lines in the order they came, each after its speaker's mark.
struct Transcript {
    file: File,
    /// The mark of the last line, if that has not ended.
    open_line: Option<&'static str>,
    /// When the interactor last spoke after the solution had.
    last_reply: Option<Instant>,
    is_reply_due: bool,
}

impl Transcript {
    fn add(&mut self, mark: &'static str, bytes: &[u8]) -> io::Result<()> {
        if mark == REPLY && self.is_reply_due {
            self.last_reply = Some(Instant::now());
        }
        self.is_reply_due = mark != REPLY;
        let mut text = Vec::new();
        if self.open_line.take_if(|open| *open != mark).is_some() {
            text.push(b'\n');
        }
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.open_line.is_none() {
                text.extend_from_slice(mark.as_bytes());
            }
            text.extend_from_slice(line);
            self.open_line = (!line.ends_with(b"\n")).then_some(mark);
        }
        self.file.write_all(&text)
    }
}

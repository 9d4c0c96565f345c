//! Preparing while `listen` waits.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use anstream::{eprintln, println};
use anyhow::{Result, ensure};
use runner::{Call, Ending, Limits, MB, Runner};

use super::{Precedence, READY};
use crate::workspace::Workspace;

/// How long after one of the user's commands the work is taken up again.
const QUIET: Duration = Duration::from_secs(2);

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(3600),
    memory: u64::MAX,
    stack: 8 * MB,
    output: 64 * MB,
};

/// Prepares `workspace`. The result is to be told when problems have arrived.
pub fn in_background(workspace: Workspace) -> Sender<()> {
    let (sender, arrivals) = mpsc::channel();
    thread::spawn(move || {
        match prepare(&workspace) {
            Ok(()) => println!("{READY}"),
            Err(error) => eprintln!("warning: cannot prepare for the round: {error:#}"),
        }
        // A scratch workspace shares every build but that of a library among the members.
        if arrivals.recv().is_ok() {
            thread::sleep(QUIET);
            let _ = prepare(&workspace);
        }
    });
    sender
}

/// Runs `prepare`, which is ended and begun again whenever the user's own command comes along.
fn prepare(workspace: &Workspace) -> Result<()> {
    let xtask = Call::new(runner::own_executable()?).args(["prepare", "--idly"]);
    let xtask = xtask.in_folder(&workspace.root);
    let is_in_the_way = || Precedence::is_taken(workspace);
    loop {
        if !is_in_the_way()
            && let Some(run) = Runner::start()?.run_unless(&xtask, LIMITS, is_in_the_way)?
        {
            let why = run.stderr.trim().trim_start_matches("error: ");
            ensure!(run.ending == Ending::Success, "{why}");
            return Ok(());
        }
        thread::sleep(QUIET);
    }
}

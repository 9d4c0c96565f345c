//! Opening new problems with the command in `open` under `[workspace.metadata.judge]`.

use std::io::{self, ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use toml_edit::Item;

use super::companion::Batch;
use crate::show;
use crate::workspace::Workspace;

/// How long a command has to hand a file to its editor, before the next file is sent.
const HANDOVER: Duration = Duration::from_secs(3);

pub struct Editor {
    command: Vec<String>,
    /// The contest that is arriving: its batch, how many problems came, and the first one's file.
    arriving: (Batch, usize, Option<PathBuf>),
}

impl Editor {
    /// A setting that cannot be read only gets a warning, since it must not cost a problem.
    pub fn of(workspace: &Workspace) -> Self {
        let command = workspace.setting("open").map_or(Some(Vec::new()), words);
        let fault = r#"[workspace.metadata.judge]: `open` must be a list such as ["code", "-r"]"#;
        show::warn(command.is_none().then_some(fault));
        Self {
            command: command.unwrap_or_default(),
            arriving: Default::default(),
        }
    }

    /// Opens one problem's `file`. An editor in this terminal keeps it for as long as it likes.
    pub fn open_alone(&self, file: &Path) {
        let is_here = io::stdin().is_terminal();
        self.open(file, if is_here { Duration::MAX } else { HANDOVER });
    }

    /// Opens the `file` of a problem that came in `batch`, and after its last, the first one again.
    pub fn open_next(&mut self, batch: Batch, file: Option<PathBuf>) {
        if self.arriving.0 != batch || self.arriving.1 >= batch.size {
            self.arriving = (batch, 0, None);
        }
        file.iter().for_each(|it| self.open(it, HANDOVER));
        self.arriving.1 += 1;
        match &self.arriving {
            (batch, count, Some(first)) if *count == batch.size => self.open(first, HANDOVER),
            (.., Some(_)) => {}
            (.., None) => self.arriving.2 = file,
        }
    }

    fn open(&self, file: &Path, patience: Duration) {
        if let [program, args @ ..] = &self.command[..]
            && let Err(error) = launch(program, args, file, patience)
        {
            show::warn([format!("cannot open {}: {error:#}", show::path(file))]);
        }
    }
}

fn words(setting: &Item) -> Option<Vec<String>> {
    match setting.as_array() {
        Some(words) => words.iter().map(|it| it.as_str().map(Into::into)).collect(),
        None => Some(vec![setting.as_str()?.into()]),
    }
}

fn launch(program: &str, args: &[String], file: &Path, patience: Duration) -> Result<()> {
    let start = |program: &str| Command::new(program).args(args).arg(file).spawn();
    let child = match start(program) {
        // There, `code` is the script `code.cmd`.
        Err(it) if cfg!(windows) && it.kind() == ErrorKind::NotFound => {
            start(&format!("{program}.cmd"))
        }
        child => child,
    };
    let mut child = child.with_context(|| format!("cannot run {program}"))?;
    let started = Instant::now();
    while started.elapsed() < patience {
        if let Some(status) = child.try_wait()? {
            ensure!(status.success(), "{program} ended with {status}");
            break;
        }
        thread::sleep(Duration::from_millis(20));
    }
    Ok(())
}

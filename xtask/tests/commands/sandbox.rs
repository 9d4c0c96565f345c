//! A throwaway workspace to run xtask in.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use cargo_metadata::MetadataCommand;
use itertools::Itertools;
use serde_json::Value;
use tempfile::TempDir;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(300);

/// Measurements and other details that differ between runs or platforms.
const UNSTABLE: [(&str, &str); 13] = [
    (r"  \(\d+ ms on the clock\)", ""),
    (r"longest \d+ ms", "longest [time]"),
    (
        r"(?m)^[-\d]{10} [:\d]{8}(.*%) +\d+ ms",
        "[date and time]    $1   [time]",
    ),
    (r" +\d+ / (\d+) ms", " [time] / $1 ms"),
    (r" +\d+\.\d / (\d+) MB", " [memory] / $1 MB"),
    (r"( +\d+\.\d\d){2}( +-) +[+-]\d+", " [times]$2 [memory]"),
    // What the generator stub draws may change with the standard library.
    (r"(input:\n  1\n  )\d\n", "$1[digit]\n"),
    (r"(?m)^ +(Blocking|Locking) .*\n", ""),
    (r"rustc 1\.\d+\.\d+", "rustc [version]"),
    (
        r": ([^:\n]* \(os error 2\)|program not found)",
        ": [not found]",
    ),
    (r"thread 'main' \(\d+\)", "thread 'main'"),
    (r"(worst .*)\(seed \d+\)", "$1(seed [worst])"),
    (r"(\w)\\(\w\w)", "$1/$2"),
];

pub struct Sandbox(TempDir);

/// What a command printed, standard error included, and its exit status.
pub struct Seen {
    pub status: i32,
    pub text: String,
    command: String,
}

impl Sandbox {
    pub fn empty() -> Self {
        // As users name their folders.
        Self(TempDir::with_prefix("내 대회 é").unwrap())
    }

    pub fn with_root(manifest: &str) -> Self {
        let sandbox = Self::empty();
        sandbox.write("Cargo.toml", manifest);
        sandbox
    }

    /// A workspace of all that is in `crates/`.
    pub fn new() -> Self {
        Self::with_root("[workspace]\nmembers = [\"crates/*\"]\nresolver = \"2\"\n")
    }

    /// Adds a package, with `judge` as its metadata.
    pub fn problem(&self, name: &str, judge: &str, main: &str) -> &Self {
        let manifest = format!(
            "[package]\nname = \"{name}\"\nedition = \"2021\"\n[package.metadata.judge]\n{judge}"
        );
        self.write(&format!("crates/{name}/Cargo.toml"), &manifest);
        self.write(&format!("crates/{name}/src/main.rs"), main)
    }

    /// Adds `testdata/PATH.in` and `.out`.
    pub fn case(&self, path: &str, input: &str, output: &str) -> &Self {
        self.write(&format!("testdata/{path}.in"), input);
        self.write(&format!("testdata/{path}.out"), output)
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, text: &str) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Each package's name and judge metadata, as Cargo reads them.
    pub fn problems(&self) -> BTreeMap<String, Value> {
        let mut command = MetadataCommand::new();
        let metadata = command.current_dir(self.0.path()).no_deps().exec().unwrap();
        let packages = metadata.packages.into_iter();
        packages
            .map(|it| (it.name.to_string(), it.metadata["judge"].clone()))
            .collect()
    }

    pub fn judge_metadata(&self, name: &str) -> Value {
        self.problems().remove(name).unwrap()
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command.env("CARGO_TARGET_DIR", self.path("target"));
        // The fixtures are tiny, so optimising them would only slow the tests.
        command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0");
        command.env("CARGO_TERM_COLOR", "never");
        // As under `cargo xtask`, even where Cargo does not run the tests.
        command.env("CARGO_PKG_NAME", "xtask");
        command.env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn xtask_command(&self) -> Command {
        self.command(env!("CARGO_BIN_EXE_xtask"))
    }

    /// Runs `cargo xtask` with arguments that hold no spaces.
    pub fn xtask(&self, arguments: &str) -> Seen {
        self.see(self.xtask_command().args(arguments.split(' ')))
    }

    /// As [`Self::xtask`], in a folder of the sandbox.
    pub fn xtask_in(&self, folder: &str, arguments: &str) -> Seen {
        let mut command = self.xtask_command();
        self.see(
            command
                .current_dir(self.path(folder))
                .args(arguments.split(' ')),
        )
    }

    /// Starts a command that goes on until it is stopped.
    pub fn start(&self, arguments: &str) -> Running {
        Running::start(self.xtask_command().args(arguments.split(' ')))
    }

    pub fn see(&self, command: &mut Command) -> Seen {
        let log = tempfile::NamedTempFile::new().unwrap();
        let stream = || log.as_file().try_clone().unwrap();
        let status = command.stdout(stream()).stderr(stream()).status().unwrap();
        let arguments: Vec<_> = command.get_args().map(|a| a.to_string_lossy()).collect();
        Seen {
            status: status.code().unwrap(),
            text: fs::read_to_string(log.path()).unwrap(),
            command: arguments.join(" "),
        }
    }
}

/// A command that is killed when this is dropped.
pub struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub fn start(command: &mut Command) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        command.stdout(writer.try_clone().unwrap()).stderr(writer);
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = BufReader::new(reader).lines().map_while(Result::ok);
            lines.try_for_each(|line| sender.send(line))
        });
        Self {
            child: command.spawn().unwrap(),
            lines,
        }
    }

    /// What it prints next, up to the end of the first line that holds `words`.
    #[track_caller]
    pub fn until(&self, words: &str) -> String {
        let mut text = String::new();
        while !text.contains(words) {
            match self.lines.recv_timeout(PATIENCE) {
                Ok(line) => text += &(line + "\n"),
                Err(error) => panic!("no `{words}` in {text}: {error}"),
            }
        }
        text
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Seen {
    #[track_caller]
    pub fn expect(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}", self.text);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.text.contains(words), "no `{words}` in {}", self.text);
        self
    }

    /// Each verdict with its case, such as `AC sample-01`.
    pub fn verdicts(&self) -> Vec<String> {
        let lines = self.text.lines().filter_map(|line| line.strip_prefix("  "));
        let verdicts = lines.filter(|line| !line.starts_with(' '));
        verdicts
            .map(|line| line.split_whitespace().take(2).join(" "))
            .collect()
    }

    /// The rest of the first line that starts with `label`.
    #[track_caller]
    pub fn after(&self, label: &str) -> &str {
        let mut lines = self.text.lines();
        let rest = lines.find_map(|line| line.strip_prefix(label));
        rest.unwrap_or_else(|| panic!("no `{label}` in {}", self.text))
            .trim()
    }
}

/// Compares what the user saw of these commands with the snapshot `name`.
pub fn snapshot(name: &str, commands: impl IntoIterator<Item = Seen>) {
    let shown = commands.into_iter().map(|seen| {
        let Seen {
            command,
            text,
            status,
        } = seen;
        format!("$ cargo xtask {command}\n{text}[exit status {status}]\n")
    });
    insta::with_settings!({ filters => UNSTABLE, prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, shown.collect::<Vec<_>>().join("\n"));
    });
}

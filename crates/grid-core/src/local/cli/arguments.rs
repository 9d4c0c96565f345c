//! What the command line asks for.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub enum Request {
    Help,
    Solve(Arguments),
}

#[derive(Default)]
pub struct Arguments {
    /// `None` is standard input.
    pub file: Option<PathBuf>,
    pub show: bool,
    pub steps: bool,
    pub svg: Option<PathBuf>,
}

/// Which options a program has.
#[derive(Clone, Copy, PartialEq)]
pub enum Options {
    HelpOnly,
    Pictures,
}

pub fn parse(
    mut words: impl Iterator<Item = OsString>,
    options: Options,
) -> Result<Request, String> {
    let mut arguments = Arguments::default();
    let mut options_ended = false;
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        match &*text {
            _ if options_ended || !text.starts_with('-') || text == "-" => {
                if arguments.file.replace(PathBuf::from(&word)).is_some() {
                    return Err(format!("expected one file, found a second, `{text}`"));
                }
            }
            "--" => options_ended = true,
            "-h" | "--help" => return Ok(Request::Help),
            _ if options == Options::HelpOnly => return Err(format!("unknown option `{text}`")),
            "--show" => arguments.show = true,
            "--steps" => arguments.steps = true,
            "--svg" => {
                let is_option = |word: &OsString| word.to_string_lossy().starts_with('-');
                arguments.set_svg(words.next().filter(|word| !is_option(word)))?;
            }
            _ => match word.to_str().and_then(|word| word.strip_prefix("--svg=")) {
                Some(path) => arguments.set_svg(Some(path.into()))?,
                None => return Err(format!("unknown option `{text}`")),
            },
        }
    }
    arguments.file = arguments.file.filter(|path| path.as_os_str() != "-");
    arguments.protect_files()?;
    Ok(Request::Solve(arguments))
}

impl Arguments {
    pub fn wants_pictures(&self) -> bool {
        self.show || self.steps || self.svg.is_some()
    }

    fn set_svg(&mut self, path: Option<OsString>) -> Result<(), String> {
        let path = path
            .filter(|path| !path.is_empty())
            .ok_or("`--svg` needs the name of a file to write")?;
        match self.svg.replace(path.into()) {
            Some(_) => Err("`--svg` is given twice".into()),
            None => Ok(()),
        }
    }

    /// It is easy to forget OUT and write `--svg FILE`, which must not cost anyone their input.
    fn protect_files(&self) -> Result<(), String> {
        let Some(svg) = &self.svg else {
            return Ok(());
        };
        let has_content = svg
            .metadata()
            .is_ok_and(|found| found.is_file() && found.len() > 0);
        let real = |path: &Path| path.canonicalize().ok();
        let reason = match self.file.as_deref() {
            _ if !has_content => return Ok(()),
            Some(file) if real(file) == real(svg) => "is the input",
            _ if !is_svg(svg) => "is not an SVG",
            _ => return Ok(()),
        };
        Err(format!(
            "`--svg` would overwrite `{}`, which {reason}",
            svg.display()
        ))
    }
}

/// Whether a file is an SVG by its name, or else by its first bytes.
fn is_svg(path: &Path) -> bool {
    let mut start = [0; 4];
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("svg"))
        || File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok()
            && &start == b"<svg"
}

pub fn help(name: &str, about: &str, options: Options) -> String {
    let (usage, list) = match options {
        Options::HelpOnly => ("[FILE]", "  -h, --help  Print this help"),
        Options::Pictures => (
            "[OPTIONS] [FILE]",
            "      --show     After the answer, draw the route, or how far the search got
      --steps    After the answer, draw a frame for each step of the search
      --svg OUT  Write a picture of the search and the route to the file OUT
  -h, --help     Print this help

Drawings are in colour only on a terminal, and never if NO_COLOR is set.",
        ),
    };
    format!(
        "{}

Usage: {name} {usage}

Reads FILE, or standard input if FILE is missing or `-`.
Bad input is reported with its line and column, and gives exit status 2.

Options:
{list}
",
        about.trim_end()
    )
}

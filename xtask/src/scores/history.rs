//! Past runs on the disk: a file for each, to which every case adds a line as it ends.
//!
//! No file is ever rewritten or shared, so neither Ctrl-C nor a second run can spoil one.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::{cases, judge, show};

/// How one run did on one case.
#[derive(Clone)]
pub struct Entry {
    /// The SHA-1 of the input's contents.
    pub input: String,
    /// `None` unless it was accepted.
    pub score: Option<f64>,
    pub cpu: Duration,
    pub case: String,
}

pub struct Record {
    /// Its file's stem: when it started, and the process's id.
    pub name: String,
    /// How many cases it was to run.
    pub planned: usize,
    pub comment: String,
    pub entries: Vec<Entry>,
}

/// The file of a run that is under way.
pub struct Log {
    pub name: String,
    file: File,
}

pub fn digest(input: &Path) -> Result<String> {
    Ok(sha1_smol::Sha1::from(judge::read(input)?)
        .digest()
        .to_string())
}

impl Log {
    pub fn start(folder: &Path, planned: usize, comment: &str) -> Result<Self> {
        let now = humantime::format_rfc3339_micros(SystemTime::now()).to_string();
        // Windows allows no colon in a name.
        let name = format!("{}-{}", now.replace(':', "-"), std::process::id());
        let path = folder.join(format!("{name}.tsv"));
        let file = fs::create_dir_all(folder).and_then(|()| File::create_new(&path));
        let file = file.with_context(|| format!("cannot write {}", show::path(&path)))?;
        let log = Self { name, file };
        log.write(format!("{planned}\t{}\n", show::printable(comment)))?;
        Ok(log)
    }

    pub fn add(&self, entry: &Entry) -> Result<()> {
        let score = entry.score.map_or("-".into(), |it| it.to_string());
        let (millis, case) = (
            entry.cpu.as_micros().div_ceil(1000),
            show::printable(&entry.case),
        );
        self.write(format!("{}\t{score}\t{millis}\t{case}\n", entry.input))
    }

    fn write(&self, line: String) -> Result<()> {
        (&self.file)
            .write_all(line.as_bytes())
            .context("cannot save the scores")
    }
}

/// Every run in `folder`, the oldest first. A line that was cut short is left out.
pub fn read(folder: &Path) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for file in cases::files_in(folder)? {
        let text = String::from_utf8_lossy(&judge::read(&file)?).into_owned();
        let mut lines = text.rsplit_once('\n').unwrap_or_default().0.lines();
        let (planned, comment) = lines
            .next()
            .and_then(|it| it.split_once('\t'))
            .unwrap_or_default();
        if let (Ok(planned), Some(name)) = (planned.parse(), file.file_stem()) {
            records.push(Record {
                name: name.to_string_lossy().into(),
                planned,
                comment: comment.into(),
                entries: lines.filter_map(entry).collect(),
            });
        }
    }
    Ok(records)
}

fn entry(line: &str) -> Option<Entry> {
    let (input, score, millis, case) = line.splitn(4, '\t').collect_tuple()?;
    Some(Entry {
        input: input.into(),
        score: score.parse().ok(),
        cpu: Duration::from_millis(millis.parse().ok()?),
        case: case.into(),
    })
}

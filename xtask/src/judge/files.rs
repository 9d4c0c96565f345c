//! Running a program on one input, which it may want in a named file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::{Judgement, Verdict, read};
use crate::metadata::NamedFiles;
use crate::runner::{Limits, Program, Runner};

/// Whether a program must use the named files.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It must, as on a judge, where one that ignores `input-file` reads nothing.
    Solution,
    /// It may use the standard streams instead.
    Reference,
}

/// Runs `program`; with named files, in a scratch folder that holds its input. The output file,
/// if it writes one, takes the place of its standard output.
pub fn run(
    runner: &mut Runner,
    (mut program, limits): (Program, Limits),
    input: &Path,
    files: &NamedFiles,
    role: Role,
) -> Result<Judgement> {
    let folder = files
        .are_used()
        .then(|| runner.scratch_folder())
        .transpose()?;
    let mut output_file = None;
    if let Some(folder) = &folder {
        program = program.in_folder(folder.path());
        if let Some(name) = &files.input {
            fs::write(folder.path().join(name.as_str()), read(input)?)
                .with_context(|| format!("cannot write the input file {name}"))?;
        }
        if let Some(name) = &files.output {
            let file = folder.path().join(name.as_str());
            program = program.writing(&file);
            output_file = Some((name, file));
        }
    }
    let stdin = (role == Role::Reference || files.input.is_none()).then_some(input);
    let mut judgement = Judgement::open(runner.run(&program, stdin, limits)?);
    let mut failure = Verdict::of_ending(&judgement.run, limits);
    match output_file {
        Some((_, file)) if file.is_file() => fs::rename(file, &judgement.run.output)?,
        Some((name, _)) if role == Role::Solution => {
            let why = format!("it wrote no {name}, and standard output does not count");
            failure.get_or_insert((Verdict::WrongAnswer, why));
        }
        _ => {}
    }
    if let Some((verdict, why)) = failure {
        judgement.give(verdict, why);
    }
    Ok(judgement)
}

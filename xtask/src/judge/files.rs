//! Running a program on one input, which it may want in a named file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use runner::{Call, Limits, Runner};

use super::{Judgement, Ruling, Verdict, ending, read};
use crate::problem::NamedFiles;

/// What a program is judged as.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It must use the named files, as on a judge, where standard input is then empty.
    Solution,
    /// It may use the standard streams instead, and has looser limits.
    Reference,
}

/// Runs `program`; with named files, in a scratch folder that holds its input. The output file,
/// if it writes one, takes the place of its standard output.
pub fn run(
    runner: &mut Runner,
    (mut program, limits): (Call, Limits),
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
                .with_context(|| format!("cannot write the input file {}", name.as_str()))?;
        }
        if let Some(name) = &files.output {
            let file = folder.path().join(name.as_str());
            program = program.writing(&file);
            output_file = Some((name.as_str(), file));
        }
    }
    let stdin = (role == Role::Reference || files.input.is_none()).then_some(input);
    let run = runner.run(&program, stdin, limits)?;
    let mut failure = ending::ruling(&run, limits);
    match output_file {
        Some((_, file)) if file.is_file() => fs::rename(file, &*run.output)?,
        Some((name, _)) if role == Role::Solution => {
            let why = format!("it wrote no {name}, and standard output does not count");
            failure.get_or_insert(Ruling::new(Verdict::WrongAnswer, why));
        }
        _ => {}
    }
    Ok(Judgement {
        ruling: failure.unwrap_or_default(),
        run,
        dialogue: None,
    })
}

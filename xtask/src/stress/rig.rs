//! The three programs of a stress test, and one input's way through them.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cargo_metadata::Package;
use tempfile::TempPath;

use crate::judge::{Case, Judge, Judgement, Verdict};
use crate::runner::{Limits, Program};
use crate::subject::Subject;
use crate::workspace::Workspace;
use crate::{compile, show};

/// How large an input the generator is asked for. Displays as the generator's argument.
#[derive(Clone, Copy)]
pub enum Size {
    Of(u32),
    /// The judge's bounds.
    Max,
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Of(size) => size.fmt(f),
            Self::Max => f.write_str("max"),
        }
    }
}

/// The generator's arguments, which fix an input.
#[derive(Clone, Copy)]
pub struct Draw {
    pub seed: u64,
    pub size: Size,
}

impl Draw {
    pub fn new(seed: u64, size: u32) -> Self {
        let size = Size::Of(size);
        Self { seed, size }
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seed {}, size {}", self.seed, self.size)
    }
}

/// One generated input and how the solution fared on it.
pub struct Trial {
    pub draw: Draw,
    pub input: TempPath,
    /// The reference's answer, if the rig has a reference.
    pub expected: Option<TempPath>,
    pub judgement: Judgement,
}

/// A helper ran out of time or memory, as a plain solver may on a larger input.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct TooHard(String);

pub struct Rig {
    judge: Judge,
    solution: PathBuf,
    generator: Helper,
    reference: Option<Helper>,
}

impl Rig {
    /// Builds the solution and the generator.
    pub fn build(workspace: &Workspace, subject: Subject) -> Result<Self> {
        let package = subject.package;
        Ok(Self {
            solution: compile::release(workspace, subject)?,
            generator: Helper::build(workspace, package, "generator")?,
            reference: None,
            judge: Judge::new(workspace, package)?,
        })
    }

    /// From now on, trials compare answers.
    pub fn build_reference(&mut self, workspace: &Workspace, package: &Package) -> Result<()> {
        self.reference = Some(Helper::build(workspace, package, "reference")?);
        Ok(())
    }

    pub fn limits(&self) -> Limits {
        self.judge.limits()
    }

    pub fn trial(&mut self, draw: Draw) -> Result<Trial> {
        let input = self.generator.output(&mut self.judge, draw, None)?;
        let reference = self.reference.as_ref();
        let expected = reference.map(|it| it.output(&mut self.judge, draw, Some(&input)));
        let expected = expected.transpose()?;
        let case = Case {
            name: draw.to_string(),
            input: input.to_path_buf(),
            expected: expected.as_deref().map(Path::to_path_buf),
        };
        Ok(Trial {
            judgement: self.judge.judge(&self.solution, &case)?,
            draw,
            input,
            expected,
        })
    }
}

/// A generator or a reference program.
struct Helper {
    executable: PathBuf,
    source: PathBuf,
}

impl Helper {
    /// Builds the example `PACKAGE-ROLE`; the examples of a workspace share one namespace.
    fn build(workspace: &Workspace, package: &Package, role: &str) -> Result<Self> {
        let name = format!("{}-{role}", package.name);
        let mut examples = Subject::all_of(package).filter(|it| it.target.is_example());
        let example = examples
            .find(|it| it.target.name == name)
            .with_context(|| {
                let file = package.manifest_path.with_file_name("examples");
                let file = file.join(format!("{name}.rs"));
                format!(
                    "{} has no {role}; write one in {}",
                    package.name,
                    show::path(file.as_ref())
                )
            })?;
        Ok(Self {
            executable: compile::release(workspace, example)?,
            source: example.target.src_path.clone().into(),
        })
    }

    /// What it prints for `input` or, without one, for the arguments `draw`.
    fn output(&self, judge: &mut Judge, draw: Draw, input: Option<&Path>) -> Result<TempPath> {
        let mut program = Program::new(&self.executable);
        if input.is_none() {
            program = program.args([draw.seed.to_string(), draw.size.to_string()]);
        }
        let run = judge.run_helper(&program, input)?;
        let Some((verdict, why)) = Verdict::of_failed(&run, judge.helper_limits()) else {
            return Ok(run.output);
        };
        let message = format!("{} failed at {draw}: {why}", show::path(&self.source));
        match (verdict, input) {
            (Verdict::TimeLimit | Verdict::MemoryLimit, _) => bail!(TooHard(message)),
            (_, Some(input)) => bail!("{message}\n{}", show::file("input", input)?),
            (_, None) => bail!(message),
        }
    }
}

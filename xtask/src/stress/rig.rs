//! The three programs of a stress test, and one input's way through them.

use std::fmt;
use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::{Result, bail};
use tempfile::TempPath;

use crate::compile::{self, Executable};
use crate::judge::{Case, Judge, Judgement, Verdict};
use crate::runner::{Limits, Program, Run};
use crate::show;
use crate::subject::Subject;
use crate::workspace::Workspace;

/// What `todo!` says, as in the reference that `new` writes.
const UNWRITTEN: &str = "\nnot yet implemented";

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

/// What a stress test looks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    WrongAnswers,
    BrokenLimits,
}

pub struct Rig {
    judge: Judge,
    aim: Aim,
    solution: Executable,
    generator: Helper,
    reference: Option<Helper>,
}

impl Rig {
    /// Builds the solution and the helpers that `aim` needs.
    pub fn build(workspace: &Workspace, subject: Subject, aim: Aim) -> Result<Self> {
        let solution = compile::release(workspace, subject)?;
        let generator = Helper::build(workspace, subject.own_helper("generator")?)?;
        let judge = Judge::new(workspace, subject.package)?;
        let reference = match subject.own_helper("reference") {
            _ if aim == Aim::BrokenLimits || judge.is_interactive() => None,
            Err(_) if judge.has_checker() => None,
            reference => Some(Helper::build(workspace, reference?)?),
        };
        Ok(Self {
            judge,
            aim,
            solution,
            generator,
            reference,
        })
    }

    pub fn limits(&self) -> Limits {
        self.judge.limits()
    }

    /// Who vouches for the answers, as the start of a sentence that ends in `on 5 inputs`.
    pub fn approval(&self) -> &'static str {
        if self.judge.is_interactive() {
            "the interactor accepts the solution"
        } else if self.reference.is_none() {
            "the checker accepts the solution"
        } else {
            "the solution and the reference agree"
        }
    }

    pub fn trial(&mut self, draw: Draw) -> Result<Trial> {
        let arguments = [draw.seed.to_string(), draw.size.to_string()];
        let generator = Program::new(&*self.generator.executable).args(arguments);
        let run = self.judge.run_helper(&generator, None)?;
        let input = self.generator.output(run, &self.judge, draw, None)?;
        let expected = self.answer(draw, &input)?;

        let case = Case::unnamed(&input, expected.as_deref());
        let judgement = match self.aim {
            Aim::WrongAnswers => self.judge.judge(&self.solution, &case),
            Aim::BrokenLimits => self.judge.measure(&self.solution, &case),
        };
        let judgement = match judgement.and_then(Judgement::unless_jury_failed) {
            Ok(judgement) => judgement,
            Err(why) => bail!("at {draw}, {why:#}\n{}", show::file("input", &input)?),
        };
        if let Some(expected) = &expected
            && judgement.verdict != Verdict::Accepted
            && let Some(why) = self.judge.objection(&input, expected, expected)?
        {
            bail!(
                "the checker rejects the reference's own output at {draw}, so one of them is wrong \
                 and no case was saved\n{why}\n{}\n{}",
                show::file("input", &input)?,
                show::file("reference's answer", expected)?
            );
        }
        Ok(Trial {
            draw,
            input,
            expected,
            judgement,
        })
    }

    /// The reference's answer, if there is a reference.
    fn answer(&mut self, draw: Draw, input: &Path) -> Result<Option<TempPath>> {
        let Some(reference) = &self.reference else {
            return Ok(None);
        };
        let run = self.judge.run_reference(&reference.executable, input)?.run;
        if self.judge.has_checker() && run.stderr.contains(UNWRITTEN) {
            eprintln!(
                "note: {} is not written yet, so the checker judges alone",
                show::path(&reference.source)
            );
            self.reference = None;
            return Ok(None);
        }
        reference
            .output(run, &self.judge, draw, Some(input))
            .map(Some)
    }
}

/// A generator or a reference program.
struct Helper {
    executable: Executable,
    source: PathBuf,
}

impl Helper {
    fn build(workspace: &Workspace, example: Subject) -> Result<Self> {
        Ok(Self {
            executable: compile::release(workspace, example)?,
            source: example.target.src_path.clone().into(),
        })
    }

    /// What it printed in `run`, which must have ended well.
    fn output(
        &self,
        run: Run,
        judge: &Judge,
        draw: Draw,
        input: Option<&Path>,
    ) -> Result<TempPath> {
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

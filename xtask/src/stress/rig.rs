//! The three programs of a stress test, and one input's way through them.

use std::fmt;
use std::path::Path;

use anstream::eprintln;
use anyhow::{Result, anyhow, bail};
use tempfile::TempPath;

use crate::compile::{self, Executable, Profile};
use crate::helper::Helper;
use crate::judge::{Case, Judge, Judgement, Verdict};
use crate::metadata::{CommandLine, Metadata};
use crate::runner::{Limits, Run};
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
    /// Builds the solution in `profile`, and the helpers that `aim` needs.
    pub fn build(
        workspace: &Workspace,
        subject: Subject,
        aim: Aim,
        profile: Profile,
    ) -> Result<Self> {
        let solution = compile::build(workspace, subject, profile)?;
        let metadata = Metadata::of(subject.package)?;
        let build = |role, named: Option<CommandLine>, profile| {
            let helper = match named {
                Some(line) => Helper::find(workspace, subject.package, line, profile)?,
                None => Helper::build(workspace, subject.own_helper(role)?, profile)?,
            };
            helper
                .absence(role)
                .map_or(Ok(helper), |why| Err(anyhow!(why)))
        };
        let generator = build("generator", metadata.generator()?, Profile::Release)?;
        let mut judge = Judge::new(workspace, subject)?;
        if profile == Profile::Checked {
            judge.debug();
        }
        let reference = match metadata.reference()? {
            _ if aim == Aim::BrokenLimits || judge.is_interactive() => None,
            None if judge.has_checker() && subject.own_helper("reference").is_err() => None,
            // Unchecked, it would overflow just as the solution does, and agree with it.
            named => Some(build("reference", named, Profile::Checked)?),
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
        let generator = self.generator.command().args(arguments);
        let run = self.judge.run_helper(&generator, None)?;
        let input = output_of(&self.generator, run, &self.judge, draw, None)?;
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
        let run = self.judge.run_reference(reference.command(), input)?.run;
        if self.judge.has_checker() && run.stderr.contains(UNWRITTEN) {
            eprintln!(
                "note: {} is not written yet, so the checker judges alone",
                show::path(&reference.source)
            );
            self.reference = None;
            return Ok(None);
        }
        output_of(reference, run, &self.judge, draw, Some(input)).map(Some)
    }
}

/// What a generator or a reference printed in `run`, which must have ended well.
fn output_of(
    helper: &Helper,
    run: Run,
    judge: &Judge,
    draw: Draw,
    input: Option<&Path>,
) -> Result<TempPath> {
    let Some((verdict, why)) = Verdict::of_failed(&run, judge.helper_limits()) else {
        return Ok(run.output);
    };
    let message = format!("{} failed at {draw}: {why}", show::path(&helper.source));
    match (verdict, input) {
        (Verdict::TimeLimit | Verdict::MemoryLimit, _) => bail!(TooHard(message)),
        (_, Some(input)) => bail!("{message}\n{}", show::file("input", input)?),
        (_, None) => bail!(message),
    }
}

//! The three programs of a stress test, and one input's way through them.

use std::fmt;
use std::path::Path;

use anyhow::{Result, bail};
use runner::{Call, Limits, Run, Runner, ScratchFile};

use crate::compile::{self, Built, Executable, Profile};
use crate::judge::{self, Judge, Judgement, Role, Verdict};
use crate::new::skeleton;
use crate::problem::{Case, Problem};
use crate::show;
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
    pub input: ScratchFile,
    /// The reference's answer, if the rig has a reference.
    pub expected: Option<ScratchFile>,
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

pub struct Rig<'a> {
    judge: Judge<'a>,
    runner: Runner,
    aim: Aim,
    solution: Executable,
    generator: Built,
    reference: Option<Built>,
}

impl<'a> Rig<'a> {
    /// Builds the solution in `profile`, and the helpers that `aim` needs.
    pub fn build(
        workspace: &'a Workspace,
        problem: &'a Problem,
        aim: Aim,
        profile: Profile,
    ) -> Result<Self> {
        let build = |helper, profile| Built::required(workspace, problem, helper, profile);
        let is_unneeded =
            aim == Aim::BrokenLimits || problem.interactor.is_some() || problem.scoring.is_some();
        let is_optional = problem.checker().is_some() && problem.reference.is_missing();
        skeleton::offer(problem);
        Ok(Self {
            solution: compile::solution(workspace, problem, profile)?,
            generator: build(&problem.generator, Profile::Release)?,
            // Unchecked, it would overflow just as the solution does, and agree with it.
            reference: (!is_unneeded && !is_optional)
                .then(|| build(&problem.reference, Profile::Checked))
                .transpose()?,
            judge: Judge::new(workspace, problem, profile)?,
            runner: Runner::start()?,
            aim,
        })
    }

    pub fn limits(&self) -> Limits {
        self.judge.limits(&Case::default())
    }

    /// Who vouches for the answers, as the start of a sentence that ends in `on 5 inputs`.
    pub fn approval(&self) -> &'static str {
        if self.judge.problem.interactor.is_some() {
            "the interactor accepts the solution"
        } else if self.reference.is_none() {
            "the checker accepts the solution"
        } else {
            "the solution and the reference agree"
        }
    }

    pub fn trial(&mut self, draw: Draw) -> Result<Trial> {
        let arguments = [draw.seed.to_string(), draw.size.to_string()];
        let generator = self.generator.call()?.args(arguments);
        let run = self.runner.run(&generator, None, self.generator.limits)?;
        let input = output_of(&self.generator, run, draw, None)?;
        let expected = self.answer(draw, &input)?;

        let case = Case::unnamed(&input, expected.as_deref());
        let (judge, runner, solution) = (&self.judge, &mut self.runner, &*self.solution);
        let judgement = match self.aim {
            Aim::WrongAnswers => judge.judge(runner, solution, Role::Solution, &case),
            Aim::BrokenLimits => judge.measure(runner, Call::new(solution), Role::Solution, &case),
        };
        let judgement = match judgement.and_then(Judgement::unless_jury_failed) {
            Ok(judgement) => judgement,
            Err(why) => bail!("at {draw}, {why:#}\n{}", show::file("input", &input)?),
        };
        if let Some(expected) = &expected
            && !judgement.ruling.is_accepted()
            && let Some(why) = judge.check(runner, &case, expected)?.objection()?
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
    fn answer(&mut self, draw: Draw, input: &Path) -> Result<Option<ScratchFile>> {
        let Some(reference) = &self.reference else {
            return Ok(None);
        };
        let (judge, runner) = (&self.judge, &mut self.runner);
        let (call, case) = (reference.call()?, Case::unnamed(input, None));
        let run = judge.measure(runner, call, Role::Reference, &case)?.run;
        if judge.problem.checker().is_some() && run.stderr.contains(UNWRITTEN) {
            let source = show::path(&reference.helper.source);
            eprintln!("note: {source} is not written yet, so the checker judges alone");
            self.reference = None;
            return Ok(None);
        }
        output_of(reference, run, draw, Some(input)).map(Some)
    }
}

/// What a generator or a reference printed in `run`, which must have ended well.
fn output_of(built: &Built, run: Run, draw: Draw, input: Option<&Path>) -> Result<ScratchFile> {
    let Some(ruling) = judge::failure(&run, built.limits) else {
        return Ok(run.output);
    };
    let source = show::path(&built.helper.source);
    let message = format!("{source} failed at {draw}: {}", ruling.explanation);
    match (ruling.verdict, input) {
        (Verdict::TimeLimit | Verdict::MemoryLimit, _) => bail!(TooHard(message)),
        (_, Some(input)) => bail!("{message}\n{}", show::file("input", input)?),
        (_, None) => bail!(message),
    }
}

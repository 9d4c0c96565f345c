//! Giving a verdict on one run of a solution.

mod cases;
mod compare;
mod files;
mod judgement;
mod jury;
mod leniency;
mod referee;
mod settings;
mod skeleton;
mod verdict;

use std::fs;
use std::path::{Path, PathBuf};

use anstream::eprintln;
use anyhow::{Context, Result, bail};

pub use self::cases::{Case, CaseFolder, Found, Rules, existing_folder};
use self::compare::LetterCase;
use self::files::Role;
pub use self::judgement::{Detail, Judgement};
use self::jury::{Jury, Ruling};
use self::referee::Referee;
use self::settings::{Settings, loosened};
pub use self::settings::{helpers_stack, stack_of};
pub use self::verdict::Verdict;
use crate::compile::Profile;
use crate::helper::Helper;
use crate::metadata::{Compare, Convention, NamedFiles};
use crate::runner::{Limits, Program, Run, Runner};
use crate::show;
use crate::sites::Site;
use crate::subject::Subject;
use crate::workspace::{Workspace, folder_of};

/// The judge of one solution, with the limits and the comparison that its settings ask for.
pub struct Judge {
    runner: Runner,
    /// The package's.
    folder: PathBuf,
    limits: Limits,
    helper_limits: Limits,
    stack_giver: Option<&'static Site>,
    referee: Referee,
    letters: LetterCase,
    interactor: Option<Jury>,
    files: NamedFiles,
    has_several_problems: bool,
    is_debugging: bool,
}

impl Judge {
    /// Reads the solution's settings, and builds its checker and its interactor if any.
    pub fn new(workspace: &Workspace, subject: Subject) -> Result<Self> {
        Self::for_site(workspace, subject, None)
    }

    /// As [`Self::new`], but a `site` replaces the metadata's.
    pub fn for_site(workspace: &Workspace, subject: Subject, site: Option<&Site>) -> Result<Self> {
        Self::with(workspace, subject, Settings::of(workspace, subject, site)?)
    }

    /// As [`Self::new`], but outputs are checked as `compare` says.
    pub fn comparing(workspace: &Workspace, subject: Subject, compare: Compare) -> Result<Self> {
        let settings = Settings {
            compare,
            ..Settings::of(workspace, subject, None)?
        };
        Self::with(workspace, subject, settings)
    }

    fn with(
        workspace: &Workspace,
        Subject { package, .. }: Subject,
        settings: Settings,
    ) -> Result<Self> {
        let (limits, convention) = (loosened(settings.limits), settings.convention);
        let jury = |role, line| {
            let helper = Helper::find(workspace, package, line, Profile::Release)?;
            if helper.is_missing && helper.source.extension().is_some_and(|it| it == "rs") {
                let skeleton = skeleton::of(role, &package.name, convention);
                let file = show::path(&helper.source);
                eprintln!("help: write the {role} in {file}, starting from this:\n");
                eprintln!("{}\n", show::indented(&skeleton, 4));
            }
            Ok(Jury {
                role,
                helper,
                convention,
                limits,
            })
        };
        Ok(Self {
            referee: Referee::new(settings.compare, settings.letters, |line| {
                jury("checker", line)
            })?,
            interactor: settings
                .interactor
                .map(|line| jury("interactor", line))
                .transpose()?,
            runner: Runner::start()?,
            folder: folder_of(package).into(),
            limits: settings.limits,
            helper_limits: limits,
            stack_giver: settings.stack_giver,
            letters: settings.letters,
            files: settings.files,
            has_several_problems: Subject::contestants(package).len() > 1,
            is_debugging: false,
        })
    }

    /// Asks for backtraces, and allows the time and memory that they and a debug build take.
    pub fn debug(&mut self) {
        self.is_debugging = true;
        self.limits.cpu = self.helper_limits.cpu;
        self.limits.memory = self.helper_limits.memory;
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The limits on `case`, which may have a time limit of its own.
    pub fn limits_on(&self, case: &Case) -> Limits {
        let mut limits = self.limits;
        if let Some(own) = case.rules.time_limit {
            limits.cpu = own;
            if self.is_debugging {
                limits.cpu = loosened(limits).cpu;
            }
        }
        limits
    }

    /// The looser limits of checkers, generators and reference programs.
    pub fn helper_limits(&self) -> Limits {
        self.helper_limits
    }

    pub fn is_interactive(&self) -> bool {
        self.interactor.is_some()
    }

    pub fn has_checker(&self) -> bool {
        self.referee.is_checker()
    }

    /// Runs a generator, or another program that helps to judge.
    pub fn run_helper(&mut self, program: &Program, input: Option<&Path>) -> Result<Run> {
        self.runner.run(program, input, self.helper_limits)
    }

    /// Runs a reference program, which may use the problem's named files or do without them.
    pub fn run_reference(&mut self, program: Program, input: &Path) -> Result<Judgement> {
        let reference = (program, self.helper_limits);
        files::run(
            &mut self.runner,
            reference,
            input,
            &self.files,
            Role::Reference,
        )
    }

    /// Runs `executable` on `case`. An error is a fault of the set-up, never of the solution.
    pub fn judge(&mut self, executable: &Path, case: &Case) -> Result<Judgement> {
        let judgement = self.measure(executable, case)?;
        self.conclude(judgement, case)
    }

    /// As [`Self::judge`], but with a reference program's freedoms. A dialogue allows none.
    pub fn judge_reference(&mut self, executable: &Path, case: &Case) -> Result<Judgement> {
        let judgement = match self.is_interactive() {
            true => self.measure(executable, case)?,
            false => self.run_reference(Program::new(executable), &case.input)?,
        };
        self.conclude(judgement, case)
    }

    /// Gives the verdict on the output of a run that ended well.
    fn conclude(&mut self, mut judgement: Judgement, case: &Case) -> Result<Judgement> {
        if !judgement.is_open() {
            return Ok(judgement);
        }
        let checker = |line| {
            Ok(Jury {
                role: "checker",
                helper: Helper::outside_cargo(&self.folder, line),
                convention: Convention::Testlib,
                limits: self.helper_limits,
            })
        };
        let own = case.rules.compare.clone();
        let own = own
            .map(|it| Referee::new(it, self.letters, checker))
            .transpose()?;
        let referee = own.as_ref().unwrap_or(&self.referee);
        if self.is_interactive() && !referee.is_checker() {
            judgement.verdict = Verdict::Accepted;
        } else if case.expected.is_some() || referee.is_checker() {
            let (output, is_shared) = (&judgement.run.output, self.has_several_problems);
            judgement.follow(referee.rule(&mut self.runner, case, output, is_shared)?);
            if case.expected.is_none() && judgement.verdict != Verdict::Accepted {
                judgement.explanation +=
                    "\nnote: there is no answer file, so the checker got an empty one";
            }
        } else {
            let why = match case.input.ends_with(format!("{}.in", case.name)) {
                true => format!("there is no {0}.out or {0}.ans to compare with", case.name),
                false => "there is no answer to compare with".into(),
            };
            judgement.give(Verdict::Unjudged, show::printable(&why));
        }
        Ok(judgement)
    }

    /// Runs `executable` on `case`, and leaves it unjudged if only its output could be wrong.
    pub fn measure(&mut self, executable: &Path, case: &Case) -> Result<Judgement> {
        let (mut program, limits) = (Program::new(executable), self.limits_on(case));
        if self.is_debugging {
            program = program.with_backtrace();
        }
        let mut judgement = match &self.interactor {
            None => files::run(
                &mut self.runner,
                (program, limits),
                &case.input,
                &self.files,
                Role::Solution,
            )?,
            Some(interactor) => {
                fs::File::open(&case.input).with_context(|| cannot_read(&case.input))?;
                let interview = interactor.interview(&mut self.runner, case, (&program, limits))?;
                Judgement::of_dialogue(interview, limits)?
            }
        };
        if let Some(site) = self
            .stack_giver
            .filter(|_| verdict::has_overflowed(&judgement.run))
        {
            let note = format!(
                "\nnote: {} gives the main thread no more, so recurse in a spawned one",
                site.name
            );
            judgement.explanation += &note;
        }
        Ok(judgement)
    }

    /// Why the output `actual` is wrong, if it is.
    pub fn objection(
        &mut self,
        input: &Path,
        actual: &Path,
        expected: &Path,
    ) -> Result<Option<String>> {
        let case = Case::unnamed(input, Some(expected));
        match self.referee.rule(&mut self.runner, &case, actual, false)? {
            Ruling::Accepted(_) => Ok(None),
            Ruling::Rejected(why) => Ok(Some(why)),
            Ruling::Failed(why) => bail!(why),
        }
    }
}

/// A file's bytes, or an error that names it.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| cannot_read(path))
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

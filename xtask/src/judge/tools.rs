//! The `tools/` folder of a heuristic contest, whose `vis` or `tester` gives the score.

use std::path::{self, Path};

use anyhow::{Context, Result, ensure};
use runner::{Call, Ending, Limits, Run, Runner};

use super::{Judgement, Ruling, Verdict, ending, jury, score};
use crate::compile::{self, Executable, Profile};
use crate::problem::{Case, Target};
use crate::show;
use crate::workspace::Workspace;

pub struct Tools {
    vis: Option<Executable>,
    pub tester: Option<Executable>,
    limits: Limits,
}

impl Tools {
    /// Builds the package in `folder`, which is no member of the workspace and stays as it is.
    pub fn build(workspace: &Workspace, folder: &Path, limits: Limits) -> Result<Self> {
        let (manifest, shown) = (folder.join("Cargo.toml"), show::path(folder));
        ensure!(
            manifest.is_file(),
            "`score` needs a checker, or the contest's tools unpacked as {shown}"
        );
        let package = workspace.buildable(&manifest);
        let package = package.with_context(|| format!("cannot read {shown}"))?;
        let limits = limits.loosened();
        let build = |name: &str| {
            let target = (package.targets.iter()).find(|it| it.is_bin() && it.name == name);
            let target = target.map(|it| Target::new(&package, it));
            let built =
                target.map(|it| compile::build(workspace, &it, Profile::Release, limits.stack));
            built.transpose()
        };
        let (vis, tester) = (build("vis")?, build("tester")?);
        ensure!(
            vis.is_some() || tester.is_some(),
            "{shown} has neither a `vis` nor a `tester`"
        );
        Ok(Self {
            vis,
            tester,
            limits,
        })
    }

    /// Has `vis` score the output `actual`, and draw into the folder `pictures`.
    pub fn view(
        &self,
        runner: &mut Runner,
        case: &Case,
        actual: &Path,
        pictures: &Path,
    ) -> Result<Ruling> {
        let vis = self.vis.as_deref().context("the tools have no `vis`")?;
        let call = Call::new(vis).args([path::absolute(&case.input)?, path::absolute(actual)?]);
        let run = runner.run(&call.in_folder(pictures).unmeasured(), None, self.limits)?;
        let said = runner::tail(&run.output)? + "\n" + &run.stderr;
        Ok(self.ruling("vis", &run, &said))
    }

    /// Has `tester` run and score `solution`, and blames the side that failed first.
    pub fn test(
        &self,
        runner: &mut Runner,
        case: &Case,
        solution: (&Call, Limits),
    ) -> Result<Judgement> {
        let tester = self.tester.as_deref().context("there is no `tester`")?;
        let call = Call::new(tester)
            .in_folder(runner.litter_folder())
            .unmeasured();
        let ([mut run, tester], ended_first) =
            runner.run_under((&call, self.limits), &case.input, solution)?;
        let theirs = self.ruling("tester", &tester, &tester.stderr);
        let ruling = match ending::ruling(&run, solution.1) {
            Some(mut own) if ended_first || theirs.score.is_some_and(|it| it != 0.0) => {
                if run.ending == Ending::OutOfClock {
                    own.explanation += match runner.reads_to_the_end(solution, &case.input)? {
                        true => jury::AWAITS_THE_END,
                        false => jury::BOTH_WAIT,
                    };
                } else if !theirs.explanation.is_empty() {
                    own.explanation += &format!("\n{}", theirs.explanation);
                }
                own
            }
            _ => theirs,
        };
        run.output = tester.output;
        Ok(Judgement {
            ruling,
            run,
            dialogue: None,
        })
    }

    /// These programs reject with any status, even 0, so only the score tells.
    fn ruling(&self, name: &str, run: &Run, said: &str) -> Ruling {
        if !matches!(run.ending, Ending::Status(_))
            && let Some(failure) = ending::failure(run, self.limits)
        {
            let why = format!("{name} failed: {}", failure.explanation);
            return Ruling::new(Verdict::JuryFailed, why);
        }
        let mut ruling = Ruling {
            score: score::stated_in(said),
            ..Ruling::default()
        };
        if ruling.score.is_none_or(|it| it == 0.0) && !said.trim().is_empty() {
            let said = show::indented(&show::last_lines(said.trim()), 2);
            ruling.explanation = format!("{name} says:\n{said}");
        }
        ruling
    }
}

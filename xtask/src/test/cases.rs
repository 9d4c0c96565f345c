//! Judging one problem's cases, several at a time if asked.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;
use itertools::Itertools;
use runner::{Runner, Usage};

use super::evidence::{self, Detail};
use crate::judge::{Judge, Role, Ruling, Verdict};
use crate::problem::Case;
use crate::scores::history::{self, Entry, Log};

/// What is left of a case's run once its files are gone.
#[derive(Default)]
pub struct Outcome {
    pub ruling: Ruling,
    /// `None` if it could not be run.
    pub usage: Option<Usage>,
    pub evidence: String,
    /// What goes into the history, if the problem is scored.
    pub entry: Option<Entry>,
}

/// All that a case needs to be judged.
pub struct Sitting<'a> {
    pub judge: Judge<'a>,
    pub program: &'a Path,
    /// Where the outputs that are shown are kept.
    pub kept: &'a Path,
    pub detail: Detail,
    pub log: Option<&'a Log>,
}

impl Sitting<'_> {
    /// Judges every case, and hands each outcome to `show` in the cases' order.
    pub fn run(&self, jobs: usize, mut show: impl FnMut(&Case, &Outcome)) -> Result<Vec<Outcome>> {
        let cases = &self.judge.problem.cases;
        let runners: Vec<_> = (0..jobs.min(cases.len()))
            .map(|_| Runner::start())
            .try_collect()?;
        let (next, (sender, finished)) = (&AtomicUsize::new(0), mpsc::channel());
        thread::scope(|scope| {
            for (mut runner, sender) in runners.into_iter().zip(std::iter::repeat(sender)) {
                scope.spawn(move || {
                    let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                    let mut mine = indices.take_while(|&it| it < cases.len());
                    mine.try_for_each(|it| {
                        sender
                            .send((it, self.outcome(&mut runner, &cases[it])))
                            .ok()
                    })
                });
            }
            let (mut outcomes, mut early) = (Vec::new(), BTreeMap::new());
            for (index, outcome) in finished {
                if let Some((log, entry)) = self.log.zip(outcome.entry.as_ref()) {
                    log.add(entry)?;
                }
                early.insert(index, outcome);
                while let Some(outcome) = early.remove(&outcomes.len()) {
                    show(&cases[outcomes.len()], &outcome);
                    outcomes.push(outcome);
                }
            }
            Ok(outcomes)
        })
    }

    fn outcome(&self, runner: &mut Runner, case: &Case) -> Outcome {
        // An unreadable file must not cost the other cases their verdicts.
        self.try_outcome(runner, case)
            .unwrap_or_else(|error| Outcome {
                ruling: Ruling::new(Verdict::JuryFailed, format!("{error:#}")),
                ..Outcome::default()
            })
    }

    fn try_outcome(&self, runner: &mut Runner, case: &Case) -> Result<Outcome> {
        let scoring = self.judge.problem.scoring.as_ref();
        let input = scoring.map(|_| history::digest(&case.input)).transpose()?;
        let judgement = self
            .judge
            .judge(runner, self.program, Role::Solution, case)?;
        let mut evidence = Vec::new();
        if self.detail == Detail::Everything || !judgement.ruling.is_accepted() {
            evidence.push(evidence::of(&judgement, case, self.kept, self.detail));
        }
        if self.detail == Detail::Everything
            && let Some(drawn) = self.judge.draw(runner, case, &judgement.run.output)
        {
            evidence.push(evidence::pictures(drawn.path(), case, self.kept));
        }
        let mut evidence = evidence
            .into_iter()
            .map(|it| it.unwrap_or_else(|why| format!("{why:#}")));
        let (usage, score) = (judgement.run.usage, judgement.ruling.score);
        Ok(Outcome {
            entry: input.map(|input| Entry {
                input,
                score,
                cpu: usage.cpu,
                case: case.name.clone(),
            }),
            ruling: judgement.ruling,
            usage: Some(usage),
            evidence: evidence.join("\n"),
        })
    }
}

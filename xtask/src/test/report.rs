//! The results of `test`, in words and as JSON.

use itertools::Itertools;
use runner::Limits;
use serde::{Serialize, Serializer};

use super::cases::Outcome;
use crate::judge::Verdict;
use crate::{scores, show};

/// The column in which a case's name starts, and all that is said about it.
pub const MARGIN: usize = 7;

#[derive(Default, Serialize)]
pub struct Report {
    pub problems: Vec<ProblemReport>,
    pub examples_without_cases: usize,
}

#[derive(Default, Serialize)]
pub struct ProblemReport {
    pub name: String,
    /// Why it could not be built or judged.
    pub error: Option<String>,
    pub cases: Vec<CaseReport>,
    pub score: Option<scores::Summary>,
}

#[derive(Default, Serialize)]
pub struct CaseReport {
    pub name: String,
    #[serde(serialize_with = "abbreviated")]
    pub verdict: Verdict,
    pub time_ms: Option<f64>,
    pub clock_ms: Option<f64>,
    pub memory_bytes: Option<u64>,
    pub score: Option<f64>,
    pub relative: Option<f64>,
    pub message: String,
}

fn abbreviated<S: Serializer>(verdict: &Verdict, json: S) -> Result<S::Ok, S::Error> {
    json.collect_str(verdict)
}

impl ProblemReport {
    pub fn unjudged(name: &str, why: String) -> Self {
        Self {
            name: name.into(),
            error: Some(why),
            ..Self::default()
        }
    }
}

impl CaseReport {
    pub fn new(name: &str, Outcome { ruling, usage, .. }: Outcome, relative: Option<f64>) -> Self {
        Self {
            name: name.into(),
            verdict: ruling.verdict,
            time_ms: usage.map(|it| it.cpu.as_micros() as f64 / 1e3),
            clock_ms: usage.map(|it| it.clock.as_micros() as f64 / 1e3),
            memory_bytes: usage.and_then(|it| it.memory),
            score: ruling.score,
            relative,
            message: ruling.explanation,
        }
    }
}

/// A case's verdict and figures, after its `name`. The score is shown if it `is_scored`.
pub fn line(name: &str, outcome: &Outcome, limits: Limits, is_scored: bool) -> String {
    let mut line = format!("  {}  {name}", outcome.ruling.verdict.badge());
    if let Some(usage) = outcome.usage {
        let (time, memory) = (
            show::time(usage.cpu, limits),
            show::memory(usage.memory, limits),
        );
        line += &format!(" {time}  {memory}");
        let score = outcome.ruling.score.filter(|_| is_scored);
        line.extend(score.map(|it| format!("  score {}", scores::number(it))));
        // A verdict for the clock says so itself.
        let is_news = usage.clock < limits.clock() || outcome.ruling.is_accepted();
        line.extend(show::clock(usage).filter(|_| is_news));
    }
    line.trim_end().into()
}

impl Report {
    pub fn has_passed(&self) -> bool {
        let is_sound = self.problems.iter().all(|it| it.error.is_none());
        is_sound && self.verdicts().all_equal_value().ok() == Some(Verdict::Accepted)
    }

    pub fn json(&self) -> String {
        let mut json = serde_json::json!(self);
        json["passed"] = self.has_passed().into();
        json.to_string()
    }

    /// `3 of 5 cases accepted (1 WA, 1 TLE)`.
    pub fn summary(&self) -> String {
        let failed = self.verdicts().filter(|&it| it != Verdict::Accepted);
        let (failed, all) = (failed.sorted(), self.verdicts().count());
        let mut summary = match all - failed.len() {
            _ if all == 0 => "no case was run".into(),
            accepted => format!("{accepted} of {} accepted", show::count(all, "case")),
        };
        if failed.len() > 0 {
            let kinds = failed.map(|it| it.to_string()).dedup_with_count();
            let kinds = kinds.map(|(count, verdict)| format!("{count} {verdict}"));
            summary += &format!(" ({})", kinds.format(", "));
        }
        let unfinished = self.problems.iter().filter(|it| it.cases.is_empty());
        let unfinished = unfinished.map(|it| &it.name).join(", ");
        if !unfinished.is_empty() {
            summary += &format!("; could not judge {unfinished}");
        }
        if self.examples_without_cases > 0 {
            let examples = show::count(self.examples_without_cases, "example");
            summary += &format!("; {examples} without cases");
        }
        summary
    }

    fn verdicts(&self) -> impl Iterator<Item = Verdict> {
        let cases = self.problems.iter().flat_map(|it| &it.cases);
        cases.map(|it| it.verdict)
    }
}

//! `xtask runs`: the past runs of a scored problem.

use std::process::ExitCode;

use anstream::println;
use anyhow::{Context, Result};

use super::{Bests, history, number};
use crate::resolve::{self, Choice, Overrides};
use crate::show;
use crate::workspace::Workspace;

const HEADING: &str =
    "started (UTC)        accepted           total            mean  relative  longest  comment";

pub fn run(workspace: &Workspace, choice: &Choice) -> Result<ExitCode> {
    let problem = resolve::problem(workspace, choice.subject(workspace)?, &Overrides::default())?;
    let advice = format!(
        "{} has no scores; add `score = \"max\"` or \"min\" to {}",
        problem.name, problem.table
    );
    let scoring = problem.scoring.context(advice)?;
    let records = history::read(&scoring.history)?;
    let bests = Bests::of(scoring.goal, records.iter().flat_map(|it| &it.entries));

    println!("{HEADING}");
    for record in &records {
        let summary = bests.summary(&record.entries, &[]);
        let (day, time) = record.name.split_once('T').unwrap_or((&record.name, ""));
        let accepted = record.entries.iter().flat_map(|it| it.score).count();
        let cases = format!("{accepted}/{}", record.entries.len());
        let unfinished = (record.entries.len() < record.planned).then_some("(unfinished) ");
        let row = format!(
            "{day} {:8.8} {cases:>9} {:>15} {:>15.2} {:>7.2} % {:>5} ms  {}{}",
            time.replace('-', ":"),
            number(summary.total),
            summary.mean,
            summary.relative,
            summary.longest_ms,
            unfinished.unwrap_or_default(),
            record.comment
        );
        println!("{}", show::printable(row.trim_end()));
    }
    Ok(ExitCode::SUCCESS)
}

//! `xtask runs`: the past runs of a scored problem.

use std::process::ExitCode;

use anstream::println;
use anyhow::{Context, Result};

use super::{Bests, Summary, history, number};
use crate::resolve::{self, Choice, Overrides};
use crate::show;
use crate::workspace::Workspace;

pub fn run(workspace: &Workspace, choice: &Choice) -> Result<ExitCode> {
    let problem = resolve::problem(workspace, choice.subject(workspace)?, &Overrides::default())?;
    let advice = format!(
        "{} has no scores; add `score = \"max\"` or \"min\" to {}",
        problem.name, problem.table
    );
    let scoring = problem.scoring.context(advice)?;
    let records = history::read(&scoring.history)?;
    let bests = Bests::of(scoring.goal, records.iter().flat_map(|it| &it.entries));

    let row = |[start, cases, total, mean, relative, longest, comment]: [&str; 7]| {
        let row = format!(
            "{start:19} {cases:>9} {total:>15} {mean:>15} {relative:>9} {longest:>8}  {comment}"
        );
        println!("{}", show::printable(row.trim_end()));
    };
    row([
        "started (UTC)",
        "accepted",
        "total",
        "mean",
        "relative",
        "longest",
        "comment",
    ]);
    for record in &records {
        let Summary {
            total,
            mean,
            relative,
            longest_ms,
            ..
        } = bests.summary(&record.entries, &[]);
        let (day, time) = record.name.split_once('T').unwrap_or((&record.name, ""));
        let accepted = record.entries.iter().flat_map(|it| it.score).count();
        let unfinished = if record.entries.len() < record.planned {
            "(unfinished) "
        } else {
            ""
        };
        row([
            &format!("{day} {:.8}", time.replace('-', ":")),
            &format!("{accepted}/{}", record.entries.len()),
            &number(total),
            &format!("{mean:.2}"),
            &format!("{relative:.2} %"),
            &format!("{longest_ms} ms"),
            &format!("{unfinished}{}", record.comment),
        ]);
    }
    Ok(ExitCode::SUCCESS)
}

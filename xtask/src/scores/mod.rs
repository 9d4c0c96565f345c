//! What the scores of a run come to, beside those of earlier runs.

pub mod history;
pub mod listing;

use std::collections::HashMap;
use std::fmt;

use itertools::Itertools;
use serde::Serialize;

use self::history::{Entry, Record};
use crate::problem::Goal;
use crate::show;

/// How many of the cases that got worse are named.
const MOST_LOSSES: usize = 5;

/// The best score that each input has ever had.
pub struct Bests {
    goal: Goal,
    scores: HashMap<String, f64>,
}

/// The figures of one run. A failed case counts as 0 in each.
#[derive(Serialize)]
pub struct Summary {
    pub total: f64,
    pub mean: f64,
    /// The mean of [`Bests::relative`].
    pub relative: f64,
    pub longest_ms: u128,
    /// `None` if none of its inputs was run before.
    pub since_last: Option<Change>,
}

/// How the cases did, each against the last run that had its input.
#[derive(Serialize)]
pub struct Change {
    better: usize,
    worse: usize,
    #[serde(skip)]
    losses: Vec<String>,
}

impl Bests {
    pub fn of<'e>(goal: Goal, entries: impl Iterator<Item = &'e Entry>) -> Self {
        let mut scores = HashMap::new();
        for (input, score) in entries.filter_map(|it| Some((&it.input, it.score?))) {
            match scores.get(input) {
                Some(&best) if goal.merit(Some(best)) >= goal.merit(Some(score)) => {}
                _ => drop(scores.insert(input.clone(), score)),
            }
        }
        Self { goal, scores }
    }

    /// The entry's score as a percentage of the best.
    pub fn relative(&self, entry: &Entry) -> f64 {
        let Some((score, best)) = entry.score.zip(self.scores.get(&entry.input)) else {
            return 0.0;
        };
        // The best is the one or the other, and this holds for negative scores too.
        let ratio = (score / best).min(best / score);
        100.0 * ratio.max(0.0)
    }

    /// `earlier` are the runs before that of `entries`, the oldest first.
    pub fn summary(&self, entries: &[Entry], earlier: &[Record]) -> Summary {
        let sum = |of: &dyn Fn(&Entry) -> f64| entries.iter().map(of).fold(0.0, |a, b| a + b);
        let total = sum(&|it| it.score.unwrap_or(0.0));
        let count = entries.len().max(1) as f64;
        let longest = entries.iter().map(|it| it.cpu).max().unwrap_or_default();
        Summary {
            total,
            mean: total / count,
            relative: sum(&|it| self.relative(it)) / count,
            longest_ms: longest.as_micros().div_ceil(1000),
            since_last: self.change(entries, earlier),
        }
    }

    fn change(&self, entries: &[Entry], earlier: &[Record]) -> Option<Change> {
        let earlier = earlier.iter().flat_map(|it| &it.entries);
        let last: HashMap<_, _> = earlier.map(|it| (&it.input, it)).collect();
        let pairs = entries
            .iter()
            .filter_map(|it| Some((*last.get(&it.input)?, it)));
        let pairs = pairs.collect_vec();
        let beats = |a: &Entry, b: &Entry| self.goal.merit(a.score) > self.goal.merit(b.score);
        let gain = |(old, new): &(&Entry, &Entry)| self.relative(new) - self.relative(old);
        let worse = pairs.iter().filter(|(old, new)| beats(old, new));
        let worse = worse.sorted_by(|a, b| gain(a).total_cmp(&gain(b)));
        let loss = |pair: &(&Entry, &Entry)| {
            let [old, new] = [pair.0, pair.1].map(|it| it.score.map_or("failed".into(), number));
            let (case, relative) = (show::printable(&pair.1.case), self.relative(pair.1));
            format!("{case}: {old} → {new} ({relative:.2} % of its best)")
        };
        (!pairs.is_empty()).then(|| Change {
            better: pairs.iter().filter(|(old, new)| beats(new, old)).count(),
            worse: worse.len(),
            losses: worse.take(MOST_LOSSES).map(loss).collect(),
        })
    }
}

/// A score, without the noise that adding fractions leaves.
pub fn number(score: f64) -> String {
    let text = format!("{score:.6}");
    text.trim_end_matches('0').trim_end_matches('.').into()
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "total {}, mean {:.2}, ", number(self.total), self.mean)?;
        let (relative, longest) = (self.relative, self.longest_ms);
        write!(f, "relative {relative:.2} %, longest {longest} ms")?;
        if let Some(change) = &self.since_last {
            let Change { better, worse, .. } = change;
            write!(f, "\nsince the last run: {better} better, {worse} worse")?;
            for loss in &change.losses {
                write!(f, "\n  {loss}")?;
            }
        }
        Ok(())
    }
}

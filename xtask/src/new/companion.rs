//! The JSON that the Competitive Companion browser extension sends for a problem.
//!
//! Its format is described under "Custom tools" in the README of `jmerle/competitive-companion`.

use std::path::Path;
use std::{fs, io};

use anstream::eprintln;
use itertools::Itertools;
use serde::{Deserialize, Deserializer, de};

use super::Facts;
use crate::misuse::Misuse;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "one problem as an object")]
pub struct Payload {
    name: String,
    url: Option<String>,
    /// Milliseconds.
    #[serde(default, deserialize_with = "limit")]
    time_limit: Option<u32>,
    /// Megabytes.
    #[serde(default, deserialize_with = "limit")]
    memory_limit: Option<u32>,
    tests: Vec<Sample>,
    interactive: Option<bool>,
    input: Option<Channel>,
    output: Option<Channel>,
}

#[derive(Deserialize)]
pub struct Sample {
    pub input: String,
    pub output: String,
}

#[derive(Deserialize)]
struct Channel {
    r#type: String,
}

/// Reads the file `source`, or standard input for `-`.
pub fn read(source: &Path) -> Result<Payload, Misuse> {
    let (place, text) = if source == "-" {
        ("standard input".into(), io::read_to_string(io::stdin()))
    } else {
        (source.display().to_string(), fs::read_to_string(source))
    };
    let text = text.map_err(|error| Misuse(format!("cannot read {place}: {error}")))?;
    let text = text.trim_start_matches('\u{feff}');
    // Serde would take a list's entries for the fields of one problem.
    if text.trim_start().starts_with('[') {
        return Err(Misuse(format!(
            "{place} holds a list, but `new` takes one problem at a time"
        )));
    }
    serde_json::from_str(text).map_err(|error| {
        Misuse(format!(
            "{place} is not a problem from Competitive Companion: {error}"
        ))
    })
}

impl Payload {
    /// Fills the gaps in `facts`, and returns the samples.
    pub fn complete(self, facts: &mut Facts) -> Vec<Sample> {
        if self.interactive == Some(true) {
            eprintln!("warning: the problem is interactive, which `cargo xtask test` cannot judge");
        }
        let mut channels = self.input.iter().chain(&self.output);
        if channels.any(|channel| !["stdin", "stdout"].contains(&&*channel.r#type)) {
            eprintln!(
                "warning: the judge wants named files, but the new crate uses standard input and output"
            );
        }
        facts.url = self.url.filter(|url| !url.is_empty());
        facts.id = facts.id.take().or_else(|| id_in(facts.url.as_ref()?));
        let name = Some(self.name).filter(|name| !name.trim().is_empty());
        facts.title = facts.title.take().or(name);
        facts.time_limit_ms = facts.time_limit_ms.or(self.time_limit);
        facts.memory_limit_mb = facts.memory_limit_mb.or(self.memory_limit);
        self.tests
    }
}

/// Some judges' limits come with a fraction.
fn limit<'de, D: Deserializer<'de>>(json: D) -> Result<Option<u32>, D::Error> {
    match Option::<f64>::deserialize(json)? {
        Some(limit) if limit <= 0.0 || limit > u32::MAX.into() => Err(de::Error::custom(format!(
            "a limit must be from 1 to {}, not {limit}",
            u32::MAX
        ))),
        limit => Ok(limit.map(|limit| limit.round().max(1.0) as u32)),
    }
}

/// The payload has no id of its own, but judges put one in the address.
fn id_in(url: &str) -> Option<String> {
    let url = url.split('#').next()?;
    let (address, query) = url.split_once('?').unwrap_or((url, ""));
    let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
    let keys = ["problem", "pid", "cpid", "num", "id"];
    let in_query = |key| {
        pairs
            .clone()
            .find(|pair| pair.0 == key && !pair.1.is_empty())
    };
    if let Some((_, id)) = keys.into_iter().find_map(in_query) {
        return Some(id.into());
    }

    let parts = address.split('/').filter(|part| !part.is_empty());
    // Some addresses end in the name of a tab or a script, which all their problems share.
    let is_page = |part: &str| {
        let endings = [".php", ".aspx", ".jsp"];
        ["problem", "statement", "description"].contains(&part)
            || endings.iter().any(|ending| part.ends_with(ending))
    };
    let mut parts = parts.skip(2).collect_vec();
    parts.pop_if(|part| is_page(part));
    let (last, before) = parts.split_last()?;
    // A letter such as `G` or `B2` means something only with its contest's number.
    let is_letter = last.len() <= 2 && last.starts_with(|c: char| c.is_ascii_alphabetic());
    let contest = before.iter().rfind(|part| part.parse::<u32>().is_ok());
    Some(format!(
        "{}{last}",
        contest.filter(|_| is_letter).unwrap_or(&"")
    ))
}

#[cfg(test)]
mod tests {
    #[test]
    fn ids_come_from_the_address() {
        let table = [
            ("https://www.acmicpc.net/problem/6593", Some("6593")),
            (
                "https://codeforces.com/problemset/problem/954/G",
                Some("954G"),
            ),
            (
                "https://codeforces.com/contest/1/problem/B2?locale=en",
                Some("1B2"),
            ),
            (
                "https://atcoder.jp/contests/abc300/tasks/abc300_a#top",
                Some("abc300_a"),
            ),
            ("https://cses.fi/problemset/task/1068/", Some("1068")),
            ("http://poj.org/problem?id=2251", Some("2251")),
            (
                "https://example.com/challenges/castle/problem?full=1",
                Some("castle"),
            ),
            (
                "https://example.com/task/addition/statement/",
                Some("addition"),
            ),
            ("https://example.com/show.php?id=", None),
            ("https://example.com/", None),
        ];
        for (url, id) in table {
            assert_eq!(super::id_in(url).as_deref(), id, "{url}");
        }
    }
}

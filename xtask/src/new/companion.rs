//! The JSON that the Competitive Companion browser extension sends for a problem.
//!
//! Its format is described under "Custom tools" in the README of `jmerle/competitive-companion`.

use std::path::Path;
use std::{fs, io};

use anyhow::{Result, ensure};
use itertools::Itertools;
use serde::{Deserialize, Deserializer, de};

use super::arrival::{Arrival, Facts, Sample};
use crate::misuse::Misuse;
use crate::problem::{FileName, NamedFiles};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "one problem as an object")]
pub struct Payload {
    name: String,
    group: Option<String>,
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
    #[serde(default)]
    pub batch: Batch,
}

/// What the problems of one click share.
#[derive(Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Batch {
    pub id: serde_json::Value,
    pub size: usize,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Channel {
    #[serde(alias = "stdin", alias = "stdout")]
    Standard,
    File {
        #[serde(rename = "fileName")]
        name: FileName,
    },
    /// Such as the newest file that matches a pattern.
    #[serde(other)]
    Other,
}

/// Reads the file `source`, or standard input for `-`.
pub fn read(source: &Path) -> Result<Vec<Payload>, Misuse> {
    let (place, text) = if source == "-" {
        ("standard input".into(), io::read_to_string(io::stdin()))
    } else {
        (source.display().to_string(), fs::read_to_string(source))
    };
    let text = text.map_err(|error| Misuse(format!("cannot read {place}: {error}")))?;
    parse(&text).map_err(|error| {
        Misuse(format!(
            "{place} is not a problem from Competitive Companion: {error}"
        ))
    })
}

/// One payload, several in a row, or a list.
pub fn parse(text: &str) -> Result<Vec<Payload>> {
    let text = text.trim_start_matches('\u{feff}');
    let json = serde_json::Deserializer::from_str(text);
    let payloads: Vec<_> = match text.trim_start().starts_with('[') {
        true => json
            .into_iter::<Vec<Payload>>()
            .flatten_ok()
            .try_collect()?,
        false => json.into_iter().try_collect()?,
    };
    ensure!(!payloads.is_empty(), "it is empty");
    Ok(payloads)
}

impl Payload {
    /// The problem, with the gaps in `given` filled.
    pub fn complete(self, given: &Facts) -> Arrival {
        let mut warnings = Vec::new();
        let mut limit = |given: Option<u32>, sent: Option<u32>, least, what, unit| {
            if let (None, Some(sent)) = (given, sent.filter(|&sent| sent < least)) {
                warnings.push(format!(
                    "no program keeps to a {what} limit of {sent} {unit}, so it has the default"
                ));
            }
            given.or(sent.filter(|&sent| sent >= least))
        };
        let facts = Facts {
            id: given.id.clone(),
            title: given
                .title
                .clone()
                .or(Some(self.name).filter(|name| !name.trim().is_empty())),
            time_limit_ms: limit(given.time_limit_ms, self.time_limit, 1, "time", "ms"),
            memory_limit_mb: limit(given.memory_limit_mb, self.memory_limit, 2, "memory", "MB"),
        };

        let is_interactive = self.interactive == Some(true);
        let mut file = |channel, stream| match channel {
            None | Some(Channel::Standard) => None,
            Some(Channel::File { name }) if !is_interactive => Some(name),
            Some(_) => {
                warnings.push(format!(
                    "the judge wants a file, but the crate uses standard {stream}"
                ));
                None
            }
        };
        Arrival {
            facts,
            url: self.url.filter(|url| !url.is_empty()),
            group: self.group.unwrap_or_default(),
            is_interactive,
            files: NamedFiles {
                input: file(self.input, "input"),
                output: file(self.output, "output"),
            },
            // An interactive problem's samples are transcripts.
            samples: if is_interactive {
                Vec::new()
            } else {
                self.tests
            },
            warnings,
        }
    }
}

/// Some judges' limits come with a fraction.
fn limit<'de, D: Deserializer<'de>>(json: D) -> Result<Option<u32>, D::Error> {
    match Option::<f64>::deserialize(json)? {
        Some(limit) if limit < 0.0 || limit > u32::MAX.into() => Err(de::Error::custom(format!(
            "a limit must be from 0 to {}, not {limit}",
            u32::MAX
        ))),
        limit => Ok(limit.map(|limit| limit.round() as u32)),
    }
}

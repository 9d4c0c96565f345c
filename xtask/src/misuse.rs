//! Mistakes on the command line, which exit with status 2.

use itertools::Itertools;

/// The command was called wrongly, as opposed to failing at its work.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Misuse(pub String);

impl Misuse {
    /// There is no `kind` called `name`; points at the nearest of the `known` names.
    pub fn unknown(kind: &str, name: &str, known: impl IntoIterator<Item = String>) -> Self {
        let known = known.into_iter().collect_vec();
        let likeness = |other: &&String| strsim::jaro_winkler(&name.to_lowercase(), other);
        let nearest = known
            .iter()
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        Self(match nearest {
            Some(nearest) => format!("no {kind} is called `{name}`; did you mean `{nearest}`?"),
            None => format!("no {kind} is called `{name}`, and there is none to choose from"),
        })
    }
}

//! Mistakes on the command line, which exit with status 2.

use itertools::Itertools;

/// The command was called wrongly, as opposed to failing at its work.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Misuse(pub String);

impl Misuse {
    /// There is no `kind` called `name`; points at the nearest of the `known` names, if it is near.
    pub fn unknown(kind: &str, name: &str, known: impl IntoIterator<Item = String>) -> Self {
        let known = known.into_iter().collect_vec();
        let near = known
            .iter()
            .filter_map(|other| Some((slips(name, other)?, other)));
        let advice = match near.min() {
            Some((_, nearest)) => format!("; did you mean `{nearest}`?"),
            None if known.is_empty() => ", and there is none to choose from".into(),
            None => String::new(),
        };
        Self(format!("no {kind} is called `{name}`{advice}"))
    }
}

/// How many letters are off, if `typed` may be a slip for `name` or a part of it.
fn slips(typed: &str, name: &str) -> Option<usize> {
    let [typed, name] = [typed, name].map(str::to_lowercase);
    let slips = strsim::damerau_levenshtein(&typed, &name);
    let [typed_length, length] = [&typed, &name].map(|it| it.chars().count());
    let is_part = typed_length >= 3 && name.contains(&typed);
    (is_part || 3 * slips <= typed_length.max(length)).then_some(slips)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_near_names_are_suggested() {
        let table = [
            ("sond", "sound", true),
            ("deaht-rain", "death-rain", true),
            ("RAIN", "death-rain", true),
            ("time-limit", "time-limit-ms", true),
            ("c", "b", false),
            ("zebra", "death-rain", false),
            ("1000", "6593", false),
        ];
        for (typed, name, is_near) in table {
            assert_eq!(super::slips(typed, name).is_some(), is_near, "{typed}");
        }
    }
}

//! What a compiler says of its own lints.

use std::collections::HashSet;

use anyhow::Result;

use crate::model::edition::Edition;
use crate::model::graph::Crate;

/// The group that most of what pruning leaves behind falls under.
pub const UNUSED: &str = "unused";

#[derive(Default)]
pub struct Catalogue {
    /// The lints that are errors unless allowed, and the groups that hold one.
    fatal: HashSet<String>,
    unused: HashSet<String>,
}

impl Catalogue {
    /// That of the compiler which built `krate`, for code of `edition`.
    pub fn of(krate: &Crate, edition: Edition) -> Result<Self> {
        let mut rustc = krate.invocation.command();
        rustc.args(["-W", "help", "--edition", edition.year()]);
        let help = krate.ask_compiler(&mut rustc)?.replace('-', "_");
        Ok(Self::parse(&help))
    }

    /// `help` has a row `NAME LEVEL MEANING` for each lint, then `NAME MEMBERS` for each group.
    fn parse(help: &str) -> Self {
        let mut catalogue = Self::default();
        for row in help.lines() {
            let mut words = row.split([' ', ',']).filter(|word| !word.is_empty());
            let (Some(name), Some(second)) = (words.next(), words.clone().next()) else {
                continue;
            };
            if name == UNUSED {
                catalogue.unused = words.map(Into::into).collect();
            } else if second == "deny"
                || (!["allow", "warn"].contains(&second) && words.any(|it| catalogue.is_fatal(it)))
            {
                catalogue.fatal.insert(name.into());
            }
        }
        catalogue
    }

    pub fn is_fatal(&self, lint: &str) -> bool {
        self.fatal.contains(lint)
    }

    /// The shortest name that allows `lint`, and little else.
    pub fn shortest<'l>(&self, lint: &'l str) -> &'l str {
        match self.unused.contains(lint) {
            true => UNUSED,
            false => lint,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_and_groups_are_read_from_the_help() {
        let catalogue = Catalogue::parse(
            "     name  default  meaning
             dead_code  warn     detect unused items
             let_underscore_lock  deny     non_binding let on a lock
             let_underscore_drop  allow    like let_underscore_lock
             let_underscore  let_underscore_drop, let_underscore_lock
             unused  unused_mut, dead_code",
        );
        let lints = [
            "let_underscore_lock",
            "let_underscore",
            "let_underscore_drop",
            "dead_code",
        ];
        assert_eq!(
            lints.map(|it| catalogue.is_fatal(it)),
            [true, true, false, false]
        );
        assert_eq!(catalogue.shortest("dead_code"), "unused");
        assert_eq!(
            catalogue.shortest("let_underscore_lock"),
            "let_underscore_lock"
        );
    }
}

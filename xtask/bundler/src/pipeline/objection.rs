//! What can speak against handing a draft to the user.

use std::fmt;

use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;

use crate::check::verdict::Mismatch;

pub enum Objection {
    TooLarge,
    /// rustc has these errors.
    Rejected(Vec<Diagnostic>),
    /// Its code is not that of Cargo's build.
    Differs(Vec<Mismatch>),
    /// Nothing is known to be wrong, but this part was not compared.
    Uncompared(String),
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge => write!(f, "it is over the size limit"),
            Self::Rejected(errors) => {
                let messages = errors.iter().map(|error| &error.message).unique();
                write!(f, "rustc says: {}", messages.take(3).format("; "))
            }
            Self::Differs(found) => {
                let paths = found.iter().map(|it| &it.culprit.path).unique();
                write!(f, "the code of `{}` differs", paths.take(3).format("`, `"))
            }
            Self::Uncompared(part) => write!(f, "cannot compare {part}"),
        }
    }
}

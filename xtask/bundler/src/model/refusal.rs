//! Why there is no bundle.

use itertools::Itertools;

use super::edition::Edition;
use super::size::{Size, in_thousands};
use super::sources::Place;

/// The advice where the bundler fails on code that Cargo has built.
pub const OUR_FAULT: &str = "Cargo accepts this code, so the fault is the bundler's; writing it another way may get past it";

/// The last advice of every refusal that comes from the comparison.
pub const WAY_OUT: &str = "`bundle --no-compare` writes the bundle without this check; it is still compiled and run on the cases";

/// Something that one file cannot express faithfully, and the way around it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{problem}\n  --> {place} (crate `{krate}`)\n  help: {advice}")]
pub struct Refusal {
    /// The crate that holds the code.
    pub krate: String,
    /// Where the code was written.
    pub place: Place,
    /// What stands in the way.
    pub problem: String,
    /// What the user can do about it.
    pub advice: String,
}

impl Refusal {
    /// This refusal with another line of advice, if there is `more`.
    pub(crate) fn or_else(mut self, more: Option<impl AsRef<str>>) -> Self {
        if let Some(more) = more {
            self.advice = format!("{}\n  help: {}", self.advice, more.as_ref());
        }
        self
    }
}

/// Why there is no bundle.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Cargo rejects the target itself, and has said why.
    #[error("it does not compile")]
    Broken,
    /// It uses something that a bundle cannot keep.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// No form of it fits the limit.
    #[error("even minified it is {size}, over the limit of {limit}; the bytes go to\n{}", table(.shares))]
    TooLarge {
        /// Of the smallest form.
        size: Size,
        /// What was allowed.
        limit: Size,
        /// What takes how many bytes, largest first.
        shares: Vec<(String, usize)>,
    },
    /// A compiler rejects the bundle.
    #[error("{compiler} rejects the bundle as edition {edition}\n{}", .errors.join("\n"))]
    Rejected {
        /// Such as `rustc 1.75.0`.
        compiler: String,
        /// The bundle's.
        edition: Edition,
        /// The first errors, each at the place where its code was written.
        errors: Vec<String>,
    },
    /// A file or a tool failed.
    #[error(transparent)]
    Failed(anyhow::Error),
}

/// The stages pass every failure up in one type, and it is sorted at the library's edge.
impl From<anyhow::Error> for Error {
    fn from(error: anyhow::Error) -> Self {
        let sorted = error.downcast::<Self>();
        let sorted = sorted.or_else(|error| error.downcast().map(Self::Refused));
        sorted.unwrap_or_else(Self::Failed)
    }
}

fn table(shares: &[(String, usize)]) -> String {
    let row = |(name, bytes): &(String, usize)| format!("{:>10}  {name}", in_thousands(*bytes));
    shares.iter().map(row).join("\n")
}

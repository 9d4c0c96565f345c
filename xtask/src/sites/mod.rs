//! The online judges, and what each one's compiler accepts.

mod address;
mod crates;
pub mod listing;
mod table;

use bundler::{Edition, JudgeCrate, Size};

pub use self::address::{Address, is_letter, letter_in};
pub use self::table::SITES;
use crate::misuse::Misuse;

pub struct Site {
    pub name: &'static str,
    /// The oldest compiler that it is known to use, as `MAJOR.MINOR`.
    pub rustc: &'static str,
    pub editions: &'static [Edition],
    stated_limit: Option<Size>,
    stack: Option<Stack>,
    /// The memory limit, if it is the same for every problem.
    pub memory_limit_mb: Option<u32>,
    build: Option<&'static str>,
    /// The cfgs that it sets.
    pub cfgs: &'static [&'static str],
    /// The environment variables that it sets for the compiler.
    pub variables: &'static [&'static str],
    pub crates: &'static [JudgeCrate],
    /// What is known from users' notes, and not from the judge's own files.
    second_hand: &'static [Fact],
}

/// What a judge gives the main thread.
#[derive(Clone, Copy)]
enum Stack {
    Mib(u32),
    Unlimited,
}

#[derive(Clone, Copy, PartialEq)]
enum Fact {
    Rustc,
    Editions,
    Limit,
    Stack,
    Build,
    Cfgs,
    Variables,
    Crates,
}

const KIB: usize = 1024;

pub const DEFAULT_LIMIT: Size = Size::Bytes(64 * KIB);

/// The judge called `name`, in any case and with or without its hyphen.
pub fn find(name: &str) -> Result<&'static Site, Misuse> {
    let letters = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    let known = || SITES.iter().map(|site| site.name.to_owned());
    let site = SITES
        .iter()
        .find(|site| letters(site.name) == letters(name));
    site.ok_or_else(|| Misuse::unknown("judge", name, known()))
}

impl Site {
    pub fn limit(&self) -> Size {
        self.stated_limit.unwrap_or(DEFAULT_LIMIT)
    }

    /// The most stack that it gives, whatever the memory limit.
    pub fn stack_mb(&self) -> Option<u32> {
        match self.stack? {
            Stack::Mib(size) => Some(size),
            Stack::Unlimited => None,
        }
    }

    /// Whether it lets a solution use some crates besides the standard library.
    pub fn supplies_crates(&self) -> bool {
        !self.crates.is_empty()
    }
}

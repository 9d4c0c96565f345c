//! The online judges, and what each one's compiler accepts.

use bundler::Edition::{self, E2018, E2021, E2024};
use bundler::Size::{self, Bytes, Characters};
use itertools::Itertools;

use crate::misuse::Misuse;

pub struct Site {
    pub name: &'static str,
    /// The oldest compiler that it is known to use, as `MAJOR.MINOR`.
    pub rustc: &'static str,
    pub editions: &'static [Edition],
    pub limit: Size,
    /// The cfgs that it sets.
    pub cfgs: &'static [&'static str],
    pub variables: &'static [(&'static str, &'static str)],
}

const KIB: usize = 1024;

pub const DEFAULT_LIMIT: Size = Bytes(64 * KIB);

/// Where a judge says "KB", the smaller reading counts. Baekjoon states no limit.
#[rustfmt::skip]
pub const SITES: &[Site] = &[
    site("atcoder",         "1.89", &[E2024],               Bytes(512 * KIB),    &["atcoder"]),
    site("baekjoon",        "1.85", &[E2018, E2021, E2024], DEFAULT_LIMIT,       &[]),
    site("codeforces",      "1.89", &[E2021, E2024],        Bytes(64_000),       &["ONLINE_JUDGE"]),
    site("codingame",       "1.90", &[E2024],               Characters(100_000), &[]),
    site("cses",            "1.75", &[E2018, E2021],        Bytes(128_000),      &[]),
    site("dmoj",            "1.83", &[E2021],               Characters(65_536),  &[]),
    site("kattis",          "1.85", &[E2021],               Bytes(128_000),      &[]),
    site("library-checker", "1.94", &[E2024],               Bytes(1024 * KIB),   &[]),
    Site { variables: &[("ONLINE_JUDGE", "1")], ..site("luogu", "1.88", &[E2024], DEFAULT_LIMIT, &[]) },
];

const fn site(
    name: &'static str,
    rustc: &'static str,
    editions: &'static [Edition],
    limit: Size,
    cfgs: &'static [&'static str],
) -> Site {
    Site {
        name,
        rustc,
        editions,
        limit,
        cfgs,
        variables: &[],
    }
}

/// The judge called `name`, in any case and with or without its hyphen.
pub fn find(name: &str) -> Result<&'static Site, Misuse> {
    let letters = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    let known = || SITES.iter().map(|site| site.name.to_owned());
    let site = SITES
        .iter()
        .find(|site| letters(site.name) == letters(name));
    site.ok_or_else(|| Misuse::unknown("judge", name, known()))
}

/// What `cargo xtask judges` prints.
pub fn table() -> String {
    let row = |[name, rustc, editions, limit]: [&str; 4]| {
        format!("{name:<17}{rustc:<7}{editions:<18}{limit}\n")
    };
    let rows = SITES.iter().map(|site| {
        let editions = site.editions.iter().join(", ");
        row([site.name, site.rustc, &editions, &site.limit.to_string()])
    });
    row(["judge", "rustc", "editions", "size limit"]) + &String::from_iter(rows)
}

impl Site {
    /// Whether it lets a solution use some crates besides the standard library.
    pub fn supplies_crates(&self) -> bool {
        ["atcoder", "codingame", "dmoj"].contains(&self.name)
    }
}

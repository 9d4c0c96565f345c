//! What is known of each judge, as of December 2026.

use bundler::Edition::{E2021, E2024};
use bundler::Size::{Bytes, Characters};

use super::Fact::{self, Build, Crates, Editions, Limit, Rustc, Stack};
use super::Stack::{Mib, Unlimited};
use super::{KIB, Site, crates};

const NOTHING_KNOWN: Site = Site {
    name: "",
    rustc: "",
    editions: &[],
    stated_limit: None,
    stack: None,
    memory_limit_mb: None,
    build: None,
    cfgs: &[],
    variables: &[],
    crates: &[],
    second_hand: &[],
};

/// Where a judge says "KB", the smaller reading counts.
pub const SITES: &[Site] = &[
    Site {
        name: "atcoder",
        rustc: "1.89",
        editions: &[E2024],
        stated_limit: Some(Bytes(512 * KIB)),
        stack: Some(Mib(1024)),
        build: Some("cargo build --release"),
        cfgs: &["atcoder"],
        variables: &["ATCODER"],
        crates: crates::ATCODER,
        second_hand: &[Rustc, Editions, Limit, Stack, Build, Crates],
        ..NOTHING_KNOWN
    },
    Site {
        name: "baekjoon",
        rustc: "1.85",
        editions: &[E2021, E2024],
        build: Some("rustc -O, until it shut down"),
        second_hand: &[Rustc, Editions, Build],
        ..NOTHING_KNOWN
    },
    Site {
        name: "codeforces",
        rustc: "1.89",
        editions: &[E2021, E2024],
        stated_limit: Some(Bytes(64_000)),
        stack: Some(Mib(256)),
        build: Some("rustc -O, on Windows"),
        cfgs: &["ONLINE_JUDGE"],
        second_hand: &[Rustc, Editions, Limit, Stack, Build, Fact::Cfgs],
        ..NOTHING_KNOWN
    },
    Site {
        name: "codingame",
        rustc: "1.90",
        editions: &[E2024],
        stated_limit: Some(Characters(100_000)),
        crates: crates::CODINGAME,
        second_hand: &[Editions],
        ..NOTHING_KNOWN
    },
    Site {
        name: "cses",
        rustc: "1.75",
        editions: &[E2021],
        stated_limit: Some(Bytes(128_000)),
        build: Some("rustc -C opt-level=3"),
        ..NOTHING_KNOWN
    },
    Site {
        name: "dmoj",
        rustc: "1.83",
        editions: &[E2021],
        stated_limit: Some(Characters(65_536)),
        stack: Some(Unlimited),
        build: Some("cargo build --release"),
        crates: crates::DMOJ,
        second_hand: &[Rustc],
        ..NOTHING_KNOWN
    },
    Site {
        name: "kattis",
        rustc: "1.85",
        editions: &[E2021],
        stated_limit: Some(Bytes(128 * KIB)),
        stack: Some(Unlimited),
        build: Some("rustc -C opt-level=3 -C target-cpu=native"),
        second_hand: &[Rustc],
        ..NOTHING_KNOWN
    },
    Site {
        name: "library-checker",
        rustc: "1.94",
        editions: &[E2024],
        stated_limit: Some(Bytes(1024 * KIB)),
        memory_limit_mb: Some(1024),
        stack: Some(Unlimited),
        build: Some("rustc -C opt-level=3"),
        ..NOTHING_KNOWN
    },
    Site {
        name: "luogu",
        rustc: "1.88",
        editions: &[E2024],
        variables: &["ONLINE_JUDGE"],
        ..NOTHING_KNOWN
    },
];

//! No lint fails a bundle whose crates compiled, and none warns.

use crate::sandbox::Sandbox;

const MAIN: &str = r#"#![forbid(unsafe_code)]
#![deny(warnings)]

fn main() {
    match util::wrapped() {
        0 => util::show!("none"),
        byte => util::show!(byte + capped::byte() + util::strict()),
    }
}
"#;

const UTIL: &str = r#"#![cfg_attr(any(unix, windows), deny(dead_code))]

#[macro_export]
macro_rules! show { ($x:expr) => { println!("{}", $x); }; }

macro_rules! same { ($item:item) => { $item }; }

pub fn wrapped() -> u8 { 257 }

pub struct Pair { pub read: u8, pub unread: u8 }

same! {
    #[forbid(dead_code)]
    pub mod inner { pub struct One { pub unread: u8 } }
}

pub fn strict() -> u8 {
    let _ = inner::One { unread: 0 };
    Pair { read: 2, unread: 0 }.read
}
"#;

const CAPPED: &str = "pub fn byte() -> u8 { if false { [1][1] } else { 4 } }";

/// The bundle of `app`, once rustc has compiled it without a word.
fn quiet_bundle(sandbox: &Sandbox, options: &str) -> String {
    sandbox.xtask(&format!("bundle app{options}")).expect(0);
    let mut rustc = sandbox.command("rustc");
    rustc.args(["--edition=2021", "target/bundle/app.rs"]);
    assert_eq!(sandbox.see(&mut rustc).expect(0).text, "");
    sandbox.read("target/bundle/app.rs")
}

#[test]
fn lints_that_cargo_spares_are_allowed() {
    let sandbox = Sandbox::app_and_util((2021, MAIN), (2021, UTIL));
    let dependencies = "[dependencies]\nutil.path = \"../util\"\ncapped = \"1\"\n";
    sandbox
        .published("capped", "1.0.0", "license = \"0BSD\"", CAPPED)
        .package("app", 2021, dependencies)
        .package(
            "util",
            2021,
            "[lints.rust]\noverflowing_literals = \"allow\"\n",
        )
        .case("app/only", "", "7\n");
    for options in ["", " --minify"] {
        quiet_bundle(&sandbox, options);
    }
}

#[test]
fn a_clean_program_needs_no_allow() {
    let sandbox = Sandbox::app_and_util(
        (2021, "fn main() { util::act(); }"),
        (2021, "pub fn act() {}\npub fn rest() {}"),
    );
    let bundle = quiet_bundle(&sandbox, "");
    assert!(!bundle.contains("allow"), "{bundle}");
}

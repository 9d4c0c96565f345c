//! What cannot be bundled faithfully is refused, but only if the solution uses it.

use crate::sandbox::{Sandbox, Seen, snapshot};

const CALLS_USED: &str = "fn main() {\n    util::used();\n}\n";

fn bundle(app: (u32, &str), util: (u32, &str), options: &str) -> Seen {
    Sandbox::app_and_util(app, util).xtask(format!("bundle app {options}").trim())
}

#[test]
fn c_libraries() {
    let linked = r#"#[link(name = "z")]
extern "C" { fn zlibVersion(); }
pub fn used() { unsafe { zlibVersion() } }"#;
    let sandbox = Sandbox::app_and_util(
        (2021, CALLS_USED),
        (2021, linked.split_once('\n').unwrap().1),
    );
    sandbox.write(
        "crates/util/build.rs",
        "fn main() { println!(\"cargo::rustc-link-lib=dylib=z\"); }",
    );
    snapshot(
        "refused-c-library",
        [
            bundle((2021, CALLS_USED), (2021, linked), ""),
            sandbox.xtask("bundle app"),
        ],
    );
}

/// Edition 2024 lets `expr` match `_`, and nothing spells that in 2021.
const READ_DIFFERENTLY: &str = r#"macro_rules! kind { ($e:expr) => { 1 }; (_) => { 2 }; }
pub fn used() { println!("{}", kind!(_)) }"#;

#[test]
fn no_compare_is_the_way_past_the_comparison_and_not_past_the_cases() {
    let sandbox = Sandbox::app_and_util((2021, CALLS_USED), (2024, READ_DIFFERENTLY));
    let refused = sandbox
        .xtask("bundle app --judge cses --no-check")
        .expect(1);
    assert!(!refused.text.contains("--edition"), "{}", refused.text);
    refused.says("`bundle --no-compare`");

    let written = sandbox.xtask("bundle app --edition 2021 --no-compare --stdout");
    let verified = {
        sandbox
            .xtask("bundle app --edition 2021 --no-compare --no-check")
            .expect(0);
        sandbox.xtask("bundle app --verify target/bundle/app.rs")
    };
    sandbox.case("app/only", "", "1\n");
    let judged = sandbox.xtask("bundle app --edition 2021 --no-compare");
    snapshot("no-compare", [written, verified, judged]);
}

#[test]
fn an_edition_that_the_judge_lacks_gets_a_warning() {
    let options = "--judge atcoder --edition 2021 --no-check";
    bundle((2021, CALLS_USED), (2021, "pub fn used() {}"), options)
        .expect(0)
        .says("warning: app: atcoder compiles as edition 2024, and this bundle is only checked as 2021");
}

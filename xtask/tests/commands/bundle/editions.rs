//! What no rewrite can carry to another edition. The cases `edition-*` hold what can be.

use crate::sandbox::{Sandbox, Seen, snapshot};

const CALLS_USED: &str = "fn main() {\n    util::used();\n}\n";

fn bundle(app: (u32, &str), util: (u32, &str), options: &str) -> Seen {
    Sandbox::app_and_util(app, util).xtask(format!("bundle app {options}").trim())
}

#[test]
fn newer_code_in_an_older_edition() {
    let fragment = r#"macro_rules! kind {
    ($e:expr) => { 1 };
    (_) => { 2 };
}
pub fn used() { println!("{}", kind!(_)) }"#;
    let seen = [bundle(
        (2021, CALLS_USED),
        (2024, fragment),
        "--edition 2021",
    )];
    snapshot("refused-edition-down", seen);
}

#[test]
fn older_macros_that_no_rewrite_can_keep() {
    let macros = "#[macro_export]
macro_rules! first {
    ($all:expr) => { $all.into_iter().next() };
}
#[macro_export]
macro_rules! later {
    ($work:expr) => { || $work };
}";
    let both_types =
        r#"fn main() { println!("{:?}", (util::first!([1]), util::first!(vec![1]))); }"#;
    let part_of_a_pair = "fn main() {
    let pair = (std::io::stdout().lock(), std::io::stdin().lock());
    util::later!(drop(pair.0))();
}";
    let seen = [both_types, part_of_a_pair].map(|app| bundle((2021, app), (2018, macros), ""));
    snapshot("refused-edition-up", seen);
}

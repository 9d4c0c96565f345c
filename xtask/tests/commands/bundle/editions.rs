//! Code of one edition in a bundle of another. The cases `edition-*` hold more.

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
fn an_older_macro_means_the_same_for_each_of_its_calls() {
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
    for app in [both_types, part_of_a_pair] {
        let seen = bundle((2021, app), (2018, macros), "--no-check");
        seen.expect(0).says("same code as Cargo's build");
    }
}

#[test]
fn a_bundle_whose_continue_leaves_the_wrong_loop_is_not_verified() {
    let with = |label: &str, test: &str| {
        format!(
            "macro_rules! rep {{ ($i:ident, $n:expr, $body:block) => {{ for $i in 0..$n $body }}; }}
            fn main() {{
                let mut sum = 0;
                {label} for words in [[\"1\", \"-2\", \"3\"]] {{ rep!(j, 3, {{ {test} }}); }}
                println!(\"{{sum}}\");
            }}"
        )
    };
    let chain = "if let Ok(x) = words[j].parse::<i64>() && x > 0 { sum += x; } else { continue; }";
    let wrong = "'choice: { match words[j].parse::<i64>() {
        Ok(x) => { if x > 0 { break 'choice ({ sum += x; }) } }, _ => {} } { continue 'repeat; } }";
    let sandbox = Sandbox::app_and_util((2024, &with("", chain)), (2024, ""));
    sandbox.case("app/only", "", "4\n");
    sandbox.write("wrong.rs", &with("'repeat:", wrong));
    sandbox
        .xtask("bundle --judge cses")
        .expect(0)
        .says("same code");
    let verify = |file| sandbox.xtask(&format!("bundle app --judge cses --verify {file}"));
    verify("target/bundle/app.rs").expect(0);
    verify("wrong.rs").expect(1).says("compiles to other code");
}

#[test]
fn a_saved_bundle_of_2018_is_verified_as_2018() {
    let header = "// app\n// Made by `cargo xtask bundle app --edition 2018` for edition 2018.\n";
    for (items, status) in [("[1].iter()", 0), ("[1].into_iter()", 1)] {
        let app = format!("fn main() {{ println!(\"{{}}\", {items}.count()) }}");
        let sandbox = Sandbox::app_and_util((2021, &app), (2021, ""));
        sandbox.write("saved.rs", &format!("{header}{app}"));
        sandbox.xtask("bundle app --verify saved.rs").expect(status);
    }
}

//! What cannot be bundled faithfully is refused, but only if the solution uses it.

use crate::sandbox::{Sandbox, Seen, snapshot};

const CALLS_USED: &str = "fn main() {\n    util::used();\n}\n";

const LOUD: &str = "
pub struct Loud;
impl Loud {
    pub fn get(&self) -> Option<u8> { None }
}
impl Drop for Loud {
    fn drop(&mut self) { println!(\"drop\"); }
}
";

fn bundle(app: (u32, &str), util: (u32, &str), options: &str) -> Seen {
    Sandbox::app_and_util(app, util).xtask(format!("bundle app {options}").trim())
}

#[test]
fn newer_code_in_an_older_edition() {
    let let_chain = "pub fn used() {
    if let Some(n) = Some(1) && n > 0 {}
}";
    let tail =
        format!("pub fn used() -> Option<u8> {{\n    let _first = Loud;\n    Loud.get()\n}}{LOUD}");
    let if_let = format!(
        "pub fn used() {{\n    if let Some(_) = Loud.get() {{}} else {{ println!() }}\n}}{LOUD}"
    );
    let fragment = r#"macro_rules! kind {
    ($e:expr) => { 1 };
    (_) => { 2 };
}
pub fn used() { println!("{}", kind!(_)) }"#;
    let operand =
        format!("pub fn used() {{\n    println!(\"{{:?}}\", {{ Loud.get() }});\n}}{LOUD}");
    let refused = [let_chain, &tail, &if_let, fragment, &operand];
    let seen = refused.map(|util| bundle((2021, CALLS_USED), (2024, util), "--edition 2021"));
    snapshot("refused-edition-down", seen);

    let unused = tail.replace("used", "other") + "pub fn used() {}";
    bundle((2021, CALLS_USED), (2024, &unused), "--edition 2021").expect(0);
}

#[test]
fn older_code_that_no_rewrite_can_keep() {
    let argument =
        format!("pub fn used() {{\n    drop({{ let _first = Loud; Loud.get() }});\n}}{LOUD}");
    let exported = "#[macro_export]
macro_rules! first {
    ($all:expr) => { $all.into_iter().next() };
}";
    let on_array = "fn main() { println!(\"{:?}\", util::first!([1])); }";
    let seen = [
        bundle((2024, CALLS_USED), (2021, &argument), ""),
        bundle((2021, on_array), (2018, exported), ""),
    ];
    snapshot("refused-edition-up", seen);

    bundle(
        (2021, &on_array.replace("[1]", "vec![1]")),
        (2018, exported),
        "",
    )
    .expect(0);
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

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

#[test]
fn macros_that_depend_on_where_they_are_expanded() {
    let feature = r#"macro_rules! has {
    ($name:literal) => { cfg!(feature = $name) };
}
pub fn used() -> bool { has!("wide") }"#;
    let shown = r#"pub const N: u8 = 1;
macro_rules! show {
    ($e:expr) => { println!("{} {}", stringify!($e), $e) };
}
pub fn used() { show!(crate::N) }"#;
    let named = r#"#[macro_export]
macro_rules! name {
    () => { env!("CARGO_PKG_NAME") };
}
pub fn used() -> &'static str { name!() }"#;
    let hygiene = r#"macro_rules! make {
    ($name:literal, $x:ident) => {
        #[cfg(not(feature = $name))]
        pub fn used() -> u8 { let $x = 1; let x = 2; $x + x }
    };
}
make!("wide", x);"#;
    let hiding = "macro_rules! cfg {
    ($x:ident) => { 7 };
}
pub fn used() -> u8 { cfg!(x) }";
    let splitting = "macro_rules! depth {
    ($a:ident::$b:ident) => { 2 };
    ($other:path) => { 9 };
}
pub fn used() -> u8 { depth!(crate::used) }";
    let calls_both = "fn main() { println!(\"{} {}\", util::name!(), util::used()); }";
    let cases = [
        (CALLS_USED, feature),
        (CALLS_USED, shown),
        (calls_both, named),
        (CALLS_USED, hygiene),
        (CALLS_USED, hiding),
        (CALLS_USED, splitting),
    ];
    snapshot(
        "refused-macros",
        cases.map(|(app, util)| bundle((2021, app), (2021, util), "")),
    );
}

#[test]
fn procedural_macros_that_text_cannot_stand_for() {
    let macros = r#"
        use proc_macro::{Ident, Span, TokenStream, TokenTree};
        use std::sync::atomic::{AtomicU8, Ordering};

        #[proc_macro]
        pub fn next(_: TokenStream) -> TokenStream {
            static COUNT: AtomicU8 = AtomicU8::new(0);
            COUNT.fetch_add(1, Ordering::Relaxed).to_string().parse().unwrap()
        }

        #[proc_macro]
        pub fn shadow(input: TokenStream) -> TokenStream {
            let mut output: TokenStream = "let".parse().unwrap();
            output.extend([TokenTree::from(Ident::new("x", Span::mixed_site()))]);
            output.extend(["= 2; let _ =".parse().unwrap(), input, ";".parse().unwrap()]);
            output
        }

        #[proc_macro]
        pub fn same(input: TokenStream) -> TokenStream {
            input
        }
    "#;
    let sandbox = Sandbox::app_and_util((2021, ""), (2021, macros));
    sandbox.package("util", 2021, "[lib]\nproc-macro = true\n");
    let bodies = [
        "let _ = util::next!();",
        "let x = 1; util::shadow!(x);",
        "macro_rules! pass { ($e:expr) => { util::same!($e) }; } let _ = pass!(1);",
    ];
    let seen = bodies.map(|body| {
        sandbox.write(
            "crates/app/src/main.rs",
            &format!("fn main() {{\n    {body}\n}}"),
        );
        sandbox.xtask("bundle app")
    });
    snapshot("refused-proc-macros", seen);
}

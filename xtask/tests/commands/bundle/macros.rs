//! What macros leave in a bundle, and those that cannot be bundled.

use crate::sandbox::{Sandbox, snapshot};

const PROCEDURAL: &str = r##"
    use proc_macro::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
    use std::sync::atomic::{AtomicU8, Ordering};

    fn code(text: &str) -> TokenStream {
        text.parse().unwrap()
    }

    macro_rules! counter {
        ($name:ident) => {
            #[proc_macro]
            pub fn $name(_: TokenStream) -> TokenStream {
                static COUNT: AtomicU8 = AtomicU8::new(0);
                code(&COUNT.fetch_add(1, Ordering::Relaxed).to_string())
            }
        };
    }
    counter!(next);

    #[proc_macro]
    pub fn constants(_: TokenStream) -> TokenStream {
        let items = ('A'..='Z').map(|name| format!("const {name}: char = '{name}';"));
        let in_any_order: std::collections::HashSet<_> = items.collect();
        code(&String::from_iter(in_any_order))
    }

    #[proc_macro]
    pub fn plus_two(input: TokenStream) -> TokenStream {
        let own = || TokenStream::from(TokenTree::from(Ident::new("x", Span::mixed_site())));
        let block = [code("let"), own(), code("= 2;"), own(), code("+"), input];
        TokenTree::from(Group::new(Delimiter::Brace, block.into_iter().collect())).into()
    }

    #[proc_macro]
    pub fn text(input: TokenStream) -> TokenStream {
        code(&format!("{:?}", input.to_string()))
    }

    #[proc_macro_attribute]
    pub fn announced(_: TokenStream, item: TokenStream) -> TokenStream {
        let mut tokens: Vec<_> = item.into_iter().collect();
        let Some(TokenTree::Group(body)) = tokens.pop() else { panic!() };
        let start = code("#[allow(unused_variables)] let n=1; if n>0 {println!(\"start\");}");
        let body = [start, body.stream()].into_iter().collect();
        tokens.push(Group::new(Delimiter::Brace, body).into());
        tokens.into_iter().collect()
    }
"##;

#[test]
fn a_rewrite_may_pass_through_a_procedural_macro_and_never_becomes_its_text() {
    let chain = "if let Some(n) = Some(1) && n > 0 { println!(\"{n}\") }";
    let main = |body: &str| format!("#[util::announced]\nfn main() {{ {chain} {body} }}");
    let sandbox = Sandbox::app_and_util((2024, &main("")), (2021, PROCEDURAL));
    sandbox.package("util", 2021, "[lib]\nproc-macro = true\n");
    let bundle = || sandbox.xtask("bundle app --edition 2021 --no-check");
    bundle().expect(0);
    let shown = format!("println!(\"{{}}\", util::text!({chain}))");
    sandbox.write("crates/app/src/main.rs", &main(&shown));
    bundle().expect(0);
    let text = sandbox.read("target/bundle/app.rs");
    assert!(
        text.contains("\"if let Some(n) = Some(1) && n > 0"),
        "{text}"
    );
}

#[test]
fn procedural_macros_read_like_written_code_or_are_refused() {
    let readable = "// The idea.
#[util::announced]
fn main() {
    // The caller's own.
    let x = 1;

    let table = [1, 2,
                 3, 4]; // by rows
    let sum = util::plus_two!(x + table[0]);
    println!(\"{sum}\");
}
";
    let stateful = "fn main() {\n    println!(\"{}\", util::next!());\n}\n";
    let sandbox = Sandbox::app_and_util((2021, ""), (2021, PROCEDURAL));
    sandbox.package("util", 2021, "[lib]\nproc-macro = true\n");
    let seen = [readable, stateful].map(|main| {
        sandbox.write("crates/app/src/main.rs", main);
        sandbox.xtask("bundle app --stdout --no-check")
    });
    snapshot("procedural-macros", seen);

    let unordered = "util::constants!();\nfn main() { println!(\"{Q}\") }";
    sandbox.write("crates/app/src/main.rs", unordered);
    let seen = sandbox.xtask("bundle app --stdout --no-check").expect(0);
    seen.says("const Q: char = 'Q';");
}

#[test]
fn a_variable_whose_name_a_macro_makes_is_refused() {
    let app = "macro_rules! variable {
    () => { \"CARGO_PKG_NAME\" };
}
fn main() {
    println!(\"{}\", env!(variable!()));
}";
    let seen = Sandbox::app_and_util((2021, app), (2021, "")).xtask("bundle app");
    snapshot("refused-unsettled-variable", [seen]);
}

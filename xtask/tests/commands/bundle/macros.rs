//! What procedural macros leave in a bundle, and those that cannot be bundled.

use crate::sandbox::{Sandbox, snapshot};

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
    "#;
    let sandbox = Sandbox::app_and_util((2021, ""), (2021, macros));
    sandbox.package("util", 2021, "[lib]\nproc-macro = true\n");
    let bodies = ["let _ = util::next!();", "let x = 1; util::shadow!(x);"];
    let seen = bodies.map(|body| {
        sandbox.write(
            "crates/app/src/main.rs",
            &format!("fn main() {{\n    {body}\n}}"),
        );
        sandbox.xtask("bundle app")
    });
    snapshot("refused-proc-macros", seen);
}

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

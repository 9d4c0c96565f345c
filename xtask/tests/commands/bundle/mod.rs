//! `cargo xtask bundle` and `judges`.

mod cases;
mod options;
mod refusals;

use crate::sandbox::Sandbox;

impl Sandbox {
    /// Adds the package `crates/NAME`, with `extra` after its `[package]` keys.
    fn package(&self, name: &str, edition: u32, extra: &str) -> &Self {
        let package = format!("[package]\nname = \"{name}\"\nedition = \"{edition}\"\n");
        self.write(&format!("crates/{name}/Cargo.toml"), &(package + extra))
    }

    /// A workspace of the binary `app` and the library `util`, each with its edition and source.
    fn app_and_util(app: (u32, &str), util: (u32, &str)) -> Self {
        let sandbox = Self::new();
        sandbox
            .package("app", app.0, "[dependencies]\nutil.path = \"../util\"\n")
            .write("crates/app/src/main.rs", app.1)
            .package("util", util.0, "")
            .write("crates/util/src/lib.rs", util.1);
        sandbox
    }
}

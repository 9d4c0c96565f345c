//! `cargo xtask bundle` and `judges`.

mod cargo;
mod comparison;
mod editions;
mod judges;
mod licences;
mod lints;
mod macros;
mod options;
mod pruning;
mod refusals;
mod sabotage;

use crate::sandbox::Sandbox;

impl Sandbox {
    /// Adds the package `crates/NAME`, with `extra` after its `[package]` keys.
    fn package(&self, name: &str, edition: u32, extra: &str) -> &Self {
        let package = format!("[package]\nname = \"{name}\"\nedition = \"{edition}\"\n");
        self.write(&format!("crates/{name}/Cargo.toml"), &(package + extra))
    }

    /// Adds a crate that Cargo takes for one from crates.io, with `extra` after its version.
    fn published(&self, name: &str, version: &str, extra: &str, lib: &str) -> &Self {
        let source =
            "[source.crates-io]\nreplace-with = \"here\"\n[source.here]\ndirectory = \"vendor\"\n";
        let package =
            format!("[package]\nname = \"{name}\"\nedition = \"2021\"\nversion = \"{version}\"\n");
        let folder = format!("vendor/{name}-{version}");
        self.write(".cargo/config.toml", source)
            .write(&format!("{folder}/.cargo-checksum.json"), r#"{"files":{}}"#)
            .write(&format!("{folder}/Cargo.toml"), &(package + extra))
            .write(&format!("{folder}/src/lib.rs"), lib)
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

//! The files of a new problem crate, fitted to what the workspace offers.
//!
//! The title and the id go into the manifest alone, as TOML strings, and never into Rust source.

use cargo_metadata::Package;
use toml_edit::{DocumentMut, Item, Table, value};

use super::{Facts, name};
use crate::metadata::{DEFAULT_MEMORY_LIMIT_MB, DEFAULT_TIME_LIMIT_MS};

/// What a new crate depends on, of those that the workspace declares.
pub const LIBRARIES: [&str; 3] = ["grid-core", "itertools", "thiserror"];

/// Each file's path within the crate, and its text.
pub fn all(
    name: &str,
    facts: &Facts,
    packages: &[Package],
    root: &DocumentMut,
) -> Vec<(String, String)> {
    let shared = |table: &str| root.get("workspace")?.get(table);
    // A stranger's crate of the same name has no shell to build on.
    let has_shell = shared("dependencies").is_some_and(|all| all.get("grid-core").is_some())
        && packages.iter().any(|package| {
            let shell = package.manifest_path.with_file_name("src").join("shell.rs");
            package.name == "grid-core" && shell.is_file()
        });
    let [lib, main] = if has_shell {
        [
            include_str!("templates/grid-lib.rs"),
            include_str!("templates/grid-main.rs"),
        ]
    } else {
        [
            include_str!("templates/plain-lib.rs"),
            include_str!("templates/plain-main.rs"),
        ]
    };
    let templates = [
        ("src/lib.rs", lib),
        ("src/main.rs", main),
        (
            "examples/PACKAGE-generator.rs",
            include_str!("templates/generator.rs"),
        ),
        (
            "examples/PACKAGE-reference.rs",
            include_str!("templates/reference.rs"),
        ),
    ];
    let fill = |text: &str| {
        let text = text.replace("LIBRARY", &name::identifier(name));
        text.replace("PACKAGE", name)
    };
    let mut files = vec![("Cargo.toml".into(), manifest(name, facts, shared))];
    files.extend(templates.map(|(path, text)| (fill(path), fill(text))));
    files
}

/// `shared` looks up a table under the root manifest's `[workspace]`.
fn manifest<'a>(name: &str, facts: &Facts, shared: impl Fn(&str) -> Option<&'a Item>) -> String {
    let offers = |table, key| shared(table).and_then(|table| table.get(key));
    let title = facts.title.as_deref().unwrap_or(name);

    let mut package = Table::new();
    package["name"] = value(name);
    // Cargo hands the description to rustc in the environment, which cannot hold every character.
    let plain_title = title.replace(char::is_control, " ");
    package["description"] = value(format!("A solution to {plain_title}"));
    package["version"] = offers("package", "version").map_or(value("0.1.0"), |_| inherited());
    package["edition"] = match offers("package", "edition").and_then(Item::as_str) {
        Some(edition) if edition >= "2021" => inherited(),
        _ => value("2021"),
    };
    if offers("package", "license").is_some() {
        package["license"] = inherited();
    }

    let mut judge = Table::new();
    judge["id"] = value(facts.id.as_deref().unwrap_or(name));
    judge["title"] = value(title);
    if let Some(url) = &facts.url {
        judge["url"] = value(url);
    }
    let limit = |given: Option<u32>, default| value(i64::from(given.unwrap_or(default)));
    judge["time-limit-ms"] = limit(facts.time_limit_ms, DEFAULT_TIME_LIMIT_MS);
    judge["memory-limit-mb"] = limit(facts.memory_limit_mb, DEFAULT_MEMORY_LIMIT_MB);

    let mut text = format!("[package]\n{package}\n[package.metadata.judge]\n{judge}");
    if name.contains(char::is_uppercase) {
        text += &format!("\n[lib]\nname = \"{}\"\n", name::identifier(name));
    }
    text += "\n[dependencies]\n";
    for library in LIBRARIES {
        if offers("dependencies", library).is_some() {
            text += &format!("{library}.workspace = true\n");
        }
    }
    if shared("lints").is_some() {
        text += "\n[lints]\nworkspace = true\n";
    }
    text
}

/// `KEY.workspace = true`.
fn inherited() -> Item {
    let mut table = Table::new();
    table.set_dotted(true);
    table["workspace"] = value(true);
    Item::Table(table)
}

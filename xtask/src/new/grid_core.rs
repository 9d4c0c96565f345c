//! Whether new problems can use grid-core.

use std::fs;
use std::path::Path;

use toml_edit::{Item, value};

use crate::workspace::layout::shortened;
use crate::workspace::{Workspace, folder_of};

/// How a new crate depends on it, if the workspace has it from anywhere.
pub fn dependency(workspace: &Workspace) -> Option<String> {
    let member = workspace.packages.iter().find(|it| it.name == "grid-core");
    let member = member.map(folder_of).filter(|it| is_in(it));
    let Some(declared) = workspace
        .shared("dependencies")
        .and_then(|it| it.get("grid-core"))
    else {
        let path =
            Path::new("../..").join(member?.strip_prefix(&workspace.root).unwrap_or(member?));
        return Some(format!("grid-core.path = {}", value(shortened(&path))));
    };
    let is_ours = match declared.get("path").and_then(Item::as_str) {
        Some(path) => is_in(&workspace.root.join(path)),
        // A repository cannot be looked into before Cargo has fetched it.
        None => declared.get("git").is_some() || member.is_some(),
    };
    is_ours.then(|| "grid-core.workspace = true".into())
}

/// An older copy, or a stranger's crate of the same name, lacks modules that the templates use.
pub fn is_in(folder: &Path) -> bool {
    let lib = fs::read_to_string(folder.join("src/lib.rs")).unwrap_or_default();
    lib.contains("mod shell;") && lib.contains("mod output;")
}

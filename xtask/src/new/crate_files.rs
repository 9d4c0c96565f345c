//! The files of a new problem crate: the built-in ones, under those of the user's template.

use std::path::PathBuf;

use anyhow::Result;
use syn::{Item, Visibility};

use super::arrival::Arrival;
use super::template::{Blanks, Template};
use super::{grid_core, manifest};
use crate::workspace::Workspace;

/// A path within the crate, and what the file holds.
pub type CrateFile = (PathBuf, Vec<u8>);

pub const LIB: &str = "src/lib.rs";
pub const MAIN: &str = "src/main.rs";

pub fn all(name: &str, problem: &mut Arrival, workspace: &Workspace) -> Result<Vec<CrateFile>> {
    let blanks = Blanks::new(name, &problem.files);
    let template = Template::of(workspace, &blanks)?.unwrap_or_default();
    let (function, takes_streams) = entry_point(&template).unwrap_or(("solve", true));
    let fill = |text: &str| {
        let text = text
            .replace("SOLVE", function)
            .replace("XTASK", crate::show::xtask());
        let text = text.replace("LIBRARY", "{{library}}");
        blanks.fill(&text.replace("PACKAGE", "{{package}}"))
    };
    let is_on_grid_core = takes_streams && grid_core::dependency(workspace).is_some();
    let built_in = built_in(problem, is_on_grid_core).into_iter();
    let mut files: Vec<CrateFile> = built_in
        .map(|(path, text)| (fill(path).into(), fill(text).into()))
        .collect();

    let (has_main, has_lib) = (template.has(MAIN), template.has(LIB));
    // Our lib is there for our `main`.
    files.retain(|(path, _)| !(template.has(path) || has_main && path == LIB));
    files.extend(template.files);
    if has_main && problem.files.are_used() && !template.names_files {
        let warning = "the judge wants named files, but the template has no {{input-file}} or {{output-file}}";
        problem.warnings.push(warning.into());
    }

    let mut manifest = manifest::standard(name, problem, workspace, &files);
    if has_main && !has_lib {
        manifest.remove("lib");
    }
    if let Some(own) = &template.manifest {
        if has_main {
            let dependencies = manifest["dependencies"].as_table_mut();
            dependencies.expect("we wrote it").clear();
        }
        manifest::overlay(&mut manifest, own, name, problem);
    }
    files.insert(0, ("Cargo.toml".into(), manifest.to_string().into()));
    Ok(files)
}

/// The function of the template's lib that our `main` is to call, and whether it takes an input
/// and an output, as grid-core's shell passes them. Beside a `run`, a `solve` is a helper.
fn entry_point(template: &Template) -> Option<(&'static str, bool)> {
    let (_, text) = template.files.iter().find(|(path, _)| path == LIB)?;
    let items = syn::parse_file(str::from_utf8(text).ok()?).map_or(Vec::new(), |it| it.items);
    let declared = |name| {
        items.iter().find_map(|item| match item {
            Item::Fn(it) if it.sig.ident == name && matches!(it.vis, Visibility::Public(_)) => {
                Some((name, it.sig.inputs.len() == 2))
            }
            _ => None,
        })
    };
    // It may come from a module.
    let named = || manifest::mention(&template.files, "run").then_some(("run", true));
    declared("run").or_else(|| declared("solve")).or_else(named)
}

fn built_in(problem: &Arrival, has_grid_core: bool) -> [(&'static str, &'static str); 4] {
    macro_rules! on_what_there_is {
        ($file:literal) => {
            match has_grid_core {
                true => include_str!(concat!("templates/grid-", $file)),
                false => include_str!(concat!("templates/plain-", $file)),
            }
        };
    }
    let generator = (
        "examples/PACKAGE-generator.rs",
        include_str!("templates/generator.rs"),
    );
    if problem.is_interactive {
        return [
            (LIB, on_what_there_is!("interactive-lib.rs")),
            (MAIN, on_what_there_is!("interactive-main.rs")),
            generator,
            (
                "examples/PACKAGE-interactor.rs",
                include_str!("templates/interactor.rs"),
            ),
        ];
    }
    let main = match problem.files.are_used() {
        true => on_what_there_is!("files-main.rs"),
        false => on_what_there_is!("main.rs"),
    };
    [
        (LIB, on_what_there_is!("lib.rs")),
        (MAIN, main),
        generator,
        (
            "examples/PACKAGE-reference.rs",
            include_str!("templates/reference.rs"),
        ),
    ]
}

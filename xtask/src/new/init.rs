//! `xtask init`: a workspace in a folder of the user's own.

use std::path::{self, Path, PathBuf};
use std::process::ExitCode;

use anstream::println;
use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use toml_edit::{Array, value};
use walkdir::WalkDir;

use super::undo::Undo;
use super::{grid_core, manifest};
use crate::misuse::Misuse;
use crate::show;
use crate::workspace::layout::{self, shortened};

#[derive(clap::Args)]
pub struct Args {
    /// The folder, which need not exist [default: the current one]
    dir: Option<PathBuf>,

    /// Let new problems use grid-core, from this git repository or this clone of it
    #[arg(long, value_name = "URL_OR_PATH")]
    grid_core: Option<String>,
}

pub fn run(manifest_path: Option<&Path>, args: &Args) -> Result<ExitCode> {
    let advice = "`init` takes a folder, and no --manifest-path";
    ensure!(manifest_path.is_none(), Misuse(advice.into()));
    let root = layout::normalised(&path::absolute(
        args.dir.as_deref().unwrap_or(".".as_ref()),
    )?);
    let manifest = root.join("Cargo.toml");
    let refusal = format!(
        "{} already exists, so nothing was written; `new` and `listen` work there as it is",
        show::path(&manifest)
    );
    ensure!(manifest.symlink_metadata().is_err(), Misuse(refusal));
    let refusal = "cargo-compete's contests cannot be below a workspace, and need no `init`; \
                   run xtask in a contest's folder";
    ensure!(!root.join("compete.toml").exists(), Misuse(refusal.into()));
    for (outer, top) in layout::roots_above(&root) {
        let is_taken =
            |it: &Path| layout::covers(&top, it) && !outer.join(it).join("Cargo.toml").exists();
        let refusal = format!(
            "the workspace in {} would take this folder for a member, and break; run `new` or \
             `listen` there, or choose a folder that its `members` do not cover",
            outer.display()
        );
        ensure!(
            !root.strip_prefix(outer)?.ancestors().any(is_taken),
            Misuse(refusal)
        );
    }

    let files = [
        (manifest, root_manifest(&root, args.grid_core.as_deref())?),
        (root.join(".gitignore"), "/target\n".into()),
        // Cargo cannot read the workspace while `crates/*` matches nothing.
        (root.join("crates").join(".gitkeep"), String::new()),
    ];
    let (mut undo, mut report) = (Undo::default(), String::new());
    for (path, text) in files {
        if path.symlink_metadata().is_ok() {
            report += &format!("left {} as it is\n", show::path(&path));
        } else {
            undo.write_file(&path, &text)?;
            report += &format!("created {}\n", show::path(&path));
        }
    }
    undo.keep();
    let place = (args.dir.iter()).map(|dir| format!("in {}, ", dir.display()));
    println!(
        "{report}next: {}run `xtask listen` or `xtask new NAME`",
        String::from_iter(place)
    );
    Ok(ExitCode::SUCCESS)
}

fn root_manifest(root: &Path, grid_core: Option<&str>) -> Result<String> {
    let mut text = String::from("[workspace]\nmembers = [\"crates/*\"]\nresolver = \"2\"\n");
    let others = folders_with_packages(root);
    if !others.is_empty() {
        text += &format!("exclude = {}\n", Array::from_iter(others));
    }
    text += "\n[workspace.dependencies]\n";
    match grid_core {
        None => {}
        Some(url) if url.contains("://") => {
            text += &format!("grid-core = {{ git = {} }}\n", value(url));
        }
        Some(path) => {
            let folder = PathBuf::from(shortened(&find_grid_core(path)?));
            let path = shortened(folder.strip_prefix(shortened(root)).unwrap_or(&folder));
            text += &format!("grid-core = {{ path = {} }}\n", value(path));
        }
    }
    let cfgs = manifest::declared_cfgs();
    Ok(format!(
        "{text}\n[workspace.lints.rust]\n\
         # `xtask bundle` sets `bundled`, and judges set the others.\n{cfgs}\n"
    ))
}

/// Cargo refuses to build a package below a workspace that neither lists nor excludes it.
fn folders_with_packages(root: &Path) -> Vec<String> {
    let has_package = |folder: &Path| {
        let mut entries = WalkDir::new(folder).max_depth(4).into_iter().flatten();
        entries.any(|entry| entry.file_name() == "Cargo.toml")
    };
    let entries = root.read_dir().into_iter().flatten().flatten();
    let others = entries.filter(|it| it.file_name() != "crates" && has_package(&it.path()));
    others
        .flat_map(|it| it.file_name().into_string())
        .sorted()
        .collect()
}

/// The crate's folder, given that or the repository's.
fn find_grid_core(path: &str) -> Result<PathBuf> {
    let given = path::absolute(path).unwrap_or_default();
    let mut folders = [given.join("crates/grid-core"), given].into_iter();
    folders.find(|it| grid_core::is_in(it)).with_context(|| {
        Misuse(format!(
            "--grid-core takes a URL with its scheme, such as https:// or ssh://, \
             or a folder with grid-core, and {path:?} is neither"
        ))
    })
}

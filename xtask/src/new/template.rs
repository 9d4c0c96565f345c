//! The user's own files for new crates: `template = "DIR"` under `[workspace.metadata.judge]`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use toml_edit::{DocumentMut, value};
use walkdir::{DirEntry, WalkDir};

use super::crate_files::{CrateFile, LIB, MAIN};
use super::name;
use crate::problem::{FileName, NamedFiles};
use crate::workspace::{Workspace, layout};
use crate::{judge, show};

const INPUT_FILE: &str = "{{input-file}}";
const OUTPUT_FILE: &str = "{{output-file}}";

/// What a folder holds once it has been built or opened, which no crate needs.
const LITTER: [&str; 4] = ["target", "Cargo.lock", ".git", ".DS_Store"];

/// What replaces the placeholders in a template.
pub struct Blanks<'a> {
    package: &'a str,
    /// Escaped for a string literal; `-` is the standard stream.
    input_file: String,
    output_file: String,
}

impl<'a> Blanks<'a> {
    pub fn new(package: &'a str, files: &NamedFiles) -> Self {
        let escaped = |file: &Option<FileName>| {
            file.as_ref()
                .map_or("-", FileName::as_str)
                .escape_debug()
                .to_string()
        };
        Self {
            package,
            input_file: escaped(&files.input),
            output_file: escaped(&files.output),
        }
    }

    pub fn fill(&self, text: &str) -> String {
        // In one pass, so that a file's name is never taken for a placeholder.
        let text = self.fill_names(text);
        let pieces = text.split(INPUT_FILE);
        pieces
            .map(|piece| piece.replace(OUTPUT_FILE, &self.output_file))
            .join(&self.input_file)
    }

    fn fill_names(&self, text: &str) -> String {
        let text = text.replace("{{library}}", &name::identifier(self.package));
        text.replace("{{package}}", self.package)
    }
}

/// A template with its blanks filled.
#[derive(Default)]
pub struct Template {
    pub manifest: Option<DocumentMut>,
    /// All but the manifest.
    pub files: Vec<CrateFile>,
    /// Whether it has a placeholder for a named file.
    pub names_files: bool,
}

impl Template {
    /// The workspace's template, if it has one.
    pub fn of(workspace: &Workspace, blanks: &Blanks) -> Result<Option<Self>> {
        let Some(setting) = workspace.setting("template") else {
            return Ok(None);
        };
        let folder = setting
            .as_str()
            .filter(|it| !it.is_empty() && workspace.root.join(it).is_dir());
        let folder = folder.with_context(|| {
            let found = setting.to_string();
            format!(
                "[workspace.metadata.judge]: `template` must be a folder, and {} is not one",
                found.trim()
            )
        })?;
        let template = Self::read(&workspace.root, Path::new(folder), blanks);
        template
            .map(Some)
            .with_context(|| format!("cannot use the template {folder}"))
    }

    pub fn has(&self, file: impl AsRef<Path>) -> bool {
        self.files.iter().any(|(path, _)| path == file.as_ref())
    }

    fn read(root: &Path, folder: &Path, blanks: &Blanks) -> Result<Self> {
        let full = root.join(folder);
        ensure!(
            !root.join("crates").starts_with(&full),
            "it holds the folder that new crates go to"
        );
        let is_litter =
            |it: &DirEntry| it.depth() == 1 && LITTER.iter().any(|name| it.file_name() == *name);
        let walk = WalkDir::new(&full).follow_links(true).sort_by_file_name();
        let mut template = Self::default();
        for entry in walk
            .into_iter()
            .filter_entry(|it| !is_litter(it))
            .filter_ok(|it| it.file_type().is_file())
        {
            let file = entry?.into_path();
            let path =
                PathBuf::from(blanks.fill_names(&file.strip_prefix(&full)?.to_string_lossy()));
            match String::from_utf8(judge::read(&file)?) {
                Ok(text) if path == *"Cargo.toml" => {
                    let manifest = blanks.fill_names(&text).parse();
                    template.manifest = Some(manifest.with_context(|| show::path(&file))?);
                }
                Ok(text) => {
                    template.names_files |= text.contains(INPUT_FILE) || text.contains(OUTPUT_FILE);
                    template.files.push((path, blanks.fill(&text).into()));
                }
                Err(binary) => template.files.push((path, binary.into_bytes())),
            }
        }
        template.move_manifest(root, folder);
        Ok(template)
    }

    /// Keeps the manifest of a template that is a working crate right in its new place.
    fn move_manifest(&mut self, root: &Path, folder: &Path) {
        let has_lib = self.has(LIB);
        let Some(manifest) = &mut self.manifest else {
            return;
        };
        manifest.remove("workspace");
        // Dependencies start at the template's folder, and have to start at `crates/NAME`.
        let moved = |path: &str| {
            let library = folder.join(path);
            root.join(&library)
                .is_dir()
                .then(|| Path::new("../..").join(library))
        };
        layout::move_paths(manifest.as_table_mut(), &moved);

        let own_name = manifest
            .get("package")
            .and_then(|it| it.get("name")?.as_str());
        let own_name = own_name.unwrap_or_default().replace('-', "_");
        let calls_lib = |(path, text): &CrateFile| {
            path == MAIN && String::from_utf8_lossy(text).contains(&format!("{own_name}::"))
        };
        if has_lib && !own_name.is_empty() && self.files.iter().any(calls_lib) {
            manifest["lib"].or_insert(toml_edit::table())["name"].or_insert(value(own_name));
        }
    }
}

//! Where the file of a `mod name;` is.

use std::path::{Path, PathBuf};

/// The folder that a module's children are looked for in.
#[derive(Clone, Default)]
pub struct Folder {
    /// What a `#[path]` is relative to.
    base: PathBuf,
    /// The `name` of a module in `name.rs`, whose children live one folder further down.
    below: Option<String>,
}

impl Folder {
    fn at(base: PathBuf) -> Self {
        Self { base, below: None }
    }

    /// For a crate's root, a `mod.rs`, an included file, or a file named by `#[path]`.
    pub fn beside(file: &Path) -> Self {
        Self::at(file.parent().unwrap_or(file).into())
    }

    /// For the modules declared inside this one's functions.
    pub fn of_a_block(&self) -> Self {
        Self::at(self.base.clone())
    }

    /// For the module `name { … }`.
    pub fn inline(&self, name: &str, path: Option<&str>) -> Self {
        Self::at(path.map_or_else(|| self.children().join(name), |path| self.base.join(path)))
    }

    /// The file of the module `name;`, and that module's own folder.
    pub fn file(&self, name: &str, path: Option<&str>) -> (PathBuf, Self) {
        let named = self.children().join(format!("{name}.rs"));
        let file = match path {
            Some(path) => self.base.join(path),
            None if named.exists() => {
                let (base, below) = (self.children(), Some(name.into()));
                return (named, Self { base, below });
            }
            None => self.children().join(name).join("mod.rs"),
        };
        let folder = Self::beside(&file);
        (file, folder)
    }

    fn children(&self) -> PathBuf {
        self.base.join(self.below.as_deref().unwrap_or_default())
    }
}

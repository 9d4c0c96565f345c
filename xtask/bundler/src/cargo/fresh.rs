//! Noticing a source that has changed although its time says that it has not.
//!
//! Cargo goes by times, so after `mv old.rs src/main.rs` it builds nothing. Beside each of the
//! user's artifacts we therefore note what its sources held.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use cargo_metadata::Artifact;
use itertools::Itertools;

use super::cache::{digest, write_whole};
use super::command;
pub use crate::model::invocation::listed_in;

/// Those of `artifacts` that Cargo reused, but that are not known to come from today's sources.
/// `workspace` is where Cargo ran. Whatever it has just built is noted for the next time.
pub fn outdated<'a>(artifacts: &'a [Artifact], workspace: &Path) -> Result<Vec<&'a Artifact>> {
    let is_local = |it: &&Artifact| command::source(&it.package_id).starts_with("path+");
    let mut outdated = Vec::new();
    for artifact in artifacts.iter().filter(is_local) {
        let mut outputs = artifact.filenames.iter().map(|file| file.as_std_path());
        let Some((output, list)) = outputs.find_map(|it| Some((it, source_list(it)?))) else {
            continue;
        };
        let sources = listed_in(&fs::read_to_string(&list)?).into_iter();
        let contents = sources.map(|file| fs::read(workspace.join(file)).ok());
        // Its time tells whether another build has replaced it since.
        let state = digest((contents.collect_vec(), output.metadata()?.modified()?));
        // Two packages may each have a binary `a`.
        let note = list.with_extension(digest(&artifact.package_id) + ".sources");
        if !artifact.fresh {
            write_whole(&note, &state)?;
        } else if fs::read_to_string(note).ok() != Some(state) {
            outdated.push(artifact);
        }
    }
    Ok(outdated)
}

/// The file beside `output` that lists its sources.
fn source_list(output: &Path) -> Option<PathBuf> {
    let stem = output.file_stem()?.to_str()?;
    let mut names = vec![stem.to_owned()];
    names.extend(stem.strip_prefix("lib").map(Into::into));
    // A build script has its hash in its folder's name.
    let folder = output.parent()?.file_name()?.to_str()?;
    let hash = folder.rsplit('-').next()?;
    names.push(format!("{}-{hash}", stem.replace('-', "_")));
    let mut lists = names
        .iter()
        .map(|it| output.with_file_name(format!("{it}.d")));
    lists.find(|list| list.is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listed_path_may_hold_blanks_and_a_drive() {
        let list = "C:\\my\\ round\\a.exe: C:\\my\\ round\\a.rs src/é.rs\n\nsrc/é.rs:\n";
        let expected = ["C:\\my round\\a.rs", "src/é.rs"].map(PathBuf::from);
        assert_eq!(listed_in(list), expected);
    }
}

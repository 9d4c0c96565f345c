//! Programs of one file for each crate, for unit tests.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use crate::model::edition::{Edition, Migration};
use crate::model::graph::{BINARY, Cache, Crate, CrateGraph, CrateId, Owner};
use crate::model::invocation::Invocation;
use crate::model::platforms::Platforms;
use crate::model::program::Program;
use crate::model::sources::Sources;

/// Calls `inspect` with the loaded binary whose source is `text` and which has the feature `on`.
pub fn with_program<T>(text: &str, inspect: impl FnOnce(&Program) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let graph = graph(folder.path(), &[("sample", Edition::E2021, text)]);
    let (sources, platforms) = (Sources::default(), Platforms::all(&[]));
    let as_written = |_, _| Ok(Migration::default());
    let empty = |edition| Program::new(&graph, &sources, edition, &platforms, &|_| ());
    inspect(&super::load(empty, &[Edition::E2021], &as_written).unwrap())
}

/// A binary and the libraries that it uses, each a name, an edition and a source, as if Cargo had
/// checked them in `folder`.
pub fn graph(folder: &Path, crates: &[(&str, Edition, &str)]) -> CrateGraph {
    let mut graph = CrateGraph(crates.iter().map(|&it| krate(folder, it)).collect());
    for (at, (name, ..)) in crates.iter().enumerate().skip(1) {
        graph[BINARY].externs.insert(name.to_string(), CrateId(at));
        graph[CrateId(at)].owner = Owner::Library;
    }
    graph
}

fn krate(folder: &Path, (name, edition, text): (&str, Edition, &str)) -> Crate {
    let folder = folder.join(name);
    let root_file = folder.join("root.rs");
    fs::create_dir(&folder).unwrap();
    fs::write(&root_file, text).unwrap();
    fs::write(folder.join(format!("{name}-0.d")), "output: root.rs\n").unwrap();
    let out_dir = folder.to_str().unwrap();
    let args = [
        "--crate-name",
        name,
        "root.rs",
        "--crate-type=lib",
        "-Cextra-filename=-0",
        "--out-dir",
        out_dir,
    ];
    Crate {
        name: name.into(),
        owner: Owner::Solution,
        edition,
        root_file,
        is_proc_macro: false,
        externs: BTreeMap::new(),
        invocation: Invocation {
            rustc: "rustc".into(),
            args: args.map(Into::into).into(),
            folder: folder.clone(),
            ..Invocation::default()
        },
        is_published: false,
        is_supplied: false,
        cache: Cache {
            folder: folder.join("cache"),
            ..Cache::default()
        },
        cfgs: HashSet::from(["feature=on".into()]),
        artifact: folder.join("artifact"),
    }
}

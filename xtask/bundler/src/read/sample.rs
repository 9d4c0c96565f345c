//! A program of one file, for unit tests.

use std::collections::{BTreeMap, HashSet};

use crate::model::edition::Edition;
use crate::model::graph::{Crate, CrateGraph, Owner};
use crate::model::platforms::Platforms;
use crate::model::program::Program;
use crate::model::sources::Sources;

/// Calls `inspect` with the loaded binary whose source is `text` and which has the feature `on`.
pub fn with_program<T>(text: &str, inspect: impl FnOnce(&Program) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let root_file = folder.path().join("main.rs");
    std::fs::write(&root_file, text).unwrap();
    let graph = CrateGraph::new(vec![Crate {
        name: "sample".into(),
        owner: Owner::Solution,
        edition: Edition::E2021,
        root_file,
        is_proc_macro: false,
        externs: BTreeMap::new(),
        invocation: Default::default(),
        is_published: false,
        is_supplied: false,
        cache: Default::default(),
        cfgs: HashSet::from(["feature=on".into()]),
        artifact: folder.path().join("artifact"),
    }]);
    let (sources, platforms) = (Sources::default(), Platforms::all(&[], &[]));
    inspect(
        &super::load(
            &graph,
            &sources,
            &[Edition::E2021],
            &platforms,
            &Default::default(),
            &|_| (),
        )
        .unwrap(),
    )
}

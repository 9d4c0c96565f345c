//! The code of Cargo's own build: every crate as its author wrote it, compiled on its own.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};

use super::generate::Settings;
use super::needs::Needs;
use crate::cargo::cache::{digest, key};
use crate::cargo::command;
use crate::cargo::diagnostics;
use crate::ir::{Listing, Module, StdNames, Symbol, crates_in};
use crate::model::graph::{BINARY, Crate, CrateId};
use crate::model::program::Program;
use crate::prune::Instance;

/// What the folder of a crate's build holds if rustc rejects the crate.
const ERROR: &str = "error.txt";

pub struct Reference<'o> {
    pub(super) listing: Listing,
    pub(super) settings: Settings<'o>,
    pub(super) names: StdNames,
    built: BTreeMap<CrateId, Built>,
}

/// One crate's code and metadata.
struct Built {
    library: PathBuf,
    module: Rc<Module>,
}

impl<'o> Reference<'o> {
    pub fn build(program: &Program, settings: Settings<'o>) -> Result<Self> {
        let mut reference = Self {
            listing: Listing(Vec::new()),
            settings,
            names: settings.std_names(&program.graph[BINARY])?,
            built: BTreeMap::new(),
        };
        let mut needs = Needs::of(program, settings.options)?;
        // Wherever Cargo's check proves too little, fewer crates are spared.
        loop {
            let spared = needs.spared.len();
            reference.built.clear();
            match reference.add(program, BINARY, false, &mut needs) {
                Err(_) if needs.spared.len() < spared => continue,
                added => added?,
            }
            let modules = reference.built.values().map(|built| built.module.clone());
            reference.listing = Listing(modules.collect());
            if spared == 0 || !reference.lacks_code(program) {
                break;
            }
            needs.spared.clear();
        }
        let roots = reference.listing.roots();
        ensure!(roots.contains_key("main"), "rustc's output has no `main`");
        Ok(reference)
    }

    /// Whether the program comes to a function of its own crates that was not built.
    fn lacks_code(&self, program: &Program) -> bool {
        let names = program.crates.keys().map(|&id| &*program.graph[id].name);
        let names: HashSet<_> = names.collect();
        let mut missing = self.reached().filter(|it| it.definition.is_none());
        missing.any(|symbol| crates_in(&symbol.path()).any(|name| names.contains(name)))
    }

    fn reached(&self) -> impl Iterator<Item = Symbol<'_>> {
        let roots = self.listing.roots().into_values().flatten();
        self.listing.reach(roots, |_| true).into_iter()
    }

    /// The functions that the program can come to.
    pub fn instances(&self) -> Vec<Instance> {
        let instance = |symbol: Symbol| {
            let (name, place) = symbol.definition?.source()?;
            let path = symbol.path();
            Some(Instance { path, name, place })
        };
        self.reached().filter_map(instance).collect()
    }

    /// The cfgs that hold in it, as rustc prints them.
    pub fn cfgs(&self, program: &Program) -> Result<HashSet<String>> {
        let binary = &program.graph[BINARY];
        binary.ask_for_cfgs(&mut self.settings.rustc(binary))
    }

    /// Lets `rustc` find `externs`, each under its name, and returns the code that they bring.
    pub(super) fn link(
        &self,
        program: &Program,
        externs: &BTreeMap<String, CrateId>,
        rustc: &mut Command,
    ) -> Vec<Rc<Module>> {
        let graph = program.graph;
        for (name, id) in externs {
            let built = self.built.get(id);
            let file = built.map_or(&graph[*id].artifact, |it| &it.library);
            rustc.arg(format!("--extern={name}={}", file.display()));
        }
        // Procedural macros and spared crates are where Cargo put them.
        rustc.args(graph[BINARY].invocation.flags("-L"));
        let below = BTreeSet::from_iter(externs.values().flat_map(|&id| graph.all_below(id)));
        let built = Vec::from_iter(below.iter().filter_map(|id| self.built.get(id)));
        let folders = built.iter().filter_map(|built| built.library.parent());
        rustc.args(folders.map(|folder| format!("-Ldependency={}", folder.display())));
        built.iter().map(|built| built.module.clone()).collect()
    }

    /// Builds the crate `id` after the dependencies that it names. Where nobody read it,
    /// `is_unread`, that may be all of them.
    fn add(
        &mut self,
        program: &Program,
        id: CrateId,
        is_unread: bool,
        needs: &mut Needs,
    ) -> Result<()> {
        let krate = &program.graph[id];
        if self.built.contains_key(&id) || krate.is_proc_macro || needs.spared.contains(&id) {
            return Ok(());
        }
        let is_unread = is_unread || krate.is_supplied || krate.is_system_bindings();
        for &dependency in krate.externs.values() {
            if is_unread
                || program.may_name_supplied(dependency)
                || program.crates.contains_key(&dependency)
            {
                self.add(program, dependency, is_unread, needs)?;
            }
        }
        let mut rustc = match needs.judge_dependent.contains(&id) {
            true => self.settings.rustc(krate),
            false => self.settings.rustc_without_judge(krate),
        };
        let open = program.open_variables.borrow();
        let open = (open.iter()).filter(|name| krate.invocation.set_by_build(name).is_none());
        self.settings.options.answer(open, &mut rustc);
        rustc.args(["--cap-lints=allow", "--error-format=json"]);
        // A bundle does without these, which double the size of the code.
        rustc.arg("-Cdebuginfo=line-tables-only");
        let kind = if id == BINARY { "bin" } else { "rlib" };
        rustc.args(["--crate-name", &krate.name, "--crate-type", kind]);
        rustc.args(["--edition", krate.edition.year()]);
        rustc.args(krate.invocation.flags("--cfg"));
        // Two versions of a crate need symbols of their own.
        rustc.arg(format!("-Cmetadata={}", digest(&krate.artifact)));
        self.link(program, &krate.externs, &mut rustc);
        let (emit, ending) = match needs.whole_libraries {
            true => (["--emit=link", "-Cembed-bitcode=no"].as_slice(), "rlib"),
            false => (["--emit=metadata"].as_slice(), "rmeta"),
        };
        rustc.args(emit.iter().filter(|_| id != BINARY));
        let folder = krate.cache()?.join(key(&rustc));
        if !folder.exists() {
            compile(krate, rustc, &folder)?;
        }
        if let Ok(error) = fs::read_to_string(folder.join(ERROR)) {
            let below = program.graph.all_below(id);
            needs.spared.retain(|spared| !below.contains(spared));
            bail!("rustc rejects `{}` on its own: {error}", krate.name);
        }
        let library = folder.join(format!("lib{}.{ending}", krate.name));
        let code = fs::read_to_string(folder.join(format!("{}.ll", krate.name)))?;
        let module = Rc::new(Module::new(code));
        self.built.insert(id, Built { library, module });
        Ok(())
    }
}

/// Runs `rustc` on `krate`, into a new `folder`.
fn compile(krate: &Crate, mut rustc: Command, folder: &Path) -> Result<()> {
    let scratch = tempfile::tempdir_in(krate.cache()?)?;
    let draft = scratch.path().join("output");
    fs::create_dir(&draft)?;
    rustc.arg("--emit=llvm-ir").arg(&krate.root_file);
    let (status, said) = command::compile(rustc.arg("--out-dir").arg(&draft))?;
    if !status.success() {
        let first = diagnostics::parse(&said).find(diagnostics::is_error);
        let first = first.with_context(|| format!("rustc ended with {status}: {said}"))?;
        fs::write(draft.join(ERROR), first.message)?;
    }
    // Another run may have got there first, with the same result.
    let moved = fs::rename(draft, folder);
    Ok(if folder.exists() { Ok(()) } else { moved }?)
}

//! Running a procedural macro on stable Rust.
//!
//! Only rustc can call one, and it shows nobody the result. So a scratch copy of the macro's crate
//! is built, whose entry points write their output to a file, and rustc is handed the input.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use quote::{format_ident, quote};
use walkdir::WalkDir;

use super::entries::{is_entry, with_entries_written_out};
use crate::cargo::cache::{cached, digest};
use crate::cargo::command;
use crate::model::graph::Crate;
use crate::model::program::{Form, ProcMacro};
use crate::model::progress::{Progress, Report};
use crate::read::configure::strip::is_cfg;

/// The code that the copy's entry points call.
const RECORD: &str = include_str!("record.rs.in");

impl ProcMacro {
    /// The output of this macro of `home` for `input` in `user`; `arguments` are an attribute's.
    pub fn run(
        &self,
        home: &Crate,
        user: &Crate,
        arguments: &str,
        input: &str,
        report: Report,
    ) -> Result<String> {
        let name = &self.name;
        let program = match self.form {
            Form::Function => format!("recorder::__record_{name}! {{ {input} }}"),
            Form::Attribute => format!("#[recorder::__record_{name}({arguments})] {input}"),
            Form::Derive { .. } => format!("#[derive(recorder::{name})] {input}"),
        };
        let recorder = recorder(home, report)?;
        let file = user.cache()?.join(digest((&recorder, &program)));
        cached(&file, || record(&recorder, user, &program))
    }
}

/// What the macro of `recorder` that `program` calls returns, in the environment of `user`.
fn record(recorder: &Path, user: &Crate, program: &str) -> Result<String> {
    let scratch = tempfile::tempdir_in(user.cache()?)?;
    let file = |name| scratch.path().join(name);
    fs::write(
        file("input.rs"),
        format!("extern crate recorder; {program}"),
    )?;
    let mut rustc = user.invocation.command();
    rustc.env("XTASK_RECORD_IN", scratch.path());
    rustc.args(["--crate-type=lib", "--emit=metadata"]);
    rustc.args(["--edition", user.edition.year()]);
    rustc.args(["--extern", &format!("recorder={}", recorder.display())]);
    rustc.arg(file("input.rs"));
    // rustc may well reject the input out of its context; by then the macro has run.
    let (_, said) = command::compile(rustc.arg("--out-dir").arg(scratch.path()))?;
    if let Ok(obstacle) = fs::read_to_string(file("obstacle")) {
        bail!(obstacle);
    }
    fs::read_to_string(file("output")).or_else(|_| bail!(said.lines().take(3).join(" ")))
}

/// The recording copy of `krate`, built on first use.
fn recorder(krate: &Crate, report: Report) -> Result<PathBuf> {
    use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
    let cache = krate.cache()?;
    // The linker gets the final name too: MinGW's adds `.exe` to one without a suffix.
    let file_name = format!("{DLL_PREFIX}recorder{}{DLL_SUFFIX}", digest(RECORD));
    let library = cache.join(&file_name);
    if library.exists() {
        return Ok(library);
    }
    report(Progress::Step {
        verb: "Preparing",
        object: format!("{} to expand its macros", krate.name),
    });
    let scratch = tempfile::tempdir_in(&cache)?;
    let copy = scratch.path().join("package");
    let built = scratch.path().join(file_name);
    copy_package(krate.package_folder(), &copy)?;
    let root = copy.join(krate.root_file.strip_prefix(krate.package_folder())?);
    let original = fs::read_to_string(&krate.root_file)?;
    fs::write(&root, with_recording(&original)?)?;

    let mut rustc = krate.invocation.replay(&root, krate.edition);
    let (status, said) = command::compile(rustc.arg("-o").arg(&built))?;
    ensure!(
        status.success(),
        "a copy of its crate does not build: {said}"
    );
    fs::rename(built, &library)?;
    Ok(library)
}

fn copy_package(from: &Path, to: &Path) -> Result<()> {
    let is_source = |entry: &walkdir::DirEntry| {
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        entry.depth() == 0 || !(is_hidden || entry.path().join("CACHEDIR.TAG").exists())
    };
    let entries = WalkDir::new(from).follow_links(true).into_iter();
    for entry in entries.filter_entry(is_source) {
        let entry = entry?;
        let copy = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else {
            fs::write(copy, fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

/// The root file `text`, with a recording entry point in front of each original one.
fn with_recording(text: &str) -> Result<String> {
    let mut root = syn::parse_file(text)?;
    root.items = with_entries_written_out(root.items);
    let mut entries = Vec::new();
    for item in &mut root.items {
        let syn::Item::Fn(function) = item else {
            continue;
        };
        let Some(entry) = function.attrs.extract_if(.., |a| is_entry(a)).last() else {
            continue;
        };
        function.vis = syn::parse_quote!(pub(crate));
        let cfgs = function.attrs.iter().filter(|a| is_cfg(a));
        let (original, count) = (&function.sig.ident, function.sig.inputs.len());
        let recording = format_ident!("__record_{original}");
        let inputs = (0..count).map(|n| format_ident!("input{n}")).collect_vec();
        entries.push(quote! {
            #(#cfgs)* #entry
            pub fn #recording(#(#inputs: proc_macro::TokenStream),*) -> proc_macro::TokenStream {
                __record(|| #original(#(#inputs.clone()),*))
            }
        });
    }
    Ok(format!("{}\n{RECORD}", quote!(#root #(#entries)*)))
}

//! Compiler flags that change what a program does, and that no source file can carry to a judge.

use std::env;

use itertools::Itertools;

use super::script;
use crate::model::graph::Crate;
use crate::model::invocation::Invocation;
use crate::model::progress::{Progress, Report};

pub fn warn(crates: &[Crate], report: Report) {
    let in_program = crates.iter().filter(|krate| !krate.is_proc_macro);
    for flag in in_program.flat_map(|it| flags(&it.invocation)).unique() {
        let warning =
            format!("the release profile sets `{flag}`, which a judge's compiler will not");
        report(Progress::Warning(warning));
    }
    let cfgs = crates.iter().flat_map(|it| &it.invocation.local_cfgs);
    for cfg in cfgs.unique() {
        report(Progress::Warning(format!(
            "your rustflags set `--cfg {cfg}`; in a bundle it is unset, unless the judge sets it"
        )));
    }
}

/// Takes the cfgs of the user's rustflags out of `call`, which Cargo is making now.
pub fn unset_local_cfgs(call: &mut Invocation) {
    // Cargo puts features before this flag, then rustflags, and last a build script's cfgs.
    let start = call.args.iter().position(|arg| arg == "--out-dir");
    let is_asking_for_cfgs = call.values("--crate-name").any(|name| name == "___");
    let own = match env::var_os("OUT_DIR").filter(|_| !is_asking_for_cfgs) {
        None => Some(Vec::new()),
        Some(folder) => script::output(folder.as_ref()).map(|it| script::values(&it, "rustc-cfg")),
    };
    // A build script may try the compiler out, with cfgs of its own.
    let is_cargos = is_asking_for_cfgs || call.output_stem().is_some();
    if let Some(own) = own.filter(|_| is_cargos) {
        let is_local = |at, cfg: &str| Some(at) > start && !own.iter().any(|it| it == cfg);
        call.local_cfgs = call.remove_if("--cfg", is_local);
    }
}

/// The flags in effect for `call`, however they were spelled or implied.
fn flags(call: &Invocation) -> impl Iterator<Item = &'static str> + use<> {
    let switch = |name| Some(["", "y", "yes", "on", "true"].contains(&call.codegen(name)?));
    let is_unoptimised = call.codegen("opt-level").is_none_or(|level| level == "0");
    let asserts = switch("debug-assertions").unwrap_or(is_unoptimised);
    let checks_overflow = switch("overflow-checks").unwrap_or(asserts);
    let aborts = call.codegen("panic").is_some_and(|how| how != "unwind");
    [
        (asserts, "debug-assertions=on"),
        (checks_overflow, "overflow-checks=on"),
        (aborts, "panic=abort"),
    ]
    .into_iter()
    .filter_map(|(is_set, flag)| is_set.then_some(flag))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_counts_and_the_last_one_wins() {
        let both = "debug-assertions=on overflow-checks=on";
        for (args, expected) in [
            ("", ""),
            ("-C overflow-checks", "overflow-checks=on"),
            ("-Coverflow_checks=y", "overflow-checks=on"),
            ("--codegen overflow-checks=true", "overflow-checks=on"),
            ("--codegen=overflow-checks=yes", "overflow-checks=on"),
            ("-C overflow-checks=on -Coverflow-checks=no", ""),
            ("-Cdebug-assertions", both),
            (
                "-Cdebug-assertions -Coverflow-checks=n",
                "debug-assertions=on",
            ),
            ("-Copt-level=0", both),
            ("-Copt-level=0 -O", ""),
            ("-Cpanic=abort", "panic=abort"),
            ("-Cpanic=abort -C panic=unwind", ""),
        ] {
            let args = format!("-C opt-level=3 {args}");
            let call = Invocation {
                args: args.split_whitespace().map(String::from).collect(),
                ..Invocation::default()
            };
            assert_eq!(flags(&call).join(" "), expected, "{args}");
        }
    }
}

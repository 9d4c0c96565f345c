//! Code that the user's processor flags choose, and a judge's do not.

use anyhow::Result;
use itertools::Itertools;

use crate::emit::print::Printed;
use crate::model::graph::Crate;
use crate::model::progress::{Progress, Report};
use crate::model::sources::Sources;
use crate::model::tokens::{find, list, split_commas, stream};
use crate::read::configure::cfg_arguments;
use crate::read::configure::predicate::holds;

/// Warns of the first cfg in `printed` that `target-cpu` or `target-feature` turns round.
pub fn warn(binary: &Crate, printed: &Printed, sources: &Sources, report: Report) -> Result<()> {
    let call = &binary.invocation;
    let flags = (call.codegen_options())
        .filter(|(name, _)| ["target-cpu", "target-feature"].contains(&name.as_str()))
        .map(|(name, value)| format!("-C{name}={value}"))
        .collect_vec();
    if flags.is_empty() {
        return Ok(());
    }
    let cfgs = |flags| binary.ask_for_cfgs(call.command_for_target().args(flags).arg("-O"));
    let (local, judge) = (cfgs(&flags[..])?, cfgs(&[])?);
    let first = find(printed.text.parse().unwrap_or_default(), |tokens, at| {
        let arguments = list(cfg_arguments(tokens, at)?.stream());
        let test = split_commas(&arguments).next()?;
        let is_turned = holds(stream(test), &local) != holds(stream(test), &judge);
        is_turned.then(|| tokens[at].span().byte_range().start)
    });
    if let Some(offset) = first {
        let place = printed.place(sources, offset).unwrap_or(binary.start());
        report(Progress::Warning(format!(
            "with `{}`, your build takes another branch at {place} than a judge's without it",
            flags.join(" ")
        )));
    }
    Ok(())
}

//! Editing the bundle's text, so that its edition reads some code as that code's own edition does.
//!
//! Each rewrite sees plain Rust and the arguments of standard macros, never those of another.

mod closures;
mod if_let;
mod impl_trait;
mod into_iter;
mod labels;
mod panics;
mod scope;
mod suggestions;
mod tails;
mod temporaries;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result};
use itertools::Itertools;
use proc_macro2::Span;

use self::Rewrite::{IfLet, ImplTrait, IntoIter, Spelling, Tails};
use self::closures::capture_whole;
use self::if_let::{hold_through_else, release_before_else};
use self::impl_trait::{drop_lists, name_lifetimes};
use self::panics::keep_messages;
use self::scope::Scope;
pub use self::suggestions::fixes;
use self::tails::{drop_early, keep_late};
use self::{into_iter::keep_items, labels::name_loops, suggestions::spell_out};
use super::bundled::Bundled;
use super::edits::Edits;
use super::functions::Functions;
use crate::emit::print::Printed;
use crate::model::edition::Edition::{self, E2021, E2024};
use crate::model::program::Program;
use crate::model::refusal::OUR_FAULT;
use crate::model::sources::Place;

type Find<'f> = &'f dyn Fn(&Scope) -> Result<Edits>;

/// What editions read differently, and is spelled out on demand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rewrite {
    /// What an older edition implied, such as `dyn`, where rustc's errors say how.
    Spelling,
    IfLet,
    ImplTrait,
    IntoIter,
    Tails,
}

/// The lines that get each kind of rewrite.
#[derive(Clone, Default, PartialEq)]
pub struct Rewrites(BTreeMap<Rewrite, HashSet<Place>>);

impl Rewrites {
    pub fn add(&mut self, rewrite: Rewrite, functions: &Functions) {
        for line in &functions.lines {
            self.0.entry(rewrite).or_default().insert(line.clone());
        }
    }

    /// The text of `bundled` with these rewrites.
    pub fn apply(&self, bundled: Bundled) -> Result<Printed> {
        let (edition, mut text) = (bundled.program.edition, bundled.printed.clone());
        let has = |words: [&str; 2]| words.iter().any(|it| bundled.printed.text.contains(it));
        let is_other = |own| own != edition;
        let is_across = |own| (own < E2024) != (edition < E2024);
        let mut pass =
            |rewrite: Option<Rewrite>, is_meant: &dyn Fn(_) -> _, find: Find| match rewrite
                .map(|it| self.0.get(&it))
            {
                Some(None) => Ok(()),
                lines => edit(bundled.program, &mut text, is_meant, lines.flatten(), find),
            };
        pass(None, &|own| own < E2021, &|it| Ok(capture_whole(it)))?;
        pass(None, &|own| own < E2021, &|it| Ok(keep_messages(it)))?;
        // rustc comes to patterns only once the types are right.
        for _ in 0..2 {
            pass(Some(Spelling), &is_other, &|it| spell_out(it, bundled))?;
        }
        pass(Some(IntoIter), &is_other, &|it| keep_items(it, bundled))?;
        if edition >= E2024 {
            pass(Some(IfLet), &is_across, &|it| Ok(hold_through_else(it)))?;
            pass(Some(Tails), &is_across, &|it| keep_late(it, bundled))?;
            return Ok(text);
        }
        pass(Some(Tails), &is_across, &|it| Ok(drop_early(it)))?;
        pass(Some(IfLet), &is_across, &|it| Ok(release_before_else(it)))?;
        pass(Some(ImplTrait), &is_across, &|it| Ok(name_lifetimes(it)))?;
        if has(["use<", "use <"]) {
            pass(None, &is_across, &|it| Ok(drop_lists(it)))?;
        }
        if has(["break", "continue"]) && !self.0.is_empty() {
            pass(None, &is_across, &|it| Ok(name_loops(it)))?;
        }
        Ok(text)
    }
}

/// Makes the edits that `find` has for the code whose edition `is_meant`, in `lines` or anywhere.
fn edit(
    program: &Program,
    printed: &mut Printed,
    is_meant: &dyn Fn(Edition) -> bool,
    lines: Option<&HashSet<Place>>,
    find: Find,
) -> Result<()> {
    if !program.editions().any(is_meant) {
        return Ok(());
    }
    let has_meant_code = |(krate, bytes): &&_| {
        let mut files = printed.spans_in(bytes).unique_by(Span::file);
        is_meant(program.graph[*krate].edition)
            || files.any(|it| program.writer_of(it).is_some_and(|it| is_meant(it.edition)))
    };
    let extents = printed.extents.iter().filter(has_meant_code);
    let edition_at = |offset| {
        let place = printed.place(program.sources, offset)?;
        let (host, _) = printed.extents.iter().find(|it| it.1.contains(&offset))?;
        let krate = program.crate_at(&place).unwrap_or(&program.graph[*host]);
        let is_in_lines = lines.is_none_or(|it| it.contains(&place));
        Some(krate.edition).filter(|&own| is_meant(own) && is_in_lines)
    };
    let parts = extents.map(|it| it.1.clone()).collect_vec();
    if parts.is_empty() {
        return Ok(());
    }
    let scope = Scope::new(&printed.text, parts, &edition_at);
    let edited = find(&scope)?.apply(&printed.text);
    let edited = edited.with_context(|| format!("cannot rewrite the bundle; {OUR_FAULT}"))?;
    printed.shift(|offset| edited.new_offset(offset));
    printed.text = edited.text;
    Ok(())
}

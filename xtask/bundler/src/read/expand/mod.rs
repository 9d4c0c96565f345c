//! Expanding macros.
//!
//! Procedural macros are replaced by their output, since a judge cannot run them. Calls of
//! `macro_rules!` macros are shorter than their output and stay as written; those that stand for
//! items are still expanded on the side, so that pruning knows what they define.

mod declarative;
mod derive;
mod hygiene;
mod matcher;
mod procedural;
mod recorder;

use std::collections::HashSet;

use anyhow::Result;
use itertools::Itertools;
use proc_macro2::TokenStream;
use quote::quote;
use syn::spanned::Spanned;

use crate::model::graph::CrateId;
use crate::model::path::Path;
use crate::model::program::{Expansion, ItemId, Kind, Origin, Program};
use crate::model::refusal::Refusal;
use crate::model::resolution::{Namespace, Resolution};
use crate::model::tokens::{self, Tokens};
use crate::read::collect::{self, Collector};
use crate::read::configure::Build;
use crate::read::names::Resolver;

/// Deeper calls count as not understood, which only costs room in the bundle.
const MAX_DEPTH: usize = 512;

pub fn expand_crate(program: &mut Program, krate: CrateId) -> Result<()> {
    let graph = program.graph;
    let is_in_reach = |&other: &CrateId| graph[other].is_proc_macro && graph.reaches(krate, other);
    let has_proc_macros = program.crates.keys().any(is_in_reach);
    let (mut tried_rules, mut tried_procedural) = (HashSet::new(), HashSet::new());
    // One expansion may define or import the macro that another call is waiting for.
    loop {
        let items = program
            .item_ids()
            .filter(|&id| program.crate_of(id) == krate)
            .collect_vec();
        let tried_before = tried_rules.len();
        for &id in &items {
            if !tried_rules.contains(&id) && expand_call(program, id)? {
                tried_rules.insert(id);
            }
        }
        if tried_rules.len() > tried_before {
            continue;
        }
        let mut has_changed = false;
        for id in items {
            if has_proc_macros && tried_procedural.insert(id) {
                has_changed |= expand_procedural(program, id)?;
            }
        }
        if !has_changed {
            return Ok(());
        }
    }
}

/// Expands `id` if it is a call and its macro is known by now, and tells whether it was.
fn expand_call(program: &mut Program, id: ItemId) -> Result<bool> {
    let Kind::Call(call, None) = &program[id].kind else {
        return Ok(false);
    };
    let (origin, path) = (&program[id].origin, Path::from(&call.mac.path));
    let macros = Resolver::new(program).path(origin, &path, Namespace::Macro);
    let definitions = macros
        .iter()
        .filter_map(Resolution::item)
        .unique()
        .collect_vec();
    let outputs = if !definitions.is_empty() {
        let expand = |&definition: &ItemId| match &program[definition].kind {
            Kind::MacroRules(rules) => {
                declarative::expand(rules.syntax.mac.tokens.clone(), call.mac.tokens.clone())
            }
            _ => None,
        };
        definitions
            .iter()
            .map(expand)
            .collect::<Option<TokenStream>>()
    } else if path.last() == "thread_local" {
        // Its arguments read as the statics that they define.
        let statics = tokens::list(call.mac.tokens.clone());
        let end = (!statics.follows(statics.len(), ";")).then(|| quote!(;));
        Some(quote!(#(#statics)* #end))
    } else {
        return Ok(false);
    };
    let depth = std::iter::successors(origin.call, |&call| program[call].origin.call).count();
    let Some(output) = outputs.filter(|_| depth < MAX_DEPTH) else {
        return Ok(true);
    };

    let krate = program.crate_of(id);
    let is_foreign = definitions
        .iter()
        .any(|&rules| program.crate_of(rules) != krate);
    let configured = Build::of(program, krate).configure(output, &origin.file);
    // Each calling crate needs its own spelling of `pub(crate)`.
    let is_crate_private = |t: &[_], at| t.len() == 1 && Tokens::is_word(t, at, "crate");
    let needs_inlining = configured.depends_on_build
        || (is_foreign && tokens::any(configured.tokens.clone(), is_crate_private));
    let Ok(syntax) = collect::parse(configured.tokens) else {
        return Ok(true);
    };
    let (attributes, is_ambiguous) = (call.attrs.clone(), definitions.len() > 1);
    let (mut expansion, has_met_more) =
        enter(program, id, syntax.items, &attributes, is_ambiguous)?;
    expansion.macros = macros;
    if let Kind::Call(_, slot) = &mut program[id].kind {
        *slot = Some(expansion);
    }
    if (needs_inlining || has_met_more)
        && let Err(refusal) = inline(program, Some(id))
    {
        program.refused_if_live.insert(id, refusal);
    }
    Ok(true)
}

/// Replaces `id` by what the procedural macros in it make of it, and tells whether it had any.
fn expand_procedural(program: &mut Program, id: ItemId) -> Result<bool> {
    let Some(items) = procedural::expand(program, id)? else {
        return Ok(false);
    };
    let (expansion, _) = enter(program, id, items, &[], false)?;
    program[id].kind = Kind::Inlined(expansion);
    inline(program, program[id].origin.call)?;
    Ok(true)
}

/// Enters `items` as the expansion of `id`, and tells whether they cannot stay inside a call.
fn enter(
    program: &mut Program,
    id: ItemId,
    items: Vec<syn::Item>,
    attributes: &[syn::Attribute],
    is_conditional: bool,
) -> Result<(Expansion, bool)> {
    let mut origin = Origin {
        call: Some(id),
        ..program[id].origin.clone()
    };
    origin.is_conditional |= is_conditional;
    let mut collector = Collector::new(program, origin);
    let expansion = Expansion {
        items: collector.items(items, attributes)?,
        last_macro: collector.origin.last_macro,
        macros: Vec::new(),
    };
    Ok((expansion, collector.needs_inlining))
}

/// Has the bundle hold the expansion of `call`, and so of every call around it, or of none.
fn inline(program: &mut Program, call: Option<ItemId>) -> Result<(), Refusal> {
    let calls = std::iter::successors(call, |&id| program[id].origin.call).collect_vec();
    for &id in &calls {
        if let Kind::Call(syntax, Some(expansion)) = &program[id].kind
            && let Some(obstacle) = hygiene::obstacle(program, syntax, expansion)
        {
            let problem =
                format!("this macro call has to be expanded for a bundle, but {obstacle}");
            let advice = "write out the code that it generates";
            return Err(program.refuse(
                &program[id].origin,
                syntax.mac.path.span(),
                problem,
                advice,
            ));
        }
    }
    for id in calls {
        if let Kind::Call(_, slot) = &mut program[id].kind
            && let Some(expansion) = slot.take()
        {
            program[id].kind = Kind::Inlined(expansion);
        }
    }
    Ok(())
}

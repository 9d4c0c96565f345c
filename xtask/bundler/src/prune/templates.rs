//! Pruning inside macro definitions.
//!
//! A call that stays generates everything in its rule. So an item or member written out in a rule,
//! its template, goes only if every copy of it is unused, and one live copy keeps all the others.

use std::collections::{BTreeMap, HashMap};

use proc_macro2::{TokenStream, TokenTree};

use super::search::Search;
use super::{Piece, Position, derives};
use crate::model::program::{ItemId, Kind};
use crate::model::tokens::{Tokens, list, transcribers};
use crate::model::traverse::rewrite;

/// The first and last token of a template.
pub type Extent = (Position, Position);

#[derive(Default)]
pub struct Templates {
    /// Those of each template of each macro.
    copies: BTreeMap<(ItemId, Extent), Vec<Piece>>,
    /// The tokens that each macro could do without.
    optional: HashMap<ItemId, HashMap<Position, Optional>>,
}

struct Optional {
    /// The same for all the tokens of one group.
    group: usize,
    starts_item: bool,
}

impl Search<'_, '_, '_> {
    /// Keeps what the macro call behind the live item `id` generates along with it, unless its
    /// template may yet be cut.
    pub(super) fn keep_generated_with(&mut self, id: ItemId) {
        let whole = |items: &[ItemId]| items.iter().copied().map(Piece::Item).collect();
        let pieces: Vec<_> = match &self.program[id].kind {
            Kind::Call(_, Some(expansion)) => whole(&expansion.items),
            _ if self.program.enclosing_call(id).is_none() => return,
            Kind::Module(_, module) => whole(&self.program[*module].items),
            Kind::Plain(item) if let Some((_, derived)) = derives::of(item) => {
                derived.iter().map(|it| Piece::Derive(id, it)).collect()
            }
            _ if let Some(block) = self.pruner.blocks.get(&id) => block.pieces().collect(),
            _ => return,
        };
        for piece in pieces {
            match self.template_of(piece) {
                Some(key) => self.templates.copies.entry(key).or_default().push(piece),
                None => self.keep(piece),
            }
        }
    }

    /// Keeps every copy of the templates that are in use, and notes the others as cuts.
    pub(super) fn keep_templates(&mut self) {
        self.live.cuts.clear();
        let mut kept = Vec::new();
        for ((rules, extent), copies) in &self.templates.copies {
            // Calls inside bodies are not expanded, so their copies are unknown.
            if self.bodies.contains_key(rules) || copies.iter().any(|&copy| self.is_live(copy)) {
                kept.extend_from_slice(copies);
            } else {
                let cuts = self.live.cuts.entry(*rules).or_default();
                cuts.push(extent.clone());
            }
        }
        kept.into_iter().for_each(|piece| self.keep(piece));
    }

    fn template_of(&mut self, piece: Piece) -> Option<(ItemId, Extent)> {
        let (program, id) = (self.program, piece.item());
        let Kind::Call(_, Some(expansion)) = &program[program.enclosing_call(id)?].kind else {
            return None;
        };
        let tokens = list(piece.tokens(program));
        let start = Position::of(tokens.first()?.span())?;
        let end = Position::of(tokens.last()?.span())?;
        let id = expansion.macros.iter().find_map(|found| {
            let rules = program.macro_rules(found.item()?)?;
            let optional = (self.templates.optional.entry(found.item()?)).or_insert_with(|| {
                let mut optional = HashMap::new();
                for body in transcribers(rules.tokens()) {
                    find_optional(&list(body), false, &mut optional);
                }
                optional
            });
            let (first, last) = (optional.get(&start)?, optional.get(&end)?);
            let can_go = first.starts_item && first.group == last.group && start != end;
            found.item().filter(|_| can_go)
        })?;
        Some((id, (start, end)))
    }
}

/// Notes the `tokens` of a rule among which an item can go, with the macro staying valid.
fn find_optional(tokens: &[TokenTree], is_repeated: bool, all: &mut HashMap<Position, Optional>) {
    let group = all.len();
    for (at, token) in tokens.iter().enumerate().filter(|_| !is_repeated) {
        let starts_item = at == 0 || tokens.follows(at, ";") || tokens.is_braces(at - 1);
        if let Some(position) = Position::of(token.span()) {
            let optional = Optional { group, starts_item };
            all.entry(position).or_insert(optional);
        }
    }
    // A repetition has to keep a variable that drives it.
    if !is_repeated || (0..tokens.len()).any(|at| tokens.is_punct(at, '$')) {
        for at in (0..tokens.len()).filter(|&at| !tokens.follows(at, "!")) {
            if let Some(inner) = tokens.group(at) {
                find_optional(&list(inner.stream()), tokens.follows(at, "$"), all);
            }
        }
    }
}

/// `rules` without the templates at `cuts`.
pub fn without_templates(rules: TokenStream, cuts: &[Extent]) -> TokenStream {
    let position = |token: &TokenTree| Position::of(token.span());
    rewrite(rules, &mut |tokens, at| {
        let here = position(&tokens[at])?;
        let (_, end) = cuts.iter().find(|(start, _)| *start == here)?;
        let mut rest = tokens[at..].iter().map(position);
        let last = rest.position(|it| it.as_ref() == Some(end))?;
        Some((TokenStream::new(), last + 1))
    })
}

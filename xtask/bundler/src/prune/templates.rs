//! Pruning inside macro definitions.
//!
//! A call that stays generates everything in its rule. So an item or member written out in a rule,
//! its template, goes only if every copy of it is unused, and one live copy keeps all the others.

use std::collections::BTreeMap;

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

use super::Piece;
use super::search::Search;
use crate::model::program::{ItemId, Kind};
use crate::model::tokens::{Tokens, list, transcribers};
use crate::model::traverse::rewrite;

/// The first and last token of a template.
#[derive(Clone, Copy)]
pub struct Extent(Span, Span);

/// The copies of each template, by its macro and its offset.
#[derive(Default)]
pub struct Templates(BTreeMap<(ItemId, usize), (Extent, Vec<Piece>)>);

impl Search<'_, '_, '_> {
    /// Keeps what the macro call behind the live item `id` generates along with it, unless its
    /// template may yet be cut.
    pub(super) fn keep_generated_with(&mut self, id: ItemId) {
        let whole = |items: &[ItemId]| items.iter().copied().map(Piece::Item).collect();
        let pieces: Vec<_> = match &self.program[id].kind {
            Kind::Call(_, Some(expansion)) => whole(&expansion.items),
            _ if self.program.enclosing_call(id).is_none() => return,
            Kind::Module(_, module) => whole(&self.program[*module].items),
            Kind::Plain(item) if let Some((_, derived)) = super::derives::of(item) => derived
                .into_iter()
                .map(|name| Piece::Derive(id, name))
                .collect(),
            _ if let Some(block) = self.pruner.blocks.get(&id) => block.pieces().collect(),
            _ => return,
        };
        for piece in pieces {
            match self.template_of(piece) {
                Some((rules, extent)) => {
                    let template = self.templates.0.entry((rules, extent.0.byte_range().start));
                    template.or_insert((extent, Vec::new())).1.push(piece);
                }
                None => self.keep(piece),
            }
        }
    }

    /// Keeps every copy of the templates that are in use, and notes the others as cuts.
    pub(super) fn keep_templates(&mut self) {
        self.live.cuts.clear();
        let mut kept = Vec::new();
        for (&(rules, _), (extent, copies)) in &self.templates.0 {
            // Calls inside bodies are not expanded, so their copies are unknown.
            if self.bodies.contains_key(&rules) || copies.iter().any(|&copy| self.is_live(copy)) {
                kept.extend_from_slice(copies);
            } else {
                self.live.cuts.entry(rules).or_default().push(*extent);
            }
        }
        kept.into_iter().for_each(|piece| self.keep(piece));
    }

    fn template_of(&self, piece: Piece) -> Option<(ItemId, Extent)> {
        let (program, id) = (self.program, piece.item());
        let Kind::Call(_, Some(expansion)) = &program[program.enclosing_call(id)?].kind else {
            return None;
        };
        let tokens = list(piece.tokens(program));
        let extent = Extent(tokens.first()?.span(), tokens.last()?.span());
        expansion.macros.iter().find_map(|found| {
            let Kind::MacroRules(rules) = &program[found.item()?].kind else {
                return None;
            };
            let mut bodies = transcribers(rules.syntax.mac.tokens.clone());
            let can_go = bodies.any(|body| extent.can_be_cut_from(&list(body), false));
            can_go.then_some((found.item()?, extent))
        })
    }
}

impl Extent {
    /// Whether it stands whole in `tokens`, and the macro is still valid without it.
    fn can_be_cut_from(self, tokens: &[TokenTree], is_repeated: bool) -> bool {
        if let Some((first, _)) = self.within(tokens) {
            let before = first.wrapping_sub(1);
            let starts_item = first == 0
                || tokens.is_punct(before, ';')
                || tokens.group_in(before, Delimiter::Brace).is_some();
            return starts_item && !is_repeated;
        }
        // A repetition has to keep a variable that drives it.
        let has_variable = (0..tokens.len()).any(|at| tokens.is_punct(at, '$'));
        let is_cuttable = |at| {
            let is_repetition = tokens.follows(at, "$");
            let is_arguments = tokens.follows(at, "!");
            tokens.group(at).is_some_and(|group| {
                !is_arguments && self.can_be_cut_from(&list(group.stream()), is_repetition)
            })
        };
        (has_variable || !is_repeated) && (0..tokens.len()).any(is_cuttable)
    }

    fn within(self, tokens: &[TokenTree]) -> Option<(usize, usize)> {
        let position = |span| tokens.iter().position(|token| is_at(span, token));
        let (first, last) = (position(self.0)?, position(self.1)?);
        (first < last && !self.0.byte_range().is_empty()).then_some((first, last))
    }
}

fn is_at(span: Span, token: &TokenTree) -> bool {
    token.span().byte_range() == span.byte_range() && token.span().join(span).is_some()
}

/// `rules` without the templates at `cuts`.
pub fn without_templates(rules: TokenStream, cuts: &[Extent]) -> TokenStream {
    rewrite(rules, &mut |tokens, at| {
        let cut = cuts.iter().find(|cut| is_at(cut.0, &tokens[at]))?;
        let (_, last) = cut.within(tokens).filter(|&(first, _)| first == at)?;
        Some((TokenStream::new(), last + 1 - at))
    })
}

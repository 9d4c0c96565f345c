//! Putting back what a smaller bundle turned out to need.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use cargo_metadata::diagnostic::Diagnostic;
use itertools::{Itertools, chain};

use super::header::{self, Header};
use super::impls::Implementation;
use super::piece::Piece;
use super::{Kept, Live, Pruner, blocks};
use crate::cargo::diagnostics;
use crate::model::sources::Place;
use crate::model::tokens::{self, name};
use crate::read::names::Mentions;

/// rustc's codes for a function or method that it cannot find.
const NOT_FOUND: &[&str] = &["E0423", "E0425", "E0576", "E0599"];

impl Kept {
    /// This and the `needed` pieces, unless it has them all.
    fn with(&self, needed: Vec<Piece>) -> Option<Self> {
        let mut more = self.clone();
        more.needed.extend(needed);
        (more.needed.len() > self.needed.len() && !self.by_name).then_some(more)
    }
}

impl Pruner<'_, '_> {
    /// `kept` with what `live` lacks and rustc's `errors` are about, if there is any.
    pub fn restore(&self, kept: &Kept, live: &Live, errors: &[Diagnostic]) -> Option<Kept> {
        let names: HashSet<_> = errors.iter().filter_map(function_not_found).collect();
        let withheld = live.withheld.iter().copied();
        let functions = withheld.filter(|&it| self.may_define(it, &names));
        let missing = MissingImpls::of(self, live);
        let impls = errors.iter().map(sentences).unique();
        let impls = impls.flat_map(|it| missing.described_by(&it));
        kept.with(chain(functions, impls).collect())
    }

    /// Whether `piece` is a function with one of the `names`, or a macro call that may write one.
    fn may_define(&self, piece: Piece, names: &HashSet<String>) -> bool {
        let (function, call) = (piece.function(self.program), self.generated.get(&piece));
        function.is_some_and(|it| names.contains(&name(&it.signature.ident)))
            || call.is_some_and(|it| !it.words.is_disjoint(names))
    }

    /// More than `kept`, for when the code at `places` has gone wrong and rustc does not say why.
    ///
    /// Without an impl, a method call or an index may find another or none. So the impls that
    /// could be the cause come back first, and only then all that the code there names.
    pub fn doubt(&self, kept: &Kept, live: &Live, places: &[Place]) -> Option<Kept> {
        let there = live.pieces.iter().filter(|&&it| self.is_at(it, places));
        let there = there.copied().collect_vec();
        let code = there.iter().map(|it| it.tokens(self.program)).collect();
        let members = Mentions::of(code).members;
        let has_such_method = |it: &Implementation| {
            self.blocks.get(&it.piece.item()).is_some_and(|block| {
                let mut methods = members.iter().flat_map(|(name, _)| block.called(name));
                block.traits().next().is_some() && methods.next().is_some()
            })
        };
        let bounds = self.bounds_of_running_impls();
        let meets_bound = |it: &Implementation| {
            let owner = it.header.owner.as_deref().unwrap_or_default();
            let owner = owner.trim_matches(|c: char| !c.is_alphabetic());
            let mut instances = bounds.get(it.header.trait_name()).into_iter().flatten();
            instances.any(|path| path.contains(owner))
        };
        let impls = self.withheld_impls(live);
        let impls = impls.filter(|it| has_such_method(it) || meets_bound(it));
        kept.with(impls.map(|it| it.piece).collect()).or_else(|| {
            let mut more = kept.clone();
            more.doubted.extend(there);
            (more.doubted.len() > kept.doubted.len() && !kept.by_name).then_some(more)
        })
    }

    fn is_at(&self, piece: Piece, places: &[Place]) -> bool {
        let mut code = tokens::list(piece.tokens(self.program));
        // A block's members answer for themselves.
        code.pop_if(|_| matches!(piece, Piece::Item(id) if self.blocks.contains_key(&id)));
        tokens::any(tokens::stream(&code), |tokens, at| {
            let place = self.program.sources.place(tokens[at].span());
            place.is_some_and(|it| places.contains(&it))
        })
    }

    fn withheld_impls(&self, live: &Live) -> impl Iterator<Item = &Implementation> {
        let all = self.implementations.iter();
        all.filter(|it| live.withheld.contains(&it.piece) && !live.pieces.contains(&it.piece))
    }

    /// For the `DataMut` of `impl<S: DataMut> IndexMut for Array<S>`, the paths of that impl's
    /// functions that run, which say what `S` is.
    fn bounds_of_running_impls(&self) -> HashMap<String, Vec<&String>> {
        let mut bounds: HashMap<_, Vec<_>> = HashMap::new();
        for (piece, instances) in &self.running.functions {
            if let Some(block @ syn::Item::Impl(_)) = self.program.plain(piece.item()) {
                for bound in blocks::header_mentions(block).paths {
                    let paths = bounds.entry(bound.last().into()).or_default();
                    paths.extend(instances);
                }
            }
        }
        bounds
    }
}

/// The impls that were withheld from a bundle.
struct MissingImpls<'m> {
    /// By the name of their trait.
    impls: HashMap<&'m str, Vec<&'m Implementation>>,
    /// The impls of traits that the bundle has with other arguments for the same type.
    siblings: Vec<&'m Implementation>,
}

/// A type or a trait in one of rustc's sentences, such as `Add<u32>`.
struct Quoted {
    head: String,
    argument: Option<String>,
}

impl<'m> MissingImpls<'m> {
    fn of(pruner: &'m Pruner, live: &Live) -> Self {
        let family = |it: &'m Implementation| (&it.header.implemented, &it.header.owner);
        let all = pruner.implementations.iter();
        let present = all.filter(|it| live.pieces.contains(&it.piece));
        let families: HashSet<_> = present.map(family).collect();
        let impls = || pruner.withheld_impls(live);
        let siblings = impls().filter(|it| families.contains(&family(it)));
        Self {
            impls: impls().into_group_map_by(|it| it.header.trait_name()),
            siblings: siblings.collect(),
        }
    }

    /// The impls that the `sentences` of one error describe best.
    fn described_by(&self, sentences: &[&String]) -> Vec<Piece> {
        let sentences = sentences.iter().map(|it| quoted(it)).collect_vec();
        let mut rated = Vec::new();
        for (at, quoted) in sentences.iter().enumerate() {
            let impls = quoted.iter().filter_map(|it| self.impls.get(&*it.head));
            let rate = |it: &Implementation| (likeness(&it.header, quoted), Reverse(at));
            rated.extend(impls.flatten().map(|it| (rate(it), it.piece)));
        }
        let best = rated.into_iter().max_set_by_key(|it| it.0);
        let mut meant = best.iter().map(|it| it.1).collect_vec();
        if meant.is_empty() {
            // Where one impl of a trait is left, rustc takes that and finds fault with an argument.
            for Implementation { header, piece, .. } in &self.siblings {
                let wanted = header.argument.as_ref().or(header.owner.as_ref());
                let mut all = sentences.iter().flatten();
                meant.extend(all.any(|it| Some(&it.head) == wanted).then_some(piece));
            }
        }
        meant
    }
}

/// The name that `error` points at, if it is about a missing function.
fn function_not_found(error: &Diagnostic) -> Option<String> {
    let is_one = NOT_FOUND.contains(&diagnostics::code(error));
    let span = diagnostics::places(error).next().filter(|_| is_one)?;
    let line = span.text.last()?;
    let before_end: String = line.text.chars().take(line.highlight_end - 1).collect();
    let mut words = before_end.rsplit(|c: char| !c.is_alphanumeric() && c != '_');
    words.next().map(Into::into)
}

/// No span tells which impl is missing: only the message, labels and notes name the types.
fn sentences(error: &Diagnostic) -> Vec<&String> {
    let labels = error.spans.iter().filter_map(|span| span.label.as_ref());
    let notes = error.children.iter().map(|child| &child.message);
    chain!([&error.message], labels, notes).collect()
}

/// How well the names `quoted` in one sentence describe the impl with this `header`.
fn likeness(header: &Header, quoted: &[Quoted]) -> usize {
    let bare = |head: &str| head.trim_start_matches('&').to_owned();
    let owner = match &header.owner {
        Some(owner) if quoted.iter().any(|it| it.head == *owner) => 4,
        Some(owner) if quoted.iter().any(|it| bare(&it.head) == bare(owner)) => 2,
        Some(_) => 0,
        None => 2,
    };
    let has_argument = |it: &Quoted| {
        it.head == header.trait_name()
            && (it.argument == header.argument
                || (header.argument.is_none() && it.argument == header.owner))
    };
    owner + usize::from(quoted.iter().any(has_argument))
}

/// The types and traits that `sentence` has in backticks.
fn quoted(sentence: &str) -> Vec<Quoted> {
    let parts = sentence.split('`').skip(1).step_by(2);
    let parts = parts.flat_map(|part| part.split(": "));
    let types = parts.filter_map(|part| syn::parse_str::<syn::Type>(&header::as_rust(part)).ok());
    let describe = |ty: syn::Type| Quoted {
        head: header::head(&ty),
        argument: match &ty {
            syn::Type::Path(ty) => ty.path.segments.last().and_then(header::first_argument),
            _ => None,
        },
    };
    types.map(describe).collect()
}

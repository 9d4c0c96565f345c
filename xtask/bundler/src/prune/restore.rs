//! Putting back what a smaller bundle turned out to need.

use std::collections::HashSet;

use itertools::Itertools;

use super::header::{self, Header};
use super::search::Search;
use super::{Live, Piece, Pruner};
use crate::model::instance::Complaint;
use crate::model::sources::Place;
use crate::model::tokens::{self, name};

/// Something that rustc quotes in an error, such as `Add<u32>`.
struct Quoted {
    head: String,
    argument: Option<String>,
}

impl Pruner<'_, '_> {
    /// Keeps from now on what `live` lacked and the `complaints` name. Tells whether there was any.
    pub fn restore(&mut self, live: &Live, complaints: &[Complaint]) -> bool {
        let missed = complaints
            .iter()
            .flat_map(|complaint| self.missed(live, complaint))
            .collect_vec();
        let before = self.evidence.needed.len();
        self.evidence.needed.extend(missed);
        self.evidence.needed.len() > before
    }

    /// Has the live code at `places` keep all that it names. Tells whether that is a change.
    pub fn doubt(&mut self, live: &Live, places: &[Place]) -> bool {
        let program = self.program;
        let is_there = |piece: &&Piece| {
            let is_block = matches!(piece, Piece::Item(id) if self.blocks.contains_key(id));
            let mut code = tokens::list(piece.tokens(program));
            // A block's members answer for themselves.
            code.pop_if(|_| is_block);
            tokens::any(tokens::stream(&code), |tokens, at| {
                program
                    .sources
                    .place(tokens[at].span())
                    .is_some_and(|it| places.contains(&it))
            })
        };
        let doubted = live.pieces.iter().filter(is_there).copied().collect_vec();
        let before = self.evidence.doubted.len();
        self.evidence.doubted.extend(doubted);
        self.evidence.is_trusted && self.evidence.doubted.len() > before
    }

    /// The withheld pieces that the first telling sentence of `complaint` is about.
    fn missed(&self, live: &Live, complaint: &Complaint) -> Vec<Piece> {
        let is_missing =
            |piece: &Piece| live.withheld.contains(piece) && !self.evidence.needed.contains(piece);
        let sentences = complaint
            .sentences
            .iter()
            .map(|it| quoted(it))
            .collect_vec();
        let search = Search::new(self);
        let is_named = |piece: &Piece| {
            let names = match piece.signature(self.program) {
                Some(signature) => vec![name(&signature.ident)],
                None if matches!(piece, Piece::Member(..)) => search
                    .names_written_by(*piece)
                    .into_iter()
                    .map(|(name, _)| name)
                    .collect(),
                None => Vec::new(),
            };
            sentences[0].iter().any(|it| names.contains(&it.head))
        };
        let mut missed = live
            .withheld
            .iter()
            .copied()
            .filter(is_missing)
            .filter(is_named)
            .collect_vec();

        let impls = self
            .implementations
            .iter()
            .filter(|it| is_missing(&it.piece) && !live.pieces.contains(&it.piece));
        let impls = impls.collect_vec();
        let rated = sentences.iter().enumerate().cartesian_product(&impls);
        let rated = rated.filter_map(|((at, quoted), it)| {
            Some((
                std::cmp::Reverse(at),
                likeness(&it.header, quoted)?,
                it.piece,
            ))
        });
        missed.extend(
            rated
                .max_set_by_key(|&(at, likeness, _)| (likeness, at))
                .into_iter()
                .map(|(.., piece)| piece),
        );
        if missed.is_empty() {
            // Where one impl of a trait is left, rustc takes that and finds fault with an argument.
            let kept = self
                .implementations
                .iter()
                .filter(|it| live.pieces.contains(&it.piece));
            let kept: HashSet<_> = kept
                .map(|it| (&it.header.implemented, &it.header.owner))
                .collect();
            let is_quoted = |head: &String| sentences.iter().flatten().any(|it| it.head == *head);
            let siblings = impls
                .iter()
                .filter(|it| kept.contains(&(&it.header.implemented, &it.header.owner)));
            let fitting = siblings.filter(|it| {
                it.header
                    .argument
                    .as_ref()
                    .or(it.header.owner.as_ref())
                    .is_some_and(is_quoted)
            });
            missed.extend(fitting.map(|it| it.piece));
        }
        missed
    }
}

/// How well the names `quoted` in one sentence describe the impl with this `header`, if at all.
fn likeness(header: &Header, quoted: &[Quoted]) -> Option<usize> {
    let traits = quoted
        .iter()
        .filter(|it| Some(&it.head) == header.implemented.as_ref())
        .collect_vec();
    let names = |head: &str| quoted.iter().any(|it| it.head == head);
    let bare = |head: &str| head.trim_start_matches('&').to_owned();
    let owner = match &header.owner {
        Some(owner) if names(owner) => 4,
        Some(owner) if quoted.iter().any(|it| bare(&it.head) == bare(owner)) => 2,
        Some(_) => 0,
        None => 2,
    };
    let fits = |it: &&Quoted| {
        it.argument == header.argument || (header.argument.is_none() && it.argument == header.owner)
    };
    (!traits.is_empty()).then(|| owner + usize::from(traits.iter().any(fits)))
}

/// The types, traits and functions that `sentence` has in backticks.
fn quoted(sentence: &str) -> Vec<Quoted> {
    let parts = sentence
        .split('`')
        .skip(1)
        .step_by(2)
        .flat_map(|part| part.split(": "));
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

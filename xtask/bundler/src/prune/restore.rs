//! Putting back what a smaller bundle turned out to need.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::header::{self, Header};
use super::impls::Implementation;
use super::{Live, Piece, Pruner};
use crate::model::instance::Complaint;
use crate::model::sources::Place;
use crate::model::tokens::{self, name};
use crate::read::names::Mentions;

/// Something that rustc quotes in an error, such as `Add<u32>`.
struct Quoted {
    head: String,
    argument: Option<String>,
}

impl Pruner<'_, '_> {
    /// Keeps from now on what `live` lacked and the `complaints` name. Tells whether there was any.
    pub fn restore(&mut self, live: &Live, complaints: &[Complaint]) -> bool {
        let missing = Missing::of(self, live);
        let complaints = complaints.iter().unique_by(|it| &it.sentences);
        let missed = complaints.flat_map(|it| missing.meant_by(it)).collect_vec();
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
        // A method may have changed hands because the impl that it came from is gone.
        let calls = doubted
            .iter()
            .flat_map(|piece| Mentions::of(piece.tokens(program)).members);
        let calls: HashSet<_> = calls.map(|(name, _)| name).collect();
        let lends = |piece: &&Piece| {
            matches!(piece, Piece::Item(id) if self.blocks.get(id).is_some_and(|block| {
                block.traits().next().is_some() && block.members.iter().any(|it| calls.contains(&it.name))
            }))
        };
        let lenders = live
            .withheld
            .iter()
            .filter(lends)
            .filter(|it| !live.pieces.contains(it));
        let before = self.evidence.needed.len();
        self.evidence.needed.extend(lenders.copied().collect_vec());
        if self.evidence.needed.len() > before {
            return true;
        }
        let before = self.evidence.doubted.len();
        self.evidence.doubted.extend(doubted);
        self.evidence.is_trusted && self.evidence.doubted.len() > before
    }
}

/// What was withheld from a bundle, by the name that rustc would quote.
struct Missing<'m> {
    functions: HashMap<String, Vec<Piece>>,
    impls: HashMap<&'m str, Vec<&'m Implementation>>,
    /// The impls of traits that the bundle has with other arguments for the same type.
    siblings: Vec<&'m Implementation>,
}

impl<'m> Missing<'m> {
    fn of(pruner: &'m Pruner, live: &Live) -> Self {
        let is_missing = |piece: &Piece| {
            live.withheld.contains(piece) && !pruner.evidence.needed.contains(piece)
        };
        let functions = live
            .withheld
            .iter()
            .copied()
            .filter(is_missing)
            .flat_map(|piece| {
                let generated = pruner
                    .generated
                    .get(&piece)
                    .into_iter()
                    .flat_map(|it| it.words.clone());
                let names =
                    generated.chain(piece.signature(pruner.program).map(|it| name(&it.ident)));
                names.map(move |name| (name, piece))
            });
        let (kept, mut impls): (Vec<_>, Vec<_>) = pruner
            .implementations
            .iter()
            .partition(|it| live.pieces.contains(&it.piece));
        impls.retain(|it| is_missing(&it.piece));
        let family = |it: &'m Implementation| (&it.header.implemented, &it.header.owner);
        let families: HashSet<_> = kept.into_iter().map(family).collect();
        Self {
            functions: functions.into_group_map(),
            siblings: impls
                .iter()
                .copied()
                .filter(|it| families.contains(&family(it)))
                .collect(),
            impls: impls
                .into_iter()
                .into_group_map_by(|it| it.header.implemented.as_deref().unwrap_or_default()),
        }
    }

    /// The functions that the message of `complaint` names, and the impls that it describes best.
    fn meant_by(&self, complaint: &Complaint) -> Vec<Piece> {
        let sentences = complaint
            .sentences
            .iter()
            .map(|it| quoted(it))
            .collect_vec();
        let functions = sentences[0]
            .iter()
            .filter_map(|it| self.functions.get(&it.head));
        let rated = sentences.iter().enumerate().flat_map(|(at, quoted)| {
            let impls = quoted
                .iter()
                .filter_map(|it| self.impls.get(it.head.as_str()))
                .flatten();
            impls.map(move |it| ((likeness(&it.header, quoted), Reverse(at)), it.piece))
        });
        let impls = rated
            .max_set_by_key(|&(rating, _)| rating)
            .into_iter()
            .map(|(_, piece)| piece);
        let meant = functions.flatten().copied().chain(impls).collect_vec();
        if !meant.is_empty() {
            return meant;
        }
        // Where one impl of a trait is left, rustc takes that and finds fault with an argument.
        let is_quoted = |head: &String| sentences.iter().flatten().any(|it| it.head == *head);
        let fits = |it: &&&Implementation| {
            it.header
                .argument
                .as_ref()
                .or(it.header.owner.as_ref())
                .is_some_and(is_quoted)
        };
        self.siblings
            .iter()
            .filter(fits)
            .map(|it| it.piece)
            .collect()
    }
}

/// How well the names `quoted` in one sentence describe the impl with this `header`.
fn likeness(header: &Header, quoted: &[Quoted]) -> usize {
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
    owner + usize::from(traits.iter().any(fits))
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

//! Which pieces of the source stand behind the functions that rustc generates.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use itertools::{Itertools, chain};
use proc_macro2::TokenStream;

use super::Piece;
use super::blocks::{Block, Role};
use super::header::{Header, Wanted};
use crate::model::instance::Instance;
use crate::model::program::{ItemId, Kind, Program};
use crate::model::tokens::{Tokens, list, name};
use crate::read::configure::predicate::holds;

pub struct Evidence {
    /// Whether what does not run may go although its name comes up.
    pub is_trusted: bool,
    pub running: HashSet<Piece>,
    /// The impls behind the derived and provided methods that run.
    pub implemented: Wanted,
    /// The names of the inherent methods that run and that no piece spells out.
    pub unplaced: HashSet<String>,
    /// What does not run, but is needed for the rest to compile.
    pub needed: HashSet<Piece>,
    /// What went wrong in a smaller bundle, and so keeps everything that it names.
    pub doubted: HashSet<Piece>,
    cfgs: Vec<HashSet<String>>,
}

/// A function of the program, which an instance may be of.
struct Candidate<'b> {
    piece: Piece,
    header: Option<&'b Header>,
    lines: Vec<usize>,
}

impl Evidence {
    pub fn gather(
        program: &Program,
        blocks: &BTreeMap<ItemId, Block>,
        instances: &[Instance],
        cfgs: Vec<HashSet<String>>,
    ) -> Self {
        let mut evidence = Self {
            is_trusted: true,
            running: HashSet::new(),
            implemented: Wanted::default(),
            unplaced: HashSet::new(),
            needed: HashSet::new(),
            doubted: HashSet::new(),
            cfgs,
        };
        let mut files = Files::default();
        let candidates = evidence.candidates(program, blocks, &mut files);
        let homes: HashSet<_> = program
            .item_ids()
            .filter_map(|id| files.real(&program[id].origin.file))
            .collect();
        for instance in instances {
            let header = Header::of_instance(&instance.path);
            let file = files.real(&instance.place.file);
            let is_own = file.as_ref().is_some_and(|file| homes.contains(file));
            let namesakes = file.and_then(|file| candidates.get(&(file, instance.name.clone())));
            let found = meant(
                namesakes.map_or(&[], Vec::as_slice),
                instance,
                header.as_ref(),
            );
            let is_in_impl = |piece: &Piece| {
                blocks
                    .get(&piece.item())
                    .is_some_and(|it| !matches!(it.role, Role::Trait))
            };
            match header.filter(|_| !found.iter().any(is_in_impl)) {
                Some(header) if header.implemented.is_some() => {
                    if is_own {
                        let traits = blocks.iter().filter(|(_, it)| {
                            matches!(it.role, Role::Trait)
                                && it.header.implemented == header.implemented
                        });
                        let declared = traits.flat_map(|(&id, it)| {
                            it.positions_of(&instance.name)
                                .map(move |at| Piece::Member(id, at))
                        });
                        evidence.needed.extend(declared);
                    }
                    evidence.implemented.add(header);
                }
                Some(_) if is_own => evidence.unplaced.extend([instance.name.clone()]),
                _ => {}
            }
            evidence.running.extend(found);
        }
        for &piece in &evidence.running {
            if let Piece::Member(id, at) = piece {
                let declarations = blocks[&id].declarations(&blocks[&id].members[at], blocks);
                evidence.needed.extend(
                    declarations
                        .into_iter()
                        .map(|(id, at)| Piece::Member(id, at)),
                );
            }
        }
        evidence
    }

    /// The functions that this build compiles, by file and name.
    fn candidates<'b>(
        &self,
        program: &Program,
        blocks: &'b BTreeMap<ItemId, Block>,
        files: &mut Files,
    ) -> HashMap<(PathBuf, String), Vec<Candidate<'b>>> {
        let members = blocks
            .iter()
            .flat_map(|(&id, block)| (0..block.members.len()).map(move |at| Piece::Member(id, at)));
        let mut candidates: HashMap<_, Vec<_>> = HashMap::new();
        for piece in chain(program.item_ids().map(Piece::Item), members) {
            let Some(signature) = piece
                .signature(program)
                .filter(|_| !self.is_off(program, piece))
            else {
                continue;
            };
            let spans = [signature.fn_token.span, signature.ident.span()];
            let places = spans
                .iter()
                .filter_map(|&span| program.sources.place(span))
                .collect_vec();
            // What a procedural macro writes has no place but that of the macro's use.
            let homes = chain(
                places.iter().map(|place| &*place.file),
                [&*program[piece.item()].origin.file],
            );
            let block = blocks
                .get(&piece.item())
                .filter(|block| !matches!(block.role, Role::Trait));
            for home in homes.unique() {
                let lines = places
                    .iter()
                    .filter(|place| place.file == home)
                    .map(|place| place.line)
                    .collect();
                let key = files.real(home).map(|file| (file, name(&signature.ident)));
                if let Some(key) = key {
                    candidates.entry(key).or_default().push(Candidate {
                        piece,
                        header: block.map(|it| &it.header),
                        lines,
                    });
                }
            }
        }
        candidates
    }

    /// Whether a cfg that is left to the judge turns `piece` off in this build.
    pub fn is_off(&self, program: &Program, piece: Piece) -> bool {
        let item = &program[piece.item()];
        let attributes: &[syn::Attribute] = match (&item.kind, piece) {
            (_, Piece::Derive(..)) => &[],
            (Kind::Plain(syntax), Piece::Member(_, at)) => member_attributes(syntax, at),
            (_, Piece::Member(..)) => &[],
            _ if !item.origin.is_conditional => return false,
            (Kind::Import(statement, _), _) => &statement.attributes,
            (Kind::MacroRules(rules), _) => &rules.syntax.attrs,
            (Kind::Call(call, _), _) => &call.attrs,
            (Kind::Module(declaration, module), _)
                if !self.has_false(&program[*module].inner_attributes) =>
            {
                &declaration.attrs
            }
            (Kind::Module(..), _) => return true,
            (Kind::Plain(_), _) => {
                return self.starts_false(piece.tokens(program))
                    || self.is_inside_off(program, piece.item());
            }
            _ => &[],
        };
        self.has_false(attributes)
            || match piece {
                Piece::Item(id) => self.is_inside_off(program, id),
                part => self.is_off(program, Piece::Item(part.item())),
            }
    }

    fn is_inside_off(&self, program: &Program, id: ItemId) -> bool {
        let origin = &program[id].origin;
        let around = chain(program[origin.module].declaration, origin.call);
        around
            .into_iter()
            .any(|outer| self.is_off(program, Piece::Item(outer)))
    }

    fn has_false(&self, attributes: &[syn::Attribute]) -> bool {
        let lists = attributes
            .iter()
            .filter_map(|it| it.meta.require_list().ok());
        lists
            .filter(|list| list.path.is_ident("cfg"))
            .any(|cfg| !self.holds(cfg.tokens.clone()))
    }

    fn starts_false(&self, item: TokenStream) -> bool {
        let tokens = list(item);
        let mut attributes = (0..).step_by(2).map_while(|at| tokens.attribute(at));
        attributes.any(|(_, brackets)| {
            let meta = list(brackets.stream());
            meta.is_word(0, "cfg") && meta.group(1).is_some_and(|it| !self.holds(it.stream()))
        })
    }

    /// Whether code under `predicate` is off in this build, and may be on in another.
    pub fn hides(&self, predicate: &TokenStream) -> bool {
        predicate.to_string() != "any ()" && !self.holds(predicate.clone())
    }

    /// Whether `predicate` is known to hold in one of the builds.
    fn holds(&self, predicate: TokenStream) -> bool {
        let has_variable =
            crate::model::tokens::any(predicate.clone(), |tokens, at| tokens.is_punct(at, '$'));
        !has_variable
            && self
                .cfgs
                .iter()
                .any(|build| holds(predicate.clone(), build))
    }
}

fn member_attributes(block: &syn::Item, at: usize) -> &[syn::Attribute] {
    match block {
        syn::Item::Impl(block) if let syn::ImplItem::Fn(it) = &block.items[at] => &it.attrs,
        syn::Item::Trait(block) if let syn::TraitItem::Fn(it) = &block.items[at] => &it.attrs,
        _ => &[],
    }
}

/// Those of the `namesakes` in its file that `instance` may be of.
fn meant(namesakes: &[Candidate], instance: &Instance, header: Option<&Header>) -> Vec<Piece> {
    // The copies that a macro makes share a line, and an alias can hide a type's real name.
    let likeness = |candidate: &&Candidate| {
        let part_fits =
            |part: fn(&Header) -> &Option<String>| candidate.header.map(part) == header.map(part);
        let is_at_line = candidate.lines.contains(&instance.place.line);
        (
            is_at_line,
            part_fits(|it| &it.implemented),
            part_fits(|it| &it.owner),
            part_fits(|it| &it.argument),
        )
    };
    let is_plausible =
        |candidate: &&Candidate| matches!(likeness(candidate), (true, ..) | (_, true, true, _));
    let best = namesakes
        .iter()
        .filter(is_plausible)
        .max_set_by_key(likeness);
    best.iter().map(|candidate| candidate.piece).collect()
}

/// rustc and the bundler may reach one file by different paths.
#[derive(Default)]
struct Files(HashMap<PathBuf, Option<PathBuf>>);

impl Files {
    fn real(&mut self, file: &Path) -> Option<PathBuf> {
        self.0
            .entry(file.into())
            .or_insert_with(|| file.canonicalize().ok())
            .clone()
    }
}

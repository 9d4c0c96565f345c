//! Which pieces of the source stand behind the functions that rustc generates.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use itertools::{Itertools, chain};

use super::Piece;
use super::blocks::Block;
use super::builds::Builds;
use super::header::{Header, Wanted};
use crate::model::program::{ItemId, Program};
use crate::model::sources::Place;
use crate::model::tokens::name;

/// A function that rustc generates code for, on the way from `main`.
pub struct Instance {
    /// Such as `<util::Big as core::ops::Add<u32>>::add`.
    pub path: String,
    /// Such as `add`.
    pub name: String,
    pub place: Place,
}

#[derive(Default)]
pub struct Running {
    /// The functions that run, each with rustc's paths of its instances.
    pub functions: HashMap<Piece, Vec<String>>,
    /// Where traits declare those.
    pub declarations: HashSet<Piece>,
    /// The impls behind the derived and provided methods that run.
    pub impls: Wanted,
    /// The names of the inherent methods that run and that no piece spells out.
    pub unplaced: HashSet<String>,
}

/// A function of the program, which an instance may be of.
struct Candidate<'b> {
    piece: Piece,
    /// That of the impl that it stands in.
    header: Option<&'b Header>,
    lines: Vec<usize>,
}

impl Running {
    pub fn find(
        program: &Program,
        blocks: &BTreeMap<ItemId, Block>,
        builds: &Builds,
        instances: &[Instance],
    ) -> Self {
        let mut files = RealPaths::default();
        let homes = program.item_ids().map(|id| &program[id].origin.file);
        let homes: HashSet<_> = homes.dedup().map(|file| files.of(file)).collect();
        let names: HashSet<_> = instances.iter().map(|it| &it.name).collect();

        let mut candidates: HashMap<_, Vec<_>> = HashMap::new();
        let members = blocks.values().flat_map(Block::pieces);
        for piece in chain(program.item_ids().map(Piece::Item), members) {
            let Some(signature) = piece.function(program).map(|it| it.signature) else {
                continue;
            };
            let name = name(&signature.ident);
            if !names.contains(&name) || builds.skip(program, piece) {
                continue;
            }
            // What a procedural macro writes has no place but that of the macro's use.
            let home = files.of(&program[piece.item()].origin.file);
            let mut lines = HashMap::from([(home, Vec::new())]);
            for span in [signature.fn_token.span, signature.ident.span()] {
                if let Some(place) = program.sources.place(span) {
                    let file = files.of(&place.file);
                    lines.entry(file).or_default().push(place.line);
                }
            }
            let block = blocks.get(&piece.item()).filter(|it| !it.is_trait());
            let header = block.map(|it| &it.header);
            for (file, lines) in lines {
                let namesakes = candidates.entry((file, name.clone())).or_default();
                namesakes.push(Candidate {
                    piece,
                    header,
                    lines,
                });
            }
        }

        let mut running = Self::default();
        for instance in instances {
            let (header, name) = (Header::of_instance(&instance.path), &instance.name);
            let file = files.of(&instance.place.file);
            let is_bundled = homes.contains(&file);
            let namesakes = candidates.get(&(file, name.clone()));
            let found = meant(namesakes.map_or(&[], |it| it), instance, header.as_ref());
            for Candidate { piece, .. } in &found {
                let paths = running.functions.entry(*piece).or_default();
                paths.push(instance.path.clone());
                if let (&Piece::Member(id, at), 1) = (piece, paths.len()) {
                    let declarations = blocks[&id].declarations(at, blocks);
                    running.declarations.extend(declarations);
                }
            }
            match header.filter(|_| found.iter().all(|it| it.header.is_none())) {
                Some(header) if header.implemented.is_some() => {
                    for block in blocks.values().take_while(|_| is_bundled) {
                        if block.is_trait() && block.header.implemented == header.implemented {
                            running.declarations.extend(block.called(name));
                        }
                    }
                    running.impls.add(header);
                }
                Some(_) if is_bundled => running.unplaced.extend([name.clone()]),
                _ => {}
            }
        }
        running
    }

    pub fn has(&self, piece: Piece) -> bool {
        self.functions.contains_key(&piece)
    }
}

/// Those of the `namesakes` in its file that `instance` may be of.
fn meant<'c, 'b>(
    namesakes: &'c [Candidate<'b>],
    instance: &Instance,
    header: Option<&Header>,
) -> Vec<&'c Candidate<'b>> {
    // The copies that a macro makes share a line, and an alias can hide a type's real name.
    let likeness = |candidate: &&Candidate| {
        let fits =
            |part: fn(&Header) -> &Option<String>| candidate.header.map(part) == header.map(part);
        (
            candidate.lines.contains(&instance.place.line),
            fits(|it| &it.implemented),
            fits(|it| &it.owner),
            fits(|it| &it.argument),
        )
    };
    let is_plausible = |it: &&Candidate| matches!(likeness(it), (true, ..) | (_, true, true, _));
    let plausible = namesakes.iter().filter(is_plausible);
    plausible.max_set_by_key(likeness)
}

/// rustc and the bundler may reach one file by different paths.
#[derive(Default)]
struct RealPaths(HashMap<PathBuf, PathBuf>);

impl RealPaths {
    fn of(&mut self, file: &Path) -> PathBuf {
        let real = || file.canonicalize().unwrap_or_else(|_| file.into());
        self.0.entry(file.into()).or_insert_with(real).clone()
    }
}

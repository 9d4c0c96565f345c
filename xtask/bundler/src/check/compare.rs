//! Walking two programs side by side, from `main` down.
//!
//! Two definitions match if their steps are alike and the symbols that they name match in turn.
//! Names count only for what neither program defines.

use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

use itertools::{EitherOrBoth, Itertools};

use super::generate::BUNDLE_FILE;
use crate::ir::{Definition, Drops, Identity, Listing, Step, Symbol};
use crate::model::sources::Place;

/// A point at which the bundle's code is not the original's.
pub struct Mismatch {
    pub culprit: Rc<Culprit>,
    /// The line that differs, or that leads to what does.
    pub line: Option<Place>,
    /// The address of the bundle's step, if only a constant in it differs.
    pub constant: Option<usize>,
}

/// The nearest function on the way to a mismatch that is no part of the standard library.
pub struct Culprit {
    pub path: String,
    pub place: Option<Place>,
}

/// `is_own` tells the program's source files from the standard library's.
pub fn mismatches(
    original: &Listing,
    bundle: &Listing,
    is_own: impl Fn(&Place) -> bool,
) -> Vec<Mismatch> {
    let mut walk = Walk {
        sides: [original, bundle].map(|listing| (listing, Drops::of(listing))),
        waiting: VecDeque::new(),
        seen: HashSet::new(),
        partners: Default::default(),
        found: Vec::new(),
    };
    let roots = original.roots().into_iter();
    for root in roots.merge_join_by(bundle.roots(), |one, other| one.0.cmp(&other.0)) {
        let (path, _) = root.clone().reduce(|one, _| one);
        let trail = Trail {
            culprit: Rc::new(Culprit { path, place: None }),
            line: None,
        };
        let (ones, others) = root.or_default();
        for pair in ones.1.into_iter().zip_longest(others.1) {
            match pair {
                EitherOrBoth::Both(one, other) => {
                    walk.waiting.push_back(([one, other], trail.clone()))
                }
                _ => walk.differ(&trail, None),
            }
        }
    }
    while let Some((pair, mut trail)) = walk.waiting.pop_front() {
        if walk.seen.insert(pair.map(Symbol::identity)) {
            let place = pair[0]
                .definition
                .and_then(Definition::source)
                .map(|(_, place)| place);
            let place = place.filter(&is_own);
            if place.is_some() {
                let culprit = Rc::new(Culprit {
                    path: pair[0].path(),
                    place: place.clone(),
                });
                trail = Trail {
                    culprit,
                    line: place.clone(),
                };
            }
            walk.compare(pair, trail, place.is_some());
        }
    }
    walk.found
}

/// Who is to blame for a pair of symbols.
#[derive(Clone)]
struct Trail {
    culprit: Rc<Culprit>,
    line: Option<Place>,
}

struct Walk<'l> {
    sides: [(&'l Listing, Drops<'l>); 2],
    waiting: VecDeque<([Symbol<'l>; 2], Trail)>,
    seen: HashSet<[Identity<'l>; 2]>,
    /// For each side, the one variable of the other side that each of its own stands for.
    partners: [HashMap<Identity<'l>, Identity<'l>>; 2],
    found: Vec<Mismatch>,
}

impl<'l> Walk<'l> {
    fn compare(&mut self, pair: [Symbol<'l>; 2], mut trail: Trail, is_own: bool) {
        let [Some(one), Some(other)] = pair.map(|symbol| symbol.definition) else {
            // One side may borrow from the standard library what the other instantiates itself.
            if pair[0].name != pair[1].name && pair[0].path() != pair[1].path() {
                self.differ(&trail, None);
            }
            return;
        };
        if is_panic_location(other) {
            return;
        }
        if one.is_variable() && !self.are_partners(pair) {
            return self.differ(&trail, None);
        }
        let [steps, other_steps] = self.steps([one, other]);
        for both in steps.iter().zip_longest(&other_steps) {
            let line = || one.source_of(both.as_ref().left()?);
            trail.line = is_own.then(line).flatten().or(trail.line);
            let fits = |(step, other): &(&Step, &Step)| match one.is_function() {
                true => step.shape == other.shape,
                false => step.symbols.len() == other.symbols.len(),
            };
            let Some((step, other_step)) = both.both().filter(fits) else {
                return self.differ(&trail, None);
            };
            let is_message = step.is_message && other_step.is_message;
            if !is_alike(step, other_step) && !is_message {
                self.differ(&trail, Some(other_step.address));
            }
            for (name, other_name) in step.symbols.iter().zip(&other_step.symbols) {
                let pair = [
                    self.sides[0].0.resolve(one, name),
                    self.sides[1].0.resolve(other, other_name),
                ];
                if !is_message || pair[0].definition.is_none_or(Definition::is_function) {
                    self.waiting.push_back((pair, trail.clone()));
                }
            }
        }
    }

    /// The steps of both as they are, or if those differ, without the freeing of memory.
    fn steps(&self, pair: [Definition<'l>; 2]) -> [Vec<Step<'l>>; 2] {
        let [one, other] = pair.map(Definition::steps);
        if one.len() == other.len()
            && one
                .iter()
                .zip(&other)
                .all(|(one, other)| is_alike(one, other))
        {
            return [one, other];
        }
        [0, 1].map(|side| {
            let ((listing, drops), definition) = (&self.sides[side], pair[side]);
            definition.steps_without(|callee| drops.only_frees(listing.resolve(definition, callee)))
        })
    }

    fn are_partners(&mut self, pair: [Symbol<'l>; 2]) -> bool {
        let pair = pair.map(Symbol::identity);
        (0..2).all(|side| {
            *self.partners[side]
                .entry(pair[side])
                .or_insert(pair[1 - side])
                == pair[1 - side]
        })
    }

    fn differ(&mut self, trail: &Trail, constant: Option<usize>) {
        let Trail { culprit, line } = trail.clone();
        self.found.push(Mismatch {
            culprit,
            line,
            constant,
        });
    }
}

fn is_alike(one: &Step, other: &Step) -> bool {
    one.shape == other.shape && one.literals == other.literals
}

/// Whether this is the file, line and column that a panic in the bundle reports.
fn is_panic_location(data: Definition) -> bool {
    !data.is_function()
        && data
            .pointed_text()
            .is_some_and(|file| file.trim_end_matches('\0') == BUNDLE_FILE)
}

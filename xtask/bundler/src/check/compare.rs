//! Walking two programs side by side, from `main` down.
//!
//! Two definitions match if their steps are alike and the symbols that they name match in turn.
//! Names count only for what neither program defines.

use std::collections::{HashMap, HashSet, VecDeque};
use std::rc::Rc;

use itertools::Itertools;

use crate::ir::{
    Definition, Drops, Identity, Listing, StdNames, Step, Symbol, may_panic, side_by_side,
};
use crate::model::sources::Place;

/// A point at which the bundle's code is not the original's.
pub struct Mismatch {
    pub culprit: Culprit,
    /// The line that differs, or that leads to what does.
    pub line: Option<Place>,
    /// What differs, if that is only a number or a string.
    pub(super) literal: Option<Literals>,
}

pub(super) struct Literals {
    pub original: String,
    pub bundle: String,
    /// Tells the bundle's from all its other literals.
    pub address: usize,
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
    names: &StdNames,
    is_own: impl Fn(&Place) -> bool,
) -> Vec<Mismatch> {
    let mut walk = Walk {
        sides: [original, bundle].map(|listing| (listing, Drops::of(listing, names))),
        names,
        is_own: &is_own,
        waiting: VecDeque::new(),
        partners: Default::default(),
        found: Vec::new(),
    };
    let roots = original.roots().into_iter();
    for root in roots.merge_join_by(bundle.roots(), |one, other| one.0.cmp(&other.0)) {
        let trail = Rc::new(Trail::Root(root.clone().reduce(|one, _| one).0));
        let (ones, others) = root.or_default();
        for pair in ones.1.into_iter().zip_longest(others.1) {
            match pair.both() {
                Some(pair) => walk.waiting.push_back((pair.into(), trail.clone())),
                None => walk.found.push((trail.clone(), None)),
            }
        }
    }
    let mut seen = HashSet::new();
    while let Some((pair, trail)) = walk.waiting.pop_front() {
        if seen.insert(pair.map(Symbol::identity)) {
            walk.compare(pair, trail);
        }
    }
    let mismatch = |(trail, literal): (Rc<Trail>, _)| {
        let (culprit, line) = trail.blame(&is_own);
        Mismatch {
            culprit,
            line,
            literal,
        }
    };
    walk.found.into_iter().map(mismatch).collect()
}

/// The way to a point of the original, from that point back.
enum Trail<'l> {
    Root(String),
    /// In this symbol, at the step with this location.
    Step(Symbol<'l>, Option<&'l str>, Rc<Self>),
}

impl Trail<'_> {
    fn blame(mut self: &Self, is_own: impl Fn(&Place) -> bool) -> (Culprit, Option<Place>) {
        loop {
            let (symbol, location, before) = match self {
                Self::Root(path) => {
                    let (path, place) = (path.clone(), None);
                    return (Culprit { path, place }, None);
                }
                Self::Step(symbol, location, before) => (symbol, location, before),
            };
            if let Some(function) = symbol.definition
                && let Some((_, place)) = function.source().filter(|(_, place)| is_own(place))
            {
                let line = location.and_then(|it| function.source_of(it));
                let (path, place) = (symbol.path(), Some(place));
                let line = line.or(place.clone());
                return (Culprit { path, place }, line);
            }
            self = before;
        }
    }
}

struct Walk<'l> {
    sides: [(&'l Listing, Drops<'l>); 2],
    names: &'l StdNames,
    is_own: &'l dyn Fn(&Place) -> bool,
    waiting: VecDeque<([Symbol<'l>; 2], Rc<Trail<'l>>)>,
    /// For each side, the one static of the other side that each of its own stands for.
    partners: [HashMap<Identity<'l>, Identity<'l>>; 2],
    found: Vec<(Rc<Trail<'l>>, Option<Literals>)>,
}

impl<'l> Walk<'l> {
    fn compare(&mut self, pair: [Symbol<'l>; 2], before: Rc<Trail<'l>>) {
        let trail = |location| Rc::new(Trail::Step(pair[0], location, before.clone()));
        let [Some(one), Some(other)] = pair.map(|symbol| symbol.definition) else {
            if !pair[0].is_same_function(pair[1]) {
                self.found.push((trail(None), None));
            }
            return;
        };
        if one.is_static() != other.is_static() || (one.is_static() && !self.are_partners(pair)) {
            return self.found.push((trail(None), None));
        }
        let [steps, other_steps] = self.steps([one, other]);
        if steps[0].shape == other_steps[0].shape
            && self.names.is_location(other, &other_steps[0])
            && one.pointed_text() != other.pointed_text()
        {
            return;
        }
        let mut location = None;
        for both in steps.iter().zip_longest(&other_steps) {
            location = both.as_ref().left().and_then(|it| it.location).or(location);
            let fits = |(step, other): &(&Step, &Step)| step.shape == other.shape;
            let Some((step, other_step)) = both.both().filter(fits) else {
                return self.found.push((trail(location), None));
            };
            for (&original, &bundle) in step.literals.iter().zip(&other_step.literals) {
                if original != bundle {
                    let literal = Literals {
                        original: original.into(),
                        bundle: bundle.into(),
                        address: bundle.as_ptr().addr(),
                    };
                    self.found.push((trail(location), Some(literal)));
                }
            }
            for (name, other_name) in step.symbols.iter().zip(&other_step.symbols) {
                let pair = [
                    self.sides[0].0.resolve(one, name),
                    self.sides[1].0.resolve(other, other_name),
                ];
                self.waiting.push_back((pair, trail(location)));
            }
        }
    }

    /// The steps of both as they are, or if those differ, reduced to what the functions do.
    fn steps(&self, pair: [Definition<'l>; 2]) -> [Vec<Step<'l>>; 2] {
        let [one, other] = pair.map(Definition::steps);
        // Only the reduced form leaves out a panic's message, which never changes in `std`.
        let mut symbols = one.iter().flat_map(|step| &step.symbols);
        let has_message = symbols.any(|it| may_panic(it))
            && (pair[0].source()).is_none_or(|(_, place)| (self.is_own)(&place));
        let is_alike = !has_message && one.iter().map(Step::code).eq(other.iter().map(Step::code));
        if is_alike || !pair.iter().all(|it| it.is_function()) {
            return [one, other];
        }
        side_by_side(pair, |side, callee| {
            let (listing, drops) = &self.sides[side];
            drops.only_frees(listing.resolve(pair[side], callee))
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
}

#[cfg(test)]
mod tests {
    use std::process::Command;
    use std::sync::LazyLock;

    use super::*;
    use crate::check::generate::FLAGS;
    use crate::ir::Module;

    /// Types, and whether dropping one only frees memory.
    const DROPS: &[(&str, bool)] = &[
        ("String", true),
        ("Vec<fn() -> u8>", true),
        ("std::iter::Rev<std::vec::IntoIter<Box<[u8]>>>", true),
        ("(BTreeSet<u8>, HashMap<u8, String>, VecDeque<u8>)", true),
        ("btree_map::Entry<'static, String, u8>", true),
        ("std::io::Result<String>", true),
        ("Vec<Loud>", false),
        ("BTreeMap<u8, Loud>", false),
        ("Box<dyn Send>", false),
        ("std::rc::Rc<u8>", false),
        ("std::cell::Ref<'static, u8>", false),
        ("std::io::BufWriter<std::io::Stdout>", false),
        ("std::vec::Drain<'static, u8>", false),
        ("std::vec::Splice<'static, std::ops::Range<u8>>", false),
        ("std::string::Drain<'static>", false),
        ("vec_deque::Drain<'static, u8>", false),
        ("hash_map::Drain<'static, u8, u8>", false),
        ("binary_heap::PeekMut<'static, u8>", false),
    ];

    /// The code of the sample, and of a function `dropN` for each of the `DROPS`.
    static SAMPLE: LazyLock<String> = LazyLock::new(|| {
        let folder = tempfile::tempdir().unwrap();
        let mut text = StdNames::SAMPLE.to_owned();
        text += "pub struct Loud; impl Drop for Loud { fn drop(&mut self) { println!() } }";
        for (number, (ty, _)) in DROPS.iter().enumerate() {
            text += &format!("#[no_mangle] pub fn drop{number}(_: {ty}) {{}}");
        }
        std::fs::write(folder.path().join("sample.rs"), text).unwrap();
        let mut rustc = Command::new("rustc");
        rustc.args(FLAGS).arg(folder.path().join("sample.rs"));
        rustc.args(["--crate-type=rlib", "--emit=llvm-ir=-"]);
        String::from_utf8(rustc.output().unwrap().stdout).unwrap()
    });

    fn listing(modules: &[&str]) -> Listing {
        let modules = modules.iter().map(|&text| Module::new(text.into()).into());
        Listing(modules.collect())
    }

    fn is_same(original: &[&str], bundle: &str) -> bool {
        let names = StdNames::learn(&listing(&[&SAMPLE])).unwrap();
        mismatches(&listing(original), &listing(&[bundle]), &names, |_| false).is_empty()
    }

    fn main_with(instruction: &str) -> String {
        format!("define void @main() {{\nstart:\n  {instruction}\n  ret void\n}}\n")
    }

    #[test]
    fn only_the_listed_types_are_plain_memory() {
        let sample = listing(&[&SAMPLE]);
        let names = StdNames::learn(&sample).unwrap();
        let (drops, roots) = (Drops::of(&sample, &names), sample.roots());
        for (number, (ty, expected)) in DROPS.iter().enumerate() {
            let function = roots[&format!("drop{number}")][0].definition.unwrap();
            let callee = function.steps().iter().find_map(|it| {
                let mut symbols = it.symbols.iter().copied();
                symbols.find(|name| name.starts_with("_"))
            });
            let glue = sample.resolve(function, callee.unwrap());
            assert_eq!(drops.only_frees(glue), *expected, "{ty}");
        }
    }

    #[test]
    fn equal_constants_may_be_one_and_equal_statics_may_not() {
        for (kind, expected) in [
            ("unnamed_addr constant", true),
            ("constant", false),
            ("global", false),
        ] {
            let data = format!("@a = private {kind} i8 1\n@b = private {kind} i8 1\n");
            let [two, one] = ["b", "a"]
                .map(|second| main_with(&format!("call void @eq(ptr @a, ptr @{second})")) + &data);
            assert_eq!(is_same(&[&two], &one), expected, "{kind}");
            assert_eq!(is_same(&[&one], &two), expected, "{kind}");
        }
    }

    #[test]
    fn windows_reaches_a_librarys_statics_by_other_ways() {
        let (local, shim) = ("_RNvC4util3VAL", "_RNSNvC4util3VAL3tls");
        let address = format!("%p = call ptr @llvm.threadlocal.address.p0(ptr @{local})");
        let data = |value| format!("@{local} = thread_local global i8 {value}\n");
        let import = format!("@\"\\01__imp_{local}\" = global ptr @{local}\n");
        let library = main_with(&address).replace("main", shim) + &data(1) + &import;
        let original = [&*main_with(&format!("%p = call ptr @{shim}()")), &library];
        assert!(is_same(&original, &(main_with(&address) + &data(1))));
        assert!(!is_same(&original, &(main_with(&address) + &data(2))));
    }
}

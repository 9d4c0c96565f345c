//! Which files of a folder are inputs, and which are their answers, going by their paths alone.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::words::{Spelling, is_answer_word, is_input_word};

/// Extensions of what problem packages keep beside their cases, such as Polygon's `input.tex`.
const NO_DATA: &str = "bat c cc cpp ctd desc download exe h hint html interaction java jpg json md \
                       pdf png py rs sh statement svg tex yaml";

/// Folders in which Kattis and Polygon test their own validators and checkers.
const NOT_FOR_SOLUTIONS: &str = "invalid_input invalid_inputs invalid_output invalid_outputs \
                                 valid_output valid_outputs checker-tests validator-tests";

/// Polygon's folders of statements with their examples, and of stress tests' scripts.
const POLYGONS_OWN: &str = "statements statement-sections stresses";

pub struct Pair<'f> {
    pub input: &'f Path,
    pub answer: Option<&'f Path>,
}

/// A file that looks like a part of a case, and is not one.
pub enum Leftover<'f> {
    Unpaired { file: &'f Path, why: &'static str },
    SecondAnswer { file: &'f Path, used: &'f Path },
}

impl Pair<'_> {
    /// The input's path without a folder `in`, and without an extension that says nothing.
    pub fn name(&self) -> PathBuf {
        let mut name = self.input.to_owned();
        let extension = extension(self.input);
        if is_in(self.input, "in") || is_input_word(&extension) || extension == "txt" {
            name.set_extension("");
        }
        match (name.parent(), name.file_name()) {
            (Some(folder), Some(file))
                if is_in(&name, "in")
                    || is_input_word(&folder_name(&name)) && extension != "in" =>
            {
                folder.with_file_name(file)
            }
            _ => name,
        }
    }
}

/// Sorts `files`, whose paths start at the folder of cases. `answers` are the extensions of an
/// answer, the preferred one first.
pub fn sort<'f>(files: &[&'f Path], answers: [&str; 2]) -> (Vec<Pair<'f>>, Vec<Leftover<'f>>) {
    let mut all: BTreeSet<_> = files.iter().copied().collect();
    // Elsewhere, a folder called `stresses` may well hold the user's cases.
    let is_polygon = files
        .iter()
        .any(|it| it.ends_with("problem.xml") || it.ends_with("tests/01"));
    all.retain(|it| !(is_below(it, NOT_FOR_SOLUTIONS) || is_polygon && is_below(it, POLYGONS_OWN)));
    let mut paired = BTreeMap::new();
    let mut leftovers = Vec::new();
    let mut used = HashSet::new();
    let by_extension = all.iter().flat_map(|&input| {
        let found = by_extension(input, answers, &all).into_iter();
        found
            .filter_map(|it| all.get(&*it))
            .map(move |&answer| (input, answer))
    });
    for (input, answer) in by_extension.chain(by_words(&all, answers[0])) {
        match paired.get(input) {
            _ if used.contains(answer) => continue,
            // It is an answer itself.
            None if used.contains(input) => continue,
            None => drop(paired.insert(input, answer)),
            // Beside Kattis's `.ans`, a `.out` is for display.
            Some(_) if answers[0] == "ans" && extension(answer) == "out" => {}
            Some(&used) => leftovers.push(Leftover::SecondAnswer { file: answer, used }),
        }
        used.extend([input, answer]);
    }

    // Beside `in_1.txt` and its answer, `in_2.txt` is an input too.
    let shape = |file: &Path| file.to_string_lossy().replace(char::is_numeric, "");
    let shapes: HashSet<_> = paired.keys().map(|&it| shape(it)).collect();
    let pairs = paired.into_iter().map(|(input, answer)| Pair {
        input,
        answer: Some(answer),
    });
    let mut pairs = pairs.collect_vec();
    for &file in all
        .iter()
        .filter(|&it| !used.contains(it) && !is_source_of_input(it, &all))
    {
        if is_plainly_input(file) || shapes.contains(&shape(file)) {
            pairs.push(Pair {
                input: file,
                answer: None,
            });
        } else {
            leftovers.extend(suspicion(file).map(|why| Leftover::Unpaired { file, why }));
        }
    }
    (pairs, leftovers)
}

/// The answers that `input` may have under another extension, the preferred one first.
fn by_extension(input: &Path, answers: [&str; 2], all: &BTreeSet<&Path>) -> Vec<PathBuf> {
    let has_twin = is_in(input, "in") && !is_answer_word(&extension(input));
    let twin = input.parent().zip(input.file_name()).filter(|_| has_twin);
    let twin = twin.map(|(folder, file)| folder.with_file_name("out").join(file));
    let mut found = Vec::new();
    if is_plainly_input(input) || twin.as_deref().is_some_and(|it| all.contains(it)) {
        for base in [input].into_iter().chain(twin.as_deref()) {
            found.extend([answers[0], answers[1], "ok"].map(|it| base.with_extension(it)));
        }
    }
    found.extend(twin);
    // Polygon's.
    if may_be_data(input) {
        found.extend(["a", "A"].map(|it| input.with_added_extension(it)));
    }
    found
}

/// The pairs whose paths differ only by words such as `in` and `out`, the likeliest first.
fn by_words<'f>(all: &BTreeSet<&'f Path>, preferred: &str) -> Vec<(&'f Path, &'f Path)> {
    let spelt = all
        .iter()
        .filter(|it| may_be_data(it))
        .map(|&it| (it, Spelling::of(it)));
    let groups = spelt.into_group_map_by(|(_, spelling)| spelling.frame.clone());
    let candidates = groups
        .values()
        .flat_map(|it| it.iter().cartesian_product(it));
    let ranked = candidates.filter_map(|((input, from), (answer, to))| {
        // `way-out.in` is no answer to `way-in.in`.
        let is_other_way = is_answer_word(&extension(input))
            || is_input_word(&extension(answer))
                && (input.parent() == answer.parent() || !is_answer_word(&folder_name(answer)));
        Some((
            from.change_to(to, preferred).filter(|_| !is_other_way)?,
            *input,
            *answer,
        ))
    });
    ranked
        .sorted()
        .map(|(_, input, answer)| (input, answer))
        .collect()
}

/// Whether it is an input even without an answer.
fn is_plainly_input(file: &Path) -> bool {
    let is_text = file.extension().is_none_or(|it| it == "txt");
    extension(file) == "in" || is_in(file, "in") && is_text
}

/// Library Checker makes `in/` from `gen/`.
fn is_source_of_input(file: &Path, all: &BTreeSet<&Path>) -> bool {
    let Some(folder) = file.parent().filter(|it| it.ends_with("gen")) else {
        return false;
    };
    let signs = ["in", "info.toml"].map(|it| folder.with_file_name(it));
    all.iter()
        .any(|other| signs.iter().any(|sign| other.starts_with(sign)))
}

/// Why a file that looks like a part of a case is not one.
fn suspicion(file: &Path) -> Option<&'static str> {
    let name = file.file_name()?.to_string_lossy();
    let folder = folder_name(file);
    let words = [&*name, &folder].map(|it| it.split(|it: char| !it.is_alphabetic()));
    let mut words = words
        .into_iter()
        .flatten()
        .map(|it| it.strip_suffix('s').filter(|it| it.len() > 2).unwrap_or(it));
    let is_number = name
        .trim_end_matches(".txt")
        .chars()
        .all(|it| it.is_ascii_digit());
    // Such as `I.1` and `1.o`.
    let is_initial = |part: &str| ["i", "o"].contains(&&*part.to_lowercase());
    if !may_be_data(file) {
        None
    } else if name.contains(char::is_numeric) && name.split('.').any(is_initial) {
        Some("name the files of a case NAME.in and NAME.out")
    } else if extension(file) == "yml" {
        Some("cargo-compete's files are read only where it keeps them, and without --cases")
    } else if ["a", "ok"].contains(&&*extension(file)) || words.clone().any(is_answer_word) {
        Some("no input goes with it")
    } else {
        (is_number || words.any(is_input_word)).then_some("no answer goes with it")
    }
}

fn may_be_data(file: &Path) -> bool {
    !folder_name(file).contains("validator") && !NO_DATA.split(' ').contains(&&*extension(file))
}

fn is_below(file: &Path, folders: &str) -> bool {
    let mut above = file.iter().rev().skip(1);
    above.any(|folder| folders.split(' ').any(|it| folder == it))
}

fn extension(file: &Path) -> String {
    file.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

fn folder_name(file: &Path) -> String {
    let name = file.parent().and_then(Path::file_name);
    name.map(OsStr::to_string_lossy).unwrap_or_default().into()
}

fn is_in(file: &Path, folder: &str) -> bool {
    file.parent().is_some_and(|parent| parent.ends_with(folder))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `NAME=ANSWER` for each case, and `!FILE` for each file that gets a remark.
    fn sorted(files: &str) -> String {
        let files = files.split(' ').map(Path::new).collect_vec();
        let (pairs, leftovers) = sort(&files, ["out", "ans"]);
        let pairs = pairs.iter().map(|pair| {
            let answer = pair.answer.unwrap_or("".as_ref());
            format!("{}={}", pair.name().display(), answer.display())
        });
        let leftovers = leftovers.iter().map(|it| {
            let (Leftover::Unpaired { file, .. } | Leftover::SecondAnswer { file, .. }) = it;
            format!("!{}", file.display())
        });
        pairs.chain(leftovers).join(" ").replace('\\', "/")
    }

    /// Each line of `table` is `FILES → SORTED`.
    fn check(table: &str) {
        for line in table.lines() {
            let (files, expected) = line.split_once('→').unwrap();
            assert_eq!(sorted(files.trim()), expected.trim(), "{files}");
        }
    }

    #[test]
    fn the_layouts_of_other_tools_are_paired() {
        check(
            "tests/01 tests/01.a tests/02 → tests/01=tests/01.a tests/02=
             in_1.txt out_1.txt in_2.txt → in_1=out_1.txt in_2=
             input/input0.txt output/output0.txt → input0=output/output0.txt
             inputs/1.dat answers/1.dat → inputs/1.dat=answers/1.dat
             a.in.1 a.out.1 a.in.1b a.ans.1b → a.in.1=a.out.1 a.in.1b=a.ans.1b
             1.IN 1.OUT 2.In 2.ans → 1=1.OUT 2=2.ans
             IN/Main.TXT Out/main.txt → Main=Out/main.txt
             sampleInput1 sampleOutput1 → sampleInput1=sampleOutput1
             in/1.txt out/1.out in/2.in out/2.in → 1=out/1.out 2=out/2.in
             in/point.in out/point.out gen/point.in gen/a.cpp → point=out/point.out
             gen/1.in → gen/1=
             1.in 1.ok 2.ok → 1=1.ok !2.ok
             data/invalid_input/1.in data/valid_output/deep/1.in data/invalid_output/1.ans →
             1.in 1.ans 1.in.statement 1.ans.statement 1.in.download → 1=1.ans
             tests/01 tests/01.a statements/en/example.01 statements/en/example.01.a stresses/001 \
               → tests/01=tests/01.a
             stresses/1.in stresses/1.out → stresses/1=stresses/1.out
             input/1.in input/1.out → input/1=input/1.out
             in/1.dat out/1.dat out/1.out → 1=out/1.out !out/1.dat
             files/checker-tests/01 files/checker-tests/01.a →",
        );
    }

    #[test]
    fn no_case_takes_the_files_of_another() {
        check(
            "way-in.in way-out.in → way-in= way-out=
             login/1.in logout/1.in → login/1= logout/1=
             way-in.in way-out.in way-out.out → way-out=way-out.out way-in=
             way-in.out way-out.out → !way-in.out !way-out.out
             in.in.txt in.out.txt out.in.txt out.out.txt → in.in=in.out.txt out.in=out.out.txt",
        );
    }

    #[test]
    fn only_what_looks_like_a_case_gets_a_remark() {
        check(
            "01 02.a → !01 !02.a
             I.1 O.1 2.i main.o → !2.i !I.1 !O.1
             input.txt outputs/7.dat 3.txt → !3.txt !input.txt !outputs/7.dat
             in1 out1 ans1 → in1=out1 !ans1
             README notes.txt main.rs input.tex output.tex 1.interaction →",
        );
    }
}

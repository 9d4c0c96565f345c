//! For each remedy, a program that needs it.

use super::Remedy::{self, *};
use crate::edition::Macros::{Own, Suspect};
use crate::edition::Rewrite::{IfLet, ImplTrait, IntoIter, Spelling, Tails};
use crate::pipeline::sample::{Made, Sample};

const CALLS_USED: &str = "fn main() { util::used(); }";

#[track_caller]
fn check(sample: Sample, remedies: &[Remedy], code: &str) -> Made {
    sample.bundle().needs(remedies).has(code)
}

/// The same for `app`, written for one of 2021 and 2024, in the `other`.
#[track_caller]
fn moved(other: u32, app: &str, remedies: &[Remedy], code: &str) -> Made {
    let own = if other == 2021 { 2024 } else { 2021 };
    check(Sample::app(own, app).edition(other), remedies, code)
}

#[test]
fn shrinking_goes_step_by_step_and_passes_over_what_saves_nothing() {
    let unused_body = r#"struct A;
        impl Iterator for A { type Item = &'static str; fn next(&mut self) -> Option<Self::Item> { Some("LONG") } }
        pub fn run() { A.size_hint(); }"#;
    let other_processor = r#"pub fn run() { #[cfg(target_arch = "x86")] let _ = "LONG"; }"#;
    let cases: [(_, &[Remedy]); 3] = [
        ("pub fn run() {\n// LONG\n}", &[Minify]),
        (unused_body, &[Minify, Empty]),
        (other_processor, &[Minify, Narrow]),
    ];
    for (util, remedies) in cases {
        let util = util.replace("LONG", &"x".repeat(1000));
        let sample = Sample::app(2021, "fn main() { util::run() }").util(2021, &util);
        sample.limit(1000).bundle().needs(remedies);
    }
}

#[test]
fn an_extern_block_becomes_unsafe_and_a_range_gets_its_sign() {
    let app = "extern \"C\" { fn abs(n: i32) -> i32; } fn main() { unsafe { abs(1); } }";
    moved(2024, app, &[], "unsafe extern");
    let app = "macro_rules! m { () => { if let 1...2 = 3 {} } } fn main() { m!() }";
    check(Sample::app(2018, app), &[Rewrite(Spelling)], "1..=2");
}

#[test]
fn an_impl_that_only_a_bound_needs_comes_back() {
    let app = "struct A;
        impl Default for A { fn default() -> A { A } }
        fn wants<T: Default>(_: T) {}
        fn main() { wants(A) }";
    check(Sample::app(2021, app), &[PutBack], "impl Default");
}

#[test]
fn a_crate_of_2021_is_migrated_only_on_an_objection() {
    let with = |util| Sample::app(2024, CALLS_USED).util(2021, util).bundle();
    let holds_less = "fn count(all: &[u8]) -> impl Copy { all.len() }
        pub fn used() { let _n = { let all = [1]; count(&all) }; }";
    with(holds_less).needs(&[Migrate]);
    assert!(!with("pub fn used() {}").needs(&[]).has_migrated);
}

#[test]
fn so_is_one_of_2018() {
    let util = "pub fn used() { panic!(\"{}\") }";
    let sample = Sample::app(2021, CALLS_USED).util(2018, util);
    assert!(!sample.bundle().needs(&[]).has("{{}}").has_migrated);
}

#[test]
fn only_the_function_that_differs_is_rewritten_and_without_a_comparison_all_are() {
    let app = "fn main() { guarded(); plain(); }
        fn plain() { if let Some(1) = Some(2) {} else {} }
        fn guarded() {
            let cell = std::cell::RefCell::new(None::<u8>);
            if let Some(_) = *cell.borrow() {} else { cell.take(); };
        }";
    let (guarded, plain) = ("*cell.borrow() { break 'choice", "Some(2) {} else {}");
    moved(2021, app, &[Rewrite(IfLet)], guarded).has(plain);
    let blind = Sample::app(2024, app).edition(2021).uncompared();
    let blind = check(blind, &[Rewrite(IfLet)], guarded);
    assert!(!blind.text.contains(plain));
}

#[test]
fn a_loop_that_a_macro_makes_is_written_out_with_or_without_a_comparison() {
    let app = "macro_rules! rep { ($i:ident, $($rest:tt)*) => { span!($i, 0, $($rest)*) } }
        macro_rules! span { ($i:ident, $from:expr, $to:expr, $body:block) => { for $i in $from..$to $body } }
        fn main() { loop { rep!(j, 3, { if let 1.. = j && j < 2 {} else { continue } }); break } }";
    let sample = || Sample::app(2024, app).edition(2021);
    for sample in [sample(), sample().uncompared()] {
        check(
            sample,
            &[WriteOut(Suspect), Rewrite(IfLet)],
            "'repeat2: for",
        );
    }
}

#[test]
fn a_returned_iterator_holds_its_lifetime() {
    let app = "fn all(list: &[u8]) -> impl Iterator { list.iter() } fn main() { all(&[]); }";
    moved(2021, app, &[Rewrite(ImplTrait)], "CapturesLifetimes");
}

#[test]
fn a_boxed_slice_yields_what_it_did() {
    let app = "fn main() { Box::<[u8]>::from([1]).into_iter().next(); }";
    moved(2021, app, &[Rewrite(IntoIter)], ".into_vec().into_iter()");
    moved(2024, app, &[Rewrite(IntoIter)], "(&Box");
}

#[test]
fn a_guard_at_the_end_of_a_block_lasts_as_long_as_it_did() {
    let app = "fn both(cell: &std::cell::RefCell<u8>) -> u8 { let one = cell.borrow(); *one + *cell.borrow() }
        fn main() { both(&1.into()); }";
    moved(2021, app, &[Rewrite(Tails)], "return *one");
    moved(2024, app, &[Rewrite(Tails)], "kept1 = cell.borrow()");
}

#[test]
fn so_does_one_that_a_macro_puts_there() {
    let app = "macro_rules! sum { ($a:expr) => {{ let one = 1; one + $a }} }
        fn main() { drop(sum!(*std::cell::RefCell::new(1).borrow())); }";
    let bundle = Sample::app(2021, app).edition(2024).bundle();
    assert!(bundle.remedies.ends_with(&[WriteOut(Own), Rewrite(Tails)]));
    assert!(bundle.notes.is_empty());
}

#[test]
fn an_impl_that_only_steers_inference_comes_back() {
    let app = "struct A;
        impl std::ops::Add<u8> for A { type Output = (); fn add(self, _: u8) {} }
        impl std::ops::Add<i32> for A { type Output = (); fn add(self, _: i32) {} }
        fn wants<T>(_: T) where A: std::ops::Add<T> {}
        fn main() { A + 1u8; wants(1) }";
    check(Sample::app(2021, app), &[KeepNamed], "Add<i32>");
}

#[test]
fn what_cannot_be_compared_is_not_pruned_by_what_runs_and_the_user_is_told() {
    let app = "std::arch::global_asm!(\"/* {} */\", sym main); fn main() {}";
    let bundle = Sample::app(2021, app).bundle().needs(&[KeepAllNamed]);
    assert!(bundle.notes.concat().contains("keeps whatever is named"));
}

#[test]
fn a_guard_that_2024_cannot_keep_gives_a_bundle_of_2021() {
    // A field is moved out of the temporary, which a slot does not allow.
    let util = "pub fn used() -> String { let _first = std::io::stdin().lock(); (String::new(), std::io::stdout().lock()).0 }";
    let bundle = Sample::app(2024, CALLS_USED).util(2021, util).bundle();
    assert_eq!(bundle.remedies.last(), Some(&OtherEdition));
    bundle.has("for edition 2021");
}

//! Whole bundles, and what the user is told when no remedy is left.

use super::sample::Sample;

const SHOW: &str = "macro_rules! quote { ($e:expr) => { println!(\"{} {}\", stringify!($e), $e) } }
    macro_rules! pass { ($($t:tt)*) => { quote!($($t)*) } }";
const CHAIN: &str = "if let Some(n) = Some(1) && n > 0 { n } else { 0 }";

#[test]
fn stringify_shows_an_argument_as_it_was_written() {
    let app = format!("{SHOW}\nfn main() {{ pass!({CHAIN}) }}");
    let bundle = Sample::app(2024, &app).edition(2021).bundle();
    bundle.has(CHAIN).has("match Some(1)");
}

#[test]
fn an_error_that_cargo_does_not_have_is_the_bundlers_fault() {
    let app = "macro_rules! any { ($e:expr) => {} } fn main() { any!(_); }";
    let refusal = Sample::app(2024, app).edition(2021).refusal();
    assert!(
        refusal.contains("the fault is the bundler's") && refusal.contains("--edition 2024"),
        "{refusal}"
    );
}

#[test]
fn a_c_library_is_refused_only_where_it_is_used() {
    let with = |call| {
        format!("#[link(name = \"z\")] extern \"C\" {{ fn zlibVersion(); }} fn main() {{ {call} }}")
    };
    let refusal = Sample::app(2021, &with("unsafe { zlibVersion() }")).refusal();
    assert!(refusal.contains("the C library `z`"), "{refusal}");
    Sample::app(2021, &with("")).bundle().needs(&[]);
}

#[test]
fn the_header_allows_the_lints_that_fire_and_names_no_module_that_is_gone() {
    let app = "//! Sums. Start with [`mod@slow`], which\n//! is plain. [`fast::run`] is not.
mod slow { pub fn run() {} }
mod fast { pub fn run() { let unread = 1; } }
fn main() { fast::run() }";
    let header = "// Sums. `fast::run` is not.\n#![allow(unused)]";
    Sample::app(2021, app).bundle().has(header);
}

#[test]
fn an_io_error_is_plain_memory_unless_it_can_hold_a_destructor() {
    let app = "#[derive(Debug)] struct Own(String);
        impl std::fmt::Display for Own { fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result { Ok(()) } }
        impl std::error::Error for Own {}
        fn read() -> std::io::Result<u8> { Err(std::io::Error::other(Own(String::new()))) }
        fn main() { if let Ok(_) = read() {} else { println!(\"else\") } }";
    let plain = Sample::app(2021, app).edition(2024).bundle();
    plain.has("if let Ok(_) = read()");
    let loud = format!("{app} impl Drop for Own {{ fn drop(&mut self) {{ println!() }} }}");
    let loud = Sample::app(2021, &loud).edition(2024).bundle();
    loud.has("match read()");
}

#[test]
fn an_unused_constant_may_change_the_alignment_of_its_twin() {
    let util = "pub fn unit() -> &'static u128 { &1 }
        pub fn evens(count: usize) -> Vec<usize> { (0..count).map(|at| at * 2).collect() }";
    let sample = Sample::app(2021, "fn main() { util::evens(3); }").util(2021, util);
    sample.bundle().needs(&[]);
}

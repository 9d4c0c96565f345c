//! The comparison of a bundle's code with that of Cargo's build.

use crate::sandbox::{Sandbox, Seen, snapshot};

pub const SAME: &str = "same code as Cargo's build";

const APP: &str = r#"use util::{Loud, Shape, Square};

fn main() {
    let (first, second) = (Loud("first"), Loud("second"));
    drop(first);
    drop(second);
    let shape: &dyn Shape = &Square(util::SIDE);
    println!("{} {} {}", shape.area(), shape.name(), util::count() + util::other_count());
    assert!(shape.area() > 0);
}
"#;

const UTIL: &str = r#"use std::sync::atomic::{AtomicU32, Ordering};

pub const SIDE: u32 = 7;
static COUNT: AtomicU32 = AtomicU32::new(40);
static OTHER: AtomicU32 = AtomicU32::new(40);

pub fn count() -> u32 {
    COUNT.fetch_add(1, Ordering::Relaxed)
}

pub fn other_count() -> u32 {
    OTHER.fetch_add(1, Ordering::Relaxed)
}

pub struct Loud(pub &'static str);

impl Drop for Loud { fn drop(&mut self) { println!("{}", self.0); } }

pub trait Shape {
    fn area(&self) -> u32;
    fn name(&self) -> &'static str { "shape" }
}

pub struct Square(pub u32);

impl Shape for Square {
    fn area(&self) -> u32 {
        let side = self.0;
        if side > 1000 { panic!("too large: {side}") }
        side * side
    }
    fn name(&self) -> &'static str { "square" }
}
"#;

/// Verifies a copy of the sandbox's bundle with `old` replaced.
#[track_caller]
pub fn verify_with(sandbox: &Sandbox, old: &str, new: &str) -> Seen {
    let bundle = sandbox.read("target/bundle/app.rs");
    assert!(bundle.contains(old), "no `{old}` in {bundle}");
    sandbox.write("saved.rs", &bundle.replace(old, new));
    sandbox.xtask("bundle app --verify saved.rs")
}

#[test]
fn every_planted_fault_is_caught() {
    let sandbox = Sandbox::app_and_util((2021, APP), (2021, UTIL));
    sandbox.xtask("bundle app --no-check").expect(0).says(SAME);
    let faults = [
        ("SIDE: u32 = 7", "SIDE: u32 = 8"),
        ("side * side", "side + side"),
        ("\"square\"", "\"squire\""),
        (
            "COUNT: AtomicU32 = AtomicU32::new(40)",
            "COUNT: AtomicU32 = AtomicU32::new(41)",
        ),
        ("OTHER.fetch_add", "COUNT.fetch_add"),
        ("impl Drop for Loud {", "impl Loud {"),
        (
            "drop(first);\n    drop(second);",
            "drop(second);\n    drop(first);",
        ),
        ("fn name(&self) -> &'static str { \"square\" }", ""),
        (
            "fn main() {",
            "#[global_allocator] static A: std::alloc::System = std::alloc::System; fn main() {",
        ),
        ("fn main() {", "fn main() { missing();"),
    ];
    let seen = faults.map(|(old, new)| verify_with(&sandbox, old, new).expect(1));
    snapshot("planted-faults", seen);

    let harmless = [
        ("side", "length"),
        ("shape.area() > 0", "(shape).area() > 0"),
        ("too large", "much too large"),
        ("\n", "\r\n"),
        ("// app", "\u{feff}// app"),
    ];
    for (old, new) in harmless {
        verify_with(&sandbox, old, new).expect(0).says(SAME);
    }
    sandbox.write("crates/util/src/lib.rs", &UTIL.replace("> 1000", "> 999"));
    verify_with(&sandbox, "", "").expect(1).says("lib.rs:27");
}

#[test]
fn code_that_reports_its_place_may_differ_and_the_code_around_it_may_not() {
    let util = r#"pub struct Marker;
pub struct Other;
const LINE: u32 = line!();
#[macro_export]
macro_rules! here { () => { (file!(), line!(), column!(), module_path!()) }; }
pub fn places() {
    println!("{LINE} {}", std::any::type_name::<Marker>());
    println!("{:?}", std::any::TypeId::of::<Marker>());
    let any: &dyn std::any::Any = &Marker;
    println!("{} {}", any.is::<Marker>(), any.is::<Other>());
    println!("{}", std::panic::Location::caller());
    dbg!(crate::LINE, std::env::args().count() + 123);
    log(line!(), 55);
    println!("[{}:{}] took {}", file!(), line!(), 66);
    println!("{LINE:>5}88 {}: the total of all the sums: 99", file!());
    let tables: (&[u32; 2], &(&str, u64), &(&str, u64)) =
        (&[line!(), 77], &("bundle.rs", 31), &(file!(), 41));
    println!("{tables:?}");
    println!("{} {}", line!() + 10, concat!(module_path!(), "::yes"));
}
fn log(line: u32, value: u32) { println!("{line} {value}") }"#;
    let app = "fn main() { util::places(); println!(\"{:?}\", util::here!()); }";
    let sandbox = Sandbox::app_and_util((2021, app), (2021, util));
    sandbox.xtask("bundle app --no-check").expect(0).says(SAME);
    verify_with(&sandbox, "pub fn places", "\n\n   pub fn places").expect(0);
    for (old, new) in [
        ("+ 123", "+ 124"),
        ("is::<Other>", "is::<Marker>"),
        (", 55)", ", 56)"),
        (", 66)", ", 67)"),
        (", 77]", ", 78]"),
        ("}88", "}89"),
        (": 99", ": 98"),
        (", 31)", ", 30)"),
        (", 41)", ", 40)"),
        ("+ 10", "+ 11"),
        ("::yes", "::no"),
        (", 55)", ", line!())"),
    ] {
        verify_with(&sandbox, old, new).expect(1).says("other code");
    }
}

#[test]
fn a_panics_message_may_differ_and_what_leads_to_it_may_not() {
    let util = r#"pub fn check(n: usize) {
    if n > 5 { eprintln!("last words"); panic!("failed at {}", n.pow(2)) }
    if n > 4 { std::process::exit(3) }
}"#;
    let app = "fn main() { util::check(std::env::args().count()) }";
    let sandbox = Sandbox::app_and_util((2021, app), (2021, util));
    sandbox.xtask("bundle app --no-check").expect(0);
    verify_with(&sandbox, "failed at", "stopped at").expect(0);
    for (old, new) in [
        ("last", "lost"),
        ("pow(2)", "pow(3)"),
        ("exit(3)", "exit(4)"),
    ] {
        verify_with(&sandbox, old, new).expect(1).says("other code");
    }
}

#[test]
fn when_memory_is_freed_is_no_difference() {
    let util = "pub fn width(n: u32) -> usize {
    let all = vec![n; 2];
    if let Some(digit) = n.to_string().chars().nth(1) { return digit as usize } else { drop(n) }
    format!(\"{all:?}\").len()
}";
    let sandbox = Sandbox::app_and_util((2024, "fn main() { util::width(1); }"), (2021, util));
    let seen = sandbox.xtask("bundle app --no-check --stdout").expect(0);
    seen.says(SAME)
        .says("edition 2024")
        .says("if let Some(digit)");
}

#[test]
#[cfg(target_os = "linux")]
fn what_cannot_be_compared_is_never_called_the_same() {
    let util = r#"std::arch::global_asm!("/* {} */", sym used);
pub fn used() {}"#;
    let sandbox = Sandbox::app_and_util((2021, "fn main() { util::used() }"), (2021, util));
    let commands = ["bundle app", "bundle app --verify target/bundle/app.rs"];
    snapshot(
        "incomparable",
        commands.map(|command| sandbox.xtask(command)),
    );
}

#[test]
fn an_impl_that_breaks_a_librarys_inference_is_named() {
    let app = "struct Mint(u64);
impl PartialEq<Mint> for u64 {
    fn eq(&self, other: &Mint) -> bool { *self == other.0 }
}
fn main() { println!(\"{} {}\", util::is_total(3), 3u64 == Mint(3)); }";
    let util = "pub fn is_total(n: u64) -> bool {\n    n == [1u64, 2].iter().sum()\n}";
    let sandbox = Sandbox::app_and_util((2021, app), (2021, util));
    let refused = sandbox.xtask("bundle app").expect(1);
    snapshot("refused-inference", [refused]);

    sandbox.write(
        "crates/app/src/main.rs",
        &app.replace("3u64 == Mint(3)", "Mint(3).0"),
    );
    sandbox.xtask("bundle app --no-check").expect(0).says(SAME);
}

#[test]
fn local_flags_do_not_reach_the_judge() {
    let util = r#"pub fn word() -> &'static str {
    #[cfg(local)] println!("debug");
    #[cfg(feature = "trace")] println!("trace");
    if cfg!(target_feature = "sse4.2") { "fast" } else if cfg!(probed) { "plain" } else { "" }
}"#;
    let app = r#"fn main() { #[cfg(local)] println!("debug"); println!("{}", util::word()) }"#;
    let sandbox = Sandbox::app_and_util((2021, app), (2021, util));
    let script = r#"fn main() { println!("cargo:rustc-cfg=probed") }"#;
    sandbox.write("crates/util/build.rs", script);
    sandbox.case("app/only", "", "plain\n");
    let flags = r#"--cfg local --cfg=feature="trace" -Ctarget-feature=+sse4.2"#;
    let mut xtask = sandbox.xtask_command();
    let seen = sandbox.see(xtask.arg("bundle").env("RUSTFLAGS", flags));
    let seen = seen.expect(0).says(SAME).says("ran 1 case");
    assert_eq!(seen.text.matches("`--cfg local`").count(), 1);
    if cfg!(target_arch = "x86_64") {
        seen.says("another branch at ").says("lib.rs:4");
    }
}

#[test]
fn a_large_library_is_built_only_where_it_is_used_and_once_for_all_judges() {
    let app = "fn main() { util::part1::twice(1); }";
    let sandbox = Sandbox::app_and_util((2021, app), (2021, ""));
    let (mut dependencies, mut exports) = ("[dependencies]\n".to_owned(), String::new());
    for name in (0..11).map(|number| format!("part{number}")) {
        dependencies += &format!("{name}.path = \"../{name}\"\n");
        exports += &format!("pub use {name};\n");
        let code = "pub fn same<T>(value: T) -> T { value }";
        sandbox
            .package(&name, 2021, "")
            .write(&format!("crates/{name}/src/lib.rs"), code);
    }
    // The bundle does without `part0`, and this crate's own build cannot.
    let code = "pub fn twice(n: u8) -> u8 { 2 * n } pub fn other() -> u8 { part0::same(1) }";
    sandbox
        .package("part1", 2021, "[dependencies]\npart0.path = \"../part0\"\n")
        .write("crates/part1/src/lib.rs", code)
        .package("util", 2021, &dependencies)
        .write("crates/util/src/lib.rs", &exports);
    for judge in ["cses", "codeforces"] {
        let seen = sandbox.xtask(&format!("bundle --no-check --judge {judge}"));
        seen.expect(0).says(SAME);
    }
    let files = walkdir::WalkDir::new(sandbox.path("target")).into_iter();
    let builds = files
        .flatten()
        .filter(|it| it.path().extension() == Some("ll".as_ref()));
    assert_eq!(builds.count(), ["app", "util", "part0", "part1"].len());
}

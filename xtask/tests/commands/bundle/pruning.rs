//! What never runs goes, and what another build would run stays.

use crate::sandbox::Sandbox;

const NUMBERS: &str = r#"use std::ops::{Add, Deref, Mul};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Big(pub u64);

impl Add for Big {
    type Output = Self;
    fn add(self, other: Self) -> Self { Self(self.0 + other.0) }
}

impl Mul for Big {
    type Output = Self;
    fn mul(self, other: Self) -> Self { Self(product(self.0, other.0)) }
}

fn product(a: u64, b: u64) -> u64 { a * b }

pub struct Padded(pub Vec<u8>);

impl Padded {
    pub fn len(&self) -> usize { self.0.len() + 100 }
}

impl Deref for Padded {
    type Target = Vec<u8>;
    fn deref(&self) -> &Vec<u8> { &self.0 }
}
"#;

impl Sandbox {
    /// What the bundle of `app` prints when it is compiled with `flags`.
    fn bundle_prints(&self, flags: &[&str]) -> String {
        let program = self.path("program.exe");
        let mut rustc = self.command("rustc");
        rustc.args(["--edition=2021", "target/bundle/app.rs", "-o"]);
        self.see(rustc.arg(&program).args(flags)).expect(0);
        self.see(&mut self.command(program.to_str().unwrap()))
            .expect(0)
            .text
    }
}

#[test]
fn unused_impls_and_derives_go_with_what_only_they_need() {
    let app = "fn main() {
    let mut all = vec![util::Big(2) + util::Big(3), util::Big(1)];
    all.sort();
    println!(\"{} {}\", all[0].0, all.len());
}";
    let sandbox = Sandbox::app_and_util((2021, app), (2021, NUMBERS));
    sandbox.xtask("bundle app --no-check").expect(0);
    let bundle = sandbox.read("target/bundle/app.rs");
    assert!(
        bundle.contains("#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]"),
        "{bundle}"
    );
    for unused in ["Mul", "product", "Padded", "Deref"] {
        assert!(!bundle.contains(unused), "{unused} is in {bundle}");
    }
    assert_eq!(sandbox.bundle_prints(&[]), "1 2\n");
}

#[test]
fn what_only_another_build_runs_stays() {
    let app = r#"use util::{Big, Padded};
const AT_JUDGE: bool = cfg!(ONLINE_JUDGE);

fn by_attribute(value: Big) {
    #[cfg(ONLINE_JUDGE)]
    println!("{:?}", value * value);
}

fn by_constant(list: &Padded) {
    if AT_JUDGE { println!("{}", list.len()) }
}

fn main() {
    let list = Padded(vec![1]);
    by_attribute(Big(3));
    by_constant(&list);
    println!("{}", list[0]);
}"#;
    let sandbox = Sandbox::app_and_util((2021, app), (2021, NUMBERS));
    sandbox.xtask("bundle app --no-check").expect(0);
    assert_eq!(
        sandbox.bundle_prints(&["--cfg=ONLINE_JUDGE"]),
        "Big(9)\n101\n1\n"
    );

    let app = "fn main() {
    let list = util::Padded(vec![1]);
    debug_assert_eq!(util::Big(list.len() as u64), util::Big(101));
    println!(\"{}\", list[0]);
}";
    sandbox.write("crates/app/src/main.rs", app);
    sandbox.xtask("bundle app --no-check").expect(0);
    assert_eq!(sandbox.bundle_prints(&["-Cdebug-assertions=on"]), "1\n");
}

#[test]
fn over_the_limit_a_function_that_only_a_bound_needs_is_emptied() {
    let util = format!(
        r#"use std::fmt::{{self, Debug, Display}};
pub struct Cell(pub u8);
impl Display for Cell {{
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {{ f.write_str("{}") }}
}}
impl Debug for Cell {{
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {{ f.write_str("only asserted") }}
}}
pub fn size<T: Debug + Display>(value: &T) -> usize {{
    debug_assert!(!format!("{{value:?}}").is_empty());
    size_of_val(value)
}}"#,
        "long ".repeat(400)
    );
    let app = "fn main() { println!(\"{}\", util::size(&util::Cell(0))); }";
    let sandbox = Sandbox::app_and_util((2021, app), (2021, &util));
    let seen = sandbox.xtask("bundle app --max-size 1500").expect(0);
    seen.says("emptying the library functions");
    assert_eq!(sandbox.bundle_prints(&["-Cdebug-assertions=on"]), "1\n");
}

//! Each kind of edit for an edition, broken on purpose: the comparison has to refuse the result.

use super::comparison::{SAME, verify_with};
use crate::sandbox::Sandbox;

/// Runs `body` in a crate of edition `own`, bundled in `edition`, with each of the `faults`.
#[track_caller]
fn check([own, edition]: [u32; 2], body: &str, faults: &[(&str, &str)]) {
    let app = format!(
        "struct Loud(u8);
        impl Drop for Loud {{ fn drop(&mut self) {{ println!(\"{{}}\", self.0) }} }}
        impl Loud {{ fn get(&self) -> Option<u8> {{ self.0.checked_sub(2) }} }}
        fn work() -> Option<u8> {{ {body} }}
        fn main() {{ work(); }}"
    );
    let sandbox = Sandbox::app_and_util((own, &app), (2021, ""));
    let seen = sandbox.xtask(&format!("bundle app --no-check --edition {edition}"));
    seen.expect(0).says(SAME);
    for (old, new) in faults {
        let seen = verify_with(&sandbox, old, new);
        seen.expect(1).says("compiles to other code");
    }
}

#[test]
fn let_chains() {
    let body = "'outer: for _ in 0..2 { for n in 0..3 {
        if let Some(m) = Loud(n).get() && m > 0 { Loud(m); } else { continue }
        Loud(9);
    } } None";
    let faults = [
        ("continue 'repeat2", "continue 'outer"),
        ("break 'choice", ""),
    ];
    check([2024, 2021], body, &faults);
}

#[test]
fn if_let_in_an_older_edition() {
    let body = "if let Some(_) = Loud(1).get() { return None } else { Loud(2); }; None";
    check(
        [2024, 2021],
        body,
        &[("return None }", "return None } else")],
    );
}

#[test]
fn if_let_in_a_newer_edition() {
    let body = "if let Some(_) = Loud(1).get() { return None } else { Loud(2); }; None";
    let fault = ("match Loud(1).get()", "match { Loud(1).get() }");
    check([2021, 2024], body, &[fault]);
}

#[test]
fn tails_in_an_older_edition() {
    let body = "let _a = Loud(1); let n = { let _b = Loud(2); Loud(3).get() }; Loud(n?).get()";
    let faults = [
        ("return Loud(n?).get();", "Loud(n?).get()"),
        ("break 'value Loud(3).get();", "Loud(3).get()"),
        (
            "break 'value Loud(3).get();",
            "if true { return Loud(3).get() } None::<u8>",
        ),
    ];
    check([2024, 2021], body, &faults);
}

#[test]
fn tails_in_a_newer_edition() {
    let body = "let _a = Loud(1); Loud(2).get().or(Loud(3).get())";
    let faults = [
        (
            "let mut kept1; let mut kept2;",
            "let mut kept2; let mut kept1;",
        ),
        (
            "(*match (kept1 = Loud(2)) { () => &mut kept1 })",
            "{ kept1 = (); Loud(2) }",
        ),
    ];
    check([2021, 2024], body, &faults);
}

#[test]
fn into_iter() {
    let body = "for _it in [Loud(1)].into_iter() { Loud(2); } None";
    check([2018, 2021], body, &[("(&[Loud(1)])", "[Loud(1)]")]);
    let body = "for _it in Box::<[_]>::from([Loud(1)]).into_iter() { Loud(2); } None";
    check([2021, 2024], body, &[("(&Box", "(Box")]);
    check([2024, 2021], body, &[(".into_vec()", "")]);
}

#[test]
fn closures() {
    let body = "let pair = (1, Loud(2)); let first = move || match pair { (n, _) => n }; drop(first); Loud(3).get()";
    check([2018, 2021], body, &[("_ = &pair;", "")]);
}

#[test]
fn panics() {
    let body = r#"let (n, text) = (Loud(1).0, String::from("{a}"));
        assert!(n > 0, "{b}"); assert!(n > 1, text);
        match n { 2 => panic!("{c}"), 3 => panic!(77), 4 => unreachable!("{d}"), 5 => panic!(), _ => panic!("{}", n) }"#;
    let faults = [
        ("77", "78"),
        ("panic!(\"{{c}}\")", "None"),
        ("n > 0", "n > 9"),
    ];
    check([2018, 2021], body, &faults);
}

#[test]
fn migrations_and_expansions() {
    let body = "macro_rules! m { ($p:pat) => { 1 }; ($($t:tt)*) => { 2 } } Some(m!(1 | 2))";
    check([2018, 2021], body, &[("pat_param", "pat")]);
    let body = "macro_rules! both { ($e:expr) => { $e; $e } }
        both!(if let Some(1) = Loud(1).get() && true { Loud(2); }); None";
    check(
        [2024, 2021],
        body,
        &[("{ Loud(2); }", "{ Loud(2); return None }")],
    );
}

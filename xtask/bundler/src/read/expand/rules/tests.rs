use quote::ToTokens;
use syn::visit_mut::VisitMut;

use super::{Match, Surroundings, expansion};
use crate::model::tokens::{Tokens, list};
use crate::read::expand::fragments::Unseal;

fn matched(rules: &str, arguments: proc_macro2::TokenStream) -> Option<Match> {
    Match::first(&rules.parse().unwrap(), &arguments)
}

#[track_caller]
fn assert_written_out(rules: &str, arguments: &str, expected: &str) {
    let matched = matched(rules, arguments.parse().unwrap()).expect("a rule matches");
    let expansion = matched.hygienic_expansion(&Surroundings::default(), &|code| code);
    let mut block: syn::Block = syn::parse_quote!({ #expansion });
    Unseal.visit_block_mut(&mut block);
    let unspaced = |text: &str| text.replace(' ', "");
    let written = block.to_token_stream().to_string();
    assert_eq!(unspaced(&written), unspaced(&format!("{{{expected}}}")));
}

#[test]
fn the_first_rule_that_takes_everything_is_used() {
    let rules =
        "($a:ident) => { 1 }; ($a:literal) => { 2 }; ($a:expr) => { 3 }; ($($t:tt)*) => { 4 }";
    for (arguments, rule) in [
        ("x", "1"),
        ("-7", "2"),
        ("x + 7", "3"),
        ("x y", "4"),
        ("_", "4"),
    ] {
        assert_written_out(rules, arguments, rule);
    }
}

#[test]
fn repetitions_nest() {
    let rules = "($($f:ident: $($x:expr),*);+ $(;)?) => { $($($f($x);)*)+ }";
    assert_written_out(rules, "a: 1, 2; b: ; c: 3;", "a(1); a(2); c(3);");
    assert!(matched(rules, Default::default()).is_none());
    let statements = "($($s:stmt),*) => { $($s)* }";
    assert_written_out(
        statements,
        "let m: Map<A, B> = f(), g(m)",
        "let m: Map<A, B> = f(); g(m)",
    );
}

#[test]
fn fragments_keep_their_boundaries() {
    assert_written_out("($e:expr) => { f($e) * $e }", "1 + 2", "f(1 + 2) * (1 + 2)");
    assert_written_out(
        "($e:expr) => { vec![$e; $e * 2] }",
        "1 + 2",
        "vec![1 + 2; (1 + 2) * 2]",
    );
    assert_written_out("($l:literal) => { $l.abs() }", "-1i8", "(-1i8).abs()");
    assert_written_out("($t:ty) => { x as $t << 3 }", "u64", "(x as u64) << 3");
    assert_written_out(
        "($t:ty) => { m!(x as $t < 3) }",
        "u64",
        "m!(x as (u64) < 3)",
    );
    assert_written_out(
        "($t:ty) => { let _: &$t; }",
        "dyn A + B",
        "let _: &(dyn A + B);",
    );
    assert_written_out(
        "($p:pat) => { let y @ $p = x; }",
        "1 | 2",
        "let y @ (1 | 2) = x;",
    );
}

#[test]
fn a_fragment_that_is_passed_on_matches_only_as_its_kind() {
    let inner = "(usize) => { 1 }; ($i:ident) => { 2 }; ($e:expr) => { 3 }; ($t:ty) => { 4 }";
    for (kind, rule) in [
        ("tt", "1"),
        ("ident", "1"),
        ("expr", "3"),
        ("path", "3"),
        ("ty", "4"),
    ] {
        let outer = format!("($x:{kind}) => {{ inner!($x) }}").parse().unwrap();
        let call = list(expansion(&outer, &quote::quote!(usize)).unwrap());
        let made = expansion(&inner.parse().unwrap(), &call.group(2).unwrap().stream());
        assert_eq!(made.unwrap().to_string(), rule, "{kind}");
    }
}

#[test]
fn the_macro_s_variables_make_way_for_the_caller_s() {
    assert_written_out(
        r#"($e:expr) => { let t = t(); let s = S { t }; println!("{t:t$} {{t}}", s.t + t); $e }"#,
        "t",
        r#"let t_1 = t(); let s = S { t: t_1 }; println!("{t_1:t_1$} {{t}}", s.t + t_1); t"#,
    );
    assert_written_out(
        "($b:block) => { input! { n: usize } 'a: for _ in 0..n { $b break 'a; } }",
        r#"{ print!("{n}"); break 'a }"#,
        r#"input! { n_1: usize } 'a_1: for _ in 0..n_1 { { print!("{n}"); break 'a } break 'a_1; }"#,
    );
    assert_written_out(
        "($x:ident) => { let $x = 1; f() }",
        "f",
        "let f = 1; self::f()",
    );
    assert_written_out(
        "($x:ident) => { fn f() {} pair!(f, $x); }",
        "f",
        "fn f() {} pair!(f, f);",
    );
}

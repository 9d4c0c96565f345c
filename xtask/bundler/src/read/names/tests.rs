use itertools::Itertools;
use quote::ToTokens;

use super::Resolver;
use crate::model::graph::BINARY;
use crate::model::program::Kind;
use crate::model::resolution::Namespace;
use crate::read::sample::with_program;

/// The values of the constants that `X` may mean at the root of `source`, each with the number
/// of items on the way there.
fn meanings(source: &str) -> Vec<(String, usize)> {
    with_program(source, |program| {
        let root = program.root(BINARY);
        let found = Resolver::new(program).in_module(root, "X", Namespace::Value, Some(root));
        let values = found.iter().filter_map(|found| {
            let Kind::Plain(item) = &program[found.item()?].kind else {
                return None;
            };
            let syn::Item::Const(constant) = &**item else {
                return None;
            };
            Some((constant.expr.to_token_stream().to_string(), found.via.len()))
        });
        values.collect()
    })
}

fn values(source: &str) -> String {
    meanings(source).iter().map(|(value, _)| value).join(" ")
}

#[test]
fn a_name_of_the_module_hides_a_glob() {
    let inner = "mod a { pub const X: u8 = 1; } use a::*;";
    assert_eq!(values(inner), "1");
    assert_eq!(values(&format!("{inner} const X: u8 = 2;")), "2");
    let on_some = format!("{inner} #[cfg(unix)] const X: u8 = 2;");
    assert_eq!(values(&on_some), "2 1");
}

#[test]
fn a_private_name_does_not_pass_and_hides_what_would() {
    let hidden = "mod a { mod b { pub const X: u8 = 1; } pub use b::*; const X: u8 = 2; }";
    let open = "mod c { pub const X: u8 = 3; }";
    assert_eq!(values(&format!("{hidden} {open} use a::*; use c::*;")), "3");
}

#[test]
fn a_glob_may_start_from_what_a_later_one_brings() {
    let source = "use c::*; use b::*; use a::*;
        mod a { pub mod b { pub mod c { pub const X: u8 = 1; } } }";
    assert_eq!(values(source), "1");
}

#[test]
fn an_import_does_not_find_itself() {
    let source = "mod m { pub mod X { pub const X: u8 = 1; } } use m::*; use X::X;";
    assert_eq!(values(source), "1");
}

#[test]
fn a_name_imported_back_by_many_modules_takes_the_direct_way() {
    let part = |n| format!("pub use m{n}::*; mod m{n} {{ pub use crate::X; pub use crate::*; }}");
    let source = (0..30).map(part).join("") + "pub use x::*; mod x { pub const X: u8 = 1; }";
    // The glob, the module and the constant.
    assert_eq!(meanings(&source), [("1".into(), 3)]);
}

//! The calls of the standard library that differ between editions, and do the same.

use super::graph::Graph;
use crate::ir::demangle;
use crate::ir::lexer::Token::Word;
use crate::ir::lexer::{Instruction, lex};

/// The functions behind a `panic!` with a message, by the starts of their last names.
#[rustfmt::skip]
const WITH_MESSAGE: &[&str] = &[
    "panic_cold_", "panic_display", "panic_explicit", "panic_fmt", "panic_str", "unreachable_display",
];
const WITH_PAYLOAD: &[&str] = &["std::panicking::begin_panic", "std::panic::panic_any"];
/// Before rustc 1.95, the standard library's own instance for `&str` shows no argument.
const TEXTS: &[&str] = &["", "&str>", "alloc::string::String>"];

pub fn normalise(graph: &mut Graph) {
    for code in graph.blocks.iter_mut().map(|block| &mut block.code) {
        if let [.., call, last] = &mut code[..]
            && last.is("unreachable")
        {
            normalise_panic(call);
        }
        for at in (0..code.len()).rev() {
            normalise_iteration(code, at);
        }
    }
}

/// Whether the function of this mangled `name` may be one that `panic!` calls.
pub fn may_panic(name: &str) -> bool {
    let has = |part: &&str| name.contains(part);
    let others = ["panicking5panic", "begin_panic"];
    has(&"panic") && WITH_MESSAGE.iter().chain(&others).any(has)
}

/// A message may differ, and so may the way to it. Any other payload is compared.
fn normalise_panic(call: &mut Instruction) {
    let path = call.callee().map(demangle).unwrap_or_default();
    let (function, argument) = path.split_once("::<").unwrap_or((&path, ""));
    let name = function.rsplit("::").next().unwrap_or_default();
    let is_standard = function.starts_with("core::panicking::") || name.starts_with("panic_cold_");
    let has_payload = WITH_PAYLOAD.contains(&function);
    if (is_standard && (name == "panic" || WITH_MESSAGE.iter().any(|it| name.starts_with(it))))
        || (has_payload && TEXTS.contains(&argument))
    {
        call.tokens = lex("panic").tokens;
    } else if has_payload {
        call.tokens[2] = Word("panic");
    }
}

/// Whether `it` calls a function that only gathers what a format string needs.
pub fn builds_message(it: &Instruction) -> bool {
    let callee = it.tokens.iter().find_map(|token| token.symbol());
    let starts = ["<core::fmt::Arguments>::", "<core::fmt::rt::Argument>::"];
    let path = callee.filter(|it| it.contains("Argument")).map(demangle);
    it.tokens.contains(&Word("call"))
        && path.is_some_and(|path| starts.iter().any(|it| path.starts_with(it)))
}

/// A boxed slice yields its values by way of a `Vec`, which compilers before 1.80 have to be told.
fn normalise_iteration(code: &mut Vec<Instruction>, at: usize) {
    let calls = |at: usize, start: &str, name: &str| {
        let path = demangle(code.get(at)?.callee().filter(|it| it.contains(name))?);
        let is_it = path.starts_with(start) && path.contains(&format!(">::{name}"));
        // Each argument's value stands before the next one's type.
        let pairs = code[at].tokens.windows(2);
        let values = pairs.filter(|it| matches!(it[1], Word("ptr" | "i32" | "i64" | ")")));
        let values = values.map(|it| it[0]).filter(|it| !matches!(it, Word(_)));
        is_it.then(|| Vec::from_iter(values))
    };
    let (values, len) = if let Some(values) = calls(at, "<alloc::boxed::Box<[", "into_iter") {
        (values, 1)
    } else if let Some(mut values) = calls(at, "<[", "into_vec")
        && let Some(&[result, list]) = calls(at + 1, "<alloc::vec::Vec<", "into_iter").as_deref()
        && values.first() == Some(&list)
    {
        values[0] = result;
        (values, 2)
    } else {
        return;
    };
    code[at].tokens = [vec![Word("iterate")], values].concat();
    code.drain(at + 1..at + len);
}

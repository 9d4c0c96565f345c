//! Leaving out the values and copies that make no difference.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::calls::builds_message;
use super::graph::Graph;
use crate::ir::lexer::Instruction;
use crate::ir::lexer::Token::{Literal, Local, Word};

/// How the variables start that stand for a temporary. Any other is compared with its copies.
pub const SLOT: &str = "kept";

/// Instructions that do nothing but give a value.
#[rustfmt::skip]
const PURE: &[&str] = &[
    "add", "and", "extractvalue", "getelementptr", "icmp", "insertvalue", "load", "or", "ptrtoint",
    "select", "sext", "sub", "trunc", "xor", "zext",
];

/// Drops the values that nothing uses, and the writes to variables that nothing reads.
pub fn drop_unused(graph: &mut Graph) {
    let offset = |it| Some((Instruction::result(it)?.0, base(it)?));
    let bases: HashMap<_, _> = graph.instructions().filter_map(offset).collect();
    let root = |name| std::iter::successors(Some(name), |it| bases.get(it).copied()).last();
    // Copies of a block define the same names, so each block is looked at on its own.
    let (mut read, mut handed_on) = (HashSet::new(), HashSet::new());
    for block in &graph.blocks {
        let mut own = HashSet::new();
        for it in &block.code {
            let mut unread = written(it).or(base(it));
            for name in it.operands() {
                handed_on.extend((!own.contains(name)).then_some(name));
                if unread.take_if(|it| *it == name).is_none() {
                    read.extend(root(name));
                }
            }
            own.extend(it.result().map(|(name, _)| name));
        }
    }
    let is_unread = |name| graph.variables.contains_key(name) && !read.contains(name);
    for block in &mut graph.blocks {
        let mut used = HashSet::new();
        block.code.reverse();
        block.code.retain(|it| {
            let is_idle = match it.result() {
                Some((name, operation)) => {
                    (PURE.contains(&operation) || builds_message(it))
                        && !(used.contains(name) || handed_on.contains(name) || is_watched(it))
                }
                None => written(it).and_then(root).is_some_and(is_unread),
            };
            used.extend(it.operands().filter(|_| !is_idle));
            !is_idle
        });
        block.code.reverse();
    }
}

fn is_watched(it: &Instruction) -> bool {
    it.tokens.contains(&Word("volatile")) || it.tokens.contains(&Word("atomic"))
}

/// The pointer that `it` adds an offset to.
fn base<'l>(it: &Instruction<'l>) -> Option<&'l str> {
    it.result().filter(|it| it.1 == "getelementptr")?;
    let at = it.tokens.iter().rposition(|&token| token == Word("ptr"))?;
    it.tokens.get(at + 1)?.local()
}

/// The pointer that `it` writes through, if it does nothing else.
fn written<'l>(it: &Instruction<'l>) -> Option<&'l str> {
    match it.tokens[..] {
        [Word("store"), .., Local(target), Word("align"), _] if !is_watched(it) => Some(target),
        _ if it.tokens.contains(&Word("sret")) && builds_message(it) => it.operands().next(),
        _ => Some(copy(it)?.0),
    }
}

/// Where `it` copies to, where from, and how many bytes.
fn copy<'l>(it: &Instruction<'l>) -> Option<(&'l str, Option<&'l str>, &'l str)> {
    it.callee().filter(|it| it.starts_with("llvm.memcpy"))?;
    match it.tokens[4..] {
        [
            _,
            _,
            _,
            Local(to),
            ..,
            from,
            _,
            Literal(size),
            _,
            Word("false"),
            _,
        ] => Some((to, from.local(), size)),
        _ => None,
    }
}

fn count_operands<'i, 'l: 'i>(
    code: impl Iterator<Item = &'i Instruction<'l>>,
) -> HashMap<&'l str, usize> {
    code.flat_map(Instruction::operands).counts()
}

/// Has a value made in its slot, where it is made on the side and at once copied there whole.
pub fn fill_slots_in_place(graph: &mut Graph) {
    let mentions = count_operands(graph.instructions());
    let variables = &graph.variables;
    let is_of_size = |name, size| {
        (variables.get(name)).is_some_and(|it: &Instruction| it.tokens[4] == Literal(size))
    };
    for code in graph.blocks.iter_mut().map(|block| &mut block.code) {
        for at in (0..code.len()).rev() {
            if let Some((slot, Some(side), size)) = copy(&code[at])
                && (slot.starts_with(SLOT) && is_of_size(slot, size) && is_of_size(side, size))
                && let Some(start) = code.iter().position(|it| it.operands().contains(&side))
                && let counts = count_operands(code[start..=at].iter())
                && (counts[side] == mentions[side] && counts[slot] == 1)
            {
                code.remove(at);
                let tokens = code[start..at].iter_mut().flat_map(|it| &mut it.tokens);
                (tokens.filter(|it| **it == Local(side))).for_each(|it| *it = Local(slot));
            }
        }
    }
}

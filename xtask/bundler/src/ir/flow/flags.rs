//! Deciding the branches on drop flags.
//!
//! rustc lets several paths share their drops, and notes in a flag which of those are due. Two
//! editions share differently. So each block gets a copy for every state of the flags that is
//! still of interest there, in which no flag has to be asked.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::graph::{Block, Graph};
use crate::ir::lexer::Instruction;
use crate::ir::lexer::Token::{Literal, Local, Word};

/// A function that would need more copies stays as it is.
const MOST_BLOCKS: usize = 20_000;

type Flags<'l> = BTreeSet<&'l str>;

pub fn resolve(graph: &mut Graph) {
    let flags = flags(graph);
    if flags.is_empty() {
        return;
    }
    let awaited = awaited(graph, &flags);
    let mut states = vec![(0, Flags::new())];
    let (mut numbers, mut copies) = (HashMap::new(), Vec::new());
    while let Some((original, mut raised)) = states.get(copies.len()).cloned() {
        let mut copy = graph.blocks[original].clone();
        for (flag, is_raised) in copy.code.iter().filter_map(setting) {
            raised.remove(flag);
            raised.extend(is_raised.then_some(flag));
        }
        if let Some(flag) = question(&copy).filter(|it| flags.contains(it)) {
            copy.jump_to(copy.targets[usize::from(!raised.contains(flag))]);
        }
        for target in &mut copy.targets {
            let state = (*target, &raised & &awaited[*target]);
            *target = *numbers.entry(state.clone()).or_insert_with(|| {
                states.push(state);
                states.len() - 1
            });
        }
        copies.push(copy);
        if copies.len() > MOST_BLOCKS {
            return;
        }
    }
    graph.blocks = copies;
}

/// The variable that `instruction` stores a truth value in, and that value.
fn setting<'l>(instruction: &Instruction<'l>) -> Option<(&'l str, bool)> {
    match instruction.tokens[..] {
        [
            Word("store"),
            Word("i8"),
            Literal(bit @ ("0" | "1")),
            Word("ptr"),
            Local(flag),
            ..,
        ] => Some((flag, bit == "1")),
        _ => None,
    }
}

/// The variable by which `block` chooses between its two targets.
fn question<'l>(block: &Block<'l>) -> Option<&'l str> {
    let [.., load, test, branch] = &block.code[..] else {
        return None;
    };
    let ((byte, "load"), (bit, "trunc")) = (load.result()?, test.result()?) else {
        return None;
    };
    let is_chained = test.operands().eq([byte]) && branch.operands().eq([bit]);
    (load.operands().next()).filter(|_| is_chained && branch.is("br"))
}

/// The unnamed variables that are only set and asked.
fn flags<'l>(graph: &Graph<'l>) -> Flags<'l> {
    let mut used_otherwise = HashSet::new();
    for block in &graph.blocks {
        let load = question(block).map(|_| block.code.len() - 3);
        let others = block.code.iter().enumerate();
        let others = others.filter(|&(at, it)| Some(at) != load && setting(it).is_none());
        used_otherwise.extend(others.flat_map(|(_, it)| it.operands()));
    }
    let is_flag = |name: &&str| {
        name.starts_with('_')
            && graph.variables.contains_key(name)
            && !used_otherwise.contains(name)
    };
    (graph.blocks.iter().filter_map(question).filter(is_flag)).collect()
}

/// For each block, the `flags` that may be asked from there on before they are set.
fn awaited<'l>(graph: &Graph<'l>, flags: &Flags<'l>) -> Vec<Flags<'l>> {
    let (mut awaited, mut has_grown) = (vec![Flags::new(); graph.blocks.len()], true);
    while std::mem::take(&mut has_grown) {
        for (number, block) in graph.blocks.iter().enumerate().rev() {
            let later = block.targets.iter().flat_map(|&it| &awaited[it]).copied();
            let asked = question(block).filter(|it| flags.contains(it));
            let mut here: Flags = later.chain(asked).collect();
            for (flag, _) in block.code.iter().filter_map(setting) {
                here.remove(flag);
            }
            has_grown |= here != awaited[number];
            awaited[number] = here;
        }
    }
    awaited
}

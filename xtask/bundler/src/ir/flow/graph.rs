//! A function's blocks and the ways between them, without labels.

use std::collections::HashMap;

use itertools::Itertools;

use crate::ir::body::Labelled;
use crate::ir::lexer::Token::{Local, Word};
use crate::ir::lexer::{Instruction, lex};

pub struct Graph<'l> {
    /// The function starts at the first.
    pub blocks: Vec<Block<'l>>,
    /// The `alloca` behind each name.
    pub variables: HashMap<&'l str, Instruction<'l>>,
}

#[derive(Clone, Default)]
pub struct Block<'l> {
    /// The last instruction chooses among the `targets`.
    pub code: Vec<Instruction<'l>>,
    pub targets: Vec<usize>,
}

impl Block<'_> {
    /// Where it goes, if it ends in a jump without a condition.
    fn destination(&self) -> Option<usize> {
        let is_jump = self.code.last()?.tokens == [Word("br"), Word("label")];
        is_jump.then(|| self.targets[0])
    }

    /// Ends it with such a jump instead.
    pub fn jump_to(&mut self, target: usize) {
        self.code.pop();
        self.code.push(lex("br label"));
        self.targets = vec![target];
    }
}

impl<'l> Graph<'l> {
    pub fn new(labelled: Vec<Labelled<'l>>) -> Self {
        let numbers: HashMap<_, _> = labelled.iter().map(|it| it.label).zip(0..).collect();
        let (mut blocks, mut variables, mut phis) = (Vec::new(), HashMap::new(), Vec::new());
        for Labelled { instructions, .. } in labelled {
            let mut block = Block::default();
            for mut instruction in instructions {
                match instruction.result() {
                    Some((name, "alloca")) => variables.extend([(name, instruction)]),
                    Some((_, "phi")) => phis.push(instruction),
                    _ => {
                        let mut before = Word("");
                        instruction.tokens.retain(|&token| {
                            let follows_label =
                                std::mem::replace(&mut before, token) == Word("label");
                            let target = token.local().filter(|_| follows_label);
                            block.targets.extend(target.map(|label| numbers[label]));
                            target.is_none()
                        });
                        block.code.push(instruction);
                    }
                }
            }
            blocks.push(block);
        }
        // A `phi` becomes an assignment at the end of each block that leads to it.
        for Instruction { tokens, location } in phis {
            let mut parts = tokens.split(|&token| token == Word("["));
            let head = parts.next().unwrap_or_default();
            for part in parts {
                if let [value @ .., Local(from), Word("]")] = part {
                    let (tokens, code) = ([head, value].concat(), &mut blocks[numbers[from]].code);
                    code.insert(code.len() - 1, Instruction { tokens, location });
                }
            }
        }
        Self { blocks, variables }
    }

    pub fn instructions(&self) -> impl Iterator<Item = &Instruction<'l>> {
        self.blocks.iter().flat_map(|block| &block.code)
    }

    pub fn size(&self) -> usize {
        self.instructions().map(|it| it.tokens.len()).sum()
    }

    /// The first instruction from this one on that is no plain jump, unless there is none.
    pub fn after_jumps(&self, point: (usize, usize)) -> (usize, usize) {
        let onward = |&(block, at): &(usize, usize)| {
            let block = &self.blocks[block];
            Some((
                block.destination().filter(|_| at + 1 == block.code.len())?,
                0,
            ))
        };
        // An empty loop leads on for ever.
        let way = std::iter::successors(Some(point), onward);
        way.take(self.blocks.len() + 1).last().unwrap_or(point)
    }

    /// Drops the choices whose every way does the same, and the blocks that nothing leads to.
    pub fn tidy(&mut self) {
        let mut firsts = HashMap::new();
        let mut twin = |number: usize| {
            let (number, _) = self.after_jumps((number, 0));
            let Block { code, targets } = &self.blocks[number];
            let code = code.iter().map(|it| &it.tokens).collect_vec();
            *firsts.entry((code, targets)).or_insert(number)
        };
        let twins = (0..self.blocks.len()).map(&mut twin).collect_vec();
        let is_impossible = |it: &Block| matches!(&it.code[..], [only] if only.is("unreachable"));
        let are_impossible = self.blocks.iter().map(is_impossible).collect_vec();
        for block in &mut self.blocks {
            block.targets.iter_mut().for_each(|it| *it = twins[*it]);
            let mut possible = block.targets.iter().filter(|&&it| !are_impossible[it]);
            let is_choice = (block.code.last()).is_some_and(|it| it.is("br") || it.is("switch"));
            if is_choice && let Ok(&target) = possible.all_equal_value() {
                block.jump_to(target);
            }
        }
        self.join();
    }

    /// Appends each block to the only one that jumps to it, and empties those out of reach.
    fn join(&mut self) {
        let (mut entries, mut waiting) = (vec![0; self.blocks.len()], vec![0]);
        while let Some(number) = waiting.pop() {
            entries[number] += 1;
            if entries[number] == 1 {
                waiting.extend(&self.blocks[number].targets);
            }
        }
        for (number, &count) in entries.iter().enumerate() {
            let mut block = std::mem::take(&mut self.blocks[number]);
            if count == 0 {
                continue;
            }
            while let Some(next) = block.destination().filter(|&it| entries[it] == 1) {
                let next = std::mem::take(&mut self.blocks[next]);
                block.code.pop();
                block.code.extend(next.code);
                block.targets = next.targets;
            }
            self.blocks[number] = block;
        }
    }
}

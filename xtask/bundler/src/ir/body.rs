//! A definition in a form that does not depend on what anything is called.

use std::collections::HashMap;
use std::fmt::Write;

use itertools::Itertools;

use super::lexer::{Instruction, Token, lex};
use super::{Definition, Module, demangle, is_thread_local_shim, simplify};

/// Words that a named type may follow. Elsewhere `%name` is a value, even if a type has that name.
const BEFORE_A_TYPE: &[&str] = &[
    "(",
    "{",
    "alloca",
    "constant",
    "getelementptr",
    "global",
    "inbounds",
    "load",
    "nuw",
    "x",
];

/// A function's header, a label, an instruction, or a whole piece of data.
pub struct Step<'l> {
    /// Its text, with values numbered, types written out, and gaps for what follows here.
    pub shape: String,
    pub literals: Vec<&'l str>,
    pub symbols: Vec<&'l str>,
    /// Whether its operands only make up the message of a panic.
    pub is_message: bool,
    pub(super) location: Option<usize>,
}

pub(super) struct Block<'l> {
    pub label: &'l str,
    pub instructions: Vec<Instruction<'l>>,
}

impl<'l> Definition<'l> {
    /// Its steps as rustc wrote them.
    pub fn steps(self) -> Vec<Step<'l>> {
        let (header, blocks) = self.parse();
        self.number(header, blocks)
    }

    /// Its steps without the calls of the functions that are `ignored`, and what only served those.
    pub fn steps_without(self, ignored: impl Fn(&'l str) -> bool) -> Vec<Step<'l>> {
        let (header, blocks) = self.parse();
        self.number(header, simplify::without_calls(blocks, ignored))
    }

    fn parse(self) -> (Instruction<'l>, Vec<Block<'l>>) {
        let (header, mut rest) = self.text.split_once('\n').unwrap_or((self.text, ""));
        let mut blocks: Vec<Block> = Vec::new();
        while !rest.is_empty() {
            // An instruction goes on over deeper indented lines, and over the `]` of a `switch`.
            let goes_on = |next: &str| next.starts_with("   ") || next.starts_with("  ]");
            let mut ends = rest.match_indices('\n').map(|(end, _)| end + 1);
            let text;
            (text, rest) = rest.split_at(
                ends.find(|&end| !goes_on(&rest[end..]))
                    .unwrap_or(rest.len()),
            );
            match (text.as_bytes()[0], blocks.last_mut()) {
                (b';' | b'\n' | b'\r', _) => {}
                (b' ', Some(block)) => block.instructions.push(lex(text)),
                (b' ', None) => blocks.push(Block {
                    label: "",
                    instructions: vec![lex(text)],
                }),
                _ => {
                    let label = text[..super::lexer::name_length(text)].trim_matches('"');
                    blocks.push(Block {
                        label,
                        instructions: Vec::new(),
                    });
                }
            }
        }
        let mut header = lex(header);
        let own_name = header
            .tokens
            .iter()
            .position(|token| token.symbol().is_some());
        header.tokens.drain(own_name.map_or(0..0, |at| at..at + 1));
        // Only unwinding would call the personality routine.
        let personality = header
            .tokens
            .iter()
            .position(|t| *t == Token::Word("personality"));
        header
            .tokens
            .drain(personality.map_or(0..0, |at| at..at + 3));
        (header, blocks)
    }

    fn number(self, header: Instruction<'l>, blocks: Vec<Block<'l>>) -> Vec<Step<'l>> {
        let mut numbering = Numbering {
            module: self.module,
            numbers: HashMap::new(),
        };
        let mut steps = vec![numbering.step(&header)];
        for Block {
            label,
            instructions,
        } in blocks
        {
            let tokens = vec![Token::Local(label)];
            steps.push(numbering.step(&Instruction {
                tokens,
                location: None,
            }));
            let start = steps.len();
            steps.extend(instructions.iter().map(|it| numbering.step(it)));
            mark_message(&mut steps[start..]);
        }
        steps
    }
}

struct Numbering<'l> {
    module: &'l Module,
    numbers: HashMap<&'l str, usize>,
}

impl<'l> Numbering<'l> {
    fn step(&mut self, instruction: &Instruction<'l>) -> Step<'l> {
        let mut step = Step {
            shape: String::new(),
            literals: Vec::new(),
            symbols: Vec::new(),
            is_message: false,
            location: instruction.location,
        };
        self.write(&instruction.tokens, false, &mut step);
        // The address of a thread-local reads the same with a shim and without.
        if let [callee, ..] = step.symbols[..]
            && (callee.starts_with("llvm.threadlocal.address") || is_thread_local_shim(callee))
            && let Some(call) = step.shape.find("call ")
        {
            step.shape.replace_range(call.., "thread_local @");
            step.symbols.drain(..step.symbols.len() - 1);
            step.literals.clear();
        }
        step
    }

    fn write(&mut self, tokens: &[Token<'l>], is_type: bool, step: &mut Step<'l>) {
        for (at, &token) in tokens.iter().enumerate() {
            let may_be_type = || {
                let before = tokens.get(at.wrapping_sub(1));
                is_type || matches!(before, Some(Token::Word(word)) if BEFORE_A_TYPE.contains(word))
            };
            match token {
                Token::Word(word) => step.shape.push_str(word),
                Token::Literal(literal) => {
                    step.literals.push(literal);
                    step.shape.push('#');
                }
                Token::Symbol(name) => {
                    step.symbols.push(name);
                    step.shape.push('@');
                }
                Token::Local(name) => match self.module.named_type(name) {
                    Some(fields) if name.contains([':', '<']) || may_be_type() => {
                        self.write(&lex(fields).tokens, true, step);
                    }
                    _ => {
                        let next = self.numbers.len();
                        let number = self.numbers.entry(name).or_insert(next);
                        write!(step.shape, "%{number}").expect("a string takes any text");
                    }
                },
            }
            step.shape.push(' ');
        }
    }
}

/// Marks the call that ends `block` in a panic, and the one before it that builds the message.
fn mark_message(block: &mut [Step]) {
    let calls = |step: &Step, starts: &[&str]| {
        let callee = demangle(step.symbols[0]);
        starts.iter().any(|start| callee.starts_with(start))
    };
    if block.last().is_none_or(|last| last.shape != "unreachable ") {
        return;
    }
    let steps = block.iter_mut().rev();
    let steps = steps.filter(|step| step.shape.contains("call ") && !step.symbols.is_empty());
    if let [panic, earlier @ ..] = &mut steps.take(2).collect_vec()[..]
        && calls(panic, &["core::panicking::", "std::panicking::begin_panic"])
    {
        panic.is_message = true;
        for message in earlier {
            message.is_message = calls(panic, &["core::panicking::panic_fmt"])
                && calls(message, &["<core::fmt::Arguments>::"]);
        }
    }
}

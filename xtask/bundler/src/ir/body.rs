//! A definition in a form that does not depend on what anything is called.

use std::collections::HashMap;
use std::fmt::Write;

use super::lexer::{Instruction, Token, lex, name_at};
use super::{Definition, Module, is_thread_local_shim};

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
    pub location: Option<&'l str>,
}

impl Step<'_> {
    /// All of it but the symbols.
    pub fn code(&self) -> (&str, &[&str]) {
        (&self.shape, &self.literals)
    }
}

pub(super) struct Labelled<'l> {
    pub label: &'l str,
    pub instructions: Vec<Instruction<'l>>,
}

impl<'l> Definition<'l> {
    /// Its steps as rustc wrote them, with its names for values.
    pub fn steps(self) -> Vec<Step<'l>> {
        let (mut header, blocks) = self.parse();
        // rustc merges equal constants, which then take the strictest alignment among them.
        if let [.., Token::Word("align"), bytes] = &mut header.tokens[..]
            && !self.is_static()
        {
            *bytes = Token::Literal("1");
        }
        let mut numbering = Numbering {
            numbers: None,
            ..Numbering::by_first_use(self)
        };
        let mut steps = vec![numbering.step(&header)];
        for Labelled {
            label,
            instructions,
        } in blocks
        {
            let (tokens, location) = (vec![Token::Local(label)], None);
            steps.push(numbering.step(&Instruction { tokens, location }));
            steps.extend(instructions.iter().map(|it| numbering.step(it)));
        }
        steps
    }

    pub(super) fn parse(self) -> (Instruction<'l>, Vec<Labelled<'l>>) {
        let (header, mut rest) = self.text.split_once('\n').unwrap_or((self.text, ""));
        let mut blocks: Vec<Labelled> = Vec::new();
        while !rest.is_empty() {
            // An instruction goes on over deeper indented lines, and over the `]` of a `switch`.
            let mut end = 0;
            while end == 0 || matches!(rest.as_bytes()[end..], [b' ', b' ', b' ' | b']', ..]) {
                end = rest[end..].find('\n').map_or(rest.len(), |at| end + at + 1);
            }
            let text;
            (text, rest) = rest.split_at(end);
            match (text.as_bytes()[0], blocks.last_mut()) {
                (b';' | b'\n' | b'\r', _) => {}
                (b' ', Some(block)) => block.instructions.push(lex(text)),
                (b' ', None) => blocks.push(Labelled {
                    label: "",
                    instructions: vec![lex(text)],
                }),
                _ => {
                    let label = name_at(text, 0).0;
                    blocks.push(Labelled {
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
}

pub(super) struct Numbering<'l> {
    module: &'l Module,
    /// The number of each value so far, unless values keep their names.
    numbers: Option<HashMap<&'l str, usize>>,
    count: usize,
}

impl<'l> Numbering<'l> {
    pub fn by_first_use(function: Definition<'l>) -> Self {
        Self {
            module: function.module,
            numbers: Some(HashMap::new()),
            count: 0,
        }
    }

    pub fn step(&mut self, instruction: &Instruction<'l>) -> Step<'l> {
        // One block may match several copies of it, each with values of its own.
        if let (Some(numbers), Some((name, _))) = (&mut self.numbers, instruction.result()) {
            numbers.remove(name);
        }
        let mut step = Step {
            shape: String::with_capacity(64),
            literals: Vec::new(),
            symbols: Vec::new(),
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
                Token::Local(name) => {
                    if (may_be_type() || name.contains(':') || name.contains('<'))
                        && let Some(fields) = self.module.named_type(name)
                    {
                        self.write(&lex(fields).tokens, true, step);
                    } else if let Some(numbers) = &mut self.numbers {
                        self.count += 1;
                        let number = numbers.entry(name).or_insert(self.count);
                        write!(step.shape, "%{number}").expect("a string takes any text");
                    } else {
                        step.shape.push('%');
                        step.shape.push_str(name);
                    }
                }
            }
            step.shape.push(' ');
        }
    }
}

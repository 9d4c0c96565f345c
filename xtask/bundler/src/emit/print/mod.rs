//! Writing the bundle out.

mod licence;
mod notices;
mod tidy;

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use anyhow::Result;
use itertools::Itertools;
use proc_macro2::{Span, TokenStream};
use quote::quote;

use self::notices::Notice;
use self::tidy::Tidy;
use crate::cargo::lints::Catalogue;
use crate::emit::relocate::{Node, Part, Relocated};
use crate::emit::stringify;
use crate::model::edition::Edition;
use crate::model::graph::{BINARY, CrateId, Owner};
use crate::model::program::Program;
use crate::model::sources::{Place, Sources};
use crate::model::tokens::{Tokens, list};
use crate::text::comments::{self, Comments};
use crate::text::{Layout, Writer};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// The user's code as written, and third-party code tight.
    Readable,
    Minified,
}

#[derive(Clone)]
pub struct Printed {
    pub text: String,
    pub edition: Edition,
    /// The bytes that each crate takes.
    pub extents: Vec<(CrateId, Range<usize>)>,
    /// The offset and source of every token.
    origins: Vec<(usize, Span)>,
    /// The offset after the opening comments.
    header_end: usize,
    /// What the user should know about the licences in it.
    pub warnings: Vec<String>,
    /// The environment variables that it may ask its compiler about.
    pub open_variables: BTreeSet<String>,
}

impl Printed {
    /// Allows `lints` in the whole file.
    pub fn allow(&mut self, lints: impl IntoIterator<Item = String>) {
        let lints = lints.into_iter().join(", ");
        if lints.is_empty() {
            return;
        }
        let line = format!("#![allow({lints})]\n");
        self.text.insert_str(self.header_end, &line);
        self.header_end += line.len();
        self.shift(|offset| offset + line.len());
    }

    /// Follows a change of the text below the header, which moves each offset to a `new` one.
    pub fn shift(&mut self, new: impl Fn(usize) -> usize) {
        let extents = self.extents.iter_mut();
        let bounds = extents.flat_map(|(_, bytes)| [&mut bytes.start, &mut bytes.end]);
        for offset in bounds.chain(self.origins.iter_mut().map(|(offset, _)| offset)) {
            *offset = new(*offset);
        }
    }

    /// Its text without the header.
    pub fn code(&self) -> &str {
        &self.text[self.header_end..]
    }

    /// The source of every token in these `bytes`.
    pub fn spans_in(&self, bytes: &Range<usize>) -> impl Iterator<Item = Span> {
        let inside = self.origins.iter().filter(|it| bytes.contains(&it.0));
        inside.map(|&(_, span)| span)
    }

    /// Where the code at byte `offset` was written, or the nearest code before it.
    pub fn place(&self, sources: &Sources, offset: usize) -> Option<Place> {
        let count = self.origins.partition_point(|(start, _)| *start <= offset);
        let mut before = self.origins[..count].iter().rev();
        before.find_map(|(_, span)| sources.place(*span))
    }
}

pub fn print(
    program: &Program,
    code: &Relocated,
    style: Style,
    header: &[String],
) -> Result<Printed> {
    let stringifiers = stringify::stringifiers(&code.parts);
    let lints = &Catalogue::of(&program.graph[BINARY], program.edition)?;
    let mut printer = Printer {
        program,
        style,
        absent_modules: absent_modules(program, code),
        tidy: Tidy {
            lints,
            owner: Owner::Solution,
            is_tight: true,
        },
        writer: Writer::new(program.sources, &stringifiers, Layout::Tight),
    };
    for line in header {
        let comment = format!("// {}", comments::one_line(line));
        printer.writer.line(&comment);
    }
    printer.enter(BINARY);
    printer.introduce(program[program.root(BINARY)].file);
    let header_end = printer.writer.text.len();
    if style == Style::Minified {
        printer.writer.item(quote!(#![allow(warnings)]));
    }
    printer.nodes(&code.attributes);

    let notice = |part: &Part| Some((part.krate, Notice::of(program, part)?));
    let (foreign, notices): (Vec<_>, Vec<_>) = code.parts.iter().filter_map(notice).unzip();
    let mut extents = Vec::new();
    for part in &code.parts {
        if style == Style::Readable {
            printer.writer.blank_line();
        }
        printer.enter(part.krate);
        if foreign.first() == Some(&part.krate) {
            for line in notices::lines(&notices) {
                printer.writer.line(&line);
            }
        }
        let start = printer.writer.text.len();
        if style == Style::Readable && program.graph[part.krate].owner == Owner::ThirdParty {
            printer.writer.item(quote!(#[allow(warnings)]));
        }
        printer.nodes(&part.nodes);
        extents.push((part.krate, start..printer.writer.text.len()));
    }

    let atoms = printer.writer.atoms.iter();

    Ok(Printed {
        text: printer.writer.text + "\n",
        edition: program.edition,
        extents,
        origins: atoms.map(|(at, atom)| (*at, atom.span)).collect(),
        header_end,
        open_variables: program.open_variables.borrow().clone(),
        warnings: notices.into_iter().filter_map(|it| it.warning).collect(),
    })
}

struct Printer<'p, 'a> {
    program: &'p Program<'a>,
    style: Style,
    absent_modules: HashSet<String>,
    tidy: Tidy<'p>,
    writer: Writer<'p>,
}

impl Printer<'_, '_> {
    /// Prepares for the code of `krate`.
    fn enter(&mut self, krate: CrateId) {
        self.tidy.owner = self.program.graph[krate].owner;
        self.writer.layout = match (self.style, self.tidy.owner) {
            (Style::Readable, Owner::Solution) => Layout::Authored(Comments::All),
            (Style::Readable, Owner::Library) => Layout::Authored(Comments::WithoutDocs),
            _ => Layout::Tight,
        };
        self.tidy.is_tight = self.writer.layout == Layout::Tight;
    }

    fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Code(code) => self.writer.item(self.tidy.apply(code.clone())),
                Node::Module { head, file, body } => self.module(head.clone(), *file, body),
            }
        }
    }

    /// A module that had its own file stays unindented, so that it reads as that file did.
    fn module(&mut self, head: TokenStream, file: Option<Span>, body: &[Node]) {
        let is_file = file.is_some() && self.writer.layout != Layout::Tight;
        let name = list(head.clone()).pop().expect("a module has a name");
        if is_file {
            self.writer.blank_line();
        }
        self.writer.item(self.tidy.apply(head));
        self.writer.brace('{');
        self.writer.depth += usize::from(!is_file);
        self.introduce(file);
        self.nodes(body);
        self.writer.depth -= usize::from(!is_file);
        self.writer.brace('}');
        if is_file {
            self.writer.text.push_str(&format!(" // mod {name}\n"));
        }
    }

    /// Writes the comment that opens the file of the token at `span`.
    fn introduce(&mut self, span: Option<Span>) {
        let source = span.and_then(|span| self.program.sources.of(span));
        if let (Some(source), Layout::Authored(Comments::All)) = (source, self.writer.layout) {
            for line in comments::introduction(&source.text, &self.absent_modules) {
                self.writer.line(&line);
            }
        }
    }
}

/// The modules that the solution's files declare and `code` lacks, for being unused or local-only.
fn absent_modules(program: &Program, code: &Relocated) -> HashSet<String> {
    let is_own = |krate| program.graph[krate].owner == Owner::Solution;
    let mut absent = HashSet::new();
    let modules = program.module_ids().filter(|&it| is_own(program[it].krate));
    for source in modules.filter_map(|it| program.sources.of(program[it].file?)) {
        let code = source.text.lines().flat_map(|line| line.split("//").next());
        let words = code.flat_map(|code| code.split([' ', '\t', ';', '{']));
        for (keyword, name) in words.tuple_windows() {
            absent.extend((keyword == "mod").then(|| name.into()));
        }
    }
    for part in code.parts.iter().filter(|part| is_own(part.krate)) {
        part.walk(&mut |tokens, at| {
            if tokens.follows_word(at, "mod") {
                absent.remove(&tokens[at].to_string());
            }
        });
    }
    absent
}

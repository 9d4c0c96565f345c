//! Writing the bundle out.

mod notices;
mod tidy;

use std::ops::Range;

use anyhow::{Result, ensure};
use itertools::Itertools;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;

use self::tidy::{FATAL_LINTS, Tidy};
use crate::emit::relocate::{Node, Part, Relocated};
use crate::emit::stringify;
use crate::model::edition::Edition;
use crate::model::graph::{BINARY, CrateId, Owner};
use crate::model::program::Program;
use crate::model::sources::{Place, Sources};
use crate::model::tokens::Tokens;
use crate::text::comments::{self, Comments};
use crate::text::{Layout, Writer};

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// The user's code as written, and third-party code tight.
    Readable,
    Minified,
}

pub struct Printed {
    pub text: String,
    /// The bytes that each crate takes.
    pub extents: Vec<(CrateId, Range<usize>)>,
    /// The offset and source of every token.
    origins: Vec<(usize, Span)>,
}

impl Printed {
    pub fn crate_at(&self, offset: usize) -> CrateId {
        let extent = self
            .extents
            .iter()
            .find(|(_, bytes)| bytes.contains(&offset));
        extent.map_or(BINARY, |(krate, _)| *krate)
    }

    /// Where the code at byte `offset` was written, or the nearest code before it.
    pub fn place(&self, sources: &Sources, offset: usize) -> Option<Place> {
        let before = &self.origins[..self.origins.partition_point(|(start, _)| *start <= offset)];
        before
            .iter()
            .rev()
            .find_map(|(_, span)| sources.place(*span))
    }
}

pub fn print(
    program: &Program,
    code: &Relocated,
    style: Style,
    header: &[String],
) -> Result<Printed> {
    let stringifiers = stringify::stringifiers(&code.parts);
    let mut printer = Printer {
        program,
        style,
        writer: Writer::new(program.sources, &stringifiers, Layout::Tight),
    };
    for line in header {
        printer
            .writer
            .line(&format!("// {}", comments::one_line(line)));
    }
    printer.file_attributes(code);

    let is_foreign = |part: &&Part| program.graph[part.krate].owner == Owner::ThirdParty;
    let foreign = code
        .parts
        .iter()
        .filter(is_foreign)
        .map(|part| &program.graph[part.krate]);
    let mut notices = Some(notices::notices(&foreign.collect_vec()));
    let mut extents = Vec::new();
    for part in &code.parts {
        if style == Style::Readable {
            printer.writer.blank_line();
        }
        printer.writer.layout = printer.layout(part.krate);
        for line in notices.take_if(|_| is_foreign(&part)).into_iter().flatten() {
            printer.writer.line(&line);
        }
        let start = printer.writer.text.len();
        printer.part(part);
        extents.push((part.krate, start..printer.writer.text.len()));
    }

    let Writer {
        mut text, atoms, ..
    } = printer.writer;
    text.push('\n');
    let intended = atoms.iter().map(|(_, atom)| atom.text.as_str());
    ensure!(
        reads_back_as(&text, intended),
        "the printed bundle does not read back as intended; this is a bug in the bundler"
    );
    let origins = atoms
        .into_iter()
        .map(|(offset, atom)| (offset, atom.span))
        .collect();
    Ok(Printed {
        text,
        extents,
        origins,
    })
}

struct Printer<'p, 'a> {
    program: &'p Program<'a>,
    style: Style,
    writer: Writer<'p>,
}

impl Printer<'_, '_> {
    fn layout(&self, krate: CrateId) -> Layout {
        match (self.style, self.program.graph[krate].owner) {
            (Style::Readable, Owner::Solution) => Layout::Authored(Comments::All),
            (Style::Readable, Owner::Library) => Layout::Authored(Comments::WithoutDocs),
            _ => Layout::Tight,
        }
    }

    fn tidy(&self, krate: CrateId) -> Tidy {
        Tidy {
            owner: self.program.graph[krate].owner,
            is_tight: self.layout(krate) == Layout::Tight,
        }
    }

    fn file_attributes(&mut self, code: &Relocated) {
        // What pruning leaves of a library, such as a field that nothing reads, counts as unused.
        let mut allowed = vec![if self.style == Style::Minified {
            "warnings"
        } else {
            "unused"
        }];
        let is_older = |part: &&Part| self.program.graph[part.krate].edition < self.program.edition;
        for part in code
            .parts
            .iter()
            .filter(is_older)
            .filter(|_| self.program.edition >= Edition::E2024)
        {
            part.walk(&mut |tokens, at| {
                if tokens.is_word(at, "unsafe") {
                    allowed.extend(["static_mut_refs", "unsafe_op_in_unsafe_fn"]);
                }
            });
        }
        for part in &code.parts {
            let invocation = &self.program.graph[part.krate].invocation;
            let lenient = invocation
                .values("--allow")
                .chain(invocation.values("--warn"));
            allowed.extend(lenient.filter(|lint| FATAL_LINTS.contains(lint)));
        }
        let allow = format!("#![allow({})]", allowed.iter().unique().join(", "));
        self.writer.layout = self.layout(BINARY);
        self.introduce(self.program[self.program.root(BINARY)].file);
        self.writer.item(
            self.program
                .sources
                .lex_generated(allow)
                .expect("valid tokens"),
        );
        self.nodes(&code.attributes, self.tidy(BINARY));
    }

    fn part(&mut self, part: &Part) {
        if self.style == Style::Readable
            && self.program.graph[part.krate].owner == Owner::ThirdParty
        {
            self.writer.item(quote!(#[allow(warnings)]));
        }
        self.nodes(&part.nodes, self.tidy(part.krate));
    }

    fn nodes(&mut self, nodes: &[Node], tidy: Tidy) {
        for node in nodes {
            match node {
                Node::Code(code) => self.writer.item(tidy.apply(code.clone())),
                Node::Module { head, file, body } => {
                    self.module(tidy.apply(head.clone()), *file, body, tidy)
                }
            }
        }
    }

    /// A module that had its own file stays unindented, so that it reads as that file did.
    fn module(&mut self, head: TokenStream, file: Option<Span>, body: &[Node], tidy: Tidy) {
        let is_file = file.is_some() && self.writer.layout != Layout::Tight;
        let name = head
            .clone()
            .into_iter()
            .last()
            .expect("a module has a name");
        if is_file {
            self.writer.blank_line();
        }
        self.writer.item(head);
        self.writer.brace('{');
        self.writer.depth += usize::from(!is_file);
        self.introduce(file);
        self.nodes(body, tidy);
        self.writer.depth -= usize::from(!is_file);
        self.writer.brace('}');
        if is_file {
            self.writer.text.push_str(&format!(" // mod {name}\n"));
        }
    }

    /// Writes the comment that opens the file of the token at `span`.
    fn introduce(&mut self, span: Option<Span>) {
        let source = span.and_then(|span| self.program.sources.of(span));
        if let (Some(source), Layout::Authored(kept)) = (source, self.writer.layout) {
            comments::introduction(&source.text, kept)
                .iter()
                .for_each(|line| self.writer.line(line));
        }
    }
}

/// Whether `text` splits into exactly the tokens `intended`.
fn reads_back_as<'t>(text: &str, intended: impl Iterator<Item = &'t str>) -> bool {
    fn flatten(tokens: TokenStream, found: &mut String) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => flatten(group.stream(), found),
                other => found.push_str(&format!("{other} ")),
            }
        }
    }
    let mut found = String::new();
    let is_lexed = text
        .parse()
        .map(|tokens| flatten(tokens, &mut found))
        .is_ok();
    let intended = intended.filter(|text| !matches!(*text, "(" | ")" | "[" | "]" | "{" | "}"));
    // The lexer reads the `0.1` of `pair.0.1` as one number.
    let unspaced = |text: &str| text.replace(" . ", ".");
    is_lexed && unspaced(&found) == unspaced(&intended.map(|text| format!("{text} ")).join(""))
}

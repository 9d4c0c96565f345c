//! The text behind every token, for error messages and for keeping the author's layout.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use proc_macro2::{Span, TokenStream, TokenTree};

use crate::model::tokens::{Tokens, list};

/// A line of an original source file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    /// Its absolute path.
    pub file: PathBuf,
    /// Counted from 1.
    pub line: usize,
}

impl Place {
    pub(crate) fn new(file: impl Into<PathBuf>, line: usize) -> Self {
        let file = file.into();
        Self { file, line }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let here = std::env::current_dir().unwrap_or_default();
        let file = self.file.strip_prefix(here).unwrap_or(&self.file);
        write!(f, "{}:{}", file.display(), self.line)
    }
}

/// Every text that was turned into tokens, by the name that its spans report.
#[derive(Default)]
pub struct Sources(RefCell<HashMap<String, Rc<Source>>>);

pub struct Source {
    /// `None` for generated text.
    pub file: Option<PathBuf>,
    pub text: String,
    tokens: TokenStream,
    extents: OnceCell<Vec<Extent>>,
}

/// Where a token lies in its text. Doc comments count as comments here.
struct Extent {
    bytes: Range<usize>,
    /// For the `]` of an attribute, the index of its `#`.
    attribute_start: Option<usize>,
}

impl Sources {
    /// Tokens of the file at `path`, whose contents are `text`, read the way rustc reads them.
    pub fn lex_file(&self, path: &Path, text: &str) -> Result<TokenStream> {
        let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let shebang = text.strip_prefix("#!");
        if shebang.is_some_and(|rest| !rest.trim_start().starts_with('[')) {
            text.replace_range(..text.find('\n').unwrap_or(text.len()), "");
        }
        self.lex(Some(path), text)
            .with_context(|| format!("cannot read {} as Rust", path.display()))
    }

    /// Tokens of generated text, which remember its layout.
    pub fn lex_generated(&self, text: String) -> Result<TokenStream> {
        self.lex(None, text)
    }

    fn lex(&self, file: Option<&Path>, text: String) -> Result<TokenStream> {
        let tokens: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
            anyhow!("line {}: {error}", error.span().start().line)
        })?;
        if let Some(first) = tokens.clone().into_iter().next() {
            let source = Source {
                file: file.map(Path::to_path_buf),
                text,
                tokens: tokens.clone(),
                extents: OnceCell::new(),
            };
            let name = first.span().file();
            self.0.borrow_mut().insert(name, Rc::new(source));
        }
        Ok(tokens)
    }

    pub fn of(&self, span: Span) -> Option<Rc<Source>> {
        self.0.borrow().get(&span.file()).cloned()
    }

    /// Where the token at `span` was written, unless it was generated.
    pub fn place(&self, span: Span) -> Option<Place> {
        Some(Place::new(self.of(span)?.file.clone()?, span.start().line))
    }
}

impl Source {
    /// The blanks and comments before the token at byte `start`.
    ///
    /// `printed_end` is where the last token printed from this text ended. If attributes were
    /// dropped since then, the comments above them are the ones that belong to the token.
    pub fn gap_before(&self, start: usize, printed_end: Option<usize>) -> Range<usize> {
        let extents = self.extents.get_or_init(|| {
            let mut extents = Vec::new();
            self.measure(self.tokens.clone(), &mut extents);
            extents
        });
        let Ok(mut index) = extents.binary_search_by_key(&start, |extent| extent.bytes.start)
        else {
            return start..start;
        };
        while let Some(previous) = index.checked_sub(1).map(|before| &extents[before]) {
            match previous.attribute_start {
                Some(pound) if printed_end != Some(previous.bytes.end) => index = pound,
                _ => return previous.bytes.end..extents[index].bytes.start,
            }
        }
        0..extents[index].bytes.start
    }

    fn measure(&self, stream: TokenStream, extents: &mut Vec<Extent>) {
        let extent = |span: Span, attribute_start| Extent {
            bytes: span.byte_range(),
            attribute_start,
        };
        let tokens = list(stream);
        for (at, token) in tokens.iter().enumerate() {
            let text = &self.text[token.span().byte_range().start..];
            if text.starts_with("//") || text.starts_with("/*") {
                continue;
            }
            let TokenTree::Group(group) = token else {
                extents.push(extent(token.span(), None));
                continue;
            };
            let pound = tokens.follows(at, "#").then(|| extents.len() - 1);
            extents.push(extent(group.span_open(), None));
            self.measure(group.stream(), extents);
            extents.push(extent(group.span_close(), pound));
        }
    }
}

//! Looking at raw tokens, which is all there is of macro bodies and macro arguments.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};

/// Words after which a `::` starts a path instead of continuing one.
const KEYWORDS: &[&str] = &[
    "as", "async", "break", "const", "dyn", "else", "for", "if", "impl", "in", "let", "match",
    "move", "mut", "pub", "ref", "return", "static", "unsafe", "use", "where", "while", "yield",
];

/// The operators that Rust reads as one token, longest first.
pub const OPERATORS: &[&str] = &[
    "<<=", ">>=", "...", "..=", "::", "->", "<-", "=>", "==", "!=", "<=", ">=", "&&", "||", "..",
    "<<", ">>", "+=", "-=", "*=", "/=", "%=", "^=", "&=", "|=",
];

/// Questions about the token at an index; out of range, the answer is no.
pub trait Tokens {
    fn token(&self, at: usize) -> Option<&TokenTree>;

    fn ident(&self, at: usize) -> Option<&Ident> {
        match self.token(at)? {
            TokenTree::Ident(ident) => Some(ident),
            _ => None,
        }
    }

    fn group(&self, at: usize) -> Option<&Group> {
        match self.token(at)? {
            TokenTree::Group(group) => Some(group),
            _ => None,
        }
    }

    fn group_in(&self, at: usize, delimiter: Delimiter) -> Option<&Group> {
        self.group(at).filter(|g| g.delimiter() == delimiter)
    }

    /// The value of a string literal.
    fn string(&self, at: usize) -> Option<String> {
        let TokenTree::Literal(literal) = self.token(at)? else {
            return None;
        };
        match syn::Lit::new(literal.clone()) {
            syn::Lit::Str(text) => Some(text.value()),
            _ => None,
        }
    }

    fn is_braces(&self, at: usize) -> bool {
        self.group_in(at, Delimiter::Brace).is_some()
    }

    fn is_word(&self, at: usize, word: &str) -> bool {
        self.ident(at).is_some_and(|ident| ident == word)
    }

    fn is_any_word(&self, at: usize, words: &[&str]) -> bool {
        words.iter().any(|word| self.is_word(at, word))
    }

    fn is_punct(&self, at: usize, mark: char) -> bool {
        matches!(self.token(at), Some(TokenTree::Punct(punct)) if punct.as_char() == mark)
    }

    /// Whether the characters of `operator` start here with nothing between them.
    fn is_operator(&self, at: usize, operator: &str) -> bool {
        operator.chars().enumerate().all(|(offset, mark)| {
            let is_last = offset + 1 == operator.len();
            matches!(self.token(at.wrapping_add(offset)), Some(TokenTree::Punct(punct))
                if punct.as_char() == mark && (is_last || punct.spacing() == Spacing::Joint))
        })
    }

    /// Whether this is the `*`, `+` or `?` that ends a macro's `$(…)*`.
    fn is_repeater(&self, at: usize) -> bool {
        "*+?".chars().any(|mark| self.is_punct(at, mark))
    }

    fn follows(&self, at: usize, operator: &str) -> bool {
        self.is_operator(at.wrapping_sub(operator.len()), operator)
    }

    fn follows_word(&self, at: usize, word: &str) -> bool {
        self.is_word(at.wrapping_sub(1), word)
    }

    /// Whether this is the `name` of `value.name`, as opposed to that of `start..name`.
    fn follows_dot(&self, at: usize) -> bool {
        self.follows(at, ".") && !self.follows(at, "..")
    }

    /// The name and arguments of `name!(…)`.
    fn macro_call(&self, at: usize) -> Option<(&Ident, &Group)> {
        let (name, arguments) = (self.ident(at)?, self.group(at + 2)?);
        let is_call = self.is_punct(at + 1, '!') && !self.is_any_word(at, KEYWORDS);
        is_call.then_some((name, arguments))
    }

    /// The name of the macro whose arguments these are.
    fn callee(&self, at: usize) -> Option<&Ident> {
        Some(self.macro_call(at.wrapping_sub(2))?.0)
    }

    /// Whether these are the arguments of `stringify!`.
    fn is_stringified(&self, at: usize) -> bool {
        self.is_word(at.wrapping_sub(2), "stringify")
    }

    /// Whether these are the rules of a `macro_rules!`.
    fn is_rules(&self, at: usize) -> bool {
        self.macro_rules(at.wrapping_sub(3)).is_some()
    }

    /// The rules of the `macro_rules! name { … }` that starts here, and their index.
    fn macro_rules(&self, at: usize) -> Option<(usize, &Group)> {
        if !(self.is_word(at, "macro_rules") && self.is_punct(at + 1, '!')) {
            return None;
        }
        let rules = at + 3 + usize::from(self.is_punct(at + 2, '$'));
        Some((rules, self.group(rules)?))
    }

    /// The brackets of the `#[…]` or `#![…]` that starts here, and their index.
    fn attribute(&self, at: usize) -> Option<(usize, &Group)> {
        if !self.is_punct(at, '#') {
            return None;
        }
        let brackets = at + 1 + usize::from(self.is_punct(at + 1, '!'));
        Some((brackets, self.group_in(brackets, Delimiter::Bracket)?))
    }

    /// The index after the `#[…]`s that start here.
    fn after_attributes(&self, at: usize) -> usize {
        match self.attribute(at) {
            Some((brackets, _)) if brackets == at + 1 => self.after_attributes(at + 2),
            _ => at,
        }
    }

    /// Whether a path of the form `::name` starts here.
    fn starts_global_path(&self, at: usize) -> bool {
        if !self.is_operator(at, "::") || self.ident(at + 2).is_none() {
            return false;
        }
        let before = at.wrapping_sub(1);
        match self.token(before) {
            Some(TokenTree::Ident(_)) if self.follows(before, "$") => false,
            Some(TokenTree::Ident(_)) => {
                self.is_any_word(before, KEYWORDS) || self.follows(before, "'")
            }
            // `<T>::name` goes on a path, but `impl<T> ::name::Trait` and `-> ::name` start one.
            Some(TokenTree::Punct(punct)) if punct.as_char() == '>' => {
                let is_arrow = self.follows(at, "->") || self.follows(at, "=>");
                let is_apart = punct.span().end() != self.token(at).expect("`::`").span().start();
                is_arrow || (is_apart && punct.spacing() == Spacing::Alone)
            }
            Some(TokenTree::Group(group)) => group.delimiter() != Delimiter::None,
            _ => true,
        }
    }

    /// How many tokens make up what a macro sees as one `tt`, such as `=>` or `'a`.
    fn tt_len(&self, at: usize) -> usize {
        match self.token(at) {
            Some(TokenTree::Punct(punct)) if punct.as_char() == '\'' => 2,
            Some(TokenTree::Punct(punct)) if punct.spacing() == Spacing::Joint => {
                let operator = OPERATORS.iter().find(|op| self.is_operator(at, op));
                operator.map_or(1, |operator| operator.len())
            }
            _ => 1,
        }
    }
}

impl Tokens for [TokenTree] {
    fn token(&self, at: usize) -> Option<&TokenTree> {
        self.get(at)
    }
}

pub fn list(stream: TokenStream) -> Vec<TokenTree> {
    // This is hot, and unoptimised `collect` costs twice as much.
    let mut tokens = Vec::new();
    for token in stream {
        tokens.push(token);
    }
    tokens
}

pub fn stream(tokens: &[TokenTree]) -> TokenStream {
    tokens.iter().cloned().collect()
}

/// The name that an identifier stands for: `r#gen` and `gen` are the same.
pub fn name(ident: &Ident) -> String {
    let name = ident.to_string();
    name.strip_prefix("r#").map(Into::into).unwrap_or(name)
}

/// `group` with other contents, in the same delimiters and place.
pub fn refill(group: &Group, contents: impl IntoIterator<Item = TokenTree>) -> TokenTree {
    let mut refilled = Group::new(group.delimiter(), contents.into_iter().collect());
    refilled.set_span(group.span());
    refilled.into()
}

/// `replacement`, placed where `original` stood so that it inherits its layout and line.
pub fn in_place_of(original: &TokenTree, replacement: TokenStream) -> Vec<TokenTree> {
    let mut tokens = list(replacement);
    if let Some(first) = tokens.first_mut() {
        first.set_span(original.span());
    }
    tokens
}

/// Calls `visit` at every token of every nesting level.
pub fn walk(stream: TokenStream, visit: &mut impl FnMut(&[TokenTree], usize)) {
    let tokens = list(stream);
    for at in 0..tokens.len() {
        visit(&tokens, at);
        if let Some(group) = tokens.group(at) {
            walk(group.stream(), visit);
        }
    }
}

/// What `pick` makes of the tokens of every nesting level, in source order.
pub fn find_all<T>(code: TokenStream, pick: impl Fn(&[TokenTree], usize) -> Option<T>) -> Vec<T> {
    let mut found = Vec::new();
    walk(code, &mut |tokens, at| found.extend(pick(tokens, at)));
    found
}

/// The first of those.
pub fn find<T>(code: TokenStream, pick: impl Fn(&[TokenTree], usize) -> Option<T>) -> Option<T> {
    let mut found = None;
    walk(code, &mut |tokens, at| {
        if found.is_none() {
            found = pick(tokens, at);
        }
    });
    found
}

/// Whether `test` holds at any token of any nesting level.
pub fn any(code: TokenStream, test: impl Fn(&[TokenTree], usize) -> bool) -> bool {
    find(code, |tokens, at| test(tokens, at).then_some(())).is_some()
}

/// The names of all the identifiers in `code`.
pub fn words(code: TokenStream) -> Vec<String> {
    find_all(code, |tokens, at| tokens.ident(at).map(name))
}

pub fn has_word(code: TokenStream, words: &[&str]) -> bool {
    any(code, |tokens, at| tokens.is_any_word(at, words))
}

/// Whether `code` has a macro's `$name` or `$(…)`.
pub fn has_variable(code: TokenStream) -> bool {
    any(code, |tokens, at| tokens.is_punct(at, '$'))
}

/// The comma-separated parts of `tokens`, without an empty last one.
pub fn split_commas(tokens: &[TokenTree]) -> impl Iterator<Item = &[TokenTree]> {
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(p) if p.as_char() == ',');
    tokens.split(is_comma).filter(|part| !part.is_empty())
}

/// What each rule of a `macro_rules!` expands to.
pub fn transcribers(rules: TokenStream) -> impl Iterator<Item = TokenStream> {
    let rules = list(rules);
    (0..rules.len()).filter_map(move |at| {
        let body = rules.group(at).filter(|_| rules.follows(at, "=>"))?;
        Some(body.stream())
    })
}

/// The rules of a `macro_rules!`, with `rewrite` applied to what each one expands to.
pub fn map_transcribers(
    rules: TokenStream,
    mut rewrite: impl FnMut(TokenStream) -> TokenStream,
) -> TokenStream {
    let rules = list(rules);
    let map = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Group(body) if rules.follows(at, "=>") => refill(body, rewrite(body.stream())),
        other => other.clone(),
    };
    rules.iter().enumerate().map(map).collect()
}

/// The cfg option `feature = "std"` as `feature=std`.
pub fn cfg_option(option: &[TokenTree]) -> Option<String> {
    let word = name(option.ident(0)?);
    match option.len() {
        1 => Some(word),
        3 if option.is_punct(1, '=') => Some(format!("{word}={}", option.string(2)?)),
        _ => None,
    }
}

/// The tokens of `input`, without the invisible groups that expansion puts around fragments.
pub fn flattened(input: TokenStream) -> Vec<TokenTree> {
    let contents = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            flattened(group.stream())
        }
        other => vec![other],
    };
    input.into_iter().flat_map(contents).collect()
}

/// The tokens of `code` and the ends of its groups, whatever their spacing.
pub fn shape(code: TokenStream) -> Vec<String> {
    let outline = |it: &Group| format!("{:?} {}", it.delimiter(), it.stream().into_iter().count());
    find_all(code, |tokens, at| match tokens.group(at) {
        Some(group) => Some(outline(group)),
        None => Some(tokens[at].to_string()),
    })
}

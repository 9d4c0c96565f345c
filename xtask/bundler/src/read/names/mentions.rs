//! Every name that a piece of code may refer to, read from its tokens.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

use crate::model::path::{Path, UseLeaf};
use crate::model::program::ItemId;
use crate::model::tokens::{Tokens, list, name, split_commas, stream, transcribers, walk};

/// How the name of a method or associated constant appears.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum MemberUse {
    /// `value.name(…)`.
    Call {
        has_arguments: bool,
    },
    /// `Type::name`, for this bundled type or, with none, for one of the standard library's.
    Of(Option<ItemId>),
    /// `fn name` in an impl that is buried in a body or a macro.
    Definition,
    Any,
}

#[derive(Clone, Default)]
pub struct Mentions {
    /// Of types and values.
    pub paths: HashSet<Path>,
    /// Of macros, attributes and derives.
    pub macros: HashMap<Path, Span>,
    pub members: HashSet<(String, MemberUse)>,
    /// The imports inside blocks.
    pub imports: Vec<UseLeaf>,
    /// The words passed to macros, which may put them anywhere.
    pub arguments: HashSet<String>,
    /// Names in a module that only an expansion would tell, as in `$module::name`.
    pub loose: HashSet<String>,
    /// Operators, and format letters spelled like `{:x}`.
    pub signs: HashSet<String>,
    pub tricks: Tricks,
}

/// What the code does that takes names beyond the reach of plain lookup.
#[derive(Clone, Copy, Default)]
pub struct Tricks {
    /// `module::$name`.
    pub builds_paths: bool,
    /// `value.$name`.
    pub builds_members: bool,
    /// `$name!(…)`.
    pub builds_macro_calls: bool,
    /// `use $module::…`.
    pub builds_imports: bool,
    /// A `mod` inside a body, where `super` is one step nearer.
    pub has_module: bool,
    /// `dyn Trait` or `impl Trait`, whose values carry their methods to code that names neither.
    pub hides_types: bool,
}

impl Mentions {
    pub fn of(tokens: TokenStream) -> Self {
        let mut mentions = Self::default();
        mentions.scan(tokens, false);
        mentions
    }

    /// What the expansions of a macro with these rules may mention.
    pub fn of_rules(rules: TokenStream) -> Self {
        let mut mentions = Self::default();
        mentions.scan_rules(rules);
        mentions
    }

    pub fn add(&mut self, other: &Self) {
        self.paths.extend(other.paths.iter().cloned());
        self.macros.extend(other.macros.clone());
        self.members.extend(other.members.iter().cloned());
        self.imports.extend_from_slice(&other.imports);
        self.arguments.extend(other.arguments.iter().cloned());
        self.loose.extend(other.loose.iter().cloned());
        self.signs.extend(other.signs.iter().cloned());
        self.tricks.builds_paths |= other.tricks.builds_paths;
        self.tricks.builds_members |= other.tricks.builds_members;
        self.tricks.builds_macro_calls |= other.tricks.builds_macro_calls;
        self.tricks.builds_imports |= other.tricks.builds_imports;
        self.tricks.has_module |= other.tricks.has_module;
        self.tricks.hides_types |= other.tricks.hides_types;
    }

    /// The path that starts at `at`, and the index after it.
    pub fn path_at(tokens: &[TokenTree], at: usize) -> Option<(Path, usize)> {
        let is_global = tokens.starts_global_path(at);
        let mut end = at + if is_global { 2 } else { 0 };
        let mut segments = vec![name(tokens.ident(end)?)];
        end += 1;
        while tokens.is_operator(end, "::") && !tokens.starts_global_path(end) {
            let Some(segment) = tokens.ident(end + 2) else {
                break;
            };
            segments.push(name(segment));
            end += 3;
        }
        Some((
            Path {
                is_global,
                segments,
            },
            end,
        ))
    }

    fn scan_rules(&mut self, rules: TokenStream) {
        transcribers(rules).for_each(|body| self.scan(body, false));
    }

    fn scan(&mut self, input: TokenStream, is_argument: bool) {
        let tokens = flattened(input);
        let mut at = 0;
        while at < tokens.len() {
            at = self.scan_at(&tokens, at, is_argument);
        }
    }

    /// Notes what starts at `at`, and returns the index after it.
    fn scan_at(&mut self, tokens: &[TokenTree], at: usize, is_argument: bool) -> usize {
        if let Some((end, brackets)) = tokens.attribute(at) {
            self.attribute(brackets.stream(), is_argument);
            return end + 1;
        }
        if let Some((end, rules)) = tokens.macro_rules(at) {
            self.scan_rules(rules.stream());
            return end + 1;
        }
        if let Some(end) = self.import(tokens, at) {
            return end;
        }
        match &tokens[at] {
            TokenTree::Group(group) => {
                let is_call = tokens.macro_call(at.wrapping_sub(2)).is_some();
                self.scan(group.stream(), is_argument || is_call);
            }
            TokenTree::Literal(_) => self.captures(&tokens.string(at).unwrap_or_default()),
            _ if tokens.is_punct(at, '\'') => return at + 2,
            _ if tokens.is_punct(at, '$') && !tokens.is_word(at + 1, "crate") => {
                return self.variable(tokens, at);
            }
            _ => {
                if let Some((path, end)) = Self::path_at(tokens, at) {
                    self.path(tokens, at..end, path, is_argument);
                    return end;
                }
                let operator = tokens[at..].iter().take(tokens.tt_len(at));
                self.signs
                    .insert(operator.map(TokenTree::to_string).collect());
            }
        }
        at + 1
    }

    fn path(
        &mut self,
        tokens: &[TokenTree],
        place: std::ops::Range<usize>,
        path: Path,
        is_argument: bool,
    ) {
        let (at, end) = (place.start, place.end);
        if is_argument {
            self.arguments.extend(path.segments.iter().cloned());
        }
        self.tricks.has_module |= tokens.is_word(at, "mod");
        self.tricks.hides_types |= tokens.is_any_word(at, &["dyn", "impl"]);
        let as_member = |how| path.segments.iter().map(move |name| (name.clone(), how));
        if tokens.follows_dot(at) {
            let arguments = tokens
                .group_in(end, Delimiter::Parenthesis)
                .map(|g| list(g.stream()));
            match arguments {
                Some(arguments) if !arguments.is_punct(0, '$') => {
                    self.members.extend(as_member(MemberUse::Call {
                        has_arguments: !arguments.is_empty(),
                    }));
                }
                // A field.
                None if !is_argument
                    && !tokens.is_operator(end, "::")
                    && !tokens.is_punct(end, '$') => {}
                _ => self.members.extend(as_member(MemberUse::Any)),
            }
            // In a macro's own syntax, a dot may come before anything.
            if !is_argument {
                return;
            }
        }
        if tokens.follows(at, "::") || (path.is_global && tokens.follows(at, ">")) {
            self.members.extend(as_member(MemberUse::Any));
        }
        if tokens.is_any_word(at.wrapping_sub(1), &["fn", "const"]) {
            self.members.extend(as_member(MemberUse::Definition));
        }
        let is_field = tokens.is_punct(end, ':')
            && !tokens.is_operator(end, "::")
            && path.last().starts_with(char::is_lowercase);
        let is_declared = is_field || tokens.follows_word(at, "fn");
        if tokens.macro_call(end - 1).is_some() {
            if matches!(path.last(), "write" | "writeln") {
                self.members.insert(("write_fmt".into(), MemberUse::Any));
            }
            self.macros.insert(path, tokens[at].span());
        } else if is_argument || !is_declared {
            self.paths.insert(path);
        }
    }

    /// Notes what a macro does with the `$name` or `$(…)` at `at`.
    fn variable(&mut self, tokens: &[TokenTree], at: usize) -> usize {
        let repeated = tokens.group(at + 1).map(|group| list(group.stream()));
        let is_joined = |by| repeated.is_some() && tokens.is_operator(at + 2, by);
        self.tricks.builds_paths |= tokens.follows(at, "::") || is_joined("::");
        self.tricks.builds_members |= tokens.follows_dot(at)
            || is_joined(".")
            || tokens.is_any_word(at.wrapping_sub(1), &["fn", "const"]);
        if repeated.is_some() {
            return at + 1;
        }
        self.tricks.builds_macro_calls |= tokens.macro_call(at + 1).is_some();
        let Some((path, end)) = Self::path_at(tokens, at + 1) else {
            return at + 1;
        };
        self.loose.extend(path.segments.into_iter().skip(1));
        end
    }

    /// Notes the `use` or `extern crate` at `at`, and returns the index after it.
    fn import(&mut self, tokens: &[TokenTree], at: usize) -> Option<usize> {
        let is_use = tokens.is_word(at, "use") && !tokens.is_punct(at + 1, '<');
        let is_extern_crate = tokens.is_word(at, "extern") && tokens.is_word(at + 1, "crate");
        if !is_use && !is_extern_crate {
            return None;
        }
        let end = (at..tokens.len()).find(|&at| tokens.is_punct(at, ';'));
        let statement = &tokens[at..end.map_or(tokens.len(), |semicolon| semicolon + 1)];
        match syn::parse2(stream(statement)) {
            Ok(syn::Item::Use(statement)) => self.imports.extend(UseLeaf::all_of(&statement)),
            Ok(syn::Item::ExternCrate(statement)) => {
                let path = Path {
                    is_global: true,
                    segments: vec![name(&statement.ident)],
                };
                let alias = statement.rename.map_or(statement.ident, |(_, alias)| alias);
                self.imports.push(UseLeaf::named(path, name(&alias)));
            }
            _ => {
                self.tricks.builds_imports = true;
                walk(stream(statement), &mut |tokens, at| {
                    self.loose.extend(tokens.ident(at).map(name));
                });
                return None;
            }
        }
        Some(at + statement.len())
    }

    fn attribute(&mut self, meta: TokenStream, is_argument: bool) {
        let tokens = list(meta.clone());
        if tokens.is_word(0, "doc") {
            return;
        }
        let mut note = |tokens: &[TokenTree]| {
            if let Some((path, _)) = Self::path_at(tokens, 0) {
                self.macros.insert(path, tokens[0].span());
            }
        };
        note(&tokens);
        walk(meta.clone(), &mut |tokens, at| {
            if let Some(derives) = tokens
                .group(at + 1)
                .filter(|_| tokens.is_word(at, "derive"))
            {
                split_commas(&list(derives.stream())).for_each(&mut note);
            }
        });
        // Only a macro can turn the words of an attribute into code.
        if is_argument {
            self.scan(meta, true);
        }
    }

    /// Notes the `{NAME}` and `{:NAME$}` of what may be a format string.
    fn captures(&mut self, text: &str) {
        // `concat!` may have put the opening brace in another literal.
        let kinds = text
            .split('}')
            .filter_map(|before| before.trim_end().chars().last());
        self.signs.extend(kinds.map(|kind| format!("{{:{kind}}}")));
        for placeholder in text.split('{').skip(1) {
            let placeholder = placeholder.split('}').next().unwrap_or_default();
            let words = placeholder.split(|c: char| !c.is_alphanumeric() && c != '_');
            // A width may come straight after the `0` flag.
            let names = words.map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()));
            self.paths
                .extend(names.filter(|name| !name.is_empty()).map(Path::single));
        }
    }
}

/// The tokens of `input`, without the invisible groups that expansion puts around fragments.
fn flattened(input: TokenStream) -> Vec<TokenTree> {
    let mut tokens = Vec::new();
    for token in input {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                tokens.extend(flattened(group.stream()));
            }
            other => tokens.push(other),
        }
    }
    tokens
}

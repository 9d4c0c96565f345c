//! The names in macro rules and macro arguments, guessed from their tokens.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::{Indirection, MemberUse, Mentions};
use crate::model::path::Path;
use crate::model::tokens::{
    Tokens, flattened, list, name, split_commas, stream, transcribers, walk, words,
};
use crate::read::names::format_strings::captures;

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

    /// The path that starts at `at`, and the index after it.
    pub fn path_at(tokens: &[TokenTree], at: usize) -> Option<(Path, usize)> {
        let is_global = tokens.starts_global_path(at);
        let mut end = at + if is_global { 2 } else { 0 };
        let mut path = Path::single(name(tokens.ident(end)?));
        path.is_global = is_global;
        end += 1;
        while tokens.is_operator(end, "::")
            && !tokens.starts_global_path(end)
            && let Some(segment) = tokens.ident(end + 2)
        {
            path.segments.push(name(segment));
            end += 3;
        }
        Some((path, end))
    }

    pub(super) fn scan_rules(&mut self, rules: TokenStream) {
        let own = std::mem::take(&mut self.macro_uses);
        transcribers(rules).for_each(|body| self.scan(body, false));
        self.macro_uses = own;
    }

    fn note_macro(&mut self, path: Path, start: &TokenTree) {
        self.macro_uses.insert(path.clone(), start.span());
        self.macros.insert(path);
    }

    pub(super) fn scan(&mut self, input: TokenStream, is_argument: bool) {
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
                self.scan(group.stream(), is_argument || tokens.callee(at).is_some())
            }
            TokenTree::Literal(_) => {
                let text = tokens.string(at).unwrap_or_default();
                let names = captures(&text).map(|bytes| Path::single(&text[bytes]));
                self.paths.extend(names);
            }
            _ if tokens.is_punct(at, '\'') => return at + 2,
            _ if tokens.is_punct(at, '$') && !tokens.is_word(at + 1, "crate") => {
                return self.variable(tokens, at);
            }
            _ => return self.path(tokens, at, is_argument).unwrap_or(at + 1),
        }
        at + 1
    }

    /// Notes the path that starts at `at`, and returns the index after it.
    fn path(&mut self, tokens: &[TokenTree], at: usize, is_argument: bool) -> Option<usize> {
        let (path, end) = Self::path_at(tokens, at)?;
        if is_argument {
            self.arguments.extend(path.segments.iter().cloned());
        }
        if tokens.is_word(at, "mod") {
            self.indirections.insert(Indirection::LocalModule);
        }
        let as_member = |how| path.segments.iter().map(move |name| (name.clone(), how));
        if tokens.follows_dot(at) {
            let is_called = tokens.group_in(end, Delimiter::Parenthesis).is_some()
                || tokens.is_operator(end, "::")
                || tokens.is_punct(end, '$');
            self.members
                .extend(as_member(MemberUse::Reference).filter(|_| is_called || is_argument));
            // In a macro's own syntax, a dot may come before anything.
            if !is_argument {
                return Some(end);
            }
        }
        if tokens.follows(at, "::") || (path.is_global && tokens.follows(at, ">")) {
            self.members.extend(as_member(MemberUse::Reference));
        }
        if tokens.is_any_word(at.wrapping_sub(1), &["fn", "const"]) {
            self.members.extend(as_member(MemberUse::Definition));
        }
        if let Some((_, arguments)) = tokens.macro_call(end - 1) {
            if matches!(path.last(), "cfg" | "cfg_select" | "option_env") {
                self.questions.push(arguments.stream());
            }
            if matches!(path.last(), "write" | "writeln") {
                let method = ("write_fmt".into(), MemberUse::Reference);
                self.members.insert(method);
            }
            self.note_macro(path, &tokens[at]);
        } else {
            self.paths.insert(path);
        }
        Some(end)
    }

    /// Notes what a macro does with the `$name` or `$(…)` at `at`.
    fn variable(&mut self, tokens: &[TokenTree], at: usize) -> usize {
        let is_repetition = tokens.group(at + 1).is_some();
        let is_joined = |by| is_repetition && tokens.is_operator(at + 2, by);
        let is_defined = tokens.is_any_word(at.wrapping_sub(1), &["fn", "const"]);
        if tokens.follows(at, "::") || is_joined("::") {
            self.indirections.insert(Indirection::BuiltPath);
        }
        if tokens.follows_dot(at) || is_joined(".") || is_defined {
            self.indirections.insert(Indirection::BuiltMember);
        }
        if tokens.macro_call(at + 1).is_some() {
            self.indirections.insert(Indirection::BuiltMacroCall);
        }
        let Some((path, end)) = Self::path_at(tokens, at + 1) else {
            return at + 1;
        };
        self.homeless.extend(path.segments.into_iter().skip(1));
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
            Ok(statement) => self.note_import(&statement),
            Err(_) => {
                self.indirections.insert(Indirection::BuiltImport);
                self.homeless.extend(words(stream(statement)));
                return None;
            }
        }
        Some(at + statement.len())
    }

    pub(super) fn attribute(&mut self, meta: TokenStream, is_argument: bool) {
        let tokens = list(meta.clone());
        if tokens.is_word(0, "doc") {
            return;
        }
        if tokens.is_any_word(0, &["cfg", "cfg_attr"])
            && let Some(arguments) = tokens.group(1).map(|it| list(it.stream()))
        {
            (self.conditions).extend(split_commas(&arguments).next().map(stream));
        }
        self.attributes.push(meta.clone());
        let mut note = |tokens: &[TokenTree]| {
            if let Some((path, _)) = Self::path_at(tokens, 0) {
                self.note_macro(path, &tokens[0]);
            }
        };
        note(&tokens);
        walk(meta.clone(), &mut |tokens, at| {
            if let (true, Some(derives)) = (tokens.is_word(at, "derive"), tokens.group(at + 1)) {
                split_commas(&list(derives.stream())).for_each(&mut note);
            }
        });
        // Only a macro can turn the words of an attribute into code.
        if is_argument {
            self.scan(meta, true);
        }
    }
}

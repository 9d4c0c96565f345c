//! The names in macro rules and macro arguments, guessed from their tokens.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::{Indirection, MemberUse, Mentions};
use crate::model::path::Path;
use crate::model::tokens::{
    Tokens, flattened, list, name, split_commas, stream, transcribers, walk,
};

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

    pub(super) fn scan_rules(&mut self, rules: TokenStream) {
        transcribers(rules).for_each(|body| self.scan(body, false));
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
                return;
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
                self.members
                    .insert(("write_fmt".into(), MemberUse::Reference));
            }
            self.macros.insert(path, tokens[at].span());
        } else {
            self.paths.insert(path);
        }
    }

    /// Notes what a macro does with the `$name` or `$(…)` at `at`.
    fn variable(&mut self, tokens: &[TokenTree], at: usize) -> usize {
        let is_repetition = tokens.group(at + 1).is_some();
        let is_joined = |by| is_repetition && tokens.is_operator(at + 2, by);
        let is_defined = tokens.is_any_word(at.wrapping_sub(1), &["fn", "const"]);
        let built = [
            (
                Indirection::BuiltPath,
                tokens.follows(at, "::") || is_joined("::"),
            ),
            (
                Indirection::BuiltMember,
                tokens.follows_dot(at) || is_joined(".") || is_defined,
            ),
            (
                Indirection::BuiltMacroCall,
                tokens.macro_call(at + 1).is_some(),
            ),
        ];
        self.indirections.extend(
            built
                .into_iter()
                .filter_map(|(what, is_so)| is_so.then_some(what)),
        );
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
                walk(stream(statement), &mut |tokens, at| {
                    self.homeless.extend(tokens.ident(at).map(name));
                });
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
        if let Some(arguments) = tokens
            .group(1)
            .filter(|_| tokens.is_any_word(0, &["cfg", "cfg_attr"]))
        {
            self.conditions
                .extend(split_commas(&list(arguments.stream())).next().map(stream));
        }
        self.attributes.push(meta.clone());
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

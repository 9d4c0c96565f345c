//! What a macro captured as an `expr`, a `ty` and the like.
//!
//! rustc keeps such a fragment in an invisible group: it binds tighter than any operator, and no
//! macro can look inside it. Text has no such groups, so they are taken out with care.

use proc_macro2::{Delimiter, Group, Ident, Punct, Spacing, TokenStream, TokenTree};
use quote::quote;
use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Type};

use crate::model::tokens::{Tokens, flattened, list, refill, stream};
use crate::model::traverse::rewrite;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fragment {
    Block,
    #[serde(alias = "expr_2021")]
    Expr,
    Ident,
    Item,
    Lifetime,
    Literal,
    Meta,
    Pat,
    PatParam,
    Path,
    Stmt,
    Tt,
    Ty,
    Vis,
}

impl Fragment {
    pub fn named(specifier: &str) -> Option<Self> {
        Self::deserialize(StrDeserializer::<value::Error>::new(specifier)).ok()
    }

    /// The sealed fragment at `at`, with its contents.
    pub fn at(tokens: &[TokenTree], at: usize) -> Option<(Self, Vec<TokenTree>)> {
        let group = tokens.group_in(at, Delimiter::None)?;
        let kind = (group.span().source_text()).and_then(|specifier| Self::named(&specifier));
        Some((kind.unwrap_or(Self::Expr), list(group.stream())))
    }
}

/// `tokens`, which `specifier` captured, as the macro passes them on.
///
/// A group has no room for a label, so its span is that of the specifier.
pub fn seal(specifier: &Ident, tokens: &[TokenTree]) -> Vec<TokenTree> {
    if matches!(&*specifier.to_string(), "ident" | "lifetime" | "tt") {
        return tokens.to_vec();
    }
    let mut contents = match Fragment::at(tokens, 0) {
        Some((_, contents)) if tokens.len() == 1 => contents,
        _ => tokens.to_vec(),
    };
    end_operator(&mut contents);
    let mut group = Group::new(Delimiter::None, stream(&contents));
    group.set_span(specifier.span());
    vec![group.into()]
}

/// Keeps the last of `tokens` from forming an operator with whatever comes next.
pub fn end_operator(tokens: &mut [TokenTree]) {
    if let Some(TokenTree::Punct(last)) = tokens.last_mut()
        && last.as_char() != '\''
    {
        let span = last.span();
        *last = Punct::new(last.as_char(), Spacing::Alone);
        last.set_span(span);
    }
}

/// An expansion ready for parsing: fragments stay sealed only where operators could split them,
/// and where they are passed on to a macro.
pub fn loosen(expansion: TokenStream) -> TokenStream {
    rewrite(expansion, &mut |tokens, at| {
        let group = tokens.group(at)?;
        let Some((kind, contents)) = Fragment::at(tokens, at) else {
            return is_passed_on(tokens, at).then(|| (quote!(#group), 1));
        };
        let goes_on = tokens.is_punct(at + 1, '!') || tokens.is_operator(at + 1, "::");
        let loose = loosen(group.stream());
        let stays_sealed = match kind {
            Fragment::Expr | Fragment::Literal => contents.len() > 1,
            Fragment::Ty => !goes_on,
            Fragment::Path => !goes_on && contents.follows(contents.len(), ">"),
            Fragment::Pat | Fragment::PatParam | Fragment::Stmt => {
                return Some((spelled_out(tokens, at, loose), 1));
            }
            _ => false,
        };
        Some(match stays_sealed {
            true => (refill(group, loose).into(), 1),
            false => (loose, 1),
        })
    })
}

/// Whether the group at `at` holds the arguments or the rules of a macro.
fn is_passed_on(tokens: &[TokenTree], at: usize) -> bool {
    let is_path = |at| matches!(Fragment::at(tokens, at), Some((Fragment::Path, _)));
    tokens.callee(at).is_some()
        || (tokens.follows(at, "!") && is_path(at.wrapping_sub(2)))
        || tokens.is_rules(at)
}

/// `input` without invisible groups, for code that cannot be parsed.
pub fn unseal(input: TokenStream) -> TokenStream {
    rewrite(input, &mut |tokens, at| {
        let group = tokens.group(at)?;
        if group.delimiter() == Delimiter::None {
            return Some((spelled_out(tokens, at, unseal(group.stream())), 1));
        }
        let is_shown = tokens.is_stringified(at);
        is_shown.then(|| (refill(group, shown(group.stream())).into(), 1))
    })
}

/// The arguments of `stringify!`, which shows no parentheses around a fragment.
fn shown(arguments: TokenStream) -> TokenStream {
    rewrite(arguments, &mut |tokens, at| {
        Some((shown(tokens.group_in(at, Delimiter::None)?.stream()), 1))
    })
}

/// The `contents` of the fragment at `at`, with what keeps them apart from their neighbours.
fn spelled_out(tokens: &[TokenTree], at: usize, contents: TokenStream) -> TokenStream {
    let (kind, _) = Fragment::at(tokens, at).expect("a fragment");
    let inside = flattened(contents.clone());
    let has = |mark| (0..inside.len()).any(|at| inside.is_punct(at, mark));
    let is_last = at + 1 == tokens.len();
    let marks = [",", ";", "=>"];
    let starts_part = at == 0 || marks.iter().any(|mark| tokens.follows(at, mark));
    let ends_part = is_last || marks.iter().any(|mark| tokens.is_operator(at + 1, mark));
    let is_borrowed =
        tokens.follows(at, "&") || tokens.is_any_word(at.wrapping_sub(1), &["const", "mut"]);
    let needs_parentheses = match kind {
        _ if starts_part && ends_part => false,
        Fragment::Expr | Fragment::Literal => inside.len() > 1 && !is_operand(contents.clone()),
        Fragment::Ty => {
            tokens.is_punct(at + 1, '<')
                || (has('+')
                    && !starts_part
                    && (is_borrowed || tokens.follows(at, "->") || tokens.ident(at - 1).is_some()))
        }
        Fragment::Pat | Fragment::PatParam => has('|') || (has('.') && is_borrowed),
        Fragment::Stmt
            if !tokens.is_punct(at + 1, ';') && (!is_last || inside.is_word(0, "let")) =>
        {
            return quote!(#contents;);
        }
        _ => false,
    };
    match needs_parentheses {
        true => quote!((#contents)),
        false => contents,
    }
}

/// Whether no operator binds tighter than `expression`.
fn is_operand(expression: TokenStream) -> bool {
    matches!(
        syn::parse2(expression),
        Ok(Expr::Call(_) | Expr::Index(_) | Expr::Macro(_) | Expr::MethodCall(_) | Expr::Path(_))
    )
}

/// Takes the invisible groups out of a syntax tree. syn prints the parentheses that are needed.
pub struct Unseal;

impl VisitMut for Unseal {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        visit_mut::visit_expr_mut(self, expression);
        if let Expr::Group(group) = expression {
            let inner = std::mem::replace(&mut *group.expr, Expr::PLACEHOLDER);

            *expression = match &group.attrs[..] {
                [] => inner,
                attributes => syn::parse_quote!(#(#attributes)* (#inner)),
            };
        }
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        visit_mut::visit_type_mut(self, ty);
        if let Type::Group(syn::TypeGroup { elem, .. }) = ty {
            *ty = match &**elem {
                Type::ImplTrait(syn::TypeImplTrait { bounds, .. })
                | Type::TraitObject(syn::TypeTraitObject { bounds, .. })
                    if bounds.len() > 1 =>
                {
                    syn::parse_quote!((#elem))
                }
                other => other.clone(),
            };
        }
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let arguments = std::mem::take(&mut call.tokens);
        call.tokens = match call.path.segments.last() {
            Some(last) if last.ident == "stringify" => shown(arguments),
            _ => unseal(arguments),
        };
    }

    fn visit_token_stream_mut(&mut self, tokens: &mut TokenStream) {
        *tokens = unseal(std::mem::take(tokens));
    }
}

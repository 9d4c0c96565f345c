//! `cfg` predicates, decided as far as the crate's build and the platforms decide them.

use std::collections::HashSet;

use cfg_expr::{Expression, Predicate, TargetPredicate};
use itertools::Itertools;
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};

use crate::model::platforms::Platforms;
use crate::model::tokens::{Tokens, cfg_option, flattened, name, split_commas, stream};

pub enum Truth {
    Known(bool),
    /// What is left for the judge's compiler, or for a macro to fill in.
    Open(TokenStream),
}

impl ToTokens for Truth {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Known(true) => quote!(all()),
            Self::Known(false) => quote!(any()),
            Self::Open(predicate) => predicate.clone(),
        });
    }
}

/// Whether a `predicate` that was left open holds under `options`, the lines that
/// `rustc --print cfg` writes.
pub fn holds(predicate: TokenStream, options: &HashSet<String>) -> bool {
    let predicate = flattened(predicate);
    match operation(&predicate) {
        Some((operator, operands)) => {
            let mut truths = split_commas(&operands).map(|part| holds(stream(part), options));
            match operator {
                Operator::All => truths.all(|truth| truth),
                Operator::Any => truths.any(|truth| truth),
                Operator::Not => !truths.any(|truth| truth),
            }
        }
        None => options.contains(&predicate.iter().join("")),
    }
}

/// What decides the predicates of one crate.
pub struct Options<'a> {
    /// Those set by its build, such as `feature=std`.
    pub set: &'a HashSet<String>,
    pub platforms: &'a Platforms,
}

#[derive(Clone, Copy, PartialEq)]
enum Operator {
    All,
    Any,
    Not,
}

/// A predicate's truth on each platform, where it is known there.
type PerPlatform = Vec<Option<bool>>;

impl Options<'_> {
    pub fn decide(&self, predicate: &[TokenTree]) -> Truth {
        self.simplify(&flattened(stream(predicate))).0
    }

    fn simplify(&self, predicate: &[TokenTree]) -> (Truth, PerPlatform) {
        let (rest, truths) = match operation(predicate) {
            Some((operator, operands)) => self.combine(&predicate[0], operator, &operands),
            None => (stream(predicate), self.option(predicate)),
        };
        match truths.iter().all_equal_value() {
            Ok(&Some(truth)) => (Truth::Known(truth), truths),
            _ => (Truth::Open(rest), truths),
        }
    }

    fn option(&self, option: &[TokenTree]) -> PerPlatform {
        let everywhere = |truth| vec![truth; self.platforms.count()];
        let (Some(word), Some(key)) = (option.ident(0), cfg_option(option)) else {
            return everywhere(None);
        };
        if !self.platforms.decides(&name(word)) {
            return everywhere(Some(key == "true" || self.set.contains(&key)));
        }
        let parsed = Expression::parse(&option.iter().join("")).ok();
        match parsed.iter().flat_map(Expression::predicates).next() {
            // A compiler flag can change the target's way to panic.
            Some(Predicate::Target(test)) if !matches!(test, TargetPredicate::Panic(_)) => {
                let truths = self.platforms.matches(&test);
                truths.into_iter().map(Some).collect()
            }
            Some(Predicate::TargetFeature(name)) => self.platforms.have_feature(name),
            _ => everywhere(None),
        }
    }

    fn combine(
        &self,
        word: &TokenTree,
        operator: Operator,
        operands: &[TokenTree],
    ) -> (TokenStream, PerPlatform) {
        // One operand with this truth settles the whole. `not` is a negated `any`.
        let decisive = operator != Operator::All;
        let mut truths = vec![Some(!decisive); self.platforms.count()];
        let mut open = Vec::new();
        for operand in split_commas(operands) {
            let (rest, own) = self.simplify(operand);
            for (whole, part) in truths.iter_mut().zip(own) {
                if *whole != Some(decisive) && part != Some(!decisive) {
                    *whole = part;
                }
            }
            if let Truth::Open(rest) = rest {
                open.push(rest);
            }
        }
        if operator == Operator::Not {
            (truths.iter_mut().flatten()).for_each(|truth| *truth = !*truth);
        }
        // A macro's `$(…),*` holds a comma that separates no operands.
        let has_repetition = (0..operands.len())
            .any(|at| operands.is_punct(at, '$') && operands.group(at + 1).is_some());
        let open = Vec::from_iter(open.into_iter().unique_by(ToString::to_string));
        let rest = match &open[..] {
            [only]
                if operator == Operator::Not
                    && let Some((Operator::Not, twice_negated)) =
                        operation(&flattened(only.clone())) =>
            {
                stream(&twice_negated)
            }
            [only] if !has_repetition && operator != Operator::Not => only.clone(),
            _ => quote!(#word(#(#open),*)),
        };
        (rest, truths)
    }
}

fn operation(predicate: &[TokenTree]) -> Option<(Operator, Vec<TokenTree>)> {
    let operands = predicate.group_in(1, Delimiter::Parenthesis)?;
    let operator = match name(predicate.ident(0)?).as_str() {
        "all" => Operator::All,
        "any" => Operator::Any,
        "not" => Operator::Not,
        _ => return None,
    };
    (predicate.len() == 2).then(|| (operator, flattened(operands.stream())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::tokens::list;

    fn left_of(predicate: &str, platforms: &Platforms) -> String {
        let set = &HashSet::from(["feature=std".to_owned(), "probed".to_owned()]);
        let truth = Options { set, platforms }.decide(&list(predicate.parse().unwrap()));
        truth.to_token_stream().to_string().replace(' ', "")
    }

    #[test]
    fn only_what_differs_between_judges_is_left() {
        let platforms = Platforms::all(&["atcoder".into()]);
        for (predicate, left) in [
            (r#"feature = "std""#, "all()"),
            (r#"any(test, feature = "serde")"#, "any()"),
            ("all(probed, not(unix))", "not(unix)"),
            ("any(miri, atcoder)", "atcoder"),
            ("all(unix, not(not(unix)))", "unix"),
            ("any(unix, windows)", "all()"),
            (r#"all(windows, target_os = "linux", atcoder)"#, "any()"),
            (r#"any(target_arch = "wasm32", windows)"#, "windows"),
            (r#"not(target_endian = "big")"#, "all()"),
            (r#"target_has_atomic = "ptr""#, "all()"),
            (r#"target_feature = "avx2""#, r#"target_feature="avx2""#),
            (r#"panic = "abort""#, r#"panic="abort""#),
            ("all(probed, feature = $name)", "feature=$name"),
            ("any(test, $($each),*)", "any($($each),*)"),
        ] {
            assert_eq!(left_of(predicate, &platforms), left, "{predicate}");
        }
    }

    #[test]
    fn fewer_platforms_settle_more() {
        let (narrow, all) = (r#"target_pointer_width="32""#, Platforms::all(&[]));
        assert_eq!(left_of(narrow, &all), narrow);
        assert_eq!(left_of(narrow, &all.narrowed("aarch64")), "any()");
    }

    #[test]
    fn a_compiler_s_options_decide_the_rest() {
        let options = HashSet::from(["unix".to_owned(), r#"target_os="linux""#.to_owned()]);
        assert!(holds(quote!(all(unix, target_os = "linux")), &options));
        assert!(holds(quote!(not(any(windows, atcoder))), &options));
        assert!(!holds(quote!(target_os = "macos"), &options));
    }
}

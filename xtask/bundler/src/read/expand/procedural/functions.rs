//! Expanding function-like procedural macros.

use anyhow::Result;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;
use syn::spanned::Spanned;

use super::Expander;
use crate::model::program::Form;
use crate::model::tokens::{Tokens, in_place_of, list, refill, stream};
use crate::read::expand::callees::Call;

impl Expander<'_, '_> {
    /// What the item `code` comes to once the calls in it, or the call that it is, are expanded.
    pub(super) fn function_like(&mut self, code: TokenStream) -> Result<Vec<syn::Item>> {
        let (span, tokens) = (code.span(), list(code.clone()));
        let start = tokens.after_attributes(0);
        let Some((made, _)) = self.call_at(&tokens, start)? else {
            let expanded = self.calls(code)?;
            return self.parse(expanded, span);
        };
        let (cfgs, items) = (stream(&tokens[..start]), self.parse(made, span)?);
        self.parse(quote!(#(#cfgs #items)*), span)
    }

    /// Expands the calls in `input`, also inside the arguments of other macros.
    pub(super) fn calls(&mut self, input: TokenStream) -> Result<TokenStream> {
        let (tokens, mut output) = (list(input), Vec::new());
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            let Some((made, end)) = self.call_at(&tokens, at)? else {
                output.push(match token {
                    // Whichever rule gets called has been written out.
                    _ if tokens.is_rules(at) => token.clone(),
                    TokenTree::Group(group) => refill(group, self.calls(group.stream())?),
                    other => other.clone(),
                });
                at += 1;
                continue;
            };
            let is_expression = syn::parse2::<syn::Expr>(made.clone()).is_ok();
            let made = in_place_of(token, made);
            let last = made.len().wrapping_sub(1);
            // Items and statements bring their own ends.
            let is_ended = made.is_empty() || made.is_punct(last, ';') || made.is_braces(last);
            at = end + usize::from(!is_expression && is_ended && tokens.is_punct(end, ';'));
            if is_expression && made.len() > 1 {
                output.push(Group::new(Delimiter::None, stream(&made)).into());
            } else {
                output.extend(made);
            }
        }
        Ok(stream(&output))
    }

    /// The output of the call that starts at `at`, and the index after the call.
    fn call_at(&mut self, tokens: &[TokenTree], at: usize) -> Result<Option<(TokenStream, usize)>> {
        let Some((call, end)) = Call::at(tokens, at) else {
            return Ok(None);
        };
        let found = self.find(&call.path);
        let Some(found) = found.filter(|it| matches!(it.1.form, Form::Function)) else {
            return Ok(None);
        };
        let made = self.run(found, tokens[at].span(), TokenStream::new(), call.arguments)?;
        Ok(Some((self.calls(made)?, end)))
    }
}

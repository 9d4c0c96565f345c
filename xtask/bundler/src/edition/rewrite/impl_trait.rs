//! Naming the lifetimes that a returned `impl Trait` holds, which edition 2024 takes for granted.
//!
//! `use<…>` would do, but is too new for the compilers that need this. A bound that every type
//! meets does the same by mentioning them.

use std::ops::Range;

use syn::visit::{self, Visit};
use syn::{CapturedParam, Lifetime, Signature, TypeImplTrait, TypeParamBound};

use crate::edition::edits::{Edits, bytes, on_tokens};
use crate::edition::rewrite::scope::Scope;
use crate::model::tokens::Tokens;

const BOUND: &str = "crate::CapturesLifetimes";
const DEFINITION: &str = "pub trait CapturesLifetimes<T: ?Sized> {} impl<T: ?Sized, U: ?Sized> CapturesLifetimes<T> for U {}";

pub fn name_lifetimes(scope: &Scope) -> Edits {
    let mut functions = Functions {
        scope,
        is_self_borrowing: false,
        edits: Edits::default(),
    };
    scope.visit(&mut functions);
    if !functions.edits.is_empty() {
        functions.edits.insert(scope.text.len(), DEFINITION);
    }
    functions.edits
}

/// Drops each `use<…>`, together with one `+` from whichever side has one.
pub fn drop_lists(scope: &Scope) -> Edits {
    on_tokens(scope.text, |tokens, at, edits| {
        if tokens.is_word(at, "use")
            && tokens.is_punct(at + 1, '<')
            && scope.holds(tokens[at].span())
            && let Some(end) = (at..tokens.len()).find(|&end| tokens.is_punct(end, '>'))
            && let Some([first, .., last]) = match tokens.follows(at, "+") {
                true => tokens.get(at - 1..=end),
                false => tokens.get(at..=end + 1),
            }
        {
            edits.replace(bytes(first).start..bytes(last).end, "");
        }
    })
}

struct Functions<'l> {
    scope: &'l Scope<'l>,
    /// Whether the `impl` around this point has lifetimes.
    is_self_borrowing: bool,
    edits: Edits,
}

impl Functions<'_> {
    fn function(&mut self, signature: &Signature, is_member: bool) {
        let (mut inputs, mut output) = (Mentions::default(), Mentions::default());
        output.visit_return_type(&signature.output);
        let is_listed = output.opaque.iter().all(|it| listed(it).is_some());
        if output.opaque.is_empty() || !self.scope.holds(signature.paren_token.span.open()) {
            return;
        }
        for input in &signature.inputs {
            inputs.visit_fn_arg(input);
        }
        if is_listed {
            inputs.elided.clear();
        }
        let mut held = self.name_elided(signature, &inputs.elided);
        held.extend((signature.generics.lifetimes()).map(|it| borrow(&it.lifetime)));
        if is_member && self.is_self_borrowing {
            held.push("*const Self".into());
        }
        for opaque in output.opaque {
            let held = listed(opaque).unwrap_or_else(|| held.clone());
            let bound = match &held[..] {
                [] => continue,
                [one] => format!(" {BOUND}<{one}> +"),
                several => format!(" {BOUND}<({})> +", several.join(", ")),
            };
            // In front, where it cannot be taken for a part of `Fn() -> T`.
            self.edits.after(&opaque.impl_token, bound);
        }
    }

    /// A type for each lifetime that the parameters leave out. Several of them need names.
    fn name_elided(&mut self, signature: &Signature, elided: &[Range<usize>]) -> Vec<String> {
        let is_sole = signature.generics.lifetimes().next().is_none() && !self.is_self_borrowing;
        match elided {
            [] => return Vec::new(),
            [_] if is_sole => return vec!["&'_ ()".into()],
            _ => {}
        }
        let names = Vec::from_iter((1..=elided.len()).map(|n| format!("'held{n}")));
        for (place, name) in elided.iter().zip(&names) {
            let blank = if place.is_empty() { " " } else { "" };
            self.edits.replace(place.clone(), format!("{name}{blank}"));
        }
        match &signature.generics.lt_token {
            Some(open) => self.edits.after(open, names.join(", ") + ", "),
            None => (self.edits).after(&signature.ident, format!("<{}>", names.join(", "))),
        }
        names.iter().map(borrow).collect()
    }
}

fn borrow(lifetime: &impl std::fmt::Display) -> String {
    format!("&{lifetime} ()")
}

/// A type for each lifetime in the `use<…>` of `opaque`, if it has one.
fn listed(opaque: &TypeImplTrait) -> Option<Vec<String>> {
    let list = opaque.bounds.iter().find_map(|bound| match bound {
        TypeParamBound::PreciseCapture(list) => Some(&list.params),
        _ => None,
    })?;
    let lifetimes = list.iter().filter_map(|parameter| match parameter {
        CapturedParam::Lifetime(lifetime) => Some(borrow(lifetime)),
        _ => None,
    });
    Some(lifetimes.collect())
}

impl Visit<'_> for Functions<'_> {
    fn visit_macro(&mut self, call: &syn::Macro) {
        self.scope.visit_inside(call, self);
    }

    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.function(&function.sig, false);
        self.visit_block(&function.block);
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        let mut header = Mentions::default();
        header.visit_type(&block.self_ty);
        let has_lifetimes = !header.elided.is_empty() || block.generics.lifetimes().count() > 0;
        let outer = std::mem::replace(&mut self.is_self_borrowing, has_lifetimes);
        // A trait's functions hold every lifetime in all editions.
        for member in block.items.iter().filter(|_| block.trait_.is_none()) {
            if let syn::ImplItem::Fn(function) = member {
                self.function(&function.sig, true);
            }
        }
        self.is_self_borrowing = outer;
        visit::visit_item_impl(self, block);
    }
}

#[derive(Default)]
struct Mentions<'s> {
    /// Where a lifetime is `'_`, or could be written after a `&`.
    elided: Vec<Range<usize>>,
    opaque: Vec<&'s TypeImplTrait>,
}

impl<'s> Visit<'s> for Mentions<'s> {
    fn visit_receiver(&mut self, receiver: &'s syn::Receiver) {
        self.visit_type(&receiver.ty);
    }

    fn visit_type_reference(&mut self, reference: &'s syn::TypeReference) {
        if reference.lifetime.is_none() {
            let after = bytes(&reference.and_token).end;
            self.elided.push(after..after);
        }
        visit::visit_type_reference(self, reference);
    }

    fn visit_lifetime(&mut self, lifetime: &'s Lifetime) {
        if lifetime.ident == "_" {
            self.elided.push(bytes(lifetime));
        }
    }

    fn visit_type_impl_trait(&mut self, opaque: &'s TypeImplTrait) {
        self.opaque.push(opaque);
        visit::visit_type_impl_trait(self, opaque);
    }

    // The lifetimes left out in `Fn(&T)` and `fn(&T)` are their own.
    fn visit_parenthesized_generic_arguments(&mut self, _: &'s syn::ParenthesizedGenericArguments) {
    }

    fn visit_type_bare_fn(&mut self, _: &'s syn::TypeBareFn) {}
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edition::rewrite::tests::rewritten_file;

    #[test]
    fn a_list_goes_with_its_plus() {
        let text = rewritten_file("fn f() -> (impl A+use<'a, T>, impl use<>+B) {}", drop_lists);
        assert_eq!(text, "fn f() -> (impl A, impl B) {}");
    }

    #[test]
    fn every_lifetime_in_scope_is_mentioned() {
        let cases = [
            (
                "fn f(a: &A, g: fn(&B)) -> impl T {}",
                "fn f(a: &A, g: fn(&B)) -> impl C<&'_ ()> + T {}",
            ),
            (
                "impl S<'_> { fn f(&self, b: B<'_>) -> impl T {} }",
                "impl S<'_> { fn f<'held1, 'held2>(&'held1 self, b: B<'held2>) -> impl C<(&'held1 (), &'held2 (), *const Self)> + T {} }",
            ),
            (
                "fn f(a: &A) -> impl T + use<> {}",
                "fn f(a: &A) -> impl T + use<> {}",
            ),
        ];
        for (before, after) in cases {
            let text = rewritten_file(before, name_lifetimes).replace(DEFINITION, "");
            assert_eq!(text.replace(BOUND, "C"), after);
        }
    }
}

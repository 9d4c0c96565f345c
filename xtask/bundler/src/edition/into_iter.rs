//! Keeping what `.into_iter()` yields: references for an array before edition 2021, and for a
//! boxed slice before 2024.
//!
//! A copy of the bundle calls a stand-in there. Each version of that is deprecated, so rustc says
//! which of them every call finds.

use std::collections::BTreeSet;

use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use itertools::Itertools;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::bundled::{Bundled, holds, subject};
use crate::emit::print::{Style, print};
use crate::model::edition::Edition::{self, E2018, E2021, E2024};
use crate::model::edition::Texts;
use crate::model::program::Program;
use crate::model::tokens::Tokens;
use crate::model::traverse::rewrite;

const STAND_IN: &str = "__into_iter";

/// What the notes of the stand-ins end with, and the method that then keeps the meaning.
const BY_REFERENCE: (&str, &str) = ("yields references", "iter");
const BY_VALUE: (&str, &str) = ("yields values", "into_vec().into_iter");

impl Bundled<'_> {
    /// The files that change for the calls which their own crates could not know of.
    pub fn keep_iteration(self) -> Result<Texts> {
        let program = self.program;
        let is_foreign = |&id: &_| program.graph[id].edition != program.edition;
        if !program.crates.keys().any(is_foreign) {
            return Ok(Texts::new());
        }
        let lent = self.lent_macros().map(|(rules, _)| rules.span());
        let text = &self.printed.text;
        let mut probe = Probe {
            program,
            lent: lent.collect(),
            has_boxes: text.contains("Box") || text.contains("into_boxed_slice"),
            editions: BTreeSet::new(),
        };
        let mut code = self.code.clone();
        code.rewrite(|tokens, krate| probe.plant(tokens, program.graph[krate].edition));
        if probe.editions.is_empty() {
            return Ok(Texts::new());
        }
        for part in &mut code.parts {
            part.add_to_modules(&quote! { use crate::__probe::*; });
        }
        let printed = &print(program, &code, Style::Minified, &[])?;
        let text = printed.text.clone() + &stand_ins(&probe.editions, program.edition).to_string();
        let said = self.findings(program.edition.max(E2021), &text, &["deprecated"])?;
        Bundled { printed, ..self }.follow_notes(said)
    }

    /// A type that no stand-in takes leaves an error in what rustc `said`, and needs no change.
    fn follow_notes(self, said: Vec<Diagnostic>) -> Result<Texts> {
        let notes = said.into_iter().filter(|it| it.message.contains(STAND_IN));
        let calls = notes.filter_map(|it| {
            let mut changes = [BY_REFERENCE, BY_VALUE].into_iter();
            let change = changes.find(|(note, _)| it.message.ends_with(note));
            Some((subject(&it)?.clone(), change.map(|(_, method)| method)))
        });
        let calls = Vec::from_iter(calls.unique_by(|(span, method)| (span.byte_start, *method)));
        let mut twice = calls.iter().duplicates_by(|(span, _)| span.byte_start);
        if let Some((place, krate)) = twice.find_map(|(span, _)| self.origin(span)) {
            let problem = format!(
                "in edition {}, no one call does what this `into_iter` does for all the types that it is given",
                self.program.edition.max(E2021)
            );
            let advice = "give the macro a reference where it now gets an array or a boxed slice";
            return Err(krate.refuse(Some(place), problem, advice).into());
        }
        let change = |(span, method): &(_, _)| self.stretch(span).zip(*method);
        self.replace(calls.iter().filter_map(change).collect())
    }
}

struct Probe<'p> {
    program: &'p Program<'p>,
    /// The rules of the macros that other crates expand.
    lent: Vec<Span>,
    has_boxes: bool,
    /// Those of the calls that were replaced.
    editions: BTreeSet<Edition>,
}

impl Probe<'_> {
    /// `input` with stand-ins. It is part of a crate of edition `home`.
    fn plant(&mut self, input: TokenStream, home: Edition) -> TokenStream {
        rewrite(input, &mut |tokens, at| {
            let is_call = tokens.is_word(at, "into_iter") && tokens.follows_dot(at);
            let call = is_call.then(|| tokens[at].span())?;
            let own = self.edition_in_doubt(call, home)?;
            self.editions.insert(own);
            let (wrap, method) = (format_ident!("__wrap{own}"), Ident::new(STAND_IN, call));
            Some((quote!(#wrap().#method), 1))
        })
    }

    fn edition_in_doubt(&self, call: Span, home: Edition) -> Option<Edition> {
        let place = self.program.sources.place(call)?;
        let own = self.program.crate_at(&place)?.edition;
        let crosses_2024 = (own < E2024) != (self.program.edition < E2024);
        let may_change = own < E2021 || (crosses_2024 && self.has_boxes);
        let is_lent = self.lent.iter().any(|&rules| holds(rules, call));
        // Going up, the lints see to all that a crate expands itself.
        let is_linted = own < E2024 && own == home && !is_lent;
        (may_change && !is_linted).then_some(own.max(E2018))
    }
}

/// The module of stand-ins for code of the `editions` in a `bundle`.
fn stand_ins(editions: &BTreeSet<Edition>, bundle: Edition) -> TokenStream {
    let modules = editions.iter().map(|&own| {
        let (name, items) = (format_ident!("edition{own}"), stand_ins_for(own, bundle));
        quote!(pub mod #name { #items } pub use self::#name::{Other as _, Pointer as _, Wrap as _};)
    });
    quote!(pub mod __probe { #(#modules)* })
}

fn stand_ins_for(own: Edition, bundle: Edition) -> TokenStream {
    let (wrap, method) = (format_ident!("__wrap{own}"), format_ident!("{STAND_IN}"));
    let version = |visibility: TokenStream, note: &str, result: TokenStream| quote!(#[deprecated = #note] #visibility fn #method<'a>(self) -> #result where Self: Sized { loop {} });
    let references = || quote!(::std::slice::Iter<'a, T>);
    let array = version(quote!(pub), BY_REFERENCE.0, references());
    let arrays = (own < E2021).then(|| quote! {
        impl<T, const N: usize> Receiver<[T; N]> { #array }
        impl<T, const N: usize> Receiver<Box<[T; N]>> { #array }
        impl<T, const N: usize, P: ::std::ops::Deref<Target = [T; N]>> Pointer<T> for &Receiver<P> {}
    });
    let boxed = match (own < E2024, bundle < E2024) {
        (false, _) => version(quote!(pub), BY_VALUE.0, quote!(::std::vec::IntoIter<T>)),
        (true, false) => array,
        (true, true) => version(quote!(pub), "is kept", references()),
    };
    let pointer = version(quote!(), BY_REFERENCE.0, references());
    let other = version(quote!(), "is kept", quote!(T::IntoIter));
    // Inherent methods are found first, then those by value, then those by reference.
    quote! {
        pub struct Receiver<T>(T);
        pub trait Wrap: Sized { fn #wrap(self) -> Receiver<Self> { loop {} } }
        impl<T> Wrap for T {}
        #arrays
        impl<T> Receiver<Box<[T]>> { #boxed }
        pub trait Other<T: IntoIterator> { #other }
        impl<T: IntoIterator> Other<T> for Receiver<T> {}
        pub trait Pointer<T> { #pointer }
    }
}

//! Whether a macro's expansion means the same when it is written out.

use std::collections::BTreeSet;

use itertools::Itertools;
use proc_macro2::TokenStream;
use syn::visit::{self, Visit};

use crate::model::program::{Expansion, ItemId, Kind, Program};
use crate::model::resolution::Resolution;
use crate::model::tokens::{Tokens, name, walk};

/// What stands in the way of replacing `call` by its `expansion`.
pub fn obstacle(program: &Program, call: &syn::ItemMacro, expansion: &Expansion) -> Option<String> {
    let definitions = expansion
        .macros
        .iter()
        .filter_map(Resolution::item)
        .unique();
    let rules = match definitions
        .at_most_one()
        .map(|id| id.map(|id| &program[id].kind))
    {
        Ok(Some(Kind::MacroRules(rules))) => rules,
        Ok(_) => return Some("it is built into the compiler".into()),
        Err(_) => return Some("which macro it calls depends on the target".into()),
    };
    let mut variables = Variables::default();
    variables.visit_all(program, &expansion.items);
    // The compiler keeps a macro's variables apart from its caller's; plain text cannot.
    let (inside, outside) = (words(&rules.syntax.mac.tokens), words(&call.mac.tokens));
    let clash = inside
        .intersection(&outside)
        .find(|word| variables.0.contains(*word))?;
    Some(format!(
        "the macro and its arguments both have a variable called `{clash}`"
    ))
}

fn words(tokens: &TokenStream) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    walk(tokens.clone(), &mut |tokens, at| {
        let is_variable = !tokens.follows(at, "$") && !tokens.follows_dot(at);
        words.extend(tokens.ident(at).filter(|_| is_variable).map(name));
    });
    words
}

/// The names of local variables and labels.
#[derive(Default)]
struct Variables(BTreeSet<String>);

impl Variables {
    fn visit_all(&mut self, program: &Program, items: &[ItemId]) {
        for &id in items {
            match &program[id].kind {
                Kind::Plain(item) => self.visit_item(item),
                Kind::Module(_, module) => self.visit_all(program, &program[*module].items),
                Kind::Call(_, Some(inner)) | Kind::Inlined(inner) => {
                    self.visit_all(program, &inner.items);
                }
                _ => {}
            }
        }
    }
}

impl Visit<'_> for Variables {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        let name = name(&pattern.ident);
        // `None` parses as a variable too.
        if !name.starts_with(char::is_uppercase) {
            self.0.insert(name);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_label(&mut self, label: &syn::Label) {
        self.0.insert(name(&label.name.ident));
    }
}

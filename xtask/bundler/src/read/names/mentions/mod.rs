//! Every name that a piece of code may refer to.
//!
//! Code is read from its [`syntax`] tree. Macro rules and arguments have none, so there it takes
//! guesses from [`tokens`], which err towards too many names.

mod syntax;
mod tokens;

use std::collections::{HashMap, HashSet};

use proc_macro2::{Span, TokenStream};

use crate::model::path::{Path, UseLeaf};

/// How the name of a method or associated constant appears.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum MemberUse {
    /// `value.name(…)` or `Type::name`.
    Reference,
    /// `fn name` in an impl that is buried in a body or a macro.
    Definition,
}

#[derive(Clone, Default)]
pub struct Mentions {
    /// Of types and values.
    pub paths: HashSet<Path>,
    /// Of macros, attributes and derives.
    pub macros: HashSet<Path>,
    /// Where it uses those. A macro's rules do not count, since no call may lead to them.
    pub macro_uses: HashMap<Path, Span>,
    pub members: HashSet<(String, MemberUse)>,
    /// The imports inside blocks.
    pub imports: Vec<UseLeaf>,
    /// The words passed to macros, which may put them anywhere.
    pub arguments: HashSet<String>,
    /// Names in a module that only an expansion would tell, as in `$module::name`.
    pub homeless: HashSet<String>,
    /// The predicates of its `cfg` and `cfg_attr` attributes.
    pub conditions: Vec<TokenStream>,
    /// What stands in attributes, which only a macro can turn into code.
    pub attributes: Vec<TokenStream>,
    /// The arguments of its `cfg!`, `cfg_select!` and `option_env!`, which the judge answers.
    pub questions: Vec<TokenStream>,
    pub indirections: HashSet<Indirection>,
}

/// Something that takes names beyond the reach of plain lookup.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Indirection {
    /// `module::$name`.
    BuiltPath,
    /// `value.$name`.
    BuiltMember,
    /// `$name!(…)`.
    BuiltMacroCall,
    /// `use $module::…`.
    BuiltImport,
    /// A `mod` inside a body, where `super` is one step nearer.
    LocalModule,
}

impl Mentions {
    pub fn has(&self, indirection: Indirection) -> bool {
        self.indirections.contains(&indirection)
    }

    pub fn add(&mut self, other: &Self) {
        self.paths.extend(other.paths.iter().cloned());
        self.macros.extend(other.macros.clone());
        self.members.extend(other.members.iter().cloned());
        self.imports.extend_from_slice(&other.imports);
        self.arguments.extend(other.arguments.iter().cloned());
        self.homeless.extend(other.homeless.iter().cloned());
        self.conditions.extend_from_slice(&other.conditions);
        self.questions.extend_from_slice(&other.questions);
        self.indirections.extend(&other.indirections);
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use syn::parse_quote;
    use syn::visit::Visit;

    use super::*;

    fn of(item: syn::Item) -> Mentions {
        let mut mentions = Mentions::default();
        mentions.visit_item(&item);
        mentions
    }

    fn paths(mentions: &Mentions) -> String {
        mentions
            .paths
            .iter()
            .map(|path| path.segments.join("::"))
            .sorted()
            .join(" ")
    }

    #[test]
    fn a_type_is_told_from_a_field_by_its_place_and_not_its_case() {
        let mentions = of(parse_quote! {
            fn f() where node: Copy { let _ = pair { First: v.second, third }; }
        });
        assert_eq!(paths(&mentions), "Copy node pair third v");
    }

    #[test]
    fn a_pattern_may_name_a_constant() {
        let mentions = of(parse_quote!(
            fn f() {
                match 1 {
                    limit => {}
                    ref bound => {}
                }
            }
        ));
        assert_eq!(paths(&mentions), "limit");
    }

    #[test]
    fn any_word_given_to_a_macro_may_be_a_name() {
        let mentions = of(parse_quote!(
            fn f() {
                m!(node: a.b(), "{ WIDE:0N$}")
            }
        ));
        assert_eq!(paths(&mentions), "N WIDE a b node");
        assert!(
            mentions
                .members
                .contains(&("b".into(), MemberUse::Reference))
        );
    }
}

//! Stage 7: refusing live code that would not mean the same in a bundle.
//!
//! It comes after pruning, so that nothing is refused for code that the solution never uses.

use std::collections::HashSet;

use proc_macro2::{Delimiter, Span, TokenTree};

use crate::bundle::configure::BUILTINS;
use crate::bundle::program::Program;
use crate::bundle::refusal::Refusal;
use crate::bundle::relocate::{Part, Relocated};
use crate::bundle::resolve::{CrateId, Owner};
use crate::bundle::sources::Place;
use crate::bundle::stringify::stringifiers;
use crate::bundle::tokens::{Tokens, any, list, name, walk};

/// Libraries that every Rust program is linked with already.
const SYSTEM_LIBRARIES: &[&str] = &["c", "dl", "kernel32", "m", "msvcrt", "pthread", "rt"];

/// A problem, and what to do about it.
type Finding = (String, &'static str);

pub fn audit(program: &Program, code: &Relocated) -> Result<(), Refusal> {
    let (facts, stringifiers) = (Facts::of(&code.parts), stringifiers(&code.parts));
    for part in &code.parts {
        let is_own = program.graph[part.krate].owner != Owner::ThirdParty;
        let mut first = None;
        part.walk(&mut |tokens, at| {
            let finding = || {
                native_library(program, part.krate, tokens, at)
                    .or(system_bindings(program, part.krate, tokens, at))
                    .or(facts.unsettled(tokens, at))
            };
            let is_shown = is_own
                && tokens
                    .ident(at)
                    .is_some_and(|callee| stringifiers.contains(&name(callee)));
            if first.is_none() && is_shown {
                let problem = format!(
                    "`{}!` may show this as text, and a bundle has to change it",
                    tokens[at]
                );
                let advice = "give it a name with `use` or `let`, and pass that name";
                first = changed_text(program, tokens, at).map(|span| (span, (problem, advice)));
            }
            if first.is_none() {
                first = finding().map(|finding| (tokens[at].span(), finding));
            }
        });
        if let Some((span, finding)) = first {
            return Err(refusal(program, part.krate, span, finding));
        }
        edition_hazards(program, part, &facts)?;
    }
    Ok(())
}

/// What the bundle as a whole does, on which some verdicts depend.
#[derive(Default)]
struct Facts {
    own_macros: HashSet<String>,
    /// The macros that are given `_` or `const { … }`, which `expr` matches only from 2024 on.
    given_new_expressions: HashSet<String>,
    /// Whether a macro pastes an argument into a `cfg`.
    builds_cfgs: bool,
}

impl Facts {
    fn of(parts: &[Part]) -> Self {
        let mut facts = Self::default();
        for part in parts {
            part.walk(&mut |tokens, at| {
                facts
                    .own_macros
                    .extend(tokens.macro_rules(at).and(tokens.ident(at + 2)).map(name));
                facts.builds_cfgs |= cfg_arguments(tokens, at).is_some_and(|predicate| {
                    any(predicate.stream(), |tokens, at| tokens.is_punct(at, '$'))
                });
                if let Some((callee, arguments)) = tokens.macro_call(at)
                    && any(arguments.stream(), |tokens, at| {
                        tokens.is_word(at, "_")
                            && (at == 0 || tokens.follows(at, ",") || tokens.follows(at, ";"))
                            || (tokens.is_word(at, "const") && tokens.group(at + 1).is_some())
                    })
                {
                    facts.given_new_expressions.insert(name(callee));
                }
            });
        }
        facts
    }

    /// Something at `at` that only Cargo, or the crate's own place on disk, could settle.
    fn unsettled(&self, tokens: &[TokenTree], at: usize) -> Option<Finding> {
        const SPELL_IT_OUT: &str =
            "write it outside any macro, or call that macro where an item can stand";
        let has_feature = |group: &proc_macro2::Group| {
            any(group.stream(), |tokens, at| {
                tokens.is_word(at, "feature") && tokens.is_punct(at + 1, '=')
            })
        };
        let call = tokens.macro_call(at).filter(|_| !tokens.follows(at, "$"));
        let is_own = |callee| self.own_macros.contains(&name(callee));
        if let Some((callee, _)) = call.filter(|(callee, _)| !is_own(callee))
            && tokens.is_any_word(at, BUILTINS)
        {
            let advice = "give it a literal that names an existing file or variable, and include \
                items only at the level of a module";
            Some((
                format!("this `{callee}!` cannot be settled before bundling"),
                advice,
            ))
        } else if cfg_arguments(tokens, at).is_some_and(has_feature)
            || call.is_some_and(|(callee, arguments)| {
                self.builds_cfgs && is_own(callee) && has_feature(arguments)
            })
        {
            Some((
                "a macro puts this feature test together, so it cannot be settled".into(),
                SPELL_IT_OUT,
            ))
        } else if tokens.is_word(at, "mod")
            && tokens.ident(at + 1).is_some()
            && tokens.is_punct(at + 2, ';')
        {
            Some((
                "this module's file is declared inside a body or a macro".into(),
                "declare it at the level of a module",
            ))
        } else {
            None
        }
    }
}

fn cfg_arguments(tokens: &[TokenTree], at: usize) -> Option<&proc_macro2::Group> {
    let arguments = at + 1 + usize::from(tokens.is_punct(at + 1, '!'));
    tokens
        .group(arguments)
        .filter(|_| tokens.is_any_word(at, &["cfg", "cfg_attr"]))
}

/// A use at `at` of a crate such as `libc`.
fn system_bindings(
    program: &Program,
    krate: CrateId,
    tokens: &[TokenTree],
    at: usize,
) -> Option<Finding> {
    let used = name(
        tokens
            .ident(at)
            .filter(|_| tokens.is_operator(at + 1, "::"))?,
    );
    let used = &program.graph[*program.graph[krate].externs.get(&used)?];
    let problem = format!("this calls the system's C library through `{}`", used.name);
    let advice = "declare the function in an `extern` block, or do without it (`rand` needs it only to seed itself)";
    used.is_system_bindings().then_some((problem, advice))
}

/// A `#[link]` at `at`, or an `extern` block of a crate that is built against a C library.
fn native_library(
    program: &Program,
    krate: CrateId,
    tokens: &[TokenTree],
    at: usize,
) -> Option<Finding> {
    let is_foreign = |library: &String| !SYSTEM_LIBRARIES.contains(&library.as_str());
    let body = at + 1 + usize::from(tokens.string(at + 1).is_some());
    let library =
        if tokens.is_word(at, "extern") && tokens.group_in(body, Delimiter::Brace).is_some() {
            let crates = program
                .graph
                .ids()
                .filter(|&other| program.graph.reaches(krate, other));
            let linked = crates.flat_map(|other| program.graph[other].invocation.values("-l"));
            linked
                .filter_map(|flag| flag.rsplit('=').next().map(String::from))
                .find(is_foreign)?
        } else {
            let meta = list(tokens.attribute(at)?.1.stream());
            let fields = list(meta.group(1).filter(|_| meta.is_word(0, "link"))?.stream());
            let key = (0..fields.len()).find(|&at| fields.is_word(at, "name"))?;
            fields.string(key + 2).filter(is_foreign)?
        };
    let problem = format!("this needs the C library `{library}`, which a judge does not link");
    Some((problem, "use a pure Rust replacement"))
}

fn edition_hazards(program: &Program, part: &Part, facts: &Facts) -> Result<(), Refusal> {
    let has_new_expressions = !facts.given_new_expressions.is_disjoint(&facts.own_macros);
    let hazards = &program.crates[&part.krate].build.migration.hazards;
    let mut hazards = hazards
        .iter()
        .filter(|hazard| has_new_expressions || !hazard.is_expr_fragment)
        .peekable();
    if hazards.peek().is_none() {
        return Ok(());
    }
    let mut places = HashSet::new();
    part.walk(&mut |tokens, at| places.extend(program.sources.place(tokens[at].span())));
    let is_live = |place: &Place| {
        let is_same_file =
            |other: &Place| other.file.canonicalize().ok() == place.file.canonicalize().ok();
        places
            .iter()
            .any(|other| other.line == place.line && is_same_file(other))
    };
    hazards
        .find(|hazard| is_live(&hazard.refusal.place))
        .map_or(Ok(()), |hazard| Err(hazard.refusal.clone()))
}

/// The first token among the arguments of a call at `at` that is no longer what was written.
fn changed_text(program: &Program, tokens: &[TokenTree], at: usize) -> Option<Span> {
    let (callee, arguments) = tokens.macro_call(at)?;
    let mut first = None;
    walk(arguments.stream(), &mut |tokens, at| {
        let (token, span) = (&tokens[at], tokens[at].span());
        let Some(source) = program
            .sources
            .of(span)
            .filter(|_| tokens.group(at).is_none())
        else {
            return;
        };
        let written = &source.text[span.byte_range()];
        let is_lengthened = tokens.is_word(at, "crate")
            && tokens
                .get(at + 1)
                .is_some_and(|next| program.sources.of(next.span()).is_none());
        // A macro passes its `$crate` on to helpers far more often than it shows it.
        let is_exempt = written.starts_with('/') || (written == "$" && callee != "stringify");
        if !is_exempt && (is_lengthened || written != token.to_string()) {
            first = first.or(Some(span));
        }
    });
    first
}

fn refusal(program: &Program, krate: CrateId, span: Span, (problem, advice): Finding) -> Refusal {
    let krate = &program.graph[krate];
    Refusal {
        krate: krate.name.clone(),
        place: program.sources.place(span).unwrap_or_else(|| krate.start()),
        problem,
        advice: advice.into(),
    }
}

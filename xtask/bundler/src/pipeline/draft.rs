//! An attempt, built: the program is read, pruned, moved into one crate and printed.

use std::cell::OnceCell;
use std::rc::Rc;

use anyhow::Result;
use itertools::Itertools;
use quote::quote;

use super::attempt::{Attempt, Shrinking};
use super::job::Job;
use crate::check::audit;
use crate::check::generate::Settings;
use crate::check::reference::Reference;
use crate::edition::{self, Bundled, Functions};
use crate::emit::print::{Printed, Style, print};
use crate::emit::relocate::{self, Node, Relocated};
use crate::model::program::Program;
use crate::prune::{Kept, Live, Pruner};

pub struct Draft<'j> {
    pub job: &'j Job<'j>,
    pub attempt: Attempt,
    /// The first attempt's, which has no rewrites.
    pub unedited: &'j Program<'j>,
    pub basis: Rc<Basis<'j>>,
    pub code: Rc<Code>,
    pub printed: Printed,
    /// Those that its objection is about, once a remedy has asked.
    pub(super) functions: OnceCell<Functions>,
}

/// A program, and what rustc tells of it.
pub struct Basis<'j> {
    pub program: &'j Program<'j>,
    /// The builds that a bundle has to match, or why there are none.
    pub references: Result<Vec<Reference<'j>>>,
    pub pruner: Pruner<'j, 'j>,
}

/// What stays of a program, as one crate.
pub struct Code {
    pub live: Live,
    relocated: Relocated,
}

impl<'j> Draft<'j> {
    /// That of the smallest attempt at `program`, which has no rewrites.
    pub fn first(job: &'j Job<'j>, program: &'j Program<'j>) -> Result<Self> {
        let shrinking = match job.options.minify {
            true => Shrinking::Minified,
            false => Shrinking::Readable,
        };
        let attempt = Attempt::smallest(program.edition, shrinking);
        let basis = Basis::new(job, program, shrinking)?;
        Self::new(job, attempt, program, basis, None)
    }

    /// That of another `attempt`. It repeats only the stages that the change reaches.
    pub fn next(&self, attempt: Attempt) -> Result<Self> {
        let (job, old, shrinking) = (self.job, &self.attempt, attempt.shrinking);
        let takes = |step| (old.shrinking >= step) != (shrinking >= step);
        let basis = if attempt.edition != old.edition
            || attempt.rewrites != old.rewrites
            || takes(Shrinking::Narrowed)
        {
            Basis::new(job, job.read(Some(&attempt))?, shrinking)?
        } else if takes(Shrinking::Emptied) {
            Basis::new(job, self.basis.program, shrinking)?
        } else {
            self.basis.clone()
        };
        let is_same_code = Rc::ptr_eq(&basis, &self.basis) && attempt.kept == old.kept;
        let code = is_same_code.then(|| self.code.clone());
        Self::new(job, attempt, self.unedited, basis, code)
    }

    fn new(
        job: &'j Job<'j>,
        mut attempt: Attempt,
        unedited: &'j Program<'j>,
        basis: Rc<Basis<'j>>,
        code: Option<Rc<Code>>,
    ) -> Result<Self> {
        if basis.references.is_err() {
            attempt.kept = Kept::by_name();
        }
        let code = code.map_or_else(|| Code::new(&basis, &attempt.kept), Ok)?;
        let (options, edition) = (job.options, attempt.edition);
        let made_by = format!("Made by `{}` for edition {edition}.", options.command);
        let mut header = vec![options.title.clone(), made_by];
        header.extend((!options.compare).then(|| "Not compared with Cargo's build.".into()));
        let style = match attempt.shrinking {
            Shrinking::Readable => Style::Readable,
            _ => Style::Minified,
        };
        Ok(Self {
            printed: print(basis.program, &code.relocated, style, &header)?,
            functions: OnceCell::new(),
            job,
            attempt,
            unedited,
            basis,
            code,
        })
    }

    pub fn bundled(&self) -> Bundled<'_> {
        Bundled {
            options: self.job.options,
            program: self.basis.program,
            live: &self.code.live,
            code: &self.code.relocated,
            printed: &self.printed,
        }
    }
}

impl<'j> Basis<'j> {
    fn new(job: &Job<'j>, program: &'j Program<'j>, shrinking: Shrinking) -> Result<Rc<Self>> {
        let may_empty = shrinking >= Shrinking::Emptied;
        let build = || {
            anyhow::ensure!(job.options.compare, "no comparison was asked for");
            let mut settings = Settings::release(job.options);
            let mut builds = vec![Reference::build(program, settings)?];
            // An emptied function must not be one that a judge without `-O` calls.
            if may_empty {
                settings.has_debug_assertions = true;
                builds.push(Reference::build(program, settings)?);
            }
            Ok(builds)
        };
        let references = build();
        let builds = references.iter().flatten();
        let instances = builds.clone().flat_map(Reference::instances).collect_vec();
        let cfgs = builds.map(|build| build.cfgs(program)).try_collect()?;
        let pruner = Pruner::new(program, &instances, cfgs, may_empty && references.is_ok());
        Ok(Rc::new(Self {
            program,
            references,
            pruner,
        }))
    }
}

impl Code {
    fn new(basis: &Basis, kept: &Kept) -> Result<Rc<Self>> {
        let (program, live) = (basis.program, basis.pruner.find_live(kept)?);
        let mut relocated = relocate::relocate(program, &live)?;
        audit::audit(program, &relocated)?;
        if let Some(dead_end) = live.dead_end(program.edition) {
            relocated.rewrite(|tokens, _| live.with_empty_bodies(tokens));
            relocated.add_to_root(Node::Code(dead_end));
        }
        edition::respell(program, &mut relocated);
        if let Some(processors) = &program.platforms.only_processors {
            relocated.add_to_root(Node::Code(quote! {
                #[cfg(not(any(#(target_arch = #processors),*)))]
                compile_error!("this needs an x86-64 judge");
            }));
        }
        Ok(Rc::new(Self { live, relocated }))
    }
}

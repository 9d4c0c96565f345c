//! An attempt, built: the program is read, pruned, moved into one crate and printed.

use std::cell::OnceCell;
use std::rc::Rc;

use anyhow::Result;
use itertools::Itertools;
use quote::quote;

use super::attempt::Attempt;
use super::job::Job;
use crate::check::audit;
use crate::check::reference::Reference;
use crate::edition::{self, Bundled, Functions};
use crate::emit::print::{Printed, Style, print};
use crate::emit::relocate::{self, Node, Relocated};
use crate::model::program::Program;
use crate::prune::{Kept, Live, Pruner};

pub struct Draft<'j> {
    pub job: &'j Job<'j>,
    pub attempt: Attempt,
    pub basis: Rc<Basis<'j>>,
    pub code: Rc<Code>,
    pub printed: Printed,
    /// Those that its objection is about, once a remedy has asked.
    pub functions: OnceCell<Functions>,
}

/// A program, and what rustc tells of it.
pub struct Basis<'j> {
    pub program: &'j Program<'j>,
    /// The builds that a bundle has to match, or why there are none.
    pub references: Result<Vec<&'j Reference<'j>>, &'j str>,
    pub pruner: Pruner<'j, 'j>,
}

/// What stays of a program, as one crate.
pub struct Code {
    pub live: Live,
    relocated: Relocated,
}

impl<'j> Draft<'j> {
    /// Each stage gets only its own part of `attempt`. It is taken from the `last` draft if that
    /// part is the same there, and so are the stages before it.
    pub fn new(job: &'j Job<'j>, mut attempt: Attempt, last: Option<&Self>) -> Result<Self> {
        let Attempt {
            reading,
            may_empty,
            kept,
            is_minified,
            rewrites,
        } = &mut attempt;

        let last = last.filter(|it| it.attempt.reading == *reading);
        let program = last.map_or_else(|| job.read(reading), |it| Ok(it.basis.program))?;
        reading.edition = Some(program.edition);

        let last = last.filter(|it| it.attempt.may_empty == *may_empty);
        let basis = last.map_or_else(
            || Basis::new(job, program, *may_empty),
            |it| Ok(it.basis.clone()),
        )?;
        if basis.references.is_err() {
            *kept = Kept::by_name();
        } else if last.is_none() {
            // What was kept belongs to one program, and less code needs less.
            *kept = Kept::default();
        }

        let last = last.filter(|it| it.attempt.kept == *kept);
        let code = last.map_or_else(|| Code::new(&basis, kept), |it| Ok(it.code.clone()))?;

        let style = match *is_minified || job.options.minify {
            true => Style::Minified,
            false => Style::Readable,
        };
        let header = job.header(program.edition);
        let (printed, rewrites) = (
            print(program, &code.relocated, style, &header)?,
            rewrites.clone(),
        );
        let mut draft = Self {
            job,
            attempt,
            basis,
            code,
            printed,
            functions: OnceCell::new(),
        };
        draft.printed = rewrites.apply(draft.bundled())?;
        Ok(draft)
    }

    pub fn bundled(&self) -> Bundled<'_> {
        Bundled {
            options: self.job.options,
            program: self.basis.program,
            code: &self.code.relocated,
            printed: &self.printed,
        }
    }
}

impl<'j> Basis<'j> {
    fn new(job: &'j Job<'j>, program: &'j Program<'j>, may_empty: bool) -> Result<Rc<Self>> {
        // An emptied function must not be one that a judge without `-O` calls.
        let assertions = &[false, true][..=usize::from(may_empty)];
        let references = assertions.iter().map(|&it| job.reference(program, it));
        let references: Result<Vec<_>, _> = references.collect();
        let builds = references.iter().flatten();
        let instances = builds.clone().flat_map(|it| it.instances()).collect_vec();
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

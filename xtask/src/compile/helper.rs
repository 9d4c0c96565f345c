//! A helper that is ready to be called.

use anyhow::{Result, bail, ensure};
use runner::{Call, Limits};

use super::{Executable, Profile};
use crate::problem::{Helper, Origin, Problem};
use crate::show;
use crate::workspace::Workspace;

pub struct Built {
    pub helper: Helper,
    pub limits: Limits,
    executable: Option<Executable>,
}

impl Built {
    /// Builds `helper` if it is Cargo's. It gets looser limits than the problem's `limits`.
    pub fn new(
        workspace: &Workspace,
        helper: &Helper,
        profile: Profile,
        limits: Limits,
    ) -> Result<Self> {
        let limits = limits.loosened();
        let executable = match &helper.origin {
            Origin::Cargo(target) => Some(super::build(workspace, target, profile, limits.stack)?),
            _ => None,
        };
        Ok(Self {
            helper: helper.clone(),
            limits,
            executable,
        })
    }

    /// The same for a helper that `problem` cannot do without, or else where to write it.
    pub fn required(
        workspace: &Workspace,
        problem: &Problem,
        helper: &Helper,
        profile: Profile,
    ) -> Result<Self> {
        let (owner, role, file) = (&problem.name, helper.role, show::path(&helper.source));
        ensure!(
            !helper.is_missing(),
            "{owner} has no {role}; write one in {file}"
        );
        Self::new(workspace, helper, profile, problem.limits)
    }

    /// Its command line up to [`Helper::args`].
    pub fn start(&self) -> Result<Call> {
        let (role, source) = (self.helper.role, &self.helper.source);
        let call = match (&self.executable, &self.helper.origin) {
            (Some(executable), _) => Call::new(&**executable),
            (_, Origin::Ready(call)) => call.clone(),
            _ => bail!(
                "the {role} cannot start: there is no {}",
                show::path(source)
            ),
        };
        Ok(call.in_folder(&self.helper.folder).unmeasured())
    }

    /// Its whole command line.
    pub fn call(&self) -> Result<Call> {
        Ok(self.start()?.args(&self.helper.args))
    }
}

//! A helper that is ready to be called.

use anyhow::{Result, bail};
use runner::{Call, Limits};

use super::{Executable, Profile};
use crate::problem::{Helper, Origin};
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

    /// Its command line up to [`Helper::args`].
    pub fn start(&self) -> Result<Call> {
        let Helper {
            role,
            source,
            folder,
            ..
        } = &self.helper;
        let call = match (&self.executable, &self.helper.origin) {
            (Some(executable), _) => Call::new(&**executable),
            (_, Origin::Ready(call)) => call.clone(),
            _ => bail!(
                "the {role} cannot start: there is no {}",
                show::path(source)
            ),
        };
        Ok(call.in_folder(folder).unmeasured())
    }

    /// Its whole command line.
    pub fn call(&self) -> Result<Call> {
        Ok(self.start()?.args(&self.helper.args))
    }
}

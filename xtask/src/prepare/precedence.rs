//! How the user's commands tell a preparation in the background to step aside.

use std::env;
use std::fs::{self, File, TryLockError};
use std::process::Command;

use crate::workspace::Workspace;

/// Set for the commands that are part of a preparation.
const WAIVED: &str = "XTASK_IS_PREPARING";

/// While one lives, nothing is built in the background.
pub struct Precedence {
    _lock: Option<File>,
}

impl Precedence {
    /// Where files cannot be locked, the user may have to wait for Cargo's own lock.
    pub fn take(workspace: &Workspace) -> Self {
        let file = open(workspace).filter(|_| env::var_os(WAIVED).is_none());
        Self {
            _lock: file.filter(|file| file.lock_shared().is_ok()),
        }
    }

    pub(super) fn is_taken(workspace: &Workspace) -> bool {
        open(workspace).is_some_and(|it| matches!(it.try_lock(), Err(TryLockError::WouldBlock)))
    }

    pub(super) fn waive(xtask: &mut Command) {
        xtask.env(WAIVED, "1");
    }
}

fn open(workspace: &Workspace) -> Option<File> {
    let folder = workspace.own_folder();
    fs::create_dir_all(&folder).ok()?;
    File::create(folder.join("precedence.lock")).ok()
}

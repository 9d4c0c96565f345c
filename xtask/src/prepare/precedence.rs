//! How the user's commands tell a preparation in the background to step aside.

use std::fs::{File, TryLockError};

use crate::workspace::Workspace;

/// While one lives, nothing is built in the background.
pub struct Precedence {
    _lock: Option<File>,
}

impl Precedence {
    /// Where files cannot be locked, the user may have to wait for Cargo's own lock.
    pub fn take(workspace: &Workspace) -> Self {
        Self {
            _lock: open(workspace).filter(|file| file.lock_shared().is_ok()),
        }
    }

    pub(super) fn is_taken(workspace: &Workspace) -> bool {
        open(workspace).is_some_and(|it| matches!(it.try_lock(), Err(TryLockError::WouldBlock)))
    }
}

fn open(workspace: &Workspace) -> Option<File> {
    File::create(workspace.own_folder().ok()?.join("precedence.lock")).ok()
}

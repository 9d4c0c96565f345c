//! macOS and the other Unixes, where a child that leaves its process group is out of reach.

use libc::pid_t;

use crate::Usage;

/// Bytes in a unit of `ru_maxrss`, where that is known to be the program's own peak.
pub const MAX_RSS_UNIT: Option<u64> = if cfg!(target_os = "macos") {
    Some(1)
} else {
    None
};

pub fn adopt_orphans() {}

pub fn die_with_parent() {}

pub fn wait(_pid: pid_t, _time: std::time::Duration) -> Option<()> {
    None
}

pub fn descendants() -> impl Iterator<Item = pid_t> {
    std::iter::empty()
}

/// CPU time is known only at the end here, so it is the clock that stops an endless loop.
pub fn usage(leader: pid_t, _partner: Option<pid_t>) -> Usage {
    Usage {
        memory: resident_bytes(leader),
        ..Usage::default()
    }
}

#[cfg(target_os = "macos")]
fn resident_bytes(pid: pid_t) -> Option<u64> {
    let size = size_of::<libc::proc_taskinfo>() as libc::c_int;
    // SAFETY: all zeros is a valid `proc_taskinfo`, and the pointer and size are its own.
    unsafe {
        let mut info: libc::proc_taskinfo = std::mem::zeroed();
        let buffer = (&raw mut info).cast();
        let filled = libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, buffer, size);
        (filled == size).then_some(info.pti_resident_size)
    }
}

#[cfg(not(target_os = "macos"))]
fn resident_bytes(_pid: pid_t) -> Option<u64> {
    None
}

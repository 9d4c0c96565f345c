//! What Linux adds to Unix: adopting orphans, and a view of running processes in `/proc`.

use std::fs;
use std::time::Duration;

use itertools::Itertools;
use libc::pid_t;

use crate::Usage;

/// Bytes in a unit of `ru_maxrss`.
pub const MAX_RSS_UNIT: Option<u64> = Some(1024);

/// Keeps even a child that leaves its process group among our descendants.
pub fn adopt_orphans() {
    // SAFETY: this option takes a flag and touches no memory.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
}

pub fn die_with_parent() {
    // SAFETY: this option takes a signal number and touches no memory.
    unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong) };
}

pub fn wait(pid: pid_t, time: Duration) -> Option<()> {
    // SAFETY: the calls touch only `watched`, and the descriptor is used by nothing else.
    unsafe {
        let fd = libc::syscall(libc::SYS_pidfd_open, pid, 0) as libc::c_int;
        let mut watched = libc::pollfd {
            fd,
            events: libc::POLLIN,
            revents: 0,
        };
        (fd >= 0).then(|| {
            libc::poll(&mut watched, 1, time.as_millis() as libc::c_int);
            libc::close(fd);
        })
    }
}

pub fn descendants() -> impl Iterator<Item = pid_t> {
    family(None).into_iter().map(|process| process.pid)
}

/// The main stack is left out of the memory. It has a limit of its own, and an endless recursion
/// should reach that one, which names the cause.
pub fn usage(_leader: pid_t, partner: Option<pid_t>) -> Usage {
    // SAFETY: the call touches no memory.
    let setting = |name| unsafe { libc::sysconf(name) } as u64;
    let family = family(partner);
    let ticks: u64 = family.iter().map(|process| process.ticks).sum();
    let largest = family.iter().max_by_key(|process| process.pages);
    Usage {
        cpu: Duration::from_millis(ticks * 1000 / setting(libc::_SC_CLK_TCK)),
        memory: largest.map(|process| {
            let resident = process.pages * setting(libc::_SC_PAGESIZE);
            resident.saturating_sub(stack_bytes(process.pid).unwrap_or(0))
        }),
        ..Usage::default()
    }
}

fn stack_bytes(pid: pid_t) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    let size = status
        .lines()
        .find_map(|line| line.strip_prefix("VmStk:"))?;
    Some(size.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

struct Process {
    pid: pid_t,
    parent: pid_t,
    /// CPU time, with that of the children it has waited for.
    ticks: u64,
    /// Resident memory.
    pages: u64,
}

impl Process {
    fn read(pid: pid_t) -> Option<Self> {
        let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        // The second field is a name in brackets, which may hold anything.
        let fields = stat.rsplit_once(") ")?.1.split(' ').collect_vec();
        // Numbered as in proc(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            pid,
            parent: field(4)? as pid_t,
            ticks: (14..=17).map(field).sum::<Option<u64>>()?,
            pages: field(24)?,
        })
    }
}

/// Every descendant of this process, but for `stranger` and its own.
fn family(stranger: Option<pid_t>) -> Vec<Process> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let mut children = entries
        .filter_map(|entry| Process::read(entry.file_name().to_str()?.parse().ok()?))
        .filter(|process| Some(process.pid) != stranger)
        .into_group_map_by(|process| process.parent);
    let mut family = Vec::new();
    let mut parents = vec![std::process::id() as pid_t];
    while let Some(parent) = parents.pop() {
        for child in children.remove(&parent).unwrap_or_default() {
            parents.push(child.pid);
            family.push(child);
        }
    }
    family
}

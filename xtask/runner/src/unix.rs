//! A program and its children on Unix: a process group, measured by `wait4`.

#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "bsd.rs")]
mod system;

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{io, mem, thread};

use libc::{c_int, pid_t};

use super::Usage;

/// Takes a process out of the group that the terminal sends Ctrl-C to.
pub fn shield_from_ctrl_c(command: &mut Command) {
    command.process_group(0);
}

/// Makes this process, and those that it starts, give way to all others.
pub fn lower_priority() {
    // SAFETY: the call touches no memory.
    unsafe { libc::setpriority(libc::PRIO_PROCESS, 0, 19) };
}

/// The most bytes that a program's main stack can be given as it starts.
pub fn stack_ceiling() -> u64 {
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: the pointer is to a live value.
    unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut limit) };
    limit.rlim_max as _
}

/// Gives the programs that this process starts a main stack of `bytes`, as far as the system allows.
pub fn hand_down_stack(bytes: u64) {
    let largest = stack_ceiling();
    set_limit(libc::RLIMIT_STACK as _, bytes.min(largest), largest);
}

fn set_limit(resource: c_int, soft: u64, hard: u64) {
    let limit = libc::rlimit {
        rlim_cur: soft as libc::rlim_t,
        rlim_max: hard as libc::rlim_t,
    };
    // SAFETY: the pointer is to a live value.
    unsafe { libc::setrlimit(resource as _, &limit) };
}

/// A running program with all that it starts.
pub struct Family {
    leader: pid_t,
}

impl Family {
    pub fn start(command: &mut Command, stack: u64, is_measured: bool) -> io::Result<Self> {
        system::adopt_orphans();
        set_limit(libc::RLIMIT_CORE as _, 0, 0);
        hand_down_stack(stack);
        if is_measured {
            let prepare = || {
                system::die_with_parent();
                Ok(())
            };
            // Having a hook also makes this a true `fork`. With `vfork`, Linux would count all of
            // our memory towards the program's peak; a fork carries over less than any program needs.
            // SAFETY: the hook only makes a system call, without allocating or locking.
            unsafe { command.pre_exec(prepare) };
        }
        let leader = command.process_group(0).spawn()?.id() as pid_t;
        Ok(Self { leader })
    }

    /// Waits for the program to end, for at most `time`. `None` where that cannot be done.
    pub fn wait(&self, time: Duration) -> Option<()> {
        system::wait(self.leader, time)
    }

    /// Leaves the program unreaped, so that its id cannot pass to a stranger before `end`.
    pub fn has_ended(&mut self) -> bool {
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: all zeros is a valid `siginfo_t`, and the pointer is to it.
        unsafe {
            let mut info: libc::siginfo_t = mem::zeroed();
            libc::waitid(libc::P_PID, self.leader as libc::id_t, &mut info, options) != 0
                || info.si_signo != 0
        }
    }

    /// What is in use so far, as far as the platform tells before the end.
    pub fn usage(&self, partner: Option<&Self>) -> Usage {
        system::usage(self.leader, partner.map(|partner| partner.leader))
    }

    /// Kills whatever still runs in its group.
    pub fn end(self) -> io::Result<(ExitStatus, Usage)> {
        kill(-self.leader);
        kill(self.leader);
        let mut usage = Usage::default();
        let status = reap(self.leader, 0, &mut usage)?.expect("a blocking wait has a status");
        Ok((status, usage))
    }
}

/// Ends every child that is left after [`Family::end`], and adds what they used to `usage`.
pub fn end_strays(usage: &mut Usage) {
    // This fails once no child is left.
    while let Ok(stray) = reap(-1, libc::WNOHANG, usage) {
        if stray.is_none() {
            if system::descendants().filter(|&pid| kill(pid)).count() == 0 {
                break;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}

/// Kills a process, or the group `-pid`, and tells whether there was one.
fn kill(pid: pid_t) -> bool {
    // SAFETY: the call touches no memory.
    unsafe { libc::kill(pid, libc::SIGKILL) == 0 }
}

/// Collects an ended child and adds what it used to `total`.
fn reap(pid: pid_t, options: c_int, total: &mut Usage) -> io::Result<Option<ExitStatus>> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`.
    let mut used: libc::rusage = unsafe { mem::zeroed() };
    // SAFETY: both pointers are to live values.
    match unsafe { libc::wait4(pid, &mut status, options, &mut used) } {
        -1 => Err(io::Error::last_os_error()),
        0 => Ok(None),
        _ => {
            for time in [used.ru_utime, used.ru_stime] {
                total.cpu += Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
            }
            let peak = system::MAX_RSS_UNIT.map(|unit| used.ru_maxrss as u64 * unit);
            total.memory = total.memory.max(peak);
            Ok(Some(ExitStatus::from_raw(status)))
        }
    }
}

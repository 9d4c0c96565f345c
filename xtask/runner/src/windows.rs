//! A program and its children on Windows: a job object.

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JobObjectBasicAccountingInformation, QueryInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, GetCurrentProcess, IDLE_PRIORITY_CLASS, SetPriorityClass,
};

use super::Usage;

/// Takes a process out of the group that the console sends Ctrl-C to.
pub fn shield_from_ctrl_c(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

/// The stack is set when a program is linked.
pub fn hand_down_stack(_bytes: u64) {}

/// No child leaves its job.
pub fn end_strays(_usage: &mut Usage) {}

/// Makes this process, and those that it starts, give way to all others.
pub fn lower_priority() {
    // SAFETY: the handle of the current process is always valid.
    unsafe { SetPriorityClass(GetCurrentProcess(), IDLE_PRIORITY_CLASS) };
}

/// A running program with all that it starts.
pub struct Family {
    leader: Child,
    job: OwnedHandle,
}

impl Family {
    pub fn start(command: &mut Command, _stack: u64, _is_measured: bool) -> io::Result<Self> {
        // SAFETY: both arguments may be null.
        let job = unsafe { CreateJobObjectW(ptr::null(), ptr::null()) };
        if job.is_null() {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the handle is open, and nothing else owns it.
        let job = unsafe { OwnedHandle::from_raw_handle(job) };
        let leader = command.spawn()?;
        // This fails for a program that has already ended, which needs no watching.
        // SAFETY: both handles are open.
        unsafe { AssignProcessToJobObject(job.as_raw_handle(), leader.as_raw_handle()) };
        Ok(Self { leader, job })
    }

    pub fn wait(&self, _time: Duration) -> Option<()> {
        None
    }

    pub fn has_ended(&mut self) -> bool {
        !matches!(self.leader.try_wait(), Ok(None))
    }

    /// The time of the whole job, and the memory of the program itself.
    pub fn usage(&self, _partner: Option<&Self>) -> Usage {
        let (job, process) = (self.job.as_raw_handle(), self.leader.as_raw_handle());
        let mut times = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (kind, size) = (
            JobObjectBasicAccountingInformation,
            size_of_val(&times) as u32,
        );
        // SAFETY: the handle is open, and the pointer, kind and size are those of `times`.
        unsafe {
            QueryInformationJobObject(job, kind, (&raw mut times).cast(), size, ptr::null_mut())
        };
        let ticks = times.TotalUserTime + times.TotalKernelTime;

        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        // SAFETY: the handle is open, and the pointer and size are those of `counters`.
        let is_known = unsafe { GetProcessMemoryInfo(process, &mut counters, size) } != 0;
        Usage {
            cpu: Duration::from_nanos(100 * ticks.unsigned_abs()),
            memory: is_known.then_some(counters.PeakWorkingSetSize as u64),
            ..Usage::default()
        }
    }

    /// Kills whatever still runs.
    pub fn end(mut self) -> io::Result<(ExitStatus, Usage)> {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        self.leader.kill()?;
        Ok((self.leader.wait()?, self.usage(None)))
    }
}

//! What a run used, beside its limits.

use std::time::Duration;

use runner::{Limits, MB, Usage};

/// `12 / 1000 ms`, in a column of fixed width.
pub fn time(cpu: Duration, limits: Limits) -> String {
    // Rounded up, so that a time over the limit never reads as the limit itself.
    let used = cpu.as_micros().div_ceil(1000);
    format!("{used:>5} / {} ms", limits.cpu.as_millis())
}

/// `2.1 / 128 MB`, in a column of fixed width.
pub fn memory(bytes: Option<u64>, limits: Limits) -> String {
    match bytes {
        Some(bytes) => format!(
            "{:>6.1} / {} MB",
            bytes as f64 / MB as f64,
            limits.memory / MB
        ),
        None => "memory cannot be measured on this platform".into(),
    }
}

/// A remark on a run that spent most of its time waiting, as a judge may count that too.
pub fn clock(Usage { cpu, clock, .. }: Usage) -> Option<String> {
    let is_well_above = clock > 2 * cpu && clock > cpu + Duration::from_millis(500);
    is_well_above.then(|| format!("  ({} ms on the clock)", clock.as_millis()))
}

//! Signs of life during a wait.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error, drawn only on a terminal and wiped when dropped.
pub fn progress(label: &str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} [{bar:30}] {pos}/{len}");
    ProgressBar::new(steps)
        .with_style(style.expect("the template is valid").progress_chars("=> "))
        .with_message(label.to_owned())
        .with_finish(ProgressFinish::AndClear)
}

/// Shows `message` in a terminal for as long as the result lives.
pub fn spinner(message: String) -> ProgressBar {
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner.with_message(message)
}

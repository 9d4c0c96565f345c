//! The table that follows a route in the terminal.

use std::io::{self, Write};

use itertools::Itertools;

use crate::local::picture::Scene;

/// A table of the gauges at the start, at each item taken and at the goal.
pub fn write(out: &mut dyn Write, scene: &Scene) -> io::Result<()> {
    if scene.gauges.is_empty() {
        return Ok(());
    }
    let mut header = [scene.step_name, "at", "row", "column"]
        .map(String::from)
        .to_vec();
    header.extend(scene.gauges.iter().map(|gauge| gauge.name.into()));
    let pickups = scene
        .pickups()
        .into_iter()
        .map(|step| (step, scene.items.name));
    let stops = [(0, "start")]
        .into_iter()
        .chain(pickups)
        .chain([(scene.route.len() - 1, scene.goal_name)]);
    let mut table = vec![header];
    for (step, name) in stops {
        let [_, row, column] = scene.route[step];
        let mut line = vec![
            step.to_string(),
            name.into(),
            (row + 1).to_string(),
            (column + 1).to_string(),
        ];
        line.extend(
            scene
                .gauges
                .iter()
                .map(|gauge| gauge.values[step].to_string()),
        );
        table.push(line);
    }

    let width = |column: usize| {
        table
            .iter()
            .map(|line| line[column].chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths = (0..table[0].len()).map(width).collect_vec();
    for line in &table {
        let mut padded = line
            .iter()
            .zip(&widths)
            .map(|(entry, &width)| format!("{entry:>width$}"));
        writeln!(out, "{}", padded.join("  "))?;
    }
    writeln!(out)
}

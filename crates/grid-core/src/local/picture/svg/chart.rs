//! The gauges along the route, one above the other, with a line through each item taken.

use itertools::Itertools;

use super::ink::{self, polyline, Font, Ink};
use crate::local::picture::marks::Mark;
use crate::local::picture::scene::Scene;

const PLOT_HEIGHT: f64 = 64.0;
/// The room above each plot for its values.
const HEADROOM: f64 = 28.0;
/// Up to this many steps, each gets its value; beyond, only those at the items and the ends.
const FEW_STEPS: usize = 24;
const ICON_RADIUS: f64 = 11.0;
const NAME: Font = Font::new(13.0, ink::DARK);
const LABEL: Font = Font::new(11.0, ink::GREY).anchored("middle");

/// Draws the chart from the origin, `width` wide, and returns its height.
pub fn draw(ink: &mut Ink, scene: &Scene, width: f64) -> f64 {
    let (last, pickups) = (scene.route.len() - 1, scene.pickups());
    let steps = last.max(1);
    let name_widths = scene.gauges.iter().map(|gauge| NAME.width(gauge.name));
    let left = name_widths.fold(0.0, f64::max) + 12.0;
    let x = |step: usize| left + (width - 16.0 - left) * step as f64 / steps as f64;
    let floor = |plot: usize| 20.0 + (plot + 1) as f64 * (HEADROOM + PLOT_HEIGHT);
    let bottom = floor(scene.gauges.len() - 1);
    let labelled = match last {
        ..=FEW_STEPS => (0..=last).collect(),
        _ => [&[0], &pickups[..], &[last]].concat(),
    };

    let mut free_from = 0.0;
    for (number, &step) in (1..).zip(&pickups) {
        if x(step) >= free_from {
            ink.mark(scene, Mark::TakenItem(number), [x(step), 10.0], ICON_RADIUS);
            free_from = x(step) + 2.0 * ICON_RADIUS;
        }
    }
    for (plot, gauge) in scene.gauges.iter().enumerate() {
        let (peak, floor) = (gauge.values.iter().copied().fold(1, u64::max), floor(plot));
        let point = |step: usize| {
            [
                x(step),
                floor - PLOT_HEIGHT * gauge.values[step] as f64 / peak as f64,
            ]
        };
        let [origin, end] = [0, last].map(|step| [x(step), floor]);
        let area = polyline(
            [origin]
                .into_iter()
                .chain((0..=last).map(point))
                .chain([end]),
        );
        let drops = pickups
            .iter()
            .map(|&step| polyline([point(step), [x(step), floor]]));
        ink.text([0.0, floor - PLOT_HEIGHT / 2.0], NAME, gauge.name);
        ink.path(&area, ink::TINT, "none", 0.0);
        ink.path(&drops.collect::<String>(), "none", ink::ITEM, 1.0);
        ink.path(&polyline([origin, end]), "none", ink::GREY, 1.0);
        ink.path(&polyline((0..=last).map(point)), "none", ink::ROUTE, 2.0);
        ink.path(
            &labelled.iter().map(|&step| ink::dot(point(step))).join(""),
            "none",
            ink::ROUTE,
            6.0,
        );

        // From the right, so that the last value is never the one to give way.
        let mut free_up_to = f64::MAX;
        for &step in labelled.iter().rev() {
            let ([x, y], value) = (point(step), gauge.values[step].to_string());
            let half_width = 0.6 * LABEL.width(&value);
            if x + half_width < free_up_to {
                ink.text([x.min(width - half_width), y - 12.0], LABEL, &value);
                free_up_to = x.min(width - half_width) - half_width - 4.0;
            }
        }
    }

    let spacing = tick_spacing(steps);
    let ticks = (0..steps)
        .step_by(spacing)
        .filter(|step| 2 * (steps - step) > spacing);
    for step in ticks.chain([steps]) {
        ink.path(
            &polyline([[x(step), bottom], [x(step), bottom + 4.0]]),
            "none",
            ink::GREY,
            1.0,
        );
        ink.text([x(step), bottom + 14.0], LABEL, &step.to_string());
    }
    ink.text(
        [(left + x(steps)) / 2.0, bottom + 30.0],
        LABEL,
        &format!("{}s", scene.step_name),
    );
    bottom + 34.0
}

/// The least of 1, 2, 5, 10, 20, … that gives at most a dozen ticks.
fn tick_spacing(steps: usize) -> usize {
    let mut round_numbers =
        (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    round_numbers
        .find(|spacing| steps / spacing <= 12)
        .unwrap_or(steps)
}

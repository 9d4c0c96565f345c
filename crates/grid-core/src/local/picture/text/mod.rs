//! Pictures for the terminal: `--show` and `--steps`.

mod board;
mod gauges;
mod glyph;

use std::collections::BTreeSet;
use std::io::{self, Write};

use itertools::Itertools;

use super::counted;
use super::marks::Mark;
use super::scene::{Panels, Scene, Tile};
use super::window::Window;
use board::Board;
use glyph::Glyph;

const LINE_WIDTH: usize = 80;

/// Writes the route, or how far the search got.
pub fn write_route(
    out: &mut dyn Write,
    title: &str,
    scene: &Scene,
    colour: bool,
) -> io::Result<()> {
    // A route among levels is clearest without the search around it.
    let bare_route = scene.panels == Panels::Levels && !scene.route.is_empty();
    let tiles = if bare_route {
        scene.blank_tiles()
    } else {
        scene.final_tiles()
    };
    let mut board = Board::new(scene, &tiles, Window::on_route(scene), colour);
    if bare_route {
        board.trace(&scene.route);
    }
    board.mark(
        scene
            .marks()
            .into_iter()
            .filter(|&(mark, _)| mark != Mark::Arrival),
    );

    let mut notes = scene
        .dead_end()
        .into_iter()
        .chain(board.notes())
        .collect_vec();
    let mut panels: BTreeSet<_> = (0..scene.panel_count()).collect();
    if board.is_crowded() {
        let searched = scene.layers.iter().flatten().filter(|_| !bare_route);
        let busy = searched
            .chain(&scene.route)
            .chain([&scene.start, &scene.goal]);
        panels = busy.map(|at| at[0]).collect();
        let hidden = scene.panel_count() - panels.len();
        notes.extend((hidden > 0).then(|| {
            format!(
                "Left out: {} with nothing to show.",
                counted(hidden, "level")
            )
        }));
    }

    write_heading(out, title, &notes)?;
    writeln!(
        out,
        "{}\n",
        board.pen.legend(board.glyphs(), scene.frontier_name())
    )?;
    board.write_panels(out, &panels.into_iter().collect_vec())?;
    gauges::write(out, scene)
}

/// Writes a frame for each step of the search.
pub fn write_steps(
    out: &mut dyn Write,
    title: &str,
    scene: &Scene,
    colour: bool,
) -> io::Result<()> {
    let mut board = Board::new(
        scene,
        &scene.blank_tiles(),
        Window::on_search(scene),
        colour,
    );
    board.mark(scene.landmarks());
    let mut notes = board.notes();
    notes.extend(
        board
            .is_crowded()
            .then(|| "Each frame shows only the levels that hold its frontier.".into()),
    );
    write_heading(out, title, &notes)?;
    let glyphs = board.glyphs().chain([Glyph::Visited, Glyph::Frontier]);
    writeln!(out, "{}\n", board.pen.legend(glyphs, "frontier"))?;

    for (step, layer) in scene.layers.iter().enumerate() {
        let frontier = layer.iter().unique().collect_vec();
        frontier
            .iter()
            .for_each(|&&at| board.paint(at, Tile::Frontier(step)));
        writeln!(
            out,
            "{} {step}: {} in the frontier",
            scene.step_name,
            counted(frontier.len(), "cell")
        )?;
        match scene.panels {
            Panels::Moments if step < scene.panel_count() => board.write_bare_panel(out, step)?,
            Panels::Moments => {}
            Panels::Levels if board.is_crowded() => board.write_panels(
                out,
                &frontier
                    .iter()
                    .map(|at| at[0])
                    .sorted()
                    .dedup()
                    .collect_vec(),
            )?,
            Panels::Levels => board.write_panels(out, &(0..scene.panel_count()).collect_vec())?,
        }
        for &at @ [panel, row, column] in frontier {
            board.paint(at, Tile::Visited(step));
            if scene.panels == Panels::Moments {
                let later = (panel..scene.panel_count()).map(|later| [later, row, column]);
                later
                    .filter(|&at| !scene.walls[at])
                    .for_each(|at| board.paint(at, Tile::Visited(step)));
            }
        }
    }
    scene
        .dead_end()
        .map_or(Ok(()), |note| writeln!(out, "{note}\n"))
}

fn write_heading(out: &mut dyn Write, title: &str, notes: &[String]) -> io::Result<()> {
    writeln!(out, "\n{title}")?;
    notes.iter().try_for_each(|note| writeln!(out, "{note}"))
}

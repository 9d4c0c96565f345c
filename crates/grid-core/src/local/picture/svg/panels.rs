//! The cells, the route and the marks.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::ink::{self, polyline, Font, Ink, Xy};
use super::layout::Layout;
use super::shades::Shades;
use crate::local::picture::marks::Mark;
use crate::local::picture::scene::{Panels, Point, Scene, Tile};
use crate::Grid;

/// The least side of a cell that has room for grid lines, and for its step as a number.
const LINED: f64 = 12.0;
const NUMBERED: f64 = 28.0;
/// Past this many items, those that the route leaves lying are drawn small.
const MANY_ITEMS: usize = 40;

pub fn draw(ink: &mut Ink, scene: &Scene, tiles: &Grid<Tile, 3>, layout: &Layout) {
    for panel in 0..scene.panel_count() {
        let (corner @ [x, y], caption) = (layout.corner(panel), scene.caption(panel));
        if !caption.is_empty() {
            ink.text([x, y - 11.0], Font::new(13.0, ink::GREY), &caption);
        }
        if scene.panels == Panels::Levels {
            ink.rect(corner, layout.panel(), ink::HATCH, "none");
        }
        let mut fills = fills(scene, tiles, layout, panel);
        let walls = fills.remove(ink::WALL).map(|data| (ink::WALL.into(), data));
        paint(ink, layout, corner, fills);
        if layout.side >= LINED {
            ink.path(&grid_lines(layout, corner), "none", ink::FAINT, 0.5);
        }
        paint(ink, layout, corner, walls);
        ink.rect(corner, layout.panel(), "none", ink::WALL);
    }
    annotate_cells(ink, scene, tiles, layout);

    let route = match scene.panels {
        Panels::Levels => legs(&scene.route, layout),
        Panels::Moments => next_moves(&scene.route, layout),
    };
    let (left_lying, others) = scene
        .marks()
        .into_iter()
        .partition(|&(mark, _)| mark == Mark::Item);
    draw_marks(ink, scene, layout, left_lying);
    ink.route(&route, (layout.side / 7.0).clamp(2.4, 5.0));
    draw_marks(ink, scene, layout, others);
}

/// Path data for each colour, made of runs along the rows, in units of a cell.
fn fills(
    scene: &Scene,
    tiles: &Grid<Tile, 3>,
    layout: &Layout,
    panel: usize,
) -> BTreeMap<String, String> {
    let shades = Shades::new(scene.layers.len());
    let mut fills = BTreeMap::<_, String>::new();
    for (y, row) in layout.window.rows.clone().enumerate() {
        let banded = layout.window.columns.clone().map(|column| {
            let tile = tiles[[panel, row, column]];
            tile.step()
                .map_or(tile, |step| Tile::Visited(shades.band(step)))
        });
        let mut end = 0;
        for (length, tile) in banded.dedup_with_count() {
            end += length;
            let colour = match (tile, scene.panels) {
                (Tile::Wall, _) => ink::WALL.into(),
                (Tile::Visited(band), Panels::Levels) => shades.colour(band),
                (Tile::Visited(_), Panels::Moments) => ink::POSSIBLE.into(),
                _ => continue,
            };
            *fills.entry(colour).or_default() += &format!("M{end} {y}v1h-{length}v-1z");
        }
    }
    fills
}

fn paint(
    ink: &mut Ink,
    layout: &Layout,
    corner: Xy,
    fills: impl IntoIterator<Item = (String, String)>,
) {
    ink.group(corner, layout.cell(), |ink| {
        for (colour, data) in fills {
            ink.element(format_args!(
                r#"<path d="{data}" fill="{colour}" shape-rendering="crispEdges"/>"#
            ));
        }
    });
}

fn grid_lines(layout: &Layout, [x, y]: Xy) -> String {
    let ([rows, columns], [width, height]) = (layout.window.shape(), layout.panel());
    let across = (1..rows)
        .map(|row| y + row as f64 * layout.side)
        .map(|y| polyline([[x, y], [x + width, y]]));
    let down = (1..columns)
        .map(|column| x + column as f64 * layout.side)
        .map(|x| polyline([[x, y], [x, y + height]]));
    across.chain(down).collect()
}

/// A dot on each cell of a frontier, and the step in the corner of each cell that has room.
fn annotate_cells(ink: &mut Ink, scene: &Scene, tiles: &Grid<Tile, 3>, layout: &Layout) {
    let numbered = scene.panels == Panels::Levels && layout.side >= NUMBERED;
    let is_bulky = |&(mark, _): &(Mark, Point)| mark != Mark::Arrival && mark != Mark::ToNextLevel;
    let covered: BTreeSet<_> = scene
        .marks()
        .into_iter()
        .filter(is_bulky)
        .map(|(_, at)| at)
        .collect();
    let mut dots = String::new();
    for (at, &tile) in tiles.iter() {
        let Some((step, centre @ [x, y])) = tile
            .step()
            .and_then(|step| Some((step, layout.centre(at)?)))
        else {
            continue;
        };
        if matches!(tile, Tile::Frontier(_)) {
            dots += &ink::dot(centre);
        }
        if numbered && !covered.contains(&at) {
            let corner = [x - layout.side / 2.0 + 2.0, y - layout.side / 2.0 + 6.0];
            ink.text(corner, Font::new(9.0, ink::DARK), &step.to_string());
        }
    }
    ink.path(&dots, "none", ink::DARK, (layout.side / 5.0).max(3.0));
}

/// A line for each stretch of the route that stays on one level.
fn legs(route: &[Point], layout: &Layout) -> String {
    let legs = route.iter().chunk_by(|at| at[0]);
    let lines = legs.into_iter().map(|(_, leg)| {
        let leg = leg.copied().collect_vec();
        let is_straight = |index: usize| {
            let (before, after) = (leg.get(index.wrapping_sub(1)), leg.get(index + 1));
            before
                .zip(after)
                .is_some_and(|(a, b)| (1..3).all(|axis| a[axis] + b[axis] == 2 * leg[index][axis]))
        };
        let turns = (0..leg.len()).filter(|&index| !is_straight(index));
        polyline(turns.filter_map(|index| layout.centre(leg[index])))
    });
    lines.collect()
}

/// In each panel, an arrow to where the walker goes next.
fn next_moves(route: &[Point], layout: &Layout) -> String {
    let moves = route
        .iter()
        .tuple_windows()
        .filter_map(|(&from, &[_, row, column])| {
            Some((layout.centre(from)?, layout.centre([from[0], row, column])?))
        });
    moves
        .filter(|(from, to)| from != to)
        .map(|(from, to)| arrow(from, to))
        .collect()
}

/// Path data for an arrow.
pub fn arrow(from: Xy, to @ [x, y]: Xy) -> String {
    let [dx, dy] = [x - from[0], y - from[1]];
    let [dx, dy] = [dx, dy].map(|part| 4.5 * part / (dx * dx + dy * dy).sqrt());
    polyline([from, to]) + &polyline([[x - dx - dy, y - dy + dx], to, [x - dx + dy, y - dy - dx]])
}

fn draw_marks(ink: &mut Ink, scene: &Scene, layout: &Layout, marks: Vec<(Mark, Point)>) {
    let radius = |least: f64| (0.3 * layout.side).max(least);
    let mut beside_a_letter = Vec::new();
    for (mark, at) in marks {
        let Some(centre @ [x, y]) = layout.centre(at) else {
            continue;
        };
        match mark {
            Mark::ToNextLevel | Mark::ToPreviousLevel if at == scene.start => {
                beside_a_letter.push((mark, [x + radius(8.0), y + radius(8.0)]));
            }
            Mark::ToNextLevel | Mark::ToPreviousLevel | Mark::Arrival => {
                ink.mark(scene, mark, centre, radius(6.0));
            }
            Mark::Item if scene.items.places.len() > MANY_ITEMS => {
                ink.mark(scene, mark, centre, radius(5.0))
            }
            Mark::Item | Mark::TakenItem(_) => ink.mark(scene, mark, centre, 1.2 * radius(9.5)),
            Mark::Start | Mark::Goal | Mark::Walker => ink.mark(scene, mark, centre, radius(9.0)),
        }
    }
    for (mark, centre) in beside_a_letter {
        ink.mark(scene, mark, centre, 6.5);
    }
}

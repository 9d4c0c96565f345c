//! The key to a scene. It lists only what the scene holds.

use itertools::Itertools;

use super::ink::{self, polyline, Font, Ink, Xy};
use super::panels::arrow;
use super::shades::Shades;
use crate::local::picture::marks::Mark;
use crate::local::picture::scene::{Panels, Scene, Tile};
use crate::Grid;

const FONT: Font = Font::new(13.0, ink::DARK);
const LINE_HEIGHT: f64 = 28.0;
const SWATCH: f64 = 18.0;

enum Key {
    Mark(Mark),
    Route,
    Frontier,
    Fill(&'static str),
}

/// Draws the legend from the origin, no wider than `width`, and returns its height.
pub fn draw(ink: &mut Ink, scene: &Scene, tiles: &Grid<Tile, 3>, width: f64) -> f64 {
    let [mut x, mut y] = [0.0, SWATCH / 2.0];
    for (key, name) in keys(scene, tiles) {
        let entry_width = SWATCH + 8.0 + FONT.width(&name);
        if x + entry_width > width {
            [x, y] = [0.0, y + LINE_HEIGHT];
        }
        draw_key(ink, scene, key, [x + SWATCH / 2.0, y]);
        ink.text([x + SWATCH + 8.0, y], FONT, &name);
        x += entry_width + 18.0;
    }
    if scene.panels == Panels::Levels && !scene.layers.is_empty() {
        y += LINE_HEIGHT + 2.0;
        draw_shades(ink, scene, y);
    }
    y + SWATCH / 2.0
}

fn keys(scene: &Scene, tiles: &Grid<Tile, 3>) -> Vec<(Key, String)> {
    let named = |mark| (Key::Mark(mark), scene.mark_name(mark));
    let mut keys = vec![named(Mark::Start), named(Mark::Goal)];
    if !scene.route.is_empty() {
        let name = if scene.panels == Panels::Levels {
            "route"
        } else {
            "next move"
        };
        keys.push((Key::Route, name.into()));
    }
    let marks = scene.marks().into_iter().map(|(mark, _)| mark);
    let others =
        marks.filter(|mark| !matches!(mark, Mark::Start | Mark::Goal | Mark::TakenItem(2..)));
    keys.extend(others.dedup().map(named));

    if tiles
        .cells()
        .iter()
        .any(|tile| matches!(tile, Tile::Frontier(_)))
    {
        keys.push((Key::Frontier, scene.frontier_name().into()));
    }
    if tiles.cells().contains(&Tile::Wall) {
        keys.push((Key::Fill(ink::WALL), "wall".into()));
    }
    if scene.panels == Panels::Levels && tiles.cells().contains(&Tile::Open) {
        keys.push((Key::Fill(ink::HATCH), "not reached".into()));
    }
    keys
}

fn draw_key(ink: &mut Ink, scene: &Scene, key: Key, centre @ [x, y]: Xy) {
    let half = SWATCH / 2.0;
    let (corner, left, right) = ([x - half, y - half], [x - half, y], [x + half, y]);
    match (key, scene.panels) {
        (Key::Mark(mark @ (Mark::Item | Mark::TakenItem(_))), _) => {
            ink.mark(scene, mark, centre, 11.0)
        }
        (Key::Mark(mark), _) => ink.mark(scene, mark, centre, half),
        (Key::Route, Panels::Levels) => ink.route(&polyline([left, right]), 4.0),
        (Key::Route, Panels::Moments) => ink.route(&arrow(left, right), 3.0),
        (Key::Fill(fill), _) => ink.rect(corner, [SWATCH; 2], fill, ink::FAINT),
        (Key::Frontier, panels) => {
            let fill = if panels == Panels::Moments {
                ink::POSSIBLE
            } else {
                "none"
            };
            ink.rect(corner, [SWATCH; 2], fill, ink::FAINT);
            ink.path(&ink::dot(centre), "none", ink::DARK, 5.0);
        }
    }
}

fn draw_shades(ink: &mut Ink, scene: &Scene, y: f64) {
    let (shades, name) = (
        Shades::new(scene.layers.len()),
        format!("first reached at {}", scene.step_name),
    );
    ink.text([0.0, y], FONT, &name);
    let font = Font::new(11.0, "#000").anchored("middle");
    let widest = (0..shades.bands())
        .map(|band| font.width(&shades.label(band)))
        .fold(0.0, f64::max);
    let (left, width) = (
        FONT.width(&name).round() + 4.0,
        (1.15 * widest + 10.0).round().max(36.0),
    );
    for band in 0..shades.bands() {
        let x = left + band as f64 * width;
        ink.rect([x, y - 10.0], [width, 20.0], &shades.colour(band), "#fff");
        ink.text([x + width / 2.0, y], font, &shades.label(band));
    }
}

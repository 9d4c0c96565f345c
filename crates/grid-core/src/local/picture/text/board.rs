//! A scene as characters, cropped and scaled to fit a terminal.

use std::io::{self, Write};

use itertools::Itertools;

use super::glyph::{Glyph, Pen};
use super::LINE_WIDTH;
use crate::local::picture::marks::Mark;
use crate::local::picture::scene::{Panels, Point, Scene, Tile};
use crate::local::picture::window::Window;
use crate::Grid;

/// Up to this many columns, a space between them makes the cells look square.
const MOST_SPACED: usize = 24;
/// Past this many characters, levels with nothing to show are left out.
const CROWDED: usize = 2000;
const GAP: &str = "    ";

pub struct Board<'a> {
    scene: &'a Scene,
    window: Window,
    /// How many rows and columns of cells one character stands for.
    block: [usize; 2],
    ground: Grid<Glyph, 3>,
    overlay: Grid<Option<Glyph>, 3>,
    pub pen: Pen<'a>,
}

impl<'a> Board<'a> {
    pub fn new(scene: &'a Scene, tiles: &Grid<Tile, 3>, window: Window, colour: bool) -> Self {
        let [rows, columns] = window.shape();
        let block = if rows.max(columns) <= LINE_WIDTH {
            [1, 1]
        } else {
            // A character is about twice as tall as it is wide.
            [rows.div_ceil(LINE_WIDTH / 2), columns.div_ceil(LINE_WIDTH)]
        };
        let shape = [
            scene.panel_count(),
            rows.div_ceil(block[0]),
            columns.div_ceil(block[1]),
        ];
        let (ground, overlay) = (Grid::filled(shape, Glyph::Open), Grid::filled(shape, None));
        let mut board = Self {
            scene,
            window,
            block,
            ground,
            overlay,
            pen: Pen { scene, colour },
        };

        // A block shows the most eventful tile in it, and otherwise what most of its cells are.
        let mut blocks = Grid::filled(shape, (Tile::Open, 0));
        for (at, &tile) in tiles.iter() {
            if let Some(spot) = board.locate(at) {
                let (top, walls_ahead) = &mut blocks[spot];
                *top = tile.max(*top);
                *walls_ahead += if tile == Tile::Wall { 1 } else { -1 };
            }
        }
        board.ground = blocks.map(|&block| match block {
            (Tile::Open, 1..) => Glyph::Wall,
            (tile, _) => tile.into(),
        });
        board
    }

    fn locate(&self, at: Point) -> Option<Point> {
        let [row, column] = self.window.locate(at)?;
        Some([at[0], row / self.block[0], column / self.block[1]])
    }

    pub fn paint(&mut self, at: Point, tile: Tile) {
        if let Some(spot) = self.locate(at) {
            self.ground[spot] = tile.into();
        }
    }

    pub fn mark(&mut self, marks: impl IntoIterator<Item = (Mark, Point)>) {
        for (mark, at) in marks {
            if let Some(spot) = self.locate(at) {
                self.overlay[spot] = Some(Glyph::Mark(mark));
            }
        }
    }

    /// Puts an arrow where the route leaves each character.
    pub fn trace(&mut self, route: &[Point]) {
        let spots = route
            .iter()
            .filter_map(|&at| self.locate(at))
            .dedup()
            .collect_vec();
        for (&from, &to) in spots.iter().tuple_windows() {
            let arrow = match () {
                _ if to[1] < from[1] => '^',
                _ if to[1] > from[1] => 'v',
                _ if to[2] < from[2] => '<',
                _ => '>',
            };
            let crossed = self.overlay[from].is_some();
            self.overlay[from] = Some(if crossed {
                Glyph::Crossing
            } else {
                Glyph::Arrow(arrow)
            });
        }
    }

    pub fn is_crowded(&self) -> bool {
        self.scene.panels == Panels::Levels
            && self.scene.panel_count() > 1
            && self.ground.cells().len() > CROWDED
    }

    /// Says how the picture was cropped and scaled.
    pub fn notes(&self) -> Vec<String> {
        let [rows, columns] = self.block;
        let scaled = (self.block != [1, 1])
            .then(|| format!("Scaled: a character stands for {rows} x {columns} cells."));
        self.window.note().into_iter().chain(scaled).collect()
    }

    fn glyph(&self, spot: Point) -> Glyph {
        self.overlay[spot].unwrap_or(self.ground[spot])
    }

    /// Everything that is on view.
    pub fn glyphs(&self) -> impl Iterator<Item = Glyph> + '_ {
        self.ground.positions().map(|spot| self.glyph(spot))
    }

    fn spacing(&self) -> &'static str {
        if self.ground.shape()[2] <= MOST_SPACED {
            " "
        } else {
            ""
        }
    }

    fn row(&self, panel: usize, row: usize) -> String {
        let glyphs = (0..self.ground.shape()[2]).map(|column| self.glyph([panel, row, column]));
        let mut runs = glyphs.dedup_with_count().map(|(count, glyph)| {
            let run = itertools::repeat_n(self.pen.symbol(glyph), count).join(self.spacing());
            self.pen.styled(&run, glyph)
        });
        runs.join(self.spacing())
    }

    /// Writes one panel without its caption.
    pub fn write_bare_panel(&self, out: &mut dyn Write, panel: usize) -> io::Result<()> {
        (0..self.ground.shape()[1])
            .try_for_each(|row| writeln!(out, "{}", self.row(panel, row)))?;
        writeln!(out)
    }

    /// Writes panels side by side, as many to a line as fit.
    pub fn write_panels(&self, out: &mut dyn Write, panels: &[usize]) -> io::Result<()> {
        let [count, rows, columns] = self.ground.shape();
        let caption_width = self.scene.caption(count - 1).chars().count();
        let row_width = columns + (columns - 1) * self.spacing().len();
        let width = row_width.max(caption_width);
        let row_gap = " ".repeat(width - row_width) + GAP;
        for band in panels.chunks((LINE_WIDTH + GAP.len()) / (width + GAP.len()).min(LINE_WIDTH)) {
            if caption_width > 0 {
                let mut captions = band
                    .iter()
                    .map(|&panel| format!("{:width$}", self.scene.caption(panel)));
                writeln!(out, "{}", captions.join(GAP).trim_end())?;
            }
            for row in 0..rows {
                writeln!(
                    out,
                    "{}",
                    band.iter()
                        .map(|&panel| self.row(panel, row))
                        .join(&row_gap)
                )?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

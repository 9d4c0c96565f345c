//! A scene as characters, cropped and scaled to fit a terminal.

use std::collections::BTreeSet;
use std::io::{self, Write};

use itertools::Itertools;

use crate::picture::scene::{Mark, Panels, Point, Scene, Tile};
use crate::picture::window::Window;
use crate::Grid;

const LINE_WIDTH: usize = 80;
/// Up to this many columns, a space between them makes the cells look square.
const MOST_SPACED: usize = 24;
/// Past this many characters, levels with nothing to show are left out.
const CROWDED: usize = 2000;
const GAP: &str = "    ";

/// What one character shows, in the order of the legend.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Glyph {
    Mark(Mark),
    Arrow(char),
    Crossing,
    Frontier,
    Visited,
    Open,
    Wall,
}

pub struct Board<'a> {
    scene: &'a Scene,
    window: Window,
    /// How many rows and columns of cells one character stands for.
    block: [usize; 2],
    ground: Grid<Glyph, 3>,
    overlay: Grid<Option<Glyph>, 3>,
    colour: bool,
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
            colour,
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

    pub fn legend(&self, glyphs: impl Iterator<Item = Glyph>, frontier_name: &str) -> String {
        let kinds = glyphs.map(|glyph| match glyph {
            Glyph::Mark(Mark::TakenItem(_)) => Glyph::Mark(Mark::TakenItem(1)),
            Glyph::Arrow(_) => Glyph::Arrow('>'),
            other => other,
        });
        let is_end = |glyph: &Glyph| matches!(glyph, Glyph::Mark(Mark::Start | Mark::Goal));
        let (ends, others): (BTreeSet<_>, BTreeSet<_>) = kinds.partition(is_end);
        let (mut legend, mut width) = (String::new(), 0);
        for glyph in ends.into_iter().chain(others) {
            let (symbols, name) = match glyph {
                Glyph::Arrow(_) => ("^v<>".into(), "route".into()),
                _ => (
                    self.symbol(glyph).to_string(),
                    self.name(glyph, frontier_name),
                ),
            };
            let entry_width = symbols.chars().count() + 1 + name.chars().count();
            if width > 0 {
                let fits = width + 3 + entry_width <= LINE_WIDTH;
                legend += if fits { "   " } else { "\n" };
                width = if fits { width + 3 } else { 0 };
            }
            legend += &format!("{} {name}", self.styled(&symbols, glyph));
            width += entry_width;
        }
        legend
    }

    fn name(&self, glyph: Glyph, frontier_name: &str) -> String {
        match glyph {
            Glyph::Mark(mark) => self.scene.mark_name(mark),
            Glyph::Arrow(_) => "route".into(),
            Glyph::Crossing => "route, more than once".into(),
            Glyph::Frontier => frontier_name.into(),
            Glyph::Visited => "visited".into(),
            Glyph::Open => "open".into(),
            Glyph::Wall => "wall".into(),
        }
    }

    fn symbol(&self, glyph: Glyph) -> char {
        let initial = |name: &str| name.chars().next().unwrap_or('?');
        match glyph {
            Glyph::Mark(Mark::Start) => 'S',
            Glyph::Mark(Mark::Goal) => 'E',
            Glyph::Mark(Mark::Item) => initial(self.scene.items.name).to_ascii_lowercase(),
            Glyph::Mark(Mark::TakenItem(_)) => initial(self.scene.items.name).to_ascii_uppercase(),
            Glyph::Mark(Mark::ToNextLevel) => '+',
            Glyph::Mark(Mark::ToPreviousLevel) => '-',
            Glyph::Mark(Mark::Walker) => 'W',
            Glyph::Mark(Mark::Arrival) | Glyph::Crossing => '*',
            Glyph::Arrow(arrow) => arrow,
            Glyph::Frontier => '@',
            Glyph::Visited => 'o',
            Glyph::Open => '.',
            Glyph::Wall => '#',
        }
    }

    /// Colour only repeats what the characters say.
    fn styled(&self, text: &str, glyph: Glyph) -> String {
        let style = match glyph {
            Glyph::Mark(Mark::Start | Mark::Goal) => "1;7",
            Glyph::Mark(Mark::Item | Mark::TakenItem(_)) => "1;35",
            Glyph::Mark(_) | Glyph::Arrow(_) | Glyph::Crossing => "1;33",
            Glyph::Frontier => "1;36",
            Glyph::Visited => "34",
            Glyph::Open => "2",
            Glyph::Wall => "0",
        };
        if self.colour {
            format!("\x1b[{style}m{text}\x1b[0m")
        } else {
            text.into()
        }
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
            let run = itertools::repeat_n(self.symbol(glyph), count).join(self.spacing());
            self.styled(&run, glyph)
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

impl From<Tile> for Glyph {
    fn from(tile: Tile) -> Self {
        match tile {
            Tile::Wall => Self::Wall,
            Tile::Open => Self::Open,
            Tile::Visited(_) => Self::Visited,
            Tile::Frontier(_) => Self::Frontier,
        }
    }
}

//! The characters and colours of a terminal picture, and the legend that explains them.

use std::collections::BTreeSet;

use super::LINE_WIDTH;
use crate::local::picture::marks::Mark;
use crate::local::picture::scene::{Scene, Tile};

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

/// Writes the glyphs of one scene.
#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub scene: &'a Scene,
    pub colour: bool,
}

impl Pen<'_> {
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

    pub fn symbol(&self, glyph: Glyph) -> char {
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
    pub fn styled(&self, text: &str, glyph: Glyph) -> String {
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
}

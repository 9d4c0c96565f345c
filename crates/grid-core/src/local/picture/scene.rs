//! What there is to draw, in terms that suit both the terminal and SVG.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::counted;
use crate::{space, Grid};

/// A panel, a row and a column.
pub(super) type Point = [usize; 3];

/// A finished search over one or more panels of cells. Positions are `[panel, row, column]`.
///
/// The [module](super) has an example. Every method panics on a position outside the panels.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(super) panels: Panels,
    pub(super) walls: Grid<bool, 3>,
    pub(super) start: Point,
    pub(super) goal: Point,
    pub(super) step_name: &'static str,
    pub(super) goal_name: &'static str,
    pub(super) layers: Vec<Vec<Point>>,
    /// Empty if there is none.
    pub(super) route: Vec<Point>,
    pub(super) items: Items,
    pub(super) gauges: Vec<Gauge>,
}

/// What the first axis means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Panels {
    Levels,
    Moments,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Items {
    pub name: &'static str,
    pub outline: &'static str,
    pub places: BTreeSet<Point>,
}

#[derive(Clone, Debug)]
pub(super) struct Gauge {
    pub name: &'static str,
    pub values: Vec<u64>,
}

/// The background of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tile {
    Wall,
    Open,
    /// With the step at which it was first reached.
    Visited(usize),
    Frontier(usize),
}

impl Scene {
    /// A scene whose panels are the levels of one place. A flat grid is a single level.
    pub fn of_levels(walls: Grid<bool, 3>, start: [usize; 3], goal: [usize; 3]) -> Self {
        let scene = Self {
            panels: Panels::Levels,
            walls,
            start,
            goal,
            step_name: "move",
            goal_name: "goal",
            layers: Vec::new(),
            route: Vec::new(),
            items: Items::default(),
            gauges: Vec::new(),
        };
        scene.check(&[start, goal]);
        scene
    }

    /// A scene whose panels show one flat grid, whose walls may move, at steps 0, 1, 2, …
    pub fn of_moments(walls: Grid<bool, 3>, start: [usize; 2], goal: [usize; 2]) -> Self {
        let [start, goal] = [start, goal].map(|[row, column]| [0, row, column]);
        Self {
            panels: Panels::Moments,
            ..Self::of_levels(walls, start, goal)
        }
    }

    /// Sets the problem's own words, such as "minute" and "exit", for "move" and "goal".
    pub fn names(self, step_name: &'static str, goal_name: &'static str) -> Self {
        Self {
            step_name,
            goal_name,
            ..self
        }
    }

    /// Sets the frontier after 0, 1, 2, … steps. A cell may be in several.
    pub fn layers(self, layers: Vec<Vec<[usize; 3]>>) -> Self {
        layers.iter().for_each(|layer| self.check(layer));
        Self { layers, ..self }
    }

    /// Sets the walker's position after 0, 1, 2, … steps, if there is a route.
    pub fn route(self, route: Option<Vec<[usize; 3]>>) -> Self {
        let route = route.unwrap_or_default();
        self.check(&route);
        Self { route, ..self }
    }

    /// Sets the things that the walker takes on stepping onto them.
    ///
    /// The terminal shows the first letter of `name`. `outline` is the data of an SVG path, within
    /// 10 units of the origin.
    pub fn items(self, name: &'static str, outline: &'static str, places: Vec<[usize; 3]>) -> Self {
        self.check(&places);
        let places = places.into_iter().collect();
        Self {
            items: Items {
                name,
                outline,
                places,
            },
            ..self
        }
    }

    /// Adds a quantity to chart, such as health.
    ///
    /// # Panics
    /// Unless there is one value for each position of the route, which must be set first.
    pub fn gauge(mut self, name: &'static str, values: Vec<u64>) -> Self {
        assert_eq!(
            values.len(),
            self.route.len(),
            "a gauge has a value for each position of the route"
        );
        self.gauges
            .extend((!values.is_empty()).then_some(Gauge { name, values }));
        self
    }

    fn check(&self, points: &[Point]) {
        for &point in points {
            space::index(self.walls.shape(), point);
        }
    }

    pub(super) fn panel_count(&self) -> usize {
        self.walls.shape()[0]
    }

    pub(super) fn caption(&self, panel: usize) -> String {
        match self.panels {
            Panels::Moments => format!("{} {panel}", self.step_name),
            Panels::Levels if self.panel_count() > 1 => format!("level {}", panel + 1),
            Panels::Levels => String::new(),
        }
    }

    /// The cells before the search begins.
    pub(super) fn blank_tiles(&self) -> Grid<Tile, 3> {
        self.walls
            .map(|&wall| if wall { Tile::Wall } else { Tile::Open })
    }

    /// The cells when the search is over. A search that failed keeps its last frontier.
    pub(super) fn final_tiles(&self) -> Grid<Tile, 3> {
        let mut tiles = self.blank_tiles();
        for (step, layer) in self.layers.iter().enumerate() {
            let stays = self.panels == Panels::Moments
                || self.route.is_empty() && step + 1 == self.layers.len();
            for &at in layer {
                let first = tiles[at].step().unwrap_or(step);
                tiles[at] = if stays {
                    Tile::Frontier(first)
                } else {
                    Tile::Visited(first)
                };
            }
        }
        tiles
    }

    /// What a frontier in `final_tiles` stands for, in a legend.
    pub(super) fn frontier_name(&self) -> &'static str {
        match self.panels {
            Panels::Levels => "last reached",
            Panels::Moments => "walker can be here",
        }
    }

    /// How far the search got, if it found no route.
    pub(super) fn dead_end(&self) -> Option<String> {
        let last = self
            .layers
            .iter()
            .rposition(|layer| !layer.is_empty())
            .filter(|_| self.route.is_empty())?;
        let step = self.step_name;
        Some(match self.panels {
            Panels::Moments => format!("No route: the walker cannot last beyond {step} {last}."),
            Panels::Levels => {
                let cells = counted(self.layers.iter().flatten().unique().count(), "cell");
                format!("No route: the search reached {cells}, and ended at {step} {last}.")
            }
        })
    }
}

impl Tile {
    /// The step at which the cell was first reached.
    pub(super) fn step(self) -> Option<usize> {
        match self {
            Self::Visited(step) | Self::Frontier(step) => Some(step),
            Self::Wall | Self::Open => None,
        }
    }
}

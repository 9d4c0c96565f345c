//! Cropping large panels to the part where something happens.

use std::ops::Range;

use itertools::Itertools;

use super::scene::{Point, Scene};

/// An axis of at most this many cells is never cropped.
const ROOMY: usize = 40;
/// The cells kept around what matters.
const MARGIN: usize = 3;

/// The rows and columns to draw, the same in every panel.
pub struct Window {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    whole: [usize; 2],
}

impl Window {
    /// Holds the start, the goal, the items and everything that the search reached.
    pub fn on_search(scene: &Scene) -> Self {
        let searched = scene.layers.iter().flatten().chain(&scene.route);
        Self::around(scene, searched.chain(&scene.items.places))
    }

    /// Holds the route, or failing that the search.
    pub fn on_route(scene: &Scene) -> Self {
        if scene.route.is_empty() {
            Self::on_search(scene)
        } else {
            Self::around(scene, scene.route.iter())
        }
    }

    fn around<'a>(scene: &Scene, points: impl Iterator<Item = &'a Point> + Clone) -> Self {
        let shape = scene.walls.shape();
        let [rows, columns] = [1, 2].map(|axis| {
            let coordinates = points.clone().map(|at| at[axis]);
            let extremes = coordinates
                .chain([scene.start[axis], scene.goal[axis]])
                .minmax();
            match extremes.into_option() {
                Some((least, most)) if shape[axis] > ROOMY => {
                    least.saturating_sub(MARGIN)..shape[axis].min(most + MARGIN + 1)
                }
                _ => 0..shape[axis],
            }
        });
        Self {
            rows,
            columns,
            whole: [shape[1], shape[2]],
        }
    }

    pub fn shape(&self) -> [usize; 2] {
        [self.rows.len(), self.columns.len()]
    }

    /// The row and column of `at` within the window, if it is there.
    pub fn locate(&self, [_, row, column]: Point) -> Option<[usize; 2]> {
        let inside = self.rows.contains(&row) && self.columns.contains(&column);
        inside.then(|| [row - self.rows.start, column - self.columns.start])
    }

    /// Says what was cropped, if anything.
    pub fn note(&self) -> Option<String> {
        let span = |range: &Range<usize>| format!("{}-{}", range.start + 1, range.end);
        let [height, width] = self.whole;
        (self.shape() != self.whole).then(|| {
            format!(
                "Cropped to rows {} and columns {} of {height} x {width}.",
                span(&self.rows),
                span(&self.columns)
            )
        })
    }
}

//! How large cells are, and where each panel goes.

use super::ink::Xy;
use crate::local::picture::scene::{Panels, Point, Scene};
use crate::local::picture::window::Window;

/// The room for all the panels of a scene.
const ROOM: Xy = [1180.0, 1060.0];
const GAP: f64 = 20.0;
const CAPTION: Xy = [64.0, 22.0];
/// Cells are shrunk as far as this to keep all panels side by side.
const COMFORTABLE: f64 = 28.0;
/// A panel thinner than this is stretched.
const THINNEST: f64 = 12.0;

pub struct Layout {
    pub window: Window,
    /// The side of a cell, before any stretching.
    pub side: f64,
    panels: usize,
    caption_height: f64,
}

impl Layout {
    pub fn new(scene: &Scene) -> Self {
        let mut layout = Self {
            window: Window::on_search(scene),
            side: 0.0,
            panels: scene.panel_count(),
            caption_height: if scene.caption(0).is_empty() {
                0.0
            } else {
                CAPTION[1]
            },
        };
        let largest = if scene.panels == Panels::Moments {
            24.0
        } else {
            44.0
        };
        let side_by_side = layout.shrink(largest, |layout| {
            layout.bands() == 1 || layout.side < COMFORTABLE
        });
        let first_try = if side_by_side < COMFORTABLE {
            largest
        } else {
            side_by_side
        };
        layout.shrink(first_try, |layout| {
            (0..2).all(|axis| layout.size()[axis] <= ROOM[axis])
        });
        layout
    }

    /// Settles on the largest side from `first` down that `suits`, in whole pixels while it can.
    fn shrink(&mut self, first: f64, suits: impl Fn(&Self) -> bool) -> f64 {
        self.side = first;
        // Once a whole panel is as small as it gets, shrinking further cannot help.
        while !suits(self) && self.panel().iter().any(|&length| length > 2.0 * THINNEST) {
            self.side = if self.side > 1.0 {
                self.side - 1.0
            } else {
                self.side * 0.9
            };
        }
        self.side
    }

    /// The width and height of a cell.
    pub fn cell(&self) -> Xy {
        let [rows, columns] = self.window.shape();
        [columns, rows].map(|cells| self.side.max(THINNEST / cells as f64))
    }

    /// The width and height of a panel's cells.
    pub fn panel(&self) -> Xy {
        let ([rows, columns], [width, height]) = (self.window.shape(), self.cell());
        [columns as f64 * width, rows as f64 * height]
    }

    /// From one panel to the next.
    fn pitch(&self) -> Xy {
        let [width, height] = self.panel();
        [
            width.max(CAPTION[0]) + GAP,
            self.caption_height + height + GAP,
        ]
    }

    fn bands(&self) -> usize {
        let most_abreast = ((ROOM[0] + GAP) / self.pitch()[0]) as usize;
        self.panels.div_ceil(most_abreast.max(1))
    }

    fn abreast(&self) -> usize {
        self.panels.div_ceil(self.bands())
    }

    /// The width and height of all panels together.
    pub fn size(&self) -> Xy {
        let [across, down] = self.pitch();
        [
            self.abreast() as f64 * across - GAP,
            self.bands() as f64 * down - GAP,
        ]
    }

    /// The top left corner of a panel's cells.
    pub fn corner(&self, panel: usize) -> Xy {
        let ([across, down], abreast) = (self.pitch(), self.abreast());
        [
            (panel % abreast) as f64 * across,
            (panel / abreast) as f64 * down + self.caption_height,
        ]
    }

    /// The centre of a cell, if it is on view.
    pub fn centre(&self, at: Point) -> Option<Xy> {
        let ([row, column], [x, y], [width, height]) =
            (self.window.locate(at)?, self.corner(at[0]), self.cell());
        Some([
            x + (column as f64 + 0.5) * width,
            y + (row as f64 + 0.5) * height,
        ])
    }

    /// Says how the picture was cropped and scaled.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let [rows, columns] = self.window.shape();
        let scaled = (self.side < 12.0).then(|| {
            format!(
                "Scaled down to fit {rows} x {columns} cells; symbols are larger than their cells."
            )
        });
        self.window.note().into_iter().chain(scaled)
    }
}

//! Rows of characters.

use std::fmt::{self, Display, Formatter};

use fastrand::Rng;
use itertools::Itertools;

pub struct Floor(pub Vec<Vec<char>>);

impl Floor {
    /// Each cell is the second of `kinds` with that chance, and else the first.
    pub fn random(rng: &mut Rng, side: usize, kinds: [char; 2], percent: u32) -> Self {
        let mut cell = |_| kinds[usize::from(rng.u32(..100) < percent)];
        Self(
            (0..side)
                .map(|_| (0..side).map(&mut cell).collect())
                .collect(),
        )
    }

    /// A corridor along every other row, from the first cell to the last.
    pub fn snake(side: usize) -> Self {
        let mut rows = vec![vec!['.'; side]; side];
        for row in (1..side).step_by(2) {
            rows[row].fill('#');
            rows[row][if row % 4 == 1 || row == side - 1 {
                side - 1
            } else {
                0
            }] = '.';
        }
        Self(rows)
    }

    /// Clears a square in the first and the last corner, so that few routes end there.
    pub fn with_corners(mut self, clear: char, size: usize) -> Self {
        let last = self.0.len() - 1;
        for (row, column) in (0..size).cartesian_product(0..size) {
            self.0[row][column] = clear;
            self.0[last - row][last - column] = clear;
        }
        self
    }

    pub fn with_a_wall_around(mut self) -> Self {
        let last = self.0.len() - 1;
        for place in 0..=last {
            for [row, column] in [[0, place], [last, place], [place, 0], [place, last]] {
                self.0[row][column] = '#';
            }
        }
        self
    }

    pub fn with(mut self, marks: impl IntoIterator<Item = (char, [usize; 2])>) -> Self {
        for (mark, [row, column]) in marks {
            self.0[row][column] = mark;
        }
        self
    }

    pub fn after_its_size(&self) -> String {
        format!("{0} {0}\n{self}", self.0.len())
    }
}

impl Display for Floor {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let mut rows = self.0.iter().map(String::from_iter);
        rows.try_for_each(|row| writeln!(out, "{row}"))
    }
}

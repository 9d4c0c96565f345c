//! A square of walls and open cells, with a plain search.

use std::collections::VecDeque;

use fastrand::Rng;

const WALL: u8 = b'#';

/// Cells are numbered in reading order.
pub struct Floor {
    side: usize,
    cells: Vec<u8>,
}

impl Floor {
    pub fn random(rng: &mut Rng, side: usize, wall_percent: u32) -> Self {
        let cell = |_| [b'.', WALL][usize::from(rng.u32(..100) < wall_percent)];
        let cells = (0..side * side).map(cell).collect();
        Self { side, cells }
    }

    /// A corridor along every other row, from `A` in the first cell to `B` in the last.
    pub fn snake(side: usize) -> Self {
        let mut cells = vec![b'.'; side * side];
        for row in (1..side - 1).step_by(2) {
            let door = if row % 4 == 1 { side - 1 } else { 0 };
            cells[row * side..][..side].fill(WALL);
            cells[row * side + door] = b'.';
        }
        if side % 2 == 0 {
            cells[(side - 1) * side..].fill(WALL);
        }
        Self { side, cells }.with_marked_corners()
    }

    /// With `A` in the first cell and `B` in the last.
    pub fn with_marked_corners(mut self) -> Self {
        self.cells[0] = b'A';
        self.cells[self.side * self.side - 1] = b'B';
        self
    }

    pub fn text(&self) -> Vec<u8> {
        let header = format!("{0} {0}\n", self.side);
        let rows = self.cells.chunks(self.side);
        let rows = rows.flat_map(|row| row.iter().chain(b"\n").copied());
        header.bytes().chain(rows).collect()
    }

    pub fn rooms(&self) -> usize {
        let mut entered_by = vec![None; self.cells.len()];
        let mut rooms = 0;
        for (first, &cell) in self.cells.iter().enumerate() {
            if cell != WALL && entered_by[first].is_none() {
                self.flood(first, &mut entered_by);
                rooms += 1;
            }
        }
        rooms
    }

    /// A shortest route from the first cell to the last, in `LRUD`.
    pub fn route_between_corners(&self) -> Option<String> {
        let mut entered_by = vec![None; self.cells.len()];
        self.flood(0, &mut entered_by);
        let (mut here, mut backwards) = (self.cells.len() - 1, Vec::new());
        while here != 0 {
            let letter = entered_by[here]?;
            backwards.push(char::from(letter));
            here = match letter {
                b'L' => here + 1,
                b'R' => here - 1,
                b'U' => here + self.side,
                _ => here - self.side,
            };
        }
        Some(backwards.iter().rev().collect())
    }

    /// Notes for each cell in reach of `start` the last move of a shortest route to it.
    fn flood(&self, start: usize, entered_by: &mut [Option<u8>]) {
        let side = self.side;
        let mut queue = VecDeque::from([start]);
        while let Some(here) = queue.pop_front() {
            let (row, column) = (here / side, here % side);
            let moves = [
                (column > 0).then(|| (b'L', here - 1)),
                (column + 1 < side).then(|| (b'R', here + 1)),
                (row > 0).then(|| (b'U', here - side)),
                (row + 1 < side).then(|| (b'D', here + side)),
            ];
            for (letter, next) in moves.into_iter().flatten() {
                if self.cells[next] != WALL && entered_by[next].is_none() {
                    entered_by[next] = Some(letter);
                    queue.push_back(next);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn floor(rows: &[&str]) -> Floor {
        let (side, cells) = (rows.len(), rows.concat().into());
        Floor { side, cells }
    }

    #[test]
    fn rooms_join_neither_by_corners_nor_around_the_edge() {
        assert_eq!(floor(&["#..", ".##", "#.#"]).rooms(), 3);
    }

    #[test]
    fn a_snake_has_one_way_through() {
        let route = Floor::snake(6).route_between_corners();
        assert_eq!(route.unwrap(), "RRRRRDDLLLLLDDRRRRRD");
    }

    #[test]
    fn the_route_winds_where_it_must() {
        let route = |rows| floor(rows).route_between_corners();
        let winding = ["A#...", ".#.#.", "...#.", "####.", "####B"];
        assert_eq!(route(&winding).unwrap(), "DDRRUURRDDDD");
        assert_eq!(route(&["A#", "#B"]), None);
    }
}

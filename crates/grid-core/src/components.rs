//! Connected regions: finding them all, or filling one.

use crate::{space, Grid, Moves, Space};

/// The connected groups of cells, from [`Grid::components`] or [`Grid::regions`].
///
/// They are numbered from 0, in the reading order of their first cells.
///
/// ```
/// # use grid_core::{Faces, Grid};
/// let sea = Grid::from_vec([6], "##..#.".chars().collect()).unwrap();
/// let islands = sea.components(Faces, |&cell| cell == '#');
///
/// assert_eq!(islands.sizes(), [2, 1]);
/// assert_eq!(islands.label([4]), Some(1));
/// assert_eq!(islands.label([2]), None);
/// ```
#[derive(Clone, Debug)]
pub struct Components<const N: usize> {
    shape: [usize; N],
    labels: Vec<usize>,
    sizes: Vec<usize>,
}

const CLOSED: usize = usize::MAX;

impl<const N: usize> Components<N> {
    /// The number of the component that holds `at`, or `None` if that cell is not open.
    ///
    /// # Panics
    /// If `at` is outside the grid.
    #[track_caller]
    pub fn label(&self, at: [usize; N]) -> Option<usize> {
        Some(self.labels[space::index(self.shape, at)]).filter(|&label| label != CLOSED)
    }

    /// How many cells each component has. Its length is the number of components.
    pub fn sizes(&self) -> &[usize] {
        &self.sizes
    }
}

impl<T, const N: usize> Grid<T, N> {
    /// Groups the open cells that moves connect. A one-way move connects both its ends.
    ///
    /// Takes nearly linear time and one `usize` a cell.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid, King};
    /// let board = Grid::from_vec([2, 2], vec![1, 0, 0, 1]).unwrap();
    /// assert_eq!(board.components(Faces, |&cell| cell == 1).sizes(), [1, 1]);
    /// assert_eq!(board.components(King, |&cell| cell == 1).sizes(), [2]);
    /// ```
    pub fn components(&self, moves: impl Moves<N>, is_open: impl Fn(&T) -> bool) -> Components<N> {
        self.group(moves, is_open, |_, _| true)
    }

    /// Like [`components`](Self::components), but groups every cell with its equal neighbours.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid};
    /// let colours = Grid::from_vec([2, 3], "RRGBGG".chars().collect()).unwrap();
    /// assert_eq!(colours.regions(Faces).sizes(), [2, 3, 1]);
    /// ```
    pub fn regions(&self, moves: impl Moves<N>) -> Components<N>
    where
        T: PartialEq,
    {
        self.group(moves, |_| true, T::eq)
    }

    /// Paints the cell at `start`, and every equal cell that moves over such cells lead to.
    /// Returns how many cells changed, and takes time in proportion.
    ///
    /// # Panics
    /// If `start` is outside the grid.
    ///
    /// ```
    /// # use grid_core::{Faces, Grid};
    /// let mut field = Grid::from_vec([2, 4], "..#..#..".chars().collect()).unwrap();
    /// assert_eq!(field.flood_fill([0, 0], Faces, '~'), 3);
    /// assert_eq!(field.to_string(), "~~#.\n~#..");
    /// ```
    #[track_caller]
    pub fn flood_fill(&mut self, start: [usize; N], moves: impl Moves<N>, paint: T) -> usize
    where
        T: Clone + PartialEq,
    {
        let old = std::mem::replace(&mut self[start], paint.clone());
        if old == paint {
            return 0;
        }
        let (mut painted, mut pending) = (0, vec![start]);
        while let Some(from) = pending.pop() {
            painted += 1;
            for to in self.neighbours(from, moves) {
                if self[to] == old {
                    self[to] = paint.clone();
                    pending.push(to);
                }
            }
        }
        painted
    }

    /// Union-find in which every cell points at an earlier one, so each root is a first cell.
    fn group(
        &self,
        moves: impl Moves<N>,
        is_open: impl Fn(&T) -> bool,
        joins: impl Fn(&T, &T) -> bool,
    ) -> Components<N> {
        let (shape, cells) = (self.shape(), self.cells());
        let own_root = |(index, cell)| if is_open(cell) { index } else { CLOSED };
        let mut links: Vec<usize> = cells.iter().enumerate().map(own_root).collect();
        for (from, at) in self.positions().enumerate() {
            if links[from] == CLOSED {
                continue;
            }
            for to in self
                .neighbours(at, moves)
                .filter_map(|to| shape.index_of(to))
            {
                if links[to] != CLOSED && joins(&cells[from], &cells[to]) {
                    let (a, b) = (root(&mut links, from), root(&mut links, to));
                    links[a.max(b)] = a.min(b);
                }
            }
        }

        // In reading order, a cell's link has already been turned into a label.
        let mut sizes = Vec::new();
        for index in 0..links.len() {
            let label = match links[index] {
                CLOSED => continue,
                earlier if earlier < index => links[earlier],
                _ => {
                    sizes.push(0);
                    sizes.len() - 1
                }
            };
            links[index] = label;
            sizes[label] += 1;
        }
        Components {
            shape,
            labels: links,
            sizes,
        }
    }
}

/// Follows links to the root, halving the path on the way.
fn root(links: &mut [usize], mut index: usize) -> usize {
    while links[index] != index {
        links[index] = links[links[index]];
        index = links[index];
    }
    index
}

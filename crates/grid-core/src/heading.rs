//! The four ways to face on a plane.

use std::fmt::{self, Display, Formatter};

use crate::input::{InputError, Reader, Value};
use crate::Space;

/// A way to face on a plane.
///
/// The reader takes any of `^>v<`, `URDL` and `NESW` for one, and it prints as its arrow. Pass it
/// to [`Grid::offset`](crate::Grid::offset) or [`Grid::ray`](crate::Grid::ray) to go that way.
/// In a search's state, its space is [`Headings`].
///
/// ```
/// use grid_core::input::Reader;
/// use grid_core::{Grid, Heading};
///
/// let orders: Vec<Heading> = Reader::new(">RE v".as_bytes()).values(4)?;
/// let floor = Grid::filled([5, 5], ());
/// let end = orders.iter().try_fold([0, 0], |at, &heading| floor.offset(at, heading));
/// assert_eq!(end, Some([1, 3]));
/// assert_eq!(orders[3].to_string(), "v");
/// # Ok::<(), grid_core::input::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Heading {
    /// To the previous row: north.
    Up,
    /// To the next column: east.
    Right,
    /// To the next row: south.
    Down,
    /// To the previous column: west.
    Left,
}

impl Heading {
    /// All four, clockwise from `Up`. A heading's place here is `heading as usize`.
    ///
    /// ```
    /// # use grid_core::Heading;
    /// assert_eq!(String::from_iter(Heading::ALL.map(Heading::arrow)), "^>v<");
    /// ```
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The heading after a quarter turn anticlockwise.
    ///
    /// ```
    /// # use grid_core::Heading;
    /// assert_eq!(Heading::Down.left(), Heading::Right);
    /// ```
    #[inline]
    #[must_use = "this gives a new heading"]
    pub fn left(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }

    /// The heading after a quarter turn clockwise.
    ///
    /// ```
    /// # use grid_core::Heading;
    /// assert_eq!(Heading::Down.right(), Heading::Left);
    /// ```
    #[inline]
    #[must_use = "this gives a new heading"]
    pub fn right(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// The opposite heading.
    ///
    /// ```
    /// # use grid_core::Heading;
    /// assert_eq!(Heading::Down.back(), Heading::Up);
    /// ```
    #[inline]
    #[must_use = "this gives a new heading"]
    pub fn back(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// One of `^>v<`.
    ///
    /// ```
    /// assert_eq!(grid_core::Heading::Left.arrow(), '<');
    /// ```
    #[inline]
    pub fn arrow(self) -> char {
        b"^>v<"[self as usize].into()
    }

    /// One of `URDL`.
    ///
    /// ```
    /// assert_eq!(grid_core::Heading::Left.letter(), 'L');
    /// ```
    #[inline]
    pub fn letter(self) -> char {
        b"URDL"[self as usize].into()
    }

    /// One of `NESW`.
    ///
    /// ```
    /// assert_eq!(grid_core::Heading::Left.compass(), 'W');
    /// ```
    #[inline]
    pub fn compass(self) -> char {
        b"NESW"[self as usize].into()
    }

    /// Without a branch, it is worked out once for a whole straight run.
    #[inline]
    pub(crate) fn between(from: [usize; 2], to: [usize; 2]) -> Self {
        let [down, right] = [0, 1].map(|axis| to[axis].wrapping_sub(from[axis]) as isize);
        assert!(
            down.abs() + right.abs() == 1,
            "a heading is one step along one axis"
        );
        Self::ALL[(1 + down + isize::from(right < 0) * 2) as usize]
    }
}

/// What a step adds to the row and to the column.
impl From<Heading> for [isize; 2] {
    #[inline]
    fn from(heading: Heading) -> Self {
        [[-1, 0], [0, 1], [1, 0], [0, -1]][heading as usize]
    }
}

impl Value for Heading {
    #[inline]
    fn read(reader: &mut Reader) -> Result<Self, InputError> {
        reader.symbol("one of `^>v<`, `URDL` or `NESW`", |next| match next {
            '^' | 'U' | 'N' => Some(Self::Up),
            '>' | 'R' | 'E' => Some(Self::Right),
            'v' | 'D' | 'S' => Some(Self::Down),
            '<' | 'L' | 'W' => Some(Self::Left),
            _ => None,
        })
    }

    fn skips_comments() -> bool {
        true
    }
}

impl Display for Heading {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        self.arrow().fmt(out)
    }
}

/// The [`Space`] of the four headings, for a state that holds one.
///
/// ```
/// use grid_core::{bfs, Grid, Heading, Headings};
///
/// // A robot steps ahead or turns right. Each takes a second.
/// let floor = Grid::filled([3, 3], ());
/// let search = bfs((floor.shape(), Headings), [([0, 0], Heading::Up)], |(at, heading)| {
///     let ahead = floor.offset(at, heading).map(|to| (to, heading));
///     ahead.into_iter().chain([(at, heading.right())])
/// });
/// assert_eq!(search.distance_to(|(at, _)| at == [2, 2]), Some(6));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Headings;

impl Space for Headings {
    type State = Heading;

    #[inline]
    fn state_count(self) -> Option<usize> {
        Some(4)
    }

    #[inline]
    fn index_of(self, heading: Heading) -> Option<usize> {
        Some(heading as usize)
    }

    #[inline]
    fn state_at(self, index: usize) -> Heading {
        Heading::ALL[index]
    }
}

use grid_core::input::Reader;
use grid_core::output::Output;
use grid_core::{Faces, Grid, Heading, Headings, King, Space};

#[test]
fn turns_rotate_the_offset() {
    for heading in Heading::ALL {
        let [down, right]: [isize; 2] = heading.into();
        let turned = [heading.left(), heading.right(), heading.back()].map(<[isize; 2]>::from);
        assert_eq!(turned, [[-right, down], [right, -down], [-down, -right]]);
        assert_eq!(
            Headings.state_at(Headings.index_of(heading).unwrap()),
            heading
        );
    }
}

#[test]
fn each_spelling_is_read_and_printed() {
    let offsets = [[-1, 0], [0, 1], [1, 0], [0, -1]];
    let spellings = [Heading::arrow, Heading::letter, Heading::compass];
    for (text, spell) in ["^>v<", "URDL", "NESW"].into_iter().zip(spellings) {
        let headings: [Heading; 4] = Reader::new(text.as_bytes()).value().unwrap();
        assert_eq!(headings.map(<[isize; 2]>::from), offsets);
        assert_eq!(String::from_iter(headings.map(spell)), text);
    }
    let mut out = Vec::new();
    out.line(Heading::ALL).unwrap();
    assert_eq!(out, b"^ > v <\n");
    assert_eq!(
        Reader::new(&b" x"[..])
            .value::<Heading>()
            .unwrap_err()
            .to_string(),
        "line 1, column 2: expected one of `^>v<`, `URDL` or `NESW`, found `x`"
    );
}

#[test]
fn a_route_to_the_start_has_no_headings() {
    let floor = Grid::filled([2, 2], ());
    let search = floor.bfs([[1, 1]], Faces, |_| true);
    assert_eq!(search.headings_to(|at| at == [1, 1]), Some(vec![]));
}

#[test]
#[should_panic(expected = "a heading is one step along one axis")]
fn a_diagonal_move_has_no_heading() {
    let floor = Grid::filled([2, 2], ());
    floor
        .bfs([[0, 0]], King, |_| true)
        .headings_to(|at| at == [1, 1]);
}

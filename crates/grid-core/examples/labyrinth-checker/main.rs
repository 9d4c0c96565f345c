//! Accepts any shortest route of `labyrinth`, given the files `INPUT OUTPUT ANSWER`.

use std::{env, fs};

use itertools::Itertools;

fn main() -> Result<(), String> {
    let read = |path| fs::read_to_string(path).expect("each file holds text");
    let files = env::args_os().skip(1).map(read).collect_tuple();
    let (input, output, answer) = files.expect("usage: INPUT OUTPUT ANSWER");
    check(&input, &output, &answer)
}

fn check(input: &str, output: &str, answer: &str) -> Result<(), String> {
    let rows = input.split_ascii_whitespace().skip(2).collect_vec();
    let [output, answer] = [output, answer].map(|it| it.split_ascii_whitespace().collect_vec());
    match (&output[..], &answer[..]) {
        (["NO"], ["NO"]) => Ok(()),
        (_, ["NO"]) => Err("expected NO".into()),
        (["YES", moves, route], ["YES", fewest, _]) => {
            let length = route.len();
            if moves != fewest || length.to_string() != *fewest {
                return Err(format!(
                    "expected {fewest} moves, found {moves} and {length} letters"
                ));
            }
            walk(&rows, route)
        }
        _ => Err("expected YES, the number of moves and a route".into()),
    }
}

/// Follows `route`, which must lead from `A` to `B` over open cells.
fn walk(rows: &[&str], route: &str) -> Result<(), String> {
    let cell = |row: usize, column: usize| rows.get(row)?.as_bytes().get(column);
    let start = (0..rows.len()).find_map(|row| Some((row, rows[row].find('A')?)));
    let (mut row, mut column) = start.ok_or("the input has no A")?;
    for (number, letter) in (1..).zip(route.chars()) {
        match letter {
            'L' => column = column.wrapping_sub(1),
            'R' => column += 1,
            'U' => row = row.wrapping_sub(1),
            'D' => row += 1,
            _ => return Err(format!("move {number} is not one of LRUD")),
        }
        match cell(row, column) {
            None => return Err(format!("move {number} leaves the map")),
            Some(b'#') => return Err(format!("move {number} enters a wall")),
            Some(_) => {}
        }
    }
    match cell(row, column) {
        Some(b'B') => Ok(()),
        _ => Err("the route does not end at B".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::check;

    #[test]
    fn only_shortest_routes_pass() {
        let shape = "expected YES, the number of moves and a route";
        let table = [
            ("YES 3 RRD", Ok(())),
            ("YES 3 RDR", Ok(())),
            ("YES 3 DRR", Err("move 1 enters a wall")),
            ("YES 3 RUD", Err("move 2 leaves the map")),
            ("YES 3 RRR", Err("move 3 leaves the map")),
            ("YES 3 RRd", Err("move 3 is not one of LRUD")),
            ("YES 3 RRL", Err("the route does not end at B")),
            (
                "YES 3 RLRRD",
                Err("expected 3 moves, found 3 and 5 letters"),
            ),
            ("YES 5 RRD", Err("expected 3 moves, found 5 and 3 letters")),
            ("YES 3 RRD U", Err(shape)),
            ("NO", Err(shape)),
            ("", Err(shape)),
        ];
        for (output, verdict) in table {
            let said = check("2 3\nA..\n#.B\n", output, "YES\n3\nRRD\n");
            assert_eq!(said, verdict.map_err(String::from), "{output}");
        }
    }

    #[test]
    fn without_a_route_only_no_passes() {
        assert!(check("1 3\nA#B\n", "NO\n", "NO\n").is_ok());
        assert!(check("1 3\nA#B\n", "YES\n2\nRR\n", "NO\n").is_err());
    }
}

fn main() {
    let mut row = util::Row::new(util::Owned, 2);
    row[1] = 5;
    println!("{} {}", row[1], row.len());
}

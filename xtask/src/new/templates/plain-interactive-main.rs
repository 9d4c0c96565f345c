//! A dialogue on standard input and output.

fn main() {
    LIBRARY::SOLVE();
}

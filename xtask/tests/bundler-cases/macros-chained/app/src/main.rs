util::digits!([] a b c);
util::adder!(add, k);
util::described!(1 + 2);

fn main() {
    let k = 5;
    println!("{} {} {TEXT:?} {}", digits(1, 2, 3), add!(k), util::renamed::eight());
    util::report();
}

leaf::speed!(own);

fn main() {
    println!("{} {:?}", own(), util::report());
}

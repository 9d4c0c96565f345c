//! A library that is verified by its examples.

use crate::sandbox::{Sandbox, snapshot};

#[test]
fn each_example_with_cases_is_judged_by_its_own_rules() {
    let sandbox = Sandbox::with_root(
        "[package]\nname = 'algo'\nedition = '2021'\n\
         [package.metadata.judge.example]\n\
         sum = { url = 'https://judge.yosupo.jp/problem/aplusb', time-limit-ms = 700 }\n\
         any.compare.checker = 'lenient'",
    );
    sandbox.write("src/lib.rs", "pub const N: u8 = 3;");
    for name in ["sum", "any", "wrong", "demo"] {
        sandbox.write(
            &format!("examples/{name}.rs"),
            "fn main() { print!(\"{}\", algo::N) }",
        );
    }
    sandbox
        .write("examples/lenient.rs", "fn main() {}")
        .write("examples/sum-generator.rs", "fn main() {}")
        .case("algo/sum/1", "", "3")
        .case("algo/any/1", "", "4")
        .case("algo/wrong/1", "", "4");
    snapshot("library", [sandbox.xtask("test")]);

    std::fs::remove_file(sandbox.path("examples/wrong.rs")).unwrap();
    sandbox.xtask("test").expect(0);
    for name in [
        "sum",
        "examples/sum.rs",
        "examples/sum-generator.rs",
        "https://judge.yosupo.jp/problem/aplusb",
    ] {
        sandbox
            .xtask(&format!("test {name}"))
            .expect(0)
            .says("algo-sum\n")
            .says("1 of 1");
    }
    sandbox.xtask("test demo").expect(1).says("no cases in");
}

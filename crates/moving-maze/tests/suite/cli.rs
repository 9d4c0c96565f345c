//! The command line.

use crate::PROBLEM;

#[test]
fn help() {
    let help = PROBLEM.run(&["--help"], b"");
    assert_eq!((help.status, &*help.stderr), (Some(0), ""));
    insta::assert_snapshot!(help.stdout);
}

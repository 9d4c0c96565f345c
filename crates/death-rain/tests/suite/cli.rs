//! The command line.

use crate::solution::run;

#[test]
fn help() {
    let help = run(&["--help"], b"");
    assert_eq!((help.status, &*help.stderr), (Some(0), ""));
    insta::assert_snapshot!(help.stdout);
}

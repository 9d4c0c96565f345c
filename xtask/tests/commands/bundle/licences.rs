//! The notices of other people's crates.

use itertools::Itertools;

use crate::sandbox::Sandbox;

const ZLIB: &str =
    "Copyright (c) 2020 Z\n\nAltered source versions must be plainly\nmarked as such.\n";

const MPL: &str = "/* This file is subject to the Mozilla Public\n * License, v. 2.0. */\n";

#[test]
fn each_crate_gets_the_shortest_notice_that_its_terms_allow() {
    let sandbox = Sandbox::new();
    let crates = [
        ("dual", "MIT OR Apache-2.0", "// Copyright 2021 D\n"),
        ("free", "MIT OR Unlicense", "// Copyright 2021 F\n"),
        ("shared", "MPL-2.0", MPL),
        ("unused", "GPL-3.0-only", ""),
        ("zipped", "Zlib", ""),
    ];
    for (name, licence, heading) in crates {
        let lib = format!("{heading}pub fn act() {{}}");
        sandbox.published(name, "1.0.0", &format!("license = \"{licence}\""), &lib);
    }
    let dependencies = crates
        .map(|(name, ..)| format!("{name} = \"1\"\n"))
        .concat();
    sandbox
        .write("vendor/dual-1.0.0/NOTICE", "Made at D's.\n")
        .write("vendor/zipped-1.0.0/LICENSE", ZLIB)
        .package("app", 2021, &format!("[dependencies]\n{dependencies}"))
        .write(
            "crates/app/src/main.rs",
            "fn main() { dual::act(); free::act(); shared::act(); zipped::act(); }\nfn rest() { unused::act(); }",
        );
    let seen = sandbox.xtask("bundle --minify --no-check").expect(0);
    let warnings = seen.text.lines().filter(|it| it.contains("copyleft"));
    let warned = warnings.filter_map(|it| it.split(' ').nth(1));
    assert_eq!(warned.collect_vec(), ["shared"]);

    let bundle = sandbox.read("target/bundle/app.rs");
    let comments = bundle.lines().filter_map(|line| line.strip_prefix("// "));
    assert_eq!(
        comments.skip(2).collect_vec(),
        [
            "dual 1.0.0 (Apache-2.0), altered. Copyright 2021 D",
            "free 1.0.0 (Unlicense), altered.",
            "shared 1.0.0 (MPL-2.0), altered.",
            "zipped 1.0.0 (Zlib), altered. Copyright (c) 2020 Z",
            "Made at D's.",
            "Apache-2.0: https://www.apache.org/licenses/LICENSE-2.0",
            "This file is subject to the Mozilla Public License, v. 2.0.",
            "MPL-2.0: https://spdx.org/licenses/MPL-2.0.html",
            "Altered source versions must be plainly marked as such.",
        ]
    );
}

//! What `judges` prints.

use itertools::Itertools;

use super::{DEFAULT_LIMIT, Fact, SITES, Site, Stack};

/// One row for each judge.
pub fn table() -> String {
    let row = |[name, rustc, editions, limit]: [&str; 4]| {
        format!("{name:<17}{rustc:<7}{editions:<18}{limit}\n")
    };
    let rows = SITES.iter().map(|site| {
        let editions = site.editions.iter().join(", ");
        row([site.name, site.rustc, &editions, &site.limit().to_string()])
    });
    row(["judge", "rustc", "editions", "size limit"]) + &String::from_iter(rows)
}

/// All that is known of `site`.
pub fn details(site: &Site) -> String {
    let known = |value: Option<&str>| value.unwrap_or("not known").to_owned();
    let listed = |names: &[&str]| match names {
        [] => "none known".into(),
        names => names.join(", "),
    };
    let limit = match site.stated_limit {
        Some(limit) => limit.to_string(),
        None => format!("not known; {DEFAULT_LIMIT} is assumed"),
    };
    let crates = match site.crates.len() {
        0 => "none known".into(),
        count => format!("{count}, with their default features and those marked +"),
    };
    let stack = site.stack.map(|stack| match stack {
        Stack::Mib(size) if size % 1024 == 0 => format!("{} GiB", size / 1024),
        Stack::Mib(size) => format!("{size} MiB"),
        Stack::Unlimited => "unlimited".into(),
    });
    let facts = [
        (Fact::Rustc, "rustc", site.rustc.into()),
        (Fact::Editions, "editions", site.editions.iter().join(", ")),
        (Fact::Limit, "size limit", limit),
        (Fact::Stack, "stack", known(stack.as_deref())),
        (Fact::Build, "build", known(site.build)),
        (Fact::Cfgs, "cfgs", listed(site.cfgs)),
        (Fact::Variables, "environment", listed(site.variables)),
        (Fact::Crates, "crates", crates),
    ];
    let mut text = format!("{:<13}{}\n", "judge", site.name);
    for (fact, label, value) in facts {
        let mark = site.second_hand.contains(&fact).then_some(" (second-hand)");
        text += &format!("{label:<13}{value}{}\n", mark.unwrap_or_default());
    }
    for krate in site.crates {
        let features = krate.features.iter().map(|it| format!(" +{it}")).join("");
        text += &format!("  {} {}{features}\n", krate.name, krate.version);
    }
    if !site.second_hand.is_empty() {
        text += "\nSecond-hand facts come from users' notes, not from the judge's own files.\n";
    }
    text
}

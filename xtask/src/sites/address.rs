//! What a problem's URL says about its judge and its id, for which a payload has no fields.

use std::vec;

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use super::Site;

/// Domains, and their names in `cargo xtask judges`.
const DOMAINS: [(&str, &str); 13] = [
    ("acmicpc.net", "baekjoon"),
    ("atcoder.jp", "atcoder"),
    ("codeforces.com", "codeforces"),
    ("codeforc.es", "codeforces"),
    ("codeforces.ml", "codeforces"),
    ("codeforces.net", "codeforces"),
    ("codeforces.ru", "codeforces"),
    ("codingame.com", "codingame"),
    ("cses.fi", "cses"),
    ("dmoj.ca", "dmoj"),
    ("kattis.com", "kattis"),
    ("luogu.com.cn", "luogu"),
    ("yosupo.jp", "library-checker"),
];

/// Keys of a query that hold a problem's id, the surest first.
const PROBLEM_KEYS: [&str; 8] = [
    "problem",
    "problemid",
    "pid",
    "cpid",
    "idtask",
    "task",
    "taskid",
    "num",
];
const CONTEST_KEYS: [&str; 3] = ["contest", "contestid", "cid"];

/// Last parts of a path that name a tab of one problem, or a page with all of a contest's.
const TABS: [&str; 3] = ["problem", "statement", "description"];
const LISTS: [&str; 5] = [
    "problems",
    "tasks",
    "tasks_print",
    "statements",
    "dashboard",
];
const SCRIPTS: [&str; 5] = [".php", ".asp", ".aspx", ".jsp", ".action"];

pub struct Address {
    host: String,
    /// The path, and then the fragment if that is one too.
    parts: Vec<String>,
    /// Keys are in lower case and without punctuation.
    query: Vec<(String, String)>,
}

impl Address {
    pub fn parse(url: &str) -> Self {
        let (url, fragment) = url.split_once('#').unwrap_or((url, ""));
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        let (route, inner_query) = match fragment.split_once('?') {
            None if fragment.contains('=') => ("", fragment),
            split => split.unwrap_or((fragment, "")),
        };
        let route = if route.contains('/') || is_letter(route) {
            route
        } else {
            ""
        };
        let (_, url) = url.split_once("://").unwrap_or_default();
        let (authority, path) = url.split_once('/').unwrap_or((url, ""));

        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let parts = path.split('/').chain(route.split('/'));
        let pairs = inner_query.split('&').chain(query.split('&'));
        let pairs = pairs.filter_map(|pair| pair.split_once('=').filter(|(_, it)| !it.is_empty()));
        let plain = |key: &str| key.to_lowercase().replace(['_', '-'], "");
        Self {
            host: authority
                .split(':')
                .next()
                .unwrap_or_default()
                .to_lowercase(),
            parts: parts.filter(|part| !part.is_empty()).map(decoded).collect(),
            query: pairs
                .map(|(key, value)| (plain(key), decoded(value)))
                .collect(),
        }
    }

    pub fn site(&self) -> Option<&'static Site> {
        super::find(self.known_judge()?).ok()
    }

    /// A short name for the judge, such as `codeforces` or `usaco`.
    pub fn judge(&self) -> &str {
        let is_telling =
            |label: &&str| !["www", "com", "org", "net", "edu", "ac", "co"].contains(label);
        let label = self.host.rsplit('.').skip(1).find(is_telling);
        self.known_judge().or(label).unwrap_or(&self.host)
    }

    /// The `abc300` of `/contests/abc300/`, or the `954` of `/contest/954/` and `/problem/954/G`.
    pub fn contest(&self) -> Option<&str> {
        let starts = |word: &str| matches!(word, "contest" | "contests" | "gym");
        let mut pairs = self.parts.iter().tuple_windows();
        let named = pairs.find_map(|(word, next)| starts(word).then_some(next.as_str()));
        let is_lettered = self.parts.last().is_some_and(|it| is_letter(it));
        let numbered = self.numbers().next_back().filter(|_| is_lettered);
        self.value(&CONTEST_KEYS).or(named).or(numbered)
    }

    /// Whether the page is plainly one problem's, as `/problem/6593` is and `/round?id=5` is not.
    pub fn is_of_one_problem(&self) -> bool {
        let mut before_last = self.parts.iter().rev().skip(1);
        self.value(&PROBLEM_KEYS).is_some()
            || before_last.any(|it| it.starts_with("problem") || it.starts_with("task"))
    }

    /// The ids that the problem called `title` may have, the best first.
    pub fn ids(&self, title: &str) -> vec::IntoIter<String> {
        let mut parts = self.parts.iter().map(String::as_str).collect_vec();
        parts.pop_if(|it| TABS.contains(it) || SCRIPTS.iter().any(|ending| it.ends_with(ending)));
        let is_list = parts.pop_if(|it| LISTS.contains(it)).is_some()
            || matches!(parts[..], [.., "contest" | "contests" | "gym", _]);
        let stated = self.value(&PROBLEM_KEYS);
        let own = stated.or(self.value(&["id"])).or(parts.last().copied());
        let numbered = self.numbers().next_back();
        let contest = self.value(&CONTEST_KEYS).or(numbered).unwrap_or_default();

        // A letter such as `G` or `B2` means something only with its contest.
        let plain = own.map(|id| match is_letter(id) {
            true => format!("{contest}{id}"),
            false => id.into(),
        });
        let lettered = letter_in(title).map(|letter| match own {
            Some(id) if !is_letter(id) => format!("{id}{letter}"),
            _ => format!("{contest}{letter}"),
        });
        let ids = match is_list && lettered.is_some() && stated.is_none() {
            true => [lettered, None],
            false => [plain, lettered],
        };
        let can_be_typed = |id: &String| !id.starts_with('-') && !id.contains(char::is_control);
        let ids = ids.into_iter().flatten().filter(can_be_typed);
        ids.collect_vec().into_iter()
    }

    /// Whether both lead to the problem called `title`. An id may be unique only in its contest,
    /// so the pages must be the same too, unless the judge is known and its numbers agree.
    pub fn names_same_problem(&self, other: &Self, title: &str) -> bool {
        let Some(id) = self.ids(title).next() else {
            return false;
        };
        let is_same_page =
            self.parts == other.parts && self.value(&CONTEST_KEYS) == other.value(&CONTEST_KEYS);
        let is_unique =
            self.known_judge().is_some() && !is_letter(&id) && self.numbers().eq(other.numbers());
        self.judge() == other.judge()
            && other.ids(title).next() == Some(id)
            && (is_same_page || is_unique)
            && self
                .contest()
                .zip(other.contest())
                .is_none_or(|(a, b)| a == b)
    }

    /// The parts that are numbers, such as a contest's.
    fn numbers(&self) -> impl DoubleEndedIterator<Item = &str> {
        let parts = self.parts.iter().map(String::as_str);
        parts.filter(|part| part.parse::<u32>().is_ok())
    }

    fn known_judge(&self) -> Option<&'static str> {
        let host = format!(".{}", self.host);
        let is_within = |domain| host.ends_with(&format!(".{domain}"));
        Some(DOMAINS.iter().find(|it| is_within(it.0))?.1)
    }

    fn value(&self, keys: &[&str]) -> Option<&str> {
        let pair = |key: &&str| self.query.iter().find(|pair| pair.0 == *key);
        Some(&keys.iter().find_map(pair)?.1)
    }
}

/// Whether `word` is a problem's place in a contest, such as `G`, `B2` or `Ex`.
pub fn is_letter(word: &str) -> bool {
    matches!(word.as_bytes(), [first] | [first, _] if first.is_ascii_alphabetic())
}

/// The `G` of `G. Title`, `G - Title` or `Problem G: Title`.
pub fn letter_in(title: &str) -> Option<&str> {
    let title = title.strip_prefix("Problem ").unwrap_or(title);
    let ends = [". ", ") ", ": ", " - "]
        .into_iter()
        .filter_map(|mark| title.find(mark));
    Some(&title[..ends.min()?]).filter(|word| is_letter(word))
}

#[cfg(test)]
mod tests {
    use super::Address;

    #[test]
    fn ids_come_from_the_address_and_the_title() {
        let table = [
            ("problem/6593", "", Some("6593")),
            ("problemset/problem/954/G", "G. Castle", Some("954G")),
            ("contest/1/problem/B2?locale=en", "", Some("1B2")),
            (
                "contests/abc300/tasks/abc300_a#top",
                "A - Sum",
                Some("abc300_a"),
            ),
            ("problemset/task/1068/", "", Some("1068")),
            ("problem?id=2251", "", Some("2251")),
            ("challenges/castle/problem?full=1", "", Some("castle")),
            ("task/addition/statement/", "", Some("addition")),
            ("problems/hello", "A. Hello", Some("hello")),
            ("contest/555#problem/A", "", Some("555A")),
            ("contest/555#B", "", Some("555B")),
            ("room.html#Cup/problems/C", "", Some("C")),
            ("app#/view?problemId=7", "", Some("7")),
            ("index.asp?main=task&id_task=12", "", Some("12")),
            ("show.php?cid=40&pid=C", "", Some("40C")),
            ("contest/Round/%E8%B7%AF", "", Some("路")),
            ("contest/9/problems?locale=en", "D. Task", Some("9D")),
            ("gym/100/", "Problem K: Task", Some("100K")),
            ("contests/abc300/tasks_print", "Ex - Task", Some("abc300Ex")),
            ("show.php?id=", "", None),
            ("problem/--help", "", None),
            ("problem/a%00", "", None),
            ("", "", None),
        ];
        for (rest, title, id) in table {
            let address = Address::parse(&format!("https://judge.example/{rest}"));
            assert_eq!(address.ids(title).next().as_deref(), id, "{rest}");
        }
    }

    #[test]
    fn an_id_of_one_contest_names_no_problem_of_another() {
        let are_same = |one: &str, change: (&str, &str)| {
            let urls = [one, &one.replace(change.0, change.1)];
            let [a, b] = urls.map(|url| Address::parse(&format!("https://{url}")));
            a.names_same_problem(&b, "Warm-up")
        };
        let to_archive = ("contest/1/problem", "problemset/problem/1");
        assert!(are_same("codeforces.com/contest/1/problem/B", to_archive));
        assert!(are_same("j.example/cup/problem/1", ("1", "1?locale=en")));
        assert!(!are_same("codeforces.com/gym/7/problem/1", ("7", "8")));
        assert!(!are_same("atcoder.jp/contests/x/tasks/abc1_a", ("x", "y")));
        assert!(!are_same("j.example/cup/problem/1", ("cup", "final")));
        assert!(!are_same("j.example/show.php?cid=1&pid=0", ("1", "2")));
        assert!(!are_same("kattis.com/contests/x/problems/A", ("x", "y")));
    }

    #[test]
    fn the_judge_comes_from_the_host_alone() {
        let table = [
            ("https://atcoder.jp/contests", "atcoder", true),
            ("https://M1.Codeforces.com:443/", "codeforces", true),
            ("https://codeforc.es/", "codeforces", true),
            ("https://codeforces.ml/", "codeforces", true),
            ("https://codeforces.net/", "codeforces", true),
            ("https://open.kattis.com", "kattis", true),
            ("https://notcses.fi/cses.fi", "notcses", false),
            ("http://acm.hdu.edu.cn/", "hdu", false),
            ("nonsense", "", false),
        ];
        for (url, judge, is_known) in table {
            let address = Address::parse(url);
            assert_eq!(
                (address.judge(), address.site().is_some()),
                (judge, is_known)
            );
        }
    }
}

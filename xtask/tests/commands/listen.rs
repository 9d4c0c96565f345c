//! `cargo xtask listen`, on a loopback port that the system picks.

use std::io::{self, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};

use itertools::Itertools;
use serde_json::json;

use crate::companion::sent;
use crate::new::payload;
use crate::sandbox::{Running, Sandbox};

const JSON: &str = "Content-Type: application/json";

fn start(sandbox: &Sandbox) -> (Running, SocketAddr) {
    let listening = sandbox.start("listen --port 0");
    let greeting = listening.until("click");
    let address: SocketAddr = greeting.split(' ').nth(2).unwrap().parse().unwrap();
    assert!(address.ip().is_loopback());
    (listening, address)
}

fn post(headers: &str, body: &str) -> String {
    let length = body.len();
    format!(
        "POST / HTTP/1.1\r\nHost: localhost\r\n{headers}\r\nContent-Length: {length}\r\n\r\n{body}"
    )
}

/// The status of the answer to `request`.
fn send(address: SocketAddr, request: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    stream.shutdown(Shutdown::Write).unwrap();
    let answer = io::read_to_string(stream).unwrap();
    answer.split(' ').nth(1).unwrap().into()
}

#[test]
fn a_contest_arrives_and_can_be_sent_again() {
    let sandbox = Sandbox::new();
    let (listening, address) = start(&sandbox);
    let _stalled = TcpStream::connect(address).unwrap();
    let headers = "content-type: application/json; charset=utf-8\r\nOrigin: moz-extension://1234";
    let send_contest = || {
        for name in ["A. First\x1b[2J", "B. Second"] {
            let payload =
                sent(json!({ "name": name, "url": "https://codeforces.com/contest/7/problems" }));
            assert_eq!(send(address, &post(headers, &payload.to_string())), "200");
        }
        listening.until("B. Second") + &listening.until("open")
    };
    let first = send_contest();
    sandbox.xtask("test 7a 7b").expect(0);
    sandbox.write("crates/codeforces-7a/src/lib.rs", "// Mine.");
    let seen = first + &send_contest();
    assert_eq!(sandbox.read("crates/codeforces-7a/src/lib.rs"), "// Mine.");
    // The preparation ends when it likes.
    let seen = seen
        .lines()
        .filter(|it| !it.starts_with("ready"))
        .join("\n");
    insta::assert_snapshot!("contest", seen);
}

#[test]
fn bad_requests_are_refused_and_survived() {
    let sandbox = Sandbox::new();
    let (listening, address) = start(&sandbox);
    let good = payload().to_string();
    let from = |origin| post(&format!("{JSON}\r\nOrigin: {origin}"), &good);
    let head = |rest: &str| format!("POST / HTTP/1.1\r\n{JSON}\r\n{rest}");
    let escaping = sent(json!({ "input": { "type": "file", "fileName": "..\\up" } }));
    let table = [
        (from("https://page.example"), "403"),
        (from("HTTP://localhost:8000"), "403"),
        (from("null"), "403"),
        (
            post("Content-Type: text/plain; application/json", &good),
            "415",
        ),
        (post("Accept: */*", &good), "415"),
        ("OPTIONS / HTTP/1.1\r\n\r\n".into(), "405"),
        (head("Content-Length: 1000000000000000\r\n\r\n"), "413"),
        (post(JSON, &" ".repeat((16 << 20) + 1)), "413"),
        (head("Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n"), "411"),
        (head("Content-Length: 9\r\n\r\n{}"), "400"),
        (head(&"X".repeat(100_000)), "400"),
        ("\0\0\0".into(), "400"),
        (post(JSON, "{\"name\": \"A\"}"), "400"),
        (post(JSON, &escaping.to_string()), "400"),
    ];
    let mut seen = String::new();
    for (request, status) in table {
        assert_eq!(send(address, &request), status, "{request:.200}");
        seen += &listening.until("refused");
    }
    insta::assert_snapshot!("refused", seen);
    assert!(!sandbox.path("crates").exists());

    sandbox.write("crates", "a file in the way");
    assert_eq!(send(address, &post(JSON, &good)), "200");
    listening.until("error: cannot make B.");
    std::fs::remove_file(sandbox.path("crates")).unwrap();
    assert_eq!(send(address, &post(JSON, &good)), "200");
    listening.until("  open ");
}

#[test]
fn a_broken_neighbour_loses_no_problem() {
    let sandbox = Sandbox::new();
    let (listening, address) = start(&sandbox);
    sandbox.write("crates/notes/ideas.txt", "");
    assert_eq!(send(address, &post(JSON, &payload().to_string())), "200");
    let said = listening.until("open crates/codeforces-1b");
    assert!(said.contains("crates/notes is left out"), "{said}");
}

#[test]
#[cfg(unix)]
fn the_first_problem_of_a_contest_ends_up_in_front() {
    let sandbox = Sandbox::with_root("[workspace]\nmetadata.judge.open = ['echo', 'editing']");
    let (listening, address) = start(&sandbox);
    for name in ["A. First", "B. Second"] {
        let (url, batch) = (
            "https://codeforces.com/contest/7/problems",
            json!({ "id": "x", "size": 2 }),
        );
        let payload = sent(json!({ "name": name, "url": url, "batch": batch }));
        assert_eq!(send(address, &post(JSON, &payload.to_string())), "200");
    }
    for name in ["7a", "7b", "7a"] {
        let opened = listening.until("editing");
        assert!(
            opened.ends_with(&format!("{name}/src/lib.rs\n")),
            "{opened}"
        );
    }
}

#[test]
fn a_port_that_is_taken_is_an_error() {
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = other.local_addr().unwrap().port();
    let seen = Sandbox::new().xtask(&format!("listen --port {port}"));
    seen.expect(1)
        .says(&format!("cannot listen on port {port}"));
}

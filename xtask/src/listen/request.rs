//! One HTTP request: deciding whether the extension sent it, and answering.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::Sender;
use std::time::Duration;

use anstream::eprintln;
use runner::MB;

use crate::new::companion::{self, Payload};
use crate::show;

const LARGEST_HEAD: u64 = 64 << 10;
const LARGEST_BODY: u64 = 16 * MB;
const LONGEST_SILENCE: Duration = Duration::from_secs(10);

/// An HTTP status, and the reason in words.
struct Refusal(&'static str, String);

impl Refusal {
    fn bad(why: impl ToString) -> Self {
        Self("400 Bad Request", why.to_string())
    }
}

pub fn serve(mut stream: &TcpStream, problems: &Sender<Vec<Payload>>) -> io::Result<()> {
    stream.set_read_timeout(Some(LONGEST_SILENCE))?;
    let mut reader = BufReader::new(stream);
    // Browsers open spare connections and never use them.
    if reader.fill_buf()?.is_empty() {
        return Ok(());
    }
    let (status, text) = match receive(&mut reader) {
        Ok(payloads) => {
            problems.send(payloads).map_err(io::Error::other)?;
            ("200 OK", String::new())
        }
        Err(Refusal(status, why)) => {
            eprintln!("warning: refused a request: {}", show::last_lines(&why));
            (status, why + "\n")
        }
    };
    let length = text.len();
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\n\
         Content-Length: {length}\r\nConnection: close\r\n\r\n{text}"
    );
    stream.write_all(response.as_bytes())?;
    // Closing with a refused body unread would reset the connection and lose the answer.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut reader.take(16 * LARGEST_BODY), &mut io::sink()).map(drop)
}

fn receive(reader: &mut BufReader<&TcpStream>) -> Result<Vec<Payload>, Refusal> {
    let head = read_head(reader)?;
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    if request.parse(&head).map_err(Refusal::bad)?.is_partial() {
        return Err(Refusal::bad("its headers do not end"));
    }
    let length = admit(&request)?;
    if values(&request, "expect").any(|it| it == "100-continue") {
        let go_on = reader.get_mut().write_all(b"HTTP/1.1 100 Continue\r\n\r\n");
        go_on.map_err(Refusal::bad)?;
    }
    let body = io::read_to_string(reader.take(length)).map_err(Refusal::bad)?;
    if body.len() as u64 != length {
        return Err(Refusal::bad("its body is cut short"));
    }
    companion::parse(&body).map_err(|error| {
        Refusal::bad(format!(
            "it is not a problem from Competitive Companion: {error}"
        ))
    })
}

/// The bytes up to the first empty line.
fn read_head(reader: &mut impl BufRead) -> Result<Vec<u8>, Refusal> {
    let (mut reader, mut head) = (reader.take(LARGEST_HEAD), Vec::new());
    while reader.read_until(b'\n', &mut head).map_err(Refusal::bad)? > b"\r\n".len() {}
    Ok(head)
}

/// The length of the body, unless a web page could have sent the request or it is too long.
///
/// A page cannot hide its origin, and needs our consent, which it never gets, to send JSON.
fn admit(request: &httparse::Request) -> Result<u64, Refusal> {
    let is_extension = |origin: &str| {
        origin
            .split_once("://")
            .is_some_and(|(scheme, _)| scheme.ends_with("-extension"))
    };
    if let Some(origin) = values(request, "origin").find(|origin| !is_extension(origin)) {
        return Err(Refusal(
            "403 Forbidden",
            format!("it comes from the web page {origin}"),
        ));
    }
    if request.method != Some("POST") {
        return Err(Refusal("405 Method Not Allowed", "it is not a POST".into()));
    }
    let kind = values(request, "content-type").next().unwrap_or_default();
    if kind.split(';').next().map(str::trim) != Some("application/json") {
        let why = "its Content-Type is not application/json";
        return Err(Refusal("415 Unsupported Media Type", why.into()));
    }
    match values(request, "content-length")
        .next()
        .map(|length| length.parse())
    {
        None => Err(Refusal(
            "411 Length Required",
            "it has no Content-Length".into(),
        )),
        Some(Err(_)) => Err(Refusal::bad("its Content-Length is not a number")),
        Some(Ok(length)) if length <= LARGEST_BODY => Ok(length),
        Some(Ok(_)) => {
            let why = format!("its body is over {} MiB", LARGEST_BODY / MB);
            Err(Refusal("413 Content Too Large", why))
        }
    }
}

/// The values of the header `name`, in lower case.
fn values(request: &httparse::Request, name: &str) -> impl Iterator<Item = String> {
    let headers = request
        .headers
        .iter()
        .filter(|it| it.name.eq_ignore_ascii_case(name));
    headers.map(|it| String::from_utf8_lossy(it.value).trim().to_lowercase())
}

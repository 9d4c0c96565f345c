//! `cargo xtask listen`: problems straight from the Competitive Companion browser extension.

mod request;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;
use std::{io, thread};

use anstream::println;
use anyhow::{Context, Result};
use itertools::Itertools;

use crate::new::companion::Payload;
use crate::new::{self, Editor, Facts};
use crate::workspace::Workspace;
use crate::{prepare, show};

/// Where the extension sends every problem without being set up.
const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];

#[derive(clap::Args)]
pub struct Args {
    /// Listen on this port [default: the first free one of Competitive Companion's]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub fn run(manifest: Option<&Path>, args: &Args) -> Result<ExitCode> {
    let workspace = Workspace::survey(manifest)?;
    let all_taken = format!(
        "the ports {} are all taken; choose another with --port, \
         and add it to the extension's custom ports",
        PORTS.iter().join(", ")
    );
    let listeners = match args.port {
        Some(port) => bind(port).with_context(|| format!("cannot listen on port {port}"))?,
        None => PORTS
            .into_iter()
            .find_map(|it| bind(it).ok())
            .context(all_taken)?,
    };
    println!(
        "listening on {} for problems to make in {}; Ctrl-C stops",
        listeners[0].local_addr()?,
        show::path(&workspace.root.join("crates"))
    );
    println!("open a problem or a contest in the browser, and click Competitive Companion's plus");

    // The extension waits only half a second, so requests are answered first and worked on here.
    let (sender, received) = mpsc::channel();
    for listener in listeners {
        let sender = sender.clone();
        thread::spawn(move || accept(&listener, &sender));
    }
    let mut editor = Editor::of(&workspace);
    let arrivals = prepare::in_background(workspace);
    for payloads in received {
        new::make_all(manifest, payloads, &Facts::default(), &mut editor);
        // Once all is prepared, nobody listens.
        let _ = arrivals.send(());
    }
    Ok(ExitCode::SUCCESS)
}

/// Listens on both loopback addresses, since `localhost` may mean either.
fn bind(port: u16) -> io::Result<Vec<TcpListener>> {
    let four = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    match TcpListener::bind((Ipv6Addr::LOCALHOST, four.local_addr()?.port())) {
        Ok(six) => Ok(vec![four, six]),
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
        // This machine has no IPv6.
        Err(_) => Ok(vec![four]),
    }
}

/// Gives each connection a thread, so that a stalled one holds up no other.
fn accept(listener: &TcpListener, sender: &Sender<Vec<Payload>>) {
    for stream in listener.incoming() {
        let sender = sender.clone();
        let serve = |stream| thread::Builder::new().spawn(move || request::serve(&stream, &sender));
        if stream.and_then(serve).is_err() {
            // Out of files or threads, until some connections time out.
            thread::sleep(Duration::from_millis(100));
        }
    }
}

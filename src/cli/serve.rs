//! `nimscope serve`: serves the page on localhost.

use super::{output, page};
use anyhow::{Context, Result, anyhow};
use std::net::{Ipv4Addr, TcpListener};
use tiny_http::{Header, Response, Server};

/// A fixed port keeps the URLs in a browser's history valid across runs.
const DEFAULT_PORT: u16 = 4812;

#[derive(clap::Args)]
pub struct Args {
    /// The port to listen on [default: 4812, or any free one if that is busy]
    #[arg(long)]
    port: Option<u16>,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: Args) -> Result<()> {
    let html = page::get_page_html()?;
    let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    let listener = match args.port {
        Some(port) => listen(port).with_context(|| format!("cannot listen on port {port}"))?,
        None => listen(DEFAULT_PORT).or_else(|_| listen(0)).context("cannot listen on any port")?,
    };
    let address = format!("http://{}/", listener.local_addr()?);
    let server = Server::from_listener(listener, None).map_err(|error| anyhow!(error))?;
    output::print(format_args!("Nimscope is at {address} (Ctrl+C stops it)"))?;
    if !args.no_open {
        // If no browser opens, the printed address suffices.
        let _ = open::that_detached(&address);
    }
    let content_type: Header =
        "Content-Type: text/html; charset=utf-8".parse().expect("the header is valid ASCII");
    for request in server.incoming_requests() {
        let response = match request.url().split('?').next() {
            Some("/" | "/index.html") => {
                Response::from_string(html).with_header(content_type.clone())
            }
            _ => Response::from_string("Not found").with_status_code(404),
        };
        // A client that disconnects early must not stop the server.
        let _ = request.respond(response);
    }
    Ok(())
}

//! Builds `nimscope.html` from the library and `www`.

mod linker;
mod wasm;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

pub fn build_page() {
    println!("cargo::rerun-if-env-changed=DOCS_RS");
    // The nested build runs this script too, and docs.rs has no use for the page.
    if get_cargo_variable("TARGET") == wasm::TARGET || env::var_os("DOCS_RS").is_some() {
        return;
    }
    let std_directory = wasm::find_std_directory();
    if !std_directory.exists() {
        // A missing path counts as changed, so the next build checks again.
        println!("cargo::rerun-if-changed={}", std_directory.display());
        println!(
            "cargo::warning=built without the page; to add it: rustup target add {}",
            wasm::TARGET
        );
        return;
    }
    for input in ["src", "www", "Cargo.toml", "Cargo.lock"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let output_directory = PathBuf::from(get_cargo_variable("OUT_DIR"));
    wasm::build_module(&output_directory);
    fs::write(output_directory.join("nimscope.html"), assemble_html(&output_directory))
        .expect("OUT_DIR is writable");
    println!("cargo::rustc-cfg=page_built");
}

/// `index.html` with its includes, the scripts and the wasm module inlined.
fn assemble_html(output_directory: &Path) -> String {
    // `failure` runs first, so that it can report errors in the other modules.
    let definitions = linker::link_modules(&["failure", "main"], &|name| {
        let directory = if name == wasm::MODULE_NAME { output_directory } else { Path::new("www") };
        read_source(&directory.join(format!("{name}.js")))
    });
    let module = fs::read(output_directory.join(format!("{}_bg.wasm", wasm::MODULE_NAME)))
        .expect("wasm-bindgen wrote the module");
    // Compressed before encoding, since a server's gzip gains little on base64.
    let encoded = BASE64_STANDARD.encode(compress(&module).expect("writing to a Vec succeeds"));

    expand_includes(&read_source("www/index.html".as_ref()))
        .replace("/* definitions */", &definitions)
        .replace(
            "<!-- wasm -->",
            &format!(r#"<script id="wasm" type="application/octet-stream">{encoded}</script>"#),
        )
}

/// Replaces each line `<!-- include PATH -->` of `html` with the file `www/PATH`.
fn expand_includes(html: &str) -> String {
    let expand_line = |line: &str| {
        let path = line.trim().strip_prefix("<!-- include ").and_then(|it| it.strip_suffix(" -->"));
        path.map_or_else(|| format!("{line}\n"), |path| read_source(&Path::new("www").join(path)))
    };
    html.lines().map(expand_line).collect()
}

fn compress(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    encoder.write_all(bytes)?;
    encoder.finish()
}

fn get_cargo_variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn read_source(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

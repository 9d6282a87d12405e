//! Builds the page: the library as wasm, and `www/`, packed into one HTML file.

#[cfg(feature = "page")]
#[path = "build/mod.rs"]
mod page;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(page_built)");
    #[cfg(feature = "page")]
    page::build_page();
}

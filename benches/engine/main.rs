//! Measures the engine's speed, as ratios within one run, and its peak memory.
//!
//! `cargo bench --bench engine` runs natively; `node benches/engine/browser.mjs` runs the same
//! program as wasm in Chromium.

mod cases;
mod memory;
mod plain;
mod sampler;

#[global_allocator]
static ALLOCATOR: memory::CountingAllocator = memory::CountingAllocator;

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    let start = std::time::Instant::now();
    cases::run_all(&|| start.elapsed().as_secs_f64(), &|line| println!("{line}"));
}

#[cfg(target_arch = "wasm32")]
fn main() {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        safe fn seconds() -> f64;
        safe fn print(text: *const u8, length: usize);
    }
    cases::run_all(&|| seconds(), &|line| print(line.as_ptr(), line.len()));
}

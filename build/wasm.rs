//! Compiles the library to wasm in a nested cargo, and generates its JavaScript bindings.

use super::get_cargo_variable;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const TARGET: &str = "wasm32-unknown-unknown";

/// The name by which `www` imports the bindings.
pub const MODULE_NAME: &str = "nimscope";

/// The directory of the standard library for [`TARGET`]. It exists only if that is installed.
pub fn find_std_directory() -> PathBuf {
    let output = Command::new(get_cargo_variable("RUSTC"))
        .args(["--print=target-libdir", "--target", TARGET])
        .output()
        .expect("rustc did not start");
    String::from_utf8_lossy(&output.stdout).trim().into()
}

/// Writes `nimscope_bg.wasm`, `nimscope.js` and `nimscope.d.ts` into `output_directory`.
pub fn build_module(output_directory: &Path) {
    let is_release = get_cargo_variable("PROFILE") == "release";
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(compile_library(&output_directory.join("target"), is_release))
        .out_name(MODULE_NAME)
        .web(true)
        .expect("only one output mode is set")
        .typescript(true)
        .remove_name_section(is_release)
        .remove_producers_section(true)
        .generate(output_directory)
        .expect("wasm-bindgen failed");
}

/// Returns the path of the compiled `.wasm` file.
fn compile_library(target_directory: &Path, is_release: bool) -> PathBuf {
    let (profile, profile_directory) = if is_release { ("wasm", "wasm") } else { ("dev", "debug") };
    let status = Command::new(get_cargo_variable("CARGO"))
        .args(["rustc", "--lib", "--crate-type", "cdylib", "--locked"])
        .args(["--no-default-features", "--features", "wasm-entry"])
        .args(["--target", TARGET, "--profile", profile])
        // The outer cargo locks its own target and build directories until this script ends.
        .env("CARGO_TARGET_DIR", target_directory)
        .env("CARGO_BUILD_BUILD_DIR", target_directory)
        // This variable overrides RUSTFLAGS, and would otherwise hold the host's flags.
        .env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128")
        // Under clippy it would lint the nested build.
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()
        .expect("cargo did not start");
    assert!(
        status.success(),
        "the wasm build failed ({status}); to build offline, run `cargo fetch` first and then set \
         CARGO_NET_OFFLINE=true"
    );
    target_directory.join(TARGET).join(profile_directory).join("nimscope.wasm")
}

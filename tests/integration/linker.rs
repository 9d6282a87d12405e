//! The build script's JavaScript linker.

#[path = "../../build/linker.rs"]
mod implementation;

use implementation::link_modules;

#[test]
fn lines_that_look_like_comments_are_kept() {
    let statements = "const area = width\n  * height;\nconst url = `https:\n//example.org`;\n";
    let script = link_modules(&["main"], &|_| statements.to_owned());
    assert!(script.contains(statements), "{script}");
}

#[test]
#[should_panic(expected = "unsupported import or export: export let count")]
fn unsupported_export_stops_the_build() {
    link_modules(&["main"], &|_| "export let count = 0;".to_owned());
}

//! Replaces a file atomically by renaming a temporary file in the same directory.

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{thread, time::Duration};
use tempfile::NamedTempFile;

/// Calls `write_contents` on a temporary file, which then replaces `path` and keeps its
/// permissions.
pub fn replace_file<T>(
    path: &Path,
    write_contents: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let mut temp_file = create_temp_file(path.parent().unwrap_or(path))?;
    let result = write_contents(temp_file.as_file_mut())?;
    if let Ok(metadata) = fs::metadata(path) {
        temp_file.as_file().set_permissions(metadata.permissions())?;
    }
    temp_file.persist(path).map_err(|persist_error| persist_error.error)?;
    Ok(result)
}

/// Creates a file in `directory` that is removed on drop, and on SIGINT or SIGTERM.
fn create_temp_file(directory: &Path) -> io::Result<NamedTempFile> {
    // SIGHUP is not handled, because a handler would override `nohup`.
    let caught_signal = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        flag::register_usize(signal, caught_signal.clone(), signal as usize)?;
    }
    // Unlike tempfile's default of 0600, this respects the user's umask.
    let temp_file = tempfile::Builder::new().make_in(directory, |path| File::create_new(path))?;
    let path = temp_file.path().to_owned();
    // A signal handler can safely do little more than set a flag, so a thread polls it.
    thread::spawn(move || {
        while caught_signal.load(Ordering::Relaxed) == 0 {
            thread::sleep(Duration::from_millis(20));
        }
        // The temporary file no longer exists if it has been renamed.
        let _ = fs::remove_file(path);
        low_level::emulate_default_handler(caught_signal.load(Ordering::Relaxed) as i32)
    });
    Ok(temp_file)
}

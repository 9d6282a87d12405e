//! Output to stdout and files. Commands never use `println!`, which panics on a closed pipe.

use super::atomic_write;
use anyhow::{Context, Result};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::iter;
use std::path::{Path, PathBuf};

/// The `-o` option of commands that write to stdout by default.
#[derive(clap::Args)]
pub struct OutputArgs {
    /// The file to write, or - for stdout
    #[arg(short = 'o', long = "output", value_name = "FILE", default_value = "-")]
    pub path: PathBuf,
}

/// Writes `text` and a line terminator to `path`.
pub fn write_line(path: &Path, text: impl Display) -> Result<()> {
    write(path, |out| Ok(writeln!(out, "{text}")?))
}

/// Writes a line to stdout.
pub fn print(text: impl Display) -> Result<()> {
    write_line(Path::new("-"), text)
}

/// Writes `value` to stdout as indented JSON.
pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string_pretty(value)?)
}

pub fn is_stdout(path: &Path) -> bool {
    path == "-" || is_own_descriptor(path, "1")
}

/// Calls `write_contents` with a buffered writer for `path`, or for stdout if `path` is `-`. A
/// regular file is replaced atomically.
pub fn write<T>(
    path: &Path,
    write_contents: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let write_buffered = |out: &mut dyn Write| {
        let mut out = BufWriter::with_capacity(1 << 16, out);
        let result = write_contents(&mut out)?;
        out.flush()?;
        Ok(result)
    };
    if is_stdout(path) {
        return write_buffered(&mut io::stdout().lock());
    }
    if is_own_descriptor(path, "2") {
        return write_buffered(&mut io::stderr());
    }
    write_file(path, write_buffered).with_context(|| format!("cannot write {}", path.display()))
}

fn write_file<T>(
    path: &Path,
    write_contents: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    match File::options().append(true).open(path) {
        // Devices, pipes and the targets of open descriptors are appended to, never replaced.
        Ok(mut file) if !file.metadata()?.is_file() || resolve_descriptor(path).is_some() => {
            return write_contents(&mut file);
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
        // The handle is closed here, because Windows refuses to rename over an open file.
        _ => {}
    }
    // A symbolic link is preserved, and its target is replaced.
    atomic_write::replace_file(
        &follow_symlinks(path).last().expect("follow_symlinks yields at least path"),
        write_contents,
    )
}

fn is_own_descriptor(path: &Path, descriptor: &str) -> bool {
    resolve_descriptor(path).is_some_and(|resolved| {
        fs::canonicalize("/dev/fd")
            .is_ok_and(|fd_directory| resolved == fd_directory.join(descriptor))
    })
}

/// The file descriptor path that `path` resolves to, such as `/dev/fd/2` for `/dev/stderr`.
fn resolve_descriptor(path: &Path) -> Option<PathBuf> {
    follow_symlinks(path).find_map(|link| {
        let directory = fs::canonicalize(link.parent()?).ok()?;
        let resolved = directory.join(link.file_name()?);
        (directory == Path::new("/dev/fd") || directory.starts_with("/proc")).then_some(resolved)
    })
}

/// `path`, followed by each target in its chain of symbolic links.
fn follow_symlinks(path: &Path) -> impl Iterator<Item = PathBuf> {
    /// Bounds a cycle of links. Operating systems follow no more than this.
    const MAX_SYMLINK_DEPTH: usize = 64;
    let read_target = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    iter::successors(Some(path.to_owned()), read_target).take(MAX_SYMLINK_DEPTH)
}

//! Decodes bytes into numbered lines, with bounded memory.

use super::FatalError;
use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytes;
use std::io::{self, BufRead, BufReader, Read};

/// Far more than any set needs. The rest of a longer line is discarded.
const MAX_LINE_BYTES: usize = 1 << 20;
/// The capacity of a pipe.
const BUFFER_BYTES: usize = 1 << 16;

pub struct LineReader<R> {
    reader: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    /// The 1-based number of the last line read.
    pub line_number: u64,
}

impl<R: Read> LineReader<R> {
    pub fn new(source: R) -> Self {
        Self {
            reader: BufReader::with_capacity(BUFFER_BYTES, DecodeReaderBytes::new(source)),
            line_number: 0,
        }
    }

    /// The next line with its terminator, if it can be read without blocking.
    pub fn peek_line(&self) -> Option<&[u8]> {
        let buffer = self.reader.buffer();
        memchr::memchr(b'\n', buffer).map(|index| &buffer[..=index])
    }

    /// Skips the line of `length` bytes that [`peek_line`](Self::peek_line) returned.
    pub fn skip_line(&mut self, length: usize) {
        self.line_number += 1;
        self.reader.consume(length);
    }

    /// The next line without its terminator. Invalid bytes become U+FFFD, so they are harmless in
    /// comments and in columns that are not selected.
    pub fn read_line(&mut self) -> Result<Option<String>> {
        self.line_number += 1;
        let bytes =
            self.read_bytes().map_err(|error| FatalError(format!("cannot read stdin: {error}")))?;
        ensure!(
            bytes.len() < MAX_LINE_BYTES,
            "the line is too long for a set: it must be under {MAX_LINE_BYTES} bytes"
        );
        let text = String::from_utf8_lossy(&bytes);
        // Concatenated files have a byte order mark on any line.
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\r', '\n']);
        // Treating it as whitespace would merge two sets.
        ensure!(!text.contains('\r'), "a carriage return stands alone: end lines with LF or CRLF");
        Ok((!bytes.is_empty()).then(|| text.into()))
    }

    fn read_bytes(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.reader.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut bytes)?;
        if bytes.len() == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
            self.reader.skip_until(b'\n')?;
        }
        Ok(bytes)
    }
}

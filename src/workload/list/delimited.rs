//! One row of CSV or its kin.
//!
//! The `csv` crate's parser is given one quoted field at a time, since only then can a quoted space be told
//! from padding, and a stray quote be refused before it swallows the rows below.

use csv::StringRecord;
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use crate::refuse;
use crate::run::Problem;

/// A byte that UTF-8 never holds.
const NO_DELIMITER: u8 = 0xff;

pub struct Splitter {
    parser: Reader,
    delimiter: u8,
    /// Whether white space outside quotes is padding.
    trim: bool,
    unquoted: Vec<u8>,
}

impl Splitter {
    pub fn new(delimiter: Option<u8>, trim: bool) -> Self {
        let delimiter = delimiter.unwrap_or(NO_DELIMITER);
        Self {
            parser: ReaderBuilder::new().delimiter(delimiter).build(),
            delimiter,
            trim,
            unquoted: Vec::new(),
        }
    }

    /// Appends the cells of the first row of `text`, and gives the row's length.
    pub fn split(&mut self, text: &str, cells: &mut StringRecord) -> Result<usize, Problem> {
        let mut at = self.padding(text);
        match text.as_bytes().get(at) {
            None => return Ok(at),
            Some(b'\n' | b'\r') => return Ok(at + 1),
            Some(_) => (),
        }
        loop {
            let rest = &text[at..];
            let (cell, read, has_more) =
                if rest.starts_with('"') { self.quoted(rest)? } else { self.bare(rest) };
            cells.push_field(cell);
            at += read;
            if !has_more {
                return Ok(at + usize::from(text[..at].ends_with('\r') && text[at..].starts_with('\n')));
            }
            at += self.padding(&text[at..]);
        }
    }

    fn padding(&self, text: &str) -> usize {
        let pads = |&byte: &u8| self.trim && (byte == b' ' || (byte == b'\t' && byte != self.delimiter));
        text.bytes().take_while(pads).count()
    }

    /// These two give the first field of `text`, its length with what ends it, and whether the row goes on.
    fn bare<'a>(&self, text: &'a str) -> (&'a str, usize, bool) {
        let (bytes, mut end) = (text.as_bytes(), 0);
        while end < bytes.len() && bytes[end] != self.delimiter && !matches!(bytes[end], b'\n' | b'\r') {
            end += 1;
        }
        (self.trimmed(&text[..end]), bytes.len().min(end + 1), bytes.get(end) == Some(&self.delimiter))
    }

    fn quoted(&mut self, text: &str) -> Result<(&str, usize, bool), Problem> {
        if self.unquoted.len() <= text.len() {
            self.unquoted.resize(text.len() + 1, 0);
        }
        let (result, read, written) = self.parser.read_field(text.as_bytes(), &mut self.unquoted);
        let terminated = matches!(result, ReadFieldResult::Field { .. });
        let cell = self.cell(&text[..read - usize::from(terminated)], written)?;
        Ok((cell, read, result == ReadFieldResult::Field { record_end: false }))
    }

    fn trimmed<'a>(&self, text: &'a str) -> &'a str {
        if self.trim { text.trim_ascii_end() } else { text }
    }

    /// The value of a quoted field that was written as `raw` and parsed into `written` bytes.
    fn cell(&self, raw: &str, written: usize) -> Result<&str, Problem> {
        let field = self.trimmed(raw);
        let value = &self.unquoted[..written.saturating_sub(raw.len() - field.len())];
        let quotes = value.iter().filter(|&&byte| byte == b'"').count();
        match str::from_utf8(value) {
            Ok(value) if field.ends_with('"') && field.len() == value.len() + quotes + 2 => Ok(value),
            _ => refuse!(
                "A quote opens here and does not close at the end of its value. \
                 Close it, and write any quote inside the value twice."
            ),
        }
    }
}

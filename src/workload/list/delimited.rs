//! One row of CSV or its kin.
//!
//! This drives the `csv` crate's parser a field at a time, since only then can a quoted space be told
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
        if self.unquoted.len() <= text.len() {
            self.unquoted.resize(text.len() + 1, 0);
        }
        let mut at = self.padding(text);
        match text.as_bytes().get(at) {
            None => return Ok(at),
            Some(b'\n' | b'\r') => return Ok(at + 1),
            Some(_) => (),
        }
        loop {
            let (result, read, written) = self.parser.read_field(&text.as_bytes()[at..], &mut self.unquoted);
            let terminated = read > 0 && matches!(result, ReadFieldResult::Field { .. });
            cells.push_field(self.cell(&text[at..at + read - usize::from(terminated)], written)?);
            at += read;
            if result != (ReadFieldResult::Field { record_end: false }) {
                return Ok(at + usize::from(text[..at].ends_with('\r') && text[at..].starts_with('\n')));
            }
            at += self.padding(&text[at..]);
        }
    }

    fn padding(&self, text: &str) -> usize {
        let pads = |&byte: &u8| self.trim && (byte == b' ' || (byte == b'\t' && byte != self.delimiter));
        text.bytes().take_while(pads).count()
    }

    /// The value of a field that was written as `raw` and parsed into `written` bytes.
    fn cell<'a>(&'a self, raw: &'a str, written: usize) -> Result<&'a str, Problem> {
        let field = if self.trim { raw.trim_ascii_end() } else { raw };
        if !field.starts_with('"') {
            return Ok(field);
        }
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

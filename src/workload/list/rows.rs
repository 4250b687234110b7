//! Cuts text of a known format into rows of cells.

use csv::StringRecord;

use super::delimited::Splitter;
use super::drawn::Grid;
use super::printed;
use super::text::{self, Fault};
use crate::refuse;
use crate::run::Problem;

/// Bounds the work done between two pauses, whatever the text holds.
const MAX_ROW_BYTES: usize = 256 * 1024;
const SAMPLE_BYTES: usize = 64 * 1024;
const SAMPLE_ROWS: usize = 200;

#[derive(Clone, PartialEq)]
pub enum Format {
    /// One cell a line, quoted as in CSV if at all.
    Lines,
    Delimited(u8),
    /// Our own CSV, in which every space counts.
    Export,
    /// A table drawn by a database client.
    Drawn(Grid),
    UniqCount,
    Redis,
}

impl Format {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Lines => "one key per line",
            Self::Delimited(b',') => "comma-separated rows",
            Self::Delimited(b';') => "semicolon-separated rows",
            Self::Delimited(b'\t') => "tab-separated rows",
            Self::Delimited(b' ') => "space-separated rows",
            Self::Delimited(_) | Self::Drawn(_) => "a table",
            Self::Export => "a placement export",
            Self::UniqCount => "the output of uniq -c",
            Self::Redis => "one quoted key per line, as redis-cli prints them",
        }
    }
}

#[derive(Clone, Default)]
pub struct Row {
    /// The bytes of the text at which the row starts and ends.
    pub at: usize,
    pub end: usize,
    /// None for a line that holds no data.
    pub cells: StringRecord,
}

impl Row {
    /// How many cells are not empty.
    pub fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or("")
    }
}

pub struct Rows<'a> {
    text: &'a str,
    at: usize,
    format: Format,
    splitter: Splitter,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, start: usize, format: &Format) -> Self {
        let splitter = match *format {
            Format::Delimited(delimiter) => Splitter::new(Some(delimiter), true),
            Format::Export => Splitter::new(Some(b','), false),
            _ => Splitter::new(None, true),
        };
        Self { text, at: start, format: format.clone(), splitter }
    }

    /// Fills `row` with the next row, or gives `false` at the end of the text.
    pub fn read(&mut self, row: &mut Row) -> Result<bool, Fault> {
        let rest = &self.text[self.at..];
        if rest.is_empty() {
            return Ok(false);
        }
        row.at = self.at;
        row.cells.clear();
        self.at += self.split(rest, &mut row.cells).map_err(|problem| Fault { at: row.at, problem })?;
        row.end = self.at;
        Ok(true)
    }

    /// The first rows that hold something, as far as they can be read.
    pub fn sample(mut self) -> Vec<Row> {
        let end = self.at + SAMPLE_BYTES;
        let (mut sample, mut row) = (Vec::new(), Row::default());
        while sample.len() < SAMPLE_ROWS && self.at < end && self.read(&mut row).unwrap_or(false) {
            if row.filled() > 0 {
                sample.push(row.clone());
            }
        }
        sample
    }

    fn split(&mut self, rest: &str, cells: &mut StringRecord) -> Result<usize, Problem> {
        let window = text::head(rest, MAX_ROW_BYTES);
        let used = match &mut self.format {
            Format::Lines | Format::Delimited(_) | Format::Export => self.splitter.split(window, cells)?,
            Format::Drawn(grid) => by_line(window, |line| grid.split(line, cells))?,
            Format::UniqCount => by_line(window, |line| printed::split_uniq(line, cells))?,
            Format::Redis => by_line(window, |line| printed::split_redis(line, cells))?,
        };
        if used == window.len() && used < rest.len() {
            refuse!(
                "This row is over 256 KB long, and the limit for a key is 4 KB. Give each key its own line."
            );
        }
        Ok(used)
    }
}

fn by_line(text: &str, split: impl FnOnce(&str) -> Result<(), Problem>) -> Result<usize, Problem> {
    let (line, used) = text::line(text);
    if !line.trim_ascii().is_empty() {
        split(line)?;
    }
    Ok(used)
}

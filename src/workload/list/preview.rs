//! The first rows as they were read, and reading them by the reader's choice of columns instead.

use super::columns::Columns;
use super::layout::Layout;
use super::rows::{Format, Row, Rows};
use crate::run::words::shortened;

const ROWS: usize = 6;
const CELL_CHARACTERS: usize = 40;
/// A wider table shows this many columns, or as far as those in use.
const COLUMNS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// `None` takes each whole line as one key.
    pub key: Option<usize>,
    /// Without one, each row is one request.
    pub count: Option<usize>,
    pub has_header: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    /// Such as "comma-separated rows".
    pub format: &'static str,
    /// All of one width, starting with any header.
    pub rows: Vec<Vec<String>>,
    pub choice: Choice,
    /// Whether the format leaves it open if there is a header, and if lines have columns at all.
    pub is_plain: bool,
    /// Whether the choice is only a guess, so that nothing was loaded.
    pub is_guess: bool,
}

impl Layout {
    fn is_plain(&self) -> bool {
        matches!(self.format, Format::Lines | Format::Delimited(_))
    }

    /// The header, if any, and the first rows.
    fn top_rows(&self, text: &str) -> Vec<Row> {
        self.columns
            .header
            .iter()
            .cloned()
            .chain(Rows::new(text, self.start, &self.format).sample())
            .collect()
    }

    pub(super) fn preview(&self, text: &str, choice: Option<Choice>) -> Option<Preview> {
        let Columns { header, key, count, doubt, .. } = &self.columns;
        let mut rows = self.top_rows(text);
        rows.truncate(ROWS);
        let width =
            rows.iter().map(|row| row.cells.len()).max()?.min(COLUMNS).max(count.unwrap_or(0).max(*key) + 1);
        let cells =
            |row: &Row| (0..width).map(|column| shortened(row.cell(column), CELL_CHARACTERS)).collect();
        Some(Preview {
            format: self.format.name(),
            rows: rows.iter().map(cells).collect(),
            choice: choice.unwrap_or(Choice { key: Some(*key), count: *count, has_header: header.is_some() }),
            is_plain: self.is_plain(),
            is_guess: doubt.is_some() && choice.is_none(),
        })
    }

    pub(super) fn chosen(self, text: &str, choice: Choice) -> Self {
        let rows = self.top_rows(text);
        let (header, start) = match rows.first().filter(|_| self.is_plain()) {
            Some(first) if choice.has_header => (Some(first.clone()), first.end),
            Some(first) => (None, first.at),
            None => (self.columns.header, self.start),
        };
        let Some(key) = choice.key else {
            return Self { titles: self.titles, ..Self::bare(Format::Lines, start) };
        };
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(1);
        let columns = Columns { header, width, key, count: choice.count, doubt: None };
        match self.format {
            Format::Export => Self { columns, ..self },
            format => Self { titles: self.titles, ..Self::table(format, start, &rows, columns) },
        }
    }
}

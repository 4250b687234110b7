//! All that is needed to take a key and its requests from each row.

use csv::StringRecord;

use super::columns::Columns;
use super::drawn::is_footer;
use super::export::unguarded;
use super::number::Notation;
use super::rows::{Format, Row};
use crate::refuse;
use crate::run::Problem;
use crate::run::words::{counted, quoted};

pub struct Layout {
    pub format: Format,
    /// The byte at which the rows start, below any title and header.
    pub start: usize,
    /// How many rows above the header are left out.
    pub titles: usize,
    pub columns: Columns,
    pub notation: Notation,
}

impl Layout {
    /// One key a row, with no header.
    pub fn bare(format: Format, start: usize) -> Self {
        Self::table(format, start, &[], Columns::SINGLE)
    }

    pub fn table(format: Format, start: usize, sample: &[Row], columns: Columns) -> Self {
        let counts = sample.iter().filter_map(|row| row.cells.get(columns.count?));
        let notation = Notation::of(counts, format == Format::Delimited(b';'));
        Self { format, start, titles: 0, columns, notation }
    }

    /// The table whose header is `sample[titles]`.
    pub fn under_header(format: Format, sample: &[Row], titles: usize) -> Self {
        let rows = &sample[titles..];
        Self { titles, ..Self::table(format, rows[0].end, rows, Columns::named(rows)) }
    }

    /// The key and requests of a row, unless the row holds no data.
    pub fn entry<'a>(&self, cells: &'a StringRecord) -> Result<Option<(&'a str, f64)>, Problem> {
        let Columns { width, key, count, .. } = self.columns;
        if self.is_filler(cells) {
            return Ok(None);
        }
        if cells.len() > width && cells.iter().skip(width).any(|cell| !cell.is_empty()) {
            refuse!(
                "This row has {}, but the table has {}. Put double quotes round a value that holds the separator.",
                counted(cells.len(), "value"),
                counted(width, "column")
            );
        }
        let cell = |column| cells.get(column).unwrap_or("");
        match count {
            // A remark beside an empty row.
            Some(count) if cell(key).is_empty() && cell(count).is_empty() => return Ok(None),
            None if cells.len() == 1 && width > 1 => {
                refuse!("This row has one value, but the table has {width} columns. Complete or delete it.")
            }
            _ => (),
        }
        let requests = count.map_or(Ok(1.0), |column| self.notation.parse(cell(column)))?;
        Ok(Some((if self.format == Format::Export { unguarded(cell(key)) } else { cell(key) }, requests)))
    }

    /// Empty rows, and in a table also a footer, a comment or the header again.
    fn is_filler(&self, cells: &StringRecord) -> bool {
        if cells.as_slice().is_empty() {
            return cells.is_empty() || self.format != Format::Redis;
        }
        let is_note = cells.len() == 1 && (is_footer(&cells[0]) || cells[0].starts_with("# "));
        self.columns.width > 1
            && (is_note || self.columns.header.as_ref().is_some_and(|header| header.cells == *cells))
    }

    pub fn may_have_totals(&self) -> bool {
        self.columns.count.is_some() && matches!(self.format, Format::Delimited(_) | Format::Drawn(_))
    }

    /// A sentence without its full stop.
    pub fn describe(&self) -> String {
        let Columns { header, width, key, count, .. } = &self.columns;
        let name = |column: usize| match header.as_ref().and_then(|header| header.cells.get(column)) {
            Some(name) if !name.is_empty() => quoted(name),
            _ => format!("column {}", column + 1),
        };
        let columns = match (&self.format, count) {
            (Format::Export, Some(1)) | (Format::UniqCount, Some(0)) => String::new(),
            (_, Some(count)) => format!(", with keys from {} and requests from {}", name(*key), name(*count)),
            _ if *width > 1 => format!(", with keys from {} and one request for each row", name(*key)),
            _ if header.is_some() => format!(", under the header {}", name(0)),
            _ => String::new(),
        };
        let titles = match self.titles {
            0 => String::new(),
            titles => format!("; left out {} above the header", counted(titles, "line")),
        };
        format!("Read as {}{columns}{titles}", self.format.name())
    }
}

//! Chooses which of a table's columns hold the keys and their counts.

use super::names::{Fit, Meaning, meaning};
use super::number::is_numeric;
use super::rows::Row;
use super::text::Fault;
use crate::run::words::{listed, quoted};

/// Bounds the time spent on names.
pub const MAX_COLUMNS: usize = 500;

pub struct Columns {
    pub header: Option<Row>,
    pub width: usize,
    pub key: usize,
    /// Without one, each row is one request.
    pub count: Option<usize>,
    /// Why these are only a guess, if so.
    pub doubt: Option<Fault>,
}

pub fn meanings(row: &Row) -> Vec<Meaning> {
    row.cells.iter().take(MAX_COLUMNS).map(meaning).collect()
}

pub fn mostly(rows: &[Row], test: impl Fn(&Row) -> bool) -> bool {
    !rows.is_empty() && 2 * rows.iter().filter(|row| test(row)).count() >= rows.len()
}

pub fn holds_numbers(rows: &[Row], column: usize) -> bool {
    mostly(rows, |row| is_numeric(row.cell(column)))
}

/// The columns in which some row has something.
fn in_use(rows: &[Row]) -> Vec<usize> {
    let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0).min(MAX_COLUMNS);
    (0..width).filter(|&column| rows.iter().any(|row| !row.cell(column).is_empty())).collect()
}

impl Columns {
    pub const SINGLE: Self = Self { header: None, width: 1, key: 0, count: None, doubt: None };

    /// Chooses by the names in `rows[0]`.
    pub fn named(rows: &[Row]) -> Self {
        let (header, below) = (&rows[0], &rows[1..]);
        let meanings = meanings(header);
        let used = in_use(rows).into_iter().filter(|&column| column < meanings.len()).collect::<Vec<_>>();
        let names = |columns: &[usize]| listed(columns.iter().map(|&column| quoted(header.cell(column))));
        let best = |kind: fn(Fit) -> Meaning| {
            let with = |fit| used.iter().copied().filter(|&at| meanings[at] == kind(fit)).collect::<Vec<_>>();
            [Fit::Exact, Fit::Likely, Fit::Possible].map(with).into_iter().find(|columns| !columns.is_empty())
        };
        let chosen = |key, count, doubt: Option<String>| Self {
            header: Some(header.clone()),
            width: header.cells.len(),
            key,
            count,
            doubt: doubt.map(|message| Fault::new(header.at, message)),
        };
        let unknown = || used.iter().copied().filter(|&column| meanings[column] == Meaning::Unknown);

        let keys = best(Meaning::Key)
            .unwrap_or_else(|| if used.len() == 1 { used.clone() } else { unknown().collect() });
        let [key] = keys[..] else {
            let candidates = names(if keys.is_empty() { &used } else { &keys });
            let message = format!(
                "It is not clear which of {candidates} holds the keys. Choose it, or name that column “key”."
            );
            return chosen(keys.first().copied().unwrap_or(0), None, Some(message));
        };

        if matches!(meanings[key], Meaning::Count(Fit::Likely | Fit::Exact)) {
            let message =
                format!("{} counts requests, but there is no column of keys. Add one.", names(&keys));
            return chosen(key, None, Some(message));
        }

        let mut counts =
            best(Meaning::Count).unwrap_or_else(|| unknown().filter(|_| used.len() == 2).collect());
        let is_sure = |column: usize| matches!(meanings[column], Meaning::Count(Fit::Likely | Fit::Exact));
        counts.retain(|&column| column != key && (is_sure(column) || holds_numbers(below, column)));
        let count = match counts[..] {
            [] => None,
            [only] if is_sure(only) || (used.len() == 2 && meanings[only] != Meaning::Unknown) => Some(only),
            _ => {
                let message = format!(
                    "{} may or may not count requests. Choose the column that does, if any, \
                     or name it “requests”.",
                    names(&counts)
                );
                return chosen(key, None, Some(message));
            }
        };
        chosen(key, count, None)
    }

    /// Without names, only a key followed by its count is safe to assume.
    pub fn unnamed(rows: &[Row], delimiter: u8) -> Self {
        let used = in_use(rows);
        let (key, count) = match used[..] {
            [0] => (0, None),
            [key, count, ..]
                if mostly(rows, |row| row.filled() <= 2)
                    && holds_numbers(rows, count)
                    && !rows.iter().all(|row| is_unix_time(row.cell(count))) =>
            {
                (key, Some(count))
            }
            _ => return Self::unclear(&rows[0], delimiter),
        };
        Self { width: count.unwrap_or(key) + 1, key, count, ..Self::SINGLE }
    }

    pub fn unclear(first: &Row, delimiter: u8) -> Self {
        let delimiter = char::from(delimiter);
        let message = format!(
            "It is not clear what these columns are. Choose them, or add a first line that names them, such as \
             “key{delimiter}requests”."
        );
        Self { doubt: Some(Fault::new(first.at, message)), ..Self::SINGLE }
    }
}

/// Seconds, milliseconds, microseconds or nanoseconds from 1970 to a date between 2001 and 2033.
fn is_unix_time(cell: &str) -> bool {
    let whole = cell.split('.').next().unwrap_or(cell);
    whole.starts_with('1') && matches!(whole.len(), 10 | 13 | 16 | 19) && whole.parse::<u64>().is_ok()
}

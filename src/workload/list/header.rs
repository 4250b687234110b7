//! Finds the header among a table's first rows.

use super::columns::{MAX_COLUMNS, holds_numbers, meanings, mostly};
use super::names::{Fit, Meaning, is_name, meaning};
use super::number::is_numeric;
use super::rows::Row;

/// How far down a header may be.
const MAX_TITLE_ROWS: usize = 20;

/// A header that no title or data is likely to resemble, such as `key,hits` or `time,key,size`.
pub fn plain(rows: &[Row]) -> Option<usize> {
    rows.iter().take(MAX_TITLE_ROWS).position(|row| {
        let meanings = meanings(row);
        let keyed = |one: &Meaning| matches!(one, Meaning::Key(_));
        let counted = |one: &Meaning| matches!(one, Meaning::Count(Fit::Likely | Fit::Exact));
        !row.cells.iter().any(is_numeric)
            && ((meanings.iter().any(keyed) && meanings.iter().any(counted))
                || (meanings.contains(&Meaning::Key(Fit::Exact)) && meanings.contains(&Meaning::Measure)))
    })
}

/// The first row of several cells, if it reads as names for the rows below.
pub fn likely(rows: &[Row]) -> Option<usize> {
    let at = rows.iter().take(MAX_TITLE_ROWS).position(|row| row.filled() > 1)?;
    let (row, below) = (&rows[at], &rows[at + 1..]);
    let known = meanings(row).iter().any(|one| *one != Meaning::Unknown);
    let over_numbers = row.cells.iter().all(|cell| cell.is_empty() || is_name(cell))
        && (0..row.cells.len().min(MAX_COLUMNS)).any(|at| is_name(row.cell(at)) && holds_numbers(below, at));
    let fits = mostly(below, |other| other.cells.len() > 1);
    (fits && !row.cells.iter().any(is_numeric) && (known || over_numbers)).then_some(at)
}

/// `key` alone, at the top or under a title.
pub fn lone_key(rows: &[Row]) -> Option<usize> {
    lone(rows, |row, _| meaning(row.cell(0)) == Meaning::Key(Fit::Exact))
}

/// Another name alone. `user` heads a list of numbers, but among words it is a key.
pub fn lone_name(rows: &[Row]) -> Option<usize> {
    lone(rows, |row, below| match meaning(row.cell(0)) {
        _ if row.cell(0).eq_ignore_ascii_case("keys") => true,
        Meaning::Key(_) => mostly(below, |row| !is_name(row.cell(0))),
        Meaning::Count(Fit::Likely | Fit::Exact) => holds_numbers(below, 0),
        _ => false,
    })
}

fn lone(rows: &[Row], is_header: impl Fn(&Row, &[Row]) -> bool) -> Option<usize> {
    let is_title = |row: &Row| row.cell(0).contains(' ') || row.cell(0).ends_with([',', ';']);
    let titles = rows.iter().take(MAX_TITLE_ROWS).take_while(|row| is_title(row)).count();
    let is_set_apart = |at: usize| at <= titles || (at == 1 && rows[0].end < rows[1].at);
    (0..rows.len().min(MAX_TITLE_ROWS))
        .rfind(|&at| is_set_apart(at) && rows[at].filled() == 1 && is_header(&rows[at], &rows[at + 1..]))
}

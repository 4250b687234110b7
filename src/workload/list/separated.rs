//! Decides what separates the columns of plain text, if it has any.

use super::columns::{Columns, holds_numbers};
use super::header;
use super::layout::Layout;
use super::number::{is_digits, is_numeric};
use super::rows::{Format, Row, Rows};

/// Tries each of `delimiters`, from the surest signs of a table to the weakest.
pub fn layout(text: &str, start: usize, delimiters: &[u8]) -> Layout {
    let sample = |format| Rows::new(text, start, &format).sample();
    let tables: Vec<_> = delimiters.iter().map(|&one| (one, sample(Format::Delimited(one)))).collect();
    let (lines, words) = (sample(Format::Lines), sample(Format::Delimited(b' ')));

    let table_under = |find: fn(&[Row]) -> Option<usize>| {
        let found = tables.iter().filter_map(|(delimiter, rows)| Some((find(rows)?, *delimiter, rows)));
        let (at, delimiter, rows) = found.min_by_key(|found| found.0)?;
        Some(Layout::under_header(Format::Delimited(delimiter), rows, at))
    };
    let lines_under = |at| Layout::under_header(Format::Lines, &lines, at);
    let headed = table_under(header::plain)
        .or_else(|| header::lone_key(&lines).map(lines_under))
        .or_else(|| table_under(header::likely))
        .or_else(|| table_under(padded_header));
    if let Some(layout) = headed {
        return layout;
    }
    if words.len() > 1 && words[0].filled() == words[1].filled() && header::plain(&words) == Some(0) {
        return Layout::under_header(Format::Delimited(b' '), &words, 0);
    }

    let table = |delimiter, rows, columns| Layout::table(Format::Delimited(delimiter), start, rows, columns);
    let unclear = |delimiter, rows| {
        may_be_counted(rows).then(|| table(delimiter, rows, Columns::unclear(&rows[0], delimiter)))
    };
    let mut guess = None;
    for (delimiter, rows) in tables.iter().filter(|(_, rows)| is_table(rows)) {
        // Unless a bar has spaces round it or is the declared separator, it may join the parts of a key.
        if *delimiter == b'|' && delimiters.len() > 1 && !text[rows[0].at..rows[0].end].contains(" | ") {
            guess = guess.or(unclear(b'|', rows));
            continue;
        }
        match table(*delimiter, rows, Columns::unnamed(rows, *delimiter)) {
            layout if layout.columns.doubt.is_none() => return layout,
            layout => guess = guess.or(Some(layout)),
        }
    }
    guess
        .or_else(|| header::lone_name(&lines).map(lines_under))
        .or_else(|| unclear(b' ', &words))
        .unwrap_or(Layout::bare(Format::Lines, start))
}

/// The header of one column that a spreadsheet saved beside empty ones.
fn padded_header(rows: &[Row]) -> Option<usize> {
    header::lone_key(rows).or(header::lone_name(rows)).filter(|&at| rows[at].cells.len() > 1)
}

/// Whether rows without a header are a table, and not keys of which a few hold the delimiter.
fn is_table(rows: &[Row]) -> bool {
    let divided = rows.iter().filter(|row| row.cells.len() > 1).count();
    4 * divided > 3 * rows.len() || holds_numbers(rows, 1)
}

/// Whether all rows start or end with a number. `order 1` and `order 2` are plainly keys.
fn may_be_counted(rows: &[Row]) -> bool {
    let all = |test: fn(&Row) -> bool| rows.iter().all(|row| row.filled() > 1 && test(row));
    let ends_in_number = |row: &Row| row.cells.iter().rfind(|cell| !cell.is_empty()).is_some_and(is_numeric);
    rows.len() > 1
        && (all(|row| is_digits(row.cell(0)))
            || (all(ends_in_number) && rows.iter().any(|row| row.cell(0) != rows[0].cell(0))))
}

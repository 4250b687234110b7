//! Works out a layout from the start of the text, trying the most distinctive formats first.

use super::columns::Columns;
use super::drawn::Grid;
use super::export::EXPORT_HEADER;
use super::layout::Layout;
use super::names::{Meaning, meaning};
use super::number::Notation;
use super::printed;
use super::rows::{Format, Rows};
use super::separated;
use super::text::{self, Fault};

const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];
const HEAD_BYTES: usize = 64 * 1024;
const HEAD_LINES: usize = 200;

/// A line that is not blank, and the byte at which it starts.
type Line<'a> = (usize, &'a str);

pub fn layout(text: &str, start: usize) -> Result<Layout, Fault> {
    let lines = first_lines(text, start);
    let Some(&(at, first)) = lines.first() else { return Ok(Layout::bare(Format::Lines, start)) };
    if first == EXPORT_HEADER.join(",") {
        let columns = Columns { width: EXPORT_HEADER.len(), count: Some(1), ..Columns::SINGLE };
        return Ok(Layout {
            columns,
            notation: Notation::Decimal,
            ..Layout::bare(Format::Export, at + first.len())
        });
    }
    refuse_other_kinds(&lines)?;
    if let Some(delimiter) = declared_delimiter(first) {
        return Ok(separated::layout(text, at + first.len(), &[delimiter]));
    }
    if let Some(layout) = drawn(text, &lines) {
        return Ok(layout);
    }
    if is_redis(&lines) {
        return Ok(Layout::bare(Format::Redis, start));
    }
    if is_uniq(&lines) {
        let columns = Columns { width: 2, key: 1, count: Some(0), ..Columns::SINGLE };
        return Ok(Layout { columns, ..Layout::bare(Format::UniqCount, start) });
    }
    Ok(separated::layout(text, start, &DELIMITERS))
}

fn first_lines(text: &str, start: usize) -> Vec<Line<'_>> {
    let head = text::head(&text[start..], HEAD_BYTES);
    let (mut lines, mut at) = (Vec::new(), 0);
    while at < head.len() && lines.len() < HEAD_LINES {
        let (line, used) = text::line(&head[at..]);
        let cut_short = at + used == head.len() && start + head.len() < text.len();
        if !line.trim_ascii().is_empty() && (!cut_short || lines.is_empty()) {
            lines.push((start + at, line));
        }
        at += used;
    }
    lines
}

/// Files that would otherwise pass for one key per line.
fn refuse_other_kinds(lines: &[Line]) -> Result<(), Fault> {
    if let Some(&(at, _)) = lines.iter().find(|(_, line)| line.contains('\0')) {
        return Err(Fault::new(
            at,
            "This line holds a NUL character, so the file is not plain text. Save it as UTF-8.",
        ));
    }
    let (at, first) = (lines[0].0, lines[0].1.trim_ascii());
    let kind = match first.strip_prefix(['[', '{']).map(str::trim_ascii) {
        Some(rest) if rest.is_empty() || rest.starts_with(['"', '{']) => "JSON",
        _ if first.starts_with("# Scanning the entire keyspace") => "a summary from redis-cli",
        _ if first.starts_with("-[ RECORD") || first.contains("* 1. row *") => "a table printed sideways",
        _ => return Ok(()),
    };
    Err(Fault::new(at, format!("This looks like {kind}. Save the keys one per line, or as CSV.")))
}

/// Excel's `sep=;` line.
fn declared_delimiter(line: &str) -> Option<u8> {
    let (name, rest) = line.trim_start_matches('"').split_once('=')?;
    let delimiter = rest.bytes().next().filter(|byte| DELIMITERS.contains(byte) || b" :^~".contains(byte));
    delimiter.filter(|_| name.eq_ignore_ascii_case("sep"))
}

fn drawn(text: &str, lines: &[Line]) -> Option<Layout> {
    let line = |index: usize| lines.get(index).map_or("", |line| line.1);
    let (index, grid) =
        (0..lines.len()).find_map(|at| Some((at, Grid::of(line(at), line(at + 1), line(at + 2))?)))?;
    let rows = Rows::new(text, lines[index].0, &Format::Drawn(grid.clone())).sample();
    let (rule_at, rule) = lines[index + 1];
    rows.first()?;
    let layout = Layout::under_header(Format::Drawn(grid.below_header()), &rows, 0);
    Some(Layout { start: rule_at + rule.len(), ..layout })
}

fn is_redis(lines: &[Line]) -> bool {
    let mut lines =
        lines.iter().map(|line| line.1.trim_ascii()).filter(|line| !printed::is_redis_chatter(line));
    let Some(first) = lines.next() else { return false };
    if let Some(rest) = printed::after_number(first) {
        return rest.starts_with('"');
    }
    // With `"key"` on top, or with characters that redis-cli would have escaped, it is a column of CSV.
    let escaped = |line: &str| line.is_ascii() && printed::unescaped(line).is_some();
    escaped(first) && lines.all(escaped) && !matches!(meaning(first.trim_matches('"')), Meaning::Key(_))
}

/// Only its padding tells `uniq -c` from keys that start with a number.
fn is_uniq(lines: &[Line]) -> bool {
    let entries = || lines.iter().filter_map(|line| Some((line.1, printed::uniq(line.1)?.1)));
    let padded = |(line, key): (&str, &str)| {
        line.starts_with(' ') && !key.is_empty() && !key.starts_with(['|', ',', ';'])
    };
    2 * entries().count() > lines.len() && entries().any(padded)
}

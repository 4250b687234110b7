//! Works out from a file's first lines how its rows are divided and what their columns hold.

use csv::StringRecord;

use super::html::looks_like_html;
use crate::run::Problem;
use crate::run::words::quoted;
use crate::workload::list::{Fault, Splitter, head, line};

const SEPARATORS: [(u8, &str); 6] =
    [(b'\t', "tab"), (b';', "semicolon"), (b',', "comma"), (b'|', "pipe"), (b':', "colon"), (b' ', "space")];
/// The other separators are used only when a file declares them.
const GUESSED_SEPARATORS: usize = 4;
const MAX_ROW_BYTES: usize = 256 * 1024;
const SAMPLE_ROWS: usize = 100;
const MAX_TITLE_ROWS: usize = 3;

const FRONT_NAMES: &[&str] = &["front", "question", "questions", "term", "prompt", "q"];
const BACK_NAMES: &[&str] = &["back", "answer", "answers", "definition", "a"];

#[derive(Default)]
pub struct Layout {
    /// The byte at which the cards start.
    pub start: usize,
    /// Whether rows that could have been cards stand above the header.
    pub has_titles: bool,
    pub separator: u8,
    pub is_anki: bool,
    pub is_html: bool,
    pub front: usize,
    pub back: usize,
    pub guid: Option<usize>,
    pub deck: Option<usize>,
    pub deck_name: Option<String>,
    /// Columns that hold no card text, such as tags.
    pub others: Vec<usize>,
    /// How many cells a row should have, where a stray separator could add one.
    pub width: Option<usize>,
}

pub struct Rows<'a> {
    text: &'a str,
    at: usize,
    splitter: Splitter,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, at: usize, separator: u8) -> Self {
        Self { text, at, splitter: Splitter::new(Some(separator), separator != b' ') }
    }
}

pub struct Row {
    pub at: usize,
    pub end: usize,
    pub cells: StringRecord,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or("").trim()
    }

    pub fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&column| !self.cell(column).is_empty())
    }

    fn named(&self, names: &[&str]) -> Option<usize> {
        self.filled().find(|&column| names.iter().any(|name| self.cell(column).eq_ignore_ascii_case(name)))
    }

    /// The columns of the front and the back, if this row is a spreadsheet's header.
    pub fn header(&self) -> Option<(usize, usize)> {
        self.named(FRONT_NAMES).zip(self.named(BACK_NAMES))
    }
}

impl Iterator for Rows<'_> {
    type Item = Result<Row, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        let (at, mut cells) = (self.at, StringRecord::new());
        let rest = Some(&self.text[at..]).filter(|rest| !rest.is_empty())?;
        let window = head(rest, MAX_ROW_BYTES);
        let used = match self.splitter.split(window, &mut cells) {
            Ok(used) if used < window.len() || used == rest.len() => Ok(used),
            Ok(_) => Err(Problem::new("This row is over the limit of 256 KB. Shorten it or delete it.")),
            Err(problem) => Err(problem),
        };
        self.at = used.as_ref().map_or(self.text.len(), |used| at + used);
        Some(used.map(|_| Row { at, end: self.at, cells }).map_err(|problem| Fault { at, problem }))
    }
}

impl Layout {
    pub fn of(text: &str) -> Result<Self, Fault> {
        let mut layout = Self::default();
        let (declared, html) = layout.read_directives(text)?;
        let sample = layout.choose_separator(text, declared);
        let header = sample.iter().find_map(|row| Some((row, row.header()?))).filter(|_| !layout.is_anki);
        // Titles may stand above a header. Far below, it is from a second file that was joined on.
        let is_first = |header: &Row| {
            sample.iter().filter(|row| row.at < header.at && row.filled().count() > 1).count()
                <= MAX_TITLE_ROWS
        };
        let width = if let Some((row, columns)) = header.filter(|(row, _)| is_first(row)) {
            (layout.start, (layout.front, layout.back)) = (row.end, columns);
            layout.has_titles = sample.iter().any(|above| above.at < row.at && above.filled().count() > 1);
            layout.guid = row.named(&["guid"]);
            layout.deck = row.named(&["deck", "topic"]);
            Some(row.cells.len())
        } else {
            let margin =
                sample.iter().filter_map(|row| row.filled().next()).min().filter(|_| !layout.is_anki);
            let mut fields = (margin.unwrap_or(0)..).filter(|&column| !layout.is_described(column));
            (layout.front, layout.back) = fields.next().zip(fields.next()).unwrap_or_default();
            sample.iter().map(|row| row.cells.len()).filter(|&width| width > 1).min()
        };
        layout.width = width.filter(|_| !layout.is_anki && layout.separator != b'\t');
        layout.is_html = html.unwrap_or_else(|| looks_like_html(head(text, MAX_ROW_BYTES)));
        Ok(layout)
    }

    /// Whether a column holds something about a card, and not its text.
    pub fn is_described(&self, column: usize) -> bool {
        self.guid == Some(column) || self.deck == Some(column) || self.others.contains(&column)
    }

    pub fn describe(&self) -> String {
        let separator = SEPARATORS.iter().find(|one| one.0 == self.separator).map_or("", |one| one.1);
        format!(
            "Read {} of {separator}-separated rows, with fronts in column {} and backs in column {}{}{}",
            if self.is_anki { "an Anki file" } else { "a table" },
            self.front + 1,
            self.back + 1,
            if self.has_titles { "; left out the rows above the header" } else { "" },
            if self.is_html { "; reduced HTML to text" } else { "" }
        )
    }

    /// Reads Anki's `#name:value` lines and Excel's `sep=`. Gives the separator and `#html`, if stated.
    fn read_directives(&mut self, text: &str) -> Result<(Option<u8>, Option<bool>), Fault> {
        let (mut separator, mut html) = (None, None);
        let mut end = 0;
        while end < text.len().min(MAX_ROW_BYTES) {
            let (at, (whole, length)) = (end, line(&text[end..]));
            end += length;
            // A spreadsheet pads these lines to the width of the table, and may quote them.
            let bare = whole.trim_matches([',', ';', '\t', ' ', '"']);
            let may_be_card = bare.contains([',', ';', '\t', '|']);
            if let Some((name, value)) = bare.strip_prefix('#').and_then(|rest| rest.split_once(':')) {
                let value = value.trim();
                let column = || {
                    let column = value.parse::<u16>().ok().and_then(|number| number.checked_sub(1));
                    let why = || Fault::new(at, format!("{} needs a column number.", quoted(bare)));
                    column.map(usize::from).ok_or_else(why)
                };
                match name.trim().to_ascii_lowercase().as_str() {
                    "separator" => separator = separator_called(value),
                    "html" => html = Some(value.eq_ignore_ascii_case("true")),
                    "guid column" => self.guid = Some(column()?),
                    "deck column" => self.deck = Some(column()?),
                    "notetype column" | "tags column" => self.others.push(column()?),
                    "deck" => self.deck_name = Some(value.into()),
                    "notetype" | "tags" | "columns" | "if matches" | "match scope" => (),
                    _ if may_be_card => break,
                    _ => continue,
                }
                self.is_anki |= !name.eq_ignore_ascii_case("html");
            } else if let Some(value) = whole.strip_prefix("sep=") {
                separator = separator_called(value);
            } else if may_be_card {
                break;
            } else {
                continue;
            }
            self.start = end;
        }
        Ok((separator, html))
    }

    /// Takes the separator that divides most rows alike, and gives the first rows under it. A declared
    /// one is preferred but not trusted, since a spreadsheet saves with its own and keeps the line.
    fn choose_separator(&mut self, text: &str, declared: Option<u8>) -> Vec<Row> {
        let guesses = SEPARATORS[..GUESSED_SEPARATORS].iter().map(|one| one.0);
        let samples = declared.into_iter().chain(guesses).map(|separator| {
            let rows = Rows::new(text, self.start, separator).take(SAMPLE_ROWS).map_while(Result::ok);
            (separator, rows.collect::<Vec<_>>())
        });
        let fit = |(separator, rows): &(u8, Vec<Row>)| {
            let divided = rows.iter().filter(|row| row.cells.len() > 1);
            let widths: Vec<_> = divided.map(|row| row.cells.len()).collect();
            let alike =
                widths.iter().map(|width| widths.iter().filter(|other| *other == width).count()).max();
            let favour = if declared == Some(*separator) || *separator == b'\t' { 2 } else { 1 };
            (rows.iter().any(|row| row.header().is_some()), favour * widths.len(), alike)
        };
        let (separator, rows) = samples.rev().max_by_key(fit).unwrap_or_default();
        self.separator = separator;
        rows
    }
}

fn separator_called(value: &str) -> Option<u8> {
    let called = |(byte, name): &(u8, &str)| value.eq_ignore_ascii_case(name) || value.as_bytes() == [*byte];
    SEPARATORS.into_iter().find(called).map(|one| one.0)
}

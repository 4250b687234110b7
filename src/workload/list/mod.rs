//! Reads a list of keys as people have them: one a line, a table, or what a tool printed.
//!
//! The first rows decide a layout; every row is then read by it, and one that does not fit is refused.

mod columns;
mod delimited;
mod detect;
mod drawn;
mod export;
mod header;
mod layout;
mod names;
mod number;
mod preview;
mod printed;
mod rows;
mod separated;
mod tally;
mod text;

pub(crate) use delimited::Splitter;
pub use export::{EXPORT_HEADER, guarded};
pub use preview::{Choice, Preview};
pub(crate) use text::{Fault, check_decoding, count_lines, head, line, unfenced};

use super::Keys;
use crate::refuse;
use crate::run::words::counted;
use crate::run::{Pace, Problem};
use layout::Layout;
use rows::{Format, Row, Rows};
use tally::Tally;
use text::DOING;

pub const MAX_FILE_BYTES: u64 = 100_000_000;

/// How much text to turn into keys between pauses.
const STEP_BYTES: usize = 32 * 1024;

pub struct List {
    pub keys: Keys,
    /// One sentence on how the text was understood.
    pub reading: String,
}

pub fn check_size(bytes: u64) -> Result<(), Problem> {
    if bytes > MAX_FILE_BYTES {
        refuse!("This file is over the limit of 100 MB for a key file. Load a part of it.");
    }
    Ok(())
}

/// What came of reading a list. There is a preview if it got as far as finding rows.
pub struct Reading {
    pub preview: Option<Preview>,
    pub list: Result<List, Problem>,
}

/// Refuses a list that has more than one sensible reading.
pub async fn read(text: &str, pace: &Pace) -> Result<List, Problem> {
    read_as(text, None, pace).await.list
}

pub async fn read_as(text: &str, choice: Option<Choice>, pace: &Pace) -> Reading {
    let (text, mut preview) = (text.trim_start_matches('\u{feff}'), None);
    if let Err(problem) = check_size(text.len() as u64) {
        return Reading { preview, list: Err(problem) };
    }
    let list = match lay_out_and_read(text, choice, &mut preview, pace).await {
        Ok(list) if list.keys.is_empty() => Err(Problem::new(
            "There are no keys here. Give one key per line, or rows of a key and its requests.",
        )),
        Ok(list) => Ok(list),
        Err(fault) => Err(fault.located(text, pace).await),
    };
    Reading { preview, list }
}

async fn lay_out_and_read(
    text: &str,
    choice: Option<Choice>,
    preview: &mut Option<Preview>,
    pace: &Pace,
) -> Result<List, Fault> {
    text::check_decoding(text, pace).await?;
    let (text, start) = text::unfenced(text, text::first_line(text, pace).await);
    let mut layout = detect::layout(text, start)?;
    *preview = layout.preview(text, choice);
    if let Some(choice) = choice {
        layout = layout.chosen(text, choice);
    }
    match layout.columns.doubt {
        Some(doubt) => Err(doubt),
        None => read_rows(text, &layout, pace).await,
    }
}

async fn read_rows(text: &str, layout: &Layout, pace: &Pace) -> Result<List, Fault> {
    let mut tally = Tally::with_room(text::count_lines(text, pace).await, text.len());
    let add = |tally: &mut Tally, at, key: &str, requests| {
        if key.is_empty() && !matches!(layout.format, Format::Export | Format::Redis) {
            return Err(Fault::new(at, "The key is missing. Fill it in or delete the row."));
        }
        tally.add(key, requests).map_err(|problem| Fault { at, problem })
    };
    let mut rows = Rows::new(text, layout.start, &layout.format);
    let mut row = Row::default();
    let mut next_pause = 0;
    // A row that looks like the sum of the others is one only if it turns out to be the last.
    let mut total: Option<(usize, String, f64)> = None;
    while rows.read(&mut row)? {
        if row.at >= next_pause {
            next_pause = row.at + STEP_BYTES;
            pace.pause(DOING, row.at, text.len()).await;
        }
        let entry = layout.entry(&row.cells).map_err(|problem| Fault { at: row.at, problem })?;
        let Some((key, requests)) = entry else { continue };
        if let Some((at, key, requests)) = total.take() {
            add(&mut tally, at, &key, requests)?;
        }
        if layout.may_have_totals() && tally.adds_up_to(requests) && names::is_total(key) {
            total = Some((row.at, key.into(), requests));
        } else {
            add(&mut tally, row.at, key, requests)?;
        }
    }
    if tally.is_idle() {
        return Err(Fault::new(layout.start, "Every count from here on is 0. Give some key a request."));
    }

    let mut reading = layout.describe();
    if tally.repeats() > 0 {
        reading += &format!("; added up {}", counted(tally.repeats(), "repeat"));
    }
    if total.is_some() {
        reading += "; left out the total";
    }
    Ok(List { keys: tally.into_keys(pace).await, reading: reading + "." })
}

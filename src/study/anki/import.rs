//! Reads a file of cards into a preview. Nothing changes until its cards are added.

use std::cell::RefCell;

use indexmap::{IndexMap, IndexSet};

use super::identity::{self, Draft, fingerprint};
use super::layout::{Layout, Row, Rows};
use super::{DECK_PREFIX, GUID_PREFIX, cloze, html};
use crate::refuse;
use crate::run::words::{count, counted};
use crate::run::{Pace, Problem};
use crate::study::progress::{self, MAX_IMPORTED_CARDS, Note, Progress, pause_at_times};
use crate::workload::list::{Fault, check_decoding, count_lines, unfenced};

const MAX_FILE_BYTES: u64 = 50_000_000;
const MAX_SIDE_CHARACTERS: usize = 10_000;
/// How much text to turn into cards between pauses.
const STEP_BYTES: usize = 16 * 1024;
const DOING: &str = "Reading cards";

#[derive(Clone, Debug, PartialEq)]
pub struct Preview {
    pub cards: Vec<Found>,
    pub skipped: Vec<Skipped>,
    /// One sentence on how the file was understood.
    pub reading: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub line: usize,
    pub id: String,
    pub note: Note,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    New,
    /// It replaces the text of the imported card with the same id.
    Updated,
    Unchanged,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Skipped {
    pub line: usize,
    pub why: String,
}

impl Preview {
    pub fn count(&self, change: Change) -> usize {
        self.cards.iter().filter(|card| card.change == change).count()
    }

    /// For [`progress::add_cards`].
    pub fn into_cards(self) -> Vec<(String, Note)> {
        self.cards.into_iter().map(|card| (card.id, card.note)).collect()
    }
}

pub fn check_size(bytes: u64) -> Result<(), Problem> {
    if bytes > MAX_FILE_BYTES {
        refuse!("This file is over the limit of 50 MB for a file of cards. Import a part of it.");
    }
    Ok(())
}

/// `topic` is for new cards whose file names no deck. Copies of `built_in` cards are skipped.
pub async fn read(
    text: &str,
    topic: &str,
    built_in: &[(String, Note)],
    progress: &RefCell<Progress>,
    pace: &Pace,
) -> Result<Preview, Problem> {
    let text = text.trim_start_matches('\u{feff}');
    check_size(text.len() as u64)?;
    if text.starts_with("PK\u{3}\u{4}") {
        refuse!(
            "This is an Anki package or a workbook, not a text file. In Anki, export \
             “Notes in Plain Text”. From a spreadsheet, save as “CSV UTF-8”."
        );
    }
    if progress::is_export(text) {
        refuse!("This is a Shardlab progress file, not a file of cards. Import it as progress.");
    }
    let reader = match Reader::read(text, topic, built_in, pace).await {
        Ok(reader) => reader,
        Err(fault) => return Err(fault.located(text, pace).await),
    };
    if reader.drafts.is_empty() && !reader.met_built_in {
        let first =
            reader.skipped.first().map(|Skipped { line, why }| format!(" Line {}: {why}", count(*line)));
        refuse!(
            "There are no cards here. Give each a row, with its front and back in two columns.{}",
            first.unwrap_or_default()
        );
    }

    let ids = identity::ids(&reader.drafts, progress, pace).await;
    let mut preview = Preview { cards: Vec::new(), reading: reader.describe(), skipped: reader.skipped };
    let total = ids.len();
    for (done, (Draft { line, mut note, .. }, id)) in reader.drafts.into_iter().zip(ids).enumerate() {
        let change = progress.borrow().note(&id).map_or(Change::New, |known| {
            if note.topic == topic {
                note.topic.clone_from(&known.topic);
            }
            if *known == note { Change::Unchanged } else { Change::Updated }
        });
        preview.cards.push(Found { line, id, note, change });
        pause_at_times(pace, DOING, done, total).await;
    }
    progress.borrow().check_room(preview.count(Change::New))?;
    Ok(preview)
}

#[derive(Default)]
struct Reader<'a> {
    layout: Layout,
    topic: &'a str,
    built_in_ids: IndexSet<&'a str>,
    built_in_texts: IndexSet<u64>,
    /// The line on which each guid, or each text without one, first came.
    seen: IndexMap<u64, usize>,
    drafts: Vec<Draft>,
    skipped: Vec<Skipped>,
    met_built_in: bool,
    rows_with_media: usize,
    rows_with_more: usize,
}

impl<'a> Reader<'a> {
    async fn read(
        text: &str,
        topic: &'a str,
        built_in: &'a [(String, Note)],
        pace: &Pace,
    ) -> Result<Self, Fault> {
        check_decoding(text, pace).await?;
        let (text, _) = unfenced(text, 0);
        let mut reader = Self {
            layout: Layout::of(text)?,
            topic,
            built_in_ids: built_in.iter().map(|(id, _)| id.as_str()).collect(),
            built_in_texts: built_in
                .iter()
                .map(|(_, note)| fingerprint(&[&note.front, &note.back]))
                .collect(),
            ..Self::default()
        };
        let Layout { start, separator, .. } = reader.layout;
        let mut line = count_lines(&text[..start], pace).await;
        let mut since_pause = 0;
        for row in Rows::new(text, start, separator) {
            let row = row?;
            for number in reader.cards_in(&row) {
                if let Err(why) = reader.add(&row, number, line) {
                    reader.skipped.push(Skipped { line, why });
                }
                since_pause += row.end - row.at;
                if since_pause >= STEP_BYTES {
                    since_pause = 0;
                    pace.pause(DOING, row.at, text.len()).await;
                }
            }
            reader.check_limits().map_err(|problem| Fault { at: row.at, problem })?;
            line += count_lines(&text[row.at..row.end], pace).await - 1;
        }
        Ok(reader)
    }

    fn check_limits(&self) -> Result<(), Problem> {
        let limit = || count(MAX_IMPORTED_CARDS);
        if self.drafts.len() > MAX_IMPORTED_CARDS {
            refuse!("This file passes the limit of {} imported cards here. Import a part of it.", limit());
        }
        if let Some(Skipped { why, .. }) = self.skipped.get(MAX_IMPORTED_CARDS) {
            refuse!("{why} More than {} rows give no card, so check that this is the right file.", limit());
        }
        Ok(())
    }

    /// The cloze number, if any, of each card that `row` may give.
    fn cards_in(&mut self, row: &Row) -> Vec<Option<u32>> {
        let layout = &self.layout;
        if row.filled().next().is_none() || (!layout.is_anki && row.header().is_some()) {
            return Vec::new();
        }
        let is_more =
            |column| column != layout.front && column != layout.back && !layout.is_described(column);
        self.rows_with_more += usize::from(row.filled().any(is_more));
        self.rows_with_media += usize::from(row.cells.iter().any(html::has_media));
        let numbers = cloze::numbers(row.cell(layout.front));
        if numbers.is_empty() { vec![None] } else { numbers.into_iter().map(Some).collect() }
    }

    /// Adds a card, or says why not.
    fn add(&mut self, row: &Row, cloze: Option<u32>, line: usize) -> Result<(), String> {
        let guid = self.layout.guid.map(|column| row.cell(column)).filter(|guid| !guid.is_empty());
        let exported_id = guid.and_then(|guid| guid.strip_prefix(GUID_PREFIX));
        let (front, back) = self.sides(row, cloze)?;
        let text = fingerprint(&[&front, &back]);
        if exported_id.is_some_and(|id| self.built_in_ids.contains(id)) || self.built_in_texts.contains(&text)
        {
            self.met_built_in = true;
            return Err("It is one of Shardlab's own cards.".into());
        }
        let guid = guid.map(|guid| cloze.map_or(guid.into(), |number| format!("{guid} c{number}")));
        let key = guid.as_ref().map_or(text, |guid| fingerprint(&[guid]));
        if let Some(&first) = self.seen.get(&key) {
            let what = if guid.is_some() { "the id on " } else { "" };
            return Err(format!("It repeats {what}line {}.", count(first)));
        }
        self.seen.insert(key, line);

        let deck = self.layout.deck.map(|column| row.cell(column)).filter(|deck| !deck.is_empty());
        let deck = deck.or(self.layout.deck_name.as_deref()).unwrap_or(self.topic);
        let topic = deck.strip_prefix(DECK_PREFIX).unwrap_or(deck).into();
        self.drafts.push(Draft { line, guid, note: Note { front, back, topic } });
        Ok(())
    }

    fn sides(&self, row: &Row, cloze: Option<u32>) -> Result<(String, String), String> {
        let layout = &self.layout;
        if layout.width.is_some_and(|width| row.filled().any(|column| column >= width)) {
            let separator = char::from(layout.separator);
            return Err(format!(
                "It has more columns than the rest. Put quotes round text with “{separator}” in it."
            ));
        }
        let text = |field: &str| html::to_text(field, layout.is_html);
        let (first, second) = (row.cell(layout.front), text(row.cell(layout.back)));
        let (front, back) = match cloze {
            None => (text(first), second),
            Some(number) => {
                let back = format!("{}\n\n{second}", text(&cloze::revealed(first)));
                (text(&cloze::hidden(first, number)), back.trim_end().into())
            }
        };
        for (side, text) in [("front", &front), ("back", &back)] {
            if text.is_empty() {
                return Err(format!("Its {side} has no text."));
            }
            if text.chars().count() > MAX_SIDE_CHARACTERS {
                return Err(format!(
                    "Its {side} is over the limit of {} characters.",
                    count(MAX_SIDE_CHARACTERS)
                ));
            }
        }
        Ok((front, back))
    }

    fn describe(&self) -> String {
        let mut reading = self.layout.describe();
        for (rows, what) in
            [(self.rows_with_more, "other columns"), (self.rows_with_media, "pictures or sounds")]
        {
            if rows > 0 {
                reading += &format!("; left out {what} in {}", counted(rows, "row"));
            }
        }
        reading + "."
    }
}

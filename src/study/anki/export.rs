//! Writes a file that Anki imports with no options to set.

use csv::WriterBuilder;

use super::{DECK_PREFIX, GUID_PREFIX, html};
use crate::run::Pace;
use crate::study::progress::{Note, pause_at_times};

pub const FILE_NAME: &str = "shardlab-anki.txt";

const HEADER: &str = "#separator:tab\n#html:true\n#notetype:Basic\n#guid column:1\n#deck column:4\n";

/// Anki knows each card by its id, so a second import updates it.
pub async fn export(cards: &[(String, Note)], pace: &Pace) -> String {
    let mut writer = WriterBuilder::new().delimiter(b'\t').from_writer(Vec::from(HEADER));
    for (done, (id, note)) in cards.iter().enumerate() {
        let topic = note.topic.split_whitespace().collect::<Vec<_>>().join(" ");
        let deck = format!("{DECK_PREFIX}{topic}");
        let row = [
            &format!("{GUID_PREFIX}{id}"),
            &html::from_text(&note.front),
            &html::from_text(&note.back),
            deck.trim_end_matches("::"),
        ];
        writer.write_record(row).expect("memory takes any row");
        pause_at_times(pace, "Writing cards", done, cards.len()).await;
    }
    String::from_utf8(writer.into_inner().expect("memory takes any row")).expect("only text was written")
}

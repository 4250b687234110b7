//! Lines of text, and passes over all of it that pause as they go.

use crate::run::words::count;
use crate::run::{Pace, Problem};

pub const DOING: &str = "Reading keys";
const CHECKING: &str = "Checking the text";
const SCAN_BYTES: usize = 256 * 1024;

/// A problem at a byte of the text. Its line is worked out only if it comes to be shown.
pub struct Fault {
    pub at: usize,
    pub problem: Problem,
}

impl Fault {
    pub fn new(at: usize, message: impl Into<String>) -> Self {
        Self { at, problem: Problem::new(message) }
    }

    pub async fn located(self, text: &str, pace: &Pace) -> Problem {
        self.problem.within(format!("Line {}", count(count_lines(&text[..self.at], pace).await)))
    }
}

/// At most `bytes` from the start of `text`, in whole characters.
pub fn head(text: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}

/// The first line of `text`, and its length with its LF, CRLF or CR.
pub fn line(text: &str) -> (&str, usize) {
    match text.bytes().position(|byte| matches!(byte, b'\n' | b'\r')) {
        Some(end) => (&text[..end], end + 1 + usize::from(text[end..].starts_with("\r\n"))),
        None => (text, text.len()),
    }
}

/// Where `search`, given the text a piece at a time, first finds something.
async fn find(text: &str, pace: &Pace, mut search: impl FnMut(&str) -> Option<usize>) -> Option<usize> {
    let mut at = 0;
    while at < text.len() {
        let piece = head(&text[at..], SCAN_BYTES);
        if let Some(found) = search(piece) {
            return Some(at + found);
        }
        at += piece.len();
        pace.pause(CHECKING, at, text.len()).await;
    }
    None
}

/// One more than the number of line breaks.
pub async fn count_lines(text: &str, pace: &Pace) -> usize {
    let (mut lines, mut previous) = (1, 0);
    find(text, pace, |piece| {
        for byte in piece.bytes() {
            lines += usize::from((byte == b'\r') | ((byte == b'\n') & (previous != b'\r')));
            previous = byte;
        }
        None
    })
    .await;
    lines
}

/// Where the first line that is not empty starts.
pub async fn first_line(text: &str, pace: &Pace) -> usize {
    find(text, pace, |piece| piece.find(|c| c != '\n' && c != '\r')).await.unwrap_or(text.len())
}

/// Decoding leaves U+FFFD wherever the bytes were not UTF-8.
pub async fn check_decoding(text: &str, pace: &Pace) -> Result<(), Fault> {
    let Some(at) = find(text, pace, |piece| piece.find('\u{fffd}')).await else { return Ok(()) };
    Err(Fault::new(
        at,
        "This file is not UTF-8 text. Save it as “CSV UTF-8” from a spreadsheet, \
         or with the UTF-8 encoding from a text editor, and load it again.",
    ))
}

/// `text` and `start` moved inside the Markdown code fence, if any, that was pasted with a list.
pub fn unfenced(text: &str, start: usize) -> (&str, usize) {
    let (opening, length) = line(head(&text[start..], 32));
    let tail = text.len().saturating_sub(32).max(start + length);
    match text.as_bytes()[tail..].trim_ascii_end().strip_suffix(b"```") {
        Some(last) if opening.starts_with("```") => (&text[..tail + last.len()], start + length),
        _ => (text, start),
    }
}

//! What a placement export and its reader agree on.

use std::borrow::Cow;

pub const EXPORT_HEADER: [&str; 4] = ["key", "requests", "position", "server"];

/// `text` with an apostrophe in front if a spreadsheet would otherwise run it or alter its start.
pub fn guarded(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@', '\'', '\t', '\r']) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

pub fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').unwrap_or(text)
}

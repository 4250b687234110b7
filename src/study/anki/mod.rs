//! Cards to and from Anki's text files, and from spreadsheets.

mod cloze;
mod export;
mod html;
mod identity;
mod import;
mod layout;

pub use export::{FILE_NAME, export};
pub use import::{Change, Found, Preview, Skipped, check_size, read};

/// Starts the guid of every exported card.
const GUID_PREFIX: &str = "shardlab:";
/// Starts the Anki deck of every exported card.
const DECK_PREFIX: &str = "Shardlab::";

//! A link with no address, to pass between copies of the app that are opened as files.

use super::{Link, Problem};
use crate::refuse;

pub const CODE_PREFIX: &str = "shardlab:";

impl Link {
    /// Such as `shardlab:play?servers=4`.
    pub fn code(&self) -> String {
        self.to_string().replacen("#/", CODE_PREFIX, 1)
    }

    /// Reads a code, a fragment or a whole link. A link's address plays no part.
    pub fn pasted(text: &str) -> Result<Self, Problem> {
        let text = text.trim();
        let is_code =
            text.get(..CODE_PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(CODE_PREFIX));
        match text.split_once("#/") {
            _ if is_code => Self::parse(&text[CODE_PREFIX.len()..]),
            Some((_, fragment)) => Self::parse(fragment),
            None => refuse!(
                "That is neither a code, which starts with “{CODE_PREFIX}”, nor a link, which has “#/” in it."
            ),
        }
    }
}

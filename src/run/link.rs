//! The part of an address after `#`: a route and form-encoded pairs.

use super::Problem;
use super::words::{count, quoted};
use crate::refuse;
use std::fmt;

pub const MAX_LINK_CHARACTERS: usize = 1_000_000;

/// Settings that any link may carry, and their values. They stay in force from page to page.
pub const DISPLAY: [(&str, [&str; 2]); 3] =
    [("theme", ["light", "dark"]), ("present", ["0", "1"]), ("embed", ["0", "1"])];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    /// Such as `play` or `card/mod-n`, with no slash at either end.
    pub route: String,
    pub pairs: Vec<(String, String)>,
}

impl Link {
    pub fn parse(fragment: &str) -> Result<Self, Problem> {
        Self::check_length(fragment)?;
        let fragment = fragment.strip_prefix('#').unwrap_or(fragment);
        let (route, query) = fragment.split_once('?').unwrap_or((fragment, ""));
        let pairs = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
        Ok(Self { route: route.trim_matches('/').into(), pairs })
    }

    pub fn check_length(fragment: &str) -> Result<(), Problem> {
        if fragment.chars().nth(MAX_LINK_CHARACTERS).is_some() {
            refuse!("The link is over the limit of {} characters.", count(MAX_LINK_CHARACTERS));
        }
        Ok(())
    }

    /// The refusal of a route that leads nowhere.
    pub fn no_such_page(&self) -> Problem {
        Problem::new(format!("There is no page called {}.", quoted(&self.route)))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.pairs.iter().rfind(|pair| pair.0 == name).map(|pair| pair.1.as_str())
    }

    /// Removes every pair called `name`, and returns the last one's value.
    pub fn take(&mut self, name: &str) -> Option<String> {
        self.pairs.extract_if(.., |pair| pair.0 == name).last().map(|pair| pair.1)
    }
}

impl fmt::Display for Link {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#/{}", self.route)?;
        if self.pairs.is_empty() {
            return Ok(());
        }
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.pairs).finish();
        // These are legal as they stand, and links are meant to be read and typed.
        write!(out, "?{}", query.replace("%3A", ":").replace("%2C", ",").replace("%2F", "/"))
    }
}

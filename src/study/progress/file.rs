//! The log as a file: a header, then the same lines that storage holds.

use std::cell::RefCell;
use std::fmt;

use serde::Deserialize;

use super::records::Batch;
use super::{Progress, STEP_EVENTS, unread_warning};
use crate::refuse;
use crate::run::words::counted;
use crate::run::{Pace, Problem, Sort};
use crate::workload::list::{head, line};

pub const FILE_NAME: &str = "shardlab-progress.jsonl";
const HEADER: &str = r#"{"shardlab":"progress","v":1}"#;
const MAX_FILE_BYTES: u64 = 200_000_000;

/// What an import added. It displays as a sentence or two.
#[derive(Clone, Debug, PartialEq)]
pub struct Merged {
    pub events: usize,
    pub warning: Option<String>,
}

impl fmt::Display for Merged {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.events {
            0 => write!(out, "This file adds nothing to your progress.")?,
            events => write!(out, "Added {} to your progress.", counted(events, "entry"))?,
        }
        self.warning.iter().try_for_each(|warning| write!(out, " {warning}"))
    }
}

pub fn check_size(bytes: u64) -> Result<(), Problem> {
    if bytes > MAX_FILE_BYTES {
        refuse!("This file is over the limit of 200 MB for a progress file.");
    }
    Ok(())
}

/// Whether `text` starts with the header of a progress file, of any version.
pub fn is_export(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Header<'a> {
        shardlab: &'a str,
    }
    let first = line(head(text, 4096).trim_start_matches('\u{feff}').trim_start()).0;
    serde_json::from_str(first).is_ok_and(|Header { shardlab }| shardlab == "progress")
}

/// The same events give the same text, however they arrived.
pub async fn export(progress: &RefCell<Progress>, pace: &Pace) -> String {
    let mut names: Vec<String> = progress.borrow().histories.keys().cloned().collect();
    names.order_by(Ord::cmp);
    let mut text = format!("{HEADER}\n");
    let mut since_pause = 0;
    for (done, name) in names.iter().enumerate() {
        for event in &progress.borrow().histories[name].events {
            text.extend([&event.line(), "\n"]);
            since_pause += 1;
        }
        if since_pause >= STEP_EVENTS {
            since_pause = 0;
            pace.pause("Writing progress", done, names.len()).await;
        }
    }
    text.extend(progress.borrow().unread.iter().flat_map(|line| [line, "\n"]));
    text
}

/// Merges an exported file. What was new is left unsaved, for storage to take.
pub async fn import(progress: &RefCell<Progress>, text: &str, pace: &Pace) -> Result<Merged, Problem> {
    check_size(text.len() as u64)?;
    if !is_export(text) {
        refuse!(
            "This is not a Shardlab progress file: its first line should be {HEADER}. \
             Choose a file that Shardlab exported, such as {FILE_NAME}. Your progress is unchanged."
        );
    }
    let batch = Batch::read(&[text], pace).await;
    let warning = unread_warning(batch.unread.iter());
    Ok(Merged { events: batch.merge_into(progress, true, pace).await, warning })
}

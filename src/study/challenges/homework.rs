//! Homework: numbers that follow from a student's id, their saved work, and the link that is handed in.

use super::{Challenge, HANDED, PART, SEED, STUDENT};
use crate::run::{DISPLAY, Link, Run};
use crate::study::progress::Progress;
use xxhash_rust::xxh3::xxh3_64;

/// An id as it is compared, so that case and stray spaces make no second student.
pub(super) fn plain(student: &str) -> String {
    student.trim().to_lowercase()
}

/// Never 0, whose answers the lessons give.
fn seed_of(student: &str) -> u64 {
    1 + xxh3_64(plain(student).as_bytes()) % 999_999_999
}

pub fn start_homework(challenge: &Challenge, student: &str) -> Link {
    let pairs = vec![(SEED.name.into(), seed_of(student).to_string()), (STUDENT.name.into(), student.into())];
    Link { route: challenge.route(), pairs }
}

/// The progress value that holds a student's work. Several students may share one computer, and each may type
/// their id another way next time.
pub fn draft_name(progress: &Progress, challenge: &Challenge, student: &str) -> String {
    let prefix = format!("homework:{}:", challenge.number);
    let mut ids = progress.values(&prefix).into_iter().map(|(name, _)| &name[prefix.len()..]);
    let id = ids.find(|id| plain(id) == plain(student)).unwrap_or(student);
    format!("{prefix}{id}")
}

/// Whether a run that names a student has that student's numbers.
pub fn has_own_numbers(run: &Run) -> bool {
    run.text(&STUDENT).is_empty() || run.whole(&SEED) == seed_of(run.text(&STUDENT))
}

/// The link that opens an answer on its report card, to be read and not changed.
pub fn hand_in(mut link: Link) -> Link {
    for (name, _) in DISPLAY {
        link.take(name);
    }
    for (setting, value) in [(PART, "0"), (HANDED, "1")] {
        link.take(setting.name);
        link.pairs.push((setting.name.into(), value.into()));
    }
    link
}

//! A teacher's own lessons, kept among the values of their progress.
//!
//! The log only grows, so a lesson is not stored whole at each keystroke. Its Markdown is cut at every step,
//! each piece is stored once under its hash, and the lesson's value lists its pieces.

use super::Lesson;
use crate::refuse;
use crate::run::Problem;
use crate::run::words::quoted;
use crate::study::progress::Progress;
use crate::study::schedule::Moment;
use crate::study::text::Source;
use xxhash_rust::xxh3::xxh3_64;

const LESSON: &str = "lesson:";
const PIECE: &str = "lesson-piece:";
/// Starts each list of pieces.
const VERSION: &str = "1";
const CUT: &str = "\n## ";

/// Each draft's id, with a stamp that changes whenever the draft does.
pub fn list(progress: &Progress) -> Vec<(&str, &str)> {
    progress.values(LESSON).into_iter().map(|(name, stamp)| (&name[LESSON.len()..], stamp)).collect()
}

pub fn read(progress: &Progress, id: &str) -> Result<Lesson, Problem> {
    let name = format!("Your lesson {}", quoted(id));
    let mut words = progress.value(&format!("{LESSON}{id}")).unwrap_or_default().split(' ');
    let is_known = words.next() == Some(VERSION);
    let pieces: Option<Vec<_>> = words.map(|hash| progress.value(&format!("{PIECE}{hash}"))).collect();
    match pieces.filter(|_| is_known) {
        Some(pieces) => Lesson::read(&Source::new(&name, &pieces.join(CUT)), &[]),
        None => refuse!("{name} is damaged, or from a newer Shardlab. It is kept as it is."),
    }
}

/// Refuses a lesson that could not be read back, and leaves the last one that could.
pub fn save(progress: &mut Progress, lesson: &Lesson, now: Moment) -> Result<(), Problem> {
    let text = lesson.to_string();
    Lesson::read(&Source::new("This lesson cannot be saved", &text), &[])?;
    let mut stamp = VERSION.to_owned();
    for piece in text.split(CUT) {
        let hash = format!("{:016x}", xxh3_64(piece.as_bytes()));
        progress.set_value(&format!("{PIECE}{hash}"), piece, now);
        stamp = stamp + " " + &hash;
    }
    progress.set_value(&format!("{LESSON}{}", lesson.id), &stamp, now);
    Ok(())
}

pub fn remove(progress: &mut Progress, id: &str, now: Moment) {
    progress.set_value(&format!("{LESSON}{id}"), "", now);
}

/// Ids sort by age, and no two tabs or teachers make the same one.
pub fn new_id(now: Moment, random: u64) -> String {
    format!("my-{:x}{:04x}", now.millis() / 1000, random as u16)
}

/// Saves a lesson from a file. A different draft with its id is kept under `spare_id`, and its new title returned.
/// One that cannot be read stays as it is, and the lesson takes `spare_id` instead.
pub fn import(
    progress: &mut Progress,
    lesson: &Lesson,
    spare_id: String,
    now: Moment,
) -> Result<Option<String>, Problem> {
    let earlier = match read(progress, &lesson.id) {
        Err(_) if progress.value(&format!("{LESSON}{}", lesson.id)).is_some() => {
            return save(progress, &Lesson { id: spare_id, ..lesson.clone() }, now).map(|()| None);
        }
        earlier => earlier.ok().filter(|earlier| earlier != lesson),
    };
    let kept =
        earlier.map(|it| Lesson { id: spare_id, title: format!("{} (before import)", it.name()), ..it });
    kept.iter().chain([lesson]).try_for_each(|lesson| save(progress, lesson, now))?;
    Ok(kept.map(|kept| kept.title))
}

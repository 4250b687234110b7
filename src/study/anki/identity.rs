//! Decides which card each row is, so that importing again updates cards and keeps their history.

use std::cell::RefCell;

use indexmap::{IndexMap, IndexSet};
use xxhash_rust::xxh3::xxh3_64;

use super::GUID_PREFIX;
use crate::run::Pace;
use crate::study::progress::{Note, Progress, pause_at_times};

/// Starts the id of every imported card.
const ID_PREFIX: &str = "own-";
const DOING: &str = "Matching cards";

pub struct Draft {
    pub line: usize,
    pub guid: Option<String>,
    pub note: Note,
}

fn id_from(text: &str) -> String {
    format!("{ID_PREFIX}{:016x}", xxh3_64(text.as_bytes()))
}

fn id_from_guid(guid: &str) -> String {
    let is_hash = |hash: &str| hash.len() == 16 && hash.bytes().all(|byte| byte.is_ascii_hexdigit());
    let exported =
        guid.strip_prefix(GUID_PREFIX).filter(|id| id.strip_prefix(ID_PREFIX).is_some_and(is_hash));
    exported.map_or_else(|| id_from(&format!("guid:{guid}")), String::from)
}

/// The same for texts that differ only in white space, which Anki does not always keep.
pub fn fingerprint(texts: &[&str]) -> u64 {
    let mut joined = String::new();
    for text in texts {
        joined.extend(text.split_whitespace().flat_map(|word| [word, " "]).chain(["\n"]));
    }
    xxh3_64(joined.as_bytes())
}

/// Whether two long enough questions differ only by a slip in one place. A changed number is no slip.
fn is_typo(a: &str, b: &str) -> bool {
    let (a, b): (Vec<_>, Vec<_>) = (a.chars().collect(), b.chars().collect());
    let start = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
    let end = a[start..].iter().rev().zip(b[start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let is_slip = |changed: &[char]| changed.len() <= 2 && !changed.iter().any(char::is_ascii_digit);
    start + end >= 10 && is_slip(&a[start..a.len() - end]) && is_slip(&b[start..b.len() - end])
}

/// Ways to recognise a card that was imported before.
#[derive(Clone, Copy, PartialEq)]
enum Likeness {
    BothSides,
    Front,
    CorrectedFront,
}

impl Likeness {
    const SUREST_FIRST: [Self; 3] = [Self::BothSides, Self::Front, Self::CorrectedFront];

    fn key(self, note: &Note) -> u64 {
        match self {
            Self::BothSides => fingerprint(&[&note.front, &note.back]),
            Self::Front => fingerprint(&[&note.front]),
            Self::CorrectedFront => fingerprint(&[&note.back, &note.topic]),
        }
    }
}

/// A different id for each of `drafts`, which must hold no repeats.
pub async fn ids(drafts: &[Draft], progress: &RefCell<Progress>, pace: &Pace) -> Vec<String> {
    let known: IndexMap<String, Note> =
        progress.borrow().imported().into_iter().map(|(id, note)| (id.into(), note.clone())).collect();
    let by_guid = |draft: &Draft| draft.guid.as_deref().map(id_from_guid);
    let mut taken: IndexSet<String> = drafts.iter().filter_map(by_guid).collect();
    let mut ids: Vec<_> =
        drafts.iter().map(|draft| by_guid(draft).filter(|id| known.contains_key(id))).collect();

    for likeness in Likeness::SUREST_FIRST {
        let mut free: IndexMap<u64, Vec<(&String, &Note)>> = IndexMap::new();
        for (done, (id, note)) in known.iter().rev().filter(|(id, _)| !taken.contains(*id)).enumerate() {
            free.entry(likeness.key(note)).or_default().push((id, note));
            pause_at_times(pace, DOING, done, known.len()).await;
        }
        for (done, (draft, id)) in drafts.iter().zip(&mut ids).enumerate() {
            pause_at_times(pace, DOING, done, drafts.len()).await;
            if id.is_some() || (draft.guid.is_some() && likeness != Likeness::BothSides) {
                continue;
            }
            let Some(alike) = free.get_mut(&likeness.key(&draft.note)) else { continue };
            let is_sure = likeness != Likeness::CorrectedFront
                || matches!(alike[..], [(_, only)] if is_typo(&only.front, &draft.note.front));
            *id = alike.pop_if(|_| is_sure).map(|(id, _)| id.clone());
            taken.extend(id.clone());
        }
    }

    let mut all = Vec::new();
    for (done, (draft, id)) in drafts.iter().zip(ids).enumerate() {
        all.push(id.or_else(|| by_guid(draft)).unwrap_or_else(|| {
            let mut id = id_from(&format!("front:{}", draft.note.front));
            while !taken.insert(id.clone()) {
                id = id_from(&format!("{id}:{}", draft.note.back));
            }
            id
        }));
        pause_at_times(pace, DOING, done, drafts.len()).await;
    }
    all
}

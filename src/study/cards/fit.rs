//! Which playground scenes a card belongs beside.

use crate::placement::{Change, STRATEGIES};
use crate::refuse;
use crate::run::words::quoted;
use crate::run::{Kind, Problem, Words};
use crate::scene::settings::{COPIES, SKEW, WORKLOAD};
use crate::scene::{Event, Outcome};

// What has just happened says most about what the reader is wondering.
const ACTION: u32 = 4;
const CONDITION: u32 = 3;
const SETTING: u32 = 2;

type Test = fn(&Outcome) -> bool;

const CUES: [(&str, u32, Test); 12] = [
    ("start", SETTING, |scene| matches!(scene.event, Event::Start)),
    ("add", ACTION, |scene| matches!(scene.event, Event::Changed(Change::Added(_)))),
    ("remove", ACTION, |scene| matches!(scene.event, Event::Changed(Change::Removed(_)))),
    ("weight", ACTION, |scene| matches!(scene.event, Event::Changed(Change::Reweighted(_)))),
    ("fail", ACTION, |scene| matches!(scene.event, Event::Failed(_))),
    ("hot", ACTION, |scene| matches!(scene.event, Event::Heated(_))),
    ("salt", ACTION, |scene| matches!(scene.event, Event::Salted(_))),
    ("write", ACTION, |scene| matches!(scene.event, Event::Wrote(_))),
    ("scan", ACTION, |scene| scene.scan.is_some()),
    ("hot-key", CONDITION, |scene| scene.after.singles.iter().any(|key| key.is_hot && key.salts.is_empty())),
    ("skew", CONDITION, |scene| scene.after.run.number(&SKEW) > 0.0),
    ("copies", CONDITION, |scene| scene.after.run.whole(&COPIES) > 1),
];

/// Alternatives, each a list of words that must all be true of a scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Fits(Vec<Vec<(&'static str, u32)>>);

impl Fits {
    /// Reads `ring add, mod`.
    pub fn read(text: &str) -> Result<Self, Problem> {
        let known = vocabulary();
        let cue = |word: &str| match known.iter().find(|(name, _)| *name == word) {
            Some(&cue) => Ok(cue),
            None => {
                let names: Vec<_> = known.iter().map(|(name, _)| *name).collect();
                refuse!("{} does not describe a scene. Use {}.", quoted(word), names.join(", "))
            }
        };
        text.split(',')
            .map(|words| words.split_whitespace().map(cue).collect())
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// The more that the best alternative says of the scene, the higher. 0 if none is true of it.
    pub fn score(&self, scene: &[&str]) -> u32 {
        let matching = self.0.iter().filter(|cues| cues.iter().all(|(word, _)| scene.contains(word)));
        matching.map(|cues| cues.iter().map(|(_, weight)| weight).sum()).max().unwrap_or(0)
    }
}

fn vocabulary() -> Vec<(&'static str, u32)> {
    let mut words: Vec<_> = STRATEGIES.iter().map(|strategy| (strategy.id, SETTING)).collect();
    if let Kind::Choice(workloads) = WORKLOAD.kind {
        words.extend(workloads().into_iter().map(|(workload, _)| (workload, SETTING)));
    }
    words.extend(CUES.map(|(word, weight, _)| (word, weight)));
    words.extend(STRATEGIES.iter().flat_map(|strategy| strategy.verbs).map(|verb| (verb.name, ACTION)));
    words
}

/// The words that are true of a scene.
pub(super) fn describe(scene: &Outcome) -> Vec<&str> {
    let run = &scene.after.run;
    let mut words = vec![scene.after.strategy().id, run.text(&WORKLOAD)];
    words.extend(CUES.iter().filter(|(.., holds)| holds(scene)).map(|(word, ..)| word));
    if let (Event::Edited(..), Some(action)) = (&scene.event, run.done().last()) {
        words.push(Words::of(action).verb);
    }
    words
}

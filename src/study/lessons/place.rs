//! Where a reader is in a lesson, and where one press leads.

use super::Lesson;
use crate::refuse;
use crate::run::words::quoted;
use crate::run::{Link, Problem, read_whole};

/// Steps are counted from 0. The cards follow the steps, and after them comes the end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Place {
    pub step: usize,
    /// Whether the question here has been answered.
    pub is_answered: bool,
}

impl Lesson {
    pub fn end(&self) -> usize {
        self.steps.len() + self.cards.len()
    }

    pub fn card_at(&self, step: usize) -> Option<&str> {
        self.cards.get(step.checked_sub(self.steps.len())?).map(String::as_str)
    }

    /// The part of a lecture that a step is in, and the minutes at which that starts and ends.
    /// The cards have whatever time is left.
    pub fn part_at(&self, step: usize) -> Option<(&str, u64, u64)> {
        let mut part = None;
        for (_, earlier) in (0..=step).zip(&self.steps) {
            let start = part.map_or(0, |(_, _, end)| end);
            let started =
                earlier.part.as_deref().map(|name| (name, start, start + earlier.minutes.unwrap_or(0)));
            part = started.or(part);
        }
        let (_, _, end) = part?;
        if step < self.steps.len() { part } else { Some(("Exit quiz", end, self.minutes?.max(end))) }
    }

    fn asks_at(&self, step: usize) -> bool {
        self.steps.get(step).map_or(step < self.end(), |step| step.has_question())
    }

    /// Whether a question is waiting for its answer.
    pub fn is_asking(&self, place: Place) -> bool {
        self.asks_at(place.step) && !place.is_answered
    }

    pub fn next(&self, place: Place) -> Option<Place> {
        match self.is_asking(place) {
            true => Some(Place { is_answered: true, ..place }),
            false => (place.step < self.end()).then(|| Place { step: place.step + 1, is_answered: false }),
        }
    }

    pub fn previous(&self, place: Place) -> Option<Place> {
        match place.is_answered {
            true => Some(Place { is_answered: false, ..place }),
            false => place.step.checked_sub(1).map(|step| Place { step, is_answered: self.asks_at(step) }),
        }
    }

    pub fn link(&self, place: Place) -> Link {
        let mut pairs = vec![("step".into(), (place.step + 1).to_string())];
        pairs.extend(place.is_answered.then(|| ("answer".into(), "1".into())));
        Link { route: format!("lesson/{}", self.id), pairs }
    }

    pub fn place(&self, link: &Link) -> Result<Place, Problem> {
        if let Some((name, _)) = link.pairs.iter().find(|(name, _)| name != "step" && name != "answer") {
            refuse!("{} is not a setting here. Use step or answer.", quoted(name));
        }
        let read = |name, least, most| match link.get(name) {
            Some(value) => read_whole(value, least, most).map_err(|problem| problem.within(name)),
            None => Ok(least),
        };
        let step = read("step", 1, self.end() as u64 + 1)? as usize - 1;
        Ok(Place { step, is_answered: read("answer", 0, 1)? == 1 && self.asks_at(step) })
    }
}

//! The events on one card or value, and what follows from them.

use crate::run::Sort;
use std::collections::BTreeSet;

use super::event::{Action, Event, EventId, Note};
use crate::study::schedule::{Grade, Schedule, outcomes};

/// What is known of a card. The default is a new one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    pub schedule: Option<Schedule>,
    pub suspended: bool,
    /// Grades, less those undone.
    pub reviews: usize,
    /// How many of them were Again.
    pub misses: usize,
    /// The study day of the first.
    pub first_day: Option<i64>,
}

#[derive(Default)]
pub struct History {
    /// In order of place, without repeats.
    pub events: Vec<Event>,
    pub standing: Standing,
    /// Which events first and last gave the card's text, and last set the value.
    added: Option<usize>,
    written: Option<usize>,
    set: Option<usize>,
}

impl History {
    /// Takes in the events that it lacks, and shows each of them to `on_new`.
    pub fn merge(&mut self, mut events: Vec<Event>, on_new: impl FnMut(&Event)) {
        let compare = |a: &Event, b: &Event| a.place().cmp(&b.place()).then_with(|| a.cmp(b));
        events.order_by(compare);
        events.dedup();
        events.retain(|event| self.events.binary_search_by(|known| compare(known, event)).is_err());
        if events.is_empty() {
            return;
        }
        events.iter().for_each(on_new);
        events.append(&mut self.events);
        events.order_by(compare);
        *self = Self::replay(events);
    }

    fn replay(events: Vec<Event>) -> Self {
        let mut undone = BTreeSet::new();
        for event in &events {
            if let Action::Undo(id) = event.action {
                undone.insert(id);
            }
        }
        let mut history = Self::default();
        let standing = &mut history.standing;
        for (index, event) in events.iter().enumerate().filter(|(_, event)| !undone.contains(&event.id)) {
            match event.action {
                Action::Grade(grade) => {
                    let moment = event.moment();
                    standing.schedule = Some(outcomes(standing.schedule.as_ref(), moment)[grade as usize]);
                    standing.reviews += 1;
                    standing.misses += usize::from(grade == Grade::Again);
                    standing.first_day.get_or_insert(moment.day());
                }
                Action::Suspend => standing.suspended = true,
                Action::Unsuspend => standing.suspended = false,
                Action::Card(_) => {
                    history.added.get_or_insert(index);
                    history.written = Some(index);
                }
                Action::Remove => (history.added, history.written) = (None, None),
                Action::Set(_) => history.set = Some(index),
                Action::Undo(_) => (),
            }
        }
        Self { events, ..history }
    }

    pub fn note(&self) -> Option<&Note> {
        let Action::Card(note) = &self.events[self.written?].action else { return None };
        Some(note)
    }

    pub fn added(&self) -> Option<(i64, EventId)> {
        Some(self.events[self.added?].place())
    }

    pub fn value(&self) -> Option<&str> {
        let Action::Set(value) = &self.events[self.set?].action else { return None };
        Some(value)
    }
}

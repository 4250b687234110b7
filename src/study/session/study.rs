//! Studying what is due. Every answer goes into the log.

use crate::study::progress::{EventId, Progress};
use crate::study::schedule::{Grade, Moment};

#[derive(Clone, Debug, PartialEq)]
pub struct Study {
    cards: Vec<String>,
    /// Held, so that the question does not change while it is being read.
    current: Option<String>,
    done: Vec<(String, EventId)>,
}

impl Study {
    /// New cards come in the order of `cards`.
    pub fn new(cards: Vec<String>, progress: &Progress, now: Moment) -> Self {
        let mut study = Self { cards, current: None, done: Vec::new() };
        study.advance(progress, now);
        study
    }

    /// Nothing when today's cards are done.
    pub fn current(&self) -> Option<&str> {
        self.current.as_deref()
    }

    pub fn cards(&self) -> &[String] {
        &self.cards
    }

    /// Shows a chosen card, due or not.
    pub fn show(&mut self, card: &str) {
        self.current = Some(card.into());
    }

    /// Chooses the card afresh, as after an import, a change of limit or a turn of the day.
    pub fn advance(&mut self, progress: &Progress, now: Moment) {
        let last = self.done.last().map(|(card, _)| card.as_str());
        self.current = progress.next_card(&self.cards, last, now).map(String::from);
    }

    pub fn grade(&mut self, progress: &mut Progress, grade: Grade, now: Moment) {
        self.act(progress, now, |progress, card| progress.grade(card, grade, now));
    }

    pub fn suspend(&mut self, progress: &mut Progress, now: Moment) {
        self.act(progress, now, |progress, card| progress.suspend(card, true, now));
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    /// Cancels the last grade or suspension, and shows its card again.
    pub fn undo(&mut self, progress: &mut Progress, now: Moment) {
        let Some((card, event)) = self.done.pop() else { return };
        progress.undo(&card, event, now);
        self.current = Some(card);
    }

    fn act(
        &mut self,
        progress: &mut Progress,
        now: Moment,
        act: impl FnOnce(&mut Progress, &str) -> EventId,
    ) {
        let Some(card) = self.current.take() else { return };
        let event = act(progress, &card);
        self.done.push((card, event));
        self.advance(progress, now);
    }
}

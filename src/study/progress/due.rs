//! What to study among given cards, and how well they are known.

use super::Progress;
use crate::study::schedule::{Interval, Moment, Phase, Schedule};

/// The stability, in days, from which a card counts as mastered.
const MASTERED_DAYS: f32 = 21.0;

/// Cards to study today. Suspended ones are in none of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// As many as the daily limit still allows.
    pub new: usize,
    pub learning: usize,
    pub review: usize,
    /// On a learning step that has not yet ended.
    pub waiting: usize,
}

impl Counts {
    pub fn due(self) -> usize {
        self.new + self.learning + self.review
    }
}

/// How well a group of cards is known, leaving out suspended ones.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mastery {
    pub cards: usize,
    pub seen: usize,
    pub mastered: usize,
    /// From 0 to 1: the mean of how far each card is towards being mastered.
    pub share: f64,
}

/// In the order in which they are studied.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Queue {
    Learning,
    Review,
    New,
    Waiting,
}

/// The queue that a card is in today, if any, and how soon it is due.
fn queue(schedule: Option<Schedule>, now: Moment) -> Option<(Queue, i64)> {
    let Some(schedule) = schedule else { return Some((Queue::New, 0)) };
    match (schedule.phase, schedule.due_in(now)) {
        (Phase::Review, 1..) => None,
        (Phase::Review, due_in) => Some((Queue::Review, due_in)),
        (_, due_in @ 1..) => Some((Queue::Waiting, due_in)),
        (_, due_in) => Some((Queue::Learning, due_in)),
    }
}

impl Progress {
    /// How many more new cards the daily limit allows, over all topics.
    pub fn new_left(&self, now: Moment) -> usize {
        let started = self.histories.values().filter(|one| one.standing.first_day == Some(now.day()));
        self.new_per_day().saturating_sub(started.count())
    }

    pub fn counts(&self, cards: &[impl AsRef<str>], now: Moment) -> Counts {
        let mut counts = Counts::default();
        for (queue, _) in self.active(cards).filter_map(|(_, schedule)| queue(schedule, now)) {
            *match queue {
                Queue::Learning => &mut counts.learning,
                Queue::Review => &mut counts.review,
                Queue::New => &mut counts.new,
                Queue::Waiting => &mut counts.waiting,
            } += 1;
        }
        Counts { new: counts.new.min(self.new_left(now)), ..counts }
    }

    /// Among equals the first in `cards` wins. A step is cut short only when nothing else is left,
    /// and `last` is then shown again only if it is the one card waiting.
    pub fn next_card<'a>(
        &self,
        cards: &'a [impl AsRef<str>],
        last: Option<&str>,
        now: Moment,
    ) -> Option<&'a str> {
        let allows_new = self.new_left(now) > 0;
        self.active(cards)
            .filter_map(|(card, schedule)| Some((card, queue(schedule, now)?)))
            .filter(|(_, (queue, _))| allows_new || *queue != Queue::New)
            .min_by_key(|&(card, (queue, due_in))| {
                (queue, queue == Queue::Waiting && last == Some(card), due_in)
            })
            .map(|(card, _)| card)
    }

    /// How long until the next card that is not yet due, counting new ones that must wait for tomorrow.
    pub fn next_wait(&self, cards: &[impl AsRef<str>], now: Moment) -> Option<Interval> {
        let held_back = self.new_per_day() > 0 && self.new_left(now) == 0;
        let waits = self.active(cards).filter_map(|(_, schedule)| match schedule {
            Some(schedule) => schedule.wait(now),
            None => held_back.then_some(Interval::Days(1)),
        });
        waits.min()
    }

    pub fn mastery(&self, cards: &[impl AsRef<str>]) -> Mastery {
        let mut mastery = Mastery::default();
        for (_, schedule) in self.active(cards) {
            let stability = schedule.map_or(0.0, |schedule| schedule.memory.stability);
            mastery.cards += 1;
            mastery.seen += usize::from(schedule.is_some());
            mastery.mastered += usize::from(stability >= MASTERED_DAYS);
            mastery.share += f64::from((stability / MASTERED_DAYS).min(1.0));
        }
        Mastery { share: mastery.share / mastery.cards.max(1) as f64, ..mastery }
    }

    fn active<'a>(&self, cards: &'a [impl AsRef<str>]) -> impl Iterator<Item = (&'a str, Option<Schedule>)> {
        cards.iter().map(AsRef::as_ref).filter_map(|card| {
            let standing = self.standing(card);
            (!standing.suspended).then_some((card, standing.schedule))
        })
    }
}

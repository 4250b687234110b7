//! Cards: what they ask, how they are read from files, and the deck that holds them.

mod deck;
mod fit;
mod guess;
mod pose;
mod predict;
mod read;
mod search;
mod show;

pub use deck::{Deck, Topic};
pub use guess::{Tolerance, read_guess};
pub use pose::{Played, Posed};
pub use predict::{Guessed, Prediction, Truth};
pub use read::MAX_CARD_CHARACTERS;
pub use show::{MAX_DRAWS, Show};
pub(super) use {read::read_id, show::open};

use super::text::{Line, Source, Text};

/// A card as its file has it. [`Card::pose`] makes it ready to show.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// Saved progress and links refer to this, so it never changes.
    pub id: String,
    /// The id of a [`Topic`].
    pub topic: String,
    pub kind: Kind,
    pub question: Text,
    pub answer: Text,
    /// The card in one line, for the crib sheet.
    pub crib: Option<Line>,
    pub show: Option<Show>,
    /// Its place among the core cards, the interview questions and the points that sum up the subject.
    pub core: Option<u64>,
    pub interview: Option<u64>,
    pub point: Option<u64>,
    /// The time allowed, for a design answer that is spoken against the clock.
    pub minutes: Option<u64>,
    pub source: Source,
    fits: fit::Fits,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Recall,
    Choice(Vec<Choice>),
    Predict(Prediction),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub label: Line,
    /// `None` for the right option, which the card's answer explains.
    pub why_wrong: Option<Text>,
}

impl Choice {
    pub fn is_right(&self) -> bool {
        self.why_wrong.is_none()
    }
}

impl Card {
    fn choices(&self) -> &[Choice] {
        if let Kind::Choice(choices) = &self.kind { choices } else { &[] }
    }
}

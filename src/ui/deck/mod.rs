//! The parts of the deck: its state, a card, the panel beside a stage, and the pieces of its own pages.

mod beside;
mod browse;
mod card;
mod desk;
mod example;
mod files;
mod guess;
mod keys;
mod notices;
mod saving;
mod sheets;
mod shelves;
mod showing;
mod sitting;
mod terms;
mod text;
mod today;

pub use beside::{Beside, fitting};
pub use browse::Browse;
pub use card::Flashcard;
pub use desk::{Desk, desk, on, use_desk};
pub use files::{files, preview};
pub use guess::{ask, marked_guess};
pub use notices::{errand_notices, saving_notice};
pub use sheets::{PrintedSheet, Sheet, crib_sheet, glossary};
pub use showing::{Reply, Showing};
pub use sitting::{Queue, Sitting};
pub use terms::explained;
pub use text::text;
pub use today::{DueCount, back_to_deck, today, totals};

use shardlab::study::cards::Deck;

pub fn built_in() -> &'static Deck {
    thread_local! {
        static DECK: &'static Deck = Box::leak(Box::new(Deck::built_in().expect("the tests read every card")));
    }
    DECK.with(|deck| *deck)
}

/// Listens to the whole page, for as long as it is open.
pub fn listen() {
    keys::listen();
    terms::listen();
}

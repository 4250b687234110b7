//! The parts of the deck: its state, a card, the panel beside a stage, and the glossary's tips.

mod beside;
mod card;
mod desk;
mod example;
mod guess;
mod keys;
mod notices;
mod saving;
mod showing;
mod terms;
mod text;

pub use beside::{Beside, fitting};
pub use terms::explained;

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

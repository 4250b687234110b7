//! The card format, and the deck that ships.

#![cfg(not(target_arch = "wasm32"))]

mod authoring;
mod content;
mod finding;
mod format;
mod lesson_format;
mod lessons;
mod predictions;
mod text;

use proptest::test_runner::{Config, RngSeed};
use shardlab::run::{Job, Problem};
use shardlab::study::cards::{Card, Deck, Played};
use std::rc::Rc;

fn deck() -> Deck {
    Deck::built_in().unwrap_or_else(|problem| panic!("{problem}"))
}

/// The cards whose ids have shipped. The house style binds these, and not a teacher's own.
fn shipped() -> Vec<Rc<Card>> {
    let deck = deck();
    let find =
        |id| deck.card(id).unwrap_or_else(|| panic!("saved progress and links still refer to {id}")).clone();
    include_str!("ids.txt").lines().map(find).collect()
}

fn try_play(card: &Card, seed: u64) -> Result<Played, Problem> {
    Job::new(async |pace| card.play(seed, pace).await).finish()
}

/// The card played once for each of its draws.
fn showings(card: &Card) -> impl Iterator<Item = Played> {
    let draws = card.show.as_ref().map_or(1, |show| show.draws());
    (0..draws).map(|seed| try_play(card, seed).unwrap_or_else(|problem| panic!("{problem}")))
}

fn seeded() -> Config {
    Config { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() }
}

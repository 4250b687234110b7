use std::cell::RefCell;

use proptest::test_runner::{Config, RngSeed};
use shardlab::run::{Job, Pace, Problem};
use shardlab::study::progress::{self, Merged, Note, Progress};
use shardlab::study::schedule::Moment;

pub const MINUTE: i64 = 60_000;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;
/// 2027-01-04 at 12:00 UTC.
pub const NOON: i64 = 1_799_064_000_000;

pub type Tab = RefCell<Progress>;

pub fn after(millis: i64) -> Moment {
    Moment::new(NOON + millis, 0)
}

pub fn tab(number: u64) -> Tab {
    RefCell::new(Progress::new(number << 32))
}

pub fn finish<T>(work: impl AsyncFnOnce(&Pace) -> T) -> T {
    Job::new(work).finish()
}

pub fn export(tab: &Tab) -> String {
    finish(async |pace| progress::export(tab, pace).await)
}

pub fn import(tab: &Tab, text: &str) -> Result<Merged, Problem> {
    finish(async |pace| progress::import(tab, text, pace).await)
}

pub fn opened(records: &[String]) -> Tab {
    let tab = tab(99);
    finish(async |pace| progress::load(&tab, records, pace).await);
    tab
}

pub fn add(tab: &Tab, cards: Vec<(String, Note)>, now: Moment) -> Result<(), Problem> {
    finish(async |pace| progress::add_cards(tab, cards, now, pace).await)
}

pub fn remove(tab: &Tab, card: &str, now: Moment) {
    finish(async |pace| progress::remove_cards(tab, &[card.into()], now, pace).await);
}

pub fn card(id: &str, front: &str, back: &str) -> (String, Note) {
    (id.into(), Note { front: front.into(), back: back.into(), topic: "Ring".into() })
}

pub fn ids(names: &str) -> Vec<String> {
    names.split(' ').map(String::from).collect()
}

pub fn seeded() -> Config {
    Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

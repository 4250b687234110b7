//! Four kinds of primary key race into B+ trees.

mod cache;
mod keys;
pub mod race;
mod tree;

pub use cache::Cache;
pub use keys::{KeyKind, KeySource};
pub use tree::Tree;

use super::{Findings, Lab, Readout};
use crate::run::words::{count, counted};
use crate::run::{Figure, Kind, Pace, Run, Setting};
use crate::sentence;
use race::{Insert, NEW_ROWS, Racer};

const IDS: Setting = Setting {
    name: "ids",
    label: "Key to follow",
    help: "UUIDv4 is random. UUIDv7 and Snowflake start with the time. Serial counts 1, 2, 3.",
    default: "uuid4",
    kind: Kind::Choice(|| KeyKind::ALL.map(|kind| (kind.id(), kind.name())).into()),
};

const KEYS: Setting = Setting {
    name: "keys",
    label: "Keys inserted",
    help: "Random keys cost little until the index outgrows the cache.",
    default: "30000",
    kind: Kind::Whole { min: 1000, max: 1_000_000, stops: &[1000, 3000, 10_000, 30_000, 100_000, 300_000] },
};

const CACHE: Setting = Setting {
    name: "cache",
    label: "Leaves that fit in memory",
    help: "Any other leaf must be read from disk, and one written out to make room for it.",
    default: "32",
    kind: Kind::Whole { min: 2, max: 10_000, stops: &[2, 8, 16, 32, 64, 128, 256, 2048] },
};

const PACK: Setting = Setting {
    name: "pack",
    label: "Split the last leaf 90/10",
    help: "As PostgreSQL does. When this is off, the last leaf splits into halves like the others.",
    default: "1",
    kind: Kind::Switch,
};

const SHARD_BY: Setting = Setting {
    name: "shard-by",
    label: "Shard by",
    help: "Whether a row's shard follows from the range that its key lies in, or from its key's hash.",
    default: "range",
    kind: Kind::Choice(|| vec![("range", "Range"), ("mod", "Hash")]),
};

const RATE: Setting = Setting {
    name: "rate",
    label: "Keys a millisecond",
    help: "UUIDv7 and Snowflake keys of the same millisecond arrive out of order.",
    default: "10",
    kind: Kind::Whole { min: 1, max: 1000, stops: &[1, 10, 100, 1000] },
};

pub static LAB: Lab = Lab {
    id: "btree",
    title: "Race keys into an index",
    question: "Does it matter to an index whether new keys are random or in order?",
    featured: false,
    controls: &[IDS, KEYS, CACHE, PACK, SHARD_BY],
    rare: &[RATE],
    uses: |_, _| true,
    simulate: |run, pace| Box::pin(async { Ok(simulate(run, pace).await) }),
};

pub struct Record {
    pub followed: KeyKind,
    pub close_up: Vec<Insert>,
    /// In the order of [`KeyKind::ALL`].
    pub racers: Vec<Racer>,
}

async fn simulate(run: &Run, pace: &Pace) -> Findings {
    let mut racers = Vec::new();
    for kind in KeyKind::ALL {
        racers.push(Racer::run(kind, run, pace).await);
    }
    let followed = KeyKind::ALL.into_iter().find(|kind| kind.id() == run.text(&IDS)).expect("it was checked");
    findings(run, Record { followed, close_up: race::close_up(followed, run), racers })
}

/// Leaf fill, cache hits, pages written and the busiest shard's share, under the given names.
fn measures(racer: &Racer, names: [&'static str; 4]) -> [Figure; 4] {
    let finish = racer.finish();
    [
        Figure::share(names[0], racer.fill(finish)),
        Figure::share(names[1], finish.hit_share()),
        Figure::count(names[2], finish.writes),
        Figure::share(names[3], racer.shares(NEW_ROWS).into_iter().fold(0.0, f64::max)),
    ]
}

fn findings(run: &Run, record: Record) -> Findings {
    let kind = record.followed;
    let rival = if kind == KeyKind::Uuid4 { KeyKind::Uuid7 } else { KeyKind::Uuid4 };
    let own = measures(
        &record.racers[kind as usize],
        ["leaf-fill", "cache-hits", "pages-written", "busiest-share"],
    );
    let other = measures(
        &record.racers[rival as usize],
        ["rival-leaf-fill", "rival-cache-hits", "rival-pages-written", "rival-busiest-share"],
    );
    let ([fill, _, written, busiest], [rival_fill, _, rival_written, _]) = (own.clone(), other.clone());
    let (name, rival) = (kind.name(), rival.name());
    let title = match run.is_on(&PACK) {
        true => sentence![
            name,
            " keys cost ",
            written,
            " page writes. ",
            rival,
            " keys cost ",
            rival_written,
            "."
        ],
        false => sentence![
            "Split in halves, ",
            name,
            " leaves end ",
            fill,
            " full, and ",
            rival,
            " ",
            rival_fill,
            "."
        ],
    };
    let landing = match kind {
        KeyKind::Uuid4 if own[1].value == 1.0 => {
            "Random keys land anywhere, which is cheap while every leaf is in memory."
        }
        KeyKind::Uuid4 => "Random keys land anywhere, even on leaves that have left memory.",
        _ => "Ordered keys land at the right edge, so older leaves are left alone.",
    };
    let price = match kind {
        KeyKind::Uuid4 => " In return they hide their age,",
        KeyKind::Serial => " The price: they need one central counter,",
        _ => " The price: they reveal when a row was made,",
    };
    let spread = match (run.text(&SHARD_BY), kind) {
        ("range", KeyKind::Uuid4) => " and the busiest range takes only ",
        ("range", _) => " and the last range takes ",
        (_, KeyKind::Uuid4) => " and the busiest shard takes ",
        _ => " though once hashed, the busiest shard takes only ",
    };
    let labels = ["Leaf fill", "Cache hits", "Pages written", "Busiest shard"];
    let mut readouts: Vec<_> = (labels.into_iter().zip(own).zip(other))
        .map(|((label, own), other)| Readout::new(label, own, sentence![rival, ": ", other]))
        .collect();
    if kind == KeyKind::Uuid4 {
        let theory = Figure::share("fill-formula", std::f64::consts::LN_2);
        readouts[0].beside.0.extend(sentence![" · ln 2 = ", theory].0);
    }
    let small_print = format!(
        "A leaf holds {} UUIDs or {} 64-bit keys. Memory is scaled down to {}. Shards share the next {} rows.",
        KeyKind::Uuid4.keys_per_page(),
        count(KeyKind::Serial.keys_per_page()),
        counted(run.whole(&CACHE) as usize, "page"),
        NEW_ROWS
    );
    let detail = sentence![landing, price, spread, busiest, " of new rows."];
    Findings { readouts, small_print, seconds: 12.0, ..Findings::new(title, detail, record) }
}

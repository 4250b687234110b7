//! A viral post's like counter: split into rows, cached or buffered.

mod findings;
mod record;
mod store;

pub use record::{FRAMES, Frame, Record, SECONDS};
pub use store::{ROW_RATE, SHARD_RATE};

use super::Lab;
use crate::placement::MAX_SERVERS;
use crate::run::{Kind, Setting};

const SALTS: Setting = Setting {
    name: "salts",
    label: "Rows it is split into",
    help: "Also called salts. Each like adds to one row at random, and a read sums them all.",
    default: "100",
    kind: Kind::Whole { min: 1, max: 1000, stops: &[1, 2, 5, 10, 20, 50, 100, 200, 500, 1000] },
};

const SHARDS: Setting = Setting {
    name: "shards",
    label: "Shards",
    help: "Each row's key is hashed to one of these.",
    default: "4",
    kind: Kind::Whole { min: 1, max: MAX_SERVERS as u64, stops: &[1, 2, 3, 4, 6, 8, 16, 64] },
};

const LIKES: Setting = Setting {
    name: "likes",
    label: "Likes a second",
    help: "Past the ceiling, likes queue for longer and longer.",
    default: "20000",
    kind: Kind::Whole {
        min: 100,
        max: 200_000,
        stops: &[100, 400, 2000, 10_000, 20_000, 30_000, 50_000, 200_000],
    },
};

const KEYS: Setting = Setting {
    name: "keys",
    label: "Row keys",
    help: "If a key has text in braces, Redis Cluster hashes that text alone.",
    default: "plain",
    kind: Kind::Choice(|| {
        vec![
            ("plain", "post:9:N, hash mod shards"),
            ("redis-outside", "{post:9}:N in Redis"),
            ("redis-inside", "{post:9:N} in Redis"),
        ]
    }),
};

const CACHE: Setting = Setting {
    name: "cache",
    label: "Cache the sum",
    help: "Readers share one sum until it expires, so they see an old count.",
    default: "0",
    kind: Kind::Switch,
};

const BUFFER: Setting = Setting {
    name: "buffer",
    label: "Buffer likes in memory",
    help: "Likes are acknowledged at once, added up in memory, and flushed as one write.",
    default: "0",
    kind: Kind::Switch,
};

const CRASH: Setting = Setting {
    name: "crash",
    label: "Crash the buffer",
    help: "It dies once, at the worst moment: just before a flush.",
    default: "0",
    kind: Kind::Switch,
};

const PERIOD: Kind = Kind::Whole { min: 100, max: 5000, stops: &[100, 200, 500, 1000, 2000, 5000] };

const CACHE_MS: Setting = Setting {
    name: "cache-ms",
    label: "Cache for, ms",
    help: "Longer means fewer reads and an older count.",
    default: "2000",
    kind: PERIOD,
};

const FLUSH_MS: Setting = Setting {
    name: "flush-ms",
    label: "Flush every, ms",
    help: "Longer means fewer writes, and more to lose in a crash.",
    default: "1000",
    kind: PERIOD,
};

const READS: Setting = Setting {
    name: "reads",
    label: "Reads a second",
    help: "Splitting pays when writes far outnumber the reads that miss the cache.",
    default: "50",
    kind: Kind::Whole { min: 1, max: 1_000_000, stops: &[1, 10, 50, 200, 1000, 20_000, 1_000_000] },
};

pub static LAB: Lab = Lab {
    id: "counter",
    title: "Count a viral post",
    question: "Every like updates the same row. How can the count keep up?",
    featured: true,
    controls: &[SALTS, SHARDS, LIKES, KEYS, CACHE, BUFFER, CRASH],
    rare: &[READS, CACHE_MS, FLUSH_MS],
    uses: |run, setting| match setting.name {
        "crash" | "flush-ms" => run.is_on(&BUFFER),
        "cache-ms" => run.is_on(&CACHE),
        _ => true,
    },
    simulate: |run, pace| Box::pin(async { Ok(findings::of(Record::play(run, pace).await)) }),
};

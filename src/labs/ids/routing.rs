//! Three ways from an id to its bucket.

use super::{Generator, Id, Record, SEQUENCE, TIME, WORKER};
use crate::labs::{Chance, Findings, Readout, Router, SEED};
use crate::placement::buckets::{BUCKET_COUNT, BUCKETS};
use crate::run::words::{count, counted};
use crate::run::{Figure, Kind, Pace, Run, Setting};
use crate::sentence;
use crate::workload::Keys;
use std::ops::Range;

pub(super) const ROUTE_BY: Setting = Setting {
    name: "route-by",
    label: "Pick the bucket by",
    help: "The id mod 1,024, its hash mod 1,024, or its middle field, with the row's bucket written there.",
    default: "mod",
    kind: Kind::Choice(|| vec![("mod", "Remainder"), ("hash", "Hash"), ("field", "Field")]),
};

pub(super) const PER_SECOND: Setting = Setting {
    name: "per-second",
    label: "Ids a second",
    help: "The sequence only climbs when several ids share a millisecond.",
    default: "100",
    kind: Kind::Whole { min: 1, max: 1_000_000, stops: &[10, 100, 1000, 10_000, 100_000, 1_000_000] },
};

pub(super) const ROUTED: Setting = Setting {
    name: "routed",
    label: "Ids routed",
    help: "More ids make the buckets' shares steadier.",
    default: "20000",
    kind: Kind::Whole { min: 1000, max: 1_000_000, stops: &[1000, 20_000, 200_000] },
};

pub const SHARDS: usize = 4;
const USUAL_BUCKETS: u64 = 1024;

pub struct Routed {
    /// The bits of an id that decide its bucket, counted from the lowest.
    pub bits: Range<u32>,
    /// The rule applied to the id on show, as in `id mod 1,024`, and the bucket that it gives.
    pub rule: String,
    pub own_bucket: usize,
    /// The shard of each bucket.
    pub homes: Vec<usize>,
    /// The bucket of each id, in the order they were made.
    pub buckets: Vec<u16>,
}

/// How many of some ids lie in each bucket, and on each shard.
pub fn tallies(buckets: &[u16], homes: &[usize]) -> (Vec<usize>, [usize; SHARDS]) {
    let (mut by_bucket, mut by_shard) = (vec![0; homes.len()], [0; SHARDS]);
    for &bucket in buckets {
        by_bucket[usize::from(bucket)] += 1;
        by_shard[homes[usize::from(bucket)]] += 1;
    }
    (by_bucket, by_shard)
}

/// The first of the highest counts, and where it is.
pub fn fullest(tally: &[usize]) -> (usize, usize) {
    tally.iter().copied().enumerate().rev().max_by_key(|entry| entry.1).unwrap_or_default()
}

async fn route(run: &Run, id: Id, pace: &Pace) -> Routed {
    let (layout, start, way) = (id.layout, id.parts(), run.text(&ROUTE_BY));
    let (bucket_count, bits, rule) = match way {
        "mod" => (USUAL_BUCKETS, 0..USUAL_BUCKETS.ilog2(), "id mod 1,024".into()),
        "hash" => (USUAL_BUCKETS, 0..u64::BITS, "hash mod 1,024".into()),
        _ => (
            layout.room(WORKER),
            layout.shift(WORKER)..layout.shift(TIME),
            format!("the {} field", layout.name(WORKER)),
        ),
    };
    let mut table = run.clone();
    table.set(&BUCKET_COUNT, &bucket_count.to_string()).expect("a field has at most 16 bits");
    let router = Router::new(&BUCKETS, SHARDS, Keys::default(), &table, pace).await;
    let hashed = |number: u64| router.slot(itoa::Buffer::new().format(number), None);
    let bucket_of = |id: u64| match way {
        "mod" => router.slot("", Some(id)),
        "hash" => hashed(id),
        _ => layout.decode(id)[WORKER] as usize,
    };

    let mut generators: Vec<_> =
        (0..layout.room(WORKER)).map(|worker| Generator::new(layout, worker)).collect();
    let (mut chance, gap_nanos) = (Chance::new(run.whole(&SEED)), 1e9 / run.number(&PER_SECOND));
    let (mut nanos, mut clock, mut buckets) = (0, start[TIME], Vec::new());
    pace.chunks("Routing ids", run.whole(&ROUTED) as usize, |rows| {
        for user in rows {
            // An id that is to route itself is made in the bucket that its row's user hashes to.
            let worker = if way == "field" { hashed(user as u64) } else { start[WORKER] as usize };
            nanos += chance.wait(gap_nanos) as u64;
            clock = clock.max(start[TIME] + nanos / 1_000_000);
            clock += u64::from(!generators[worker].is_safe(clock));
            buckets.push(bucket_of(generators[worker].make(clock)) as u16);
        }
    })
    .await;
    let homes = (0..bucket_count as usize).map(|bucket| router.shard(bucket)).collect();
    Routed { bits, rule, own_bucket: bucket_of(id.value), homes, buckets }
}

pub(super) async fn findings(run: &Run, id: Id, pace: &Pace) -> Findings {
    let routed = route(run, id, pace).await;
    let (by_bucket, by_shard) = tallies(&routed.buckets, &routed.homes);
    let total = routed.buckets.len();
    let most = |name, tally: &[usize]| Figure::share(name, fullest(tally).1 as f64 / total as f64);
    let (bucket, shard) = (most("fullest-bucket", &by_bucket), most("busiest-share", &by_shard));
    let mut beside = sentence!["one of ", count(by_bucket.len())];
    let (title, detail) = match run.text(&ROUTE_BY) {
        "mod" => {
            // A shorter sequence shares the remainder's bits with the worker, and can run out.
            if id.layout.room(SEQUENCE) >= USUAL_BUCKETS {
                let rate = run.number(&PER_SECOND) / 1000.0;
                let firsts = Figure::share("fullest-formula", (1.0 - libm::exp(-rate)) / rate);
                beside = sentence!["at r ids a ms, (1 − e⁻ʳ) ÷ r = ", firsts];
            }
            let place = format!(" of ids land in bucket {} of 1,024.", count(fullest(&by_bucket).0));
            (
                sentence!["Unhashed, ", bucket.clone(), place],
                "The remainder sees only the lowest 10 bits. The sequence lives there, and it is 0 for the first id of every millisecond.",
            )
        }
        "hash" => (
            sentence!["Hashed, the fullest bucket gets ", bucket.clone(), " of ids."],
            "A hash stirs in all 64 bits, at any rate. The price: one user's rows are scattered over the shards.",
        ),
        _ => (
            sentence!["Each id names its bucket, and the fullest gets ", bucket.clone(), "."],
            "A row's id is made in its user's bucket, so the id alone finds the row. The price: the row can never change bucket.",
        ),
    };
    Findings {
        readouts: vec![
            Readout::new("Fullest bucket", bucket, beside),
            Readout::new("Busiest shard", shard, sentence![format!("even would be {}%", 100 / SHARDS)]),
        ],
        small_print: format!(
            "{}, asked for at random moments. Buckets are dealt to {SHARDS} shards in turn.",
            counted(total, "id")
        ),
        ..Findings::new(title, sentence![detail], Record::Route(id, routed))
    }
}

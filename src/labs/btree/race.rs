//! One kind of key, inserted into a tree behind a cache and then sent to shards.

use super::{CACHE, Cache, KEYS, KeyKind, KeySource, PACK, RATE, SHARD_BY, Tree};
use crate::labs::{Router, SEED};
use crate::placement::strategy;
use crate::run::{Pace, Run};
use crate::workload::Keys;

const MOMENTS: usize = 200;
pub const SHARDS: usize = 4;
/// Ranges are cut from about this many of the stored keys.
const SAMPLE: usize = 400;
pub const NEW_ROWS: usize = 500;
pub const MODEL_CAPACITY: usize = 10;
const MODEL_KEYS: usize = 48;
/// The small tree's keys are a millisecond apart, since ten sharing one would span a whole leaf.
const MODEL_RATE: u64 = 1;

#[derive(Clone, Copy)]
pub struct Leaf {
    pub keys: u16,
    pub is_cached: bool,
}

/// The tree and its costs after some inserts.
pub struct Moment {
    pub keys: usize,
    pub leaves: Vec<Leaf>,
    pub misses: usize,
    pub writes: usize,
}

impl Moment {
    pub fn hit_share(&self) -> f64 {
        1.0 - self.misses as f64 / self.keys as f64
    }
}

pub struct Racer {
    pub kind: KeyKind,
    /// Close together at first, while single leaves can be followed. The last is the finish.
    pub moments: Vec<Moment>,
    /// The shard of each row that follows the finish.
    pub new_rows: Vec<usize>,
}

impl Racer {
    pub(super) async fn run(kind: KeyKind, run: &Run, pace: &Pace) -> Self {
        let total = run.whole(&KEYS) as usize;
        let mut source = KeySource::new(kind, run.whole(&RATE), run.whole(&SEED));
        let mut tree = Tree::new(kind.keys_per_page(), run.is_on(&PACK));
        let mut cache = Cache::new(run.whole(&CACHE) as usize);
        // The first leaf is born in memory, like every other.
        cache.change(0);
        let (mut moments, mut sample, mut keys, mut misses) = (Vec::new(), Keys::default(), 0, 0);
        for moment in 1..=MOMENTS as u64 {
            let until = (total as u64 * moment.pow(2)).div_ceil((MOMENTS as u64).pow(2)) as usize;
            while keys < until {
                let key = source.make();
                let touched = tree.insert(key);
                misses += usize::from(!cache.change(touched.leaf));
                if let Some(page) = touched.split_off {
                    cache.change(page);
                }
                if keys.is_multiple_of(total / SAMPLE) {
                    sample.push(itoa::Buffer::new().format(key));
                }
                keys += 1;
                if keys.is_multiple_of(4096) {
                    pace.pause("Inserting keys", kind as usize * total + keys, KeyKind::ALL.len() * total)
                        .await;
                }
            }
            let leaves = tree
                .leaves()
                .map(|(page, keys)| Leaf { keys: keys.len() as u16, is_cached: cache.holds(page) });
            moments.push(Moment { keys, leaves: leaves.collect(), misses, writes: cache.writes });
        }
        let strategy = strategy(run.text(&SHARD_BY)).expect("the choices are strategies");
        let router = Router::new(strategy, SHARDS, sample, run, pace).await;
        let route = |_| router.shard(router.slot(itoa::Buffer::new().format(source.make()), None));
        Self { kind, moments, new_rows: (0..NEW_ROWS).map(route).collect() }
    }

    pub fn finish(&self) -> &Moment {
        &self.moments[MOMENTS - 1]
    }

    pub fn fill(&self, moment: &Moment) -> f64 {
        moment.keys as f64 / (moment.leaves.len() * self.kind.keys_per_page()) as f64
    }

    /// Each shard's share of the new rows, counting only the first `rows`.
    pub fn shares(&self, rows: usize) -> [f64; SHARDS] {
        let mut counts = [0u32; SHARDS];
        self.new_rows[..rows].iter().for_each(|&shard| counts[shard] += 1);
        counts.map(|count| f64::from(count) / NEW_ROWS as f64)
    }
}

/// One insert into a tree that is small enough to watch key by key.
pub struct Insert {
    /// The leaf that it reached, counted from the left.
    pub leaf: usize,
    /// How many keys each leaf holds afterwards.
    pub sizes: Vec<usize>,
}

pub(super) fn close_up(kind: KeyKind, run: &Run) -> Vec<Insert> {
    let mut source = KeySource::new(kind, MODEL_RATE, run.whole(&SEED));
    let mut tree = Tree::new(MODEL_CAPACITY, run.is_on(&PACK));
    let insert = |_| {
        let page = tree.insert(source.make()).leaf;
        let leaf = tree.leaves().take_while(|leaf| leaf.0 != page).count();
        Insert { leaf, sizes: tree.leaves().map(|(_, keys)| keys.len()).collect() }
    };
    (0..MODEL_KEYS).map(insert).collect()
}

//! The same new rows, numbered by each shard's own counter and by each shard's generator.

use super::{Generator, Id, Record};
use crate::labs::{Chance, Findings, Readout, SEED};
use crate::run::words::counted;
use crate::run::{Figure, Kind, Run, Setting};
use crate::sentence;
use indexmap::IndexSet;

pub(super) const SHARDS: Setting = Setting {
    name: "shards",
    label: "Shards",
    help: "How many shards take new rows. Each is also a worker, numbered from 0.",
    default: "3",
    kind: Kind::Whole { min: 1, max: 6, stops: &[1, 2, 3, 4, 5, 6] },
};

pub const ROWS_EACH: usize = 4;
const ROWS_A_MILLISECOND: usize = 5;

pub struct Row {
    pub shard: usize,
    /// How many rows its shard had before it.
    pub place: usize,
    /// By counter and by generator: its id, and whether an earlier row has the same.
    pub ids: [(u64, bool); 2],
}

pub struct Rows {
    pub shards: usize,
    pub rows: Vec<Row>,
}

pub(super) fn findings(run: &Run, id: Id) -> Findings {
    let shards = run.whole(&SHARDS) as usize;
    let mut chance = Chance::new(run.whole(&SEED));
    let mut to_come: Vec<usize> = (0..shards * ROWS_EACH).map(|row| row % shards).collect();
    let mut makers: Vec<_> = (0..shards as u64).map(|shard| (0, Generator::new(id.layout, shard))).collect();
    let (mut rows, mut seen) = (Vec::new(), [IndexSet::new(), IndexSet::new()]);
    while !to_come.is_empty() {
        let shard = to_come.swap_remove(chance.below(to_come.len()));
        let (counter, generator) = &mut makers[shard];
        *counter += 1;
        let made = [*counter, generator.make((rows.len() / ROWS_A_MILLISECOND) as u64)];
        let ids = [0, 1].map(|way| (made[way], !seen[way].insert(made[way])));
        rows.push(Row { shard, place: *counter as usize - 1, ids });
    }
    let by_counter = Figure::count("counter-repeats", rows.len() - seen[0].len());
    let by_generator = Figure::count("repeats", rows.len() - seen[1].len());
    let title = sentence![
        "Auto-increment repeats ",
        by_counter.clone(),
        format!(" of {}. Snowflake repeats ", counted(rows.len(), "id")),
        by_generator.clone(),
        "."
    ];
    let detail = sentence![
        "Each shard writes its own number into its ids, and need ask nobody. The price: those numbers must be handed out, and ids sort only roughly by time."
    ];
    Findings {
        readouts: vec![
            Readout::new("Repeats by counter", by_counter, sentence!["every shard starts at 1"]),
            Readout::new("Repeats by Snowflake", by_generator, sentence!["no two shards share a number"]),
        ],
        small_print: format!(
            "Rows arrive {ROWS_A_MILLISECOND} to a millisecond, in random order, starting at the epoch."
        ),
        ..Findings::new(title, detail, Record::Compare(id, Rows { shards, rows }))
    }
}

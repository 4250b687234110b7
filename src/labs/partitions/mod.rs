//! One table, monthly partitions and shards, racing at the same job.

mod findings;
mod record;

pub use record::{Job, Layout, Part, Record};

use super::Lab;
use crate::run::{Kind, Setting};

const JOB: Setting = Setting {
    name: "job",
    label: "Job",
    help: "Remove the oldest month, read one day, find a user's rows with no date given, or insert new rows.",
    default: "expire",
    kind: Kind::Choice(|| {
        vec![("expire", "Expire"), ("day", "A day"), ("user", "A user"), ("insert", "Insert")]
    }),
};

const DATE_INDEX: Setting = Setting {
    name: "date-index",
    label: "Index the date",
    help: "Without this index the race is rigged: only the partitions can skip any rows.",
    default: "1",
    kind: Kind::Switch,
};

const MONTHS: Setting = Setting {
    name: "months",
    label: "Months kept",
    help: "Each month is one partition.",
    default: "12",
    kind: Kind::Whole { min: 2, max: 36, stops: &[2, 3, 6, 12, 24, 36] },
};

const ROWS: Setting = Setting {
    name: "rows",
    label: "Rows",
    help: "In the whole table, spread evenly over the months.",
    default: "100000000",
    kind: Kind::Whole {
        min: 1_000_000,
        max: 10_000_000_000,
        stops: &[1_200_000, 10_000_000, 100_000_000, 1_000_000_000, 10_000_000_000],
    },
};

const MEMORY: Setting = Setting {
    name: "memory-mb",
    label: "Index memory, MB",
    help: "How much of the user index each machine can keep in memory.",
    default: "512",
    kind: Kind::Whole { min: 1, max: 1_000_000, stops: &[64, 128, 256, 512, 1024, 2048, 8192, 65_536] },
};

const SHARDS: Setting = Setting {
    name: "shards",
    label: "Shards",
    help: "Machines in the sharded layout. Rows are placed by a hash of their user.",
    default: "4",
    kind: Kind::Whole { min: 2, max: 8, stops: &[2, 3, 4, 6, 8] },
};

pub static LAB: Lab = Lab {
    id: "partitions",
    title: "Partition by month",
    question: "Split a big table by month, inside one database. Which jobs get cheaper?",
    featured: false,
    controls: &[JOB, DATE_INDEX, MEMORY, ROWS, MONTHS],
    rare: &[SHARDS],
    uses: |run, setting| match setting.name {
        "date-index" => run.text(&JOB) == "day",
        "memory-mb" => run.text(&JOB) == "insert",
        _ => true,
    },
    simulate: |run, pace| Box::pin(async { Ok(findings::of(Record::race(run, pace).await)) }),
};

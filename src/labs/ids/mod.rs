//! Ids that many machines can make at once: compared with counters, built, broken and routed.

pub mod build;
pub mod compare;
pub mod faults;
pub mod routing;
mod snowflake;

pub use snowflake::{Generator, Layout, SEQUENCE, TIME, WORKER};

use super::{Findings, Lab, Readout};
use crate::run::{Figure, Kind, Pace, Run, Setting, Unit};
use crate::sentence;

const TASK: Setting = Setting {
    name: "task",
    label: "What to try",
    help: "Compare ids with counters, build one from its parts, make ids repeat, or send them to shards.",
    default: "compare",
    kind: Kind::Choice(|| {
        vec![("compare", "Compare"), ("build", "Build"), ("break", "Break"), ("route", "Route")]
    }),
};

const ID: Setting = Setting {
    name: "id",
    label: "An id to decode",
    help: "Any id that fits a signed 64-bit column. Try pasting a real one.",
    default: "1677721600516050951",
    kind: Kind::Whole { min: 0, max: i64::MAX as u64, stops: &[] },
};

const LAYOUT: Setting = Setting {
    name: "layout",
    label: "Bit layout",
    help: "Snowflake has 41 bits of time, 10 of worker and 12 of sequence. Instagram's has 41, 13 and 10.",
    default: "snowflake",
    kind: Kind::Choice(|| vec![("snowflake", "Snowflake"), ("instagram", "Instagram"), ("custom", "Custom")]),
};

// Their least values leave time at most 53 bits, which a figure holds exactly.
const WORKER_BITS: Setting = Setting {
    name: "worker-bits",
    label: "Worker bits",
    help: "Each bit doubles the workers, and halves the years that ids last.",
    default: "10",
    kind: Kind::Whole { min: 6, max: 16, stops: &[6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16] },
};

const SEQUENCE_BITS: Setting = Setting {
    name: "sequence-bits",
    label: "Sequence bits",
    help: "Each bit doubles a worker's ids a millisecond, and halves the years that ids last.",
    default: "12",
    kind: Kind::Whole { min: 4, max: 16, stops: &[4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16] },
};

pub static LAB: Lab = Lab {
    id: "ids",
    title: "Make unique ids",
    question: "How can shards number their rows without clashing?",
    featured: false,
    controls: &[
        TASK,
        compare::SHARDS,
        build::PARTS[TIME],
        build::PARTS[WORKER],
        build::PARTS[SEQUENCE],
        faults::FAULT,
        faults::STEP_BACK,
        faults::BURST,
        routing::ROUTE_BY,
        routing::PER_SECOND,
        ID,
        LAYOUT,
        WORKER_BITS,
        SEQUENCE_BITS,
    ],
    rare: &[faults::RATE, routing::ROUTED],
    uses,
    simulate: |run, pace| Box::pin(async { Ok(simulate(run, pace).await) }),
};

fn uses(run: &Run, setting: &Setting) -> bool {
    let task = run.text(&TASK);
    match setting.name {
        "shards" => task == "compare",
        "millis" | "worker" | "sequence" => task == "build",
        "id" => task != "build",
        "fault" | "rate" => task == "break",
        "step-back" | "burst" => task == "break" && run.text(&faults::FAULT) == setting.name,
        "route-by" | "per-second" | "routed" => task == "route",
        "worker-bits" | "sequence-bits" => run.text(&LAYOUT) == "custom",
        _ => true,
    }
}

/// The id on show, and how to read it.
#[derive(Clone, Copy)]
pub struct Id {
    pub layout: Layout,
    pub value: u64,
}

impl Id {
    pub fn parts(self) -> [u64; 3] {
        self.layout.decode(self.value)
    }

    fn readout(self) -> Readout {
        let [millis, worker, sequence] = self.parts().map(|part| part as f64);
        let figure = |name, value| Figure::new(name, value, Unit::Count);
        Readout::new(
            if self.layout == Layout::INSTAGRAM { "Your id's shard" } else { "Your id's worker" },
            figure("id-worker", worker),
            sentence![figure("id-millis", millis), " ms, sequence ", figure("id-sequence", sequence)],
        )
    }
}

pub enum Record {
    Compare(Id, compare::Rows),
    Build(Id),
    Break(faults::Trial),
    Route(Id, routing::Routed),
}

fn layout(run: &Run) -> Layout {
    match run.text(&LAYOUT) {
        "snowflake" => Layout::SNOWFLAKE,
        "instagram" => Layout::INSTAGRAM,
        _ => {
            let (worker, sequence) = (run.whole(&WORKER_BITS) as u32, run.whole(&SEQUENCE_BITS) as u32);
            Layout([63 - worker - sequence, worker, sequence])
        }
    }
}

async fn simulate(run: &Run, pace: &Pace) -> Findings {
    let mut id = Id { layout: layout(run), value: run.whole(&ID) };
    let mut findings = match run.text(&TASK) {
        "compare" => compare::findings(run, id),
        "build" => {
            let parts = build::PARTS.map(|part| run.whole(&part));
            id.value = id.layout.build(parts);
            build::findings(parts, id)
        }
        "break" => faults::findings(run, id, pace).await,
        _ => routing::findings(run, id, pace).await,
    };
    findings.readouts.push(id.readout());
    findings
}

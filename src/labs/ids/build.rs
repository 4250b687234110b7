//! One id from its three parts, and what its layout has room for.

use super::{Id, Record, SEQUENCE, TIME, WORKER};
use crate::labs::{Findings, Readout};
use crate::run::words::rounded;
use crate::run::{Figure, Kind, Setting, Unit};
use crate::sentence;

const MILLIS_A_YEAR: f64 = 365.25 * 86_400_000.0;

pub(super) const PARTS: [Setting; 3] = [
    Setting {
        name: "millis",
        label: "Milliseconds since the epoch",
        help: "The epoch is any starting date that all workers agree on.",
        default: "400000000123",
        kind: Kind::Whole { min: 0, max: 1 << 53, stops: &[] },
    },
    Setting {
        name: "worker",
        label: "Worker number",
        help: "No two workers may hold the same number at once.",
        default: "37",
        kind: Kind::Whole { min: 0, max: 65_536, stops: &[0, 1, 2, 3, 37, 255, 512, 1023, 1024] },
    },
    Setting {
        name: "sequence",
        label: "Sequence number",
        help: "How many ids this worker has already made in this millisecond.",
        default: "7",
        kind: Kind::Whole { min: 0, max: 65_536, stops: &[0, 1, 2, 3, 7, 255, 2048, 4095, 4096] },
    },
];

pub(super) fn findings(parts: [u64; 3], id: Id) -> Findings {
    let (layout, kept) = (id.layout, id.parts());
    let (title, detail) = match (0..3).find(|&field| kept[field] != parts[field]) {
        None => (
            sentence!["Three numbers join into one id: ", id.value.to_string(), "."],
            sentence![
                "Time leads, so ids sort roughly by age. The price: 64 bits are all there are, so room for one field is taken from another."
            ],
        ),
        Some(field) => (
            sentence![format!("The {} does not fit its {} bits.", layout.name(field), layout.0[field])],
            sentence![format!(
                "{} wraps round to {}, so this id may already belong to another row.",
                rounded(parts[field] as f64),
                rounded(kept[field] as f64)
            )],
        ),
    };
    let readout = |label, name, field: usize, per: f64, unit| {
        let figure = Figure::new(name, layout.room(field) as f64 / per, unit);
        Readout::new(label, figure, sentence![format!("from {} bits", layout.0[field])])
    };
    let owners = if layout.name(WORKER) == "shard" { "Shards" } else { "Workers" };
    Findings {
        readouts: vec![
            readout("Years", "years", TIME, MILLIS_A_YEAR, Unit::Mean),
            readout(owners, "workers", WORKER, 1.0, Unit::Count),
            readout("Ids a ms each", "ids-per-ms", SEQUENCE, 1.0, Unit::Count),
        ],
        small_print: "Snowflake leaves the top bit at 0, so that ids stay positive in a signed column. Instagram's layout uses it.".into(),
        seconds: 5.0,
        ..Findings::new(title, detail, Record::Build(id))
    }
}

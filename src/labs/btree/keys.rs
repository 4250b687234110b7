//! The four kinds of primary key, made as their standards describe.

use crate::labs::Chance;
use crate::labs::ids::{Generator, Layout};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyKind {
    Serial,
    Uuid4,
    Uuid7,
    Snowflake,
}

const WORKERS: usize = 4;
/// Any moment would do. This one is in November 2023, in Unix time.
const START_MILLIS: u64 = 1_700_000_000_000;

impl KeyKind {
    pub const ALL: [Self; 4] = [Self::Serial, Self::Uuid4, Self::Uuid7, Self::Snowflake];

    /// Its name in links.
    pub fn id(self) -> &'static str {
        ["serial", "uuid4", "uuid7", "snowflake"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Serial", "UUIDv4", "UUIDv7", "Snowflake"][self as usize]
    }

    /// How many fit an index page of PostgreSQL's: 8,152 usable bytes, and 12 beside each key.
    pub fn keys_per_page(self) -> usize {
        8152 / (12 + if matches!(self, Self::Uuid4 | Self::Uuid7) { 16 } else { 8 })
    }
}

pub struct KeySource {
    kind: KeyKind,
    per_millisecond: u64,
    made: u64,
    chance: Chance,
    workers: [Generator; WORKERS],
}

impl KeySource {
    /// `per_millisecond` must be within one Snowflake worker's 4,096.
    pub fn new(kind: KeyKind, per_millisecond: u64, seed: u64) -> Self {
        let workers = std::array::from_fn(|worker| Generator::new(Layout::SNOWFLAKE, worker as u64));
        Self { kind, per_millisecond, made: 0, chance: Chance::new(seed), workers }
    }

    pub fn make(&mut self) -> u128 {
        let clock = START_MILLIS + self.made / self.per_millisecond;
        self.made += 1;
        let top = match self.kind {
            KeyKind::Serial => return self.made.into(),
            KeyKind::Snowflake => return self.workers[self.chance.below(WORKERS)].make(clock).into(),
            KeyKind::Uuid4 => (self.chance.bits() & !0xf000) | 0x4000,
            KeyKind::Uuid7 => (clock << 16) | 0x7000 | (self.chance.bits() & 0xfff),
        };
        // The lower half starts with the variant, 10 in binary.
        (u128::from(top) << 64) | u128::from((1 << 63) | (self.chance.bits() >> 2))
    }
}

//! Ids made of a time, a worker number and a sequence number.

/// How many bits each field has, from the highest: time, worker, sequence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout(pub [u32; 3]);

pub const TIME: usize = 0;
pub const WORKER: usize = 1;
pub const SEQUENCE: usize = 2;

impl Layout {
    pub const SNOWFLAKE: Self = Self([41, 10, 12]);
    /// It has no sign bit, and its middle field is a logical shard.
    pub const INSTAGRAM: Self = Self([41, 13, 10]);

    /// How many bits lie below a field.
    pub fn shift(self, field: usize) -> u32 {
        self.0[field + 1..].iter().sum()
    }

    /// How many different values a field can hold.
    pub fn room(self, field: usize) -> u64 {
        1 << self.0[field]
    }

    /// A part that is too big for its field wraps round.
    pub fn build(self, parts: [u64; 3]) -> u64 {
        (0..3).map(|field| (parts[field] & (self.room(field) - 1)) << self.shift(field)).sum()
    }

    pub fn decode(self, id: u64) -> [u64; 3] {
        [TIME, WORKER, SEQUENCE].map(|field| (id >> self.shift(field)) & (self.room(field) - 1))
    }

    pub fn name(self, field: usize) -> &'static str {
        ["time", if self == Self::INSTAGRAM { "shard" } else { "worker" }, "sequence"][field]
    }
}

/// One worker's source of ids. It remembers only its last id.
#[derive(Clone)]
pub struct Generator {
    layout: Layout,
    worker: u64,
    /// The millisecond and sequence of the last id.
    last: Option<(u64, u64)>,
}

impl Generator {
    pub fn new(layout: Layout, worker: u64) -> Self {
        Self { layout, worker, last: None }
    }

    fn sequence_at(&self, clock: u64) -> u64 {
        self.last.filter(|&(millis, _)| millis == clock).map_or(0, |(_, sequence)| sequence + 1)
    }

    /// The two guards: the clock is not behind the last id, and the sequence has not run out.
    pub fn is_safe(&self, clock: u64) -> bool {
        self.last.is_none_or(|(millis, _)| clock >= millis)
            && self.sequence_at(clock) < self.layout.room(SEQUENCE)
    }

    /// Makes an id, whether or not that is safe.
    pub fn make(&mut self, clock: u64) -> u64 {
        let sequence = self.sequence_at(clock);
        self.last = Some((clock, sequence));
        self.layout.build([clock, self.worker, sequence])
    }
}

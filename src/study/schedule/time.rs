//! Moments, study days and waits.

use std::fmt;

use crate::run::words::counted;

pub const SECOND: i64 = 1000;
pub const MINUTE: i64 = 60 * SECOND;
pub const DAY: i64 = 24 * 60 * MINUTE;

const DAY_TURNS_AT: i64 = 4 * 60 * MINUTE;
/// The range of a JavaScript date, within which no sum here overflows.
const MAX_MILLIS: i64 = 100_000_000 * DAY;

/// A reading of the caller's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    millis: i64,
    offset: i16,
}

impl Moment {
    /// UTC milliseconds since 1970, and how many minutes the wall clock is then ahead of UTC.
    pub fn new(millis: i64, offset: i16) -> Self {
        Self { millis: millis.clamp(-MAX_MILLIS, MAX_MILLIS), offset }
    }

    pub fn millis(self) -> i64 {
        self.millis
    }

    pub fn offset(self) -> i16 {
        self.offset
    }

    /// The study day's number. It turns at 04:00 on the wall clock.
    pub fn day(self) -> i64 {
        self.study_millis().div_euclid(DAY)
    }

    pub(super) fn study_millis(self) -> i64 {
        self.millis + i64::from(self.offset) * MINUTE - DAY_TURNS_AT
    }
}

/// A wait, shown as `10 min`, `3 days`, `1.5 months` or `2 years`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Interval {
    Seconds(u32),
    /// Study days, so the wait ends at 04:00.
    Days(u32),
}

impl fmt::Display for Interval {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (days_each, unit, days) = match *self {
            Self::Seconds(seconds) => return write!(out, "{} min", seconds.div_ceil(60)),
            Self::Days(days @ ..31) => (1.0, "day", days),
            Self::Days(days @ ..364) => (365.25 / 12.0, "month", days),
            Self::Days(days) => (365.25, "year", days),
        };
        match (f64::from(days) / days_each * 10.0).round() as usize {
            tenths if tenths.is_multiple_of(10) => out.write_str(&counted(tenths / 10, unit)),
            tenths => write!(out, "{}.{} {unit}s", tenths / 10, tenths % 10),
        }
    }
}

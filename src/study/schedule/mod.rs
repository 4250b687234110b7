//! When a card comes back: short steps while it is being learnt, then FSRS-6.

mod time;

pub use time::{Interval, Moment};

use std::sync::LazyLock;

use fsrs::{DEFAULT_PARAMETERS, FSRS, MemoryState};
use serde::{Deserialize, Serialize};

use time::{DAY, MINUTE, SECOND};

const RETENTION: f32 = 0.9;
const MAX_DAYS: f32 = 36_500.0;
const LEARNING_SECONDS: &[u32] = &[60, 600];
const RELEARNING_SECONDS: &[u32] = &[600];

static MODEL: LazyLock<FSRS> =
    LazyLock::new(|| FSRS::new(&DEFAULT_PARAMETERS).expect("the default parameters are valid"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Again,
    Hard,
    Good,
    Easy,
}

impl Grade {
    /// In the order of the buttons, and of the keys 1 to 4.
    pub const ALL: [Self; 4] = [Self::Again, Self::Hard, Self::Good, Self::Easy];

    pub fn name(self) -> &'static str {
        ["Again", "Hard", "Good", "Easy"][self as usize]
    }
}

/// How far a card has come. The numbers count steps from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Learning(usize),
    Review,
    Relearning(usize),
}

/// Where its last grade left a card. A new card has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    pub phase: Phase,
    pub memory: MemoryState,
    pub graded: Moment,
    pub interval: Interval,
}

/// What each of [`Grade::ALL`] would do. Both the buttons' labels and the schedule come from here.
pub fn outcomes(before: Option<&Schedule>, now: Moment) -> [Schedule; 4] {
    let elapsed = before.map_or(0, |before| (now.day() - before.graded.day()).max(0) as u32);
    let next = MODEL
        .next_states(before.map(|before| before.memory), RETENTION, elapsed)
        .expect("FSRS keeps its own states finite");
    let states = [next.again, next.hard, next.good, next.easy];
    Grade::ALL.map(|grade| {
        let state = &states[grade as usize];
        let (phase, interval) = match step(before.map_or(Phase::Learning(0), |before| before.phase), grade) {
            Some((phase, seconds)) => (phase, Interval::Seconds(seconds)),
            None => (Phase::Review, Interval::Days(state.interval.round().clamp(1.0, MAX_DAYS) as u32)),
        };
        Schedule { phase, memory: state.memory, graded: now, interval }
    })
}

/// The step that `grade` leads to and its wait in seconds, or nothing if FSRS sets the interval.
fn step(phase: Phase, grade: Grade) -> Option<(Phase, u32)> {
    let (at, steps, phase_at): (_, _, fn(usize) -> Phase) = match phase {
        Phase::Learning(at) => (at, LEARNING_SECONDS, Phase::Learning),
        Phase::Relearning(at) => (at, RELEARNING_SECONDS, Phase::Relearning),
        Phase::Review => {
            return (grade == Grade::Again).then_some((Phase::Relearning(0), RELEARNING_SECONDS[0]));
        }
    };
    match grade {
        Grade::Again => Some((phase_at(0), steps[0])),
        Grade::Hard if at == 0 => Some((phase, (steps[0] + steps.get(1).unwrap_or(&(2 * steps[0]))) / 2)),
        Grade::Hard => Some((phase, steps[at])),
        Grade::Good => steps.get(at + 1).map(|&seconds| (phase_at(at + 1), seconds)),
        Grade::Easy => None,
    }
}

impl Schedule {
    /// Milliseconds until the card is due: 0 or less once it is.
    pub fn due_in(&self, now: Moment) -> i64 {
        // A grade from a clock that ran far ahead must not hide its card for years.
        if self.graded.millis() > now.millis() + DAY {
            return 0;
        }
        match self.interval {
            Interval::Seconds(seconds) => self.graded.millis() + i64::from(seconds) * SECOND - now.millis(),
            Interval::Days(days) => (self.graded.day() + i64::from(days)) * DAY - now.study_millis(),
        }
    }

    /// How long is left, or nothing if the card is due.
    pub fn wait(&self, now: Moment) -> Option<Interval> {
        let left = u64::try_from(self.due_in(now)).ok().filter(|&left| left > 0)?;
        Some(match self.interval {
            Interval::Seconds(_) => Interval::Seconds(60 * left.div_ceil(MINUTE as u64) as u32),
            Interval::Days(_) => Interval::Days(left.div_ceil(DAY as u64) as u32),
        })
    }
}

//! Position by the key's own order.

use super::{Columns, Positions};
use crate::placement::TraceStep;
use crate::run::Pace;
use crate::run::words::counted;
use crate::workload::{Keys, natural_order, sorted};
use std::rc::Rc;

/// The key of rank r has position 2r + 1, which leaves the even positions for keys outside the set.
pub struct Ranks {
    keys: Rc<Keys>,
    sorted: Vec<u32>,
    column: Vec<u64>,
}

impl Ranks {
    pub(super) async fn new(Columns { keys, .. }: &Columns, pace: &Pace) -> Self {
        let sorted = sorted(keys, pace).await;
        let mut column = pace.filled("Ranking keys", keys.len(), 0).await;
        pace.chunks("Ranking keys", keys.len(), |chunk| {
            chunk.for_each(|rank| column[sorted[rank] as usize] = 2 * rank as u64 + 1);
        })
        .await;
        Self { keys: keys.clone(), sorted, column }
    }

    /// How many keys of the set sort before a position.
    pub fn rank(position: u64) -> usize {
        (position / 2) as usize
    }

    pub fn total(&self) -> usize {
        self.sorted.len()
    }

    pub fn key(&self, index: usize) -> &str {
        self.keys.get(index)
    }

    pub fn key_at(&self, rank: usize) -> &str {
        self.key(self.sorted[rank] as usize)
    }

    /// The indexes of those keys in a span of ranks that are among the first `stored`, in key order.
    pub fn stored_in(&self, ranks: std::ops::Range<usize>, stored: usize) -> impl Iterator<Item = usize> {
        self.sorted[ranks].iter().map(|&index| index as usize).filter(move |&index| index < stored)
    }

    /// The key that lies `along` the axis, from 0 to 1.
    pub fn key_along(&self, along: f64) -> Option<&str> {
        let rank = ((along * self.total() as f64).round() as usize).min(self.total().checked_sub(1)?);
        Some(self.key_at(rank))
    }
}

impl Positions for Ranks {
    fn column(&self) -> &[u64] {
        &self.column
    }

    fn of(&self, key: &str) -> u64 {
        match self.sorted.binary_search_by(|&index| natural_order(self.key(index as usize), key)) {
            Ok(rank) => 2 * rank as u64 + 1,
            Err(rank) => 2 * rank as u64,
        }
    }

    fn along(&self, position: u64) -> f64 {
        position as f64 / (2 * self.total()).max(1) as f64
    }

    fn written(&self, _key: &str, position: u64) -> String {
        Self::rank(position).to_string()
    }

    fn trace(&self, _key: &str, position: u64) -> Vec<TraceStep> {
        let place = match Self::rank(position) {
            0 => "first".into(),
            rank => format!("after {}", counted(rank, "key")),
        };
        vec![TraceStep::new("Order", format!("No hash is used. It sorts {place}."))]
    }
}

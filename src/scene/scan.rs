//! Reading many neighbouring keys at once, and which servers that touches.

use super::placed::Placed;
use crate::placement::ServerId;
use crate::placement::positions::{Positions, Ranks};
use crate::run::Pace;
use crate::run::job::CHUNK;
use crate::workload::{EVENTS_A_MINUTE, natural_order};

#[derive(Clone, Debug, PartialEq)]
pub struct Scan {
    pub keys: usize,
    /// How many of the keys each server holds, by id.
    pub held: Vec<usize>,
    /// The servers that must be asked.
    pub touched: Vec<ServerId>,
    /// Whether each stored key was read.
    pub read: Vec<bool>,
}

impl Scan {
    fn empty(placed: &Placed) -> Self {
        let (held, read) = (vec![0; placed.cluster().ids()], vec![false; placed.owners.len()]);
        Self { keys: 0, held, touched: Vec::new(), read }
    }

    fn count(&mut self, owner: ServerId) {
        self.keys += 1;
        self.held[owner as usize] += 1;
    }

    fn read_stored(&mut self, placed: &Placed, index: usize) {
        self.count(placed.owners[index]);
        self.read[index] = true;
    }

    fn finish(self, placed: &Placed) -> Self {
        let must_ask = |id: &ServerId| !placed.strategy().guides_scans || self.held[*id as usize] > 0;
        let touched = placed.cluster().working().map(|server| server.id).filter(must_ask).collect();
        Self { touched, ..self }
    }

    /// Up to `limit` keys in key order, from `first` on.
    pub(super) async fn from_key(placed: &Placed, first: &str, limit: usize, pace: &Pace) -> Self {
        let ranks = placed.dataset.columns.ranks(pace).await;
        let mut added: Vec<_> =
            placed.added().filter(|single| natural_order(first, &single.key).is_le()).collect();
        added.sort_by(|a, b| natural_order(&b.key, &a.key));
        let span = Ranks::rank(ranks.of(first))..ranks.total();
        let mut stored = ranks.stored_in(span, placed.owners.len()).peekable();
        let mut scan = Self::empty(placed);
        while scan.keys < limit {
            let is_next = |key: &str, index: usize| natural_order(key, ranks.key(index)).is_lt();
            match added.pop_if(|single| stored.peek().is_none_or(|&index| is_next(&single.key, index))) {
                Some(single) => scan.count(single.spot.owner),
                None => match stored.next() {
                    Some(index) => scan.read_stored(placed, index),
                    None => break,
                },
            }
            if scan.keys.is_multiple_of(CHUNK) {
                pace.pause("Scanning", scan.keys, limit).await;
            }
        }
        scan.finish(placed)
    }

    /// The newest keys: for events, those of the last minute.
    pub(super) fn recent(placed: &Placed) -> Self {
        let mut scan = Self::empty(placed);
        (0..placed.owners.len())
            .rev()
            .take(EVENTS_A_MINUTE)
            .for_each(|index| scan.read_stored(placed, index));
        scan.finish(placed)
    }

    /// A twentieth of the keys, starting three fifths of the way along.
    pub(super) async fn typical(placed: &Placed, pace: &Pace) -> Self {
        let ranks = placed.dataset.columns.ranks(pace).await;
        Self::from_key(placed, ranks.key_along(0.6).unwrap_or(""), placed.owners.len().div_ceil(20), pace)
            .await
    }
}

//! Position functions, each computed once for a set of keys and kept.

mod hashes;
mod rank_set;
mod ranks;
mod tenants;

pub use hashes::{Hashes, hash, turn};
pub(super) use rank_set::RankSet;
pub use ranks::Ranks;
pub use tenants::Tenants;

use super::TraceStep;
use crate::run::Pace;
use crate::workload::Keys;
use std::cell::OnceCell;
use std::rc::Rc;

pub trait Positions {
    /// The position of every key in the set.
    fn column(&self) -> &[u64];

    /// The position of any key, in the set or not.
    fn of(&self, key: &str) -> u64;

    /// How far along its axis a position lies, from 0 to 1.
    fn along(&self, position: u64) -> f64;

    /// The position as an export writes it.
    fn written(&self, key: &str, position: u64) -> String;

    fn trace(&self, key: &str, position: u64) -> TraceStep;
}

/// A set of keys, with whichever positions have been asked for so far.
pub struct Columns {
    pub keys: Rc<Keys>,
    /// How many of the keys exist before the first action.
    pub starting: usize,
    pub seed: u64,
    hashes: OnceCell<Rc<Hashes>>,
    ranks: OnceCell<Rc<Ranks>>,
    tenants: OnceCell<Rc<Tenants>>,
}

impl Columns {
    pub fn new(keys: Rc<Keys>, starting: usize, seed: u64) -> Self {
        Self {
            keys,
            starting,
            seed,
            hashes: OnceCell::new(),
            ranks: OnceCell::new(),
            tenants: OnceCell::new(),
        }
    }

    pub async fn hashes(&self, pace: &Pace) -> Rc<Hashes> {
        kept(&self.hashes, Hashes::new(self, pace)).await
    }

    pub async fn ranks(&self, pace: &Pace) -> Rc<Ranks> {
        kept(&self.ranks, Ranks::new(self, pace)).await
    }

    pub async fn tenants(&self, pace: &Pace) -> Rc<Tenants> {
        kept(&self.tenants, Tenants::new(self, pace)).await
    }
}

async fn kept<T>(cell: &OnceCell<Rc<T>>, compute: impl Future<Output = T>) -> Rc<T> {
    if let Some(value) = cell.get() {
        return value.clone();
    }
    let value = Rc::new(compute.await);
    cell.get_or_init(|| value).clone()
}

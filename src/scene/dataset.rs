//! The keys of a scene with their traffic, which outlive any one strategy or action.

use crate::placement::positions::{Columns, Positions, hash};
use crate::run::Pace;
use crate::workload::Keys;
use indexmap::IndexMap;
use std::cell::RefCell;
use std::rc::Rc;

pub struct Dataset {
    pub columns: Rc<Columns>,
    pub skew: f64,
    /// Each key's requests times its Zipf weight. Empty without skew.
    skewed: Vec<f64>,
    /// The answers that [`Dataset::find`] has given so far.
    found: RefCell<IndexMap<Rc<str>, Option<usize>>>,
}

impl Dataset {
    pub async fn new(columns: Rc<Columns>, skew: f64, pace: &Pace) -> Self {
        let keys = &columns.keys;
        let total = if skew > 0.0 { keys.len() } else { 0 };
        let mut skewed = Vec::with_capacity(total);
        pace.chunks("Skewing traffic", total, |chunk| {
            skewed.extend(chunk.map(|index| keys.requests(index) * libm::pow(index as f64 + 1.0, -skew)));
        })
        .await;
        Self { columns, skew, skewed, found: RefCell::default() }
    }

    pub fn keys(&self) -> &Keys {
        &self.columns.keys
    }

    /// How busy a key is, compared with the others.
    #[inline]
    pub fn weight(&self, index: usize) -> f64 {
        self.skewed.get(index).copied().unwrap_or_else(|| self.keys().requests(index))
    }

    pub fn is_uniform(&self) -> bool {
        self.skewed.is_empty() && self.keys().is_uniform()
    }

    /// The index of each named key, found in one pass however many there are.
    pub async fn find(&self, names: &[Rc<str>], pace: &Pace) -> Vec<Option<usize>> {
        let unknown = names.iter().filter(|name| !self.found.borrow().contains_key(*name));
        let mut sought: IndexMap<_, _> = unknown.map(|name| (name.clone(), None)).collect();
        if !sought.is_empty() {
            let hashes = self.columns.hashes(pace).await;
            // Sixteen bits of the hash rule out nearly every key without reading its text.
            let mut likely = vec![false; 1 << 16];
            sought.keys().for_each(|name| likely[hash(name, hashes.seed) as u16 as usize] = true);
            let column = hashes.column();
            pace.chunks("Finding keys", column.len(), |chunk| {
                for index in chunk.filter(|&index| likely[column[index] as u16 as usize]) {
                    if let Some(answer) = sought.get_mut(self.keys().get(index)) {
                        *answer = Some(index);
                    }
                }
            })
            .await;
            self.found.borrow_mut().extend(sought);
        }
        names.iter().map(|name| self.found.borrow()[name]).collect()
    }
}

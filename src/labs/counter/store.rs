//! The counter's rows, and the queues that form at them and at their shards.

use std::collections::VecDeque;

/// A write holds its row's lock for one tick.
pub const TICK_MS: u64 = 2;
/// Writes a second.
pub const ROW_RATE: u64 = 1000 / TICK_MS;
pub const SHARD_RATE: u64 = 10_000;
/// Writes in flight. Those stuck at one row or shard use these up, and so slow all the others.
const CONNECTIONS: usize = 2000;

pub struct Store<'a> {
    homes: &'a [u32],
    /// For each row, what each waiting write will add.
    pub waiting: Vec<VecDeque<u32>>,
    /// For each shard, the rows with a write waiting, in turn.
    turns: Vec<VecDeque<u32>>,
    in_flight: usize,
    pub counts: Vec<u32>,
    pub sum: u32,
    /// Writes done, by shard.
    pub done: Vec<u32>,
}

impl<'a> Store<'a> {
    pub fn new(homes: &'a [u32], shards: usize) -> Self {
        Self {
            homes,
            waiting: vec![VecDeque::new(); homes.len()],
            turns: vec![VecDeque::new(); shards],
            in_flight: 0,
            counts: vec![0; homes.len()],
            sum: 0,
            done: vec![0; shards],
        }
    }

    pub fn has_room(&self) -> bool {
        self.in_flight < CONNECTIONS
    }

    pub fn send(&mut self, row: usize, amount: u32) {
        if self.waiting[row].is_empty() {
            self.turns[self.homes[row] as usize].push_back(row as u32);
        }
        self.waiting[row].push_back(amount);
        self.in_flight += 1;
    }

    /// Each shard does one write at as many of its rows as it has time for.
    pub fn tick(&mut self) {
        for (turns, done) in self.turns.iter_mut().zip(&mut self.done) {
            for _ in 0..turns.len().min((SHARD_RATE / ROW_RATE) as usize) {
                let row = turns.pop_front().expect("counted above") as usize;
                let amount = self.waiting[row].pop_front().expect("a row takes a turn only with a write");
                self.counts[row] += amount;
                self.sum += amount;
                self.in_flight -= 1;
                *done += 1;
                if !self.waiting[row].is_empty() {
                    turns.push_back(row as u32);
                }
            }
        }
    }
}

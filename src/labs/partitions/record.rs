//! A sample of rows, stored three ways. Each job visits the rows, and its cost is scaled to the full table.

use super::{DATE_INDEX, JOB, MEMORY, MONTHS, ROWS, SHARDS};
use crate::labs::{Chance, Router, SEED};
use crate::run::{Pace, Run};
use std::collections::VecDeque;

const DAYS_A_MONTH: usize = 30;
const SAMPLED_A_DAY: usize = 100;
/// A bigger table has more users, not more rows for each.
const ROWS_A_USER: usize = 24;

// PostgreSQL 15's sizes, for a row with about 110 bytes of data.
const PAGE_BYTES: f64 = 8192.0;
const ROWS_A_PAGE: f64 = 58.0;
const DATES_A_PAGE: f64 = 366.0;
const USERS_A_PAGE: f64 = 200.0;
const DELETE_LOG_BYTES: f64 = 56.0;
const DROP_LOG_BYTES: f64 = 45_000.0;

/// An index is followed as this many leaves, with its memory shrunk to match.
const SAMPLED_LEAVES: usize = 1000;
const INSERTS: usize = 5000;

#[derive(Clone, Copy, PartialEq)]
pub enum Job {
    Expire,
    Day,
    User,
    Insert,
}

#[derive(Clone, Copy)]
struct Row {
    day: usize,
    user: usize,
}

#[derive(Clone, Copy)]
pub struct Visit {
    /// From 0 at the start of the part to 1 at its end.
    pub along: f32,
    /// Whether it left a dead row, or had to wait for the disk.
    pub is_costly: bool,
}

/// A table, a partition or a shard, and what the job did to it.
#[derive(Default)]
pub struct Part {
    /// False if it was pruned, or the router passed it by.
    pub opened: bool,
    pub scanned: bool,
    pub dropped: bool,
    /// Where the job went, in order. Inserts visit the index, and other jobs the rows.
    pub visits: Vec<Visit>,
}

#[derive(Default)]
pub struct Layout {
    pub parts: Vec<Part>,
    pub pages: f64,
    pub log: f64,
    pub freed: f64,
    /// The largest user index that inserts go into, and the share of them that had to read it from disk.
    pub hot_index: f64,
    pub misses: f64,
}

pub struct Record {
    pub job: Job,
    pub has_date_index: bool,
    pub rows: f64,
    pub sampled: usize,
    /// One table, monthly partitions, and shards.
    pub layouts: [Layout; 3],
}

/// The pages read to find `found` neighbouring entries in a B-tree.
fn index_pages(entries: f64, a_page: f64, found: f64) -> f64 {
    let above_leaves = (libm::log(entries) / libm::log(a_page)).ceil() - 1.0;
    above_leaves + (found / a_page).ceil().max(1.0)
}

/// Inserts at random leaves, through a warm first-in, first-out cache that holds `fits` of the index.
fn inserts(fits: f64, chance: &mut Chance) -> Vec<Visit> {
    let room = ((fits * SAMPLED_LEAVES as f64) as usize).clamp(1, SAMPLED_LEAVES);
    let mut cached: VecDeque<usize> = (0..room).map(|slot| slot * SAMPLED_LEAVES / room).collect();
    let mut is_cached = vec![false; SAMPLED_LEAVES];
    cached.iter().for_each(|&leaf| is_cached[leaf] = true);
    let insert = |_| {
        let leaf = chance.below(SAMPLED_LEAVES);
        let is_costly = !std::mem::replace(&mut is_cached[leaf], true);
        if is_costly {
            is_cached[cached.pop_front().expect("there is room for one")] = false;
            cached.push_back(leaf);
        }
        Visit { along: leaf as f32 / SAMPLED_LEAVES as f32, is_costly }
    };
    (0..INSERTS).map(insert).collect()
}

impl Record {
    pub(super) async fn race(run: &Run, pace: &Pace) -> Self {
        let job = match run.text(&JOB) {
            "expire" => Job::Expire,
            "day" => Job::Day,
            "user" => Job::User,
            _ => Job::Insert,
        };
        let (months, shards) = (run.whole(&MONTHS) as usize, run.whole(&SHARDS) as usize);
        let (days, mut chance) = (months * DAYS_A_MONTH, Chance::new(run.whole(&SEED)));
        let sampled = days * SAMPLED_A_DAY;
        let users = sampled / ROWS_A_USER;
        let rows: Vec<_> =
            (0..sampled).map(|row| Row { day: row / SAMPLED_A_DAY, user: chance.below(users) }).collect();
        let keys = (0..users).map(|user| format!("user:{user}")).collect();
        let homes = Router::by_hash(keys, shards, run, pace).await;

        let asked = rows[chance.below(sampled)];
        let wanted_days = match job {
            Job::Expire => 0..DAYS_A_MONTH,
            Job::Day => asked.day..asked.day + 1,
            Job::User => 0..days,
            Job::Insert => days - 1..days,
        };
        let wants =
            |row: &Row| wanted_days.contains(&row.day) && (job != Job::User || row.user == asked.user);
        let (has_date_index, total) = (job != Job::Day || run.is_on(&DATE_INDEX), run.number(&ROWS));
        let mut record = Self { job, has_date_index, rows: total, sampled, layouts: Default::default() };
        let memory = run.number(&MEMORY) * 1e6;

        for (layout, count) in [1, months, shards].into_iter().enumerate() {
            let mut parts = vec![Vec::new(); count];
            for &row in &rows {
                parts[[0, row.day / DAYS_A_MONTH, homes[row.user] as usize][layout]].push(row);
            }
            for (number, rows) in parts.iter().enumerate() {
                // A planner knows only each partition's bounds, and a router only the shard key.
                let (first, next) = (number * DAYS_A_MONTH, (number + 1) * DAYS_A_MONTH);
                let opened = match layout {
                    1 => wanted_days.start < next && first < wanted_days.end,
                    2 => job != Job::User || number == homes[asked.user] as usize,
                    _ => true,
                };
                let mut part = Part { opened, ..Part::default() };
                if opened {
                    let found = rows.iter().enumerate().filter(|(_, row)| wants(row));
                    let visit = |place| Visit {
                        along: place as f32 / rows.len() as f32,
                        is_costly: job == Job::Expire,
                    };
                    part.visits = found.map(|(place, _)| visit(place)).collect();
                    part.dropped = job == Job::Expire && layout == 1;
                    part.scanned = !has_date_index;
                    record.charge(layout, &mut part, rows.len(), memory, &mut chance);
                }
                record.layouts[layout].parts.push(part);
            }
            pace.pause("Racing layouts", layout + 1, 3).await;
        }
        record
    }

    /// Adds the cost of the job in a part that holds `held` of the sampled rows.
    fn charge(&mut self, layout: usize, part: &mut Part, held: usize, memory: f64, chance: &mut Chance) {
        let (scale, layout) = (self.rows / self.sampled as f64, &mut self.layouts[layout]);
        let (rows, matches) = (held as f64 * scale, part.visits.len() as f64);
        let (found, pages_of) = (matches * scale, |rows: f64| (rows / ROWS_A_PAGE).ceil());
        match self.job {
            Job::Expire if part.dropped => {
                layout.log += DROP_LOG_BYTES;
                layout.freed += (pages_of(rows) + rows / DATES_A_PAGE + rows / USERS_A_PAGE) * PAGE_BYTES;
            }
            // A page is logged whole when it first changes after a checkpoint.
            Job::Expire => layout.log += found * DELETE_LOG_BYTES + pages_of(found) * PAGE_BYTES,
            Job::Day if part.scanned => layout.pages += pages_of(rows),
            Job::Day => layout.pages += index_pages(rows, DATES_A_PAGE, found) + pages_of(found),
            // A user's rows were written far apart, so each is on a page of its own.
            Job::User => layout.pages += index_pages(rows, USERS_A_PAGE, matches) + matches,
            Job::Insert => {
                let index = rows / USERS_A_PAGE * PAGE_BYTES;
                layout.hot_index = layout.hot_index.max(index);
                let visits = inserts(memory / index, chance);
                let missed = visits.iter().filter(|visit| visit.is_costly).count() as f64 / INSERTS as f64;
                layout.misses += missed * matches / SAMPLED_A_DAY as f64;
                part.visits = visits[..part.visits.len()].to_vec();
            }
        }
    }
}

impl Layout {
    pub fn opened(&self) -> usize {
        self.parts.iter().filter(|part| part.opened).count()
    }
}

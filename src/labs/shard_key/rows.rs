//! Generated rows: a history, on which ranges are cut, and then today's writes.

use super::schemas::{Column, OWNERS, Schema};
use crate::labs::Chance;
use crate::run::Pace;
use std::ops::Range;

const ROWS_AN_OWNER: usize = 5;
const ITEMS: usize = 2000;
const STATUSES: [&str; 4] = ["new", "open", "void", "done"];
/// The day of the year, from 0, on which each month starts.
const MONTHS: [usize; 13] = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365];
const MONTH_NAMES: &str = "JanFebMarAprMayJunJulAugSepOctNovDec";
const TODAY: usize = 364;
const PERIOD_SECONDS: usize = 600;

struct Row {
    owner: u32,
    item: u16,
    status: u8,
    amount: u32,
}

/// Every value of a column is a number from 0. Row `n` of the details belongs to row `n` of the main table.
pub struct Rows {
    pub schema: &'static Schema,
    /// Rows before this are history.
    pub history: usize,
    rows: Vec<Row>,
    /// Each owner's group.
    groups: Vec<u8>,
}

impl Rows {
    pub async fn generate(
        schema: &'static Schema,
        history: usize,
        is_sale: bool,
        chance: &mut Chance,
        pace: &Pace,
    ) -> Self {
        // Each group is half the size of the one before, and the last takes the rest.
        let group = |_| (chance.bits().trailing_zeros() as usize).min(schema.groups.len() - 1) as u8;
        let groups: Vec<u8> = (0..history / ROWS_AN_OWNER).map(group).collect();
        let total = history + if is_sale { history / 2 } else { history / 4 };
        let mut rows = Vec::with_capacity(total);
        pace.chunks("Making rows", total, |chunk| {
            rows.extend(chunk.map(|row| {
                let is_new = row >= history;
                let owner = if chance.happens(schema.giant) { 0 } else { chance.below(groups.len()) };
                let is_bestseller = chance.happens(0.5) && is_new && is_sale;
                let (item, status) = (chance.below(ITEMS), chance.below(20).min(STATUSES.len() - 1));
                Row {
                    owner: owner as u32,
                    item: if is_bestseller { 0 } else { item as u16 },
                    status: if is_new { 0 } else { status as u8 },
                    amount: chance.wait(100_000.0) as u32,
                }
            }));
        })
        .await;
        Self { schema, history, rows, groups }
    }

    pub fn count(&self, table: usize) -> usize {
        if table == OWNERS { self.groups.len() } else { self.rows.len() }
    }

    pub fn amount(&self, row: usize) -> u32 {
        self.rows[row].amount
    }

    /// The row of `table` that goes with a row of the main table.
    pub fn related(&self, table: usize, row: usize) -> usize {
        if table == OWNERS { self.rows[row].owner as usize } else { row }
    }

    pub fn value(&self, table: usize, row: usize, column: Column) -> usize {
        let owner = || if table == OWNERS { row } else { self.rows[row].owner as usize };
        match column {
            Column::Owner | Column::Unique => owner(),
            Column::Group => self.groups[owner()].into(),
            Column::Time if !self.schema.counts_seconds => (row * TODAY / self.history).min(TODAY),
            Column::Id | Column::DetailId | Column::Time => row,
            Column::Item => self.rows[row].item.into(),
            Column::Status => self.rows[row].status.into(),
        }
    }

    /// How many values a column can take before today's writes, and after them.
    pub fn span(&self, column: Column) -> (usize, usize) {
        let fixed = match column {
            Column::Time if !self.schema.counts_seconds => return (TODAY, TODAY + 1),
            Column::Id | Column::DetailId | Column::Time => return (self.history, self.rows.len()),
            Column::Owner | Column::Unique => self.groups.len(),
            Column::Group => self.schema.groups.len(),
            Column::Item => ITEMS,
            Column::Status => STATUSES.len(),
        };
        (fixed, fixed)
    }

    /// The month, or the ten minutes, in which a time lies.
    pub fn period(&self, time: usize) -> Range<usize> {
        if self.schema.counts_seconds {
            let start = time - time % PERIOD_SECONDS;
            return start..self.rows.len().min(start + PERIOD_SECONDS);
        }
        MONTHS[month(time)]..MONTHS[month(time) + 1]
    }

    pub fn written(&self, column: Column, value: usize) -> String {
        match column {
            Column::Group => self.schema.groups[value].into(),
            Column::Status => STATUSES[value].into(),
            Column::Time if self.schema.counts_seconds => format!("{}:{:02}", value / 60, value % 60),
            Column::Time => {
                format!("{} {}", value - MONTHS[month(value)] + 1, &MONTH_NAMES[3 * month(value)..][..3])
            }
            Column::Id | Column::DetailId => format!("#{}", value + 1),
            Column::Unique => format!("{}{}…", char::from(b'a' + (value % 26) as u8), value / 26),
            Column::Owner | Column::Item => (value + 1).to_string(),
        }
    }
}

fn month(day: usize) -> usize {
    MONTHS.partition_point(|&start| start <= day) - 1
}

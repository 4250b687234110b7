//! Who owns a key. A strategy is a position function plus a map from positions to servers.

pub mod buckets;
mod cluster;
pub mod directory;
mod modulo;
pub mod positions;
pub mod range;
pub mod redis;
pub mod ring;
mod routes;
mod strategy;

pub use cluster::{COLOURS, Change, Cluster, MAX_SERVERS, Server, ServerId, read_weight};
pub use routes::{Route, routes};
pub use strategy::{Deed, Map, Moment, Shape, Skipped, Start, Strategy, TraceStep, Verb};

/// Every strategy, in menu order. Links, menus, the comparison and the tests all walk this list.
pub static STRATEGIES: &[&Strategy] =
    &[&modulo::MOD, &ring::RING, &range::RANGE, &buckets::BUCKETS, &directory::DIRECTORY];

pub fn strategy(id: &str) -> Option<&'static Strategy> {
    STRATEGIES.iter().copied().find(|strategy| strategy.id.eq_ignore_ascii_case(id))
}

//! Who owns a key. A strategy is a position function plus a map from positions to servers.

pub mod bounded;
pub mod buckets;
mod cassandra;
mod citus;
mod cluster;
pub mod directory;
mod divisor;
pub mod jump;
mod kafka;
mod ketama;
pub mod maglev;
mod modulo;
pub mod positions;
mod postgres;
mod quoting;
pub mod range;
pub mod redis;
mod rendezvous;
pub mod ring;
mod routes;
mod strategy;
mod system;
mod vitess;

use cluster::billionths;
pub use cluster::{COLOURS, Change, Cluster, MAX_SERVERS, Server, ServerId, read_weight};
pub(crate) use divisor::Divisor;
pub use modulo::remainders;
pub use routes::{Route, routes};
pub use strategy::{Deed, Group, Map, Moment, Shape, Skipped, Start, Strategy, TraceStep, Verb};
pub use system::{KEY_TYPE, Objection, System, key_type};

/// Every strategy, in menu order. Links, menus, the comparison and the tests all walk this list.
pub static STRATEGIES: &[&Strategy] = &[
    &modulo::MOD,
    &ring::RING,
    &range::RANGE,
    &buckets::BUCKETS,
    &directory::DIRECTORY,
    &jump::JUMP,
    &rendezvous::RENDEZVOUS,
    &maglev::MAGLEV,
    &bounded::BOUNDED,
    &redis::REDIS,
    &kafka::KAFKA,
    &cassandra::CASSANDRA,
    &ketama::KETAMA,
    &postgres::POSTGRES,
    &citus::CITUS,
    &vitess::VITESS,
];

pub fn strategy(id: &str) -> Option<&'static Strategy> {
    STRATEGIES.iter().copied().find(|strategy| strategy.id.eq_ignore_ascii_case(id))
}

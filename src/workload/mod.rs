//! Keys and their traffic: generated, or loaded from a list.

mod keys;
pub mod list;

pub use keys::{Keys, MAX_KEY_BYTES, MAX_KEYS, check_key};

mod generate;
mod order;
mod typed;

pub use generate::{EVENTS_A_MINUTE, EventKey, PREFIX_BUCKETS, Workload};
pub use order::{natural_order, sorted};
pub use typed::{KeyType, Value};

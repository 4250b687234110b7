//! Keys and their traffic: generated, or loaded from a list.

mod keys;

pub use keys::{Keys, MAX_KEY_BYTES, MAX_KEYS};

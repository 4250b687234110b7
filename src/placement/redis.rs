//! Where Redis Cluster puts a key.

use crc::{CRC_16_XMODEM, Crc};

pub const SLOTS: u16 = 16_384;

/// The part of a key that is hashed: what its first braces hold, if they hold anything.
pub fn hashed_part(key: &str) -> &str {
    let tag = key.split_once('{').and_then(|(_, rest)| rest.split_once('}')).map(|(tag, _)| tag);
    tag.filter(|tag| !tag.is_empty()).unwrap_or(key)
}

pub fn slot(key: &str) -> u16 {
    const CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_XMODEM);
    CRC.checksum(hashed_part(key).as_bytes()) % SLOTS
}

/// Each master's last slot in a new cluster. `redis-cli` reckons in single precision, so this does too.
pub fn last_slots(masters: usize) -> Vec<u16> {
    let (step, mut cursor) = (f32::from(SLOTS) / masters as f32, 0.0);
    let last = |_| {
        cursor += step;
        (cursor - 1.0).round() as u16
    };
    (1..masters).map(last).chain([SLOTS - 1]).collect()
}

use xxhash_rust::xxh3::xxh3_64;

/// Even, with no table to keep. But change `servers`, and most keys move.
pub fn route(servers: usize, key: &str) -> usize {
    (xxh3_64(key.as_bytes()) % servers as u64) as usize
}

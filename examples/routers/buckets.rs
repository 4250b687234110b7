use xxhash_rust::xxh3::xxh3_64;

/// `homes[bucket]` is the server that holds it. A key's bucket never changes.
pub fn route(homes: &[usize], key: &str) -> usize {
    homes[(xxh3_64(key.as_bytes()) % homes.len() as u64) as usize]
}

/// Gives the newcomer a fair share, rounded down, always from the fullest.
pub fn add_server(homes: &mut [usize], newcomer: usize) {
    let mut held = vec![Vec::new(); newcomer];
    for (bucket, &home) in homes.iter().enumerate() {
        held[home].push(bucket);
    }
    for _ in 0..homes.len() / (newcomer + 1) {
        let fullest = held.iter_mut().max_by_key(|buckets| buckets.len());
        homes[fullest.and_then(Vec::pop).expect("a donor")] = newcomer;
    }
}

/// `bounds` holds the first key of each range but the first, in order.
/// Neighbouring keys share a server, and so do all the newest ones.
pub fn route(bounds: &[u64], key: u64) -> usize {
    bounds.partition_point(|&bound| bound <= key)
}

/// A scan asks only the servers whose ranges it crosses.
pub fn scan(bounds: &[u64], first: u64, last: u64) -> Vec<usize> {
    (route(bounds, first)..=route(bounds, last)).collect()
}

/// With no key to route by, every shard is asked, and the slowest sets the pace.
pub fn top(shards: &[Vec<u64>], limit: usize) -> Vec<u64> {
    // No shard's runner-up can win overall, so each sends only its best.
    let answers = shards.iter().map(|rows| best(rows.clone(), limit));
    best(answers.flatten().collect(), limit)
}

fn best(mut rows: Vec<u64>, limit: usize) -> Vec<u64> {
    rows.sort_unstable_by(|a, b| b.cmp(a));
    rows.truncate(limit);
    rows
}

//! The further algorithms, against the papers that gave them.

use crate::support::*;
use shardlab::placement::bounded::caps;
use shardlab::placement::maglev::{Preference, fill};
use shardlab::placement::ring::Circle;
use shardlab::placement::{Cluster, jump};
use shardlab::run::{Job, Report};

fn ring(servers: usize, vnodes: u64, seed: u64) -> Circle {
    let cluster = Cluster::parse(&servers.to_string()).unwrap();
    Job::new(async |pace| Circle::of(&cluster, vnodes, seed, pace).await).finish()
}

/// Lamping and Veach, figure 2.
#[test]
fn nearly_all_of_a_rings_servers_fall_in_the_published_interval() {
    for (vnodes, least, most) in [(1, 0.005, 5.25), (10, 0.37, 1.98), (100, 0.76, 1.28), (1000, 0.92, 1.09)] {
        let seeds = if vnodes < 1000 { 0..5 } else { 0..2 };
        let shares: Vec<f64> = seeds.flat_map(|seed| ring(1000, vnodes, seed).shares(1000)).collect();
        let inside = shares.iter().filter(|&share| (least..=most).contains(&(share * 1000.0))).count();
        assert_near(inside as f64 / shares.len() as f64, 0.99, 0.006);
    }
}

/// The paper's error of 8 parts in a billion is far below what any sample can show, so only sampling noise may remain.
#[test]
fn jump_is_as_even_as_chance_allows() {
    let mut held = [0.0f64; 1000];
    (0..1_000_000u64).for_each(|key| {
        held[jump::land(xxhash_rust::xxh3::xxh3_64(&key.to_le_bytes()), 1000).0 as usize] += 1.0;
    });
    let variance = held.iter().map(|keys| (keys - 1000.0).powi(2)).sum::<f64>() / 1000.0;
    assert_near(variance.sqrt() / 999f64.sqrt(), 1.0, 0.07);
}

#[test]
fn jump_renumbers_after_a_middle_server_and_says_so() {
    let jump = |action| play(&format!("strategy=jump&servers=5&keys=40000&do={action}"));
    assert_near(jump("remove+B").moved_share(), 0.75, 0.01);
    assert!(headline(&jump("remove+B")).contains("renumbered"));
    for (action, share) in [("remove+E", 0.2), ("add", 1.0 / 6.0)] {
        assert_near(jump(action).moved_share(), share, 0.01);
        assert!(
            !headline(&jump(action)).contains("shuffled") && !headline(&jump(action)).contains("renumbered")
        );
    }
}

/// Eisenbud and others, section 3.4.
#[test]
fn maglev_fills_the_papers_table() {
    let table = |backends: &[usize]| {
        let preferences: Vec<_> = backends
            .iter()
            .map(|&one| [(3, 4), (0, 2), (3, 1)][one])
            .map(|(offset, skip)| Preference { offset, skip })
            .collect();
        let claims = Job::new(async |pace| fill(7, &preferences, pace).await).finish();
        claims.iter().map(|claim| backends[claim.by]).collect::<Vec<_>>()
    };
    assert_eq!(table(&[0, 1, 2]), [1, 0, 1, 0, 2, 2, 0]);
    assert_eq!(table(&[0, 2]), [0, 0, 0, 0, 2, 2, 2]);
}

#[test]
fn maglev_raises_its_table_to_a_prime_and_shares_it_within_one_slot() {
    for (asked, servers, size) in
        [(1, 3, 2), (64, 5, 67), (100, 7, 101), (101, 7, 101), (65_536, 1000, 65_537)]
    {
        let outcome = play(&format!("strategy=maglev&buckets={asked}&servers={servers}"));
        assert_eq!(figure(&outcome, "map-entries"), size as f64);
        assert!(
            outcome
                .after
                .loads
                .iter()
                .all(|load| (size / servers..=size / servers + 1).contains(&load.slots))
        );
        assert_eq!(outcome.notices().concat().contains("prime"), asked != size);
    }
}

/// Section 5.3 fills a table from 1,000 backends by a ring and by rendezvous, and reports the fullest. That is one
/// draw of a maximum, so a draw here can only come near it.
#[test]
fn other_rules_need_the_spare_room_that_maglevs_paper_found() {
    let by_ring = |slots: u64, seed| {
        let (circle, mut held) = (ring(1000, 1000, seed), [0; 1000]);
        (0..slots).for_each(|slot| held[circle.owner(slot * (u64::MAX / slots)) as usize] += 1);
        f64::from(held.into_iter().max().unwrap()) * 1000.0 / slots as f64 - 1.0
    };
    let by_rendezvous = |slots: u64, seed| {
        figure(&play(&format!("strategy=rendezvous&servers=1000&keys={slots}&seed={seed}")), "imbalance")
            - 1.0
    };
    assert_near(by_rendezvous(65_537, 0), 0.495, 0.06);
    assert_near(by_rendezvous(655_373, 0), 0.123, 0.02);
    assert_near(by_ring(655_373, 0), 0.103, 0.02);
    // The paper has 29.7% here, but slots this sparse fall almost independently, as they do under rendezvous.
    // The fullest of 1,000 is then about 3.24 standard deviations above a mean of 65.5.
    assert_near(by_ring(65_537, 0), 3.24 / 65.5f64.sqrt(), 0.06);
}

/// Mirrokni, Thorup and Zadimoghaddam.
#[test]
fn bounded_loads_never_pass_the_cap() {
    for (keys, servers, bound, cap) in
        [(5, 2, 1.5, 4), (3, 8, 1.25, 1), (100, 10, 1.1, 11), (9000, 9, 1.0, 1000)]
    {
        assert_eq!(caps(bound, keys, &Cluster::parse(&servers.to_string()).unwrap()), vec![cap; servers]);
        for seed in 0..20 {
            let outcome = play(&format!(
                "strategy=bounded&vnodes=1&keys={keys}&servers={servers}&bound={bound}&seed={seed}"
            ));
            let held = each(&outcome, "server-keys");
            assert!(held.iter().all(|&held| held <= cap as f64) && held.iter().sum::<f64>() == keys as f64);
        }
    }
}

#[test]
fn rendezvous_shares_by_weight_and_spreads_a_failure_over_all() {
    let weighted = play("strategy=rendezvous&servers=a,b*2,c*5&keys=80000");
    for (keys, expected) in each(&weighted, "server-keys").into_iter().zip([10_000.0, 20_000.0, 50_000.0]) {
        assert_near(keys, expected, 400.0);
    }
    let failed = play("strategy=rendezvous&servers=5&keys=80000&copies=2&do=fail+B");
    failed.moves.flows.iter().for_each(|flow| assert_near(flow.keys as f64, 4000.0, 250.0));
    assert_eq!((failed.moves.flows.len(), figure(&failed, "unreachable")), (4, 0.0));
}

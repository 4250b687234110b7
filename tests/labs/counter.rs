use crate::{assert_near, figure, mean, run};
use shardlab::labs::counter::{FRAMES, Record};
use shardlab::placement::redis;
use shardlab::run::{Model, Report};
use shardlab::scene::Playground;
use std::rc::Rc;

#[test]
fn a_hundred_salts_relieve_the_row_100_times_but_four_shards_about_3_3() {
    assert_eq!(["row-relief", "read-cost"].map(|name| figure("counter?salts=100", name)), [100.0; 2]);
    // The busiest of four shards holds 30.3 of 100 rows on average, give or take 2.7.
    assert_near(1.0 / mean("counter?salts=100&shards=4&likes=100", "hottest-share", 100), 3.3, 0.1);
    assert_near(figure("counter?salts=100&shards=4", "typical-relief"), 3.3, 0.1);
    assert_eq!(figure("counter?salts=1&shards=64", "hottest-share"), 1.0);
}

#[test]
fn rows_land_where_the_playground_salts_them() {
    for seed in 0..5 {
        let link = format!("#/play?strategy=mod&servers=4&seed={seed}&do=hot+post:9+99&do=salt+post:9+100");
        let busiest = Playground(Rc::default()).open(&link).unwrap().figure("busiest-share").unwrap().value;
        assert_near(figure(&format!("counter?likes=100&seed={seed}"), "hottest-share"), busiest, 0.003);
    }
}

#[test]
fn a_flood_of_likes_is_saved_at_the_lower_ceiling() {
    for (salts, shards) in [(1, 4), (10, 4), (50, 8), (100, 1), (100, 4), (1000, 4)] {
        for seed in 0..5 {
            let findings = run(&format!("counter?salts={salts}&shards={shards}&likes=200000&seed={seed}"));
            let value = |name| findings.figure(name).unwrap().value;
            let ceiling = (f64::from(salts) * 500.0).min(10_000.0 / value("hottest-share"));
            assert_eq!(value("ceiling"), ceiling);
            assert_near(value("saved-rate") / ceiling, 1.0, 0.03);
            assert!(!findings.checks[0].holds);
        }
    }
    assert!(run("counter?salts=50&likes=20000").checks[0].holds);
}

#[test]
fn a_cache_trades_reads_for_an_old_count() {
    assert_eq!(figure("counter?reads=1000", "rows-read"), 100_000.0);
    assert!(!run("counter?reads=1000").checks[2].holds);
    assert!(figure("counter?reads=1000", "lag-ms") < 10.0);
    assert_eq!(figure("counter?reads=1000&cache=1&cache-ms=2000", "rows-read"), 50.0);
    assert_near(figure("counter?reads=1000&cache=1&cache-ms=2000", "lag-ms"), 2000.0, 40.0);
}

#[test]
fn a_buffer_lets_one_row_keep_up_and_a_crash_loses_what_it_held() {
    assert_eq!(figure("counter?salts=1&buffer=1", "saved-rate"), 20_000.0);
    for link in ["counter?buffer=1", "counter?crash=1"] {
        assert_eq!(figure(link, "lost-likes"), 0.0);
    }
    for flush in [100, 1000, 3000, 5000] {
        let link = format!("counter?buffer=1&crash=1&flush-ms={flush}");
        assert_eq!(figure(&link, "lost-likes"), f64::from(20 * flush));
        let findings = run(&link);
        let last = &findings.record::<Record>().frames[FRAMES];
        assert_eq!(last.counts.iter().sum::<u32>() + last.buffered + last.lost, 200_000);
    }
}

#[test]
fn a_salt_outside_the_braces_spreads_nothing() {
    assert_eq!(figure("counter?keys=redis-outside", "hottest-share"), 1.0);
    assert!(figure("counter?keys=redis-inside", "hottest-share") < 0.35);
}

#[test]
fn slots_and_ranges_match_a_real_redis_cluster() {
    let vectors: serde_json::Value = serde_json::from_str(include_str!("../data/redis.json")).unwrap();
    for case in vectors["cases"].as_array().unwrap() {
        assert_eq!(case["slot"], redis::slot(case["key"].as_str().unwrap()), "{case}");
    }
    for (masters, ranges) in vectors["layouts"].as_object().unwrap() {
        let lasts: Vec<_> = ranges.as_array().unwrap().iter().map(|range| range[1].clone()).collect();
        assert_eq!(lasts, redis::last_slots(masters.parse().unwrap()));
    }
}

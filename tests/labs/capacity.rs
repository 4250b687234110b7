use crate::registry::assert_tidy;
use crate::{assert_near, figure, mean, run};
use shardlab::labs::capacity::{LAB, Record};

const EXAMPLE: &str = "capacity?rows=2000000000&row-bytes=1000&shard-gb=250&copies=3";

fn cluster(link: &str) -> [f64; 2] {
    ["shards", "servers"].map(|name| figure(link, name))
}

#[test]
fn eight_shards_are_full_and_headroom_takes_twelve() {
    let full = format!("{EXAMPLE}&fill=1");
    assert_eq!((cluster(&full), figure(&full, "disk-used")), ([8.0, 24.0], 1.0));
    assert!(run(&full).headline.detail.to_string().contains("100% full"));
    assert_eq!(cluster(&format!("{EXAMPLE}&fill=0.7")), [12.0, 36.0]);
}

#[test]
fn counts_agree_with_whole_number_arithmetic() {
    for percent in 1..=100u64 {
        for gigabytes in [1, 175 * percent, 175 * percent + 1, 2000, 3_000_000] {
            let link =
                format!("capacity?rows={gigabytes}000000&reads=1&writes=1&fill={}", percent as f64 / 100.0);
            assert_eq!(figure(&link, "shards"), (gigabytes * 100).div_ceil(250 * percent) as f64, "{link}");
        }
    }
}

#[test]
fn a_link_that_gives_only_sizes_is_sized_by_disk() {
    assert_eq!(cluster("capacity?rows=100000000&row-bytes=1000&shard-gb=250&copies=3&fill=0.5"), [1.0, 3.0]);
}

#[test]
fn a_hot_shard_takes_far_more_than_the_mean() {
    let link = format!("{EXAMPLE}&fill=1&writes=20000&hot=0.4");
    assert_eq!(["mean-writes", "busiest-writes"].map(|name| figure(&link, name)), [2500.0, 8000.0]);
    // One second has a standard deviation of 69.
    assert_near(mean(&link, "sampled-writes", 20), 8000.0, 50.0);
    assert!(run(&link).headline.detail.to_string().contains("busiest"));
}

#[test]
fn each_rung_relieves_only_its_own_resources() {
    let needs = |link: &str| {
        let findings = run(link);
        [0, 1, 2].map(|resource| findings.record::<Record>().load().need(resource, 1.0))
    };
    let (reads, disk) = ([true, false, false], [false, false, true]);
    let rungs = [
        ("tune", [true, true, false]),
        ("cache", reads),
        ("blobs", disk),
        ("archive", disk),
        ("bigger", [true; 3]),
        ("split", [true; 3]),
    ];
    for (rung, relieved) in rungs {
        let (before, after) = (needs("capacity"), needs(&format!("capacity?{rung}=1")));
        assert_eq!([0, 1, 2].map(|resource| after[resource] < before[resource]), relieved, "{rung}");
    }
}

#[test]
fn the_rungs_put_sharding_off_until_writes_outgrow_them() {
    let climbed = "capacity?tune=1&cache=1&blobs=1&archive=1&bigger=1&split=1";
    assert_eq!(figure(climbed, "shards"), 1.0);
    let grown = format!("{climbed}&writes=200000");
    assert_eq!(figure(&grown, "shards"), 4.0);
    assert!(run(&grown).headline.title.to_string().starts_with("For writes"));
    for link in
        [climbed, &grown, "capacity?rows=10000000000000&row-bytes=1000000000&shard-gb=1&fill=0.01&copies=9"]
    {
        assert_tidy(&LAB, link);
    }
}

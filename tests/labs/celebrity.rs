use crate::{assert_near, figure, mean};

#[test]
fn a_post_to_100_million_holds_everyone_up_for_100_seconds() {
    assert_near(mean("celebrity?mode=push", "longest-wait-ms", 20), 100_000.0, 1000.0);
    assert_near(
        mean("celebrity?deliveries=2000000&followers=30000000", "longest-wait-ms", 10),
        15_000.0,
        300.0,
    );
    assert!(mean("celebrity?post=0", "longest-wait-ms", 20) < 2000.0);
}

#[test]
fn a_read_costs_one_inbox_and_each_followed_celebrity() {
    assert_eq!(figure("celebrity?mode=push", "read-cost"), 1.0);
    for threshold in [10_000.0, 1e6, 1e7] {
        // Account by account, where the lab integrates.
        let followers = (1..).map(|rank| 1e8 / libm::pow(f64::from(rank), 0.75));
        let pulled: Vec<f64> = followers.take_while(|&followers| followers >= threshold).collect();
        let link = format!("celebrity?mode=hybrid&threshold={threshold}");
        assert_eq!(figure(&link, "pulled-accounts"), pulled.len() as f64);
        assert_near(mean(&link, "read-cost", 10) / (1.0 + pulled.iter().sum::<f64>() / 2e8), 1.0, 0.02);
    }
}

#[test]
fn pull_delivers_nothing_and_reads_everyone_followed() {
    assert_eq!(
        ["longest-wait-ms", "deliveries-per-post"].map(|name| figure("celebrity?mode=pull", name)),
        [0.0; 2]
    );
    // Every follow has two ends, so people follow as many on average as follow them.
    let followers = mean("celebrity?post=0", "deliveries-per-post", 20);
    assert_near(mean("celebrity?mode=pull", "read-cost", 10) / followers, 1.0, 0.05);
}

#[test]
fn the_threshold_decides_whether_the_celebrity_is_queued() {
    let wait = |followers| {
        figure(&format!("celebrity?mode=hybrid&threshold=10000000&followers={followers}"), "longest-wait-ms")
    };
    assert_near(wait(9_999_999), 10_000.0, 300.0);
    assert!(wait(10_000_000) < 1000.0);
    assert_eq!(figure("celebrity?mode=hybrid", "push-wait-ms"), figure("celebrity", "longest-wait-ms"));
}

use crate::{assert_near, figure, mean};

/// Ten seeds of 20,000 requests have a standard error of at most 0.0012.
const TOLERANCE: f64 = 0.004;

#[test]
fn slow_requests_match_the_published_figures() {
    for (shards, expected) in [(1, 0.01), (16, 0.149), (69, 0.5), (100, 0.634)] {
        assert_near(
            mean(&format!("fanout?shards={shards}&slow=0.01"), "slow-share", 10),
            expected,
            TOLERANCE,
        );
    }
    assert_eq!([0, 1].map(|slow| figure(&format!("fanout?slow={slow}"), "slow-share")), [0.0, 1.0]);
}

#[test]
fn past_69_shards_the_median_request_is_a_slow_one() {
    assert!(figure("fanout?shards=60", "median-ms") < 100.0);
    assert!(figure("fanout?shards=80", "median-ms") >= 100.0);
}

#[test]
fn hedging_needs_both_copies_to_be_slow_and_costs_extra_calls() {
    assert_near(mean("fanout?slow=0.05&hedge=1", "slow-share", 10), 1.0 - 0.9975f64.powi(100), TOLERANCE);
    assert_eq!(figure("fanout?hedge=0", "extra-load"), 0.0);
    assert_eq!(figure("fanout?hedge=1&hedge-after=0", "extra-load"), 1.0);
    assert_near(figure("fanout?hedge=1&hedge-after=50", "extra-load"), 0.01, 0.001);
}

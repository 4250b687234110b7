//! Expected values are PostgreSQL 15's, for 1,200,000 rows over twelve months.

use crate::{assert_near, figure, mean};

const SMALL: &str = "partitions?rows=1200000";

#[test]
fn deleting_100_000_rows_logs_19_7_mb_and_frees_nothing() {
    assert_near(figure(SMALL, "log:plain"), 19.72e6, 0.05e6);
    assert_near(mean(SMALL, "log:sharded", 10), 19.72e6, 0.1e6);
    assert_eq!(figure(SMALL, "freed:plain"), 0.0);
    assert_near(figure("partitions", "log:plain") / figure(SMALL, "log:plain"), 100.0 / 1.2, 0.1);
}

#[test]
fn dropping_logs_45_kb_at_any_size_and_frees_the_rows_and_their_indexes() {
    assert_eq!([SMALL, "partitions"].map(|link| figure(link, "log:partitioned")), [45_000.0; 2]);
    assert_near(figure(SMALL, "freed:partitioned") / 8192.0, 1725.0 + 276.0 + 541.0, 50.0);
}

#[test]
fn pruning_wins_big_only_against_a_table_with_no_date_index() {
    let day = format!("{SMALL}&job=day");
    assert_near(mean(&day, "pages:plain", 10), 71.0, 2.0);
    assert_near(mean(&day, "pages:partitioned", 10), 70.0, 2.0);
    assert_eq!(mean(&day, "opened:partitioned", 20), 1.0);
    let rigged = format!("{day}&date-index=0");
    assert_eq!(["pages:plain", "pages:partitioned"].map(|name| figure(&rigged, name)), [20_690.0, 1725.0]);
}

#[test]
fn with_no_date_every_partition_is_searched_but_only_one_shard() {
    let user = format!("{SMALL}&job=user");
    assert_eq!(["opened:partitioned", "opened:sharded"].map(|name| mean(&user, name, 20)), [12.0, 1.0]);
    // Twelve indexes of three levels, against one.
    assert_eq!(figure(&user, "pages:partitioned") - figure(&user, "pages:plain"), 33.0);
}

#[test]
fn inserts_miss_by_the_share_of_their_index_that_does_not_fit() {
    let link = "partitions?job=insert&memory-mb=512";
    assert_near(mean(link, "miss-share:plain", 10), 1.0 - 512.0 / 4096.0, 0.01);
    assert_near(mean(link, "miss-share:sharded", 10), 1.0 - 512.0 / 1024.0, 0.01);
    assert_eq!(figure(link, "miss-share:partitioned"), 0.0);
}

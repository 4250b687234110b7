//! The places where simulators of sharding usually go wrong.

use crate::support::*;
use shardlab::placement::ring::Circle;
use shardlab::placement::{STRATEGIES, Shape};
use shardlab::run::{Job, Report};
use shardlab::scene::{Outcome, Playground};
use shardlab::workload::list;
use std::rc::Rc;

fn points(query: &str) -> Vec<(u64, String)> {
    let placed = &play(query).after;
    let Shape::Ring(points) = placed.map().shape() else { panic!("not a ring") };
    let names = placed.map().homes().iter().map(|&home| placed.cluster().name(home).to_string());
    points.iter().copied().zip(names).collect()
}

fn circle(points: &[(u64, u16)]) -> Circle {
    Job::new(async |pace| Circle::through(points.to_vec(), pace).await).finish()
}

fn with_file(text: &str, query: &str) -> Rc<Outcome> {
    let model = Playground::default();
    let load = async |pace: &_| model.0.keep_file(list::read(text, pace).await.unwrap().keys, pace).await;
    evaluate(&model, &run_of(&format!("workload=file&file={}&{query}", Job::new(load).finish())))
}

#[test]
fn similar_names_share_no_points() {
    for servers in ["1,11", "s01,s02"] {
        let mut points = points(&format!("servers={servers}&vnodes=150"));
        points.dedup_by_key(|point| point.0);
        assert_eq!(points.len(), 300);
    }
}

#[test]
fn a_ring_depends_only_on_who_is_in_it() {
    let ring = points("vnodes=150&servers=A,B,C,D");
    assert_eq!(ring, points("vnodes=150&servers=D,C,B,A"));
    assert_eq!(ring, points("vnodes=150&servers=4&do=remove+B&do=add+B"));
    let survivors: Vec<_> = ring.into_iter().filter(|point| point.1 != "B").collect();
    assert_eq!(survivors, points("vnodes=150&servers=4&do=remove+B"));
}

#[test]
fn of_equal_points_the_first_wins_and_the_other_is_kept() {
    let ring = circle(&[(50, 0), (50, 1), (90, 2)]);
    assert_eq!([ring.owner(49), ring.owner(50), ring.owner(91)], [0; 3]);
    assert_eq!(ring.slot(51), 2);
}

#[test]
fn a_heavy_newcomer_is_the_only_taker() {
    let outcome = play("servers=A,B,C*2&vnodes=150&keys=20000&do=add&do=weight+D+4");
    let earlier = owners(&play("servers=A,B,C*2&vnodes=150&keys=20000").after);
    assert!(earlier.iter().zip(owners(&outcome.after)).all(|(was, is)| *was == is || is.1 == "D"));
    assert_near(figure(&outcome, "server-keys:D") / 20_000.0, 0.5, 0.04);
}

#[test]
fn the_ends_of_the_hash_space_wrap() {
    let ring = circle(&[(10, 0), (1 << 63, 1)]);
    assert_eq!(
        [0, 10, 11, 1 << 63, (1 << 63) + 1, u64::MAX].map(|hash| ring.owner(hash)),
        [0, 0, 1, 1, 0, 0]
    );
    assert_near(ring.shares(2).iter().sum(), 1.0, 1e-12);
    assert_eq!([0, 1, u64::MAX].map(|hash| circle(&[(0, 0), (u64::MAX, 1)]).owner(hash)), [0, 1, 1]);
    for point in [0, 12_345 << 40, u64::MAX] {
        assert_eq!(circle(&[(point, 0)]).shares(1), [1.0]);
    }
}

#[test]
fn three_copies_on_two_servers_become_two_with_a_notice() {
    for strategy in STRATEGIES {
        let query = format!("strategy={}&servers=3&copies=3", strategy.id);
        for (outcome, copies) in [(play(&query), 3), (play(&format!("{query}&do=remove+B")), 2)] {
            assert!(outcome.after.loads.iter().all(|load| load.keys + load.copies == 30));
            assert_eq!(outcome.after.copies(), copies);
            assert_eq!(outcome.notices().concat().contains("only 2 copies"), copies == 2);
        }
    }
}

#[test]
fn every_positive_weight_has_a_point_and_the_rest_are_refused() {
    let slots: Vec<_> =
        play("servers=A*0.001,B*1000&vnodes=12").after.loads.iter().map(|load| load.slots).collect();
    assert_eq!(slots, [1, 12_000]);
    for weight in ["0", "-1", "NaN", "inf", "heavy", ""] {
        for query in [format!("servers=A*{weight},B"), format!("do=weight+A+{weight}")] {
            assert!(refusal(&query).contains("A weight is a number above 0"), "{query}");
        }
    }
}

#[test]
fn impossible_and_empty_scenes_are_explained() {
    for query in ["servers=1&do=remove+A", "servers=1&do=fail+A", "servers=2&do=fail+B&do=remove+A"] {
        assert!(refusal(query).ends_with("A is the last working server, and at least one must remain."));
    }
    assert_eq!(refusal("do=add+B"), "do=add B: There is already a server called B.");
    assert_eq!(refusal("servers=a,a"), "servers: There is already a server called a.");
    assert!(play("strategy=buckets&buckets=2").notices()[0].starts_with("3 servers share 2 buckets."));
    for strategy in STRATEGIES {
        let play = |rest| play(&format!("strategy={}&{rest}", strategy.id));
        assert!(headline(&play("keys=0&do=add")).starts_with("There are no keys to place."));
        assert!(play("keys=2&do=add").notices()[0].contains(&strategy.say("more servers than keys")));
    }
}

#[test]
fn changing_virtual_nodes_or_tracing_keeps_the_keys() {
    let (few, many) = (play("vnodes=1&do=add"), play("vnodes=150&do=add"));
    assert!(few.after.keys().iter().eq(many.after.keys().iter()));
    assert!(many.after.keys().iter().map(String::from).eq((0..30).map(|number| format!("user:{number}"))));
    let figures = many.figures();
    assert_eq!(many.after.trace("a stranger").key, "a stranger");
    assert_eq!(many.figures(), figures);
}

#[test]
fn requests_pass_32_bits_and_hot_keys_leave_them_alone() {
    let outcome = with_file("a,3000000000\nb,3000000000\n", "do=hot+c+50&do=salt+a+4");
    assert_eq!([figure(&outcome, "requests"), figure(&outcome, "keys")], [6e9, 3.0]);
    assert!(exported(&outcome.after).contains("\nb,3000000000,"));
}

#[test]
fn an_export_loads_back_to_the_same_scene() {
    for strategy in STRATEGIES {
        let query = format!("strategy={}&do=add", strategy.id);
        let made = play(&format!("workload=tenants&keys=9000&skew=1.2&{query}"));
        let loaded = with_file(&exported(&made.after), &query);
        assert_eq!(exported(&loaded.after), exported(&made.after));
        assert_near(figure(&loaded, "server-traffic:A"), figure(&made, "server-traffic:A"), 1e-9);
    }
}

#[test]
fn a_link_to_loaded_keys_asks_for_the_file() {
    assert!(refusal("workload=file&file=0123456789abcdef").contains("Load the same file"));
    assert!(with_file("a\nb\n", "do=write+5").skipped().is_some());
}

#[test]
fn a_directory_of_many_tenants_stays_even_and_can_move_any_one() {
    let query = "strategy=directory&servers=4&keys=100000&do=add&do=remove+B&do=add";
    let outcome = play(query);
    assert_near(figure(&outcome, "imbalance"), 1.0, 0.001);
    assert_eq!([figure(&outcome, "map-entries"), outcome.moves.takers().count() as f64], [100_000.0, 1.0]);
    let isolated = play(&format!("{query}&do=isolate+user:77777&do=add&do=remove+A"));
    assert_eq!(figure(&isolated, "server-keys:G"), 1.0);
    assert_eq!(owners(&isolated.after)[77_777].1, "G");
}

#[test]
fn the_rings_shortcuts_agree_with_a_search_at_and_beside_every_point() {
    // Smaller gaps crowd the points into one shortcut.
    for gap_bits in [0, 20, 38, 41, 44, 50, 53, 57] {
        for first in [0, 1 << 63, u64::MAX - (40 << gap_bits)] {
            let points: Vec<u64> =
                (0..100_u64).map(|step| first.wrapping_add((step * step % 101) << gap_bits)).collect();
            let ring = circle(&Vec::from_iter(points.iter().map(|&point| (point, 0))));
            let offsets = [0, 1, u64::MAX, 1 << 39, 1 << 43, 1 << 52, u64::MAX << 43];
            for hash in points.iter().flat_map(|point| offsets.map(|offset| point.wrapping_add(offset))) {
                assert_eq!(
                    ring.slot(hash),
                    ring.points().partition_point(|&point| point < hash) % points.len()
                );
            }
        }
    }
}

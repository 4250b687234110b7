//! Every limit, at its edge and just past it.

use crate::support::*;
use shardlab::run::{Job, Link, Model, Run};
use shardlab::scene::{Compare, Playground};

#[track_caller]
fn assert_limit(query: impl Fn(usize) -> String, limit: usize, message: &str) {
    play(&query(limit));
    let refusal = refusal(&query(limit + 1));
    assert!(refusal.ends_with(message), "{refusal}");
}

#[test]
fn settings_stop_at_their_limits_and_are_named() {
    let limits = [
        ("keys", 10_000_000, "10,000,000"),
        ("servers", 1000, "1,000"),
        ("vnodes", 1000, "1,000"),
        ("buckets", 65_536, "65,536"),
        ("copies", 3, "3"),
        ("capacity", 100_000, "100,000"),
        ("cache", 10_000_000, "10,000,000"),
    ];
    for (name, limit, written) in limits {
        let message = format!("{name}: “{}” is over the limit of {written}.", limit + 1);
        assert_limit(|value| format!("strategy=buckets&{name}={value}"), limit, &message);
    }
    assert_limit(|skew| format!("skew={skew}"), 3, "skew: “4” is not a number from 0 to 3.");
    assert!(
        refusal("seed=18446744073709551616").starts_with("seed: “18446744073709551616” is over the limit")
    );
}

#[test]
fn actions_stop_at_their_limits() {
    let servers = "A scene is limited to 1,000 servers.";
    assert_limit(|adds| format!("servers=999{}", "&do=add".repeat(adds)), 1, servers);
    assert_limit(
        |count| format!("servers={}", (0..count).map(|n| format!("s{n}")).collect::<Vec<_>>().join(",")),
        1000,
        servers,
    );
    assert_limit(|count| "&do=recent".repeat(count), 1000, "do: A scene is limited to 1,000 actions.");
    assert_limit(
        |keys| format!("keys=10&do=write+{keys}&at=0"),
        9_999_990,
        "A scene is limited to 10,000,000 keys.",
    );
    assert_limit(|salts| format!("do=salt+user:1+{salts}"), 1000, "“1001” is over the limit of 1,000.");
    assert_limit(|parts| format!("do=subkey+user:1+{parts}"), 64, "“65” is over the limit of 64.");
    assert_limit(|bucket| format!("do=bucket+{bucket}+A"), 65_535, "“65536” is over the limit of 65,535.");
    assert_limit(
        |weight| format!("strategy=buckets&do=weight+A+{weight}"),
        1_000_000,
        "up to 1,000,000, not “1000001”.",
    );
    assert_limit(|step| format!("do=add&at={step}"), 1, "at: “2” is over the limit of 1.");
    assert_limit(
        |length| format!("do=add+{}", "é".repeat(length)),
        64,
        "Use 1 to 64 letters, digits or . _ : -",
    );
    let hot = "Hot keys would take 100% of all traffic. Together they must stay under 100%.";
    assert_limit(|tenths| format!("do=hot+a+33.3&do=hot+b+33.3&do=hot+c+33.{tenths}"), 3, hot);
}

#[test]
fn a_key_in_any_action_stops_at_4_kb() {
    let actions =
        ["hot+K+1", "cool+K", "salt+K+2", "pin+K+A", "scan+K+1", "split+K+A", "merge+K", "slide+K+up"];
    for action in actions.into_iter().chain(["tenant+K+A", "isolate+K", "subkey+K+2"]) {
        let query = |bytes| format!("do={}", action.replace('K', &"k".repeat(bytes)));
        assert_limit(query, 4096, "A key is limited to 4 KB (4,096 bytes).");
    }
}

#[test]
fn a_ring_stops_at_a_million_points() {
    let message = "make 1,000,001 ring points, over the limit of 1,000,000.";
    assert_limit(|weight| format!("vnodes=1&servers=A,B*{weight}"), 999_999, message);
    assert!(refusal("vnodes=1000&servers=A*999.001&do=add").ends_with(message));
}

#[test]
fn a_link_stops_at_a_million_characters() {
    let query = |length| "&".repeat(length - "#/play?".len());
    assert_limit(query, 1_000_000, "The link is over the limit of 1,000,000 characters.");
}

#[test]
fn a_refusal_comes_before_any_key_is_made() {
    let links: [(&dyn Model, _); 2] = [
        (&Playground::default(), "#/play?keys=10000000&do=add&do=remove+Q"),
        (&Compare::default(), "#/compare?strategies=mod,ring:1000&keys=10000000&servers=A*1001"),
    ];
    for (model, link) in links {
        let run = Run::from_link(model, &Link::parse(link).unwrap()).unwrap();
        assert!(matches!(Job::new(async |pace| model.evaluate(&run, pace).await).step(), Some(Err(_))));
    }
}

#[test]
fn an_unreadable_link_names_its_fault() {
    let faults = [
        ("strategy=magic", "strategy: “magic” is not one of mod, ring, range, buckets, directory"),
        ("sevrers=4", "“sevrers” is not a setting here."),
        ("servers=0", "servers: 0 is too few. The least is 1."),
        ("servers=a,,b", "servers: “” is not a server name."),
        ("servers=<b>", "servers: “<b>” is not a server name."),
        ("keys=-1", "keys: “-1” is not a whole number"),
        ("skew=NaN", "skew: “NaN” is not a number"),
        ("outage=yes", "outage: “yes” is neither 0 nor 1."),
        ("do=dance", "do=dance: “dance” is not an action."),
        ("do=hot+user:1", "do=hot user:1: Write it as “hot KEY PERCENT”."),
        ("do=remove+Q", "do=remove Q: There is no server called “Q”."),
        ("do=recover+A", "do=recover A: A is already working."),
    ];
    for (query, message) in faults {
        assert!(refusal(query).starts_with(message), "{}", refusal(query));
    }
    for list in ["mod", "mod,mod,mod,mod,mod", "mod,magic", "mod:3,ring", "mod,ring:0"] {
        let problem = Compare::default().open(&format!("#/compare?strategies={list}")).err().unwrap();
        assert!(problem.to_string().starts_with("strategies: "), "{problem}");
    }
}

#[test]
fn rows_find_the_one_point_with_room_among_a_million() {
    let ring = "strategy=bounded&bound=1&servers=A*999,B*0.001&vnodes=1000&keys=1";
    let outcome = play(&format!("{ring}&do=hot+new+50&do=salt+new+1000"));
    assert_eq!(owners(&outcome.after)[0].1, "A", "the one stored key fills A");
    assert_near(figure(&outcome, "server-traffic:B"), 0.5, 1e-9);
}

//! The search, against counts worked out by hand and against `stateright`.

use super::peer::Peer;
use super::{GUARDED, broken};
use crate::{figure, run};
use shardlab::labs::protocol::{MAX_STATES, World, broken_promises};
use shardlab::run::Report;
use stateright::{Checker, Model};

/// Cases that can fail, each with the promise that its shortest order breaks.
const TRAPS: [(&str, &str); 18] = [
    ("cutover?", "The owner holds every acknowledged write"),
    ("cutover?fence=1", "The owner holds every acknowledged write"),
    ("cutover?reject=1", "The owner holds every acknowledged write"),
    ("dual-write?", "The stores agree once a row is idle"),
    ("dual-write?rule=if-absent&race=writers", "The stores agree once a row is idle"),
    ("dual-write?rule=versions&race=delete", "The stores agree once a row is idle"),
    ("dual-write?rule=tombstones&race=rollback", "Rollback loses nothing"),
    ("unique-email?", "An email has at most one account"),
    ("unique-email?method=claim&orphans=keep&crashes=1", "No claim is left without an account"),
    ("unique-email?method=claim&orphans=sweep", "An email has at most one account"),
    ("saga?", "No charge without a gift"),
    ("saga?compensate=1&keys=0", "Nothing is done twice"),
    ("saga?compensate=1&refund-on-timeout=1", "No gift is free"),
    ("saga?compensate=1&audit=1", "An audited charge stands"),
    ("index?", "A lookup finds an order that was saved"),
    ("index?mode=lsi", "A lookup finds an order that was saved"),
    ("failover?promote=freshest", "Acknowledged writes survive promotion"),
    ("failover?ack=semi", "Acknowledged writes survive promotion"),
];

fn orders(link: &str) -> (f64, f64) {
    let link = format!("{link}&way=search");
    (figure(&link, "failing-orders"), figure(&link, "orders"))
}

#[test]
fn orders_that_fail_match_the_tables() {
    let table = [
        ("update", 6.0, [1.0, 0.0, 0.0, 0.0]),
        ("delete", 6.0, [1.0, 1.0, 1.0, 0.0]),
        ("writers", 6.0, [2.0, 2.0, 0.0, 0.0]),
        ("all", 90.0, [34.0, 32.0, 17.0, 0.0]),
    ];
    for (race, all, failing) in table {
        let found = ["overwrite", "if-absent", "versions", "tombstones"]
            .map(|rule| orders(&format!("dual-write?race={race}&rule={rule}")));
        assert_eq!(found, failing.map(|failing| (failing, all)), "{race}");
    }
    assert_eq!(orders("unique-email?"), (4.0, 6.0));
}

#[test]
fn orders_are_counted_as_walking_every_path_counts_them() {
    fn walk(peer: &Peer, world: &World, has_failed: bool) -> (f64, f64) {
        let has_failed = has_failed || broken_promises(&*peer.protocol, world) != 0;
        let counts = peer.next_states(world).into_iter().map(|next| walk(peer, &next, has_failed));
        counts.reduce(|a, b| (a.0 + b.0, a.1 + b.1)).unwrap_or((has_failed.into(), 1.0))
    }
    for link in
        ["cutover?clients=1", "saga?keys=0&gifts=1", "index?", "failover?clients=1", "unique-email?crashes=1"]
    {
        let peer = Peer::of(link);
        assert_eq!(orders(link), walk(&peer, &peer.init_states()[0], false), "{link}");
    }
}

#[test]
fn the_search_finds_each_trap_in_as_few_steps_as_stateright() {
    for (link, promise) in TRAPS {
        let searched = format!("{link}&way=search");
        assert_eq!(broken(&searched), [promise], "{link}");
        let path = Peer::of(link).checker().spawn_bfs().join().discovery("promises").expect(link);
        assert_eq!(figure(&searched, "shortest"), path.into_actions().len() as f64, "{link}");
    }
}

#[test]
fn guarded_cases_pass_in_as_many_states_as_stateright_finds() {
    let races = ["all", "rollback"].map(|race| format!("{}&race={race}", GUARDED[1]));
    for link in GUARDED.into_iter().chain(races.iter().map(String::as_str)) {
        for crashes in [0, 1] {
            let link = format!("{link}&crashes={crashes}");
            let (ours, theirs) =
                (run(&format!("{link}&way=search")), Peer::of(&link).checker().spawn_bfs().join());
            theirs.assert_properties();
            assert!(ours.headline.title.to_string().starts_with("No order breaks"), "{link}");
            assert_eq!(ours.figure("states").unwrap().value, theirs.unique_state_count() as f64, "{link}");
        }
    }
}

#[test]
fn a_search_that_is_too_large_stops_at_its_cap_and_claims_no_more() {
    let findings = run("cutover?way=search&fence=1&reject=1&clients=6");
    assert_eq!(findings.figure("states").unwrap().value, MAX_STATES as f64);
    assert!(findings.headline.detail.to_string().contains("unchecked"));
    assert_eq!(findings.figure("orders"), None);
}

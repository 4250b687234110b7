//! The whiteboard against examples worked by hand.

use crate::{run, try_run};
use shardlab::labs::whiteboard::{Record, letter};
use shardlab::picture::labs::whiteboard::{handles, moved};

fn owners(query: &str) -> String {
    let findings = run(&format!("whiteboard?keys=a:0,b:20,c:21,d:47,e:60,f:99&{query}"));
    findings.record::<Record>().keys.iter().map(|key| letter(key.is)).collect()
}

#[test]
fn a_key_walks_to_the_first_point_at_or_after_it() {
    assert_eq!(owners("servers=A:20,B:45,C:85"), "AABCCA");
    assert_eq!(owners("servers=A:20,B:45,C:85&do=add+D+50"), "AABDCA");
    assert_eq!(owners("servers=A:20,B:45,C:85&do=remove+A"), "BBBCCB");
    assert_eq!(owners("servers=A:20,B:45,A:50,C:85&do=move+A.2+70"), "AABAAA");
    assert_eq!(owners("servers=A:20&do=add"), "AABBBA");
}

#[test]
fn mod_n_counts_servers_in_the_order_they_came() {
    assert_eq!(owners("rule=mod"), "ACACAA");
    assert_eq!(owners("rule=mod&do=add"), "AABDAD");
    assert_eq!(owners("rule=mod&do=remove+A"), "BBCCBC");
}

#[test]
fn a_dragged_handle_becomes_an_action() {
    let findings = run("whiteboard?servers=A:20,B:45,A:50");
    let picture = handles(&findings, 900.0, 400.0);
    for (index, grip) in picture.grips().enumerate() {
        assert_eq!(moved(&findings, index, picture.along(grip.place.centre())), None);
    }
    assert_eq!(moved(&findings, 2, 0.998).unwrap(), "move A.2 0");
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    for (query, cause) in [
        ("servers=A:20,B:20", "already holds A"),
        ("servers=A:100", "limit of 99"),
        ("servers=Z:5", "A to H"),
        ("keys=elephant:5", "1 to 6"),
        ("servers=A:1&do=remove+A", "must remain"),
        ("do=move+D+5", "no point D"),
    ] {
        let said = try_run(&format!("whiteboard?{query}")).err().unwrap().to_string();
        assert!(said.contains(cause), "{said}");
    }
}

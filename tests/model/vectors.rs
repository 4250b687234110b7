//! Answers from real servers and client libraries. Each file in `tests/data` names its source.

use crate::support::*;
use serde_json::Value;
use shardlab::placement::range::Bound;
use shardlab::placement::{Shape, jump, redis};
use shardlab::scene::{Outcome, Trace};
use std::collections::BTreeMap;
use std::rc::Rc;

fn vectors(system: &str) -> Value {
    let path = format!("{}/tests/data/{system}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn joined(values: &Value, between: &str, each: impl Fn(&Value) -> String) -> String {
    list(values).iter().map(each).collect::<Vec<_>>().join(between)
}

/// Traces cases through whole scenes, each of which is built once.
struct Tracer(&'static str, BTreeMap<String, Rc<Outcome>>);

impl Tracer {
    fn trace(&mut self, settings: String, case: &Value) -> (Trace, String, &Outcome) {
        let key_type = case["type"].as_str().unwrap_or("text").replace("integer", "bigint");
        let query = format!("strategy={}&keys=0&keytype={key_type}&{settings}", self.0);
        let outcome = self.1.entry(query).or_insert_with_key(|query| play(query));
        let key = text(&case["key"]);
        outcome.after.admit(&key).unwrap();
        let trace = outcome.after.trace(&key);
        let written = outcome.after.map().positions().written(&key, trace.spot.position);
        (trace, written, outcome)
    }
}

/// Calls `check` with each case, and each count or layout with its answer.
fn each_answer(system: &'static str, field: &str, mut check: impl FnMut(&mut Tracer, &Value, &str, &Value)) {
    let (mut tracer, vectors) = (Tracer(system, BTreeMap::new()), vectors(system));
    assert_eq!(list(&vectors["cases"]).len(), 150);
    for case in list(&vectors["cases"]) {
        case[field]
            .as_object()
            .unwrap()
            .iter()
            .for_each(|(layout, answer)| check(&mut tracer, case, layout, answer));
    }
}

#[test]
fn jump_lands_as_published() {
    each_answer("jump", "bucket", |_, case, count, bucket| {
        assert_eq!(
            jump::land(text(&case["key"]).parse().unwrap(), count.parse().unwrap()).0,
            *bucket,
            "{case}"
        );
    });
}

#[test]
fn redis_slots_and_their_masters() {
    let (mut tracer, vectors) = (Tracer("redis", BTreeMap::new()), vectors("redis"));
    for (masters, ranges) in vectors["layouts"].as_object().unwrap() {
        let lasts: Vec<_> = list(ranges).iter().map(|range| range[1].as_u64().unwrap() as u16).collect();
        assert_eq!(redis::last_slots(lasts.len()), lasts);
        for case in list(&vectors["cases"]) {
            let (trace, slot, _) = tracer.trace(format!("servers={masters}"), case);
            assert_eq!(slot, text(&case["slot"]), "{case}");
            let master = lasts.iter().position(|&last| last >= slot.parse().unwrap());
            assert_eq!(Some(trace.spot.owner.into()), master);
        }
    }
}

#[test]
fn kafka_partitions() {
    each_answer("kafka", "partition", |tracer, case, count, partition| {
        let (trace, hash, _) = tracer.trace(format!("servers={count}"), case);
        assert_eq!(hash.parse::<i32>().unwrap() as u32, case["hash"], "{case}");
        assert_eq!(trace.spot.owner, *partition, "{case}");
    });
}

#[test]
fn cassandra_tokens_and_replicas() {
    let layouts = &vectors("cassandra")["layouts"];
    each_answer("cassandra", "replicas", |tracer, case, layout, replicas| {
        let tokens = joined(&layouts[layout], ",", |node| joined(node, "+", text));
        let nodes = list(&layouts[layout]).len();
        let (trace, token, _) = tracer.trace(format!("servers={nodes}&copies=3&tokens={tokens}"), case);
        assert_eq!(token, case["token"], "{case}");
        assert_eq!(Value::from([vec![trace.spot.owner], trace.copies].concat()), *replicas, "{case}");
    });
}

#[test]
fn ketama_points_and_servers() {
    let (mut tracer, vectors) = (Tracer("ketama", BTreeMap::new()), vectors("ketama"));
    for case in list(&vectors["cases"]) {
        let layout = &vectors["layouts"][text(&case["layout"])];
        let servers =
            joined(layout, ",", |one| format!("{}:{}*{}", text(&one["host"]), one["port"], one["weight"]));
        for servers in [servers.replace(":11211", ""), servers] {
            let (trace, hash, outcome) = tracer.trace(format!("servers={servers}"), case);
            assert_eq!(
                [hash, trace.spot.owner.to_string()],
                [text(&case["hash"]), text(&case["server"])],
                "{case}"
            );
            assert!(
                outcome
                    .after
                    .loads
                    .iter()
                    .zip(list(layout))
                    .all(|(load, server)| load.slots == server["points"])
            );
        }
    }
}

#[test]
fn postgres_remainders() {
    each_answer("postgres", "remainder", |tracer, case, modulus, remainder| {
        let mut as_int = case.clone();
        if case["type"] == "bigint" && text(&case["key"]).parse::<i32>().is_ok() {
            as_int["type"] = "int".into();
        }
        for case in [case, &as_int] {
            let (trace, hash, _) = tracer.trace(format!("servers={modulus}"), case);
            assert_eq!((hash.parse::<i64>().unwrap() as u64).to_string(), case["hash"], "{case}");
            assert_eq!(trace.spot.owner, *remainder, "{case}");
        }
    });
}

#[test]
fn citus_shards_and_their_workers() {
    each_answer("citus", "shard", |tracer, case, shards, shard| {
        let (trace, hash, _) = tracer.trace(format!("servers=3&buckets={shards}"), case);
        assert_eq!([hash, trace.spot.slot.to_string()], [text(&case["hash"]), text(shard)], "{case}");
        assert_eq!(usize::from(trace.spot.owner), trace.spot.slot % 3);
    });
}

#[test]
fn vitess_keyspace_ids_and_shards() {
    let layouts = &vectors("vitess")["layouts"];
    each_answer("vitess", "shard", |tracer, case, layout, shard| {
        let counted = (layout != "uneven").then(|| list(&layouts[layout]).len().to_string());
        for servers in counted.into_iter().chain([joined(&layouts[layout], ",", text)]) {
            let (trace, id, outcome) = tracer.trace(format!("servers={servers}"), case);
            let Shape::HashRanges(bounds) = outcome.after.map().shape() else { panic!("no ranges") };
            assert_eq!(
                [id, Bound::range_name(bounds, trace.spot.slot)],
                [text(&case["keyspace_id"]), text(shard)]
            );
        }
    });
}

#[test]
fn both_xxhashes() {
    for case in list(&vectors("xxhash")["cases"]) {
        let (key, seed) = (text(&case["key"]), text(&case["seed"]).parse().unwrap());
        assert_eq!(shardlab::placement::positions::hash(&key, seed).to_string(), case["xxh3_64"]);
        assert_eq!(xxhash_rust::xxh64::xxh64(key.as_bytes(), seed).to_string(), case["xxh64"]);
    }
}

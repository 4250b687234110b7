//! Fresh random keys against real servers, which `scripts/check-systems` starts.

use crate::support::*;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::io::Write;
use std::process::{Command, Stdio};

fn fresh(keys: impl Strategy<Value = String>) -> Vec<String> {
    let mut runner = TestRunner::default();
    (0..10_000).map(|_| keys.new_tree(&mut runner).unwrap().current()).collect()
}

fn texts() -> Vec<String> {
    fresh(prop_oneof!["[a-z:{}0-9]{0,40}", "[ -~\n\t]{0,30}", "\\PC{1,20}"])
}

/// The lines that a program prints for this input.
fn ask(program: &str, arguments: &[&str], input: String) -> Vec<String> {
    let mut child =
        Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(answer_file()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success(), "{program} failed");
    std::fs::read_to_string(answers())
        .unwrap()
        .lines()
        .filter(|line| !line.is_empty())
        .map(String::from)
        .collect()
}

fn answers() -> String {
    format!("{}/{:?}.txt", env!("CARGO_TARGET_TMPDIR"), std::thread::current().id())
}

/// A file, since a pipe would fill up while the input was still being written.
fn answer_file() -> std::fs::File {
    std::fs::File::create(answers()).unwrap()
}

fn hex(key: &str, before: &str) -> String {
    key.bytes().map(|byte| format!("{before}{byte:02x}")).collect()
}

#[test]
#[ignore = "needs the servers of scripts/check-systems"]
fn redis_agrees_on_slots_masters_and_commands() {
    let ports = std::env::var("REDIS_PORTS").expect("set by scripts/check-systems");
    let ports: Vec<_> = ports.split(' ').collect();
    let (placed, keys) = (&play("strategy=redis&servers=3").after, texts());
    let asked = |command| {
        let lines = keys.iter().map(|key| format!("{command} \"{}\"\n", hex(key, "\\x")));
        ask("redis-cli", &["-h", "127.0.0.1", "-p", ports[0]], lines.collect())
    };
    let (slots, replies) = (asked("CLUSTER KEYSLOT"), asked("EXISTS"));
    for (number, key) in keys.iter().enumerate() {
        let spot = placed.locate(key);
        let reply = match spot.owner as usize {
            0 => "0".into(),
            master => format!("MOVED {} 127.0.0.1:{}", spot.slot, ports[master]),
        };
        assert_eq!([&slots[number], &replies[number]], [&spot.slot.to_string(), &reply], "{key:?}");
    }
    let client = format!("redis-cli() {{ command redis-cli -h 127.0.0.1 -p {} \"$@\"; }}\n", ports[0]);
    let keys = keys[..300].iter().map(String::as_str).chain(["a\0'%s"]);
    let commands = keys.clone().map(|key| placed.command(&placed.trace(key)).unwrap().1 + "\n");
    let expected: Vec<_> = keys.map(|key| placed.locate(key).slot.to_string()).collect();
    assert_eq!(ask("bash", &[], client + &commands.collect::<String>()), expected);
}

#[test]
#[ignore = "needs the servers of scripts/check-systems"]
fn postgres_agrees_on_partitions_hashes_and_commands() {
    std::env::var("REDIS_PORTS").expect("set by scripts/check-systems");
    for (key_type, hasher, keys) in [
        ("text", "hashtext", texts()),
        ("int", "hashint4", fresh(any::<i32>().prop_map(|number| number.to_string()))),
        (
            "bigint",
            "hashint8",
            fresh((any::<i64>(), 0..64u32).prop_map(|(number, cut): (i64, u32)| (number >> cut).to_string())),
        ),
    ] {
        let [postgres, citus] =
            ["postgres", "citus"].map(|id| play(&format!("strategy={id}&servers=7&keytype={key_type}")));
        let mut sql = format!("BEGIN; CREATE TABLE your_table (key {key_type}) PARTITION BY HASH (key);\n");
        for part in 0..7 {
            sql += &format!(
                "CREATE TABLE p{part} PARTITION OF your_table FOR VALUES WITH (MODULUS 7, REMAINDER {part});\n"
            );
        }
        let mut expected = Vec::new();
        for key in &keys {
            let (trace, hashes) = (postgres.after.trace(key), citus.after.map().positions());
            let value = format!("convert_from('\\x{}', 'UTF8')::{key_type}", hex(key, ""));
            sql += &format!(
                "INSERT INTO your_table VALUES ({value}) RETURNING tableoid::regclass, {hasher}(key);\n"
            );
            sql += &(postgres.after.command(&trace).unwrap().1 + "\n");
            expected.extend([
                format!("p{}|{}", trace.spot.owner, hashes.written(key, hashes.of(key))),
                "t".into(),
            ]);
        }
        let answers = ask("psql", &["-XAtq", "-v", "ON_ERROR_STOP=1"], sql + "ROLLBACK;");
        assert_eq!(answers.len(), expected.len());
        for (number, (answer, expected)) in answers.iter().zip(&expected).enumerate() {
            assert_eq!(answer, expected, "{key_type} {:?}", keys[number / 2]);
        }
    }
}

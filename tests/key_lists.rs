//! Key lists as people have them, read through the public interface.
#![cfg(not(target_arch = "wasm32"))]

use indexmap::IndexMap;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shardlab::run::{Job, Problem};
use shardlab::workload::list::{self, Choice, EXPORT_HEADER, List, MAX_FILE_BYTES, guarded};
use shardlab::workload::{MAX_KEY_BYTES, MAX_KEYS};

fn read(text: &str) -> Result<List, Problem> {
    Job::new(async |pace| list::read(text, pace).await).finish()
}

fn sample(name: &str) -> String {
    let bytes = std::fs::read(format!("{}/tests/data/keys/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    encoding_rs::UTF_8.decode(&bytes).0.into_owned()
}

fn entries(list: &List) -> Vec<(&str, f64)> {
    list.keys.iter().enumerate().map(|(index, key)| (key, list.keys.requests(index))).collect()
}

/// Checks `text` as it is, with each kind of line ending, and with no last one.
#[track_caller]
fn gives(text: &str, expected: &[(&str, f64)]) {
    let unix = text.replace("\r\n", "\n");
    for text in [text, &unix.replace('\n', "\r\n"), &unix.replace('\n', "\r"), unix.trim_end_matches('\n')] {
        let list = read(text).unwrap_or_else(|problem| panic!("{text:?}: {problem}"));
        assert_eq!(entries(&list), expected, "{text:?}: {}", list.reading);
    }
}

#[track_caller]
fn gives_once(text: &str, keys: &[&str]) {
    gives(text, &keys.iter().map(|&key| (key, 1.0)).collect::<Vec<_>>());
}

#[track_caller]
fn refuses(text: &str, line: &str, cause: &str) {
    let message = match read(text) {
        Ok(list) => panic!("{text:.200} was accepted. {}", list.reading),
        Err(problem) => problem.to_string(),
    };
    assert!(
        message.starts_with(&format!("Line {line}: ")) && message.contains(cause),
        "{text:.200}: {message}"
    );
}

#[test]
fn every_sample_gives_its_known_result() {
    let five = [("user:1", 5e9), ("a b", 120.0), ("a,b", 7.0), ("café", 2.0), ("007", 1.0)];
    let tables =
        "clean.csv excel-semicolon.csv excel-unicode.txt title-rows.csv uniq-c.txt psql.txt mysql.txt";
    for name in tables.split(' ') {
        gives(&sample(name), &five);
    }
    let ten =
        ["#tag", "x|y", "a,b", "user:1", "user:2", "say \"hi\"", "cart:{42}:items", "a b", "café", "007"];
    gives_once(&sample("redis-scan-piped.txt"), &ten);
    gives_once(&sample("redis-scan-terminal.txt"), &ten);
    gives_once(&sample("redis-keys-terminal.txt"), &[7, 5, 2, 3, 1, 8, 0, 6, 4, 9].map(|index| ten[index]));
    gives(&sample("request-log.csv"), &[("k1", 2.0), ("k2", 1.0)]);
    refuses(&sample("bad-count.csv"), "3", "“many”");
    refuses(&sample("windows-1252.csv"), "2", "CSV UTF-8");
}

#[test]
fn the_reading_says_what_was_taken_and_what_was_left() {
    let reading = |text: &str| read(text).unwrap().reading;
    assert_eq!(reading("a\nb\na\n"), "Read as one key per line; added up 1 repeat.");
    assert_eq!(
        reading(&sample("request-log.csv")),
        "Read as comma-separated rows, with keys from “key” and one request for each row; added up 1 repeat."
    );
    assert_eq!(
        reading("March\nHits;Key\n1;a\n2;b\n3;Total\n"),
        "Read as semicolon-separated rows, with keys from “Key” and requests from “Hits”; \
         left out 1 line above the header; left out the total."
    );
}

#[test]
fn one_table_in_many_layouts() {
    for text in [
        "a,1200\nb,3\n",
        "a\t1,200\nb\t3\n",
        "a;1 200\nb;3,0\n",
        "a,1000\nb,3\na,200\n",
        "a,1200,\nb,3,\n,,\n",
        "\n\n KEY , Requests \n a , \"1,200\" \n   \nb,+3\n",
        "\u{feff}\"key\",\"count\"\n\"a\",\"1.2E+03\"\n\"b\",\"3.00\"\n",
        "```csv\nkey,hits,note\na,1200,\n,,checked\nb,3,\n```\n",
        "sep=|\na|1200\nb|3\n",
        "key|hits\na|1200\nb|3\n(2 rows)\n",
        "count key\n1200   a\n3      b\n",
        ",user_id,requestCount\n0,a,1200\n1,b,3\n",
        "Exported,2024\n# by the night job\nrank,page,size,views\nkey,hits\na,1200\n# more\nkey,hits\nb,3\n",
        "rank,page,size,views\n1,a,9,1200\n2,b,9,3\n",
        "tenant,order_count\na,1200\nb,3\n,1203\n",
        "Hot keys\n--------\nkey,hits\na,1200\nb,3\n",
        "   1200 a\n      9 \n      3 b\n",
        "db=# select key, count(*) from log group by 1;\n key | count \n-----+-------\n a   |  1200\n b   |     3\n\
         (2 rows)\n\nTime: 1.2 ms\ndb=# \n",
        "| Key | Hits |\n|:---|---:|\n| a | 1,200 |\n| b | 3 |\n",
        "┌─────┬──────┐\n│ key │ hits │\n├─────┼──────┤\n│ a   │ 1200 │\n│ b   │ 3    │\n└─────┴──────┘\n",
    ] {
        gives(text, &[("a", 1200.0), ("b", 3.0)]);
    }
    gives("key;hits\na;1.200\nb;3.000.000\n", &[("a", 1200.0), ("b", 3e6)]);
    gives("key,hits\na,0\nb,\"12,34,567\"\n", &[("a", 0.0), ("b", 1_234_567.0)]);
}

#[test]
fn keys_are_exact() {
    let keys = ["007", "7", "A", "a", "18446744073709551615", "18446744073709551614", "1e3", "'x", "=1+1"];
    gives_once(&keys.join("\n"), &keys);
    gives_once(&format!("key,hits\n{},1\n", keys.join(",1\n")), &keys);
    gives_once("key,hits\n\" a \",1\n a ,1\n\"x \"\"y\"\"\",1\nTotal,1\n", &[" a ", "a", "x \"y\"", "Total"]);
    gives("a,1\nb,1\ntotal,2\nc,1\n", &[("a", 1.0), ("b", 1.0), ("total", 2.0), ("c", 1.0)]);
    gives_once(" key | hits\n-----+-----\n x|y |    1\n |   |    1\n", &["x|y", "|"]);
    gives_once("+-------+---+\n| key   | n |\n+-------+---+\n| a | b | 1 |\n+-------+---+\n", &["a | b"]);
    gives_once("127.0.0.1:6379> keys *\n1) \"\"\n2) \"a\\tb\\\\\"\n127.0.0.1:6379> \n", &["", "a\tb\\"]);
}

#[test]
fn a_single_column_loses_only_its_header() {
    for text in [
        "1\n2\n",
        "Key\n1\n2\n",
        "user_id\n1\n2\n",
        "\"id\"\n\"1\"\n\"2\"\n",
        "My keys\n\nkey\n1\n2\n",
        "key,\n1,\n2,\n",
        " id \n----\n  1\n  2\n(2 rows)\n",
        "+----+\n| id |\n+----+\n|  1 |\n|  2 |\n+----+\n2 rows in set\n",
    ] {
        gives_once(text, &["1", "2"]);
    }
    gives_once("user\nadmin\nkey\n", &["user", "admin", "key"]);
    gives_once("key\na,1\nb,2\n", &["a,1", "b,2"]);
    gives_once("order 66\norder 67\n", &["order 66", "order 67"]);
    gives_once("eu|alice\nus|bob\n", &["eu|alice", "us|bob"]);
    gives_once("10.0.0.1\n{42}:cart\n<a:b>\n", &["10.0.0.1", "{42}:cart", "<a:b>"]);
}

#[test]
fn a_size_or_a_time_is_never_a_count() {
    for header in
        ["key,size", "key,Bytes", "key,byte_count", "key,total_time", "user_id,latencyMs", "key,ttl"]
    {
        gives(&format!("{header}\na,500\nb,90\na,500\n"), &[("a", 2.0), ("b", 1.0)]);
    }
    gives("ts key op\n1 a get\n2 a set\n", &[("a", 2.0)]);
    refuses("a,1700000000\nb,1700000003\n", "1", "names them");
    refuses("0,k1,500,get\n1,k2,90,get\n", "1", "names them");
}

#[test]
fn an_ambiguous_file_is_refused_with_its_fix() {
    refuses("a,b\nc,d\n", "1", "“key,requests”");
    refuses("\n1,alice\n2,bob\n", "2", "“key,requests”");
    refuses("a 66\nb 67\n", "1", "“key requests”");
    refuses("Title,\n,\nCOUNT\n5\n", "3", "no column of keys");
    refuses("5 a\n3 b\n", "1", "names them");
    refuses("id,email\n1,a@b\n", "1", "name that column “key”");
    refuses("key,reads,writes\na,1,2\n", "1", "“reads” and “writes”");
    refuses("key,price\na,1\n", "1", "“requests”");
    refuses("time,key,retry_count\n0,a,1\n", "1", "“retry_count”");
    refuses("key,hits\na,1.234\n", "2", "a fraction or 1234");
    refuses("key;hits\na;1,234\n", "2", "a fraction or 1234");
    refuses("[\n\"a\"\n]", "1", "JSON");
    refuses("k\0e\0y\0\n\0", "1", "UTF-8");
}

#[test]
fn a_bad_row_is_named_by_its_true_line() {
    for end in ["\n", "\r\n", "\r"] {
        let start = "Title\n\nkey,hits\n\"two\nlines\",1\n\n".replace('\n', end);
        for (row, cause) in [
            ("b,-1", "“-1”"),
            ("b,1.5", "whole number"),
            ("b,NaN", "“NaN”"),
            ("b,\"1,20\"", "“1,20”"),
            ("b,", "count of requests is missing"),
            (",5", "key is missing"),
            ("b,5,000", "3 values"),
            ("\"b,1", "quote"),
            ("b\u{fffd},1", "UTF-8"),
        ] {
            refuses(&format!("{start}{row}{end}\"c\",1{end}"), "7", cause);
        }
    }
    refuses(&format!("{}b,many\r\n", "a,1\r\n".repeat(99_999)), "100,000", "“many”");
    refuses("Top keys\na,1\nb,2\n", "1", "delete the row");
    refuses("user:1,many\nuser:2,3\n", "1", "“many”");
    refuses("\"a\"\n\"\\xff\"\n", "2", "binary");
    refuses(&sample("mysql.txt").repeat(2), "12", "second table");
    refuses("key,size\na,5\nEnd of report\n", "3", "one value");
    refuses("key,hits\na,0\n", "2", "is 0");
}

#[test]
fn a_file_without_keys_says_so() {
    for text in ["", "\u{feff}", " \n\r\n", "key,requests\n", "key", " key \n-----\n(0 rows)\n"] {
        assert!(read(text).err().is_some_and(|problem| problem.to_string().contains("no keys")), "{text:?}");
    }
}

#[test]
fn limits_are_met_exactly_and_refused_by_name() {
    assert!(list::check_size(MAX_FILE_BYTES).is_ok());
    assert!(list::check_size(MAX_FILE_BYTES + 1).unwrap_err().to_string().contains("100 MB"));

    let longest = "é".repeat(MAX_KEY_BYTES / 2);
    gives_once(&longest, &[&longest]);
    refuses(&format!("a\n{longest}x"), "2", "4 KB");
    refuses(&format!("a\n{}", longest.repeat(1000)), "2", "4 KB");
    refuses(&format!("a,1\n\"{}", "b,1\n".repeat(1_000_000)), "2", "quote");

    gives("a,9007199254740991\nb,1\n", &[("a", 9_007_199_254_740_991.0), ("b", 1.0)]);
    refuses("a,9007199254740991\nb,1\nc,1\n", "3", "2^53");
    refuses("a,9007199254740993\n", "1", "2^53");
    refuses(&format!("a,{}\n", "9".repeat(400)), "1", "2^53");
}

#[test]
fn the_first_key_past_the_limit_is_refused() {
    let thousand: String = (0..1000).map(|low| format!("_{low:03}\n")).collect();
    let text: String = (0..MAX_KEYS / 1000).map(|high| thousand.replace('_', &high.to_string())).collect();
    refuses(&(text + "0000\nextra\n"), "10,000,002", "10,000,000 keys");
}

#[test]
fn long_texts_of_any_shape_are_read_in_steps() {
    for line in ["a\n", "\n", " \n", ",\n", "a,1\n", "      1 a\n"] {
        let text = line.repeat(2_000_000 / line.len());
        let mut job = Job::new(async |pace| list::read(&text, pace).await);
        let steps = (1..).find(|_| job.step().is_some()).unwrap();
        assert!(steps > text.len() / 100_000, "{line:?} took {steps} steps");
    }
}

#[test]
fn an_apostrophe_is_stripped_only_under_the_export_header() {
    assert_eq!(
        ["=1+1", "+a", "-1", "@a", "'a", "\ta", "\ra"].map(|key| guarded(key) == format!("'{key}")),
        [true; 7]
    );
    assert_eq!(guarded("a=1"), "a=1");
    gives("key,requests,position,server\n'=1+1,0.25,9,A\n''a,0,9,A\n", &[("=1+1", 0.25), ("'a", 0.0)]);
    gives_once("key,requests\n'=1+1,1\n", &["'=1+1"]);
}

fn awkward_key() -> impl Strategy<Value = String> {
    prop_oneof![
        "[ \t\r\n,;|\"'=+@#\\\\a0é\u{feff}\u{0}-]{0,5}",
        "key|Total|\\(1 row\\)|sep=;",
        "[^\u{fffd}]{0,8}"
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn an_export_loads_back_the_same(
        rows in prop::collection::vec((awkward_key(), prop_oneof![Just(0.0), Just(1.0), 0.0..1e-9, 0.0..1e12]), 0..12)
    ) {
        let keys: IndexMap<String, f64> = rows.into_iter().chain([("busy".into(), 1.0)]).collect();
        let mut export = csv::Writer::from_writer(Vec::new());
        export.write_record(EXPORT_HEADER)?;
        for (key, requests) in &keys {
            export.write_record([&guarded(key), requests.to_string().as_str(), "-12", "A"])?;
        }
        let list = read(str::from_utf8(&export.into_inner()?)?)?;
        prop_assert_eq!(entries(&list), keys.iter().map(|(key, n)| (key.as_str(), *n)).collect::<Vec<_>>());
    }

    #[test]
    fn a_quoted_table_agrees_with_a_plain_map(
        rows in prop::collection::vec(("[ \t\n,;|\"a0é]{1,3}", 1..5000u32), 1..30),
        delimiter in prop::sample::select(b",;\t".as_slice()),
    ) {
        let mut table =
            csv::WriterBuilder::new().delimiter(delimiter).quote_style(csv::QuoteStyle::Always).from_writer(Vec::new());
        let mut expected = IndexMap::<&str, f64>::new();
        table.write_record(["Hits", "Key"])?;
        for (key, requests) in &rows {
            table.write_record([&requests.to_string(), key])?;
            *expected.entry(key).or_default() += f64::from(*requests);
        }
        let list = read(str::from_utf8(&table.into_inner()?)?)?;
        prop_assert_eq!(entries(&list), Vec::from_iter(expected));
    }

    #[test]
    fn any_text_gives_keys_or_a_message(
        text in "(key|hits|```|sep=|---|1\\) |\\(1 row\\)|[\n\n\r ,;|+│─\"\\\\é1\t\u{feff}]|\n){0,24}"
    ) {
        match read(&text) {
            Ok(list) => prop_assert!(!list.keys.is_empty()),
            Err(problem) => prop_assert!(problem.to_string().ends_with('.')),
        }
    }
}

fn read_as(text: &str, choice: Option<Choice>) -> list::Reading {
    Job::new(async |pace| list::read_as(text, choice, pace).await).finish()
}

#[test]
fn an_ambiguous_list_asks_and_takes_any_answer() {
    let text = "a,7,2\nb,8,3\na,9,4\n";
    let asked = read_as(text, None);
    let preview = asked.preview.unwrap();
    assert!(preview.is_guess && asked.list.is_err() && preview.rows[2] == ["a", "9", "4"]);
    for (key, count, has_header, expected) in [
        (Some(0), Some(2), false, &[("a", 6.0), ("b", 3.0)][..]),
        (Some(1), None, true, &[("8", 1.0), ("9", 1.0)]),
        (None, None, true, &[("b,8,3", 1.0), ("a,9,4", 1.0)]),
    ] {
        let answered = read_as(text, Some(Choice { key, count, has_header }));
        assert_eq!(entries(&answered.list.unwrap()), expected);
        assert_eq!(
            answered.preview.map(|again| (again.rows, again.is_guess)),
            Some((preview.rows.clone(), false))
        );
    }
}

#[test]
fn every_samples_preview_offers_the_choice_that_was_made() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/keys")).unwrap() {
        let text = sample(file.unwrap().file_name().to_str().unwrap());
        let list::Reading { preview: Some(preview), list: Ok(list) } = read_as(&text, None) else { continue };
        let again = read_as(&text, Some(preview.choice)).list.unwrap();
        assert!(!preview.is_guess && entries(&again) == entries(&list), "{}", again.reading);
    }
}

#[test]
fn a_choice_overrules_a_header_and_gets_past_a_bad_count() {
    let headerless = Choice { key: Some(0), count: None, has_header: false };
    assert_eq!(entries(&read_as("key\nb\n", Some(headerless)).list.unwrap()), [("key", 1.0), ("b", 1.0)]);
    let text = sample("bad-count.csv");
    let choice = Choice { count: None, ..read_as(&text, None).preview.unwrap().choice };
    assert_eq!(read_as(&text, Some(choice)).list.unwrap().keys.len(), 3);
}

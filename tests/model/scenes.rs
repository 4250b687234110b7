//! Random scenes, whose actions are all acceptable and cover every verb.

use crate::naive::letters;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use shardlab::placement::STRATEGIES;
use shardlab::run::{Link, Run};
use shardlab::scene::Playground;

const COMMON_VERBS: [&str; 12] =
    ["add", "remove", "fail", "recover", "weight", "hot", "cool", "salt", "pin", "write", "scan", "recent"];
const NAMES: [&str; 8] = ["B", "east", "1", "11", "s01", "s02", "東京", "-db.a:1_"];
const WEIGHTS: [&str; 8] = ["1", "1", "2", "0.5", "0.1", "0.3", "0.001", "7.25"];
/// Keys of each workload, keys that a write would bring, a salted row, and awkward text.
const KEYS: [&str; 20] = [
    "user:0",
    "user:7",
    "user:31",
    "user:150",
    "user:7:0",
    "user:007",
    "giant:1/0",
    "giant:2/2",
    "tenant:30/73",
    "00:00:20",
    "15/",
    "a b",
    " edge ",
    "a&do=add",
    "100%3A%",
    "=1+1",
    "'é東🙂#?",
    "say \"a,b\"",
    "two\nlines",
    "zz",
];
const TENANTS: [&str; 7] = ["giant:1", "giant:2", "tenant:2", "tenant:30", "user:7", "user:150", "no one"];

pub fn verbs() -> Vec<&'static str> {
    let own = STRATEGIES.iter().flat_map(|strategy| strategy.verbs).map(|verb| verb.name);
    COMMON_VERBS.into_iter().chain(own).collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub settings: Vec<(&'static str, String)>,
    pub actions: Vec<String>,
}

impl Scene {
    /// The five basic strategies and, to keep the suites quick, a third of the rest, which varies with the scene.
    pub fn strategies(&self) -> impl Iterator<Item = &'static shardlab::placement::Strategy> {
        let turn = xxhash_rust::xxh3::xxh3_64(format!("{self:?}").as_bytes()) as usize % 3;
        let chosen =
            (0..).zip(STRATEGIES).filter(move |(place, strategy)| strategy.is_core() || place % 3 == turn);
        chosen.map(|(_, &strategy)| strategy)
    }

    pub fn get(&self, name: &str) -> &str {
        &self.settings.iter().find(|setting| setting.0 == name).unwrap().1
    }

    pub fn run(&self, strategy: &str) -> Run {
        let settings = self.settings.iter().map(|(name, value)| (*name, value.as_str()));
        let actions = self.actions.iter().map(|action| ("do", action.as_str()));
        let pairs = settings.chain([("strategy", strategy)]).chain(actions);
        let pairs = pairs.map(|(name, value)| (name.into(), value.into())).collect();
        Run::from_link(&Playground::default(), &Link { route: "play".into(), pairs }).unwrap()
    }
}

/// Enough about the servers to tell which actions would be refused.
struct Roster {
    present: Vec<String>,
    used: Vec<String>,
    failed: Vec<String>,
}

impl Roster {
    fn add(&mut self, name: Option<&str>) {
        let unused = || (0..).map(letters).find(|name| !self.used.contains(name)).unwrap();
        let name = name.map_or_else(unused, String::from);
        self.used.push(name.clone());
        self.present.push(name);
    }

    fn action(&mut self, verb: &str, [server, subject, amount]: [Index; 3]) -> Option<String> {
        let (server, key, tenant) =
            (server.get(&self.present).clone(), subject.get(&KEYS), subject.get(&TENANTS));
        let is_down = self.failed.contains(&server);
        let has_cover = self.present.iter().any(|other| *other != server && !self.failed.contains(other));
        let rest = match verb {
            "add" => {
                let name =
                    NAMES.get(subject.index(16)).filter(|name| !self.present.contains(&name.to_string()));
                self.add(name.copied());
                return Some(name.map_or("add".into(), |name| format!("add {name}")));
            }
            "remove" if has_cover => {
                self.present.retain(|other| *other != server);
                self.failed.retain(|other| *other != server);
                server
            }
            "fail" if has_cover && !is_down => {
                self.failed.push(server.clone());
                server
            }
            "recover" => self.failed.pop()?,
            "remove" | "fail" => return None,
            "recent" => return Some(verb.into()),
            "weight" => format!("{server} {}", amount.get(&WEIGHTS)),
            "hot" => format!("{key} {}", amount.get(&[0.0, 0.5, 3.0, 4.9])),
            "cool" | "merge" => key.to_string(),
            "salt" | "scan" => format!("{key} {}", 1 + amount.index(12)),
            "pin" | "split" => format!("{key} {server}"),
            "write" => (1 + amount.index(120)).to_string(),
            "slide" => format!("{key} {}", amount.get(&["up", "down"])),
            "bucket" => format!("{} {server}", amount.index(20)),
            "tenant" => format!("{tenant} {server}"),
            "subkey" => format!("{tenant} {}", 2 + amount.index(6)),
            "grow" => {
                self.add(None);
                format!("{},{}:{server}", subject.index(8), amount.index(20))
            }
            "isolate" => {
                self.add(None);
                tenant.to_string()
            }
            _ => panic!("teach the random scenes to {verb}"),
        };
        Some(format!("{verb} {rest}"))
    }
}

fn servers(weighted: bool) -> impl Strategy<Value = String> {
    let weights = if weighted { &WEIGHTS[..] } else { &WEIGHTS[..1] };
    let names = proptest::sample::subsequence(&NAMES[..], 1..7).prop_shuffle();
    let named = (names, prop::collection::vec(select(weights), 6)).prop_map(|(names, weights)| {
        names
            .iter()
            .zip(weights)
            .map(|(name, weight)| format!("{name}*{weight}"))
            .collect::<Vec<_>>()
            .join(",")
    });
    prop_oneof![3 => (1..7u8).prop_map(|count| count.to_string()), 1 => Just("27".into()), 4 => named]
}

/// Scenes that use only these verbs. Servers start with weights only if `weight` is among them.
pub fn scenes(mut verbs: Vec<&'static str>) -> impl Strategy<Value = Scene> {
    let one_of =
        |name, values: &'static [&str]| select(values).prop_map(move |value| (name, value.to_string()));
    let settings = vec![
        one_of("keys", &["0", "1", "2", "30", "30", "101", "160", "160"]),
        one_of("workload", &["users", "users", "events", "tenants"]),
        one_of("rekey", &["time", "source", "bucket"]),
        one_of("skew", &["0", "0", "0.7", "3"]),
        one_of("seed", &["0", "1", "42", "18446744073709551615"]),
        one_of("copies", &["1", "2", "3"]),
        one_of("vnodes", &["1", "2", "5", "12"]),
        one_of("buckets", &["1", "3", "16", "100"]),
        one_of("cache", &["0", "3", "1000"]),
        one_of("outage", &["0", "0", "1"]),
        one_of("bound", &["1", "1.1", "1.25", "3"]),
    ];
    let servers = servers(verbs.contains(&"weight"));
    verbs.extend(["add", "add", "remove"]);
    let draws = prop::collection::vec((select(verbs), any::<[Index; 3]>()), 0..14);
    (settings, servers, draws).prop_map(|(mut settings, servers, draws)| {
        let present: Vec<_> = crate::naive::servers(&servers).into_iter().map(|server| server.name).collect();
        let mut roster = Roster { used: present.clone(), present, failed: Vec::new() };
        settings.push(("servers", servers));
        Scene {
            settings,
            actions: draws.into_iter().filter_map(|(verb, picks)| roster.action(verb, picks)).collect(),
        }
    })
}

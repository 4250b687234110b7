//! The manual's rules, written the slow and obvious way. It shares only hash functions with the product.

mod algorithms;
mod directory;
mod hashed;
pub mod range;
mod systems;

use crate::scenes::Scene;
use std::collections::BTreeMap;

pub fn hash(text: &str, seed: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(text.as_bytes(), seed)
}

/// Each name once, where it first comes.
fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> Vec<String> {
    names.collect::<indexmap::IndexSet<_>>().into_iter().cloned().collect()
}

pub fn letters(number: usize) -> String {
    let pairs = ('A'..='Z').flat_map(|first| ('A'..='Z').map(move |second| format!("{first}{second}")));
    ('A'..='Z').map(String::from).chain(pairs).nth(number).unwrap()
}

#[derive(Clone)]
pub struct Server {
    pub name: String,
    weight: f64,
    failed: bool,
}

fn server(name: &str, weight: f64) -> Server {
    Server { name: name.into(), weight, failed: false }
}

pub fn servers(text: &str) -> Vec<Server> {
    let named =
        |entry: &str| entry.split_once('*').map(|(name, weight)| server(name, weight.parse().unwrap()));
    match text.parse() {
        Ok(count) => (0..count).map(|number| server(&letters(number), 1.0)).collect(),
        Err(_) => text.split(',').map(|entry| named(entry).unwrap()).collect(),
    }
}

/// What every rule may look at.
pub struct World {
    pub servers: Vec<Server>,
    /// Every name, in order of first use.
    used: Vec<String>,
    keys: Vec<String>,
    seed: u64,
}

impl World {
    fn names(&self) -> Vec<String> {
        self.servers.iter().map(|server| server.name.clone()).collect()
    }

    fn server(&mut self, name: &str) -> &mut Server {
        self.servers.iter_mut().find(|server| server.name == name).unwrap()
    }

    fn add(&mut self, name: &str) -> String {
        let unused = (0..).map(letters).find(|name| !self.used.contains(name)).unwrap();
        let name = if name.is_empty() { unused } else { name.into() };
        self.servers.push(server(&name, 1.0));
        self.used.push(name.clone());
        name
    }

    /// All the servers, starting at this one and wrapping round.
    fn line_from(&self, name: &str) -> Vec<String> {
        let mut names = self.names();
        names.rotate_left(self.servers.iter().position(|server| server.name == name).unwrap());
        names
    }
}

trait Rule {
    /// Every server, in the order that they would answer for the key.
    fn line(&self, world: &World, key: &str) -> Vec<String>;

    /// Hears of each action once the world has changed. `subject` and `last` are its words after the verb.
    fn act(&mut self, _world: &World, _verb: &str, _subject: &str, _last: &str) {}
}

pub struct Naive {
    pub world: World,
    rule: Box<dyn Rule>,
    unwritten: Vec<String>,
    /// The first key that draws traffic.
    first_busy: usize,
    skew: f64,
    ever_hot: Vec<String>,
    hot: BTreeMap<String, f64>,
    salts: BTreeMap<String, usize>,
    pins: BTreeMap<String, String>,
    /// How many buckets `grow` may name, which is none under other strategies.
    movable: usize,
}

impl Naive {
    /// `keys` are the starting keys, then all that will be written.
    pub fn new(scene: &Scene, strategy: &str, mut keys: Vec<String>) -> Self {
        let number = |name| scene.get(name).parse::<u64>().unwrap();
        let (servers, unwritten) = (servers(scene.get("servers")), keys.split_off(number("keys") as usize));
        let used = servers.iter().map(|server| server.name.clone()).collect();
        let world = World { servers, used, keys, seed: number("seed") };
        let rule: Box<dyn Rule> = match strategy {
            "mod" => Box::new(hashed::Modulo),
            "ring" => Box::new(hashed::Ring::new(&world, number("vnodes") as f64)),
            "buckets" => Box::new(hashed::Buckets::new(&world, number("buckets") as usize)),
            "range" => Box::new(range::Ranges::new(&world)),
            "directory" => Box::new(directory::Directory::new(&world)),
            "jump" => Box::new(algorithms::Jump),
            "rendezvous" => Box::new(algorithms::Rendezvous),
            "maglev" => Box::new(algorithms::Maglev::new(&world, number("buckets"))),
            "bounded" => Box::new(algorithms::Bounded::new(
                &world,
                number("vnodes") as f64,
                scene.get("bound").parse().unwrap(),
            )),
            "redis" => Box::new(systems::redis(&world)),
            "kafka" => Box::new(systems::Kafka),
            "cassandra" => Box::new(systems::Cassandra(hashed::Ring::new(&world, number("vnodes") as f64))),
            "ketama" => Box::new(systems::Ketama::new(&world)),
            "postgres" => Box::new(systems::Postgres),
            "citus" => Box::new(systems::citus(&world, number("buckets") as usize)),
            "vitess" => Box::new(systems::Vitess::new(&world)),
            _ => panic!("write a naive {strategy}"),
        };
        let (ever_hot, hot, salts, pins) = Default::default();
        let skew = scene.get("skew").parse().unwrap();
        let movable = if strategy == "buckets" { number("buckets") as usize } else { 0 };
        Self { world, rule, unwritten, first_busy: 0, skew, ever_hot, hot, salts, pins, movable }
    }

    fn grow(&mut self, list: &str) {
        let added = self.world.add("");
        let moves: Vec<_> =
            list.split(',').map(|item| item.split_once(':').unwrap_or((item, &added))).collect();
        if moves.iter().all(|(bucket, _)| bucket.parse::<usize>().unwrap() < self.movable) {
            moves.iter().for_each(|(bucket, server)| self.rule.act(&self.world, "bucket", bucket, server));
        } else {
            self.rule.act(&self.world, "add", &added, "");
        }
    }

    pub fn act(&mut self, action: &str) {
        let (verb, rest) = action.split_once(' ').unwrap_or((action, ""));
        if verb == "grow" {
            return self.grow(rest);
        }
        let has_last = !["add", "remove", "fail", "recover", "cool", "write", "recent", "merge", "isolate"]
            .contains(&verb);
        let (subject, last) = if has_last { rest.rsplit_once(' ').unwrap() } else { (rest, "") };
        let (mut subject, mut last) = (subject.to_string(), last.to_string());
        match verb {
            "add" => subject = self.world.add(&subject),
            "isolate" => last = self.world.add(""),
            "remove" => {
                self.world.servers.retain(|server| server.name != subject);
                self.pins.retain(|_, server| *server != subject);
            }
            "fail" | "recover" => self.world.server(&subject).failed = verb == "fail",
            "weight" => self.world.server(&subject).weight = last.parse().unwrap(),
            "hot" => {
                self.ever_hot.push(subject.clone());
                self.hot.insert(subject.clone(), last.parse::<f64>().unwrap() / 100.0);
            }
            "cool" => drop((self.hot.remove(&subject), self.salts.remove(&subject))),
            "salt" => drop(self.salts.insert(subject.clone(), last.parse().unwrap())),
            "pin" => drop(self.pins.insert(subject.clone(), last.clone())),
            "write" => {
                self.first_busy = self.world.keys.len();
                self.world.keys.extend(self.unwritten.drain(..subject.parse::<usize>().unwrap()));
            }
            _ => {}
        }
        self.rule.act(&self.world, verb, &subject, &last);
    }

    pub fn line(&self, key: &str) -> Vec<String> {
        match self.pins.get(key) {
            Some(server) => self.world.line_from(server),
            None => self.rule.line(&self.world, key),
        }
    }

    pub fn works(&self, name: &str) -> bool {
        self.world.servers.iter().any(|server| server.name == name && !server.failed)
    }

    pub fn owner(&self, key: &str) -> String {
        self.line(key).into_iter().find(|name| self.works(name)).unwrap()
    }

    pub fn owners(&self) -> BTreeMap<String, String> {
        self.world.keys.iter().chain(&self.ever_hot).map(|key| (key.clone(), self.owner(key))).collect()
    }

    /// Each server's share of the traffic, if it has any.
    pub fn traffic(&self) -> BTreeMap<String, f64> {
        let busy = self.world.keys.iter().zip(1..).skip(self.first_busy);
        let cool = busy.filter(|(key, _)| !self.hot.contains_key(*key));
        let cool: Vec<_> = cool.map(|(key, rank)| (key, libm::pow(f64::from(rank), -self.skew))).collect();
        let (weight, hot) = (cool.iter().map(|pair| pair.1).sum::<f64>(), self.hot.values().sum::<f64>());
        let whole = if cool.is_empty() && hot > 0.0 { hot } else { 1.0 };
        let shares = cool.iter().map(|&(key, own)| (key, own / weight * (1.0 - hot)));
        let mut traffic = BTreeMap::new();
        for (key, share) in shares.chain(self.hot.iter().map(|(key, share)| (key, share / whole))) {
            let rows = match self.salts.get(key) {
                Some(&salts) => (0..salts).map(|salt| format!("{key}:{salt}")).collect(),
                None => vec![key.clone()],
            };
            for row in &rows {
                *traffic.entry(self.owner(row)).or_default() += share / rows.len() as f64;
            }
        }
        traffic
    }
}

//! What real systems do with a hash as servers come and go. The hashes are the product's, which the vectors check.

use super::hashed::{Buckets, Ring};
use super::{Rule, World, distinct};
use md5::{Digest, Md5};
use shardlab::placement::strategy;
use shardlab::workload::KeyType;

fn written(id: &str, key: &str) -> String {
    let system = strategy(id).unwrap().system().unwrap();
    (system.written)((system.position)(system.read(key, KeyType::Text)))
}

fn number(id: &str, key: &str) -> i64 {
    written(id, key).parse().unwrap()
}

pub struct Kafka;

impl Rule for Kafka {
    fn line(&self, world: &World, key: &str) -> Vec<String> {
        world.line_from(
            &world.servers[number("kafka", key).rem_euclid(1 << 31) as usize % world.servers.len()].name,
        )
    }
}

pub struct Postgres;

impl Rule for Postgres {
    fn line(&self, world: &World, key: &str) -> Vec<String> {
        let sum = (number("postgres", key) as u64).wrapping_add(0x49a0f4dd15e5a8e3);
        world.line_from(&world.servers[(sum % world.servers.len() as u64) as usize].name)
    }
}

pub struct Cassandra(pub Ring);

impl Rule for Cassandra {
    fn line(&self, _world: &World, key: &str) -> Vec<String> {
        distinct(self.0.walk(number("cassandra", key).abs_diff(i64::MIN)))
    }

    fn act(&mut self, world: &World, verb: &str, subject: &str, last: &str) {
        self.0.act(world, verb, subject, last);
    }
}

pub struct Ketama(Ring);

impl Ketama {
    pub fn new(world: &World) -> Self {
        let total: f64 = world.servers.iter().map(|server| server.weight).sum();
        let mut points = Vec::new();
        for server in &world.servers {
            let share = (server.weight / total.min(1.0)) as f32 / total.max(1.0) as f32;
            for number in 0..(share * 160.0 / 4.0 * world.servers.len() as f32) as usize {
                for word in Md5::digest(format!("{}-{number}", server.name)).chunks(4) {
                    points.push((u32::from_le_bytes(word.try_into().unwrap()).into(), server.name.clone()));
                }
            }
        }
        points.sort_by_key(|point| point.0);
        Self(Ring { vnodes: 0.0, points })
    }
}

impl Rule for Ketama {
    fn line(&self, world: &World, key: &str) -> Vec<String> {
        // Only the first three in line and the first that works matter, and a long walk finds those.
        let mut line = Vec::new();
        for name in
            self.0.walk(number("ketama", key) as u64).chain(world.servers.iter().map(|server| &server.name))
        {
            if !line.contains(name) {
                line.push(name.clone());
                if line.len() > 2 && world.servers.iter().any(|server| server.name == *name && !server.failed)
                {
                    break;
                }
            }
        }
        line
    }

    fn act(&mut self, world: &World, _verb: &str, _subject: &str, _last: &str) {
        *self = Self::new(world);
    }
}

pub fn citus(world: &World, shards: usize) -> Buckets {
    Buckets::dealt(world, shards, false, |_, key, shards| {
        ((number("citus", key) + (1 << 31)) as usize / ((1 << 32) / shards)).min(shards - 1)
    })
}

pub fn redis(world: &World) -> Buckets {
    let (names, mut homes) = (world.names(), Vec::new());
    for (done, name) in (1..).zip(&names) {
        homes.resize((done as f64 * 16_384.0 / names.len() as f64).round() as usize, name.clone());
    }
    Buckets { homes, weighted: false, lowest_first: true, bucket: |_, key, _| number("redis", key) as usize }
}

/// Each shard's range, in order.
pub struct Vitess(Vec<(std::ops::Range<u128>, String)>);

impl Vitess {
    pub fn new(world: &World) -> Self {
        let bound = |number: u128| (number * 256 / world.servers.len() as u128) << 56;
        Self(
            (0..).zip(world.names()).map(|(number, name)| (bound(number)..bound(number + 1), name)).collect(),
        )
    }
}

impl Rule for Vitess {
    fn line(&self, world: &World, key: &str) -> Vec<String> {
        let id = u128::from_str_radix(&written("vitess", key), 16).unwrap();
        world.line_from(&self.0.iter().find(|shard| shard.0.contains(&id)).unwrap().1)
    }

    fn act(&mut self, world: &World, verb: &str, subject: &str, _last: &str) {
        let width = |shard: &(std::ops::Range<u128>, String)| shard.0.end - shard.0.start;
        if verb == "remove" {
            let (gone, _) = self.0.remove(self.0.iter().position(|shard| shard.1 == subject).unwrap());
            let beside =
                self.0.iter_mut().filter(|shard| shard.0.end == gone.start || shard.0.start == gone.end);
            let (heir, _) = beside.min_by_key(|shard| width(shard)).unwrap();
            *heir = heir.start.min(gone.start)..heir.end.max(gone.end);
        } else if world.servers.len() > self.0.len() {
            let (widest, _) = self.0.iter_mut().max_by_key(|shard| width(shard)).unwrap();
            let upper = (widest.start + widest.end).div_ceil(2)..widest.end;
            widest.end = upper.start;
            self.0.push((upper, world.names().pop().unwrap()));
            self.0.sort_by_key(|shard| shard.0.start);
        }
    }
}

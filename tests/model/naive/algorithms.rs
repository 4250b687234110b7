//! Jump, rendezvous, Maglev and bounded loads.

use super::hashed::Ring;
use super::{Rule, World, hash};
use std::collections::BTreeMap;

pub struct Jump;

impl Rule for Jump {
    fn line(&self, world: &World, key: &str) -> Vec<String> {
        let (number, _) = shardlab::placement::jump::land(hash(key, world.seed), world.servers.len() as u32);
        world.line_from(&world.servers[number as usize].name)
    }
}

pub struct Rendezvous;

impl Rule for Rendezvous {
    fn line(&self, world: &World, key: &str) -> Vec<String> {
        let score = |name: &str, weight: f64| {
            let mut bits = hash(key, world.seed) ^ hash(name, world.seed);
            for factor in [0xff51afd7ed558ccd, 0xc4ceb9fe1a85ec53, 1] {
                bits = (bits ^ (bits >> 33)).wrapping_mul(factor);
            }
            -weight / libm::log(bits as f64 / u64::MAX as f64)
        };
        let mut scores: Vec<_> =
            world.servers.iter().map(|one| (score(&one.name, one.weight), &one.name)).collect();
        scores.sort_by(|a, b| b.0.total_cmp(&a.0));
        scores.into_iter().map(|(_, name)| name.clone()).collect()
    }
}

pub struct Maglev(Vec<String>);

impl Maglev {
    pub fn new(world: &World, asked: u64) -> Self {
        let size = (asked.max(2)..).find(|size| (2..*size).all(|factor| size % factor != 0)).unwrap();
        let (mut names, mut table) = (world.names(), vec![String::new(); size as usize]);
        names.sort();
        for name in names.iter().cycle().take(table.len()) {
            let offset = hash(&format!("{name}#0"), world.seed) % size;
            let skip = hash(&format!("{name}#1"), world.seed) % (size - 1) + 1;
            let mut choices = (0..size).map(|choice| ((offset + choice * skip) % size) as usize);
            let free = choices.find(|&slot| table[slot].is_empty()).unwrap();
            table[free] = name.clone();
        }
        Self(table)
    }
}

impl Rule for Maglev {
    fn line(&self, world: &World, key: &str) -> Vec<String> {
        world.line_from(&self.0[(hash(key, world.seed) % self.0.len() as u64) as usize])
    }

    fn act(&mut self, world: &World, _verb: &str, _subject: &str, _last: &str) {
        *self = Self::new(world, self.0.len() as u64);
    }
}

pub struct Bounded {
    bound: f64,
    ring: Ring,
    room: BTreeMap<String, usize>,
    lines: BTreeMap<String, Vec<String>>,
}

impl Bounded {
    pub fn new(world: &World, vnodes: f64, bound: f64) -> Self {
        let thousandths = |number: f64| (number * 1000.0).round() as usize;
        let whole: usize = world.servers.iter().map(|server| thousandths(server.weight)).sum();
        let cap =
            |weight| (thousandths(bound) * world.keys.len() * thousandths(weight)).div_ceil(1000 * whole);
        let room = world.servers.iter().map(|server| (server.name.clone(), cap(server.weight))).collect();
        let mut rule = Self { bound, ring: Ring::new(world, vnodes), room, lines: BTreeMap::new() };
        for key in &world.keys {
            let line = rule.line(world, key);
            *rule.room.get_mut(&line[0]).unwrap() -= 1;
            rule.lines.insert(key.clone(), line);
        }
        rule
    }
}

impl Rule for Bounded {
    fn line(&self, world: &World, key: &str) -> Vec<String> {
        self.lines.get(key).cloned().unwrap_or_else(|| {
            let walk = || self.ring.walk(hash(key, world.seed));
            let full = walk().position(|name| self.room[name] > 0).unwrap_or(0);
            super::distinct(walk().skip(full).chain(walk()))
        })
    }

    fn act(&mut self, world: &World, _verb: &str, _subject: &str, _last: &str) {
        *self = Self::new(world, self.ring.vnodes, self.bound);
    }
}

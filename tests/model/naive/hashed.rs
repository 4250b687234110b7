//! Mod N, the ring and buckets.

use super::{Rule, World, hash};

pub struct Modulo;

impl Rule for Modulo {
    fn line(&self, world: &World, key: &str) -> Vec<String> {
        world.line_from(&world.servers[(hash(key, world.seed) % world.servers.len() as u64) as usize].name)
    }
}

pub struct Ring {
    vnodes: f64,
    points: Vec<(u64, String)>,
}

impl Ring {
    pub fn new(world: &World, vnodes: f64) -> Self {
        let mut points = Vec::new();
        for server in &world.servers {
            for number in 0..((vnodes * server.weight).round() as usize).max(1) {
                points.push((hash(&format!("{}#{number}", server.name), world.seed), server.name.clone()));
            }
        }
        points.sort();
        Self { vnodes, points }
    }
}

impl Rule for Ring {
    fn line(&self, world: &World, key: &str) -> Vec<String> {
        let position = hash(key, world.seed);
        let mut line = Vec::new();
        for (_, name) in self.points.iter().filter(|point| point.0 >= position).chain(&self.points) {
            if !line.contains(name) {
                line.push(name.clone());
            }
        }
        line
    }

    fn act(&mut self, world: &World, _verb: &str, _subject: &str, _last: &str) {
        *self = Self::new(world, self.vnodes);
    }
}

pub struct Buckets(Vec<String>);

impl Buckets {
    pub fn new(world: &World, count: usize) -> Self {
        let mut buckets = Self(world.names().into_iter().cycle().take(count).collect());
        buckets.rebalance(world);
        buckets
    }

    fn held(&self, name: &str) -> usize {
        self.0.iter().filter(|home| *home == name).count()
    }

    fn rebalance(&mut self, world: &World) {
        let names = world.names();
        let thousandths = world.servers.iter().map(|server| (server.weight * 1000.0).round() as usize);
        let whole: usize = thousandths.clone().sum();
        let owed: Vec<_> = thousandths.map(|weight| weight * self.0.len()).collect();
        let mut quotas: Vec<_> = owed.iter().map(|owed| owed / whole).collect();
        let mut waiting: Vec<_> = (0..names.len()).rev().collect();
        waiting.sort_by_key(|&server| (owed[server] % whole, self.held(&names[server])));
        while quotas.iter().sum::<usize>() < self.0.len() {
            quotas[waiting.pop().unwrap()] += 1;
        }
        for bucket in (0..self.0.len()).rev() {
            let quota =
                names.iter().position(|name| *name == self.0[bucket]).map_or(0, |server| quotas[server]);
            if self.held(&self.0[bucket]) > quota {
                self.0[bucket].clear();
            }
        }
        for (name, quota) in names.iter().zip(quotas) {
            while self.held(name) < quota {
                *self.0.iter_mut().find(|home| home.is_empty()).unwrap() = name.clone();
            }
        }
    }
}

impl Rule for Buckets {
    fn line(&self, world: &World, key: &str) -> Vec<String> {
        world.line_from(&self.0[(hash(key, world.seed) % self.0.len() as u64) as usize])
    }

    fn act(&mut self, world: &World, verb: &str, subject: &str, last: &str) {
        match verb {
            "add" | "isolate" | "remove" | "weight" => self.rebalance(world),
            "bucket" => {
                if let Some(home) = self.0.get_mut(subject.parse::<usize>().unwrap()) {
                    *home = last.into();
                }
            }
            _ => {}
        }
    }
}

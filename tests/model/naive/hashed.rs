//! Mod N, the ring and buckets.

use super::{Rule, World, distinct, hash};

pub struct Modulo;

impl Rule for Modulo {
    fn line(&self, world: &World, key: &str) -> Vec<String> {
        world.line_from(&world.servers[(hash(key, world.seed) % world.servers.len() as u64) as usize].name)
    }
}

pub struct Ring {
    pub vnodes: f64,
    pub points: Vec<(u64, String)>,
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

    /// The servers met in one lap from a position.
    pub fn walk(&self, position: u64) -> impl Iterator<Item = &String> {
        let (behind, ahead) = self.points.split_at(self.points.partition_point(|point| point.0 < position));
        ahead.iter().chain(behind).map(|point| &point.1)
    }
}

impl Rule for Ring {
    fn line(&self, world: &World, key: &str) -> Vec<String> {
        distinct(self.walk(hash(key, world.seed)))
    }

    fn act(&mut self, world: &World, _verb: &str, _subject: &str, _last: &str) {
        *self = Self::new(world, self.vnodes);
    }
}

pub struct Buckets {
    pub homes: Vec<String>,
    pub weighted: bool,
    pub lowest_first: bool,
    /// A key's bucket, out of so many.
    pub bucket: fn(&World, &str, usize) -> usize,
}

impl Buckets {
    pub fn new(world: &World, count: usize) -> Self {
        Self::dealt(world, count, true, |world, key, count| (hash(key, world.seed) % count as u64) as usize)
    }

    pub fn dealt(
        world: &World,
        count: usize,
        weighted: bool,
        bucket: fn(&World, &str, usize) -> usize,
    ) -> Self {
        let homes = world.names().into_iter().cycle().take(count).collect();
        let mut buckets = Self { homes, weighted, lowest_first: false, bucket };
        buckets.rebalance(world);
        buckets
    }

    fn rebalance(&mut self, world: &World) {
        let (names, total) = (world.names(), self.homes.len());
        let mut held = vec![Vec::new(); names.len()];
        let mut free = Vec::new();
        for (bucket, home) in self.homes.iter().enumerate() {
            names
                .iter()
                .position(|name| name == home)
                .map_or(&mut free, |server| &mut held[server])
                .push(bucket);
        }
        let thousandths = world
            .servers
            .iter()
            .map(|server| if self.weighted { (server.weight * 1000.0).round() as usize } else { 1 });
        let whole: usize = thousandths.clone().sum();
        let owed: Vec<_> = thousandths.map(|weight| weight * total).collect();
        let mut quotas: Vec<_> = owed.iter().map(|owed| owed / whole).collect();
        let mut waiting: Vec<_> = (0..names.len()).rev().collect();
        waiting.sort_by_key(|&server| (owed[server] % whole, held[server].len()));
        while quotas.iter().sum::<usize>() < total {
            quotas[waiting.pop().unwrap()] += 1;
        }
        for (held, &quota) in held.iter_mut().zip(&quotas) {
            if self.lowest_first {
                held.reverse();
            }
            free.extend(held.drain(quota.min(held.len())..));
        }
        free.sort_by(|a, b| b.cmp(a));
        for ((name, held), quota) in names.iter().zip(held).zip(quotas) {
            (held.len()..quota).for_each(|_| self.homes[free.pop().unwrap()] = name.clone());
        }
    }
}

impl Rule for Buckets {
    fn line(&self, world: &World, key: &str) -> Vec<String> {
        world.line_from(&self.homes[(self.bucket)(world, key, self.homes.len())])
    }

    fn act(&mut self, world: &World, verb: &str, subject: &str, last: &str) {
        match verb {
            "weight" if !self.weighted => {}
            "add" | "isolate" | "remove" | "weight" => self.rebalance(world),
            "bucket" => {
                if let Some(home) = self.homes.get_mut(subject.parse::<usize>().unwrap()) {
                    *home = last.into();
                }
            }
            _ => {}
        }
    }
}

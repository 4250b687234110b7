//! The directory, for scenes with too few tenants to need batches.

use super::{Rule, World, hash};
use std::cmp::Reverse;

struct Tenant {
    name: String,
    /// One server, or one for each part.
    homes: Vec<String>,
    keys: usize,
}

#[derive(Default)]
pub struct Directory {
    tenants: Vec<Tenant>,
    reserved: Vec<String>,
}

fn tenant_of(key: &str) -> &str {
    key.split('/').next().unwrap()
}

impl Directory {
    pub fn new(world: &World) -> Self {
        let mut directory = Self::default();
        directory.count(world);
        directory.tenants.sort_by_key(|tenant| Reverse(tenant.keys));
        for (tenant, name) in directory.tenants.iter_mut().zip(world.names().into_iter().cycle()) {
            tenant.homes = vec![name];
        }
        directory
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.tenants.iter().position(|tenant| tenant.name == name)
    }

    fn count(&mut self, world: &World) {
        let open = self.open(world);
        self.tenants.iter_mut().for_each(|tenant| tenant.keys = 0);
        for name in world.keys.iter().map(|key| tenant_of(key)) {
            let homes = vec![open[self.tenants.len() % open.len()].clone()];
            match self.find(name) {
                Some(tenant) => self.tenants[tenant].keys += 1,
                None => self.tenants.push(Tenant { name: name.into(), homes, keys: 1 }),
            }
        }
    }

    fn open(&self, world: &World) -> Vec<String> {
        let open: Vec<_> = world.names().into_iter().filter(|name| !self.reserved.contains(name)).collect();
        if open.is_empty() { world.names() } else { open }
    }

    /// The tenant, part and size of each entry on a server, those of split tenants first.
    fn entries(&self, server: &str) -> Vec<(usize, usize, usize)> {
        let mut entries = Vec::new();
        for (number, tenant) in self.tenants.iter().enumerate() {
            for part in (0..tenant.homes.len()).filter(|&part| tenant.homes[part] == server) {
                entries.push((number, part, tenant.keys.div_ceil(tenant.homes.len())));
            }
        }
        entries.sort_by_key(|entry| self.tenants[entry.0].homes.len() == 1);
        entries
    }

    fn load(&self, server: &str) -> usize {
        self.entries(server).iter().map(|entry| entry.2).sum()
    }

    fn add(&mut self, world: &World, new: &str) {
        let age = |name: &String| world.used.iter().position(|used| used == name);
        let mut donors = self.open(world);
        let fair = donors.iter().map(|name| self.load(name)).sum::<usize>() / donors.len();
        donors.retain(|name| name != new);
        while let Some(donor) =
            donors.iter().min_by_key(|name| (Reverse(self.load(name)), age(name))).cloned()
        {
            let (taken, load) = (self.load(new), self.load(&donor));
            match self.entries(&donor).into_iter().rfind(|entry| taken + entry.2 <= fair.min(load - 1)) {
                Some((tenant, part, _)) => self.tenants[tenant].homes[part] = new.into(),
                None => donors.retain(|name| *name != donor),
            }
        }
    }

    fn remove(&mut self, world: &World, old: &str) {
        let age = |name: &String| world.used.iter().position(|used| used == name);
        self.reserved.retain(|name| name != old);
        for (tenant, part, _) in self.entries(old) {
            let emptiest = self.open(world).into_iter().min_by_key(|name| (self.load(name), age(name)));
            self.tenants[tenant].homes[part] = emptiest.unwrap();
        }
    }

    fn rehome(&mut self, tenant: usize, homes: Vec<String>) {
        self.tenants[tenant].homes = homes;
        self.reserved = self.reserved.iter().filter(|name| self.load(name) > 0).cloned().collect();
    }
}

impl Rule for Directory {
    fn line(&self, world: &World, key: &str) -> Vec<String> {
        let homes =
            self.find(tenant_of(key)).map_or(world.names(), |tenant| self.tenants[tenant].homes.clone());
        world.line_from(&homes[(hash(key, world.seed) >> 32) as usize % homes.len()])
    }

    fn act(&mut self, world: &World, verb: &str, subject: &str, last: &str) {
        match (verb, self.find(subject)) {
            ("write", _) => self.count(world),
            ("add", _) => self.add(world, subject),
            ("isolate", None) => self.add(world, last),
            ("remove", _) => self.remove(world, subject),
            ("tenant", Some(tenant)) => self.rehome(tenant, vec![last.into()]),
            ("isolate", Some(tenant)) => {
                self.reserved.push(last.into());
                self.rehome(tenant, vec![last.into()]);
            }
            ("subkey", Some(tenant)) => {
                self.rehome(tenant, Vec::new());
                let mut servers = self.open(world);
                servers.sort_by_key(|name| self.load(name));
                self.tenants[tenant].homes =
                    servers.into_iter().cycle().take(last.parse().unwrap()).collect();
            }
            _ => {}
        }
    }
}

//! A directory: a lookup table that names each tenant's server.

use super::positions::{Positions, Tenants};
use super::{Change, Cluster, Deed, Map, Moment, ServerId, Shape, Skipped, Strategy, TraceStep, Verb};
use crate::run::words::{quoted, shortened};
use crate::run::{Kind, Pace, Problem, Setting, Task, Words, read_whole};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::rc::Rc;

/// This many of the largest tenants get slots of their own. The rest share one slot on each server.
const ITEMISED: usize = 6000;
const MAX_PARTS: u64 = 64;

pub const CACHE: Setting = Setting {
    name: "cache",
    label: "Cached entries",
    help: "Clients remember where this many of the largest tenants live, as of the step before.",
    default: "0",
    kind: Kind::Whole { min: 0, max: 10_000_000, stops: &[0, 3, 10, 100, 1000, 10_000] },
};

pub const OUTAGE: Setting = Setting {
    name: "outage",
    label: "Directory is down",
    help: "No lookup can be answered, so only requests with a correct cached entry get through.",
    default: "0",
    kind: Kind::Switch,
};

pub static DIRECTORY: Strategy = Strategy {
    id: "directory",
    name: "Directory",
    summary: "A lookup table names each tenant's server, so any tenant can be moved on its own.",
    title: |_| "Directory".into(),
    settings: &[CACHE, OUTAGE],
    verbs: &[
        Verb { name: "tenant", adds_server: false, describe },
        Verb { name: "isolate", adds_server: true, describe },
        Verb { name: "subkey", adds_server: false, describe },
    ],
    weightless: Some("A directory has no weights: to give a server more, move tenants to it."),
    guides_scans: true,
    check: |_, _| Ok(()),
    start: |start| {
        Box::pin(async move {
            let tenants = start.columns.tenants(start.pace).await;
            let table = start.cluster.order().into_iter().cycle().take(tenants.total()).collect();
            let (parts, reserved, slots) = Default::default();
            Box::new(Directory { tenants, table, parts, reserved, slots }) as _
        })
    },
};

enum Edit {
    Move(ServerId),
    /// Onto the server that the action has just added.
    Isolate,
    Split(usize),
}

fn read<'a>(action: Words<'a>, cluster: &Cluster) -> Result<(&'a str, Edit), Problem> {
    Ok(match action.verb {
        "tenant" => {
            let (tenant, server) = action.pair("TENANT NAME")?;
            (tenant, Edit::Move(cluster.id_of(server)?))
        }
        "subkey" => {
            let (tenant, parts) = action.pair("TENANT N")?;
            (tenant, Edit::Split(read_whole(parts, 2, MAX_PARTS)? as usize))
        }
        _ => (action.subject("TENANT")?, Edit::Isolate),
    })
}

fn describe(action: Words, cluster: &Cluster) -> Result<Deed, Problem> {
    let (tenant, edit) = read(action, cluster)?;
    let tenant = shortened(tenant, 24);
    let (label, doing) = match edit {
        Edit::Move(server) => {
            let name = cluster.name(server);
            (format!("{tenant} to {name}"), format!("Sending {tenant} to {name}"))
        }
        Edit::Isolate => (format!("isolate {tenant}"), format!("Giving {tenant} its own server")),
        Edit::Split(parts) => {
            (format!("{tenant} in {parts}"), format!("Splitting {tenant} into {parts} parts"))
        }
    };
    Ok(Deed { label, doing })
}

#[derive(Clone)]
pub struct Directory {
    tenants: Rc<Tenants>,
    /// Each tenant's server, unless it is in `parts`.
    table: Vec<ServerId>,
    /// The servers of each tenant that has been split by sub-key.
    parts: BTreeMap<usize, Vec<ServerId>>,
    /// Servers that were added for one tenant. Rebalancing leaves them alone.
    reserved: Vec<ServerId>,
    slots: Rc<Slots>,
}

#[derive(Default)]
struct Slots {
    homes: Vec<ServerId>,
    /// The first slot of each itemised tenant, and then the first shared slot.
    firsts: Vec<u32>,
    /// The shared slot of each server, by id.
    shared: Vec<u32>,
}

/// What a slot stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry<'a> {
    pub tenant: &'a str,
    /// Which part of the tenant this is, counting from 0, and of how many.
    pub part: usize,
    pub parts: usize,
}

impl Directory {
    pub fn tenants(&self) -> &Tenants {
        &self.tenants
    }

    /// The table's row for a slot, unless it is a shared one.
    pub fn entry(&self, slot: usize) -> Option<Entry<'_>> {
        let firsts = &self.slots.firsts;
        let tenant = firsts.partition_point(|&first| first as usize <= slot) - 1;
        let (first, next) = (firsts[tenant] as usize, *firsts.get(tenant + 1)? as usize);
        Some(Entry { tenant: self.tenants.name(tenant), part: slot - first, parts: next - first })
    }

    fn slot(&self, position: u64) -> u32 {
        let Slots { homes, firsts, shared } = &*self.slots;
        let Some(tenant) = Tenants::tenant(position) else {
            let first_shared = firsts[firsts.len() - 1];
            return first_shared + Tenants::part(position, homes.len() - first_shared as usize) as u32;
        };
        match firsts.get(tenant..tenant + 2) {
            Some(&[first, next]) => first + Tenants::part(position, (next - first) as usize) as u32,
            _ => shared[self.table[tenant] as usize],
        }
    }

    /// Every row of the table, largest tenant first, with its size in keys.
    fn rows(&mut self) -> impl DoubleEndedIterator<Item = (&mut ServerId, usize)> {
        let tenants = &self.tenants;
        let split: Vec<usize> = self.parts.keys().copied().collect();
        let parts = self.parts.iter_mut().flat_map(move |(&tenant, servers)| {
            let size = tenants.size(tenant) / servers.len().max(1);
            servers.iter_mut().map(move |server| (server, size))
        });
        let whole =
            self.table.iter_mut().enumerate().filter(move |(tenant, _)| split.binary_search(tenant).is_err());
        parts.chain(whole.map(move |(tenant, server)| (server, tenants.size(tenant))))
    }

    fn loads(&mut self, cluster: &Cluster) -> Vec<usize> {
        let mut loads = vec![0; cluster.ids()];
        self.rows().for_each(|(server, size)| loads[*server as usize] += size);
        loads
    }

    /// The servers that may be handed tenants.
    fn open_servers(&self, cluster: &Cluster) -> Vec<ServerId> {
        let open: Vec<_> = cluster.order().into_iter().filter(|id| !self.reserved.contains(id)).collect();
        if open.is_empty() { cluster.order() } else { open }
    }

    /// A new server takes the smallest tenants of those above a fair share, until it has one itself.
    fn fill(&mut self, new: ServerId, cluster: &Cluster) {
        let mut loads = self.loads(cluster);
        self.reserved.iter().for_each(|&server| loads[server as usize] = 0);
        let fair = loads.iter().sum::<usize>() / self.open_servers(cluster).len();
        let mut room = fair;
        for (server, size) in self.rows().rev() {
            if (1..=room).contains(&size) && loads[*server as usize] >= fair + size {
                loads[*server as usize] -= size;
                room -= size;
                *server = new;
            }
        }
    }

    /// Hands out the rows on `leaving`, largest first, each to the emptiest server.
    fn rehouse(&mut self, leaving: ServerId, cluster: &Cluster) {
        let loads = self.loads(cluster);
        let open = self.open_servers(cluster).into_iter();
        let mut emptiest: BinaryHeap<_> = open.map(|id| Reverse((loads[id as usize], id))).collect();
        for (server, size) in self.rows().filter(|(server, _)| **server == leaving) {
            let Reverse((load, heir)) = &mut *emptiest.peek_mut().expect("a server remains");
            *load += size;
            *server = *heir;
        }
    }

    /// Spreads a tenant over the emptiest servers, not counting its own keys or its own reservation.
    fn split(&mut self, tenant: usize, parts: usize, cluster: &Cluster) {
        self.parts.insert(tenant, Vec::new());
        let loads = self.loads(cluster);
        self.reserved.retain(|&id| loads[id as usize] > 0);
        let mut servers = self.open_servers(cluster);
        servers.sort_by_key(|&id| loads[id as usize]);
        self.parts.insert(tenant, servers.into_iter().cycle().take(parts).collect());
    }
}

impl Map for Directory {
    fn positions(&self) -> &dyn Positions {
        &*self.tenants
    }

    fn follow(&mut self, change: Change, now: Moment) {
        match change {
            Change::Added(server) => self.fill(server, now.cluster),
            Change::Removed(server) => {
                self.reserved.retain(|&other| other != server);
                self.rehouse(server, now.cluster);
            }
            Change::Reweighted(_) => {}
        }
    }

    fn perform(&mut self, action: Words, now: Moment) -> Result<(), Skipped> {
        let (name, edit) = read(action, now.cluster).map_err(|problem| problem.to_string())?;
        let tenant =
            self.tenants.find(name).ok_or(format!("These keys have no tenant called {}.", quoted(name)))?;
        let server = match edit {
            Edit::Split(_) if tenant >= ITEMISED => {
                return Err(format!("{} is too small to split.", quoted(name)));
            }
            Edit::Split(parts) => {
                self.split(tenant, parts, now.cluster);
                return Ok(());
            }
            Edit::Move(server) => server,
            Edit::Isolate => {
                let new = *now.cluster.order().last().expect("the action added a server");
                self.reserved.push(new);
                new
            }
        };
        self.parts.remove(&tenant);
        self.table[tenant] = server;
        Ok(())
    }

    fn prepare<'a>(&'a mut self, cluster: &'a Cluster, _pace: &'a Pace) -> Task<'a, ()> {
        let mut slots = Slots { shared: vec![0; cluster.ids()], firsts: vec![0], ..Slots::default() };
        for (tenant, server) in self.table.iter().take(ITEMISED).enumerate() {
            slots.homes.extend(self.parts.get(&tenant).map_or(std::slice::from_ref(server), Vec::as_slice));
            slots.firsts.push(slots.homes.len() as u32);
        }
        for server in cluster.order() {
            slots.shared[server as usize] = slots.homes.len() as u32;
            slots.homes.push(server);
        }
        self.slots = Rc::new(slots);
        Box::pin(async {})
    }

    fn homes(&self) -> &[ServerId] {
        &self.slots.homes
    }

    fn place<'k>(&self, positions: &[u64], _key: &dyn Fn(usize) -> &'k str, slots: &mut [u32]) {
        slots.iter_mut().zip(positions).for_each(|(slot, &position)| *slot = self.slot(position));
    }

    fn entries(&self) -> usize {
        self.table.len() + self.parts.values().map(|parts| parts.len() - 1).sum::<usize>()
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Directory(self)
    }

    fn trace(&self, position: u64, slot: usize, cluster: &Cluster) -> Vec<TraceStep> {
        let name = cluster.name(self.slots.homes[slot]);
        let answer = match (Tenants::tenant(position), self.entry(slot)) {
            (None, _) => format!("The table has no such tenant, so the key's hash picks {name}."),
            (_, Some(Entry { part, parts: parts @ 2.., .. })) => {
                format!("Its sub-key hashes to part {} of {parts}, which the table puts on {name}.", part + 1)
            }
            _ => format!("The table puts this tenant on {name}."),
        };
        vec![TraceStep::new("Look up", answer)]
    }
}

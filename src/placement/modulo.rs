//! Hash mod N.

use super::positions::{Hashes, Positions};
use super::{Cluster, Map, ServerId, Shape, Strategy, TraceStep};
use crate::run::{Pace, Task};
use std::rc::Rc;

pub static MOD: Strategy = Strategy {
    id: "mod",
    name: "Mod N",
    summary: "Divide a key's hash by the number of servers. The remainder picks its server.",
    title: |_| "Hash mod N".into(),
    settings: &[],
    verbs: &[],
    weightless: Some("Mod N has no weights: every remainder is equally likely."),
    guides_scans: false,
    check: |_, _| Ok(()),
    start: |start| {
        Box::pin(async move {
            Box::new(Modulo { hashes: start.columns.hashes(start.pace).await, servers: Vec::new() }) as _
        })
    },
};

#[derive(Clone)]
struct Modulo {
    hashes: Rc<Hashes>,
    servers: Vec<ServerId>,
}

/// Each hash's remainder on division by `slot_count`.
pub(super) fn remainders(hashes: &[u64], slot_count: usize, slots: &mut [u32]) {
    slots.iter_mut().zip(hashes).for_each(|(slot, &hash)| *slot = (hash % slot_count as u64) as u32);
}

impl Map for Modulo {
    fn positions(&self) -> &dyn Positions {
        &*self.hashes
    }

    fn prepare<'a>(&'a mut self, cluster: &'a Cluster, _pace: &'a Pace) -> Task<'a, ()> {
        Box::pin(async { self.servers = cluster.order() })
    }

    fn homes(&self) -> &[ServerId] {
        &self.servers
    }

    fn place<'k>(&self, positions: &[u64], _key: &dyn Fn(usize) -> &'k str, slots: &mut [u32]) {
        remainders(positions, self.servers.len(), slots);
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Lanes
    }

    fn trace(&self, _position: u64, slot: usize, cluster: &Cluster) -> Vec<TraceStep> {
        let name = cluster.name(self.servers[slot]);
        vec![
            TraceStep::new("Divide", format!("hash mod {} = {slot}", self.servers.len())),
            TraceStep::new("Count", format!("Counting from 0, server {slot} is {name}.")),
        ]
    }
}

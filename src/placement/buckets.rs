//! Logical buckets: a key's bucket never changes, and a table says which server holds each bucket.

use super::modulo::remainders;
use super::positions::{Hashes, Positions};
use super::{Change, Cluster, Deed, Map, Moment, ServerId, Shape, Skipped, Strategy, TraceStep, Verb};
use crate::run::words::{count, counted};
use crate::run::{Kind, Problem, Setting, Words, read_whole};
use std::cmp::Reverse;
use std::rc::Rc;

const MAX_BUCKETS: u64 = 65_536;

pub const BUCKET_COUNT: Setting = Setting {
    name: "buckets",
    label: "Buckets",
    help: "How many logical buckets the keys are hashed into. It caps the number of useful servers.",
    default: "1024",
    kind: Kind::Whole { min: 1, max: MAX_BUCKETS, stops: &[4, 16, 64, 256, 1024, 4096, 16_384, MAX_BUCKETS] },
};

pub static BUCKETS: Strategy = Strategy {
    id: "buckets",
    name: "Buckets",
    summary: "Each key hashes to a bucket for life. A small table says which server holds each bucket.",
    title: |run| counted(run.whole(&BUCKET_COUNT) as usize, "bucket"),
    settings: &[BUCKET_COUNT],
    verbs: &[Verb { name: "bucket", adds_server: false, describe }],
    weightless: None,
    guides_scans: false,
    check: |_, _| Ok(()),
    start: |start| {
        Box::pin(async move {
            let total = start.run.whole(&BUCKET_COUNT) as usize;
            let homes = start.cluster.order().into_iter().cycle().take(total).collect();
            let mut buckets = Buckets { hashes: start.columns.hashes(start.pace).await, homes };
            buckets.rebalance(start.cluster);
            Box::new(buckets) as _
        })
    },
};

fn read_move(action: Words, cluster: &Cluster) -> Result<(usize, ServerId), Problem> {
    let (bucket, server) = action.pair("NUMBER NAME")?;
    Ok((read_whole(bucket, 0, MAX_BUCKETS - 1)? as usize, cluster.id_of(server)?))
}

fn describe(action: Words, cluster: &Cluster) -> Result<Deed, Problem> {
    let (bucket, server) = read_move(action, cluster)?;
    let name = cluster.name(server);
    Ok(Deed {
        label: format!("bucket {bucket} to {name}"),
        doing: format!("Handing bucket {bucket} to {name}"),
    })
}

#[derive(Clone)]
struct Buckets {
    hashes: Rc<Hashes>,
    homes: Vec<ServerId>,
}

impl Buckets {
    /// Donors release their highest buckets, which fill the receivers in order.
    fn rebalance(&mut self, cluster: &Cluster) {
        let mut held = vec![0; cluster.ids()];
        self.homes.iter().for_each(|&home| held[home as usize] += 1);
        let targets = quotas(self.homes.len(), cluster, &held);
        let mut vacancies = cluster
            .order()
            .into_iter()
            .flat_map(|id| std::iter::repeat_n(id, targets[id as usize].saturating_sub(held[id as usize])));
        let mut room = targets.clone();
        for home in &mut self.homes {
            match &mut room[*home as usize] {
                0 => *home = vacancies.next().expect("quotas add up to the number of buckets"),
                left => *left -= 1,
            }
        }
    }
}

/// Largest-remainder quotas by server id. Ties go to the larger holder, then the earlier server.
fn quotas(buckets: usize, cluster: &Cluster, held: &[usize]) -> Vec<usize> {
    // Whole billionths, so that remainders which tie on paper tie here too.
    let units = |weight: f64| ((weight * 1e9).round() as u128).max(1);
    let total: u128 = cluster.servers().iter().map(|server| units(server.weight)).sum();
    let mut quotas = vec![0; cluster.ids()];
    let mut claims = Vec::new();
    for server in cluster.servers() {
        let (id, owed) = (server.id as usize, buckets as u128 * units(server.weight));
        quotas[id] = (owed / total) as usize;
        claims.push((id, owed % total));
    }
    claims.sort_by_key(|&(id, remainder)| Reverse((remainder, held[id])));
    let spare = buckets - quotas.iter().sum::<usize>();
    claims[..spare].iter().for_each(|&(id, _)| quotas[id] += 1);
    quotas
}

impl Map for Buckets {
    fn positions(&self) -> &dyn Positions {
        &*self.hashes
    }

    fn follow(&mut self, _change: Change, now: Moment) {
        self.rebalance(now.cluster);
    }

    fn perform(&mut self, action: Words, now: Moment) -> Result<(), Skipped> {
        let (bucket, server) = read_move(action, now.cluster).map_err(|problem| problem.to_string())?;
        let last = count(self.homes.len() - 1);
        *self.homes.get_mut(bucket).ok_or(format!("Buckets here run from 0 to {last}."))? = server;
        Ok(())
    }

    fn homes(&self) -> &[ServerId] {
        &self.homes
    }

    fn place<'k>(&self, positions: &[u64], _key: &dyn Fn(usize) -> &'k str, slots: &mut [u32]) {
        remainders(positions, self.homes.len(), slots);
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Grid
    }

    fn trace(&self, _position: u64, slot: usize, cluster: &Cluster) -> Vec<TraceStep> {
        vec![
            TraceStep::new("Bucket", format!("hash mod {} = {slot}", count(self.homes.len()))),
            TraceStep::new("Table", format!("Bucket {slot} is on {}.", cluster.name(self.homes[slot]))),
        ]
    }
}

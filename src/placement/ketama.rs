//! The weighted ketama ring of libmemcached.

use super::ring::{Circle, Ring};
use super::{Cluster, Group, Strategy, System, TraceStep, quoting};
use crate::run::Pace;
use md5::{Digest, Md5};

const MAX_KEY_BYTES: usize = 250;

pub static KETAMA: Strategy = Strategy {
    id: "ketama",
    name: "Ketama",
    group: Group::System(&SYSTEM),
    summary: "A memcached client puts each server at about 160 points by MD5. A key goes to the next one clockwise.",
    title: |_| "Ketama (memcached)".into(),
    remark: |_, reshuffled| if reshuffled { "Ketama recounted every server's points." } else { "" },
    start: |start| {
        Box::pin(async move {
            let positions = start.system_hashes(&SYSTEM).await;
            Ring::boxed(&KETAMA, start, positions, |_, cluster, _, pace| Box::pin(circle(cluster, pace)))
        })
    },
    ..Strategy::PLAIN
};

static SYSTEM: System = System {
    follows: "libmemcached 1.1.4, with MEMCACHED_BEHAVIOR_KETAMA_WEIGHTED",
    assumes: "Name servers host or host:port, exactly as your client does. No data moves: a moved key is a cache miss.",
    position: |key| positions(key.text)[0],
    written,
    trace: |_, position| {
        vec![TraceStep::new("MD5", format!("Its first four bytes make {}.", written(position)))]
    },
    has_unsigned: true,
    objects: |key| {
        let is_refused = key.is_empty()
            || key.len() > MAX_KEY_BYTES
            || key.bytes().any(|byte| byte == b' ' || byte.is_ascii_control());
        is_refused.then_some("has a place, but memcached's text protocol takes only 1 to 250 bytes with no spaces or control characters.")
    },
    places_any_key: true,
    prompt: "In C, for the server's number from 0",
    command: |key, _, _| {
        format!("memcached_generate_hash(memc, {}, {})", quoting::c(key.text), key.text.len())
    },
};

fn written(position: u64) -> String {
    (position >> 32).to_string()
}

/// The four words of an MD5.
fn positions(text: &str) -> [u64; 4] {
    let digest = u128::from_le_bytes(Md5::digest(text).into());
    [0, 32, 64, 96].map(|shift| ((digest >> shift) as u64) << 32)
}

async fn circle(cluster: &Cluster, pace: &Pace) -> Circle {
    let servers = cluster.servers();
    let total = servers.iter().map(|server| server.weight).sum::<f64>();
    // Fractions of a weight are ours, and the tiniest would vanish in single precision.
    let scale = total.min(1.0);
    let mut points = Vec::new();
    for (done, server) in servers.iter().enumerate() {
        // The library rounds each step to single precision, which gives 25 equal servers 156 points each.
        let share = (server.weight / scale) as f32 / (total / scale) as f32;
        let name = server.name.strip_suffix(":11211").unwrap_or(&server.name);
        for number in 0..(share * 160.0 / 4.0 * servers.len() as f32) as u32 {
            points.extend(positions(&format!("{name}-{number}")).map(|point| (point, server.id)));
            if points.len().is_multiple_of(4096) {
                pace.pause("Building the ring", done, servers.len()).await;
            }
        }
    }
    Circle::through(points, pace).await
}

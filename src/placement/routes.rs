//! Copies and failover, for any map: who stands behind each slot's own server.

use super::{Cluster, Map, ServerId};
use crate::run::Pace;

pub(super) const NOBODY: ServerId = ServerId::MAX;
pub(super) const NOWHERE: Route = Route { owner: NOBODY, line: [NOBODY; 3] };

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Route {
    /// The first working server in line, which answers for the keys.
    pub owner: ServerId,
    pub(super) line: [ServerId; 3],
}

impl Route {
    /// The distinct servers that hold the keys, failed or not. There may be fewer than `copies`.
    pub fn holders(&self, copies: usize) -> impl Iterator<Item = ServerId> {
        self.line.into_iter().take(copies).filter(|&server| server != NOBODY)
    }

    fn behind(self, server: ServerId, failed: bool) -> Self {
        let [first, second, third] = self.line;
        let line = if first == server {
            self.line
        } else {
            [server, first, if second == server { third } else { second }]
        };
        Self { owner: if failed { self.owner } else { server }, line }
    }
}

/// The route of each of the map's slots, followed by one for each server id, for keys pinned to that server.
pub async fn routes(map: &dyn Map, cluster: &Cluster, pace: &Pace) -> Vec<Route> {
    let order = cluster.order();
    let mut by_server = vec![NOWHERE; cluster.ids()];
    for (&server, route) in order.iter().zip(round(&order, NOWHERE, cluster, pace).await) {
        by_server[server as usize] = route;
    }
    let mut routes = match map.copies_follow_slots() {
        // A server with no slot at all still stands in line, behind those that have one.
        true => round(map.homes(), by_server[order[0] as usize], cluster, pace).await,
        false => map.homes().iter().map(|&home| by_server[home as usize]).collect(),
    };
    routes.extend(by_server);
    routes
}

/// The route from each place on a circle of servers. Walking backwards keeps this linear however the
/// servers cluster, and the first of two laps finds what lies past the end. `ahead` comes last in every line.
async fn round(circle: &[ServerId], mut ahead: Route, cluster: &Cluster, pace: &Pace) -> Vec<Route> {
    let mut failed = vec![false; cluster.ids()];
    cluster.servers().iter().for_each(|server| failed[server.id as usize] = server.failed);
    let mut routes = vec![ahead; circle.len()];
    for _lap in 0..2 {
        pace.chunks("Finding copies", circle.len(), |chunk| {
            for place in chunk.map(|from_end| circle.len() - 1 - from_end) {
                ahead = ahead.behind(circle[place], failed[circle[place] as usize]);
                routes[place] = ahead;
            }
        })
        .await;
    }
    routes
}

//! Times the protocol labs' search beside single-threaded `stateright`, on the same step functions.
//! Prints one line for each case: its link, its states, and each side's states a second.

#[cfg(not(target_arch = "wasm32"))]
#[path = "../tests/labs/protocol/peer.rs"]
mod peer;

#[cfg(not(target_arch = "wasm32"))]
#[expect(clippy::disallowed_methods, reason = "a native benchmark needs a clock")]
fn main() {
    use shardlab::labs::protocol::{MAX_STATES, explore, first_world};
    use shardlab::run::Job;
    use stateright::{Checker, Model};
    use std::time::Instant;

    let cases = [
        "cutover?fence=1&reject=1&clients=4",
        "saga?compensate=1&gifts=3",
        "failover?ack=semi&promote=freshest&clients=4",
    ];
    for link in cases {
        let peer = peer::Peer::of(link);
        let (protocol, start) = (&*peer.protocol, Instant::now());
        let ours = Job::new(async |pace| {
            explore(protocol, first_world(protocol), peer.crashes, MAX_STATES, pace).await
        });
        let states = ours.finish().states;
        let (our_time, start) = (start.elapsed(), Instant::now());
        let theirs = peer.checker().threads(1).spawn_bfs().join();
        let rates = [our_time, start.elapsed()].map(|time| states as f64 / time.as_secs_f64());
        assert_eq!(states, theirs.unique_state_count());
        println!("{link} {states} {:.0} {:.0}", rates[0], rates[1]);
    }
}

#[cfg(target_arch = "wasm32")]
fn main() {}

//! Places keys, adds a server and counts the keys that move, with no browser: `cargo run --example count_moves`.

use shardlab::run::{Model, Problem};
use shardlab::scene::{Outcome, Playground};

fn main() -> Result<(), Problem> {
    // One playground keeps its keys and their hashes from link to link.
    let playground = Playground::default();
    for strategy in ["mod", "ring", "buckets"] {
        let link = format!("#/play?strategy={strategy}&servers=4&vnodes=12&keys=4000&do=add");
        let outcome = playground.open(&link)?.downcast::<Outcome>().expect("the playground's report");
        let (after, key) = (&outcome.after, "user:7");
        let owner = after.cluster().name(after.locate(key).owner);
        println!(
            "{strategy}: {} of {} keys moved, and {key} is on {owner}",
            outcome.moves.keys,
            after.total_keys()
        );
        for load in &after.loads {
            println!("  {} holds {}", load.server.name, load.keys);
        }
    }
    Ok(())
}

//! The product against the naive rules, after every action of random scenes.

use crate::naive::{Naive, range::order};
use crate::scenes::{Scene, scenes, verbs};
use crate::support::*;
use proptest::prelude::*;
use shardlab::scene::{Outcome, Playground};
use std::collections::BTreeMap;
use std::rc::Rc;

type Owners = BTreeMap<String, String>;

fn check_state(outcome: &Rc<Outcome>, naive: &Naive, expected: &Owners, copies: usize) {
    assert_eq!(&owners(&outcome.after).into_iter().collect::<Owners>(), expected);
    let holders = |key: &String| naive.line(key).into_iter().take(copies).filter(|name| naive.works(name));
    let holders: Vec<Vec<_>> = expected.keys().map(|key| holders(key).collect()).collect();
    assert_eq!(
        figure(outcome, "unreachable") as usize,
        holders.iter().filter(|held| held.is_empty()).count()
    );
    let traffic = naive.traffic();
    assert_eq!(outcome.after.loads.len(), naive.world.servers.len());
    for (load, server) in outcome.after.loads.iter().zip(&naive.world.servers) {
        let name = &server.name;
        assert_eq!(*load.server.name, **name);
        assert_eq!(load.keys, expected.values().filter(|owner| *owner == name).count());
        assert_eq!(
            load.copies,
            holders.iter().filter(|held| held.iter().skip(1).any(|other| other == name)).count()
        );
        assert_near(load.traffic, traffic.get(name).copied().unwrap_or(0.0), 1e-9);
    }
}

fn check_scan(outcome: &Rc<Outcome>, expected: &Owners, first: &str, limit: usize) {
    let mut found: Vec<_> =
        expected.keys().map(|key| order(key)).filter(|key| *key >= order(first)).collect();
    found.sort();
    found.truncate(limit);
    let scan = outcome.scan.as_ref().unwrap();
    assert_eq!(scan.keys, found.len());
    for server in outcome.after.cluster().servers() {
        let held = found.iter().filter(|key| expected[&key.1] == *server.name).count();
        assert_eq!(scan.held[server.id as usize], held);
        assert!(held == 0 || scan.touched.contains(&server.id));
    }
}

fn check(scene: &Scene, strategy: &str) {
    let (model, mut run) = (Playground::default(), scene.run(strategy));
    let keys = evaluate(&model, &run).after.keys().iter().map(String::from).collect();
    let mut naive = Naive::new(scene, strategy, keys);
    let mut earlier = Owners::new();
    for step in 0..=scene.actions.len() {
        let action = step.checked_sub(1).map(|last| &scene.actions[last]);
        action.inspect(|action| naive.act(action));
        run.seek(step);
        let (outcome, expected) = (evaluate(&model, &run), naive.owners());
        check_state(&outcome, &naive, &expected, scene.get("copies").parse().unwrap());
        let moved = earlier.iter().filter(|&(key, owner)| expected[key] != *owner).count();
        assert_eq!(figure(&outcome, "moved") as usize, moved);
        if let Some((first, limit)) = action.and_then(|action| action.strip_prefix("scan ")?.rsplit_once(' '))
        {
            check_scan(&outcome, &expected, first, limit.parse().unwrap());
        }
        earlier = expected;
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn every_strategy_agrees_over_all_verbs(scene in scenes(verbs())) {
        scene.strategies().for_each(|strategy| check(&scene, strategy.id));
    }

    #[test]
    fn hashing_agrees_over_weights_and_heat(scene in scenes(vec!["weight", "bucket", "hot", "salt", "pin"])) {
        ["mod", "ring", "buckets"].iter().for_each(|strategy| check(&scene, strategy));
    }

    #[test]
    fn each_keys_own_line_agrees_over_failures(scene in scenes(vec!["weight", "fail", "recover", "write", "hot", "pin"])) {
        check(&scene, "rendezvous");
    }

    #[test]
    fn ranges_agree_over_their_own_verbs(scene in scenes(vec!["split", "split", "merge", "slide", "write"])) {
        check(&scene, "range");
    }

    #[test]
    fn the_directory_agrees_over_its_own_verbs(scene in scenes(vec!["tenant", "isolate", "subkey", "write"])) {
        check(&scene, "directory");
    }
}

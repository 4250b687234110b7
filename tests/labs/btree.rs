use crate::{assert_near, figure, mean, run};
use shardlab::labs::Chance;
use shardlab::labs::btree::{Cache, KeyKind, KeySource, Record, Tree};
use std::collections::BTreeSet;

const ORDERED: [&str; 3] = ["serial", "uuid7", "snowflake"];

#[test]
fn the_tree_holds_what_an_ordered_set_holds() {
    for seed in 0..120 {
        let mut chance = Chance::new(seed);
        let capacity = 2 + chance.below(20);
        let (mut tree, mut set) = (Tree::new(capacity, seed % 2 == 0), BTreeSet::new());
        for step in 0..600 {
            // Rising, falling, nearly rising, and random with many repeats.
            let key =
                [step, 600 - step, step + chance.below(30), chance.below(500)][seed as usize / 2 % 4] as u128;
            let touched = tree.insert(key);
            set.insert(key);
            let (home, _) = tree.leaves().find(|(_, keys)| keys.contains(&key)).unwrap();
            assert!(home == touched.leaf || Some(home) == touched.split_off, "seed {seed}");
        }
        assert!(tree.leaves().flat_map(|(_, keys)| keys).eq(&set), "seed {seed}");
        let sizes: Vec<_> = tree.leaves().map(|(_, keys)| keys.len()).collect();
        let (last, others) = sizes.split_last().unwrap();
        assert!((1..=capacity).contains(last));
        assert!(others.iter().all(|size| (capacity.div_ceil(2)..=capacity).contains(size)), "seed {seed}");
    }
}

#[test]
fn the_cache_agrees_with_a_list_in_order_of_use() {
    for room in 1..20 {
        let mut chance = Chance::new(room as u64);
        let (mut cache, mut held, mut evictions) = (Cache::new(room), Vec::new(), 0);
        for _ in 0..500 {
            let page = chance.below(25);
            assert_eq!(cache.change(page), held.contains(&page));
            held.retain(|&other| other != page);
            held.push(page);
            if held.len() > room {
                held.remove(0);
                evictions += 1;
            }
            assert!((0..25).all(|page| cache.holds(page) == held.contains(&page)));
            assert_eq!(cache.writes, evictions + held.len());
        }
    }
}

#[test]
fn keys_are_distinct_and_uuids_have_their_version_and_variant() {
    for kind in KeyKind::ALL {
        let mut source = KeySource::new(kind, 1000, 0);
        let keys: BTreeSet<_> = (0..5000).map(|_| source.make()).collect();
        assert_eq!(keys.len(), 5000);
        if let Some(version) = kind.id().strip_prefix("uuid") {
            for hex in keys.iter().map(|key| format!("{key:032x}")) {
                assert!(&hex[12..13] == version && "89ab".contains(&hex[16..17]), "{hex}");
            }
        }
    }
}

#[test]
fn leaves_fill_as_they_do_in_postgresql() {
    let mut random = 0.0;
    for seed in 0..8 {
        let findings = run(&format!("btree?keys=300000&seed={seed}"));
        for racer in &findings.record::<Record>().racers {
            match (racer.kind, racer.fill(racer.finish())) {
                (KeyKind::Uuid4, fill) => random += fill / 8.0,
                (_, fill) => assert_near(fill, 0.9, 0.003),
            }
        }
    }
    assert_near(random, 0.728, 0.015);
}

#[test]
fn random_fill_averages_ln_2_as_the_tree_doubles() {
    // Leaves fill and split in waves, so no single size gives the average.
    let fill =
        |step: i32| mean(&format!("btree?keys={:.0}", 20_000.0 * 1.0905f64.powi(step)), "leaf-fill", 4);
    assert_near((0..8).map(fill).sum::<f64>() / 8.0, 0.693, 0.01);
}

#[test]
fn even_splits_reverse_the_lesson() {
    for ids in ORDERED {
        let link = format!("btree?ids={ids}&pack=0");
        assert_near(mean(&link, "leaf-fill", 3), 0.5, 0.01);
        assert!(figure(&link, "rival-leaf-fill") > 0.6);
    }
}

#[test]
fn random_keys_miss_the_cache_and_multiply_writes_once_they_outgrow_it() {
    for ids in ORDERED {
        let link = format!("btree?ids={ids}");
        assert_eq!(figure(&link, "cache-hits"), 1.0);
        assert!(figure(&link, "rival-cache-hits") < 0.6);
        assert!(figure(&link, "rival-pages-written") > 100.0 * figure(&link, "pages-written"));
    }
    assert_eq!(figure("btree?ids=serial", "pages-written"), (30_000f64 / 366.0).ceil());
    assert_eq!(figure("btree?cache=256", "cache-hits"), 1.0);
}

#[test]
fn ordered_keys_heat_the_last_range_unless_they_are_hashed() {
    let findings = run("btree");
    for racer in &findings.record::<Record>().racers {
        assert_eq!(racer.new_rows.iter().all(|&shard| shard == 3), racer.kind != KeyKind::Uuid4);
    }
    // The busiest of four shards is above a quarter by luck, in 500 rows and in the sampled bounds.
    assert_near(mean("btree?keys=3000", "busiest-share", 10), 0.285, 0.025);
    for ids in ORDERED {
        assert_near(
            mean(&format!("btree?ids={ids}&shard-by=mod&keys=3000"), "busiest-share", 10),
            0.275,
            0.02,
        );
    }
}

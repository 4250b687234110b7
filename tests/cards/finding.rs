use crate::deck;
use proptest::prelude::*;
use shardlab::placement::STRATEGIES;
use shardlab::run::Model;
use shardlab::scene::{Outcome, Playground};
use shardlab::study::glossary::{Glossary, Piece};
use shardlab::study::text::Source;

fn marked(pieces: Vec<Piece>) -> String {
    let mark = |piece| match piece {
        Piece::Plain(text) => text.to_owned(),
        Piece::Term(text, term) => format!("[{text}={}]", term.name),
    };
    pieces.into_iter().map(mark).collect()
}

fn beside(query: &str) -> Vec<String> {
    let scene =
        Playground::default().open(&format!("#/play?{query}")).unwrap().downcast::<Outcome>().unwrap();
    deck().beside(&scene).into_iter().map(|card| card.id.clone()).collect()
}

fn found(topic: Option<&str>, query: &str) -> Vec<String> {
    deck().search(topic, query).into_iter().map(|card| card.id.clone()).collect()
}

#[test]
fn terms_are_whole_words_marked_once_under_their_longest_name() {
    let glossary = deck().glossary;
    for (text, expected) in [
        ("During a RING's bring-up, the ring", "During a [RING=Ring]'s bring-up, the ring"),
        ("Shard keys, a shard key, shards", "[Shard keys=Shard key], a shard key, [shards=Shard]"),
        ("Consistent hashing: vnodes", "[Consistent hashing=Ring]: [vnodes=Virtual node]"),
        ("A hot-spot, a primary key", "A [hot-spot=Hot spot], a [primary key=Primary key]"),
        ("tenant:7, tenant_id, éring, ringé", "tenant:7, tenant_id, éring, ringé"),
    ] {
        assert_eq!(marked(glossary.split(text)), expected);
    }
    let mut seen = Vec::new();
    let parts = ["A saga", ", a saga, a UUID"].map(|part| marked(glossary.split_unseen(part, &mut seen)));
    assert_eq!(parts.concat(), "A [saga=Saga], a saga, a [UUID=UUID]");
}

#[test]
fn a_faulty_glossary_names_its_line() {
    let fault = |text| Glossary::parse(&Source::new("terms.md", text)).unwrap_err().to_string();
    assert_eq!(
        fault("## A\nOne.\n## B\nTwo.\n\nAlso called: a"),
        "terms.md, line 3: The name “a” is empty or taken."
    );
    assert_eq!(fault("## A\nAlso called: b"), "terms.md, line 1: Say what “A” means.");
}

#[test]
fn names_from_elsewhere_find_their_term_and_its_cards() {
    for (name, card) in [
        ("consistent hashing", "predict-ring-add"),
        ("logical shards", "bucket-rule"),
        ("Virtual  Partition", "bucket-rule"),
        ("vertical scaling", "before-sharding"),
        ("cardinality", "three-properties"),
        ("access pattern", "choosing-a-key"),
        ("secondary index", "local-or-global-index"),
        ("CDC", "reports"),
        ("resharding", "what-you-lose"),
        ("fan out on write", "push-or-pull"),
        ("fan-out on read", "push-or-pull"),
        ("write amplification", "hundred-million-followers"),
        ("p99", "scatter-gather"),
        ("vnode weights", "virtual-nodes"),
    ] {
        assert!(found(None, name).contains(&card.into()), "{name}");
    }
    assert_eq!(deck().glossary.search("Consistent h")[0].name, "Ring");
}

#[test]
fn search_narrows_by_topic_and_by_every_word() {
    assert_eq!(found(None, " ").len(), deck().cards().len());
    assert_eq!(found(Some("ids"), "snowflake").last().unwrap(), "ids-across-shards");
    assert_eq!(found(Some("buckets"), "redis"), ["real-buckets"]);
    assert_eq!(found(None, "vite, REDIS?"), ["real-buckets"]);
    assert_eq!(found(None, "edis"), [""; 0]);
}

#[test]
fn the_first_card_speaks_of_the_scene() {
    for (scene, card) in [
        ("", "what-is-sharding"),
        ("do=add", "ring-rule"),
        ("do=fail+B", "virtual-nodes"),
        ("do=add&at=0", "what-is-sharding"),
        ("do=hot+user:7+30", "viral-counter"),
        ("do=hot+user:7+30&do=add", "hot-key-more-servers"),
        ("do=hot+user:7+30&do=salt+user:7+9", "viral-counter"),
        ("strategy=mod", "mod-rule"),
        ("strategy=mod&do=add", "mod-growth"),
        ("strategy=range&workload=events&do=write+100", "time-ranges"),
        ("strategy=range&do=scan+user:3+5", "range-rule"),
        ("strategy=buckets&do=add", "bucket-rule"),
        ("strategy=directory", "directory-rule"),
        ("strategy=directory&workload=tenants&do=isolate+giant:1", "tenant-key"),
    ] {
        assert_eq!(beside(scene)[0], card, "{scene}");
    }
}

#[test]
fn every_scene_offers_all_the_core_cards_and_none_of_another_strategy() {
    for strategy in STRATEGIES {
        let offered = beside(&format!("strategy={}&do=add", strategy.id));
        assert!(deck().core().iter().all(|card| offered.contains(&card.id)));
        assert_eq!(offered.contains(&"ring-rule".into()), strategy.id == "ring");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn pieces_join_up_to_the_text(text in "(ring|Shard|key|s|İ|é|-|:| |B\\+ tree){0,12}") {
        let glossary = deck().glossary;
        let words = |(Piece::Plain(words) | Piece::Term(words, _))| words;
        prop_assert_eq!(&glossary.split(&text).into_iter().map(words).collect::<String>(), &text);
    }
}

use crate::{deck, shipped, showings};
use shardlab::labs;
use shardlab::run::{Link, Run};
use shardlab::study::cards::{Card, Kind};
use shardlab::study::text::Content;
use std::collections::BTreeSet;
use std::rc::Rc;

#[test]
fn every_file_is_a_card_with_an_id_of_its_own() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/content/cards")).unwrap();
    let files = files.filter(|file| file.as_ref().unwrap().path().extension().is_some_and(|end| end == "md"));
    let ids: BTreeSet<_> = deck().cards().iter().map(|card| card.id.clone()).collect();
    assert_eq!(ids.len(), files.count());
}

#[test]
fn every_draw_of_every_link_runs_and_fills_every_placeholder() {
    for card in deck().cards() {
        for played in showings(card) {
            let posed = &played.posed;
            let reasons = posed.choices.iter().filter_map(|choice| choice.why_wrong.as_ref());
            let mut contents =
                [&posed.question, &posed.answer].into_iter().chain(reasons).flat_map(|t| t.contents());
            let unfilled =
                contents.find(|content| matches!(content, Content::Pending(_) | Content::Variable(_)));
            assert_eq!(unfilled, None, "{}", card.source.file);
            assert_eq!(played.after.is_some(), card.show.is_some());
            assert_eq!(played.truth.is_some(), matches!(card.kind, Kind::Predict(_)));
        }
    }
}

#[test]
fn links_spell_out_every_setting_and_skip_no_action() {
    for card in shipped() {
        for played in showings(&card) {
            let (Some(link), Some(report)) = (played.posed.link, played.after) else { continue };
            let model = labs::model(&link.route, &Rc::default()).unwrap();
            let in_full = Run::from_link(&*model, &link).unwrap().to_link(&*model);
            assert_eq!(link, in_full, "{}", card.source.file);
            assert_eq!(Link::parse(&link.to_string()).unwrap(), link);
            assert!(report.steps().iter().all(|step| !step.skipped), "{}", card.source.file);
        }
    }
}

#[test]
fn the_core_the_interview_and_the_points_are_complete() {
    let deck = deck();
    let places = |cards: Vec<&Rc<Card>>, place: fn(&Card) -> Option<u64>| -> Vec<u64> {
        cards.into_iter().filter_map(|card| place(card)).collect()
    };
    assert_eq!(places(deck.core(), |card| card.core), Vec::from_iter(1..=10));
    assert_eq!(places(deck.interview(), |card| card.interview), Vec::from_iter(1..=7));
    assert_eq!(places(deck.points(), |card| card.point), Vec::from_iter(1..=6));
    for card in deck.interview().into_iter().chain([deck.timed().unwrap()]) {
        assert!(card.answer.checklist().count() >= 5, "{}", card.id);
    }
}

#[test]
fn every_topic_and_kind_is_well_stocked() {
    let (deck, cards) = (deck(), shipped());
    let of_kind = |is: fn(&Kind) -> bool| cards.iter().filter(|card| is(&card.kind)).count();
    assert!(cards.len() >= 70);
    assert!(of_kind(|kind| matches!(kind, Kind::Predict(_))) >= 15);
    assert!(of_kind(|kind| matches!(kind, Kind::Choice(_))) >= 20);
    let mut topics: Vec<_> = deck.cards().iter().map(|card| &card.topic).collect();
    topics.dedup();
    assert_eq!(topics, Vec::from_iter(deck.topics.iter().map(|topic| &topic.id)));
}

#[test]
fn answers_and_cribs_fit_a_narrow_panel() {
    let words =
        |text: String| text.split_whitespace().filter(|word| word.contains(char::is_alphabetic)).count();
    for card in shipped() {
        assert!(card.minutes.is_some() || words(card.answer.to_string()) <= 75, "{}", card.id);
        assert!(words(card.crib.as_ref().expect("a crib").to_string()) <= 25, "{}", card.id);
    }
}

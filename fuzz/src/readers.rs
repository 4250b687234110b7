//! Files that people load. What a reader accepts must also survive being used, written out and read again.

use crate::{briefly, finish};
use shardlab::study::anki::{self, Change};
use shardlab::study::cards::Deck;
use shardlab::study::challenges::Marks;
use shardlab::study::class::ClassContent;
use shardlab::study::lessons::Lesson;
use shardlab::study::progress::{self, Progress};
use shardlab::study::schedule::{Grade, Moment};
use shardlab::study::text::Source;
use shardlab::workload::MAX_KEY_BYTES;
use shardlab::workload::list::{self, Choice};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::hint::black_box;
use std::rc::Rc;

thread_local! {
    static DECK: Deck = Deck::built_in().unwrap();
    static LESSONS: Vec<Rc<Lesson>> = Lesson::built_in().unwrap();
}

fn now() -> Moment {
    Moment::new(1_799_064_000_000, 60)
}

pub fn keys(text: &str) {
    let by_hand = [(None, None, true), (Some(1), Some(0), false), (Some(0), Some(2), true)]
        .map(|(key, count, has_header)| Some(Choice { key, count, has_header }));
    for choice in [None, by_hand[text.len() % 3]] {
        let Ok(list::List { keys, .. }) = finish(async |pace| list::read_as(text, choice, pace).await).list
        else {
            continue;
        };
        assert_eq!(keys.iter().collect::<BTreeSet<_>>().len(), keys.len(), "keys are distinct");
        assert!(keys.iter().all(|key| key.len() <= MAX_KEY_BYTES));
        let requests: f64 = (0..keys.len()).map(|index| keys.requests(index)).sum();
        assert!(requests.is_finite() && requests > 0.0, "{requests} requests");
    }
}

pub fn card(text: &str) {
    // The seeds are the deck's own cards, and a second card with the same id would be refused.
    let text = text.replacen("id: ", "id: own-", 1);
    let Ok(card) = DECK.with(Deck::clone).add("card.md", &text) else { return };
    card.pose(1).note("Topic");
    if let Some(Ok(played)) = briefly(async |pace| card.play(0, pace).await) {
        assert!(!played.posed.needs_run(), "every figure is filled in");
        black_box(played.truth.map(|truth| truth.judge(text.lines().last().unwrap_or_default())));
    }
}

pub fn anki(text: &str) {
    let saved = RefCell::new(Progress::new(0));
    let read = |text| finish(async |pace| anki::read(text, "Mine", &[], &saved, pace).await);
    let Ok(preview) = read(text) else { return };
    let (total, cards) = (preview.cards.len(), preview.into_cards());
    let exported = finish(async |pace| anki::export(&cards, pace).await);
    finish(async |pace| progress::add_cards(&saved, cards, now(), pace).await).unwrap();
    assert_eq!(saved.borrow().imported().len(), total, "each card has an id of its own");
    assert_eq!(read(text).unwrap().count(Change::Unchanged), total, "a second import changes nothing");
    if let Ok(again) = read(&exported) {
        assert_eq!(again.count(Change::New), 0, "importing an export adds no card");
    }
}

pub fn lesson(text: &str) {
    let Ok(lesson) = LESSONS.with(|library| Lesson::read(&Source::new("lesson.md", text), library)) else {
        return;
    };
    let written = lesson.to_string();
    assert_eq!(Lesson::read(&Source::new("copy.md", &written), &[]).as_ref(), Ok(&lesson), "{written}");
    (0..=lesson.end()).for_each(|step| _ = lesson.part_at(step));
    if let Some(step) = lesson.steps.first() {
        briefly(async |pace| step.stage(&Rc::default(), pace).await);
    }
}

pub fn progress(text: &str) {
    let through_a_file = |text: &str| {
        let saved = RefCell::new(Progress::new(0));
        finish(async |pace| progress::import(&saved, text, pace).await).ok()?;
        Some((finish(async |pace| progress::export(&saved, pace).await), saved.into_inner()))
    };
    let Some((exported, mut saved)) = through_a_file(text) else { return };
    assert_eq!(through_a_file(&exported).unwrap().0, exported, "nothing is lost or added");
    progress::compaction(&saved.take_unsaved());

    let mut cards: Vec<String> = saved.imported().iter().map(|card| card.0.into()).collect();
    cards.extend(["ring", "saga", "salt"].map(String::from));
    saved.counts(&cards, now()).due();
    saved.mastery(&cards);
    black_box(saved.next_wait(&cards, now()).map(|wait| wait.to_string()));
    for card in &cards {
        for schedule in saved.outcomes(card, now()) {
            black_box(schedule.wait(now()).map(|wait| wait.to_string()));
        }
        saved.grade(card, Grade::Good, now());
    }
}

pub fn class(text: &str) {
    black_box(ClassContent::from_page(text).is_ok());
    let Ok(content) = ClassContent::read(text) else { return };
    black_box(content.read_lessons().is_ok());
    let json = content.clone().into_json().unwrap();
    assert!(!json.contains('<'), "nothing can end the block");
    let page = format!(r#"<script id="class" type="application/json">{json}</script>"#);
    assert_eq!(ClassContent::from_page(&page), Ok(content));
}

pub fn hand_ins(text: &str) {
    let Some(Ok(marks)) = briefly(async |pace| Marks::of(text, &[2], &Cell::default(), pace).await) else {
        return;
    };
    assert!(marks.rows.iter().all(|row| row.total() <= marks.out_of()));
    black_box(marks.csv());
}

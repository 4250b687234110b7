use shardlab::run::Job;
use shardlab::study::progress::{self, MAX_IMPORTED_CARDS, compaction};
use shardlab::study::schedule::{Grade, Interval, Phase};

use crate::support::*;

const VERSION_1: &str = include_str!("../data/progress/version-1.jsonl");
const NEWER: &str = r#"{"v":2, "id":7,"on":"ring","do":{"bury":1.50}}"#;

#[test]
fn version_1_is_read_and_written_as_it_was_released() {
    let tab = tab(1);
    assert_eq!(import(&tab, VERSION_1).unwrap().to_string(), "Added 13 entries to your progress.");
    assert_eq!(export(&tab), VERSION_1);
    let progress = tab.borrow();
    assert_eq!((progress.reviews(), progress.new_per_day()), (4, 25));
    let ring = progress.standing("ring").schedule.unwrap();
    assert_eq!((ring.phase, ring.interval), (Phase::Review, Interval::Days(2)));
    assert!(progress.standing("saga").suspended && !progress.standing("salt").suspended);
    let cards: Vec<_> = progress.imported().into_iter().map(|(id, note)| (id, note.back.as_str())).collect();
    assert_eq!(cards, [("own-00000000000000aa", "Schlüssel\n热")]);
}

#[test]
fn an_import_is_stored_once_however_the_file_was_saved() {
    let tab = tab(1);
    import(&tab, VERSION_1).unwrap();
    assert_eq!(export(&opened(&tab.borrow_mut().take_unsaved())), VERSION_1);
    let resaved = format!("\u{feff}\n{}", VERSION_1.replace('\n', " \r\n").replace(",\"at\"", ", \"at\""));
    for again in [VERSION_1, &resaved, &VERSION_1.replace('\n', "\r"), &VERSION_1.repeat(2)] {
        assert_eq!(import(&tab, again).unwrap().to_string(), "This file adds nothing to your progress.");
        assert!(tab.borrow_mut().take_unsaved().is_empty());
    }
}

#[test]
fn a_wrong_file_is_refused_and_changes_nothing() {
    let tab = tab(1);
    for text in ["", "front,back\n", "{\"v\":1}", "{\"shardlab\":\"lesson\"}", "PK\u{3}\u{4}\u{fffd}"] {
        assert!(
            import(&tab, text).unwrap_err().to_string().starts_with("This is not a Shardlab progress file")
        );
    }
    assert_eq!(tab.borrow().revision(), 0);
    assert!(progress::check_size(200_000_001).is_err());
}

#[test]
fn newer_and_damaged_lines_are_reported_kept_and_exported() {
    let cut = r#"{"v":1,"id":8,"at":17990"#;
    let extended = r#"{"v":1,"id":9,"at":1,"offset":0,"on":"ring","do":"suspend","until":5}"#;
    let garbled = "{\"v\":1,\"id\":9,\"at\":1,\"offset\":0,\"on\":\"caf\u{fffd}\",\"do\":\"suspend\"}";
    let first = opened(&[cut.into(), format!("{NEWER}\n{extended}\n{garbled}"), VERSION_1.into()]);
    assert!(first.borrow().warning().unwrap().contains("1 entry from a newer Shardlab, 3 entries damaged"));
    assert_eq!(first.borrow().reviews(), 4);
    assert!(first.borrow_mut().take_unsaved().is_empty());

    let second = tab(2);
    assert!(import(&second, &export(&first).replacen("\"v\":1", "\"v\":2", 1)).unwrap().warning.is_some());
    let text = export(&opened(&second.borrow_mut().take_unsaved()));
    assert!([cut, extended, garbled, NEWER].iter().all(|kept| text.lines().any(|line| line == *kept)));
}

#[test]
fn grades_from_two_tabs_both_survive_a_full_store() {
    let (a, b) = (tab(1), tab(2));
    a.borrow_mut().grade("ring", Grade::Good, after(0));
    b.borrow_mut().grade("salt", Grade::Good, after(0));
    let refused = a.borrow_mut().take_unsaved();
    a.borrow_mut().grade("salt", Grade::Good, after(0));
    a.borrow_mut().hand_back(refused);
    let mut store = [a, b].map(|tab| tab.borrow_mut().take_unsaved()).concat();
    let one_way = opened(&store);
    store.reverse();
    assert_eq!((one_way.borrow().reviews(), export(&one_way)), (3, export(&opened(&store))));
}

#[test]
fn an_older_export_revives_neither_an_undone_grade_nor_a_removed_card() {
    let tab = tab(1);
    add(&tab, vec![card("own", "Q", "A")], after(0)).unwrap();
    let grade = tab.borrow_mut().grade("ring", Grade::Easy, after(0));
    let older = export(&tab);
    tab.borrow_mut().undo("ring", grade, after(0));
    remove(&tab, "own", after(0));
    import(&tab, &older).unwrap();
    assert_eq!((tab.borrow().reviews(), tab.borrow().imported().len()), (0, 0));
}

#[test]
fn a_clock_that_ran_ahead_neither_hides_a_card_nor_outranks_later_changes() {
    let mut progress = tab(1).into_inner();
    progress.grade("ring", Grade::Easy, after(3650 * DAY));
    progress.suspend("ring", true, after(3650 * DAY));
    progress.set_new_per_day(5, after(i64::MAX - NOON));
    progress.suspend("ring", false, after(0));
    progress.set_new_per_day(7, after(0));
    assert_eq!((progress.next_card(&["ring"], None, after(0)), progress.new_per_day()), (Some("ring"), 7));
    progress.grade("ring", Grade::Again, after(0));
    let schedule = progress.standing("ring").schedule.unwrap();
    assert_eq!((progress.reviews(), schedule.due_in(after(0))), (2, 10 * MINUTE));
}

#[test]
fn values_keep_any_text_and_an_empty_one_is_gone() {
    let tab = tab(1);
    let draft = "# One\r\n\u{2028}\"two\" \u{fffd}";
    for (name, value) in [("draft/b", draft), ("draft/a", "x"), ("challenge/1", "done"), ("draft/a", "")] {
        tab.borrow_mut().set_value(name, value, after(0));
    }
    assert_eq!(opened(&[export(&tab)]).borrow().values("draft/"), [("draft/b", draft)]);
}

#[test]
fn compaction_keeps_every_line_even_when_two_tabs_do_it_at_once() {
    let tab = tab(1);
    let mut store = vec![NEWER.to_string(), "{\"cut".into()];
    for review in 0..4000 {
        assert_eq!(compaction(&store[..store.len().min(201)]).is_some(), store.len() > 200);
        tab.borrow_mut().grade(&format!("card-{}", review % 700), Grade::Good, after(review * HOUR));
        store.extend(tab.borrow_mut().take_unsaved());
    }
    let plan = compaction(&store).unwrap();
    assert_eq!((plan.delete.len(), plan.add.len()), (store.len(), 2));
    assert_eq!(export(&opened(&[plan.add.clone(), plan.add].concat())), export(&opened(&store)));
}

#[test]
fn a_long_import_pauses_and_a_grade_given_meanwhile_is_kept() {
    let (from, to) = (tab(1), tab(2));
    for review in 0..5000 {
        from.borrow_mut().grade(&format!("card-{}", review % 1000), Grade::Good, after(review * HOUR));
    }
    let text = export(&from);
    let mut job = Job::new(async |pace| progress::import(&to, &text, pace).await);
    let mut pauses = 0;
    while job.step().is_none() {
        to.borrow_mut().grade("card-500", Grade::Hard, after(0));
        pauses += 1;
    }
    assert!(pauses > 10);
    assert_eq!(opened(&to.borrow_mut().take_unsaved()).borrow().reviews(), 5000 + pauses);
}

#[test]
fn imported_cards_keep_their_order_up_to_the_limit() {
    let tab = tab(1);
    let cards: Vec<_> = (0..MAX_IMPORTED_CARDS).map(|number| card(&number.to_string(), "Q", "A")).collect();
    add(&tab, cards.clone(), after(0)).unwrap();
    add(&tab, vec![card("7", "Q", "Better")], after(HOUR)).unwrap();
    assert!(add(&tab, vec![card("more", "Q", "A")], after(0)).unwrap_err().to_string().contains("20,000"));
    let reopened = opened(&[export(&tab)]).into_inner();
    assert!(reopened.imported().iter().map(|card| card.0).eq(cards.iter().map(|card| &card.0)));
}

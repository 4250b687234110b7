//! Devices with wrong clocks act and swap files at random, and are checked against a naive model.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::Value;
use shardlab::study::progress::Standing;
use shardlab::study::schedule::{Grade, Moment, outcomes};

use crate::support::*;

const CARDS: [&str; 3] = ["a", "b", "c"];

/// Device, kind of action, card, a choice within the action, and the hour on that device's clock.
type Step = (usize, u8, usize, usize, i64);

fn steps() -> impl Strategy<Value = Vec<Step>> {
    prop::collection::vec((0..3usize, 0..10u8, 0..3usize, 0..4usize, -3..60i64), 0..60)
}

/// Each device's export. Every action must take effect at once, whatever the clock says.
fn play(steps: &[Step]) -> [String; 3] {
    let tabs = [1, 2, 3].map(tab);
    let mut grades = [const { Vec::new() }; 3];
    for &(device, kind, which, choice, hour) in steps {
        let (tab, id, now, text) = (&tabs[device], CARDS[which], after(hour * 8 * HOUR), choice.to_string());
        match kind {
            0..3 => {
                let offered = tab.borrow().outcomes(id, now)[choice];
                grades[device].push((id, tab.borrow_mut().grade(id, Grade::ALL[choice], now)));
                assert_eq!(tab.borrow().standing(id).schedule, Some(offered));
            }
            3 => {
                grades[device].pop().into_iter().for_each(|(id, grade)| tab.borrow_mut().undo(id, grade, now))
            }
            4 => {
                tab.borrow_mut().suspend(id, choice < 2, now);
                assert_eq!(tab.borrow().standing(id).suspended, choice < 2);
            }
            5 => {
                add(tab, vec![card(id, &text, "A")], now).unwrap();
                assert_eq!(tab.borrow().note(id).unwrap().front, text);
            }
            6 => {
                remove(tab, id, now);
                assert_eq!(tab.borrow().note(id), None);
            }
            7 => {
                tab.borrow_mut().set_value(id, &text, now);
                assert_eq!(tab.borrow().value(id), Some(text.as_str()));
            }
            8 => drop(import(tab, &format!("{{\"shardlab\":\"progress\"}}\n{{\"v\":{choice}}}")).unwrap()),
            _ => drop(import(tab, &export(&tabs[which])).unwrap()),
        }
    }
    tabs.each_ref().map(export)
}

fn merged(files: &[&str]) -> Tab {
    let tab = tab(9);
    for file in files {
        import(&tab, file).unwrap();
    }
    tab
}

/// A card's standing, front and value, worked out from the JSON as the manual describes.
fn naive(lines: &BTreeSet<&str>, card: &str) -> (Standing, Option<String>, Option<String>) {
    let events = lines.iter().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let mut events: Vec<_> = events.filter(|event| event["on"] == card).collect();
    events.sort_by_key(|event| (event["order"].as_i64().or(event["at"].as_i64()), event["id"].as_u64()));
    let (mut standing, mut front, mut value) = (Standing::default(), None, None);
    for event in events.iter().filter(|event| events.iter().all(|other| other["do"]["undo"] != event["id"])) {
        let (action, now) = (&event["do"], Moment::new(event["at"].as_i64().unwrap(), 0));
        if let Some(grade) =
            ["again", "hard", "good", "easy"].iter().position(|name| action["grade"] == *name)
        {
            standing.schedule = Some(outcomes(standing.schedule.as_ref(), now)[grade]);
            standing.reviews += 1;
            standing.misses += usize::from(grade == 0);
            standing.first_day = standing.first_day.or(Some(now.day()));
        }
        standing.suspended = (standing.suspended || action == "suspend") && action != "unsuspend";
        front = action["card"]["front"].as_str().or(front).filter(|_| action != "remove");
        value = action["set"].as_str().or(value);
    }
    (standing, front.map(String::from), value.map(String::from))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn merging_is_commutative_associative_and_idempotent(steps in steps()) {
        let [a, b, c] = play(&steps);
        let join = |a: &str, b: &str| export(&merged(&[a, b]));
        prop_assert_eq!(join(&a, &b), join(&b, &a));
        prop_assert_eq!(join(&join(&a, &b), &c), join(&a, &join(&b, &c)));
        prop_assert_eq!(join(&a, &a), a);
    }

    #[test]
    fn state_follows_from_the_union_of_lines_in_any_order(steps in steps()) {
        let files = play(&steps);
        let lines: BTreeSet<_> = files.iter().flat_map(|file| file.lines()).collect();
        let one_by_one = tab(9);
        for line in lines.iter().rev() {
            import(&one_by_one, &format!("{{\"shardlab\":\"progress\"}}\n{line}")).unwrap();
        }
        for tab in [merged(&[&files[2], &files[0], &files[1]]), one_by_one] {
            let text = export(&tab);
            prop_assert_eq!(&text.lines().collect::<BTreeSet<_>>(), &lines);
            let progress = tab.borrow();
            for card in CARDS {
                let front = progress.note(card).map(|note| note.front.clone());
                let ours = (progress.standing(card), front, progress.value(card).map(String::from));
                prop_assert_eq!(ours, naive(&lines, card));
            }
        }
    }
}

use shardlab::study::progress::{Counts, Progress};
use shardlab::study::schedule::{Grade, Interval, Moment, Schedule, outcomes};

use crate::support::*;

#[test]
fn all_four_intervals_agree_with_py_fsrs() {
    let mut progress = Progress::new(0);
    let rows = include_str!("../data/fsrs/histories.csv").lines().filter(|line| !line.starts_with('#'));
    let mut rounded_apart = 0;
    for row in rows.skip(1) {
        let (card, numbers) = row.split_once(',').unwrap();
        let numbers: Vec<f64> = numbers.split(',').map(|number| number.parse().unwrap()).collect();
        let (now, grade) = (Moment::new(numbers[0] as i64, 0), Grade::ALL[numbers[1] as usize - 1]);
        let offered = progress.outcomes(card, now);
        for (outcome, &seconds) in offered.iter().zip(&numbers[2..6]) {
            match outcome.interval {
                Interval::Seconds(ours) => assert_eq!(f64::from(ours), seconds, "{row}"),
                Interval::Days(ours) => {
                    assert!((f64::from(ours) - seconds / 86_400.0).abs() <= 1.0, "{ours} days: {row}");
                    rounded_apart += usize::from(f64::from(ours) != seconds / 86_400.0);
                }
            }
        }
        progress.grade(card, grade, now);
        let schedule = progress.standing(card).schedule.unwrap();
        assert_eq!(schedule, offered[grade as usize]);
        // Only the Rust crate caps stability, at the longest interval.
        for (ours, theirs) in
            [(schedule.memory.stability, numbers[6].min(36_500.0)), (schedule.memory.difficulty, numbers[7])]
        {
            assert!((f64::from(ours) / theirs - 1.0).abs() < 1e-3, "{ours}: {row}");
        }
    }
    assert_eq!(progress.reviews(), 564);
    // Single precision may round the other way, but only rarely.
    assert!(rounded_apart <= 5);
}

#[test]
fn intervals_read_as_english() {
    let labels = outcomes(None, after(0)).map(|outcome| outcome.interval.to_string());
    assert_eq!(labels, ["1 min", "6 min", "10 min", "8 days"]);
    let days = [1, 30, 31, 46, 363, 365, 550, 36_500].map(|days| Interval::Days(days).to_string());
    assert_eq!(
        days.join(", "),
        "1 day, 30 days, 1 month, 1.5 months, 11.9 months, 1 year, 1.5 years, 99.9 years"
    );
}

fn one_day_card(graded: Moment) -> Schedule {
    Schedule { interval: Interval::Days(1), ..outcomes(None, graded)[3] }
}

#[test]
fn the_day_turns_at_four_on_the_wall_clock() {
    for offset in [-480, 0, 345, 840] {
        let at = |hour: i64, minute: i64| {
            Moment::new(NOON + (hour - 12) * HOUR + (minute - i64::from(offset)) * MINUTE, offset)
        };
        // In Los Angeles, midnight UTC falls between 09:00 and 17:30.
        for (graded, seen) in [(at(9, 0), at(17, 30)), (at(23, 55), at(24, 5)), (at(4, 0), at(27, 59))] {
            assert_eq!(one_day_card(graded).wait(seen), Some(Interval::Days(1)));
            assert_eq!(one_day_card(graded).wait(at(28, 0)), None);
        }
    }
}

#[test]
fn clock_changes_in_berlin_neither_lose_nor_double_a_day() {
    // 01:00 UTC on 2027-03-28 and on 2027-10-31.
    for (change, before, later, hours) in [(1_806_195_600_000, 60, 120, 23), (1_824_944_400_000, 120, 60, 25)]
    {
        let berlin = |millis| Moment::new(millis, if millis < change { before } else { later });
        let days: Vec<_> = (-72..72).map(|hour| berlin(change + hour * HOUR).day()).collect();
        assert!(days.windows(2).all(|pair| (0..=1).contains(&(pair[1] - pair[0]))));
        assert_eq!(days.iter().filter(|&&day| day == berlin(change).day()).count(), hours);

        let four_o_clock = change + 3 * HOUR - i64::from(later) * MINUTE;
        let card = one_day_card(berlin(change - 10 * HOUR));
        assert!(card.due_in(berlin(four_o_clock - 1)) > 0 && card.due_in(berlin(four_o_clock)) == 0);
        let step = outcomes(None, berlin(change - MINUTE))[2];
        assert_eq!(step.wait(berlin(change)), Some(Interval::Seconds(9 * 60)));
    }
}

#[test]
fn new_cards_are_limited_each_day_over_all_topics() {
    let (mut progress, cards) = (Progress::new(0), ids("a b c d"));
    progress.set_new_per_day(2, after(0));
    let first = progress.grade("elsewhere", Grade::Easy, after(0));
    progress.grade("a", Grade::Easy, after(0));
    assert_eq!(progress.next_card(&cards, None, after(HOUR)), None);
    assert_eq!(progress.next_wait(&cards, after(HOUR)), Some(Interval::Days(1)));
    assert_eq!(progress.counts(&cards, after(16 * HOUR)).new, 2);
    progress.undo("elsewhere", first, after(0));
    assert_eq!(progress.next_card(&cards, None, after(HOUR)), Some("b"));
}

#[test]
fn ended_steps_come_first_then_reviews_then_new_cards() {
    let (mut progress, cards) = (Progress::new(0), ids("waiting new review overdue learning later"));
    progress.grade("review", Grade::Easy, after(-8 * DAY));
    progress.grade("overdue", Grade::Easy, after(-20 * DAY));
    progress.grade("later", Grade::Easy, after(-7 * DAY));
    progress.grade("learning", Grade::Again, after(-MINUTE));
    progress.grade("waiting", Grade::Good, after(-MINUTE));
    assert_eq!(progress.counts(&cards, after(0)), Counts { new: 1, learning: 1, review: 2, waiting: 1 });
    for expected in ["learning", "overdue", "review", "new", "waiting"] {
        assert_eq!(progress.next_card(&cards, None, after(0)), Some(expected));
        progress.suspend(expected, true, after(0));
    }
    assert_eq!(progress.counts(&cards, after(0)), Counts::default());
}

#[test]
fn mastery_rises_with_success_and_falls_with_a_miss() {
    let (mut progress, cards) = (Progress::new(0), ids("a b c"));
    progress.suspend("c", true, after(0));
    assert_eq!((progress.mastery(&cards).share, progress.mastery(&cards[2..]).share), (0.0, 0.0));
    progress.grade("a", Grade::Easy, after(0));
    progress.grade("a", Grade::Easy, after(8 * DAY));
    let mastery = progress.mastery(&cards);
    assert_eq!((mastery.cards, mastery.seen, mastery.mastered, mastery.share), (2, 1, 1, 0.5));
    progress.grade("a", Grade::Again, after(60 * DAY));
    assert!(progress.mastery(&cards).share < 0.2);
}

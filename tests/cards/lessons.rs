//! The lessons that ship.

use crate::deck;
use crate::lesson_format::staged;
use shardlab::study::lessons::Lesson;
use shardlab::study::text::Source;
use std::rc::Rc;

fn lessons() -> Vec<Rc<Lesson>> {
    Lesson::built_in().unwrap_or_else(|problem| panic!("{problem}"))
}

#[test]
fn every_step_runs_and_has_every_figure_that_it_names() {
    for step in lessons().iter().flat_map(|lesson| &lesson.steps) {
        let staged = staged(step);
        assert_eq!(staged.warnings, [""; 0], "{}", step.title);
        if let Some(before) = &staged.before {
            assert_ne!(before.report.figures(), staged.after.report.figures(), "{}", step.title);
        }
    }
}

#[test]
fn every_lesson_ends_with_real_cards_and_can_be_copied() {
    let deck = deck();
    for lesson in lessons() {
        assert!(!lesson.cards.is_empty(), "{}", lesson.id);
        lesson.cards.iter().for_each(|id| assert!(deck.card(id).is_some(), "{}: {id}", lesson.id));
        assert_eq!(Lesson::read(&Source::new("copy.md", &lesson.to_string()), &[]).as_ref(), Ok(&*lesson));
    }
}

#[test]
fn every_step_has_a_task_and_fits_above_a_projected_stage() {
    for step in lessons().iter().flat_map(|lesson| &lesson.steps) {
        assert!(!step.caption.is_empty() && !step.task.is_empty(), "{}", step.title);
        let longest = [&step.caption, &step.result].map(|words| words.split_whitespace().count());
        assert!(longest.iter().all(|&words| words <= 42), "{}: {longest:?} words", step.title);
    }
}

#[test]
fn the_lecture_fills_fifty_minutes_and_has_notes_throughout() {
    let lecture = lessons().into_iter().find(|lesson| lesson.is_lecture()).unwrap();
    let mut parts: Vec<_> = (0..lecture.end()).map(|step| lecture.part_at(step).unwrap()).collect();
    parts.dedup();
    assert_eq!(parts.iter().map(|(_, from, to)| to - from).collect::<Vec<_>>(), [5, 12, 6, 6, 5, 6, 6, 4]);
    lecture.steps.iter().for_each(|step| assert!(!step.notes.is_empty(), "{}", step.title));
    let guide = include_str!("../../docs/teaching.md");
    for (part, from, to) in parts {
        assert!(guide.contains(&format!("| {from} to {to} | {part} |")), "{part}");
    }
}

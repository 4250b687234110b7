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

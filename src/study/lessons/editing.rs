//! A lesson being written: the step in hand, and edits that can be taken back.

use super::{Lesson, MAX_STEPS, Step};
use crate::refuse;
use crate::run::{Link, Problem, Report};
use crate::study::cards::Prediction;
use crate::study::text::Text;

const UNDO_DEPTH: usize = 200;

#[derive(Clone, Debug, PartialEq)]
struct State {
    lesson: Lesson,
    /// 0 in a lesson with no steps.
    chosen: usize,
}

pub struct Editing {
    past: Vec<State>,
    present: State,
    future: Vec<State>,
    /// The field that the last edit typed in.
    typing: Option<&'static str>,
}

impl Lesson {
    /// A copy to edit. Sentences that a file wrapped are joined up, since the editor's fields wrap them again.
    pub fn copy(&self, id: String) -> Self {
        let mut copy = Self { id, title: format!("{} (copy)", self.name()), ..self.clone() };
        for Step { caption, result, task, notes, .. } in &mut copy.steps {
            for passage in [caption, result, task, notes] {
                let joined = passage.replace('\n', " ");
                if Text::parse(&joined).to_string() == Text::parse(passage).to_string() {
                    *passage = joined;
                }
            }
        }
        copy
    }
}

impl Editing {
    pub fn new(lesson: Lesson) -> Self {
        Self { past: Vec::new(), present: State { lesson, chosen: 0 }, future: Vec::new(), typing: None }
    }

    pub fn lesson(&self) -> &Lesson {
        &self.present.lesson
    }

    pub fn chosen(&self) -> usize {
        self.present.chosen
    }

    pub fn step(&self) -> Option<&Step> {
        self.lesson().steps.get(self.chosen())
    }

    pub fn choose(&mut self, step: usize) {
        self.present.chosen = step.min(self.lesson().steps.len().saturating_sub(1));
        self.typing = None;
    }

    /// `change` is given the chosen step's place. Unbroken typing in one `field` is one edit to undo.
    pub fn edit(&mut self, field: Option<&'static str>, change: &mut dyn FnMut(&mut Lesson, &mut usize)) {
        let earlier = self.present.clone();
        change(&mut self.present.lesson, &mut self.present.chosen);
        if self.present == earlier {
            return;
        }
        if field.is_none() || field != self.typing {
            if self.past.len() == UNDO_DEPTH {
                self.past.remove(0);
            }
            self.past.push(earlier);
        }
        self.future.clear();
        self.choose(self.chosen());
        self.typing = field;
    }

    pub fn edit_step(&mut self, field: Option<&'static str>, change: &mut dyn FnMut(&mut Step)) {
        self.edit(field, &mut |lesson, chosen| {
            lesson.steps.get_mut(*chosen).into_iter().for_each(&mut *change)
        });
    }

    /// The new step follows the chosen one, and becomes it.
    pub fn add_step(&mut self, title: &str, show: &Link) -> Result<(), Problem> {
        if self.lesson().steps.len() >= MAX_STEPS {
            refuse!("A lesson is limited to {MAX_STEPS} steps.");
        }
        self.edit(None, &mut |lesson, chosen| {
            *chosen = lesson.steps.len().min(*chosen + 1);
            lesson.steps.insert(*chosen, Step { title: title.into(), show: show.clone(), ..Step::default() });
        });
        Ok(())
    }

    /// Gives the chosen step another scene. A guess at a figure that the scene lacks goes with the old one.
    pub fn restage(&mut self, show: &Link, report: &dyn Report) {
        self.edit_step(None, &mut |step| {
            step.show = show.clone();
            step.ask.take_if(|ask| Prediction::read(ask, 0).and_then(|it| it.truth(report, report)).is_err());
        });
    }

    /// Swaps the chosen step with its neighbour, if it has one on that side.
    pub fn move_step(&mut self, by: isize) {
        self.edit(None, &mut |lesson, chosen| {
            if let Some(to) = chosen.checked_add_signed(by).filter(|&to| to < lesson.steps.len()) {
                lesson.steps.swap(std::mem::replace(chosen, to), to);
            }
        });
    }

    pub fn delete_step(&mut self) {
        if self.step().is_some() {
            self.edit(None, &mut |lesson, chosen| drop(lesson.steps.remove(*chosen)));
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.typing = None;
        if let Some(earlier) = self.past.pop() {
            self.future.push(std::mem::replace(&mut self.present, earlier));
        }
    }

    pub fn redo(&mut self) {
        self.typing = None;
        if let Some(later) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.present, later));
        }
    }
}

//! Undo and redo, for runs of any model.

use super::Run;

/// Older steps are forgotten, since each holds a whole run.
const DEPTH: usize = 200;

#[derive(Clone, Debug)]
pub struct History {
    past: Vec<Run>,
    present: Run,
    future: Vec<Run>,
}

impl History {
    pub fn new(present: Run) -> Self {
        Self { past: Vec::new(), present, future: Vec::new() }
    }

    pub fn present(&self) -> &Run {
        &self.present
    }

    pub fn commit(&mut self, run: Run) {
        if run != self.present {
            if self.past.len() == DEPTH {
                self.past.remove(0);
            }
            self.past.push(std::mem::replace(&mut self.present, run));
            self.future.clear();
        }
    }

    /// Changes the present with no undo step, as the timeline or a slider in mid-drag does.
    pub fn amend(&mut self, run: Run) {
        self.present = run;
    }

    /// Takes back a change that was refused, leaving nothing to redo.
    pub fn retract(&mut self) -> bool {
        self.past.pop().map(|previous| self.present = previous).is_some()
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty() || !self.present.done().is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// With no edits left to undo, peels off the actions that the link came with.
    pub fn undo(&mut self) {
        let peeled = || self.present.done().len().checked_sub(1).map(|steps| self.present.until(steps));
        if let Some(previous) = self.past.pop().or_else(peeled) {
            self.future.push(std::mem::replace(&mut self.present, previous));
        }
    }

    pub fn redo(&mut self) {
        if let Some(next) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.present, next));
        }
    }
}

//! Changing a session's run, and taking changes back.

use super::{Motion, Session};
use shardlab::run::{Link, Problem, Run, Setting};
use yew::Callback;

impl Session {
    /// Makes one undoable change. If it is refused, the scene stays and a message says why.
    pub fn edit(&self, motion: Motion, edit: impl FnOnce(&mut Run) -> Result<(), Problem>) {
        let mut run = self.run();
        self.begin();
        match edit(&mut run) {
            Ok(()) => {
                self.change(|state| state.history.commit(run));
                self.evaluate(motion);
            }
            Err(problem) => self.complain(problem),
        }
    }

    pub fn act(&self, action: &str) {
        self.edit(Motion::Play, |run| run.act(action));
    }

    /// A handler that performs `action`.
    pub fn action<E: 'static>(&self, action: impl Into<String>) -> Callback<E> {
        let action = action.into();
        self.on(move |session, _| session.act(&action))
    }

    pub fn set(&self, setting: &Setting, value: &str) {
        self.edit(Motion::Play, |run| run.set(setting, value));
    }

    /// Changes a setting that only says what is on show, and so is no step to undo.
    pub fn look_at(&self, setting: &Setting, value: &str) {
        let mut run = self.run();
        self.begin();
        match run.set(setting, value) {
            Ok(()) => {
                self.change(|state| state.history.amend(run));
                self.evaluate(Motion::Play);
            }
            Err(problem) => self.complain(problem),
        }
    }

    /// Follows a slider. A whole drag is one step to undo, and ends with [`Session::let_go`].
    pub fn drag(&self, setting: &Setting, value: &str) {
        let mut run = self.run();
        if let Err(problem) = run.set(setting, value) {
            return self.complain(problem);
        }
        let under_way = self.change(|state| state.dragging.take()).filter(|drag| drag.0 == setting.name);
        self.begin();
        self.change(|state| {
            let start = under_way.map_or_else(|| state.history.clone(), |drag| drag.1);
            state.history = start.clone();
            state.history.commit(run);
            state.dragging = Some((setting.name, start));
        });
        self.evaluate(Motion::STILL);
    }

    pub fn let_go(&self) {
        self.change(|state| state.dragging = None);
    }

    /// Goes back to the defaults, keeping the settings in `keep`.
    pub fn reset(&self, keep: &[Setting]) {
        self.edit(Motion::STILL, |run| {
            let pairs = keep.iter().map(|setting| (setting.name.into(), run.text(setting).into())).collect();
            *run = Run::from_link(self.model(), &Link { route: self.model().route(), pairs })?;
            Ok(())
        });
    }

    pub fn can_undo(&self) -> bool {
        self.inner.state.borrow().history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.inner.state.borrow().history.can_redo()
    }

    pub fn undo(&self) {
        self.begin();
        self.change(|state| state.history.undo());
        self.evaluate(Motion::STILL);
    }

    pub fn redo(&self) {
        self.begin();
        self.change(|state| state.history.redo());
        self.evaluate(Motion::Play);
    }
}

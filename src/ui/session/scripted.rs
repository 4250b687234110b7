//! A session that a lesson sets up. It starts from a finished run, and leaves the address bar alone.

use super::{Motion, Session};
use crate::ui::Shared;
use crate::ui::workshop::Workshop;
use shardlab::run::{History, Link, Model};
use shardlab::study::lessons::Moment;
use std::rc::Rc;
use yew::prelude::*;

impl Session {
    pub fn scripted(
        moment: &Moment,
        workshop: Shared<Workshop>,
        redraw: UseForceUpdateHandle,
        motion: Motion,
    ) -> Self {
        let session = Self::new(moment.model.clone(), workshop, redraw);
        session.change(|state| (state.history, state.is_scripted) = (History::new(moment.run.clone()), true));
        session.show(moment.report.clone(), motion);
        session
    }

    /// Opens a link that has yet to be worked out, as the lesson editor's stage does.
    pub fn scripted_from_link(
        model: Rc<dyn Model>,
        link: &Link,
        workshop: Shared<Workshop>,
        redraw: UseForceUpdateHandle,
    ) -> Self {
        let session = Self::new(model, workshop, redraw);
        session.change(|state| state.is_scripted = true);
        session.open(link, None);
        session
    }

    pub fn is_scripted(&self) -> bool {
        self.inner.state.borrow().is_scripted
    }
}

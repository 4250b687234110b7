//! Works out the step on show, and then its neighbours, so that they appear at once.

use crate::browser::driver::drive;
use crate::ui::Shared;
use gloo::timers::callback::Timeout;
use shardlab::run::{Job, Problem};
use shardlab::scene::Engine;
use shardlab::study::lessons::{Lesson, Staged};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use yew::prelude::*;

/// Neighbours wait this long, so that the step on show is painted first.
const PAINT_MILLIS: u32 = 120;

pub struct Rehearsal {
    /// Its own, so that a lesson never evicts the keys of the reader's scene.
    engine: Rc<Engine>,
    ready: RefCell<BTreeMap<usize, Result<Shared<Staged>, Problem>>>,
}

impl Rehearsal {
    /// `None` while it is being worked out.
    pub fn staged(&self, step: usize) -> Option<Result<Shared<Staged>, Problem>> {
        self.ready.borrow().get(&step).cloned()
    }
}

/// Draws the component again as each step becomes ready.
#[hook]
pub fn use_rehearsal(lesson: &Shared<Lesson>, step: usize, engine: &Engine) -> Rc<Rehearsal> {
    let start = |_: &_| Rehearsal { engine: Rc::new(engine.twin()), ready: RefCell::default() };
    let (rehearsal, redraw) = (use_memo(lesson.clone(), start), use_force_update());
    rehearsal.ready.borrow_mut().retain(|other, _| other.abs_diff(step) <= 1);
    let is_missing = |other: &usize| *other < lesson.steps.len() && rehearsal.staged(*other).is_none();
    let wanted = [step, step + 1, step.wrapping_sub(1)].into_iter().find(is_missing);
    use_memo((lesson.clone(), wanted, wanted == Some(step)), |(lesson, wanted, is_on_show)| {
        let (lesson, wanted, rehearsal) = (lesson.clone(), (*wanted)?, rehearsal.clone());
        let running = Rc::new(Cell::new(None));
        let (slot, engine) = (Rc::downgrade(&running), rehearsal.engine.clone());
        let start = move || {
            let job = Job::new(async move |pace| lesson.steps[wanted].stage(&engine, pace).await);
            let done = move |staged: Result<Staged, Problem>| {
                rehearsal.ready.borrow_mut().insert(wanted, staged.map(Rc::new).map(Shared));
                redraw.force_update();
            };
            slot.upgrade().map(|slot| slot.set(Some(drive(job, |_| (), done))))
        };
        let wait =
            if *is_on_show { start().and(None) } else { Some(Timeout::new(PAINT_MILLIS, || _ = start())) };
        Some((running, wait))
    });
    rehearsal
}

//! The trait behind every page that can be run, rewound and shared.

use super::{Job, Link, Pace, Problem, Report, Run, Setting, Task};
use std::rc::Rc;

pub trait Model {
    /// Where its links lead, such as `play`.
    fn route(&self) -> String;

    fn settings(&self) -> Vec<Setting>;

    /// Whether `setting` bears on this run. Others get no control, and stay out of its link.
    fn uses(&self, _run: &Run, _setting: &Setting) -> bool {
        true
    }

    /// Settings whose defaults depend on the rest of the run, with those defaults.
    fn own_defaults(&self, _run: &Run) -> &'static [Setting] {
        &[]
    }

    fn evaluate<'a>(&'a self, run: &'a Run, pace: &'a Pace) -> Task<'a, Result<Rc<dyn Report>, Problem>>;

    /// Reads a link and runs it to the end without a break, for tests and scripts.
    fn open(&self, link: &str) -> Result<Rc<dyn Report>, Problem>
    where
        Self: Sized,
    {
        let run = Run::from_link(self, &Link::parse(link)?)?;
        Job::new(async |pace| self.evaluate(&run, pace).await).finish()
    }
}

//! What a lab declares. Its page, controls, link and limits all follow from this.

use super::Findings;
use crate::run::words::shortened;
use crate::run::{Model, Pace, Problem, Report, Run, Setting, Task};
use crate::scene::settings;
use std::rc::Rc;

pub const SEED: Setting =
    Setting { help: "Changes every random draw, to show how much is luck.", ..settings::SEED };

#[derive(Clone, Copy)]
pub struct Lab {
    /// Its route is `lab/` and this.
    pub id: &'static str,
    pub title: &'static str,
    /// The one question that it opens on.
    pub question: &'static str,
    /// Whether the gallery leads with it.
    pub featured: bool,
    /// The few controls that make its point.
    pub controls: &'static [Setting],
    /// Controls that are folded away. Every lab also has [`SEED`].
    pub rare: &'static [Setting],
    /// Whether a setting bears on a run.
    pub uses: fn(&Run, &Setting) -> bool,
    pub simulate: for<'a> fn(&'a Run, &'a Pace) -> Task<'a, Result<Findings, Problem>>,
}

impl Model for Lab {
    fn route(&self) -> String {
        format!("lab/{}", self.id)
    }

    fn settings(&self) -> Vec<Setting> {
        [self.controls, self.rare, &[SEED]].concat()
    }

    fn uses(&self, run: &Run, setting: &Setting) -> bool {
        (self.uses)(run, setting)
    }

    fn evaluate<'a>(&'a self, run: &'a Run, pace: &'a Pace) -> Task<'a, Result<Rc<dyn Report>, Problem>> {
        Box::pin(async {
            let findings = (self.simulate)(run, pace).await?;
            match run.actions().get(findings.steps.len()) {
                Some(unread) => {
                    Err(Problem::new("This lab has no actions.")
                        .within(format!("do={}", shortened(unread, 40))))
                }
                None => Ok(Rc::new(findings) as _),
            }
        })
    }
}

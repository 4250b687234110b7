//! Reading all of a run's actions before any key is placed.

use super::settings;
use super::setup::{Event, Setup};
use crate::placement::Deed;
use crate::run::words::counted;
use crate::run::{Pace, Problem, Run};

/// A run whose actions have all been read, which needs no keys, so that a refusal comes at once.
pub(super) struct Checked {
    pub run: Run,
    pub deeds: Vec<Deed>,
    /// These two are as of the step on show.
    pub event: Event,
    pub written: usize,
}

impl Checked {
    pub(super) async fn new(run: Run, pace: &Pace) -> Result<Self, Problem> {
        let mut setup = Setup::start(&run)?;
        let servers = counted(setup.cluster.servers().len(), &settings::strategy(&run).say("server"));
        let mut deeds = vec![Deed { label: servers, doing: "Starting".into() }];
        let (mut event, mut written) = (Event::Start, 0);
        for action in run.actions() {
            let applied = setup.apply(action, &run)?;
            if deeds.len() == run.done().len() {
                (event, written) = (applied.0, setup.written);
            }
            deeds.push(applied.1);
            if deeds.len().is_multiple_of(128) {
                pace.pause("Checking actions", deeds.len(), run.actions().len() + 1).await;
            }
        }
        Ok(Self { run, deeds, event, written })
    }
}

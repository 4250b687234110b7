//! The last action of a run, with the states on either side of it.

use super::engine::Engine;
use super::lookups::Lookups;
use super::moves::Moves;
use super::placed::Placed;
use super::scan::Scan;
use super::settings::{self, STRATEGY};
use super::setup::{Event, Setup};
use crate::placement::{Deed, Shape};
use crate::run::words::counted;
use crate::run::{Pace, Problem, Run};
use std::rc::Rc;

pub struct Outcome {
    pub event: Event,
    /// The start, then every action, even those past the step on show.
    pub deeds: Vec<Deed>,
    /// At the start, this is the same state as `after`.
    pub before: Rc<Placed>,
    pub after: Rc<Placed>,
    pub moves: Moves,
    pub scan: Option<Scan>,
    pub lookups: Option<Lookups>,
    /// The same change under mod N.
    pub modulo: Option<Box<Outcome>>,
}

/// A run whose actions have all been read, which needs no keys, so that a refusal comes at once.
pub(super) struct Checked {
    run: Run,
    deeds: Vec<Deed>,
    /// These two are as of the step on show.
    event: Event,
    written: usize,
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

impl Outcome {
    pub(super) async fn of(checked: Checked, engine: &Engine, pace: &Pace) -> Result<Self, Problem> {
        let Checked { run, deeds, event, written } = checked;
        let (step, dataset) = (run.done().len(), engine.dataset(&run, written, pace).await?);
        let before = engine.placed(run.until(step.saturating_sub(1)), &dataset, pace).await?;
        let after = engine.placed(run.until(step), &dataset, pace).await?;
        let scan = match &event {
            Event::Scanned(first, limit) => Some(Scan::from_key(&after, first, *limit, pace).await),
            Event::ReadRecent => Some(Scan::recent(&after)),
            _ => None,
        };
        let moves = Moves::between(&before, &after, pace).await;
        let lookups = Lookups::measure(&before, &after, pace).await;
        Ok(Self { event, deeds, before, after, moves, scan, lookups, modulo: None })
    }

    /// Also runs the last action under mod N, if it changed the number of servers.
    pub(super) async fn beside_modulo(mut self, engine: &Engine, pace: &Pace) -> Result<Self, Problem> {
        if self.before.loads.len() != self.after.loads.len() && self.after.strategy().id != "mod" {
            let mut run = self.after.run.clone();
            run.set(&STRATEGY, "mod")?;
            self.modulo = Some(Box::new(Self::of(Checked::new(run, pace).await?, engine, pace).await?));
        }
        Ok(self)
    }

    /// How many actions lie behind the state on show.
    pub fn step(&self) -> usize {
        self.after.run.done().len()
    }

    /// Why the last action did nothing under this strategy, if so.
    pub fn skipped(&self) -> Option<&str> {
        self.after.replay.skipped.last().filter(|(step, _)| *step == self.step()).map(|(_, why)| why.as_str())
    }

    pub fn moved_share(&self) -> f64 {
        self.moves.keys as f64 / self.after.total_keys().max(1) as f64
    }

    /// `None` unless the strategy has buckets.
    pub fn buckets_moved(&self) -> Option<usize> {
        let Shape::Grid = self.after.map().shape() else { return None };
        let routes = self.before.routes.iter().zip(&self.after.routes).take(self.after.map().homes().len());
        Some(routes.filter(|(before, after)| before.owner != after.owner).count())
    }

    /// How many rows a read of the latest salted key must gather.
    pub fn read_cost(&self) -> usize {
        let latest = self.after.replay.setup.salted.as_ref().and_then(|key| self.after.single(key));
        let salts =
            latest.into_iter().chain(self.after.singles.iter().rev()).map(|single| single.salts.len());
        salts.into_iter().find(|&salts| salts > 0).unwrap_or(1)
    }
}

//! Watch: a seeded run under load, in which each message takes its own time.

use super::showing::{Showing, impossible};
use super::{FOLLOW, Item, Protocol, RESTART, Timing, Trace, Way};
use crate::labs::{Chance, Findings, SEED};
use crate::run::{Pace, Run};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

/// Times are in microseconds.
pub const MILLISECOND: u64 = 1000;
/// The milliseconds for which a crashed node stays down.
pub const DOWNTIME: f64 = 500.0;
/// How long a run goes on after the learner's last action.
const AFTERMATH: u64 = 2000 * MILLISECOND;
/// Every run ends at one of these limits. At the highest rate, items still fit their 16 bits.
pub(super) const LONGEST: u64 = 30_000 * MILLISECOND;
const MAX_STEPS: usize = 250_000;

struct Scheduler {
    trace: Trace,
    /// Flights by the time at which they are due.
    queue: BinaryHeap<Reverse<(u64, usize)>>,
    /// How many of the trace's flights have been given a time.
    scheduled: usize,
    /// Flights that reached a node while it was down.
    waiting: Vec<usize>,
    delays: Chance,
    /// Traffic draws from a stream of its own, so that a change of rules meets the same traffic.
    traffic: Chance,
    mean_gap: f64,
    arrivals: u16,
    next_arrival: u64,
}

impl Scheduler {
    fn new(protocol: Arc<dyn Protocol>, seed: u64) -> Self {
        let (mut traffic, mean_gap) = (Chance::new(seed), 1e6 / protocol.load().rate);
        Self {
            trace: Trace::new(protocol, true),
            queue: BinaryHeap::new(),
            scheduled: 0,
            waiting: Vec::new(),
            delays: Chance::new(!seed),
            next_arrival: traffic.wait(mean_gap) as u64,
            traffic,
            mean_gap,
            arrivals: 0,
        }
    }

    fn schedule(&mut self) {
        let Trace { protocol, flights, now, .. } = &mut self.trace;
        for (number, flight) in flights.iter_mut().enumerate().skip(self.scheduled) {
            let timing = match flight.event.kind {
                _ if flight.ended.is_some() => continue,
                RESTART => Timing::After(DOWNTIME),
                _ => protocol.timing(flight.event, &mut self.delays),
            };
            if let Timing::After(millis) = timing {
                let due = *now + (millis * MILLISECOND as f64).round() as u64;
                flight.due = Some(due);
                self.queue.push(Reverse((due, number)));
            }
        }
        self.scheduled = flights.len();
    }

    /// Takes the next step or arrival, if there is one by `until`.
    fn tick(&mut self, until: u64) -> bool {
        self.schedule();
        let trace = &mut self.trace;
        let due = self.queue.peek().map_or(u64::MAX, |next| next.0.0);
        if due.min(self.next_arrival) > until {
            return false;
        }
        trace.now = due.min(self.next_arrival);
        if due > self.next_arrival {
            self.arrivals += 1;
            trace.protocol.arrive(&mut trace.world, self.arrivals, &mut self.traffic);
            trace.launch(None);
            self.next_arrival += self.traffic.wait(self.mean_gap) as u64;
        } else if let Some(Reverse((_, flight))) =
            self.queue.pop().filter(|it| trace.flights[it.0.1].ended.is_none())
        {
            let event = trace.flights[flight].event;
            if trace.world.can_deliver(event) {
                trace.deliver(flight);
            } else {
                self.waiting.push(flight);
            }
            if event.kind == RESTART {
                self.queue.extend(self.waiting.drain(..).map(|flight| Reverse((trace.now, flight))));
            }
        }
        true
    }

    fn is_over(&self, time_is_up: bool) -> bool {
        self.trace.steps.len() >= MAX_STEPS || self.trace.protocol.is_over(&self.trace.world, time_is_up)
    }

    /// Runs up to a time, unless the run is over first.
    async fn run(&mut self, until: u64, time_is_up: bool, pace: &Pace) -> bool {
        for tick in 1usize.. {
            if self.is_over(time_is_up) {
                return false;
            }
            if !self.tick(until) {
                break;
            }
            if tick.is_multiple_of(4096) {
                pace.pause("Passing messages", self.trace.now as usize, until as usize).await;
            }
        }
        self.trace.now = until;
        true
    }
}

/// An action is an event's name and then a time in milliseconds.
fn read_action(action: &str) -> Option<(&str, u64)> {
    let (name, millis) = action.rsplit_once(' ')?;
    Some((name, u64::from(millis.parse::<u16>().ok()?) * MILLISECOND))
}

pub(super) async fn findings(protocol: Arc<dyn Protocol>, run: &Run, pace: &Pace) -> Findings {
    let mut scheduler = Scheduler::new(protocol.clone(), run.whole(&SEED));
    let (mut acted, mut problem, mut end) = (Vec::new(), None, protocol.load().millis * MILLISECOND);
    for action in run.actions() {
        let read = read_action(action).filter(|read| (scheduler.trace.now..=LONGEST).contains(&read.1));
        let why = match read {
            None => {
                "While watching, a step ends in its time, up to 30000 ms and in order, as in “crash A 900”."
            }
            Some((_, at)) if !scheduler.run(at, false, pace).await => "The run is over by then.",
            Some((name, _)) if !scheduler.trace.perform(name) => "It is not on offer at that time.",
            Some((_, at)) => {
                acted.push(scheduler.trace.steps.len() - 1);
                end = end.max(at + AFTERMATH).min(LONGEST);
                continue;
            }
        };
        problem = Some(impossible(acted.len(), action, why));
        break;
    }
    if problem.is_none() && scheduler.run(end, false, pace).await {
        scheduler.run(LONGEST, true, pace).await;
    }
    scheduler.schedule();
    let is_cut_short = scheduler.trace.steps.len() >= MAX_STEPS;
    let (mut headline, small_print) = protocol.verdict(&scheduler.trace);
    if problem.is_some() {
        headline.title = crate::sentence![format!("The run stops before step {}.", acted.len() + 1)];
    }
    let showing = Showing::new(Way::Watch, scheduler.trace, acted, run.whole(&FOLLOW) as Item, run);
    let small_print =
        if is_cut_short { "The run stopped at its limit of 250,000 steps." } else { small_print };
    Findings { problem, ..showing.findings(headline, small_print.into()) }
}

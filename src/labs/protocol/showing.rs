//! A run as its page shows it: what stands at each moment of the motion, and what the learner can do there.

use super::watch::LONGEST;
use super::{CRASH, Event, FOLLOW, Item, MILLISECOND, Tale, Trace, Way, World, choices, names};
use crate::labs::{Check, Findings};
use crate::run::words::{count, quoted};
use crate::run::{Headline, Problem, Run};
use crate::sentence;

const SECONDS_A_STEP: f64 = 0.7;

pub struct Showing {
    pub way: Way,
    pub trace: Trace,
    pub tale: Tale,
    pub follow: Item,
    /// The steps that the run's actions made.
    acted: Vec<usize>,
    /// How many of those lie before the motion on show.
    done: usize,
    /// By hand, what can happen next, and which of that is the quickest way to break a promise.
    pub offers: Vec<Event>,
    pub hint: Option<Event>,
    /// In a watched run, the flights that wait for the learner.
    requests: Vec<usize>,
}

/// What the learner can do.
#[derive(Clone, PartialEq)]
pub enum Choice {
    /// Makes the event with this name happen now.
    Act(String),
    /// Goes to the moment at which an item broke a promise.
    Follow(Item),
    /// Goes to a step of the tale.
    Beat(usize),
    /// Goes on by hand, from the failing order that the search found, if any.
    TakeOver,
}

/// The part of the page that follows the playhead.
#[derive(Clone, Default, PartialEq)]
pub struct Moment {
    /// How many of the tale's steps have happened.
    pub passed: usize,
    pub is_at_end: bool,
    /// For each promise, how many items have broken it so far.
    pub broken: Vec<usize>,
    pub offers: Vec<Event>,
}

pub(super) fn impossible(taken: usize, action: &str, why: &str) -> Problem {
    let step = taken + 1;
    Problem::new(format!(
        "Step {step}, {}, cannot happen. {why} The run is shown up to there.",
        quoted(action)
    ))
}

impl Choice {
    /// What a click on the picture asks for. Its keys are items' numbers and events' names.
    pub fn picked(key: &str) -> Self {
        key.parse().map_or_else(|_| Choice::Act(key.into()), Choice::Follow)
    }
}

impl Showing {
    pub(super) fn new(way: Way, trace: Trace, acted: Vec<usize>, follow: Item, run: &Run) -> Self {
        let requests = (0..trace.flights.len()).filter(|&flight| trace.flights[flight].due.is_none());
        Self {
            way,
            tale: Tale::of(&trace, follow),
            requests: requests.filter(|&flight| trace.flights[flight].event.kind != CRASH).collect(),
            trace,
            follow,
            done: run.done().len().min(acted.len()),
            acted,
            offers: Vec::new(),
            hint: None,
        }
    }

    pub(super) fn offering(mut self, world: &World, hint: Option<Event>) -> Self {
        choices(world, self.trace.roles.len(), u16::MAX, &mut self.offers);
        Self { hint, ..self }
    }

    pub(super) fn findings(self, Headline { title, detail }: Headline, small_print: String) -> Findings {
        let (from, to) = self.span(&self.tale, self.done);
        let beats = self.tale.beats.iter().filter(|beat| beat.1 > from && beat.1 <= to);
        let stops = beats.map(|beat| (beat.1 - from) / (to - from)).collect();
        let (readouts, checks) = (self.trace.protocol.readouts(&self.trace), self.checks(&self.moment(1.0)));
        let seconds = (to - from) * SECONDS_A_STEP;
        Findings { readouts, checks, small_print, seconds, stops, ..Findings::new(title, detail, self) }
    }

    /// The stretch of a tale that plays once `done` actions have been taken.
    fn span(&self, tale: &Tale, done: usize) -> (f64, f64) {
        let place = |action: usize| self.acted.get(action).map(|&step| tale.place(&self.trace, step));
        match self.way {
            Way::Hand => (done.saturating_sub(1) as f64, done as f64),
            _ => (done.checked_sub(1).and_then(place).unwrap_or(0.0), place(done).unwrap_or(tale.length)),
        }
    }

    /// Where on the tale's axis a time from 0 to 1 lies.
    pub fn place(&self, time: f64) -> f64 {
        let (from, to) = self.span(&self.tale, self.done);
        from + time * (to - from)
    }

    pub fn moment(&self, time: f64) -> Moment {
        let (trace, place) = (&self.trace, self.place(time));
        let (taken, now) = self.tale.instant(trace, place);
        let mut broken = vec![0; trace.protocol.promises().len()];
        for failure in trace.failures.iter().take_while(|failure| failure.step < taken) {
            broken[failure.promise] += usize::from(failure.is_first);
        }
        let mut offers = self.offers.clone();
        if self.way == Way::Watch && now < LONGEST {
            // The next action has yet to happen, and acting here replaces it.
            let taken = taken.min(self.acted.get(self.done).copied().unwrap_or(taken));
            let world = trace.world_after(taken);
            for flight in self.requests.iter().map(|&flight| &trace.flights[flight]) {
                let is_open = flight.cause < Some(taken) && flight.ended.is_none_or(|step| step >= taken);
                offers.extend(Some(flight.event).filter(|&event| is_open && world.can_deliver(event)));
            }
            offers.extend(trace.crashes(&world));
            offers.retain(|_| !trace.protocol.is_over(&world, false));
        }
        Moment { passed: self.tale.passed(place), is_at_end: place >= self.tale.length, broken, offers }
    }

    pub fn checks(&self, moment: &Moment) -> Vec<Check> {
        let promises = self.trace.protocol.promises().iter().zip(&moment.broken);
        let times =
            |broken| if broken > 1 { format!(": broken {} times", count(broken)) } else { String::new() };
        promises
            .map(|(it, &broken)| Check { text: sentence![it.text, times(broken)], holds: broken == 0 })
            .collect()
    }

    /// A few of the items that failed: the first, the last, and those around the one being followed.
    pub fn nearby_failures(&self) -> Vec<Item> {
        let firsts = self.trace.failures.iter().filter(|failure| failure.is_first);
        let mut items: Vec<Item> = firsts.map(|failure| failure.item).collect();
        let (followed, last) =
            (items.iter().position(|&item| item == self.follow), items.len().saturating_sub(1));
        let from = followed.unwrap_or(0).saturating_sub(1).min(last.saturating_sub(3)).max(1);
        let mut places = 0..;
        items.retain(|_| {
            places.next().is_some_and(|it| it == 0 || it == last || (from..from + 3).contains(&it))
        });
        items
    }

    /// The words on the button that makes an event happen.
    pub fn label(&self, event: Event) -> String {
        self.trace.say(names(&*self.trace.protocol, event).1, event)
    }

    /// What a step of the tale did, and the promise that it broke, if any.
    pub fn caption(&self, beat: usize) -> (String, Option<String>) {
        let (trace, step) = (&self.trace, self.tale.beats[beat].0);
        let fatal = || trace.failures.iter().filter(|failure| failure.step == step);
        let failure = fatal().find(|failure| failure.item == self.follow).or(fatal().next());
        (trace.sentence(step), failure.map(|failure| trace.lament(failure)))
    }

    /// Changes `run` as a choice made at `time` asks. Gives the time to stop at, or `None` to play.
    pub fn choose(&self, choice: &Choice, time: f64, run: &mut Run) -> Result<Option<f64>, Problem> {
        match choice {
            Choice::Act(name) => {
                // This drops any steps that could not happen.
                run.seek(self.done);
                let millis = self.tale.instant(&self.trace, self.place(time)).1.div_ceil(MILLISECOND);
                run.act(&if self.way == Way::Watch { format!("{name} {millis}") } else { name.clone() })?;
            }
            &Choice::Follow(item) => {
                let failure = self.trace.failures.iter().find(|failure| failure.item == item);
                if self.way == Way::Watch {
                    run.set(&FOLLOW, &item.to_string())?;
                }
                return Ok(failure.map(|failure| self.go_to(&Tale::of(&self.trace, item), failure.step, run)));
            }
            &Choice::Beat(beat) => return Ok(Some(self.go_to(&self.tale, self.tale.beats[beat].0, run))),
            Choice::TakeOver => {
                Way::Hand.enter(run)?;
                if !self.trace.failures.is_empty() {
                    self.trace.steps.iter().try_for_each(|step| run.act(&self.trace.name(step.event)))?;
                }
            }
        }
        Ok(None)
    }

    /// Winds `run` to the motion that holds a step, and gives the step's time in it.
    fn go_to(&self, tale: &Tale, step: usize, run: &mut Run) -> f64 {
        let done = self.acted.partition_point(|&acted| acted <= step);
        run.seek(done);
        let (from, to) = self.span(tale, done);
        (tale.place(&self.trace, step) - from) / (to - from).max(1e-9)
    }
}

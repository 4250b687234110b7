//! The part of a run that is told step by step, laid out along one axis.
//!
//! A small case is told whole. A watched run has thousands of steps, so its tale keeps those that concern
//! everything, and follows one item for each different thing that can happen. Playing moves evenly along the
//! axis, which slows the run down around those steps and hurries through the rest.

use super::{CRASH, Event, Item, Step, Trace};

/// No further item is followed if that would make more steps than this.
const ROOM: usize = 16;
/// The length that is shared among a watched run's steps by the time between them. Each also has 1 of its own.
const TIME_LENGTH: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Arrives(f64),
    Cancelled(f64),
    /// It is still on its way when the run ends.
    Undecided,
}

pub struct Arrow {
    pub event: Event,
    pub start: f64,
    /// Whether no step sent it.
    pub is_unprompted: bool,
    pub fate: Fate,
}

pub struct Tale {
    /// The steps that are told, each with its place on the axis.
    pub beats: Vec<(usize, f64)>,
    pub arrows: Vec<Arrow>,
    pub length: f64,
}

/// Which steps of a watched run to tell.
fn select(trace: &Trace, follow: Item) -> Vec<bool> {
    let is_notable = |step: &Step| step.event.kind >= CRASH || !trace.protocol.is_routine(step.event.kind);
    let mut told: Vec<bool> =
        trace.steps.iter().map(|step| step.event.item == 0 && is_notable(step)).collect();
    let last_of =
        |item| trace.steps.iter().rposition(|step| step.event.item == item).map(|step| (item, step));
    let followed = trace.failures.iter().find(|failure| failure.item == follow).map(|it| (it.item, it.step));
    let mut examples: Vec<(Item, usize)> =
        followed.or(last_of(follow).filter(|_| follow > 0)).into_iter().collect();
    let mut seen = Vec::new();
    for failure in &trace.failures {
        let outcome = trace.steps[failure.step].outcome;
        if !seen.contains(&outcome) {
            seen.push(outcome);
            examples.push((failure.item, failure.step));
        }
    }
    let failing = examples.len();
    for (number, step) in trace.steps.iter().enumerate() {
        if step.event.item > 0 && is_notable(step) && !seen.contains(&step.outcome) {
            seen.push(step.outcome);
            // What first happens late is rarer, and so tells more.
            examples.insert(failing, (step.event.item, number));
        }
    }
    let mut count = told.iter().filter(|&&is_told| is_told).count();
    for (rank, (item, around)) in examples.into_iter().enumerate() {
        let is_its =
            |&number: &usize| trace.steps[number].event.item == item && is_notable(&trace.steps[number]);
        let mut story: Vec<usize> = (0..around).rev().filter(is_its).take(7).collect();
        story.extend((around..told.len()).filter(is_its).take(if rank < failing {
            2
        } else {
            10 - story.len()
        }));
        story.extend(Some(around).filter(|around| !story.contains(around)));
        story.retain(|&step| !told[step]);
        if rank == 0 || count + story.len() <= ROOM {
            count += story.len();
            story.into_iter().for_each(|step| told[step] = true);
        }
    }
    told
}

impl Tale {
    pub(super) fn of(trace: &Trace, follow: Item) -> Self {
        let told = if trace.is_watched { select(trace, follow) } else { vec![true; trace.steps.len()] };
        let stretch = if trace.is_watched { TIME_LENGTH } else { 0.0 };
        let mut beats = Vec::new();
        for (number, step) in trace.steps.iter().enumerate().filter(|step| told[step.0]) {
            beats.push((
                number,
                (beats.len() + 1) as f64 + stretch * step.at as f64 / trace.now.max(1) as f64,
            ));
        }
        let length = beats.len() as f64 + stretch + f64::from(u8::from(trace.is_watched)) / 2.0;
        let mut tale = Self { beats, arrows: Vec::new(), length };
        for (number, flight) in trace.flights.iter().enumerate() {
            let start = flight.cause.filter(|&cause| told[cause]).map(|cause| tale.place(trace, cause));
            let (start, fate) = match (flight.ended, start) {
                (Some(step), _) if trace.steps[step].flight == number && told[step] => {
                    let end = tale.place(trace, step);
                    (start.unwrap_or(end - 0.8), Fate::Arrives(end))
                }
                (Some(step), Some(start)) if trace.steps[step].flight != number => {
                    (start, Fate::Cancelled(tale.place(trace, step)))
                }
                (None, _) if !trace.is_watched => (start.unwrap_or(length), Fate::Undecided),
                _ => continue,
            };
            tale.arrows.push(Arrow {
                event: flight.event,
                start,
                is_unprompted: flight.cause.is_none(),
                fate,
            });
        }
        tale
    }

    /// The stretch of the axis that ends at the `next`th beat: the steps taken, the time and the place at each end.
    fn stretch(&self, trace: &Trace, next: usize) -> [(usize, f64, f64); 2] {
        let mark = |&(step, place): &(usize, f64)| (step + 1, trace.steps[step].at as f64, place);
        [
            next.checked_sub(1).map_or((0, 0.0, 0.0), |last| mark(&self.beats[last])),
            self.beats.get(next).map_or((trace.steps.len() + 1, trace.now as f64, self.length), mark),
        ]
    }

    /// Where any step lies, told or not.
    pub fn place(&self, trace: &Trace, step: usize) -> f64 {
        let [from, to] = self.stretch(trace, self.beats.partition_point(|beat| beat.0 < step));
        let share = (trace.steps[step].at as f64 - from.1) / (to.1 - from.1).max(1.0);
        if step + 1 == to.0 { to.2 } else { from.2 + share * (to.2 - from.2) }
    }

    /// How many beats have passed at a place. One that is a rounding error away has.
    pub fn passed(&self, place: f64) -> usize {
        self.beats.partition_point(|beat| beat.1 <= place + 1e-6)
    }

    /// How many steps have been taken at a place, and the time there.
    pub fn instant(&self, trace: &Trace, place: f64) -> (usize, u64) {
        let [from, to] = self.stretch(trace, self.passed(place));
        let share = ((place - from.2) / (to.2 - from.2).max(1e-9)).clamp(0.0, 1.0);
        let now = (from.1 + share * (to.1 - from.1)).round() as u64;
        (trace.steps.partition_point(|step| step.at <= now).clamp(from.0, to.0 - 1), now)
    }
}

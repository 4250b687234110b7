//! Be the network: the learner picks every step of the small case.

use super::showing::{Showing, impossible};
use super::{Build, CRASHES, Trace, Way, explore};
use crate::labs::Findings;
use crate::run::words::{counted, listed, quoted};
use crate::run::{Headline, Kind, Pace, Run, Setting};
use crate::sentence;

/// The search behind each hint must not hold up a click.
const MAX_HINT_STATES: usize = 30_000;

/// Plays as many of `actions` as can happen under a run's rules.
fn replay(build: Build, run: &Run, actions: &[String]) -> Trace {
    let mut trace = Trace::new(build(run), false);
    actions.iter().all(|action| trace.play(action));
    trace
}

/// The run under every combination of its fixes.
fn variants(run: &Run, fixes: &[Setting]) -> Vec<Run> {
    let mut runs = vec![run.clone()];
    for fix in fixes {
        let options = match fix.kind {
            Kind::Choice(options) => options(),
            _ => vec![("0", ""), ("1", "")],
        };
        for mut run in std::mem::take(&mut runs) {
            for (value, _) in &options {
                run.set(fix, value).expect("it is one of the setting's own values");
                runs.push(run.clone());
            }
        }
    }
    runs
}

pub(super) async fn findings(build: Build, fixes: &[Setting], run: &Run, pace: &Pace) -> Findings {
    let trace = replay(build, run, run.done());
    let (protocol, taken) = (trace.protocol.clone(), trace.steps.len());
    let (mut fits_other_rules, mut fails_otherwise) = (false, false);
    for variant in variants(run, fixes) {
        let other = replay(build, &variant, run.done());
        if other.steps.len() == run.done().len() {
            fits_other_rules = true;
            // While the main fix is off, it gets no credit for an order that happens to suit it.
            let main = &fixes[0];
            let is_weaker = run.text(main) != main.default || variant.text(main) == main.default;
            fails_otherwise |= is_weaker && !other.failures.is_empty();
        }
        pace.pause("Replaying the steps", 0, 1).await;
    }
    let world = trace.last_world();
    let is_finished = world.pending.is_empty();
    let crashes = run.whole(&CRASHES) as u16;
    let ahead = explore(&*protocol, world.clone(), crashes, MAX_HINT_STATES, pace).await;
    let outlook = match (&ahead.shortest, ahead.orders) {
        (Some(order), _) => format!("A promise can be broken in {}.", counted(order.len(), "more step")),
        (None, _) if is_finished => String::new(),
        (None, Some(_)) if world.crashes > 0 => {
            "With no more crashes, no order from here breaks a promise.".into()
        }
        (None, Some(_)) if crashes > 0 => "No order from here breaks a promise, even with a crash.".into(),
        (None, Some(_)) => "Short of a crash, no order from here breaks a promise.".into(),
        (None, None) => String::new(),
    };

    let stuck = run.done().get(taken);
    let (title, detail) = match (trace.failures.first(), stuck) {
        (Some(failure), _) => {
            (format!("Step {}: {}", failure.step + 1, trace.lament(failure)), protocol.advice(&trace).into())
        }
        (None, Some(action)) if fits_other_rules => {
            let lead = if fails_otherwise { "The fix stops that order" } else { "The rules have changed" };
            let title = format!("{lead}: step {} cannot happen now.", taken + 1);
            (title, format!("Under these rules {} is not on offer here. {outlook}", quoted(action)))
        }
        (None, _) if fails_otherwise => (
            "The fix works: these steps break nothing now.".into(),
            format!("{} {outlook}", protocol.advice(&trace)),
        ),
        (None, _) if is_finished => {
            ("Everything has arrived, and every promise held.".into(), "Undo, and try another order.".into())
        }
        (None, _) if taken == 0 => (
            "You are the network. Can you break a promise?".into(),
            format!("Pick what happens next. {outlook}"),
        ),
        (None, _) => (trace.sentence(taken - 1), outlook),
    };
    let hint = ahead.shortest.filter(|_| trace.failures.is_empty()).and_then(|order| order.first().copied());
    let small_print = format!("{}. Nothing arrives until you say so.", protocol.bounds());
    let showing = Showing::new(Way::Hand, trace, (0..taken).collect(), 0, run).offering(&world, hint);
    let problem = stuck.filter(|_| !fits_other_rules).map(|action| {
        let offered = listed(showing.offers.iter().map(|&event| quoted(&showing.trace.name(event))));
        impossible(taken, action, &format!("The steps on offer there are {offered}."))
    });
    let headline = Headline { title: sentence![title], detail: sentence![detail] };
    Findings { problem, ..showing.findings(headline, small_print) }
}

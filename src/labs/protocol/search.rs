//! Find the bug: the shortest order that breaks a promise, or how far the search went without finding one.

use super::showing::{Showing, impossible};
use super::{CRASHES, Exploration, MAX_STATES, Protocol, Trace, Way, explore, first_world};
use crate::labs::{Findings, Readout};
use crate::run::{Figure, Headline, Pace, Run, Unit};
use crate::sentence;
use std::sync::Arc;

/// Past this, a floating-point count is no longer exact.
const MAX_ORDERS: f64 = 9e15;

pub(super) async fn findings(protocol: Arc<dyn Protocol>, run: &Run, pace: &Pace) -> Findings {
    let crashes = run.whole(&CRASHES) as u16;
    let Exploration { states, shortest, last, orders } =
        explore(&*protocol, first_world(&*protocol), crashes, MAX_STATES, pace).await;
    let mut trace = Trace::new(protocol.clone(), false);
    for event in shortest.unwrap_or(last) {
        trace.play(&trace.name(event));
    }
    let bounds = format!(
        "{}, and {}",
        protocol.bounds(),
        ["no crashes", "up to one crash", "up to two crashes"][usize::from(crashes)]
    );
    let states = Figure::count("states", states);
    let (title, detail) = match (trace.failures.first(), orders) {
        (Some(failure), _) => (
            sentence![
                "Found in ",
                Figure::count("shortest", trace.steps.len()),
                " steps: ",
                trace.lament(failure)
            ],
            sentence![protocol.advice(&trace)],
        ),
        (None, Some(_)) => (
            sentence!["No order breaks a promise, in all ", states.clone(), " states of this case."],
            sentence![bounds.as_str(), ". That proves nothing about larger cases."],
        ),
        (None, None) => (
            sentence!["The search stopped at its cap of ", states.clone(), " states."],
            sentence!["None of them breaks a promise, but the rest are unchecked. Try a smaller case."],
        ),
    };
    let showing = Showing::new(Way::Search, trace, Vec::new(), 0, run);
    let mut findings = showing.findings(Headline { title, detail }, format!("Bounds: {bounds}."));
    let extent = if orders.is_some() { "all there are" } else { "not all there are" };
    findings.readouts.truncate(2);
    findings.readouts.push(Readout::new("States checked", states, sentence![extent]));
    if let Some((all, failing)) = orders.filter(|orders| orders.0 < MAX_ORDERS) {
        let all = sentence!["of ", Figure::new("orders", all, Unit::Count)];
        let failing = Figure::new("failing-orders", failing, Unit::Count);
        findings.readouts.push(Readout::new("Orders fail", failing, all));
    }
    let why = "The search picks its own steps. Use way=hand to pick them yourself.";
    Findings { problem: run.actions().first().map(|action| impossible(0, action, why)), ..findings }
}

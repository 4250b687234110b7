//! What a protocol lab adds to the frame: its three ways to run, and parts that follow the playhead.

use super::lab::checks;
use crate::ui::Shared;
use crate::ui::session::{Motion, Session};
use crate::ui::widgets::segments;
use shardlab::labs::Findings;
use shardlab::labs::protocol::{CRASH, Choice, Event, Moment, Showing, WAY, WAYS, Way};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub session: Session,
    pub findings: Shared<Findings>,
}

fn choose(session: &Session, choice: &Choice) {
    let Some(findings) = session.report().and_then(|report| report.downcast::<Findings>()) else { return };
    let mut chosen = session.run();
    match findings.record::<Showing>().choose(choice, session.playhead().time(), &mut chosen) {
        Ok(time) => session.edit(time.map_or(Motion::Play, Motion::Hold), |run| {
            *run = chosen;
            Ok(())
        }),
        Err(problem) => session.complain(problem),
    }
}

pub fn pick(session: &Session, key: &str) {
    choose(session, &Choice::picked(key));
}

fn button(session: &Session, class: &'static str, label: String, choice: Choice) -> Html {
    html! { <button {class} onclick={session.on(move |session, _| choose(session, &choice))}>{ label }</button> }
}

pub fn ways(session: &Session) -> Html {
    let switch = session.on(|session, way: Way| session.edit(Motion::Play, |run| way.enter(run)));
    let options = WAYS.map(|(way, _, label)| (way, label));
    html! {
        <div class="ways" data-setting={WAY.name}>{ segments(WAY.label, options, &Way::of(&session.run()), &switch) }</div>
    }
}

/// The moment at the playhead. The component is redrawn only when that differs, not on every frame.
#[hook]
fn use_moment(props: &Props) -> Moment {
    let redraw = use_force_update();
    let (findings, playhead) = (props.findings.clone(), props.session.playhead());
    let moment = findings.record::<Showing>().moment(playhead.time());
    use_effect_with((findings, moment.clone()), move |(findings, drawn)| {
        let (findings, drawn) = (findings.clone(), drawn.clone());
        let watcher = playhead.watch(move |time| {
            if findings.record::<Showing>().moment(time) != drawn {
                redraw.force_update();
            }
        });
        move || drop(watcher)
    });
    moment
}

fn offers(session: &Session, showing: &Showing, moment: &Moment) -> Html {
    let act = |event: Event| Choice::Act(showing.trace.name(event));
    let steps = moment.offers.iter().filter(|event| event.kind != CRASH);
    let crashes: Vec<_> = moment.offers.iter().filter(|event| event.kind == CRASH).collect();
    html! { <>
        <div class="offers">{ for steps.map(|&event| button(session, "", showing.label(event), act(event))) }</div>
        if !crashes.is_empty() {
            <div class="chips" role="group" aria-label="Crash a node">
                <span aria-hidden="true">{ "Crash" }</span>
                { for crashes.into_iter().map(|&event| {
                    let choice = act(event);
                    html! {
                        <button class="chip" aria-label={showing.label(event)} onclick={session.on(move |session, _| choose(session, &choice))}>
                            { showing.trace.say("{to}", event) }
                        </button>
                    }
                }) }
            </div>
        }
    </> }
}

/// The promises so far, the failures to go to, and what can be done to a watched run.
#[component]
pub fn Promises(props: &Props) -> Html {
    let (moment, session, showing) = (use_moment(props), &props.session, props.findings.record::<Showing>());
    let failures = showing.nearby_failures();
    let failure = |&item| {
        html! {
            <button key={item} class="chip" aria-label={format!("Go to failure {item}")} aria-current={(item == showing.follow).then_some("true")}
                onclick={session.on(move |session, _| choose(session, &Choice::Follow(item)))}>{ item }</button>
        }
    };
    html! { <>
        { checks(&showing.checks(&moment)) }
        if !failures.is_empty() {
            <div class="chips failures" role="group" aria-label="Failures">
                <span aria-hidden="true">{ "Go to" }</span><>{ for failures.iter().map(failure) }</>
            </div>
        }
        if showing.way == Way::Watch { { offers(session, showing, &moment) } }
    </> }
}

/// A sentence for each step. A watched run shows only the latest.
#[component]
pub fn Steps(props: &Props) -> Html {
    let (moment, session, showing) = (use_moment(props), &props.session, props.findings.record::<Showing>());
    let said = |beat: usize| {
        let (sentence, failure) = showing.caption(beat);
        html! { <>{ sentence }{ failure.map(|failure| html! { <strong>{ " " }{ failure }</strong> }) }</> }
    };
    let step = |beat: usize| {
        html! {
            <li class={classes!((beat >= moment.passed).then_some("ahead"))} aria-current={(beat + 1 == moment.passed).then_some("step")}>
                <button onclick={session.on(move |session, _| choose(session, &Choice::Beat(beat)))}>{ said(beat) }</button>
            </li>
        }
    };
    let (count, has_failed) = (showing.tale.beats.len(), !showing.trace.failures.is_empty());
    match showing.way {
        Way::Watch if moment.is_at_end && !showing.trace.failures.is_empty() => {
            html! { <p class="caption">{ "Pick anything red to go to the moment that it went wrong." }</p> }
        }
        Way::Watch => html! { <p class="caption">{ moment.passed.checked_sub(1).map(said) }</p> },
        way => html! {
            <div class="story">
                if way == Way::Hand {
                    <div class="next" role="group" aria-label="What happens next?">
                        <h2>{ "What happens next?" }</h2>
                        { offers(session, showing, &moment) }
                        { showing.hint.map(|event| button(session, "quiet", "Hint: take a step towards failure".into(), Choice::Act(showing.trace.name(event)))) }
                    </div>
                }
                if way == Way::Search {
                    <h2>{ if has_failed { "The shortest failing order" } else { "One of the orders checked" } }</h2>
                }
                <div class={classes!("told", (way == Way::Hand).then_some("growing"))}><ol aria-label="What happened">{ for (0..count).map(step) }</ol></div>
                if way == Way::Search {
                    { button(session, "primary", if has_failed { "Take this order over by hand" } else { "Try it by hand" }.into(), Choice::TakeOver) }
                }
            </div>
        },
    }
}

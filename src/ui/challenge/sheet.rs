//! One part's question, the controls that answer it, and its hints.

use super::page::{Attempt, CODE, SOLUTION};
use super::stage::facts;
use crate::ui::stage::colour_class;
use crate::ui::widgets::{Field, button, paragraph, sentence};
use shardlab::run::{Kind, Problem, Setting};
use shardlab::sentence;
use shardlab::study::challenges::{Grid, HINTS, Part, Question, handed_buckets, toggle_bucket};
use yew::prelude::*;

pub fn sheet(attempt: &Attempt, part: &Part) -> Html {
    let (paper, question) = (&attempt.paper, &part.question);
    let controls = match (question.grid, question.asks[0].kind) {
        (Some(grid), _) => buckets(attempt, grid),
        (_, Kind::Text(_)) => estimates(attempt, question),
        _ => question.asks.iter().map(|&ask| options(attempt, ask)).collect(),
    };
    let next = paper.next_open(&paper.run);
    let is_done = part.has_passed() || (paper.is_unmarked && question.is_answered(&paper.run));
    let onward = if next == 0 { "See the report" } else { "Next" };
    html! { <>
        <div aria-live="polite"><h2>{ &question.label }</h2>{ paragraph("", sentence(&sentence![&question.prompt])) }</div>
        { paper.brief.as_ref().map(facts) }
        <fieldset disabled={attempt.is_handed()}>{ controls }</fieldset>
        <div class="help" aria-live="polite">{ help(attempt, question) }</div>
        <div class="onward">
            { help_button(attempt) }
            { button(if is_done { "primary" } else { "" }, onward, attempt.turn_to(next)) }
        </div>
    </> }
}

fn options(attempt: &Attempt, ask: Setting) -> Html {
    let Kind::Choice(options) = ask.kind else { return Html::default() };
    let option = |(value, label): (&'static str, &'static str)| {
        let onclick =
            attempt.on(move |attempt, _| attempt.write(&|run| attempt.paper.choose(run, &ask, value)));
        html! { <button aria-pressed={(attempt.paper.run.text(&ask) == value).to_string()} {onclick}>{ label }</button> }
    };
    html! { <div class="offered" role="group" aria-label={ask.label}><h3>{ ask.label }</h3><>{ for options().into_iter().map(option) }</></div> }
}

fn estimates(attempt: &Attempt, question: &Question) -> Html {
    let run = attempt.session.run();
    let field = |&ask: &Setting| {
        let on_change = attempt.on(move |attempt, text: String| attempt.write(&|run| run.set(&ask, &text)));
        html! { <label key={ask.name}>{ ask.label }<Field label={ask.label} value={run.text(&ask).to_string()} {on_change} /></label> }
    };
    // Each box has handed its text over by now, so all that is left is to notice an empty one.
    let asks = question.asks.clone();
    let onsubmit = attempt.session.on(move |session, event: SubmitEvent| {
        event.prevent_default();
        let run = session.run();
        if let Some(empty) = asks.iter().find(|ask| run.text(ask).is_empty() && session.problem().is_none()) {
            session
                .complain(Problem::new("Type an estimate, such as 2,500, 2.5k or 80%.").within(empty.label));
        }
    });
    let verb = if attempt.paper.is_sealed { "Save" } else { "Check" };
    html! { <form class="estimates" {onsubmit}><>{ for question.asks.iter().map(field) }</><button>{ verb }</button></form> }
}

/// A lane for each server. A bucket that is handed over leaves a ghost, which takes it back.
fn buckets(attempt: &Attempt, grid @ Grid { servers, .. }: Grid) -> Html {
    let handed = handed_buckets(&attempt.paper.run);
    let lane = |server: usize| {
        let name = Grid::letter(server);
        let cell = |&bucket: &usize| match server == servers {
            true => html! { <span>{ bucket }</span> },
            false => html! {
                <button aria-label={format!("Bucket {bucket}")} aria-pressed={handed.contains(&bucket).to_string()}
                    onclick={attempt.on(move |attempt, _| attempt.write(&|run| toggle_bucket(run, bucket)))}>{ bucket }</button>
            },
        };
        let held = if server == servers { handed.clone() } else { grid.dealt_to(server) };
        html! {
            <div class={classes!("holding", colour_class(Some(server)))} role="group" aria-label={format!("Server {name}")}>
                <b class="badge">{ name }</b><div>{ for held.iter().map(cell) }</div>
            </div>
        }
    };
    (0..=servers).map(lane).collect()
}

fn help(attempt: &Attempt, question: &Question) -> Html {
    match (question.hints.get(..attempt.help()), &attempt.paper.brief) {
        (Some(hints), _) => hints.iter().map(|hint| paragraph("hint", (*hint).into())).collect(),
        (None, brief) => brief.iter().map(|brief| paragraph("solution", sentence(&brief.solution))).collect(),
    }
}

fn help_button(attempt: &Attempt) -> Html {
    let (label, next) = match attempt.help() {
        0 => ("Hint", 1),
        shown if shown < HINTS => ("Another hint", shown + 1),
        HINTS if attempt.offers_solution => ("Show the solution", SOLUTION),
        SOLUTION if attempt.offers_code() => ("Show it in code", CODE),
        _ => ("Put help away", 0),
    };
    button("", label, attempt.on(move |attempt, _| attempt.set_help(next)))
}

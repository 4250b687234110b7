//! One line of the totals that every scene has.

use crate::ui::widgets::figure;
use shardlab::run::{Report, Sentence};
use shardlab::scene::Outcome;
use yew::prelude::*;

/// Each figure, with the words that follow one and that follow any other number.
const FACTS: [(&str, &str, &str); 5] = [
    ("keys", "key", "keys"),
    ("requests", "request", "requests"),
    ("moved", "moved", "moved"),
    ("buckets-moved", "bucket moved", "buckets moved"),
    ("read-cost", "row per read", "rows per read"),
];

/// Leaves out what `said` has already given.
pub fn facts(outcome: &Outcome, said: &Sentence) -> Html {
    let is_said = |name| said.figures().any(|figure| figure.name == name);
    let figures = outcome.figures();
    let fact = |&(name, one, many): &(&'static str, &'static str, &'static str)| {
        let shown = figures.iter().find(|figure| figure.name == name && !is_said(name))?;
        Some(
            html! { <span>{ figure(shown) }{ " " }{ outcome.after.say(if shown.value == 1.0 { one } else { many }) }</span> },
        )
    };
    html! { <p class="facts">{ for FACTS.iter().filter_map(fact) }</p> }
}

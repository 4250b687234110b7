//! Every figure and headline on a page is drawn here.

use crate::ui::deck::explained;
use shardlab::run::{Figure, Headline, Part, Sentence};
use yew::prelude::*;

/// Scripts read the unrounded value from the markup.
pub fn figure(figure: &Figure) -> Html {
    html! {
        <data data-stat={figure.name} data-server={figure.of.clone()} value={figure.value.to_string()}>
            { figure.to_string() }
        </data>
    }
}

/// Its glossary terms explain themselves.
pub fn sentence(sentence: &Sentence) -> Html {
    let mut seen = Vec::new();
    parts(sentence, &mut |text| explained(text, &mut seen))
}

fn parts(sentence: &Sentence, words: &mut dyn FnMut(&str) -> Html) -> Html {
    let part = |part: &Part| match part {
        Part::Text(text) => words(text),
        Part::Figure(shown) => figure(shown),
    };
    sentence.0.iter().map(part).collect()
}

/// Screen readers announce it as it changes.
pub fn headline(headline: &Headline) -> Html {
    html! {
        <div class="headline" aria-live="polite" aria-atomic="true">
            <h1>{ parts(&headline.title, &mut |text| text.into()) }</h1>
            <p>{ sentence(&headline.detail) }</p>
        </div>
    }
}

//! The chosen step's words, and its question.

use super::Props;
use super::details::minutes;
use super::writing::Writing;
use crate::browser::elements::find;
use crate::ui::Shared;
use crate::ui::deck::text;
use crate::ui::lesson::rehearsal::use_rehearsal;
use crate::ui::widgets::inputs::{button, choice, fold, group, hint, icon_button, labelled, line};
use crate::ui::widgets::{Icon, field_value};
use shardlab::run::{Figure, Link, Report};
use shardlab::study::lessons::{Editing, Lesson, Step, measured};
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

/// A scene of many servers has too many figures to list.
const FIGURES_LISTED: usize = 60;
/// How many of the passages stand above a projected stage, and the words that fit there.
const PROJECTED: usize = 2;
const WORDS_PROJECTED: usize = 42;
const MARGINS: [(&str, &str); 4] = [
    ("exactly", "Exactly"),
    ("within 5%", "Within 5%"),
    ("within 10%", "Within 10%"),
    ("within 25%", "Within 25%"),
];

struct Passage {
    label: &'static str,
    example: &'static str,
    read: fn(&Step) -> &str,
    write: fn(&mut Step, &str),
}

const PASSAGES: [Passage; 4] = [
    Passage {
        label: "Caption",
        example: "What the class reads, or the question",
        read: |step| &step.caption,
        write: |step, text| step.caption = text.into(),
    },
    Passage {
        label: "Result",
        example: "Optional. Shown at a second press, as the last action plays",
        read: |step| &step.result,
        write: |step, text| step.result = text.into(),
    },
    Passage {
        label: "Speaker notes",
        example: "Optional. Only in your notes window",
        read: |step| &step.notes,
        write: |step, text| step.notes = text.into(),
    },
    Passage {
        label: "Something to try",
        example: "Optional. For a student working alone",
        read: |step| &step.task,
        write: |step, text| step.task = text.into(),
    },
];

/// A figure's name in a passage, and in plain words with its value.
fn named(figure: &Figure) -> (String, String) {
    let words = figure.name.replace('-', " ");
    match &figure.of {
        Some(owner) => (format!("{}:{owner}", figure.name), format!("{words} of {owner}: {figure}")),
        None => (figure.name.into(), format!("{words}: {figure}")),
    }
}

fn figures(report: Option<&dyn Report>) -> Vec<Figure> {
    let (mut whole, owned): (Vec<_>, Vec<_>) =
        report.map(Report::figures).unwrap_or_default().into_iter().partition(|figure| figure.of.is_none());
    whole.extend(owned);
    whole.truncate(FIGURES_LISTED);
    whole
}

/// Types `words` at the passage's cursor, and returns all of its text.
fn insert(at: usize, words: &str) -> Option<String> {
    let field: HtmlTextAreaElement = find(&format!("#passage-{at}"))?.unchecked_into();
    let (start, end) = (field.selection_start().ok()??, field.selection_end().ok()??);
    field.set_range_text_with_start_and_end_and_mode(words, start, end, "end").ok()?;
    field.focus().ok()?;
    Some(field.value())
}

fn passage(writing: &Rc<Writing>, step: &Step, at: usize, report: Option<&dyn Report>) -> Html {
    let Passage { label, example, read, write } = PASSAGES[at];
    let (typed, set, entered) = (read(step), writing.set_in_step(Some(label), write), writing.clone());
    let mut warnings = Vec::new();
    let preview =
        report.filter(|_| typed.contains(['{', '*', '`'])).map(|it| measured(typed, it, &mut warnings));
    let offer = |figure: &Figure| {
        let ((name, label), set) = (named(figure), set.clone());
        let put = move |_| insert(at, &format!("{{{name}}}")).into_iter().for_each(|text| set.emit(text));
        button("chip", &label, true, Callback::from(put))
    };
    let offers = (writing.passage.get() == at)
        .then(|| fold("Insert a figure", vec![group("row", figures(report).iter().map(offer).collect())]));
    let onfocus = move |_| {
        entered.passage.set(at);
        entered.redraw.force_update();
    };
    let field = html! {
        <textarea id={format!("passage-{at}")} rows="2" placeholder={example} value={typed.to_owned()} {onfocus}
            oninput={set.reform(|event: InputEvent| field_value(&event))} />
    };
    html! {
        <div>
            { labelled(label, field) }
            if let Some(words) = preview.filter(|_| offers.is_some()) { { group("prose reads", vec![text(&words, &mut None)]) } }
            if !warnings.is_empty() { { hint("A name in braces is no figure of this scene, so it stays as typed.") } }
            if at < PROJECTED && typed.split_whitespace().count() > WORDS_PROJECTED { { hint("This much text shrinks a projected stage.") } }
            { offers.unwrap_or_default() }
        </div>
    }
}

/// Adds the value in force if the options lack it, as they may for an imported lesson.
fn including(mut options: Vec<(String, String)>, value: &str, label: &str) -> Vec<(String, String)> {
    if options.iter().all(|option| option.0 != value) {
        options.push((value.into(), label.into()));
    }
    options
}

fn guess(writing: &Rc<Writing>, step: &Step, report: Option<&dyn Report>) -> Html {
    let ask = step.ask.as_deref().unwrap_or_default();
    let number = ask.split_once(' ').filter(|(figure, _)| *figure != "whose");
    let (mut options, mut whose) = (vec![(String::new(), "Nothing".to_owned())], Vec::new());
    for figure in figures(report) {
        let (name, label) = named(&figure);
        options.push((format!("{name} {}", number.map_or(MARGINS[2].0, |(_, margin)| margin)), label));
        for end in ["is highest", "rises most", "falls most"].into_iter().filter(|_| figure.of.is_some()) {
            let ask = format!("whose {} {end}", figure.name);
            whose = including(whose, &ask, &ask.replace('-', " "));
        }
    }
    options.extend(whose);
    let set = writing.set_in_step(None, |step, ask| step.ask = (!ask.is_empty()).then(|| ask.into()));
    let figure = labelled("Ask for a guess at", choice(including(options, ask, ask), ask, set.clone()));
    let margin = number.map(|(figure, margin)| {
        let options =
            MARGINS.iter().map(|&(margin, label)| (format!("{figure} {margin}"), label.into())).collect();
        labelled("Right if", choice(including(options, ask, margin), ask, set))
    });
    group("pair", vec![figure, margin.unwrap_or_default()])
}

/// The scene that stands during the question.
fn opening(writing: &Rc<Writing>, editing: &Editing, step: &Step) -> Html {
    let usual = match step.show.get("do") {
        Some(_) => "This scene before its last action",
        None => "This scene with its results hidden",
    };
    let mut options = vec![(String::new(), usual.to_owned())];
    let earlier = editing.chosen().checked_sub(1).map(|at| &editing.lesson().steps[at].show);
    options.extend(earlier.map(|scene| (scene.to_string(), "The previous step's scene".into())));
    let chosen = step.before.as_ref().map(Link::to_string).unwrap_or_default();
    let set = writing
        .set_in_step(None, |step, link| step.before = Link::parse(link).ok().filter(|_| !link.is_empty()));
    labelled("While asking, show", choice(including(options, &chosen, "A scene of its own"), &chosen, set))
}

#[component]
pub fn StepForm(Props { writing }: &Props) -> Html {
    let editing = writing.editing.borrow();
    let (step, at) = (editing.step().cloned().unwrap_or_default(), editing.chosen());
    // The scenes are run apart from the words, so that typing never runs them again.
    let result = if step.has_question() { "?" } else { "" }.into();
    let scenes = Step { show: step.show.clone(), before: step.before.clone(), result, ..Step::default() };
    let scenes = use_memo(scenes, |step| Lesson { steps: vec![step.clone()], ..Lesson::default() });
    let staged = use_rehearsal(&Shared(scenes), 0, &writing.workshop.engine).staged(0).and_then(Result::ok);
    let last = staged.as_ref().map(|staged| &*staged.after.report);
    let first = staged.as_ref().and_then(|staged| Some(&*staged.before.as_ref()?.report)).or(last);

    let is_last = at + 1 >= editing.lesson().steps.len();
    let head = vec![
        labelled(
            "Heading",
            line(&step.title, writing.set_in_step(Some("heading"), |it, text| it.title = text.into())),
        ),
        icon_button("square up", "Move step up", Icon::Down, at > 0, writing.command(|it| it.move_step(-1))),
        icon_button("square", "Move step down", Icon::Down, !is_last, writing.command(|it| it.move_step(1))),
        icon_button("square", "Delete step", Icon::Cross, true, writing.command(Editing::delete_step)),
    ];
    let set_part =
        writing.set_in_step(Some("part"), |it, text| it.part = (!text.is_empty()).then(|| text.into()));
    let timing = vec![
        hint("Your notes show each part, and when it should end."),
        labelled("Part that starts here", line(step.part.as_deref().unwrap_or_default(), set_part)),
        minutes(
            writing,
            "Minutes for the part",
            step.minutes,
            writing.set_in_step(None, |it, text| it.minutes = text.parse().ok()),
        ),
    ];
    let parts = [
        group("step-head", head),
        passage(writing, &step, 0, first),
        passage(writing, &step, 1, last),
        guess(writing, &step, last),
        if step.has_question() { opening(writing, &editing, &step) } else { Html::default() },
        passage(writing, &step, 2, last),
        passage(writing, &step, 3, last),
        fold("Lecture timing", timing),
    ];
    parts.into_iter().collect()
}

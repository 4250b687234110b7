//! The control for a setting, which follows from how the setting was declared.

use super::field_value;
use crate::ui::session::Session;
use shardlab::run::words::count;
use shardlab::run::{Kind, Setting};
use yew::prelude::*;

/// A row of buttons of which one is pressed.
pub fn segments<T: Clone + PartialEq + 'static>(
    label: &'static str,
    options: impl IntoIterator<Item = (T, &'static str)>,
    current: &T,
    choose: &Callback<T>,
) -> Html {
    let button = |(value, text): (T, &'static str)| {
        let pressed = (value == *current).to_string();
        html! { <button aria-pressed={pressed} onclick={choose.reform(move |_| value.clone())}>{ text }</button> }
    };
    html! { <div class="segments" role="group" aria-label={label}>{ for options.into_iter().map(button) }</div> }
}

pub fn control(session: &Session, setting: Setting) -> Html {
    let value = session.run().text(&setting).to_string();
    let typed = session.on(move |session, event: Event| session.set(&setting, &field_value(&event)));
    let slider = |position: String, max: String, step: String, to_value: Box<dyn Fn(String) -> String>| {
        let oninput = session
            .on(move |session, event: InputEvent| session.drag(&setting, &to_value(field_value(&event))));
        let onchange = session.on(|session, _| session.let_go());
        let min = if let Kind::Number { min, .. } = setting.kind { min } else { 0.0 };
        html! {
            <input type="range" aria-label={setting.label} aria-valuetext={value.clone()}
                min={min.to_string()} {max} {step} value={position} {oninput} {onchange} />
        }
    };
    // Thousands are shown grouped, so they may be typed that way too.
    let number = |shown: String| {
        let onchange = session.on(move |session, event: Event| {
            let text = field_value(&event);
            session.set(
                &setting,
                &if let Kind::Whole { .. } = setting.kind { text.replace(',', "") } else { text },
            );
        });
        let style = format!("width: {}ch", shown.len().max(2) + 2);
        html! { <input class="number" inputmode="decimal" aria-label={format!("{}, exactly", setting.label)} value={shown} {style} {onchange} /> }
    };
    let inputs = match setting.kind {
        Kind::Whole { stops: [], .. } | Kind::Text(_) => {
            html! { <input aria-label={setting.label} spellcheck="false" value={value.clone()} onchange={typed} /> }
        }
        Kind::Whole { stops, .. } => {
            let whole = session.run().whole(&setting);
            let position = stops.partition_point(|&stop| stop < whole).to_string();
            let stop = move |position: String| stops[position.parse().unwrap_or(0)].to_string();
            html! { <>
                { slider(position, (stops.len() - 1).to_string(), "1".into(), Box::new(stop)) }
                { number(count(whole as usize)) }
            </> }
        }
        Kind::Number { max, step, .. } => html! { <>
            { slider(value.clone(), max.to_string(), step.to_string(), Box::new(|value| value)) }
            { number(value.clone()) }
        </> },
        Kind::Switch => {
            let is_on = session.run().is_on(&setting);
            let onchange = session.on(move |session, _| session.set(&setting, if is_on { "0" } else { "1" }));
            return html! {
                <label class="switch" title={setting.help}>
                    <input type="checkbox" role="switch" checked={is_on} {onchange} />{ setting.label }
                </label>
            };
        }
        Kind::Choice(options) => {
            let current =
                options().into_iter().map(|option| option.0).find(|&option| option == value).unwrap_or("");
            segments(
                setting.label,
                options(),
                &current,
                &session.on(move |session, value| session.set(&setting, value)),
            )
        }
    };
    html! {
        <div class="control" key={setting.name}>
            <span class="explained" tabindex="0">{ setting.label }<span role="tooltip">{ setting.help }</span></span>
            { inputs }
        </div>
    }
}

//! What a session has to say besides its headline: refusals, notices and progress.

use super::{Icon, alert, alert_with, icon};
use crate::ui::session::Session;
use yew::prelude::*;

/// `remedy` is drawn beside a refusal, or else a note, for a page that can offer one.
pub fn messages(session: &Session, remedy: Html) -> Html {
    let dismiss = html! {
        <button class="quiet square" aria-label="Dismiss" onclick={session.on(|session, _| session.dismiss())}>
            { icon(Icon::Cross) }
        </button>
    };
    let notices = session.report().map(|report| report.notices()).unwrap_or_default();
    let keep_example = session.on(|session, _| {
        session.workshop().take_aside();
        session.dismiss();
    });
    let (card, has_scene) = (session.workshop().card(), session.workshop().has_scene_aside());
    html! {
        <div class="messages">
            if let Some(problem) = session.problem() {
                { alert_with(&problem, [remedy.clone(), dismiss.clone()].into_iter().collect()) }
            }
            if let Some(problem) = session.report().and_then(|report| report.problem()) {
                { alert(&problem) }
            }
            if has_scene || card.is_some() {
                <div class="message">
                    <p>{ "This is an example." }{ has_scene.then_some(" Your own scene is waiting.") }</p>
                    { card.map(|card| html! { <a class="button" href={card.to_string()}>{ "Back to the card" }</a> }) }
                    if has_scene {
                        <button onclick={session.on(|session, _| session.workshop().return_to_own_scene())}>{ "Back to my scene" }</button>
                    }
                    <button class="quiet" onclick={keep_example}>{ "Stay here" }</button>
                </div>
            }
            <div role="status">
                if let Some(note) = session.note() {
                    <div class="message"><p>{ note }</p>{ session.problem().is_none().then_some(remedy) }{ dismiss }</div>
                }
                if !notices.is_empty() {
                    <div class="message"><p>{ notices.join(" ") }</p></div>
                }
            </div>
            if let Some(progress) = session.progress() {
                <div class="working">
                    <label>{ progress.doing }{ "…" }<progress value={progress.done.to_string()} /></label>
                    <button onclick={session.on(|session, _| session.cancel())}>{ "Cancel" }</button>
                </div>
            }
        </div>
    }
}

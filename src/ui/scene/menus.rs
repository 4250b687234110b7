//! The menus for keys and for the rarer settings.

use super::files::file_controls;
use crate::ui::session::{Motion, Session};
use crate::ui::widgets::{Icon, Menu, controls, icon, on_submit, segments};
use shardlab::placement::KEY_TYPE;
use shardlab::run::words::counted;
use shardlab::run::{Kind, Setting};
use shardlab::scene::Placed;
use shardlab::scene::settings::{
    self, CAPACITY, COPIES, FILE, KEYS, LOADED, REKEY, SEED, SERVERS, SKEW, WORKLOAD,
};
use shardlab::workload::Workload;
use std::rc::Rc;
use yew::prelude::*;

/// Switches workload, with at least enough keys to show its character.
pub fn choose_workload(session: &Session, workload: &'static str) {
    session.edit(Motion::Play, |run| {
        run.set(&WORKLOAD, workload)?;
        run.set(&FILE, "")?;
        run.set(&KEY_TYPE, KEY_TYPE.default)?;
        let enough = settings::workload(run).map_or(0, Workload::telling_size);
        run.set(&KEYS, &run.whole(&KEYS).max(enough).to_string())
    });
}

pub fn keys_menu(session: &Session, placed: &Rc<Placed>, exports: bool) -> Html {
    let noun = match settings::workload(&placed.run) {
        Some(Workload::Users) => "user id",
        Some(Workload::Events(_)) => "event",
        Some(Workload::Tenants) => "tenant row",
        Some(Workload::Ids(kind)) => kind.name(),
        None => "loaded key",
    };
    let Kind::Choice(workloads) = WORKLOAD.kind else { unreachable!("it is declared as a choice") };
    let current = workloads()
        .into_iter()
        .map(|option| option.0)
        .find(|&id| id == session.run().text(&WORKLOAD))
        .filter(|_| !matches!(settings::workload(&placed.run), Some(Workload::Ids(_))))
        .unwrap_or(LOADED);
    let generated = workloads().into_iter().filter(|option| option.0 != LOADED);
    html! {
        <Menu class="keys" label={html! { <>{ counted(placed.total_keys(), noun) }{ icon(Icon::Down) }</> }}>
            { segments(WORKLOAD.label, generated, &current, &session.on(choose_workload)) }
            { controls(session, [KEYS, SKEW, KEY_TYPE].into_iter().chain((!exports).then_some(REKEY))) }
            { file_controls(session, exports.then_some(placed)) }
        </Menu>
    }
}

/// `first` are settings that the page has no other place for. The button names any of the `strategies` that is `chosen`.
pub fn more_menu(
    session: &Session,
    strategies: Html,
    chosen: Option<&'static str>,
    first: Vec<Setting>,
) -> Html {
    let label = html! { <>
        <span class={chosen.map(|_| "hidden")}>{ "More" }</span>{ chosen }{ icon(Icon::Down) }
    </> };
    let add_named =
        on_submit(session, |session, field| session.act(&format!("add {}", field("name").trim())));
    html! {
        <Menu class={classes!("more", chosen.map(|_| "active"))} {label}>
            { strategies }
            { controls(session, first.into_iter().chain([COPIES, CAPACITY, SERVERS, SEED])) }
            <form class="row closes" onsubmit={add_named}>
                <input name="name" required=true spellcheck="false" aria-label="Name of a new server" placeholder="Name a new server" />
                <button>{ "Add" }</button>
            </form>
            <a class="button link" href="#/about">{ "About Shardlab" }</a>
        </Menu>
    }
}

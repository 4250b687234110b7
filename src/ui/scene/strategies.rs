//! Choosing a strategy: tabs for the basic ones, and the rest in groups.

use crate::ui::session::{Motion, Session};
use crate::ui::widgets::segments;
use shardlab::placement::{STRATEGIES, Strategy};
use shardlab::scene::settings::{self, STRATEGY, choose_strategy};
use yew::prelude::*;

fn groups() -> impl Iterator<Item = &'static [&'static Strategy]> {
    STRATEGIES.chunk_by(|a, b| a.group.name() == b.group.name())
}

fn buttons(session: &Session, label: &'static str, group: &[&Strategy]) -> Html {
    let choose = session.on(|session, id| session.edit(Motion::Play, |run| choose_strategy(run, id)));
    let options = group.iter().map(|strategy| (strategy.id, strategy.name));
    segments(label, options, &settings::strategy(&session.run()).id, &choose)
}

pub fn strategy_tabs(session: &Session) -> Html {
    let tabs = groups().take(1).map(|group| buttons(session, STRATEGY.label, group));
    html! { <div class="strategies control" data-setting={STRATEGY.name}>{ for tabs }</div> }
}

pub fn further_strategies(session: &Session) -> Html {
    let group = |group: &[&Strategy]| {
        let name = group[0].group.name();
        html! { <div class="further closes"><h2>{ name }</h2>{ buttons(session, name, group) }</div> }
    };
    groups().skip(1).map(group).collect()
}

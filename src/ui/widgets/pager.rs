//! A long table, a page at a time.

use super::{Icon, icon};
use shardlab::run::words::count;
use yew::prelude::*;

const ROWS: usize = 25;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub columns: Vec<&'static str>,
    pub total: usize,
    /// Draws the row with a given number.
    pub row: Callback<usize, Html>,
}

#[component]
pub fn Pager(Props { columns, total, row }: &Props) -> Html {
    let page = use_state(|| 0);
    let last_page = total.saturating_sub(1) / ROWS;
    let current = last_page.min(*page);
    let rows = current * ROWS..(*total).min((current + 1) * ROWS);
    let turn = |label: &'static str, picture, to: Option<usize>| {
        let page = page.setter();
        let onclick = move |_| to.into_iter().for_each(|to| page.set(to));
        html! { <button class="quiet square" aria-label={label} disabled={to.is_none()} {onclick}>{ icon(picture) }</button> }
    };
    html! { <>
        <table class="list">
            <thead><tr>{ for columns.iter().map(|&column| html! { <th scope="col">{ column }</th> }) }</tr></thead>
            <tbody>{ for rows.clone().map(|number| row.emit(number)) }</tbody>
        </table>
        if last_page > 0 {
            <div class="pager">
                { turn("Previous page", Icon::Left, current.checked_sub(1)) }
                { format!("{} to {} of {}", count(rows.start + 1), count(rows.end), count(*total)) }
                { turn("Next page", Icon::Right, (current < last_page).then_some(current + 1)) }
            </div>
        }
    </> }
}

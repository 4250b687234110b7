//! Lessons: the list of them, the player, the speaker's notes and the editor.

mod editor;
mod files;
pub mod library;
mod list;
mod notes;
mod offer;
mod player;
mod rehearsal;
mod script;

pub use editor::beside_share;
pub use offer::FirstLesson;

use super::Shared;
use super::class::CopyForm;
use super::deck::use_desk;
use super::pages::{PageProps, Visit};
use yew::prelude::*;

pub fn is_lesson(route: &str) -> bool {
    matches!(route.split('/').next(), Some("lessons" | "lesson" | "notes" | "edit" | "class"))
}

pub fn page(visit: &Shared<Visit>) -> Html {
    html! { <Lessons visit={visit.clone()} /> }
}

#[component]
fn Lessons(PageProps { visit }: &PageProps) -> Html {
    let desk = use_desk();
    let is_open = desk.saving.is_open.get();
    use_memo(visit.clone(), |_| _ = is_open.then(|| desk.saving.said.take()));
    let (visit, route) = (visit.clone(), visit.link.route.as_str());
    let (page, id) = route.split_once('/').unwrap_or((route, ""));
    match (page, library::find(id)) {
        ("notes", Ok(_)) => html! { <notes::Notes {visit} /> },
        ("lesson", Ok(lesson)) => html! { <player::Player key={route} {visit} {lesson} /> },
        _ if id.is_empty() && !matches!(page, "edit" | "class") => {
            list::list(desk, &visit, visit.problem.clone())
        }
        // A teacher's own lessons are among the saved progress.
        _ if !is_open => html! { <main aria-busy="true" /> },
        ("class", _) => html! { <CopyForm {visit} /> },
        ("edit", _) => html! { <editor::Editor {visit} /> },
        (_, found) => list::list(desk, &visit, found.err()),
    }
}

//! Lessons: the list of them, the player, and the speaker's notes.

mod list;
mod notes;
mod offer;
mod player;
mod rehearsal;
mod script;

pub use offer::FirstLesson;

use super::Shared;
use super::pages::Visit;
use shardlab::run::Problem;
use shardlab::run::words::quoted;
use shardlab::study::lessons::Lesson;
use std::rc::Rc;
use yew::prelude::*;

/// Every lesson on offer, in the order of the list. Links, the list and the notes all look here.
pub fn library() -> Vec<Rc<Lesson>> {
    thread_local! {
        static BUILT_IN: Vec<Rc<Lesson>> = Lesson::built_in().expect("the tests read every lesson");
    }
    BUILT_IN.with(Vec::clone)
}

fn find(id: &str) -> Result<Shared<Lesson>, Problem> {
    let found = library().into_iter().find(|lesson| lesson.id == id);
    found.map(Shared).ok_or_else(|| Problem::new(format!("There is no lesson called {}.", quoted(id))))
}

pub fn is_lesson(route: &str) -> bool {
    matches!(route.split('/').next(), Some("lessons" | "lesson" | "notes"))
}

pub fn page(visit: &Shared<Visit>) -> Html {
    let (visit, route) = (visit.clone(), visit.link.route.as_str());
    match route.split_once('/').map(|(page, id)| (page, find(id))) {
        Some(("notes", Ok(_))) => html! { <notes::Notes {visit} /> },
        Some((_, Ok(lesson))) => html! { <player::Player key={route} {visit} {lesson} /> },
        Some((_, Err(problem))) => list::list(Some(&problem)),
        None => list::list(visit.problem.as_ref()),
    }
}

fn alert(problem: &Problem) -> Html {
    html! { <div class="message problem"><p role="alert">{ problem.to_string() }</p></div> }
}

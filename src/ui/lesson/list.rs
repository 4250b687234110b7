//! `#/lessons`.

use super::{alert, library};
use shardlab::run::Problem;
use shardlab::run::words::counted;
use shardlab::study::lessons::Lesson;
use yew::prelude::*;

fn entry(href: String, title: &str, summary: &str, size: String) -> Html {
    html! { <li><a class="card" {href}><strong>{ title }</strong><span>{ summary }</span><small>{ size }</small></a></li> }
}

fn lesson_entry(lesson: &Lesson, query: &str) -> Html {
    let minutes = lesson.minutes.map(|minutes| format!("{minutes} minutes · ")).unwrap_or_default();
    let size = minutes + &counted(lesson.steps.len(), "step");
    entry(format!("#/lesson/{}{query}", lesson.id), &lesson.title, &lesson.summary, size)
}

pub fn list(problem: Option<&Problem>) -> Html {
    let (lectures, lessons): (Vec<_>, Vec<_>) = library().into_iter().partition(|lesson| lesson.is_lecture());
    let whiteboard = "A dozen keys at positions 0 to 99, for examples worked by hand.";
    html! {
        <main class="gallery lessons" aria-busy="false">
            { problem.map(alert) }
            <div class="headline">
                <h1>{ "Sharding, from the beginning." }</h1>
                <p>{ "Guess what will happen, watch it run, then try it yourself." }</p>
            </div>
            <ul class="course">{ for lessons.iter().map(|lesson| lesson_entry(lesson, "")) }</ul>
            <h2>{ "For a class" }</h2>
            <ul>
                <>{ for lectures.iter().map(|lecture| lesson_entry(lecture, "?present=1")) }</>
                { entry("#/lab/whiteboard".into(), "Whiteboard", whiteboard, "Ring or mod N".into()) }
            </ul>
        </main>
    }
}

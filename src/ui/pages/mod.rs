//! One component for each route.

mod about;
mod card;
mod compare;
mod deck;
mod lab;
mod labs;
mod play;
mod protocol;
mod whiteboard;

pub use lab::{LabStage, checks};

use super::scene::View;
use super::session::Session;
use super::workshop::Workshop;
use super::{Shared, challenge, lesson};
use shardlab::run::{Link, Problem};
use std::rc::Rc;
use yew::prelude::*;

/// Routes and labels, in the order of the header.
pub const NAVIGATION: [(&str, &str); 6] = [
    ("play", "Playground"),
    ("lessons", "Lessons"),
    ("compare", "Compare"),
    ("labs", "Labs"),
    ("challenges", "Challenges"),
    ("deck", "Deck"),
];

/// One opening of a link.
pub struct Visit {
    pub workshop: Shared<Workshop>,
    pub link: Link,
    /// Why the link could not be read, if so.
    pub problem: Option<Problem>,
}

#[derive(Properties, PartialEq)]
pub struct PageProps {
    pub visit: Shared<Visit>,
}

impl Visit {
    /// The entry of the header that this page belongs under.
    pub fn section(&self) -> &'static str {
        if shardlab::labs::lab(&self.link.route).is_some() {
            return "labs";
        }
        if deck::is_deck(&self.link.route) {
            return "deck";
        }
        if challenge::is_challenge(&self.link.route) {
            return "challenges";
        }
        if lesson::is_lesson(&self.link.route) {
            return "lessons";
        }
        if self.link.route == "about" {
            return "about";
        }
        NAVIGATION.iter().map(|entry| entry.0).find(|&route| route == self.link.route).unwrap_or("play")
    }
}

pub fn page(visit: &Shared<Visit>) -> Html {
    let visit = visit.clone();
    match visit.link.route.as_str() {
        "" | "play" => html! { <play::Play {visit} /> },
        "about" => about::page(),
        "compare" => html! { <compare::ComparePage {visit} /> },
        "labs" => html! { <labs::Gallery /> },
        route if shardlab::labs::lab(route).is_some() => {
            html! { <lab::LabPage key={route} visit={visit.clone()} /> }
        }
        route if deck::is_deck(route) => html! { <deck::DeckPage visit={visit.clone()} /> },
        route if lesson::is_lesson(route) => lesson::page(&visit),
        route if challenge::is_challenge(route) => challenge::page(&visit),
        _ => {
            let problem = Some(visit.link.no_such_page());
            let visit =
                Shared(Rc::new(Visit { workshop: visit.workshop.clone(), link: Link::default(), problem }));
            html! { <play::Play {visit} /> }
        }
    }
}

/// The page for a session that is set up elsewhere, as a lesson's is.
pub fn staged(session: &Session, view: UseStateHandle<View>) -> Html {
    let route = session.model().route();
    match shardlab::labs::lab(&route) {
        Some(lab) => lab::page(session.clone(), lab, Html::default()),
        None if route == "compare" => compare::page(session.clone()),
        None => play::page(session.clone(), view, &|_| Html::default()),
    }
}

//! What challenges keep with study progress: which are complete, and a student's id and homework.

use super::homework_with;
use crate::browser::clock;
use crate::ui::deck::Desk;
use shardlab::run::Link;
use shardlab::study::challenges::{Challenge, HANDED, Paper, STUDENT, draft_name};

fn completion(challenge: &Challenge) -> String {
    format!("challenge:{}", challenge.number)
}

fn save(desk: &'static Desk, name: &str, value: &str) {
    desk.record(|progress| progress.set_value(name, value, clock::moment()));
}

pub fn is_complete(desk: &Desk, challenge: &Challenge) -> bool {
    desk.progress.borrow().value(&completion(challenge)).is_some()
}

pub fn student(desk: &Desk) -> Option<String> {
    desk.progress.borrow().value(STUDENT.name).map(String::from)
}

pub fn set_student(desk: &'static Desk, student: &str) {
    save(desk, STUDENT.name, student);
}

pub fn draft(desk: &Desk, challenge: &Challenge, student: &str) -> Option<Link> {
    let progress = desk.progress.borrow();
    Link::parse(progress.value(&draft_name(&progress, challenge, student))?).ok()
}

/// For a paper that the reader has just written on. `link` is its link.
pub fn save_work(desk: &'static Desk, paper: &Paper, link: &Link) {
    let student = paper.run.text(&STUDENT);
    if paper.run.is_on(&HANDED) {
        return;
    }
    if paper.is_solved() {
        save(desk, &completion(paper.challenge), "complete");
    }
    if !student.is_empty() && homework_with(paper.challenge).is_some() {
        let name = draft_name(&desk.progress.borrow(), paper.challenge, student);
        save(desk, &name, &link.to_string());
    }
}

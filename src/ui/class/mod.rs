//! Class copies: what this file carries, and the page that saves another.

mod form;

pub use form::CopyForm;

use super::workshop::Workshop;
use crate::browser::shipped::Shipped;
use shardlab::run::Problem;
use shardlab::study::class::ClassContent;
use std::rc::Rc;

thread_local! {
    static PAGE: Shipped = Shipped::keep();
    static CONTENT: Result<Rc<ClassContent>, Problem> = ClassContent::read(&PAGE.with(Shipped::class_block)).map(Rc::new);
}

/// Must come before anything changes the document.
pub fn keep_shipped_page() {
    PAGE.with(|_| ());
}

/// What the teacher put in this copy. It is empty in a plain build, and if it cannot be read.
pub fn content() -> Rc<ClassContent> {
    CONTENT.with(|content| content.clone().unwrap_or_default())
}

/// Why the content cannot be read.
pub fn problem() -> Option<Problem> {
    CONTENT.with(|content| content.clone().err())
}

/// The address's fragment, or where this copy opens if there is none.
pub fn or_opening(fragment: String) -> String {
    let opening = content().opening().or_else(|| problem().map(|_| "#/lessons".into()));
    opening.filter(|_| fragment.is_empty()).unwrap_or(fragment)
}

/// A workshop that has the teacher's keys.
pub fn workshop() -> Workshop {
    let workshop = Workshop::default();
    workshop.engine.files.carry(&content().keys);
    workshop
}

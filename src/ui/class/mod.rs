//! Class copies: what this file carries, and the page that saves another.

use gloo::utils::document;
use shardlab::run::Problem;
use shardlab::study::class::ClassContent;
use std::rc::Rc;

const BLOCK: &str = "class";

thread_local! {
    static CONTENT: Result<Rc<ClassContent>, Problem> = {
        let json = document().get_element_by_id(BLOCK).and_then(|block| block.text_content());
        ClassContent::read(&json.unwrap_or_default()).map(Rc::new)
    };
}

/// What the teacher put in this copy. It is empty in a plain build, and if it cannot be read.
pub fn content() -> Rc<ClassContent> {
    CONTENT.with(|content| content.clone().unwrap_or_default())
}

/// The address's fragment, or where this copy opens if there is none.
pub fn or_opening(fragment: String) -> String {
    content().opening().filter(|_| fragment.is_empty()).unwrap_or(fragment)
}

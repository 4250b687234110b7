//! Finding cards by topic and by words, under any name that the glossary knows.

use super::{Card, Deck};
use crate::study::glossary::{Piece, folded};
use std::rc::Rc;

impl Deck {
    /// Cards in which each word of `query` starts a word, those that match in the question first.
    pub fn search(&self, topic: Option<&str>, query: &str) -> Vec<&Rc<Card>> {
        let query = query.split_whitespace().collect::<Vec<_>>().join(" ");
        let wanted = self.glossary.split(&query);
        let (mut first, mut rest) = (Vec::new(), Vec::new());
        for card in self.cards().iter().filter(|card| topic.is_none_or(|topic| card.topic == topic)) {
            if self.holds(&card.question.to_string(), &wanted) {
                first.push(card);
            } else if self.holds(&self.full_text(card), &wanted) {
                rest.push(card);
            }
        }
        [first, rest].concat()
    }

    fn holds(&self, text: &str, wanted: &[Piece]) -> bool {
        let letters = folded(&text.to_lowercase());
        let starts_word = |(at, _): (usize, &str)| !letters[..at].ends_with(char::is_alphanumeric);
        let has = |words: &str| letters.match_indices(&folded(&words.to_lowercase())).any(starts_word);
        wanted.iter().all(|piece| match *piece {
            Piece::Plain(words) => words.split(|c: char| !c.is_alphanumeric()).all(has),
            Piece::Term(words, term) => {
                let is_term = |piece: &Piece| matches!(piece, Piece::Term(_, found) if *found == term);
                has(words) || self.glossary.split(text).iter().any(is_term)
            }
        })
    }

    fn full_text(&self, card: &Card) -> String {
        let mut parts = vec![card.question.to_string(), card.answer.to_string()];
        parts.extend(self.topic(&card.topic).map(|topic| topic.title.clone()));
        parts.extend(card.crib.iter().map(ToString::to_string));
        for choice in card.choices() {
            parts.push(choice.label.to_string());
            parts.extend(choice.why_wrong.iter().map(ToString::to_string));
        }
        parts.join("\n")
    }
}

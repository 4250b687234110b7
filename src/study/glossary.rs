//! Terms, their other names, and finding them in any text.

use super::text::{Document, Section, Source};
use crate::run::words::quoted;
use crate::run::{Problem, Sort};
use std::cmp::Reverse;

#[derive(Debug, PartialEq)]
pub struct Term {
    pub name: String,
    /// What books and other systems call it.
    pub aliases: Vec<String>,
    pub meaning: String,
}

#[derive(Debug, PartialEq)]
pub struct Glossary {
    terms: Vec<Term>,
    /// Every way to write a term, longest first, with that term's index.
    spellings: Vec<(String, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece<'a> {
    Plain(&'a str),
    /// The words as they were written, and the term that they name.
    Term(&'a str, &'a Term),
}

impl Glossary {
    pub fn parse(source: &Source) -> Result<Self, Problem> {
        let (mut terms, mut spellings) = (Vec::new(), Vec::<(String, usize)>::new());
        for Section { title: name, body, line } in Document::parse(source)?.sections {
            let (mut aliases, mut forms, mut meaning) = (Vec::new(), Vec::new(), Vec::new());
            for paragraph in body.to_string().split("\n\n") {
                let names = |list: &str| list.split(',').map(|name| name.trim().to_owned()).collect();
                match paragraph.split_once(':') {
                    Some(("Also called", list)) => aliases = names(list),
                    Some(("Also matches", list)) => forms = names(list),
                    _ => meaning.push(paragraph.to_owned()),
                }
            }
            for spelling in [&name].into_iter().chain(&aliases).chain(&forms).map(|name| folded(name)) {
                if spelling.is_empty() || spellings.iter().any(|(other, _)| *other == spelling) {
                    return Err(source.at(line, format!("The name {} is empty or taken.", quoted(&spelling))));
                }
                spellings.push((spelling, terms.len()));
            }
            let meaning = meaning.join(" ");
            if meaning.is_empty() {
                return Err(source.at(line, format!("Say what {} means.", quoted(&name))));
            }
            terms.push(Term { name, aliases, meaning });
        }
        spellings.order_by_key(|(spelling, _)| Reverse(spelling.len()));
        Ok(Self { terms, spellings })
    }

    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The terms with a name that starts with `query`, or that `query` is the plural of.
    pub fn search(&self, query: &str) -> Vec<&Term> {
        let query = folded(query.trim());
        let is_named = |name: &str| name.starts_with(&query) || query.strip_suffix('s') == Some(name);
        let is_found = |index| self.spellings.iter().any(|(name, term)| *term == index && is_named(name));
        (0..).zip(&self.terms).filter(|&(index, _)| is_found(index)).map(|(_, term)| term).collect()
    }

    /// Cuts `text` at the first mention of each term. The pieces join up to `text` again.
    pub fn split<'a>(&'a self, text: &'a str) -> Vec<Piece<'a>> {
        self.split_unseen(text, &mut Vec::new())
    }

    /// As [`Glossary::split`], for a passage that comes in parts. `seen` gathers the terms met so far.
    pub fn split_unseen<'a, 'g: 'a>(&'g self, text: &'a str, seen: &mut Vec<&'g Term>) -> Vec<Piece<'a>> {
        let (mut pieces, mut plain_from, mut read_to) = (Vec::new(), 0, 0);
        let letters = folded(text);
        for (start, _) in text.char_indices() {
            if start < read_to || continues_word(text[..start].chars().rev()) {
                continue;
            }
            let Some((length, term)) = self.term_starting(&letters[start..]) else { continue };
            read_to = start + length;
            if !seen.iter().any(|other| std::ptr::eq(*other, term)) {
                seen.push(term);
                pieces.extend([
                    Piece::Plain(&text[plain_from..start]),
                    Piece::Term(&text[start..read_to], term),
                ]);
                plain_from = read_to;
            }
        }
        pieces.push(Piece::Plain(&text[plain_from..]));
        pieces.retain(|piece| *piece != Piece::Plain(""));
        pieces
    }

    /// The longest name at the start of `letters`, perhaps in the plural, and its length there.
    fn term_starting(&self, letters: &str) -> Option<(usize, &Term)> {
        self.spellings.iter().find_map(|(spelling, term)| {
            let rest = letters.strip_prefix(spelling.as_str())?;
            let rest = rest.strip_prefix('s').unwrap_or(rest);
            (!continues_word(rest.chars())).then(|| (letters.len() - rest.len(), &self.terms[*term]))
        })
    }
}

/// Makes case and hyphens count for nothing, and leaves every character at its offset.
pub(super) fn folded(text: &str) -> String {
    text.to_ascii_lowercase().replace('-', " ")
}

/// Whether the characters leading away from a match make it part of a longer word, or of a key like `tenant:7`.
fn continues_word(mut away: impl Iterator<Item = char>) -> bool {
    match away.next() {
        Some(':' | '_' | '/') => away.next().is_some_and(char::is_alphanumeric),
        next => next.is_some_and(char::is_alphanumeric),
    }
}

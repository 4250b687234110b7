//! Reads a card's file. Every refusal names the file and the line.

use super::fit::Fits;
use super::{Card, Choice, Kind, Prediction, Show};
use crate::refuse;
use crate::run::words::{count, quoted};
use crate::run::{Problem, read_whole};
use crate::study::text::{Block, Content, Document, Field, Line, Section, Source, Text};

pub const MAX_CARD_CHARACTERS: usize = 20_000;

const FIELDS: [&str; 12] =
    ["id", "topic", "kind", "crib", "show", "vary", "ask", "fits", "core", "interview", "point", "minutes"];

impl Card {
    /// `vet` may refuse a field for a reason outside the file, such as an id that is taken.
    pub(super) fn read(source: Source, vet: impl Fn(Field) -> Result<(), Problem>) -> Result<Self, Problem> {
        if source.text.chars().nth(MAX_CARD_CHARACTERS).is_some() {
            return Err(
                source.at(1, format!("A card is limited to {} characters.", count(MAX_CARD_CHARACTERS)))
            );
        }
        let file = File { document: Document::parse(&source)?, source: &source };
        file.check_names(vet)?;
        let place = |name| file.optional(name, |field| read_whole(field.value, 1, 99));
        let card = Self {
            id: file.required("id", read_id)?,
            topic: file.required("topic", |field| Ok(field.value.into()))?,
            kind: file.kind()?,
            question: file.only_section("Question")?.body.clone(),
            answer: file.only_section("Answer")?.body.clone(),
            crib: file.optional("crib", |field| one_line(&Text::parse(field.value).0))?,
            show: file.show()?,
            core: place("core")?,
            interview: place("interview")?,
            point: place("point")?,
            minutes: place("minutes")?,
            fits: file.optional("fits", |field| Fits::read(field.value))?.unwrap_or_default(),
            source: source.clone(),
        };
        card.check_placeholders()?;
        Ok(card)
    }

    fn check_placeholders(&self) -> Result<(), Problem> {
        let blame = |placeholder: String, why: &str| {
            let fault = format!("{placeholder} {why}. For plain braces, put it between backticks.");
            Err(self.source.at_first(&placeholder, fault))
        };
        let reasons = self.choices().iter().filter_map(|choice| choice.why_wrong.as_ref());
        let revealed = [&self.answer].into_iter().chain(reasons).map(|text| (text, true));
        for (text, is_revealed) in [(&self.question, false)].into_iter().chain(revealed) {
            for content in text.contents() {
                match content {
                    Content::Variable(name) if !self.show.as_ref().is_some_and(|show| show.varies(name)) => {
                        return blame(format!("{{={name}}}"), "has no “vary” line to give it values");
                    }
                    Content::Pending(name) if !is_revealed => {
                        return blame(format!("{{{name}}}"), "is a figure, which belongs in the answer");
                    }
                    Content::Pending(name) if self.show.is_none() => {
                        return blame(format!("{{{name}}}"), "is a figure, which needs a “show” link");
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }
}

struct File<'a> {
    source: &'a Source,
    document: Document<'a>,
}

impl File<'_> {
    fn check_names(&self, vet: impl Fn(Field) -> Result<(), Problem>) -> Result<(), Problem> {
        for &field in &self.document.fields {
            let name = quoted(field.name);
            let is_repeat = self.document.field(field.name).is_some_and(|first| first.line < field.line);
            let checked = match field.name {
                other if !FIELDS.contains(&other) => {
                    Err(format!("{name} is not a field. Use {}.", FIELDS.join(", ")))
                }
                other if is_repeat && other != "vary" => Err(format!("{name} is given twice.")),
                _ if field.value.is_empty() => Err(format!("{name} needs a value.")),
                _ => vet(field).map_err(|problem| problem.to_string()),
            };
            checked.map_err(|fault| self.source.at(field.line, fault))?;
        }
        for Section { title, body, line } in &self.document.sections {
            let fault = match title.as_str() {
                "Question" | "Answer" | "Right" | "Wrong" if !body.0.is_empty() => continue,
                "Question" | "Answer" | "Right" | "Wrong" => "has nothing under it.",
                _ => "is not a heading of a card. Use Question, Answer, Right or Wrong.",
            };
            return Err(self.source.at(*line, format!("{} {fault}", quoted(title))));
        }
        Ok(())
    }

    fn optional<T>(
        &self,
        name: &str,
        read: impl Fn(Field) -> Result<T, Problem>,
    ) -> Result<Option<T>, Problem> {
        let read = |field: Field| read(field).map_err(|problem| self.source.at(field.line, problem));
        self.document.field(name).map(read).transpose()
    }

    fn required<T>(&self, name: &str, read: impl Fn(Field) -> Result<T, Problem>) -> Result<T, Problem> {
        let missing =
            || self.source.at(1, format!("This card needs “{name}: …” at the top, between two “---” lines."));
        self.optional(name, read)?.ok_or_else(missing)
    }

    fn sections(&self, title: &str) -> impl Iterator<Item = &Section> {
        self.document.sections.iter().filter(move |section| section.title == title)
    }

    fn only_section(&self, title: &str) -> Result<&Section, Problem> {
        match self.sections(title).collect::<Vec<_>>()[..] {
            [section] => Ok(section),
            [] => Err(self.source.at(self.source.text.lines().count(), format!("“## {title}” is missing."))),
            [_, second, ..] => Err(self.source.at(second.line, format!("A card has only one “## {title}”."))),
        }
    }

    fn kind(&self) -> Result<Kind, Problem> {
        let (name, line) = self.required("kind", |field| Ok((field.value.to_owned(), field.line)))?;
        let kind = match name.as_str() {
            "recall" => Kind::Recall,
            "choice" => Kind::Choice(self.choices(line)?),
            "predict" => {
                self.required("show", |_| Ok(()))?;
                Kind::Predict(self.required("ask", |field| Prediction::read(field.value, field.line))?)
            }
            _ => {
                return Err(self
                    .source
                    .at(line, format!("{} is not recall, choice or predict.", quoted(&name))));
            }
        };
        let option = self.sections("Right").chain(self.sections("Wrong")).next().map(|section| section.line);
        let ask = self.document.field("ask").map(|field| field.line);
        match [(option, "choice"), (ask, "predict")]
            .into_iter()
            .find(|(at, owner)| at.is_some() && name != *owner)
        {
            Some((Some(line), owner)) => {
                Err(self.source.at(line, format!("This belongs on a {owner} card.")))
            }
            _ => Ok(kind),
        }
    }

    fn choices(&self, kind_line: usize) -> Result<Vec<Choice>, Problem> {
        let right = self.only_section("Right")?;
        let label = |blocks, line| one_line(blocks).map_err(|problem| self.source.at(line, problem));
        let mut choices = vec![Choice { label: label(&right.body.0, right.line)?, why_wrong: None }];
        for Section { body, line, .. } in self.sections("Wrong") {
            let (option, why) = body.0.split_at(1);
            if why.is_empty() {
                return Err(self.source.at(*line, "Follow the option with a paragraph on why it is wrong."));
            }
            choices.push(Choice { label: label(option, *line)?, why_wrong: Some(Text(why.to_vec())) });
        }
        if choices.len() == 1 {
            return Err(self.source.at(kind_line, "A choice card needs at least one “## Wrong”."));
        }
        Ok(choices)
    }

    fn show(&self) -> Result<Option<Show>, Problem> {
        let variables: Vec<_> =
            self.document.fields.iter().filter(|field| field.name == "vary").copied().collect();
        match (self.document.field("show"), variables.first()) {
            (Some(link), _) => Show::read(link, &variables, self.source).map(Some),
            (None, Some(variable)) => Err(self.source.at(variable.line, "“vary” needs a “show” link.")),
            (None, None) => Ok(None),
        }
    }
}

pub(in crate::study) fn read_id(Field { value, .. }: Field) -> Result<String, Problem> {
    if value.len() > 64 || !value.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')) {
        refuse!("{} is not an id. Use up to 64 small letters, digits and hyphens.", quoted(value));
    }
    Ok(value.into())
}

/// Cribs and options are shown before any link is run, so they can hold no placeholder.
fn one_line(blocks: &[Block]) -> Result<Line, Problem> {
    let [Block::Paragraph(line)] = blocks else { refuse!("Write this as one plain paragraph.") };
    if line.0.iter().any(|span| matches!(span.content, Content::Variable(_) | Content::Pending(_))) {
        refuse!("A crib or an option cannot hold a figure. For plain braces, put them between backticks.");
    }
    Ok(line.clone())
}

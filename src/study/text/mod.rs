//! Formatted text as a small tree. It holds no markup, so a view can only ever show it as text.

mod document;
mod markdown;

pub use document::{Document, Field, Section, Source, front_matter};

use crate::run::words::quoted;
use crate::run::{Figure, Problem, Report};
use indexmap::IndexMap;
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text(pub Vec<Block>);

#[derive(Clone, Debug, PartialEq)]
pub enum Block {
    Paragraph(Line),
    /// With its level, from 1.
    Heading(u8, Line),
    /// `first` is the first number of a numbered list.
    List {
        first: Option<u64>,
        items: Vec<Text>,
    },
    /// Points for readers to mark their own answers against.
    Checklist(Vec<Text>),
    Code(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line(pub Vec<Span>);

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    pub content: Content,
    pub style: Style,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub strong: bool,
    pub emphasis: bool,
    /// Always starts with `#/`.
    pub link: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    Words(String),
    Code(String),
    /// `{=servers}`, until a value is drawn for it.
    Variable(String),
    /// `{moved}`, until a run has measured it.
    Pending(String),
    Figure(Figure),
}

impl Text {
    pub fn parse(markdown: &str) -> Self {
        Self(markdown::blocks(markdown).into_iter().map(|(_, block)| block).collect())
    }

    /// One paragraph, in which nothing is Markdown.
    pub fn plain(words: &str) -> Self {
        let span = Span { content: Content::Words(words.into()), style: Style::default() };
        Self(vec![Block::Paragraph(Line(vec![span]))])
    }

    /// Everything inside paragraphs, headings and lists, in reading order.
    pub fn contents(&self) -> Vec<&Content> {
        let mut contents = Vec::new();
        for block in &self.0 {
            match block {
                Block::Paragraph(line) | Block::Heading(_, line) => {
                    contents.extend(line.0.iter().map(|span| &span.content));
                }
                Block::List { items, .. } | Block::Checklist(items) => {
                    contents.extend(items.iter().flat_map(Self::contents));
                }
                Block::Code(_) => {}
            }
        }
        contents
    }

    pub(super) fn edit(&mut self, change: &mut impl FnMut(&mut Content)) {
        for block in &mut self.0 {
            match block {
                Block::Paragraph(line) | Block::Heading(_, line) => {
                    line.0.iter_mut().for_each(|span| change(&mut span.content));
                }
                Block::List { items, .. } | Block::Checklist(items) => {
                    items.iter_mut().for_each(|item| item.edit(change));
                }
                Block::Code(_) => {}
            }
        }
    }

    /// Replaces each `{name}` with that figure of `report`. `source` is the file to blame for a missing one.
    pub fn measure(&mut self, report: &dyn Report, source: &Source) -> Result<(), Problem> {
        let mut missing = None;
        self.edit(&mut |content| {
            let Content::Pending(name) = content else { return };
            match report.figure(name) {
                Some(figure) => *content = Content::Figure(figure),
                None => _ = missing.get_or_insert(name.clone()),
            }
        });
        missing.map_or(Ok(()), |name| {
            Err(source.at_first(&format!("{{{name}}}"), no_such_figure(&name, report)))
        })
    }

    /// The items of its checklists.
    pub fn checklist(&self) -> impl Iterator<Item = &Text> {
        self.0.iter().flat_map(|block| if let Block::Checklist(items) = block { &items[..] } else { &[] })
    }
}

pub(super) fn no_such_figure(name: &str, report: &dyn Report) -> String {
    let mut examples = IndexMap::new();
    for Figure { name, of, .. } in report.figures() {
        examples.entry(name).or_insert_with(|| of.map_or(name.into(), |of| format!("{name}:{of}")));
    }
    let names: Vec<String> = examples.into_values().collect();
    format!("The link's run has no figure called {}. It has {}.", quoted(name), names.join(", "))
}

/// Plain text, with an empty line between blocks.
impl fmt::Display for Text {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let list = |first: Option<u64>, items: &[Text]| {
            let item = |(index, item): (u64, &Text)| {
                let mark = first.map_or("•".into(), |first| format!("{}.", first + index));
                format!("{mark} {}", item.to_string().replace("\n\n", "\n").replace('\n', "\n  "))
            };
            (0..).zip(items).map(item).collect::<Vec<_>>().join("\n")
        };
        let plain = |block: &Block| match block {
            Block::Paragraph(line) | Block::Heading(_, line) => line.to_string(),
            Block::List { first, items } => list(*first, items),
            Block::Checklist(items) => list(None, items),
            Block::Code(code) => code.clone(),
        };
        out.write_str(&self.0.iter().map(plain).collect::<Vec<_>>().join("\n\n"))
    }
}

impl fmt::Display for Line {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|span| span.content.fmt(out))
    }
}

impl fmt::Display for Content {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Content::Words(text) | Content::Code(text) => out.write_str(text),
            Content::Variable(_) | Content::Pending(_) => out.write_str("…"),
            Content::Figure(figure) => figure.fmt(out),
        }
    }
}

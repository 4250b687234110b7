//! Markdown into blocks. HTML, images and links out of the app are kept as they were typed, as words.

use super::{Block, Content, Line, Span, Style, Text};
use pulldown_cmark::{Event, OffsetIter, Options, Parser, Tag, TagEnd, TextMergeWithOffset};

/// Lists nested deeper than this stay as typed, which bounds every walk of the tree.
const MAX_LIST_DEPTH: usize = 6;

/// Each block comes with the offset of the event that ended it, which for a heading is its start.
pub(super) fn blocks(markdown: &str) -> Vec<(usize, Block)> {
    let events =
        TextMergeWithOffset::new(Parser::new_ext(markdown, Options::ENABLE_TASKLISTS).into_offset_iter());
    Reader { markdown, events }.blocks(0, &mut false)
}

struct Reader<'a> {
    markdown: &'a str,
    events: TextMergeWithOffset<'a, OffsetIter<'a>>,
}

impl Reader<'_> {
    /// Reads to the end of the list item, or of the text.
    fn blocks(&mut self, depth: usize, has_checkbox: &mut bool) -> Vec<(usize, Block)> {
        let (mut blocks, mut line) = (Vec::new(), Writer::default());
        while let Some((event, range)) = self.events.next() {
            let (start, typed) = (range.start, &self.markdown[range]);
            match event {
                Event::End(TagEnd::Item) => break,
                Event::End(TagEnd::Paragraph) => blocks.extend(line.paragraph(start)),
                Event::End(TagEnd::Heading(level)) => {
                    blocks.push((start, Block::Heading(level as u8, line.finish())));
                }
                Event::Start(Tag::List(first)) if depth < MAX_LIST_DEPTH => {
                    blocks.extend(line.paragraph(start));
                    blocks.push((start, self.list(first, depth + 1)));
                }
                Event::Start(Tag::CodeBlock(_)) => {
                    blocks.extend(line.paragraph(start));
                    blocks.push((start, Block::Code(self.skip().trim_end().into())));
                }
                Event::Start(Tag::List(_) | Tag::HtmlBlock) => {
                    self.skip();
                    blocks.extend(line.paragraph(start));
                    line.words(typed.trim_end());
                    blocks.extend(line.paragraph(start));
                }
                Event::Start(Tag::Paragraph | Tag::Heading { .. }) | Event::Rule => {
                    blocks.extend(line.paragraph(start));
                }
                Event::Start(Tag::Link { dest_url, .. }) if dest_url.starts_with("#/") => {
                    line.link = Some(dest_url.into_string());
                }
                Event::Start(Tag::Link { .. } | Tag::Image { .. }) => {
                    self.skip();
                    line.words(typed);
                }
                Event::TaskListMarker(_) => *has_checkbox = true,
                event => line.write(event),
            }
        }
        blocks.extend(line.paragraph(self.markdown.len()));
        blocks
    }

    fn list(&mut self, first: Option<u64>, depth: usize) -> Block {
        let (mut items, mut has_checkbox) = (Vec::new(), false);
        while let Some((Event::Start(Tag::Item), _)) = self.events.next() {
            items.push(Text(
                self.blocks(depth, &mut has_checkbox).into_iter().map(|(_, block)| block).collect(),
            ));
        }
        if has_checkbox { Block::Checklist(items) } else { Block::List { first, items } }
    }

    /// Passes over the element that has just started, and returns its text.
    fn skip(&mut self) -> String {
        let (mut open, mut text) = (1, String::new());
        for (event, _) in &mut self.events {
            match event {
                Event::Start(_) => open += 1,
                Event::End(_) if open == 1 => break,
                Event::End(_) => open -= 1,
                Event::Text(words) => text.push_str(&words),
                _ => {}
            }
        }
        text
    }
}

/// The line being read, and the styles that are open.
#[derive(Default)]
struct Writer {
    spans: Vec<Span>,
    strong: usize,
    emphasis: usize,
    link: Option<String>,
}

impl Writer {
    fn write(&mut self, event: Event) {
        match event {
            Event::Text(text) => self.words_and_placeholders(&text),
            Event::InlineHtml(html) => self.words(&html),
            Event::SoftBreak | Event::HardBreak => self.words(" "),
            Event::Code(code) => self.push(Content::Code(code.into_string())),
            Event::Start(Tag::Strong) => self.strong += 1,
            Event::End(TagEnd::Strong) => self.strong -= 1,
            Event::Start(Tag::Emphasis) => self.emphasis += 1,
            Event::End(TagEnd::Emphasis) => self.emphasis -= 1,
            Event::End(TagEnd::Link) => self.link = None,
            _ => {}
        }
    }

    fn words_and_placeholders(&mut self, text: &str) {
        let mut pieces = text.split('{');
        self.words(pieces.next().unwrap_or_default());
        for piece in pieces {
            match piece.split_once('}').and_then(|(inside, rest)| Some((placeholder(inside)?, rest))) {
                Some((content, rest)) => {
                    self.push(content);
                    self.words(rest);
                }
                None => self.words(&format!("{{{piece}")),
            }
        }
    }

    fn words(&mut self, words: &str) {
        if !words.is_empty() {
            self.push(Content::Words(words.into()));
        }
    }

    /// Words in one style join up, so that a glossary term is found across a line break.
    fn push(&mut self, content: Content) {
        let style = Style { strong: self.strong > 0, emphasis: self.emphasis > 0, link: self.link.clone() };
        match (self.spans.last_mut(), &content) {
            (Some(Span { content: Content::Words(last), style: same }), Content::Words(more))
                if *same == style =>
            {
                last.push_str(more);
            }
            _ => self.spans.push(Span { content, style }),
        }
    }

    fn finish(&mut self) -> Line {
        Line(std::mem::take(&mut self.spans))
    }

    fn paragraph(&mut self, offset: usize) -> Option<(usize, Block)> {
        (!self.spans.is_empty()).then(|| (offset, Block::Paragraph(self.finish())))
    }
}

fn placeholder(inside: &str) -> Option<Content> {
    let name = inside.strip_prefix('=').unwrap_or(inside);
    let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_alphanumeric() || "._:-".contains(c));
    is_name
        .then(|| if name == inside { Content::Pending(name.into()) } else { Content::Variable(name.into()) })
}

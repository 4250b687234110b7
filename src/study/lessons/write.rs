//! Writes a lesson as the Markdown that it is read from.

use super::{FORMAT, Lesson, Step};
use std::fmt::{self, Display, Formatter};

/// The headings of a step's result, task and notes.
pub(super) const PASSAGES: [&str; 3] = ["Result", "Try", "Notes"];

/// A passage's line that could pass for a heading gains a backslash, and loses it again when read.
fn needs_guard(line: &str) -> bool {
    line.trim_start_matches('\\').starts_with('#')
}

pub(super) fn unguarded(line: &str) -> &str {
    line.strip_prefix('\\').filter(|rest| needs_guard(rest)).unwrap_or(line)
}

fn one_line(text: &str) -> String {
    text.trim().replace(['\r', '\n'], " ")
}

fn fields(out: &mut Formatter, fields: &[(&str, Option<String>)]) -> fmt::Result {
    for (name, value) in fields {
        if let Some(value) = value.as_deref().map(one_line).filter(|value| !value.is_empty()) {
            writeln!(out, "{name}: {value}")?;
        }
    }
    Ok(())
}

fn passage(out: &mut Formatter, heading: Option<&str>, text: &str) -> fmt::Result {
    if text.trim().is_empty() {
        return Ok(());
    }
    heading.into_iter().try_for_each(|heading| writeln!(out, "\n### {heading}"))?;
    writeln!(out)?;
    text.trim()
        .lines()
        .try_for_each(|line| writeln!(out, "{}{line}", if needs_guard(line) { "\\" } else { "" }))
}

impl Display for Lesson {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        writeln!(out, "---\nformat: {FORMAT}")?;
        let head = [
            ("id", Some(self.id.clone())),
            ("title", Some(self.title.clone())),
            ("summary", Some(self.summary.clone())),
            ("minutes", self.minutes.map(|minutes| minutes.to_string())),
            ("cards", Some(self.cards.join(", "))),
        ];
        fields(out, &head)?;
        writeln!(out, "---")?;
        self.steps.iter().try_for_each(|step| write_step(out, step))
    }
}

fn write_step(out: &mut Formatter, step: &Step) -> fmt::Result {
    writeln!(out, "\n## {}\n", one_line(&step.title))?;
    let head = [
        ("part", step.part.clone()),
        ("minutes", step.minutes.map(|minutes| minutes.to_string())),
        ("before", step.before.as_ref().map(|link| link.to_string())),
        ("show", Some(step.show.to_string())),
        ("ask", step.ask.clone()),
    ];
    fields(out, &head)?;
    passage(out, None, &step.caption)?;
    let mut passages = PASSAGES.into_iter().zip([&step.result, &step.task, &step.notes]);
    passages.try_for_each(|(heading, text)| passage(out, Some(heading), text))
}

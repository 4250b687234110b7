//! Reads a lesson's file. Every refusal names the file and the line.
//!
//! The file is cut up by its lines before any passage is read as Markdown, so that nothing left open in
//! one caption can swallow the next step.

use super::write::{PASSAGES, unguarded};
use super::{FORMAT, Lesson, Step};
use crate::refuse;
use crate::run::words::{count, quoted};
use crate::run::{Link, Pace, Problem, Sort, read_whole};
use crate::study::cards::{Prediction, open, read_id};
use crate::study::text::{Field, Source, front_matter};
use std::rc::Rc;

pub const MAX_LESSON_CHARACTERS: usize = 2_000_000;
pub const MAX_STEPS: usize = 200;

/// A line's number and text.
type Numbered<'a> = (usize, &'a str);

impl Lesson {
    /// A step with a `from` field is copied out of a lesson in `library`.
    pub fn read(source: &Source, library: &[Rc<Lesson>]) -> Result<Self, Problem> {
        Ok(read(source, library)?.0)
    }

    /// As [`Lesson::read`], and runs every step too, which finds faults such as an action that is refused.
    /// Steps on loaded keys are left until those keys are at hand.
    pub async fn read_and_run(source: &Source, library: &[Rc<Lesson>], pace: &Pace) -> Result<Self, Problem> {
        let (lesson, lines) = read(source, library)?;
        let engine = Rc::default();
        for (step, line) in
            lesson.steps.iter().zip(lines).filter(|(step, _)| step.key_files().next().is_none())
        {
            step.stage(&engine, pace).await.map_err(|problem| source.at(line, problem))?;
        }
        Ok(lesson)
    }
}

/// The lesson, and the line on which each step starts.
fn read(source: &Source, library: &[Rc<Lesson>]) -> Result<(Lesson, Vec<usize>), Problem> {
    if source.text.chars().nth(MAX_LESSON_CHARACTERS).is_some() {
        let fault = format!("A lesson is limited to {} characters.", count(MAX_LESSON_CHARACTERS));
        return Err(source.at(1, fault));
    }
    let (fields, start) = front_matter(source)?;
    let mut lesson = read_head(source, &fields)?;
    let lines: Vec<Numbered> = (source.line_at(start)..).zip(source.text[start..].lines()).collect();
    let mut starts = Vec::new();
    for lines in lines.chunk_by(|_, next| heading(next.1, "##").is_none()) {
        match (heading(lines[0].1, "##"), lines.iter().find(|line| !is_blank(line))) {
            (Some(_), _) if starts.len() == MAX_STEPS => {
                return Err(source.at(lines[0].0, format!("A lesson is limited to {MAX_STEPS} steps.")));
            }
            (Some(title), _) => {
                starts.push(lines[0].0);
                lesson.steps.push(read_step(source, title, lines, library)?);
            }
            (None, Some(&(line, _))) => {
                return Err(source.at(line, "Put this text under a heading that starts with “## ”."));
            }
            (None, None) => {}
        }
    }
    Ok((lesson, starts))
}

fn heading<'a>(line: &'a str, marks: &str) -> Option<&'a str> {
    line.strip_prefix(marks).filter(|rest| rest.is_empty() || rest.starts_with(' ')).map(str::trim)
}

fn is_blank(line: &Numbered) -> bool {
    line.1.trim().is_empty()
}

fn each_field(
    source: &Source,
    fields: &[Field],
    take: &mut dyn FnMut(Field) -> Result<(), Problem>,
) -> Result<(), Problem> {
    for (index, &field) in fields.iter().enumerate() {
        if fields[..index].iter().any(|earlier| earlier.name == field.name) {
            return Err(source.at(field.line, format!("{} is given twice.", quoted(field.name))));
        }
        take(field).map_err(|problem| source.at(field.line, problem))?;
    }
    Ok(())
}

fn read_head(source: &Source, fields: &[Field]) -> Result<Lesson, Problem> {
    let required = |name: &str, example: &str| {
        let fault = format!("A lesson needs “{name}: {example}” at the top, between two “---” lines.");
        let field = fields.iter().find(|field| field.name == name && !field.value.is_empty());
        field.ok_or_else(|| source.at(1, fault))
    };
    // A newer format may have fields that this one lacks, so its number is looked at first.
    let format = required("format", &FORMAT.to_string())?;
    if read_whole(format.value, 1, u64::MAX).map_err(|problem| source.at(format.line, problem))? > FORMAT {
        return Err(source.at(format.line, "This lesson was written by a newer Shardlab. Open it there."));
    }
    required("id", "…")?;
    let mut lesson = Lesson::default();
    each_field(source, fields, &mut |field| {
        match field.name {
            "format" => {}
            "id" => lesson.id = read_id(field)?,
            "title" => lesson.title = field.value.into(),
            "summary" => lesson.summary = field.value.into(),
            "minutes" => lesson.minutes = Some(read_whole(field.value, 1, 999)?),
            "cards" => {
                let ids = field.value.split(',').map(str::trim).filter(|id| !id.is_empty());
                lesson.cards = ids.map(String::from).collect();
            }
            name => {
                refuse!("{} is not a field. Use format, id, title, summary, minutes or cards.", quoted(name))
            }
        }
        Ok(())
    })?;
    Ok(lesson)
}

fn read_step(
    source: &Source,
    title: &str,
    lines: &[Numbered],
    library: &[Rc<Lesson>],
) -> Result<Step, Problem> {
    let needs_scene = |line| source.at(line, "Start a step with “show: #/…”, then an empty line.");
    let body = &lines[1 + lines[1..].iter().take_while(|line| is_blank(line)).count()..];
    let (head, body) = body.split_at(body.iter().position(is_blank).unwrap_or(body.len()));
    let fields = head.iter().map(|&(line, text)| Field::read(text, line).ok_or_else(|| needs_scene(line)));
    let mut fields = fields.collect::<Result<Vec<_>, _>>()?;
    // The borrowed step comes first, so that other fields can change it.
    fields.order_by_key(|field| field.name != "from");

    let mut step = Step { title: title.into(), ..Step::default() };
    each_field(source, &fields, &mut |Field { name, value, line }| {
        match name {
            "from" => step = borrowed(library, value, title)?,
            "show" => step.show = read_link(value)?,
            "before" => step.before = Some(read_link(value)?),
            "ask" => step.ask = Prediction::read(value, line).map(|_| Some(value.into()))?,
            "part" => step.part = Some(value.into()),
            "minutes" => step.minutes = Some(read_whole(value, 1, 999)?),
            _ => refuse!(
                "{} is not a step's field. Use show, before, ask, from, part or minutes.",
                quoted(name)
            ),
        }
        Ok(())
    })?;
    if step.show.route.is_empty() {
        return Err(needs_scene(lines[0].0));
    }
    read_passages(source, body, &mut step)?;
    Ok(step)
}

fn read_passages(source: &Source, body: &[Numbered], step: &mut Step) -> Result<(), Problem> {
    let mut seen = Vec::new();
    for lines in body.chunk_by(|_, next| heading(next.1, "###").is_none()) {
        let (line, name) = (lines[0].0, heading(lines[0].1, "###"));
        let passage = match name.map(|name| PASSAGES.iter().position(|known| *known == name).ok_or(name)) {
            _ if seen.contains(&name) => return Err(source.at(line, "A step has only one of these.")),
            None => &mut step.caption,
            Some(Ok(0)) => &mut step.result,
            Some(Ok(1)) => &mut step.task,
            Some(Ok(_)) => &mut step.notes,
            Some(Err(name)) => {
                let fault =
                    format!("{} is not a heading of a step. Use {}.", quoted(name), PASSAGES.join(", "));
                return Err(source.at(line, fault));
            }
        };
        seen.push(name);
        let text = lines[1..].iter().map(|line| unguarded(line.1)).collect::<Vec<_>>().join("\n");
        if !text.trim().is_empty() {
            *passage = text.trim().into();
        }
    }
    Ok(())
}

fn borrowed(library: &[Rc<Lesson>], id: &str, title: &str) -> Result<Step, Problem> {
    let Some(lesson) = library.iter().find(|lesson| lesson.id == id) else {
        refuse!("There is no lesson called {}.", quoted(id));
    };
    match lesson.steps.iter().find(|step| step.title == title) {
        Some(step) => Ok(step.clone()),
        None => refuse!("The lesson {} has no step headed {}.", quoted(id), quoted(title)),
    }
}

/// Every setting is spelt out, so that new defaults cannot change a copy of the lesson.
fn read_link(text: &str) -> Result<Link, Problem> {
    if !text.starts_with("#/") {
        refuse!("Give only the part of the address from “#/” on.");
    }
    let (model, run) = open(&Link::parse(text)?)?;
    Ok(run.to_link(&*model))
}

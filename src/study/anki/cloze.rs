//! Anki's cloze marks, `{{c1::answer::hint}}`, which may nest.

use std::collections::BTreeSet;

/// The numbers of a mark that opens at the start of `text`, and what follows it.
fn opening(text: &str) -> Option<(Vec<u32>, &str)> {
    let text = text.strip_prefix("{{c")?;
    let (numbers, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != ',')?);
    let numbers: Option<_> = numbers.split(',').map(|number| number.parse().ok()).collect();
    Some((numbers?, rest.strip_prefix("::")?))
}

/// `text` with each mark replaced by what `show` makes of its numbers, answer and hint.
fn replace(text: &str, mut show: impl FnMut(&[u32], &str, Option<&str>) -> String) -> String {
    let mut out = String::new();
    // For each open mark: its numbers, and where it and its answer start in `out`.
    let mut open = Vec::new();
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        if let Some((numbers, after)) = opening(rest) {
            let start = out.len();
            out += &rest[..rest.len() - after.len()];
            open.push((numbers, start, out.len()));
            rest = after;
        } else if let Some((numbers, start, inside)) = open.pop_if(|_| rest.starts_with("}}")) {
            let inside = &out[inside..];
            let (answer, hint) = inside.split_once("::").map_or((inside, None), |(a, hint)| (a, Some(hint)));
            let shown = show(&numbers, answer, hint);
            out.replace_range(start.., &shown);
            rest = &rest[2..];
        } else {
            out.push(c);
            rest = &rest[c.len_utf8()..];
        }
    }
    out
}

/// Each number makes one card.
pub fn numbers(text: &str) -> BTreeSet<u32> {
    let mut all = BTreeSet::new();
    if text.contains("{{c") {
        replace(text, |numbers, _, _| {
            all.extend(numbers);
            String::new()
        });
    }
    all
}

pub fn hidden(text: &str, number: u32) -> String {
    replace(text, |numbers, answer, hint| {
        if numbers.contains(&number) { format!("[{}]", hint.unwrap_or("...")) } else { answer.into() }
    })
}

pub fn revealed(text: &str) -> String {
    replace(text, |_, answer, _| answer.into())
}

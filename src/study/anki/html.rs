//! Between plain text and the HTML of Anki's fields.

/// A line break that passes through the library, which would merge several `<br>` into one.
const BREAK: &str = "\u{2028}";
/// Markup whose meaning the library would drop. Without the last, 2<sup>10</sup> would read as 210.
const KEPT: [(&str, &str); 3] = [("<br>", BREAK), ("<li>", "<li>• "), ("<sup>", "^")];
/// Marks that plain text hardly ever holds.
const SIGNS: [&str; 11] =
    ["<br>", "<br/>", "<br />", "</b>", "</i>", "</u>", "</p>", "</div>", "</span>", "<img src", "&nbsp;"];

pub fn looks_like_html(text: &str) -> bool {
    text.contains(['<', '&']) && SIGNS.iter().any(|sign| text.contains(sign))
}

pub fn has_media(field: &str) -> bool {
    field.contains("<img ") || field.contains("[sound:")
}

/// HTML that shows exactly `text`, and that neither Anki nor a spreadsheet takes for an instruction.
pub fn from_text(text: &str) -> String {
    let mut html = String::new();
    let mut previous = '\n';
    for c in text.trim().chars() {
        match c {
            '&' => html += "&amp;",
            '<' => html += "&lt;",
            '>' => html += "&gt;",
            '\n' => html += "<br>",
            '\r' => (),
            ' ' | '\t' if previous.is_whitespace() => html += "&nbsp;",
            '\t' => html.push(' '),
            // Anki reads sounds and LaTeX in square brackets, and clozes in double braces.
            '[' => html += "&#91;",
            '{' if previous == '{' => html += "&#123;",
            '=' | '+' | '-' | '@' | '\'' if html.is_empty() => html += &format!("&#{};", u32::from(c)),
            _ => html.push(c),
        }
        previous = c;
    }
    html
}

/// What a reader would see of `field`, less pictures and sounds.
pub fn to_text(field: &str, is_html: bool) -> String {
    let mut text = without(&without(field, "[sound:", "]"), "[[type:", "]]");
    if is_html {
        // An exported card's back may repeat its front above this rule.
        text = reduced(text.split_once("<hr id=answer>").map_or(&text, |(_, answer)| answer));
    }
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    text.retain(|c| !c.is_control() || c.is_ascii_whitespace());
    text.trim().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

fn reduced(html: &str) -> String {
    // The library leaves the tags inside a `pre` as they are, so each becomes a `div` with fixed spacing.
    let mut pieces = html.split("<pre");
    let mut html = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (code, after) = piece.split_once("</pre>").unwrap_or((piece, ""));
        html.extend(["<div", &code.replace('\n', BREAK).replace("  ", "&nbsp;&nbsp;"), "</div>", after]);
    }
    let html = KEPT.iter().fold(html, |html, (markup, kept)| html.replace(markup, kept));
    let text = nanohtml2text::html2text(&html).replace("\r\n\r\n", "\n");
    text.replace(&format!("{BREAK} "), BREAK).replace(&format!("{BREAK}\n"), BREAK).replace(BREAK, "\n")
}

fn without(text: &str, open: &str, close: &str) -> String {
    let mut pieces = text.split(open);
    let mut kept = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        kept.extend(piece.split_once(close).map_or([open, piece], |(_, after)| ["", after]));
    }
    kept
}

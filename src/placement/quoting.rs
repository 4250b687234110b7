//! A key as a string literal, so that a pasted command can never run any part of it.

/// `text` between `marks`, with a backslash before those and itself, and control characters in octal.
fn escaped(text: &str, mark: char) -> String {
    let mut literal = String::from(mark);
    for letter in text.chars() {
        match letter {
            _ if letter.is_ascii_control() => literal += &format!("\\{:03o}", letter as u8),
            _ if letter == mark || letter == '\\' => literal.extend(['\\', letter]),
            _ => literal.push(letter),
        }
    }
    literal.push(mark);
    literal
}

fn has_control(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_control())
}

/// For Bash or Zsh.
pub fn shell(text: &str) -> String {
    match has_control(text) {
        true => format!("${}", escaped(text, '\'').replace('!', "\\041")),
        false => format!("'{}'", text.replace('\'', "'\\''")),
    }
}

/// For C or Java.
pub fn c(text: &str) -> String {
    escaped(text, '"')
}

/// For PostgreSQL, whatever its `standard_conforming_strings`.
pub fn postgres(text: &str) -> String {
    match has_control(text) || text.contains('\\') {
        true => format!("E{}", escaped(text, '\'')),
        false => format!("'{}'", text.replace('\'', "''")),
    }
}

/// For MySQL, whose backslashes depend on its mode. Hex digits do not.
pub fn mysql(text: &str) -> String {
    match has_control(text) || text.contains('\\') {
        true => format!("X'{}'", text.bytes().map(|byte| format!("{byte:02x}")).collect::<String>()),
        false => postgres(text),
    }
}

//! Lines printed by `uniq -c` and `redis-cli`.

use csv::StringRecord;

use super::number::is_digits;
use crate::refuse;
use crate::run::Problem;

/// The count and the key of `     12 key`.
pub fn uniq(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_ascii();
    let (count, key) = line.split_once(' ').unwrap_or((line, ""));
    is_digits(count).then_some((count, key.trim_ascii_start()))
}

pub fn split_uniq(line: &str, cells: &mut StringRecord) -> Result<(), Problem> {
    match uniq(line) {
        // The count of empty lines.
        Some((_, "")) => (),
        Some((count, key)) => cells.extend([count, key]),
        None => {
            refuse!("The other lines are a count and then a key, but this one is not. Correct or delete it.")
        }
    }
    Ok(())
}

/// `127.0.0.1:6379> keys *`, or `(empty array)` or a timing in answer.
pub fn is_redis_chatter(line: &str) -> bool {
    let word = line.split(' ').next().unwrap_or(line);
    let prompt = word.ends_with('>') && (word.contains(':') || word == "redis>") && !word.starts_with('"');
    prompt || line.starts_with("(empty ") || (line.starts_with('(') && line.ends_with("s)"))
}

/// What follows the number in `12) "key"`.
pub fn after_number(line: &str) -> Option<&str> {
    line.split_once(") ").filter(|(number, _)| is_digits(number)).map(|(_, rest)| rest.trim_ascii_start())
}

/// The bytes of a string as redis-cli quotes it.
pub fn unescaped(quoted: &str) -> Option<Vec<u8>> {
    let mut rest = quoted.strip_prefix('"')?.strip_suffix('"')?.bytes();
    let mut bytes = Vec::with_capacity(rest.len());
    let hex = |digit: Option<u8>| char::from(digit?).to_digit(16);
    while let Some(byte) = rest.next() {
        bytes.push(match byte {
            b'"' => rest.next().filter(|&next| next == b'"')?,
            b'\\' => match rest.next()? {
                b'x' => (hex(rest.next())? * 16 + hex(rest.next())?) as u8,
                b'n' => b'\n',
                b'r' => b'\r',
                b't' => b'\t',
                b'a' => 7,
                b'b' => 8,
                itself @ (b'"' | b'\\') => itself,
                _ => return None,
            },
            _ => byte,
        });
    }
    Some(bytes)
}

pub fn split_redis(line: &str, cells: &mut StringRecord) -> Result<(), Problem> {
    let line = line.trim_ascii();
    match unescaped(after_number(line).unwrap_or(line)).map(String::from_utf8) {
        Some(Ok(key)) => cells.push_field(&key),
        Some(Err(_)) => refuse!("This key is binary, and only UTF-8 keys can be loaded. Delete the line."),
        None if is_redis_chatter(line) => (),
        None => refuse!(
            "The other lines are each one quoted key, but this one is not. \
             Correct it, or list the keys with “redis-cli --scan”."
        ),
    }
    Ok(())
}

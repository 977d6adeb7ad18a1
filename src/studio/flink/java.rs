//! Spells values and lays out text as Java source.

use crate::scenario::Millis;
use crate::scenario::time::{DAY, HOUR, MINUTE, SECOND};

const LINE: usize = 110;

pub fn long(value: i64) -> String {
    format!("{value}{}", if i32::try_from(value).is_ok() { "" } else { "L" })
}

/// In the largest unit that fits whole.
pub fn duration(millis: Millis) -> String {
    if millis == 0 {
        return "Duration.ZERO".into();
    }
    let units = [("Days", DAY), ("Hours", HOUR), ("Minutes", MINUTE), ("Seconds", SECOND)];
    let (unit, length) = units.into_iter().find(|unit| millis % unit.1 == 0).unwrap_or(("Millis", 1));
    format!("Duration.of{unit}({})", long(millis / length))
}

pub fn indented(text: &str, spaces: usize) -> String {
    let indent = |line: &str| if line.is_empty() { String::new() } else { " ".repeat(spaces) + line };
    text.lines().map(indent).collect::<Vec<_>>().join("\n")
}

/// Line comments, wrapped. The first starts with `lead`, and the others line up with it.
pub fn comment(text: &str, lead: &str) -> String {
    let mut lines = vec![lead.trim_end().to_owned()];
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("{:width$}{word}", "//", width = lead.len())),
        }
    }
    lines.join("\n")
}

/// Replaces each `$NAME$` in one pass, so that nothing filled in is read as a name.
pub fn filled(template: &str, fields: &[(&str, String)]) -> String {
    let field = |name| fields.iter().find(|field| field.0 == name).map_or(name, |field| field.1.as_str());
    template
        .split('$')
        .enumerate()
        .map(|(index, part)| if index % 2 == 1 { field(part) } else { part })
        .collect()
}

//! Cuts one line into cells. A CSV library would not take full-width commas, or runs of spaces.

use super::record::MAX_COLUMNS;
use crate::studio::import::cell::{Kind, date, fold};
use std::borrow::Cow;

pub type Cells<'a> = Vec<Cow<'a, str>>;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Separator {
    AnyOf(&'static [char]),
    /// At least this many spaces.
    Spaces(usize),
}

impl Separator {
    /// In order of preference, for when several read a file equally well.
    pub const ALL: [Self; 10] = [
        Self::AnyOf(&[',']),
        Self::AnyOf(&['\t']),
        Self::AnyOf(&[';', '；']),
        Self::AnyOf(&['|', '│', '｜']),
        Self::AnyOf(&[',', '，', '、']),
        Self::AnyOf(&[',', '\t']),
        Self::AnyOf(&['\u{1}']),
        Self::Spaces(2),
        Self::Spaces(1),
        Self::AnyOf(&[':', '：']),
    ];

    pub fn cuts(self, c: char) -> bool {
        matches!(self, Self::AnyOf(all) if all.contains(&c))
    }

    /// The text up to the next separator, and the text after it.
    fn cut(self, text: &str) -> (&str, Option<&str>) {
        let parts = match self {
            Self::AnyOf(all) => text.split_once(all),
            Self::Spaces(1) => text.split_once(char::is_whitespace),
            Self::Spaces(_) => text.split_once("  "),
        };
        let is_end = |rest: &str| matches!(self, Self::Spaces(_)) && rest.trim_start().is_empty();
        parts.map_or((text, None), |(cell, rest)| (cell, Some(rest).filter(|rest| !is_end(rest))))
    }

    /// `None` if a quote is not closed at the end of a cell.
    pub fn split(self, line: &str) -> Option<Cells<'_>> {
        let mut cells = Vec::new();
        let mut next = Some(line);
        while let Some(text) = next.filter(|_| cells.len() <= MAX_COLUMNS) {
            let text = text.trim_start_matches(|c: char| c.is_whitespace() && !self.cuts(c));
            // Excel keeps leading zeros as ="007".
            let quoted = text.strip_prefix('"').or(text.strip_prefix("=\"")).and_then(|text| {
                let (cell, rest) = closed(text)?;
                let (gap, rest) = self.cut(rest);
                gap.trim().is_empty().then_some((cell, rest))
            });
            if let Some((cell, rest)) = quoted {
                cells.push(cell);
                next = rest;
                continue;
            }
            let (cell, rest) = self.cut(text);
            if cell.starts_with('"') && cell.matches('"').count() % 2 == 1 {
                return None;
            }
            cells.push(bare(cell.trim()).into());
            next = rest;
        }
        Some(if self == Self::Spaces(1) { join_dates(cells) } else { cells })
    }
}

/// A quoted cell whose opening quote is gone, and what follows it.
fn closed(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let mut end = text.find('"')?;
    while text[end + 1..].starts_with('"') {
        end += 2 + text[end + 2..].find('"')?;
    }
    let cell = &text[..end];
    Some((if cell.contains('"') { cell.replace("\"\"", "\"").into() } else { cell.into() }, &text[end + 1..]))
}

/// A cell without the quotes of SQL or of a word processor, and without Markdown's emphasis.
pub fn bare(cell: &str) -> &str {
    let pairs = [("'", "'"), ("“", "”"), ("‘", "’"), ("`", "`"), ("**", "**")];
    let inside = pairs.iter().find_map(|(open, close)| cell.strip_prefix(open)?.strip_suffix(close));
    // `'key': 'a'` is two quoted texts, not one.
    inside.filter(|inside| !inside.contains("':")).unwrap_or(cell)
}

/// Where spaces separate cells, a date and its time of day are still one.
fn join_dates(words: Cells<'_>) -> Cells<'_> {
    let mut cells = Vec::new();
    let mut start = 0;
    while start < words.len() {
        let is_date = |&count: &usize| {
            let words = &words[start..start + count];
            // A key beside the date may be "sat" or "m".
            let is_lower = |word: &str| {
                word.bytes().all(|byte| byte.is_ascii_lowercase()) && !["am", "pm"].contains(&word)
            };
            let is_edge = |word: &str| word.len() > 1 && !is_lower(word) && Kind::of(word) != Kind::Fraction;
            // `-5` after a time is a value; an offset is written `-05:00` or `-0500`.
            let last = &words[count - 1];
            let is_value = last.starts_with(['+', '-']) && !last.contains(':') && last.len() != 5;
            is_edge(&words[0]) && is_edge(last) && !is_value && date::read(&fold(&words.join(" "))).is_some()
        };
        let near = &words[start..words.len().min(start + 6)];
        let count = near.iter().any(|word| word.contains(':')).then(|| (2..=near.len()).rfind(is_date));
        let count = count.flatten().unwrap_or(1);
        cells.push(if count == 1 { words[start].clone() } else { near[..count].join(" ").into() });
        start += count;
    }
    cells
}

/// The inside of `(a, 1)`, `+I[a, 1]`, `new Event("a", 1L),` or `"a,1",`.
pub fn unwrap(line: &str) -> Option<&str> {
    let line = line.trim().trim_end_matches([',', ';', '，', '+', ' ']);
    let string = line.strip_prefix('"').and_then(|line| line.strip_suffix('"'));
    if let Some(inside) = string.filter(|inside| !inside.contains('"')) {
        return Some(inside.trim_end_matches("\\n"));
    }
    let (call, rest) = line.split_once(['(', '[', '{', '（'])?;
    let mut depth = 0;
    let end = rest.find(|c| {
        depth += i32::from("([{（".contains(c)) - i32::from(")]}）".contains(c));
        depth < 0
    })?;
    let is_call = call.chars().all(|c| c.is_ascii_alphanumeric() || " ._<>+-".contains(c));
    (is_call && rest[end..].chars().all(|c| ")]}）".contains(c))).then_some(&rest[..end])
}

/// The line before a comment at its end, and whether that is surely a comment and not part of a key.
pub fn before_comment(line: &str) -> Option<(&str, bool)> {
    let mut in_quotes = false;
    for (at, c) in line.char_indices() {
        in_quotes ^= c == '"';
        if in_quotes || at == 0 || !matches!(c, '/' | '#' | '-' | '<' | '←' | '=') {
            continue;
        }
        let (before, rest) = line.split_at(at);
        let is_spaced = before.ends_with(char::is_whitespace);
        let is_slashes = rest.starts_with("//") && !before.ends_with([':', '/']);
        let is_other = ["#", "--", "<-", "←", "/*", "->", "=>"].iter().any(|start| rest.starts_with(start));
        if is_slashes || is_spaced && is_other {
            return Some((before.trim_end(), is_slashes && is_spaced || before.ends_with("  ")));
        }
    }
    None
}

//! One message a line: JSON Lines, `kcat`, and `kafka-console-consumer` with whatever it was told to print.

use super::found::{Found, bad};
use super::json;
use super::lines::{Cursor, Marker, is_prose, unmark};
use super::record::Record;
use super::split::before_comment;
use crate::studio::import::cell::{Kind, SURE, digits};

const LABELS: [&str; 6] = ["CreateTime", "LogAppendTime", "Partition", "Offset", "Delivery", "Epoch"];

pub struct Messages {
    marker: Marker,
    /// The console consumer's labels come before each message.
    is_labelled: bool,
    /// Headers are printed and keys are not.
    lacks_keys: bool,
    body_at: usize,
    is_fenced: bool,
}

impl Messages {
    pub fn detect(head: &str) -> Option<Self> {
        let (mut cursor, mut others, mut found) = (Cursor::default(), 0, Vec::new());
        let mut body_at = None;
        while found.len() + others < 100 {
            let start = cursor;
            let Some(line) = cursor.line(head) else { break };
            let Ok((marker, line)) = line.map(unmark) else { continue };
            let line = line.trim().trim_end_matches(',');
            let is_labelled = label(line).is_some();
            if line.contains(['{', '}']) || is_labelled {
                body_at.get_or_insert(start.offset);
            }
            let is_json = |at: usize| {
                let is_quoted = line[..at].matches('"').count() % 2 == 1;
                !is_quoted && line[at..].contains('"') && json::first_value(&line[at..]).is_ok()
            };
            if is_labelled || !line.ends_with(['|', '"']) && line.find('{').is_some_and(is_json) {
                found.push((marker, is_labelled, start.in_fence));
            } else if found.is_empty() && line.contains('\t') && !line.contains('{') {
                // A header: this is a table with JSON in a column.
                return None;
            } else if line.contains(|c: char| c.is_ascii_digit()) && !line.contains('{') {
                others += 1;
            }
        }
        let &(marker, is_labelled, is_fenced) =
            found.get(found.len() / 2).filter(|_| 2 * found.len() > others)?;
        Some(Self {
            marker,
            is_labelled,
            is_fenced,
            lacks_keys: head.contains("NO_HEADERS\t{") && !head.contains("}\t{"),
            body_at: body_at?,
        })
    }

    pub fn next(&self, text: &str, cursor: &mut Cursor, record: &mut Record) -> Option<(usize, Found)> {
        let start = *cursor;
        let found = cursor.line(text)?.map(|line| {
            cursor.after_blank = false;
            let (marker, line) = unmark(line);
            let is_apart = marker != self.marker
                || self.is_fenced && !start.in_fence
                || is_prose(line, start.after_blank)
                || ["[", "]"].contains(&line.trim());
            let is_comment = marker == Marker::Comment && marker != self.marker;
            let has_data = line.contains('{') || label(line).is_some();
            if is_comment || start.offset < self.body_at || is_apart && !has_data {
                return Found::Ignored;
            }
            self.message(line.trim_matches(' '), record)
        });
        Some((start.lines_passed + 1, found.unwrap_or_else(|found| found)))
    }

    fn message(&self, mut line: &str, record: &mut Record) -> Found {
        let mut separator = "\t";
        if self.is_labelled && label(line).is_none() {
            return bad("import.row.message");
        }
        while let Some((name, value, rest)) = label(line) {
            record.put(name, value);
            // `key.separator` may be anything.
            if !rest.starts_with(separator) {
                let length = rest.find(|c: char| c.is_alphanumeric() || "{\"_".contains(c));
                separator = &rest[..length.unwrap_or(rest.len())];
            }
            line = &rest[separator.len()..];
        }
        let (before, payload) = match payload_at(line) {
            Some(at) => line.split_at(at),
            None if !self.is_labelled => return bad("import.row.message"),
            // A text payload may have the same separator in it, unless that is a tab.
            None => line.rsplit_once('\t').unwrap_or(("", line)),
        };
        let is_tabbed = before.ends_with('\t');
        let before = before.trim_end_matches(['\t', ' ', ':', ',', ';', '|', '-', '=', '>']).trim_start();
        let is_csv = !self.is_labelled && !is_tabbed && !before.contains('{');
        let fields = before.split(if is_csv {
            ","
        } else if separator.is_empty() {
            "\t"
        } else {
            separator
        });
        let fields: Vec<&str> = fields.filter(|field| *field != "NO_HEADERS" && !before.is_empty()).collect();
        match fields[..] {
            [] => {}
            _ if self.lacks_keys => {}
            [.., key]
                if self.is_labelled
                    || fields.len() == 1
                        && (is_tabbed || !key.contains(' '))
                        && Kind::of(key).weight() < SURE =>
            {
                record.put("key", if key == "null" { "" } else { key });
            }
            _ => (1..).zip(fields).for_each(|(number, field)| record.put(&format!("prefix.{number}"), field)),
        }
        let mut path = if self.is_labelled || !before.is_empty() { "payload" } else { "" }.to_owned();
        if !payload.starts_with('{') {
            json::text_payload(payload, &path, record);
            return Found::Row;
        }
        objects(payload, &mut path, record)
    }
}

fn objects(payload: &str, path: &mut String, record: &mut Record) -> Found {
    let read = json::flatten(payload, path, record).or_else(|error| {
        let object = json::first_value(payload)?;
        let rest = &payload[object.len()..];
        let spaced = format!(".{rest}");
        let rest = before_comment(&spaced).map_or(rest, |parts| &parts.0[1..]);
        if rest.chars().all(|c| ",;] ".contains(c)) {
            json::flatten(object, path, record)
        } else {
            Err(error)
        }
    });
    read.map_or_else(|error| json::broken(&error), |()| Found::Row)
}

/// Where the JSON payload starts. A key before it may be JSON too.
fn payload_at(line: &str) -> Option<usize> {
    let first = line.find('{')?;
    Some(line[first..].find("}\t{").map_or(first, |end| first + end + 2))
}

/// `Partition:0` at the start of a line: its name, its value and the rest.
fn label(line: &str) -> Option<(&'static str, &str, &str)> {
    if let Some(rest) = line.strip_prefix("NO_TIMESTAMP") {
        return Some((LABELS[0], "", rest));
    }
    LABELS.into_iter().find_map(|name| {
        let rest = line.strip_prefix(name)?.strip_prefix(':')?;
        let (number, tail) = digits(rest.trim_start_matches('-'));
        let tail = tail.strip_prefix("NOT_PRESENT").or((!number.is_empty()).then_some(tail))?;
        Some((name, &rest[..rest.len() - tail.len()], tail))
    })
}

//! One JSON record, flattened to dotted names.

use super::found::Found;
use super::record::Record;
use super::split::Separator;
use crate::message::Message;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;
use serde_json::{Error, Result};
use std::fmt;

const MAX_DEPTH: usize = 12;
const MAX_PATH: usize = 400;

pub fn first_value(text: &str) -> Result<&str> {
    let value: &RawValue = serde::Deserialize::deserialize(&mut serde_json::Deserializer::from_str(text))?;
    Ok(value.get())
}

pub fn broken(error: &Error) -> Found {
    let detail = error.to_string();
    Found::Bad(Message::new("import.row.json").with("detail", detail.split(" at line ").next().unwrap_or("")))
}

/// Puts the fields of an object, or of a list that is a row, into the record under `path`.
pub fn flatten(text: &str, path: &mut String, record: &mut Record) -> Result<()> {
    Fields { path, record, depth: 0 }.read(text)
}

/// A message that is not JSON: `a,1,2` becomes `payload.1` to `payload.3`.
pub fn text_payload(text: &str, path: &str, record: &mut Record) {
    let cuts = |separator: &Separator| text.chars().any(|c| separator.cuts(c));
    let separator = [1, 2, 3, 4].map(|index| Separator::ALL[index]).into_iter().find(cuts);
    let cells = separator.unwrap_or(Separator::Spaces(1)).split(text);
    record.parts = cells.as_ref().map_or(1, Vec::len);
    match cells.filter(|cells| cells.len() > 1) {
        Some(cells) => {
            (1..).zip(cells).for_each(|(number, cell)| record.put(&format!("{path}.{number}"), &cell))
        }
        None => record.put(path, text),
    }
}

struct Fields<'a> {
    path: &'a mut String,
    record: &'a mut Record,
    depth: usize,
}

impl Fields<'_> {
    fn read(self, text: &str) -> Result<()> {
        let mut parser = serde_json::Deserializer::from_str(text);
        parser.deserialize_any(self)?;
        parser.end()
    }

    /// Numbers stay as written, because a double cannot hold nanoseconds.
    fn put(&mut self, raw: &str) {
        let text = raw.starts_with('"').then(|| unquote(raw));
        let value = text.as_deref().unwrap_or(if raw == "null" { "" } else { raw });
        let is_message = self.depth == 0 && self.record.find("topic").is_some();
        if self.path.len() > MAX_PATH || raw.starts_with('[') {
            return;
        }
        if value.starts_with('{') && self.depth < MAX_DEPTH && !(is_message && self.path == "key") {
            let inner = Fields { path: self.path, record: self.record, depth: self.depth + 1 };
            // Text that holds JSON is still text, and may be a key.
            if inner.read(value).is_err() || text.is_some() && !is_message {
                self.record.put(self.path, value);
            }
        } else if is_message && text.is_some() && ["payload", "value"].contains(&self.path.as_str()) {
            text_payload(value, self.path, self.record);
        } else {
            self.record.put(self.path, value);
        }
    }
}

fn unquote(raw: &str) -> std::borrow::Cow<'_, str> {
    match &raw[1..raw.len() - 1] {
        // Half a surrogate pair is no text. The replacement character makes the row a bad one, if it is used.
        text if text.contains('\\') => {
            serde_json::from_str(raw).unwrap_or_else(|_| String::from('\u{fffd}')).into()
        }
        text => text.into(),
    }
}

/// Appends a field's name to the path, without allocating.
struct Append<'a>(&'a mut String);

impl<'de> DeserializeSeed<'de> for Append<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> std::result::Result<(), D::Error> {
        *self.0 += &unquote(<&RawValue as serde::Deserialize>::deserialize(parser)?.get());
        Ok(())
    }
}

impl<'de> Visitor<'de> for Fields<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<(), A::Error> {
        let length = self.path.len();
        loop {
            self.path.extend((length > 0).then_some('.'));
            let value = map
                .next_key_seed(Append(self.path))
                .and_then(|key| key.map(|()| map.next_value()).transpose());
            let value = value.map(|raw: Option<&RawValue>| raw.map(|raw| self.put(raw.get())));
            self.path.truncate(length);
            if value?.is_none() {
                return Ok(());
            }
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> std::result::Result<(), A::Error> {
        let mut number = 0;
        while let Some(raw) = list.next_element::<&RawValue>()? {
            number += 1;
            *self.path = number.to_string();
            self.put(raw.get());
        }
        Ok(())
    }
}

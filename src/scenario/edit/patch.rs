//! The outcome of some edits: the new scenario, and the patch that makes the same change to its text.
//!
//! A patch names only what has changed, so the user's own spelling of everything else survives.

use super::items::Origins;
use crate::id::{Id, ids};
use crate::scenario::document::Scenario;
use crate::scenario::error::Result;
use crate::scenario::input::Input;
use crate::scenario::item::{Item, ItemId, ItemKind, Spelling};
use crate::scenario::json::{self, Fields, quote};
use crate::scenario::notation::{Notation, Notations};
use std::ops::Range;
use std::sync::Arc;

pub struct Edited {
    pub scenario: Scenario,
    before: Scenario,
    /// The input, if it has changed. A new zone, which changes no item's text, has not been applied to it.
    input: Option<(Arc<Input>, Origins)>,
}

/// A stretch of the new input.
enum Piece {
    /// So many old items as they are, from the first on.
    Kept(ItemId, usize),
    /// An old item's id or a new one's JSON, and the fields to change in it.
    Changed(String, Fields),
}

impl Edited {
    pub(super) fn new(before: &Scenario, written: Fields, input: Option<(Input, Origins)>) -> Result<Self> {
        let input = input.map(|(input, origins)| (Arc::new(input), origins));
        let scenario =
            before.with(written, input.as_ref().map_or(&before.input, |input| &input.0).clone())?;
        Ok(Self { scenario, before: before.clone(), input })
    }

    /// The top-level fields that have changed, with `null` for those that are gone.
    pub fn settings_patch(&self) -> Fields {
        self.before.written.changes_to(&self.scenario.written)
    }

    /// How to make these items of the new input, or `None` if that is the old one. It is a JSON list of
    /// `{keep, count}` for old items that stay, and `{item, set}` for an old item's index or a new item.
    pub fn input_patch(&self, part: Range<usize>) -> Option<String> {
        let ((input, origins), old) = (self.input.as_ref()?, &self.before.input);
        let (notations, mut pieces) = (self.before.notations(), Vec::new());
        for id in ids::<ItemId>(part.start..part.end.min(input.items.len())) {
            let (item, origin) = (&input.items[id], origins.ids[id]);
            let Some(original) = old.items.get(origin) else {
                let (json, original) = &origins.added[origin.index() - old.items.len()];
                pieces.push(Piece::Changed(json.clone(), changes(original, item, &notations)));
                continue;
            };
            let mut set = changes(original, item, &notations);
            if item.is_event() && input.keys[item.key] != old.keys[original.key] {
                let key = &input.keys[item.key];
                set.set("key", Some(if key.is_empty() { "null".into() } else { quote(key) }));
            }
            match pieces.last_mut() {
                _ if !set.0.is_empty() => pieces.push(Piece::Changed(origin.to_string(), set)),
                Some(Piece::Kept(first, count)) if first.index() + *count == origin.index() => *count += 1,
                _ => pieces.push(Piece::Kept(origin, 1)),
            }
        }
        Some(json::list(pieces.into_iter().map(|piece| match piece {
            Piece::Kept(first, count) => format!(r#"{{"keep":{first},"count":{count}}}"#),
            Piece::Changed(item, set) => format!(r#"{{"item":{item},"set":{set}}}"#),
        })))
    }
}

/// The fields but `key` in which an item differs from its original.
fn changes(original: &Item, item: &Item, notations: &Notations) -> Fields {
    let spelled = |time: i64, spelling, notation: &Notation| match spelling {
        Spelling::Implied => "null".to_owned(),
        Spelling::Number => time.to_string(),
        _ => quote(&notation.written(time)),
    };
    let mut set = Vec::new();
    let is_implied = [original, item].iter().all(|item| item.at_spelling == Spelling::Implied);
    if (item.at, item.at_spelling) != (original.at, original.at_spelling) && !is_implied {
        set.push(("at", spelled(item.at, item.at_spelling, &notations.clock)));
    }
    if item.is_timed() && (item.time, item.time_spelling) != (original.time, original.time_spelling) {
        let (name, notation) =
            if item.is_event() { ("time", &notations.times) } else { ("watermark", &notations.axis) };
        set.push((name, spelled(item.time, item.time_spelling, notation)));
    }
    if item.value != original.value {
        set.push(("value", json::written_number(item.value)));
    }
    if item.has_marker() != original.has_marker() {
        set.push(("marker", if item.has_marker() { "true" } else { "null" }.into()));
    }
    if (original.kind, item.kind) == (ItemKind::Watermark, ItemKind::Wait) {
        set.extend([("watermark", "null".into()), ("partition", "null".into())]);
    } else if item.partition != original.partition {
        set.push(("partition", item.partition.to_string()));
    }
    Fields(set.into_iter().map(|(name, raw)| (name.into(), raw)).collect())
}

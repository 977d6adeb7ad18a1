//! Edits to the input. An item that an edit does not name is read when it was before, unless it must move.

use crate::id::{Id, IdVec};
use crate::message::Message;
use crate::scenario::document::Scenario;
use crate::scenario::error::{Error, Result};
use crate::scenario::field::Field;
use crate::scenario::format::{self, ITEM};
use crate::scenario::input::{Input, implied_at};
use crate::scenario::item::*;
use crate::scenario::json::quote;
use crate::scenario::new_item::NewItem;
use crate::scenario::notation::{Notation, Notations};
use crate::scenario::time::Millis;
use crate::scenario::typed;

/// Where each item of an edited input has come from.
pub struct Origins {
    /// Its id in the old input. Ids from that one's length on stand for the entries of `added`.
    pub ids: IdVec<ItemId, ItemId>,
    /// The JSON of each new item, and what that read as.
    pub added: Vec<(String, Item)>,
}

pub struct ItemEditor {
    input: Input,
    origins: Origins,
    old_length: usize,
    notations: Notations,
}

/// An `at` that was a number stays one; any other is spelled out.
fn set_at(item: &mut Item, at: Millis, clock: &Notation) {
    item.at = at;
    if item.at_spelling != Spelling::Number {
        item.at_spelling = Spelling::of_written(at, clock);
    }
}

impl ItemEditor {
    pub fn new(scenario: &Scenario) -> Self {
        let input = Input::clone(&scenario.input);
        let origins = Origins { ids: Vec::from_iter(input.items.ids()).into(), added: Vec::new() };
        Self { old_length: input.items.len(), input, origins, notations: scenario.notations() }
    }

    /// Spells out each `at` that no longer follows from the item before.
    pub fn finish(mut self) -> (Input, Origins) {
        let Self { input, notations, .. } = &mut self;
        let mut previous = None;
        for item in input.items.iter_mut() {
            if item.at_spelling == Spelling::Implied && item.at != implied_at(previous) {
                set_at(item, item.at, &notations.clock);
            }
            previous = Some(item.at);
        }
        input.drop_unused_keys();
        (self.input, self.origins)
    }

    pub fn set(&mut self, id: ItemId, name: &str, text: &str) -> Result<()> {
        let Self { input, notations, .. } = self;
        let (Some(&(mut item)), Some(property)) = (input.items.get(id), format::find(ITEM, name)) else {
            return Ok(());
        };
        if !item.kind.fields().contains(&name) {
            return Err(Error::new(format!("input[{id}].{name}"), Message::new("error.item-kind")));
        }
        let time = |notation| typed::time(text, notation).map(|time| quote(&notation.written(time)));
        let raw = match name {
            "at" => time(&notations.clock),
            "time" => time(&notations.times),
            "watermark" => time(&notations.axis),
            _ => typed::written(&property.kind, text),
        };
        let read = raw.and_then(|raw| {
            input.read_field(&mut item, name, &Field::ROOT.child(name, &raw), &notations.clock.zone)
        });
        input.items[id] = item;
        // Left to the reader of the whole input, the fault would be laid at the next item.
        let read = read.and_then(|()| match input.items.get(ItemId::new(id.index() + 1)) {
            Some(next) if next.at < item.at => Err(Error::new(
                "",
                Message::new("error.at-overtakes").with("next", notations.clock.full(next.at)),
            )),
            _ => Ok(()),
        });
        read.map_err(|error| error.at(format!("input[{id}].{name}")))
    }

    pub fn insert(&mut self, before: ItemId, earliest: Millis, json: &str) -> Result<()> {
        let Self { input, notations, .. } = self;
        let read = input.read_item(&Field::document(json)?, &notations.clock.zone, earliest)?;
        let (earlier, later) = input.items.split_at(before.index().min(input.items.len()));
        let ends = |end: &Item, item: &Item| match end.kind {
            ItemKind::End => item.has_partition() && item.partition == end.partition,
            kind => kind == ItemKind::EndAll,
        };
        if let Some(end) = earlier.iter().position(|end| ends(end, &read)) {
            let problem = Message::new("error.inject-ended").with("partition", read.partition);
            return Err(Error::new(format!("input[{end}].end"), problem));
        }
        if later.iter().any(|item| item.has_partition() && ends(&read, item)) {
            return Err(Error::new("end", Message::new("error.inject-end")));
        }
        let (index, at) = (earlier.len(), read.at.max(earliest));
        self.add(index, json.to_owned(), read);
        let Self { input, notations, .. } = self;
        // The new item itself is passed over if it is late enough.
        for item in
            input.items.iter_mut().skip(index + usize::from(read.at == at)).take_while(|item| item.at < at)
        {
            set_at(item, at, &notations.clock);
        }
        Ok(())
    }

    pub fn pause(&mut self, before: ItemId, from: Millis, length: Millis) -> Result<()> {
        let Self { input, notations, .. } = self;
        let index = before.index().min(input.items.len());
        for later in input.items.iter_mut().skip(index) {
            set_at(later, later.at + length, &notations.clock);
        }
        // The clock starts at the first item, so a pause with nothing before it needs a beginning.
        for at in [from + length].into_iter().chain((index == 0).then_some(from)) {
            let Self { input, notations, .. } = self;
            let json = NewItem::wait_until(at).written(Some(notations));
            let wait = input.read_item(&Field::document(&json)?, &notations.clock.zone, at)?;
            self.add(index, json, wait);
        }
        Ok(())
    }

    pub fn reorder(&mut self, from: ItemId, to: ItemId) {
        let Self { input, origins, notations, .. } = self;
        let between = from.min(to).index()..from.max(to).index() + 1;
        let Some(items) = input.items.as_mut_slice().get_mut(between.clone()) else { return };
        let moments = Vec::from_iter(items.iter().map(|item| (item.at, item.at_spelling)));
        let turn = if from < to { 1 } else { items.len() - 1 };
        items.rotate_left(turn);
        origins.ids.as_mut_slice()[between].rotate_left(turn);
        for (item, moment) in
            items.iter_mut().zip(moments).filter(|(item, moment)| (item.at, item.at_spelling) != *moment)
        {
            (item.at, item.at_spelling) = moment;
            if item.at_spelling != Spelling::Implied {
                set_at(item, item.at, &notations.clock);
            }
        }
    }

    pub fn retain(&mut self, keeps: impl Fn(ItemId, &Item) -> bool) {
        let Self { input, origins, .. } = self;
        let kept = Vec::from_iter(input.items.with_ids().map(|(id, item)| keeps(id, item)));
        let (mut for_items, mut for_origins) = (kept.iter(), kept.iter());
        input.items.retain(|_| for_items.next() == Some(&true));
        origins.ids.retain(|_| for_origins.next() == Some(&true));
    }

    pub fn fold_partitions(&mut self, count: usize) {
        self.retain(|_, item| item.kind != ItemKind::End || item.partition.index() < count);
        for item in self.input.items.iter_mut() {
            item.partition = PartitionId::new(item.partition.index() % count.max(1));
        }
    }

    pub fn remove_watermarks(&mut self) {
        for item in self.input.items.iter_mut().filter(|item| item.kind == ItemKind::Watermark) {
            *item = Item { at_spelling: item.at_spelling, ..Item::wait(item.at) };
        }
    }

    pub fn scale_times(&mut self, factor: i64) {
        for item in self.input.items.iter_mut() {
            (item.time, item.time_spelling) = (item.time.saturating_mul(factor), Spelling::Number);
        }
    }

    fn add(&mut self, index: usize, json: String, item: Item) {
        let Self { input, origins, .. } = self;
        input.items.insert(index, item);
        origins.ids.insert(index, ItemId::new(self.old_length + origins.added.len()));
        origins.added.push((json, item));
    }
}
